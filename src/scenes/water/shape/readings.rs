//! The probes and the notes of the level-set scene.

use super::MovingShape;
use draw::{Text, figures, text};
use lab::{Probe, Reading};
use numeric::grid::level_set::{self, ShapeMeasures, inside_fraction};

/// The shape counts as back at its start within this many steps of a whole period. It is just over
/// a half, so that some step always qualifies.
const RETURN_TOLERANCE: f64 = 0.501;
/// An area error below this percentage is only rounding.
const NEGLIGIBLE_ERROR: f64 = 1e-9;

pub fn probes() -> Vec<Probe<MovingShape>> {
    let probe = Probe::<MovingShape>::new;
    vec![
        probe("area", "Area", "m²", |s| Ok(area(s))),
        probe("area_error", "Area error", "%", |s| Ok(area_error(s))).min_plot_range(1.0),
        probe("shape_error", "Shape error", "%", shape_error),
        probe("distortion", "Mean error of |∇φ|", "", |s| {
            Ok(level_set::eikonal_error(&s.model.phi))
        }),
        probe("phi", "φ at the probe", "m", |s| Ok(s.phi_at_probe())),
        probe("slope", "|∇φ| at the probe", "", |s| Ok(s.gradient_at_probe().length())),
    ]
}

fn area(shape: &MovingShape) -> f64 {
    let phi = &shape.model.phi;
    ShapeMeasures::of(phi).area / phi.layout.cell_count() as f64
}

fn area_error(shape: &MovingShape) -> f64 {
    100.0 * (ShapeMeasures::of(&shape.model.phi).area / shape.initial_area - 1.0)
}

/// The area of the symmetric difference between the shape and its start, in per cent. Unlike the
/// area error, it does not let losses cancel gains.
fn shape_error(shape: &MovingShape) -> Reading {
    let settings = &shape.settings;
    let periods = shape.time() / settings.period;
    if (periods - periods.round()).abs() > RETURN_TOLERANCE * settings.dt / settings.period {
        return Err(text!("level-set.not_back", "only after a whole period"));
    }
    let cells = shape.model.phi.iter().zip(shape.initial_phi.iter());
    let differences =
        cells.map(|(now, initial)| (inside_fraction(now) - inside_fraction(initial)).abs());
    Ok(100.0 * differences.sum::<f64>() / shape.initial_area)
}

pub fn about_area(shape: &MovingShape) -> Text {
    let error = area_error(shape);
    if area(shape) == 0.0 {
        text!("level-set.about_gone", "φ is above zero everywhere, so there is no shape left.")
    } else if error.abs() > NEGLIGIBLE_ERROR {
        text!(
            "level-set.about_error",
            "The flow conserves area, but the advection scheme has changed it by {error}%.",
            error = figures::rounded(error, 2)
        )
    } else {
        text!(
            "level-set.about_start",
            "The thin line is the exact boundary, which moves with the flow. The level set should follow it."
        )
    }
}

pub fn about_field(shape: &MovingShape) -> Text {
    text!(
        "level-set.about_field",
        "At the probe, φ is {phi} m and |∇φ| is {slope}. Where φ is a true signed distance, the circle just touches the boundary.",
        phi = figures::rounded(shape.phi_at_probe(), 3),
        slope = figures::rounded(shape.gradient_at_probe().length(), 2)
    )
}
