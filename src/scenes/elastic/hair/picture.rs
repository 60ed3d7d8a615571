//! The picture of the head and its hair.

use super::head::{HEAD_RADII, NODES_PER_STRAND};
use super::simulation::Hair;
use draw::{ColourScale, Drawing, Drawing3d, Strand};
use glam::{DAffine3, DVec3, dvec3};
use scenes_common::character::{Head, draw_bust, draw_lowered_arm, run_shade};
use std::f64::consts::FRAC_PI_2;

/// Strands are drawn in several shades, so that they can be told apart.
const STRAND_LIGHTNESSES: [f64; 5] = [-0.5, -0.38, -0.28, -0.18, -0.05];
/// A thin cap of hair hides the scalp between the strands. Its thickness is in radii of the head.
const CAP_THICKNESS: f64 = 0.03;
/// The bust is moved by this, in metres, to lie within the shoulders that the strands collide with.
const BUST_OFFSET: DVec3 = dvec3(0.015, 0.0, -0.005);
/// The factors on the bust's width, depth and height that fit it within those shoulders.
const BUST_SCALE: DVec3 = dvec3(0.82, 0.8, 1.0);

pub fn draw(hair: &Hair, drawing: &mut Drawing) {
    drawing.draw_3d(dvec3(0.08, 0.0, -0.1), 0.25, &|space| {
        draw_head(space);
        draw_strands(hair, space);
        hair.body.draw_drag_3d(space);
    });
}

fn draw_head(space: &mut Drawing3d) {
    let facing_the_wind = DAffine3::from_rotation_z(-FRAC_PI_2);
    let placement = DAffine3::from_scale(HEAD_RADII) * facing_the_wind;
    Head { placement, hair_thickness: CAP_THICKNESS, displacement: None }.draw(space);

    let bust = DAffine3::from_translation(BUST_OFFSET)
        * facing_the_wind
        * DAffine3::from_scale(BUST_SCALE);
    draw_bust(&bust, space);
    for angle in [-0.2, 0.2] {
        draw_lowered_arm(&bust, angle, space);
    }
}

fn draw_strands(hair: &Hair, space: &mut Drawing3d) {
    let curves: Vec<Vec<DVec3>> = hair.body.x.chunks(NODES_PER_STRAND).map(cut_corners).collect();

    // The more strands there are, the thinner each is drawn.
    let width_in_metres = 0.07 / (curves.len() as f64).sqrt().max(12.0);
    let root_width = width_in_metres / space.pixels_to_world(1.0, DVec3::ZERO);

    let paints = STRAND_LIGHTNESSES.map(run_shade);
    let mut strands = curves.iter().enumerate().map(|(i, points)| Strand {
        points,
        // This sequence looks irregular, so the shades form no stripes.
        colour_index: (i * i / 3 % paints.len()) as u8,
        root_width,
        tip_width: 0.2 * root_width,
    });
    space.strands(&mut strands, ColourScale::Paints(paints.into()));
}

/// Smooths a strand by one round of Chaikin's corner cutting. The curve still starts at the root.
fn cut_corners(nodes: &[DVec3]) -> Vec<DVec3> {
    let mut points = Vec::new();
    for link in nodes.windows(2) {
        points.push(link[0].lerp(link[1], 0.25));
        points.push(link[0].lerp(link[1], 0.75));
    }
    points[0] = nodes[0];
    points
}
