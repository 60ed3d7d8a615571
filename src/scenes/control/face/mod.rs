//! A face of two layers of springs over a skull, pulled by muscles. The model is in
//! `physics::control::facial_tissue` and `physics::control::muscle`.

mod anatomy;
mod picture;
mod simulation;

use anatomy::{FRONTALIS, ZYGOMATIC};
use draw::{Colour, Diagram, Mark, Orbit, Rect, Text, figures, text};
use glam::dvec2;
use lab::{Clock, Declaration, InputError, Note, Param, Plot, Probe};
use lab::{Scene, Setup, Stage, View, parameters};
use simulation::{Face, SOFT_STIFFNESS, STIFFENING_STRAIN};

parameters! {
    struct Settings {
        smile: f64 = Param::number("Zygomatic (smile)", 0.8, [0.0, 2.0]).notation("a₁", "").slider(0.0, 1.0)
            .help("The activation of the muscles that pull the corners of the mouth up toward the cheekbones."),
        sulk: f64 = Param::number("Depressor (sadness)", 0.0, [0.0, 2.0]).notation("a₂", "").slider(0.0, 1.0)
            .help("The activation of the muscles that pull the corners of the mouth down toward the jaw."),
        wonder: f64 = Param::number("Frontalis (surprise)", 0.0, [0.0, 2.0]).notation("a₃", "").slider(0.0, 1.0)
            .help("The activation of the muscles of the forehead, which raise the eyebrows."),
        scowl: f64 = Param::number("Corrugator (frown)", 0.0, [0.0, 2.0]).notation("a₄", "").slider(0.0, 1.0)
            .help("The activation of the muscles that pull the eyebrows down and together."),
        stiffening: f64 = Param::number("Stiffening ratio", 8.0, [1.0, 100.0]).notation("k₂/k₁", "").slider(1.0, 20.0)
            .help("How many times stiffer a spring becomes beyond a strain of 0.35. Raising it limits how far skin stretches."),
        dt: f64 = Param::number("Time step", 0.025, [1e-4, 0.1]).notation("h", "s").log_slider(0.01, 0.05).restarts()
            .help("The time that one backward Euler step covers. It changes how an expression forms, more than its shape."),
    }
}

pub struct FaceScene;

impl Scene for FaceScene {
    const ID: &str = "face";

    type Settings = Settings;
    type Simulation = Face;

    fn declare(settings: Settings) -> Declaration<Face> {
        let probe = Probe::<Face>::new;
        let axes = [
            (text!("face.axis.strain", "Strain"), ""),
            (text!("face.axis.force", "Force in a 1 cm spring"), "mN"),
        ];
        Declaration {
            probes: vec![
                probe("mouth", "Rise of mouth corner", "mm", |s| Ok(mouth_rise(s))),
                probe("brow", "Rise of eyebrow", "mm", |s| Ok(brow_rise(s))),
            ],
            plots: vec![Plot::diagram("spring", "Biphasic spring", axes, force_against_strain)],
            stages: vec![
                Stage::new("face", "Face", 0.85, picture::draw_face).draggable().in_3d(),
                Stage::new("pull", "Muscles", 0.85, picture::draw_muscles).draggable().in_3d(),
            ],
            notes: vec![Note::new("about_face", explanation)],
            view: View {
                stages: vec!["face"],
                plots: vec!["spring".into()],
                readouts: vec!["mouth"],
                notes: vec!["about_face"],
                controls: vec!["smile", "sulk", "wonder", "scowl"],
                orbit: Some(Orbit { azimuth: -82.0, elevation: 3.0, zoom: 1.0 }),
                ..View::with_span(3.0)
            },
            ..Declaration::new(text!("face.title", "A face"), Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Face, InputError> {
        Ok(Face::new(settings))
    }
}

/// How far the corner of the mouth has risen, in millimetres.
fn mouth_rise(face: &Face) -> f64 {
    1000.0 * face.skin_displacement(ZYGOMATIC.insertion).z
}

/// How far the brow has risen, in millimetres.
fn brow_rise(face: &Face) -> f64 {
    1000.0 * face.skin_displacement(FRONTALIS.insertion).z
}

/// The force of a spring that is 1 cm long, in mN, with a dot at the largest strain in the face.
fn force_against_strain(face: &Face) -> Diagram {
    let length_in_mm = 10.0;
    let force = |strain: f64| {
        let stiff_part = (face.settings.stiffening - 1.0) * (strain - STIFFENING_STRAIN).max(0.0);
        length_in_mm * SOFT_STIFFNESS * (strain + stiff_part)
    };
    let max_strain = face.strains().fold(0.0, f64::max);
    let marker = dvec2(max_strain, force(max_strain));

    let mut diagram = Diagram::new(Rect::new([0.0; 2], [0.6, force(0.6)]));
    diagram.include(marker);
    diagram.add_function(Mark::Line, Colour::Run, force);
    diagram
        .add(Mark::Dots, Colour::Run, [marker])
        .set_name(text!("face.key.most", "Most stretched spring"));
    diagram
}

fn explanation(face: &Face) -> Text {
    text!(
        "face.about",
        "The corners of the mouth have moved by {mouth} mm, and {count} springs are stretched into their stiff phase.",
        mouth = figures::rounded(mouth_rise(face).abs(), 2),
        count = face.strains().filter(|&strain| strain > STIFFENING_STRAIN).count()
    )
}
