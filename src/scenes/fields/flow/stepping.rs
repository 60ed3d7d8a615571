//! The stages of one of the lab's steps, which takes either one substep or one term of the fluid.

use super::Flow;
use super::fine_dye::WARM;
use super::settings::{Scenario, Stepping};
use draw::{figures, text};
use lab::{Interruption, Progress, StepResult};
use physics::fields::flow::{Disc, FlowParameters, MAX_SUBSTEPS, MAX_VISCOUS_STEPS};
use physics::fields::flow::{Term, TimeStepError};
use physics::paddle::following_velocity;

/// The top speeds at which the paddle and the disc follow the pointer, in m/s.
const MAX_PADDLE_SPEED: f64 = 3.0;
const MAX_DISC_SPEED: f64 = 1.0;
/// The disc snaps to its target when it is within this many metres.
const DISC_SNAP_DISTANCE: f64 = 1e-3;

impl Flow {
    /// Takes one substep, and pauses if the step has more.
    pub(super) fn take_one_substep(&mut self) -> StepResult {
        if !self.substeps.is_in_progress() {
            self.begin_step()?;
        }

        let substep = self.substeps.advance(self.settings.dt);
        self.trace_fine_dye(substep);
        self.fluid.step(substep, &self.flow_parameters());
        if self.substeps.is_in_progress() {
            return Err(Interruption::Paused);
        }

        self.advect_fine_dye();
        self.finish_step();
        Ok(Progress::Continuing)
    }

    /// Applies the next term of a step that has a single substep.
    pub(super) fn take_one_term(&mut self) -> StepResult {
        let term = self.last_term.map_or(Term::Advection, Term::next);
        if term == Term::Advection {
            self.begin_step()?;
            self.trace_fine_dye(self.settings.dt);
            self.advect_fine_dye();
        }

        self.fluid.apply_term(term, self.settings.dt, &self.flow_parameters());
        self.last_term = Some(term);

        if term == Term::Projection {
            self.substeps.advance(self.settings.dt);
            self.finish_step();
        } else {
            self.divergence_before_projection = self.max_divergence();
        }
        Ok(Progress::Continuing)
    }

    /// Chooses the substeps, moves the paddle and the disc, and adds dye. A failure changes nothing.
    fn begin_step(&mut self) -> Result<(), Interruption> {
        let settings = self.settings;
        let max_courant = (settings.stepping == Stepping::Cfl).then_some(settings.cfl);
        let substeps = self.fluid.subdivide_step(settings.dt, settings.viscosity(), max_courant);
        self.substeps = substeps.map_err(failure)?;

        self.move_paddle();
        self.move_disc();
        settings.supply_dye(&mut self.fluid);
        Ok(())
    }

    fn finish_step(&mut self) {
        self.evaluations += u64::from(self.substeps.count);
        self.time += self.settings.dt;
        self.viscosity_integral += self.settings.viscosity() * self.settings.dt;
        self.shedding.add_sample(self.time, self.wake_velocity().unwrap_or(0.0));
    }

    fn trace_fine_dye(&mut self, substep: f64) {
        if let Some(dye) = &mut self.fine_dye {
            dye.trace(&self.fluid, substep);
        }
    }

    fn advect_fine_dye(&mut self) {
        if let Some(dye) = &mut self.fine_dye {
            dye.advect();
            self.settings.supply_fine_dye(dye, &self.fluid);
        }
    }

    fn flow_parameters(&self) -> FlowParameters {
        let settings = &self.settings;
        FlowParameters {
            viscosity: settings.viscosity(),
            scheme: settings.advection,
            kernel: settings.kernel,
            buoyancy: if settings.setup == Scenario::Smoke { settings.buoyancy } else { 0.0 },
            paddle: self.paddle,
            tolerance: settings.tolerance,
        }
    }

    /// Moves the paddle toward the pointer. It leaves a trail of dye.
    fn move_paddle(&mut self) {
        if let Some(paddle) = &mut self.paddle {
            paddle.follow(self.pointer, MAX_PADDLE_SPEED, self.settings.dt);
            let patch = Disc::at_rest(paddle.centre, paddle.radius / 2.0);
            self.fluid.add_dye(&patch);
            if let Some(dye) = &mut self.fine_dye {
                dye.add_patch(&patch, &|_| WARM);
            }
        }
    }

    /// Moves the disc toward the position in the settings.
    fn move_disc(&mut self) {
        let Some((disc, target)) = self.fluid.domain.obstacle.zip(self.settings.disc()) else {
            return;
        };
        if disc == target {
            return;
        }

        let dt = self.settings.dt;
        let moved = if disc.centre.distance(target.centre) < DISC_SNAP_DISTANCE {
            target
        } else {
            let velocity = following_velocity(disc.centre, target.centre, MAX_DISC_SPEED, dt);
            Disc { centre: disc.centre + dt * velocity, velocity, ..disc }
        };
        self.rebuild_domain(Some(moved));
    }
}

fn failure(error: TimeStepError) -> Interruption {
    Interruption::Failed(match error {
        TimeStepError::FlowTooFast => {
            text!("flow.too_fast", "The flow is faster than 10 km/s. Take a smaller time step.")
        }
        TimeStepError::TooManySubsteps(count) => text!(
            "flow.too_many_substeps",
            "It would take {count} substeps, and the limit is {most}. Take a smaller time step, or fewer cells.",
            count = figures::rounded(count, 3),
            most = figures::short(MAX_SUBSTEPS)
        ),
        TimeStepError::TooManyViscousSteps(count) => text!(
            "flow.too_thick",
            "Viscosity would take {count} passes over the grid, and the limit is {most}. Take a smaller time step, fewer cells or a higher Reynolds number.",
            count = figures::rounded(count, 3),
            most = figures::short(MAX_VISCOUS_STEPS)
        ),
    })
}
