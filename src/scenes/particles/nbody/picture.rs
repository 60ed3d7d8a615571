//! A few bodies with their trails, or many as stars, and the cells of the Barnes–Hut tree.

use super::NBodySystem;
use crate::dragging::draw_mouse_spring;
use draw::{Colour, ColourScale, Drawing, Rect, Style};
use glam::DVec2;
use physics::particles::gravitation::barnes_hut;
use physics::particles::quadtree::{Cell, Quadtree};
use scenes_common::framing::{draw_scale_bar, fit_view};
use std::f64::consts::TAU;

/// The largest number of cells that are outlined, and that are highlighted.
const MAX_DRAWN_CELLS: usize = 1_500;

/// The exact path of the second body about the centre of mass. It is empty if there is none.
fn exact_ellipse(system: &NBodySystem) -> Vec<DVec2> {
    let Some(orbit) = system.exact_orbit else { return Vec::new() };
    let state = system.particles.state();
    let centre = state.centre_of_mass();
    let mass_fraction = state.masses[0] / state.total_mass();
    let point = |degrees: u32| {
        let direction = DVec2::from_angle(TAU * f64::from(degrees) / 360.0);
        centre + mass_fraction * orbit.point_toward(direction)
    };
    (0..=360).map(point).collect()
}

/// A view that holds the initial positions, with room for the bodies to move.
pub fn initial_view(system: &NBodySystem) -> Rect {
    let settings = &system.settings;
    let bounds =
        Rect::bounding(system.initial_positions.iter().copied().chain(exact_ellipse(system)));
    let extent = bounds.size().max_element();
    let is_one_crowd = system.trails.is_empty() && !system.has_two_galaxies;

    let height = if settings.repel && settings.trap > 0.0 {
        // Charges spread until the trap balances their repulsion, at a radius of order ∛(G / κ).
        2.9 * libm::cbrt(settings.G.max(0.1) / settings.trap)
    } else if extent == 0.0 {
        1.0
    } else if is_one_crowd {
        0.9 * extent
    } else {
        1.3 * extent
    };

    // A smaller view would be lost in the rounding of its centre.
    let min_height = 1e-9 * bounds.centre().length();
    Rect::from_centre_size(bounds.centre(), DVec2::new(1.2, 1.0) * height.max(min_height))
}

pub fn draw(system: &NBodySystem, drawing: &mut Drawing) {
    let visible = fit_view(drawing, system.view, 4.0);
    draw_bodies(system, visible, drawing);
}

/// Draws the tree, and highlights the cells that act as a whole on one marked body. That is the
/// dragged body, or else the last.
pub fn draw_with_tree(system: &NBodySystem, drawing: &mut Drawing) {
    let opening_angle = match system.settings.gravitation().opening_angle {
        Some(angle) if !drawing.frame.is_camera_only => angle,
        _ => return draw(system, drawing),
    };
    let visible = fit_view(drawing, system.view, 4.0);
    let tree = Quadtree::new(system.particles.positions(), &system.particles.masses);
    let outline =
        |cell: &Cell| Rect::from_centre_size(cell.centre, DVec2::splat(cell.side)).corners();

    let min_side = drawing.pixels_to_world(9.0);
    for cell in tree.cells.iter().filter(|cell| cell.side > min_side).take(MAX_DRAWN_CELLS) {
        drawing.polygon(outline(cell), Style::stroke(Colour::Metal.tint(0.5), 0.75));
    }

    let dragged = system.mouse_spring.as_ref().and_then(|spring| spring.attachments.first());
    let marked = dragged.map_or(system.particles.count() - 1, |attachment| attachment.particle);
    let rank =
        tree.bodies.iter().position(|body| body.index == marked).expect("each body is in the tree");

    let mut far_cells = Vec::new();
    barnes_hut::for_each_source(&tree, rank, opening_angle, |source| far_cells.extend(source.cell));
    let highlight = Style::fill(Colour::Force.with_opacity(0.07))
        .with_stroke(Colour::Force.with_opacity(0.7), 1.0);
    for cell in far_cells.into_iter().take(MAX_DRAWN_CELLS) {
        drawing.polygon(outline(cell), highlight);
    }

    draw_bodies(system, visible, drawing);
    let marker_style = Style::fill(Colour::Force).with_stroke(Colour::Stage, 1.5);
    drawing.circles([tree.bodies[rank].position], drawing.pixels_to_world(4.5), marker_style);
}

fn draw_bodies(system: &NBodySystem, visible: Rect, drawing: &mut Drawing) {
    drawing.polyline(exact_ellipse(system), Style::stroke(Colour::Quiet, 1.0));
    if system.trails.is_empty() {
        draw_stars(system, drawing);
    } else {
        draw_bodies_with_trails(system, drawing);
    }
    draw_mouse_spring(system.mouse_spring.as_ref(), &system.particles, drawing);
    draw_scale_bar(drawing, visible, "m");
}

/// Draws many bodies as dots, which are smaller when there are more.
fn draw_stars(system: &NBodySystem, drawing: &mut Drawing) {
    let x = system.particles.positions();
    let radius = drawing.pixels_to_world((45.0 / (x.len() as f64).sqrt()).clamp(1.2, 6.0));
    let galaxy_of = |i: usize| u8::from(system.has_two_galaxies && i % 2 == 1);
    let colours = ColourScale::Paints(vec![Colour::Run.into(), Colour::Force.into()]);
    drawing.sprites(&mut (0..x.len()).map(|i| (x[i], galaxy_of(i))), radius, colours);

    if system.has_two_galaxies {
        for &core in &x[..2] {
            draw_ball(core, 3.5, Colour::Ink, drawing);
        }
    }
}

fn draw_bodies_with_trails(system: &NBodySystem, drawing: &mut Drawing) {
    let state = system.particles.state();
    let count = system.particles.count();
    let colour_of = |i: usize| {
        if count > 2 { [Colour::Run, Colour::Motion, Colour::Force][i % 3] } else { Colour::Run }
    };
    for (i, trail) in system.trails.iter().enumerate() {
        trail.draw_fading(drawing, colour_of(i));
    }

    // Of two galaxies, only the cores are drawn as balls.
    let ball_count = if system.has_two_galaxies { 2 } else { count };
    let unit_pixels = (drawing.frame.width.min(drawing.frame.height) / 36.0).clamp(5.0, 10.0);
    let max_mass = state.masses.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    for i in 0..ball_count {
        let is_sun = count == 2 && i == 0;
        let colour = if is_sun { Colour::Flame } else { colour_of(i) };
        let radius_pixels = if system.has_two_galaxies {
            3.5
        } else {
            unit_pixels * (1.0 + libm::cbrt(state.masses[i] / max_mass))
        };
        if is_sun {
            for halo in [1.5, 2.1] {
                let radius = drawing.pixels_to_world(halo * radius_pixels);
                drawing.circles(
                    [state.x[i]],
                    radius,
                    Style::fill(Colour::Flame.with_opacity(0.16)),
                );
            }
        }
        draw_ball(state.x[i], radius_pixels, colour, drawing);
    }
}

fn draw_ball(centre: DVec2, radius_pixels: f64, colour: Colour, drawing: &mut Drawing) {
    let radius = drawing.pixels_to_world(radius_pixels);
    let colours = ColourScale::Paints(vec![colour.into()]);
    drawing.sprites(&mut std::iter::once((centre, 0)), radius, colours);
}
