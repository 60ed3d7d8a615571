//! The notes of the flow scene, which explain the live numbers in words.

use super::Flow;
use super::readings::{cavity_error, numerical_viscosity, strouhal_number, substep_courant_number};
use super::settings::{Scenario, Stepping};
use draw::{Text, figures, text};
use glam::DVec2;
use physics::fields::flow::Term;

/// A divergence that is this many times the tolerance cannot be blamed on the solver.
const SQUEEZE_THRESHOLD: f64 = 10.0;

pub fn last_term(flow: &Flow) -> Text {
    match flow.last_term {
        None => text!("flow.term.none", "ready"),
        Some(Term::Advection) => text!("flow.term.advection", "1 advection"),
        Some(Term::Forces) => text!("flow.term.forces", "2 forces"),
        Some(Term::Viscosity) => text!("flow.term.viscosity", "3 viscosity"),
        Some(Term::Projection) => text!("flow.term.projection", "4 projection"),
    }
}

pub fn about_flow(flow: &Flow) -> Text {
    if let Some(warning) = about_walls(flow) {
        return warning;
    }
    match flow.settings.setup {
        Scenario::Cavity => match cavity_error(flow) {
            Ok(error) => text!(
                "flow.about_table",
                "The lid drives a vortex. The velocities on the centre lines are within {error} m/s of Ghia's steady solution.",
                error = figures::rounded(error, 2)
            ),
            Err(_) => text!(
                "flow.about_cavity",
                "The lid drags the top layer along, and viscosity diffuses its momentum downward."
            ),
        },
        Scenario::Tunnel => match strouhal_number(flow) {
            Ok(strouhal) => text!(
                "flow.about_street",
                "The disc sheds vortices from each side in turn, with a period of {period} s. The wind travels {diameters} diameters in that time.",
                period = figures::rounded(flow.settings.diameter / strouhal, 3),
                diameters = figures::rounded(1.0 / strouhal, 2)
            ),
            Err(_) => text!(
                "flow.about_wake",
                "The wake is not periodic so far. Inertia amplifies a disturbance and viscosity damps it; the Reynolds number is their ratio."
            ),
        },
        Scenario::Smoke => text!(
            "flow.about_smoke",
            "Buoyancy lifts the warm fluid. The shear at the edges of the plume rolls up into vortices."
        ),
        Scenario::Vortex => match numerical_viscosity(flow) {
            Ok(added) => text!(
                "flow.about_decay",
                "The fluid's viscosity is {real} m²/s. The vortex decays as if the scheme had added a numerical viscosity of {added} m²/s.",
                real = figures::rounded(flow.settings.viscosity(), 2),
                added = figures::rounded(added, 2)
            ),
            Err(_) => text!(
                "flow.about_vortex",
                "An undisturbed Taylor–Green vortex keeps its shape, and only viscosity should slow it."
            ),
        },
    }
}

/// Explains how the painted walls obstruct the flow, if they do.
fn about_walls(flow: &Flow) -> Option<Text> {
    let domain = &flow.fluid.domain;
    let has_fluid = domain.is_fluid.iter().any(|is_fluid| is_fluid);
    let is_disc_moving = domain.obstacle.is_some_and(|disc| disc.velocity != DVec2::ZERO);
    // A box without an outlet is one sealed region even before any wall is painted.
    let expected_sealed_regions = if domain.boundaries.inlet_speed.is_some() { 0 } else { 1 };

    if !has_fluid {
        Some(text!(
            "flow.about_solid",
            "Walls fill the whole grid. Erase some to make room for the fluid."
        ))
    } else if domain.blocked_inlet_fraction == 1.0 {
        Some(text!(
            "flow.about_blocked",
            "The tunnel is blocked. An incompressible fluid cannot enter where none can leave, so the inlet is shut."
        ))
    } else if is_disc_moving && flow.max_divergence() > SQUEEZE_THRESHOLD * flow.settings.tolerance
    {
        Some(text!(
            "flow.about_squeezed",
            "The disc is compressing a sealed pocket. No pressure can keep that flow incompressible, so some divergence remains."
        ))
    } else if domain.blocked_inlet_fraction > 0.0 {
        Some(text!(
            "flow.about_partly_blocked",
            "{share}% of the inlet has no path to the outlet, so that part is shut.",
            share = figures::rounded(100.0 * domain.blocked_inlet_fraction, 2)
        ))
    } else if domain.sealed_regions.len() > expected_sealed_regions {
        Some(text!(
            "flow.about_pocket",
            "A pocket is sealed off. Its fluid can still circulate, but its pressure is independent of the rest."
        ))
    } else {
        None
    }
}

pub fn about_method(flow: &Flow) -> Text {
    let divergence = figures::rounded(flow.max_divergence(), 2);
    match flow.last_term {
        Some(Term::Advection) => text!(
            "flow.about_advection",
            "Advection has moved the velocity along the flow. It ignores incompressibility, so the divergence is now up to {divergence} per second.",
            divergence = divergence
        ),
        Some(Term::Forces) => text!(
            "flow.about_forces",
            "Buoyancy and the paddle have accelerated the fluid. These forces add divergence too."
        ),
        Some(Term::Viscosity) => text!(
            "flow.about_viscosity",
            "Viscosity has diffused the velocity. That smooths the divergence, but does not remove it."
        ),
        Some(Term::Projection) => text!(
            "flow.about_projection",
            "The pressure projection has made the flow incompressible again. After {cycles} V-cycles, the divergence is {divergence} per second.",
            cycles = flow.fluid.v_cycles as usize,
            divergence = divergence
        ),
        None if flow.settings.stepping == Stepping::TermByTerm => {
            text!(
                "flow.about_terms",
                "Each press of Step applies one of the four terms: advection, forces, viscosity and projection."
            )
        }
        None => text!(
            "flow.about_courant",
            "The fastest fluid crosses {cells} cells in a step. The Courant number of each substep is {courant}.",
            cells = figures::rounded(flow.fluid.courant_number(flow.settings.dt), 2),
            courant = figures::rounded(substep_courant_number(flow), 2)
        ),
    }
}
