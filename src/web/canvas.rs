//! Paints drawings on a 2D canvas.
//!
//! The canvas calls whose results are dropped here fail only on values that are not numbers.

use crate::bridge::JsResult;
use crate::pen::Pen;
use crate::webgl;
use draw::rasteriser::{Image, Target, rasterise_scene, rasterise_sprites, rasterise_triangles};
use draw::{Colour, Drawing, Heatmap, Label, NO_COLOUR, Paint, Painter, Rect, Rgba};
use draw::{Scene3d, Sprites, Style, TriangleBatch, text};
use glam::{DVec2, IVec2};
use lab::InputError;
use std::f64::consts::TAU;
use std::ops::Range;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// The most circles in one path. Browsers slow down sharply on a path with thousands.
const MAX_CIRCLES_PER_PATH: usize = 32;

/// The fewest sprites for which WebGL is used. A legend or a pair of atoms is rasterised in less
/// time than it takes to copy a whole frame from WebGL.
const MIN_SPRITES_FOR_WEBGL: usize = 17;

/// Triangles are antialiased by rasterising them at this many samples per pixel, along each axis.
const SUPERSAMPLING: f64 = 2.0;

/// The supersampling is reduced on a stage that would otherwise have more samples than this.
const MAX_SAMPLES: f64 = 1.5e6;

thread_local! {
    /// The canvas through which images reach a lab's canvas. Making one for each image is slow.
    static SCRATCH_CANVAS: Option<HtmlCanvasElement> = webgl::create_canvas();
}

/// How much time the software rasteriser may take.
#[derive(Clone, Copy, PartialEq)]
enum Quality {
    /// Motion hides jagged edges, so there is no supersampling. Light is computed at the vertices.
    Moving,
    /// Each CSS pixel is supersampled, and light and shadows are computed at each sample.
    Still,
    /// As when still, but each of the canvas's own pixels is supersampled, however many it has.
    Export,
}

pub struct CanvasPainter {
    context: CanvasRenderingContext2d,
    pen: Pen,
    /// The size of the canvas, in CSS pixels.
    size: DVec2,
    /// The canvas's own pixels per CSS pixel.
    pixel_ratio: f64,
    is_dark_theme: bool,
    /// The index of the run that is being painted, which selects its colour.
    run: usize,
    /// The size of the drawing that is being painted, in CSS pixels.
    frame_size: DVec2,
    quality: Quality,
}

impl CanvasPainter {
    /// Fills the canvas with the stage's colour, and returns a painter for it.
    pub fn cleared(canvas: &HtmlCanvasElement, is_dark_theme: bool) -> JsResult<Self> {
        let Some(context) = context_2d(canvas) else {
            let cause = text!("input.not_canvas", "must be a canvas that can be drawn on in 2D.");
            return Err(InputError::new("canvas", cause).into());
        };
        let pixels = DVec2::new(canvas.width().into(), canvas.height().into());
        // A canvas that is not in the page has no size in CSS pixels.
        let pixel_ratio = if canvas.client_width() > 0 {
            (pixels.x / f64::from(canvas.client_width())).max(0.01)
        } else {
            1.0
        };
        let size = pixels / pixel_ratio;
        let quality = Quality::Still;
        let painter = Self {
            context,
            pen: Pen::default(),
            size,
            pixel_ratio,
            is_dark_theme,
            run: 0,
            frame_size: size,
            quality,
        };

        painter.set_origin(DVec2::ZERO);
        painter.set_fill(Colour::Stage.into());
        painter.context.fill_rect(0.0, 0.0, size.x, size.y);
        painter.context.set_line_join("round");
        painter.context.set_line_cap("round");
        painter.context.set_text_baseline("middle");
        Ok(painter)
    }

    /// The whole canvas, in CSS pixels.
    pub fn area(&self) -> Rect {
        Rect::new(DVec2::ZERO, self.size)
    }

