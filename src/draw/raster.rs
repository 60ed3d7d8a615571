//! Beads painted pixel by pixel, for a browser without WebGL2. A 2D canvas takes far too long over
//! a hundred thousand circles, but takes a finished picture at once.

use super::beads::{Beads, Rgba, coverage, lighting};
use glam::{IVec2, Vec2, Vec4};

/// A stamp is made for each of this many places of a centre within a pixel, along x and along y.
const PHASES: i32 = 4;

pub struct Raster {
    pub corner: IVec2,
    pub size: IVec2,
    /// Row by row.
    pub pixels: Vec<Rgba>,
}

/// A pixel of a bead: where it is, how much of it is covered, and how brightly.
struct Dab {
    offset: IVec2,
    cover: f32,
    light: Vec4,
}

/// The part of a screen that the beads cover, with `ratio` pixels to each of theirs.
pub fn paint(beads: &Beads, colours: &[Rgba; 256], ratio: f32, screen: IVec2) -> Raster {
    let radius = (beads.radius as f32 * ratio).min(screen.max_element() as f32);
    let centres = || beads.centres.iter().map(|&centre| centre * ratio);
    let within = |corner: Vec2| corner.as_ivec2().clamp(IVec2::ZERO, screen);
    let corner = within(centres().fold(Vec2::INFINITY, Vec2::min) - radius - 2.0);
    let size = (within(centres().fold(Vec2::NEG_INFINITY, Vec2::max) + radius + 3.0) - corner)
        .max(IVec2::ZERO);

    let mut stamps: Vec<Option<Vec<Dab>>> = (0..PHASES * PHASES).map(|_| None).collect();
    let mut pixels = vec![Rgba::default(); size.element_product() as usize];
    for (centre, &shade) in centres().zip(&beads.shades) {
        let fine = ((centre - corner.as_vec2()).clamp(Vec2::splat(-1e6), Vec2::splat(1e6))
            * PHASES as f32)
            .floor()
            .as_ivec2();
        let (pixel, phase) = (fine.div_euclid(IVec2::splat(PHASES)), fine & (PHASES - 1));
        let colour = Vec4::from_array(colours[usize::from(shade)].map(f32::from));
        for dab in stamps[(phase.y * PHASES + phase.x) as usize]
            .get_or_insert_with(|| stamp(phase, radius))
        {
            let at = pixel + dab.offset;
            if at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all() {
                let below = &mut pixels[(at.y * size.x + at.x) as usize];
                *below = over(colour * dab.light, dab.cover, *below);
            }
        }
    }
    Raster { corner, size, pixels }
}

fn stamp(phase: IVec2, radius: f32) -> Vec<Dab> {
    let (reach, centre) = (radius as i32 + 2, (phase.as_vec2() + 0.5) / PHASES as f32);
    let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)));
    let dab = |offset: IVec2| {
        let from_centre = offset.as_vec2() + 0.5 - centre;
        let light = Vec4::splat(lighting(from_centre, radius)).with_w(1.0);
        Dab { offset, cover: coverage(from_centre, radius), light }
    };
    offsets.map(dab).filter(|dab| dab.cover > 0.0).collect()
}

/// A canvas wants colours that are not multiplied by their opacity.
fn over(colour: Vec4, cover: f32, below: Rgba) -> Rgba {
    let below = Vec4::from_array(below.map(f32::from));
    let opacity = cover + (1.0 - cover) * below.w / 255.0;
    below.lerp(colour, cover / opacity).with_w(255.0 * opacity).to_array().map(|part| part as u8)
}
