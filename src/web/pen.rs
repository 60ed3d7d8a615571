//! Sets the styles of a 2D canvas, and skips those that it has already.
//!
//! Each style crosses to JavaScript as a string, which the browser must then parse. That costs more
//! than drawing a small shape does.

use crate::bridge::to_js;
use draw::{Align, FONT, Label, Rgba};
use std::cell::Cell;
use web_sys::CanvasRenderingContext2d;

/// The lengths of a dash and of the gap after it, in pixels.
const DASHES: [u8; 2] = [4, 4];

/// The styles that have been set on one context. Nothing else may set them while it is in use.
#[derive(Default)]
pub struct Pen {
    fill: Cell<Option<Rgba>>,
    stroke: Cell<Option<Rgba>>,
    is_dashed: Cell<Option<bool>>,
    /// The weight and the size.
    font: Cell<Option<(u32, f64)>>,
    align: Cell<Option<Align>>,
}

/// Stores a value, and returns whether it differs from the one before.
fn update<T: Copy + PartialEq>(kept: &Cell<Option<T>>, value: T) -> bool {
    kept.replace(Some(value)) != Some(value)
}

fn css_colour(colour: Rgba) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour))
}

impl Pen {
    pub fn set_fill(&self, context: &CanvasRenderingContext2d, colour: Rgba) {
        if update(&self.fill, colour) {
            context.set_fill_style_str(&css_colour(colour));
        }
    }

    pub fn set_stroke(&self, context: &CanvasRenderingContext2d, colour: Rgba, is_dashed: bool) {
        if update(&self.stroke, colour) {
            context.set_stroke_style_str(&css_colour(colour));
        }
        if update(&self.is_dashed, is_dashed) {
            let dashes: &[u8] = if is_dashed { &DASHES } else { &[] };
            _ = context.set_line_dash(&to_js(&dashes));
        }
    }

    /// Sets the font and the alignment of a label.
    pub fn set_lettering(&self, context: &CanvasRenderingContext2d, label: &Label) {
        if update(&self.font, (label.font_weight(), label.font_size)) {
            context.set_font(&format!("{} {}px {FONT}", label.font_weight(), label.font_size));
        }
        if update(&self.align, label.align) {
            context.set_text_align(match label.align {
                Align::Left => "left",
                Align::Centre => "center",
                Align::Right => "right",
            });
        }
    }
}
