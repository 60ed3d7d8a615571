//! Discs and polygons that slide, roll, collide and stack, under three contact solvers.

mod picture;
mod readings;
mod setups;

use crate::world_status::{MAX_PENETRATION, non_penetration, to_interruption, world_state};
use draw::{Colour, Rect, Text, text};
use glam::{DVec2, dvec2};
use lab::{
    Action, Choice, Clock, Declaration, DragMode, Draggable, Handle, InputError, Invariant, Line,
    Note, Param, Params, Plot, Progress, Scene, Setup, Simulation, Stage, State, StepResult, View,
    parameters, values,
};
use physics::rigid::contact::PointImpulse;
use physics::rigid::{Body, ContactSolver, Motor, MouseJoint, World, WorldSettings};
use setups::{Layout, SetupKind};

/// The number of spare bodies on the shelf.
const SPARE_COUNT: usize = 6;
/// An impact is over in one step, which is too short to see, so it is drawn for this many seconds.
const IMPACT_DISPLAY_TIME: f64 = 0.35;
/// A contact counts as an impact if its impulse is this many times the typical one.
const IMPACT_THRESHOLD: f64 = 12.0;
/// No more impacts are recorded while this many are being drawn.
const MAX_IMPACTS: usize = 40;
/// The gravity by which impulses are scaled when the bodies are weightless, in m/s².
const EARTH_GRAVITY: f64 = 9.81;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum SolverKind {
    #[choice("penalty", "Penalty springs")]
    Penalty,
    #[choice("impulses", "Sequential impulses")]
    Impulses,
    #[choice("complementarity", "Converged impulses")]
    Complementarity,
}

parameters! {
    struct Settings {
        setup: SetupKind = Param::choice("Set-up", SetupKind::Incline).restarts()
            .help("The bodies and hinges with which the scene starts."),
        slope: f64 = Param::number("Slope angle", 30.0, [0.0, 89.0]).notation("θ", "°").slider(0.0, 60.0).restarts().only_with("setup", &["incline", "rolling"])
            .help("The angle of the ground from the horizontal. A steeper slope needs more friction to hold a body."),
        rows: u32 = Param::count("Number of rows", 20, [1, 100]).notation("N", "").slider(1.0, 20.0).restarts().only_with("setup", &["pyramid"])
            .help("The height of the pyramid, in crates. A taller stack needs many more iterations of the solver."),
        lifted: u32 = Param::count("Balls lifted", 1, [0, 5]).notation("n", "").slider(1.0, 4.0).restarts().only_with("setup", &["cradle"])
            .help("How many balls of the cradle are raised and released together."),
        launch: f64 = Param::number("Launch speed", 3.0, [0.0, 2000.0]).notation("v₀", "m/s").log_slider(1.0, 1000.0).restarts().only_with("setup", &["collision", "bullet"])
            .help("The speed of the projectile at the start. A fast one travels more than its own size in one step."),
        motor_spin: f64 = Param::number("Motor speed", 2.0, [-100.0, 100.0]).notation("ω", "rad/s").slider(-6.0, 6.0).only_with("setup", &["mill"])
            .help("The angular velocity that the motor tries to keep. Positive values turn the paddle anticlockwise."),
        motor_torque: f64 = Param::number("Motor torque limit", 30.0, [0.0, 1e4]).notation("τ", "N·m").slider(0.0, 60.0).only_with("setup", &["mill"])
            .help("The largest torque that the motor can apply. A weak motor stalls when its paddle is blocked."),
        friction: f64 = Param::number("Friction coefficient", 0.5, [0.0, 10.0]).notation("μ", "").slider(0.0, 1.2)
            .help("The largest ratio of tangential to normal impulse at a contact. At zero, every surface is slippery."),
        restitution: f64 = Param::number("Restitution", 0.0, [0.0, 1.0]).notation("e", "")
            .help("The speed at which two bodies part, as a fraction of that at which they met. At 1 the impact is elastic."),
        gravity: f64 = Param::number("Gravity", 9.81, [0.0, 100.0]).notation("g", "m/s²").slider(0.0, 20.0)
            .help("The downward acceleration of every body. At zero the bodies float, and only impacts change their motion."),
        dropped: u32 = Param::count("Extra bodies dropped", 0, [0, SPARE_COUNT as u32]).notation("n", "")
            .help("How many of the spare bodies at the top of the picture have been released."),
        solver: SolverKind = Param::choice("Contact solver", SolverKind::Impulses).heading(text!("rigid.group.solver", "Solver"))
            .help("Whether contacts are springs, or impulses that are iterated a fixed number of times or to a tolerance."),
        sweeps: u32 = Param::count("Iteration count", 10, [1, 1000]).notation("K", "").log_slider(1.0, 50.0).only_with("solver", &["impulses", "penalty"])
            .help("How often the solver visits every contact and hinge in one step. More make stacks firmer, and cost more."),
        tolerance: f64 = Param::number("Tolerance", 1e-6, [1e-12, 1.0]).notation("ε", "m/s").log_slider(1e-7, 1e-2).only_with("solver", &["complementarity"])
            .help("The solver stops when no contact's velocity changes by more than this. A smaller one takes more iterations."),
        warm_start: bool = Param::choice("Warm start", true)
            .help("Starts each step from the impulses of the last one, so that the iterations add up over time."),
        stiffness: f64 = Param::number("Contact stiffness", 5000.0, [1.0, 1e9]).notation("k", "N/m").log_slider(500.0, 1e5).only_with("solver", &["penalty"])
            .help("The spring that pushes overlapping bodies apart. A stiffer one overlaps less, but needs a shorter step."),
        dt: f64 = Param::number("Time step", 0.004, [1e-6, 1.0]).notation("h", "s").log_slider(0.0005, 0.04).restarts()
            .help("The time that one step covers. A longer one is cheaper, but lets stacks sag and hinges open."),
    }
}

