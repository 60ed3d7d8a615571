//! The painter of skins and strands.

use glam::{IVec2, Vec2, vec2};
use timestep::draw::relief::{Corner, Patch, paint};
use timestep::draw::{Colour, Rgba, Shading};

fn patch<const SIDES: usize>(facets: &[[Vec2; SIDES]], colour: Colour, nearness: f32) -> Patch {
    let corner = |at| Corner { at, nearness, shade: 0, light: 0.0 };
    let facets = facets.iter().map(|facet| facet.map(corner)).collect();
    Patch::new(Shading::Paints(vec![colour.into()]), facets)
}

fn pixels(patches: &[Patch]) -> Vec<Rgba> {
    paint(patches, (0, false), 1.0, IVec2::splat(200)).pixels
}

/// 120 by 30 pixels.
fn plank(angle: f32) -> [Vec2; 4] {
    [vec2(-60.0, -15.0), vec2(60.0, -15.0), vec2(60.0, 15.0), vec2(-60.0, 15.0)]
        .map(|corner| Vec2::from_angle(angle).rotate(corner) + vec2(100.3, 99.6))
}

#[test]
fn a_quadrilateral_covers_its_area_and_just_what_its_triangles_do() {
    for turn in 0..63 {
        let [a, b, c, d] = plank(0.1 * turn as f32);
        let whole = pixels(&[patch(&[[a, b, c, d]], Colour::Ink, 1.0)]);
        let covered = whole.iter().filter(|pixel| pixel[3] > 0).count();
        // A convex shape holds its area in lattice points, give or take half its perimeter.
        assert!(covered.abs_diff(3600) <= 150, "{covered} at turn {turn}");
        assert!(whole == pixels(&[patch(&[[a, b, c], [a, c, d]], Colour::Ink, 1.0)]), "{turn}");
    }
}

#[test]
fn the_nearer_facet_hides_the_other_in_either_order() {
    let (near, far) =
        (patch(&[plank(0.4)], Colour::Ink, 2.0), patch(&[plank(0.4)], Colour::Run, 1.0));
    let alone = pixels(std::slice::from_ref(&near));
    assert!(pixels(&[near.clone(), far.clone()]) == alone && pixels(&[far, near]) == alone);
}
