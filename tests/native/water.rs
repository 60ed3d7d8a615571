//! Both kinds of water against hydrostatics, linear waves and a real dam break.

use crate::support::*;
use glam::{DVec2, dvec2};
use serde_json::{Value as Json, json};
use timestep::lab::{Session, Status};

const METHODS: [&str; 2] = ["particles", "level-set"];

fn water(steps: u64, params: Json) -> Session {
    after(steps, json!({ "scene": "water", "params": params }))
}

#[test]
fn a_still_tank_stays_still_and_bears_its_weight() {
    for method in METHODS {
        let tank = water(600, json!({ "method": method, "setup": "still", "dt": 0.01 }));
        assert!(largest(&tank, "pressure_error") < 5.0);
        assert_near(read(&tank, "floor_pressure"), 4905.0, 0.05 * 4905.0);
        // Beside the 3.1 m/s of a fall to the floor. The peak is when the square lattice buckles.
        assert!(largest(&tank, "top_speed") < 0.05 * 3.1 && read(&tank, "top_speed") < 0.01 * 3.1);
        assert!(method != "particles" || largest(&tank, "density_error") < 2.0);
    }
}

/// Martin and Moyce, Phil. Trans. R. Soc. A 244, 312 (1952). Each step is 0.01 of their time.
#[test]
fn both_fronts_keep_close_to_the_real_one_and_closer_to_each_other() {
    let dt = 0.01 * (0.5_f64 / (2.0 * 9.81)).sqrt();
    let mut dams = METHODS.map(|method| water(0, json!({ "method": method, "dt": dt })));
    let mut done = 0;
    for (step, real) in
        [(84, 1.22), (119, 1.44), (163, 1.89), (198, 2.33), (251, 3.00), (298, 3.67)]
    {
        let [particles, grid] = dams.each_mut().map(|dam| {
            dam.step(step - done).unwrap();
            read(dam, "front") / real
        });
        assert!([particles, grid].iter().all(|ratio| (0.95..1.25).contains(ratio)));
        assert_near(particles, grid, 0.02);
        done = step;
    }
    dams.iter().for_each(|dam| assert_near(read(dam, "volume_error"), 0.0, 1.0));
}

/// ω² = g k tanh kd, with k = π / 1.5 m and d = 0.5 m.
#[test]
fn sloshing_has_the_period_of_linear_theory() {
    for method in METHODS {
        let tank = water(
            560,
            json!({ "method": method, "setup": "slosh", "particles": 600, "cells": 14, "dt": 0.01 }),
        );
        assert_near(read(&tank, "period"), 1.569, 0.03 * 1.569);
    }
}

#[test]
fn shaking_the_tank_at_that_period_builds_a_wave_and_twice_as_fast_does_not() {
    let wave = |period: f64| {
        let mut tank = water(
            0,
            json!({ "setup": "slosh", "tilt": 0, "hand": "carry", "particles": 300, "dt": 0.01 }),
        );
        for step in 0..500 {
            let x = 0.01 * (std::f64::consts::TAU * f64::from(step) / 100.0 / period).sin();
            tank.drag_to(0, 0, dvec2(x, 0.0)).unwrap();
            tank.step(1).unwrap();
        }
        largest(&tank, "sway")
    };
    assert!(wave(1.57) > 3.0 * wave(0.78));
}

/// The hand darts from corner to corner and beyond them, ten times a second.
#[test]
fn no_particle_leaks_in_a_minute_of_hard_stirring() {
    let mut tank = water(0, json!({ "setup": "still", "particles": 400, "dt": 0.01 }));
    let (count, mut random) = (read(&tank, "count"), timestep::numeric::Random::new(5));
    for _ in 0..600 {
        tank.drag_to(0, 0, dvec2(3.5 * random.uniform() - 1.0, 1.6 * random.uniform() - 1.0))
            .unwrap();
        tank.step(10).unwrap();
        let is_inside = |x: &&DVec2| x.min_element() >= 0.0 && x.cmple(dvec2(1.5, 1.0)).all();
        assert_eq!(state_points(&tank, "positions").iter().filter(is_inside).count() as f64, count);
    }
    assert_eq!(tank.runs()[0].status, Status::Ok);
    assert!(largest(&tank, "top_speed") > 3.0);
}

