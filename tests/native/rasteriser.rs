//! The software rasteriser of triangles.

use glam::{IVec2, Vec2, vec2};
use timestep::draw::rasteriser::{Target, rasterise_triangles};
use timestep::draw::{Colour, ColourScale, Primitive, Rgba, TriangleBatch, Vertex};

fn quad(primitive: Primitive, corners: [Vec2; 4], colour: Colour, depth: f32) -> TriangleBatch {
    let mut batch = TriangleBatch::new(primitive, ColourScale::Paints(vec![colour.into()]));
    let vertex =
        |position| Vertex { position, inverse_depth: 1.0 / depth, colour_index: 0, lightness: 0.0 };
    let indices = corners.map(|corner| batch.add_vertex(vertex(corner)));
    batch.add_quad(indices);
    batch
}

fn pixels(batches: &[TriangleBatch]) -> Vec<Rgba> {
    let window = IVec2::ZERO..IVec2::splat(200);
    let target = Target { run: 0, is_dark_theme: false, pixel_ratio: 1.0, window };
    rasterise_triangles(batches, &target).pixels
}

/// A rectangle of 120 by 30 pixels.
fn plank(angle: f32) -> [Vec2; 4] {
    [vec2(-60.0, -15.0), vec2(60.0, -15.0), vec2(60.0, 15.0), vec2(-60.0, 15.0)]
        .map(|corner| Vec2::from_angle(angle).rotate(corner) + vec2(100.3, 99.6))
}

#[test]
fn a_quadrilateral_covers_its_area_and_just_what_its_triangles_do() {
    for turn in 0..63 {
        let corners = plank(0.1 * turn as f32);
        let whole = pixels(&[quad(Primitive::Ribbons, corners, Colour::Ink, 1.0)]);
        let covered = whole.iter().filter(|pixel| pixel[3] > 0).count();
        // A convex shape holds its area in lattice points, give or take half its perimeter.
        assert!(covered.abs_diff(3600) <= 150, "{covered} at turn {turn}");
        assert!(whole == pixels(&[quad(Primitive::Surface, corners, Colour::Ink, 1.0)]), "{turn}");
    }
}

#[test]
fn the_nearer_surface_hides_the_other_in_either_order() {
    let near = quad(Primitive::Surface, plank(0.4), Colour::Ink, 0.5);
    let far = quad(Primitive::Surface, plank(0.4), Colour::Run, 1.0);
    let alone = pixels(std::slice::from_ref(&near));
    assert!(pixels(&[near.clone(), far.clone()]) == alone && pixels(&[far, near]) == alone);
}
