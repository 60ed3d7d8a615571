//! Constrained trajectory optimisation by the augmented Lagrangian method.
//!
//! Each constraint c joins the costs as one more square, with a penalty ρ and a shift s. An
//! inequality counts only while c + s < 0. The objective is
//!
//! ```text
//! Σ cost² + ρ Σ (c + s)²
//! ```
//!
//! The Levenberg–Marquardt method minimises it. Whenever that has converged, each shift is updated,
//! s ← s + c, until the constraints hold. The shift is the Lagrange multiplier, scaled by the penalty.
//! See Nocedal and Wright, *Numerical Optimization*, chapters 10 and 17.

use crate::banded::BandedMatrix;
use crate::trajectory::{Term, Trajectory, TrajectoryProblem};
use parameter::Choice;

/// The largest violation of a constraint that counts as none, in the problem's units.
const CONSTRAINT_TOLERANCE: f64 = 1e-6;
/// A step that lowers the objective by less than this fraction of it has reached the minimum.
const OBJECTIVE_TOLERANCE: f64 = 1e-12;
/// While constraints are violated, a rough minimum will do. A step must then gain this fraction of
/// the objective, or of the penalty for the worst violation if that is less.
const ROUGH_TOLERANCE: f64 = 1e-3;

const INITIAL_PENALTY: f64 = 0.1;
/// Constraints that are still violated at this penalty are taken to be infeasible.
const MAX_PENALTY: f64 = 1e7;
/// The penalty grows by this factor unless the violation has fallen to `REQUIRED_REDUCTION` of itself.
const PENALTY_GROWTH: f64 = 3.0;
const REQUIRED_REDUCTION: f64 = 0.5;

/// The damping starts high, since the first guess may be far from the solution.
const INITIAL_DAMPING: f64 = 1.0;
const MIN_DAMPING: f64 = 1e-15;
const MAX_DAMPING: f64 = 1e3;
/// The number of times that one step may raise the damping before it gives up.
const MAX_ATTEMPTS: usize = 24;

/// The step of the central differences that give the Jacobian, in the units of the coordinates.
const DIFFERENCE_STEP: f64 = 1e-5;

/// The way in which each step's direction is chosen.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum SearchDirection {
    /// The damped Gauss–Newton step, which uses the curvature JᵀJ.
    #[choice("gauss-newton", "Gauss–Newton")]
    GaussNewton,
    /// A step against the gradient, which ignores the curvature.
    #[choice("gradient", "Gradient descent")]
    SteepestDescent,
}

/// The state of the optimisation after an iteration.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OptimiserStatus {
    /// More iterations are needed.
    Improving,
    /// The trajectory is a local minimum, and satisfies the constraints.
    Converged,
    /// No trajectory near this one satisfies the constraints.
    Infeasible,
}

/// An optimisation in progress. The caller keeps the trajectory, and iterates.
#[derive(Debug, Clone)]
pub struct TrajectoryOptimiser {
    direction: SearchDirection,
    /// For each of the trajectory's values, whether it may change.
    is_free: Vec<bool>,
    /// The frames whose terms depend on a free value.
    active_frames: Vec<ActiveFrame>,
    /// The penalty ρ.
    penalty: f64,
    /// The damping λ, as a fraction of the largest curvature. More damping gives a shorter step.
    damping: f64,
    /// The largest violation when the shifts were last updated.
    last_violation: f64,
}

#[derive(Debug, Clone)]
struct ActiveFrame {
    frame: usize,
    /// The shift s of each of the frame's terms.
    shifts: Vec<f64>,
}

/// The Gauss–Newton equations JᵀJ Δx = −Jᵀr, for the residuals r and their Jacobian J.
struct NormalEquations {
    /// The matrix JᵀJ. It is banded, because a frame's terms involve only its neighbours.
    matrix: BandedMatrix,
    /// The vector −Jᵀr, which points against the gradient.
    right_side: Vec<f64>,
}

/// The derivatives of one frame's terms with respect to one of the trajectory's values.
struct JacobianColumn {
    /// The index of that value.
    index: usize,
    derivatives: Vec<f64>,
}

