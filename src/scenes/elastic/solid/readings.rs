//! The probes and the note of the solid scene. Stresses are in kPa, and forces in kN.

use super::settings::{Apparatus, Behaviour, KILO, Model};
use super::simulation::Specimen;
use crate::diagnostics::{convergence_warning, solver_probes};
use draw::{Rect, Text, figures, text};
use glam::DVec3;
use lab::{Probe, Reading};
use numeric::statistics::mean;
use physics::elastic::beam_theory::Beam;
use physics::elastic::solid::{ConstitutiveLaw, von_mises};

/// Ratios to the strain are undefined for a smaller strain than this.
const MIN_STRAIN: f64 = 1e-6;

pub fn probes() -> Vec<Probe<Specimen>> {
    let probe = Probe::<Specimen>::new;
    let mut probes = vec![
        probe("stretch", "Strain", "", imposed_strain),
        probe("pull", "Stress", "kPa", engineering_stress),
        probe("modulus", "Stress / strain", "kPa", secant_modulus),
        probe("narrowing", "Measured Poisson's ratio", "", apparent_poisson_ratio),
        probe("tip", "Tip deflection", "m", tip_deflection),
        probe("tip_exact", "Deflection, beam theory", "m", timoshenko_deflection),
        probe("tip_error", "Deflection error", "%", |s| {
            Ok(100.0 * (tip_deflection(s)? / timoshenko_deflection(s)? - 1.0))
        }),
        probe("peak_stress", "Largest stress", "kPa", |s| {
            Ok(stresses(s).map(von_mises).fold(0.0, f64::max))
        }),
        probe("area_change", "Change of area", "%", |s| Ok(area_change(s))).min_plot_range(1.0),
        probe("gape", "Cut opening", "m", |s| Ok(cut_opening(s))),
        probe("push", "Finger force", "kN", |s| Ok(finger_force(s))),
        probe("inverted", "Inverted elements", "", |s| Ok(inverted_count(s) as f64)).integer(),
        probe("energy", "Elastic energy", "kJ", |s| Ok(s.composite.potential(&s.body.x) / KILO)),
    ];
    probes.extend(solver_probes());
    probes
}

/// The elastic stress (σ_xx, σ_yy, σ_xy) in each triangle, without that of its fibres.
pub fn stresses(specimen: &Specimen) -> impl Iterator<Item = DVec3> {
    let solid = &specimen.composite.solid;
    solid.elements.iter().map(|element| solid.stress(element, &specimen.body.x) / KILO)
}

fn grip_axis(specimen: &Specimen) -> Result<usize, Text> {
    specimen.settings.grip_axis().ok_or_else(|| text!("solid.no_grips", "this set-up has no grips"))
}

fn imposed_strain(specimen: &Specimen) -> Reading {
    grip_axis(specimen)?;
    Ok(specimen.rig.position)
}

/// The imposed strain, if it is large enough to divide by.
fn nonzero_strain(specimen: &Specimen) -> Reading {
    let strain = imposed_strain(specimen)?;
    if strain.abs() > MIN_STRAIN {
        Ok(strain)
    } else {
        Err(text!("solid.no_strain", "the strain is zero"))
    }
}

/// The force of the far grip, divided by the specimen's width at rest.
fn engineering_stress(specimen: &Specimen) -> Reading {
    let axis = grip_axis(specimen)?;
    let grips = specimen.rig.grips(&specimen.settings, &specimen.mesh);
    let far_grips = grips.iter().filter(|grip| specimen.mesh.positions[grip.node][axis] > 0.0);
    let force: DVec3 = far_grips.map(|grip| grip.spring_force(&specimen.body.x)).sum();
    let width = specimen.settings.size()[1 - axis];
    Ok(force[axis] / width / KILO)
}

fn secant_modulus(specimen: &Specimen) -> Reading {
    Ok(engineering_stress(specimen)? / nonzero_strain(specimen)?)
}

/// The contraction across the specimen over the strain along it, rounded to five decimals.
fn apparent_poisson_ratio(specimen: &Specimen) -> Reading {
    let across = 1 - grip_axis(specimen)?;
    let bounds = Rect::bounding(specimen.mesh.positions.iter().copied());
    let mean_of_edge = |rest_coordinate: f64| {
        let nodes = specimen.mesh.positions.iter().zip(&specimen.body.x);
        let edge = nodes.filter(|(rest, _)| rest[across] == rest_coordinate);
        mean(&edge.map(|(_, x)| x[across]).collect::<Vec<_>>())
    };
    let width = mean_of_edge(bounds.max[across]) - mean_of_edge(bounds.min[across]);
    let contraction = 1.0 - width / bounds.size()[across];
    Ok((1e5 * contraction / nonzero_strain(specimen)?).round() / 1e5)
}

fn require_beam(specimen: &Specimen) -> Result<(), Text> {
    if specimen.settings.setup == Apparatus::Beam {
        Ok(())
    } else {
        Err(text!("solid.no_beam", "only for the beam"))
    }
}

/// The mean deflection of the nodes at the beam's free end.
fn tip_deflection(specimen: &Specimen) -> Reading {
    require_beam(specimen)?;
    let length = specimen.settings.size().x;
    let nodes = specimen.mesh.positions.iter().zip(&specimen.body.x);
    let free_end = nodes.filter(|(rest, _)| rest.x == length);
    Ok(mean(&free_end.map(|(rest, x)| rest.y - x.y).collect::<Vec<_>>()))
}

