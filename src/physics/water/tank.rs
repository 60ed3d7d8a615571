//! A wall is a mirror. The water meets its own image there, which pushes back exactly as hard, and
//! slides along with it. That is a wall without friction, and it needs no particles of its own.

use super::Pair;
use glam::{DVec2, dvec2};

/// A box with a corner at the origin.
#[derive(Debug, Clone)]
pub struct Tank {
    pub size: DVec2,
    pub openings: Vec<Opening>,
}

/// A stretch of wall that is missing.
#[derive(Debug, Clone, Copy)]
pub struct Opening {
    /// The axis that the wall shuts, and whether it is the far one of the two.
    pub axis: usize,
    pub is_far: bool,
    /// From where to where along the wall.
    pub span: [f64; 2],
}

impl Tank {
    pub fn holds(&self, point: DVec2) -> bool {
        point.cmpge(DVec2::ZERO).all() && point.cmple(self.size).all()
    }

    /// How far a point is from the nearest wall.
    pub fn clearance(&self, point: DVec2) -> f64 {
        point.min(self.size - point).min_element()
    }

    /// Where the nearer wall across an axis is, unless it is open beside that point.
    #[inline(always)]
    fn wall(&self, point: DVec2, axis: usize) -> Option<f64> {
        let is_far = 2.0 * point[axis] > self.size[axis];
        let is_here = |opening: &Opening| {
            (opening.axis, opening.is_far) == (axis, is_far)
                && (opening.span[0]..opening.span[1]).contains(&point[1 - axis])
        };
        (!self.openings.iter().any(is_here)).then_some(if is_far { self.size[axis] } else { 0.0 })
    }

    /// Adds the pairs that `i` makes with the images of `j`: in a side, in the floor or lid, and in
    /// both. An image is further off than its original, so only neighbours need be asked about.
    pub fn add_images(&self, [i, j]: [usize; 2], x: &[DVec2], reach: f64, pairs: &mut Vec<Pair>) {
        let (middle, d) = (x[i].midpoint(x[j]), x[i] - x[j]);
        let to_image =
            |axis: usize| self.wall(middle, axis).map_or(reach, |wall| 2.0 * (middle[axis] - wall));
        let mirrored = dvec2(to_image(0), to_image(1));
        for is_flipped in [[true, false], [false, true], [true, true]] {
            let d = DVec2::select(is_flipped.into(), mirrored, d);
            if d.length_squared() < reach * reach {
                pairs.push(Pair { is_flipped, ..Pair::of(i, j, d) });
            }
        }
    }

    /// A particle that crosses a wall changes places with its image, so none can leak.
    pub fn reflect(&self, x: &mut DVec2, v: &mut DVec2) {
        for axis in 0..2 {
            let is_beyond = x[axis] < 0.0 || x[axis] > self.size[axis];
            if let Some(wall) = is_beyond.then(|| self.wall(*x, axis)).flatten() {
                (x[axis], v[axis]) = (2.0 * wall - x[axis], -v[axis]);
            }
        }
    }
}
