//! What a student meets. A scene joins a model to parameters, probes, handles and pictures.

mod atoms;
mod gears;
mod oscillator;

use crate::lab::Scene;

/// The registry. The laws in `tests/native/laws.rs` hold for everything listed here.
pub static SCENES: &[&dyn Scene] =
    &[&oscillator::OscillatorScene, &atoms::AtomsScene, &gears::GearsScene];
