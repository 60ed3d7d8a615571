//! The integrators as a choice that any scene can offer.

use super::{Choice, Progress};
use crate::draw::text;
use crate::numeric::{Method, NoSolution};

impl Choice for Method {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::Euler, "euler", "Euler"),
        (Self::SymplecticEuler, "symplectic-euler", "Symplectic Euler"),
        (Self::BackwardEuler, "backward-euler", "Backward Euler"),
        (Self::Midpoint, "midpoint", "Midpoint"),
        (Self::Trapezoidal, "trapezoidal", "Trapezoidal"),
        (Self::Verlet, "verlet", "Verlet"),
        (Self::Rk4, "rk4", "Runge–Kutta 4"),
    ];
}

impl From<NoSolution> for Progress {
    fn from(_: NoSolution) -> Self {
        Self::Failed(text!(
            "run.no_solution",
            "Newton's method found no solution for the step. Try a smaller time step."
        ))
    }
}