    /// Paints a drawing in the colours of `run`, with its top left corner at `origin`.
    pub fn paint_at(&mut self, drawing: &Drawing, run: usize, origin: DVec2) {
        self.quality = if drawing.frame.is_export {
            Quality::Export
        } else if drawing.frame.playback_speed > 0.0 || drawing.frame.is_draft {
            Quality::Moving
        } else {
            Quality::Still
        };
        self.frame_size = DVec2::new(drawing.frame.width, drawing.frame.height);
        self.run = run;
        self.set_origin(origin);
        self.paint(drawing);
    }

    fn set_origin(&self, origin: DVec2) {
        let scale = self.pixel_ratio;
        _ = self.context.set_transform(scale, 0.0, 0.0, scale, scale * origin.x, scale * origin.y);
    }

    fn rgba(&self, paint: Paint) -> Rgba {
        let [red, green, blue] = paint.rgb(self.run, self.is_dark_theme);
        let alpha = (paint.opacity * 255.0).round() as u8;
        [red, green, blue, alpha]
    }

    fn set_fill(&self, paint: Paint) {
        self.pen.set_fill(&self.context, self.rgba(paint));
    }

    /// Fills and strokes the current path.
    fn finish_path(&self, style: &Style) {
        if let Some(fill) = style.fill {
            self.set_fill(fill);
            self.context.fill();
        }
        if let Some(stroke) = style.stroke {
            self.pen.set_stroke(&self.context, self.rgba(stroke), style.dashed);
            self.context.set_line_width(style.width);
            self.context.stroke();
        }
    }

    /// The whole of the drawing, at `pixel_ratio` pixels per CSS pixel.
    fn target(&self, pixel_ratio: f64) -> Target {
        Target {
            run: self.run,
            is_dark_theme: self.is_dark_theme,
            pixel_ratio: pixel_ratio as f32,
            window: IVec2::ZERO..(self.frame_size * pixel_ratio).round().as_ivec2(),
        }
    }

    /// Paints what `rasterise` returns, at the resolution that suits the quality.
    fn paint_in_software(&self, rasterise: &dyn Fn(&Target) -> Image) {
        let affordable_ratio = (MAX_SAMPLES / self.size.element_product()).sqrt().max(1.0);
        let ratio = match self.quality {
            Quality::Moving => self.pixel_ratio.clamp(1.0, SUPERSAMPLING).min(affordable_ratio),
            Quality::Still => SUPERSAMPLING.min(affordable_ratio),
            Quality::Export => SUPERSAMPLING * self.pixel_ratio,
        };

        // Tiles meet without a seam only where they line up with the canvas's pixels.
        let target = self.target(ratio);
        if self.quality == Quality::Export {
            for window in target.tiles() {
                self.paint_image(&rasterise(&Target { window, ..target }), ratio);
            }
        } else {
            self.paint_image(&rasterise(&target), ratio);
        }
    }

    /// Paints an image that has `pixel_ratio` pixels per CSS pixel.
    fn paint_image(&self, image: &Image, pixel_ratio: f64) {
        if let Some(source) = canvas_from_pixels(&image.pixels, image.size.x) {
            self.copy_from(&source, image.size, image.origin, pixel_ratio);
        }
    }

    /// Copies the top left `size` pixels of another canvas to `destination`. Both are measured in
    /// that canvas's pixels, of which there are `pixel_ratio` per CSS pixel.
    fn copy_from(
        &self,
        source: &HtmlCanvasElement,
        size: IVec2,
        destination: IVec2,
        pixel_ratio: f64,
    ) {
        let [width, height] = size.as_dvec2().to_array();
        let [x, y] = (destination.as_dvec2() / pixel_ratio).to_array();
        _ = self
            .context
            .draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                source,
                0.0,
                0.0,
                width,
                height,
                x,
                y,
                width / pixel_ratio,
                height / pixel_ratio,
            );
    }
}

impl Painter for CanvasPainter {
    fn path(&mut self, points: &[DVec2], closed: bool, style: &Style) {
        self.context.begin_path();
        for point in points {
            self.context.line_to(point.x, point.y);
        }
        if closed {
            self.context.close_path();
        }
        self.finish_path(style);
    }