impl Settings {
    fn world_settings(&self) -> WorldSettings {
        let solver = match self.solver {
            SolverKind::Penalty => {
                ContactSolver::Penalty { stiffness: self.stiffness, hinge_iterations: self.sweeps }
            }
            SolverKind::Impulses => ContactSolver::FixedIterations { iterations: self.sweeps },
            SolverKind::Complementarity => ContactSolver::Converged { tolerance: self.tolerance },
        };
        WorldSettings {
            gravity: self.gravity * DVec2::NEG_Y,
            friction: self.friction,
            restitution: self.restitution,
            solver,
            warm_start: self.warm_start,
        }
    }

    fn motor(&self) -> Motor {
        Motor { speed: self.motor_spin, max_torque: self.motor_torque }
    }
}

pub struct RigidScene;

impl Scene for RigidScene {
    const ID: &str = "rigid";
    type Settings = Settings;
    type Simulation = RigidBodies;

    fn declare(settings: Settings) -> Declaration<RigidBodies> {
        let sample_every = (0.02 / settings.dt).clamp(1.0, 20.0) as u32;
        let clock = Clock { sample_every, ..Clock::seconds(settings.dt) };
        let distances = [
            Line::against_time("distance", Colour::Run),
            Line::against_time("exact", Colour::Quiet),
        ];
        let is_on_slope = settings.setup.is_on_slope();

        Declaration {
            probes: readings::probes(),
            plots: vec![Plot::lines("slide", "Distance down the slope", distances)],
            stages: vec![
                Stage::new("bodies", "Bodies and contact forces", 1.7, picture::draw_with_forces)
                    .draggable(),
                Stage::new(
                    "boxes",
                    "Broad-phase bounding boxes",
                    1.7,
                    picture::draw_with_bounding_boxes,
                )
                .draggable(),
            ],
            notes: vec![Note::new("about_contacts", readings::explanation)],
            actions: vec![Action::new("drop", "Drop a body", RigidBodies::drop_next_spare).event()],
            view: View {
                stages: vec!["bodies"],
                plots: vec![if is_on_slope { "slide" } else { "energy" }.into()],
                readouts: vec![if is_on_slope { "distance" } else { "contacts" }],
                notes: vec!["about_contacts"],
                controls: vec!["slope", "friction", "solver"],
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("rigid.title", "Rigid bodies in contact"), clock)
        }
    }

