//! Keeps cloth from passing through cloth. After a step, each node is put back on the side of each
//! near triangle that it began on, as in an inelastic collision. Edges may still cross edges.

use crate::physics::cell_list::{CellList, Container};
use crate::physics::elastic::Body;
use glam::{DVec2, DVec3, dvec3};

const ROUNDS: usize = 4;
/// How far outside a triangle, as a share of it, a node still counts as over it.
const OVERHANG: f64 = 0.15;

/// A node over a triangle: Σ weight × x, along the normal, is its height there.
struct Meeting {
    nodes: [usize; 4],
    weights: [f64; 4],
    normal: DVec3,
}

/// `reach` must be at least the distance from a triangle's centre to its corners.
/// Nodes that `are_sewn` to other cloth are left to touch it.
pub fn keep_apart(
    body: &mut Body,
    before: &[DVec3],
    (triangles, are_sewn): (&[[u32; 3]], &[bool]),
    [reach, thickness, dt]: [f64; 3],
) {
    let mut meetings = Vec::new();
    for_each_near(&body.x, triangles, reach + thickness, |node, [a, b, c]| {
        if !are_sewn[node] {
            meetings.extend(meet([node, a, b, c], [before, &body.x], thickness));
        }
    });
    for Meeting { nodes, weights, normal } in meetings.iter().cycle().take(ROUNDS * meetings.len())
    {
        let height: f64 = (0..4).map(|i| weights[i] * body.x[nodes[i]].dot(*normal)).sum();
        let ease = [0, 1, 2, 3]
            .map(|i| f64::from(!body.is_pinned[nodes[i]]) * weights[i] / body.masses[nodes[i]]);
        let total: f64 = (0..4).map(|i| ease[i] * weights[i]).sum();
        if height < thickness && total > 0.0 {
            for (node, ease) in nodes.iter().zip(ease) {
                let shift = (thickness - height) * ease / total * normal;
                body.x[*node] += shift;
                body.v[*node] += shift / dt;
            }
        }
    }
}

fn meet(nodes: [usize; 4], [before, now]: [&[DVec3]; 2], thickness: f64) -> Option<Meeting> {
    let rise = |x: &[DVec3]| {
        let [point, a, b, c] = nodes.map(|node| x[node]);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        (normal, normal.dot(point - a))
    };
    let ((normal, height), was) = (rise(now), rise(before).1);
    if height * was.signum() > 1.5 * thickness {
        return None;
    }
    let [point, a, b, c] = nodes.map(|node| now[node]);
    let areas = DVec3::from_array(
        [[b, c], [c, a], [a, b]].map(|[from, to]| (from - point).cross(to - point).dot(normal)),
    );
    let shares = areas / areas.element_sum();
    let shares = (shares.min_element() > -OVERHANG && shares.is_finite()).then_some(shares)?;
    Some(Meeting {
        nodes,
        weights: [1.0, -shares.x, -shares.y, -shares.z],
        normal: normal * was.signum(),
    })
}

/// The cell list is flat, so it sorts the triangles' shadows. They are cast at a slant, since cloth
/// is often level or upright. Being near in space, two things are near there too.
fn for_each_near(
    x: &[DVec3],
    triangles: &[[u32; 3]],
    reach: f64,
    mut visit: impl FnMut(usize, [usize; 3]),
) {
    let (across, up) = dvec3(0.48, 0.64, 0.6).any_orthonormal_pair();
    let shadow = |point: DVec3| DVec2::new(point.dot(across), point.dot(up));
    let [low, high] = [DVec2::min, DVec2::max]
        .map(|pick| x.iter().map(|&x| shadow(x)).reduce(pick).unwrap_or_default());
    let corners = |triangle: usize| triangles[triangle].map(|node| node as usize);
    let centres: Vec<_> = (0..triangles.len())
        .map(|triangle| corners(triangle).iter().map(|&node| x[node]).sum::<DVec3>() / 3.0)
        .collect();
    let mut cells = CellList::new(
        Container { size: high - low + reach, periodic: false },
        reach,
        centres.len(),
    );
    cells.fill(centres.iter().map(|&centre| shadow(centre) - low));
    for (node, &point) in x.iter().enumerate() {
        cells.for_each_near(shadow(point) - low, |triangle, _| {
            if centres[triangle].distance_squared(point) < reach * reach
                && !corners(triangle).contains(&node)
            {
                visit(node, corners(triangle));
            }
        });
    }
}
