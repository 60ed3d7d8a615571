//! The shop mannequin that wears the skirt. Below the chest, its smooth shapes lie just within the
//! ellipsoids with which the cloth collides.

use draw::Drawing3d;
use glam::{DAffine3, DVec3, dvec3};
use scenes_common::character::{
    Head, SHIRT, SKIN_TONE, Section, draw_loft, draw_lowered_arm, run_shade,
};

const HEAD_CENTRE: DVec3 = dvec3(0.0, -0.005, 1.56);
const HEAD_RADII: DVec3 = dvec3(0.075, 0.085, 0.1);
/// The factors that fit the character's arms to this slimmer figure.
const BUST_SCALE: DVec3 = dvec3(0.8, 0.74, 0.82);
/// The arms are raised by this angle, in radians, to be clear of the skirt.
const ARM_ANGLE: f64 = 0.8;

const NECK: &[Section] = &[[1380, 70, 50, 55], [1420, 36, 32, 42], [1520, 38, 32, 46]];
const TRUNK: &[Section] = &[
    [770, 0, 0, 0],
    [770, 110, 85, 85],
    [910, 190, 138, 138],
    [1080, 105, 80, 80],
    [1190, 122, 90, 86],
    [1290, 160, 128, 92],
    [1385, 185, 52, 66],
    [1410, 0, 0, 0],
];
const LEG: &[Section] = &[
    [30, 24, 26, 34],
    [110, 26, 24, 32],
    [320, 54, 46, 66],
    [450, 42, 48, 42],
    [680, 84, 90, 90],
    [900, 70, 75, 75],
];
const SHOE: &[Section] =
    &[[0, 0, 45, -45], [0, 44, 145, 58], [28, 44, 140, 58], [50, 32, 45, 46], [85, 28, 28, 38]];

pub fn draw_dress_form(space: &mut Drawing3d) {
    let placement = DAffine3::from_translation(HEAD_CENTRE) * DAffine3::from_scale(HEAD_RADII);
    Head { placement, hair_thickness: 0.14, displacement: None }.draw(space);
    draw_loft(NECK, &DAffine3::IDENTITY, SKIN_TONE, space);
    draw_loft(TRUNK, &DAffine3::IDENTITY, SHIRT, space);

    let bust = DAffine3::from_translation(HEAD_CENTRE) * DAffine3::from_scale(BUST_SCALE);
    for angle in [-ARM_ANGLE, ARM_ANGLE] {
        draw_lowered_arm(&bust, angle, space);
    }

    for leg_x in [-0.085, 0.085] {
        let placement = DAffine3::from_translation(leg_x * DVec3::X);
        draw_loft(LEG, &placement, SKIN_TONE, space);
        draw_loft(SHOE, &placement, run_shade(-0.55), space);
    }
}
