//! Eliminating a node joins all its neighbours to each other. So cut the mesh in two, and leave the
//! seam for last: the halves then never meet. George, SIAM J. Numer. Anal. 10, 345 (1973).

use glam::DVec3;

const FEW: usize = 4;

/// The nodes, in the order in which to eliminate them.
pub fn order(places: &[DVec3], neighbours: &[Vec<u32>]) -> Vec<u32> {
    let (mut order, mut is_far) = (Vec::new(), vec![false; places.len()]);
    dissect((0..places.len() as u32).collect(), (places, neighbours), &mut is_far, &mut order);
    order
}

fn dissect(
    nodes: Vec<u32>,
    mesh: (&[DVec3], &[Vec<u32>]),
    is_far: &mut [bool],
    order: &mut Vec<u32>,
) {
    let (places, neighbours) = mesh;
    let at = nodes.iter().map(|&node| places[node as usize]);
    let (low, high) = (at.clone().fold(DVec3::MAX, DVec3::min), at.fold(DVec3::MIN, DVec3::max));
    let axis = (high - low).max_position();
    let (near, far): (Vec<u32>, Vec<u32>) =
        nodes.iter().partition(|&&node| places[node as usize][axis] <= low.midpoint(high)[axis]);
    if nodes.len() <= FEW || near.is_empty() || far.is_empty() {
        return order.extend(nodes);
    }
    far.iter().for_each(|&node| is_far[node as usize] = true);
    let touches_far = |&&node: &&u32| neighbours[node as usize].iter().any(|&n| is_far[n as usize]);
    let (seam, near): (Vec<u32>, Vec<u32>) = near.iter().partition(touches_far);
    far.iter().for_each(|&node| is_far[node as usize] = false);
    dissect(near, mesh, is_far, order);
    dissect(far, mesh, is_far, order);
    order.extend(seam);
}
