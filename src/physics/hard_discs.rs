//! Hard discs of unit mass and diameter between walls. They fly straight and collide elastically,
//! so nothing is integrated: the time of each collision is solved for, and the clock jumps to it.
//! See Alder and Wainwright, J. Chem. Phys. 31, 459 (1959).
//!
//! The box is the room that the discs' centres have; its walls stand half a diameter further out.

use super::cell_list::{CellList, Container};
use glam::DVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Only discs this close at the start of a stretch of time can meet in it.
const REACH: f64 = 2.5;
/// The most work in one call, in collisions and new searches for each disc.
const MOST_WORK: usize = 300;

/// When two discs a distance d apart, and closing at velocity v, first touch: |d + v t| = 1.
pub fn time_to_contact(d: DVec2, v: DVec2) -> Option<f64> {
    let (approach, gap) = (-d.dot(v), d.length_squared() - 1.0);
    let discriminant = approach * approach - v.length_squared() * gap;
    // The smaller root, in the form that loses no digits.
    (approach > 0.0 && discriminant > 0.0).then(|| gap.max(0.0) / (approach + discriminant.sqrt()))
}

/// Equal masses swap their velocities along the line of centres, and keep the rest.
pub fn collide(a: &mut Disc, b: &mut Disc) {
    let exchanged = (a.velocity - b.velocity).project_onto(a.place - b.place);
    a.velocity -= exchanged;
    b.velocity += exchanged;
}

#[derive(Debug, Clone, Copy)]
pub struct Disc {
    pub place: DVec2,
    pub velocity: DVec2,
}

#[derive(Clone)]
pub struct HardDiscs {
    pub discs: Vec<Disc>,
    pub size: DVec2,
    /// Between discs.
    pub collisions: u64,
    /// Given to the walls, outward.
    pub impulse: f64,
    /// Done on the discs by the top wall.
    pub work: f64,
}

/// There were more collisions than one call may handle.
#[derive(Debug)]
pub struct TooBusy;

impl HardDiscs {
    pub fn new(discs: Vec<Disc>, size: DVec2) -> Self {
        Self { discs, size, collisions: 0, impulse: 0.0, work: 0.0 }
    }

    /// The gas a time later, with its top wall rising at `piston_velocity`.
    pub fn after(&self, mut time: f64, piston_velocity: f64) -> Result<Self, TooBusy> {
        let (mut gas, mut work_left) = (self.clone(), MOST_WORK * (self.discs.len() + 100));
        while time > 0.0 {
            time -= Stretch::new(&mut gas, time, piston_velocity).run(&mut work_left)?;
        }
        Ok(gas)
    }

    pub fn kinetic_energy(&self) -> f64 {
        self.discs.iter().map(|disc| disc.velocity.length_squared() / 2.0).sum()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    /// A disc, and how often it had bounced when this was foreseen.
    Disc(usize, u32),
    /// Across x or y, and whether it is the far one.
    Wall(usize, bool),
}

/// Ordered by time: the bits of a positive number sort as the number does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Collision {
    time_bits: u64,
    disc: usize,
    bounces: u32,
    with: Obstacle,
}

/// A time short enough that one search for neighbours holds for all of it.
struct Stretch<'a> {
    gas: &'a mut HardDiscs,
    piston_velocity: f64,
    end: f64,
    /// A disc any faster could meet one that is not its neighbour.
    speed_limit: f64,
    neighbours: Vec<Vec<usize>>,
    /// A disc is moved only when it bounces. These are the times that their places are for.
    times: Vec<f64>,
    bounces: Vec<u32>,
    queue: BinaryHeap<Reverse<Collision>>,
}

impl<'a> Stretch<'a> {
    fn new(gas: &'a mut HardDiscs, longest: f64, piston_velocity: f64) -> Self {
        let count = gas.discs.len();
        let fastest = gas.discs.iter().map(|disc| disc.velocity.length()).fold(0.0, f64::max);
        let end = longest.min((REACH - 1.0) / (2.5 * fastest));
        let mut cells = CellList::new(Container { size: gas.size, periodic: false }, REACH, count);
        cells.fill(gas.discs.iter().map(|disc| disc.place));
        let mut neighbours = vec![Vec::new(); count];
        cells.for_each_pair(|i, j, _| {
            neighbours[i].push(j);
            neighbours[j].push(i);
        });
        let speed_limit = (REACH - 1.0) / (2.0 * end);
        let (times, bounces, queue) = (vec![0.0; count], vec![0; count], BinaryHeap::new());
        Self { gas, piston_velocity, end, speed_limit, neighbours, times, bounces, queue }
    }