    fn invariants(settings: Settings) -> Vec<Invariant<RigidBodies>> {
        let max_gap_in_millimetres = 1e3 * MAX_PENETRATION;
        let mut invariants = vec![
            non_penetration(|s: &RigidBodies| Ok(s.world.max_penetration())),
            Invariant::bounded("hinge_gap", max_gap_in_millimetres),
        ];

        // The mill's motor does work.
        if settings.setup != SetupKind::Mill {
            let energy = Invariant::non_increasing("energy");
            invariants.push(energy.energy_tolerance("kinetic").relative_tolerance(0.01, "energy"));
        }
        invariants
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<RigidBodies, InputError> {
        let Layout { bodies, hinges, view, extent, typical_load, arrow_length } =
            Layout::new(&settings);
        let tracked = bodies.len() - 1;
        let first_dynamic = bodies.partition_point(Body::is_kinematic);
        let mut handle_bodies: Vec<_> = (first_dynamic..bodies.len()).map(Some).collect();
        handle_bodies.extend([None; SPARE_COUNT]);

        let mut world = World::new(settings.world_settings(), bodies, hinges);
        world.extent = extent;
        let mut simulation = RigidBodies {
            settings,
            tracked_start: world.bodies[tracked].position,
            world,
            handle_bodies,
            tracked,
            view,
            typical_load,
            arrow_length,
            impacts: Vec::new(),
            steps: 0,
            total_iterations: 0,
            is_disturbed: false,
        };
        // This drops the spare bodies that the settings ask for.
        simulation.update_settings(settings);
        Ok(simulation)
    }
}

/// A large contact impulse, which stays in the picture for a while.
struct Impact {
    step: u64,
    point: DVec2,
    impulse: DVec2,
}

pub struct RigidBodies {
    settings: Settings,
    world: World,
    /// The index of each handle's body. The last handles are the spares, which have none while they
    /// are on the shelf.
    handle_bodies: Vec<Option<usize>>,
    /// The index of the body that the probes measure.
    tracked: usize,
    /// The initial position of the tracked body.
    tracked_start: DVec2,
    /// The part of the world that is shown.
    view: Rect,
    /// The mass that a typical contact supports, in kg.
    typical_load: f64,
    /// The length of the arrow that shows the weight of the typical load, in metres.
    arrow_length: f64,
    impacts: Vec<Impact>,
    steps: u64,
    /// The iterations of the solver in all steps, which measure its cost. Each step counts at least
    /// one.
    total_iterations: u64,
    /// Whether a drag or an edit has made the closed form for a slope invalid.
    is_disturbed: bool,
}

impl RigidBodies {
    fn tracked_body(&self) -> &Body {
        &self.world.bodies[self.tracked]
    }

    fn first_spare_handle(&self) -> usize {
        self.handle_bodies.len() - SPARE_COUNT
    }

    /// The body of a spare handle as it waits on the shelf, in a row along the top of the view.
    fn spare_body(&self, handle: usize) -> Body {
        let index = handle - self.first_spare_handle();
        let size = 0.045 * self.view.size().y;

        // The row is moved to the right where the set-up needs the upper left.
        let setup = self.settings.setup;
        let shift = if setup.is_on_slope() || setup == SetupKind::RagDoll { 9.0 } else { 0.0 };
        let top_middle = dvec2(self.view.centre().x, self.view.max.y);
        let centre = top_middle + size * dvec2(shift + 2.8 * (index as f64 - 2.5), -1.5);

        let side_counts = [None, Some(4), Some(3), None, Some(6), Some(5)];
        match side_counts[index] {
            Some(sides) => Body::regular_polygon(centre, sides, 1.15 * size, 1.0),
            None => Body::disc(centre, size, 1.0),
        }
    }

