//! Finite-difference schemes for three model equations, on a line 1 m long.
//!
//! ```text
//! advection    ∂u/∂t + c ∂u/∂x = 0     with periodic ends
//! heat         ∂u/∂t = D ∂²u/∂x²       with insulated ends
//! waves        ∂²u/∂t² = c² ∂²u/∂x²    with fixed ends
//! ```
//!
//! A step depends on only one dimensionless number. For advection and waves it is the Courant number
//! C = c Δt / Δx, and for heat it is the diffusion number r = D Δt / Δx². See LeVeque, "Finite
//! Difference Methods for Ordinary and Partial Differential Equations", chapters 9 and 10.

pub mod exact;
pub mod von_neumann;

use numeric::grid::{BoundaryCondition, Field, advection, row};
use parameter::Choice;

/// The partial differential equation that is solved.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Equation {
    /// The linear advection equation, which moves a shape without changing it.
    #[choice("advection", "Advection")]
    Advection,
    /// The heat equation, which smooths a shape out.
    #[choice("heat", "Heat")]
    Heat,
    /// The wave equation, which sends half of a shape in each direction.
    #[choice("wave", "Wave")]
    Wave,
}

/// A scheme for the advection equation.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum AdvectionMethod {
    /// First-order upwind differences, which are stable for C ≤ 1.
    #[choice("upwind", "Upwind")]
    Upwind,
    /// Forward in time and centred in space (FTCS), which is unstable at any step.
    #[choice("centred", "Centred")]
    Centred,
    /// The second-order Lax–Wendroff scheme, which is stable for C ≤ 1.
    #[choice("lax-wendroff", "Lax–Wendroff")]
    LaxWendroff,
    /// Linear interpolation at the departure point, which is stable at any step.
    #[choice("semi-lagrangian", "Semi-Lagrangian")]
    SemiLagrangian,
}

/// A scheme for the heat equation.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum DiffusionMethod {
    /// Forward Euler, which is stable for r ≤ ½.
    #[choice("explicit", "Explicit")]
    Explicit,
    /// Backward Euler, which is stable at any step.
    #[choice("implicit", "Implicit")]
    Implicit,
}

/// An equation, together with the method that steps it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scheme {
    /// The advection equation, by the given method.
    Advection(AdvectionMethod),
    /// The heat equation, by the given method.
    Heat(DiffusionMethod),
    /// The wave equation, by velocity Verlet, which is stable for C ≤ 1.
    Wave,
}

/// The numerical solution at one instant.
#[derive(Debug, Clone)]
pub struct Solution {
    /// The value at the centre of each cell.
    pub u: Vec<f64>,
    /// The velocity ∂u/∂t multiplied by Δt. It stays zero except in the wave equation.
    pub velocity: Vec<f64>,
}

impl Solution {
    /// The values `u`, with no velocity.
    pub fn at_rest(u: Vec<f64>) -> Self {
        Self { velocity: vec![0.0; u.len()], u }
    }

    /// The solution one step later. `number` is the Courant number, or for heat the diffusion number.
    pub fn after_step(&self, scheme: Scheme, number: f64) -> Self {
        match scheme {
            Scheme::Advection(method) => Self::at_rest(advect(&self.u, method, number)),
            Scheme::Heat(method) => Self::at_rest(diffuse(&self.u, method, number)),
            Scheme::Wave => self.after_wave_step(number),
        }
    }

    /// A step of velocity Verlet, at the Courant number `c`: a half kick, a drift and a half kick.
    fn after_wave_step(&self, c: f64) -> Self {
        let half_kick = |u: &[f64]| {
            row::apply_stencil(u, BoundaryCondition::Dirichlet(0.0), &|left, u, right| {
                c * c / 2.0 * (left - 2.0 * u + right)
            })
        };
        let midpoint_velocity = add(&self.velocity, &half_kick(&self.u));
        let u = add(&self.u, &midpoint_velocity);
        let velocity = add(&midpoint_velocity, &half_kick(&u));
        Self { u, velocity }
    }
}

fn add(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

/// One step of advection to the right, at the Courant number `c`.
fn advect(old: &[f64], method: AdvectionMethod, c: f64) -> Vec<f64> {
    // Computes each new value from the old ones on its left, in its own cell, and on its right.
    let apply = |stencil: &dyn Fn(f64, f64, f64) -> f64| {
        row::apply_stencil(old, BoundaryCondition::Periodic, stencil)
    };
    match method {
        AdvectionMethod::Upwind => apply(&|left, u, _| u - c * (u - left)),
        AdvectionMethod::Centred => apply(&|left, u, right| u - c / 2.0 * (right - left)),
        AdvectionMethod::LaxWendroff => apply(&|left, u, right| {
            u - c / 2.0 * (right - left) + c * c / 2.0 * (left - 2.0 * u + right)
        }),
        AdvectionMethod::SemiLagrangian => periodic_semi_lagrangian(old, c),
    }
}

/// A semi-Lagrangian step in which each departure point wraps around the ends of the line.
fn periodic_semi_lagrangian(old: &[f64], c: f64) -> Vec<f64> {
    let field = row::to_field(old, BoundaryCondition::Periodic);
    let along = Field::from_fn(field.layout, |cell| {
        let x = f64::from(cell.x);
        let departure_point = (x - c).rem_euclid(old.len() as f64);
        x - departure_point
    });
    let displacement = [along, Field::zero(field.layout)];
    advection::semi_lagrangian(&field, &displacement).iter().collect()
}

/// One step of the heat equation, at the diffusion number `r`.
fn diffuse(old: &[f64], method: DiffusionMethod, r: f64) -> Vec<f64> {
    match method {
        DiffusionMethod::Explicit => {
            row::apply_stencil(old, BoundaryCondition::Neumann, &|left, u, right| {
                u + r * (left - 2.0 * u + right)
            })
        }
        DiffusionMethod::Implicit => {
            row::solve_helmholtz(&vec![1.0; old.len()], r, None, old.to_vec())
        }
    }
}
