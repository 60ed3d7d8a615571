//! Laws and models. Each file opens with its equation, units and assumptions.

pub mod atoms;
pub mod cell_list;
pub mod gears;
pub mod ledger;
pub mod oscillator;
pub mod strobe;
