//! Methods that use the slope at the end of the step, and so must solve for it.

use super::newton::implicit_advance;
use super::ode::{NoSolution, Ode, advance};

/// y₁ = y₀ + h f(t + h, y₁).
pub fn backward_euler(ode: &mut dyn Ode, t: f64, h: f64, y: &mut [f64]) -> Result<(), NoSolution> {
    implicit_advance(y, h, 0.0, &mut |y, slope| ode.derivative(t + h, y, slope))
}

/// y₁ = y₀ + ½h (f(t, y₀) + f(t + h, y₁)): half a step of Euler, then half of backward Euler.
pub fn trapezoidal(ode: &mut dyn Ode, t: f64, h: f64, y: &mut [f64]) -> Result<(), NoSolution> {
    let mut slope = vec![0.0; y.len()];
    ode.derivative(t, y, &mut slope);
    advance(y, h / 2.0, &slope);
    implicit_advance(y, h / 2.0, 0.0, &mut |y, slope| ode.derivative(t + h, y, slope))
}
