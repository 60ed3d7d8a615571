//! Draws one of five fields of the flow as a heat map, with the walls and the paddle over it.
//!
//! The colour ranges are fixed, so that a colour means the same in every run and at every moment.

use super::Flow;
use super::fine_dye::FineDye;
use super::scenarios::HEAT_SOURCE;
use super::settings::{Overlay, Scenario};
use draw::{Colour, ColourMap, ColourScale, Drawing, Rect, Style, figures, text};
use glam::{DVec2, IVec2, dvec2};
use scenes_common::grid_view::{ColourMapping, GridView};

/// The largest number of bold streamlines on each side of the zero of the stream function.
const MAX_STREAMLINES: i32 = 22;

pub fn draw_dye(flow: &Flow, drawing: &mut Drawing) {
    if let Some(dye) = &flow.fine_dye {
        return draw_fine_dye(flow, dye, drawing);
    }
    let colours = ColourScale::from_fn(&|concentration| Colour::Run.tint(concentration));
    let mapping = ColourMapping { colours, range: [0.0, 1.0] };
    draw_field(flow, &mapping, &|cell| flow.fluid.dye[cell], drawing);
    drawing.colour_bar(
        mapping.colours,
        text!("flow.key.clear", "clear"),
        text!("flow.key.dyed", "dyed"),
    );
}

fn draw_fine_dye(flow: &Flow, dye: &FineDye, drawing: &mut Drawing) {
    let view = fit_camera(flow, drawing);
    if drawing.frame.is_camera_only {
        return;
    }

    let max_index = f32::from(ColourMap::index(1.0));
    let mut colour_indices = Vec::with_capacity(dye.values.len());
    for row in dye.values.chunks(dye.size.x as usize).rev() {
        colour_indices.extend(row.iter().map(|value| (value * max_index + 0.5) as u8));
    }
    let colours = ColourScale::diverging(Colour::Water, Colour::Run);
    drawing.heatmap_of_indices(view.world, dye.size, colours, true, colour_indices);
    draw_over_field(flow, view, Colour::Ink, drawing);

    let caption = text!("flow.key.fine_dye", "dye on a finer grid, for display only");
    let middle_of_floor = view.world.centre().with_y(0.0);
    drawing.label(middle_of_floor, caption).offset_towards(1.3 * DVec2::Y).font_size = 11.0;
}

pub fn draw_speed(flow: &Flow, drawing: &mut Drawing) {
    let mapping = ColourMapping::sequential(ColourMap::Viridis, 0.0, typical_max_speed(flow));
    draw_field(flow, &mapping, &|cell| flow.fluid.cell_velocity(cell).length(), drawing);
    mapping.draw_legend(drawing, "m/s");
}

pub fn draw_pressure(flow: &Flow, drawing: &mut Drawing) {
    let typical_pressure = match flow.settings.setup {
        Scenario::Tunnel => 1.0,
        Scenario::Vortex => 0.5,
        Scenario::Cavity | Scenario::Smoke => 0.1,
    };
    let mapping = ColourMapping::symmetric(typical_pressure);
    draw_field(flow, &mapping, &|cell| flow.fluid.pressure[cell], drawing);
    mapping.draw_legend(drawing, "m²/s²");
}

pub fn draw_vorticity(flow: &Flow, drawing: &mut Drawing) {
    let mapping = ColourMapping::symmetric(10.0);
    let at_corners = flow.fluid.vorticity();
    draw_field(flow, &mapping, &|cell| at_corners.sample(cell.as_dvec2() + 0.5), drawing);
    mapping.draw_legend(drawing, "1/s");
}

/// The range stays as it was before the projection, so the projection makes the picture go blank.
pub fn draw_divergence(flow: &Flow, drawing: &mut Drawing) {
    let typical_divergence = (flow.divergence_before_projection / 8.0).max(flow.settings.tolerance);
    let mapping = ColourMapping::symmetric(typical_divergence);
    let divergence = flow.fluid.divergence();
    draw_field(flow, &mapping, &|cell| divergence[cell], drawing);
    mapping.draw_legend(drawing, "1/s");
}

/// The speed at the top of the colour range, in m/s. The wind speeds up as it passes the disc.
fn typical_max_speed(flow: &Flow) -> f64 {
    if flow.settings.setup == Scenario::Tunnel { 2.0 } else { 1.0 }
}

fn draw_field(
    flow: &Flow,
    mapping: &ColourMapping,
    value: &dyn Fn(IVec2) -> f64,
    drawing: &mut Drawing,
) {
    let view = fit_camera(flow, drawing);
    view.draw_heatmap(drawing, mapping, value);

    let is_background_dark = matches!(mapping.colours, ColourScale::Map(_));
    let line_colour = if is_background_dark { Colour::Cloud } else { Colour::Ink };
    draw_over_field(flow, view, line_colour, drawing);
}

fn fit_camera(flow: &Flow, drawing: &mut Drawing) -> GridView {
    let domain = &flow.fluid.domain;
    let view = GridView { layout: domain.layout, world: Rect::new(DVec2::ZERO, domain.size()) };
    view.fit_camera(drawing, 8.0);
    view
}

