//! Subdivision, and the smooth cloth that is drawn with it.

use crate::support::*;
use glam::{DVec3, DVec4};
use scenes_common::subdivision::{ControlGrid, subdivide_curve};
use serde_json::json;
use timestep::draw::{Frame, Shape};
use timestep::lab::Session;

/// A grid of 5 by 5 zeros, with a one at the point that has this index.
fn impulse(index: usize) -> ControlGrid {
    let mut points = vec![DVec4::ZERO; 25];
    points[index] = DVec4::ONE;
    ControlGrid { points, columns: 5 }
}

#[test]
fn a_grid_is_subdivided_with_the_weights_of_catmull_and_clark() {
    let refined = impulse(12).subdivided();
    let weight = |column: usize, row: usize| refined.points[row * refined.columns + column].x;

    // These are the weights at a vertex with four edges, in Catmull and Clark (1978).
    assert_eq!(weight(5, 5), 1.0 / 4.0);
    assert_eq!([weight(5, 4), weight(5, 6)], [3.0 / 8.0, 1.0 / 16.0]);
    assert_eq!([weight(4, 4), weight(6, 4), weight(6, 6)], [9.0 / 16.0, 3.0 / 32.0, 1.0 / 64.0]);
}

#[test]
fn a_curve_converges_to_the_cubic_b_spline() {
    let mut curve = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0].map(DVec4::splat).to_vec();
    for _ in 0..8 {
        curve = subdivide_curve(&curve);
    }
    // The basis function is 2/3 at its middle knot, 23/48 half a span away, and 1/6 at the next.
    for (spans, value) in [(3.0, 2.0 / 3.0), (3.5, 23.0 / 48.0), (4.0, 1.0 / 6.0)] {
        assert_near(curve[(256.0 * spans) as usize].x, value, 1e-5);
    }
}

#[test]
fn a_side_depends_only_on_its_own_points_so_seams_stay_closed() {
    let refined = impulse(7).subdivided().subdivided();
    assert!(refined.points[..refined.columns].iter().all(|&point| point == DVec4::ZERO));
}

/// The corners of the triangles of the cloth in a session's picture, in the world. The picture must
/// show the sphere with this `centre` and `radius`.
fn drawn_cloth(session: &Session, centre: DVec3, radius: f64) -> Vec<[DVec3; 3]> {
    let drawing = session.draw(0, "cloth", Frame::still(400.0, 400.0)).unwrap();
    let [Shape::Scene3d(scene)] = &drawing.shapes[..] else { panic!("not only a scene") };
    let cloth = scene
        .batches
        .iter()
        .filter(|batch| batch.appearance.is_occluder())
        .find(|batch| !batch.appearance.is_closed)
        .unwrap();
    let in_world =
        |vertex: u32| centre + radius * scene.vertices[vertex as usize].position.as_dvec3();
    scene.triangles[cloth.triangles.clone()].iter().map(|corners| corners.map(in_world)).collect()
}

#[test]
fn a_drawn_cloth_has_more_triangles_and_still_hangs_from_its_pegs() {
    let session = after(20, json!({ "scene": "cloth", "params": { "resolution": 9, "wind": 3 } }));
    let triangles = drawn_cloth(&session, DVec3::new(0.0, 0.0, -0.62), 0.78);
    assert_eq!(triangles.len(), 2 * 32 * 32);
    for peg in [-0.5 * DVec3::X, 0.5 * DVec3::X] {
        assert!(triangles.as_flattened().iter().any(|corner| corner.distance(peg) < 1e-6));
    }
}

#[test]
fn a_coarse_cloth_is_not_drawn_inside_its_table() {
    let params = json!({ "setup": "table", "fabric": "silk", "resolution": 13 });
    let session = after(70, json!({ "scene": "drape", "params": params }));

    // The table is all that lies within 3 cm of a disc of radius 26 cm, which is 60 cm high.
    let gap = |point: DVec3| {
        let nearest = point.truncate().clamp_length_max(0.26).extend(0.6);
        point.distance(nearest) - 0.03
    };
    let mut least_gap = f64::INFINITY;
    for [a, b, c] in drawn_cloth(&session, 0.38 * DVec3::Z, 0.6) {
        for point in [a, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0] {
            least_gap = least_gap.min(gap(point));
        }
    }
    assert!((0.0..0.012).contains(&least_gap), "{least_gap}");
}
