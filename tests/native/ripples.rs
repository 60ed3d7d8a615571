//! The ripple tank against the theory of long waves.

use crate::support::*;
use glam::dvec2;
use serde_json::{Value as Json, json};
use std::f64::consts::PI;
use timestep::lab::{Session, Status};

fn tank(steps: u64, params: Json) -> Session {
    after(steps, json!({ "scene": "ripples", "params": params }))
}

#[test]
fn a_crest_goes_at_the_root_of_g_h() {
    for (depth, gravity) in [(0.005, 9.81), (0.02, 9.81), (0.04, 1.62)] {
        let expected = 1.0 / f64::sqrt(gravity * depth);
        let params = json!({ "source": "ridge", "depth": depth, "gravity": gravity, "float_x": 1, "cells": 80 });
        let session = tank((120.0 * expected) as u64, params);
        assert_near(read(&session, "crest_time") / expected, 1.0, 0.005);
    }
}

#[test]
fn pebbles_and_dippers_keep_the_volume_among_walls_and_shallows() {
    let painting = "wall width 0.05 at 0.7 0 to 0.7 0.7\nshallows 0.002 width 0.3 at 1.2 0.5";
    let mut session = tank(1, json!({ "source": "dippers", "cells": 40, "painting": painting }));
    session.drag_to(0, 0, dvec2(0.65, 0.02)).unwrap();
    session.release().unwrap();
    session.step(600).unwrap();
    let volumes = samples(&session, "volume");
    volumes.iter().for_each(|&volume| assert_near(volume, volumes[0], 1e-11));
    assert!(read(&session, "crest_height") > 0.005);
}

/// Lamb, *Hydrodynamics*, §176: past a step, the height is 2c₁ / (c₁ + c₂) times what it was.
#[test]
fn a_wave_slows_and_rises_over_a_shelf() {
    let params = json!({ "source": "ridge", "float_x": 1.3, "cells": 120, "painting": "shallows 0.0025 width 1 at 1.5 -1 to 1.5 2" });
    let (session, deep) = (tank(560, params), f64::sqrt(9.81 * 0.01));
    assert_near(read(&session, "crest_height"), 0.5 * 2.0 / 1.5, 0.01);
    assert_near(read(&session, "crest_time"), 1.0 / deep + 0.3 / (deep / 2.0), 0.02);
}

#[test]
fn a_wall_doubles_the_crest_beside_it_and_stops_only_the_columns() {
    let crest = |surface, float_x| {
        let params = json!({ "source": "ridge", "surface": surface, "float_x": float_x, "cells": 40, "painting": "wall width 0.05 at 1.025 0 to 1.025 1" });
        samples(&tank(520, params), "height").into_iter().fold(0.0, f64::max)
    };
    assert_near(crest("columns", 0.9875), 1.0, 0.02);
    assert_near(crest("columns", 1.5), 0.0, 1e-30);
    assert_near(crest("sines", 1.5), 0.5, 0.002);
}

#[test]
fn in_an_empty_tank_the_columns_approach_the_sines_at_second_order() {
    let [coarse, fine] = [40, 80].map(|cells| {
        let [columns, sines] = ["columns", "sines"].map(|surface| {
            let params = json!({ "source": "ridge", "surface": surface, "cells": cells, "dt": 0.8 / cells as f64 });
            state_numbers(&tank(2 * cells, params), "heights")
        });
        columns.iter().zip(sines).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    });
    assert_near((coarse / fine).log2(), 2.0, 0.1);
}

#[test]
fn an_open_rim_lets_a_wave_leave() {
    let params = json!({ "open_rim": true, "cells": 40, "dt": 0.02 });
    let left = state_numbers(&tank(600, params), "heights");
    assert!(left.iter().all(|height| height.abs() < 1e-5));
}

#[test]
fn the_limit_in_the_plane_is_one_over_root_two() {
    let with = |courant: f64| json!({ "cells": 20, "dt": courant * 0.05 / f64::sqrt(0.0981) });
    assert_eq!(tank(1000, with(0.705)).runs()[0].message, None);
    assert_eq!(tank(1000, with(0.715)).runs()[0].status, Status::Diverged);
}

#[test]
fn a_tank_painted_solid_says_so() {
    let session = tank(5, json!({ "painting": "wall width 4 at 1 0.5" }));
    assert_eq!(read(&session, "volume"), 0.0);
    assert!(note(&session, "about_waves").contains("Walls fill the whole tank"));
}

#[test]
fn only_two_dippers_are_said_to_interfere() {
    let said = |gap: f64| {
        let params = json!({ "source": "dippers", "gap": gap });
        note(&start(json!({ "scene": "ripples", "params": params })), "about_waves")
    };
    assert!(said(0.4).contains("interfere destructively"));
    assert!(said(0.0).contains("diffracts"));
}

/// The lesson's 20 litres are 2 m × 1 m × 1 cm. Its first preset has a wall, which takes up some of that.
#[test]
fn the_tank_holds_twenty_litres_less_what_its_walls_take_up() {
    let litres = |painting: &str| read(&tank(500, json!({ "painting": painting })), "volume");
    assert_near(litres(""), 20.0, 1e-9);

    // The stroke is a rectangle with round ends, and each square metre of it displaces 10 litres.
    let length = dvec2(1.1, 0.12).distance(dvec2(1.25, 0.6));
    let wall_area = 0.04 * length + PI * 0.02 * 0.02;
    let with_wall = litres("wall width 0.04 at 1.1 0.12 to 1.25 0.6");
    assert_near(with_wall, 20.0 - 10.0 * wall_area, 0.01);
    assert_near(with_wall, 19.78, 0.005);
}
