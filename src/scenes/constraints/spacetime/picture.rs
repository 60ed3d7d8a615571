//! The frames of a motion, overlaid in one picture or side by side as on a strip of film.

use super::{FigureKind, MotionOptimisation};
use draw::{Camera, Colour, ColourScale, Drawing, Paint, Rect, Style};
use glam::{DVec2, dvec2};
use physics::constraints::spacetime::Task;
use physics::constraints::spacetime::hopper::{SOLE_HALF_LENGTH, joint_positions};
use scenes_common::framing::{draw_scale_bar, fit_view};

/// The length of a force's arrow, in metres for each N/kg.
const ARROW_SCALE: f64 = 0.022;
/// The greatest length of an arrow, in metres.
const MAX_ARROW_LENGTH: f64 = 0.7;
/// The greatest number of intervals between the frames that are overlaid.
const MAX_GHOSTS: usize = 20;
/// The height of the space–time diagram under a particle's path, in metres.
const DIAGRAM_HEIGHT: f64 = 1.4;
/// The length of a force's arrow in that diagram, in metres for each N/kg.
const DIAGRAM_ARROW_SCALE: f64 = 0.15;
/// The radius of the hopper's head, in metres.
const HEAD_RADIUS: f64 = 0.1;
/// The number of straight segments with which the exact path is drawn.
const EXACT_PATH_SEGMENTS: u32 = 80;
/// The usual width of one frame of the film strip, in pixels.
const STRIP_CELL_WIDTH: f64 = 75.0;

fn key_positions(task: &Task) -> impl Iterator<Item = DVec2> {
    [task.start, task.end].into_iter().chain(task.via)
}

/// A box round the keys, with room for the figure and its arrows.
fn region_to_show(motion: &MotionOptimisation) -> Rect {
    // It grows in steps of half a metre, so that a key does not run away from the pointer that
    // drags it.
    let keys = Rect::bounding(key_positions(motion.task()));
    let min = (keys.min * 2.0).floor() / 2.0;
    let max = (keys.max * 2.0 - 0.5 * DVec2::Y).ceil() / 2.0;
    let top = match motion.settings.figure {
        FigureKind::Particle => max.y + 0.45,
        FigureKind::Hopper => max.y.max(0.5) + 1.55,
    };
    Rect::new(min - dvec2(0.45, 0.25), dvec2(max.x.max(1.5) + 0.45, top))
}

/// Draws the whole motion as a strobe would show it, with one frame picked out.
pub fn draw_all_frames(motion: &MotionOptimisation, drawing: &mut Drawing) {
    let task = motion.task();
    let is_hopper = motion.settings.figure == FigureKind::Hopper;
    let mut region = region_to_show(motion);
    let diagram_top = region.min.y - 0.05;
    let has_diagram = !is_hopper && task.via.is_none();
    if has_diagram {
        region.min.y = diagram_top - DIAGRAM_HEIGHT - 0.2;
    }
    let visible = fit_view(drawing, region, 6.0);
    if has_diagram {
        draw_spacetime_diagram(motion, diagram_top, drawing);
    }
    if is_hopper {
        draw_ledges(task, visible, drawing);
    }
    draw_scale_bar(drawing, visible, "m");

    if let Ok(exact) = motion.exact_solution() {
        let curve = (0..=EXACT_PATH_SEGMENTS)
            .map(|i| exact.position(task.duration * f64::from(i) / f64::from(EXACT_PATH_SEGMENTS)));
        drawing.exact_solution(curve, Style::stroke(Colour::Quiet, 1.0));
    }
    draw_keys(task, drawing);
    draw_ghosts(motion, drawing);
    draw_figure(motion, motion.settings.frame_at(motion.settings.moment), drawing);

    if is_hopper {
        let centres = motion.frames().map(|frame| motion.centre_of_mass(frame));
        drawing.circles(centres, drawing.pixels_to_world(2.0), Style::fill(Colour::Ink));
    }
}

/// Draws each frame's x and horizontal force on a row of its own, with time running down from `top`.
fn draw_spacetime_diagram(motion: &MotionOptimisation, top: f64, drawing: &mut Drawing) {
    let task = motion.task();
    let row_y = |fraction: f64| top - DIAGRAM_HEIGHT * fraction;
    let left = task.start.x.min(task.end.x) - 0.1;
    let right = task.start.x.max(task.end.x) + 0.1;
    for fraction in [0.0, 0.5, 1.0] {
        let start = dvec2(left, row_y(fraction));
        drawing.polyline([start, start.with_x(right)], Style::stroke(Colour::Metal, 1.0).dashed());
        let time = drawing.quantity(fraction * task.duration, "s");
        drawing.label(start, time).offset_towards(DVec2::NEG_X);
    }

    let mut balls = Vec::new();
    for frame in ghost_frames(motion) {
        let ball = motion.position(frame).with_y(row_y(task.time_of(frame) / task.duration));
        let arrow = DIAGRAM_ARROW_SCALE * motion.external_force(frame).with_y(0.0);
        drawing.arrow(ball, ball + arrow.clamp_length_max(MAX_ARROW_LENGTH), Colour::Force);
        balls.push((ball, 0));
    }
    let paint = ColourScale::Paints(vec![Colour::Run.into()]);
    drawing.sprites(&mut balls.into_iter(), 0.5 * DIAGRAM_HEIGHT / MAX_GHOSTS as f64, paint);
}

/// The evenly spaced frames in which the figure is drawn.
fn ghost_frames(motion: &MotionOptimisation) -> impl Iterator<Item = usize> {
    motion.frames().step_by(motion.trajectory.last_frame().div_ceil(MAX_GHOSTS))
}

