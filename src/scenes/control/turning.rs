//! An aeroplane that turns from one orientation to another, by Euler angles or by slerp.

use super::ping_pong;
use draw::{Colour, Drawing, Drawing3d, Orbit, Paint, Text, figures, text};
use glam::{DMat3, DQuat, DVec3, dvec3};
use lab::{
    Clock, Declaration, DragMode, Draggable, Handle, InputError, Note, Param, Params, Probe,
    Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters, values,
};
use physics::control::orientation::{Interpolation, OrientationPath};

/// The time from the first orientation to the last, in seconds.
const DURATION: f64 = 2.0;
/// The angular speed is measured by a forward difference over this many seconds.
const DIFFERENCE_STEP: f64 = 1e-3;
/// The number of straight segments with which the path of the nose is drawn.
const NOSE_PATH_SEGMENTS: u32 = 100;

parameters! {
    struct Settings {
        blend: Interpolation = Param::choice("Interpolation", Interpolation::Slerp)
            .help("Blends the three Euler angles separately, or follows the great circle between two quaternions."),
        yaw: f64 = Param::number("Final yaw", 170.0, [-360.0, 360.0]).notation("ψ", "°").slider(-180.0, 180.0)
            .help("The rotation of the last orientation about the vertical axis. It starts from zero."),
        pitch: f64 = Param::number("Final pitch", 60.0, [-90.0, 90.0]).notation("θ", "°")
            .help("How far the nose points above the horizon at the end. Near ±90° the Euler angles are in gimbal lock."),
        roll: f64 = Param::number("Final roll", -150.0, [-360.0, 360.0]).notation("φ", "°").slider(-180.0, 180.0)
            .help("The rotation of the last orientation about the fuselage. It starts from zero."),
        first_pitch: f64 = Param::number("Initial pitch", 20.0, [-90.0, 90.0]).notation("θ₀", "°")
            .help("How far the nose points above the horizon at the start."),
        dt: f64 = Param::number("Time step", 0.02, [1e-4, 1.0]).notation("h", "s").log_slider(0.005, 0.05).restarts()
            .help("The time between the frames of the animation. It has no effect on the path."),
    }
}

pub struct TurningScene;

impl Scene for TurningScene {
    const ID: &str = "turning";
    type Settings = Settings;
    type Simulation = TurningAeroplane;

