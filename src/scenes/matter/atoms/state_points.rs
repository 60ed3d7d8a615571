//! State points: the time averages that go into the table of measurements, and the plots of them.

use super::notes::phase_name;
use super::plots::{density_axis, energy_axis, temperature_axis};
use super::settings::Settings;
use super::simulation::AtomsInBox;
use draw::{Colour, Diagram, Mark, Rect, Text, text};
use glam::DVec2;
use lab::{Measurement, Plot, Protocol, values};
use physics::atoms::diffusion::WINDOW;
use physics::atoms::phase::{Phase, PhaseIndicators};

/// The density and the temperature of the critical point of this truncated and shifted potential:
/// Smit and Frenkel, J. Chem. Phys. 94, 5663.
const CRITICAL_POINT: DVec2 = DVec2::new(0.35, 0.459);
/// The density and the temperature of a vapour and a liquid that coexist (Smit and Frenkel).
const COEXISTENCE_POINTS: [DVec2; 2] = [DVec2::new(0.037, 0.42), DVec2::new(0.72, 0.42)];
/// The temperature, in ε/k, at which a slab melts in its own vapour in LAMMPS.
const TRIPLE_POINT_TEMPERATURE: f64 = 0.39;
/// A solid or a liquid that leaves more than this fraction of the box open shares it with a gas.
const MIN_VOID_FRACTION_WITH_GAS: f64 = 0.08;

/// How a state point is measured: with the heater and the grips off, after a time to equilibrate.
pub fn protocol(settings: &Settings) -> Protocol {
    Protocol {
        settling_time: settings.settle_time,
        duration: settings.measure_time,
        probes: vec![
            "temperature",
            "slab_density",
            "vapour_density",
            "mean_density",
            "pressure",
            "energy_per_atom",
            "potential_per_atom",
            "diffusion",
            "psi6",
            "ordered",
            "clustered",
            "open_space",
        ],
        averaging_windows: vec![("diffusion", WINDOW)],
        overrides: values([("heating", 0.0), ("pull", 0.0)]),
        classify: Some(|row| Category::of(row).name),
    }
}

pub fn plots() -> Vec<Plot<AtomsInBox>> {
    let pressure_axis = || (text!("lennard-jones.axis.pressure", "Pressure"), "ε/σ²");
    vec![
        Plot::table(),
        Plot::of_measurements(
            "phase_diagram",
            "Phase diagram",
            [density_axis(), temperature_axis()],
            phase_diagram,
        ),
        Plot::of_measurements(
            "pressure_density",
            "Measured pressure against density",
            [density_axis(), pressure_axis()],
            pressure_against_density,
        ),
        Plot::of_measurements(
            "pressure_temperature",
            "Measured pressure against temperature",
            [temperature_axis(), pressure_axis()],
            pressure_against_temperature,
        ),
        Plot::of_measurements(
            "energy_temperature",
            "Measured energy against temperature",
            [temperature_axis(), energy_axis()],
            energy_against_temperature,
        ),
    ]
}

/// How a state point is marked, according to its phases.
struct Category {
    colour: Colour,
    name: Text,
}

impl Category {
    fn of(row: &Measurement) -> Self {
        let phase = mean_phase(row);
        if phase == Some(Phase::Solid) && has_gas(row) {
            let name = text!("lennard-jones.solid_and_gas", "solid and gas");
            return Self { colour: Colour::Ink, name };
        }
        if phase == Some(Phase::Liquid) && has_gas(row) {
            let name = text!("lennard-jones.liquid_and_gas", "liquid and gas");
            return Self { colour: Colour::Run, name };
        }

        let colour = match phase {
            Some(Phase::Solid) => Colour::Force,
            Some(Phase::Liquid) => Colour::Motion,
            Some(Phase::Gas) => Colour::Heat,
            Some(Phase::ClustersAndGas) => Colour::Metal,
            Some(Phase::Intermediate) | None => Colour::Quiet,
        };
        Self { colour, name: phase_name(phase) }
    }
}

fn mean_phase(row: &Measurement) -> Option<Phase> {
    let indicators = PhaseIndicators {
        density: row.mean("mean_density")?,
        clustered: row.mean("clustered")?,
        crystalline: row.mean("ordered")?,
        diffusion: row.mean("diffusion"),
    };
    Some(indicators.classify())
}

fn has_gas(row: &Measurement) -> bool {
    row.mean("open_space").is_some_and(|fraction| fraction > MIN_VOID_FRACTION_WITH_GAS)
}

/// Plots the means of two probes against each other, in axes that hold at least `min_bounds`.
fn scatter_plot(rows: &[&Measurement], probes: [&str; 2], min_bounds: Rect) -> Diagram {
    let mut diagram = Diagram::new(min_bounds);
    for row in rows {
        if let Some(point) = row.point(probes) {
            let Category { colour, name } = Category::of(row);
            diagram.add_error_bars(colour, &[point]).set_name(name);
        }
    }
    diagram
}

fn pressure_against_density(_atoms: &AtomsInBox, rows: &[&Measurement]) -> Diagram {
    scatter_plot(rows, ["mean_density", "pressure"], Rect::new([0.0, 0.0], [1.0, 0.5]))
}

fn pressure_against_temperature(_atoms: &AtomsInBox, rows: &[&Measurement]) -> Diagram {
    scatter_plot(rows, ["temperature", "pressure"], Rect::new([0.0, 0.0], [1.0, 0.05]))
}

fn energy_against_temperature(_atoms: &AtomsInBox, rows: &[&Measurement]) -> Diagram {
    scatter_plot(rows, ["temperature", "energy_per_atom"], Rect::new([0.0, -3.0], [1.0, 0.0]))
}

fn phase_diagram(atoms: &AtomsInBox, rows: &[&Measurement]) -> Diagram {
    let min_bounds = Rect::new([0.0, 0.35], [1.0, 0.52]);
    let mut diagram = scatter_plot(rows, ["mean_density", "temperature"], min_bounds);
    for row in rows.iter().filter(|row| has_gas(row)) {
        add_tie_line(&mut diagram, row);
    }
    if atoms.system.forces.pairs.mixture.is_lennard_jones() {
        add_reference_points(&mut diagram);
    }

    let now = DVec2::new(atoms.system.density(), atoms.nominal_temperature());
    diagram.include(now);
    diagram.add(Mark::Rings, Colour::Run, [now]).set_name(text!("lennard-jones.here", "this box"));
    diagram
}

/// A slab in its own vapour gives two points of the coexistence curve, which a tie line joins.
fn add_tie_line(diagram: &mut Diagram, row: &Measurement) {
    let ends: Vec<_> = ["vapour_density", "slab_density"]
        .into_iter()
        .filter_map(|density| row.point([density, "temperature"]))
        .collect();
    let colour = Category::of(row).colour;
    diagram.add(Mark::Guide, colour, ends.iter().map(|end| end.mean));
    diagram.add_error_bars(colour, &ends);
}

fn add_reference_points(diagram: &mut Diagram) {
    let triple_line = [0.02, 0.77].map(|density| DVec2::new(density, TRIPLE_POINT_TEMPERATURE));
    diagram
        .add(Mark::Guide, Colour::Quiet, triple_line)
        .set_label(text!("lennard-jones.triple", "triple point"));
    diagram
        .add(Mark::Rings, Colour::Quiet, COEXISTENCE_POINTS)
        .set_name(text!("lennard-jones.published", "published"));
    diagram
        .add(Mark::Rings, Colour::Quiet, [CRITICAL_POINT])
        .set_label(text!("lennard-jones.critical", "critical point"));
}
