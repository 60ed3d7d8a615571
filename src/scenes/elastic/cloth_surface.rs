//! The smooth surface that is drawn for a cloth, by Catmull–Clark subdivision of its grid of nodes.

use draw::{Mesh, grid_triangles};
use glam::DVec3;
use physics::elastic::Obstacle;
use scenes_common::subdivision::ControlGrid;

/// A cloth is subdivided until it has at least this many nodes.
const MIN_NODES: usize = 1000;
/// The surface is kept this far from obstacles, in metres, so that they do not poke through its
/// flat triangles.
const CLEARANCE: f64 = 0.01;

/// A rectangular piece of a cloth, by its numbers of nodes. The nodes are stored row by row.
#[derive(Clone, Copy)]
pub struct Panel {
    pub columns: u32,
    pub rows: u32,
}

/// A square of the simulated grid.
#[derive(Clone, Copy)]
pub struct Square {
    pub panel: usize,
    pub column: u32,
    pub row: u32,
}

pub struct ClothSurface {
    pub mesh: Mesh,
    /// The strain at each vertex.
    pub strains: Vec<f64>,
    /// For each pair of triangles, the simulated square that it is part of.
    squares: Vec<Square>,
}

impl ClothSurface {
    /// The surface of some `panels`, whose nodes are at `x`, one panel after another. `strains` has
    /// a value for each node, or is empty if the strain is not shown. The surface stays outside the
    /// `obstacles`. A draft is not subdivided.
    pub fn new(
        panels: &[Panel],
        x: &[DVec3],
        strains: &[f64],
        obstacles: &[Obstacle],
        is_draft: bool,
    ) -> Self {
        let mut levels = 0;
        while !is_draft && x.len() << (2 * levels) < MIN_NODES {
            levels += 1;
        }

        let mut surface =
            Self { mesh: Mesh::new([], []), strains: Vec::new(), squares: Vec::new() };
        let mut first_node = 0;
        for (index, panel) in panels.iter().enumerate() {
            let nodes = first_node..first_node + (panel.columns * panel.rows) as usize;
            first_node = nodes.end;

            let points = nodes.map(|node| x[node].extend(*strains.get(node).unwrap_or(&0.0)));
            let mut grid =
                ControlGrid { points: points.collect(), columns: panel.columns as usize };
            for _ in 0..levels {
                grid = grid.subdivided();
                keep_clear_of(obstacles, &mut grid);
            }
            surface.append(index, &grid, levels);
        }
        surface
    }

    /// Adds the `grid` of one panel, which has been subdivided `levels` times.
    fn append(&mut self, panel: usize, grid: &ControlGrid, levels: u32) {
        let columns = grid.columns as u32;
        let rows = grid.rows() as u32;
        let first = self.mesh.vertices.len() as u32;
        let triangles = grid_triangles(columns, rows, false);
        self.mesh.triangles.extend(triangles.iter().map(|corners| corners.map(|i| first + i)));
        self.mesh.vertices.extend(grid.points.iter().map(|point| point.truncate()));
        self.strains.extend(grid.points.iter().map(|point| point.w));

        for row in 0..rows - 1 {
            for column in 0..columns - 1 {
                self.squares.push(Square { panel, column: column >> levels, row: row >> levels });
            }
        }
    }

    /// The simulated square that a triangle is part of.
    pub fn square_of(&self, triangle: usize) -> Square {
        self.squares[triangle / 2]
    }
}

/// Moves a grid's points out of the obstacles. Subdivision cuts corners, so the surface would
/// otherwise sink into a sharp edge.
fn keep_clear_of(obstacles: &[Obstacle], grid: &mut ControlGrid) {
    for obstacle in obstacles {
        for point in &mut grid.points {
            let (distance, normal) = obstacle.distance_and_normal(point.truncate());
            *point += (CLEARANCE - distance).max(0.0) * normal.extend(0.0);
        }
    }
}
