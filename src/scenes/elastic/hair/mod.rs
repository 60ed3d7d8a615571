//! A head of hair in the wind. Each strand is a rod, and stands for a lock of about a hundred
//! hairs.

mod head;
mod picture;
mod simulation;

use crate::GRAVITY;
use crate::diagnostics::{convergence_warning, inextensibility, solver_note, solver_probes};
use draw::{Orbit, Text, figures, text};
use lab::{Clock, Declaration, InputError, Invariant, Note, Param, Probe};
use lab::{Scene, Setup, Stage, View, parameters};
use physics::elastic::air;
use simulation::{Hair, LINEAR_DENSITY, STRAND_WIDTH};

parameters! {
    struct Settings {
        wind: f64 = Param::number("Wind speed", 0.0, [0.0, 40.0]).notation("U", "m/s").slider(0.0, 12.0)
            .help("The mean speed of the air. Its drag on a strand grows with the square of this speed."),
        bending: f64 = Param::number("Bending stiffness", 2e-6, [1e-9, 0.1]).notation("EI", "N·m²").log_slider(2e-7, 2e-4)
            .help("How strongly a strand resists curving. Stiffer hair stands further out from the scalp."),
        length: f64 = Param::number("Strand length", 0.3, [0.03, 0.6]).notation("L", "m").slider(0.08, 0.4).restarts()
            .help("The typical length of a strand. Longer strands droop more under their own weight."),
        strands: u32 = Param::count("Number of strands", 240, [1, 3000]).notation("N", "").slider(50.0, 500.0).restarts()
            .help("Each strand is one elastic rod, and stands for a lock of hair. More strands take longer to step."),
        gusts: f64 = Param::number("Gust intensity", 0.4, [0.0, 1.0]).notation("u/U", "")
            .help("The size of the wind's fluctuations as a fraction of its mean speed. At zero the wind is steady."),
        dt: f64 = Param::number("Time step", 1.0 / 60.0, [1e-4, 0.1]).notation("h", "s").log_slider(0.004, 0.03).restarts()
            .help("The time that one backward Euler step covers. Longer steps cost less, but damp the motion more."),
    }
}

pub struct HairScene;

impl Scene for HairScene {
    const ID: &str = "hair";

    type Settings = Settings;
    type Simulation = Hair;

    fn declare(settings: Settings) -> Declaration<Hair> {
        let probe = Probe::<Hair>::new;
        let mut probes = vec![
            probe("streaming", "Downwind position of tips", "m", |s| Ok(s.mean_tip_position().x)),
            probe("tip_height", "Height of tips", "m", |s| Ok(s.mean_tip_position().z)),
            probe("touching", "Nodes in contact", "", |s| Ok(s.solver.contacts.count() as f64))
                .integer(),
        ];
        probes.extend(solver_probes());

        let clock = Clock { pace: 0.75, ..Clock::seconds(settings.dt) };
        Declaration {
            probes,
            stages: vec![Stage::new("hair", "Hair", 1.1, picture::draw).draggable().in_3d()],
            notes: vec![Note::new("about_hair", explanation), solver_note()],
            view: View {
                stages: vec!["hair"],
                plots: vec!["streaming".into()],
                readouts: vec!["touching"],
                notes: vec!["about_hair"],
                controls: vec!["wind", "bending", "length"],
                orbit: Some(Orbit { azimuth: -118.0, elevation: 8.0, zoom: 1.0 }),
                ..View::with_span(6.0)
            },
            ..Declaration::new(text!("hair.title", "Hair"), clock)
        }
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<Hair>> {
        vec![inextensibility(|s: &Hair| Ok(s.rods.max_strain(&s.body.x)))]
    }

    fn start(settings: Settings, setup: &Setup) -> Result<Hair, InputError> {
        Ok(Hair::new(settings, setup.seed))
    }
}

fn explanation(hair: &Hair) -> Text {
    if let Some(warning) = convergence_warning(hair) {
        return warning;
    }
    let Settings { wind, bending, .. } = hair.settings;
    let weight_per_metre = LINEAR_DENSITY * GRAVITY;
    let drag_per_metre = air::DENSITY * air::DRAG_COEFFICIENT * STRAND_WIDTH * wind * wind / 2.0;
    let bending_length = libm::cbrt(bending / weight_per_metre);
    text!(
        "hair.about",
        "A strand's stiffness can support about {length} cm of its own length. The wind's drag is {ratio} times its weight.",
        length = figures::rounded(100.0 * bending_length, 2),
        ratio = figures::rounded(drag_per_metre / weight_per_metre, 2)
    )
}