/// The keys that can be dragged are filled.
fn draw_keys(task: &Task, drawing: &mut Drawing) {
    for key in key_positions(task) {
        let fill = Colour::Ink.with_opacity(if key == task.start { 0.0 } else { 0.1 });
        let style = Style::fill(fill).with_stroke(Colour::Quiet, 1.25);
        drawing.circles([key], drawing.pixels_to_world(13.0), style);
    }
}

/// Draws a faint figure in evenly spaced frames. Those outside the optimiser's window are grey.
fn draw_ghosts(motion: &MotionOptimisation, drawing: &mut Drawing) {
    let window = motion.settings.window();
    for frame in ghost_frames(motion) {
        let colour = if window.contains(&frame) { Colour::Run } else { Colour::Metal };
        match motion.settings.figure {
            FigureKind::Particle => {
                draw_force(motion, frame, drawing);
                let radius = drawing.pixels_to_world(4.5);
                drawing.circles([motion.position(frame)], radius, Style::fill(colour));
            }
            FigureKind::Hopper => {
                draw_hopper(motion.trajectory.pose(frame), colour.with_opacity(0.22), drawing);
            }
        }
    }
}

/// Draws as many evenly spaced frames side by side as there is room for, each with its time.
pub fn draw_film_strip(motion: &MotionOptimisation, drawing: &mut Drawing) {
    let task = motion.task();
    let region = region_to_show(motion);
    let viewport = drawing.viewport(0.0);
    let cell_count = (drawing.frame.width / STRIP_CELL_WIDTH).clamp(2.0, 11.0) as usize;
    let cell_width = viewport.size().x / cell_count as f64;

    for index in 0..cell_count {
        let nearest_frame = (index * task.last_frame + cell_count / 2) / (cell_count - 1);
        let frame = nearest_frame.min(task.last_frame);

        // Each cell has a camera of its own, which follows the centre of mass sideways.
        let left = cell_width * index as f64;
        let right = cell_width * (index + 1) as f64;
        let cell = Rect::new([left, 4.0], [right, viewport.max.y - 20.0]);
        let centre = region.centre().with_x(motion.centre_of_mass(frame).x);
        let world = Rect::from_centre_size(centre, region.size().with_x(0.7));
        drawing.camera = Camera::fit(world, cell);

        let floor_y = if 2 * frame < task.last_frame { task.start.y } else { task.end.y };
        let floor = [world.min.with_y(floor_y), world.max.with_y(floor_y)];
        drawing.polyline(floor, Style::stroke(Colour::Metal, 2.0));
        draw_figure(motion, frame, drawing);

        let time = drawing.quantity(task.time_of(frame), "s");
        let bottom = world.centre().with_y(world.min.y);
        drawing.label(bottom, time).offset_towards(DVec2::Y).font_size = 11.0;
    }
}

fn draw_figure(motion: &MotionOptimisation, frame: usize, drawing: &mut Drawing) {
    match motion.settings.figure {
        FigureKind::Particle => {
            let radius = drawing.pixels_to_world(11.0);
            let paint = ColourScale::Paints(vec![Colour::Run.into()]);
            drawing.sprites(&mut [(motion.position(frame), 0)].into_iter(), radius, paint);
        }
        FigureKind::Hopper => {
            draw_hopper(motion.trajectory.pose(frame), Colour::Run.into(), drawing)
        }
    }
    draw_force(motion, frame, drawing);
}

fn draw_force(motion: &MotionOptimisation, frame: usize, drawing: &mut Drawing) {
    let start = motion.position(frame);
    let arrow = (ARROW_SCALE * motion.external_force(frame)).clamp_length_max(MAX_ARROW_LENGTH);
    drawing.arrow(start, start + arrow, Colour::Force);
}

fn draw_hopper(pose: &[f64], paint: Paint, drawing: &mut Drawing) {
    let [foot, knee, hip, head] = joint_positions(pose);
    let limb_width = (0.045 * drawing.camera.scale()).clamp(1.0, 9.0);
    let limb = Style::stroke(paint, limb_width);

    // The sole is raised by half its width, so that it rests on the ground.
    let lift = drawing.pixels_to_world(limb_width / 2.0);
    let heel = foot + dvec2(-SOLE_HALF_LENGTH, lift);
    let toe = foot + dvec2(SOLE_HALF_LENGTH, lift);
    drawing.polyline([heel, toe], limb);
    drawing.polyline([foot, knee, hip, head], limb);
    drawing.circles([head], HEAD_RADIUS, Style::fill(paint));

    // Only the solid figure has pins and an eye.
    if paint.opacity == 1.0 {
        let gaze = (head - hip).normalize_or_zero().rotate(dvec2(0.3, -0.95));
        let eye = head + 0.55 * HEAD_RADIUS * gaze;
        drawing.circles([knee, hip, eye], 0.016, Style::fill(Colour::Stage));
    }
}

/// Draws a ledge under the first key and another under the last, with a gap between them.
fn draw_ledges(task: &Task, visible: Rect, drawing: &mut Drawing) {
    let mut keys = [task.start, task.end];
    if task.start.x > task.end.x {
        keys.reverse();
    }
    let [left, right] = keys;

    let overhang = ((right.x - left.x) / 2.0).min(2.0 * SOLE_HALF_LENGTH);
    let left_ledge = Rect::new(visible.min, left + overhang * DVec2::X);
    let right_ledge = Rect::new([right.x - overhang, visible.min.y], [visible.max.x, right.y]);
    for ledge in [left_ledge, right_ledge] {
        drawing.polygon(ledge.corners(), Style::fill(Colour::Metal.tint(0.4)));
    }
}
