//! Sliding, tipping and overhang, against statics.

use crate::support::*;
use glam::dvec2;
use serde_json::json;

#[test]
fn a_body_gives_way_at_the_lesser_of_its_two_slopes() {
    for (params, tangent, verb) in [
        (json!({}), 0.3 / 0.6, "tipped"),
        (json!({ "friction": 0.4 }), 0.4_f64, "slid"),
        (json!({ "base": 1.4, "top": 1.4, "height": 0.4, "friction": 0.8 }), 0.8, "slid"),
        // The centre of a parallelogram is halfway along its lean.
        (json!({ "lean": 0.3 }), 0.15 / 0.6, "tipped"),
        // A trapezoid's is H (b + 2a) / 3(b + a) up.
        (json!({ "top": 0.2 }), 0.3 / 0.5, "tipped"),
        (json!({ "ballast": 1, "friction": 1 }), 0.3 / 0.36, "tipped"),
    ] {
        let session = after(2200, json!({ "scene": "balance", "params": params }));
        assert_near(read(&session, "gave_way"), tangent.atan().to_degrees(), 0.3);
        assert!(
            note(&session, "about_balance").starts_with(&format!("The body {verb}")),
            "{params}"
        );
    }
}

#[test]
fn a_body_stands_just_short_of_its_slope() {
    let session = after(2500, json!({ "scene": "balance", "params": { "tilt": 25.5 } }));
    assert_near(read(&session, "slope"), 25.5, 1e-3);
    assert_near(read(&session, "turned"), 0.0, 1e-3);
    assert!(note(&session, "about_balance").starts_with("The plumb line"));
}

#[test]
fn dragging_a_corner_moves_the_centre() {
    let mut session = start(json!({ "scene": "balance" }));
    session.drag_to(0, 0, dvec2(0.3, 1.6)).unwrap();
    session.release().unwrap();
    assert_near(read(&session, "centre_height"), 0.8, 1e-12);
}

#[test]
fn a_stack_stands_just_short_of_the_harmonic_series_and_falls_just_past_it() {
    for (blocks, harmonic) in [(1, 1.0), (4, 25.0 / 12.0), (10, 7381.0 / 2520.0)] {
        let with = |daring| {
            after(
                1000,
                json!({ "scene": "overhang", "params": { "blocks": blocks, "daring": daring } }),
            )
        };
        assert_near(read(&with(0.995), "reach"), 0.995 * harmonic / 2.0, 1e-12);
        assert_near(read(&with(0.995), "fall"), 0.0, 1e-3);
        assert!(read(&with(1.005), "fall") > 0.1, "{blocks}");
    }
}

#[test]
fn sliding_one_block_too_far_brings_down_those_above_it() {
    let mut session = start(json!({ "scene": "overhang", "params": { "daring": 0 } }));
    session.drag_to(0, 2, dvec2(0.05, 0.0)).unwrap();
    session.release().unwrap();
    session.step(500).unwrap();
    assert_near(read(&session, "margin"), -0.05, 1e-12);
    assert!(note(&session, "about_stack").contains("top 2 blocks is 50 mm beyond"));
    assert!(read(&session, "fall") > 0.3);
}

#[test]
fn one_step_too_far_loses_the_top_block_alone_as_the_note_says() {
    let params = json!({ "blocks": 8, "daring": 1.01 });
    let session = after(1500, json!({ "scene": "overhang", "params": params }));
    assert!(note(&session, "about_stack").starts_with("The top block's"));
    let positions = state_points(&session, "positions");
    assert_eq!(positions.iter().filter(|position| position.y < 0.0).count(), 1);
}
