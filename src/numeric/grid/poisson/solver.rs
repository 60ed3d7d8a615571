//! All the Poisson solvers behind one interface, so that they can be compared iteration by iteration.

use super::conjugate_gradients::ConjugateGradients;
use super::laplacian::Laplacian;
use super::multigrid::Multigrid;
use super::relaxation;
use crate::grid::Field;
use parameter::Choice;

/// The cost of a line search in sweeps: one product with A, and about as much again in dot products.
const LINE_SEARCH_COST: f64 = 2.0;

/// An iterative method for Poisson's equation.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum PoissonMethod {
    /// Relaxation from the old values of the neighbours.
    #[choice("jacobi", "Jacobi")]
    Jacobi,
    /// Relaxation from the newest values of the neighbours.
    #[choice("gauss-seidel", "Gauss–Seidel")]
    GaussSeidel,
    /// Successive over-relaxation, which multiplies each Gauss–Seidel correction by ω.
    #[choice("sor", "Over-relaxation (SOR)")]
    Sor,
    /// Conjugate gradients with no preconditioner.
    #[choice("cg", "Conjugate gradients")]
    ConjugateGradients,
    /// Multigrid V-cycles, each with a line search along its correction.
    #[choice("multigrid", "Multigrid")]
    Multigrid,
    /// Conjugate gradients with a multigrid V-cycle as the preconditioner.
    #[choice("multigrid-cg", "Multigrid-preconditioned CG")]
    MultigridCg,
}

/// A solver for one system A x = b, which takes one iteration at a time.
pub struct PoissonSolver {
    multigrid: Multigrid,
    /// The residual and the last search direction, once a method has needed them.
    conjugate_gradients: Option<ConjugateGradients>,
}

impl PoissonSolver {
    /// Prepares every method for the operator `laplacian`.
    pub fn new(laplacian: Laplacian) -> Self {
        Self { multigrid: Multigrid::new(laplacian), conjugate_gradients: None }
    }

    /// The operator A.
    pub fn laplacian(&self) -> &Laplacian {
        self.multigrid.laplacian()
    }

    /// Improves `x` by one iteration of `method`. Only over-relaxation uses `omega`.
    ///
    /// Conjugate gradients keep their residual between calls. Make a new solver if anything else
    /// has changed `x` or `b`.
    pub fn iterate(&mut self, method: PoissonMethod, omega: f64, x: &mut Field, b: &Field) {
        match method {
            PoissonMethod::Jacobi => relaxation::jacobi(self.laplacian(), x, b),
            PoissonMethod::GaussSeidel => {
                relaxation::successive_over_relaxation(self.laplacian(), x, b, 1.0);
            }
            PoissonMethod::Sor => {
                relaxation::successive_over_relaxation(self.laplacian(), x, b, omega);
            }
            PoissonMethod::ConjugateGradients
            | PoissonMethod::Multigrid
            | PoissonMethod::MultigridCg => self.iterate_with_line_search(method, x, b),
        }
    }

    fn iterate_with_line_search(&mut self, method: PoissonMethod, x: &mut Field, b: &Field) {
        let state = self
            .conjugate_gradients
            .get_or_insert_with(|| ConjugateGradients::new(self.multigrid.laplacian(), x, b));

        let z = if method == PoissonMethod::ConjugateGradients {
            state.residual.clone()
        } else {
            self.multigrid.precondition(&state.residual)
        };

        if method == PoissonMethod::Multigrid {
            state.line_search(self.multigrid.laplacian(), x, z);
        } else {
            state.iterate(self.multigrid.laplacian(), x, z);
        }
    }

    /// The cost of one iteration of `method`, in sweeps over the grid.
    pub fn iteration_cost(&self, method: PoissonMethod) -> f64 {
        match method {
            PoissonMethod::Jacobi | PoissonMethod::GaussSeidel | PoissonMethod::Sor => 1.0,
            PoissonMethod::ConjugateGradients => LINE_SEARCH_COST,
            PoissonMethod::Multigrid | PoissonMethod::MultigridCg => {
                LINE_SEARCH_COST + self.multigrid.cycle_cost()
            }
        }
    }
}