/// Draws the velocity's overlay, the walls, the disc and the paddle.
fn draw_over_field(flow: &Flow, view: GridView, line_colour: Colour, drawing: &mut Drawing) {
    match flow.settings.overlay {
        Overlay::Nothing => {}
        Overlay::Arrows => {
            let arrow = |point| 1.5 * flow.fluid.velocity_at(point) / typical_max_speed(flow);
            drawing.vector_field(view.world, line_colour, &arrow);
        }
        Overlay::Streamlines => draw_streamlines(flow, view, line_colour, drawing),
    }

    if !flow.painting.is_empty() {
        draw_painted_walls(flow, view, drawing);
    }
    draw_boundaries(flow, view.world, drawing);
    draw_disc(flow, drawing);
    if let Some(paddle) = flow.paddle {
        let style = Style::stroke(line_colour.with_opacity(0.7), 1.5).dashed();
        drawing.circles([paddle.centre], paddle.radius, style);
    }
    flow.painting.draw_full_notice(drawing, view.world.centre());
}

/// The same flux passes between any two bold lines. The faint lines show a cavity's slow eddies.
fn draw_streamlines(flow: &Flow, view: GridView, colour: Colour, drawing: &mut Drawing) {
    let stream = flow.fluid.stream_function();
    let max_stream = stream.max_abs();

    // The stream function is stored at the corners, so its grid is one cell larger.
    let size = view.world.size() + flow.fluid.domain.spacing();
    let world = Rect::from_centre_size(view.world.centre(), size);
    let corner_view = GridView { layout: stream.layout, world };

    let interval = figures::nice_ceiling(max_stream.max(1e-6) / f64::from(MAX_STREAMLINES));
    let levels: Vec<f64> = (-MAX_STREAMLINES..MAX_STREAMLINES)
        .map(|i| (f64::from(i) + 0.5) * interval)
        .filter(|level| level.abs() < max_stream)
        .collect();
    let bold = Style::stroke(colour.with_opacity(0.7), 1.1);
    corner_view.draw_contours(drawing, &stream, &levels, bold);

    if flow.settings.setup == Scenario::Cavity {
        let eddy_levels = [0.001, 0.01, 0.1].map(|fraction| fraction * interval);
        let faint = Style::stroke(colour.with_opacity(0.45), 1.0).dashed();
        corner_view.draw_contours(drawing, &stream, &eddy_levels, faint);
    }
}

/// Draws the solid cells, except those of the disc, which is drawn round.
fn draw_painted_walls(flow: &Flow, view: GridView, drawing: &mut Drawing) {
    let domain = &flow.fluid.domain;
    let is_disc =
        |cell| domain.obstacle.is_some_and(|disc| disc.contains(domain.cell_centre(cell)));
    let paint_index = |cell: IVec2| (!domain.is_fluid[cell] && !is_disc(cell)).then_some(0);
    view.draw_mask(drawing, &[Colour::Quiet.into()], &paint_index);
}

fn draw_boundaries(flow: &Flow, world: Rect, drawing: &mut Drawing) {
    let wall = Style::stroke(Colour::Quiet, 3.0);
    if flow.settings.setup == Scenario::Tunnel {
        let [bottom_left, bottom_right, top_right, top_left] = world.corners();
        drawing.polyline([bottom_left, bottom_right], wall);
        drawing.polyline([top_right, top_left], wall);
    } else {
        drawing.polygon(world.corners(), wall);
    }

    match flow.settings.setup {
        Scenario::Cavity => draw_sliding_lid(flow.time, drawing),
        Scenario::Smoke => {
            let style = Style::stroke(Colour::Ink.with_opacity(0.5), 1.25).dashed();
            drawing.circles([HEAT_SOURCE.centre], HEAT_SOURCE.radius, style);
        }
        Scenario::Tunnel | Scenario::Vortex => {}
    }
}

/// Draws the lid as a belt, with chevrons that move at its speed.
fn draw_sliding_lid(time: f64, drawing: &mut Drawing) {
    let height = 1.0 + drawing.pixels_to_world(2.0);
    drawing.polyline([dvec2(0.0, height), dvec2(1.0, height)], Style::stroke(Colour::Ink, 8.0));

    let track_start = 0.03;
    let track_length = 0.95;
    for chevron in 0..4 {
        let phase = (f64::from(chevron) / 4.0 + time / track_length + 0.125).fract();
        let tip = dvec2(track_start + track_length * phase, height);
        let upper = tip + dvec2(drawing.pixels_to_world(-5.0), drawing.pixels_to_world(3.0));
        let lower = tip + dvec2(drawing.pixels_to_world(-5.0), drawing.pixels_to_world(-3.0));
        drawing.polyline([upper, tip, lower], Style::stroke(Colour::Stage, 1.5));
    }
}

/// Draws the disc, the place to which it is moving, and the probe in its wake.
fn draw_disc(flow: &Flow, drawing: &mut Drawing) {
    let Some((disc, target)) = flow.fluid.domain.obstacle.zip(flow.settings.disc()) else { return };
    let metal = ColourScale::Paints(vec![Colour::Metal.into()]);
    drawing.sprites(&mut [(disc.centre, 0)].into_iter(), disc.radius, metal);
    if target.centre != disc.centre {
        drawing.circles([target.centre], target.radius, Style::stroke(Colour::Ink, 1.5).dashed());
    }
    let hollow = Style::fill(Colour::Stage).with_stroke(Colour::Ink, 1.5);
    drawing.circles(flow.wake_probe(), drawing.pixels_to_world(3.5), hollow);
}
