//! Newton's method for the minimum of the incremental potential Φ, with a backtracking line search.
//!
//! Each iteration replaces Φ by its quadratic model at x, and solves a linear system for the step
//! Δx to that model's minimum. See Nocedal and Wright, _Numerical Optimization_.
//!
//! The stopping criterion also decides how far x moves. With `StepSize`, a line search shortens any
//! step that is not yet within the tolerance. With `EnergyPrediction`, every step is taken in full,
//! and the line search is only a fallback for when the iterations end without converging.

use super::StepReport;
use super::linear_solver::LinearSolver;
use super::options::StoppingCriterion;
use super::potential::IncrementalPotential;
use glam::DVec3;
use numeric::sparse::dot;

/// The line search tries this many step lengths, each half of the last, before it gives up.
const MAX_LINE_SEARCH_TRIALS: u32 = 16;
/// The line search accepts an increase of Φ up to this fraction of |Φ|, since it may be round-off.
const ROUND_OFF: f64 = 1e-13;
/// An energy may exceed its prediction by the criterion's tolerance plus this fraction of the
/// body's kinetic energy at the start of the step. Such an error is too small to see in the motion.
const KINETIC_ENERGY_FRACTION: f64 = 0.1;

/// The state of Newton's method within one step.
pub(super) struct Newton {
    criterion: StoppingCriterion,
    /// The present iterate.
    x: Vec<DVec3>,
    /// The iterate with the lowest Φ among those from which a Newton step has been computed.
    best: Option<Iterate>,
}

/// A point that Newton's method has visited.
struct Iterate {
    x: Vec<DVec3>,
    /// Φ(x).
    objective: f64,
    /// The Newton step from x.
    dx: Vec<DVec3>,
}

impl Newton {
    /// Starts a step of `dt`. The first guess is that every node keeps its velocity.
    pub fn start(
        potential: &mut IncrementalPotential,
        criterion: StoppingCriterion,
        dt: f64,
    ) -> Self {
        let body = potential.body;
        for energy in potential.energies.iter_mut() {
            energy.begin_step(&body.x, dt);
        }

        let mut x = add_scaled(&body.x, dt, &body.v);
        potential.contacts.update_active_set(&mut x, &body.is_pinned);
        if let Some(barrier) = &mut potential.self_collision {
            barrier.begin_step(&body.x, &x);
        }
        Self { criterion, x, best: None }
    }

    /// Does one Newton iteration, and records in `report` whether it has converged. Returns false
    /// if the linear solve paused; the next call then continues the same iteration.
    pub fn iterate(
        &mut self,
        potential: &mut IncrementalPotential,
        linear_solver: &mut LinearSolver,
        report: &mut StepReport,
    ) -> bool {
        // Linearise ∇Φ at x, and solve for the Newton step Δx.
        if !linear_solver.is_paused() {
            let filters = potential.linearise(&self.x, &mut linear_solver.system);
            linear_solver.prepare(filters);
        }
        let Some(dx) = linear_solver.solve_or_pause(report) else { return false };

        // Move along Δx.
        let objective = potential.objective(&self.x);
        self.remember_if_best(objective, &dx);
        let is_criterion_met = match self.criterion {
            StoppingCriterion::StepSize { tolerance } => {
                self.take_searched_step(potential, objective, &dx, tolerance)
            }
            StoppingCriterion::EnergyPrediction { .. } => {
                self.take_full_step(potential, objective, &dx, &linear_solver.system.force)
            }
        };

        // Update the contacts at the new x.
        let body = potential.body;
        potential.contacts.update_forces(&self.x, body, &report.reactions);
        let have_contacts_changed =
            potential.contacts.update_active_set(&mut self.x, &body.is_pinned);
        let is_collision_free = self.advance_safe_position(potential);

        // Test for convergence. Only the step-size criterion waits until no contact begins or ends.
        // Each energy may also ask for another iteration, if its own state, such as the stretch of
        // a thread, is far from what the linear system predicted.
        let are_contacts_settled = !(have_contacts_changed && self.uses_line_search());
        let is_as_predicted =
            potential.energies.iter().all(|energy| energy.is_as_predicted(&self.x));
        let has_converged =
            is_criterion_met && are_contacts_settled && is_collision_free && is_as_predicted;
        report.is_newton_unconverged = !has_converged;
        report.newton_iterations += 1;
        true
    }

