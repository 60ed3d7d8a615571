//! Two standard tests of level-set advection. Each is a shape in the unit square, and a prescribed
//! flow that returns every point to its start after one period.
//!
//! Zalesak, J. Comput. Phys. 31, 335 (1979); LeVeque, SIAM J. Numer. Anal. 33, 627 (1996).

use bytemuck::{cast_slice, cast_slice_mut};
use glam::{DVec2, dvec2};
use numeric::Ode;
use parameter::Choice;
use std::f64::consts::{PI, TAU};

/// The centre and the radius of the disc, in metres.
const CENTRE: DVec2 = dvec2(0.5, 0.75);
const RADIUS: f64 = 0.15;
/// The upper right corner of the slot, relative to the centre of the disc.
const SLOT_TOP: DVec2 = dvec2(0.025, 0.1);

/// The number of segments in each outline's arc. The vortex stretches its outline, so it needs more.
const SLOTTED_DISC_SEGMENTS: u32 = 90;
const VORTEX_SEGMENTS: u32 = 600;

/// A shape, together with the flow that carries it.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Benchmark {
    /// A disc with a slot rotates rigidly about the middle of the square.
    #[choice("zalesak", "Zalesak's disc")]
    SlottedDisc,
    /// A vortex winds a disc into a spiral, and then reverses and unwinds it.
    #[choice("vortex", "Reversing vortex")]
    ReversingVortex,
}

/// The velocity field of a benchmark. It is a steady pattern multiplied by a function of time.
#[derive(Debug, Clone, Copy)]
pub struct PrescribedFlow {
    /// The benchmark whose flow this is.
    pub benchmark: Benchmark,
    /// The time after which every point is back at its start, in seconds.
    pub period: f64,
}

impl PrescribedFlow {
    /// The velocity at a point when the amplitude is 1, in m/s. It has no divergence.
    pub fn pattern(&self, point: DVec2) -> DVec2 {
        match self.benchmark {
            Benchmark::SlottedDisc => TAU / self.period * (point - 0.5).perp(),
            Benchmark::ReversingVortex => {
                let [cos_x, sin_x] = DVec2::from_angle(PI * point.x).to_array();
                let [cos_y, sin_y] = DVec2::from_angle(PI * point.y).to_array();
                2.0 * sin_x * sin_y * dvec2(-sin_x * cos_y, cos_x * sin_y)
            }
        }
    }

    /// The factor, from −1 to 1, by which the pattern is multiplied at time `t`.
    pub fn amplitude(&self, t: f64) -> f64 {
        match self.benchmark {
            Benchmark::SlottedDisc => 1.0,
            Benchmark::ReversingVortex => libm::cos(PI * t / self.period),
        }
    }
}

/// The equation of motion of marker points that move with the flow.
impl Ode for PrescribedFlow {
    fn derivative(&mut self, t: f64, points: &[f64], velocities: &mut [f64]) {
        let amplitude = self.amplitude(t);
        for (velocity, &point) in cast_slice_mut(velocities).iter_mut().zip(cast_slice(points)) {
            *velocity = amplitude * self.pattern(point);
        }
    }
}

impl Benchmark {
    /// The distance from a point to the edge of the initial shape in metres, negative inside it.
    pub fn signed_distance(self, point: DVec2) -> f64 {
        // Both shapes are symmetric, so the point is mirrored into the right half.
        let offset = dvec2((point.x - CENTRE.x).abs(), point.y - CENTRE.y);
        let to_circle = offset.length() - RADIUS;
        if self == Self::ReversingVortex {
            return to_circle;
        }

        let slot_bottom = slot_bottom();
        let to_slot_side = offset.distance(offset.clamp(slot_bottom, SLOT_TOP));
        let to_slot_end = offset.distance(offset.clamp(SLOT_TOP.with_x(0.0), SLOT_TOP));
        let faces_slot_mouth = offset.perp_dot(slot_bottom) > 0.0 && offset.y < 0.0;
        let to_arc = if faces_slot_mouth { f64::INFINITY } else { to_circle.abs() };
        let distance = to_arc.min(to_slot_side).min(to_slot_end);

        let is_in_slot = offset.cmplt(SLOT_TOP).all();
        if to_circle < 0.0 && !is_in_slot { -distance } else { distance }
    }

    /// Points around the edge of the initial shape, anticlockwise.
    pub fn outline(self) -> Vec<DVec2> {
        match self {
            Self::ReversingVortex => arc(0.0, VORTEX_SEGMENTS),
            Self::SlottedDisc => {
                let mut points = arc(slot_bottom().to_angle() + PI / 2.0, SLOTTED_DISC_SEGMENTS);
                points.push(CENTRE + SLOT_TOP.with_x(-SLOT_TOP.x));
                points.push(CENTRE + SLOT_TOP);
                points
            }
        }
    }
}

/// The point where the right side of the slot meets the circle, relative to the centre.
fn slot_bottom() -> DVec2 {
    dvec2(SLOT_TOP.x, -(RADIUS * RADIUS - SLOT_TOP.x * SLOT_TOP.x).sqrt())
}

/// Points on the circle, except for a gap of `half_gap` radians on each side of its lowest point.
fn arc(half_gap: f64, segments: u32) -> Vec<DVec2> {
    let start = half_gap - PI / 2.0;
    let sweep = TAU - 2.0 * half_gap;
    let angle = |i: u32| start + sweep * f64::from(i) / f64::from(segments);
    (0..=segments).map(|i| CENTRE + RADIUS * DVec2::from_angle(angle(i))).collect()
}
