//! The light inside a liquid, seen from the side. Daylight from above is absorbed on its way down,
//! by the Beer–Lambert law, and a little light is scattered in through every surface.

use draw::{ColourMap, ColourScale, Drawing, Rect};
use glam::{IVec2, ivec2};
use numeric::grid::Field;
use scenes_common::grid_view::GridView;

// Brightness is a fraction of the way along the colour map of water.
/// The brightness of water that no light reaches.
const DARKEST: f32 = 0.04;
/// The brightness that full daylight adds.
const DAYLIGHT_GAIN: f32 = 0.46;
/// The brightness that scattered light adds to a drop with air all round it.
const GLOW_GAIN: f32 = 0.42;
/// The fraction of the way to white that the thickest foam goes.
const FOAM_GAIN: f32 = 0.45;

/// Scattered light reaches this fraction of the distance that daylight does.
const GLOW_REACH: f64 = 0.12;
/// In air, a shadow fades this many times as quickly as it forms in the liquid.
const SHADOW_RECOVERY: f32 = 3.0;

/// Colours the grid up to just above the highest liquid, which is where `phi` is negative. The air
/// is coloured too, and must be painted over. Daylight falls by a factor of e in `absorption_length`
/// metres. The `foam` of each cell runs from 0 to 1.
pub fn draw_light(
    drawing: &mut Drawing,
    view: GridView,
    phi: &Field,
    absorption_length: f64,
    foam: Option<&Field<f32>>,
) {
    let layout = phi.layout;
    let is_wet = |&y: &i32| phi.values[layout.row(y)].iter().any(|&phi| phi < 0.0);
    let Some(top_row) = (0..layout.size.y).rfind(is_wet) else { return };
    let size = ivec2(layout.size.x, (top_row + 4).min(layout.size.y));
    let width = size.x as usize;
    let length_in_cells = absorption_length * f64::from(layout.size.y) / view.world.size().y;

    // These lists run row by row from the top, as the light and the picture do.
    let mut air = Vec::with_capacity(size.element_product() as usize);
    for y in (0..size.y).rev() {
        air.extend(phi.values[layout.row(y)].iter().map(|&phi| (0.5 + phi as f32).clamp(0.0, 1.0)));
    }
    let mut glow = air.clone();
    blur(&mut glow, width, libm::exp(-1.0 / (GLOW_REACH * length_in_cells)) as f32);

    let absorption = 1.0 - libm::exp(-1.0 / length_in_cells) as f32;
    let max_index = f32::from(ColourMap::index(1.0));
    let mut daylight = vec![1.0; width];
    let mut colour_indices = Vec::with_capacity(air.len());
    for ((air, glow), y) in air.chunks(width).zip(glow.chunks(width)).zip((0..size.y).rev()) {
        pass_down(&mut daylight, air, absorption);
        let foam = foam.map(|foam| &foam.values[layout.row(y)]);
        colour_indices.extend((0..width).map(|x| {
            let clear = DARKEST + DAYLIGHT_GAIN * daylight[x] + GLOW_GAIN * glow[x];
            let whiteness = foam.map_or(0.0, |foam| FOAM_GAIN * foam[x]);
            (max_index * (clear + whiteness * (1.0 - clear))) as u8
        }));
    }

    let far_corner = view.to_world((size - IVec2::ONE).as_dvec2() + 0.5);
    let colours = ColourScale::Map(ColourMap::Water);
    let world = Rect::new(view.world.min, far_corner);
    drawing.heatmap_of_indices(world, size, colours, true, colour_indices);
}

/// Takes the daylight through one row of cells, and lets it spread sideways.
fn pass_down(daylight: &mut [f32], air: &[f32], absorption: f32) {
    let recovery = (SHADOW_RECOVERY * absorption).min(1.0);
    for (light, air) in daylight.iter_mut().zip(air) {
        *light += air * recovery * (1.0 - *light) - (1.0 - air) * absorption * *light;
    }
    blur_row(daylight, 0.6);
}

/// Blurs rows of `width` values along both axes, with a weight that falls by `decay` in each cell.
fn blur(values: &mut [f32], width: usize, decay: f32) {
    for row in values.chunks_mut(width) {
        blur_row(row, decay);
    }
    for i in width..values.len() {
        values[i] += decay * (values[i - width] - values[i]);
    }
    for i in (width..values.len()).rev() {
        values[i - width] += decay * (values[i] - values[i - width]);
    }
}

/// A first-order recursive filter, run each way so that it shifts nothing.
fn blur_row(row: &mut [f32], decay: f32) {
    let mut carried = row[0];
    for value in row.iter_mut() {
        carried = decay * carried + (1.0 - decay) * *value;
        *value = carried;
    }
    for value in row.iter_mut().rev() {
        carried = decay * carried + (1.0 - decay) * *value;
        *value = carried;
    }
}
