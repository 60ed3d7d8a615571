//! A figure that walks procedurally, plays a motion capture recording, or blends the two.

mod mannequin;
mod picture;
mod posing;
mod shapes;
mod stored_clip;

use draw::{Orbit, Text, figures, text};
use formats::bvh;
use glam::{DVec3, Vec3Swizzles};
use lab::{
    Clock, Declaration, DragMode, Draggable, Export, Handle, InputError, Note, Param, Probe,
    Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters,
};
use mannequin::Mannequin;
use physics::control::clip::Clip;
use physics::control::foot_planting::FootLock;
use physics::control::gait::Gait;
use physics::control::humanoid::{self, RIGHT, WRISTS};
use physics::control::mocap::{Foot, Recording};
use physics::control::two_bone_ik::Limb;
use physics::control::{Skeleton, Transform};
use scenes_common::trail::Trail;

/// The amplitude of the arms' swing, in radians for each metre of stride.
const ARM_SWING_PER_STRIDE: f64 = 0.27;
/// The stage rises with a pelvis that is higher than this, in metres, as on stairs or in a leap.
const MAX_PELVIS_HEIGHT_ON_STAGE: f64 = 1.25;
/// The number of footprints that are kept.
const MAX_FOOTPRINTS: usize = 400;
/// An exported stride is divided into this many intervals between frames.
const EXPORT_INTERVALS: usize = 60;
/// A slower walk than this, in m/s, is exported at this speed, so that its stride has an end.
const MIN_EXPORT_SPEED: f64 = 0.01;

parameters! {
    struct Settings {
        speed: f64 = Param::number("Walking speed", 1.3, [0.0, 5.0]).notation("v", "m/s").slider(0.2, 2.5)
            .help("How fast the procedural walk moves forward. At a fixed stride, a faster walk takes more steps a second."),
        stride: f64 = Param::number("Stride length", 1.3, [0.2, 2.2]).notation("λ", "m").slider(0.5, 1.9).restarts()
            .help("The distance between two footfalls of the same foot. Longer strides make the hips dip further."),
        lift: f64 = Param::number("Foot lift", 0.1, [0.02, 0.4]).notation("z", "m").slider(0.04, 0.3)
            .help("Roughly how high the procedural walk raises each foot as it swings forward."),
        walking: f64 = Param::number("Blend weight", 1.0, [0.0, 1.0]).notation("b", "")
            .help("At 0 the figure plays the recording, and at 1 the procedural walk. Values between blend the two poses."),
        hurry: f64 = Param::number("Root speed factor", 1.0, [0.0, 3.0]).notation("×", "").slider(0.6, 1.6)
            .help("Multiplies the horizontal motion of the hips, and leaves the motion of the legs as it was."),
        plant_feet: bool = Param::choice("Foot locking (IK)", false)
            .help("Holds each foot where it lands, and bends the leg to reach it by inverse kinematics."),
        absolute: bool = Param::choice("Absolute BVH positions", false).restarts()
            .help("Makes a file's position channels replace its joint offsets. Try it if the bones look twice too long."),
        dt: f64 = Param::number("Time step", 0.01, bvh::FRAME_TIME_RANGE).notation("h", "s").log_slider(0.004, 0.05).restarts()
            .help("The time between two poses. The motion is sampled, not integrated, so any step is stable."),
    }
}

impl Settings {
    fn gait(&self) -> Gait {
        Gait {
            stride_length: self.stride,
            foot_lift: self.lift,
            arm_swing: ARM_SWING_PER_STRIDE * self.stride,
        }
    }
}

pub struct WalkerScene;

impl Scene for WalkerScene {
    const ID: &str = "walker";
    type Settings = Settings;
    type Simulation = Walker;

    const STATE_NAMES: &[&str] = stored_clip::STATE_NAMES;

    fn import(source: &str) -> Option<Result<String, InputError>> {
        bvh::matches_format(source).then(|| stored_clip::import_bvh(source))
    }