    fn circles(&mut self, centres: &[DVec2], radius: f64, style: &Style) {
        for batch in centres.chunks(MAX_CIRCLES_PER_PATH) {
            self.context.begin_path();
            for centre in batch {
                self.context.move_to(centre.x + radius, centre.y);
                _ = self.context.arc(centre.x, centre.y, radius, 0.0, TAU);
            }
            self.finish_path(style);
        }
    }

    fn sprites(&mut self, sprites: &Sprites) {
        let colours = sprites.colour_scale.lookup_table(self.run, self.is_dark_theme);
        let pixel_ratio = self.pixel_ratio as f32;
        let screen_size = (self.size * self.pixel_ratio).round().as_ivec2();

        let copy = |source: &HtmlCanvasElement| {
            self.copy_from(source, screen_size, IVec2::ZERO, self.pixel_ratio);
        };
        let is_painted = sprites.centres.len() >= MIN_SPRITES_FOR_WEBGL
            && webgl::try_paint_sprites(sprites, &colours, pixel_ratio, screen_size, copy);
        if !is_painted {
            let image = rasterise_sprites(sprites, &colours, pixel_ratio, screen_size);
            self.paint_image(&image, self.pixel_ratio);
        }
    }

    fn heatmap(&mut self, heatmap: &Heatmap) {
        let mut colours = heatmap.colour_scale.lookup_table(self.run, self.is_dark_theme);
        colours[usize::from(NO_COLOUR)] = Rgba::default();
        let pixels: Vec<_> =
            heatmap.colour_indices.iter().map(|&index| colours[usize::from(index)]).collect();
        let Some(source) = canvas_from_pixels(&pixels, heatmap.size.x) else { return };

        let [x, y] = heatmap.area.min.to_array();
        let [width, height] = heatmap.area.size().to_array();
        self.context.set_image_smoothing_enabled(heatmap.is_smooth);
        _ = self
            .context
            .draw_image_with_html_canvas_element_and_dw_and_dh(&source, x, y, width, height);
        self.context.set_image_smoothing_enabled(true);
    }

    fn triangles(&mut self, batches: &[TriangleBatch]) {
        self.paint_in_software(&|target| rasterise_triangles(batches, target));
    }

    fn scene_3d(&mut self, scene: &Scene3d) {
        let target = self.target(self.pixel_ratio);
        let copy = |source: &HtmlCanvasElement, tile: &Range<IVec2>| {
            self.copy_from(source, tile.end - tile.start, tile.start, self.pixel_ratio);
        };
        if webgl::try_paint_scene(scene, &target, self.quality == Quality::Moving, &copy) {
            return;
        }
        if self.quality == Quality::Moving {
            self.triangles(&scene.project());
        } else {
            self.paint_in_software(&|target| rasterise_scene(scene, target));
        }
    }

    fn label(&mut self, label: &Label) {
        self.pen.set_lettering(&self.context, label);
        self.set_fill(label.colour.into());
        _ = self.context.fill_text(label.text.as_str(), label.position.x, label.position.y);
    }
}

/// Whether a canvas is marked as one whose picture is for a file.
pub fn is_export(canvas: &HtmlCanvasElement) -> bool {
    canvas.has_attribute("data-export")
}

fn context_2d(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

/// Puts pixels on the scratch canvas. Put straight on the lab's, they would replace what is under
/// them and not be blended with it.
fn canvas_from_pixels(pixels: &[Rgba], width: i32) -> Option<HtmlCanvasElement> {
    let bytes = Clamped(pixels.as_flattened());
    let image = ImageData::new_with_u8_clamped_array(bytes, width as u32).ok()?;
    let canvas = SCRATCH_CANVAS.with(Clone::clone)?;
    // Setting a size allocates the pixels afresh, even if it is the same size.
    if canvas.width() != image.width() || canvas.height() != image.height() {
        canvas.set_width(image.width());
        canvas.set_height(image.height());
    }
    context_2d(&canvas)?.put_image_data(&image, 0.0, 0.0).ok()?;
    Some(canvas)
}
