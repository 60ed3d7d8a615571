//! What a student meets. A scene joins a model to parameters, probes, handles and pictures.

mod gears;
mod matter;
mod oscillator;

use crate::lab::Scene;

/// The registry. The laws in `tests/native/laws.rs` hold for everything listed here.
pub static SCENES: &[&dyn Scene] = &[
    &oscillator::OscillatorScene,
    &matter::atoms::AtomsScene,
    &gears::GearsScene,
    &matter::dimer::DimerScene,
    &matter::billiards::BilliardsScene,
];
