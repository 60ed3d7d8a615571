//! Sand that piles up and drains, and clay that holds together until it is warmed.

mod picture;

use crate::conservation::{HasTotals, SI_UNITS, Totals, conservation_probes};
use crate::dragging::{Grab, particle_handle};
use crate::state::write_particles;
use crate::stepping::{is_explicit_one_step, to_interruption};
use draw::{Colour, Text, figures, text};
use glam::DVec2;
use lab::{
    Choice, Clock, Declaration, Draggable, Handle, InputError, Interruption, Invariant, Line, Note,
    Param, Plot, Probe, Progress, Reading, Scene, SceneSettings, Setup, Simulation, Stage, State,
    StepResult, View, parameters,
};
use numeric::statistics::mean;
use numeric::{Integrator, Method, Random};
use physics::particles::ParticleState;
use physics::particles::force_fields::UniformGravity;
use physics::particles::granular::contacts::ContactLaw;
use physics::particles::granular::heat::{Heating, INITIAL_TEMPERATURE};
use physics::particles::granular::measurements::FLOW_WINDOW;
use physics::particles::granular::vessel::Vessel;
use physics::particles::granular::{
    GATE_OPENING_TIME, GRAIN_MASS, GRAIN_RADIUS, GranularFailure, GranularMaterial,
    GranularSettings,
};
use scenes_common::method;

/// The set-ups that have an outlet.
const HOPPER_SETUPS: &[&str] = &["hourglass", "heap"];
/// The pointer holds a small clump of grains.
const GRAB: Grab = Grab { radius: 4.5 * GRAIN_RADIUS, frequency: 30.0 };
/// The longest extension of the mouse spring, in metres. A harder pull could drag grains through a
/// wall.
const MAX_DRAG_EXTENSION: f64 = 0.2;
/// The pointer is kept this far inside the outer walls, in metres.
const DRAG_MARGIN: f64 = 5.0 * GRAIN_RADIUS;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum SetupKind {
    #[choice("hourglass", "Hourglass")]
    Hourglass,
    #[choice("heap", "Heap under a hopper")]
    Heap,
    #[choice("clay", "Lumps of clay")]
    Clay,
}

parameters! {
    struct Settings {
        setup: SetupKind = Param::choice("Set-up", SetupKind::Hourglass).restarts()
            .help("The vessel, and how the grains are arranged in it at the start."),
        grains: u32 = Param::count("Number of grains", 600, [1, 50_000]).notation("N", "").slider(100.0, 1000.0).restarts()
            .help("How many grains there are, each about 16 mm across. More grains take longer to compute."),
        opening: f64 = Param::number("Outlet width", 0.15, [0.0, 0.3]).notation("D", "m").slider(0.04, 0.2).restarts().only_with("setup", HOPPER_SETUPS)
            .help("The width of the gap through which grains drain. One that is only a few grains wide can jam."),
        friction: f64 = Param::number("Friction coefficient", 0.3, [0.0, 10.0]).notation("μ", "").slider(0.0, 1.0)
            .help("The largest ratio of tangential to normal force at a contact. Rougher grains form a steeper heap."),
        gravity: f64 = Param::number("Gravity", 9.81, [0.0, 100.0]).notation("g", "m/s²").slider(0.0, 20.0)
            .help("The downward acceleration of the grains. The flow rate grows as its square root."),
        cohesion: f64 = Param::number("Cohesive force", 0.0, [0.0, 100.0]).notation("F", "N").slider(0.0, 5.0)
            .help("The attraction between two cold grains that touch. More of it turns loose sand into stiff clay."),
        floor_temperature: f64 = Param::number("Floor temperature", INITIAL_TEMPERATURE, [0.0, 1e3]).notation("T", "°C").slider(INITIAL_TEMPERATURE, 150.0).only_with("setup", &["clay"])
            .help("The floor heats the grains that touch it. Clay softens as it warms, and has no cohesion at 80 °C."),
        conduction: f64 = Param::number("Conduction rate", 10.0, [0.0, 1e4]).notation("λ", "1/s").slider(0.0, 60.0).only_with("setup", &["clay"])
            .help("How quickly touching grains share their temperatures. A higher rate warms a lump more evenly."),
        stiffness: f64 = Param::number("Contact stiffness", 10_000.0, [1.0, 1e9]).notation("k", "N/m").log_slider(2000.0, 40_000.0).heading(text!("grains.group.method", "Contacts and method"))
            .help("The spring that pushes overlapping grains apart. Stiffer grains overlap less, but need a shorter step."),
        damping: f64 = Param::number("Contact damping", 2.5, [0.0, 1e3]).notation("c", "N·s/m").slider(0.0, 4.0)
            .help("The damper that acts while two grains overlap. More damping makes them bounce less."),
        integrator: Method = Param::choice_among("Integrator", Method::SymplecticEuler, is_explicit_one_step).restarts()
            .help("The numerical method that advances the grains by one step. Only explicit one-step methods are offered."),
        dt: f64 = Param::number("Time step", 0.0004, [1e-9, 1.0]).notation("h", "s").log_slider(0.0001, 0.002).restarts()
            .help("The time that one step covers. It must be a fraction of the duration of a collision, about 2 ms."),
    }
}

