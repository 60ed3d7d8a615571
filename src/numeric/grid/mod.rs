//! Fields on a square grid, and the solvers that work on them.

pub mod advection;
mod field;
mod layout;
pub mod level_set;
pub mod poisson;
pub mod row;
pub mod tuned;

pub use field::{Edge, Field, largest};
pub use layout::{LANES, Layout};
