//! A second dye, which is only for the picture. Its grid is several times finer than the velocity's.
//!
//! A smooth flow still winds a dye into thin filaments, which the velocity's own grid would blur.
//! This dye is advected by the semi-Lagrangian method with cubic interpolation, once in each step.
//! The substeps only trace the departure points, and do so on the coarse grid.

use glam::{DVec2, IVec2, Vec2, Vec4, ivec2, vec4};
use numeric::grid::Field;
use physics::fields::flow::{Disc, Fluid};

/// The most cells of dye. This bounds its memory, and the work that a step adds.
const MAX_CELLS: f64 = 150_000.0;
/// The most cells of dye along the side of a cell of the fluid.
const MAX_REFINEMENT: i32 = 8;

/// The dye has two colours, at the two ends of its range, with clear fluid half way between. That
/// also keeps faint dye from decaying to subnormal numbers, which are slow.
pub const COOL: f32 = 0.0;
pub const CLEAR: f32 = 0.5;
pub const WARM: f32 = 1.0;

pub struct FineDye {
    /// The numbers of columns and rows.
    pub size: IVec2,
    /// The dye in each cell, row by row from the bottom.
    pub values: Vec<f32>,
    /// The side of a cell, in metres.
    spacing: f64,
    /// The number of cells along the side of a cell of the fluid.
    refinement: i32,
    /// The offset from each corner of the fluid's grid to where its fluid was when the dye was last
    /// advected, in cells of the fluid.
    departures: Field<Vec2>,
}

impl FineDye {
    /// A dye with this `pattern`, unless the fluid's grid is already too fine to be refined.
    pub fn new(fluid: &Fluid, pattern: &dyn Fn(DVec2) -> f32) -> Option<Self> {
        let affordable = (MAX_CELLS / fluid.layout().cell_count() as f64).sqrt() as i32;
        let refinement = affordable.min(MAX_REFINEMENT);
        if refinement < 2 {
            return None;
        }

        let size = fluid.layout().size * refinement;
        let mut dye = Self {
            size,
            values: vec![CLEAR; size.element_product() as usize],
            spacing: fluid.domain.spacing() / f64::from(refinement),
            refinement,
            departures: Field::zero(fluid.corner_layout()),
        };
        dye.update_cells(IVec2::ZERO, size, &|point, _| pattern(point));
        Some(dye)
    }

    /// Replaces the dye in the cells from `low` up to `high`. `update` is given the centre of each,
    /// in metres, and its present dye.
    pub fn update_cells(&mut self, low: IVec2, high: IVec2, update: &dyn Fn(DVec2, f32) -> f32) {
        for y in low.y.max(0)..high.y.min(self.size.y) {
            for x in low.x.max(0)..high.x.min(self.size.x) {
                let centre = (ivec2(x, y).as_dvec2() + 0.5) * self.spacing;
                let value = &mut self.values[(y * self.size.x + x) as usize];
                *value = update(centre, *value);
            }
        }
    }

    /// Dyes a patch. `colour` is given the offset of each cell from the patch's centre.
    pub fn add_patch(&mut self, patch: &Disc, colour: &dyn Fn(DVec2) -> f32) {
        let low = ((patch.centre - patch.radius) / self.spacing).as_ivec2();
        let high = ((patch.centre + patch.radius) / self.spacing).as_ivec2() + 1;
        let spacing = self.spacing;
        self.update_cells(low, high, &|point, old| {
            let offset = point - patch.centre;
            let coverage = ((patch.radius - offset.length()) / spacing).clamp(0.0, 1.0);
            old + coverage as f32 * (colour(offset) - old)
        });
    }

    /// Multiplies the strength of the dye by `factor`.
    pub fn fade(&mut self, factor: f32) {
        for value in &mut self.values {
            *value = CLEAR + factor * (*value - CLEAR);
        }
    }

