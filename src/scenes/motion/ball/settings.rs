//! The parameters of the thrown ball.

use lab::{Choice, FromValue, Param, Params, SceneSettings, parameters};
use numeric::Method;
use physics::ball::Ball;
use scenes_common::method;

/// The ball starts at most this far from the origin along each axis, in m.
pub const MAX_START_DISTANCE: f64 = 1e6;

/// When the ball bounces, in a step that has ended under the floor.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum ContactTime {
    /// It bounces at the time of contact, which bisection finds.
    #[choice("inside", "Within the step")]
    InsideStep,
    /// It is lifted out at the end of the step, when it has already fallen too far.
    #[choice("end", "End of the step")]
    EndOfStep,
}

parameters! {
    struct ThrowSettings {
        integrator: Method = Param::choice("Integrator", Method::Rk4).restarts()
            .help(method::INTEGRATOR_HELP),
        dt: f64 = Param::number("Time step", 0.01, [1e-9, 1e3]).notation("h", "s").log_slider(0.005, 0.5).restarts()
            .help(method::TIME_STEP_HELP),
        vx0: f64 = Param::number("Initial x velocity", 5.0, [-1e6, 1e6]).notation("vₓ", "m/s").slider(0.0, 20.0).restarts()
            .help("The horizontal part of the throw. Without drag it stays the same for the whole flight."),
        vy0: f64 = Param::number("Initial y velocity", 10.0, [-1e6, 1e6]).notation("vᵧ", "m/s").slider(-5.0, 20.0).restarts()
            .help("The upward part of the throw. Raising it makes the flight higher and longer."),
        x0: f64 = Param::number("Initial x position", 0.0, [-MAX_START_DISTANCE, MAX_START_DISTANCE]).notation("x₀", "m").slider(0.0, 10.0).restarts()
            .help("Where along the floor the ball is thrown from. You can also drag the ball."),
        y0: f64 = Param::number("Initial height", 1.0, [0.0, MAX_START_DISTANCE]).notation("y₀", "m").slider(0.0, 10.0).restarts()
            .help("How far above the floor the ball is thrown from. You can also drag the ball."),
        gravity: f64 = Param::number("Gravity", 9.81, [0.0, 1e3]).notation("g", "m/s²").slider(0.0, 20.0)
            .help("The downward acceleration of free fall. Raising it makes the flight lower and shorter."),
        drag: f64 = Param::number("Air drag", 0.0, [0.0, 1e3]).notation("b", "1/m").slider(0.0, 0.3)
            .help("The air slows the ball by this coefficient times the square of its speed through the air."),
        wind: f64 = Param::number("Wind velocity", 0.0, [-1e3, 1e3]).notation("w", "m/s").slider(-15.0, 15.0)
            .help("The horizontal velocity of the air, positive to the right. It acts only if there is drag."),
        restitution: f64 = Param::number("Restitution", 0.8, [0.0, 1.0]).notation("e", "")
            .help("The fraction of its vertical speed that the ball keeps in a bounce. At 1 it loses no energy."),
        contact: ContactTime = Param::choice("Collision time", ContactTime::InsideStep)
            .help("Whether the ball bounces at the moment that it reaches the floor, or only when the step ends."),
    }
}

impl ThrowSettings {
    /// The model that these settings describe.
    pub fn ball(&self, is_resting: bool) -> Ball {
        let Self { gravity, drag, wind, restitution, .. } = *self;
        Ball { gravity, drag, wind, restitution, is_resting }
    }
}

/// The scene's own settings, with those of the method that decide what a step costs.
pub struct Settings {
    pub throw: ThrowSettings,
    /// The tolerance of an adaptive method.
    pub tolerance: f64,
    /// The number of characters in the text of a custom method.
    pub scheme_length: usize,
}

impl SceneSettings for Settings {
    fn parameters(scene: &str) -> Vec<Param> {
        method::parameters(scene, ThrowSettings::parameters(scene))
    }

    fn from_params(params: &Params) -> Self {
        Self {
            throw: ThrowSettings::from_params(params),
            tolerance: f64::from_value(&params["tolerance"]),
            scheme_length: String::from_value(&params["scheme"]).len(),
        }
    }
}
