//! The character's head. It is sculpted from a unit sphere, and its features are laid on its skin,
//! so that they move with the skin.
//!
//! A point of the skin is given by its _angles_: its longitude from the middle of the face, and its
//! latitude, in radians.

use super::loft::{MANY_SIDES, circle_sides};
use super::{SKIN_TONE, Section, draw_loft, placement_between, run_shade};
use crate::subdivision::subdivide_curve;
use draw::{Colour, Drawing3d, Material, Mesh, Paint, grid_triangles};
use glam::{DAffine3, DVec2, DVec3, DVec4, dvec2, dvec3, dvec4};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// The bottom of the sphere is sheared forward by this many radii, to make the jaw and the chin.
const JAW_SHEAR: f64 = 0.44;
/// The gap between successive layers of features, in radii.
const LAYER_GAP: f64 = 0.006;

/// A smooth swelling or hollow on each side of the face.
struct Bump {
    centre: DVec2,
    radii: DVec2,
    height: f64,
}

const EYE_SOCKET: Bump = Bump { centre: dvec2(0.42, 0.12), radii: dvec2(0.5, 0.34), height: -0.05 };
const CHEEK: Bump = Bump { centre: dvec2(0.62, -0.3), radii: dvec2(0.55, 0.45), height: 0.03 };
const JAW: Bump = Bump { centre: dvec2(1.1, -0.8), radii: dvec2(0.9, 0.5), height: 0.04 };

const NOSE: &[Section] = &[
    [-290, 0, 930, -930],
    [-290, 130, 1090, -800],
    [-190, 185, 1200, -780],
    [-60, 95, 1085, -800],
    [160, 70, 970, -800],
    [260, 0, 880, -880],
];
/// An ear, whose axis points outward, so that its rim surrounds a hollow.
const EAR: &[Section] = &[
    [-120, 60, 90, 90],
    [20, 165, 270, 230],
    [90, 165, 270, 230],
    [70, 100, 180, 140],
    [-10, 0, 0, 0],
];

/// The edge of the hair, once round the head from the nape. Each point has a longitude and a
/// latitude, and the relative thickness of the hair above it, in hundredths.
const HAIRLINE: [[i16; 3]; 16] = [
    [-314, -72, 70],
    [-230, -68, 70],
    [-190, 18, 100],
    [-152, 34, 110],
    [-128, -25, 70],
    [-118, 40, 120],
    [-85, 60, 140],
    [-55, 90, 80],
    [-20, 72, 160],
    [60, 62, 180],
    [116, 42, 140],
    [128, -25, 80],
    [152, 34, 110],
    [190, 18, 100],
    [230, -68, 70],
    [314, -72, 70],
];

/// The relative thickness of the hair at the crown.
const CROWN_THICKNESS: f64 = 0.55;

/// A shape on the face's +x side, or in its middle, between two arcs that meet at its ends. All
/// sizes are angles.
struct Feature {
    centre: DVec2,
    half_width: f64,
    /// The heights of the middles of the lower and the upper arc, above the centre.
    arcs: [f64; 2],
    /// The rise for each unit of longitude away from the middle of the face.
    slope: f64,
    paint: Paint,
}

const fn feature(centre: [f64; 2], half_width: f64, arcs: [f64; 2], paint: Paint) -> Feature {
    Feature { centre: DVec2::from_array(centre), half_width, arcs, slope: 0.0, paint }
}

const WHITE: Paint = Paint { colour: Colour::Cloud, ..run_shade(0.6) };
const BLACK: Paint = run_shade(-0.85);
const HAIR: Paint = run_shade(-0.55);

/// The white, the iris, the pupil, the glint and the lashes of an eye, and its brow. Each lies on
/// top of those before it.
const EYE: [Feature; 6] = [
    feature([0.42, 0.07], 0.2, [-0.085, 0.125], WHITE),
    feature([0.4, 0.088], 0.103, [-0.1, 0.1], run_shade(-0.35)),
    feature([0.4, 0.088], 0.058, [-0.058, 0.058], BLACK),
    feature([0.43, 0.118], 0.024, [-0.024, 0.024], WHITE),
    feature([0.425, 0.07], 0.215, [0.105, 0.142], BLACK),
    Feature { slope: -0.06, ..feature([0.42, 0.33], 0.26, [0.015, 0.08], HAIR) },
];

/// The lips, and the line between them.
const MOUTH: [Feature; 2] = [
    feature([0.0, -0.52], 0.34, [-0.085, 0.05], run_shade(0.27)),
    feature([0.0, -0.52], 0.39, [-0.015, 0.006], HAIR),
];

/// A head in a scene.
pub struct Head<'a> {
    /// The map from the unit sphere to the ellipsoid that the top of the head lies on.
    pub placement: DAffine3,
    /// The thickness of the hair, in radii. At zero the head is bald.
    pub hair_thickness: f64,
    /// How far the skin has moved in the scene, at given angles. Without it, the face smiles.
    pub displacement: Option<&'a dyn Fn(DVec2) -> DVec3>,
}

