//! A run that breaks an invariant of its scene says so, and no other run does.

use crate::support::*;
use glam::DVec2;
use serde_json::json;
use timestep::lab::Session;

fn warning(session: &Session) -> Option<String> {
    results(session).runs.remove(0).warning
}

fn spring(integrator: &str) -> Session {
    let params = json!({ "integrator": integrator, "stiffness": 100, "dt": 0.01 });
    start(json!({ "scene": "oscillator", "params": params }))
}

/// Each step multiplies the energy by 1.01, or divides it by that. A fifth of the largest energy so
/// far is passed at 1.01ⁿ = 1.25, which is n = 22.4.
#[test]
fn a_method_that_makes_or_loses_energy_is_found_out_at_the_right_step() {
    for (integrator, verb) in [("euler", "added"), ("backward-euler", "removed")] {
        let mut session = spring(integrator);
        session.step(22).unwrap();
        assert_eq!(warning(&session), None);
        session.step(1).unwrap();
        let said = warning(&session).unwrap();
        assert!(said.starts_with(&format!("The method has {verb} energy")), "{said}");

        session.reset().unwrap();
        assert_eq!(warning(&session), None);
    }
}

#[test]
fn what_a_hand_or_an_edit_does_breaks_nothing() {
    for (scene, param, value) in
        [("pendulum", "gravity", 20.0), ("chain", "stiffness", 90.0), ("nbody", "G", 3.0)]
    {
        let mut session = after(20, json!({ "scene": scene }));
        session.drag_to(0, 0, DVec2::new(0.3, 0.9)).unwrap();
        session.step(20).unwrap();
        session.release().unwrap();
        session.step(5).unwrap();
        session.set([(param.into(), value.into())].into(), None).unwrap();
        session.step(5).unwrap();
        assert_eq!(warning(&session), None, "{scene}");
    }
}

#[test]
fn an_invariant_holds_a_quantity_that_is_hidden_and_gives_no_number_away() {
    let params = json!({ "integrator": "euler", "stiffness": 100 });
    let session =
        after(100, json!({ "scene": "oscillator", "params": params, "hide": ["stiffness"] }));
    assert!(!warning(&session).unwrap().contains(|letter: char| letter.is_ascii_digit()));
}
