//! A state carried through time by a chosen method.

use super::newton::NoSolution;
use super::ode::{Mechanical, Watched};
use super::runge_kutta::{EULER, MIDPOINT, RK4};
use super::{implicit, symplectic};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Euler,
    SymplecticEuler,
    BackwardEuler,
    Midpoint,
    Trapezoidal,
    Verlet,
    Rk4,
}

impl Method {
    pub fn is_implicit(self) -> bool {
        matches!(self, Self::BackwardEuler | Self::Trapezoidal)
    }
}

#[derive(Clone)]
pub struct Integrator {
    pub method: Method,
    pub dt: f64,
    steps: u64,
    evaluations: u64,
    state: Vec<f64>,
    previous: Vec<f64>,
    scratch: Vec<f64>,
    /// Whether `scratch` holds the present acceleration, left there by Verlet's last step.
    knows_acceleration: bool,
}

impl Integrator {
    pub fn new(method: Method, dt: f64, positions: &[f64], velocities: &[f64]) -> Self {
        let state = [positions, velocities].concat();
        Self {
            method,
            dt,
            steps: 0,
            evaluations: 0,
            previous: state.clone(),
            scratch: vec![0.0; positions.len()],
            state,
            knows_acceleration: false,
        }
    }

    /// Takes one step, or leaves the state as it was.
    pub fn step(&mut self, system: &mut dyn Mechanical) -> Result<(), NoSolution> {
        std::mem::swap(&mut self.previous, &mut self.state);
        // Verlet moves many bodies, where a copy would cost a tenth of the step. The rest work in place.
        if self.method != Method::Verlet {
            self.state.copy_from_slice(&self.previous);
        }
        let mut evaluations = 0;
        let observer = |_: &[f64], _: &[f64], _: &[f64]| evaluations += 1;
        let outcome = self.apply_method(&mut Watched { system, observer });
        self.evaluations += evaluations;
        self.steps += 1;
        outcome.inspect_err(|_| self.undo())
    }

    fn apply_method(&mut self, system: &mut impl Mechanical) -> Result<(), NoSolution> {
        let (t, h) = (self.time(), self.dt);
        let (y, scratch) = (&mut self.state, &mut self.scratch);
        match self.method {
            Method::Euler => EULER.step(system, t, h, y, scratch),
            Method::Midpoint => MIDPOINT.step(system, t, h, y, scratch),
            Method::Rk4 => RK4.step(system, t, h, y, scratch),
            Method::BackwardEuler => implicit::backward_euler(system, t, h, y)?,
            Method::Trapezoidal => implicit::trapezoidal(system, t, h, y)?,
            Method::SymplecticEuler => symplectic::euler(system, t, h, y, scratch),
            Method::Verlet => {
                if !std::mem::replace(&mut self.knows_acceleration, true) {
                    let (x, v) = self.previous.split_at(scratch.len());
                    system.acceleration(t, x, v, scratch);
                }
                symplectic::verlet(system, t, h, &self.previous, y, scratch)?;
            }
        }
        Ok(())
    }

    /// Takes back the last step, so that a run that blew up can rest on its last good state.
    pub fn undo(&mut self) {
        self.state.copy_from_slice(&self.previous);
        self.steps -= 1;
        self.forget_forces();
    }

    /// Call this when the force law has changed.
    pub fn forget_forces(&mut self) {
        self.knows_acceleration = false;
    }

    /// Whether the last force evaluation was made at the present positions.
    pub fn forces_are_current(&self) -> bool {
        self.knows_acceleration
    }

    /// A count times `dt`, so rounding does not pile up as it would in a running sum.
    pub fn time(&self) -> f64 {
        self.steps as f64 * self.dt
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    pub fn positions(&self) -> &[f64] {
        &self.state[..self.state.len() / 2]
    }

    /// The positions and the velocities before the last step.
    pub fn previous(&self) -> (&[f64], &[f64]) {
        self.previous.split_at(self.previous.len() / 2)
    }

    pub fn velocities(&self) -> &[f64] {
        &self.state[self.state.len() / 2..]
    }

    /// For kicks between steps, in systems whose forces do not depend on velocity.
    pub fn velocities_mut(&mut self) -> &mut [f64] {
        self.positions_and_velocities_mut().1
    }

    pub fn positions_and_velocities_mut(&mut self) -> (&[f64], &mut [f64]) {
        let half = self.state.len() / 2;
        let (positions, velocities) = self.state.split_at_mut(half);
        (positions, velocities)
    }

    pub fn place(&mut self, positions: &[f64], velocities: &[f64]) {
        self.state = [positions, velocities].concat();
        self.forget_forces();
    }
}
