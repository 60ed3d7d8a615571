//! The light inside a liquid, seen from the side. Daylight from above is absorbed on its way down,
//! by the Beer–Lambert law, and a little light is scattered in through every surface.

use draw::{ColourMap, ColourScale, Drawing, Paint, Rect};
use glam::IVec2;
use numeric::grid::Field;
use scenes_common::grid_view::GridView;

// Brightness is a fraction of the way along the colour map of water.
/// The brightness of water that no light reaches.
const DARKEST: f32 = 0.05;
/// The brightness that full daylight adds.
const DAYLIGHT_GAIN: f32 = 0.46;
/// The brightness that scattered light adds to a drop with air all round it.
const GLOW_GAIN: f32 = 0.33;
/// The fraction of the way to white that the thickest foam goes.
const FOAM_GAIN: f32 = 0.35;

/// Scattered light reaches this fraction of the distance that daylight does.
const GLOW_REACH: f64 = 0.12;
/// In air, a shadow fades this many times as quickly as it forms in the liquid.
const SHADOW_RECOVERY: f32 = 3.0;
/// In each row, the daylight is blurred sideways with a weight that falls by this factor in a cell.
const DAYLIGHT_SPREAD: f32 = 0.6;
/// The light is computed for this many cells of air round the liquid.
const MARGIN: i32 = 4;

/// How a liquid and its surroundings look.
pub struct Look<'a> {
    /// The opaque colour that is already behind the liquid.
    pub background: Paint,
    /// The depth at which the daylight has fallen by a factor of e, in metres.
    pub absorption_length: f64,
    /// The amount of foam in each cell, from 0 to 1.
    pub foam: Option<&'a Field<f32>>,
}

/// Colours the cells in and round `liquid`, a rectangle in units of cells, and returns the part of
/// the world that they cover. The air is coloured too, and must be painted over.
pub fn draw_light(
    drawing: &mut Drawing,
    view: GridView,
    phi: &Field,
    liquid: Rect,
    look: &Look,
) -> Rect {
    let layout = phi.layout;
    let low = (liquid.min.as_ivec2() - MARGIN).max(IVec2::ZERO);
    let high = (liquid.max.as_ivec2() + 1 + MARGIN).min(layout.size);
    let size = high - low;
    let width = size.x as usize;
    let length_in_cells = look.absorption_length * f64::from(layout.size.y) / view.world.size().y;

    // The rows run from the top, as the light and the picture do.
    let rows = (low.y..high.y).rev().map(|y| {
        let first = layout.index(low.with_y(y));
        first..first + width
    });
    let mut air = Vec::with_capacity(size.element_product() as usize);
    for row in rows.clone() {
        air.extend(phi.values[row].iter().map(|&phi| (0.5 + phi as f32).clamp(0.0, 1.0)));
    }
    let mut glow = air.clone();
    blur(&mut glow, width, libm::exp(-1.0 / (GLOW_REACH * length_in_cells)) as f32);

    let absorption = 1.0 - libm::exp(-1.0 / length_in_cells) as f32;
    let max_index = f32::from(ColourMap::index(1.0));
    let mut daylight = vec![1.0; width];
    let mut colour_indices = Vec::with_capacity(air.len());
    for ((air, glow), row) in air.chunks(width).zip(glow.chunks(width)).zip(rows) {
        pass_down(&mut daylight, air, absorption);
        let foam = look.foam.map(|foam| foam.slice(&row, 0));
        colour_indices.extend((0..width).map(|x| {
            let clear = DARKEST + DAYLIGHT_GAIN * daylight[x] + GLOW_GAIN * glow[x];
            let whiteness = foam.map_or(0.0, |foam| FOAM_GAIN * foam[x]);
            (max_index * (clear + whiteness * (1.0 - clear))) as u8
        }));
    }

    let world =
        Rect::new(view.to_world(low.as_dvec2() - 0.5), view.to_world(high.as_dvec2() - 0.5));
    let colours = ColourScale::Map(ColourMap::Water);
    drawing.heatmap_of_indices(world, size, colours, true, colour_indices);
    world
}

/// Takes the daylight through one row of cells, and lets it spread sideways.
fn pass_down(daylight: &mut [f32], air: &[f32], absorption: f32) {
    let recovery = (SHADOW_RECOVERY * absorption).min(1.0);
    for (light, air) in daylight.iter_mut().zip(air) {
        *light += air * recovery * (1.0 - *light) - (1.0 - air) * absorption * *light;
    }
    blur_row(daylight, DAYLIGHT_SPREAD);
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
