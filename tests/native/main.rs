//! Everything that runs without a browser. One program, so that it links once.
#![cfg(not(target_arch = "wasm32"))]

mod architecture;
mod atoms;
mod clock;
mod gears;
mod input;
mod integrators;
mod laws;
mod oscillator;
mod records;
mod support;
