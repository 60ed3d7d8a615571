//! Starting positions on a triangular lattice, and a box that fits the lattice without strain.

use super::lennard_jones::WELL;
use glam::DVec2;

/// √3 / 2: the height of a row, in spacings.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// How far from square a box may be, in order to be filled exactly.
const LONGEST_ASPECT: f64 = 1.5;

#[derive(Debug, Clone, Copy)]
pub struct Lattice {
    columns: usize,
    /// Even, so that the zigzag closes across a periodic edge.
    rows: usize,
    spacing: f64,
}

impl Lattice {
    /// The nearly square lattice with the fewest sites to spare, in an area of atoms / density.
    pub fn holding(atoms: usize, density: f64) -> Self {
        let shapes = (1..=atoms.isqrt() + 1).map(|pairs| (atoms.div_ceil(2 * pairs), 2 * pairs));
        // First not too long, then fewest sites, then squarest.
        let badness = |&(columns, rows): &(usize, usize)| {
            let aspect = columns as f64 / (rows as f64 * ROW_HEIGHT);
            let skew = aspect.max(1.0 / aspect);
            (skew.max(LONGEST_ASPECT), columns * rows, skew)
        };
        let best = shapes
            .reduce(|best, shape| if badness(&shape) < badness(&best) { shape } else { best });
        let (columns, rows) = best.expect("there is at least one shape");
        let area_per_site = atoms as f64 / density / (columns * rows) as f64;
        Self { columns, rows, spacing: (area_per_site / ROW_HEIGHT).sqrt() }
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.columns as f64, self.rows as f64 * ROW_HEIGHT) * self.spacing
    }

    fn site(&self, index: usize) -> DVec2 {
        let (row, column) = (index / self.columns, index % self.columns);
        let shift = if row % 2 == 0 { 0.25 } else { 0.75 };
        DVec2::new(column as f64 + shift, (row as f64 + 0.5) * ROW_HEIGHT) * self.spacing
    }

    /// Atoms all over the box, with any spare sites spread evenly among them.
    pub fn spread(&self, atoms: usize) -> Vec<DVec2> {
        let sites = (self.columns * self.rows) as u64;
        (0..atoms as u64).map(|atom| self.site((atom * sites / atoms as u64) as usize)).collect()
    }

    /// A round crystal at its natural spacing in the middle of the box, if there is room for one.
    pub fn crystal(&self, atoms: usize) -> Option<Vec<DVec2>> {
        let room = self.size().min(DVec2::splat(2.0 * (atoms as f64).sqrt() + 2.0)) / WELL;
        let patch =
            Self { columns: room.x as usize, rows: (room.y / ROW_HEIGHT) as usize, spacing: WELL };
        let offsets =
            (0..patch.columns * patch.rows).map(|site| patch.site(site) - patch.size() / 2.0);
        let mut distances: Vec<f64> = offsets.clone().map(DVec2::length_squared).collect();
        distances.sort_unstable_by(f64::total_cmp);
        let edge = *distances.get(atoms - 1)?;
        let inner = offsets.clone().filter(|offset| offset.length_squared() < edge);
        let rim = offsets.filter(|offset| offset.length_squared() == edge);
        Some(inner.chain(rim).take(atoms).map(|offset| self.size() / 2.0 + offset).collect())
    }
}
