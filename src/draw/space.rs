//! Drawing in three dimensions, by the painter's algorithm: everything is cut into small pieces,
//! which are lit, flattened to ordinary shapes, and painted from the farthest to the nearest.
//! Smooth skins are painted as one, over the floor and under all the other pieces.

use super::relief::Patch;
use super::{Colour, Drawing, Mesh, Paint, Perspective, Shape, Style, Text};
use glam::{DQuat, DVec2, DVec3};

/// Toward the lamp, in the camera's frame: above the viewer's left shoulder.
const LAMP: DVec3 = DVec3::new(-0.36, 0.8, 0.48);

pub struct Space<'a> {
    pub camera: Perspective,
    drawing: &'a mut Drawing,
    /// Each with its depth.
    pieces: Vec<(f64, Shape)>,
    pub(super) relief: Vec<Patch>,
}

impl Drawing {
    /// Draws a scene that fits in a ball, from where the view's orbit has put the eye.
    pub fn in_space(&mut self, centre: DVec3, radius: f64, draw: &dyn Fn(&mut Space)) {
        let camera = Perspective::fitting(centre, radius, self.orbit, self.screen(8.0));
        self.perspective = Some(camera);
        if self.frame.is_blind {
            return;
        }
        let mut space = Space { camera, drawing: self, pieces: Vec::new(), relief: Vec::new() };
        draw(&mut space);
        let mut pieces = space.pieces;
        pieces
            .extend((!space.relief.is_empty()).then_some((f64::MAX, Shape::Relief(space.relief))));
        // Pieces that tie stay as they came.
        pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.shapes.extend(pieces.into_iter().map(|(_, shape)| shape));
    }
}