    fn declare(settings: Settings) -> Declaration<Walker> {
        Declaration {
            probes: probes(),
            stages: vec![Stage::new("figure", "Figure", 1.1, picture::draw).draggable().in_3d()],
            notes: vec![Note::new("about_walk", explanation)],
            exports: vec![Export::new("bvh", "Walk cycle (BVH)", "bvh", export_one_stride)],
            view: View {
                stages: vec!["figure"],
                plots: vec!["hips".into(), "ankle".into()],
                readouts: vec!["slide"],
                notes: vec!["about_walk"],
                controls: vec!["speed", "stride", "lift"],
                orbit: Some(Orbit { azimuth: 62.0, elevation: 14.0, zoom: 1.0 }),
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("walker.title", "Walking"), Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Walker, InputError> {
        let recording = match setup.state {
            Some(state) => stored_clip::read(state, settings.absolute)
                .map_err(|error| error.within("state"))?,
            None => Recording::march(),
        };
        let first_pelvis = recording.frame(0)[recording.pelvis].translation;

        let mut walker = Walker {
            settings,
            origin: first_pelvis.with_y(recording.floor_height),
            mannequin: Mannequin::new(&recording),
            view_scale: picture::view_scale(&recording),
            recording,
            standard_skeleton: humanoid::skeleton(),
            steps: 0,
            distance: 0.0,
            world: Vec::new(),
            animated_pelvis: DVec3::ZERO,
            scaled_pelvis: DVec3::ZERO,
            foot_locks: [FootLock::default(); 2],
            contact_points: [None; 2],
            footprints: Trail::new(DVec3::ZERO, MAX_FOOTPRINTS),
            footskate_speed: 0.0,
            hand_target: None,
        };
        walker.animated_pelvis = walker.blended_pelvis();
        walker.scaled_pelvis = walker.animated_pelvis;
        walker.update_pose();
        Ok(walker)
    }
}

fn probes() -> Vec<Probe<Walker>> {
    let probe = Probe::<Walker>::new;
    vec![
        probe("hips", "Hip height", "m", |s| Ok(s.pelvis_in_metres().y)).without_zero_baseline(),
        probe("gone", "Distance travelled", "m", |s| Ok(s.pelvis_in_metres().xz().length())),
        probe("ankle", "Left ankle height", "m", |walker| {
            let ankle = walker.world[walker.first_foot()?.ankle];
            Ok(walker.in_metres(ankle.translation).y)
        }),
        probe("slide", "Foot sliding speed", "m/s", |s| s.first_foot().map(|_| s.footskate_speed))
            .min_plot_range(0.1),
    ]
}

/// One stride of the procedural walk, as a BVH file.
fn export_one_stride(walker: &Walker) -> String {
    let gait = walker.settings.gait();
    let skeleton = &walker.standard_skeleton;
    let intervals = EXPORT_INTERVALS as f64;

    let stride_time = gait.stride_length / walker.settings.speed.max(MIN_EXPORT_SPEED);
    let [min_frame_time, max_frame_time] = bvh::FRAME_TIME_RANGE;
    let frame_time = (stride_time / intervals).clamp(min_frame_time, max_frame_time);

    let pose_at = |t: f64| gait.pose(skeleton, gait.stride_length * t / frame_time / intervals);
    let clip = Clip::record(skeleton.clone(), EXPORT_INTERVALS + 1, frame_time, &pose_at);
    bvh::write(&clip, &humanoid::JOINTS.map(|joint| joint.name))
}

/// The animated figure. Unless a field says otherwise, positions are in the recording's units, with
/// y up.
pub struct Walker {
    settings: Settings,
    recording: Recording,
    /// The skeleton that the procedural walk animates.
    standard_skeleton: Skeleton,
    mannequin: Mannequin,
    /// How many times larger than usual the view is.
    view_scale: f64,
    /// The point on the floor under the pelvis at the start.
    origin: DVec3,
    steps: u64,
    /// The distance that the procedural walk has covered, in metres.
    distance: f64,
    /// The present world transform of each joint.
    world: Vec<Transform>,
    /// Where the blended animation had the pelvis at the last step.
    animated_pelvis: DVec3,
    /// Where the pelvis was at the last step, with its motion multiplied by `hurry`.
    scaled_pelvis: DVec3,
    foot_locks: [FootLock; 2],
    /// The position of each ankle at the last step, if its foot was on the ground.
    contact_points: [Option<DVec3>; 2],
    footprints: Trail<DVec3>,
    /// The speed at which the supporting foot slides, in m/s.
    footskate_speed: f64,
    /// The point to which the pointer pulls the right hand, in the stage's coordinates.
    hand_target: Option<DVec3>,
}

/// The centre of the stage's floor, in metres with y up, for a pelvis at the given position.
fn stage_centre(pelvis: DVec3) -> DVec3 {
    pelvis.with_y((pelvis.y - MAX_PELVIS_HEIGHT_ON_STAGE).max(0.0))
}

impl Walker {
    /// Converts a point to metres from the origin.
    fn in_metres(&self, point: DVec3) -> DVec3 {
        (point - self.origin) / self.recording.units_per_metre
    }

    fn pelvis_in_metres(&self) -> DVec3 {
        self.in_metres(self.world[self.recording.pelvis].translation)
    }

    /// Converts a point to the stage's coordinates, which are in metres, have z up and follow the
    /// pelvis.
    fn on_stage(&self, point: DVec3) -> DVec3 {
        (self.in_metres(point) - stage_centre(self.pelvis_in_metres())).zxy()
    }

    /// The left foot, or the right if the figure has only that.
    fn first_foot(&self) -> Result<Foot, Text> {
        let foot = self.recording.feet.first().copied();
        foot.ok_or_else(|| text!("walker.no_feet", "the figure has no feet"))
    }

    fn right_arm(&self) -> Option<Limb> {
        let wrist = self.recording.joint_with_role(WRISTS[RIGHT])?;
        Limb::ending_at(&self.recording.skeleton, wrist)
    }
}

impl Simulation for Walker {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.steps += 1;
        self.distance += self.settings.speed * self.settings.dt;
        self.update_pose();
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        // The new blend would have taken the pelvis elsewhere, but the figure goes on from where it
        // is.
        self.animated_pelvis = self.blended_pelvis();
    }

    fn state(&self) -> State {
        let to_file_axes = self.recording.to_y_up.inverse();
        let positions = || self.world.iter().map(|joint| to_file_axes * joint.translation);
        State::default()
            .with_numbers("x", positions().map(|position| position.x))
            .with_numbers("y", positions().map(|position| position.y))
            .with_numbers("z", positions().map(|position| position.z))
    }
}

/// The handle is on the right hand, or on the pelvis of a figure that has none.
impl Draggable for Walker {
    type Point = DVec3;

    fn handle(&self, index: usize) -> Option<Handle<DVec3>> {
        let joint = self.right_arm().map_or(self.recording.pelvis, |arm| arm.end);
        let position = self.on_stage(self.world[joint].translation);
        (index == 0).then_some(Handle { position, radius: 0.1, mode: DragMode::Pull })
    }

    fn drag_to(&mut self, _handle: usize, target: DVec3) {
        self.hand_target = Some(target);
    }

    fn release(&mut self) {
        self.hand_target = None;
    }
}

fn explanation(walker: &Walker) -> Text {
    let settings = &walker.settings;
    let frames = walker.recording.clip.frame_count();
    let joints = walker.world.len();
    if walker.recording.feet.is_empty() {
        text!(
            "walker.about_no_feet",
            "The recording has {frames} frames of {joints} joints. No joint was recognised as a foot, so none can be locked.",
            frames = frames,
            joints = joints
        )
    } else if settings.plant_feet {
        text!(
            "walker.about_held",
            "Each foot is locked where it lands, and inverse kinematics bends the leg to reach it."
        )
    } else if settings.hurry != 1.0 {
        text!(
            "walker.about_hurried",
            "The hips move at a different speed from the one that the legs were animated for, so the feet slide."
        )
    } else if settings.walking == 1.0 {
        text!(
            "walker.about_walk",
            "The figure takes {steps} steps a second. Its hips rise over the planted foot, and dip between steps.",
            steps = figures::rounded(2.0 * settings.speed / settings.stride, 2)
        )
    } else if settings.walking == 0.0 {
        text!(
            "walker.about_recording",
            "The recording has {frames} frames of {joints} joints. You can open a BVH file of your own under Tools.",
            frames = frames,
            joints = joints
        )
    } else {
        text!(
            "walker.about_blend",
            "Each joint's rotation is interpolated between the recording and the procedural walk."
        )
    }
}
