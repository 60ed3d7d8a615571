//! The probes, the plot and the note of the rod scene.

use super::settings::Apparatus::{self, Cantilever, Chain};
use super::simulation::Rod;
use crate::diagnostics::{convergence_warning, solver_probes};
use draw::{Colour, Diagram, Mark, Rect, Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{Plot, Probe, Reading};
use physics::elastic::elastica;

pub fn probes() -> Vec<Probe<Rod>> {
    let probe = Probe::<Rod>::new;
    let mut probes = vec![
        probe("tip_deflection", "Tip deflection / length", "", |s| {
            only_for(Cantilever, s, -s.tip().y)
        }),
        probe("tip_exact", "Exact deflection / length", "", |s| {
            only_for(Cantilever, s, tip_deflection(&s.exact_curve))
        }),
        probe("frequency", "Fundamental frequency", "Hz", |s| {
            only_for(Cantilever, s, s.natural_frequency)
        }),
        probe("sag", "Sag", "m", |s| only_for(Chain, s, sag(s.body.x.iter().map(|x| x.y)))),
        probe("sag_exact", "Exact sag", "m", |s| {
            only_for(Chain, s, sag(s.exact_curve.iter().map(|point| point.y)))
        }),
        probe("tension", "Horizontal tension", "N", |s| only_for(Chain, s, horizontal_tension(s))),
        probe("energy", "Elastic + kinetic energy", "J", |s| {
            Ok(s.body.kinetic_energy() + s.rods.potential(&s.body.x))
        }),
    ];
    probes.extend(solver_probes());
    probes
}

/// A `value` that has a meaning in only one set-up.
fn only_for(apparatus: Apparatus, rod: &Rod, value: f64) -> Reading {
    if rod.settings.setup == apparatus {
        Ok(value)
    } else {
        Err(text!("rod.other_setup", "not in this set-up"))
    }
}

/// How far the last point of a curve is below the origin.
fn tip_deflection(curve: &[DVec2]) -> f64 {
    -curve[curve.len() - 1].y
}

/// How far the lowest of some `heights` is below the chain's left end.
fn sag(heights: impl Iterator<Item = f64>) -> f64 {
    -heights.fold(0.0, f64::min)
}

/// The horizontal force on the chain's left end, in newtons.
fn horizontal_tension(rod: &Rod) -> f64 {
    rod.solver.report.reactions.first().map_or(0.0, |reaction| -reaction.x)
}

pub fn deflection_plot() -> Plot<Rod> {
    let axes = [
        (text!("rod.axis.load", "Tip load PL²/EI"), ""),
        (text!("rod.axis.drop", "Tip deflection / length"), ""),
    ];
    Plot::diagram("by_load", "Deflection against load", axes, deflection_against_load)
}

fn deflection_against_load(rod: &Rod) -> Diagram {
    let mut diagram = Diagram::new(Rect::new([0.0; 2], [10.0, 1.0]));
    let exact = rod.exact_deflections.get_or_init(elastica_deflections);
    diagram
        .add(Mark::Line, Colour::Quiet, exact.iter().copied())
        .set_name(text!("rod.key.elastica", "Elastica"));

    // For small loads, the deflection is a third of the load.
    diagram
        .add(Mark::Guide, Colour::Quiet, [DVec2::ZERO, dvec2(3.0, 1.0)])
        .set_name(text!("rod.key.linear", "Small-deflection theory"));

    if rod.settings.setup == Cantilever {
        diagram.include(dvec2(rod.settings.load, 0.0));
        diagram.add(Mark::Dots, Colour::Run, [dvec2(rod.settings.load, -rod.tip().y)]);
    }
    diagram
}

/// The points (load, deflection) of the elastica, for loads from 0 to 10.
fn elastica_deflections() -> Vec<DVec2> {
    let loads = (0..=40).map(|i| f64::from(i) / 4.0);
    loads.map(|load| dvec2(load, tip_deflection(&elastica::cantilever_shape(load)))).collect()
}

pub fn explanation(rod: &Rod) -> Text {
    if let Some(warning) = convergence_warning(rod) {
        return warning;
    }
    match rod.settings.setup {
        Cantilever => text!(
            "rod.about_cantilever",
            "The tip has dropped by {drop} of the length, and the load's lever arm is {arm} of it. Small-deflection theory predicts a drop of {linear}.",
            drop = figures::rounded(-rod.tip().y, 3),
            arm = figures::rounded(rod.tip().x, 3),
            linear = figures::rounded(rod.settings.load / 3.0, 3)
        ),
        Chain => text!(
            "rod.about_chain",
            "The horizontal tension is {tension} N in every link. Links nearer an end also carry more weight, so they are steeper.",
            tension = figures::rounded(horizontal_tension(rod), 3)
        ),
    }
}
