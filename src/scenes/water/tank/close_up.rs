//! A close look at one SPH particle: its kernel, its neighbours, and the cells that found them.

use super::picture;
use super::simulation::WaterTank;
use draw::{Colour, ColourScale, Drawing, Rect, Style, Text, figures, text};
use glam::DVec2;
use physics::water::Water;
use physics::water::sph::{NeighbourSearch, Pair, SmoothingKernel, SphWater, add_ghost_pairs};

/// With more particles than this, the cells of the search are too small to be worth drawing.
const MAX_PARTICLES_FOR_CELLS: usize = 5000;

/// The particle that the student has picked.
pub struct PickedParticle<'a> {
    pub water: &'a SphWater,
    pub index: usize,
    /// Its pairs with other particles and with ghosts.
    pub pairs: Vec<Pair>,
}

pub fn picked_particle(tank: &WaterTank) -> Result<PickedParticle<'_>, Text> {
    let water = tank.particles()?;
    let positions = water.positions();
    let radius = water.forces.fluid.kernel.support_radius;
    let i = (tank.settings.picked as usize).min(positions.len() - 1);

    let mut pairs = Vec::new();
    for j in 0..positions.len() {
        if positions[i].distance_squared(positions[j]) < radius * radius {
            if j != i {
                pairs.push(Pair::new(i, j, positions[i] - positions[j]));
            }
            add_ghost_pairs(&water.forces.tank, i, j, positions, radius, &mut pairs);
        }
    }
    Ok(PickedParticle { water, index: i, pairs })
}

pub fn draw_neighbours(tank: &WaterTank, drawing: &mut Drawing) {
    let Ok(PickedParticle { water, index, pairs }) = picked_particle(tank) else {
        return picture::draw_speed(tank, drawing);
    };
    picture::fit_camera(tank, drawing);
    let offset = tank.offset();
    let dot_radius = 0.42 * water.spacing();

    // Draw the cells of the search, and all the particles.
    for cell in search_cells(water) {
        let corners = cell.corners().map(|corner| corner.min(water.forces.tank.size) + offset);
        drawing.polygon(corners, Style::stroke(Colour::Metal.with_opacity(0.6), 1.0));
    }
    let mut all = water.positions().iter().map(|&position| (position + offset, 0));
    drawing.sprites(&mut all, dot_radius, ColourScale::Paints(vec![Colour::Water.tint(0.4)]));
    picture::draw_apparatus(tank, drawing);

    // Highlight the picked particle, its kernel and its neighbours. Ghosts are drawn hollow.
    let centre = water.positions()[index] + offset;
    draw_kernel(&water.forces.fluid.kernel, centre, drawing);
    let (ghosts, neighbours): (Vec<&Pair>, Vec<&Pair>) =
        pairs.iter().partition(|pair| pair.has_ghost());
    let mut highlighted =
        neighbours.iter().map(|pair| (centre - pair.separation, 0)).chain([(centre, 1)]);
    let colours = ColourScale::Paints(vec![Colour::Run.into(), Colour::Ink.into()]);
    drawing.sprites(&mut highlighted, dot_radius, colours);
    let ghost_positions = ghosts.iter().map(|pair| centre - pair.separation);
    drawing.circles(ghost_positions, dot_radius, Style::stroke(Colour::Run, 1.25));
}

/// Draws translucent discs whose opacities add up to the shape of the kernel.
fn draw_kernel(kernel: &SmoothingKernel, centre: DVec2, drawing: &mut Drawing) {
    for ring in 1..=10 {
        let q = f64::from(ring) / 10.0;
        let rise = kernel.shape.value(q - 0.1) - kernel.shape.value(q);
        let style = Style::fill(Colour::Run.with_opacity(0.08 * rise));
        drawing.circles([centre], q * kernel.support_radius, style);
    }
    drawing.circles([centre], kernel.support_radius, Style::stroke(Colour::Run, 1.5));
}

/// Rectangles whose edges show how the neighbour search divides the tank.
fn search_cells(water: &SphWater) -> Vec<Rect> {
    if water.particle_count() > MAX_PARTICLES_FOR_CELLS {
        return Vec::new();
    }
    match water.forces.search {
        NeighbourSearch::AllPairs => Vec::new(),
        NeighbourSearch::Grid | NeighbourSearch::Tuned => grid_strips(water),
        NeighbourSearch::Quadtree => {
            let tree = NeighbourSearch::quadtree(water.positions());
            let below_root = tree.cells.iter().skip(1);
            below_root
                .map(|cell| Rect::from_centre_size(cell.centre, DVec2::splat(cell.side)))
                .collect()
        }
    }
}

/// One rectangle for each inner line of the grid, from the tank's corner to that line.
fn grid_strips(water: &SphWater) -> Vec<Rect> {
    let tank_size = water.forces.tank.size;
    let radius = water.forces.fluid.kernel.support_radius;
    let cell_size = NeighbourSearch::cell_list(water.positions(), tank_size, radius).cell_size();

    let mut strips = Vec::new();
    for axis in 0..2 {
        let cell_count = (tank_size[axis] / cell_size[axis]).round() as u32;
        for line in 1..cell_count {
            let mut far_corner = tank_size;
            far_corner[axis] = f64::from(line) * cell_size[axis];
            strips.push(Rect::new(DVec2::ZERO, far_corner));
        }
    }
    strips
}

pub fn about_particle(tank: &WaterTank) -> Text {
    let Ok(PickedParticle { water, index, pairs }) = picked_particle(tank) else {
        return text!("water.about_no_particle", "There is no particle to pick.");
    };
    let density = water.forces.densities[index];
    text!(
        "water.about_particle",
        "This particle has {count} neighbours, of which {images} are mirror images in a wall. Its density is {density} kg/m³, and its pressure is {pressure} Pa.",
        count = pairs.len(),
        images = pairs.iter().filter(|pair| pair.has_ghost()).count(),
        density = figures::rounded(density, 4),
        pressure = figures::rounded(water.forces.fluid.pressure(density).round(), 3)
    )
}
