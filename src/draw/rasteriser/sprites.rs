//! Rasterises sprites, for a browser without WebGL2. A 2D canvas takes far too long to fill a
//! hundred thousand circles, but copies a finished image at once.

use super::{Image, composite_over, to_channels, truncate_to_bytes};
use crate::{LookupTable, Sprites};
use glam::{IVec2, Vec2, Vec4};

/// The number of positions of a centre within a pixel, along each axis. Each has its own stamp.
const SUBPIXELS: i32 = 4;

/// Centres are clamped to this many pixels from the origin, so that integers do not overflow.
const MAX_COORDINATE: Vec2 = Vec2::splat(1e6);

/// One pixel of a stamp, which is a sprite that has been rasterised in advance, without its colour.
struct StampPixel {
    offset: IVec2,
    coverage: f32,
    /// The factor for each channel of the sprite's colour.
    brightness: Vec4,
}

/// Rasterises the part of the screen that the sprites cover. `screen_size` is in the image's
/// pixels, of which there are `pixel_ratio` to each pixel of the drawing.
pub fn rasterise_sprites(
    sprites: &Sprites,
    colours: &LookupTable,
    pixel_ratio: f32,
    screen_size: IVec2,
) -> Image {
    let radius = (sprites.radius as f32 * pixel_ratio).min(screen_size.max_element() as f32);
    let centres = || sprites.centres.iter().map(|&centre| centre * pixel_ratio);

    let clamp_to_screen = |point: Vec2| point.as_ivec2().clamp(IVec2::ZERO, screen_size);
    let origin = clamp_to_screen(centres().fold(Vec2::INFINITY, Vec2::min) - radius - 2.0);
    let end = clamp_to_screen(centres().fold(Vec2::NEG_INFINITY, Vec2::max) + radius + 3.0);
    let size = (end - origin).max(IVec2::ZERO);
    let mut image = Image::transparent(origin, size);

    let mut stamps: Vec<Option<Vec<StampPixel>>> =
        (0..SUBPIXELS * SUBPIXELS).map(|_| None).collect();
    for (centre, &colour_index) in centres().zip(&sprites.colour_indices) {
        let centre = (centre - origin.as_vec2()).clamp(-MAX_COORDINATE, MAX_COORDINATE);
        let in_subpixels = (centre * SUBPIXELS as f32).floor().as_ivec2();
        let centre_pixel = in_subpixels.div_euclid(IVec2::splat(SUBPIXELS));
        let subpixel = in_subpixels & (SUBPIXELS - 1);
        let stamp = stamps[(subpixel.y * SUBPIXELS + subpixel.x) as usize]
            .get_or_insert_with(|| make_stamp(subpixel, radius));

        let colour = to_channels(colours[usize::from(colour_index)]);
        for part in stamp {
            let position = centre_pixel + part.offset;
            if position.cmpge(IVec2::ZERO).all() && position.cmplt(size).all() {
                let pixel = &mut image.pixels[(position.y * size.x + position.x) as usize];
                let blended = composite_over(colour * part.brightness, part.coverage, *pixel);
                *pixel = truncate_to_bytes(blended);
            }
        }
    }
    image
}

fn make_stamp(subpixel: IVec2, radius: f32) -> Vec<StampPixel> {
    let extent = radius as i32 + 2;
    let centre = (subpixel.as_vec2() + 0.5) / SUBPIXELS as f32;
    let mut stamp = Vec::new();
    for y in -extent..=extent {
        for x in -extent..=extent {
            let offset = IVec2::new(x, y);
            let from_centre = offset.as_vec2() + 0.5 - centre;
            let coverage = coverage(from_centre, radius);
            if coverage > 0.0 {
                let brightness = Vec4::splat(brightness(from_centre, radius)).with_w(1.0);
                stamp.push(StampPixel { offset, coverage, brightness });
            }
        }
    }
    stamp
}

/// The factor on a sprite's colour at `offset` pixels from its centre. A sprite is lit from the
/// upper left and has a darker rim, unless it is only a few pixels wide. `web/webgl/sprites.glsl` has
/// the same formula.
fn brightness(offset: Vec2, radius: f32) -> f32 {
    let shading_strength = ((radius - 1.5) / 3.0).clamp(0.0, 1.0);
    let from_highlight = offset / radius + 0.35;
    let rim = (offset.length() - 0.93 * radius + 1.0).clamp(0.0, 1.0);
    1.0 + shading_strength * (0.13 - 0.15 * from_highlight.length_squared() - 0.12 * rim)
}

/// The fraction of a pixel that a sprite covers, at `offset` pixels from its centre.
fn coverage(offset: Vec2, radius: f32) -> f32 {
    (radius + 0.5 - offset.length()).clamp(0.0, 1.0)
}
