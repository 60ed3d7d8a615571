//! Starting positions on a triangular lattice, and a box that fits the lattice without strain.

use super::potential::WELL;
use glam::DVec2;

/// √3 / 2: the height of a row, in spacings.
pub const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// How far from square a box may be, in order to be filled exactly.
const LONGEST_ASPECT: f64 = 1.5;

/// That of the solid near its melting point, with no pressure on it.
pub const SLAB_DENSITY: f64 = 0.87;
/// Length over height.
const BAR_SHAPE: f64 = 2.4;

#[derive(Debug, Clone, Copy)]
pub struct Lattice {
    columns: usize,
    /// Even, so that the zigzag closes across a periodic edge.
    rows: usize,
    pub spacing: f64,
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

/// The box of [`slab`]: as high as the crystal, and as long as the density asks.
pub fn slab_box(atoms: usize, density: f64) -> DVec2 {
    let solid = Lattice::holding(atoms, density.max(SLAB_DENSITY)).size();
    solid.with_x(atoms as f64 / density / solid.y)
}

/// A crystal from the bottom of its box to the top, with two flat faces.
pub fn slab(atoms: usize, density: f64) -> Vec<DVec2> {
    let solid = Lattice::holding(atoms, density.max(SLAB_DENSITY));
    let shift = (slab_box(atoms, density) - solid.size()) / 2.0;
    solid.spread(atoms).into_iter().map(|site| site + shift).collect()
}

/// A bar with a notch in its upper side, in the middle of a box, if there is room for it.
pub fn bar(atoms: usize, size: DVec2) -> Option<Vec<DVec2>> {
    let rows = (atoms as f64 / BAR_SHAPE / ROW_HEIGHT).sqrt().ceil() as usize;
    // The second and third neighbours draw a crystal a little closer than a lone pair.
    let bar = Lattice { columns: (atoms + rows * rows / 80).div_ceil(rows), rows, spacing: 1.115 };
    let notch = bar.size() * DVec2::new(0.5, 1.0);
    let mut sites: Vec<_> = (0..bar.columns * rows).map(|site| bar.site(site)).collect();
    let depth = |site: &DVec2| (*site - notch).abs().dot(DVec2::new(2.0 * ROW_HEIGHT, 1.0));
    sites.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    let shift = (size - bar.size()) / 2.0;
    (shift.min_element() > 0.0).then(|| sites[..atoms].iter().map(|site| site + shift).collect())
}
