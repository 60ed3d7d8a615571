//! The body on its floor, and the map of the slopes and frictions at which it stands.

use super::{BodyOnSlope, MAX_TILT, SIZE_RANGE};
use crate::world_drawing::{
    draw_bodies, draw_centre_of_mass, draw_contact_impulses, draw_crate_frame,
};
use draw::{Colour, Diagram, Drawing, Mark, Rect, Style, figures, text};
use glam::{DVec2, dvec2};
use lab::Draggable;
use physics::rigid::statics;
use physics::rigid::tilting_floor::{FLOOR_ENDS, GROUND_LEVEL, TiltingFloor, Trapezium};
use scenes_common::framing::{draw_scale_bar, fit_view};
use std::f64::consts::PI;

/// The radius of the protractor, in metres. It just clears the raised end of the floor.
const PROTRACTOR_RADIUS: f64 = 0.04 - FLOOR_ENDS[0];

pub fn draw(simulation: &BodyOnSlope, drawing: &mut Drawing) {
    let BodyOnSlope { settings, model, .. } = simulation;
    let shape = settings.shape();
    let visible = fit_view(drawing, region_to_show(simulation), 0.0);

    let stand = [
        dvec2(-0.4, GROUND_LEVEL),
        dvec2(0.4, GROUND_LEVEL),
        dvec2(0.08, -0.05),
        dvec2(-0.08, -0.05),
    ];
    drawing.polygon(stand, Style::fill(Colour::Metal.tint(0.25)));
    draw_protractor(model.slope(), drawing);

    if model.onset.is_some() {
        let where_it_stood = shape.vertices().map(|vertex| model.floor().to_world(vertex));
        drawing.polygon(where_it_stood, Style::stroke(Colour::Run.with_opacity(0.5), 1.0).dashed());
    }
    draw_bodies(&model.world, drawing);
    draw_crate_frame(model.body(), drawing);
    if shape.ballast_mass > 0.0 {
        draw_ballast(&shape, model, drawing);
    }

    let weight_impulse = model.body().mass * settings.gravity * settings.dt;
    draw_contact_impulses(&model.world, weight_impulse, 0.8, drawing);
    draw_plumb_line(model, drawing);
    draw_handles(simulation, drawing);
    draw_scale_bar(
        drawing,
        Rect::new(visible.min.with_y(visible.min.y.max(GROUND_LEVEL)), visible.max),
        "m",
    );
}

/// The region round the pivot. It grows as the floor tilts and the body moves away, so that the
/// body starts large.
fn region_to_show(simulation: &BodyOnSlope) -> Rect {
    let right = (simulation.model.body().position.x + 1.0).max(1.6);
    let bottom = -0.55 - right * libm::sin(simulation.model.slope());
    let lower_left = [-PROTRACTOR_RADIUS - 0.35, bottom.max(GROUND_LEVEL - 0.1)];
    Rect::new(lower_left, [right, SIZE_RANGE[1] + 0.1])
}

/// Draws a scale of degrees, along which the raised end of the floor moves.
fn draw_protractor(slope: f64, drawing: &mut Drawing) {
    let scale_style = Style::stroke(Colour::Metal, 1.5);
    let arc = |angle: f64| Drawing::arc(DVec2::ZERO, PROTRACTOR_RADIUS, PI, -angle);
    let sector = arc(slope).chain([DVec2::ZERO]);
    drawing.polygon(sector, Style::fill(Colour::Run.tint(0.12)));
    drawing.polyline(arc(MAX_TILT.to_radians()), scale_style);

    for degrees in [0.0, 10.0, 20.0, 30.0, 40.0, MAX_TILT] {
        let mark = PROTRACTOR_RADIUS * DVec2::from_angle(PI - degrees.to_radians());
        drawing.polyline([mark, 1.04 * mark], scale_style);
        let label = drawing.label(1.03 * mark, format!("{}°", figures::short(degrees)));
        label.offset_towards(DVec2::NEG_X);
    }
}

fn draw_ballast(shape: &Trapezium, model: &TiltingFloor, drawing: &mut Drawing) {
    let centre = model.body().to_world(shape.ballast_position() - shape.mass_properties().centre);
    let radius = 0.07 * shape.ballast_mass.min(6.0).sqrt() + 0.02;
    drawing.circles([centre], radius, Style::fill(Colour::Quiet));
}

/// Draws a line from the centre of mass down to a bob that hangs just below the floor.
fn draw_plumb_line(model: &TiltingFloor, drawing: &mut Drawing) {
    let centre = model.body().position;
    let floor_height = -centre.x.clamp(FLOOR_ENDS[0], FLOOR_ENDS[1]) * libm::tan(model.slope());
    let end = centre.with_y(floor_height - 0.35);
    drawing.polyline([centre, end], Style::stroke(Colour::Ink, 1.25).dashed());

    let bob = [dvec2(-0.045, 0.0), dvec2(0.0, -0.14), dvec2(0.045, 0.0)];
    drawing.polygon(bob.map(|offset| end + offset), Style::fill(Colour::Ink));
    draw_centre_of_mass(centre, Colour::Ink, drawing);
}

fn draw_handles(simulation: &BodyOnSlope, drawing: &mut Drawing) {
    let handles = (0..).map_while(|index| simulation.handle(index));
    let positions = handles.filter(|handle| handle.radius > 0.0).map(|handle| handle.position);
    let style = Style::fill(Colour::Stage).with_stroke(Colour::Run, 2.0);
    drawing.circles(positions, drawing.pixels_to_world(6.0), style);
}

/// The plane of friction and slope, with the region in which statics says that the body stands.
pub fn stability_map(simulation: &BodyOnSlope) -> Diagram {
    let BodyOnSlope { settings, model, .. } = simulation;
    let max_friction = settings.friction.max(1.2);
    let tipping_angle = settings.shape().tipping_angle().to_degrees().max(0.0);
    let friction_angle = |friction: f64| statics::friction_angle(friction).to_degrees();
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [max_friction, MAX_TILT + 5.0]));

    // The body stands below both of the limits.
    let mut stable_region = Vec::new();
    for i in 0..=60 {
        let friction = max_friction * f64::from(i) / 60.0;
        stable_region.push(dvec2(friction, friction_angle(friction).min(tipping_angle)));
    }
    stable_region.push(dvec2(max_friction, 0.0));
    diagram
        .add(Mark::Region, Colour::Run, stable_region)
        .set_name(text!("balance.key.stands", "Equilibrium"));
    diagram
        .add_function(Mark::Guide, Colour::Quiet, friction_angle)
        .set_label(text!("balance.key.slides", "Sliding limit"));
    diagram
        .add(
            Mark::Guide,
            Colour::Run,
            [dvec2(0.0, tipping_angle), dvec2(max_friction, tipping_angle)],
        )
        .set_label(text!("balance.key.tips", "Tipping limit"));

    // A dot marks the run, and a cross marks where its body started to move.
    let point_at = |slope: f64| dvec2(settings.friction, slope.to_degrees());
    diagram.add(Mark::Dots, Colour::Run, [point_at(model.slope())]);
    diagram.add(Mark::Crosses, Colour::Ink, model.onset.map(|onset| point_at(onset.slope)));
    diagram
}
