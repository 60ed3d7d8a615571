//! A heavy arm of two links. The torques that should draw a circle are computed, and then applied.

use super::arm::picture::draw_arm;
use super::round_to_millimetres;
use draw::{Colour, Drawing, Rect, Style, Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{
    Clock, Declaration, DragMode, Draggable, Handle, InputError, Line, Note, Param, Plot, Probe,
    Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, checked_step, parameters,
};
use numeric::{Integrator, Method};
use physics::control::computed_torque::{CircularPath, ComputedTorqueController, ControlledArm};
use physics::control::dynamics::ArmDynamics;
use physics::control::inverse_kinematics::PlanarArm;
use scenes_common::framing::{draw_scale_bar, fit_view};
use scenes_common::trail::Trail;

/// The lengths of the upper arm and the forearm, in metres.
const LINK_LENGTHS: [f64; 2] = [0.5, 0.45];
/// The masses of the upper arm and the forearm, in kilograms.
const LINK_MASSES: [f64; 2] = [2.0, 1.0];
/// The centre of the hand's circle, in metres from the shoulder.
const PATH_CENTRE: DVec2 = dvec2(0.55, 0.15);
/// A run has diverged when a joint turns this fast, in rad/s.
const MAX_JOINT_SPEED: f64 = 1e3;
/// The hand is described as being on its path while it is within this many metres of it.
const ON_PATH_TOLERANCE: f64 = 0.01;
/// The number of steps that the hand's trail shows.
const TRAIL_LENGTH: usize = 600;

parameters! {
    struct Settings {
        feedback: f64 = Param::number("Feedback frequency", 0.0, [0.0, 200.0]).notation("ω", "1/s").slider(0.0, 30.0)
            .help("How quickly the controller corrects an error, with critical damping. At zero the control is open-loop."),
        surprise: f64 = Param::number("Unmodelled payload", 0.0, [0.0, 20.0]).notation("m", "kg").slider(0.0, 0.5)
            .help("A mass in the hand that the controller's model lacks. A heavier one pulls the arm farther off its path."),
        period: f64 = Param::number("Lap time", 2.0, [0.2, 100.0]).notation("T", "s").log_slider(0.7, 6.0).restarts()
            .help("The time in which the hand should go once round the circle. A faster lap needs larger torques."),
        radius: f64 = Param::number("Path radius", 0.2, [0.0, 0.3]).notation("r", "m").restarts()
            .help("The size of the circle that the hand should follow. At zero the arm should hold still."),
        gravity: f64 = Param::number("Gravity", 9.81, [0.0, 100.0]).notation("g", "m/s²").slider(0.0, 20.0)
            .help("The acceleration of free fall. Stronger gravity takes more torque to hold the arm up."),
        dt: f64 = Param::number("Time step", 0.004, [1e-5, 0.1]).notation("h", "s").log_slider(0.001, 0.02).restarts()
            .help("The time that one Runge–Kutta 4 step covers. A shorter one makes a smaller error, which takes longer to grow."),
    }
}

impl Settings {
    fn controlled_arm(&self, pull_target: Option<DVec2>) -> ControlledArm {
        let model = ArmDynamics {
            lengths: LINK_LENGTHS.into(),
            masses: LINK_MASSES.into(),
            payload: 0.0,
            gravity: self.gravity,
        };
        // The real arm carries a load that the controller's model lacks.
        let arm = ArmDynamics { payload: self.surprise, ..model.clone() };

        let path = CircularPath { centre: PATH_CENTRE, radius: self.radius, period: self.period };
        let controller =
            ComputedTorqueController { model, path, feedback_frequency: self.feedback };
        ControlledArm { arm, controller, pull_target }
    }
}

pub struct TorquesScene;

impl Scene for TorquesScene {
    const ID: &str = "torques";
    type Settings = Settings;
    type Simulation = RobotArm;

    fn declare(settings: Settings) -> Declaration<RobotArm> {
        let probe = Probe::<RobotArm>::new;
        let torques = [
            Line::against_time("shoulder_torque", Colour::Run),
            Line::against_time("elbow_torque", Colour::Force),
        ];
        let title = text!("torques.title", "Torques for a path");
        Declaration {
            probes: vec![
                probe("miss", "Tracking error", "m", |s| Ok(s.tracking_error())),
                probe("shoulder_torque", "Shoulder torque", "N·m", |s| Ok(s.torques()[0])),
                probe("elbow_torque", "Elbow torque", "N·m", |s| Ok(s.torques()[1])),
            ],
            plots: vec![
                Plot::lines("torques", "Joint torques", torques)
                    .y_label(text!("torques.quantity", "Torque")),
            ],
            stages: vec![Stage::new("arm", "Arm", 1.2, draw).draggable()],
            notes: vec![Note::new("about_torques", explanation)],
            view: View {
                stages: vec!["arm"],
                plots: vec!["torques".into()],
                readouts: vec!["miss"],
                notes: vec!["about_torques"],
                controls: vec!["feedback", "surprise", "period"],
                ..View::with_span(8.0)
            },
            ..Declaration::new(title, Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<RobotArm, InputError> {
        // The arm starts on its path, and already in motion.
        let system = settings.controlled_arm(None);
        let start = system.controller.desired_motion(0.0);
        let integrator = Integrator::new(
            Method::Rk4,
            settings.dt,
            &start.angles.to_array(),
            &start.velocities.to_array(),
        );
        let trail = Trail::new(system.controller.path.position(0.0), TRAIL_LENGTH);
        Ok(RobotArm { system, integrator, trail })
    }
}

pub struct RobotArm {
    system: ControlledArm,
    integrator: Integrator,
    trail: Trail,
}

impl RobotArm {
    fn pose(&self) -> PlanarArm {
        self.system.arm.kinematics(self.integrator.positions())
    }

    /// Where the hand should be now.
    fn desired_position(&self) -> DVec2 {
        self.system.controller.path.position(self.integrator.time())
    }

    fn tracking_error(&self) -> f64 {
        self.pose().hand().distance(self.desired_position())
    }

    fn torques(&self) -> Vec<f64> {
        let integrator = &self.integrator;
        let t = integrator.time();
        self.system.controller.torques(t, integrator.positions(), integrator.velocities())
    }
}

fn check_joint_speeds(integrator: &Integrator, _system: &ControlledArm) -> Result<(), Text> {
    if integrator.velocities().iter().all(|speed| speed.abs() < MAX_JOINT_SPEED) {
        return Ok(());
    }
    Err(text!(
        "torques.whirling",
        "The arm is spinning out of control. Add feedback, or use a smaller time step."
    ))
}

impl Simulation for RobotArm {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        checked_step(&mut self.integrator, &mut self.system, check_joint_speeds)?;
        self.trail.push(self.pose().hand());
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.system = settings.controlled_arm(self.system.pull_target);
    }

    fn state(&self) -> State {
        State::default()
            .with_numbers("angles", self.integrator.positions().iter().copied())
            .with_numbers("rates", self.integrator.velocities().iter().copied())
    }

    fn evaluations(&self) -> u64 {
        self.integrator.evaluations()
    }
}

/// The pointer pulls the hand through a spring.
impl Draggable for RobotArm {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let position = self.pose().hand();
        (index == 0).then_some(Handle { position, radius: 0.08, mode: DragMode::PullInAllRuns })
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        self.system.pull_target = Some(round_to_millimetres(target));
    }

    fn release(&mut self) {
        self.system.pull_target = None;
    }
}

fn explanation(robot: &RobotArm) -> Text {
    if robot.system.controller.feedback_frequency > 0.0 {
        text!(
            "torques.about_feedback",
            "Feedback corrects the torques from the measured angles. The tracking error is {miss} m.",
            miss = figures::rounded(robot.tracking_error(), 2)
        )
    } else if robot.tracking_error() < ON_PATH_TOLERANCE {
        text!(
            "torques.about_blind",
            "The control is open-loop: the torques ignore where the arm is, so nothing corrects an error."
        )
    } else {
        text!(
            "torques.about_lost",
            "The torques are still right for the planned path, but the arm is no longer on it."
        )
    }
}

fn draw(robot: &RobotArm, drawing: &mut Drawing) {
    let visible = fit_view(drawing, Rect::new([-0.35, -0.5], [1.0, 0.62]), 4.0);
    let path = robot.system.controller.path;
    drawing.circles([path.centre], path.radius, Style::stroke(Colour::Quiet, 1.0));
    robot.trail.draw_fading(drawing, Colour::Run);

    let joints = robot.pose().joint_positions();
    let hand = robot.pose().hand();
    draw_arm(&joints, 0.045, drawing);
    let payload_radius = 0.07 * libm::cbrt(robot.system.arm.payload.min(2.0));
    drawing.circles([hand], payload_radius, Style::fill(Colour::Quiet));

    let target_radius = drawing.pixels_to_world(8.0);
    drawing.circles([robot.desired_position()], target_radius, Style::stroke(Colour::Ink, 1.5));

    for (&joint, torque) in joints.iter().zip(robot.torques()) {
        draw_torque(joint, torque, drawing);
    }
    if let Some(target) = robot.system.pull_target {
        drawing.polyline([hand, target], Style::stroke(Colour::Ink, 1.5).dashed());
    }
    draw_scale_bar(drawing, visible, "m");
}

/// Draws a curved arrow round a joint, whose length is in proportion to the torque.
fn draw_torque(joint: DVec2, torque: f64, drawing: &mut Drawing) {
    let radius = 0.085;
    let start_angle = -0.8;
    let sweep = (0.25 * torque).clamp(-5.0, 5.0);
    let arc: Vec<_> = Drawing::arc(joint, radius, start_angle, sweep).collect();
    drawing.polyline(arc.iter().copied(), Style::stroke(Colour::Force, 2.25));
    drawing.arrow(arc[arc.len().saturating_sub(6)], arc[arc.len() - 1], Colour::Force);
}