    /// Returns the index of a handle's body. A body that was on the shelf joins the world.
    fn take_body(&mut self, handle: usize) -> usize {
        self.is_disturbed = true;
        if let Some(body) = self.handle_bodies[handle] {
            return body;
        }
        let body = self.world.bodies.len();
        self.world.bodies.push(self.spare_body(handle));
        self.handle_bodies[handle] = Some(body);
        body
    }

    /// The edit that drops the first body that is still on the shelf.
    fn drop_next_spare(&self) -> Result<Params, Text> {
        let spares = &self.handle_bodies[self.first_spare_handle()..];
        match spares.iter().position(Option::is_none) {
            Some(next) => Ok(values([("dropped", next as f64 + 1.0)])),
            None => Err(text!("rigid.shelf_empty", "The shelf is empty.")),
        }
    }

    /// The impulse that supports the typical load for one step, in N·s.
    fn typical_impulse(&self) -> f64 {
        let gravity =
            if self.settings.gravity > 0.0 { self.settings.gravity } else { EARTH_GRAVITY };
        self.typical_load * gravity * self.settings.dt
    }

    /// Forgets the impacts that have faded, and records those of the last step.
    fn update_impacts(&mut self) {
        let step = self.steps;
        let dt = self.settings.dt;
        self.impacts.retain(|impact| (step - impact.step) as f64 * dt < IMPACT_DISPLAY_TIME);

        let threshold = IMPACT_THRESHOLD * self.typical_impulse();
        for contact in &self.world.contacts {
            let is_impact = contact.total_normal_impulses().element_sum() > threshold;
            if is_impact && self.impacts.len() < MAX_IMPACTS {
                for PointImpulse { point, impulse } in contact.point_impulses() {
                    self.impacts.push(Impact { step, point, impulse });
                }
            }
        }
    }

    /// On a slope, moves the view to keep the body within its middle half. It stays still in a
    /// drag.
    fn follow_tracked_body(&mut self) {
        if !self.settings.setup.is_on_slope() || self.world.mouse_joint.is_some() {
            return;
        }
        let offset = self.tracked_body().position - self.view.centre();
        let max_offset = self.view.size() / 4.0;
        let overshoot_ratio = (offset / max_offset).abs().max_element().max(1.0);
        let shift = offset * (1.0 - 1.0 / overshoot_ratio);
        self.view = Rect::from_centre_size(self.view.centre() + shift, self.view.size());
    }
}

impl Simulation for RigidBodies {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.world.step(self.settings.dt).map_err(to_interruption)?;
        self.steps += 1;
        self.total_iterations += self.world.statistics.iterations.max(1) as u64;

        self.update_impacts();
        self.follow_tracked_body();
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        let forces_changed = settings.gravity != self.settings.gravity
            || settings.friction != self.settings.friction;
        self.is_disturbed |= self.steps > 0 && forces_changed;
        self.settings = settings;

        self.world.settings = settings.world_settings();
        for motor in self.world.hinges.iter_mut().filter_map(|hinge| hinge.motor.as_mut()) {
            *motor = settings.motor();
        }
        for spare in 0..settings.dropped as usize {
            self.take_body(self.first_spare_handle() + spare);
        }
    }

    fn state(&self) -> State {
        world_state(&self.world)
    }

    fn evaluations(&self) -> u64 {
        self.total_iterations
    }
}

impl Draggable for RigidBodies {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let body = match *self.handle_bodies.get(index)? {
            Some(body) => &self.world.bodies[body],
            None => &self.spare_body(index),
        };
        Some(Handle { position: body.position, radius: 0.9 * body.radius, mode: DragMode::Pull })
    }

    fn drag_to(&mut self, handle: usize, target: DVec2) {
        let body = self.take_body(handle);
        let target = target.clamp(self.view.min, self.view.max);
        self.world.mouse_joint = Some(MouseJoint { body, target });
    }

    fn release(&mut self) {
        self.world.mouse_joint = None;
    }
}
