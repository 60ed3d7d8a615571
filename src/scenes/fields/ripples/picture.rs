//! Draws the tank from above, as light would show it, and in section, as columns of water.

use super::lighting::{LIGHT_DIRECTION, LitSurface};
use super::settings::{Source, TANK_SIZE};
use super::{AMPLITUDE, DENT_RADIUS, Ripples};
use draw::{Camera, Colour, Drawing, Rect, Style, text};
use glam::{DVec2, dvec2, ivec2};
use lab::Simulation;
use numeric::contour;
use scenes_common::grid_view::GridView;

/// The side of a tile on the floor, in metres.
const TILE_SIZE: f64 = 0.1;
/// The furthest that refraction seems to move a point of the floor, in metres.
const MAX_REFRACTION: f64 = 0.012;
/// The length of a shadow on the floor, in metres.
const SHADOW_LENGTH: f64 = 0.018;
/// Crests that pass more often than this, in a second of real time, are drawn faint.
const MAX_FLASH_RATE: f64 = 2.8;
/// The contrast of those faint waves.
const FAINT_CONTRAST: f32 = 0.08;
/// A wall's outline is averaged with its neighbouring points this many times, if it has enough points.
const SMOOTHING_PASSES: u32 = 6;
const MIN_SMOOTHED_POINTS: usize = 24;
const CAPTION_FONT_SIZE: f64 = 11.0;

pub fn draw_tank(ripples: &Ripples, drawing: &mut Drawing) {
    let settings = &ripples.settings;
    let world = Rect::new(DVec2::ZERO, TANK_SIZE);
    let view = GridView { layout: ripples.painted_depth.layout, world };
    view.fit_camera(drawing, 8.0);
    if drawing.frame.is_camera_only {
        return;
    }

    let surface = LitSurface::new(ripples, contrast(ripples, drawing));
    surface.draw(world, drawing);
    draw_tiles(ripples, &surface, drawing);

    if !ripples.painting.is_empty() {
        draw_walls(ripples, view, drawing);
    }
    if !settings.open_rim {
        drawing.polygon(world.corners(), Style::stroke(Colour::Metal, 5.0));
    }
    for dipper in settings.dipper_positions().into_iter().flatten() {
        draw_ball(dipper, Colour::Metal, drawing);
    }
    draw_ball(settings.float_position(), Colour::Run, drawing);

    let caption = text!("ripples.tiles", "2 m by 1 m, with tiles of 10 cm");
    let label = drawing.label(dvec2(TANK_SIZE.x / 2.0, 0.0), caption);
    label.offset_towards(1.3 * DVec2::Y).font_size = CAPTION_FONT_SIZE;
    ripples.painting.draw_full_notice(drawing, world.centre());
}

/// How strongly the waves are drawn, from 0 to 1. Fast ones are faint, so that they do not flash.
fn contrast(ripples: &Ripples, drawing: &Drawing) -> f32 {
    let settings = &ripples.settings;
    let wave_speed = ripples.courant_number() * settings.spacing() / settings.dt;
    let pebble_frequency = wave_speed / (6.0 * DENT_RADIUS);
    let dipper_frequency =
        if settings.source == Source::Dippers { settings.frequency } else { 0.0 };
    // An unstable grid grows a chessboard pattern that changes sign at every step.
    let instability_frequency = if ripples.is_unstable() { 0.5 / settings.dt } else { 0.0 };

    let frequency = pebble_frequency.max(dipper_frequency).max(instability_frequency);
    if frequency * drawing.frame.playback_speed > MAX_FLASH_RATE { FAINT_CONTRAST } else { 1.0 }
}

/// Draws the joints between the tiles, which refraction at a sloping surface seems to move.
fn draw_tiles(ripples: &Ripples, surface: &LitSurface, drawing: &mut Drawing) {
    let style = Style::stroke(Colour::Cloud.with_opacity(0.17), 1.0);
    let refract = |point: DVec2| {
        let slope = surface.clipped_slope(ripples.settings.position_in_cells(point));
        (point + MAX_REFRACTION * slope).clamp(DVec2::ZERO, TANK_SIZE)
    };

    for (axis, direction) in DVec2::AXES.into_iter().enumerate() {
        let interval = drawing.pixels_to_world(5.0).max(DENT_RADIUS / 2.0);
        let segments = (TANK_SIZE[axis] / interval).ceil() as u32;
        let tile_count = (TANK_SIZE[1 - axis] / TILE_SIZE).round() as u32;
        for joint in 1..tile_count {
            let start = f64::from(joint) * TILE_SIZE * (1.0 - direction);
            let point = |i| start + direction * TANK_SIZE * f64::from(i) / f64::from(segments);
            drawing.polyline((0..=segments).map(|i| refract(point(i))), style);
        }
    }
}

/// The offset from an object to its shadow on the floor, in metres.
fn shadow_offset() -> DVec2 {
    -SHADOW_LENGTH * LIGHT_DIRECTION.as_dvec2()
}

