//! The row of masses, and its motion decomposed into normal modes.

use super::CoupledOscillators;
use draw::{Camera, Colour, Drawing, Rect, Style, Text, figures, text};
use glam::DVec2;
use physics::particles::normal_modes::OscillatorChain;
use scenes_common::framing::fit_view;
use std::f64::consts::TAU;

/// The displacement that reaches the edge of a graph, in metres.
const FULL_SCALE: f64 = 0.25;
/// The number of turns in the picture of a spring.
const COILS: u32 = 7;
/// The largest number of modes that get a graph of their own.
const MAX_DRAWN_MODES: usize = 4;
/// A mode gets a graph only if its amplitude is at least this fraction of the largest.
const MIN_RELATIVE_AMPLITUDE: f64 = 1e-3;

pub fn draw_chain(oscillators: &CoupledOscillators, drawing: &mut Drawing) {
    let chain = oscillators.chain;
    let length = OscillatorChain::equilibrium(chain.count);

    // The displacements in a long chain are too small to see, so they are also drawn as a graph.
    let has_graph = chain.count > 3;
    let graph_half_height = 0.3 * length / 4.0;
    let top = if has_graph { 0.4 + 2.0 * graph_half_height } else { 0.36 };
    fit_view(drawing, Rect::new([-0.1, -0.36], [length + 0.1, top]), 8.0);

    let left_wall = Rect::new([-0.08, -0.33], [0.0, 0.3]);
    let right_wall = Rect::new([length, -0.33], [length + 0.08, 0.3]);
    let floor = Rect::new([-0.08, -0.33], [length + 0.08, -0.18]);
    drawing.polygon(floor.corners(), Style::fill(Colour::Metal.tint(0.4)));
    for wall in [left_wall, right_wall] {
        drawing.polygon(wall.corners(), Style::fill(Colour::Metal));
    }

    // The masses of an unstable run are kept near the picture.
    let x = oscillators.particles.positions();
    let drawn_position = |i: usize| x[i].x.clamp(-length, 2.0 * length) * DVec2::X;

    for spring in oscillators.springs.list.iter().filter(|spring| spring.stiffness > 0.0) {
        let relative_stiffness = spring.stiffness / chain.wall_stiffness.max(chain.coupling);
        draw_spring(spring.ends.map(drawn_position), relative_stiffness, drawing);
    }

    for i in 0..chain.count {
        let equilibrium = OscillatorChain::equilibrium(i);
        let tick = [DVec2::new(equilibrium, -0.18), DVec2::new(equilibrium, -0.28)];
        drawing.polyline(tick, Style::stroke(Colour::Quiet, 1.5));

        // The last mass has the colour of its line in the plot.
        let colour = if i + 1 == chain.count && i > 0 { Colour::Motion } else { Colour::Run };
        let block = Rect::from_centre_size(drawn_position(i), DVec2::new(0.3, 0.36));
        drawing.rounded_rect(block, 0.05, Style::fill(colour));
    }

    if has_graph {
        let area = Rect::new([0.0, 0.4], [length, top]);
        draw_displacements(&oscillators.chain_state().displacements, area, Colour::Run, drawing);
    }
}

/// Draws a coil with straight ends. A stiffer spring has a thicker wire.
fn draw_spring(ends: [DVec2; 2], relative_stiffness: f64, drawing: &mut Drawing) {
    let segments = 12 * COILS;
    let point = |i: u32| {
        let fraction = f64::from(i) / f64::from(segments);
        let coil_fraction = ((fraction - 0.22) / 0.56).clamp(0.0, 1.0);
        let height = 0.07 * libm::sin(TAU * f64::from(COILS) * coil_fraction);
        ends[0].lerp(ends[1], fraction) + height * DVec2::Y
    };
    let max_width = drawing.camera.scale() / 45.0;
    let width = (0.8 + 2.7 * relative_stiffness.sqrt()).min(max_width).max(0.7);
    drawing.polyline((0..=segments).map(point), Style::stroke(Colour::Quiet, width));
}

/// Draws displacements as heights above a line from wall to wall.
fn draw_displacements(displacements: &[f64], area: Rect, colour: Colour, drawing: &mut Drawing) {
    let left = area.centre().with_x(area.min.x);
    let right = area.centre().with_x(area.max.x);
    let mut points = Vec::new();
    for (i, displacement) in displacements.iter().enumerate() {
        let fraction = (i + 1) as f64 / (displacements.len() + 1) as f64;
        let height = (displacement / FULL_SCALE).clamp(-1.5, 1.5) * area.size().y / 2.0;
        points.push(left.lerp(right, fraction) + height * DVec2::Y);
    }

    drawing.polyline([left, right], Style::stroke(Colour::Metal.tint(0.6), 1.0));
    drawing.polyline([&[left], &points[..], &[right]].concat(), Style::stroke(colour, 1.75));
    drawing.circles(points, drawing.pixels_to_world(3.0), Style::fill(colour));
}

/// Draws the present contribution of each of the lowest excited modes, and below them the whole
/// motion.
pub fn draw_modes(oscillators: &CoupledOscillators, drawing: &mut Drawing) {
    let CoupledOscillators { modes, release, .. } = oscillators;
    let amplitudes: Vec<_> = modes.iter().map(|mode| mode.amplitude(&release.state)).collect();
    let threshold = MIN_RELATIVE_AMPLITUDE * amplitudes.iter().copied().fold(0.0, f64::max);
    let drawn_modes: Vec<_> =
        (0..modes.len()).filter(|&n| amplitudes[n] >= threshold).take(MAX_DRAWN_MODES).collect();

    // Each row is one unit high, and the labels have a margin on the left.
    let viewport = drawing.viewport(8.0);
    let graph_area = Rect::new(viewport.min + 110.0 * DVec2::X, viewport.max);
    let row_count = (drawn_modes.len() + 1) as f64;
    drawing.camera = Camera::stretch(Rect::new([0.0, -row_count], [1.0, 0.0]), graph_area);

    let displacements = oscillators.chain_state().displacements;
    for (row, &n) in drawn_modes.iter().enumerate() {
        let mode = &modes[n];
        let coordinate = mode.project(&displacements);
        let contribution: Vec<_> = mode.shape.iter().map(|u| u * coordinate).collect();
        let frequency = figures::rounded(mode.omega / TAU, 3);
        let label = text!(
            "chain.key.mode",
            "{number}: {frequency} Hz",
            number = n + 1,
            frequency = frequency
        );
        draw_row(row, &contribution, label, Colour::Force, drawing);
    }
    let label = text!("chain.key.sum", "Sum");
    draw_row(drawn_modes.len(), &displacements, label, Colour::Run, drawing);
}

fn draw_row(row: usize, displacements: &[f64], label: Text, colour: Colour, drawing: &mut Drawing) {
    let area = Rect::new([0.0, -(row as f64) - 1.15], [1.0, 0.15 - row as f64]);
    draw_displacements(displacements, area, colour, drawing);
    drawing.label(area.centre().with_x(0.0), label).offset_towards(DVec2::NEG_X);
}