fn timoshenko_deflection(specimen: &Specimen) -> Reading {
    require_beam(specimen)?;
    let settings = &specimen.settings;
    let beam = Beam {
        length: settings.size().x,
        depth: settings.size().y,
        youngs_modulus: settings.youngs,
        poisson_ratio: settings.material().poisson_ratio,
    };
    Ok(beam.tip_deflection(settings.load))
}

/// The change of the total area in per cent, rounded to four decimals.
fn area_change(specimen: &Specimen) -> f64 {
    let mut rest_area = 0.0;
    let mut area = 0.0;
    for element in &specimen.composite.solid.elements {
        rest_area += element.triangle.area;
        area += element.triangle.area * element.area_ratio(&specimen.body.x);
    }
    (1e6 * (area / rest_area - 1.0)).round() / 1e4
}

fn inverted_count(specimen: &Specimen) -> usize {
    let elements = specimen.composite.solid.elements.iter();
    elements.filter(|element| element.area_ratio(&specimen.body.x) <= 0.0).count()
}

/// The greatest distance between a node and a copy that a cut has made of it.
fn cut_opening(specimen: &Specimen) -> f64 {
    let rest = &specimen.mesh.positions;
    let x = &specimen.body.x;

    // The copies are the last nodes, and each has the rest position of its original.
    let mut opening: f64 = 0.0;
    for node in (0..rest.len()).rev() {
        let Some(original) = rest[..node].iter().position(|&other| other == rest[node]) else {
            break;
        };
        opening = opening.max(x[node].distance(x[original]));
    }
    opening
}

/// The sum of the downward contact forces, all of which come from the finger.
fn finger_force(specimen: &Specimen) -> f64 {
    let contacts = &specimen.solver.contacts;
    let downward = (0..specimen.body.x.len()).map(|node| (-contacts.force_on(node).y).max(0.0));
    downward.sum::<f64>() / KILO
}

pub fn explanation(specimen: &Specimen) -> Text {
    inversion_warning(specimen)
        .or_else(|| convergence_warning(specimen))
        .unwrap_or_else(|| describe_test(specimen))
}

fn inversion_warning(specimen: &Specimen) -> Option<Text> {
    let count = inverted_count(specimen);
    if count == 0 {
        return None;
    }
    Some(match specimen.settings.model {
        Model::Springs => text!(
            "solid.about_inverted_springs",
            "{count} triangles are inverted. Springs sense only lengths, so they may never recover.",
            count = count
        ),
        Model::Elements => text!(
            "solid.about_inverted",
            "{count} elements are inverted, and their stress is pushing them back.",
            count = count
        ),
    })
}

fn describe_test(specimen: &Specimen) -> Text {
    let settings = &specimen.settings;
    let rounded_or_zero = |reading: Reading| figures::rounded(reading.unwrap_or(0.0), 3);
    let area = figures::rounded((100.0 * area_change(specimen)).round() / 100.0, 2);
    match settings.setup {
        Apparatus::Stretch if settings.model == Model::Springs => text!(
            "solid.about_springs",
            "The lattice has a Poisson's ratio of {ratio}. Its geometry decides that, whatever value is set.",
            ratio = rounded_or_zero(apparent_poisson_ratio(specimen))
        ),
        Apparatus::Stretch => text!(
            "solid.about_stretch",
            "The stress is {pull} kPa, and the bar narrows by {ratio} times its strain.",
            pull = rounded_or_zero(engineering_stress(specimen)),
            ratio = rounded_or_zero(apparent_poisson_ratio(specimen))
        ),
        Apparatus::Beam => text!(
            "solid.about_beam",
            "The tip deflects by {drop} m, and Timoshenko's beam theory predicts {exact} m.",
            drop = rounded_or_zero(tip_deflection(specimen)),
            exact = rounded_or_zero(timoshenko_deflection(specimen))
        ),
        Apparatus::Axle if settings.material().law == ConstitutiveLaw::Linear => text!(
            "solid.about_linear",
            "The linear law mistakes rotation for compression, so the area changes by {area}%.",
            area = area
        ),
        Apparatus::Axle => text!(
            "solid.about_turn",
            "This law finds no strain in a rotation. The area changes by {area}%.",
            area = area
        ),
        Apparatus::Cycle => match settings.behaviour {
            Behaviour::Elastic => text!(
                "solid.about_elastic",
                "The stress depends only on the strain, so unloading retraces the loading curve."
            ),
            Behaviour::Viscoelastic => {
                text!(
                    "solid.about_viscous",
                    "The stress also depends on the strain rate, so each cycle dissipates energy."
                )
            }
            Behaviour::Plastic => text!(
                "solid.about_plastic",
                "At its yield stress the material flows, and its rest length changes."
            ),
        },
        Apparatus::Tissue if cut_opening(specimen) == 0.0 => {
            text!("solid.about_whole", "The tissue is taut. Drag across it to cut.")
        }
        Apparatus::Tissue => text!(
            "solid.about_cut",
            "The cut has opened by {gape} m. The load passes round it, so the stress concentrates at its tips.",
            gape = figures::rounded(cut_opening(specimen), 3)
        ),
        Apparatus::Ball => text!(
            "solid.about_ball",
            "The finger pushes with {push} kN. The area has changed by {area}%.",
            push = figures::rounded(finger_force(specimen), 3),
            area = area
        ),
    }
}
