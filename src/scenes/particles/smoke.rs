//! Smoke without a grid: a few point vortices make the whole flow, and tracers drift in it.

use bytemuck::{cast_slice, cast_slice_mut};
use draw::{Colour, ColourScale, Drawing, Rect, Style, Text, figures, text};
use glam::DVec2;
use lab::{
    Choice, Clock, Declaration, DragMode, Draggable, Handle, InputError, Invariant, Line, Note,
    Param, Plot, Probe, Progress, Reading, ResourceEstimate, Scene, SceneSettings, Setup,
    Simulation, Stage, State, StepResult, View, parameters,
};
use numeric::{Integrator, Method, Random};
use physics::particles::vortices::{PointVortices, Vortex, VortexArrangement, induced_velocity};
use scenes_common::framing::{draw_scale_bar, fit_view};
use scenes_common::method;
use std::f64::consts::TAU;

/// The number of vortices that represent the sheet behind a wing.
const WAKE_VORTICES: u32 = 48;
/// With more vortices than this, their symbols would hide the smoke and are not drawn.
const MAX_DRAWN_VORTICES: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum SetupKind {
    #[choice("pair", "Counter-rotating pair")]
    Dipole,
    #[choice("twins", "Co-rotating pair")]
    CoRotating,
    #[choice("leapfrog", "Leapfrogging pairs")]
    Leapfrog,
    #[choice("wake", "Wake of a wing")]
    Wake,
}

/// The equations are of the first order, and too many for an implicit method.
fn is_suitable(method: Method) -> bool {
    !method.is_implicit() && !method.is_symplectic() && method != Method::Custom
}

parameters! {
    struct Settings {
        setup: SetupKind = Param::choice("Set-up", SetupKind::Dipole).restarts()
            .help("How the vortices are arranged at the start, and which way each one turns."),
        circulation: f64 = Param::number("Circulation", 3.0, [1e-6, 1e3]).notation("Γ", "m²/s").slider(0.5, 8.0).restarts()
            .help("The strength of each vortex. The velocity that it induces everywhere is in proportion to this."),
        gap: f64 = Param::number("Vortex spacing", 1.0, [1e-3, 1e3]).notation("d", "m").slider(0.4, 2.0).restarts()
            .help("The distance between the two vortices of a pair. Closer vortices carry each other faster."),
        core: f64 = Param::number("Core radius", 0.15, [1e-4, 1e3]).notation("δ", "m").slider(0.05, 0.4).restarts()
            .help("The radius within which a vortex turns like a solid body. A larger core lowers its peak speed."),
        specks: u32 = Param::count("Number of tracers", 4000, [0, 100_000]).notation("N", "").slider(0.0, 8000.0).restarts()
            .help("How many particles of smoke drift with the flow. They show it, but have no effect on it."),
        integrator: Method = Param::choice_among("Integrator", Method::Rk4, is_suitable).restarts()
            .help("The numerical method that advances the vortices and the tracers by one step."),
        dt: f64 = Param::number("Time step", 0.02, [1e-9, 1e3]).notation("h", "s").log_slider(0.005, 0.1).restarts()
            .help("The time that one step covers. With a long one, tracers spiral out of the vortex cores."),
    }
}

impl Settings {
    fn initial_vortices(&self) -> Vec<Vortex> {
        let arrangement = VortexArrangement {
            spacing: self.gap,
            circulation: self.circulation,
            core_radius: self.core,
        };
        match self.setup {
            SetupKind::Dipole => arrangement.dipole(0.0).into(),
            SetupKind::CoRotating => arrangement.co_rotating_pair().into(),
            SetupKind::Leapfrog => [arrangement.dipole(0.25), arrangement.dipole(-0.25)].concat(),
            SetupKind::Wake => arrangement.elliptic_wake(WAKE_VORTICES),
        }
    }

    /// A random position near the vortices, above the x axis if `side` is 1 and below it if that is
    /// −1.
    fn random_tracer(&self, side: f64, random: &mut Random) -> DVec2 {
        let normal = random.normal_pair().x;
        let uniform = random.uniform();
        let relative_position = match self.setup {
            SetupKind::Wake => DVec2::new(0.06 * normal, 1.45 * uniform),
            _ => DVec2::new(0.5 * normal.clamp(-2.5, 2.5), 1.1 * uniform),
        };
        self.gap * relative_position * DVec2::new(1.0, side)
    }
}

pub struct SmokeScene;

impl Scene for SmokeScene {
    const ID: &str = "smoke";
    type Settings = Settings;
    type Simulation = Smoke;

    fn parameters() -> Vec<Param> {
        let mut params = method::parameters(Self::ID, Settings::parameters(Self::ID));
        params.retain(|param| param.id != "scheme");
        params
    }

