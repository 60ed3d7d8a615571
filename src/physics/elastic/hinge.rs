//! Bending: C is the angle between two triangles that share an edge.
//! The gradient is that of Bridson, Marino and Fedkiw, "Simulation of clothing with folds and wrinkles" (2003).

use super::{Condition, Conditions, Pattern};
use glam::DVec3;

#[derive(Debug, Clone, Copy)]
pub struct Hinge {
    /// The edge's two ends, and then the far corner of each triangle.
    pub nodes: [u32; 4],
    pub stiffness: f64,
}

impl Condition<4> for Hinge {
    fn joins(&self) -> ([u32; 4], f64) {
        (self.nodes, self.stiffness)
    }

    #[inline(always)]
    fn measure(&self, [from, to, left, right]: [DVec3; 4]) -> (f64, [DVec3; 4]) {
        let (edge, length) = (to - from, from.distance(to));
        let normals = [edge.cross(left - from), (right - from).cross(edge)];
        // A triangle that has been squashed flat has no angle to give.
        if normals
            .iter()
            .any(|normal| normal.length_squared() <= 1e-8 * edge.dot(edge) * edge.dot(edge))
        {
            return (0.0, [DVec3::ZERO; 4]);
        }
        let angle = libm::atan2(
            normals[1].cross(normals[0]).dot(edge) / length,
            normals[0].dot(normals[1]),
        );
        // A far corner turns its triangle by its move over its height. The ends share the reaction.
        let [on_left, on_right] = normals.map(|normal| normal * (length / normal.length_squared()));
        let [a, b] = [left, right].map(|corner| (corner - from).dot(edge) / (length * length));
        let on_to = -a * on_left - b * on_right;
        (angle, [-on_left - on_right - on_to, on_to, on_left, on_right])
    }
}

impl Hinge {
    /// Together they store ½ D κ² for each unit of area, where D is the `rigidity`.
    pub fn all(pattern: &Pattern, rigidity: f64, damping: f64) -> Conditions<Self, 4> {
        let hinge = |nodes: [u32; 4]| {
            let [from, to, left, right] = nodes.map(|node| pattern.rest[node as usize]);
            let area = (to - from).perp_dot(left - right).abs() / 2.0;
            Self { nodes, stiffness: rigidity * from.distance_squared(to) / area }
        };
        Conditions::new(pattern.joints().iter().map(|joint| hinge(joint.nodes)).collect(), damping)
    }
}