impl TrajectoryOptimiser {
    /// Prepares to optimise those values of `trajectory` for which `is_free` is true.
    pub fn new(
        problem: &dyn TrajectoryProblem,
        trajectory: &Trajectory,
        is_free: Vec<bool>,
        direction: SearchDirection,
    ) -> Self {
        let pose_size = trajectory.pose_size;
        let can_move = |frame: usize| is_free[frame * pose_size..][..pose_size].contains(&true);

        let mut active_frames = Vec::new();
        for frame in 0..=trajectory.last_frame() {
            if trajectory.stencil_frames(frame).into_iter().any(can_move) {
                let shifts = vec![0.0; trajectory.terms_at(problem, frame).len()];
                active_frames.push(ActiveFrame { frame, shifts });
            }
        }

        Self {
            direction,
            is_free,
            active_frames,
            penalty: INITIAL_PENALTY,
            damping: INITIAL_DAMPING,
            last_violation: f64::INFINITY,
        }
    }

    /// Takes one step that lowers the objective. At a minimum, it updates the multipliers.
    pub fn iterate(
        &mut self,
        problem: &dyn TrajectoryProblem,
        trajectory: &mut Trajectory,
    ) -> OptimiserStatus {
        let objective = self.objective(problem, trajectory);
        let decrease = self.levenberg_marquardt_step(problem, trajectory, objective);
        let violation = self.max_violation(problem, trajectory);

        let rough_threshold = (ROUGH_TOLERANCE * objective)
            .min(ROUGH_TOLERANCE * self.penalty * violation * violation);
        if decrease > OBJECTIVE_TOLERANCE * objective + rough_threshold {
            return OptimiserStatus::Improving;
        }
        if violation <= CONSTRAINT_TOLERANCE {
            return OptimiserStatus::Converged;
        }
        if self.penalty >= MAX_PENALTY {
            return OptimiserStatus::Infeasible;
        }

        self.update_multipliers(problem, trajectory, violation);
        OptimiserStatus::Improving
    }

    /// Raises the damping λ until a step lowers the objective, and takes that step.
    /// Returns the decrease of the objective.
    fn levenberg_marquardt_step(
        &mut self,
        problem: &dyn TrajectoryProblem,
        trajectory: &mut Trajectory,
        objective: f64,
    ) -> f64 {
        let equations = self.normal_equations(problem, trajectory);
        for _ in 0..MAX_ATTEMPTS {
            if let Some(step) = self.solve_damped(&equations) {
                let mut trial = trajectory.clone();
                for (value, change) in trial.values.iter_mut().zip(step) {
                    *value += change;
                }

                let decrease = objective - self.objective(problem, &trial);
                if decrease >= 0.0 {
                    *trajectory = trial;
                    self.damping = (self.damping / 2.0).max(MIN_DAMPING);
                    return decrease;
                }
            }
            self.damping = (4.0 * self.damping).min(MAX_DAMPING);
        }
        0.0
    }

    /// Solves (JᵀJ + λI) Δx = −Jᵀr. Leaving out JᵀJ gives a step of steepest descent.
    fn solve_damped(&self, equations: &NormalEquations) -> Option<Vec<f64>> {
        let size = equations.right_side.len();
        let max_curvature = (0..size).map(|i| equations.matrix.entry(i, i)).fold(0.0, f64::max);
        let lambda = self.damping * max_curvature;

        let mut matrix = match self.direction {
            SearchDirection::GaussNewton => equations.matrix.clone(),
            SearchDirection::SteepestDescent => BandedMatrix::zero(size, 0),
        };
        for i in 0..size {
            *matrix.entry_mut(i, i) += lambda;
        }
        matrix.solve(equations.right_side.clone())
    }

    /// The factor that turns a term's shifted value into a residual, whose square is in the objective.
    fn residual_scale(&self, term: Term, shift: f64) -> f64 {
        match term {
            Term::Cost(_) => 1.0,
            Term::Inequality(value) if value + shift > 0.0 => 0.0,
            Term::Equality(_) | Term::Inequality(_) => self.penalty.sqrt(),
        }
    }

    /// The augmented Lagrangian: the sum of the squared residuals, averaged over time.
    fn objective(&self, problem: &dyn TrajectoryProblem, trajectory: &Trajectory) -> f64 {
        let mut sum = 0.0;
        for active in &self.active_frames {
            let weight = trajectory.quadrature_weight(active.frame);
            let terms = trajectory.terms_at(problem, active.frame);
            for (term, &shift) in terms.into_iter().zip(&active.shifts) {
                let residual = self.residual_scale(term, shift) * (term.value() + shift);
                sum += weight * residual * residual;
            }
        }
        sum
    }