    /// Extends the departure points by a substep of `dt`, with the midpoint method.
    pub fn trace(&mut self, fluid: &Fluid, dt: f64) {
        let [u, v] = &fluid.velocity;
        let scale = -0.5 * dt / fluid.domain.spacing();
        let backward = Field::from_fn(self.departures.layout, |corner| {
            let sum =
                DVec2::new(u[corner] + u[corner - IVec2::Y], v[corner] + v[corner - IVec2::X]);
            (scale * sum).as_vec2()
        });

        self.departures = Field::from_fn(backward.layout, |corner| {
            let point = corner.as_vec2();
            let offset = sample_bilinear(&backward, point + 0.5 * backward[corner]);
            offset + sample_bilinear(&self.departures, point + offset)
        });
    }

    /// Gives each cell the dye from its departure point, and begins a new trace.
    pub fn advect(&mut self) {
        let refinement = self.refinement as f32;
        let layout = self.departures.layout;
        let mut advected = Vec::with_capacity(self.values.len());

        for y in 0..self.size.y {
            let lower = &self.departures.values[layout.row(y / self.refinement)];
            let upper = &self.departures.values[layout.row(y / self.refinement + 1)];
            let height = ((y % self.refinement) as f32 + 0.5) / refinement;

            // Within a cell of the fluid, the departure points of a row are evenly spaced.
            let mut left = lower[0].lerp(upper[0], height);
            for column in 1..lower.len() {
                let right = lower[column].lerp(upper[column], height);
                let first_cell = Vec2::new((column - 1) as f32 * refinement, y as f32);
                let mut departure = first_cell + refinement * left + 0.5 * (right - left);
                let interval = Vec2::X + (right - left);
                for _ in 0..self.refinement {
                    advected.push(self.sample_cubic(departure));
                    departure += interval;
                }
                left = right;
            }
        }
        self.values = advected;
        self.departures.values.fill(Vec2::ZERO);
    }

    /// The dye at a point, in cells, by Catmull–Rom interpolation. It is limited to the range of the
    /// four nearest values, so that an edge does not ring.
    #[inline(always)]
    fn sample_cubic(&self, point: Vec2) -> f32 {
        let point = point.max(Vec2::ONE).min(self.size.as_vec2() - 2.001);
        let cell = point.floor();
        let across = catmull_rom_weights(point.x - cell.x);
        let up = catmull_rom_weights(point.y - cell.y);

        let stride = self.size.x as usize;
        let first = (cell.y as usize - 1) * stride + cell.x as usize - 1;
        let row = |index: usize| Vec4::from_slice(&self.values[first + index * stride..]);
        let below = row(0);
        let lower = row(1);
        let upper = row(2);
        let above = row(3);
        let value = across.dot(up.x * below + up.y * lower + up.z * upper + up.w * above);

        let low = lower.min(upper);
        let high = lower.max(upper);
        let floor = Vec4::splat(low.y).min(Vec4::splat(low.z));
        let ceiling = Vec4::splat(high.y).max(Vec4::splat(high.z));
        Vec4::splat(value).max(floor).min(ceiling).x
    }
}

/// The weights of four evenly spaced values, a fraction `t` of the way from the second to the third.
#[inline(always)]
fn catmull_rom_weights(t: f32) -> Vec4 {
    let cubic = vec4(-0.5, 1.5, -1.5, 0.5);
    let quadratic = vec4(1.0, -2.5, 2.0, -0.5);
    let linear = vec4(-0.5, 0.0, 0.5, 0.0);
    ((cubic * t + quadratic) * t + linear) * t + Vec4::Y
}

/// The value of a field at a point, in cells, which is clamped to the grid.
#[inline(always)]
fn sample_bilinear(field: &Field<Vec2>, point: Vec2) -> Vec2 {
    let point = point.max(Vec2::ZERO).min(field.layout.size.as_vec2() - 1.0);
    let cell = point.floor();
    let fraction = point - cell;

    let lower_left = field.layout.index(cell.as_ivec2());
    let upper_left = lower_left + field.layout.stride;
    let lower = field[lower_left].lerp(field[lower_left + 1], fraction.x);
    let upper = field[upper_left].lerp(field[upper_left + 1], fraction.x);
    lower.lerp(upper, fraction.y)
}
