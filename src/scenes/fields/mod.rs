//! Scenes on a grid.

pub mod flow;
pub mod line;
pub mod microchannel;
pub(super) mod painting;
pub(super) mod picture;
pub mod poisson;
pub mod ripples;
