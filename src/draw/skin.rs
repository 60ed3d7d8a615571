//! Smooth surfaces in space. They are lit at their corners, and go into the [relief](super::relief).

use super::relief::{Corner, Patch};
use super::{Colour, Paint, Shading, Space};
use glam::{DAffine3, DMat3, DVec2, DVec3};
use std::f64::consts::{PI, TAU};

pub struct Skin<'a> {
    pub points: &'a [DVec3],
    /// Anticlockwise, seen from the front.
    pub triangles: &'a [[u32; 3]],
    pub shading: Shading,
    /// Of a triangle, at one of its points.
    pub shade: &'a dyn Fn(usize, usize) -> u8,
    /// How bright its highlights are, from 0 to 1.
    pub gloss: f64,
    /// Whether it is the skin of a solid, whose back is never seen.
    pub is_closed: bool,
}

impl<'a> Skin<'a> {
    pub fn plain(points: &'a [DVec3], triangles: &'a [[u32; 3]], paint: Paint) -> Self {
        Self {
            points,
            triangles,
            shading: Shading::Paints(vec![paint]),
            shade: &|_, _| 0,
            gloss: 0.12,
            is_closed: false,
        }
    }
}

/// Two triangles for each square between rows of `columns` points. The last column may join the first.
pub fn triangles_of_rows(columns: u32, rows: u32, is_round: bool) -> Vec<[u32; 3]> {
    let square = |(x, y): (u32, u32)| {
        let [a, b] = [x, (x + 1) % columns].map(|x| y * columns + x);
        [[a, b, b + columns], [a, b + columns, a + columns]]
    };
    let across = columns - u32::from(!is_round);
    (0..rows - 1).flat_map(|y| (0..across).map(move |x| (x, y))).flat_map(square).collect()
}

