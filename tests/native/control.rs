//! Splines, arms, walks, lattices and gestures.

use crate::support::*;
use glam::{DVec2, DVec3, dvec2, dvec3};
use proptest::prelude::*;
use serde_json::json;
use timestep::lab::Status;
use timestep::numeric::Random;
use timestep::physics::control::dynamics::ArmDynamics;
use timestep::physics::control::gesture::{Gesture, recognise};
use timestep::physics::control::lattice::{self, Lattice};
use timestep::physics::control::spline::{Keyframe, KochanekBartels, Spline};

fn uneven_keys(seed: u32) -> Vec<Keyframe> {
    let mut random = Random::new(seed);
    let mut key = |i| Keyframe {
        time: f64::from(i) + 0.8 * random.uniform(),
        position: 3.0 * dvec2(random.uniform(), random.uniform()),
    };
    (0..6).map(&mut key).collect()
}

/// The largest jump of velocity at an inner key, by differences.
fn jump(spline: &Spline) -> f64 {
    let at = |key: &Keyframe| {
        (spline.position(key.time + 1e-7) - 2.0 * key.position + spline.position(key.time - 1e-7))
            .length()
            / 1e-7
    };
    spline.keys[1..5].iter().map(at).fold(0.0, f64::max)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn splines_pass_through_their_keys_with_the_stated_continuity(seed: u32, tension in -1.0..0.9, bias in -0.9..0.9) {
        let through = |manner| Spline::new(uneven_keys(seed), manner);
        let [smooth, kinked] = [0.0, 0.5].map(|continuity| through(Some(KochanekBartels { tension, continuity, bias })));
        for spline in [&smooth, &kinked, &through(None)] {
            spline.keys.iter().for_each(|key| assert!(spline.position(key.time).distance(key.position) < 1e-12));
        }
        assert!(jump(&smooth) < 1e-3 && jump(&kinked) > 1e-2 && jump(&through(None)) > 0.1);
    }

    #[test]
    fn a_lattice_at_rest_is_the_identity_and_a_sheared_one_shears(x in 0.0..2.0, y in 1.0..2.0, z in -1.0..2.0) {
        let (cage, point) = (Lattice { corner: dvec3(0.0, 1.0, -1.0), size: dvec3(2.0, 1.0, 3.0), counts: [5, 2, 3] }, dvec3(x, y, z));
        let shear = |point: DVec3| point + point.z * DVec3::X;
        let sheared: Vec<_> = cage.rest_control_points().into_iter().map(shear).collect();
        assert!(lattice::weighted_sum(&cage.weights(point), &cage.rest_control_points()).distance(point) < 1e-13);
        assert!(lattice::weighted_sum(&cage.weights(point), &sheared).distance(shear(point)) < 1e-13);
    }

    #[test]
    fn every_solver_reaches_a_target_or_the_point_nearest_to_it(distance in 0.5..3.0_f64, bearing in -3.0..3.0) {
        prop_assume!((distance - 1.8).abs() > 0.1);
        let target = distance * DVec2::from_angle(bearing);
        for solver in ["closed-form", "transpose", "dls", "ccd"] {
            let arm = after(3000, json!({ "scene": "arm", "params": { "solver": solver, "target_x": target.x, "target_y": target.y } }));
            let hand = dvec2(read(&arm, "hand_x"), read(&arm, "hand_y"));
            assert!(hand.distance(target.clamp_length_max(1.8)) < 2e-3, "{solver}: {hand}");
            assert_eq!(note(&arm, "about_arm").contains("outside the workspace"), distance > 1.8);
        }
    }

    #[test]
    fn gestures_are_known_at_any_turn_and_size_from_a_shaky_hand(seed: u32, turn in 0.0..6.3, size in 0.1..3.0) {
        let mut random = Random::new(seed);
        for gesture in [Gesture::Flick, Gesture::Circle, Gesture::Zigzag] {
            let mut drawn = |i| gesture.point_at((f64::from(i) / 30.0).powf(1.3)) + 0.04 * dvec2(random.uniform(), random.uniform());
            let stroke: Vec<_> = (0..=30).map(|i| size * DVec2::from_angle(turn).rotate(drawn(i))).collect();
            assert_eq!(recognise(&stroke).map(|found| found.gesture), Some(gesture));
        }
        assert_eq!((recognise(&[DVec2::ONE]), recognise(&[DVec2::ONE; 9])), (None, None));
    }
}

#[test]
fn timing_by_arc_length_is_steady() {
    let shot = after(390, json!({ "scene": "keyframes", "params": { "timing": "arc-length" } }));
    let steady = read(&shot, "length") / 4.0;
    samples(&shot, "speed").iter().for_each(|&speed| assert_near(speed, steady, 0.02 * steady));
}

