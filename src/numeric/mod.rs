//! Integrators, solvers and random numbers. Nothing here knows any physics.

pub mod contour;
pub mod implicit;
pub mod integrator;
pub mod newton;
pub mod ode;
pub mod random;
pub mod runge_kutta;
pub mod stability;
pub mod statistics;
pub mod symplectic;

pub use integrator::{Integrator, Method};
pub use newton::NoSolution;
pub use ode::{Mechanical, Ode};
pub use random::Random;
