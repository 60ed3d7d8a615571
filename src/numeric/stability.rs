//! Linear stability, measured by running a method rather than looked up in a formula.

use super::contour;
use super::{Integrator, Mechanical, Method};
use glam::{DMat2, DVec2};
use std::f64::consts::FRAC_PI_2;

/// The test equation x″ = sum · x′ − product · x, given by the sum and product of its roots λ.
#[derive(Clone, Copy)]
pub struct TestEquation {
    pub sum: f64,
    pub product: f64,
}

impl Mechanical for TestEquation {
    fn acceleration(&mut self, _t: f64, x: &[f64], v: &[f64], a: &mut [f64]) {
        a[0] = self.sum * v[0] - self.product * x[0];
    }

    fn depends_on_velocity(&self) -> bool {
        self.sum != 0.0
    }
}

/// On a linear equation a step is a matrix, and stepping (1, 0) and (0, 1) gives its columns.
pub fn step_matrix(method: Method, h: f64, mut equation: TestEquation) -> Option<DMat2> {
    let mut column = |x, v| {
        let mut integrator = Integrator::new(method, h, &[x], &[v]);
        integrator.step(&mut equation).ok()?;
        Some(DVec2::new(integrator.positions()[0], integrator.velocities()[0]))
    };
    Some(DMat2::from_cols(column(1.0, 0.0)?, column(0.0, 1.0)?))
}

/// The factor by which each step multiplies the amplitude in the long run. Above 1 is unstable.
pub fn growth_per_step(method: Method, h: f64, equation: TestEquation) -> f64 {
    step_matrix(method, h, equation).map_or(f64::INFINITY, largest_eigenvalue)
}

/// The size of the larger eigenvalue.
fn largest_eigenvalue(matrix: DMat2) -> f64 {
    let [a, c, b, d] = matrix.to_cols_array();
    // Written in a − d, since trace² − 4 det cancels when the step is small.
    let discriminant = (a - d) * (a - d) + 4.0 * b * c;
    if discriminant < 0.0 {
        matrix.determinant().sqrt()
    } else {
        ((a + d).abs() + discriminant.sqrt()) / 2.0
    }
}

/// The outlines of the region of hλ in which `method` does not grow, for the test equation with
/// roots λ and its conjugate. For Runge–Kutta methods this is the usual region |R(hλ)| ≤ 1.
pub fn region(method: Method) -> Vec<Vec<DVec2>> {
    // The tangent keeps the grid fine near the origin and lets it reach far out.
    let stretch = |u: f64| 3.0 * libm::tan(FRAC_PI_2 * u);
    let to_plane = |point: DVec2| DVec2::new(stretch(point.x), stretch(point.y));
    let is_stable = |point| {
        let z = to_plane(point);
        let equation = TestEquation { sum: 2.0 * z.x, product: z.length_squared() };
        growth_per_step(method, 1.0, equation) <= 1.0
    };
    let outlines = contour::outlines(0.995, 128, is_stable);
    outlines.into_iter().map(|outline| outline.into_iter().map(to_plane).collect()).collect()
}
