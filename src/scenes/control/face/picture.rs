//! The pictures of the face. The character's head is moved by the simulated skin, which is smoothed
//! between its nodes.

use super::anatomy::{EDGE_ANGLES, LEFT, MUSCLE_PATHS, RIGHT, SKIN_HEIGHT, SKULL_RADII};
use super::simulation::Face;
use draw::{Colour, ColourMap, ColourScale, Drawing, Drawing3d, Material};
use glam::{DAffine3, DVec2, DVec3, dvec3};
use scenes_common::character::{Head, draw_bust};

/// The centre of the sphere that the camera keeps in view.
const VIEW_CENTRE: DVec3 = dvec3(0.0, 0.0, -0.03);
/// The radius of the sphere that the camera keeps in view, in metres.
const VIEW_RADIUS: f64 = 0.16;
/// The drawn head is broader and shorter than the simulated one by these factors.
const PROPORTIONS: DVec3 = dvec3(1.05, 1.05, 0.97);
/// The thickness of the hair, in radii of the head.
const HAIR_THICKNESS: f64 = 0.13;
/// The skin's motion fades out over this distance from its pinned edge, in surface coordinates.
const EDGE_WIDTH: f64 = 0.15;
/// The displacement at the top of the colour map, in millimetres.
const FULL_SCALE_DISPLACEMENT: f64 = 12.0;
/// A muscle is drawn this far above the skin, in radii of the head, so that nothing hides it.
const MUSCLE_HEIGHT: f64 = 0.04;
/// The number of straight segments in the line for a muscle.
const MUSCLE_SEGMENTS: u32 = 8;

pub fn draw_face(face: &Face, drawing: &mut Drawing) {
    draw_scene(face, HAIR_THICKNESS, drawing, &|head, space| {
        head.draw(space);
        draw_bust(&DAffine3::IDENTITY, space);
    });
}

/// Draws a bald head coloured by its displacement, with a line for each muscle.
pub fn draw_muscles(face: &Face, drawing: &mut Drawing) {
    let scale = ColourScale::Map(ColourMap::Viridis);
    draw_scene(face, 0.0, drawing, &|head, space| {
        let (skin, angles) = head.skin(space);
        let colour_index_at = |&angles: &DVec2| {
            ColourMap::index(1000.0 * displacement(face, angles).length() / FULL_SCALE_DISPLACEMENT)
        };
        let colour_indices: Vec<u8> = angles.iter().map(colour_index_at).collect();
        space.mesh(&skin, Material::indexed(scale.clone(), &|_, vertex| colour_indices[vertex]));

        head.draw_features(space);
        draw_muscle_lines(face, head, space);
    });

    let low = drawing.quantity(0.0, "mm");
    let high = drawing.quantity(FULL_SCALE_DISPLACEMENT, "mm");
    drawing.colour_bar(scale, low, high);
}

/// Aims the camera, and gives the moving head to `draw_head`.
fn draw_scene(
    face: &Face,
    hair_thickness: f64,
    drawing: &mut Drawing,
    draw_head: &dyn Fn(&Head, &mut Drawing3d),
) {
    let head = Head {
        placement: DAffine3::from_scale(PROPORTIONS * (SKULL_RADII + SKIN_HEIGHT)),
        hair_thickness,
        displacement: Some(&|angles| displacement(face, angles)),
    };
    drawing.draw_3d(VIEW_CENTRE, VIEW_RADIUS, &|space| {
        draw_head(&head, space);
        face.body.draw_drag_3d(space);
    });
}

/// How far the skin has moved at a longitude and a latitude. Beyond the face, the head is rigid.
fn displacement(face: &Face, angles: DVec2) -> DVec3 {
    let uv = angles / EDGE_ANGLES;
    let weight = (1.0 - uv.abs().max_element()) / EDGE_WIDTH;
    if weight > 0.0 { weight.min(1.0) * face.skin_displacement(uv) } else { DVec3::ZERO }
}

/// Draws each muscle as a line that widens with its activation.
fn draw_muscle_lines(face: &Face, head: &Head, space: &mut Drawing3d) {
    let pixels_per_metre = space.camera.scale(DVec3::ZERO);
    for side in [LEFT, RIGHT] {
        for (path, activation) in MUSCLE_PATHS.iter().zip(face.activations()) {
            let mut points = Vec::new();
            for i in 0..=MUSCLE_SEGMENTS {
                let uv =
                    path.insertion.lerp(path.origin, f64::from(i) / f64::from(MUSCLE_SEGMENTS));
                points.push(head.point(side * uv * EDGE_ANGLES, MUSCLE_HEIGHT));
            }
            let width = 0.001 + 0.004 * activation;
            space.polyline(&points, Colour::Ember.into(), width * pixels_per_metre);
        }
    }
}
