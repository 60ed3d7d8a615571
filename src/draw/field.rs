//! Pictures of what has a value at every place: colour, with its key, and arrows.

use super::{Camera, Colour, ColourMap, Drawing, Rect, Shading, Shape, Style, Text};
use glam::{DVec2, IVec2, dvec2, ivec2};

/// A rectangle of coloured cells.
#[derive(Debug, Clone, PartialEq)]
pub struct Sheet {
    /// In pixels.
    pub area: Rect,
    pub size: IVec2,
    /// Row by row, from the top. A cell with [`NO_SHADE`](super::NO_SHADE) is clear.
    pub shades: Vec<u8>,
    pub shading: Shading,
    /// Whether the colours blend from one cell to the next.
    pub is_smooth: bool,
}

/// Pixels from one arrow to the next.
const ARROW_SPACING: f64 = 22.0;

impl Drawing {
    /// Fills `world` with `size` cells, counted from its bottom left.
    pub fn sheet(
        &mut self,
        world: Rect,
        size: IVec2,
        shading: Shading,
        is_smooth: bool,
        shade: impl Fn(IVec2) -> u8,
    ) {
        if self.frame.is_blind {
            return;
        }
        let mut shades = Vec::with_capacity(size.element_product() as usize);
        for y in (0..size.y).rev() {
            shades.extend((0..size.x).map(|x| shade(ivec2(x, y))));
        }
        let area = Rect::holding(world.corners().map(|corner| self.camera.to_screen(corner)));
        self.shapes.push(Shape::Sheet(Sheet { area, size, shades, shading, is_smooth }));
    }

    /// The key to a sheet: a bar at the foot of the frame, with what its ends mean.
    pub fn colour_bar(&mut self, shading: Shading, [low, high]: [Text; 2]) {
        let world = std::mem::replace(&mut self.camera, Camera::PIXELS);
        // A stage in space has a hint in its lower left corner.
        let across = if self.perspective.is_some() { 0.68 } else { 0.5 };
        let middle =
            dvec2(self.frame.width * across, self.frame.height - Self::LEGEND_HEIGHT / 2.0);
        let bar = Rect::around(middle, dvec2((self.frame.width / 4.0).min(120.0), 8.0));
        let shade = |cell: IVec2| ColourMap::shade(f64::from(cell.x) / 31.0);
        self.sheet(bar, ivec2(32, 1), shading, true, shade);
        self.polygon(bar.corners(), Style::stroke(Colour::Metal, 1.0));
        self.label(middle.with_x(bar.min.x), low).beside(DVec2::NEG_X);
        self.label(middle.with_x(bar.max.x), high).beside(DVec2::X);
        self.camera = world;
    }

    /// Evenly spaced arrows. A `vector` of length 1 reaches the next one, and none reaches further.
    pub fn arrows(&mut self, world: Rect, colour: Colour, vector: &dyn Fn(DVec2) -> DVec2) {
        let spacing = self.pixels(ARROW_SPACING);
        let counts = (world.size() / spacing).round().max(DVec2::ONE);
        for y in 0..counts.y as u32 {
            for x in 0..counts.x as u32 {
                let at = world.min + world.size() * (dvec2(x.into(), y.into()) + 0.5) / counts;
                let half = vector(at).clamp_length_max(1.0) * spacing / 2.0;
                if half.length() > 0.04 * spacing {
                    let (tip, back) = (at + half, -half.clamp_length_max(0.2 * spacing));
                    let barbs = [0.6, -0.6].map(|side| tip + back + side * back.perp());
                    let style = Style::stroke(colour.faded(0.7), 1.1);
                    self.line([at - half, tip, barbs[0], tip, barbs[1]], style);
                }
            }
        }
    }
}
