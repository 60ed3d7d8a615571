//! Reading and adding pairs of f32 by slot. No index is checked, since that would be a fifth of a
//! kernel's instructions.

use bytemuck::cast;
use wide::{f32x4, u64x2};

/// # Safety
/// Both slots must lie within `all`.
#[inline(always)]
pub unsafe fn two(all: &[u64], first: u32, second: u32) -> u64x2 {
    u64x2::from_array([first, second].map(|slot| unsafe { *all.get_unchecked(slot as usize) }))
}

/// Adds four vectors, as x₀ y₀ x₁ y₁ and x₂ y₂ x₃ y₃, to slot `i`, and takes each from its `j`.
///
/// # Safety
/// All five slots must lie within `sums`.
#[inline(always)]
pub unsafe fn add_pairwise(sums: &mut [u64], i: u32, j: [u32; 4], [a, b]: [f32x4; 2]) {
    unsafe {
        let old: [f32x4; 2] = cast([two(sums, j[0], j[1]), two(sums, j[2], j[3])]);
        for (slot, sum) in j.into_iter().zip(cast::<_, [u64; 4]>([old[0] - a, old[1] - b])) {
            *sums.get_unchecked_mut(slot as usize) = sum;
        }
        let [x, y, other_x, other_y] = (a + b).to_array();
        let total = a + b + f32x4::from_array([other_x, other_y, x, y]);
        *sums.get_unchecked_mut(i as usize) =
            cast::<_, [u64; 2]>(cast::<_, f32x4>(two(sums, i, i)) + total)[0];
    }
}