impl Space<'_> {
    fn corner(&self, point: DVec3, shade: u8, light: f64) -> Corner {
        let (at, nearness) =
            (self.camera.to_screen(point).as_vec2(), self.camera.depth(point).recip() as f32);
        Corner { at, nearness, shade, light: light as f32 }
    }

    /// Lambert's law, a little light from the sky, and Blinn's highlight.
    fn light(&self, normal: DVec3, gloss: f64) -> f64 {
        let (lamp, back) = (self.lamp(), self.camera.axes.z_axis);
        let glint =
            (0..4).fold(normal.dot((lamp + back).normalize()).max(0.0), |glint, _| glint * glint);
        0.3 * normal.dot(lamp) + 0.14 * normal.dot(back) - 0.3 + gloss * glint
    }

    pub fn skin(&mut self, skin: Skin) {
        let corners_of = |nodes: &[u32; 3]| nodes.map(|node| skin.points[node as usize]);
        let mut normals = vec![DVec3::ZERO; skin.points.len()];
        for (nodes, [a, b, c]) in skin.triangles.iter().map(|nodes| (nodes, corners_of(nodes))) {
            nodes.iter().for_each(|&node| normals[node as usize] += (b - a).cross(c - a));
        }
        let both_sides = |(&point, normal): (&DVec3, DVec3)| {
            [1.0, -1.0].map(|side| {
                self.corner(point, 0, self.light(side * normal.normalize_or_zero(), skin.gloss))
            })
        };
        let corners: Vec<_> = skin.points.iter().zip(normals).map(both_sides).collect();
        let mut triangles = Vec::with_capacity(skin.triangles.len());
        for (index, nodes) in skin.triangles.iter().enumerate() {
            let [a, b, c] = corners_of(nodes);
            let is_back = (b - a).cross(c - a).dot(self.camera.eye - a) < 0.0;
            let corner = |node: usize| Corner {
                shade: (skin.shade)(index, node),
                ..corners[node][usize::from(is_back)]
            };
            triangles.extend(
                (!is_back || !skin.is_closed).then(|| nodes.map(|node| corner(node as usize))),
            );
        }
        self.relief.push(Patch::new(skin.shading, triangles));
    }

    /// Straight down onto a floor at `height`, behind all other skins.
    pub fn shade_under(&mut self, points: &[DVec3], triangles: &[[u32; 3]], height: f64) {
        let flat: Vec<_> = points
            .iter()
            .map(|point| Corner { nearness: 0.0, ..self.corner(point.with_z(height), 0, 0.0) })
            .collect();
        let triangles =
            triangles.iter().map(|nodes| nodes.map(|node| flat[node as usize])).collect();
        self.relief.push(Patch::new(Shading::Paints(vec![Colour::Metal.tint(0.36)]), triangles));
    }

    /// What a lathe makes of an `outline` of [radius, z], from the bottom up, and then `placed`.
    pub fn lathe(&mut self, outline: &[DVec2], placed: DAffine3, paint: Paint) {
        let widest = outline.iter().map(|point| point.x).fold(0.0, f64::max)
            * placed.matrix3.x_axis.length();
        let sides =
            (4.0 * (widest * self.camera.scale(placed.translation)).sqrt()).clamp(6.0, 40.0) as u32;
        let ring = |&point: &DVec2| {
            (0..sides).map(move |side| {
                (point.x * DVec2::from_angle(TAU * f64::from(side) / f64::from(sides)))
                    .extend(point.y)
            })
        };
        let points: Vec<_> =
            outline.iter().flat_map(ring).map(|point| placed.transform_point3(point)).collect();
        let triangles = triangles_of_rows(sides, outline.len() as u32, true);
        self.skin(Skin { is_closed: true, ..Skin::plain(&points, &triangles, paint) });
    }

    pub fn ellipsoid(&mut self, centre: DVec3, axes: DMat3, paint: Paint) {
        let rings = (2.0 * (axes.z_axis.length() * self.camera.scale(centre)).sqrt())
            .clamp(4.0, 20.0) as u32;
        let outline: Vec<_> = (0..=rings)
            .map(|ring| DVec2::from_angle(PI * (f64::from(ring) / f64::from(rings) - 0.5)))
            .collect();
        self.lathe(&outline, DAffine3::from_mat3_translation(axes, centre), paint);
    }

    pub fn sphere(&mut self, centre: DVec3, radius: f64, paint: Paint) {
        self.ellipsoid(centre, DMat3::IDENTITY * radius, paint);
    }

    /// A rod with round ends, each of its own radius.
    pub fn limb(&mut self, [from, to]: [DVec3; 2], radii: [f64; 2], paint: Paint) {
        let (way, length) = (to - from).normalize_and_length();
        let cap = |end: usize| {
            (0..4).map(move |step| {
                let rim =
                    DVec2::from_angle(PI * (f64::from(step) / 6.0 + (end as f64 - 1.0) / 2.0));
                radii[end] * rim + DVec2::Y * length * end as f64
            })
        };
        let turn = glam::DQuat::from_rotation_arc(DVec3::Z, way);
        self.lathe(
            &cap(0).chain(cap(1)).collect::<Vec<_>>(),
            DAffine3::from_rotation_translation(turn, from),
            paint,
        );
    }

    /// Ribbons that face the eye. Each is its points, its shade and its width in pixels at its two ends.
    /// A fibre is brightest where it lies square to the lamp.
    pub fn strands(
        &mut self,
        strands: &mut dyn Iterator<Item = (&[DVec3], u8, [f64; 2])>,
        shading: Shading,
    ) {
        let (mut ribbons, shine) =
            (Vec::new(), (self.lamp() + self.camera.axes.z_axis).normalize());
        for (points, shade, [root, tip]) in strands {
            let edges = |i: usize| {
                let (before, after) =
                    (points[i.saturating_sub(1)], points[(i + 1).min(points.len() - 1)]);
                let slant = (after - before).normalize_or_zero().dot(shine);
                let glint = (0..3).fold(1.0 - slant * slant, |glint, _| glint * glint);
                let middle = self.corner(points[i], shade, 0.3 * glint - 0.16);
                let width = root + (tip - root) * i as f64 / (points.len() - 1) as f64;
                let across = (self.camera.to_screen(after) - self.camera.to_screen(before))
                    .perp()
                    .normalize_or_zero();
                [0.5, -0.5].map(|side| Corner {
                    at: middle.at + (side * width * across).as_vec2(),
                    ..middle
                })
            };
            let edges: Vec<_> = (0..points.len()).map(edges).collect();
            ribbons
                .extend(edges.windows(2).map(|two| [two[0][0], two[0][1], two[1][1], two[1][0]]));
        }
        self.relief.push(Patch::new(shading, ribbons));
    }
}