impl Settings {
    fn vessel(&self) -> Vessel {
        let count = self.grains as usize;
        match self.setup {
            SetupKind::Hourglass => Vessel::hourglass(count, self.opening),
            SetupKind::Heap => Vessel::hopper_over_floor(count, self.opening),
            SetupKind::Clay => Vessel::block_and_ball(count),
        }
    }

    fn granular_settings(&self) -> GranularSettings {
        GranularSettings {
            contact_law: ContactLaw {
                mean_radius: GRAIN_RADIUS,
                stiffness: self.stiffness / GRAIN_MASS,
                damping: self.damping / GRAIN_MASS,
                friction: self.friction,
                cohesion: self.cohesion / GRAIN_MASS,
            },
            gravity: UniformGravity::downward(self.gravity),
            heating: Heating {
                floor_temperature: self.floor_temperature,
                conduction_rate: self.conduction,
            },
        }
    }

    fn is_hourglass(&self) -> bool {
        self.setup == SetupKind::Hourglass
    }

    fn is_clay(&self) -> bool {
        self.setup == SetupKind::Clay
    }
}

pub struct GrainsScene;

impl Scene for GrainsScene {
    const ID: &str = "grains";
    type Settings = Settings;
    type Simulation = Grains;

    fn parameters() -> Vec<Param> {
        method::parameters(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<Grains> {
        let aspect_ratio = match settings.setup {
            SetupKind::Hourglass => 0.5,
            SetupKind::Heap => 1.25,
            SetupKind::Clay => 2.0,
        };
        let temperatures = [
            Line::against_time("temperature", Colour::Run),
            Line::against_time("hottest", Colour::Heat),
        ];

        let mut view = View {
            stages: vec!["grains"],
            plots: vec!["drained".into()],
            readouts: vec!["drained"],
            notes: vec!["about_grains"],
            controls: vec!["grains", "opening", "friction"],
            ..View::with_span(4.0)
        };
        if settings.is_clay() {
            view.stages = vec!["surface"];
            view.plots = vec!["warmth".into(), "height".into()];
            view.readouts = vec!["temperature"];
        }

        let clock = Clock { pace: 0.4, sample_every: 25, ..Clock::seconds(settings.dt) };
        Declaration {
            probes: probes(),
            plots: vec![Plot::lines("warmth", "Temperatures", temperatures)],
            stages: vec![
                Stage::new("grains", "Grains", aspect_ratio, picture::draw_grains).draggable(),
                Stage::new("surface", "Smoothed surface", aspect_ratio, picture::draw_surface)
                    .draggable(),
            ],
            notes: vec![Note::new("about_grains", explanation)],
            view,
            ..Declaration::new(text!("grains.title", "Sand and clay"), clock)
        }
    }

    fn invariants(settings: Settings) -> Vec<Invariant<Grains>> {
        // Heat weakens the bonds between grains, which raises their potential energy.
        if settings.floor_temperature > INITIAL_TEMPERATURE {
            return Vec::new();
        }
        vec![
            Invariant::non_increasing("energy")
                .energy_tolerance("kinetic")
                .absolute_tolerance(1e-3),
        ]
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Grains, InputError> {
        let material = GranularMaterial::new(
            settings.vessel(),
            settings.granular_settings(),
            method::integrator_config(setup.params)?,
            settings.dt,
            &mut Random::new(setup.seed),
        );
        let mut grains = Grains { settings, material, baseline: Totals::default() };
        grains.baseline = grains.totals();
        Ok(grains)
    }
}

pub struct Grains {
    settings: Settings,
    material: GranularMaterial,
    baseline: Totals,
}

impl HasTotals for Grains {
    fn particle_state(&self) -> ParticleState<'_> {
        self.material.particles.state()
    }

    fn potential_energy(&self) -> f64 {
        self.material.potential_energy()
    }

    fn baseline(&self) -> Totals {
        self.baseline
    }
}

impl Simulation for Grains {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        match self.material.step() {
            Ok(()) => Ok(Progress::Continuing),
            Err(GranularFailure::Particles(failure)) => Err(to_interruption(failure)),
            Err(GranularFailure::GrainEscaped) => Err(Interruption::Diverged(text!(
                "grains.escaped",
                "A grain has gone through the wall. Use a smaller time step, or stiffer grains."
            ))),
        }
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.material.set_settings(settings.granular_settings());
        self.baseline = self.totals();
    }

    fn state(&self) -> State {
        write_particles(&self.material.particles)
            .with_numbers("radii", self.material.contacts.radii.iter().copied())
            .with_numbers("temperatures", self.material.temperatures.iter().copied())
    }

    fn integrator(&self) -> Option<&Integrator> {
        Some(&self.material.particles.integrator)
    }
}

impl Draggable for Grains {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        particle_handle(&self.material.particles, index, 2.0 * GRAIN_RADIUS)
    }

