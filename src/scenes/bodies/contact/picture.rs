//! The bodies with the forces between them, or with the bounding boxes of the broad phase.

use super::setups::SetupKind;
use super::{IMPACT_DISPLAY_TIME, Impact, RigidBodies};
use crate::world_drawing::{draw_bodies, draw_body, draw_contact_impulses, draw_crate_frame};
use draw::{Colour, Drawing, Rect, Style, text};
use glam::DVec2;
use physics::rigid::{Hinge, World};
use scenes_common::framing::{draw_scale_bar, fit_view_to_floor};

pub fn draw_with_forces(simulation: &RigidBodies, drawing: &mut Drawing) {
    let visible = fit_view_to_floor(drawing, region_to_show(simulation));
    if drawing.frame.is_camera_only {
        return;
    }
    draw_world(simulation, visible, drawing);

    let typical_impulse = simulation.typical_impulse();
    draw_contact_impulses(&simulation.world, typical_impulse, simulation.arrow_length, drawing);
    for impact in &simulation.impacts {
        draw_impact(simulation, impact, drawing);
    }
}

pub fn draw_with_bounding_boxes(simulation: &RigidBodies, drawing: &mut Drawing) {
    let visible = fit_view_to_floor(drawing, region_to_show(simulation));
    if drawing.frame.is_camera_only {
        return;
    }
    draw_world(simulation, visible, drawing);

    let world = &simulation.world;
    for bounds in &world.broad_phase.boxes {
        if !world.bodies[bounds.body].is_kinematic() {
            let corners = Rect::new(bounds.min, bounds.max).corners();
            drawing.polygon(corners, Style::stroke(Colour::Motion, 1.0));
        }
    }
    let contact_points = world.contacts.iter().flat_map(|contact| contact.manifold.points);
    drawing.circles(contact_points, drawing.pixels_to_world(2.5), Style::fill(Colour::Force));
}

/// The simulation's view. On a slope, it is cropped to the shelf and the ground round the body.
fn region_to_show(simulation: &RigidBodies) -> Rect {
    let Rect { min, max } = simulation.view;
    if !simulation.settings.setup.is_on_slope() {
        return simulation.view;
    }
    let cropped_min = min + DVec2::new(1.2, 0.6);
    let beyond_body = simulation.tracked_body().position - 0.9;
    Rect::new(cropped_min.min(beyond_body).max(min), max - DVec2::new(0.3, 0.0))
}

/// Draws what both stages show.
fn draw_world(simulation: &RigidBodies, visible: Rect, drawing: &mut Drawing) {
    let RigidBodies { settings, world, .. } = simulation;
    for hinge in &world.hinges {
        draw_hinge_mount(world, hinge, drawing);
    }
    draw_bodies(world, drawing);
    if settings.setup == SetupKind::Incline {
        draw_crate_frame(simulation.tracked_body(), drawing);
    }

    if settings.setup.is_on_slope() {
        draw_slope_ruler(settings.slope.to_radians(), visible, drawing);
    } else {
        draw_scale_bar(drawing, visible, "m");
    }

    let pins = world.hinges.iter().map(|hinge| hinge.world_anchors(&world.bodies)[1]);
    let pin_pixels = (0.04 * drawing.camera.scale()).clamp(1.5, 4.0);
    let pin_style = Style::fill(Colour::Stage).with_stroke(Colour::Ink, 1.25);
    drawing.circles(pins, drawing.pixels_to_world(pin_pixels), pin_style);

    draw_shelf(simulation, drawing);
    if let Some(joint) = world.mouse_joint {
        let spring = [world.bodies[joint.body].position, joint.target];
        drawing.polyline(spring, Style::stroke(Colour::Ink, 1.5).dashed());
        drawing.circles([joint.target], drawing.pixels_to_world(4.0), Style::fill(Colour::Ink));
    }
}

