//! The probes and the note of the drape scene.

use super::settings::Apparatus;
use super::simulation::{CLOSING_TIME, Drape, HAND_HEIGHT};
use crate::GRAVITY;
use crate::diagnostics::{convergence_warning, solver_probes};
use draw::{Text, figures, text};
use lab::Probe;

pub fn probes() -> Vec<Probe<Drape>> {
    let probe = Probe::<Drape>::new;
    let mut probes = vec![
        probe("sag", "Sag at the centre", "m", |s| Ok(sag(s))),
        probe("height", "Height of centre of mass", "m", |s| Ok(s.body.centre_of_mass().z)),
        probe("kinetic", "Kinetic energy", "J", |s| Ok(s.body.kinetic_energy())),
        probe("strain", "Largest strain", "", |s| Ok(max_strain(s))),
        probe("penetration", "Penetration depth", "mm", |s| Ok(penetration(s))),
        probe("support", "Support force", "N", |s| Ok(support_force(s))),
        probe("touching", "Nodes in contact", "", |s| Ok(s.solver.contacts.count() as f64))
            .integer(),
        probe("seam_gap", "Widest seam gap", "m", |s| Ok(widest_seam(s))),
    ];
    probes.extend(solver_probes());
    probes
}

/// How far the middle node is below the hands, in metres.
fn sag(drape: &Drape) -> f64 {
    let middle = drape.body.x.len() / 2;
    HAND_HEIGHT - drape.body.x[middle].z
}

fn max_strain(drape: &Drape) -> f64 {
    drape.cloth.strains(&drape.body.x).into_iter().fold(0.0, f64::max)
}

/// The depth of the deepest node within an obstacle's clearance, in millimetres. It is rounded to a
/// nanometre, to hide round-off.
fn penetration(drape: &Drape) -> f64 {
    let depths = drape.body.x.iter().map(|&x| -drape.solver.contacts.gap(x));
    (1e9 * depths.fold(0.0, f64::max)).round() / 1e6
}

/// The upward force of the hands and the obstacles, including friction, in newtons.
fn support_force(drape: &Drape) -> f64 {
    let reactions = &drape.solver.last_report().reactions;
    let pinned_nodes = (0..reactions.len()).filter(|&node| drape.body.is_pinned[node]);
    let from_hands: f64 = pinned_nodes.map(|node| reactions[node].z).sum();
    from_hands + drape.solver.contacts.total_force().z
}

/// The length of the longest stitch, in metres.
fn widest_seam(drape: &Drape) -> f64 {
    drape.stitches.conditions.iter().map(|stitch| stitch.length(&drape.body.x)).fold(0.0, f64::max)
}

pub fn explanation(drape: &Drape) -> Text {
    if let Some(warning) = convergence_warning(drape) {
        return warning;
    }
    if drape.settings.is_geometric() {
        return text!(
            "drape.about_weil",
            "Weil's method uses geometry and no forces, so nothing stops it from stretching some threads by {strain}%.",
            strain = figures::rounded(100.0 * max_strain(drape), 2)
        );
    }
    match drape.settings.setup {
        Apparatus::Corners => text!(
            "drape.about_corners",
            "As the corners come together, the cloth buckles into folds, because it bends far more easily than it compresses."
        ),
        Apparatus::Skirt if drape.time() < CLOSING_TIME => text!(
            "drape.about_sewing",
            "The stitches are springs that shorten, and wrap four flat panels round the figure. Gravity is off until the seams close."
        ),
        Apparatus::Skirt => text!(
            "drape.about_skirt",
            "The waist is too small to pass the hips, and the upper layer lies on the lower."
        ),
        Apparatus::Ball | Apparatus::Table => text!(
            "drape.about_support",
            "The cloth weighs {weight} N, and the contacts push up with {support} N. The deepest penetration is {depth} mm.",
            weight = figures::rounded(GRAVITY * drape.body.mass(), 2),
            support = figures::rounded(support_force(drape), 2),
            depth = figures::rounded((10.0 * penetration(drape)).round() / 10.0, 2)
        ),
    }
}
