//! The picture of the ball over its floor, with a dot for each step and the exact path beneath.

use super::simulation::ThrownBall;
use draw::{Camera, Colour, ColourScale, Drawing, Rect, Style};
use glam::DVec2;
use physics::ball::BallState;
use scenes_common::wind::draw_wind;

/// The exact path is drawn at most this far ahead of the ball, in s.
const MAX_TIME_AHEAD: f64 = 20.0;
const EXACT_PATH_SEGMENTS: u32 = 1_200;
const BALL_RADIUS_PIXELS: f64 = 10.0;

pub fn draw(throw: &ThrownBall, drawing: &mut Drawing) {
    let world = aim_camera(throw, drawing);
    drawing.grid(world, "m");
    let floor = [world.min, world.min.with_x(world.max.x)];
    drawing.polyline(floor, Style::stroke(Colour::Quiet, 3.0));
    draw_wind(&throw.ball, drawing, world);

    draw_exact_path(throw, drawing, world);
    draw_trail(throw, drawing);
    draw_exact_position(throw, drawing, world);
    draw_ball(throw, drawing);
}

/// Fits the throw into the stage with the floor at the bottom, and returns all that is then visible.
fn aim_camera(throw: &ThrownBall, drawing: &mut Drawing) -> Rect {
    let required = drawing.shared_region(throw.view_bounds());
    let area = drawing.grid_area();
    let pixels = area.size().max(DVec2::ONE);
    let metres_per_pixel = (required.size() / pixels).max_element();
    let size = pixels * metres_per_pixel;
    let world = Rect::from_centre_size(required.centre().with_y(size.y / 2.0), size);
    drawing.camera = Camera::fit(world, area);
    world
}

/// Whether a point is between the sides of the picture, and below its top.
fn is_visible(point: DVec2, world: Rect) -> bool {
    (world.min.x..=world.max.x).contains(&point.x) && point.y <= world.max.y
}

/// Draws the path without drag until it leaves the picture. It is dashed if the ball has drag.
fn draw_exact_path(throw: &ThrownBall, drawing: &mut Drawing, world: Rect) {
    let time_to_cross = world.size().x / throw.launch.velocity.x.abs();
    let elapsed = throw.integrator.time() - throw.launch_time;
    let duration = time_to_cross.min(elapsed + MAX_TIME_AHEAD);
    let path = (0..=EXACT_PATH_SEGMENTS)
        .map(|i| duration * f64::from(i) / f64::from(EXACT_PATH_SEGMENTS))
        .map(|t| throw.ball.exact_state(throw.launch, t).position)
        .take_while(|&point| is_visible(point, world));

    let style = Style::stroke(Colour::Quiet, 1.0);
    drawing.exact_solution(path, if throw.ball.drag == 0.0 { style } else { style.dashed() });
}

/// Draws the computed path, with a dot for each step if the dots would not run together.
fn draw_trail(throw: &ThrownBall, drawing: &mut Drawing) {
    drawing.polyline(throw.trail.points(), Style::stroke(Colour::Run, 2.0));
    let step_length = throw.launch.velocity.length() * throw.integrator.dt;
    if step_length > drawing.pixels_to_world(9.0) {
        let style = Style::fill(Colour::Run).with_stroke(Colour::Stage, 1.0);
        drawing.circles(throw.trail.points(), drawing.pixels_to_world(3.5), style);
    }
}

fn draw_exact_position(throw: &ThrownBall, drawing: &mut Drawing, world: Rect) {
    if drawing.shows_closed_forms
        && let Ok(exact) = throw.exact_state(throw.integrator.time())
    {
        let centre = is_visible(exact.position, world).then_some(exact.position);
        let radius = drawing.pixels_to_world(BALL_RADIUS_PIXELS);
        drawing.circles(centre, radius, Style::stroke(Colour::Quiet, 1.0));
    }
}

/// Draws the ball and an arrow for its velocity.
fn draw_ball(throw: &ThrownBall, drawing: &mut Drawing) {
    let BallState { position, velocity } = throw.now();
    let reference_speed = throw.launch.velocity.length().max(velocity.length()).max(1.0);
    let arrow_scale = drawing.pixels_to_world(55.0) / reference_speed;
    drawing.arrow(position, position + arrow_scale * velocity, Colour::Motion);

    let radius = drawing.pixels_to_world(BALL_RADIUS_PIXELS);
    let colours = ColourScale::Paints(vec![Colour::Run.into()]);
    drawing.sprites(&mut [(position, 0)].into_iter(), radius, colours);
}
