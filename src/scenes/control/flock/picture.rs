//! The boids as darts that are coloured by their headings, with the pillars and the hawk.

use super::FlockSimulation;
use draw::{Colour, ColourMap, ColourScale, Drawing, Rect, Style, text};
use glam::DVec2;
use physics::control::behaviour::flock::{Flock, SIGHT_RADIUS};
use scenes_common::framing::fit_view;
use std::f64::consts::TAU;

pub fn draw(simulation: &FlockSimulation, drawing: &mut Drawing) {
    let FlockSimulation { flock, pillars, .. } = simulation;
    let world = Rect::new(DVec2::ZERO, flock.world.size);
    let legend_height = 0.08 * world.max.y;
    fit_view(drawing, Rect::new([0.0, -legend_height], world.max), 8.0);

    // The sky is dark, so that every colour of the rainbow shows against it.
    drawing.polygon(world.corners(), Style::fill(Colour::Water.tint(1.0).with_lightness(-0.82)));
    let stone = Style::fill(Colour::Metal).with_stroke(Colour::Quiet, 1.5);
    drawing.circles(pillars.centres.iter().copied(), pillars.radius, stone);

    draw_boids(flock, drawing);

    // A ring shows how far the first boid sees.
    let ring_radius = SIGHT_RADIUS.min(world.max.y / 2.0);
    drawing.circles([flock.positions[0]], ring_radius, Style::stroke(Colour::Metal, 1.0));

    if let Some(hawk) = simulation.visible_hawk() {
        let white = Style::fill(Colour::Metal.tint(1.0).with_lightness(0.9));
        for wing in dart(hawk.position, hawk.heading, drawing.pixels_to_world(18.0)) {
            drawing.polygon(wing, white);
        }
    }

    drawing.colour_bar(
        ColourScale::Map(ColourMap::Rainbow),
        text!("flock.key.heading", "Heading −180°"),
        "180°".into(),
    );
}

fn draw_boids(flock: &Flock, drawing: &mut Drawing) {
    let size = 0.22_f64.clamp(drawing.pixels_to_world(3.0), drawing.pixels_to_world(8.0));
    let boids = flock.positions.iter().zip(&flock.headings);
    let mut triangles = boids.flat_map(|(&position, &heading)| {
        let colour = ColourMap::index(heading.to_angle() / TAU + 0.5);
        dart(position, heading, size).map(|wing| wing.map(|corner| (corner, colour)))
    });
    drawing.shaded_triangles(&mut triangles, ColourScale::Map(ColourMap::Rainbow));
}

/// The two triangular wings of a dart, whose nose is at the distance `size` from its position.
fn dart(position: DVec2, heading: DVec2, size: f64) -> [[DVec2; 3]; 2] {
    let to_world = |x: f64, y: f64| position + size * heading.rotate(DVec2::new(x, y));
    let nose = to_world(1.0, 0.0);
    let tail = to_world(-0.35, 0.0);
    [[nose, to_world(-0.8, -0.62), tail], [nose, to_world(-0.8, 0.62), tail]]
}
