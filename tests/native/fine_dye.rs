//! The dye that the flow scene carries on a finer grid, only for its picture.

use crate::support::*;
use glam::{dvec2, ivec2};
use serde_json::{Value as Json, json};
use timestep::draw::{Frame, Heatmap, Shape};
use timestep::lab::{Session, Stop, Value, values};

fn tunnel(has_fine_dye: bool) -> Json {
    json!({ "scene": "flow", "params": { "setup": "tunnel", "cells": 16, "fine_dye": has_fine_dye } })
}

fn dye(session: &Session) -> Heatmap {
    let drawing = session.draw(0, "dye", Frame::still(600.0, 300.0)).unwrap();
    let Shape::Heatmap(heatmap) = &drawing.shapes[0] else { panic!("no heatmap") };
    heatmap.clone()
}

/// Stirs the fluid, and then draws a wall in it.
fn disturb(session: &mut Session) {
    for tool in ["stir", "wall"] {
        session.set(values([("brush", Value::Word(tool.into()))]), None).unwrap();
        for x in [0.7, 0.9] {
            session.drag_to(0, 0, dvec2(x, 0.3)).unwrap();
            session.step(4).unwrap();
        }
        session.release().unwrap();
    }
}

#[test]
fn it_changes_no_number() {
    for setup in ["tunnel", "cavity", "smoke", "vortex"] {
        for stepping in ["cfl", "terms"] {
            let [with, without] = [true, false].map(|has_fine_dye| {
                let mut experiment = tunnel(has_fine_dye);
                experiment["params"]["setup"] = setup.into();
                experiment["params"]["stepping"] = stepping.into();
                let mut session = start(experiment);
                disturb(&mut session);
                assert_eq!(dye(&session).size.y > 16, has_fine_dye);
                let samples = results(&session).runs.remove(0).samples;
                (state_numbers(&session, "u"), state_numbers(&session, "v"), samples)
            });
            assert!(with == without, "{setup}, {stepping}");
        }
    }
}

#[test]
fn it_is_replayed_by_a_step_back_and_restarted_by_reset() {
    let mut session = start(tunnel(true));
    let initial = dye(&session);
    disturb(&mut session);
    let disturbed = dye(&session);
    assert!(disturbed != dye(&after(16, tunnel(true))));

    let time = session.time();
    session.rewind().unwrap();
    session.advance_to(time, || true);
    assert!(dye(&session) == disturbed);

    session.reset().unwrap();
    assert!(dye(&session) == initial);
}

#[test]
fn a_uniform_wind_carries_it_at_its_own_speed_and_keeps_its_edge_sharp() {
    // This disc covers no cell, so it releases dye without standing in the wind. The updraught that
    // the tunnel starts with behind it falls between the faces.
    let mut experiment = tunnel(true);
    experiment["params"]["diameter"] = 0.02.into();
    experiment["params"]["disc_x"] = 0.485.into();
    experiment["params"]["disc_y"] = 0.531.into();
    let mut session = after(1, experiment);

    // The position in metres of the last dye above a level, in the row at a height of 0.55 m.
    let front = |session: &Session, level: u8| {
        let Heatmap { size, colour_indices, .. } = dye(session);
        let row = colour_indices
            .chunks(size.x as usize)
            .nth((0.45 * f64::from(size.y)) as usize)
            .unwrap();
        2.5 * row.iter().rposition(|&index| index > level).unwrap() as f64 / f64::from(size.x)
    };
    let start = front(&session, 190);
    session.step(40).unwrap();
    assert_near(front(&session, 190) - start, 1.0, 0.01);
    // The edge is thinner than one cell of the fluid.
    assert!(front(&session, 150) - front(&session, 230) < 1.0 / 16.0);
}

#[test]
fn a_batch_run_and_a_grid_that_is_already_fine_do_without_it() {
    let experiment = start(tunnel(true)).history().clone();
    let batch = Session::batch(experiment, Stop::Moment(0.05), 1).unwrap();
    assert_eq!(dye(&batch).size, ivec2(40, 16));

    let fine = start(json!({ "scene": "flow", "params": { "cells": 200, "fine_dye": true } }));
    assert_eq!(dye(&fine).size, ivec2(200, 200));
}
