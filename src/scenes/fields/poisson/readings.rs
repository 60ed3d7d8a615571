//! The probes, the plots and the note that show how far a solver has converged.

use super::Relaxation;
use super::settings::ProblemKind;
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::{DVec2, dvec2, ivec2};
use lab::{Line, Plot, Probe, Reading};
use numeric::grid::Field;
use numeric::grid::poisson::PoissonMethod;
use physics::fields::poisson::{manufactured, node_position};

/// A convergence factor above this is 1 but for rounding, so the residual is not falling.
const MAX_CONVERGENT_FACTOR: f64 = 1.0 - 1e-9;

pub fn probes() -> Vec<Probe<Relaxation>> {
    let probe = Probe::<Relaxation>::new;
    vec![
        probe("residual", "Largest residual", "", |s| Ok(s.residual())),
        probe("centre", "Value at the centre", "", value_at_centre),
        probe("at_lens", "Value at the probe", "", |s| Ok(s.guess[s.settings.lens_node()])),
        probe("error", "Iteration error", "", |s| Ok(s.error()?.max_abs())),
        probe("error_exact", "Error against exact solution", "", error_from_formula),
        probe("work", "Work", "sweeps", |s| Ok(s.work)),
        probe("rate", "Convergence factor", "", convergence_factor),
    ]
}

fn value_at_centre(relaxation: &Relaxation) -> Reading {
    Ok(relaxation.guess.sample(DVec2::splat(relaxation.settings.intervals() / 2.0)))
}

/// The largest difference from the manufactured solution, which includes the discretisation error.
fn error_from_formula(relaxation: &Relaxation) -> Reading {
    let settings = &relaxation.settings;
    let is_altered = settings.has_insulated_edge() || !relaxation.painting.is_empty();
    if settings.problem != ProblemKind::Manufactured || is_altered {
        return Err(text!("poisson.no_formula", "only for the manufactured solution"));
    }
    let layout = relaxation.guess.layout;
    let mut error = Field::from_fn(layout, |node| {
        relaxation.guess[node] - manufactured::value(node_position(layout, node))
    });
    relaxation.problem.remove_constants(&mut error);
    Ok(error.max_abs())
}

/// The fraction of the residual that each iteration leaves. It is averaged over two iterations,
/// because Jacobi's method updates the two colours of a chessboard pattern in turn.
fn convergence_factor(relaxation: &Relaxation) -> Reading {
    match relaxation.residuals[..] {
        [newest, _, oldest] if oldest > 0.0 => Ok((newest / oldest).sqrt()),
        _ => Err(text!("poisson.too_soon", "needs two steps")),
    }
}

pub fn plots() -> Vec<Plot<Relaxation>> {
    let against_work = |y| [Line { x: "work", y, colour: Colour::Run }];
    let section_axes =
        [(text!("poisson.axis.up", "Position y"), ""), (text!("poisson.axis.field", "Field"), "")];
    vec![
        Plot::lines("race", "Residual against work", against_work("residual")),
        Plot::lines("error_race", "Error against work", against_work("error")),
        Plot::diagram("section", "Profile through the probe", section_axes, section),
    ]
}

/// Plots the guess and the solution along the column of nodes that passes through the lens.
fn section(relaxation: &Relaxation) -> Diagram {
    let column = relaxation.settings.lens_node().x;
    let solution = column_profile(relaxation.solution().unwrap_or(&relaxation.guess), column);
    let guess = column_profile(&relaxation.guess, column);

    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [1.0, 0.01]));
    for &point in solution.iter().chain(&guess) {
        diagram.include(point);
    }
    diagram
        .add(Mark::Bars, Colour::Quiet, solution)
        .set_name(text!("poisson.key.solution", "solution"));
    diagram.add(Mark::Line, Colour::Run, guess);
    diagram
}

fn column_profile(field: &Field, column: i32) -> Vec<DVec2> {
    let nodes = (0..field.layout.size.y).map(|y| ivec2(column, y));
    nodes.map(|node| dvec2(node_position(field.layout, node).y, field[node])).collect()
}

pub fn explanation(relaxation: &Relaxation) -> Text {
    if let Some(reason) = relaxation.why_unsolvable() {
        return reason;
    }

    let mut indices = relaxation.guess.layout.rows().flatten();
    let has_unknowns = indices.any(|i| relaxation.laplacian().diagonal(i) > 0.0);
    if !has_unknowns {
        return text!(
            "poisson.about_nothing",
            "Every node is fixed or inside a wall, so there is nothing to solve."
        );
    }

    if relaxation.has_converged() {
        let max_error = relaxation.error().map_or(0.0, |error| error.max_abs());
        return text!(
            "poisson.about_solved",
            "The solver has converged, for the work of {work} sweeps. The largest remaining error is {error}.",
            work = figures::rounded(relaxation.work, 3),
            error = figures::rounded(max_error, 2)
        );
    }

    match convergence_factor(relaxation) {
        Err(_) => text!(
            "poisson.about_start",
            "In the solution, each node equals the mean of its four neighbours plus its source term. The residual measures the difference."
        ),
        Ok(factor) if factor < MAX_CONVERGENT_FACTOR => text!(
            "poisson.about_rate",
            "Each iteration leaves {share}% of the residual. At that rate, one more correct digit takes {steps} iterations.",
            share = figures::rounded(100.0 * factor, if factor > 0.9 { 4 } else { 2 }),
            steps = figures::rounded(-1.0 / libm::log10(factor), 2)
        ),
        Ok(_) => why_not_converging(relaxation),
    }
}

fn why_not_converging(relaxation: &Relaxation) -> Text {
    let settings = &relaxation.settings;
    let has_floating_region = !relaxation.problem.floating_regions.is_empty();
    if settings.relaxation_factor() >= 2.0 {
        text!(
            "poisson.about_overshoot",
            "At ω = 2 and above, each node overshoots by at least its own error, so the iteration cannot converge."
        )
    } else if settings.solver == PoissonMethod::Jacobi && has_floating_region {
        text!(
            "poisson.about_chessboard",
            "With no fixed value, Jacobi's method flips the sign of a chessboard error for ever. Gauss–Seidel damps it."
        )
    } else {
        text!(
            "poisson.about_pause",
            "The largest residual has not fallen in the last two iterations. Correcting a node can raise the residuals of its neighbours."
        )
    }
}
