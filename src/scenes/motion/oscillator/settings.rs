//! The parameters of the mass on a spring.

use lab::{Param, parameters};
use numeric::Method;
use physics::oscillator::{Drive, Oscillator};
use scenes_common::method;
use std::f64::consts::TAU;

/// The mass starts at most this far from the origin, in m.
pub const MAX_START_DISTANCE: f64 = 1e6;

parameters! {
    struct Settings {
        integrator: Method = Param::choice("Integrator", Method::Rk4).restarts()
            .help(method::INTEGRATOR_HELP),
        dt: f64 = Param::number("Time step", 0.01, [1e-9, 1e9]).notation("h", "s").log_slider(0.001, 1.0).restarts()
            .help(method::TIME_STEP_HELP),
        mass: f64 = Param::number("Mass", 1.0, [1e-9, 1e9]).notation("m", "kg").log_slider(0.1, 10.0)
            .help("The inertia of the block. A heavier block accelerates less, so it oscillates more slowly."),
        stiffness: f64 = Param::number("Stiffness", 16.0, [1e-9, 1e12]).notation("k", "N/m").log_slider(1.0, 400.0)
            .help("The spring's force for each metre of stretch. A stiffer spring oscillates faster."),
        damping: f64 = Param::number("Damping", 0.0, [0.0, 1e12]).notation("c", "N·s/m").slider(0.0, 80.0)
            .help("The drag force for each unit of velocity. It dissipates energy, so the oscillation dies away."),
        x0: f64 = Param::number("Initial position", 1.0, [-MAX_START_DISTANCE, MAX_START_DISTANCE]).notation("x₀", "m").slider(-1.5, 1.5).restarts()
            .help("Where the block is released, measured from the end of the relaxed spring. You can also drag it."),
        v0: f64 = Param::number("Initial velocity", 0.0, [-1e6, 1e6]).notation("v₀", "m/s").slider(-5.0, 5.0).restarts()
            .help("How fast the block moves when it is released. A positive value stretches the spring."),
        gravity: f64 = Param::number("Gravity", 0.0, [0.0, 1e3]).notation("g", "m/s²").slider(0.0, 20.0)
            .help("Above zero, the block hangs from the spring, and its weight moves the equilibrium down."),
        stiffening: f64 = Param::number("Cubic stiffness", 0.0, [0.0, 1e12]).notation("β", "N/m³").slider(0.0, 100.0)
            .help("Adds a force −βx³ to Hooke's law, so that large oscillations are faster than small ones."),
        drive_force: f64 = Param::number("Drive force", 0.0, [0.0, 1e9]).notation("F₀", "N").slider(0.0, 10.0)
            .help("The amplitude of a sinusoidal force that pushes the block from outside."),
        drive_frequency: f64 = Param::number("Drive frequency", 0.5, [0.0, 1e6]).notation("f", "Hz").slider(0.0, 2.0)
            .help("How often the driving force repeats. Near the natural frequency it causes resonance."),
    }
}

impl Settings {
    /// The model that these settings describe.
    pub fn oscillator(&self) -> Oscillator {
        let Self { mass, stiffness, stiffening, damping, gravity, .. } = *self;
        let drive = Drive {
            amplitude: self.drive_force,
            angular_frequency: TAU * self.drive_frequency,
            phase: 0.0,
        };
        Oscillator { mass, stiffness, stiffening, damping, gravity, drive }
    }
}
