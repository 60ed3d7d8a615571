//! A run's label ends with an edit of the values that set the run apart.

use crate::support::*;
use glam::DVec2;
use serde_json::json;
use timestep::lab::{Session, Value, values};

fn names(session: &Session) -> Vec<String> {
    session.run_names(false).iter().map(ToString::to_string).collect()
}

fn labelled(steps: u64) -> Session {
    let runs = json!([{ "label": "Light", "x0": 0.5 }, { "label": "Heavy", "mass": 4, "x0": 1 }]);
    after(steps, json!({ "scene": "oscillator", "runs": runs }))
}

#[test]
fn a_typed_or_live_edit_ends_a_label() {
    for steps in [0, 10] {
        let mut session = labelled(steps);
        session.set(values([("stiffness", 9.0)]), None).unwrap();
        session.set(values([("mass", 4.0)]), Some(1)).unwrap();
        assert!(session.set(values([("mass", -1.0)]), Some(1)).is_err());
        assert_eq!(names(&session), ["Light", "Heavy"]);

        session.set(values([("mass", 0.5)]), Some(1)).unwrap();
        let edited = names(&session);
        assert!(edited[0] == "Light" && edited[1].contains("0.5 kg"), "{edited:?}");
        assert_eq!(names(&reopened(&session)), edited);
        session.reset().unwrap();
        assert_eq!(names(&session), edited);
    }
}

#[test]
fn a_drag_ends_the_label_of_the_run_that_it_moves() {
    let mut session = labelled(10);
    session.drag_to(0, 0, DVec2::new(-1.0, 0.0)).unwrap();
    session.release().unwrap();
    assert!(names(&session)[0] != "Light" && names(&session)[1] == "Heavy");
}

#[test]
fn the_text_of_a_method_belongs_to_the_run_that_uses_it() {
    let runs = json!([
        { "integrator": "euler", "label": "Plain" },
        { "integrator": "custom", "label": "Heun" },
    ]);
    let mut session = start(json!({ "scene": "oscillator", "runs": runs }));
    session.set(values([("scheme", Value::Word("y = y + h*f(t, y)".into()))]), None).unwrap();
    assert_eq!(names(&session), ["Plain", "Custom method"]);
}
