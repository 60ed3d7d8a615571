use crate::support::*;
use glam::DVec2;
use serde_json::{Value as Json, json};
use timestep::lab::{Session, Status};

const G: f64 = 9.81;

fn solved(params: Json) -> Session {
    let session = after(3_000, json!({ "scene": "spacetime", "params": params }));
    let run = &session.runs()[0];
    assert_eq!(run.status, Status::Finished, "{params}: {:?}", run.message);
    session
}

/// From rest to rest, x = D (3s² − 2s³) with s = t/T, which costs 12 D²/T³ + g²T.
#[test]
fn the_particle_nears_the_cubic_at_second_order() {
    let errors = [20, 40, 80].map(|frames| {
        let session = solved(json!({ "frames": frames, "end_x": 3, "duration": 1.5 }));
        let places = state_points(&session, "positions");
        let miss = |(k, place): (usize, &DVec2)| {
            let s = k as f64 / f64::from(frames);
            place.distance(3.0 * s * s * (3.0 - 2.0 * s) * DVec2::X)
        };
        let error = places.iter().enumerate().map(miss).fold(0.0, f64::max);
        assert_near(read(&session, "error"), error, 1e-12);
        assert_near(read(&session, "effort_exact"), 32.0 + G * G * 1.5, 1e-9);
        assert_near(
            read(&session, "effort") - G * G * 1.5,
            32.0,
            80.0 / f64::from(frames * frames),
        );
        error
    });
    errors.windows(2).for_each(|pair| assert_near((pair[0] / pair[1]).log2(), 2.0, 0.05));
}

/// Up to a key at height H and down again is two such cubics of T/2, so it adds 192 H²/T³.
#[test]
fn a_middle_key_is_passed_at_the_cost_of_two_cubics() {
    let session = solved(json!({ "via": "on", "via_y": 1, "gravity": 0, "frames": 200 }));
    assert_eq!(state_points(&session, "positions")[100], DVec2::ONE);
    assert_near(read(&session, "effort"), 6.0 + 24.0, 0.01);
    assert!(read(&session, "error") < 1e-4);
}

#[test]
fn both_optimisers_find_the_same_path() {
    let [newton, downhill] = ["gauss-newton", "gradient"]
        .map(|direction| solved(json!({ "direction": direction, "frames": 8, "gravity": 0 })));
    assert_near(read(&downhill, "effort"), read(&newton, "effort"), 1e-7);
    assert!(samples(&downhill, "effort").windows(2).all(|pair| pair[1] <= pair[0]));
}

#[test]
fn a_window_leaves_all_other_frames_as_they_were() {
    let mut session = solved(json!({ "via": "on" }));
    let before = state_points(&session, "positions");
    let edits = [("window_start", 25.0), ("window_end", 75.0), ("via_y", 1.2)];
    session.set(timestep::lab::values(edits), None).unwrap();
    session.step(200).unwrap();
    let after = state_points(&session, "positions");
    assert!((0..=40).all(|k| (before[k] != after[k]) == (10..=30).contains(&k)));
    assert!(read(&session, "effort") > read(&session, "effort_exact"));
}

/// Worked out here from the poses alone: the places of the four masses in each frame.
fn masses(session: &Session) -> Vec<[DVec2; 4]> {
    let angles = state_numbers(session, "angles");
    let pose = |(foot, angles): (DVec2, &[f64])| {
        let rod = |i: usize, length: f64| length * DVec2::new(angles[i].sin(), angles[i].cos());
        let (shin, thigh, trunk) = (rod(0, 0.4), rod(1, 0.4), rod(2, 0.55));
        [foot, foot + shin, foot + shin + thigh, foot + shin + thigh + trunk]
    };
    state_points(session, "positions").into_iter().zip(angles.chunks(3)).map(pose).collect()
}

#[test]
fn the_hopper_obeys_newton_in_the_air_and_coulomb_on_the_ground() {
    const SHARES: [f64; 4] = [0.05, 0.15, 0.45, 0.35];
    for (end, friction) in [([1.0, 0.0], 1.0), ([1.0, 0.4], 1.0), ([0.8, -0.4], 0.4)] {
        let params = json!({ "figure": "hopper", "duration": 1.6, "end_x": end[0], "end_y": end[1], "friction": friction });
        let (frames, h) = (masses(&solved(params)), 0.04);
        let centre = |k: usize| (0..4).map(|i| SHARES[i] * frames[k][i]).sum::<DVec2>();
        // About the centre of mass, between two frames.
        let spin = |k: usize| {
            let arm = |k: usize, i: usize| frames[k][i] - centre(k);
            (0..4).map(|i| SHARES[i] * arm(k, i).perp_dot(arm(k + 1, i)) / h).sum::<f64>()
        };
        for k in 1..40 {
            let push = (centre(k - 1) - 2.0 * centre(k) + centre(k + 1)) / (h * h) + G * DVec2::Y;
            if (13..27).contains(&k) {
                assert!(push.length() < 1e-5, "{push} in frame {k}");
                assert_near(spin(k), spin(k - 1), 1e-6);
            } else {
                assert!(push.x.abs() <= friction * push.y + 1e-5, "{push} in frame {k}");
            }
        }
        assert_eq!(frames[40][0], end.into());
        assert!((0..13).any(|k| centre(k).y < centre(0).y - 0.05), "it crouches first");
    }
}

/// Without friction nothing can move the centre of mass sideways.
#[test]
fn a_hop_that_no_push_could_make_is_refused() {
    let params = json!({ "figure": "hopper", "friction": 0, "frames": 16 });
    let session = after(3_000, json!({ "scene": "spacetime", "params": params }));
    assert_eq!(session.runs()[0].status, Status::Failed);
    assert!(
        session.runs()[0].message.as_ref().unwrap().as_str().contains("satisfies the constraints")
    );
}
