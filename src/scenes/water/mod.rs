//! Liquids with a surface.

pub mod drop;
mod limits;
mod look;
pub mod shape;
pub mod tank;

use crate::lab::{Choice, State};
use crate::numeric::grid::level_set::Transport;
use crate::physics::fields::flow::TwoFluids;

impl Choice for Transport {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::SemiLagrangian, "semi-lagrangian", "Semi-Lagrangian"),
        (Self::MacCormack, "maccormack", "MacCormack"),
        (Self::Weno, "weno", "WENO"),
    ];
}

/// At the cells' centres, row by row from the bottom.
fn state_of(fluids: &TwoFluids) -> State {
    let (fluid, h) = (&fluids.fluid, fluids.fluid.vessel.spacing());
    let along = |axis| fluid.layout().cells().map(move |cell| fluid.at_centre(cell)[axis]);
    State::default()
        .with_numbers("phi", fluids.phi.iter().map(|cells| cells * h))
        .with_numbers("u", along(0))
        .with_numbers("v", along(1))
}