    /// Takes the collisions in order, and returns how much time it covered.
    fn run(mut self, work_left: &mut usize) -> Result<f64, TooBusy> {
        *work_left = work_left.checked_sub(self.times.len()).ok_or(TooBusy)?;
        (0..self.times.len()).for_each(|disc| self.foresee(disc, 0.0));
        while let Some(Reverse(next)) = self.queue.pop() {
            let is_outdated = next.bounces != self.bounces[next.disc]
                || matches!(next.with, Obstacle::Disc(other, bounces) if bounces != self.bounces[other]);
            let now = f64::from_bits(next.time_bits);
            if now <= self.end && !is_outdated {
                *work_left = work_left.checked_sub(1).ok_or(TooBusy)?;
                self.bounce(next.disc, next.with, now);
            }
        }
        self.gas.size.y += self.piston_velocity * self.end;
        for disc in 0..self.times.len() {
            self.gas.discs[disc] = self.at(disc, self.end);
        }
        Ok(self.end)
    }

    fn at(&self, disc: usize, time: f64) -> Disc {
        let Disc { place, velocity } = self.gas.discs[disc];
        Disc { place: place + velocity * (time - self.times[disc]), velocity }
    }

    fn wall_velocity(&self, axis: usize, is_far: bool) -> f64 {
        if axis == 1 && is_far { self.piston_velocity } else { 0.0 }
    }

    fn bounce(&mut self, disc: usize, with: Obstacle, now: f64) {
        let mut own = self.at(disc, now);
        let other = match with {
            Obstacle::Disc(index, _) => {
                let mut other = self.at(index, now);
                collide(&mut own, &mut other);
                self.gas.collisions += 1;
                Some((index, other))
            }
            Obstacle::Wall(axis, is_far) => {
                let wall = self.wall_velocity(axis, is_far);
                let change = 2.0 * (wall - own.velocity[axis]);
                own.velocity[axis] += change;
                self.gas.impulse += change.abs();
                self.gas.work += change * wall;
                None
            }
        };
        let changed = [Some((disc, own)), other].into_iter().flatten();
        for (index, disc) in changed.clone() {
            (self.gas.discs[index], self.times[index]) = (disc, now);
            self.bounces[index] += 1;
            if disc.velocity.length() > self.speed_limit {
                self.end = now;
            }
        }
        changed.for_each(|(index, _)| self.foresee(index, now));
    }

    /// Queues each collision that a disc would have if nothing else came between.
    fn foresee(&mut self, disc: usize, now: f64) {
        let own = self.at(disc, now);
        let discs = self.neighbours[disc].iter().filter_map(|&index| {
            let other = self.at(index, now);
            let wait = time_to_contact(own.place - other.place, own.velocity - other.velocity)?;
            Some((wait, Obstacle::Disc(index, self.bounces[index])))
        });
        let walls = [(0, false), (0, true), (1, false), (1, true)].into_iter().filter_map(
            |(axis, is_far)| {
                let velocity = self.wall_velocity(axis, is_far);
                let (outward, wall) =
                    if is_far { (1.0, self.gas.size[axis] + velocity * now) } else { (-1.0, 0.0) };
                let (gap, closing) =
                    (outward * (wall - own.place[axis]), outward * (own.velocity[axis] - velocity));
                (closing > 0.0).then(|| (gap.max(0.0) / closing, Obstacle::Wall(axis, is_far)))
            },
        );
        let soon = discs.chain(walls).filter(|&(wait, _)| now + wait <= self.end);
        let collision = |(wait, with): (f64, Obstacle)| {
            Reverse(Collision {
                time_bits: (now + wait).to_bits(),
                disc,
                bounces: self.bounces[disc],
                with,
            })
        };
        let soon: Vec<_> = soon.map(collision).collect();
        self.queue.extend(soon);
    }
}
