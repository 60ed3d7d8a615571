//! The box of atoms. A band of them is dyed at the start, so that mixing can be seen.

use super::Atoms;
use crate::draw::{Camera, Colour, Drawing, Rect, Style};
use crate::physics::atoms::lennard_jones::WALL_RANGE;
use crate::physics::atoms::points;
use glam::DVec2;

const RADIUS: f64 = 0.5;
/// Below this many pixels of radius, outlines would only be clutter.
const DETAIL_FROM: f64 = 2.5;

/// Marks the atoms in the middle fifth, from left to right.
pub fn dye(positions: &[f64]) -> Vec<bool> {
    let extent = Rect::holding(points(positions));
    points(positions)
        .map(|point| (point.x - extent.centre().x).abs() <= 0.1 * extent.size().x)
        .collect()
}

pub fn draw(a: &Atoms, drawing: &mut Drawing) {
    let container = a.forces.container;
    let frame = Rect::new(DVec2::ZERO, container.size);
    drawing.camera =
        Camera::fitting(Rect::new(frame.min - RADIUS, frame.max + RADIUS), drawing.screen(6.0));
    if container.periodic {
        drawing.polygon(frame.corners(), Style::stroke(Colour::Metal, 1.25).dashed());
    } else {
        // Where an atom's edge is when the wall first pushes its centre.
        let gap = RADIUS - WALL_RANGE + drawing.pixels(1.5);
        drawing.polygon(
            Rect::new(frame.min - gap, frame.max + gap).corners(),
            Style::stroke(Colour::Metal, 3.0),
        );
    }

    let radius = RADIUS.max(drawing.pixels(0.8));
    for (dyed, strength) in [(false, 0.4), (true, 1.0)] {
        let mut style = Style::fill(Colour::Run.tint(strength));
        if radius > drawing.pixels(DETAIL_FROM) {
            style = style.outlined(Colour::Run, 0.75);
        }
        let chosen = a.places().zip(&a.dyed).filter(|(_, is_dyed)| **is_dyed == dyed);
        drawing.discs(chosen.map(|(place, _)| place), radius, style);
    }

    if let Some((atom, target)) = a.tweezers {
        let place = a.place_of(atom);
        drawing.line(
            [place, place + container.separation(target, place)],
            Style::stroke(Colour::Ink, 1.5),
        );
        drawing.discs([place], radius, Style::fill(Colour::Ink));
        drawing.discs([target], drawing.pixels(4.0), Style::stroke(Colour::Ink, 1.5));
    }
}