/// Draws a bar along the impulse, and a ring that grows as both fade.
fn draw_impact(simulation: &RigidBodies, impact: &Impact, drawing: &mut Drawing) {
    let age = (simulation.steps - impact.step) as f64 * simulation.settings.dt;
    let relative_age = age / IMPACT_DISPLAY_TIME;
    let paint = Colour::Force.with_opacity(1.0 - relative_age);

    let velocity_change = impact.impulse / simulation.typical_load;
    let half_bar = (velocity_change / 8.0).clamp_length_max(1.0) * simulation.arrow_length.min(1.0);
    let ring_radius = (0.2 + 0.5 * relative_age) * half_bar.length();
    drawing.polyline([impact.point - half_bar, impact.point + half_bar], Style::stroke(paint, 3.0));
    drawing.circles([impact.point], ring_radius, Style::stroke(paint, 1.5));
}

/// Draws what joins a body to the room: a string if the pin is outside the body, and otherwise a
/// stand.
fn draw_hinge_mount(world: &World, hinge: &Hinge, drawing: &mut Drawing) {
    let [base, body] = hinge.pair.indices.map(|index| &world.bodies[index]);
    if !base.is_kinematic() {
        return;
    }

    let [pin, _] = hinge.world_anchors(&world.bodies);
    if pin.distance(body.position) > body.radius {
        drawing.polyline([pin, body.position], Style::stroke(Colour::Quiet, 1.25));
        return;
    }

    let stand = [DVec2::new(pin.x - 0.25, 0.0), DVec2::new(pin.x + 0.25, 0.0), pin];
    drawing.polygon(stand, Style::fill(Colour::Metal.tint(0.3)));
    if hinge.motor.is_some() {
        drawing.circles([pin], 0.24, Style::fill(Colour::Metal).with_stroke(Colour::Quiet, 1.0));
    }
}

/// Draws the surface, and a tick for each metre down it, with a label if there is room for it.
fn draw_slope_ruler(slope: f64, visible: Rect, drawing: &mut Drawing) {
    let downhill = DVec2::from_angle(-slope);
    let pixel_into_ground = -downhill.perp() * drawing.pixels_to_world(1.0);
    let max_label_offset = visible.size() / 2.0 - drawing.pixels_to_world(16.0);
    let middle = downhill.dot(visible.centre()).round();

    let surface = [(middle - 16.0) * downhill, (middle + 16.0) * downhill];
    drawing.polyline(surface.map(|end| end + pixel_into_ground), Style::stroke(Colour::Quiet, 2.0));

    let distances = (-8..=8).map(|i| middle + f64::from(i));
    for distance in distances.filter(|&distance| distance >= 0.0) {
        let on_surface = distance * downhill;
        let tick = [on_surface, on_surface + 7.0 * pixel_into_ground];
        drawing.polyline(tick, Style::stroke(Colour::Quiet, 1.25));

        let label_position = on_surface + 20.0 * pixel_into_ground;
        if (label_position - visible.centre()).abs().cmplt(max_label_offset).all() {
            drawing.label(label_position, drawing.quantity(distance, "m")).font_size = 11.0;
        }
    }
}

/// Draws the spare bodies that have not been taken.
fn draw_shelf(simulation: &RigidBodies, drawing: &mut Drawing) {
    let spares: Vec<_> = (simulation.first_spare_handle()..simulation.handle_bodies.len())
        .filter(|&handle| simulation.handle_bodies[handle].is_none())
        .map(|handle| simulation.spare_body(handle))
        .collect();
    let style = Style::fill(Colour::Metal.tint(0.2)).with_stroke(Colour::Metal, 1.25);
    for spare in &spares {
        draw_body(spare, style, drawing);
    }

    let has_room_for_label = drawing.frame.width > 330.0;
    if has_room_for_label && let Some(first) = spares.first() {
        let position = first.position - 1.2 * first.radius * DVec2::X;
        let label = drawing.label(position, text!("rigid.shelf", "Drag one in"));
        label.offset_towards(DVec2::NEG_X).font_size = 11.0;
    }
}
