//! Things that move by rules of their own.

pub mod flock;
pub mod sight;
pub mod tree;
mod tuned;
pub mod vehicle;
