//! From world units, with y up, to pixels, with y down.

use glam::{DAffine2, DMat2, DVec2};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn new(min: impl Into<DVec2>, max: impl Into<DVec2>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub fn around(centre: DVec2, size: DVec2) -> Self {
        Self::new(centre - size / 2.0, centre + size / 2.0)
    }

    /// The smallest rectangle that holds all the points.
    pub fn holding(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self::new(DVec2::INFINITY, DVec2::NEG_INFINITY);
        points
            .into_iter()
            .fold(empty, |rect, point| Self::new(rect.min.min(point), rect.max.max(point)))
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    pub fn centre(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// Cuts it into `count` equal tiles, row by row, as large as can be for pictures of `aspect`.
    pub fn tiles(&self, count: usize, aspect: f64) -> Vec<Self> {
        let tile = |columns: usize| {
            self.size() / DVec2::new(columns as f64, count.div_ceil(columns) as f64)
        };
        let picture_height = |columns: &usize| tile(*columns).y.min(tile(*columns).x / aspect);
        let columns =
            (1..=count).max_by(|a, b| picture_height(a).total_cmp(&picture_height(b))).unwrap_or(1);
        let corner = |i: usize| {
            self.min + tile(columns) * DVec2::new((i % columns) as f64, (i / columns) as f64)
        };
        (0..count).map(|i| Self::new(corner(i), corner(i) + tile(columns))).collect()
    }

    pub fn corners(&self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Camera(DAffine2);

impl Camera {
    /// World units are pixels.
    pub const PIXELS: Self = Self(DAffine2::IDENTITY);

    /// Shows all of `world`, centred in `screen` and not stretched.
    pub fn fitting(world: Rect, screen: Rect) -> Self {
        Self::oriented(world, screen, DMat2::from_diagonal(DVec2::new(1.0, -1.0)))
    }

    /// The same, turned a quarter so that the world's x runs down the screen.
    pub fn fitting_downward(world: Rect, screen: Rect) -> Self {
        Self::oriented(world, screen, DMat2::from_cols(DVec2::Y, DVec2::X))
    }

    /// Fills `screen` with `world`, whose axes have nothing in common.
    pub fn stretching(world: Rect, screen: Rect) -> Self {
        let matrix = DMat2::from_diagonal(
            screen.size().max(DVec2::ONE) / world.size() * DVec2::new(1.0, -1.0),
        );
        Self(DAffine2::from_mat2_translation(matrix, screen.centre() - matrix * world.centre()))
    }

    fn oriented(world: Rect, screen: Rect, turn: DMat2) -> Self {
        let room = screen.size().max(DVec2::ONE);
        let matrix = turn * (room / (turn * world.size()).abs()).min_element();
        Self(DAffine2::from_mat2_translation(matrix, screen.centre() - matrix * world.centre()))
    }

    pub fn to_screen(&self, point: DVec2) -> DVec2 {
        self.0.transform_point2(point)
    }

    pub fn to_world(&self, pixel: DVec2) -> DVec2 {
        self.0.inverse().transform_point2(pixel)
    }

    /// The way that a direction of the world points on the screen.
    pub fn toward(&self, direction: DVec2) -> DVec2 {
        self.0.transform_vector2(direction).normalize_or_zero()
    }

    /// Pixels per world unit, along the axis that has more.
    pub fn scale(&self) -> f64 {
        self.0.matrix2.x_axis.length().max(self.0.matrix2.y_axis.length())
    }
}
