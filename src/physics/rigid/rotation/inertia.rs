//! The inertia tensor, I = Σ m (|r|² 1 − r rᵀ), and its principal axes.

use glam::{DMat3, DVec3};
use nalgebra::DMatrix;

/// Of a point mass at `r`. It is also what a body's tensor gains when it is taken about a point
/// that is `r` from its centre of mass: the parallel-axis theorem.
pub fn of_point(mass: f64, r: DVec3) -> DMat3 {
    let outer = DMat3::from_cols(r * r.x, r * r.y, r * r.z);
    (DMat3::IDENTITY * r.length_squared() - outer) * mass
}

/// The frame in which a tensor is diagonal.
#[derive(Debug, Clone, Copy)]
pub struct Principal {
    /// The least first.
    pub moments: DVec3,
    /// As the columns of a rotation.
    pub axes: DMat3,
}

impl Principal {
    /// Along a principal axis Iω is parallel to ω, so the axes are the eigenvectors of I.
    pub fn of(tensor: DMat3) -> Self {
        let eigen = DMatrix::from_fn(3, 3, |row, column| tensor.col(column)[row]).symmetric_eigen();
        let values = DVec3::from_slice(eigen.eigenvalues.as_slice());
        let first = values.min_position();
        let [a, b] = [(first + 1) % 3, (first + 2) % 3];
        let order = if values[a] <= values[b] { [first, a, b] } else { [first, b, a] };
        let [least, middle, _] =
            order.map(|i| DVec3::from_slice(&eigen.eigenvectors.as_slice()[3 * i..]));
        Self {
            moments: order.map(|i| values[i]).into(),
            // Euler's equations hold in a right-handed frame.
            axes: DMat3::from_cols(least, middle, least.cross(middle)),
        }
    }

    /// Which axis is nearest to a direction, and the end of it that is.
    pub fn nearest(&self, direction: DVec3) -> (usize, DVec3) {
        let along = self.axes.transpose() * direction;
        let index = along.abs().max_position();
        (index, self.axes.col(index) * along[index].signum())
    }
}

/// A uniform box or wheel, centred on the origin.
#[derive(Debug, Clone, Copy)]
pub struct Solid {
    /// Half of its extent along each axis.
    pub half: DVec3,
    /// Whether it is a wheel, round about z.
    pub is_round: bool,
}

impl Solid {
    /// The one with these moments about x, y and z: a wheel if the first two are equal. Where one
    /// moment exceeds the sum of the others, as no real body's can, it is left flat.
    pub fn with_moments(moments: DVec3, mass: f64) -> Self {
        // The means of x², y² and z² over the body.
        let spread = (moments.element_sum() / 2.0 - moments).max(DVec3::ZERO) / mass;
        let is_round = moments.x == moments.y;
        let across = if is_round { 4.0 } else { 3.0 };
        Self { half: (spread * DVec3::new(across, across, 3.0)).map(f64::sqrt), is_round }
    }

    pub fn corner(&self) -> DVec3 {
        if self.is_round { self.half.with_y(0.0) } else { self.half }
    }

    pub fn contains(&self, point: DVec3) -> bool {
        point.abs().cmple(self.half).all()
            && (!self.is_round || point.truncate().length() <= self.half.x)
    }
}
