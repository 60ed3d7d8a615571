//! Quantities that have a value at every place.

pub mod channel;
pub mod flow;
pub mod line;
pub mod potential;
pub mod ripples;
pub mod stirring;
