//! The control points that the bones move, and the weights by which they shape the skin.

use super::anatomy::{ARM_LENGTH, SKIN, tube};
use glam::{DVec3, dvec3};
use lab::Choice;
use physics::control::lattice::{self, Lattice};
use physics::control::skinning::TubeGrid;

/// The box of the free-form deformation, which just contains the arm.
const LATTICE: Lattice = Lattice {
    corner: dvec3(0.0, -0.08, -0.08),
    size: dvec3(ARM_LENGTH, 0.16, 0.16),
    counts: [9, 2, 2],
};
/// The grid of the B-spline's control points.
const SPLINE_CONTROLS: TubeGrid = TubeGrid { sides: 8, rings: 9 };
/// A B-spline runs inside its control points, so they lie at this multiple of the arm's radius.
const SPLINE_RADIUS_FACTOR: f64 = 1.13;

/// The method by which the skin follows the bones.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Deformer {
    #[choice("skinning", "Linear blend skinning")]
    Skinning,
    #[choice("jiggle", "Jiggle springs")]
    Jiggle,
    #[choice("lattice", "Free-form lattice")]
    Lattice,
    #[choice("spline", "B-spline skin")]
    Spline,
    #[choice("elastic", "Elastic skin")]
    Elastic,
}

pub struct Rig {
    pub rest_control_points: Vec<DVec3>,
    /// For each vertex of the skin, the index and the weight of each of its control points.
    weights: Vec<Vec<(usize, f64)>>,
    /// The pairs of control points that are drawn joined.
    pub cage_edges: Vec<[usize; 2]>,
}

impl Rig {
    pub fn new(deformer: Deformer) -> Self {
        match deformer {
            Deformer::Lattice => Self::free_form(),
            Deformer::Spline => Self::b_spline(),
            Deformer::Skinning | Deformer::Jiggle | Deformer::Elastic => Self::per_vertex(),
        }
    }

    /// The vertices of the skin, when the control points are at these positions.
    pub fn deform(&self, control_points: &[DVec3]) -> Vec<DVec3> {
        self.weights.iter().map(|weights| lattice::weighted_sum(weights, control_points)).collect()
    }

    /// A rig in which each vertex of the skin is its own control point.
    fn per_vertex() -> Self {
        Self {
            rest_control_points: tube(SKIN, 1.0),
            weights: (0..SKIN.point_count()).map(|vertex| vec![(vertex, 1.0)]).collect(),
            cage_edges: Vec::new(),
        }
    }

    /// A rig whose control points are a lattice round the arm.
    fn free_form() -> Self {
        let counts = LATTICE.counts;
        let strides = [1, counts[0], counts[0] * counts[1]];
        let mut cage_edges = Vec::new();
        for (point, cell) in LATTICE.indices().enumerate() {
            for axis in 0..3 {
                if cell[axis] + 1 < counts[axis] {
                    cage_edges.push([point, point + strides[axis]]);
                }
            }
        }
        Self {
            rest_control_points: LATTICE.rest_control_points(),
            weights: tube(SKIN, 1.0).into_iter().map(|vertex| LATTICE.weights(vertex)).collect(),
            cage_edges,
        }
    }

    /// A rig in which the skin is a B-spline surface.
    fn b_spline() -> Self {
        let sides = SPLINE_CONTROLS.sides;
        let mut cage_edges = Vec::new();
        for point in sides..SPLINE_CONTROLS.point_count() {
            let next_in_ring = point / sides * sides + (point + 1) % sides;
            let in_previous_ring = point - sides;
            cage_edges.extend([[point, next_in_ring], [point, in_previous_ring]]);
        }
        let vertices = 0..SKIN.point_count();
        Self {
            rest_control_points: tube(SPLINE_CONTROLS, SPLINE_RADIUS_FACTOR),
            weights: vertices
                .map(|vertex| SKIN.b_spline_weights(vertex, SPLINE_CONTROLS))
                .collect(),
            cage_edges,
        }
    }
}
