//! The character's neck, T-shirt and arms. The origin of a placement is the centre of the head.

use super::{SKIN_TONE, Section, draw_loft, placement_between};
use draw::{Colour, Drawing3d, Paint};
use glam::{DAffine3, DVec3, dvec3};

const SHIRT: Paint = Paint { colour: Colour::Quiet, strength: 0.7, opacity: 1.0, lightness: 0.0 };

const NECK: &[Section] =
    &[[-190, 75, 55, 65], [-150, 41, 32, 52], [-100, 40, 32, 50], [-40, 48, 35, 62]];
const COLLAR: &[Section] =
    &[[-178, 66, 58, 68], [-160, 66, 53, 70], [-150, 56, 44, 62], [-165, 40, 30, 50]];
const TORSO: &[Section] = &[
    [-730, 0, 0, 0],
    [-730, 165, 100, 105],
    [-690, 160, 100, 105],
    [-560, 135, 90, 85],
    [-340, 178, 122, 100],
    [-215, 196, 72, 88],
    [-165, 70, 45, 66],
    [-160, 0, -10, 10],
];
const SLEEVE: &[Section] = &[
    [-68, 0, 0, 0],
    [-68, 50, 50, 50],
    [0, 72, 72, 72],
    [70, 70, 70, 70],
    [85, 70, 70, 70],
    [85, 66, 66, 66],
    [80, 0, 0, 0],
];
/// An arm from the shoulder to the fingertips.
const ARM: &[Section] = &[
    [40, 50, 50, 50],
    [150, 58, 62, 58],
    [290, 36, 36, 38],
    [380, 50, 54, 48],
    [560, 22, 24, 24],
    [640, 24, 56, 46],
    [740, 12, 30, 26],
    [740, 0, 0, 0],
];

/// Draws the neck, and the trunk down to the hips.
pub fn draw_bust(placement: &DAffine3, space: &mut Drawing3d) {
    draw_loft(NECK, placement, SKIN_TONE, space);
    draw_loft(COLLAR, placement, SHIRT.with_lightness(-0.2), space);
    draw_loft(TORSO, placement, SHIRT, space);
}

/// Draws a short sleeve, for an arm that runs along the placement's z axis from its origin.
pub fn draw_sleeve(placement: &DAffine3, space: &mut Drawing3d) {
    draw_loft(SLEEVE, placement, SHIRT, space);
}

/// Draws an arm that hangs from a bust, on the `side` of +x (1) or of −x (−1).
pub fn draw_hanging_arm(bust: &DAffine3, side: f64, space: &mut Drawing3d) {
    let shoulder = dvec3(0.175 * side, 0.008, -0.262);
    let direction = dvec3(0.2 * side, 0.0, -0.98);
    let placement = *bust * placement_between(shoulder, shoulder + direction, DVec3::NEG_Y);
    draw_sleeve(&placement, space);
    draw_loft(ARM, &placement, SKIN_TONE, space);
}
