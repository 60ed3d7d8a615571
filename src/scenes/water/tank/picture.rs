//! Draws the tank, and its water either as a surface or as coloured dots.

use super::carriage::MAX_TRAVEL;
use super::geometry::RIM_HEIGHT;
use super::model::WaterModel;
use super::settings::{PointerTool, Scenario, Settings};
use super::simulation::WaterTank;
use super::surface::{self, Surface};
use crate::lighting::Look;
use crate::liquid_drawing::{self, LIGHT_DIRECTION};
use draw::{Colour, ColourMap, ColourScale, Drawing, Paint, Rect, Style};
use glam::{DVec2, dvec2};
use numeric::grid::Field;
use physics::water::Water;
use physics::water::reference::REST_DENSITY;
use physics::water::sph::SphWater;
use scenes_common::grid_view::{ColourMapping, GridView, fit_camera_above_legend};

/// Successive multiples of this angle, in radians, spread evenly around a circle.
const GOLDEN_ANGLE: f64 = 2.399963;

/// The depth at which the daylight has fallen by a factor of e, in column widths.
const ABSORPTION_LENGTH: f64 = 0.7;

/// One bubble of this kind is drawn beside each particle that has enough foam.
struct BubbleLayer {
    min_foam: f32,
    /// The radius, in particle spacings.
    radius: f64,
    opacity: f64,
}

const BUBBLE_LAYERS: [BubbleLayer; 3] = [
    BubbleLayer { min_foam: 0.15, radius: 0.13, opacity: 0.6 },
    BubbleLayer { min_foam: 0.4, radius: 0.2, opacity: 0.6 },
    BubbleLayer { min_foam: 0.7, radius: 0.27, opacity: 0.75 },
];

/// The tank, with room for it to be moved and for water to fall out of it.
pub fn visible_region(settings: &Settings) -> Rect {
    let a = settings.column_width;
    let has_tap = settings.setup == Scenario::Tap;
    let needs_side_margin = has_tap || settings.hand == PointerTool::MoveTank;
    let side_margin = if needs_side_margin { 1.1 * MAX_TRAVEL * a } else { 0.0 };
    let bottom_margin = if has_tap { 0.4 * a } else { 0.0 };
    Rect::new([-side_margin, -bottom_margin], settings.tank().size + side_margin * DVec2::X)
}

pub fn fit_camera(tank: &WaterTank, drawing: &mut Drawing) {
    fit_camera_above_legend(drawing, visible_region(&tank.settings), 8.0);
}

/// The inside of the tank, in the world.
fn interior(tank: &WaterTank) -> Rect {
    Rect::new(tank.offset(), tank.offset() + tank.settings.tank().size)
}

fn grid_view(tank: &WaterTank, phi: &Field) -> GridView {
    GridView { layout: phi.layout, world: interior(tank) }
}

pub fn draw_surface(tank: &WaterTank, drawing: &mut Drawing) {
    fit_camera(tank, drawing);
    if drawing.frame.is_camera_only {
        return;
    }
    let look = Look {
        background: Colour::Stage.into(),
        absorption_length: ABSORPTION_LENGTH * tank.settings.column_width,
        foam: None,
    };
    match &tank.model {
        WaterModel::Sph(water) => {
            let Surface { phi, foam } = &surface::reconstruct(water);
            let look = Look { foam: Some(foam), ..look };
            liquid_drawing::draw_liquid(drawing, grid_view(tank, phi), phi, &look);
            draw_spray(tank, water, phi, drawing);
            draw_foam(water, tank.offset(), drawing);
        }
        WaterModel::LevelSet(water) => {
            let phi = &water.flow.phi;
            liquid_drawing::draw_liquid(drawing, grid_view(tank, phi), phi, &look);
        }
    }
    draw_apparatus(tank, drawing);
}

