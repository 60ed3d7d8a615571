//! The skull, and where the muscles lie on it. Lengths are in metres, and the face looks along −y.
//!
//! A point of the face has surface coordinates (u, v), which run from −1 to 1 across it and up it.

use glam::{DVec2, DVec3, dvec2, dvec3};
use physics::control::muscle::Muscle;

/// The semi-axes of the skull, whose centre is the origin.
pub const SKULL_RADII: DVec3 = dvec3(0.07, 0.075, 0.1);
/// The height of the fascia above the skull.
pub const FASCIA_HEIGHT: f64 = 0.002;
/// The height of the skin above the skull.
pub const SKIN_HEIGHT: f64 = 0.01;
/// The longitude and the latitude of the face's edge, in radians.
pub const EDGE_ANGLES: DVec2 = dvec2(1.35, 1.15);
/// The force of a fully active muscle on a node at its insertion, in newtons.
const PEAK_FORCE: f64 = 3.2;
/// The square of the distance within which a muscle pulls, in surface coordinates.
const INFLUENCE_RADIUS_SQUARED: f64 = 0.05;

/// The factor on surface coordinates that leaves a point on the right half of the face.
pub const RIGHT: DVec2 = dvec2(1.0, 1.0);
/// The factor on surface coordinates that mirrors a point onto the left half.
pub const LEFT: DVec2 = dvec2(-1.0, 1.0);

/// The ends of a muscle on the right half of the face, in surface coordinates.
pub struct MusclePath {
    /// The end that is joined to the tissue.
    pub insertion: DVec2,
    /// The end that is fixed to the skull.
    pub origin: DVec2,
}

/// The muscle that raises the corner of the mouth.
pub const ZYGOMATIC: MusclePath =
    MusclePath { insertion: dvec2(0.42, -0.45), origin: dvec2(0.65, 0.2) };
/// The muscle that lowers the corner of the mouth.
const DEPRESSOR: MusclePath =
    MusclePath { insertion: dvec2(0.42, -0.45), origin: dvec2(0.45, -1.0) };
/// The muscle that raises the brow.
pub const FRONTALIS: MusclePath =
    MusclePath { insertion: dvec2(0.3, 0.42), origin: dvec2(0.3, 1.0) };
/// The muscle that draws the brow down and inward.
const CORRUGATOR: MusclePath =
    MusclePath { insertion: dvec2(0.17, 0.42), origin: dvec2(0.0, 0.05) };

/// The muscles, in the order of their activations.
pub const MUSCLE_PATHS: [MusclePath; 4] = [ZYGOMATIC, DEPRESSOR, FRONTALIS, CORRUGATOR];

impl MusclePath {
    /// The muscle on one `side` of the face, which is [`RIGHT`] or [`LEFT`].
    pub fn muscle(&self, side: DVec2) -> Muscle {
        Muscle {
            origin: above_skull(side * self.origin, FASCIA_HEIGHT),
            insertion: side * self.insertion,
            influence_radius_squared: INFLUENCE_RADIUS_SQUARED,
            peak_force: PEAK_FORCE,
        }
    }
}

/// The point at some `height` above the skull, at the surface coordinates `uv`.
pub fn above_skull(uv: DVec2, height: f64) -> DVec3 {
    let [cos_longitude, sin_longitude] = DVec2::from_angle(EDGE_ANGLES.x * uv.x).to_array();
    let [cos_latitude, sin_latitude] = DVec2::from_angle(EDGE_ANGLES.y * uv.y).to_array();
    let direction =
        dvec3(sin_longitude * cos_latitude, -cos_longitude * cos_latitude, sin_latitude);
    (SKULL_RADII + height) * direction
}
