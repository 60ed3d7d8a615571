//! A cloud as puffs that weak springs hold together, in a wind that may tear it.

use crate::dragging::{Grab, draw_mouse_spring, particle_handle};
use crate::flow_arrows::draw_flow_arrows;
use crate::state::write_particles;
use crate::stepping::{is_explicit_one_step, to_interruption};
use draw::{Colour, Drawing, Paint, Rect, Style, Text, figures, text};
use glam::DVec2;
use lab::{
    Clock, Declaration, Draggable, Handle, InputError, Note, Param, Probe, Progress, Scene,
    SceneSettings, Setup, Simulation, Stage, State, StepResult, View, parameters,
};
use numeric::{Integrator, Method, Random};
use physics::particles::cloud::{Cloud, CloudSettings, PUFF_SPACING};
use scenes_common::framing::{draw_scale_bar, fit_view};
use scenes_common::landscape::draw_landscape;
use scenes_common::method;

/// The pointer holds a puff together with its nearest neighbours.
const GRAB: Grab = Grab { radius: 1.6 * PUFF_SPACING, frequency: 6.0 };
/// The largest number of springs that are drawn.
const MAX_DRAWN_SPRINGS: usize = 5_000;

parameters! {
    struct Settings {
        puffs: u32 = Param::count("Number of puffs", 120, [1, 20_000]).notation("N", "").slider(20.0, 400.0).restarts()
            .help("How many particles make up the cloud. A larger cloud spans more of the shear, and tears sooner."),
        wind: f64 = Param::number("Wind speed", 2.0, [-100.0, 100.0]).notation("u", "m/s").slider(-8.0, 8.0)
            .help("The speed of the air at the height of the cloud's centre. Positive values blow to the right."),
        shear: f64 = Param::number("Wind shear", 0.0, [-100.0, 100.0]).notation("S", "1/s").slider(0.0, 1.5)
            .help("How much the wind speed increases with each metre of height. More shear stretches the cloud harder."),
        swirl: f64 = Param::number("Eddy circulation", 0.0, [0.0, 1e4]).notation("Γ", "m²/s").slider(0.0, 100.0)
            .help("The strength of two opposite eddies. Stronger ones drive a faster updraught between them."),
        stiffness: f64 = Param::number("Spring stiffness", 10.0, [0.0, 1e6]).notation("k", "N/m").log_slider(2.0, 200.0)
            .help("The stiffness of the springs between neighbouring puffs. Stiffer ones carry more force before they break."),
        breaks_at: f64 = Param::number("Breaking strain", 0.3, [0.0, 100.0]).notation("εᵇ", "").slider(0.05, 1.0)
            .help("The extension, as a fraction of its rest length, at which a spring breaks. A higher one makes a tougher cloud."),
        drag: f64 = Param::number("Drag rate", 1.0, [0.0, 1e3]).notation("b", "1/s").slider(0.2, 4.0)
            .help("How quickly a puff takes up the velocity of the air around it. More drag gives the wind a firmer grip."),
        integrator: Method = Param::choice_among("Integrator", Method::Rk4, is_explicit_one_step).restarts()
            .help("The numerical method that advances the puffs by one step. Only explicit one-step methods are offered."),
        dt: f64 = Param::number("Time step", 0.02, [1e-9, 1e3]).notation("h", "s").log_slider(0.005, 0.1).restarts()
            .help("The time that one step covers. Stiffer springs need a shorter step to stay stable."),
    }
}

impl Settings {
    fn cloud_settings(&self) -> CloudSettings {
        CloudSettings {
            wind: self.wind,
            shear: self.shear,
            eddy_circulation: self.swirl,
            drag: self.drag,
            stiffness: self.stiffness,
            breaking_strain: self.breaks_at,
        }
    }
}

pub struct CloudScene;

impl Scene for CloudScene {
    const ID: &str = "cloud";
    type Settings = Settings;
    type Simulation = CloudInWind;

    fn parameters() -> Vec<Param> {
        method::parameters(Self::ID, Settings::parameters(Self::ID))
    }

    fn declare(settings: Settings) -> Declaration<CloudInWind> {
        let clock = Clock { pace: 2.0, sample_every: 2, ..Clock::seconds(settings.dt) };
        let probe = Probe::<CloudInWind>::new;
        Declaration {
            probes: vec![
                probe("pieces", "Number of pieces", "", |s| Ok(s.cloud.piece_count() as f64))
                    .integer(),
                probe("intact", "Intact springs", "%", |s| Ok(s.cloud.intact_percentage())),
                probe("drift", "Drift velocity", "m/s", |s| {
                    let state = s.cloud.particles.state();
                    Ok(state.momentum().x / state.total_mass())
                }),
                probe("turning", "Angular velocity", "rad/s", |s| {
                    Ok(s.cloud.particles.state().mean_angular_velocity())
                }),
            ],
            stages: vec![
                Stage::new("puffs", "Cloud", 1.6, draw_puffs).draggable(),
                Stage::new("springs", "Spring network", 1.6, draw_springs).draggable(),
            ],
            notes: vec![Note::new("about_cloud", explanation)],
            view: View {
                stages: vec!["puffs"],
                plots: vec!["intact".into()],
                readouts: vec!["pieces"],
                notes: vec!["about_cloud"],
                controls: vec!["wind", "shear", "swirl", "stiffness"],
                ..View::with_span(20.0)
            },
            ..Declaration::new(text!("cloud.title", "A cloud"), clock)
        }
    }