    fn declare(settings: Settings) -> Declaration<Smoke> {
        let speeds = [
            Line::against_time("speed", Colour::Run),
            Line::against_time("speed_exact", Colour::Quiet),
        ];
        let clock = Clock::seconds(settings.dt);
        Declaration {
            probes: probes(),
            plots: vec![Plot::lines("speeds", "Vortex speed", speeds)],
            stages: vec![Stage::new("smoke", "Smoke", 2.0, draw).draggable()],
            notes: vec![Note::new("about_vortices", explanation)],
            view: View {
                stages: vec!["smoke"],
                plots: vec!["travel".into(), "speeds".into()],
                readouts: vec!["speed"],
                notes: vec!["about_vortices"],
                controls: vec!["circulation", "gap", "setup"],
                ..View::with_span(12.0)
            },
            ..Declaration::new(text!("smoke.title", "Smoke and vortices"), clock)
        }
    }

    fn invariants(settings: Settings) -> Vec<Invariant<Smoke>> {
        match settings.setup {
            SetupKind::Dipole | SetupKind::CoRotating => {
                vec![Invariant::conserved("separation").relative_tolerance(0.1, "separation")]
            }
            SetupKind::Leapfrog | SetupKind::Wake => Vec::new(),
        }
    }

    fn resources(settings: Settings, _state: Option<&State>) -> ResourceEstimate {
        let has_inner_steps =
            settings.integrator.is_adaptive() || settings.integrator.is_implicit();
        let evaluations = if has_inner_steps { 40.0 } else { 2.0 };
        let per_tracer = ResourceEstimate {
            start_seconds: 2e-7,
            step_seconds: 6e-7 * evaluations,
            bytes: 130.0,
        };
        per_tracer.times(settings.specks)
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Smoke, InputError> {
        let vortices = settings.initial_vortices();
        let mut positions: Vec<_> = vortices.iter().map(|vortex| vortex.centre).collect();
        let mut random = Random::new(setup.seed);
        for i in 0..settings.specks {
            let side = if i.is_multiple_of(2) { 1.0 } else { -1.0 };
            positions.push(settings.random_tracer(side, &mut random));
        }

        let config = method::integrator_config(setup.params)?;
        Ok(Smoke {
            settings,
            integrator: Integrator::new(config, settings.dt, cast_slice(&positions), &[]),
            flow: PointVortices { vortices },
            initial_separation: settings.gap,
            held: None,
        })
    }
}

/// A vortex that the user holds.
#[derive(Clone, Copy)]
struct HeldVortex {
    index: usize,
    position: DVec2,
}

pub struct Smoke {
    settings: Settings,
    integrator: Integrator,
    flow: PointVortices,
    /// The distance between the first two vortices at the start, or after the last drag.
    initial_separation: f64,
    held: Option<HeldVortex>,
}

impl Smoke {
    fn vortex_count(&self) -> usize {
        self.flow.vortices.len()
    }

    fn vortex_positions(&self) -> &[DVec2] {
        &cast_slice(self.integrator.state())[..self.vortex_count()]
    }

    fn tracer_positions(&self) -> &[DVec2] {
        &cast_slice(self.integrator.state())[self.vortex_count()..]
    }

    /// The vortices at the positions that the integrator has for them.
    fn vortices(&self) -> Vec<Vortex> {
        let pairs = self.flow.vortices.iter().zip(self.vortex_positions());
        pairs.map(|(&vortex, &centre)| Vortex { centre, ..vortex }).collect()
    }

    fn mean_vortex_position(&self) -> DVec2 {
        self.vortex_positions().iter().sum::<DVec2>() / self.vortex_count() as f64
    }

    /// The vector from the second vortex to the first.
    fn pair_offset(&self) -> DVec2 {
        self.vortex_positions()[0] - self.vortex_positions()[1]
    }

    /// Puts a held vortex back under the pointer.
    fn constrain_held_vortex(&mut self) {
        let Some(held) = self.held else { return };
        self.integrator.modify_state(&mut |_, state| {
            cast_slice_mut(state)[held.index] = held.position;
            true
        });
        self.initial_separation = self.pair_offset().length();
    }
}

impl Simulation for Smoke {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.integrator.step_or_pause(&mut self.flow)?;
        self.constrain_held_vortex();
        Ok(Progress::Continuing)
    }

    /// Does nothing, since every parameter restarts the run.
    fn update_settings(&mut self, _settings: Settings) {}

    fn state(&self) -> State {
        State::default()
            .with_points("vortices", self.vortex_positions().iter().copied())
            .with_points("smoke", self.tracer_positions().iter().copied())
    }

    fn integrator(&self) -> Option<&Integrator> {
        Some(&self.integrator)
    }
}

impl Draggable for Smoke {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let position = *self.vortex_positions().get(index)?;
        Some(Handle { position, radius: 0.12 * self.settings.gap, mode: DragMode::Pull })
    }

    fn drag_to(&mut self, handle: usize, target: DVec2) {
        self.held = Some(HeldVortex { index: handle, position: target });
    }

    fn release(&mut self) {
        self.held = None;
    }
}

