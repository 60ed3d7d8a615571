//! An agent that crosses a busy corridor by sight, seen from above and through its own eye.

mod picture;

use draw::{Text, text};
use glam::{DVec2, dvec2};
use lab::{
    Clock, Declaration, DragMode, Draggable, Handle, InputError, Note, Param, Plot, Probe,
    Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters,
};
use numeric::Random;
use physics::control::behaviour::sight::{
    self, Agent, Behaviour, CORRIDOR_HALF_WIDTH, CORRIDOR_LENGTH, Pedestrian, Pixel,
};
use scenes_common::trail::Trail;

/// A clearance of no more than this many metres counts as a contact, which allows for rounding.
const CONTACT_TOLERANCE: f64 = 1e-9;
/// The number of steps that the agent's trail shows.
const TRAIL_LENGTH: usize = 3000;

parameters! {
    struct Settings {
        field: f64 = Param::number("Field of view", 260.0, [1.0, 360.0]).notation("α", "°").slider(20.0, 300.0)
            .help("The angle that the agent's rays cover. A narrow one hides what comes from the side."),
        pixels: u32 = Param::count("Number of pixels", 64, [1, 256]).notation("n", "").log_slider(4.0, 128.0)
            .help("How many rays make up the depth image. With too few, a distant pedestrian can hide between them."),
        walkers: u32 = Param::count("Pedestrian count", 8, [0, 40]).notation("N", "").slider(0.0, 16.0).restarts()
            .help("How many people wander in the corridor. They take no notice of the agent."),
        pace: f64 = Param::number("Pedestrian speed", 0.6, [0.0, 5.0]).notation("u", "m/s").slider(0.0, 2.0).restarts()
            .help("Each pedestrian has a random speed up to this. Faster ones are harder to avoid."),
        speed: f64 = Param::number("Agent speed", 1.4, [0.1, 5.0]).notation("v", "m/s").slider(0.5, 2.5)
            .help("How fast the agent moves in the direction that it has chosen. A faster one dodges more easily."),
        dt: f64 = Param::number("Time step", 0.02, [1e-3, 0.5]).notation("h", "s").log_slider(0.01, 0.2).restarts()
            .help("The time between the agent's looks. A longer one makes it react later."),
    }
}

pub struct SightScene;

impl Scene for SightScene {
    const ID: &str = "sight";
    type Settings = Settings;
    type Simulation = Corridor;

