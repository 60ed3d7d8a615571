//! The corridor from above, and the agent's depth image as a picture and as a plot.

use super::{Corridor, behaviour_name};
use crate::draw_eyes;
use draw::{
    Camera, Colour, ColourMap, ColourScale, Diagram, Drawing, Mark, NO_COLOUR, Rect, Style,
};
use glam::{DVec2, IVec2, dvec2, ivec2};
use physics::control::behaviour::sight::{
    AGENT_RADIUS, Behaviour, CORRIDOR_HALF_WIDTH, CORRIDOR_LENGTH, MAX_DEPTH, Pedestrian,
};
use scenes_common::framing::fit_view;

/// The floor is drawn this many metres beyond each end of the corridor.
const END_MARGIN: f64 = 0.6;
/// The height of the legend under the corridor, in metres.
const LEGEND_HEIGHT: f64 = 0.6;
/// The number of rows in the picture of the depth image.
const IMAGE_ROWS: i32 = 80;

fn behaviour_colour(behaviour: Behaviour) -> Colour {
    match behaviour {
        Behaviour::Advance => Colour::Motion,
        Behaviour::GoRound => Colour::Run,
        Behaviour::Wait => Colour::Force,
        Behaviour::Flinch => Colour::Ink,
    }
}

/// The depth of each pixel against its bearing.
pub fn depth_diagram(corridor: &Corridor) -> Diagram {
    let half_field = corridor.settings.field / 2.0;
    let mut diagram = Diagram::new(Rect::new([-half_field, 0.0], [half_field, MAX_DEPTH]));
    let image = corridor.depth_image();
    let points =
        image.iter().map(|pixel| dvec2(-pixel.direction.to_angle().to_degrees(), pixel.depth));
    diagram.add(Mark::Specks, Colour::Run, points);
    diagram
}

pub fn draw_from_above(corridor: &Corridor, drawing: &mut Drawing) {
    let floor = Rect::new(
        [-END_MARGIN, -CORRIDOR_HALF_WIDTH],
        [CORRIDOR_LENGTH + END_MARGIN, CORRIDOR_HALF_WIDTH],
    );
    fit_view(drawing, Rect::new(floor.min - dvec2(0.0, LEGEND_HEIGHT), floor.max), 6.0);

    drawing.polygon(floor.corners(), Style::fill(Colour::Metal.tint(0.22)));
    draw_visible_region(corridor, floor, drawing);
    draw_walls_and_finish(floor, drawing);
    draw_trail(corridor, drawing);
    draw_people(corridor, drawing);
    draw_legend(drawing);
}

fn draw_visible_region(corridor: &Corridor, floor: Rect, drawing: &mut Drawing) {
    let eye = corridor.agent.position;
    let image = corridor.depth_image();
    let hits =
        image.iter().map(|pixel| (eye + pixel.depth * pixel.direction).clamp(floor.min, floor.max));
    drawing.polygon(hits.chain([eye]), Style::fill(Colour::Flame.with_opacity(0.3)));
}

fn draw_walls_and_finish(floor: Rect, drawing: &mut Drawing) {
    for y in [floor.min.y, floor.max.y] {
        let wall = [floor.min.with_y(y), floor.max.with_y(y)];
        drawing.polyline(wall, Style::stroke(Colour::Quiet, 5.0));
    }
    let finish = [floor.min.with_x(CORRIDOR_LENGTH), floor.max.with_x(CORRIDOR_LENGTH)];
    drawing.polyline(finish, Style::stroke(Colour::Ink, 1.5).dashed());
}

/// Each part of the trail has the colour of the behaviour that was in charge.
fn draw_trail(corridor: &Corridor, drawing: &mut Drawing) {
    let points: Vec<_> = corridor.trail.points().collect();
    for part in points.chunk_by(|a, b| a.behaviour == b.behaviour) {
        let style = Style::stroke(behaviour_colour(part[0].behaviour), 3.5);
        drawing.polyline(part.iter().map(|point| point.position), style);
    }
}

fn draw_people(corridor: &Corridor, drawing: &mut Drawing) {
    // A pedestrian is a pair of shoulders and a head, inside the disc that stops the rays.
    for &Pedestrian { position, velocity, radius } in &corridor.pedestrians {
        let forward = radius * velocity.normalize_or(DVec2::Y);
        let shoulders = [position - 0.55 * forward.perp(), position + 0.55 * forward.perp()];
        let shoulder_pixels = 0.85 * radius * drawing.camera.scale();
        drawing.circles([position], radius, Style::fill(Colour::Water.tint(0.25)));
        drawing.polyline(shoulders, Style::stroke(Colour::Water, shoulder_pixels));
        drawing.circles([position + 0.2 * forward], 0.42 * radius, Style::fill(Colour::Ink));
    }

    let agent = corridor.agent.position;
    let colour = if corridor.is_touching { Colour::Ember } else { Colour::Run };
    drawing.circles([agent], AGENT_RADIUS, Style::fill(colour));
    let eyes = [agent + dvec2(0.1, 0.09), agent + dvec2(0.1, -0.09)];
    draw_eyes(drawing, eyes, 0.08, DVec2::X);
}

fn draw_legend(drawing: &mut Drawing) {
    let behaviours = [Behaviour::Advance, Behaviour::GoRound, Behaviour::Wait, Behaviour::Flinch];
    for (behaviour, fraction) in behaviours.into_iter().zip([0.2, 0.4, 0.6, 0.8]) {
        let position = dvec2(fraction * CORRIDOR_LENGTH, -CORRIDOR_HALF_WIDTH - 0.4);
        drawing
            .label(position, behaviour_name(behaviour))
            .colour(behaviour_colour(behaviour))
            .bold();
    }
}

/// Draws each pixel as a bar, which is as tall as a wall would look at its depth.
pub fn draw_depth_image(corridor: &Corridor, drawing: &mut Drawing) {
    let mut viewport = drawing.viewport(8.0);
    viewport.max.y -= Drawing::LEGEND_HEIGHT - 4.0;
    let frame = Rect::new(DVec2::ZERO, DVec2::ONE);
    drawing.camera = Camera::stretch(frame, viewport);

    let image = corridor.depth_image();
    let colour_of = |cell: IVec2| {
        let depth = image[cell.x as usize].depth;
        let from_horizon = f64::from(2 * cell.y + 1 - IMAGE_ROWS) / f64::from(IMAGE_ROWS);
        let bar_half_height = 1.6 / (depth + 1.0);
        if from_horizon.abs() < bar_half_height {
            ColourMap::index(1.0 - depth / MAX_DEPTH)
        } else {
            NO_COLOUR
        }
    };
    let cells = ivec2(image.len() as i32, IMAGE_ROWS);
    drawing.heatmap(frame, cells, ColourScale::Map(ColourMap::Viridis), false, colour_of);

    drawing.polygon(frame.corners(), Style::stroke(Colour::Metal, 1.0));
    drawing.colour_bar(
        ColourScale::Map(ColourMap::Viridis),
        drawing.quantity(MAX_DEPTH, "m"),
        drawing.quantity(0.0, "m"),
    );
}
