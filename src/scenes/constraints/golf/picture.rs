//! The fairway from the side: the tee with its aiming arrow, the flag, and every shot so far.

use super::Golf;
use draw::{Camera, Colour, ColourScale, Drawing, Rect, Style, figures};
use glam::DVec2;
use scenes_common::landscape::draw_landscape;
use scenes_common::wind::draw_wind;

/// The depth of the turf, in pixels.
const TURF_DEPTH: f64 = 18.0;
/// The height of the distance labels under the turf, in pixels.
const LABEL_HEIGHT: f64 = 18.0;
/// The limit on the number of distance marks.
const MAX_DISTANCE_MARKS: u32 = 60;

pub fn draw(golf: &Golf, drawing: &mut Drawing) {
    let hole = golf.settings.distance * DVec2::X;
    let world = fit_camera(golf, hole, drawing);

    draw_landscape(drawing, world, 0.8 * golf.settings.distance);
    draw_ground(world, drawing);
    draw_hole(golf, hole, drawing);
    draw_wind(&golf.ball, drawing, world);
    draw_past_shots(golf, drawing);
    if !golf.shot.has_landed() {
        let path = golf.shot.path.points().chain([golf.shot.position()]);
        drawing.polyline(path, Style::stroke(Colour::Run, 3.0));
    }
    draw_aiming_arrow(golf.arrow_tip(), drawing);
    draw_ball(golf, drawing);
}

/// Sets a camera that shows the tee, the hole and every path. Returns the region above the ground
/// that is in view.
fn fit_camera(golf: &Golf, hole: DVec2, drawing: &mut Drawing) -> Rect {
    let paths = golf.past_paths.iter().chain([&golf.shot.path]).flat_map(|path| path.points());
    let beyond_flag = hole * 1.1 + hole.perp() * 0.25;
    let needed = Rect::bounding(paths.chain([DVec2::ZERO, beyond_flag]));
    let needed = drawing.shared_region(needed);

    let mut area = drawing.viewport(0.0);
    area.max.y -= TURF_DEPTH + LABEL_HEIGHT;
    let pixels = area.size().max(DVec2::ONE);
    let metres_per_pixel = (1.1 * needed.size() / pixels).max_element();

    let size = pixels * metres_per_pixel;
    let world = Rect::from_centre_size(needed.centre().with_y(size.y / 2.0), size);
    drawing.camera = Camera::fit(world, area);
    world
}

fn draw_ground(world: Rect, drawing: &mut Drawing) {
    let turf = Rect::new([world.min.x, -drawing.pixels_to_world(TURF_DEPTH)], [world.max.x, 0.0]);
    drawing.polygon(turf.corners(), Style::fill(Colour::Motion.tint(0.55)));
    drawing.polyline([world.min, turf.max], Style::stroke(Colour::Motion, 2.0));

    let spacing = figures::nice_ceiling(drawing.pixels_to_world(55.0));
    let first_mark = (world.min.x / spacing).ceil();
    let max_x = world.max.x - drawing.pixels_to_world(20.0);
    // Adding zero turns −0 into 0.
    let marks = (0..MAX_DISTANCE_MARKS).map(|i| (first_mark + f64::from(i)) * spacing + 0.0);
    for x in marks.take_while(|&x| x < max_x) {
        let bottom = turf.min.with_x(x);
        let tick = [bottom, bottom.with_y(0.6 * bottom.y)];
        drawing.polyline(tick, Style::stroke(Colour::Quiet, 1.0));
        drawing.label(bottom, drawing.quantity(x, "m")).offset_towards(DVec2::Y).font_size = 11.0;
    }
}

/// Draws the cup, widened if necessary so that it can be seen, and a flag that streams with the
/// wind.
fn draw_hole(golf: &Golf, hole: DVec2, drawing: &mut Drawing) {
    let pixel = drawing.pixels_to_world(1.0);
    let to_rim = DVec2::new(golf.settings.hole_radius.max(6.0 * pixel), 0.0);
    let cup = Rect::new(hole - to_rim.with_y(14.0 * pixel), hole + to_rim);
    drawing.polygon(cup.corners(), Style::fill(Colour::Quiet.tint(1.0).with_lightness(-0.5)));

    let pole_height = (0.25 * drawing.frame.height).clamp(36.0, 90.0) * pixel;
    let at = |x: f64, y: f64| hole + pole_height * DVec2::new(x, y);
    let flag = [at(0.0, 1.0), at(0.46_f64.copysign(golf.settings.wind), 0.84), at(0.0, 0.68)];
    drawing.polygon(flag, Style::fill(Colour::Ember));
    drawing.polyline([hole, at(0.0, 1.0)], Style::stroke(Colour::Ink, 2.25));
}

/// Older shots are fainter. Each has its number at the top of its arc, unless another number is
/// there.
fn draw_past_shots(golf: &Golf, drawing: &mut Drawing) {
    let mut labelled_tops: Vec<DVec2> = Vec::new();
    for (index, path) in golf.past_paths.iter().enumerate() {
        let age = golf.past_paths.len() - 1 - index;
        let is_current = age == 0 && golf.has_landed();
        let tint = if is_current { 1.0 } else { (0.6 - 0.07 * age as f64).max(0.3) };
        let width = if is_current { 3.0 } else { 2.0 };
        let paint = Colour::Run.tint(tint);
        drawing.polyline(path.points(), Style::stroke(paint, width));
        let landing = path.points().next_back();
        drawing.circles(landing, drawing.pixels_to_world(2.5), Style::fill(paint));

        let mut top = DVec2::ZERO;
        for point in path.points() {
            if point.y > top.y {
                top = point;
            }
        }
        if labelled_tops.iter().all(|other| other.distance(top) > drawing.pixels_to_world(13.0)) {
            let position = top + drawing.pixels_to_world(7.0) * DVec2::Y;
            drawing.label(position, golf.shot_count - age).font_size = 11.0;
            labelled_tops.push(top);
        }
    }
}

fn draw_aiming_arrow(tip: DVec2, drawing: &mut Drawing) {
    let handle = Style::fill(Colour::Motion.with_opacity(0.15)).with_stroke(Colour::Motion, 1.0);
    drawing.circles([tip], drawing.pixels_to_world(11.0), handle);
    drawing.arrow(DVec2::ZERO, tip, Colour::Motion);
}

/// The ball is raised by its radius so that it rests on the turf, or lowered into the cup.
fn draw_ball(golf: &Golf, drawing: &mut Drawing) {
    let radius = drawing.pixels_to_world(6.0);
    let lift = if golf.is_holed() { drawing.pixels_to_world(-8.0) } else { radius };
    let centre = golf.shot.position() + lift * DVec2::Y;
    let paint = ColourScale::Paints(vec![Colour::Run.into()]);
    drawing.sprites(&mut [(centre, 0)].into_iter(), radius, paint);
}
