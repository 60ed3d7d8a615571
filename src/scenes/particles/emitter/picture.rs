//! The picture of the spray. How a particle looks depends only on its age.

use super::{ATTRACTOR_POSITION, Appearance, ReferenceFrame, Spray};
use crate::flow_arrows::draw_flow_arrows;
use draw::{Colour, Drawing, Rect, Style, Text, text};
use glam::DVec2;
use scenes_common::framing::{draw_scale_bar, fit_view};
use std::f64::consts::TAU;

/// The particles are sorted into this many groups by age, and each group is drawn in one batch.
const AGE_GROUPS: usize = 24;
/// The radius of the turntable, in metres.
const TURNTABLE_RADIUS: f64 = 2.5;

/// One of the translucent discs that make a particle. Its radius, in metres, and its opacity are
/// interpolated between keyframes that are evenly spaced over the lifetime.
struct Layer {
    colour: Colour,
    radius: &'static [f64],
    opacity: &'static [f64],
}

const WATER: &[Layer] = &[
    Layer { colour: Colour::Water, radius: &[0.05, 0.12, 0.16], opacity: &[0.2, 0.12, 0.0] },
    Layer { colour: Colour::Water, radius: &[0.035, 0.03], opacity: &[0.9, 0.8, 0.7, 0.1] },
];

const FIRE: &[Layer] = &[
    Layer {
        colour: Colour::Quiet,
        radius: &[0.1, 0.2, 0.36],
        opacity: &[0.0, 0.0, 0.0, 0.07, 0.05, 0.0],
    },
    Layer {
        colour: Colour::Ember,
        radius: &[0.22, 0.24, 0.1, 0.02],
        opacity: &[0.3, 0.3, 0.3, 0.15, 0.0, 0.0],
    },
    Layer {
        colour: Colour::Flame,
        radius: &[0.16, 0.13, 0.02, 0.0],
        opacity: &[0.55, 0.4, 0.1, 0.0, 0.0],
    },
];

const SPARKS: &[Layer] = &[
    Layer { colour: Colour::Ember, radius: &[0.05, 0.035, 0.02], opacity: &[0.7, 0.9, 0.7, 0.0] },
    Layer { colour: Colour::Flame, radius: &[0.04, 0.02, 0.0], opacity: &[1.0, 0.8, 0.0] },
];

const LEAVES: &[Layer] = &[
    Layer { colour: Colour::Ember, radius: &[0.13], opacity: &[0.0, 0.5, 0.9, 0.9, 0.9, 0.0] },
    Layer { colour: Colour::Motion, radius: &[0.13], opacity: &[0.9, 0.6, 0.1, 0.0, 0.0, 0.0] },
];

/// Interpolates linearly between keyframes, at a relative age from 0 to 1.
fn interpolate(keyframes: &[f64], relative_age: f64) -> f64 {
    let index = relative_age * (keyframes.len() - 1) as f64;
    let before = keyframes[index.floor() as usize];
    let after = keyframes[index.ceil() as usize];
    before + (after - before) * index.fract()
}

pub fn draw(spray: &Spray, drawing: &mut Drawing) {
    let visible = if spray.settings.is_on_turntable() {
        draw_turntable(spray, drawing)
    } else {
        draw_side_view(spray, drawing)
    };
    draw_scale_bar(drawing, visible, "m");
    if drawing.frame.is_camera_only {
        return;
    }

    draw_particles(spray, visible, drawing);
    draw_nozzle(spray, drawing);
    draw_first_particle(spray, drawing);
}

/// Sets the camera, draws the wind, the floor and the attractor, and returns what is visible.
fn draw_side_view(spray: &Spray, drawing: &mut Drawing) -> Rect {
    let settings = &spray.settings;
    let visible = fit_view(drawing, Rect::new([-4.0, -0.45], [4.0, 5.2]), 4.0);
    if settings.drag > 0.0 {
        let sky = Rect::new(visible.min.with_y(0.0), visible.max);
        draw_flow_arrows(&settings.air_at(spray.time()), sky, drawing);
    }
    if settings.floor {
        let ground = Rect::new(visible.min, visible.max.with_y(0.0));
        drawing.polygon(ground.corners(), Style::fill(Colour::Metal.tint(0.35)));
    }
    if settings.attraction != 0.0 {
        let style = Style::fill(Colour::Force.with_opacity(0.3)).with_stroke(Colour::Force, 2.0);
        drawing.circles([ATTRACTOR_POSITION], 0.16, style);
    }
    visible
}

/// Sets the camera, draws the turntable from above, and returns what is visible.
fn draw_turntable(spray: &Spray, drawing: &mut Drawing) -> Rect {
    let view = Rect::from_centre_size(DVec2::ZERO, DVec2::splat(2.3 * TURNTABLE_RADIUS));
    let visible = fit_view(drawing, view, 4.0);

    let table_angle = spray.settings.apparent_spin() * spray.time();
    let table_style = Style::fill(Colour::Metal.tint(0.18)).with_stroke(Colour::Metal, 1.5);
    drawing.circles([DVec2::ZERO], TURNTABLE_RADIUS, table_style);
    for sector in 0..4 {
        let start_angle = table_angle + TAU * f64::from(sector) / 4.0;
        let rim = Drawing::arc(DVec2::ZERO, TURNTABLE_RADIUS, start_angle, TAU / 8.0);
        drawing.polygon(rim.chain([DVec2::ZERO]), Style::fill(Colour::Metal.tint(0.3)));
    }

    // Posts that stand in the room show whether the table or the room appears to turn.
    let room_angle = table_angle - spray.settings.spin * spray.time();
    let post = |i: u32| {
        1.09 * TURNTABLE_RADIUS * DVec2::from_angle(room_angle + TAU * f64::from(i) / 12.0)
    };
    drawing.circles((0..12).map(post), drawing.pixels_to_world(3.0), Style::fill(Colour::Quiet));
    visible
}