fn probes() -> Vec<Probe<Smoke>> {
    let probe = Probe::<Smoke>::new;
    vec![
        probe("speed", "Vortex speed", "m/s", |s| {
            Ok(induced_velocity(&s.vortices(), s.vortex_positions()[0]).length())
        }),
        probe("speed_exact", "Exact speed Γ/2πd", "m/s", exact_speed),
        probe("travel", "Distance travelled", "m", |s| Ok(s.mean_vortex_position().x)),
        probe("separation", "Separation", "m", |s| Ok(s.pair_offset().length())),
        probe("turn", "Rotation of the pair", "°", |s| {
            Ok((-s.pair_offset().perp()).to_angle().to_degrees())
        }),
    ]
}

/// The speed Γ / 2πd at which each of two vortices carries the other, if it is outside its core.
fn exact_speed(smoke: &Smoke) -> Reading {
    if smoke.vortex_count() == 2 && smoke.initial_separation >= smoke.settings.core {
        Ok(smoke.settings.circulation / (TAU * smoke.initial_separation))
    } else {
        Err(text!("smoke.no_formula", "only for two separate vortices"))
    }
}

fn explanation(smoke: &Smoke) -> Text {
    let speed = exact_speed(smoke).map(|speed| figures::rounded(speed, 4));
    match (smoke.settings.setup, speed) {
        (SetupKind::Dipole, Ok(speed)) => text!(
            "smoke.about_pair",
            "Each vortex is carried by the other at Γ/2πd = {speed} m/s, and the smoke near them comes along.",
            speed = speed
        ),
        (SetupKind::CoRotating, Ok(speed)) => text!(
            "smoke.about_twins",
            "Each vortex carries the other at {speed} m/s, in opposite directions, so the pair rotates.",
            speed = speed
        ),
        _ => text!(
            "smoke.about_many",
            "Each of the {count} vortices drifts in the flow that the others induce. The smoke is a passive tracer.",
            count = smoke.vortex_count()
        ),
    }
}

fn draw(smoke: &Smoke, drawing: &mut Drawing) {
    let visible = fit_view(drawing, view_of(smoke), 0.0);
    draw_metre_ticks(visible, drawing);

    // The tracers that started above the axis and those that started below have different colours.
    let colours = ColourScale::Paints(vec![Colour::Run.tint(0.8), Colour::Force.tint(0.8)]);
    let mut tracers = smoke.tracer_positions().iter().enumerate().map(|(i, &x)| (x, (i % 2) as u8));
    drawing.sprites(&mut tracers, drawing.pixels_to_world(1.1), colours);

    if smoke.vortex_count() <= MAX_DRAWN_VORTICES {
        for vortex in smoke.vortices() {
            draw_vortex_symbol(vortex, drawing);
        }
    }
    draw_scale_bar(drawing, visible, "m");
}

/// The view follows the vortices once they have crossed most of it. A co-rotating pair does not
/// travel.
fn view_of(smoke: &Smoke) -> Rect {
    let Settings { setup, gap, .. } = smoke.settings;
    let height = if setup == SetupKind::Wake { 4.2 } else { 2.8 };
    let size = DVec2::new(6.0, height) * gap.max(1.0);
    let centre_x = if setup == SetupKind::CoRotating {
        0.0
    } else {
        (smoke.mean_vortex_position().x - 0.2 * size.x).max(0.25 * size.x)
    };
    Rect::from_centre_size(DVec2::new(centre_x, 0.0), size)
}

/// Draws a tick for each metre along the top, which shows how the view moves.
fn draw_metre_ticks(visible: Rect, drawing: &mut Drawing) {
    let first = visible.min.x.ceil();
    let tick_end = visible.max.y - drawing.pixels_to_world(7.0);
    for x in (0..40).map(|i| first + f64::from(i)).take_while(|&x| x < visible.max.x) {
        let tick = [visible.max.with_x(x), DVec2::new(x, tick_end)];
        drawing.polyline(tick, Style::stroke(Colour::Metal, 1.0));
    }
}

/// Draws a curved arrow in the direction of the circulation.
fn draw_vortex_symbol(vortex: Vortex, drawing: &mut Drawing) {
    let centre = vortex.centre;
    let sign = vortex.circulation.signum();
    let background = Style::fill(Colour::Stage.with_opacity(0.85));
    drawing.circles([centre], drawing.pixels_to_world(12.0), background);

    let radius = drawing.pixels_to_world(8.0);
    let arc = Drawing::arc(centre, radius, -sign * 4.6, sign * 4.2);
    drawing.polyline(arc, Style::stroke(Colour::Ink, 1.75));

    let arrow_start = centre + radius * DVec2::new(1.0, -0.4 * sign);
    let arrow_end = centre + radius * DVec2::new(0.9, 0.6 * sign);
    drawing.arrow(arrow_start, arrow_end, Colour::Ink);
}