#[test]
fn keys_are_read_as_people_type_them_and_a_bad_one_is_named() {
    let shot = |keys: &str| json!({ "scene": "keyframes", "params": { "keys": keys } });
    for keys in [
        "0 0 0\n1.5 3 4",
        "0,0,0\r\n\r\n1.5,3,4 # end\r\n",
        "0; 0; 0\n1,5; 3; 4",
        "0\t0\t0\r1.5, 3, 4",
    ] {
        assert_near(read(&start(shot(keys)), "length"), 5.0, 1e-9);
    }
    for (keys, cause) in [
        ("0 0 0\n1 2", "line 2: a key is three"),
        ("1 0 0\n\n0 1 1", "line 3: each key must come"),
        ("0 0 0", "two keys"),
    ] {
        assert!(refusal(shot(keys)).contains(cause), "{}", refusal(shot(keys)));
    }
    assert!(
        refusal(shot(&(0..33).map(|t| format!("{t} 0 0\n")).collect::<String>()))
            .contains("limit of 32")
    );
}

#[test]
fn stiff_joints_keep_their_limits_and_come_as_near_as_an_arc_can() {
    // Five links of 0.4 with 35° between them span a chord of 0.4 sin(87.5°) / sin(17.5°).
    let chord = 0.4 * 87.5_f64.to_radians().sin() / 17.5_f64.to_radians().sin();
    for solver in ["transpose", "dls", "ccd"] {
        let params = json!({ "solver": solver, "links": 5, "length_1": 0.4, "length_2": 0.4, "limit": 35, "target_x": 0.9, "target_y": 0 });
        let arm = after(500, json!({ "scene": "arm", "params": params }));
        assert!(
            state_numbers(&arm, "angles")[1..]
                .iter()
                .all(|angle| angle.abs().to_degrees() < 35.0 + 1e-9)
        );
        assert_near(read(&arm, "miss"), chord - 0.9, 1e-3);
        assert!(note(&arm, "about_arm").contains("at its limit"), "{solver}");
    }
}

#[test]
fn a_singular_pose_stops_a_solver_and_is_named() {
    let arm = after(
        5,
        json!({ "scene": "arm", "params": { "solver": "dls", "shoulder": 0, "elbow": 0, "target_y": 0 } }),
    );
    assert!(
        arm.runs()[0].status == Status::Finished && note(&arm, "about_arm").contains("singular")
    );
}

#[test]
fn inverse_dynamics_gives_the_textbook_torques_and_forward_dynamics_undoes_it() {
    // Two even rods of 1 m and 1 kg, as in Spong, Hutchinson and Vidyasagar, "Robot Modeling and Control".
    let links =
        ArmDynamics { lengths: vec![1.0; 2], masses: vec![1.0; 2], payload: 0.0, gravity: 9.81 };
    let ([q1, q2], [w1, w2], [a1, a2]) = ([0.4_f64, 1.1_f64], [0.7, -1.9], [2.3, -0.6]);
    let (shared, h, outer) =
        (1.0 / 3.0 + q2.cos() / 2.0, -q2.sin() / 2.0, 9.81 * (q1 + q2).cos() / 2.0);
    let shoulder = (5.0 / 3.0 + q2.cos()) * a1
        + shared * a2
        + h * w2 * (2.0 * w1 + w2)
        + 9.81 * 1.5 * q1.cos()
        + outer;
    let torques = links.inverse_dynamics(&[q1, q2], &[w1, w2], &[a1, a2], DVec2::ZERO);
    assert_near(torques[0], shoulder, 1e-12);
    assert_near(torques[1], shared * a1 + a2 / 3.0 - h * w1 * w1 + outer, 1e-12);
    let back = links.forward_dynamics(&[q1, q2], &[w1, w2], &torques, DVec2::ZERO);
    assert!(DVec2::from_slice(&back).distance(dvec2(a1, a2)) < 1e-12);

    let lap = after(500, json!({ "scene": "torques" }));
    assert!(samples(&lap, "miss").iter().all(|&miss| miss < 1e-6));
}

#[test]
fn held_feet_do_not_slide_in_a_blend_that_is_out_of_step() {
    let slide = |plant_feet| {
        let params = json!({ "walking": 0.5, "stride": 1.6, "plant_feet": plant_feet });
        mean(&samples(&after(500, json!({ "scene": "walker", "params": params })), "slide"))
    };
    assert!(slide("off") > 0.05 && slide("on") < 0.001, "{} and {}", slide("off"), slide("on"));
}

#[test]
fn each_muscle_moves_the_face_its_own_way_and_the_second_stage_holds_it_back() {
    let face = |params| after(80, json!({ "scene": "face", "params": params }));
    let only = |muscle: &str, probe| read(&face(json!({ "smile": 0, muscle: 1 })), probe);
    assert!(only("smile", "mouth") > 4.0 && only("sulk", "mouth") < -4.0);
    assert!(only("wonder", "brow") > 4.0 && only("scowl", "brow") < -1.0);
    assert!(
        read(&face(json!({ "smile": 1, "stiffening": 1 })), "mouth") > 1.1 * only("smile", "mouth")
    );
}