fn shadow_style() -> Style {
    Style::fill(Colour::Water.with_opacity(0.35).with_lightness(-0.8))
}

/// Draws the painted walls, with their shadows.
fn draw_walls(ripples: &Ripples, view: GridView, drawing: &mut Drawing) {
    let mut is_water = ripples.painted_depth.clone();
    for depth in &mut is_water.values {
        *depth = f64::from(*depth > 0.0);
    }
    let mut outlines = contour::sublevel_outlines(&is_water, 0.5);
    for outline in &mut outlines {
        smooth_staircase(outline);
    }

    let stone = Style::fill(Colour::Metal.tint(1.0).with_lightness(0.65));
    for (offset, style) in [(shadow_offset(), shadow_style()), (DVec2::ZERO, stone)] {
        let mut moved = outlines.clone();
        for point in moved.iter_mut().flatten() {
            *point = (view.to_world(*point) + offset).clamp(DVec2::ZERO, TANK_SIZE);
        }
        drawing.polygon_with_holes(&moved, style);
    }
}

/// Smooths the steps that the cells leave in a closed outline, which ends with its first point. One
/// round only a few cells would shrink away, and is left as it is.
fn smooth_staircase(outline: &mut [DVec2]) {
    let count = outline.len() - 1;
    if count < MIN_SMOOTHED_POINTS {
        return;
    }
    for _ in 0..SMOOTHING_PASSES {
        let old = outline.to_vec();
        for (i, point) in outline.iter_mut().enumerate() {
            *point = point.midpoint(old[(i + count - 1) % count].midpoint(old[(i + 1) % count]));
        }
    }
}

/// Draws the float or a dipper, with its shadow and a highlight.
fn draw_ball(position: DVec2, colour: Colour, drawing: &mut Drawing) {
    let radius = drawing.pixels_to_world(8.0);
    drawing.circles([position + shadow_offset() / 2.0], 1.1 * radius, shadow_style());
    drawing.circles([position], radius, Style::fill(colour).with_stroke(Colour::Cloud, 2.0));
    let highlight = position + 0.35 * radius * LIGHT_DIRECTION.as_dvec2();
    drawing.circles([highlight], 0.25 * radius, Style::fill(Colour::Cloud.with_opacity(0.6)));
}

/// Draws the row of cells that passes through the float, stretched vertically.
pub fn draw_section(ripples: &Ripples, drawing: &mut Drawing) {
    let settings = &ripples.settings;
    let max_depth = ripples.painted_depth.max_abs().max(settings.depth);
    let world = Rect::new([0.0, -1.08 * max_depth], [TANK_SIZE.x, 2.0 * AMPLITUDE]);
    let mut viewport = drawing.viewport(10.0);
    let caption_height = 14.0;
    viewport.max.y -= caption_height;
    drawing.camera = Camera::stretch(world, viewport);

    let ground = Rect::new(world.min, [TANK_SIZE.x, -AMPLITUDE]);
    drawing.polygon(ground.corners(), Style::fill(Colour::Metal));
    draw_columns(ripples, world, viewport.size().x, drawing);

    let float_height = ripples.float_height().clamp(world.min.y, world.max.y);
    let float_style = Style::fill(Colour::Run).with_stroke(Colour::Cloud, 2.0);
    drawing.circles(
        [dvec2(settings.float_x, float_height)],
        drawing.pixels_to_world(7.0),
        float_style,
    );

    let caption =
        text!("ripples.section", "2 m long, and {depth} mm deep", depth = 1e3 * settings.depth);
    let label = drawing.label(world.centre().with_y(world.min.y), caption);
    label.offset_towards(DVec2::Y).font_size = CAPTION_FONT_SIZE;
}

fn draw_columns(ripples: &Ripples, world: Rect, width_in_pixels: f64, drawing: &mut Drawing) {
    let heights = ripples.surface.heights();
    let columns = heights.layout.size.x;
    let row = ripples.float_cell().y;
    let spacing = ripples.settings.spacing();

    // Wide columns are drawn with gaps between them. Narrow ones overlap, to leave no seams.
    let inset = if width_in_pixels / f64::from(columns) > 5.0 { 0.06 } else { -0.1 };
    for x in 0..columns {
        let cell = ivec2(x, row);
        let left = (f64::from(x) + inset) * spacing;
        let right = (f64::from(x) + (1.0 - inset)) * spacing;
        let block = |bottom: f64, top: f64| Rect::new([left, bottom], [right, top]).corners();

        let bed = -ripples.painted_depth[cell];
        if bed == 0.0 {
            drawing.polygon(block(world.min.y, world.max.y), Style::fill(Colour::Metal));
        } else {
            let surface = heights[cell].clamp(bed, world.max.y);
            drawing.polygon(block(bed, 0.0), Style::fill(Colour::Stage));
            drawing.polygon(block(bed, surface), Style::fill(Colour::Water));
        }
    }
}
