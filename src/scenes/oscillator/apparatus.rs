//! The spring as a picture. The track runs along x; under gravity the camera turns it downward.
//! Sizes are shares of the track's reach, so that the picture is the same at every scale.

use super::{Spring, probes};
use crate::draw::{Camera, Colour, Drawing, Rect, Style, figures, text};
use glam::DVec2;
use std::f64::consts::PI;

const WALL: f64 = -1.42;
/// The height of the spring's axis above the ruler.
const AXIS: f64 = 0.2;
const COILS: u32 = 11;
/// A larger block, jumping to and fro in an unstable run, would be a flash (WCAG 2.3.1).
const LARGEST_BLOCK_PIXELS: f64 = 84.0;

/// The block, held at the end of the track if the mass is beyond it.
pub fn block(s: &Spring) -> Rect {
    let side = (0.27 * libm::pow(s.model.mass, 0.15)).clamp(0.19, 0.36);
    Rect::around(
        DVec2::new(s.now().x.clamp(-s.reach, s.reach), AXIS * s.reach),
        DVec2::splat(side * s.reach),
    )
}

pub fn draw(s: &Spring, drawing: &mut Drawing) {
    let hangs = s.model.gravity > 0.0;
    let (bottom, top) = if hangs { (-0.3, 0.8) } else { (-0.16, 0.68) };
    let world =
        Rect::new(s.reach * DVec2::new(WALL - 0.08, bottom), s.reach * DVec2::new(1.24, top));
    let fit = if hangs { Camera::fitting_downward } else { Camera::fitting };
    drawing.camera = fit(world, drawing.screen(8.0));

    let full_size = block(s);
    let block = Rect::around(
        full_size.centre(),
        full_size.size().min(DVec2::splat(drawing.pixels(LARGEST_BLOCK_PIXELS))),
    );
    draw_bench(s, drawing, block);
    draw_coil(s, drawing, block.min.x);
    draw_block(s, drawing, block);
    if s.now().x.abs() <= s.reach {
        draw_arrows(s, drawing, block);
    }
}

fn draw_bench(s: &Spring, drawing: &mut Drawing, block: Rect) {
    let at = |x: f64, y: f64| s.reach * DVec2::new(x, y);
    if s.model.damping > 0.0 {
        // A bath of oil, deeper in colour as it grows thicker.
        let zeta = s.model.damping_ratio();
        let oil = Style::fill(Colour::Heat.tint(0.08 + 0.24 * zeta / (1.0 + zeta)));
        drawing.rounded_rect(
            Rect::new(at(WALL - 0.04, 0.0), at(1.22, 2.0 * AXIS + 0.02)),
            0.03 * s.reach,
            oil,
        );
    }
    let rail = block.min.y - drawing.pixels(1.0);
    if s.model.gravity == 0.0 {
        let track = Rect::new(at(WALL - 0.04, 0.0), at(1.22, 0.0).with_y(rail));
        drawing.rounded_rect(track, drawing.pixels(2.0), Style::fill(Colour::Metal.tint(0.45)));
    }
    drawing.rounded_rect(
        Rect::new(at(WALL - 0.07, 0.0), at(WALL, 0.5)),
        drawing.pixels(3.0),
        Style::fill(Colour::Metal),
    );

    let rest = s.model.equilibrium();
    if rest <= s.reach {
        drawing.line(
            [DVec2::new(rest, 0.0), at(0.0, 0.5).with_x(rest)],
            Style::stroke(Colour::Metal, 1.25).dashed(),
        );
    }
    draw_ruler(s.reach, drawing);
}

fn draw_ruler(reach: f64, drawing: &mut Drawing) {
    let ink = Style::stroke(Colour::Quiet, 1.0);
    drawing.line([DVec2::new((WALL - 0.07) * reach, 0.0), DVec2::new(1.22 * reach, 0.0)], ink);
    let spacing = figures::round_up(drawing.pixels(38.0).clamp(reach / 8.0, reach));
    let last = (reach / spacing * 5.0 + 1e-9) as i32;
    let outward = drawing.camera.toward(DVec2::NEG_Y);
    for tick in -last..=last {
        let foot = DVec2::new(f64::from(tick) * spacing / 5.0, 0.0);
        let end = foot.with_y(-drawing.pixels(if tick % 5 == 0 { 6.0 } else { 3.0 }));
        drawing.line([foot, end], ink);
        if tick % 5 == 0 {
            let unit = if tick + 5 > last { " m" } else { "" };
            drawing.label(end, figures::short(foot.x) + unit).beside(outward);
        }
    }
}

