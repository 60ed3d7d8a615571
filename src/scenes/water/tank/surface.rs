//! Reconstructs a smooth surface around SPH particles. It is only for the picture.

use glam::{Vec2, ivec2};
use numeric::grid::level_set::NEUMANN_WALLS;
use numeric::grid::{Field, Layout};
use physics::water::Water;
use physics::water::sph::SphWater;
use std::f32::consts::PI;

/// The grid has one cell for each particle spacing, up to about this number of cells.
const MAX_CELLS: f64 = 20_000.0;
/// The radius over which each particle is spread, in cells.
const SPLAT_RADIUS: f32 = 2.6;
/// The surface is where the smoothed density is this fraction of the density of water. It is under
/// a half, so that a stream whose particles have drawn apart stays in one piece.
const ISO_DENSITY: f32 = 0.28;
/// Across a flat surface, the smoothed density changes by about this much in a cell.
const DENSITY_SLOPE: f32 = 1.0 / SPLAT_RADIUS;

/// The particles, spread over a grid that fills the tank.
pub struct Surface {
    /// A level set that is negative in the water. Near the surface, it is the distance in cells.
    pub phi: Field,
    /// The amount of foam, from 0 to 1.
    pub foam: Field<f32>,
}

pub fn reconstruct(water: &SphWater) -> Surface {
    let tank_size = water.forces.tank.size;
    let spacing = water.spacing();
    let cell_size = spacing.max((tank_size.element_product() / MAX_CELLS).sqrt());
    let layout = Layout::new((tank_size / cell_size).round().as_ivec2());
    let cells_per_metre = layout.size.as_dvec2() / tank_size;

    // Spread each particle by the poly6 kernel, 4 (1 − q²)³ / πR², which needs no square root.
    let particle_area = (spacing * spacing * cells_per_metre.element_product()) as f32;
    let peak_density = particle_area * 4.0 / (PI * SPLAT_RADIUS * SPLAT_RADIUS);
    let mut density = Field::<f32>::zero(layout);
    let mut foam = Field::<f32>::zero(layout);
    for (&position, &tracer) in water.positions().iter().zip(&water.tracer) {
        let centre: Vec2 = (position * cells_per_metre - 0.5).as_vec2();
        let low = (centre - SPLAT_RADIUS).ceil().as_ivec2();
        let high = (centre + SPLAT_RADIUS).as_ivec2() + 1;
        for y in low.y..high.y {
            let row_start = layout.index(ivec2(0, mirror(y, layout.size.y)));
            let q_y = (y as f32 - centre.y) * (1.0 / SPLAT_RADIUS);
            for x in low.x..high.x {
                let q_x = (x as f32 - centre.x) * (1.0 / SPLAT_RADIUS);
                let closeness = 1.0 - q_x * q_x - q_y * q_y;
                if closeness > 0.0 {
                    let index = row_start + mirror(x, layout.size.x) as usize;
                    let weight = peak_density * closeness * closeness * closeness;
                    density.values[index] += weight;
                    foam.values[index] += weight * tracer;
                }
            }
        }
    }

    let distances = density.values.iter().map(|&density| (ISO_DENSITY - density) / DENSITY_SLOPE);
    let mut phi = Field { layout, values: distances.map(f64::from).collect() };
    phi.fill_ghosts(NEUMANN_WALLS);
    for (foam, &density) in foam.values.iter_mut().zip(&density.values) {
        *foam /= if density > ISO_DENSITY { density } else { ISO_DENSITY };
    }
    Surface { phi, foam }
}

/// Density that falls beyond a wall is reflected back, since a ghost particle would add as much.
#[inline(always)]
fn mirror(cell: i32, cell_count: i32) -> i32 {
    if (0..cell_count).contains(&cell) {
        return cell;
    }
    cell.max(-1 - cell).min(2 * cell_count - 1 - cell).clamp(0, cell_count - 1)
}