    fn declare(settings: Settings) -> Declaration<TurningAeroplane> {
        let probe = Probe::<TurningAeroplane>::new;
        let title = text!("turning.title", "Interpolating orientations");
        Declaration {
            probes: vec![
                probe("rate", "Angular speed", "°/s", |s| Ok(s.angular_speed())),
                probe("share", "Interpolation parameter", "", |s| Ok(s.progress())),
                probe("whole_turn", "Total rotation", "°", |s| Ok(s.path().total_angle())),
            ],
            stages: vec![Stage::new("plane", "Orientation", 1.0, draw).draggable().in_3d()],
            notes: vec![Note::new("about_turn", explanation)],
            view: View {
                stages: vec!["plane"],
                plots: vec!["rate".into()],
                readouts: vec!["whole_turn"],
                notes: vec!["about_turn"],
                controls: vec!["yaw", "pitch", "roll"],
                orbit: Some(Orbit { azimuth: 60.0, elevation: 25.0, zoom: 1.0 }),
                ..View::with_span(5.0)
            },
            ..Declaration::new(title, Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<TurningAeroplane, InputError> {
        Ok(TurningAeroplane { settings, steps: 0 })
    }
}

/// The animation has no state but its time: each orientation is computed when it is needed.
pub struct TurningAeroplane {
    settings: Settings,
    steps: u64,
}

impl TurningAeroplane {
    fn path(&self) -> OrientationPath {
        let Settings { blend, yaw, pitch, roll, first_pitch, .. } = self.settings;
        OrientationPath {
            start: dvec3(0.0, first_pitch, 0.0),
            end: dvec3(yaw, pitch, roll),
            interpolation: blend,
        }
    }

    fn time(&self) -> f64 {
        self.steps as f64 * self.settings.dt
    }

    /// The present fraction of the way from the first orientation to the last.
    fn progress(&self) -> f64 {
        ping_pong(self.time(), DURATION)
    }

    fn orientation(&self) -> DQuat {
        self.path().at(self.progress())
    }

    /// The present angular speed, in degrees per second.
    fn angular_speed(&self) -> f64 {
        let later = ping_pong(self.time() + DIFFERENCE_STEP, DURATION);
        self.path().angle_between(self.progress(), later) / DIFFERENCE_STEP
    }

    /// The unit vector along which the nose points at a `fraction` of the way.
    fn nose_direction(&self, fraction: f64) -> DVec3 {
        self.path().at(fraction) * DVec3::X
    }
}

impl Simulation for TurningAeroplane {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.steps += 1;
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    fn state(&self) -> State {
        State::default().with_numbers("attitude", self.orientation().to_array())
    }
}

/// The yaw and the pitch, in whole degrees, of a nose that points at `target`.
fn yaw_and_pitch(target: DVec3) -> (f64, f64) {
    // Adding zero turns −0 into 0.
    let whole_degrees = |angle: f64| angle.to_degrees().round() + 0.0;
    let horizontal = target.truncate();
    let pitch = libm::atan2(target.z, horizontal.length());
    (whole_degrees(horizontal.to_angle()), whole_degrees(pitch))
}

/// The handle is where the nose points in the last orientation.
impl Draggable for TurningAeroplane {
    type Point = DVec3;

    fn handle(&self, index: usize) -> Option<Handle<DVec3>> {
        let position = self.nose_direction(1.0);
        (index == 0).then_some(Handle { position, radius: 0.08, mode: DragMode::Place })
    }

    fn drag_to(&mut self, _handle: usize, target: DVec3) {
        (self.settings.yaw, self.settings.pitch) = yaw_and_pitch(target);
    }

    fn dragged_params(&self, _handle: usize, target: DVec3) -> Params {
        let (yaw, pitch) = yaw_and_pitch(target);
        values([("yaw", yaw), ("pitch", pitch)])
    }
}

fn explanation(aeroplane: &TurningAeroplane) -> Text {
    let path = aeroplane.path();
    match path.interpolation {
        Interpolation::EulerAngles => text!(
            "turning.about_angles",
            "Blending the Euler angles turns the aeroplane through {whole}°, where {least}° would do.",
            whole = figures::rounded(path.total_angle(), 3),
            least = figures::rounded(path.angle_between(0.0, 1.0), 3)
        ),
        Interpolation::Slerp => text!(
            "turning.about_slerp",
            "Slerp takes the shortest rotation, at a constant rate about one axis."
        ),
    }
}

fn draw(aeroplane: &TurningAeroplane, drawing: &mut Drawing) {
    drawing.draw_3d(0.15 * DVec3::Z, 1.0, &|space| {
        space.floor(-0.65 * DVec3::Z, 0.7);
        draw_aeroplane(aeroplane.orientation(), Colour::Run.tint(0.85), space);

        let nose_path: Vec<DVec3> = (0..=NOSE_PATH_SEGMENTS)
            .map(|i| aeroplane.nose_direction(f64::from(i) / f64::from(NOSE_PATH_SEGMENTS)))
            .collect();
        space.polyline(&nose_path, Colour::Quiet.into(), 2.0);
        space.marker(aeroplane.nose_direction(0.0), 5.0, Colour::Quiet.into());
        space.marker(aeroplane.nose_direction(1.0), 9.0, Colour::Ink.into());
    });
}

/// Draws five ellipsoids: the fuselage, the wings, the tailplane, the fin and the canopy.
fn draw_aeroplane(orientation: DQuat, paint: Paint, space: &mut Drawing3d) {
    let mut draw_part = |centre: DVec3, radii: DVec3, paint: Paint| {
        let axes = DMat3::from_quat(orientation) * DMat3::from_diagonal(radii);
        space.ellipsoid(orientation * centre, axes, paint);
    };
    let wing_paint = paint.with_lightness(0.25);
    draw_part(dvec3(0.1, 0.0, 0.0), dvec3(0.85, 0.12, 0.13), paint);
    draw_part(dvec3(0.25, 0.0, -0.02), dvec3(0.19, 0.85, 0.03), wing_paint);
    draw_part(dvec3(-0.6, 0.0, 0.02), dvec3(0.1, 0.32, 0.02), wing_paint);
    draw_part(dvec3(-0.6, 0.0, 0.13), dvec3(0.11, 0.02, 0.19), paint);
    draw_part(dvec3(0.45, 0.0, 0.09), dvec3(0.2, 0.07, 0.08), Colour::Quiet.into());
}
