//! Cloth by three methods, and cloth that meets things.

use crate::support::*;
use glam::{DVec3, dvec3};
use serde_json::{Value as Json, json};
use timestep::lab::{Session, Status};

fn cloth(steps: u64, params: Json) -> Session {
    after(steps, json!({ "scene": "cloth", "params": params }))
}

fn places(session: &Session) -> Vec<DVec3> {
    let [x, y, z] = ["x", "y", "z"].map(|axis| state_numbers(session, axis));
    (0..x.len()).map(|i| dvec3(x[i], y[i], z[i])).collect()
}

#[test]
fn a_stiff_sheet_hangs_by_the_implicit_method_where_the_explicit_one_diverges() {
    let with = |method| cloth(150, json!({ "method": method, "stiffness": 1e5, "dt": 1.0 / 30.0 }));
    assert_eq!(with("explicit").runs()[0].status, Status::Diverged);
    let hung = with("implicit");
    assert!(
        hung.runs()[0].is_going() && samples(&hung, "strain").iter().all(|&strain| strain < 0.05)
    );
    assert_near(read(&hung, "drop"), 0.5, 0.005);
}

#[test]
fn the_explicit_limit_is_where_the_estimate_says() {
    let limit = read(&cloth(0, json!({})), "stable_step");
    let survives = |share: f64| {
        cloth(20, json!({ "method": "explicit", "substeps": 100, "dt": 100.0 * share * limit }))
            .runs()[0]
            .is_going()
    };
    assert!(survives(0.9) && !survives(1.1));
}

#[test]
fn the_three_methods_agree_on_soft_cloth_and_a_stiff_swing_never_gains_energy() {
    let drops = ["explicit", "implicit", "xpbd"].map(|method| {
        read(&cloth(150, json!({ "method": method, "setup": "swing", "stiffness": 300, "resolution": 13, "dt": 0.004 })), "drop")
    });
    drops.iter().for_each(|&drop| assert_near(drop, drops[0], 0.02));
    let energy = samples(
        &cloth(90, json!({ "setup": "swing", "stiffness": 1e5, "dt": 1.0 / 30.0 })),
        "swing_energy",
    );
    assert!(energy.windows(6).all(|span| span[5] < span[0] + 0.005));
}

#[test]
fn tuned_xpbd_is_the_plain_one() {
    for resolution in [3, 8, 13] {
        let [plain, tuned] = ["plain", "tuned"].map(|kernel| {
            places(&cloth(12, json!({ "method": "xpbd", "setup": "swing", "kernel": kernel, "resolution": resolution, "substeps": 5 })))
        });
        plain
            .iter()
            .zip(tuned)
            .for_each(|(plain, tuned)| assert_near(plain.distance(tuned), 0.0, 2e-4));
    }
}

#[test]
fn wind_flies_a_flag_and_slanted_paper_slips_to_and_fro() {
    let [limp, flying] = [0, 10].map(|wind| read(&cloth(180, json!({ "setup": "flag", "wind": wind, "air": true, "density": 0.08, "resolution": 11 })), "downwind"));
    assert!(flying > limp + 0.1);
    let paper = cloth(
        1000,
        json!({ "setup": "falling", "fabric": "paper", "size": 0.25, "resolution": 7, "dt": 0.004 }),
    );
    let along = samples(&paper, "downwind");
    assert!(
        along
            .windows(3)
            .filter(|three| (three[1] - three[0]) * (three[2] - three[1]) < 0.0)
            .count()
            >= 3
    );
}

/// How many edges of a grid's triangles pass through other triangles.
fn crossings(x: &[DVec3], side: usize) -> usize {
    let corners = (0..side * (side - 1)).filter(|node| node % side < side - 1);
    let triangles: Vec<_> = corners
        .flat_map(|a| {
            let [b, c, d] = [a + 1, a + side + 1, a + side];
            if (a % side + a / side).is_multiple_of(2) {
                [[a, b, c], [a, c, d]]
            } else {
                [[a, b, d], [b, c, d]]
            }
        })
        .collect();
    let turn = |a: usize, b: usize, c: usize, d: usize| {
        (x[b] - x[a]).cross(x[c] - x[a]).dot(x[d] - x[a]) > 0.0
    };
    let pierces = |p: usize, q: usize, &[a, b, c]: &[usize; 3]| {
        ![a, b, c].iter().any(|node| [p, q].contains(node))
            && turn(a, b, c, p) != turn(a, b, c, q)
            && turn(p, q, a, b) == turn(p, q, b, c)
            && turn(p, q, b, c) == turn(p, q, c, a)
    };
    let edges = (0..x.len()).flat_map(|node| {
        [(node % side > 0).then(|| node - 1), node.checked_sub(side)]
            .into_iter()
            .flatten()
            .map(move |other| (node, other))
    });
    edges.map(|(p, q)| triangles.iter().filter(|triangle| pierces(p, q, triangle)).count()).sum()
}

#[test]
fn cloth_that_slides_off_the_ball_lands_on_itself_and_not_through_itself() {
    let [guarded, ghostly] = [true, false].map(|self_collision| {
        let params = json!({ "friction": 0.1, "offset": 0.35, "resolution": 17, "self_collision": self_collision });
        let heap = after(250, json!({ "scene": "drape", "params": params }));
        assert!(read(&heap, "height") < 0.15 && read(&heap, "penetration") < 1e-3);
        crossings(&places(&heap), 17)
    });
    assert!(ghostly > 20 && 10 * guarded < ghostly, "{guarded} and {ghostly}");
}

#[test]
fn a_softer_layer_is_sunk_into_further() {
    let depths = [1e4, 4e4].map(|firmness| {
        let params = json!({ "setup": "table", "response": "layer", "firmness": firmness, "resolution": 15 });
        read(&after(150, json!({ "scene": "drape", "params": params })), "penetration")
    });
    assert!(depths[0] > 2.0 * depths[1] && depths[1] > 0.1, "{depths:?}");
}

#[test]
fn the_skirt_closes_stays_up_and_keeps_its_layers_in_order() {
    let skirt =
        after(350, json!({ "scene": "drape", "params": { "setup": "skirt", "resolution": 20 } }));
    assert!(read(&skirt, "seam_gap") < 0.005 && read(&skirt, "height") > 0.78);
    // Panels have 13 columns, and 11 or 7 rows. Half way down the upper layer, it is outside the lower.
    let x = places(&skirt);
    let girth = |firsts: [usize; 2]| {
        firsts
            .into_iter()
            .flat_map(|first| &x[first + 4 * 13..][..13])
            .map(|x| x.truncate().length())
            .sum::<f64>()
            / 26.0
    };
    assert!(girth([286, 377]) > girth([0, 143]) + 0.005);
}