    fn start(settings: Settings, setup: &Setup) -> Result<CloudInWind, InputError> {
        let cloud = Cloud::new(
            settings.puffs as usize,
            settings.cloud_settings(),
            method::integrator_config(setup.params)?,
            settings.dt,
            &mut Random::new(setup.seed),
        );
        Ok(CloudInWind { settings, cloud })
    }
}

pub struct CloudInWind {
    settings: Settings,
    cloud: Cloud,
}

impl Simulation for CloudInWind {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.cloud.step().map_err(to_interruption)?;
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.cloud.set_settings(settings.cloud_settings());
    }

    fn state(&self) -> State {
        write_particles(&self.cloud.particles)
    }

    fn integrator(&self) -> Option<&Integrator> {
        Some(&self.cloud.particles.integrator)
    }
}

impl Draggable for CloudInWind {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        particle_handle(&self.cloud.particles, index, PUFF_SPACING)
    }

    fn drag_to(&mut self, handle: usize, target: DVec2) {
        GRAB.drag(&mut self.cloud.mouse_spring, &self.cloud.particles, handle, target);
    }

    fn release(&mut self) {
        self.cloud.mouse_spring = None;
    }
}

fn explanation(simulation: &CloudInWind) -> Text {
    let intact = simulation.cloud.intact_percentage();
    let is_wind_uniform = simulation.settings.shear == 0.0 && simulation.settings.swirl == 0.0;
    if intact < 100.0 {
        text!(
            "cloud.about_torn",
            "The wind differs across the cloud, and has broken {share}% of the springs.",
            share = figures::rounded(100.0 - intact, 2)
        )
    } else if is_wind_uniform {
        text!(
            "cloud.about_even",
            "A uniform wind accelerates every puff equally, so it stretches no spring."
        )
    } else {
        text!(
            "cloud.about_holding",
            "The wind differs across the cloud, and strains it. So far the springs hold."
        )
    }
}

/// Draws the background. The view travels with the cloud, over hills that show how fast it goes.
fn draw_sky(cloud: &Cloud, drawing: &mut Drawing) {
    let centre = cloud.particles.state().centre_of_mass().with_y(0.0).clamp_length_max(1e9);
    let view = Rect::from_centre_size(centre, DVec2::new(1.9, 1.05) * cloud.width);
    let visible = fit_view(drawing, view, 0.0);
    draw_landscape(drawing, visible, 1.2 * cloud.width);

    let above_hills = Rect::new(visible.min + 0.12 * visible.size().y * DVec2::Y, visible.max);
    draw_flow_arrows(&cloud.air(), above_hills, drawing);
    draw_scale_bar(drawing, visible, "m");
}

/// One of the translucent discs that make a puff. Its sizes are in spacings.
struct PuffLayer {
    radius: f64,
    offset_y: f64,
    paint: Paint,
}

fn draw_puffs(simulation: &CloudInWind, drawing: &mut Drawing) {
    let cloud = &simulation.cloud;
    draw_sky(cloud, drawing);

    // A puff is shaded below, and lit from above.
    let layers = [
        PuffLayer { radius: 1.25, offset_y: -0.1, paint: Colour::Metal.with_opacity(0.2) },
        PuffLayer { radius: 0.95, offset_y: -0.15, paint: Colour::Metal.with_opacity(0.6) },
        PuffLayer { radius: 0.9, offset_y: 0.1, paint: Colour::Cloud.with_opacity(0.55) },
        PuffLayer { radius: 0.65, offset_y: 0.25, paint: Colour::Cloud.with_opacity(0.8) },
    ];
    for layer in layers {
        let offset = layer.offset_y * PUFF_SPACING * DVec2::Y;
        let centres = cloud.particles.positions().iter().map(|&x| x + offset);
        drawing.circles(centres, layer.radius * PUFF_SPACING, Style::fill(layer.paint));
    }
    draw_mouse_spring(cloud.mouse_spring.as_ref(), &cloud.particles, drawing);
}

fn draw_springs(simulation: &CloudInWind, drawing: &mut Drawing) {
    let cloud = &simulation.cloud;
    draw_sky(cloud, drawing);

    let x = cloud.particles.positions();
    for spring in cloud.springs.list.iter().take(MAX_DRAWN_SPRINGS) {
        drawing.polyline(spring.ends.map(|end| x[end]), Style::stroke(Colour::Quiet, 1.0));
    }
    drawing.circles(x.iter().copied(), 0.2 * PUFF_SPACING, Style::fill(Colour::Run));
    draw_mouse_spring(cloud.mouse_spring.as_ref(), &cloud.particles, drawing);
}
