//! The light in the ripple tank, seen from above. Deep water is dark, slopes that face the lamp
//! glint, and each crest is a lens that focuses a bright line on the floor: a caustic.
//!
//! The shape of the surface is found once for each cell, and interpolated to several pixels. The
//! glints and the caustics are computed at each pixel, so that they are sharper than the grid.

use super::settings::Source;
use super::{AMPLITUDE, DENT_RADIUS, Ripples};
use draw::{ColourMap, ColourScale, Drawing, Rect};
use glam::{DVec2, IVec2, Vec2, Vec4, Vec4Swizzles, ivec2, vec4};
use numeric::grid::Field;

/// The horizontal direction toward the lamp.
pub const LIGHT_DIRECTION: Vec2 = Vec2::new(-0.8, 0.6);
/// The pixels across a cell, which are the four lanes of a vector.
const COLUMNS_PER_CELL: i32 = 4;
/// The picture has as many whole rows of pixels in a cell as keep it within these numbers. Motion
/// hides the coarser rows.
const MAX_ROWS_WHEN_STILL: i32 = 320;
const MAX_ROWS_WHEN_MOVING: i32 = 160;

// Brightness is a fraction of the way along the colour map of water.
/// The brightness of still water of the tank's own depth.
const STILL_BRIGHTNESS: f32 = 0.35;
/// The brightness that water gains as its depth goes to zero.
const SHALLOWS_GAIN: f32 = 0.32;
/// The brightness that the water gains from the far corner to the one that is nearest to the lamp.
const LAMP_GAIN: f32 = 0.16;
/// The most that the height and the slope of a wave add to the brightness, or take from it.
const WAVE_GAIN: f32 = 0.3;
/// The fractions of the way to white that the brightest caustic and the brightest glint go.
const CAUSTIC_GAIN: f32 = 0.8;
const GLINT_GAIN: f32 = 0.4;

/// A caustic is narrower for a larger value of this weight of the squared slope.
const CAUSTIC_SHARPNESS: f32 = 9.0;
/// A crest whose squared curvature is below this makes only a faint caustic.
const CAUSTIC_THRESHOLD: f32 = 0.5;
/// A surface begins to glint at this slope toward the lamp.
const GLINT_SLOPE: f32 = 0.75;

/// When this is added to a number from 0 to 255, the nearest integer appears in the lowest byte.
const TWO_TO_THE_23: f32 = (1 << 23) as f32;

/// The shape of the surface, in units of the height and the length of a typical wave.
pub struct LitSurface {
    /// For each cell: the slopes along x and y, the curvature of a crest, and the diffuse brightness.
    cells: Field<Vec4>,
    /// How strongly the waves are drawn, from 0 to 1.
    contrast: f32,
}

impl LitSurface {
    pub fn new(ripples: &Ripples, contrast: f32) -> Self {
        let settings = &ripples.settings;
        let heights = ripples.surface.heights();
        let layout = heights.layout;

        let (typical_height, typical_length) = typical_wave(settings.source);
        let height_scale = (1.0 / typical_height) as f32;
        let cells_per_length = (typical_length / settings.spacing()) as f32;
        let lamp_gradient = LAMP_GAIN * LIGHT_DIRECTION / layout.size.as_vec2();
        let inverse_depth = (1.0 / settings.depth) as f32;

        let mut cells = Field::zero(layout);
        for (y, row) in layout.rows().enumerate() {
            let [centre, west, east, south, north] = heights.stencil(&row);
            let [_, wet_west, wet_east, wet_south, wet_north] = ripples.tank.depth.stencil(&row);
            let depths = ripples.painted_depth.slice(&row, 0);
            let row_start = Vec2::new(0.0, y as f32) - 0.5 * layout.size.as_vec2();
            let still = STILL_BRIGHTNESS + lamp_gradient.dot(row_start);

            for (x, cell) in cells.values[row].iter_mut().enumerate() {
                // A wall has no height and must not look like a cliff, so it counts as level.
                let around = vec4(west[x] as f32, east[x] as f32, south[x] as f32, north[x] as f32);
                let wet = vec4(
                    wet_west[x] as f32,
                    wet_east[x] as f32,
                    wet_south[x] as f32,
                    wet_north[x] as f32,
                );
                let rises = (around - centre[x] as f32) * height_scale;
                let rises = Vec4::select(wet.cmpgt(Vec4::ZERO), rises, Vec4::ZERO);
                let slope = 0.5 * cells_per_length * (rises.yw() - rises.xz());
                let curvature = -cells_per_length * cells_per_length * rises.element_sum();

                let relative_depth = depths[x] as f32 * inverse_depth;
                let shallowness = if relative_depth > 0.0 { 1.0 - relative_depth } else { 0.0 };
                let shallowness = if shallowness < -1.0 { -1.0 } else { shallowness };
                let wave = 0.5 * (centre[x] as f32 * height_scale - slope.dot(LIGHT_DIRECTION));
                let brightness = still
                    + lamp_gradient.x * x as f32
                    + SHALLOWS_GAIN * shallowness
                    + WAVE_GAIN * contrast * soft_clip(wave);
                *cell = vec4(slope.x, slope.y, curvature, brightness);
            }
        }
        Self { cells, contrast }
    }