    fn drag_to(&mut self, handle: usize, mut target: DVec2) {
        let GranularMaterial { particles, mouse_spring, vessel_size, .. } = &mut self.material;
        if let Some(spring) = mouse_spring
            && let Some(anchor) = spring.anchor(particles.positions())
        {
            target = anchor + (target - anchor).clamp_length_max(MAX_DRAG_EXTENSION);
        }
        target = target.clamp(DVec2::splat(DRAG_MARGIN), *vessel_size - DRAG_MARGIN);
        GRAB.drag(mouse_spring, particles, handle, target);
    }

    fn release(&mut self) {
        self.material.mouse_spring = None;
        self.baseline = self.totals();
    }
}

fn probes() -> Vec<Probe<Grains>> {
    let probe = Probe::<Grains>::new;
    let mut probes = vec![
        probe("drained", "Grains discharged", "", |s| {
            Ok(s.material.discharged_count().ok_or_else(no_outlet)? as f64)
        })
        .integer()
        .min_plot_range(100.0),
        probe("flow", "Flow rate (0.5 s mean)", "1/s", |s| {
            s.material.discharge_rate().ok_or_else(no_outlet)
        }),
        probe("slope", "Angle of repose", "°", heap_slope).min_plot_range(30.0),
        probe("height", "Mean height", "m", |s| {
            Ok(s.particle_state().centre_of_mass().y - GRAIN_RADIUS)
        }),
        probe("temperature", "Mean temperature", "°C", |s| Ok(mean(&s.material.temperatures))),
        probe("hottest", "Highest temperature", "°C", |s| {
            Ok(s.material.temperatures.iter().copied().fold(0.0, f64::max))
        }),
    ];
    probes.extend(conservation_probes(SI_UNITS));
    probes
}

fn no_outlet() -> Text {
    text!("grains.no_neck", "only with an outlet")
}

fn heap_slope(grains: &Grains) -> Reading {
    match grains.material.heap_slope() {
        Some(slope) => Ok(slope.to_degrees()),
        None => Err(text!("grains.no_heap", "once a heap has formed")),
    }
}

fn explanation(grains: &Grains) -> Text {
    let material = &grains.material;
    let count = material.particles.count();
    let Some(discharged) = material.discharged_count() else {
        if grains.settings.floor_temperature <= INITIAL_TEMPERATURE {
            return text!(
                "grains.about_cohesion",
                "Cohesion between the grains holds a lump in shape, until a large enough force rearranges them."
            );
        }
        let softened = material.contacts.cohesion_factors.iter().filter(|&&factor| factor < 0.5);
        return text!(
            "grains.about_clay",
            "Heat has taken more than half the cohesion from {soft} of the {count} grains.",
            soft = softened.count(),
            count = count
        );
    };

    let remaining = count - discharged;
    let rate = material.discharge_rate().unwrap_or(0.0);
    let has_had_time_to_flow =
        material.particles.integrator.time() > GATE_OPENING_TIME + FLOW_WINDOW;
    if material.is_gate_closed {
        text!(
            "grains.about_shut",
            "The {count} grains settle on the gate, which opens at 0.3 s.",
            count = count
        )
    } else if remaining == 0 {
        text!("grains.about_empty", "All {count} grains have passed the outlet.", count = count)
    } else if rate == 0.0 && has_had_time_to_flow {
        text!(
            "grains.about_jammed",
            "The outlet has jammed: an arch holds up the last {left} grains.",
            left = remaining
        )
    } else {
        text!(
            "grains.about_flow",
            "About {rate} grains pass each second, with {left} still above.",
            rate = figures::rounded(rate, 2),
            left = remaining
        )
    }
}
