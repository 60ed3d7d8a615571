//! Keyframe animation: a ball is told where to be at a few moments, and a spline fills in the rest.

mod editing;
mod key_text;
mod picture;

use draw::{Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{
    Action, Choice, Clock, Declaration, FromValue, InputError, Note, Param, Plot, Probe, Progress,
    Scene, SceneSettings, Setup, Simulation, Stage, State, StepResult, View, parameters,
};
use physics::ball::{Ball, BallState};
use physics::control::spline::{Keyframe, KochanekBartels, Spline, smoothstep};

/// The acceleration of gravity, in m/s².
const GRAVITY: f64 = 9.81;
/// The width and the height of the area in which keys can be dragged, in metres.
const STAGE_SIZE: DVec2 = dvec2(4.0, 2.2);
/// The y at which the timeline is drawn, in metres.
const TIMELINE_Y: f64 = -0.42;
/// The timeline spans at least this many seconds.
const MIN_TIMELINE_DURATION: f64 = 2.0;
/// The ball rests at the last key for this many seconds, and then starts again.
const PAUSE_AT_END: f64 = 0.5;
/// The step of the central difference that gives the speed, in seconds.
const VELOCITY_STEP: f64 = 1e-4;
/// The step of the central difference that gives the acceleration, in seconds.
const ACCELERATION_STEP: f64 = 0.01;
/// A jump of velocity that is no larger than this, in m/s, is only rounding error.
const CONTINUITY_TOLERANCE: f64 = 1e-9;

const DEFAULT_KEYS: &str = "0 0.3 0.4\n1 1.2 1.8\n2 2.2 0.5\n3 2.8 1.3\n4 3.7 0.9";
/// The choice of spline that has a tension, a continuity and a bias.
const WITH_TCB: &[&str] = &["tcb"];

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
enum SplineKind {
    #[choice("linear", "Linear")]
    Linear,
    #[choice("catmull-rom", "Catmull–Rom")]
    CatmullRom,
    #[choice("tcb", "Kochanek–Bartels")]
    KochanekBartels,
}

/// How the ball's progress along the curve depends on time.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
enum Timing {
    /// It passes each key at that key's time.
    #[choice("keys", "Key times")]
    Keys,
    /// It moves at a constant speed.
    #[choice("arc-length", "Constant speed")]
    ArcLength,
    /// Its arc length eases in and out.
    #[choice("eased", "Ease in and out")]
    Eased,
}

parameters! {
    struct Settings {
        spline: SplineKind = Param::choice("Interpolation", SplineKind::CatmullRom)
            .help("The curve between the keys: straight lines, or cubics whose tangents come from the neighbouring keys."),
        tension: f64 = Param::number("Tension", 0.0, [-1.0, 1.0]).notation("T", "").only_with("spline", WITH_TCB)
            .help("Shortens the tangent at each key. Raising it tightens the turns, and at 1 the ball stops at every key."),
        continuity: f64 = Param::number("Continuity", 0.0, [-1.0, 1.0]).notation("C", "").only_with("spline", WITH_TCB)
            .help("Lets the tangents into and out of a key differ. Any value but zero makes a corner there."),
        bias: f64 = Param::number("Bias", 0.0, [-1.0, 1.0]).notation("B", "").only_with("spline", WITH_TCB)
            .help("Turns each tangent toward the previous segment if it is positive, and toward the next if it is negative."),
        timing: Timing = Param::choice("Timing", Timing::Keys)
            .help("How the ball advances along the path: by the times of the keys, or by arc length, steadily or eased."),
        marks: f64 = Param::number("Marker interval", 0.1, [0.01, 10.0]).notation("Δ", "s").slider(0.02, 0.3)
            .help("The time between the dots on the path. They crowd together where the ball is slow."),
        ball: bool = Param::choice("Simulated ball", false)
            .help("Adds a ball that is dropped from the first key and obeys Newton's laws, for comparison."),
        restitution: f64 = Param::number("Restitution", 0.8, [0.0, 1.0]).notation("e", "").only_with("ball", &["on"])
            .help("The fraction of its vertical speed that the simulated ball keeps in a bounce. More makes it bounce higher."),
        dt: f64 = Param::number("Time step", 0.01, [1e-4, 1.0]).notation("h", "s").log_slider(0.002, 0.05).restarts()
            .help("The time between the frames of the animation. The spline is exact, so this changes no position."),
    }
}

impl Settings {
    fn spline_through(&self, keys: Vec<Keyframe>) -> Spline {
        let Self { tension, continuity, bias, .. } = *self;
        let shape = match self.spline {
            SplineKind::Linear => None,
            SplineKind::CatmullRom => Some(KochanekBartels::default()),
            SplineKind::KochanekBartels => Some(KochanekBartels { tension, continuity, bias }),
        };
        Spline::new(keys, shape)
    }
}

pub struct KeyframesScene;

impl Scene for KeyframesScene {
    const ID: &str = "keyframes";
    type Settings = Settings;
    type Simulation = KeyframedBall;

    fn parameters() -> Vec<Param> {
        let keys = Param { is_drawn: true, ..Param::text("Keyframes", DEFAULT_KEYS) }
            .help("One key on each line: its time in seconds, and then its x and y in metres.");
        let mut parameters = Settings::parameters(Self::ID);
        parameters.push(keys.with_id(Self::ID, "keys"));
        parameters
    }

    fn declare(settings: Settings) -> Declaration<KeyframedBall> {
        Declaration {
            probes: probes(),
            plots: plots(),
            stages: vec![Stage::new("shot", "Path and timeline", 1.35, picture::draw).draggable()],
            notes: vec![Note::new("about_keys", explanation)],
            actions: vec![
                Action::new("add_key", "Add a key", editing::add_key),
                Action::new("remove_key", "Remove the last key", editing::remove_last_key),
            ],
            view: View {
                stages: vec!["shot"],
                plots: vec!["pace".into()],
                readouts: vec!["speed"],
                notes: vec!["about_keys"],
                controls: vec!["marks", "spline", "timing"],
                actions: vec!["add_key", "remove_key"],
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("keyframes.title", "Keyframes"), Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, setup: &Setup) -> Result<KeyframedBall, InputError> {
        let keys = key_text::parse(&String::from_value(&setup.params["keys"]))?;
        let spline = settings.spline_through(keys);
        let timeline_duration = spline.end_time().ceil().max(MIN_TIMELINE_DURATION);
        Ok(KeyframedBall { settings, spline, timeline_duration, steps: 0 })
    }
}

fn probes() -> Vec<Probe<KeyframedBall>> {
    let probe = Probe::<KeyframedBall>::new;
    vec![
        probe("x", "Position x", "m", |s| Ok(s.position(s.time()).x)),
        probe("y", "Position y", "m", |s| Ok(s.position(s.time()).y)),
        probe("speed", "Speed", "m/s", |s| Ok(s.speed(s.time()))),
        probe("push", "Implied vertical force", "N/kg", |s| Ok(s.implied_force(s.time()).y)),
        probe("length", "Path length", "m", |s| Ok(s.spline.length())),
        probe("kink", "Largest velocity jump", "m/s", |s| Ok(s.spline.max_velocity_jump())),
        probe("ball_y", "Simulated ball's height", "m", |s| Ok(s.real_ball_position(s.time()).y)),
    ]
}

fn plots() -> Vec<Plot<KeyframedBall>> {
    let time = || (text!("method.axis.time", "Time"), "s");
    let speed = (text!("keyframes.axis.speed", "Speed"), "m/s");
    let force = (text!("keyframes.axis.force", "Vertical force per unit mass"), "N/kg");
    vec![
        Plot::diagram("pace", "Speed along the path", [time(), speed], picture::speed_diagram),
        Plot::diagram("implied", "Implied force", [time(), force], picture::force_diagram),
    ]
}

pub struct KeyframedBall {
    settings: Settings,
    spline: Spline,
    /// The number of seconds that the timeline spans.
    timeline_duration: f64,
    steps: u64,
}

impl KeyframedBall {
    /// The time within the looping animation, in seconds.
    fn time(&self) -> f64 {
        let end = self.spline.end_time();
        let elapsed = self.steps as f64 * self.settings.dt;
        (elapsed % (end + PAUSE_AT_END)).min(end)
    }

    /// The ball's position at the time `t`, with the chosen timing.
    fn position(&self, t: f64) -> DVec2 {
        let spline = &self.spline;
        let fraction = (t - spline.start_time()) / (spline.end_time() - spline.start_time());
        let spline_time = match self.settings.timing {
            Timing::Keys => t,
            Timing::ArcLength => spline.time_at_arc_length(fraction * spline.length()),
            Timing::Eased => spline.time_at_arc_length(smoothstep(fraction) * spline.length()),
        };
        spline.position(spline_time)
    }

    /// The positions at t − h, t and t + h. Near an end, t is shifted to keep them within the
    /// animation.
    fn stencil(&self, t: f64, h: f64) -> [DVec2; 3] {
        let t = t.min(self.spline.end_time() - h).max(self.spline.start_time() + h);
        [-h, 0.0, h].map(|offset| self.position(t + offset))
    }

    fn speed(&self, t: f64) -> f64 {
        let h = VELOCITY_STEP;
        let [before, _, after] = self.stencil(t, h);
        before.distance(after) / (2.0 * h)
    }

    /// The force, besides gravity, that a real ball would need to move like this one, in N/kg.
    fn implied_force(&self, t: f64) -> DVec2 {
        let h = ACCELERATION_STEP;
        let [before, now, after] = self.stencil(t, h);
        (before - 2.0 * now + after) / (h * h) + GRAVITY * DVec2::Y
    }

    /// The position of a bouncing ball that is dropped from the first key, with the keyed ball's
    /// mean horizontal velocity.
    fn real_ball_position(&self, t: f64) -> DVec2 {
        let first = self.spline.keys[0];
        let last = self.spline.keys[self.spline.keys.len() - 1];
        let start = BallState {
            position: first.position.with_y(first.position.y.max(0.0)),
            velocity: (last.position - first.position).with_y(0.0) / (last.time - first.time),
        };

        let restitution = self.settings.restitution;
        let ball = Ball { gravity: GRAVITY, drag: 0.0, wind: 0.0, restitution, is_resting: false };
        ball.exact_state(start, (t - first.time).max(0.0)).position
    }

    /// The point of the timeline that stands for the time `t`.
    fn timeline_point(&self, t: f64) -> DVec2 {
        dvec2(STAGE_SIZE.x * t / self.timeline_duration, TIMELINE_Y)
    }
}

impl Simulation for KeyframedBall {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.steps += 1;
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.spline = settings.spline_through(self.spline.keys.clone());
    }

    fn state(&self) -> State {
        State::default().with_points("positions", [self.position(self.time())])
    }
}

fn explanation(ball: &KeyframedBall) -> Text {
    if ball.settings.ball {
        return text!(
            "keyframes.about_force",
            "In flight, a real ball feels only gravity. The keyframed ball now needs a further {push} N/kg.",
            push = figures::rounded(ball.implied_force(ball.time()).length(), 2)
        );
    }
    let velocity_jump = ball.spline.max_velocity_jump();
    match ball.settings.timing {
        Timing::Keys if velocity_jump > CONTINUITY_TOLERANCE => text!(
            "keyframes.about_kink",
            "The velocity is discontinuous at the keys, where it jumps by up to {kink} m/s.",
            kink = figures::rounded(velocity_jump, 2)
        ),
        Timing::Keys => text!(
            "keyframes.about_smooth",
            "The velocity is continuous. The ball is fast where the keys are far apart, and slow where they are close."
        ),
        Timing::ArcLength => text!(
            "keyframes.about_even",
            "Parameterised by arc length, the ball moves at a constant speed, and ignores the times of the keys."
        ),
        Timing::Eased => {
            text!(
                "keyframes.about_eased",
                "The arc length eases in and out, so the ball starts and ends at rest."
            )
        }
    }
}
