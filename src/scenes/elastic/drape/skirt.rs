//! A mannequin of ellipsoids, and the pattern of a skirt for it. The skirt has two layers, and each
//! layer has a front panel and a back panel. Lengths are in metres.

use super::settings::Settings;
use crate::cloth_surface::Panel;
use glam::{DVec2, DVec3, dvec2, dvec3};
use physics::elastic::{Obstacle, RestMesh, Stretch};

/// The height at which the waist is sewn. It is above the hips, so that the skirt closes without
/// stretching over them, and then slides down.
const WAIST_HEIGHT: f64 = 1.08;
/// The width of a panel at the waist.
const WAIST_WIDTH: f64 = 0.39;
/// The upper layer flares by this fraction more than the lower, so that it lies outside.
const EXTRA_FLARE: f64 = 0.35;

struct Layer {
    /// The length from the waist to the hem.
    length: f64,
    /// How far in front of the mannequin's axis, and behind it, the flat panels start.
    initial_distance: f64,
}

/// The lower layer, and then the upper.
const LAYERS: [Layer; 2] = [
    Layer { length: 0.56, initial_distance: 0.19 },
    Layer { length: 0.34, initial_distance: 0.22 },
];

/// The numbers of nodes in the panels.
pub struct SkirtGrid {
    /// The number across every panel, which is odd.
    pub columns: u32,
    /// The number down a panel of each layer.
    pub rows: [u32; 2],
}

impl SkirtGrid {
    pub fn new(settings: &Settings) -> Self {
        let resolution = f64::from(settings.resolution);
        Self {
            columns: (2 * settings.resolution / 3) | 1,
            rows: LAYERS.map(|layer| (layer.length * resolution * 0.9) as u32 + 1),
        }
    }

    /// The front and the back of the lower layer, and then those of the upper.
    pub fn panels(&self) -> [Panel; 4] {
        [0, 0, 1, 1].map(|layer| Panel { columns: self.columns, rows: self.rows[layer] })
    }

    /// The index of a node in the whole skirt. `side` is 0 for the front panel and 1 for the back.
    fn node(&self, layer: usize, side: u32, row: u32, column: u32) -> u32 {
        let rows_in_earlier_layers = if layer == 0 { 0 } else { 2 * self.rows[0] };
        (rows_in_earlier_layers + side * self.rows[layer] + row) * self.columns + column
    }
}

pub fn mannequin() -> Vec<Obstacle> {
    let ellipsoid = |centre, radii| Obstacle::Ellipsoid { centre, radii };
    let hips = ellipsoid(dvec3(0.0, 0.0, 0.91), dvec3(0.175, 0.13, 0.15));
    let waist = ellipsoid(dvec3(0.0, 0.0, 1.14), dvec3(0.122, 0.09, 0.28));
    let chest = ellipsoid(dvec3(0.0, -0.005, 1.29), dvec3(0.16, 0.105, 0.125));
    let neck = ellipsoid(dvec3(0.0, 0.0, 1.44), dvec3(0.04, 0.04, 0.08));
    let head = ellipsoid(dvec3(0.0, -0.005, 1.56), dvec3(0.075, 0.088, 0.105));

    let mut parts = vec![hips, waist, chest, neck, head];
    for leg_x in [-0.085, 0.085] {
        let thigh = ellipsoid(dvec3(leg_x, 0.0, 0.68), dvec3(0.082, 0.088, 0.3));
        let calf = ellipsoid(dvec3(leg_x, 0.005, 0.27), dvec3(0.05, 0.055, 0.25));
        let foot = ellipsoid(dvec3(leg_x, -0.04, 0.025), dvec3(0.04, 0.1, 0.03));
        parts.extend([thigh, calf, foot]);
    }
    parts
}

/// The mesh of all four panels, and their first positions, in which each stands flat beside the
/// mannequin.
pub fn panels(settings: &Settings) -> (RestMesh, Vec<DVec3>) {
    let grid = SkirtGrid::new(settings);
    let mut mesh = RestMesh::default();
    let mut x = Vec::new();
    for (index, layer) in LAYERS.iter().enumerate() {
        // A panel is a sector of an annulus, so it wraps into half a cone.
        let lower_angle = (settings.flare - 1.0) * WAIST_WIDTH / LAYERS[0].length;
        let sector_angle = lower_angle * (1.0 + EXTRA_FLARE * index as f64);
        let inner_radius = WAIST_WIDTH / sector_angle;
        let panel = RestMesh::grid(grid.columns, grid.rows[index], &|uv| {
            let radius = inner_radius + uv.y * layer.length;
            let direction = DVec2::from_angle(sector_angle * (0.5 - uv.x)).perp();
            radius * direction - dvec2(0.0, inner_radius)
        });

        for y in [-layer.initial_distance, layer.initial_distance] {
            mesh.append(&panel);
            x.extend(panel.embed(&|rest| dvec3(rest.x, y, WAIST_HEIGHT - rest.y)));
        }
    }
    (mesh, x)
}

/// The springs that sew the panels together. Each is at rest when the panels are at `x`.
pub fn stitches(settings: &Settings, x: &[DVec3], stiffness: f64) -> Vec<Stretch<2>> {
    let grid = SkirtGrid::new(settings);
    let mut stitches = Vec::new();
    let mut sew = |a: u32, b: u32| {
        stitches.push(Stretch::spring([a, b], x[a as usize].distance(x[b as usize]), stiffness));
    };

    // Sew the front of each layer to its back, down both sides.
    for layer in 0..2 {
        for row in 0..grid.rows[layer] {
            for column in [0, grid.columns - 1] {
                sew(grid.node(layer, 0, row, column), grid.node(layer, 1, row, column));
            }
        }
    }

    // Sew the lower layer to the upper, round the waist.
    for column in 0..grid.columns {
        for side in 0..2 {
            sew(grid.node(0, side, 0, column), grid.node(1, side, 0, column));
        }
    }
    stitches
}
