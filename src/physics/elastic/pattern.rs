//! A flat shape cut into triangles, as it lies at rest.

use glam::{DMat2, DVec2, DVec3, dvec2};
use std::f64::consts::TAU;

#[derive(Debug, Clone, Default)]
pub struct Pattern {
    pub rest: Vec<DVec2>,
    /// Anticlockwise.
    pub triangles: Vec<[u32; 3]>,
}

/// Where a triangle takes the pattern's two axes: to Σ uᵢ xᵢ, and to Σ vᵢ xᵢ.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub nodes: [u32; 3],
    pub u: [f64; 3],
    pub v: [f64; 3],
    pub area: f64,
}

/// An edge between two triangles.
#[derive(Debug, Clone, Copy)]
pub struct Joint {
    /// Its ends, and the far corners on its left and its right.
    pub nodes: [u32; 4],
    pub triangles: [usize; 2],
}

impl Frame {
    /// The weights for any direction of the pattern.
    pub fn along(&self, way: DVec2) -> [f64; 3] {
        [0, 1, 2].map(|i| way.x * self.u[i] + way.y * self.v[i])
    }
}

impl Pattern {
    /// Rows of nodes, at the `place` of each share of the width and the height. The diagonals
    /// alternate, so that it folds no more easily one way than the other.
    pub fn grid([columns, rows]: [u32; 2], place: &dyn Fn(DVec2) -> DVec2) -> Self {
        let share = |node: u32| {
            dvec2((node % columns).into(), (node / columns).into())
                / dvec2((columns - 1).into(), (rows - 1).into())
        };
        let square = |(x, y): (u32, u32)| {
            let [a, b, c, d] = [0, 1, columns + 1, columns].map(|corner| y * columns + x + corner);
            if (x + y).is_multiple_of(2) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
        };
        let squares = (0..rows - 1).flat_map(|y| (0..columns - 1).map(move |x| (x, y)));
        Self {
            rest: (0..columns * rows).map(|node| place(share(node))).collect(),
            triangles: squares.flat_map(square).collect(),
        }
    }

    /// A rectangle from the origin, in `layers` of triangles that are as near equilateral as will fit.
    pub fn rectangle(size: DVec2, layers: u32) -> Self {
        let across = (size.x / size.y * f64::from(layers) * 0.75_f64.sqrt()).round().max(1.0);
        let row = |row: u32| {
            let inner = (1..across as u32 + row % 2)
                .map(move |i| (f64::from(i) - f64::from(row % 2) / 2.0) / across);
            let shares = [0.0].into_iter().chain(inner).chain([1.0]);
            shares
                .map(|share| (share, size * dvec2(share, f64::from(row) / f64::from(layers))))
                .collect()
        };
        Self::stitched((0..=layers).map(row).collect(), false)
    }

    /// Rings round the origin, one `gap` apart, each with six more nodes than the last.
    pub fn disc(gap: f64, rings: u32) -> Self {
        let ring = |ring: u32| {
            let (count, radius) = ((6 * ring).max(1), gap * f64::from(ring));
            let shares = (0..count).map(|i| f64::from(i) / f64::from(count));
            shares.map(|share| (share, radius * DVec2::from_angle(-TAU * share))).collect()
        };
        Self::stitched((0..=rings).map(ring).collect(), true)
    }

    /// Zips each row to the next. A node comes with how far along its row it is, from 0 to 1.
    fn stitched(rows: Vec<Vec<(f64, DVec2)>>, is_closed: bool) -> Self {
        let (mut pattern, mut below) = (Self::default(), Vec::<(f64, u32)>::new());
        for row in rows {
            let mut above: Vec<_> =
                row.iter().map(|node| node.0).zip(pattern.rest.len() as u32..).collect();
            above.extend((is_closed && row.len() > 1).then_some((1.0, above[0].1)));
            pattern.rest.extend(row.iter().map(|node| node.1));
            let (mut low, mut high) = (0, 0);
            let middle_of_next = |row: &[(f64, u32)], i: usize| {
                row.get(i + 1).map_or(f64::INFINITY, |next| row[i].0 + next.0)
            };
            while !below.is_empty() && (low + 1 < below.len() || high + 1 < above.len()) {
                let (a, b) = (below[low].1, above[high].1);
                let is_low_next = middle_of_next(&below, low) < middle_of_next(&above, high);
                *if is_low_next { &mut low } else { &mut high } += 1;
                pattern.triangles.push([
                    a,
                    if is_low_next { below[low].1 } else { above[high].1 },
                    b,
                ]);
            }
            below = above;
        }
        pattern
    }

    /// Adds another piece, and returns the number that its first node gets.
    pub fn append(&mut self, piece: &Self) -> u32 {
        let first = self.rest.len() as u32;
        self.rest.extend(&piece.rest);
        self.triangles.extend(piece.triangles.iter().map(|nodes| nodes.map(|node| first + node)));
        first
    }

    pub fn laid(&self, place: &dyn Fn(DVec2) -> DVec3) -> Vec<DVec3> {
        self.rest.iter().map(|&rest| place(rest)).collect()
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        self.triangles.iter().map(|&nodes| {
            let [a, b, c] = nodes.map(|node| self.rest[node as usize]);
            let sides = DMat2::from_cols(b - a, c - a);
            let [u, v] = sides.inverse().to_cols_array_2d().map(|[b, c]| [-b - c, b, c]);
            Frame { nodes, u, v, area: sides.determinant().abs() / 2.0 }
        })
    }

    /// Each triangle gives a third of itself to each corner.
    pub fn masses(&self, density: f64) -> Vec<f64> {
        let mut masses = vec![0.0; self.rest.len()];
        for frame in self.frames() {
            frame
                .nodes
                .iter()
                .for_each(|&node| masses[node as usize] += density * frame.area / 3.0);
        }
        masses
    }

    pub fn joints(&self) -> Vec<Joint> {
        // From each node, the edges that have been met from one side: their end, corner and triangle.
        let (mut open, mut joints) = (vec![Vec::new(); self.rest.len()], Vec::new());
        for (triangle, &[a, b, c]) in self.triangles.iter().enumerate() {
            for [from, to, left] in [[a, b, c], [b, c, a], [c, a, b]] {
                match open[to as usize].iter().find(|&&(end, _, _)| end == from) {
                    Some(&(_, right, other)) => joints.push(Joint {
                        nodes: [from, to, left, right],
                        triangles: [triangle, other],
                    }),
                    None => open[from as usize].push((to, left, triangle)),
                }
            }
        }
        joints
    }
}

/// At each node, a third of the areas of its triangles, each along its own normal.
pub fn facings(triangles: &[[u32; 3]], x: &[DVec3]) -> Vec<DVec3> {
    let mut facings = vec![DVec3::ZERO; x.len()];
    for nodes in triangles {
        let [a, b, c] = nodes.map(|node| x[node as usize]);
        nodes.iter().for_each(|&node| facings[node as usize] += (b - a).cross(c - a) / 6.0);
    }
    facings
}
