//! What is measured on the atoms.

use super::simulation::AtomsInBox;
use draw::{Text, text};
use lab::{Probe, Reading};
use physics::atoms::density::{DensityProfile, void_fraction};
use physics::atoms::initial_conditions::Arrangement;

pub fn all() -> Vec<Probe<AtomsInBox>> {
    let probe = Probe::<AtomsInBox>::new;
    vec![
        // The thermodynamic state.
        probe("temperature", "Temperature", "ε/k", temperature),
        probe("mean_temperature", "Temperature (10 τ mean)", "ε/k", mean_temperature)
            .without_zero_baseline(),
        probe("pressure", "Pressure", "ε/σ²", |s| Ok(s.system.pressure())),
        probe("mean_density", "Density", "σ⁻²", |s| Ok(s.system.density())),
        // The energy balance.
        probe("energy_per_atom", "Energy per atom", "ε", |s| per_atom(s, s.system.energy())),
        probe("kinetic_per_atom", "Kinetic energy per atom", "ε", |s| {
            per_atom(s, s.system.kinetic_energy)
        }),
        probe("potential_per_atom", "Potential energy per atom", "ε", potential_per_atom)
            .without_zero_baseline(),
        probe("added_per_atom", "Added energy per atom", "ε", |s| {
            per_atom(s, s.system.ledger.added)
        }),
        probe("energy_error_per_atom", "Energy error per atom", "ε", |s| {
            Ok(s.energy_error_per_atom())
        }),
        // The structure.
        probe("psi6", "Crystal order ψ₆", "", |s| Ok(s.system.bond_order().global_order())),
        probe("ordered", "Crystalline fraction", "", |s| {
            Ok(s.system.bond_order().crystalline_fraction())
        }),
        probe("clustered", "Clustered fraction", "", |s| {
            Ok(s.system.bond_order().clustered_fraction())
        }),
        probe("open_space", "Void fraction", "", |s| {
            Ok(void_fraction(s.system.current_box(), s.system.wrapped_positions()))
        }),
        // Diffusion.
        probe("msd", "Mean squared displacement", "σ²", |s| {
            Ok(s.recorder.diffusion.mean_squared_displacement(&s.system.free_positions()))
        }),
        probe("diffusion", "Diffusion coefficient (10 τ)", "σ²/τ", |s| {
            s.recorder.diffusion.coefficient.ok_or_else(too_soon)
        }),
        probe("diffusion_fit", "Diffusion coefficient (fit)", "σ²/τ", |s| {
            s.recorder.diffusion.fitted_coefficient().ok_or_else(too_soon)
        }),
        // The coexistence of two phases.
        probe("slab_density", "Slab density", "σ⁻²", |s| Ok(slab_profile(s)?.slab_density())),
        probe("vapour_density", "Vapour density", "σ⁻²", |s| {
            Ok(slab_profile(s)?.vapour_density())
        }),
        // The piston and the grips.
        probe("piston_pressure", "Piston pressure (1 τ mean)", "ε/σ²", piston_pressure),
        probe("extension", "Extension", "σ", |s| if_gripped(s, s.system.extension)),
        probe("tension", "Tension (1 τ mean)", "ε/σ", |s| if_gripped(s, s.recorder.tension)),
    ]
}

fn too_soon() -> Text {
    text!("lennard-jones.too_soon", "needs a longer run")
}

fn temperature(atoms: &AtomsInBox) -> Reading {
    atoms
        .system
        .temperature()
        .ok_or_else(|| text!("lennard-jones.alone", "needs two atoms or more"))
}

fn mean_temperature(atoms: &AtomsInBox) -> Reading {
    let latest = atoms.recorder.heating_curve.back().ok_or_else(too_soon)?;
    Ok(latest.y)
}

fn per_atom(atoms: &AtomsInBox, total: f64) -> Reading {
    Ok(total / atoms.system.count() as f64)
}

fn potential_per_atom(atoms: &AtomsInBox) -> Reading {
    per_atom(atoms, atoms.system.potential_energy().total)
}

fn slab_profile(atoms: &AtomsInBox) -> Result<DensityProfile, Text> {
    let bounds = atoms.system.current_box();
    if atoms.settings.arrangement != Arrangement::Slab || !bounds.periodic {
        return Err(text!("lennard-jones.no_slab", "only for a periodic slab"));
    }
    Ok(DensityProfile::measure(bounds, atoms.system.wrapped_positions()))
}

fn piston_pressure(atoms: &AtomsInBox) -> Reading {
    let bounds = atoms.system.current_box();
    if bounds.periodic {
        return Err(text!("lennard-jones.no_piston", "only between walls"));
    }
    Ok(atoms.recorder.piston_force / bounds.size.x)
}

/// A reading of the grips, which exist only if some atoms are pinned.
fn if_gripped(atoms: &AtomsInBox, value: f64) -> Reading {
    if atoms.system.forces.pins.is_empty() {
        return Err(text!("lennard-jones.no_pins", "only with pinned atoms"));
    }
    Ok(value)
}