    fn declare(settings: Settings) -> Declaration<Corridor> {
        let axes = [
            (text!("sight.axis.bearing", "Bearing to the right"), "°"),
            (text!("sight.axis.depth", "Depth"), "m"),
        ];
        let title = text!("sight.title", "Finding the way by sight");
        Declaration {
            probes: probes(),
            plots: vec![Plot::diagram(
                "depths",
                "Depth against bearing",
                axes,
                picture::depth_diagram,
            )],
            stages: vec![
                Stage::new("corridor", "Corridor from above", 4.0, picture::draw_from_above)
                    .draggable(),
                Stage::new("eye", "Depth image", 4.0, picture::draw_depth_image),
            ],
            notes: vec![
                Note::new("behaviour", |s: &Corridor| behaviour_name(s.behaviour)),
                Note::new("about_sight", explanation),
            ],
            view: View {
                stages: vec!["corridor", "eye"],
                readouts: vec!["behaviour", "contacts"],
                notes: vec!["about_sight"],
                controls: vec!["field", "pixels", "walkers", "pace"],
                ..View::with_span(20.0)
            },
            ..Declaration::new(title, Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Corridor, InputError> {
        let mut random = Random::new(setup.seed);
        let agent = Agent::default();
        let behaviour = Behaviour::Advance;
        Ok(Corridor {
            settings,
            pedestrians: Pedestrian::crowd(settings.walkers, settings.pace, &mut random),
            agent,
            behaviour,
            trail: Trail::new(TrailPoint { position: agent.position, behaviour }, TRAIL_LENGTH),
            contact_count: 0,
            is_touching: false,
            arrival_time: None,
            held_pedestrian: None,
            steps: 0,
        })
    }
}

fn probes() -> Vec<Probe<Corridor>> {
    let probe = Probe::<Corridor>::new;
    vec![
        probe("gone", "Distance covered", "m", |s| Ok(s.agent.position.x)),
        probe("arrival", "Arrival time", "s", |s| {
            s.arrival_time.ok_or_else(|| text!("switch.not_yet", "not yet"))
        }),
        probe("contacts", "Collisions", "", |s| Ok(s.contact_count.into())).integer(),
        probe("clearance", "Clearance", "m", |s| Ok(s.agent.clearance(&s.pedestrians))),
        probe("left_depth", "Leftmost pixel's depth", "m", |s| Ok(s.depth_image()[0].depth)),
    ]
}

/// Where the agent was after one step, and which behaviour took it there.
#[derive(Clone, Copy)]
struct TrailPoint {
    position: DVec2,
    behaviour: Behaviour,
}

pub struct Corridor {
    settings: Settings,
    pedestrians: Vec<Pedestrian>,
    agent: Agent,
    /// The behaviour that was chosen in the last step.
    behaviour: Behaviour,
    trail: Trail<TrailPoint>,
    /// The number of times that the agent has begun to touch something.
    contact_count: u32,
    is_touching: bool,
    arrival_time: Option<f64>,
    /// The index of the pedestrian that the pointer holds.
    held_pedestrian: Option<usize>,
    steps: u32,
}

impl Corridor {
    fn depth_image(&self) -> Vec<Pixel> {
        let Settings { pixels, field, .. } = self.settings;
        sight::depth_image(self.agent.position, &self.pedestrians, pixels, field.to_radians())
    }

    fn move_pedestrians(&mut self) {
        for (index, pedestrian) in self.pedestrians.iter_mut().enumerate() {
            if self.held_pedestrian != Some(index) {
                pedestrian.advance(self.settings.dt);
            }
        }
    }

    fn count_contacts(&mut self) {
        let is_touching = self.agent.clearance(&self.pedestrians) <= CONTACT_TOLERANCE;
        if is_touching && !self.is_touching {
            self.contact_count += 1;
        }
        self.is_touching = is_touching;
    }
}

impl Simulation for Corridor {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        if self.arrival_time.is_some() {
            return Ok(Progress::Finished);
        }
        let Settings { speed, dt, .. } = self.settings;

        // The agent looks, decides and moves.
        let (behaviour, direction) = sight::decide(&self.depth_image());
        self.behaviour = behaviour;
        self.agent.advance(speed * direction, dt);

        self.move_pedestrians();
        self.count_contacts();
        self.trail.push(TrailPoint { position: self.agent.position, behaviour });
        self.steps += 1;

        if self.agent.position.x >= CORRIDOR_LENGTH {
            self.arrival_time = Some(f64::from(self.steps) * dt);
            return Ok(Progress::Finished);
        }
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    fn state(&self) -> State {
        let others = self.pedestrians.iter().map(|pedestrian| pedestrian.position);
        State::default().with_points("positions", [self.agent.position].into_iter().chain(others))
    }
}

/// Each pedestrian is a handle.
impl Draggable for Corridor {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let &Pedestrian { position, radius, .. } = self.pedestrians.get(index)?;
        Some(Handle { position, radius, mode: DragMode::Place })
    }

    fn drag_to(&mut self, handle: usize, target: DVec2) {
        let Some(pedestrian) = self.pedestrians.get_mut(handle) else { return };
        let max_y = CORRIDOR_HALF_WIDTH - pedestrian.radius;
        pedestrian.position = target.clamp(dvec2(0.0, -max_y), dvec2(CORRIDOR_LENGTH, max_y));
        self.held_pedestrian = Some(handle);
    }

    fn release(&mut self) {
        self.held_pedestrian = None;
    }
}

fn behaviour_name(behaviour: Behaviour) -> Text {
    match behaviour {
        Behaviour::Advance => text!("sight.advance", "Advance"),
        Behaviour::GoRound => text!("sight.go_round", "Go round"),
        Behaviour::Wait => text!("sight.wait", "Wait"),
        Behaviour::Flinch => text!("sight.flinch", "Flinch"),
    }
}

fn explanation(corridor: &Corridor) -> Text {
    if corridor.arrival_time.is_some() {
        return text!(
            "sight.about_arrived",
            "The agent has reached the end of the corridor. Collisions on the way: {count}.",
            count = corridor.contact_count as usize
        );
    }
    match corridor.behaviour {
        Behaviour::Advance => {
            text!("sight.about_advance", "The way ahead is clear, so the agent goes straight on.")
        }
        Behaviour::GoRound => text!(
            "sight.about_go_round",
            "Something is ahead, so the agent takes the clear direction that gains the most ground."
        ),
        Behaviour::Wait => {
            text!("sight.about_wait", "No direction is clear for far enough, so the agent waits.")
        }
        Behaviour::Flinch => {
            text!("sight.about_flinch", "Something is too near, so the agent backs away from it.")
        }
    }
}