    /// The slope at a point that is given in cells. Each component levels off at ±1.
    pub fn clipped_slope(&self, point: DVec2) -> DVec2 {
        let last = self.cells.layout.size - 1;
        let point = point.as_vec2().clamp(Vec2::ZERO, last.as_vec2());
        let cell = point.as_ivec2();
        let fraction = point - cell.as_vec2();
        let along_x = |cell: IVec2| self.cells[cell].lerp(self.cells[cell + IVec2::X], fraction.x);
        let slope = along_x(cell).lerp(along_x(cell + IVec2::Y), fraction.y).xy();
        (self.contrast * slope.map(soft_clip)).as_dvec2()
    }

    pub fn draw(&self, world: Rect, drawing: &mut Drawing) {
        let layout = self.cells.layout;
        let is_moving = drawing.frame.playback_speed > 0.0;
        let max_rows = if is_moving { MAX_ROWS_WHEN_MOVING } else { MAX_ROWS_WHEN_STILL };
        let rows_per_cell = (max_rows / layout.size.y).max(1);
        let size = layout.size * ivec2(COLUMNS_PER_CELL, rows_per_cell);
        let mut colour_indices = vec![0; size.element_product() as usize];
        let mut pixel_rows = colour_indices.chunks_exact_mut(size.x as usize).rev();

        let mut row = vec![Vec4::ZERO; layout.size.x as usize + 2];
        for y in 0..layout.size.y {
            for (sub_row, pixels) in (0..rows_per_cell).zip(&mut pixel_rows) {
                let offset = (sub_row as f32 + 0.5) / rows_per_cell as f32 - 0.5;
                self.interpolate_row(y, offset, &mut row);
                self.shade_row(&row, pixels);
            }
        }
        let colours = ColourScale::Map(ColourMap::Water);
        drawing.heatmap_of_indices(world, size, colours, true, colour_indices);
    }

    /// Interpolates the cells to `offset` above the centres of row `y`, and repeats both ends.
    fn interpolate_row(&self, y: i32, offset: f32, row: &mut [Vec4]) {
        let layout = self.cells.layout;
        let cells_in = |y: i32| &self.cells.values[layout.row(y.clamp(0, layout.size.y - 1))];
        let weights = spline_weights(Vec4::splat(offset));
        let columns = cells_in(y - 1).iter().zip(cells_in(y)).zip(cells_in(y + 1));
        for (value, ((&below, &middle), &above)) in row[1..].iter_mut().zip(columns) {
            *value = weights[0] * below + weights[1] * middle + weights[2] * above;
        }
        row[0] = row[1];
        row[row.len() - 1] = row[row.len() - 2];
    }

    /// Computes the colour indices of a row of pixels, for one cell at a time.
    fn shade_row(&self, row: &[Vec4], pixels: &mut [u8]) {
        let weights = spline_weights(vec4(-0.375, -0.125, 0.125, 0.375));
        let max_index = f32::from(ColourMap::index(1.0));

        for (cells, pixels) in row.windows(3).zip(pixels.as_chunks_mut::<4>().0) {
            let left = cells[0];
            let middle = cells[1];
            let right = cells[2];
            let spread = |a: f32, b: f32, c: f32| weights[0] * a + weights[1] * b + weights[2] * c;
            let slope_x = spread(left.x, middle.x, right.x);
            let slope_y = spread(left.y, middle.y, right.y);
            let curvature = spread(left.z, middle.z, right.z).max(Vec4::ZERO);
            let diffuse = spread(left.w, middle.w, right.w);

            // The caustic lies under the top of a crest, where the surface is curved but level.
            let focus = curvature * curvature;
            let tilt = slope_x * slope_x + slope_y * slope_y;
            let caustic = focus / (focus + CAUSTIC_SHARPNESS * tilt + CAUSTIC_THRESHOLD);

            let facing = -(LIGHT_DIRECTION.x * slope_x + LIGHT_DIRECTION.y * slope_y);
            let glint = (facing - GLINT_SLOPE).max(Vec4::ZERO).min(Vec4::ONE);

            let whiteness = self.contrast * (CAUSTIC_GAIN * caustic + GLINT_GAIN * glint);
            let brightness = (diffuse + whiteness * (1.0 - diffuse)).max(Vec4::ZERO).min(Vec4::ONE);
            let rounded = brightness * max_index + TWO_TO_THE_23;
            let low_byte = |lane: f32| lane.to_bits() as u8;
            *pixels = [
                low_byte(rounded.x),
                low_byte(rounded.y),
                low_byte(rounded.z),
                low_byte(rounded.w),
            ];
        }
    }
}

/// The height of a typical wave from a source, and the length over which it rises, in metres. A ring
/// gets lower as it spreads, and a plane wave does not.
fn typical_wave(source: Source) -> (f64, f64) {
    match source {
        Source::Ridge => (0.35 * AMPLITUDE, 2.0 * DENT_RADIUS),
        Source::Dippers => (0.045 * AMPLITUDE, DENT_RADIUS),
        Source::Pebble | Source::None => (0.06 * AMPLITUDE, DENT_RADIUS),
    }
}

/// The quadratic B-spline's weights of a cell's predecessor, of itself and of its successor, at four
/// `offsets` from its centre.
fn spline_weights(offsets: Vec4) -> [Vec4; 3] {
    let before = 0.5 - offsets;
    let after = 0.5 + offsets;
    [0.5 * before * before, 0.75 - offsets * offsets, 0.5 * after * after]
}

/// A sigmoid that equals x near zero, and levels off at ±1.
#[inline(always)]
fn soft_clip(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}