/// Draws the particles that are outside the reconstructed surface `phi`.
fn draw_spray(tank: &WaterTank, water: &SphWater, phi: &Field, drawing: &mut Drawing) {
    let cells_per_metre = phi.layout.size.as_dvec2() / interior(tank).size();
    let is_outside = |position: DVec2| phi.sample(position * cells_per_metre - 0.5) > 0.0;
    let spray = water.positions().iter().filter(|&&position| is_outside(position));
    let centres: Vec<_> = spray.map(|&position| position + tank.offset()).collect();
    draw_droplets(&centres, 0.5 * water.spacing(), drawing);
}

/// Draws round droplets, each with a highlight.
fn draw_droplets(centres: &[DVec2], radius: f64, drawing: &mut Drawing) {
    drawing.circles(centres.iter().copied(), radius, Style::fill(Colour::Water.tint(0.85)));
    let highlights = centres.iter().map(|&centre| centre + 0.3 * radius * LIGHT_DIRECTION);
    drawing.circles(highlights, 0.4 * radius, Style::fill(Colour::Cloud.with_opacity(0.8)));
}

/// The more foam a particle has, the more bubbles it gets. Each keeps its place beside its particle.
fn draw_foam(water: &SphWater, offset: DVec2, drawing: &mut Drawing) {
    let spacing = water.spacing();
    for (layer_index, layer) in BUBBLE_LAYERS.iter().enumerate() {
        let foamy = (0..water.particle_count()).filter(|&i| water.tracer[i] > layer.min_foam);
        let centres = foamy.map(|i| {
            let direction = DVec2::from_angle(GOLDEN_ANGLE * (i + layer_index) as f64);
            water.positions()[i] + 0.4 * spacing * direction + offset
        });
        let style = Style::fill(Colour::Cloud.with_opacity(layer.opacity));
        drawing.circles(centres, layer.radius * spacing, style);
    }
}

pub fn draw_speed(tank: &WaterTank, drawing: &mut Drawing) {
    let mapping =
        ColourMapping::sequential(ColourMap::Viridis, 0.0, tank.settings.free_fall_speed())
            .shared(drawing);
    let speeds = tank.water().parcels().iter().map(|parcel| parcel.velocity.length()).collect();
    draw_parcels(tank, drawing, &mapping, speeds);
    mapping.draw_legend(drawing, "m/s");
}

pub fn draw_pressure(tank: &WaterTank, drawing: &mut Drawing) {
    let settings = &tank.settings;
    let floor_pressure = REST_DENSITY * settings.gravity * settings.water_size().y / 1000.0;
    let mapping = ColourMapping::sequential(ColourMap::Plasma, 0.0, floor_pressure).shared(drawing);
    let pressures = tank.water().parcels().iter().map(|parcel| parcel.pressure / 1000.0).collect();
    draw_parcels(tank, drawing, &mapping, pressures);
    mapping.draw_legend(drawing, "kPa");
}

pub fn draw_vorticity(tank: &WaterTank, drawing: &mut Drawing) {
    let mapping = ColourMapping {
        colours: ColourScale::from_fn(&vorticity_paint),
        ..ColourMapping::symmetric(2.0 / tank.settings.time_scale())
    };
    let vorticities =
        if drawing.frame.is_camera_only { Vec::new() } else { tank.water().vorticities() };
    draw_parcels(tank, drawing, &mapping, vorticities);
    mapping.draw_legend(drawing, "1/s");
}

/// A diverging scale, whose middle is grey so that still water can be seen.
fn vorticity_paint(fraction: f64) -> Paint {
    let from_middle = fraction - 0.5;
    if from_middle.abs() < 0.04 {
        return Colour::Metal.tint(0.5);
    }
    let colour = if from_middle < 0.0 { Colour::Water } else { Colour::Ember };
    colour.tint(0.3 + 1.4 * from_middle.abs())
}

/// Draws each parcel as a dot, coloured by its entry in `values`.
fn draw_parcels(
    tank: &WaterTank,
    drawing: &mut Drawing,
    mapping: &ColourMapping,
    values: Vec<f64>,
) {
    fit_camera(tank, drawing);
    let parcels = tank.water().parcels().into_iter().zip(values);
    let mut dots = parcels
        .map(|(parcel, value)| (parcel.position + tank.offset(), mapping.colour_index(value)));
    drawing.sprites(&mut dots, 0.54 * tank.water().spacing(), mapping.colours.clone());
    if let WaterModel::LevelSet(water) = &tank.model {
        let phi = &water.flow.phi;
        liquid_drawing::draw_interface(drawing, grid_view(tank, phi), phi, Colour::Ink);
    }
    draw_apparatus(tank, drawing);
}