/// A helix seen a little from the side: the far half of each turn first, then the near half.
fn draw_coil(s: &Spring, drawing: &mut Drawing, end: f64) {
    let (wall, axis, radius) = (WALL * s.reach, AXIS * s.reach, 0.08 * s.reach);
    let lead = 0.035 * s.reach;
    let length = end - wall - 2.0 * lead;
    let point = |half_turns: f64| {
        let around = DVec2::from_angle(PI * half_turns);
        let along = half_turns / f64::from(2 * COILS + 1);
        let lean = (0.3 * radius).min(length / 4.0);
        DVec2::new(
            wall + lead + (length - 2.0 * lean) * along + lean * (1.0 - around.x),
            axis + radius * around.y,
        )
    };
    let stretch =
        |from: f64, to: f64| (0..=12).map(move |i| point(from + (to - from) * f64::from(i) / 12.0));
    let wire = (0.006 + 0.003 * libm::log10(s.model.stiffness)).clamp(0.005, 0.018)
        * s.reach
        * drawing.camera.scale();
    let (near, far) = (
        Style::stroke(Colour::Quiet, wire.max(1.25)),
        Style::stroke(Colour::Metal, wire.max(1.25)),
    );
    let last = f64::from(2 * COILS + 1);
    for turn in (0..COILS).map(|turn| 2.0 * f64::from(turn)) {
        drawing.line(stretch(turn + 0.5, turn + 1.5), far);
    }
    drawing.line(stretch(last - 0.5, last).chain([DVec2::new(end, axis)]), far);
    drawing.line([DVec2::new(wall, axis)].into_iter().chain(stretch(0.0, 0.5)), near);
    for turn in (0..COILS).map(|turn| 2.0 * f64::from(turn)) {
        drawing.line(stretch(turn + 1.5, turn + 2.5), near);
    }
}

fn draw_block(s: &Spring, drawing: &mut Drawing, block: Rect) {
    let (x, corner) = (s.now().x, block.size().x * 0.14);
    let above = block.centre().with_y(block.max.y);
    let up = drawing.camera.toward(DVec2::Y);
    if x.abs() > s.reach {
        drawing.rounded_rect(block, corner, Style::stroke(Colour::Run, 1.5).dashed());
        let way = DVec2::new(0.3 * block.size().x * x.signum(), 0.0);
        drawing.arrow([block.centre() - way, block.centre() + way], Colour::Run);
        let label =
            text!("oscillator.off_track", "off the track, at {x} m", x = figures::rounded(x, 3));
        drawing.label(DVec2::new(0.0, 0.52 * s.reach), label).beside(up).coloured(Colour::Ink);
    } else {
        drawing.rounded_rect(block, corner, Style::fill(Colour::Run));
        if block.size().x > drawing.pixels(34.0) {
            drawing
                .label(block.centre(), format!("{} kg", figures::rounded(s.model.mass, 2)))
                .coloured(Colour::Stage)
                .bold();
        }
    }
    let Ok(exact) = probes::exact(s, s.now().t) else { return };
    if exact.x.abs() <= s.reach {
        let ghost =
            Rect::around(block.centre().with_x(exact.x), block.size() + drawing.pixels(6.0));
        drawing.rounded_rect(
            ghost,
            corner + drawing.pixels(3.0),
            Style::stroke(Colour::Quiet, 1.0).dashed(),
        );
        if (exact.x - x).abs() > 0.25 * block.size().x {
            drawing.label(above.with_x(exact.x), text!("oscillator.exact", "exact")).beside(up);
        }
    }
}

/// Each arrow is scaled so that a free swing makes it half as long as the amplitude.
fn draw_arrows(s: &Spring, drawing: &mut Drawing, block: Rect) {
    let now = s.now();
    let arrows = [
        ("F", Colour::Force, s.model.net_force(now) / s.model.stiffness, 0.52),
        ("v", Colour::Motion, now.v / s.model.natural_frequency(), 0.63),
    ];
    for (symbol, colour, swing, height) in arrows {
        let tail = DVec2::new(block.centre().x, height * s.reach);
        let tip = tail.with_x((tail.x + 0.5 * swing).clamp(WALL * s.reach, 1.22 * s.reach));
        if tail.distance(tip) > drawing.pixels(2.0) {
            let backward = drawing.camera.toward(tail - tip);
            drawing.arrow([tail, tip], colour);
            drawing.label(tail, symbol).beside(backward).coloured(colour).bold();
        }
    }
}
