//! Shapes that follow a few control points, as weighted means of them.

use glam::DVec3;

/// Bernstein's weights for `count` points in a row, at a `share` of the way. They add up to 1, and
/// evenly spaced points give back that share. So a lattice at rest changes nothing.
pub fn bernstein(count: usize, share: f64) -> Vec<f64> {
    let mut weights = vec![1.0];
    for _ in 1..count {
        let at = |i: usize| weights.get(i).copied().unwrap_or(0.0);
        weights = (0..=weights.len())
            .map(|i| (1.0 - share) * at(i) + share * at(i.wrapping_sub(1)))
            .collect();
    }
    weights
}

/// The weights of a cubic B-spline for four points in a row, between the middle two.
pub fn b_spline(share: f64) -> [f64; 4] {
    let [s, r] = [share, 1.0 - share];
    [r * r * r, 4.0 - 3.0 * s * s * (2.0 - s), 4.0 - 3.0 * r * r * (2.0 - r), s * s * s]
        .map(|weight| weight / 6.0)
}

/// A free-form deformation: a box of space that bends, with all that is in it.
/// Sederberg and Parry, Computer Graphics 20, 151 (1986).
#[derive(Debug, Clone, Copy)]
pub struct Lattice {
    pub corner: DVec3,
    pub size: DVec3,
    pub counts: [usize; 3],
}

impl Lattice {
    /// Along x first, then y, then z.
    pub fn indices(&self) -> impl Iterator<Item = [usize; 3]> {
        let [across, deep, high] = self.counts;
        (0..across * deep * high).map(move |i| [i % across, i / across % deep, i / (across * deep)])
    }

    pub fn at_rest(&self) -> Vec<DVec3> {
        let share = |index: [usize; 3]| {
            DVec3::from_array(
                [0, 1, 2].map(|axis| index[axis] as f64 / (self.counts[axis] - 1) as f64),
            )
        };
        self.indices().map(|index| self.corner + self.size * share(index)).collect()
    }

    /// How much each control point has to say about a point.
    pub fn weights(&self, point: DVec3) -> Vec<(usize, f64)> {
        let shares = (point - self.corner) / self.size;
        let [x, y, z] = [0, 1, 2].map(|axis| bernstein(self.counts[axis], shares[axis]));
        self.indices().map(|[i, j, k]| x[i] * y[j] * z[k]).enumerate().collect()
    }
}

pub fn blend(weights: &[(usize, f64)], controls: &[DVec3]) -> DVec3 {
    weights.iter().map(|&(control, weight)| weight * controls[control]).sum()
}
