//! Sifts candidates eight at a time, and packs those that pass into blocks of four.
//!
//! The test uses 16 bits of each coordinate, which repeat every few dozen list radii. It is rough,
//! and errs only by letting too many through, which costs time and nothing else.

use super::{Bins, Place};
use crate::physics::cell_list::MOST_PARTNERS;
use glam::DVec2;
use wide::{i16x8, u32x4};

/// How far the 16 bits reach before they repeat, at most, in list radii.
const WINDOW: f64 = 16.0;
/// A list radius squared, where 2¹⁵ is half the window squared, and a margin for rounding.
const LIMIT: i16 = (32_768.0 * 4.0 / (WINDOW * WINDOW)) as i16 + 3;

/// For each mask of four tests, the lanes that passed, moved to the front.
static PASSED: [[u32; 4]; 16] = {
    let (mut table, mut entry) = ([[0; 4]; 16], 0);
    while entry < 64 {
        let (mask, lane) = (entry / 4, entry % 4);
        if mask >> lane & 1 == 1 {
            table[mask][(mask % (1 << lane)).count_ones() as usize] = lane as u32;
        }
        entry += 1;
    }
    table
};

/// One coordinate of every slot, in 16 bits.
#[derive(Clone)]
struct Rough {
    /// How many of a place's highest bits are left out.
    dropped: u32,
    /// The length over which the rest repeat, as a share of the window, where 2¹⁵ is all of it.
    scale: i16,
    values: Vec<i16>,
}

impl Rough {
    fn new(period: f64, radius: f64) -> Self {
        let windows = period / (WINDOW * radius);
        let dropped = (windows.ceil() as u32).next_power_of_two().ilog2();
        let scale = (32_767.0 * windows / f64::from(1 << dropped)) as i16;
        Self { dropped, scale, values: Vec::new() }
    }

    fn fill(&mut self, fractions: impl Iterator<Item = u32>) {
        self.values.clear();
        self.values.extend(fractions.map(|fraction| (fraction << self.dropped >> 16) as i16));
        self.values.extend([0; 8]);
    }
}

#[derive(Clone)]
pub struct Sieve {
    axes: [Rough; 2],
    owners: Vec<u32>,
    partners: Vec<u32>,
    blocks: usize,
}

impl Sieve {
    pub fn new(period: DVec2, radius: f64, count: usize) -> Self {
        let axes = period.to_array().map(|period| Rough::new(period, radius));
        // Enough for a solid. A list that had to grow would leave its old copies in the way.
        let (owners, partners) = (Vec::with_capacity(4 * count), Vec::with_capacity(16 * count));
        Self { axes, owners, partners, blocks: 0 }
    }

    pub fn blocks(&self) -> (&[u32], &[[u32; 4]]) {
        (&self.owners[..self.blocks], &self.partners.as_chunks().0[..self.blocks])
    }

    /// Returns false, and lists nothing, if the particles are too crowded.
    pub fn list(&mut self, places: &[Place], bins: &Bins) -> bool {
        for (axis, rough) in self.axes.iter_mut().enumerate() {
            rough.fill(places.iter().map(|place| place[axis]));
        }
        let [xs, ys] = [0, 1].map(|axis| &self.axes[axis].values[..places.len() + 8]);
        let [x_scale, y_scale] = [0, 1].map(|axis| i16x8::splat(self.axes[axis].scale));
        let mut length = 0;
        self.blocks = 0;
        for (slot, &place) in places.iter().enumerate() {
            if length > MOST_PARTNERS * places.len() {
                return false;
            }
            // There must be room for every other particle to be a partner.
            if self.partners.len() < length + places.len() + 16 {
                self.partners.resize(length + 2 * places.len() + 16, 0);
                self.owners.resize(self.partners.len() / 4 + 4, 0);
            }
            let (first_block, partners) = (length / 4, &mut self.partners[..]);
            let (x, y) = (i16x8::splat(xs[slot]), i16x8::splat(ys[slot]));
            bins.candidates(
                slot,
                place,
                #[inline(always)]
                |candidates| {
                    let mut next = candidates.start;
                    while next < candidates.end {
                        let dx = (eight(xs, next) - x).mul_scale_round(x_scale);
                        let dy = (eight(ys, next) - y).mul_scale_round(y_scale);
                        let squares = dx.mul_scale_round(dx).saturating_add(dy.mul_scale_round(dy));
                        let wanted = (1 << (candidates.end - next).min(8)) - 1;
                        let near =
                            squares.simd_lt(i16x8::splat(LIMIT)).to_bitmask() as usize & wanted;
                        length += pack(near, next, &mut partners[length..length + 8]);
                        next += 8;
                    }
                },
            );
            partners[length..length + 4].fill(slot as u32);
            length = length.next_multiple_of(4);
            // Four at a time, and at least once, which leaves the processor no branch to guess.
            let mut block = first_block;
            loop {
                self.owners[block..block + 4].fill(slot as u32);
                block += 4;
                if 4 * block >= length {
                    break;
                }
            }
        }
        self.partners[length..length + 8].fill(0);
        self.owners[length / 4..length / 4 + 2].fill(0);
        self.blocks = length / 4 + 2;
        true
    }
}

#[inline(always)]
fn eight(all: &[i16], first: usize) -> i16x8 {
    i16x8::from_array(all[first..first + 8].try_into().expect("there are eight"))
}

/// Writes `first + b` for each bit b of `mask` that is set, with no branch, and counts them.
#[inline(always)]
fn pack(mask: usize, first: usize, room: &mut [u32]) -> usize {
    let passed = |mask: usize, first: usize| {
        (u32x4::from_array(PASSED[mask & 15]) + u32x4::splat(first as u32)).to_array()
    };
    room[..4].copy_from_slice(&passed(mask, first));
    room[(mask & 15).count_ones() as usize..][..4].copy_from_slice(&passed(mask >> 4, first + 4));
    mask.count_ones() as usize
}
