//! A character that flexes its arm, with five ways to make the skin follow the bones.

mod anatomy;
mod picture;
mod rig;
mod simulation;

use anatomy::SKIN;
use draw::{Orbit, Text, figures, text};
use glam::DVec3;
use lab::{Clock, Declaration, InputError, Note, Param, Probe};
use lab::{Scene, Setup, Stage, View, parameters};
use physics::elastic::enclosed_volume;
use rig::Deformer;
use simulation::FlexingArm;

/// The least and the greatest bend of the elbow, in degrees.
const BEND_RANGE: [f64; 2] = [0.0, 135.0];

parameters! {
    struct Settings {
        layer: Deformer = Param::choice("Deformation method", Deformer::Skinning).restarts()
            .help("How the skin follows the bones: by blending alone, through points on springs, or as an elastic sheet."),
        bend: f64 = Param::number("Elbow angle", 90.0, BEND_RANGE).notation("θ", "°")
            .help("How far the elbow bends from straight. While the arm flexes, this is the largest angle."),
        twist: f64 = Param::number("Forearm twist", 0.0, [-180.0, 180.0]).notation("φ", "°").slider(0.0, 180.0)
            .help("The rotation of the forearm about its own axis, relative to the upper arm."),
        flex: f64 = Param::number("Flexing rate", 0.8, [0.0, 5.0]).notation("f", "Hz").slider(0.0, 1.5)
            .help("How many times a second the arm bends and straightens. At zero it holds its pose."),
        firmness: f64 = Param::number("Natural frequency", 5.0, [0.5, 50.0]).notation("f₀", "Hz").slider(2.5, 10.0)
            .help("How fast the flesh oscillates on its springs. Firmer flesh has a higher frequency, and lags less."),
        damping: f64 = Param::number("Damping ratio", 0.15, [0.0, 5.0]).notation("ζ", "").slider(0.05, 1.0)
            .help("How quickly the flesh stops shaking. At 1 it is critically damped, and does not overshoot."),
        dt: f64 = Param::number("Time step", 0.01, [1e-4, 0.05]).notation("h", "s").log_slider(0.004, 0.02).restarts()
            .help("The time between two poses of the arm. It should be far shorter than the flesh's period."),
    }
}

pub struct FleshScene;

impl Scene for FleshScene {
    const ID: &str = "flesh";

    type Settings = Settings;
    type Simulation = FlexingArm;

    fn declare(settings: Settings) -> Declaration<FlexingArm> {
        let probe = Probe::<FlexingArm>::new;
        Declaration {
            probes: vec![
                probe("volume", "Arm volume", "%", |s| Ok(volume_percent(s)))
                    .without_zero_baseline(),
                probe("elbow", "Elbow cross-section", "%", |s| Ok(elbow_area_percent(s))),
                probe("lag", "Largest flesh lag", "mm", |s| {
                    Ok(max_distance_in_mm(&s.control_points(), &s.skinned_control_points()))
                }),
                probe("moved", "Largest skin displacement", "mm", |s| {
                    Ok(max_distance_in_mm(&s.skin(), &s.rest_skin))
                }),
            ],
            stages: vec![
                Stage::new("skin", "Skin", 1.4, picture::draw_whole).draggable().in_3d(),
                Stage::new("inside", "Cutaway", 1.4, picture::draw_cutaway).draggable().in_3d(),
            ],
            notes: vec![Note::new("about_flesh", explanation)],
            view: View {
                stages: vec!["skin"],
                plots: vec!["volume".into()],
                readouts: vec!["elbow"],
                notes: vec!["about_flesh"],
                controls: vec!["bend", "twist", "flex"],
                orbit: Some(Orbit { azimuth: -80.0, elevation: 8.0, zoom: 1.0 }),
                ..View::with_span(4.0)
            },
            ..Declaration::new(text!("flesh.title", "Flesh on bones"), Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<FlexingArm, InputError> {
        Ok(FlexingArm::new(settings))
    }
}

/// The volume within the skin, in per cent of its volume at rest.
fn volume_percent(arm: &FlexingArm) -> f64 {
    let volume = enclosed_volume(&arm.triangles, &arm.skin());
    100.0 * volume / enclosed_volume(&arm.triangles, &arm.rest_skin)
}

/// The elbow's cross-section, in per cent of its area at rest. It is rounded to four decimals.
fn elbow_area_percent(arm: &FlexingArm) -> f64 {
    (1e6 * twice_elbow_area(&arm.skin()) / twice_elbow_area(&arm.rest_skin)).round() / 1e4
}

/// Twice the area within the middle ring of a skin, by the shoelace formula.
fn twice_elbow_area(skin: &[DVec3]) -> f64 {
    let first = SKIN.rings / 2 * SKIN.sides;
    let ring = &skin[first..first + SKIN.sides];
    let cross_products = (0..SKIN.sides).map(|i| ring[i].cross(ring[(i + 1) % SKIN.sides]));
    cross_products.sum::<DVec3>().length()
}

/// The greatest distance between corresponding points of two lists.
fn max_distance_in_mm(first: &[DVec3], second: &[DVec3]) -> f64 {
    1000.0 * first.iter().zip(second).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max)
}

fn explanation(arm: &FlexingArm) -> Text {
    let count = arm.rig.rest_control_points.len();
    match arm.settings.layer {
        Deformer::Skinning => text!(
            "flesh.about_skinning",
            "Linear blend skinning averages two rotated points, which pulls the skin inward. The elbow keeps {area}% of its cross-section.",
            area = figures::rounded(elbow_area_percent(arm), 2)
        ),
        Deformer::Jiggle => {
            text!(
                "flesh.about_jiggle",
                "Each of the {count} vertices follows its skinned position on a damped spring, so the flesh lags and overshoots.",
                count = count
            )
        }
        Deformer::Lattice => {
            text!(
                "flesh.about_lattice",
                "A lattice of {count} control points on springs deforms the space round the arm, and the skin with it.",
                count = count
            )
        }
        Deformer::Spline => {
            text!(
                "flesh.about_spline",
                "The skin is a B-spline surface, shaped by {count} control points on springs.",
                count = count
            )
        }
        Deformer::Elastic => text!(
            "flesh.about_elastic",
            "The elastic skin slides over the muscles, and the arm keeps {volume}% of its volume.",
            volume = figures::rounded(volume_percent(arm), 3)
        ),
    }
}
