//! Shape blending: a fish that turns and curls, of which only the first and the last shape are
//! given.

use super::{draw_eyes, ping_pong};
use draw::{Colour, Drawing, Rect, Style, Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{
    Choice, Clock, Declaration, DragMode, Draggable, Handle, InputError, Note, Param, Params,
    Probe, Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters, values,
};
use numeric::contour::signed_area;
use physics::control::morph::{blend_intrinsic, blend_vertices, centroid};
use scenes_common::framing::fit_view;

/// The number of vertices along each side of the fish.
const VERTICES_PER_SIDE: usize = 24;
/// The length of the fish, in metres.
const FISH_LENGTH: f64 = 2.0;
/// This is added to the spine's curvature, in 1/m, so that a straight fish causes no division by
/// zero.
const MIN_CURVATURE: f64 = 1e-6;
/// The time from the first shape to the last, in seconds.
const DURATION: f64 = 2.0;
/// The distance of the draggable knob from the centre, in metres.
const KNOB_DISTANCE: f64 = 1.15;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
enum BlendMethod {
    #[choice("points", "Vertex blending")]
    Vertices,
    #[choice("angles", "Intrinsic blending")]
    Intrinsic,
}

parameters! {
    struct Settings {
        blend: BlendMethod = Param::choice("Blending method", BlendMethod::Vertices)
            .help("Interpolates either the positions of the vertices, or the lengths of the edges and the angles between them."),
        turn: f64 = Param::number("Final rotation", 120.0, [-180.0, 180.0]).notation("θ", "°")
            .help("How far the last shape is turned from the first. A larger turn shrinks a blend of vertices more."),
        curl: f64 = Param::number("Final bend", 0.0, [-200.0, 200.0]).notation("κ", "°")
            .help("The angle through which the spine of the last shape is bent, from tail to nose."),
        dt: f64 = Param::number("Time step", 0.02, [1e-4, 1.0]).notation("h", "s").log_slider(0.005, 0.05).restarts()
            .help("The time between the frames of the animation. It has no effect on the shapes."),
    }
}

/// Half the height of the fish at the point `s` of its spine, from −1 at the tail to 1 at the nose.
fn fish_half_height(s: f64) -> f64 {
    let ellipse = (1.0 - (s - 0.25) * (s - 0.25) / 0.5625).max(0.0).sqrt();
    let body = 0.3 * ellipse * (0.8 + 0.2 * s);
    let tail_fin = 0.06 + 0.75 * (-0.65 - s).max(0.0);
    let snout = 0.03 + 2.0 * (1.0 - s);
    body.max(tail_fin).min(snout)
}

/// The outline of a fish that is rotated by `turn` and bent through `curl`, both in degrees.
/// It runs anticlockwise from the middle of the belly, and its centroid is at the origin.
fn fish_outline(turn: f64, curl: f64) -> Vec<DVec2> {
    let curvature = curl.to_radians() / FISH_LENGTH + MIN_CURVATURE;
    let rotation = DVec2::from_angle(turn.to_radians());
    let vertex = |index: usize, side: f64| {
        let s = 2.0 * index as f64 / (VERTICES_PER_SIDE - 1) as f64 - 1.0;
        let tangent = DVec2::from_angle(curvature * s);
        let spine = dvec2(tangent.y, 1.0 - tangent.x) / curvature;
        rotation.rotate(spine + side * fish_half_height(s) * tangent.perp())
    };

    let belly = (0..VERTICES_PER_SIDE).map(|index| vertex(index, -1.0));
    let back = (0..VERTICES_PER_SIDE).rev().map(|index| vertex(index, 1.0));
    let mut outline: Vec<DVec2> = belly.chain(back).collect();
    outline.rotate_left(VERTICES_PER_SIDE / 2);

    let centre = centroid(&outline);
    outline.into_iter().map(|point| point - centre).collect()
}

pub struct MorphScene;

impl Scene for MorphScene {
    const ID: &str = "morph";
    type Settings = Settings;
    type Simulation = Morph;

    fn declare(settings: Settings) -> Declaration<Morph> {
        let title = text!("morph.title", "One shape into another");
        Declaration {
            probes: vec![Probe::new("area", "Relative area", "%", |s: &Morph| {
                Ok(s.area_percentage())
            })],
            stages: vec![Stage::new("shape", "Shape", 1.0, draw).draggable()],
            notes: vec![Note::new("about_morph", explanation)],
            view: View {
                stages: vec!["shape"],
                plots: vec!["area".into()],
                readouts: vec!["area"],
                notes: vec!["about_morph"],
                controls: vec!["turn", "curl"],
                ..View::with_span(5.0)
            },
            ..Declaration::new(title, Clock::seconds(settings.dt))
        }
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<Morph, InputError> {
        Ok(Morph { settings, steps: 0 })
    }
}

/// The animation has no state but its time: each outline is computed when it is needed.
pub struct Morph {
    settings: Settings,
    steps: u64,
}

impl Morph {
    /// The first shape and the last.
    fn key_shapes(&self) -> [Vec<DVec2>; 2] {
        [fish_outline(0.0, 0.0), fish_outline(self.settings.turn, self.settings.curl)]
    }

    fn outline(&self) -> Vec<DVec2> {
        let [first, last] = self.key_shapes();
        let fraction = ping_pong(self.steps as f64 * self.settings.dt, DURATION);
        match self.settings.blend {
            BlendMethod::Vertices => blend_vertices(&first, &last, fraction),
            BlendMethod::Intrinsic => blend_intrinsic(&first, &last, fraction),
        }
    }

    /// The present area, as a percentage of the first shape's.
    fn area_percentage(&self) -> f64 {
        100.0 * signed_area(&self.outline()) / signed_area(&fish_outline(0.0, 0.0))
    }

    fn knob_position(&self) -> DVec2 {
        KNOB_DISTANCE * DVec2::from_angle(self.settings.turn.to_radians())
    }
}

impl Simulation for Morph {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        self.steps += 1;
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    fn state(&self) -> State {
        State::default().with_points("positions", self.outline())
    }
}

/// The knob sets the angle of the last shape, in whole degrees.
impl Draggable for Morph {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        let position = self.knob_position();
        (index == 0).then_some(Handle { position, radius: 0.1, mode: DragMode::Place })
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        self.settings.turn = target.to_angle().to_degrees().round();
    }

    fn dragged_params(&self, _handle: usize, target: DVec2) -> Params {
        // Adding zero turns −0 into 0.
        values([("turn", target.to_angle().to_degrees().round() + 0.0)])
    }
}

fn explanation(morph: &Morph) -> Text {
    let area = figures::rounded(morph.area_percentage(), 3);
    match morph.settings.blend {
        BlendMethod::Vertices => text!(
            "morph.about_points",
            "Each vertex moves along a straight line, which leaves {area}% of the area.",
            area = area
        ),
        BlendMethod::Intrinsic => text!(
            "morph.about_angles",
            "The edges keep their lengths as they turn, so the shape has {area}% of its area.",
            area = area
        ),
    }
}

fn draw(morph: &Morph, drawing: &mut Drawing) {
    fit_view(drawing, Rect::from_centre_size(DVec2::ZERO, DVec2::splat(2.45)), 4.0);
    for shape in morph.key_shapes() {
        drawing.polygon(shape, Style::stroke(Colour::Metal, 1.25).dashed());
    }

    let outline = morph.outline();
    let skin = Style::fill(Colour::Run.tint(0.6)).with_stroke(Colour::Run, 2.0);
    drawing.polygon(outline.iter().copied(), skin);

    // The eye lies between two opposite vertices near the nose.
    let chin = outline[VERTICES_PER_SIDE / 2 - 4];
    let brow = outline[VERTICES_PER_SIDE / 2 + 3];
    let eye = chin.lerp(brow, 0.62);
    draw_eyes(drawing, [eye; 2], 0.13 * chin.distance(brow), DVec2::ZERO);

    let knob = Style::fill(Colour::Stage).with_stroke(Colour::Ink, 2.0);
    drawing.circles([morph.knob_position()], drawing.pixels_to_world(7.0), knob);
}
