//! The two sums of `sph.rs` again, four pairs at a time in f32. That file is the one to read first,
//! and the tests hold this one to it. Pairs with images are few, and are left to the plain code.

use super::{Pair, Profile, Tank, Water};
use crate::physics::neighbour_list::{NeighbourList, before_the_loop};
use bytemuck::{cast, cast_slice};
use glam::DVec2;
use wide::{f32x4, i32x4};

/// How far beyond the reach pairs are listed, as a share of it.
const SKIN: f64 = 0.15;

/// What a pair needs of each end, in one load: its place and its velocity.
type Record = [u32; 4];

pub struct Tuned {
    list: NeighbourList,
    reach: f64,
    /// The neighbours near a wall, as of the listing with this number.
    by_walls: (u64, Vec<[u32; 2]>),
    /// By slot.
    records: Vec<Record>,
    scalars: Vec<f32>,
    kicks: Vec<u64>,
}

impl Tuned {
    pub fn new(water: &Water, tank: &Tank, count: usize) -> Self {
        let reach = water.smoothing.reach;
        // The list is of a periodic box. A gap keeps its two sides apart.
        let list = NeighbourList::new(tank.size + 2.0 * reach, reach, SKIN * reach, count);
        let (records, scalars, kicks) = (vec![[0; 4]; count], vec![0.0; count], vec![0; count]);
        Self { list, reach, by_walls: (0, Vec::new()), records, scalars, kicks }
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// Returns false if the particles are too crowded to list.
    pub fn add_densities(&mut self, water: &Water, x: &[DVec2], densities: &mut [f64]) -> bool {
        let is_listed = self.list.update(cast_slice(x));
        self.scalars.fill(0.0);
        sum_heights(&self.list, water, &mut self.scalars);
        let scale = water.mass() * water.smoothing.scale;
        for (density, &slot) in densities.iter_mut().zip(self.list.slots()) {
            *density += scale * f64::from(self.scalars[slot as usize]);
        }
        is_listed
    }

    pub fn add_images(&mut self, tank: &Tank, x: &[DVec2], pairs: &mut Vec<Pair>) {
        let (listing, by_walls) = &mut self.by_walls;
        if std::mem::replace(listing, self.list.listings()) != self.list.listings() {
            let (far, (owners, partners)) = ((1.0 + SKIN) * self.reach, self.list.blocks());
            let clearance = |slot: u32| tank.clearance(x[self.list.particle(slot)]);
            by_walls.clear();
            let near_slots = (0..x.len() as u32).filter(|&slot| clearance(slot) < far);
            for owner in near_slots {
                let first = owners[..owners.len().saturating_sub(2)].partition_point(|&other| other < owner);
                let blocks = (first..owners.len()).take_while(|&block| owners[block] == owner);
                let others = blocks.flat_map(|block| partners[block]).filter(|&other| other != owner);
                let ends = others.chain([owner]).filter(|&other| clearance(owner) + clearance(other) < far);
                by_walls.extend(ends.map(|other| [owner, other].map(|slot| self.list.particle(slot) as u32)));
            }
        }
        for ends in by_walls {
            tank.add_images(ends.map(|end| end as usize), x, self.reach, pairs);
        }
    }

    pub fn add_forces(&mut self, water: &Water, thrusts: &[f64], v: &[DVec2], a: &mut [DVec2]) {
        for ((&slot, v), &thrust) in self.list.slots().iter().zip(v).zip(thrusts) {
            let (slot, [u, v]) = (slot as usize, v.as_vec2().to_array().map(f32::to_bits));
            let [x, y] = self.list.places()[slot];
            (self.records[slot], self.scalars[slot]) = ([x, y, u, v], thrust as f32);
        }
        self.kicks.fill(0);
        sum_kicks(&self.list, water, &self.records, &self.scalars, &mut self.kicks);
        let scale = water.mass() * water.smoothing.scale / self.reach;
        for (a, &slot) in a.iter_mut().zip(self.list.slots()) {
            *a += scale * cast::<u64, glam::Vec2>(self.kicks[slot as usize]).as_dvec2();
        }
    }
}

#[inline(never)]
fn sum_heights(list: &NeighbourList, water: &Water, sums: &mut [f32]) {
    let ((owners, partners), places) = (list.blocks(), list.places());
    assert!(sums.len() == list.slots().len());
    let [per_reach] = before_the_loop([f32x4::ONE / list.gauge.squared_length(water.smoothing.reach)]);
    for (&owner, &partners) in owners.iter().zip(partners) {
        // SAFETY: the blocks hold only slots, and each has a place and a sum.
        unsafe {
            let own: i32x4 = cast([get(places, owner); 2]);
            let others: [i32x4; 2] = cast(partners.map(|slot| get(places, slot)));
            let squares = list.gauge.squares(others.map(|two| f32x4::from_i32x4(own - two)));
            let is_spare: f32x4 = cast(cast::<_, i32x4>(partners).simd_eq(i32x4::splat(owner as i32)));
            let q = (squares * per_reach).sqrt().fast_min(f32x4::ONE);
            let heights = height(water.smoothing.profile, q) & !is_spare;
            for (slot, height) in partners.into_iter().zip(heights.to_array()) {
                *sums.get_unchecked_mut(slot as usize) += height;
            }
            *sums.get_unchecked_mut(owner as usize) += heights.reduce_add();
        }
    }
}

/// Lengths are in reaches. A spare lane has no separation, and so gives no kick.
#[inline(never)]
fn sum_kicks(list: &NeighbourList, water: &Water, records: &[Record], thrusts: &[f32], kicks: &mut [u64]) {
    let ((owners, partners), reach) = (list.blocks(), water.smoothing.reach);
    assert!([records.len(), thrusts.len(), kicks.len()] == [list.slots().len(); 3]);
    let ((friction, softening), unit) = (water.friction_and_softening(), list.gauge.unit / reach);
    let [unit_x, unit_y, friction, softening] = before_the_loop(
        [unit.x, unit.y, friction / reach, softening / (reach * reach)].map(|n| f32x4::splat(n as f32)),
    );
    for (&owner, &partners) in owners.iter().zip(partners) {
        // SAFETY: as above.
        unsafe {
            let [own_x, own_y, own_u, own_v] = get(records, owner).map(|bits| i32x4::splat(bits as i32));
            let [x, y, u, v] = i32x4::transpose(partners.map(|slot| cast(get(records, slot))));
            let (dx, dy) = (f32x4::from_i32x4(own_x - x) * unit_x, f32x4::from_i32x4(own_y - y) * unit_y);
            let [own_u, own_v, u, v]: [f32x4; 4] = cast([own_u, own_v, u, v]);
            let squares = dx * dx + dy * dy;
            let parting = ((own_u - u) * dx + (own_v - v) * dy) / (squares + softening);
            let others = f32x4::from_array(partners.map(|slot| get(thrusts, slot)));
            let push = f32x4::splat(get(thrusts, owner)) + others - friction * parting;
            let strength = push * gradient(water.smoothing.profile, squares.sqrt().fast_min(f32x4::ONE));
            let (along_x, along_y) = (strength * dx, strength * dy);
            let (a, b) = (along_x.interleave_low(along_y), along_x.interleave_high(along_y));

            let old: [f32x4; 2] = cast(partners.map(|slot| get(kicks, slot)));
            for (slot, sum) in partners.into_iter().zip(cast::<_, [u64; 4]>([old[0] + a, old[1] + b])) {
                *kicks.get_unchecked_mut(slot as usize) = sum;
            }
            let [x, y, other_x, other_y] = (a + b).to_array();
            let total = a + b + f32x4::from_array([other_x, other_y, x, y]);
            let own = cast::<_, f32x4>([get(kicks, owner); 2]) - total;
            *kicks.get_unchecked_mut(owner as usize) = cast::<_, [u64; 2]>(own)[0];
        }
    }
}

#[inline(always)]
unsafe fn get<T: Copy>(all: &[T], slot: u32) -> T {
    unsafe { *all.get_unchecked(slot as usize) }
}

#[inline(always)]
fn height(profile: Profile, q: f32x4) -> f32x4 {
    let (cube, rest) = (|x: f32x4| x * x * x, 1.0 - q);
    match profile {
        Profile::Wendland => (rest * rest) * (rest * rest) * (7.0 + 28.0 * q),
        Profile::CubicSpline => 80.0 / 7.0 * (cube(rest) - 4.0 * cube((0.5 - q).fast_max(f32x4::ZERO))),
        Profile::Spiky => 10.0 * cube(rest),
        Profile::Poly6 => 4.0 * cube(1.0 - q * q),
    }
}

/// The slope over q.
#[inline(always)]
fn gradient(profile: Profile, q: f32x4) -> f32x4 {
    let (square, rest, apart) = (|x: f32x4| x * x, 1.0 - q, q.fast_max(f32x4::splat(1e-6)));
    match profile {
        Profile::Wendland => -140.0 * rest * square(rest),
        Profile::CubicSpline => {
            -240.0 / 7.0 * (square(rest) - 4.0 * square((0.5 - q).fast_max(f32x4::ZERO))) / apart
        }
        Profile::Spiky => -30.0 * square(rest) / apart,
        Profile::Poly6 => -24.0 * square(1.0 - q * q),
    }
}
