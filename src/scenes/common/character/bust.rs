//! The character's neck, T-shirt and arms. The origin of a placement is the centre of the head.

use super::{SKIN_TONE, Section, draw_loft, placement_between};
use draw::{Colour, Drawing3d, Paint};
use glam::{DAffine3, DVec2, DVec3, dvec3};

/// The colour of the T-shirt.
pub const SHIRT: Paint =
    Paint { colour: Colour::Quiet, strength: 0.58, opacity: 1.0, lightness: 0.0 };

const NECK: &[Section] = &[[-180, 70, 52, 62], [-140, 42, 32, 52], [-40, 46, 35, 58]];
const COLLAR: &[Section] =
    &[[-168, 70, 60, 70], [-148, 60, 50, 66], [-146, 50, 40, 58], [-165, 40, 30, 50]];
const TORSO: &[Section] = &[
    [-700, 0, 0, 0],
    [-700, 160, 100, 105],
    [-560, 125, 88, 82],
    [-340, 168, 122, 98],
    [-200, 204, 70, 86],
    [-152, 60, 42, 62],
    [-150, 0, -10, 10],
];
const SLEEVE: &[Section] = &[
    [-60, 0, 0, 0],
    [-60, 58, 58, 58],
    [20, 70, 70, 70],
    [90, 69, 69, 69],
    [90, 66, 66, 66],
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

/// The centre of the shoulder on the side of +x.
const SHOULDER: DVec3 = dvec3(0.152, 0.008, -0.246);
/// A relaxed arm is thinner than the one that flexes.
const RELAXED_ARM_SCALE: DVec3 = dvec3(0.86, 0.9, 1.0);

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

/// Draws a straight arm on a bust. It is at an `angle` from hanging straight down, in radians, and
/// on the side of +x if that is positive.
pub fn draw_lowered_arm(bust: &DAffine3, angle: f64, space: &mut Drawing3d) {
    let shoulder = SHOULDER * dvec3(angle.signum(), 1.0, 1.0);
    let [down, outward] = DVec2::from_angle(angle).to_array();
    let arm = placement_between(shoulder, shoulder + dvec3(outward, 0.0, -down), DVec3::NEG_Y);
    let placement = *bust * arm * DAffine3::from_scale(RELAXED_ARM_SCALE);
    draw_sleeve(&placement, space);
    draw_loft(ARM, &placement, SKIN_TONE, space);
}
