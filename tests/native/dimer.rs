use crate::support::*;
use serde_json::{Value as Json, json};
use timestep::lab::{Session, Status};

fn dimer(steps: u64, params: Json) -> Session {
    after(steps, json!({ "scene": "dimer", "params": params }))
}

/// 2π √(½ / V″), with V″ = 72 / 2^(1/3).
#[test]
fn a_small_swing_has_the_period_of_the_fitted_spring() {
    assert_near(read(&dimer(2000, json!({ "r0": 1.123 })), "period"), 0.5877, 1e-4);
    assert_near(read(&dimer(2000, json!({ "r0": 1.6, "law": "spring" })), "period"), 0.5877, 1e-4);
}

/// V = E is a quadratic in r⁻⁶, whose root is (1 + √(1 + E)) / 2.
#[test]
fn atoms_turn_back_where_the_curve_meets_their_energy() {
    for (r0, v0) in [(1.5f64, 0.0), (3.0, -2.0), (3.0, -8.0)] {
        let energy = 0.25 * v0 * v0 + 4.0 * (r0.powi(-12) - r0.powi(-6));
        let session = dimer(15_000, json!({ "r0": r0, "v0": v0, "dt": 0.0002 }));
        assert_near(
            read(&session, "closest"),
            (0.5 + 0.5 * (1.0 + energy).sqrt()).powf(-1.0 / 6.0),
            1e-5,
        );
        assert_near(read(&session, "energy"), energy, 1e-4);
        assert!(note(&session, "about_motion").starts_with(if energy < 0.0 {
            "Bound"
        } else {
            "Unbound"
        }));
    }
}

#[test]
fn a_step_through_the_wall_ends_the_run() {
    assert_eq!(
        dimer(50, json!({ "r0": 3, "v0": -50, "dt": 0.05 })).runs()[0].status,
        Status::Diverged
    );
    assert!(
        refusal(json!({ "scene": "dimer", "params": { "repulsion": 6 } }))
            .starts_with("params.repulsion:")
    );
}
