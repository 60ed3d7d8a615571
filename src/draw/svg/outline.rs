//! The outline of a region that is made of triangles. It is far shorter than the triangles are.

use crate::{TriangleBatch, Vertex};

/// The closed loops that bound the triangles of a batch, which must all have the same winding.
/// Filled by the nonzero rule, the loops cover just what the triangles do.
pub fn outlines(batch: &TriangleBatch) -> Vec<Vec<Vertex>> {
    // Two triangles run along the edge that they share in opposite directions, and it cancels.
    let mut edges_from: Vec<Vec<u32>> = vec![Vec::new(); batch.vertices.len()];
    for &[a, b, c] in &batch.triangles {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            match edges_from[to as usize].iter().position(|&end| end == from) {
                Some(opposite) => _ = edges_from[to as usize].swap_remove(opposite),
                None => edges_from[from as usize].push(to),
            }
        }
    }

    // As many edges leave each vertex as reach it, so a walk can stop only where it started.
    let mut loops = Vec::new();
    for start in 0..edges_from.len() {
        let mut outline = Vec::new();
        let mut vertex = start;
        while let Some(next) = edges_from[vertex].pop() {
            vertex = next as usize;
            outline.push(batch.vertices[vertex]);
        }
        if !outline.is_empty() {
            loops.push(outline);
        }
    }
    loops
}
