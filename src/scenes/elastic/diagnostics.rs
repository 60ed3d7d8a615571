//! The probes, notes and warnings about the implicit solver, which all these scenes share.

use draw::{Text, text};
use lab::{Invariant, Note, Probe, Reading};
use physics::elastic::{Body, ImplicitSolver, StepReport};

/// The model of a thin rod holds only while its strain is below this.
const MAX_ROD_STRAIN: f64 = 0.05;

/// The simulation of a scene with one deformable body.
pub trait SoftBodyScene {
    fn body(&self) -> &Body;

    /// The implicit solver, or `None` if the present method solves no system of equations.
    fn solver(&self) -> Option<&ImplicitSolver>;
}

/// The probes that count the iterations in the last step.
pub fn solver_probes<S: SoftBodyScene>() -> [Probe<S>; 2] {
    let newton = Probe::new("newton_steps", "Newton iterations", "", |s: &S| {
        Ok(last_report(s)?.newton_iterations.into())
    });
    let cg = Probe::new("cg_steps", "CG iterations", "", |s: &S| {
        Ok(last_report(s)?.cg_iterations.into())
    });
    [newton.integer(), cg.integer()]
}

fn last_report(scene: &impl SoftBodyScene) -> Result<&StepReport, Text> {
    match scene.solver() {
        Some(solver) => Ok(solver.last_report()),
        None => Err(text!("elastic.no_solver", "this method has no solver")),
    }
}

/// The invariant that rods hardly stretch.
pub fn inextensibility<S>(max_strain: fn(&S) -> Reading) -> Invariant<S> {
    Invariant::bounded(Probe::new("strain", "Largest strain", "", max_strain), MAX_ROD_STRAIN)
}

/// A warning, if the last step did not converge. A scene's note shows it in place of its
/// explanation.
pub fn convergence_warning(scene: &impl SoftBodyScene) -> Option<Text> {
    let report = scene.solver()?.last_report();
    if report.is_cg_unconverged {
        Some(text!(
            "elastic.cg_short",
            "Conjugate gradients did not converge, so this step is only approximate. Use a smaller time step."
        ))
    } else if report.is_newton_unconverged {
        Some(text!(
            "elastic.newton_short",
            "Newton's method did not converge in {count} iterations. The next step continues from its last iterate.",
            count = report.newton_iterations as usize
        ))
    } else {
        None
    }
}

/// The note that says how much work the last step took.
pub fn solver_note<S: SoftBodyScene>() -> Note<S> {
    Note::new("about_solver", describe_solver)
}

fn describe_solver(scene: &impl SoftBodyScene) -> Text {
    if let Some(warning) = convergence_warning(scene) {
        return warning;
    }
    let Some(solver) = scene.solver() else {
        return text!("elastic.about_no_solver", "This method solves no system of equations.");
    };
    text!(
        "elastic.about_solver",
        "Backward Euler couples all {count} nodes. The last step took {newton} Newton and {cg} conjugate gradient (CG) iterations.",
        count = scene.body().x.len(),
        newton = solver.last_report().newton_iterations as usize,
        cg = solver.last_report().cg_iterations as usize
    )
}
