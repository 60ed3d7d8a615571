//! Draws the two fluids, the heavier as water and the lighter as air, or one of their fields.

use super::Droplet;
use crate::lighting::Look;
use crate::liquid_drawing;
use draw::{Colour, ColourMap, Drawing, Rect, Style};
use glam::{DVec2, IVec2};
use scenes_common::grid_view::{ColourMapping, GridView};

pub fn draw_fluids(droplet: &Droplet, drawing: &mut Drawing) {
    let view = fit_camera(droplet, drawing);
    let phases = droplet.flow.phases;
    let has_outer_fluid = !phases.has_free_surface();
    let is_bubble = phases.inner.density < phases.outer.density;

    // The liquid is drawn where φ is negative, so a bubble's φ changes sign.
    let mut phi = droplet.flow.phi.clone();
    if is_bubble {
        for value in &mut phi.values {
            *value = -*value;
        }
    }

    let look = Look {
        background: Colour::Water.tint(if has_outer_fluid { 0.1 } else { 0.0 }),
        absorption_length: if is_bubble { view.world.size().y / 2.0 } else { 0.2 },
        foam: None,
    };
    if has_outer_fluid {
        drawing.polygon(view.world.corners(), Style::fill(look.background));
    }
    liquid_drawing::draw_liquid(drawing, view, &phi, &look);
    if has_outer_fluid {
        let colour = if is_bubble { Colour::Cloud } else { Colour::Quiet };
        let arrow = |point| 1.2 * droplet.flow.fluid.velocity_at(point) / typical_speed(droplet);
        drawing.vector_field(view.world, colour, &arrow);
    }
    draw_walls_and_paddle(droplet, view, drawing);
}

/// The colours show the pressure above its lowest value.
pub fn draw_pressure(droplet: &Droplet, drawing: &mut Drawing) {
    let pressure = &droplet.flow.fluid.pressure;
    let min = pressure.iter().reduce(f64::min).unwrap_or(0.0);
    let max = pressure.iter().reduce(f64::max).unwrap_or(0.0);
    let mapping =
        ColourMapping::sequential(ColourMap::Plasma, 0.0, (max - min).max(1e-6)).shared(drawing);
    draw_field(droplet, drawing, &mapping, &|cell| pressure[cell] - min);
    mapping.draw_legend(drawing, "Pa");
}

pub fn draw_vorticity(droplet: &Droplet, drawing: &mut Drawing) {
    let mapping = ColourMapping::symmetric(3.0 * typical_speed(droplet) / droplet.settings.radius)
        .shared(drawing);
    let at_corners = droplet.flow.fluid.vorticity();
    let vorticity = |cell: IVec2| {
        if droplet.flow.has_fluid(cell) { at_corners.sample(cell.as_dvec2() + 0.5) } else { 0.0 }
    };
    draw_field(droplet, drawing, &mapping, &vorticity);
    mapping.draw_legend(drawing, "1/s");
}

fn draw_field(
    droplet: &Droplet,
    drawing: &mut Drawing,
    mapping: &ColourMapping,
    value: &dyn Fn(IVec2) -> f64,
) {
    let view = fit_camera(droplet, drawing);
    view.draw_heatmap(drawing, mapping, value);
    liquid_drawing::draw_interface(drawing, view, &droplet.flow.phi, Colour::Ink);
    draw_walls_and_paddle(droplet, view, drawing);
}

fn fit_camera(droplet: &Droplet, drawing: &mut Drawing) -> GridView {
    let domain = &droplet.flow.fluid.domain;
    let view = GridView { layout: domain.layout, world: Rect::new(DVec2::ZERO, domain.size()) };
    view.fit_camera(drawing, 8.0);
    view
}

fn draw_walls_and_paddle(droplet: &Droplet, view: GridView, drawing: &mut Drawing) {
    liquid_drawing::draw_walls(drawing, view.world);
    liquid_drawing::draw_paddle(drawing, droplet.paddle, DVec2::ZERO);
}

/// A speed for scaling arrows and colours, in m/s. It combines the speed of a fall through one
/// radius with that of a capillary wave on the drop.
fn typical_speed(droplet: &Droplet) -> f64 {
    let settings = &droplet.settings;
    let density_sum = settings.inner_density + droplet.flow.phases.outer.density;
    let capillary_speed_squared = settings.tension / (density_sum * settings.radius);
    let min_speed = 0.1;
    (settings.gravity * settings.radius + capillary_speed_squared).sqrt().max(min_speed)
}
