//! Keeps cloth from passing through cloth. After a step, each node is put back on the side of each
//! near triangle that it began on, and each edge on its side of each near edge, as in an inelastic
//! collision. Bridson, Fedkiw and Anderson, ACM Trans. Graph. 21, 594 (2002).

use crate::physics::cell_list::{CellList, Container};
use crate::physics::elastic::{Body, Contacts, Pattern};
use glam::{DVec2, DVec3, dvec3};

const MOST_ROUNDS: usize = 20;
/// How far outside a triangle, as a share of it, a node still counts as over it.
const OVERHANG: f64 = 0.1;

pub struct Layers {
    /// Nodes, edges and triangles. What is sewn to other cloth is left to touch it, and is not listed.
    nodes: Vec<[u32; 1]>,
    edges: Vec<[u32; 2]>,
    triangles: Vec<[u32; 3]>,
    /// The usual length of an edge.
    gap: f64,
    thickness: f64,
}

/// Σ weight × x, along the normal, is the height of one thing over another.
struct Meeting {
    nodes: [u32; 4],
    weights: [f64; 4],
    normal: DVec3,
}

impl Layers {
    pub fn new(pattern: &Pattern, sewn: &[u32], thickness: f64) -> Self {
        let is_loose = |nodes: &[u32]| !nodes.iter().any(|node| sewn.contains(node));
        let mut edges: Vec<_> = pattern
            .triangles
            .iter()
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
            .map(|[a, b]| [a.min(b), a.max(b)])
            .collect();
        edges.sort_unstable();
        edges.dedup();
        let lengths =
            edges.iter().map(|&[a, b]| pattern.rest[a as usize].distance(pattern.rest[b as usize]));
        let gap = lengths.sum::<f64>() / edges.len() as f64;
        edges.retain(|ends| is_loose(ends));
        let nodes = (0..pattern.rest.len() as u32)
            .map(|node| [node])
            .filter(|node| is_loose(node))
            .collect();
        Self {
            nodes,
            edges,
            triangles: pattern.triangles.clone(),
            gap,
            thickness: thickness.min(0.2 * gap),
        }
    }

    /// The obstacles have the last word in each round, so that a pile is lifted and not pressed into them.
    pub fn keep_apart(&self, body: &mut Body, before: &[DVec3], contacts: &Contacts, dt: f64) {
        let (x, stepped, mut meetings) = ([before, &body.x], body.x.clone(), Vec::new());
        for_each_near(&self.nodes, &self.triangles, x, 0.9 * self.gap, |[node], [a, b, c]| {
            meetings.extend(node_over_triangle([node, a, b, c], x));
        });
        for_each_near(&self.edges, &self.edges, x, 1.1 * self.gap, |[a, b], [c, d]| {
            meetings.extend((a < c).then(|| edge_over_edge([a, b, c, d], before)).flatten());
        });
        meetings.retain(|meeting| meeting.height(&stepped) < 3.0 * self.thickness);
        for _ in 0..MOST_ROUNDS {
            let deepest = meetings
                .iter()
                .map(|meeting| meeting.part(body, self.thickness))
                .fold(0.0, f64::max);
            if deepest > 0.0 {
                contacts.keep_out(&mut body.x);
            }
            if deepest < self.thickness / 4.0 {
                break;
            }
        }
        (0..stepped.len()).for_each(|node| body.v[node] += (body.x[node] - stepped[node]) / dt);
    }
}

impl Meeting {
    fn height(&self, x: &[DVec3]) -> f64 {
        (0..4).map(|i| self.weights[i] * x[self.nodes[i] as usize].dot(self.normal)).sum()
    }

    /// Moves the nodes apart, by equal and opposite pushes. Returns how far short they were.
    fn part(&self, body: &mut Body, thickness: f64) -> f64 {
        let (short, nodes) =
            (thickness - self.height(&body.x), self.nodes.map(|node| node as usize));
        if short > 0.0 {
            let ease = [0, 1, 2, 3].map(|i| {
                f64::from(!body.is_pinned[nodes[i]]) * self.weights[i] / body.masses[nodes[i]]
            });
            let total = (0..4).map(|i| ease[i] * self.weights[i]).sum::<f64>().max(1e-9);
            (0..4).for_each(|i| body.x[nodes[i]] += short * ease[i] / total * self.normal);
        }
        short
    }
}

/// It may have been over the triangle at the start of the step, or at its end.
fn node_over_triangle(nodes: [u32; 4], [before, now]: [&[DVec3]; 2]) -> Option<Meeting> {
    let view = |x: &[DVec3]| {
        let [point, a, b, c] = nodes.map(|node| x[node as usize]);
        let normal = (b - a).cross(c - a);
        let area = |from: DVec3, to: DVec3| (from - point).cross(to - point).dot(normal);
        (
            normal,
            normal.dot(point - a),
            dvec3(area(b, c), area(c, a), area(a, b)) / normal.length_squared(),
        )
    };
    let ((_, side, first), (normal, _, last)) = (view(before), view(now));
    let shares =
        [last, first].into_iter().find(|shares| shares.cmpgt(DVec3::splat(-OVERHANG)).all())?;
    Some(Meeting {
        nodes,
        weights: [1.0, -shares.x, -shares.y, -shares.z],
        normal: normal.try_normalize()? * side.signum(),
    })
}

/// Where their lines came nearest at the start of the step, if that is within both.
fn edge_over_edge(nodes: [u32; 4], before: &[DVec3]) -> Option<Meeting> {
    let [a, b, c, d] = nodes.map(|node| before[node as usize]);
    let across = (b - a).cross(d - c);
    let [s, t] =
        [d - c, b - a].map(|other| (c - a).cross(other).dot(across) / across.length_squared());
    let normal = (a.lerp(b, s) - c.lerp(d, t)).try_normalize();
    let normal = normal.filter(|_| (0.0..1.0).contains(&s) && (0.0..1.0).contains(&t))?;
    Some(Meeting { nodes, weights: [1.0 - s, s, t - 1.0, -t], normal })
}

/// Visits the pairs with no node in common whose centres were within `reach` half way through the step.
/// The cell list is flat, so it sorts their shadows, which are cast at a slant since cloth is often
/// level or upright.
fn for_each_near<const M: usize, const N: usize>(
    ours: &[[u32; M]],
    theirs: &[[u32; N]],
    [before, now]: [&[DVec3]; 2],
    reach: f64,
    mut visit: impl FnMut([u32; M], [u32; N]),
) {
    let (across, up) = dvec3(0.48, 0.64, 0.6).any_orthonormal_pair();
    let shadow = |point: DVec3| DVec2::new(point.dot(across), point.dot(up));
    let centre = |nodes: &[u32]| {
        nodes.iter().map(|&node| before[node as usize] + now[node as usize]).sum::<DVec3>()
            / (2 * nodes.len()) as f64
    };
    let centres: Vec<_> = theirs.iter().map(|nodes| centre(nodes)).collect();
    let [low, high] = [DVec2::min, DVec2::max]
        .map(|pick| centres.iter().map(|&x| shadow(x)).reduce(pick).unwrap_or_default());
    let mut cells = CellList::new(
        Container { size: high - low + reach, periodic: false },
        reach,
        centres.len(),
    );
    cells.fill(centres.iter().map(|&centre| shadow(centre) - low));
    for (own, point) in ours.iter().map(|nodes| (nodes, centre(nodes))) {
        cells.for_each_near(shadow(point) - low, |other, _| {
            if centres[other].distance_squared(point) < reach * reach
                && !own.iter().any(|node| theirs[other].contains(node))
            {
                visit(*own, theirs[other]);
            }
        });
    }
}
