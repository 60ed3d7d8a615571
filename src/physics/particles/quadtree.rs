//! Barnes and Hut's tree: from far enough away, a cell of many bodies pulls like one body at their
//! centre of mass. See Nature 324, 446 (1986).

use super::Bodies;
use super::gravitation::Law;
use glam::DVec2;
use std::ops::Range;

/// A cell with no more bodies than this is not split.
const FEW: usize = 4;
/// Bodies at one point could be split for ever.
const DEEPEST: u32 = 40;

#[derive(Debug, Clone, Copy)]
pub struct Body {
    /// Its number among the particles.
    pub index: usize,
    pub place: DVec2,
    pub mass: f64,
}

#[derive(Debug, Clone)]
pub struct Cell {
    pub middle: DVec2,
    pub side: f64,
    pub mass: f64,
    pub centre_of_mass: DVec2,
    /// Its part of the tree's bodies.
    pub ranks: Range<usize>,
    /// The first cell that is not inside this one.
    after: usize,
}

pub struct Quadtree {
    /// Each is followed by those inside it.
    pub cells: Vec<Cell>,
    /// Sorted so that each cell's lie together. A body's place in this list is its rank.
    pub bodies: Vec<Body>,
}

impl Quadtree {
    pub fn of(Bodies { x, masses, .. }: Bodies) -> Self {
        let bodies = (0..x.len()).map(|index| Body { index, place: x[index], mass: masses[index] });
        let mut tree = Self { cells: Vec::new(), bodies: bodies.collect() };
        // A power of two about the origin, so that the cells stand still while the bodies move.
        let reach = x.iter().map(|x| x.abs().max_element()).fold(1e-9, f64::max);
        tree.add_cell(DVec2::ZERO, 2.0 * libm::exp2(libm::log2(reach).ceil()), 0..x.len(), 0);
        tree
    }

    fn add_cell(&mut self, middle: DVec2, side: f64, ranks: Range<usize>, depth: u32) {
        if ranks.is_empty() {
            return;
        }
        let inside = &self.bodies[ranks.clone()];
        let mass: f64 = inside.iter().map(|body| body.mass).sum();
        let moment: DVec2 = inside.iter().map(|body| body.mass * body.place).sum();
        let centre_of_mass = if mass > 0.0 { moment / mass } else { middle };
        let own = self.cells.len();
        self.cells.push(Cell {
            middle,
            side,
            mass,
            centre_of_mass,
            ranks: ranks.clone(),
            after: 0,
        });
        if ranks.len() > FEW && depth < DEEPEST {
            for (row, y) in self.halve(ranks, 1, middle.y).into_iter().zip([-0.25, 0.25]) {
                for (quarter, x) in self.halve(row, 0, middle.x).into_iter().zip([-0.25, 0.25]) {
                    self.add_cell(middle + side * DVec2::new(x, y), side / 2.0, quarter, depth + 1);
                }
            }
        }
        self.cells[own].after = self.cells.len();
    }

    /// Brings the bodies that are below `border` on an axis before those that are not.
    fn halve(&mut self, ranks: Range<usize>, axis: usize, border: f64) -> [Range<usize>; 2] {
        let mut split = ranks.start;
        for rank in ranks.clone() {
            if self.bodies[rank].place[axis] < border {
                self.bodies.swap(rank, split);
                split += 1;
            }
        }
        [ranks.start..split, split..ranks.end]
    }

    /// Calls `visit(place, mass, cell)` for all that pulls on one body: each cell that spans less
    /// than `angle` as seen from there, and one by one the bodies that are too near for that.
    pub fn walk(&self, rank: usize, angle: f64, mut visit: impl FnMut(DVec2, f64, Option<&Cell>)) {
        let (own, mut next) = (self.bodies[rank].place, 0);
        while let Some(cell) = self.cells.get(next) {
            let is_far =
                cell.side * cell.side < angle * angle * own.distance_squared(cell.centre_of_mass);
            let is_leaf = cell.after == next + 1;
            if is_far && !cell.ranks.contains(&rank) {
                visit(cell.centre_of_mass, cell.mass, Some(cell));
                next = cell.after;
                continue;
            }
            if is_leaf {
                for other in cell.ranks.clone().filter(|&other| other != rank) {
                    visit(self.bodies[other].place, self.bodies[other].mass, None);
                }
            }
            next += 1;
        }
    }

    /// Calls `visit` for each later body within `reach` of one. A cell that is out of reach is passed
    /// over with all that it holds. Returns the number of cells and bodies that were looked at.
    pub fn for_each_near(&self, rank: usize, reach: f64, mut visit: impl FnMut(&Body)) -> usize {
        let (own, mut next, mut tests) = (self.bodies[rank].place, 0, 0);
        while let Some(cell) = self.cells.get(next) {
            let gap = ((own - cell.middle).abs() - cell.side / 2.0).max(DVec2::ZERO);
            let is_wanted = cell.ranks.end > rank + 1 && gap.length_squared() < reach * reach;
            if is_wanted && cell.after == next + 1 {
                let later = &self.bodies[cell.ranks.start.max(rank + 1)..cell.ranks.end];
                let is_near = |body: &&Body| body.place.distance_squared(own) < reach * reach;
                later.iter().filter(is_near).for_each(&mut visit);
                tests += later.len();
            }
            (next, tests) = (if is_wanted { next + 1 } else { cell.after }, tests + 1);
        }
        tests
    }

    pub fn acceleration(&self, law: Law, rank: usize, angle: f64) -> DVec2 {
        let (own, mut sum) = (self.bodies[rank].place, DVec2::ZERO);
        self.walk(rank, angle, |place, mass, _| sum += mass * law.pull(own - place));
        sum
    }

    /// For each angle, the root mean square of the error over that of the acceleration, and how many
    /// pulls a body takes. Both are found on at most `most` bodies, spread through the tree.
    pub fn errors_and_costs(&self, law: Law, angles: &[f64], most: usize) -> Vec<(f64, f64)> {
        let sample = (0..self.bodies.len()).step_by(self.bodies.len().div_ceil(most).max(1));
        let exact: Vec<_> = sample.map(|rank| (rank, self.acceleration(law, rank, 0.0))).collect();
        let size: f64 = exact.iter().map(|(_, a)| a.length_squared()).sum();
        let at_angle = |&angle: &f64| {
            let (mut error, mut pulls) = (0.0, 0.0);
            for &(rank, a) in &exact {
                error += self.acceleration(law, rank, angle).distance_squared(a);
                self.walk(rank, angle, |_, _, _| pulls += 1.0);
            }
            ((error / size.max(f64::MIN_POSITIVE)).sqrt(), pulls / exact.len() as f64)
        };
        angles.iter().map(at_angle).collect()
    }
}
