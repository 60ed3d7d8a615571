//! The probes, the plot and the notes that show how a step treats the pulse and each wavelength.

use super::PulseOnLine;
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::dvec2;
use lab::{Plot, Probe, Reading};
use numeric::grid::max_abs;
use numeric::statistics::mean;
use physics::fields::line::{AdvectionMethod, DiffusionMethod, Equation, Scheme};
use std::f64::consts::TAU;

/// A Courant number that is this close to a whole number counts as whole.
const WHOLE_NUMBER_TOLERANCE: f64 = 1e-12;

pub fn probes() -> Vec<Probe<PulseOnLine>> {
    let probe = Probe::<PulseOnLine>::new;
    vec![
        probe("courant", "Courant number", "", courant_number),
        probe("diffusion_number", "Diffusion number", "", diffusion_number),
        probe("growth", "Largest amplification", "", |s| Ok(s.settings.max_amplification())),
        probe("peak", "Peak value", "", |s| Ok(max_abs(&s.solution.u))),
        probe("error", "Largest error", "", max_error),
        probe("area", "Area under the curve", "m", |s| Ok(mean(&s.solution.u))),
    ]
}

fn courant_number(pulse: &PulseOnLine) -> Reading {
    match pulse.settings.equation {
        Equation::Advection | Equation::Wave => Ok(pulse.settings.step_number()),
        Equation::Heat => Err(text!("line.no_speed", "only for advection and waves")),
    }
}

fn diffusion_number(pulse: &PulseOnLine) -> Reading {
    match pulse.settings.equation {
        Equation::Heat => Ok(pulse.settings.step_number()),
        Equation::Advection | Equation::Wave => Err(text!("line.no_diffusion", "only for heat")),
    }
}

fn max_error(pulse: &PulseOnLine) -> Reading {
    let exact = pulse.settings.exact_values(pulse.elapsed_time());
    let errors = exact.iter().zip(&pulse.solution.u).map(|(exact, u)| (exact - u).abs());
    Ok(errors.fold(0.0, f64::max))
}

pub fn plots() -> Vec<Plot<PulseOnLine>> {
    let axes = [
        (text!("line.axis.wavelength", "Wavelength, in cells"), ""),
        (text!("line.axis.growth", "Amplification factor"), ""),
    ];
    vec![Plot::diagram("wavelengths", "Amplification by wavelength", axes, amplification)]
}

/// Plots the amplification factor against the wavelength in cells.
fn amplification(pulse: &PulseOnLine) -> Diagram {
    let scheme = pulse.settings.scheme();
    let number = pulse.settings.step_number();
    let mut diagram = Diagram::new(Rect::new([2.0, 0.0], [16.0, 1.25]));
    diagram.include(dvec2(2.0, pulse.settings.max_amplification().min(3.0)));

    diagram
        .add_function(Mark::Bars, Colour::Quiet, |cells| {
            scheme.exact_amplification(number, TAU / cells)
        })
        .set_name(text!("line.key.exact", "exact"));
    if pulse.settings.equation == Equation::Heat {
        diagram.add_function(Mark::Guide, Colour::Quiet, |_| 1.0);
    }
    diagram
        .add_function(Mark::Line, Colour::Run, |cells| scheme.amplification(number, TAU / cells));
    diagram
}

/// The Courant number or the diffusion number, with its symbol.
pub fn step_number(pulse: &PulseOnLine) -> Text {
    let symbol = if pulse.settings.equation == Equation::Heat { "r" } else { "C" };
    format!("{symbol} = {}", figures::short(pulse.settings.step_number())).into()
}

pub fn explanation(pulse: &PulseOnLine) -> Text {
    let settings = &pulse.settings;
    let number = settings.step_number();
    let growth = figures::short(settings.max_amplification());
    let is_whole = (number - number.round()).abs() < WHOLE_NUMBER_TOLERANCE;

    match settings.scheme() {
        _ if number == 0.0 => {
            text!("line.about_still", "Nothing moves, so every time step is stable.")
        }
        Scheme::Advection(AdvectionMethod::Centred) => text!(
            "line.about_centred",
            "Waves four cells long grow by a factor of {growth} in each step. The centred scheme is unstable at every time step.",
            growth = growth
        ),
        _ if !settings.is_stable() => text!(
            "line.about_unstable",
            "The step is past the stability limit. The shortest wave grows by a factor of {growth} in each step, however small it starts.",
            growth = growth
        ),
        Scheme::Heat(DiffusionMethod::Explicit) => text!(
            "line.about_explicit",
            "Each cell passes a fraction {share} of its heat to each neighbour. That is stable up to one half.",
            share = number
        ),
        Scheme::Heat(DiffusionMethod::Implicit) => text!(
            "line.about_implicit",
            "The implicit step solves for all cells at once. It damps every wavelength, so it is always stable."
        ),
        _ if is_whole => text!(
            "line.about_whole",
            "Each step moves the values by a whole number of cells, so it is exact."
        ),
        Scheme::Advection(AdvectionMethod::LaxWendroff) | Scheme::Wave => text!(
            "line.about_lagging",
            "The scheme is stable but dispersive: short waves travel too slowly, and trail behind the pulse."
        ),
        Scheme::Advection(_) => text!(
            "line.about_blur",
            "Each new value is a weighted mean of two old ones. That is stable, but it causes numerical diffusion."
        ),
    }
}
