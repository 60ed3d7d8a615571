//! The incompressible fluid, and the grid's tuned kernels against their plain twins.

use crate::support::*;
use glam::{dvec2, ivec2};
use proptest::prelude::*;
use serde_json::{Value as Json, json};
use std::f64::consts::PI;
use timestep::lab::{Session, Status};
use timestep::numeric::Random;
use timestep::numeric::grid::poisson::{Laplacian, Level, relaxation};
use timestep::numeric::grid::{Field, Layout, advection, tuned};

fn flow(steps: u64, params: Json) -> Session {
    let session = after(steps, json!({ "scene": "flow", "params": params }));
    assert_eq!(session.runs()[0].message, None);
    session
}

#[test]
fn the_cavity_matches_ghias_table_at_re_100() {
    let session = flow(600, json!({}));
    assert!(read(&session, "table_error") < 0.02);
    assert!(samples(&session, "divergence").iter().all(|&left| left <= 1e-4));
    // The state has rows from the bottom. At y = 0.4531, between rows 28 and 29, the table has −0.2109.
    let u = state_numbers(&session, "u");
    let round_it = [28, 29].map(|row| u[64 * row + 31] + u[64 * row + 32]);
    assert_near(round_it.iter().sum::<f64>() / 4.0, -0.2109, 0.02);
}

#[test]
fn a_vortex_fades_at_the_rate_of_taylor_and_green() {
    let session = flow(400, json!({ "setup": "vortex", "reynolds": 50, "dt": 0.0025 }));
    assert_near(read(&session, "energy") / (0.25 * (-4.0 * PI * PI / 50.0).exp()), 1.0, 0.01);
}

/// For a small step, looking back is the upwind scheme, which diffuses by |u| h / 2 along each
/// axis. The energy then falls by π² h ⟨(|u| + |v|)(u² + v²)⟩ / 2, as under a viscosity of 20 h / 9π².
#[test]
fn looking_back_adds_the_viscosity_of_the_upwind_scheme() {
    let [blurring, sharp] = ["semi-lagrangian", "maccormack"].map(|advection| {
        let params = json!({ "setup": "vortex", "reynolds": 1e9, "dt": 0.0002, "advection": advection, "tolerance": 1e-9 });
        read(&flow(50, params), "numerical_viscosity")
    });
    assert_near(blurring / (20.0 / 64.0 / (9.0 * PI * PI)), 1.0, 0.03);
    assert!(sharp.abs() < blurring / 20.0, "{sharp}");
}

#[test]
fn all_that_enters_the_tunnel_passes_every_section() {
    let params = json!({ "setup": "tunnel", "cells": 32, "tolerance": 1e-8, "painting": "wall width 0.1 at 1.5 0 to 1.5 0.6" });
    let u = state_numbers(&flow(20, params), "u");
    for column in 0..80 {
        assert_near(u.iter().skip(column).step_by(80).sum::<f64>() / 32.0, 1.0, 1e-7);
    }
}

#[test]
fn four_terms_make_the_fixed_step_and_only_the_last_removes_the_divergence() {
    let with = |stepping| json!({ "setup": "tunnel", "cells": 16, "stepping": stepping });
    let by_terms = flow(12, with("terms"));
    assert_eq!(state_numbers(&by_terms, "v"), state_numbers(&flow(3, with("fixed")), "v"));
    for (step, divergence) in samples(&by_terms, "divergence").into_iter().enumerate() {
        assert!(if step % 4 == 0 { divergence <= 1e-4 } else { divergence > 0.1 }, "{step}");
    }
}

#[test]
fn substeps_hold_the_cfl_number_where_a_fixed_step_does_not() {
    let with = |stepping| flow(5, json!({ "dt": 0.1, "cells": 32, "stepping": stepping }));
    assert_near(read(&with("fixed"), "courant"), 3.2, 1e-12);
    assert_near(read(&with("cfl"), "courant"), 0.8, 1e-12);
    assert_eq!(with("cfl").runs()[0].simulation.evaluations(), 20);
}

#[test]
fn smoke_rises() {
    let v =
        state_numbers(&flow(40, json!({ "setup": "smoke", "cells": 32, "reynolds": 2000 })), "v");
    assert!(v[6 * 32 + 16] > 0.1 && v[6 * 32] < 0.0);
}