/// The stream is 0.4 × 0.25 m wide, and leaves at 0.4 √(2g × 1.375 m).
#[test]
fn the_tap_fills_the_glass_at_its_rate() {
    let mut glass = water(100, json!({ "setup": "tap", "tap": 0.5, "particles": 550, "dt": 0.01 }));
    let before = read(&glass, "volume");
    glass.step(200).unwrap();
    assert_near((read(&glass, "volume") - before) / 2.0, 0.1 * 0.4 * 5.194, 0.005);
}

/// Water that is stopped from a speed u is squeezed by u/c at most. The stream lands at 1.2 U, and c is 10 U.
#[test]
fn the_falling_stream_does_not_count_as_an_error_of_density() {
    let glass = water(1000, json!({ "setup": "tap" }));
    assert!(largest(&glass, "density_error") < 12.0);
}

#[test]
fn the_three_plain_searches_give_the_same_bits() {
    let [all_pairs, grid, quadtree] = ["all-pairs", "grid", "quadtree"].map(|search| {
        water(500, json!({ "search": search, "particles": 200 })).runs()[0].simulation.state()
    });
    assert!(all_pairs == grid && grid == quadtree);
}

/// The rim is at 1.375 m. To pass the tap's 0.42 m²/s, two weirs need a head of about 0.25 m.
#[test]
fn a_full_glass_overflows_and_the_drain_empties_it() {
    for method in METHODS {
        let params = json!({ "method": method, "setup": "tap", "tap": 1, "particles": 550, "cells": 14, "dt": 0.01 });
        let mut glass = water(600, params);
        assert_near(read(&glass, "level"), 1.625, 0.1);
        glass.set([("tap".into(), 0.0.into()), ("drain".into(), 1.0.into())].into(), None).unwrap();
        glass.step(400).unwrap();
        assert!(read(&glass, "level") < 0.1 && glass.runs()[0].status == Status::Ok);
    }
}

#[test]
fn a_step_that_is_too_large_names_the_limit_that_it_broke_and_changes_nothing() {
    for (params, words) in [
        (json!({ "dt": 0.002, "most_substeps": 1 }), "exceeds the acoustic limit"),
        (json!({ "dt": 0.1 }), "exceeds the acoustic limit"),
        (json!({ "dt": 0.0002, "most_substeps": 1, "viscosity": 1 }), "exceeds the viscous limit"),
        (json!({ "integrator": "euler" }), "this integrator feeds sound waves"),
        (json!({ "method": "level-set", "dt": 0.05, "most_substeps": 1 }), "exceeds the CFL limit"),
    ] {
        let stopped = results(&water(100, params.clone())).runs.remove(0);
        assert!(
            stopped.message.as_ref().unwrap().as_str().contains(words),
            "{:?}",
            stopped.message
        );
        let before = water(stopped.steps, params).runs()[0].simulation.state();
        assert_eq!(stopped.state, before);
    }
}

#[test]
fn every_kernel_and_sound_integrator_gives_the_same_front() {
    let front = |mut params: Json| {
        params["particles"] = 450.into();
        let dam = water(600, params);
        assert!(dam.runs()[0].is_running());
        samples(&dam, "front")[60]
    };
    let usual = front(json!({}));
    for kernel in ["cubic", "spiky", "poly6"] {
        assert_near(front(json!({ "kernel": kernel })), usual, 0.06 * usual);
    }
    assert_near(front(json!({ "integrator": "rk4" })), usual, 0.01 * usual);
}

#[test]
fn the_search_of_all_pairs_grows_as_the_square_and_the_grid_in_proportion() {
    let costs = diagram(&water(0, json!({ "particles": 200 })), "search_cost");
    let slopes = costs.traces.iter().map(|trace| {
        let [.., from, _, to] = trace.paths[0][..] else { panic!("too few") };
        (to[1] / from[1]).ln() / (to[0] / from[0]).ln()
    });
    slopes.zip([2.0, 1.1, 1.0]).for_each(|(slope, expected)| assert_near(slope, expected, 0.12));
    let too_many =
        json!({ "scene": "water", "params": { "search": "all-pairs", "particles": 20_000 } });
    assert!(refusal(too_many).contains("at most 10000"));
}