impl Head<'_> {
    pub fn draw(&self, space: &mut Drawing3d) {
        let (skin, _) = self.skin(space);
        space.mesh(&skin, Material::solid(SKIN_TONE));
        self.draw_features(space);
    }

    /// The mesh of the skin, and the angles of its vertices.
    pub fn skin(&self, space: &Drawing3d) -> (Mesh, Vec<DVec2>) {
        let columns = self.segments(space);
        let rows = columns * 3 / 4;
        let mut angles = Vec::new();
        for row in 0..=rows {
            for column in 0..columns {
                // The columns are closer together on the face than behind it.
                let s = 2.0 * f64::from(column) / f64::from(columns) - 1.0;
                let longitude = PI * s * (0.7 + 0.3 * s * s);
                angles.push(dvec2(longitude, PI * f64::from(row) / f64::from(rows) - FRAC_PI_2));
            }
        }

        let vertices: Vec<_> = angles.iter().map(|&angles| self.point(angles, 0.0)).collect();
        let mut mesh = Mesh::new(vertices, grid_triangles(columns, rows + 1, true));
        mesh.is_closed = true;
        (mesh, angles)
    }

    /// Draws all but the skin: the eyes, the ears, the nose, the mouth and the hair.
    pub fn draw_features(&self, space: &mut Drawing3d) {
        for side in [-1.0, 1.0] {
            self.draw_layers(&EYE, side, space);

            let root = dvec3(1.01 * side, 0.06, -0.06);
            let ear = placement_between(root, root + dvec3(0.8 * side, -0.6, 0.0), DVec3::Z);
            draw_loft(EAR, &(self.placement * ear), SKIN_TONE, space);
        }
        self.draw_layers(&MOUTH, 1.0, space);

        let mut nose = self.placement;
        nose.translation += self.displacement_at(DVec2::ZERO);
        draw_loft(NOSE, &nose, SKIN_TONE, space);

        if self.hair_thickness > 0.0 {
            self.draw_hair(space);
        }
    }

    /// The point in the scene that is some `height` above the skin, in radii.
    pub fn point(&self, angles: DVec2, height: f64) -> DVec3 {
        let mut radius = 1.0 + height;
        for bump in [EYE_SOCKET, CHEEK, JAW] {
            let offset = (angles.with_x(angles.x.abs()) - bump.centre) / bump.radii;
            let falloff = (1.0 - offset.length_squared()).max(0.0);
            radius += bump.height * falloff * falloff;
        }

        let longitude = DVec2::from_angle(angles.x);
        let latitude = DVec2::from_angle(angles.y);
        let mut point = radius * (-latitude.x * longitude.perp()).extend(latitude.y);

        let below_centre = point.z.min(0.0);
        point.y -= JAW_SHEAR * below_centre * below_centre;
        self.placement.transform_point3(point) + self.displacement_at(angles)
    }

    fn displacement_at(&self, angles: DVec2) -> DVec3 {
        self.displacement.map_or(DVec3::ZERO, |displacement| displacement(angles))
    }

    /// The number of columns in the mesh of the skin.
    fn segments(&self, space: &Drawing3d) -> u32 {
        circle_sides(&self.placement, 1.0, space).max(12)
    }

    /// Draws features one on top of another, on the `side` of +x (1) or of −x (−1).
    fn draw_layers(&self, features: &[Feature], side: f64, space: &mut Drawing3d) {
        const ROWS: u32 = 3;
        /// The curvature of a smiling mouth, in 1/rad.
        const SMILE: f64 = 0.7;

        // In a hollow, the flat triangles of the skin lie above its true surface.
        let skin_step = TAU / f64::from(self.segments(space));
        let mut height = 0.15 * skin_step * skin_step;
        let columns = self.segments(space) / 3;

        for feature in features {
            height += LAYER_GAP;
            let is_smiling = feature.centre.x == 0.0 && self.displacement.is_none();
            let curvature = if is_smiling { SMILE } else { 0.0 };

            let mut vertices = Vec::new();
            for row in 0..ROWS {
                let [lower, upper] = feature.arcs;
                let arc = lower + (upper - lower) * f64::from(row) / f64::from(ROWS - 1);
                for column in 0..=columns {
                    let on_circle = DVec2::from_angle(PI * f64::from(column) / f64::from(columns));
                    let x = -feature.half_width * on_circle.x;
                    let y = arc * on_circle.y + (feature.slope * side + curvature * x) * x;
                    let angles = feature.centre * dvec2(side, 1.0) + dvec2(x, y);
                    vertices.push(self.point(angles, height));
                }
            }
            let mut mesh = Mesh::new(vertices, grid_triangles(columns + 1, ROWS, false));
            mesh.is_closed = true;
            space.mesh(&mesh, Material::solid(feature.paint));
        }
    }

    /// Draws the hair as a cap, which rises steeply from the hairline.
    fn draw_hair(&self, space: &mut Drawing3d) {
        let control_point = |[longitude, latitude, thickness]: [i16; 3]| -> DVec4 {
            dvec4(longitude.into(), latitude.into(), thickness.into(), 0.0) / 100.0
        };
        let mut hairline = subdivide_curve(&HAIRLINE.map(control_point));
        let rows = self.segments(space) / 2 - 2;
        if self.segments(space) >= MANY_SIDES && !space.is_draft {
            hairline = subdivide_curve(&hairline);
        }
        hairline.pop();

        let mut vertices = Vec::new();
        for row in 0..=rows {
            // The first two rows are close together, which gives the hair an edge.
            let to_crown = (f64::from(row) - 0.7).max(0.0) / (f64::from(rows) - 0.7);
            let swelling = (10.0 * to_crown).sqrt().min(1.0);
            for edge in &hairline {
                let latitude = edge.y + to_crown * (FRAC_PI_2 - edge.y);
                let thickness = self.hair_thickness
                    * (edge.z + to_crown * to_crown * (CROWN_THICKNESS - edge.z));
                vertices.push(self.point(dvec2(edge.x, latitude), swelling * thickness));
            }
        }
        let mut mesh = Mesh::new(vertices, grid_triangles(hairline.len() as u32, rows + 1, true));
        mesh.is_closed = true;
        space.mesh(&mesh, Material::solid(HAIR));
    }
}