    /// Returns the positions at which the step ends.
    pub fn finish(
        mut self,
        potential: &mut IncrementalPotential,
        report: &StepReport,
    ) -> Vec<DVec3> {
        // Full steps can go uphill. If they have, return to the best iterate and search from there.
        if report.is_newton_unconverged
            && !self.uses_line_search()
            && let Some(best) = &self.best
            && potential.objective(&self.x) > best.objective
        {
            let alpha = line_search(potential, &best.x, best.objective, &best.dx);
            self.x = add_scaled(&best.x, alpha, &best.dx);
            self.advance_safe_position(potential);
        }

        // The iterate may pass through the sheet, so end at the safe position, which never does.
        if let Some(barrier) = &potential.self_collision {
            self.x.copy_from_slice(barrier.safe_positions());
        }
        self.x
    }

    fn uses_line_search(&self) -> bool {
        matches!(self.criterion, StoppingCriterion::StepSize { .. })
    }

    fn remember_if_best(&mut self, objective: f64, dx: &[DVec3]) {
        let lowest = self.best.as_ref().map_or(f64::INFINITY, |best| best.objective);
        if objective < lowest {
            self.best = Some(Iterate { x: self.x.clone(), objective, dx: dx.to_vec() });
        }
    }

    /// Moves x along `dx`, and returns whether every node's part of `dx` is within `tolerance`. If
    /// so, it takes the whole step. Otherwise it goes as far as the line search allows.
    fn take_searched_step(
        &mut self,
        potential: &IncrementalPotential,
        objective: f64,
        dx: &[DVec3],
        tolerance: f64,
    ) -> bool {
        let is_small = dx.iter().all(|dx| dx.length() <= tolerance);
        let alpha = if is_small { 1.0 } else { line_search(potential, &self.x, objective, dx) };
        self.x = add_scaled(&self.x, alpha, dx);
        is_small
    }

    /// Moves x by the whole of `dx`. Returns whether Φ is then about as low as the quadratic model
    /// predicted. That model falls by ½ f·Δx, where `force` is f = −∇Φ.
    fn take_full_step(
        &mut self,
        potential: &mut IncrementalPotential,
        objective: f64,
        dx: &[DVec3],
        force: &[DVec3],
    ) -> bool {
        for energy in potential.energies.iter_mut() {
            energy.predict(&self.x, dx);
        }
        let predicted = objective - dot(force, dx) / 2.0;

        self.x = add_scaled(&self.x, 1.0, dx);
        let error = potential.objective(&self.x) - predicted;
        self.accepts_energy_error(error, potential)
    }

    /// Moves the safe position toward x. The safe position is a second set of node positions, which
    /// follows the iterates only as far as it can without the sheet passing through itself.
    ///
    /// Returns whether it reaches x, and the stopping criterion accepts the barrier energy of any
    /// new contacts there, which the linear system did not contain. Without self-collision, it
    /// returns true.
    fn advance_safe_position(&self, potential: &mut IncrementalPotential) -> bool {
        let Some(barrier) = &mut potential.self_collision else { return true };
        let with_old_contacts = barrier.energy(&self.x);
        let has_arrived = barrier.advance_safe_position(&self.x);
        if !has_arrived {
            return false;
        }
        let error = barrier.energy(&self.x) - with_old_contacts;
        self.accepts_energy_error(error, potential)
    }

    /// Whether the stopping criterion lets an energy be higher than predicted by `error`.
    fn accepts_energy_error(&self, error: f64, potential: &IncrementalPotential) -> bool {
        match self.criterion {
            StoppingCriterion::StepSize { .. } => true,
            StoppingCriterion::EnergyPrediction { tolerance } => {
                error < tolerance + KINETIC_ENERGY_FRACTION * potential.body.kinetic_energy()
            }
        }
    }
}

/// Backtracking line search. Returns the largest α of 1, ½, ¼, … for which Φ(x + α Δx) is no higher
/// than `objective`, which is Φ(x), apart from round-off. Returns 0 if every trial fails. Unlike
/// the Armijo condition, this test does not ask for a sufficient decrease.
fn line_search(potential: &IncrementalPotential, x: &[DVec3], objective: f64, dx: &[DVec3]) -> f64 {
    let highest_accepted = objective + ROUND_OFF * objective.abs();
    let mut alpha = 1.0;
    for _ in 0..MAX_LINE_SEARCH_TRIALS {
        if potential.objective(&add_scaled(x, alpha, dx)) <= highest_accepted {
            return alpha;
        }
        alpha /= 2.0;
    }
    0.0
}

/// x + α Δx.
fn add_scaled(x: &[DVec3], alpha: f64, dx: &[DVec3]) -> Vec<DVec3> {
    x.iter().zip(dx).map(|(x, dx)| x + alpha * dx).collect()
}
