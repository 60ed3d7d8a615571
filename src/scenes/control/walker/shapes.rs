//! The shapes of the mannequin's parts. Along a part, its sections are in thousandths of the
//! distance between its anchors, and across it they are in millimetres.

use glam::{DVec3, dvec3};
use scenes_common::character::Section;

/// The distance between the shoulders for which the chest is shaped, in metres.
pub const SHOULDER_WIDTH: f64 = 0.36;
/// The distance from the wrist to the fingertips, in metres.
pub const HAND_LENGTH: f64 = 0.17;
/// The offset of the thumb's tip from the hand's axis in the T-pose, in metres.
pub const THUMB_OFFSET: DVec3 = dvec3(0.0, -0.02, 0.07);
/// How far the toes are in front of the ankle, in metres.
pub const FOOT_LENGTH: f64 = 0.18;
/// The height of the ankle above the sole for which the foot is shaped, in metres.
pub const ANKLE_HEIGHT: f64 = 0.05;

pub struct Shape {
    /// The radius of the ball joint at the part's first anchor, in metres. It is zero if there is
    /// none.
    pub ball_radius: f64,
    pub sections: &'static [Section],
}

const fn shape(ball_radius: f64, sections: &'static [Section]) -> Shape {
    Shape { ball_radius, sections }
}

pub const PELVIS: Shape = shape(
    0.0,
    &[
        [-430, 0, 0, 0],
        [-430, 70, 60, 75],
        [50, 180, 95, 125],
        [650, 140, 90, 92],
        [860, 118, 82, 80],
        [860, 0, 0, 0],
    ],
);
pub const CHEST: Shape = shape(
    0.082,
    &[
        [70, 0, 0, 0],
        [70, 108, 80, 76],
        [450, 140, 110, 90],
        [850, 172, 116, 95],
        [1140, 175, 55, 68],
        [1180, 0, 0, 0],
    ],
);
pub const NECK: Shape = shape(0.0, &[[0, 70, 55, 55], [500, 36, 36, 38], [1400, 40, 40, 42]]);
pub const THIGH: Shape = shape(
    0.052,
    &[
        [40, 0, 0, 0],
        [40, 68, 72, 70],
        [330, 80, 88, 80],
        [850, 52, 54, 50],
        [950, 46, 46, 46],
        [950, 0, 0, 0],
    ],
);
pub const SHIN: Shape = shape(
    0.047,
    &[
        [55, 0, 0, 0],
        [55, 46, 44, 48],
        [300, 60, 50, 74],
        [750, 34, 34, 36],
        [965, 31, 31, 31],
        [965, 0, 0, 0],
    ],
);
pub const UPPER_ARM: Shape = shape(
    0.05,
    &[[90, 0, 0, 0], [90, 46, 46, 46], [450, 50, 53, 51], [935, 35, 35, 35], [935, 0, 0, 0]],
);
pub const FOREARM: Shape = shape(
    0.034,
    &[[70, 0, 0, 0], [70, 36, 36, 36], [330, 42, 46, 44], [960, 22, 25, 25], [960, 0, 0, 0]],
);
pub const HAND: Shape = shape(
    0.023,
    &[[70, 0, 0, 0], [70, 18, 26, 26], [480, 21, 50, 50], [1000, 11, 36, 30], [1000, 0, 0, 0]],
);
pub const THUMB: Shape = shape(0.0, &[[200, 18, 18, 18], [1000, 13, 13, 13], [1000, 0, 0, 0]]);
/// A foot, whose front is its upper side.
pub const FOOT: Shape = shape(
    0.031,
    &[
        [-360, 0, -28, 28],
        [-360, 32, 0, 54],
        [0, 38, 30, 54],
        [600, 54, -10, 53],
        [1050, 40, -24, 52],
        [1050, 0, -40, 40],
    ],
);
pub const SPINDLE: Shape =
    shape(0.04, &[[0, 0, 0, 0], [0, 50, 50, 50], [1000, 40, 40, 40], [1000, 0, 0, 0]]);
