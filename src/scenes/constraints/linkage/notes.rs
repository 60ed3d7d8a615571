//! Sentences that say what is happening to a linkage, and what is wrong with it.

use super::{Mechanism, joint_letter};
use draw::{Text, figures, text};
use glam::DVec2;
use physics::constraints::consistency::Consistency;
use physics::constraints::linkage::{Anchor, Linkage};

/// A gap of no more than this many metres is described as closed, since no picture could show it.
const CLOSED_GAP: f64 = 1e-3;

/// Lists the joints that have a constraint row for which `is_involved` holds, as in "nail A, joint
/// B".
fn list_joints(linkage: &Linkage, is_involved: &dyn Fn(usize) -> bool) -> String {
    let mut names = Vec::new();
    for (index, joint) in linkage.joints.iter().enumerate() {
        if !is_involved(2 * index) && !is_involved(2 * index + 1) {
            continue;
        }
        let letter = joint_letter(index);
        let name = match joint.anchor {
            Anchor::Fixed(_) => text!("linkage.nail", "nail {name}", name = letter),
            Anchor::Rod(_) => text!("linkage.joint", "joint {name}", name = letter),
            Anchor::CircularPath { .. } => text!("linkage.path", "path {name}", name = letter),
        };
        names.push(name.to_string());
    }
    names.join(", ")
}

/// Names the constraints that contradict each other, if any do.
pub fn contradiction(linkage: &Linkage, consistency: &Consistency) -> Option<Text> {
    let Consistency::Contradictory { residuals } = consistency else { return None };
    let total_gap = residuals.chunks(2).map(|joint| DVec2::from_slice(joint).length()).sum();
    Some(text!(
        "linkage.contradictory",
        "These constraints contradict each other: {names}. The rods do not fit between the nails; in their best pose the gaps add up to {gap} m. Change the nail spacing.",
        names = list_joints(linkage, &|row| residuals[row] != 0.0),
        gap = figures::rounded(total_gap, 3)
    ))
}

pub fn divergence() -> Text {
    text!(
        "linkage.overflow",
        "The rods have flown apart. Use an adaptive method, a smaller time step or a longer time constant."
    )
}

pub fn explanation(mechanism: &Mechanism) -> Text {
    let Mechanism { linkage, consistency, .. } = mechanism;
    if let Some(message) = contradiction(linkage, consistency) {
        return message;
    }
    if let Consistency::Redundant { count, rows } = consistency {
        return text!(
            "linkage.redundant",
            "These constraints are redundant: {names}. Of their equations, {spare} follows from the rest, or nearly so. Many sets of forces would hold the rods, and the solver takes the smallest.",
            names = list_joints(linkage, &|row| rows.contains(&row)),
            spare = *count
        );
    }

    let gap = mechanism.gap();
    if gap > CLOSED_GAP {
        return text!(
            "linkage.about_closing",
            "The constraint forces close the joints with critical damping. After {age} time constants, the error is {gap} m.",
            age = figures::rounded(mechanism.elapsed_time_constants(), 2),
            gap = figures::rounded(gap, 2)
        );
    }
    let coordinates = mechanism.q().len();
    let equations = mechanism.initial_rows.len();
    text!(
        "linkage.about_assembled",
        "The linkage is assembled. Degrees of freedom: {coordinates} coordinates − {equations} equations = {left}.",
        coordinates = coordinates,
        equations = equations,
        left = coordinates.saturating_sub(equations)
    )
}