impl Space<'_> {
    pub(super) fn lamp(&self) -> DVec3 {
        self.camera.axes * LAMP
    }

    /// Lambert's law: a facet is as bright as the cosine of its angle to the lamp.
    pub fn mesh(&mut self, mesh: &Mesh) {
        let lamp = self.lamp();
        for facet in &mesh.facets {
            let (centre, normal) = (facet.centre(), facet.normal());
            let facing = normal.dot(self.camera.eye - centre).signum();
            if mesh.is_closed && facing < 0.0 {
                continue;
            }
            let paint = facet.paint.lit(0.32 * facing * normal.dot(lamp) - 0.12);
            self.path(self.camera.depth(centre), &facet.corners, seamless(paint));
        }
    }

    /// A round, level grid, behind all else.
    pub fn floor(&mut self, centre: DVec3, radius: f64) {
        const LINES: i32 = 4;
        let style = Style::stroke(Colour::Metal.tint(0.4), 1.0);
        let on_floor = |point: DVec2| centre + radius * point.extend(0.0);
        let rim = Drawing::arc(DVec2::ZERO, 1.0, 0.0, std::f64::consts::TAU).map(on_floor);
        let disc = Style { fill: Some(Colour::Metal.tint(0.1)), ..style };
        self.path(f64::INFINITY, &rim.collect::<Vec<_>>(), disc);
        for offset in (1 - LINES..LINES).map(|line| f64::from(line) / f64::from(LINES)) {
            let ends =
                [-1.0, 1.0].map(|end| DVec2::new(offset, end * (1.0 - offset * offset).sqrt()));
            self.path(f64::INFINITY, &ends.map(on_floor), style);
            self.path(f64::INFINITY, &ends.map(|end| on_floor(end.perp())), style);
        }
    }

    /// Straight down onto a floor at `height`, which is a better cue to depth than the lamp's.
    pub fn shadow(&mut self, mesh: &Mesh, height: f64) {
        for facet in mesh.facets.iter().filter(|facet| !mesh.is_closed || facet.normal().z > 0.0) {
            let corners = facet.corners.map(|corner| corner.with_z(height));
            self.path(f64::MAX, &corners, seamless(Colour::Metal.tint(0.38)));
        }
    }

    /// Each stretch between two points is hidden or shown whole. `width` is in pixels.
    pub fn line(&mut self, points: &[DVec3], paint: Paint, width: f64) {
        for ends in points.windows(2) {
            let depth = self.camera.depth(ends[0].midpoint(ends[1]));
            self.path(depth, ends, Style::stroke(paint, width));
        }
    }

    /// A straight line that may pass behind things.
    pub fn rod(&mut self, from: DVec3, to: DVec3, paint: Paint, width: f64) {
        let points: [_; 13] = std::array::from_fn(|i| from.lerp(to, i as f64 / 12.0));
        self.line(&points, paint, width);
    }

    pub fn arrow(&mut self, from: DVec3, to: DVec3, colour: Colour) {
        let Some(way) = (to - from).try_normalize() else { return };
        let head = self.pixels(14.0, to).min(from.distance(to));
        let turn = DQuat::from_rotation_arc(DVec3::Z, way);
        let cone = Mesh::turned(&[[0.0, -head], [0.4 * head, -head], [0.0; 2]], 12, colour.into());
        self.rod(from, to - head * way, colour.into(), 2.5);
        self.mesh(&cone.moved(&|point| to + turn * point));
    }

    /// Shaded by ever smaller and brighter discs, which close in on the point that faces the lamp.
    pub fn ball(&mut self, centre: DVec3, radius: f64, paint: Paint) {
        let (middle, depth) = (self.camera.to_screen(centre), self.camera.depth(centre));
        // The eye sees a little less than half of a ball, and that looks larger than its waist.
        let waist = radius * self.camera.scale(centre);
        let size = waist / (1.0 - radius * radius / (depth * depth)).max(0.1).sqrt();
        let layers = (size / 3.0).clamp(3.0, 24.0) as u32;
        for inward in (0..layers).map(|layer| f64::from(layer) / f64::from(layers)) {
            let centres = vec![middle + 0.6 * size * inward * DVec2::new(LAMP.x, -LAMP.y)];
            let style = Style::fill(paint.lit(0.12 - 0.26 * (1.0 - inward) * (1.0 - inward)));
            if centres[0].is_finite() {
                self.pieces
                    .push((depth, Shape::Discs { centres, radius: size * (1.0 - inward), style }));
            }
        }
    }

    /// Left out if it is behind something that has been drawn so far.
    pub fn label(&mut self, at: DVec3, text: impl Into<Text>, colour: Colour) {
        let (pixel, depth) = (self.camera.to_screen(at), self.camera.depth(at));
        if pixel.is_finite()
            && !self.pieces.iter().any(|piece| piece.0 < depth && covers(&piece.1, pixel))
        {
            let flat = self.drawing.camera.to_world(pixel);
            self.drawing.label(flat, text).coloured(colour).bold();
        }
    }

    /// The world length that covers `count` pixels at a point.
    pub fn pixels(&self, count: f64, at: DVec3) -> f64 {
        count / self.camera.scale(at)
    }

    fn path(&mut self, depth: f64, points: &[DVec3], style: Style) {
        let points: Vec<_> = points.iter().map(|&point| self.camera.to_screen(point)).collect();
        if points.iter().all(|point| point.is_finite()) {
            self.pieces.push((depth, Shape::Path { points, closed: style.fill.is_some(), style }));
        }
    }
}

/// A painter smooths each edge, which would let the background through between two facets.
fn seamless(paint: Paint) -> Style {
    let fill = Style::fill(paint);
    if paint.opacity < 1.0 { fill } else { fill.outlined(paint, 0.8) }
}

/// Facets are convex, so a pixel inside one is on the same side of all its edges.
fn covers(shape: &Shape, pixel: DVec2) -> bool {
    match shape {
        Shape::Discs { centres, radius, .. } => centres[0].distance(pixel) < *radius,
        Shape::Path { points, closed: true, .. } => {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let mut sides = edges.map(|(&from, &to)| (to - from).perp_dot(pixel - from));
            sides.clone().any(|side| side > 0.0) != sides.any(|side| side < 0.0)
        }
        _ => false,
    }
}
