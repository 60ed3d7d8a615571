use crate::support::*;
use serde_json::json;

/// 4√(L/g) K(sin² ½θ₀), by SciPy.
#[test]
fn the_period_is_the_elliptic_integral() {
    for (angle, period) in [(5, 2.007_021_914), (-60, 2.152_874_667), (170, 4.893_524_274)] {
        let session = after(1200, json!({ "scene": "pendulum", "params": { "angle0": angle } }));
        assert_near(read(&session, "period"), period, 1e-6);
        assert_near(read(&session, "period_exact"), period, 1e-9);
    }
}

#[test]
fn two_good_methods_keep_the_energy_and_still_part() {
    let params = json!({ "rods": 2, "angle0": 120, "lower_angle0": 120, "dt": 0.002 });
    let runs = results(&after(
        15_000,
        json!({ "scene": "pendulum", "params": params, "runs": [{}, { "integrator": "abm4" }] }),
    ))
    .runs;
    let gap = |step: usize| {
        (runs[0].samples["tip_x"][step].unwrap() - runs[1].samples["tip_x"][step].unwrap()).abs()
    };
    assert!(gap(2_500) < 1e-4 && (12_500..15_000).map(gap).any(|gap| gap > 1.0));
    assert!(
        runs.iter()
            .flat_map(|run| &run.samples["energy_error"])
            .all(|error| error.unwrap().abs() < 5e-4)
    );
}
