//! Marching squares: the outline of a region, from a test of whether a point lies in it.

use glam::{DVec2, IVec2};
use indexmap::IndexMap;

/// A grid edge that the outline crosses, as its inner node and its outer node.
type Crossing = ([i32; 2], [i32; 2]);

const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
const BISECTIONS: usize = 10;

/// Closed loops around the region within ±`reach`, found on a grid of `nodes` × `nodes`.
/// The region lies to the left of each loop.
pub fn outlines(reach: f64, nodes: i32, contains: impl Fn(DVec2) -> bool) -> Vec<Vec<DVec2>> {
    let place = |node: IVec2| (node.as_dvec2() * 2.0 / f64::from(nodes - 1) - 1.0) * reach;
    let grid: Vec<bool> =
        (0..nodes * nodes).map(|i| contains(place(IVec2::new(i % nodes, i / nodes)))).collect();
    // All beyond the grid counts as outside, so every loop closes.
    let on_grid = |node: IVec2| node.min_element() >= 0 && node.max_element() < nodes;
    let inside = |node: IVec2| on_grid(node) && grid[(node.y * nodes + node.x) as usize];

    let locate = |(inner, outer): Crossing| {
        if !on_grid(outer.into()) {
            return place(inner.into());
        }
        let (mut inner, mut outer) = (place(inner.into()), place(outer.into()));
        for _ in 0..BISECTIONS {
            let middle = inner.midpoint(outer);
            if contains(middle) { inner = middle } else { outer = middle }
        }
        inner.midpoint(outer)
    };

    let mut next = link_crossings(nodes, inside);
    let mut loops = Vec::new();
    while let Some((first, mut crossing)) = next.pop() {
        let mut outline = vec![locate(first)];
        while let Some(following) = next.swap_remove(&crossing) {
            outline.push(locate(crossing));
            crossing = following;
        }
        loops.push(outline);
    }
    loops
}

/// Walks round each cell, and joins each edge that leaves the region to the next that re-enters.
fn link_crossings(nodes: i32, inside: impl Fn(IVec2) -> bool) -> IndexMap<Crossing, Crossing> {
    let mut next = IndexMap::new();
    for cell in (-1..nodes).flat_map(|y| (-1..nodes).map(move |x| IVec2::new(x, y))) {
        let corner = |i: usize| cell + CORNERS[i % 4];
        for exit in (0..4).filter(|&i| inside(corner(i)) && !inside(corner(i + 1))) {
            let entry = (exit + 2..).find(|&i| inside(corner(i))).expect("the walk comes round");
            next.insert(
                (corner(exit).into(), corner(exit + 1).into()),
                (corner(entry).into(), corner(entry - 1).into()),
            );
        }
    }
    next
}