/// Draws everything except the water that is inside the tank.
pub fn draw_apparatus(tank: &WaterTank, drawing: &mut Drawing) {
    let settings = &tank.settings;
    let interior = interior(tank);

    let drops = tank.falling_drops.iter().map(|drop| drop.position + tank.offset());
    draw_droplets(&drops.collect::<Vec<_>>(), 0.55 * tank.water().spacing(), drawing);

    if let Some(mouth) = settings.tap_mouth() {
        draw_glass(settings, interior.min, drawing);
        draw_tap(settings, interior.min + mouth, drawing);
    } else {
        liquid_drawing::draw_walls(drawing, interior);
    }
    if settings.setup == Scenario::DamBreak {
        draw_floor_ticks(settings, interior.min, drawing);
    }
    if settings.hand == PointerTool::MoveTank {
        draw_drag_arrows(interior, drawing);
    }
    liquid_drawing::draw_paddle(drawing, tank.paddle, tank.offset());
}

/// Marks each column width along the floor.
fn draw_floor_ticks(settings: &Settings, corner: DVec2, drawing: &mut Drawing) {
    for widths in 1..settings.tank_proportions().x {
        let top = corner
            + dvec2(f64::from(widths) * settings.column_width, -drawing.pixels_to_world(3.0));
        let bottom = top - dvec2(0.0, drawing.pixels_to_world(4.0));
        drawing.polyline([top, bottom], Style::stroke(Colour::Quiet, 1.5));
    }
}

/// Shows that the tank can be dragged to either side.
fn draw_drag_arrows(interior: Rect, drawing: &mut Drawing) {
    let start_distance = interior.size().x / 2.0 + drawing.pixels_to_world(7.0);
    let length = drawing.pixels_to_world(18.0);
    for side in [-1.0, 1.0] {
        let tail = interior.centre() + side * dvec2(start_distance, 0.0);
        drawing.arrow(tail, tail + side * dvec2(length, 0.0), Colour::Metal);
    }
}

/// Draws each half of the glass, from its rim to the edge of the drain.
fn draw_glass(settings: &Settings, corner: DVec2, drawing: &mut Drawing) {
    let a = settings.column_width;
    let half_thickness = drawing.pixels_to_world(2.0);
    for side in [-1.0, 1.0] {
        let wall_x = a + side * (a + half_thickness);
        let drain_x = a + side * a * settings.drain / 2.0;
        let half = [
            dvec2(wall_x, RIM_HEIGHT * a),
            dvec2(wall_x, -half_thickness),
            dvec2(drain_x, -half_thickness),
        ];
        drawing.polyline(half.map(|point| corner + point), Style::stroke(Colour::Metal, 4.0));
    }
}

fn draw_tap(settings: &Settings, mouth: DVec2, drawing: &mut Drawing) {
    let a = settings.column_width;
    let point = |x: f64, y: f64| mouth + a * dvec2(x, y);

    let metal = Style::fill(Colour::Metal).with_stroke(Colour::Quiet, 1.25);
    let pipe = Rect::new(point(-1.2, 0.12), point(0.0, 0.36));
    let nozzle = Rect::new(point(-0.25, -0.02), point(0.25, 0.4));
    drawing.rounded_rect(pipe, 0.03 * a, metal);
    drawing.rounded_rect(nozzle, 0.1 * a, metal);

    let pivot = point(-0.75, 0.24);
    let lever = DVec2::from_angle(-1.3 * settings.tap) * 0.3;
    let lever_tip = point(-0.75 + lever.y, 0.24 - lever.x);
    drawing.polyline([pivot, lever_tip], Style::stroke(Colour::Ink, 4.0));
    drawing.circles([pivot], 0.07 * a, Style::fill(Colour::Ink));
}
