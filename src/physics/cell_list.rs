//! Finding the pairs within reach of each other, at a cost in proportion to the particles.
//!
//! The box is cut into cells at least one reach wide, so a particle's partners are all in its own
//! cell or the eight around it. See Allen and Tildesley, *Computer Simulation of Liquids*, ch. 5.

use glam::{DVec2, IVec2};

/// More partners than this for each particle means that they lie on top of each other. A search
/// stops there, or its cost would grow as the square of their number.
pub const MOST_PARTNERS: usize = 64;

/// Half of the eight neighbours. The other half meet this cell from their side.
const FORWARD: [IVec2; 4] =
    [IVec2::new(1, 0), IVec2::new(-1, 1), IVec2::new(0, 1), IVec2::new(1, 1)];

/// A box with one corner at the origin.
#[derive(Debug, Clone, Copy)]
pub struct Container {
    pub size: DVec2,
    pub periodic: bool,
}

impl Container {
    pub fn area(&self) -> f64 {
        self.size.element_product()
    }

    /// The copy of a point that lies in the box.
    pub fn wrap(&self, point: DVec2) -> DVec2 {
        let laps = (point / self.size).floor();
        if self.periodic { point - self.size * laps } else { point }
    }

    /// a − b, by the shortest way round.
    #[inline]
    pub fn separation(&self, a: DVec2, b: DVec2) -> DVec2 {
        let d = a - b;
        if !self.periodic || d.abs().cmple(self.size / 2.0).all() {
            return d;
        }
        d - self.size * (d / self.size + 0.5).floor()
    }
}

/// A particle's number, and its place in the box.
type Member = (usize, DVec2);

#[derive(Clone)]
pub struct CellList {
    container: Container,
    reach: f64,
    grid: IVec2,
    /// Cell c holds `sorted[starts[c]..starts[c + 1]]`.
    starts: Vec<usize>,
    /// Cell by cell.
    sorted: Vec<Member>,
}

impl CellList {
    /// A periodic box must be at least twice `reach` across.
    pub fn new(container: Container, reach: f64, particles: usize) -> Self {
        // A thin gas gets larger cells, so that empty ones never outnumber the particles by much.
        let most_cells = 4.0 * particles as f64;
        let width = reach.max((container.area() / most_cells).sqrt());
        let count = |side: f64| match (side / width).min(most_cells) as i32 {
            // With two cells, the one to the left would also be the one to the right.
            ..3 => 1,
            count => count,
        };
        let grid = IVec2::new(count(container.size.x), count(container.size.y));
        let starts = vec![0; grid.element_product() as usize + 1];
        Self { container, reach, grid, starts, sorted: vec![(0, DVec2::ZERO); particles] }
    }

    /// Sorts the particles into their cells, by counting.
    pub fn fill(&mut self, points: impl Iterator<Item = DVec2> + Clone) {
        let (container, grid) = (self.container, self.grid);
        let placed = points.map(move |point| {
            let point = container.wrap(point);
            let cell = cell_of(point / container.size, grid);
            ((cell.y * grid.x + cell.x) as usize, point)
        });
        self.starts.fill(0);
        placed.clone().for_each(|(cell, _)| self.starts[cell] += 1);
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        // Each entry now marks its cell's end; filling backward brings it to the start.
        for (particle, (cell, point)) in placed.enumerate() {
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell]] = (particle, point);
        }
    }

    /// Calls `visit(i, j, xᵢ − xⱼ)` once for each pair within reach, or gives up and returns false
    /// if there are too many.
    pub fn for_each_pair(&self, mut visit: impl FnMut(usize, usize, DVec2)) -> bool {
        let mut found = 0;
        for cell in self.cells() {
            let own = self.members(cell);
            let neighbours = FORWARD.map(|offset| self.members(cell + offset));
            for (place, &(i, point)) in own.iter().enumerate() {
                for others in [&own[place + 1..]].into_iter().chain(neighbours) {
                    self.meet(point, others, |j, d| {
                        visit(i, j, d);
                        found += 1;
                    });
                }
                if found > MOST_PARTNERS * self.sorted.len() {
                    return false;
                }
            }
        }
        true
    }

    /// Calls `visit(j, point − xⱼ)` for each particle within reach of a point in the box.
    pub fn for_each_near(&self, point: DVec2, mut visit: impl FnMut(usize, DVec2)) {
        let cell = cell_of(point / self.container.size, self.grid);
        for offset in FORWARD.into_iter().flat_map(|offset| [offset, -offset]).chain([IVec2::ZERO])
        {
            self.meet(point, self.members(cell + offset), &mut visit);
        }
    }

    /// Calls `visit` with the particles of each cell that has any, and with those of it and the eight around it.
    pub fn for_each_cell(&self, mut visit: impl FnMut(&[Member], [&[Member]; 9])) {
        for cell in self.cells().filter(|&cell| !self.members(cell).is_empty()) {
            let near = |i: usize| self.members(cell + IVec2::new(i as i32 % 3, i as i32 / 3) - 1);
            visit(self.members(cell), std::array::from_fn(near));
        }
    }

    pub fn cell_size(&self) -> DVec2 {
        self.container.size / self.grid.as_dvec2()
    }

    /// How many distances a search for all pairs measures.
    pub fn tests(&self) -> usize {
        let in_cell = |cell: IVec2| {
            let own = self.members(cell).len();
            let ahead: usize =
                FORWARD.iter().map(|&offset| self.members(cell + offset).len()).sum();
            own * ahead + own * own.saturating_sub(1) / 2
        };
        self.cells().map(in_cell).sum()
    }

    fn cells(&self) -> impl Iterator<Item = IVec2> {
        (0..self.grid.y).flat_map(|y| (0..self.grid.x).map(move |x| IVec2::new(x, y)))
    }

    #[inline(always)]
    fn meet(&self, point: DVec2, others: &[Member], mut visit: impl FnMut(usize, DVec2)) {
        for &(j, other) in others {
            let d = self.container.separation(point, other);
            if d.length_squared() < self.reach * self.reach {
                visit(j, d);
            }
        }
    }

    fn members(&self, cell: IVec2) -> &[Member] {
        let along = |index: i32, count: i32| match self.container.periodic && count > 1 {
            true => Some(index.rem_euclid(count)),
            false => (0..count).contains(&index).then_some(index),
        };
        let (Some(x), Some(y)) = (along(cell.x, self.grid.x), along(cell.y, self.grid.y)) else {
            return &[];
        };
        let cell = (y * self.grid.x + x) as usize;
        &self.sorted[self.starts[cell]..self.starts[cell + 1]]
    }
}

fn cell_of(share_of_box: DVec2, grid: IVec2) -> IVec2 {
    (share_of_box * grid.as_dvec2()).as_ivec2().clamp(IVec2::ZERO, grid - 1)
}
