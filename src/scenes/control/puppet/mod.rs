//! Performance animation: a puppet that is played with the pointer.
//! Each stroke is recorded as a take, which is replayed until the next stroke.

mod picture;

use draw::{Colour, Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{
    Choice, Clock, Declaration, DragMode, Draggable, Handle, InputError, Line, Note, Param, Plot,
    Probe, Progress, Reading, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters,
};
use physics::control::Follower;
use physics::control::gesture::{self, Gesture, Match};
use std::f64::consts::{PI, TAU};

/// Half the width and half the height of the stage, in metres.
const STAGE_HALF_SIZE: DVec2 = dvec2(1.3, 1.1);
/// A take stops recording after this many seconds.
const MAX_TAKE_DURATION: f64 = 30.0;

/// The length of the built-in first take, in seconds.
const FIRST_TAKE_DURATION: f64 = 2.0;
/// Half the size of the first take's stroke, in metres.
const FIRST_TAKE_SCALE: f64 = 0.7;
/// The frequency of the tremor in the first take, in hertz, which is typical of a human hand.
const TREMOR_FREQUENCY: f64 = 8.0;

/// The length of the action that a gesture triggers, in seconds.
const ACTION_DURATION: f64 = 1.0;
/// The y of the puppet's centre when it stands on the floor, in metres.
const STANDING_Y: f64 = -0.78;
/// The height of the jump that a flick triggers, in metres.
const JUMP_HEIGHT: f64 = 1.3;
/// The height of the somersault that a circle triggers, in metres.
const SOMERSAULT_HEIGHT: f64 = 0.7;
/// The amplitude of the shimmy that a zigzag triggers, in metres.
const SHIMMY_AMPLITUDE: f64 = 0.25;
/// The number of oscillations in a shimmy.
const SHIMMY_CYCLES: f64 = 2.0;

/// How the hand's motion becomes the puppet's.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
enum ControlMode {
    #[choice("direct", "Direct mapping")]
    Direct,
    #[choice("filter", "Low-pass filter")]
    Filter,
    #[choice("gesture", "Gesture recognition")]
    Gesture,
}

parameters! {
    struct Settings {
        control: ControlMode = Param::choice("Control mode", ControlMode::Filter)
            .help("Whether the puppet copies the hand, follows it through a filter, or acts on the gestures that it draws."),
        cutoff: f64 = Param::number("Cutoff frequency", 2.0, [0.05, 50.0]).notation("f", "Hz").log_slider(0.5, 10.0)
            .help("The filter suppresses motion that is faster than this. A lower cutoff is smoother, but lags more."),
        damping: f64 = Param::number("Filter damping ratio", 1.0, [0.0, 10.0]).notation("ζ", "").slider(0.1, 2.0)
            .help("Below 1 the puppet overshoots the hand. Above 1 it follows more slowly."),
        replay: bool = Param::choice("Looped replay", true)
            .help("Repeats the last recorded stroke until you draw another on the stage."),
        first_take: Gesture = Param::choice("Initial gesture", Gesture::Circle).restarts()
            .help("The built-in stroke that the hand draws until you record one of your own."),
        tremor: f64 = Param::number("Tremor amplitude", 0.04, [0.0, 0.5]).notation("a", "m").slider(0.0, 0.1).restarts()
            .help("The size of an 8 Hz shake that is added to the built-in stroke, like that of a real hand."),
        dt: f64 = Param::number("Time step", 0.01, [0.001, 0.05]).notation("h", "s").log_slider(0.004, 0.02).restarts()
            .help("The time between two samples of the hand's position, and between two updates of the filter."),
    }
}

impl Settings {
    /// The hand's position at each step of the first take: a gesture, drawn with a tremor.
    fn first_take_positions(&self) -> Vec<DVec2> {
        let step_count = (FIRST_TAKE_DURATION / self.dt).round() as u32;
        let position = |step: u32| {
            let t = f64::from(step) * self.dt;
            let stroke = FIRST_TAKE_SCALE * self.first_take.point_at(t / FIRST_TAKE_DURATION);
            let tremor = self.tremor * libm::sin(TREMOR_FREQUENCY * TAU * t);
            stroke + tremor * DVec2::X
        };
        (0..step_count).map(position).collect()
    }
}

pub struct PuppetScene;

impl Scene for PuppetScene {
    const ID: &str = "puppet";
    type Settings = Settings;
    type Simulation = Puppet;

    fn declare(settings: Settings) -> Declaration<Puppet> {
        let probe = Probe::<Puppet>::new;
        let following =
            [Line::against_time("x", Colour::Run), Line::against_time("hand_x", Colour::Quiet)];
        let title = text!("puppet.title", "A live performance");
        Declaration {
            probes: vec![
                probe("hand_x", "Hand position x", "m", |s| Ok(s.hand().x)),
                probe("x", "Puppet position x", "m", |s| Ok(s.position().x)),
                probe("y", "Puppet position y", "m", |s| Ok(s.position().y)),
                probe("likeness", "Gesture similarity", "", Puppet::similarity),
            ],
            plots: vec![Plot::lines("following", "Horizontal position", following)],
            stages: vec![Stage::new("puppet", "Puppet", 1.2, picture::draw).draggable()],
            notes: vec![Note::new("about_puppet", explanation)],
            view: View {
                stages: vec!["puppet"],
                plots: vec!["following".into()],
                notes: vec!["about_puppet"],
                controls: vec!["cutoff", "damping", "control"],
                ..View::with_span(4.0)
            },
            ..Declaration::new(title, Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Puppet, InputError> {
        let take = settings.first_take_positions();
        Ok(Puppet {
            settings,
            filter: Follower::new(take[0].extend(0.0)),
            take,
            playhead: 0,
            pointer: None,
            recognised: None,
            time_since_take: ACTION_DURATION,
        })
    }
}

pub struct Puppet {
    settings: Settings,
    /// The hand's position at each step of the latest take. It is never empty.
    take: Vec<DVec2>,
    /// The index of the present step in the take.
    playhead: usize,
    /// The pointer's position, while it is drawing a new take.
    pointer: Option<DVec2>,
    /// The hand's position after the low-pass filter.
    filter: Follower,
    /// The gesture of the last complete take, if it was one.
    recognised: Option<Match>,
    /// The time since that take ended, in seconds.
    time_since_take: f64,
}

/// A parabola that rises from 0 to 1 and returns, as `progress` goes from 0 to 1.
fn parabolic_arc(progress: f64) -> f64 {
    4.0 * progress * (1.0 - progress)
}

impl Puppet {
    /// The position of the performer's hand, live or replayed.
    fn hand(&self) -> DVec2 {
        self.pointer.unwrap_or(self.take[self.playhead])
    }

    fn recognised_gesture(&self) -> Option<Gesture> {
        self.recognised.map(|found| found.gesture)
    }

    fn similarity(&self) -> Reading {
        match self.recognised {
            Some(found) => Ok(found.similarity),
            None => Err(text!("puppet.no_gesture", "no gesture recognised")),
        }
    }

    /// The progress, from 0 to 1, of the action that a gesture triggers. It is 0 for the other
    /// gestures.
    fn action_progress(&self, gesture: Gesture) -> f64 {
        let is_triggered = self.settings.control == ControlMode::Gesture
            && self.recognised_gesture() == Some(gesture);
        if is_triggered { (self.time_since_take / ACTION_DURATION).min(1.0) } else { 0.0 }
    }

    fn position(&self) -> DVec2 {
        match self.settings.control {
            ControlMode::Direct => self.hand(),
            ControlMode::Filter => self.filter.position.truncate(),
            ControlMode::Gesture => self.position_in_action(),
        }
    }

    fn position_in_action(&self) -> DVec2 {
        let shimmy = self.action_progress(Gesture::Zigzag);
        let jump = self.action_progress(Gesture::Flick);
        let somersault = self.action_progress(Gesture::Circle);

        let x = SHIMMY_AMPLITUDE * parabolic_arc(shimmy) * libm::sin(SHIMMY_CYCLES * TAU * shimmy);
        let y = STANDING_Y
            + JUMP_HEIGHT * parabolic_arc(jump)
            + SOMERSAULT_HEIGHT * parabolic_arc(somersault);
        dvec2(x, y)
    }

    fn record(&mut self, pointer: DVec2) {
        if self.take.len() as f64 * self.settings.dt < MAX_TAKE_DURATION {
            self.take.push(pointer);
        }
        self.playhead = self.take.len() - 1;
    }

    fn play_back(&mut self) {
        let last = self.take.len() - 1;
        if self.playhead < last {
            self.playhead += 1;
            if self.playhead == last {
                self.finish_take();
            }
            return;
        }

        // The replay waits for the puppet to finish its action.
        let is_idle =
            self.settings.control != ControlMode::Gesture || self.time_since_take > ACTION_DURATION;
        if self.settings.replay && is_idle {
            self.playhead = 0;
        }
    }

    fn finish_take(&mut self) {
        self.recognised = gesture::recognise(&self.take);
        self.time_since_take = 0.0;
    }
}

impl Simulation for Puppet {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        let Settings { cutoff, damping, dt, .. } = self.settings;
        self.time_since_take += dt;

        match self.pointer {
            Some(pointer) => self.record(pointer),
            None => self.play_back(),
        }

        self.filter.follow(self.hand().extend(0.0), TAU * cutoff, damping, dt);
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    fn state(&self) -> State {
        State::default().with_points("take", self.take.iter().copied())
    }
}

/// A drag anywhere on the stage records a new take.
impl Draggable for Puppet {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        (index == 0).then(|| Handle::anywhere(DragMode::PullInAllRuns))
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        let position = target.clamp(-STAGE_HALF_SIZE, STAGE_HALF_SIZE);
        if self.pointer.is_none() {
            self.take = vec![position];
            self.playhead = 0;
        }
        self.pointer = Some(position);
    }

    fn release(&mut self) {
        if self.pointer.take().is_some() {
            self.finish_take();
        }
    }
}

fn explanation(puppet: &Puppet) -> Text {
    let Settings { control, cutoff, damping, .. } = puppet.settings;
    match control {
        ControlMode::Direct => text!(
            "puppet.about_direct",
            "The puppet copies the hand with no delay, but also copies every tremor."
        ),
        // The filter delays a slow motion by 2ζ/ω.
        ControlMode::Filter => text!(
            "puppet.about_filter",
            "The low-pass filter smooths the motion, at the cost of a delay of {lag} s.",
            lag = figures::rounded(damping / (PI * cutoff), 2)
        ),
        ControlMode::Gesture => match puppet.recognised_gesture() {
            None => text!("puppet.about_waiting", "Draw a circle, a flick or a zigzag."),
            Some(Gesture::Circle) => text!(
                "puppet.about_circle",
                "The stroke matches a circle, which triggers a somersault."
            ),
            Some(Gesture::Flick) => {
                text!("puppet.about_flick", "The stroke matches a flick, which triggers a jump.")
            }
            Some(Gesture::Zigzag) => text!(
                "puppet.about_zigzag",
                "The stroke matches a zigzag, which triggers a shimmy."
            ),
        },
    }
}