fn draw_nozzle(spray: &Spray, drawing: &mut Drawing) {
    let nozzle = spray.settings.nozzle_at(spray.time());
    let direction = spray.settings.jet_direction(spray.time());
    let centre = nozzle.position;
    if nozzle.width > 0.0 {
        let half_width = direction.perp() * nozzle.width / 2.0;
        drawing.polyline(
            [centre - half_width, centre + half_width],
            Style::stroke(Colour::Quiet, 4.0),
        );
    }

    let barrel = [centre, centre + drawing.pixels_to_world(15.0) * direction];
    drawing.polyline(barrel, Style::stroke(Colour::Quiet, 7.0));
    let handle_style = Style::fill(Colour::Run).with_stroke(Colour::Stage, 2.0);
    drawing.circles([centre], drawing.pixels_to_world(9.0), handle_style);
}

/// The indices of the particles that are in or near the picture, grouped by age, youngest first.
fn group_by_age(spray: &Spray, visible: Rect) -> Vec<Vec<usize>> {
    let margin = 0.5;
    let mut groups = vec![Vec::new(); AGE_GROUPS];
    for (i, x) in spray.particles.positions().iter().enumerate() {
        if x.cmpgt(visible.min - margin).all() && x.cmplt(visible.max + margin).all() {
            let group = (spray.emitter.relative_age(i, spray.time()) * AGE_GROUPS as f64) as usize;
            groups[group.min(AGE_GROUPS - 1)].push(i);
        }
    }
    groups
}

/// Draws the layers from the back, and within each layer the oldest particles first.
fn draw_particles(spray: &Spray, visible: Rect, drawing: &mut Drawing) {
    let layers = match spray.settings.look {
        Appearance::Water => WATER,
        Appearance::Fire => FIRE,
        Appearance::Sparks => SPARKS,
        Appearance::Leaves => LEAVES,
    };
    let x = spray.particles.positions();
    let groups = group_by_age(spray, visible);

    for layer in layers {
        for (group, members) in groups.iter().enumerate().rev() {
            let relative_age = (group as f64 + 0.5) / AGE_GROUPS as f64;
            let radius = interpolate(layer.radius, relative_age);
            let opacity = interpolate(layer.opacity, relative_age);
            if members.is_empty() || opacity * radius == 0.0 {
                continue;
            }

            let style = Style::fill(layer.colour.with_opacity(opacity));
            if spray.settings.look == Appearance::Leaves {
                for &i in members {
                    let serial_number = spray.emitter.death_count + i as u64;
                    drawing.polygon(leaf_outline(x[i], radius, serial_number), style);
                }
            } else {
                let visible_radius = radius.max(drawing.pixels_to_world(1.0));
                drawing.circles(members.iter().map(|&i| x[i]), visible_radius, style);
            }
        }
    }
}

/// A leaf that rocks as it travels. Its serial number gives it a phase of its own.
fn leaf_outline(centre: DVec2, size: f64, serial_number: u64) -> [DVec2; 6] {
    const OUTLINE: [[f64; 2]; 6] =
        [[-1.0, 0.0], [-0.4, 0.45], [0.3, 0.4], [1.1, 0.0], [0.3, -0.4], [-0.4, -0.45]];
    let phase = 2.4 * serial_number as f64 + 2.0 * centre.x + 3.0 * centre.y;
    let rotation = DVec2::from_angle(libm::sin(phase));
    OUTLINE.map(|point| centre + size * rotation.rotate(point.into()))
}

/// Draws the exact path of the first particle, and marks that particle while a formula holds for
/// it.
fn draw_first_particle(spray: &Spray, drawing: &mut Drawing) {
    let times = (0..=200).map(|i| spray.settings.lifetime * f64::from(i) / 200.0);
    let exact_path = times.map_while(|t| spray.exact_position(t));
    drawing.exact_solution(exact_path, Style::stroke(Colour::Quiet, 1.0));

    let Some(first) = spray.first_particle() else { return };
    if spray.exact_position(0.0).is_none() {
        return;
    }
    drawing.polyline(spray.first_trail.points(), Style::stroke(Colour::Run, 2.0));

    let x = first.position;
    if spray.settings.frame == ReferenceFrame::Rotating {
        let frame = spray.settings.rotating_frame();
        let coriolis = text!("emitter.coriolis", "Coriolis");
        let centrifugal = text!("emitter.centrifugal", "Centrifugal");
        draw_force(x, frame.coriolis(first.velocity), coriolis, Colour::Force, drawing);
        draw_force(x, frame.centrifugal(x), centrifugal, Colour::Ink, drawing);
    }

    let marker_style = Style::fill(Colour::Run).with_stroke(Colour::Stage, 1.5);
    drawing.circles([x], drawing.pixels_to_world(4.5), marker_style);
}

/// Draws a labelled arrow for an acceleration, unless that is zero.
fn draw_force(x: DVec2, acceleration: DVec2, name: Text, colour: Colour, drawing: &mut Drawing) {
    if acceleration != DVec2::ZERO {
        let tip = x + (0.3 * acceleration).clamp_length_max(TURNTABLE_RADIUS);
        let direction_on_screen = drawing.camera.direction_to_screen(acceleration);
        drawing.arrow(x, tip, colour);
        drawing.label(tip, name).offset_towards(direction_on_screen).colour(colour);
    }
}
