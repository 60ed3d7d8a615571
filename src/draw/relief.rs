//! Many facets whose colour and light blend from corner to corner, and which hide each other pixel
//! by pixel. This is how cloth, skin and stressed solids are drawn.

use super::raster::Raster;
use super::{Drawing, Rgba, Shading, Shape};
use glam::{DVec2, IVec2, Vec2, Vec3, ivec2};
use wide::f32x4;

/// Along a row, values are whole numbers of 1/65,536, which are far quicker to turn into colours than floats.
const ONE: f32 = 65_536.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Corner {
    /// In pixels.
    pub at: Vec2,
    /// One over the depth, which unlike the depth changes evenly across the screen.
    pub nearness: f32,
    pub shade: u8,
    /// From −1, which is black, to 1, which is white.
    pub light: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Patch {
    pub shading: Shading,
    corners: Vec<Corner>,
    sides: usize,
}

impl Patch {
    /// Of triangles, or of flat quadrilaterals.
    pub fn new<const SIDES: usize>(shading: Shading, facets: Vec<[Corner; SIDES]>) -> Self {
        Self { shading, corners: facets.into_flattened(), sides: SIDES }
    }

    pub fn facets(&self) -> impl Iterator<Item = &[Corner]> {
        self.corners.chunks_exact(self.sides)
    }
}

impl Drawing {
    /// Flat triangles, each corner with its shade. Later ones lie on top.
    pub fn mosaic(
        &mut self,
        triangles: &mut dyn Iterator<Item = [(DVec2, u8); 3]>,
        shading: Shading,
    ) {
        if !self.frame.is_blind {
            let corner = |(at, shade)| Corner {
                at: self.camera.to_screen(at).as_vec2(),
                nearness: 1.0,
                shade,
                light: 0.0,
            };
            let triangles = triangles.map(|corners| corners.map(corner)).collect();
            self.shapes.push(Shape::Relief(vec![Patch::new(shading, triangles)]));
        }
    }
}

/// The part of a screen that the patches cover, with `ratio` pixels to each of theirs.
pub fn paint(patches: &[Patch], (run, dark): (usize, bool), ratio: f32, screen: IVec2) -> Raster {
    let corners = || patches.iter().flat_map(|patch| &patch.corners);
    let points = || corners().map(|corner| corner.at * ratio);
    let within = |point: Vec2| point.as_ivec2().clamp(IVec2::ZERO, screen);
    let corner = within(points().fold(Vec2::INFINITY, Vec2::min) - 1.0) & !1;
    let size =
        (within(points().fold(Vec2::NEG_INFINITY, Vec2::max) + 3.0) - corner).max(IVec2::ZERO) & !1;
    let count = size.element_product() as usize;
    let (mut raster, mut nearest) =
        (Raster { corner, size, pixels: vec![Rgba::default(); count] }, vec![0; count]);
    let nearnesses = corners().map(|corner| corner.nearness);
    let per_nearness = 16_384.0 / nearnesses.fold(f32::MIN_POSITIVE, f32::max);
    for patch in patches {
        let colours = patch.shading.table(run, dark).map(u32::from_le_bytes);
        for facet in patch.facets() {
            let triangle = [facet[0], facet[1], facet[2]];
            let points = [facet[0], facet[1], facet[2], facet[facet.len() - 1]]
                .map(|each| each.at * ratio - corner.as_vec2() - 0.5);
            let values = triangle.map(|each| {
                Vec3::new(
                    each.nearness * per_nearness,
                    f32::from(each.shade) + 0.5,
                    256.0 * each.light,
                ) * ONE
            });
            for_each_row(points, values, size, |pixel, end, value, slope| {
                let row = (pixel.y * size.x + pixel.x) as usize..(pixel.y * size.x + end) as usize;
                let [mut value, slope] = [value, slope]
                    .map(|part| f32x4::from(part.extend(0.0).to_array()).fast_trunc_int());
                for (pixel, nearest) in raster.pixels[row.clone()].iter_mut().zip(&mut nearest[row])
                {
                    let [nearness, shade, light, _] = value.to_array();
                    // Painting over and choosing is quicker than a branch that cannot be foreseen.
                    let colour = lit(colours[usize::from((shade >> 16) as u8)], light >> 16);
                    *pixel = std::hint::select_unpredictable(nearness >= *nearest, colour, *pixel);
                    *nearest = nearness.max(*nearest);
                    value += slope;
                }
            });
        }
    }
    raster
}

/// `light` is in 256ths. Red and blue are far enough apart in the word to be scaled in one product.
#[inline(always)]
fn lit(colour: u32, light: i32) -> Rgba {
    let (kept, white) = (256 - light.unsigned_abs().min(255), light.clamp(0, 255) as u32);
    let scaled = |mask: u32| ((colour & mask) * kept) >> 8 & mask;
    (((scaled(0x00ff_00ff) | scaled(0x0000_ff00)) + white * 0x0001_0101) | 0xff00_0000)
        .to_le_bytes()
}

/// Calls `fill` with each row's first pixel, its end, the values there, and their change from pixel to pixel.
/// A triangle repeats its last point.
#[inline(always)]
fn for_each_row(
    points: [Vec2; 4],
    values: [Vec3; 3],
    size: IVec2,
    mut fill: impl FnMut(IVec2, i32, Vec3, Vec3),
) {
    let ([a, b], [to_a, to_b]) =
        ([1, 2].map(|i| points[i] - points[0]), [1, 2].map(|i| values[i] - values[0]));
    let area = a.perp_dot(b);
    if area.abs() < 1e-3 || !area.is_finite() {
        return;
    }
    let (across, down) = ((to_a * b.y - to_b * a.y) / area, (to_b * a.x - to_a * b.x) / area);
    // The edges, side by side. Each runs down, so that two facets agree on the one that they share.
    let edges = [0, 1, 2, 3].map(|i| {
        let (from, to) = (points[i], points[(i + 1) % 4]);
        if from.y < to.y { [from, to] } else { [to, from] }
    });
    let part = |end: usize, axis: usize| f32x4::from(edges.map(|edge| edge[end][axis]));
    let (starts, tops, bottoms) = (part(0, 0), part(0, 1), part(1, 1));
    let (slants, width) = ((part(1, 0) - starts) / (bottoms - tops), f32x4::splat(size.x as f32));
    let rows = points.map(|point| (point.y.ceil() as i32).clamp(0, size.y));
    for y in rows.into_iter().fold(size.y, i32::min)..rows.into_iter().fold(0, i32::max) {
        let level = f32x4::splat(y as f32);
        let crossings = (starts + slants * (level - tops)).ceil();
        let crossings = crossings.fast_max(f32x4::ZERO).fast_min(width).fast_trunc_int().to_array();
        let crossed = (tops.simd_le(level) & level.simd_lt(bottoms)).to_bitmask();
        let [one, other] = [crossed.trailing_zeros(), (crossed | 1).ilog2()]
            .map(|edge| crossings[edge as usize % 4]);
        let first = ivec2(one.min(other), y);
        let offset = first.as_vec2() - points[0];
        fill(first, one.max(other), values[0] + across * offset.x + down * offset.y, across);
    }
}