#[test]
fn walls_that_leave_no_way_give_a_result_and_say_so() {
    let ring = "wall width 0.05 at 1.3 0.3 to 1.7 0.3 to 1.7 0.7 to 1.3 0.7 to 1.3 0.3";
    for (painting, words) in [
        (ring, "pocket is sealed"),
        ("wall width 0.05 at 1.5 0 to 1.5 1", "tunnel is blocked"),
        ("wall width 0.05 at 0 0 to 0 1", "tunnel is blocked"),
        ("wall width 0.05 at 0 0.25 to 0.2 0.25 to 0.2 0", "has no path to the outlet"),
        ("wall width 8 at 1 0.5", "Walls fill the whole grid"),
    ] {
        let session = flow(30, json!({ "setup": "tunnel", "cells": 32, "painting": painting }));
        assert!(
            read(&session, "divergence") <= 1e-4 && read(&session, "top_speed") < 6.0,
            "{painting}"
        );
        assert!(note(&session, "about_flow").contains(words), "{painting}");
    }
}

#[test]
fn a_disc_that_is_dragged_pushes_the_fluid_aside() {
    let blocked = "wall width 0.05 at 0 0 to 0 1";
    let mut session =
        flow(200, json!({ "setup": "tunnel", "cells": 32, "reynolds": 1, "painting": blocked }));
    assert!(read(&session, "top_speed") < 1e-3);
    session.drag_to(0, 1, dvec2(1.5, 0.5)).unwrap();
    session.step(20).unwrap();
    // It has gone half a metre at 1 m/s, and what it displaces goes back round it.
    let u = state_numbers(&session, "u");
    assert_eq!(u[16 * 80 + 32], 1.0);
    assert!(u[2 * 80 + 32] < -0.1 && read(&session, "divergence") <= 1e-4);
}

#[test]
fn a_step_that_would_take_too_long_fails_and_changes_nothing() {
    let session = after(1, json!({ "scene": "flow", "params": { "dt": 1, "reynolds": 1 } }));
    let run = &session.runs()[0];
    assert_eq!((run.status, run.steps, read(&session, "energy")), (Status::Failed, 0, 0.0));
    assert!(run.message.as_ref().unwrap().as_str().contains("smaller time step"));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn tuned_advection_gives_the_bits_of_the_plain(seed: u32, columns in 1..12, rows in 1..12, reach in 0.0..20.0) {
        let (layout, mut random) = (Layout::new(ivec2(columns, rows)), Random::new(seed));
        let mut noise = |size: f64| Field { layout, values: (0..layout.array_length()).map(|_| size * (random.uniform() - 0.5)).collect() };
        let (old, blurred, shift) = (noise(1.0), noise(1.0), [noise(reach), noise(reach)]);
        assert!(tuned::semi_lagrangian(&old, &shift).iter().eq(advection::semi_lagrangian(&old, &shift).iter()));
        assert!(tuned::maccormack(&old, &blurred, &shift).iter().eq(advection::maccormack(&old, &blurred, &shift).iter()));
    }

    #[test]
    fn the_tuned_smoother_balances_one_colour(seed: u32, columns in 1..12, rows in 1..12, colour in 0..2_usize) {
        let (layout, mut random) = (Layout::new(ivec2(columns, rows)), Random::new(seed));
        let is_unknown = Field::from_fn(layout, |_| random.uniform() < 0.8);
        let mut level = Level::new(Laplacian::new(&is_unknown, |cell, axis| ((cell.x + 3 * cell.y + 7) as usize % 3 + axis) as f32));
        let mut noise = || Field::from_fn(layout, |cell| f32::from(is_unknown[cell]) * random.uniform() as f32);
        (level.x, level.b) = (noise(), noise());
        let [x, b] = [&level.x, &level.b].map(|field| Field::from_fn(layout, |cell| f64::from(field[cell])));
        level.smooth_colour(colour);
        for i in layout.rows().flatten().filter(|&i| level.laplacian.diagonal(i) > 0.0) {
            let change = if i % 2 == colour { relaxation::local_correction(&level.laplacian, &x, &b, i) } else { 0.0 };
            assert_near(level.x[i].into(), x[i] + change, 1e-5);
        }
    }
}