    fn normal_equations(
        &self,
        problem: &dyn TrajectoryProblem,
        trajectory: &Trajectory,
    ) -> NormalEquations {
        let size = trajectory.values.len();
        // A frame's terms couple three poses.
        let bandwidth = 3 * trajectory.pose_size - 1;
        let mut matrix = BandedMatrix::zero(size, bandwidth);
        let mut right_side = vec![0.0; size];
        let mut scratch = trajectory.clone();

        for active in &self.active_frames {
            let weight = trajectory.quadrature_weight(active.frame);
            let jacobian = self.frame_jacobian(problem, &mut scratch, active.frame);

            for (k, term) in trajectory.terms_at(problem, active.frame).into_iter().enumerate() {
                let shift = active.shifts[k];
                let scale = self.residual_scale(term, shift);
                let residual = scale * (term.value() + shift);

                // Add this residual's part of −Jᵀr, and of the lower triangle of JᵀJ.
                for (i, first) in jacobian.iter().enumerate() {
                    let weighted = weight * scale * first.derivatives[k];
                    right_side[first.index] -= weighted * residual;
                    for second in &jacobian[..=i] {
                        *matrix.entry_mut(first.index, second.index) +=
                            weighted * scale * second.derivatives[k];
                    }
                }
            }
        }
        NormalEquations { matrix, right_side }
    }

    /// The derivatives of a frame's terms with respect to each free value of its three poses.
    fn frame_jacobian(
        &self,
        problem: &dyn TrajectoryProblem,
        trajectory: &mut Trajectory,
        frame: usize,
    ) -> Vec<JacobianColumn> {
        let start = frame.saturating_sub(1) * trajectory.pose_size;
        let end = trajectory.values.len().min((frame + 2) * trajectory.pose_size);

        let mut columns = Vec::new();
        for index in (start..end).filter(|&index| self.is_free[index]) {
            let derivatives = central_differences(problem, trajectory, frame, index);
            columns.push(JacobianColumn { index, derivatives });
        }
        columns
    }

    /// The largest violation of a constraint in the active frames.
    fn max_violation(&self, problem: &dyn TrajectoryProblem, trajectory: &Trajectory) -> f64 {
        let frames = self.active_frames.iter();
        let terms = frames.flat_map(|active| trajectory.terms_at(problem, active.frame));
        terms.map(Term::violation).fold(0.0, f64::max)
    }

    /// Updates the shifts, and raises the penalty if the last update did too little.
    fn update_multipliers(
        &mut self,
        problem: &dyn TrajectoryProblem,
        trajectory: &Trajectory,
        violation: f64,
    ) {
        let is_too_slow = violation > REQUIRED_REDUCTION * self.last_violation;
        let growth = if is_too_slow { PENALTY_GROWTH } else { 1.0 };

        // Dividing by the growth keeps each multiplier, ρ s, as the penalty changes.
        for active in &mut self.active_frames {
            let terms = trajectory.terms_at(problem, active.frame);
            for (term, shift) in terms.into_iter().zip(&mut active.shifts) {
                *shift = match term {
                    Term::Cost(_) => 0.0,
                    Term::Equality(value) => (*shift + value) / growth,
                    Term::Inequality(value) => (*shift + value).min(0.0) / growth,
                };
            }
        }
        self.penalty *= growth;
        self.last_violation = violation;
    }
}

/// The derivatives of a frame's terms with respect to the trajectory's value at `index`.
/// That value is perturbed, and then restored.
fn central_differences(
    problem: &dyn TrajectoryProblem,
    trajectory: &mut Trajectory,
    frame: usize,
    index: usize,
) -> Vec<f64> {
    let value = trajectory.values[index];
    trajectory.values[index] = value - DIFFERENCE_STEP;
    let below = trajectory.terms_at(problem, frame);
    trajectory.values[index] = value + DIFFERENCE_STEP;
    let above = trajectory.terms_at(problem, frame);
    trajectory.values[index] = value;

    let pairs = below.iter().zip(above);
    pairs.map(|(below, above)| (above.value() - below.value()) / (2.0 * DIFFERENCE_STEP)).collect()
}
