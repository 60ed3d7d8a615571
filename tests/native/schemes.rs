use crate::support::*;
use serde_json::{Value as Json, json};

fn spring(params: Json) -> Json {
    json!({ "scene": "oscillator", "params": params })
}

fn custom(scheme: &str) -> Json {
    spring(json!({ "integrator": "custom", "scheme": scheme, "drive_force": 1 }))
}

#[test]
fn our_methods_typed_out_give_our_numbers_and_our_regions() {
    for (integrator, scheme) in [
        ("euler", "y = y + h*f(t, y)"),
        ("symplectic-euler", "v += dt*a(t, x, v)\nx += dt*v"),
        ("verlet", "v = v + h/2*a(t, x, v); x = x + h v; v = v + h/2*a(t + h, x, v)"),
        (
            "rk4",
            "a = f(t, y); b = f(t + h/2, y + h/2*a); c = f(t + h/2, y + h/2*b); d = f(t + h, y + h*c)\ny = y + h*(a + 2b + 2c + d)/6",
        ),
    ] {
        let (own, ours) = (
            after(300, custom(scheme)),
            after(300, spring(json!({ "integrator": integrator, "drive_force": 1 }))),
        );
        assert_near(read(&own, "x"), read(&ours, "x"), 1e-12);
        if integrator == "rk4" {
            let outline =
                |session| diagram(session, "stability").traces.remove(0).paths.concat().concat();
            assert_near(mean(&outline(&own)), mean(&outline(&ours)), 1e-3);
            assert_eq!(results(&own).runs[0].evaluations, 1200);
        }
    }
}

#[test]
fn a_scheme_that_makes_no_sense_is_refused_at_its_place() {
    for (scheme, message) in [
        ("k = f(t, y)\ny = y + k*k", "line 2, column 10: a state or a slope can only"),
        ("y_new = y + h*f(t, y)", "must give a new value to y"),
        ("v = v + h*a(t, x, v)", "both x and v"),
        ("x = x + h*f(t, y)", "do not fit together"),
        ("y = y + h*f(y)", "write f(t, y)"),
        ("k = f(t, y); y = y + h(k)", "write h*(…)"),
        ("k1 = f(t, y); y = y + hk1", "write h*k1"),
        ("", "must give a new value"),
    ] {
        let refusal = refusal(custom(scheme));
        assert!(
            refusal.starts_with("params.scheme: line ") && refusal.contains(message),
            "{refusal}"
        );
    }
}
