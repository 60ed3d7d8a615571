//! What the module offers without an experiment.

use super::bridge::typed;
use crate::draw::{PALETTE, Swatch};
use crate::formats::{experiment, number};
use crate::lab::{Description, InputError, Param};
use crate::scenes::SCENES;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Catalog {
    scenes: Vec<Description>,
}

/// Every scene, described at its default parameters.
#[wasm_bindgen]
pub fn catalog() -> Ts<Catalog> {
    typed(&Catalog {
        scenes: SCENES.iter().map(|&scene| scene.description(&scene.defaults())).collect(),
    })
}

#[wasm_bindgen]
pub fn palette() -> Vec<Ts<Swatch>> {
    PALETTE.iter().map(typed).collect()
}

/// Reads a number as the lab's own fields do.
#[wasm_bindgen(js_name = readNumber)]
pub fn read_number(typed: &str) -> Result<f64, InputError> {
    Ok(number::read(typed)?)
}

/// The same, for a moment to run to.
#[wasm_bindgen(js_name = readTime)]
pub fn read_time(typed: &str) -> Result<f64, InputError> {
    Ok(Param::check_number(number::read(typed)?, [0.0, experiment::LATEST], false, "")?)
}

/// An experiment or a link as JSON text, checked and with its defaults filled in, but not started.
#[wasm_bindgen]
pub fn resolve(source: &str) -> Result<String, InputError> {
    let experiment = experiment::read(source, SCENES)?;
    Ok(experiment::write(&experiment, experiment.view.time))
}
