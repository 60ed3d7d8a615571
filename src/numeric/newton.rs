//! Newton's method for the equation inside an implicit step. The Jacobian is dense and comes from
//! finite differences, which suits systems of a few unknowns.

use super::NoSolution;
use nalgebra::{DMatrix, DVector};

/// Writes the slope at a point into its second argument.
pub type Slope<'a> = dyn FnMut(&[f64], &mut [f64]) + 'a;

/// A few do, near a solution. Where the near one has vanished, it may wander long to find another.
const MOST_ITERATIONS: usize = 300;
/// Each iteration about squares the error, so after a correction this small only rounding is left.
const LAST_CORRECTION: f64 = 1e-7;
/// √ε, which balances a finite difference's truncation against its rounding.
const NUDGE: f64 = 1.5e-8;
/// Below this size a nudge would underflow.
const SMALLEST_SCALE: f64 = 1e-290;

/// Replaces `y` by the z that solves z = y + h · slope(z). The answer is found relative to its
/// own size, or to `least_size` if the slope is too noisy to tell smaller values apart.
pub fn implicit_advance(
    y: &mut [f64],
    h: f64,
    least_size: f64,
    slope: &mut Slope,
) -> Result<(), NoSolution> {
    let start = DVector::from_column_slice(y);
    let least_size = least_size.max(start.amax()).max(SMALLEST_SCALE);
    let mut z = start.clone();
    let mut f = DVector::zeros(y.len());
    for _ in 0..MOST_ITERATIONS {
        slope(z.as_slice(), f.as_mut_slice());
        let residual = &z - &start - &f * h;
        // From rest, only the residual tells how large the answer will be.
        let scale = if z.amax() > 0.0 { z.amax() } else { residual.amax() };
        let nudge = NUDGE * scale.max(least_size);
        let matrix = DMatrix::identity(y.len(), y.len()) - jacobian(slope, &z, &f, nudge) * h;
        let correction = matrix.lu().solve(&residual).ok_or(NoSolution::Newton)?;
        z -= &correction;
        if !z.iter().all(|z| z.is_finite()) {
            break;
        }
        if correction.amax() <= LAST_CORRECTION * z.amax().max(least_size) {
            y.copy_from_slice(z.as_slice());
            return Ok(());
        }
    }
    Err(NoSolution::Newton)
}

/// ∂slope/∂z, a column for each nudged unknown. `f` is the slope at `z` itself.
fn jacobian(slope: &mut Slope, z: &DVector<f64>, f: &DVector<f64>, nudge: f64) -> DMatrix<f64> {
    let mut matrix = DMatrix::zeros(z.len(), z.len());
    let mut nudged_slope = f.clone();
    for column in 0..z.len() {
        let mut nudged = z.clone();
        nudged[column] += nudge;
        slope(nudged.as_slice(), nudged_slope.as_mut_slice());
        matrix.set_column(column, &((&nudged_slope - f) / nudge));
    }
    matrix
}
