//! The pairs that are nearly within reach, kept for many steps (Verlet, Phys. Rev. 159, 98, 1967)
//! and laid out for SIMD.
//!
//! A place is held as two 32-bit fractions of the period. Subtraction then wraps round by itself,
//! and gives the nearest periodic image for free. Particles are sorted into rows one list radius
//! high, and along each row into narrow bins, so that those worth testing lie side by side.

mod bins;
mod gauge;
mod lanes;
mod sieve;

use bins::Bins;
use bytemuck::cast;
pub use gauge::{Gauge, Separations, before_the_loop};
use glam::DVec2;
pub use lanes::{add_pairwise, two};
use sieve::Sieve;
use wide::{f32x4, f64x2, i32x4};

pub type Place = [u32; 2];

/// Places are read several at a time, so this many more follow the last.
const SPARE: usize = 8;

#[derive(Clone)]
pub struct NeighbourList {
    pub gauge: Gauge,
    period: DVec2,
    skin: f64,
    bins: Bins,
    sieve: Sieve,
    /// Where each particle comes in the sorted order.
    slots: Vec<u32>,
    /// By slot: the particles, their places now, and their places when the list was made.
    particles: Vec<u32>,
    places: Vec<Place>,
    listed: Vec<Place>,
    is_listed: bool,
    listings: u64,
}

impl NeighbourList {
    pub fn new(period: DVec2, reach: f64, skin: f64, count: usize) -> Self {
        let places = vec![[0; 2]; count + SPARE];
        Self {
            gauge: Gauge::new(period),
            period,
            skin,
            bins: Bins::new(period, reach + skin, count),
            sieve: Sieve::new(reach + skin, count),
            slots: (0..count as u32).collect(),
            particles: vec![0; count],
            listed: places.clone(),
            places,
            is_listed: false,
            listings: 0,
        }
    }

    pub fn slots(&self) -> &[u32] {
        &self.slots
    }

    pub fn particle(&self, slot: u32) -> usize {
        self.particles[slot as usize] as usize
    }

    /// How often the list has been made.
    pub fn listings(&self) -> u64 {
        self.listings
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Block b pairs the slot `owners[b]` with the four slots `partners[b]`. Each pair comes once,
    /// and the owner itself fills any spare lanes. Two blocks of spare lanes end the list.
    pub fn blocks(&self) -> (&[u32], &[[u32; 4]]) {
        self.sieve.blocks()
    }

    /// Calls `visit(i, j)` for each listed pair within `reach`, and for a few just beyond it.
    pub fn for_each_pair(&self, reach: f64, mut visit: impl FnMut(usize, usize)) {
        const BATCH: usize = 64;
        let (owners, partners) = self.blocks();
        let limit = self.gauge.squared_length(reach + 1e-3);
        let mut near = [[0; 2]; 4 * BATCH];
        for (owners, partners) in owners.chunks(BATCH).zip(partners.chunks(BATCH)) {
            // Sifted first, with no branch for the processor to guess.
            let mut count = 0;
            for (&owner, partners) in owners.iter().zip(partners) {
                let others = partners.map(|slot| self.places[slot as usize]);
                let passed = self.gauge.within(limit, self.places[owner as usize], others);
                for (lane, &partner) in partners.iter().enumerate() {
                    near[count] = [owner, partner];
                    count += passed >> lane & usize::from(partner != owner);
                }
            }
            near[..count].iter().for_each(|&[i, j]| visit(self.particle(i), self.particle(j)));
        }
    }

    /// Follows the particles to new positions. Returns false if they are too crowded to list.
    pub fn update(&mut self, positions: &[f64]) -> bool {
        self.locate(positions);
        if !self.is_listed || self.is_stale() {
            self.listings += 1;
            self.sort();
            self.is_listed = self.sieve.list(&self.places, &self.bins, self.gauge);
        }
        self.is_listed
    }

    fn locate(&mut self, positions: &[f64]) {
        /// Added to a number, 1.5 × 2²⁰ leaves its fraction in the lowest 32 bits.
        const SHIFT: f64x2 = f64x2::splat(1_572_864.0);
        let [per_period, shift] =
            before_the_loop([f64x2::from_array(self.period.recip().into()), SHIFT]);
        let places = &mut self.places[..];
        for (&position, &slot) in positions.as_chunks().0.iter().zip(&self.slots) {
            let laps = f64x2::from_array(position) * per_period;
            let [x, _, y, _]: [u32; 4] = cast(laps - laps.round_ties_even() + shift);
            places[slot as usize] = [x, y];
        }
    }

    /// Whether some particle has crossed half the skin, so that two could have closed all of it.
    fn is_stale(&self) -> bool {
        let mut furthest = f32x4::ZERO;
        let (now, then) = (self.places.as_chunks::<4>().0, self.listed.as_chunks::<4>().0);
        for (&now, &then) in now.iter().zip(then) {
            let [now, then]: [[i32x4; 2]; 2] = cast([now, then]);
            let moved = [0, 1].map(|half| f32x4::from_i32x4(now[half] - then[half]));
            furthest = furthest.fast_max(self.gauge.squares(moved));
        }
        furthest.simd_gt(self.gauge.squared_length(self.skin / 2.0)).any()
    }

    fn sort(&mut self) {
        self.bins.count(&self.places[..self.slots.len()]);
        for (particle, slot) in self.slots.iter_mut().enumerate() {
            let place = self.places[*slot as usize];
            *slot = self.bins.take_slot(place);
            self.particles[*slot as usize] = particle as u32;
            self.listed[*slot as usize] = place;
        }
        self.places.copy_from_slice(&self.listed);
    }
}
