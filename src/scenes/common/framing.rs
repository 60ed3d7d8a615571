//! Aims a stage's camera at a part of the world, and shows its scale.

use draw::{Camera, Colour, Drawing, Rect, Style, figures};
use glam::DVec2;

/// Aims the camera so that `required` fits the stage, with a margin in pixels, at the scale of the
/// other runs. Returns all of the world that is then visible.
pub fn fit_view(drawing: &mut Drawing, required: Rect, margin: f64) -> Rect {
    drawing.camera = Camera::fit(drawing.shared_region(required), drawing.viewport(margin));
    let stage_corners = drawing.viewport(0.0).corners();
    Rect::bounding(stage_corners.map(|corner| drawing.camera.to_world(corner)))
}

/// Aims the camera as [`fit_view`] does, but puts any spare height above `required`, so that a floor
/// stays at the bottom of the stage.
pub fn fit_view_to_floor(drawing: &mut Drawing, required: Rect) -> Rect {
    let required = drawing.shared_region(required);
    let spare_below = required.min.y - fit_view(drawing, required, 0.0).min.y;
    let raised_corner = required.max + 2.0 * spare_below * DVec2::Y;
    fit_view(drawing, Rect::new(required.min, raised_corner), 0.0)
}

/// Draws a bar of a round length in the lower left corner of the `visible` part of the world.
pub fn draw_scale_bar(drawing: &mut Drawing, visible: Rect, unit: &'static str) {
    let length = figures::nice_ceiling(drawing.pixels_to_world(36.0));
    let left_end = visible.min + drawing.pixels_to_world(12.0);
    let right_end = left_end + length * DVec2::X;
    drawing.polyline([left_end, right_end], Style::stroke(Colour::Quiet, 1.5));

    let caption = drawing.quantity(length, unit);
    drawing.label(right_end, caption).offset_towards(DVec2::X).font_size = 11.0;
}
