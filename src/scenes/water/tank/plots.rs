//! Plots that compare the water with experiment and theory, and that show how SPH works.

use super::settings::Scenario;
use super::simulation::{FRONT_DURATION, WaterTank};
use super::{close_up, readings};
use draw::{Colour, Diagram, Mark, Rect, text};
use glam::{DVec2, IVec2, dvec2};
use lab::Plot;
use numeric::grid::Layout;
use physics::water::reference::{DAM_BREAK, REST_DENSITY};
use physics::water::sph::NeighbourSearch;

/// The plot of pressure shows at most about this many parcels.
const MAX_PLOTTED_PARCELS: usize = 600;
/// The cost of each search is measured on square blocks with these numbers of particles to a side.
const BLOCK_SIDES: [i32; 8] = [6, 9, 12, 18, 24, 36, 48, 60];

pub fn all() -> Vec<Plot<WaterTank>> {
    let time = (text!("water.axis.time", "Time, t √(2g/a)"), "");
    let front = (text!("water.axis.front", "Front position, x/a"), "");
    let depth = (text!("water.axis.depth", "Depth"), "m");
    let pressure = (text!("water.axis.pressure", "Pressure"), "kPa");
    let distance = (text!("water.axis.distance", "Distance, r/R"), "");
    let weight = (text!("water.axis.weight", "Kernel, π R² W"), "");
    let count = (text!("water.axis.count", "Particles"), "");
    let tests = (text!("water.axis.tests", "Distance tests"), "");
    vec![
        Plot::diagram("dam_break", "Front against experiment", [time, front], dam_break),
        Plot::diagram("by_depth", "Pressure against depth", [depth, pressure], pressure_by_depth),
        Plot::diagram("smoothing", "Smoothing kernel", [distance, weight], kernel),
        Plot::diagram("search_cost", "Cost of the neighbour search", [count, tests], search_cost),
    ]
}

fn dam_break(tank: &WaterTank) -> Diagram {
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [FRONT_DURATION, 5.0]));
    diagram.add(Mark::Line, Colour::Run, tank.front_history.iter().copied());
    if tank.settings.setup == Scenario::DamBreak {
        diagram
            .add(Mark::Rings, Colour::Quiet, DAM_BREAK)
            .set_name(text!("water.key.table", "Martin and Moyce"));
    }
    diagram
}

fn pressure_by_depth(tank: &WaterTank) -> Diagram {
    let max_depth = tank.settings.water_size().y;
    let kilopascals_per_metre = REST_DENSITY * tank.settings.gravity / 1000.0;
    let max_pressure = 1.15 * kilopascals_per_metre * max_depth;
    let mut diagram = Diagram::new(Rect::new([0.0; 2], [max_depth, max_pressure]));
    let in_kilopascals = |sample: DVec2| sample * dvec2(1.0, 1e-3);

    let samples = readings::pressure_samples(tank);
    let stride = samples.len() / MAX_PLOTTED_PARCELS + 1;
    diagram.add(Mark::Specks, Colour::Run, samples.into_iter().step_by(stride).map(in_kilopascals));
    diagram
        .add_function(Mark::Line, Colour::Quiet, |depth| kilopascals_per_metre * depth)
        .set_name("ρgh".into());
    if let Ok(means) = readings::layer_means(tank) {
        diagram
            .add(Mark::Rings, Colour::Ink, means.into_iter().map(in_kilopascals))
            .set_name(text!("water.key.layers", "layer mean"));
    }
    diagram
}

fn kernel(tank: &WaterTank) -> Diagram {
    let shape = tank.settings.kernel;
    let mut diagram = Diagram::new(Rect::new([0.0; 2], [1.0, 10.0]));
    diagram
        .add_function(Mark::Line, Colour::Run, |q| shape.value(q))
        .set_name(text!("water.key.height", "kernel"));
    diagram
        .add_function(Mark::Guide, Colour::Force, |q| -shape.derivative(q) / 3.0)
        .set_name(text!("water.key.slope", "gradient, −W′ R/3"));

    if let Ok(picked) = close_up::picked_particle(tank) {
        let radius = picked.water.forces.fluid.kernel.support_radius;
        let distances = picked.pairs.iter().map(|pair| pair.separation.length() / radius);
        diagram
            .add(Mark::Dots, Colour::Run, distances.map(|q| dvec2(q, shape.value(q))))
            .set_name(text!("water.key.neighbours", "neighbours"));
    }
    diagram
}

fn search_cost(tank: &WaterTank) -> Diagram {
    let curves = tank.search_costs.get_or_init(|| {
        [NeighbourSearch::AllPairs, NeighbourSearch::Quadtree, NeighbourSearch::Grid]
            .map(|search| measure_search(search, tank.settings.reach))
    });
    let legend = [
        (text!("water.key.all_pairs", "all pairs"), Colour::Ember),
        (text!("water.key.quadtree", "quadtree"), Colour::Force),
        (text!("water.key.grid", "grid"), Colour::Motion),
    ];

    let mut diagram = Diagram::new(Rect::bounding(curves.iter().flatten().copied()));
    for (points, (name, colour)) in curves.iter().zip(legend) {
        diagram.add(Mark::Line, colour, points.iter().copied()).set_name(name);
    }
    diagram
}

/// Runs a search on blocks of particles with unit spacing. In each point of the result, x is the
/// number of particles, and y is the number of distances that were tested.
fn measure_search(search: NeighbourSearch, radius: f64) -> Vec<DVec2> {
    let mut curve = Vec::new();
    for side in BLOCK_SIDES {
        let block = Layout::new(IVec2::splat(side));
        let positions: Vec<_> = block.cells().map(|cell| cell.as_dvec2() + 0.5).collect();
        let tests =
            search.find_pairs(&positions, DVec2::splat(side.into()), radius, &mut Vec::new());
        curve.push(dvec2(positions.len() as f64, tests.map_or(f64::NAN, |tests| tests as f64)));
    }
    curve
}
