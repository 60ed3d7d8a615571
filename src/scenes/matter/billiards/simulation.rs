//! One run of the hard discs: its step, and dragging its piston.

use super::Settings;
use crate::vessel::Vessel;
use draw::text;
use glam::DVec2;
use lab::{
    Draggable, Handle, Interruption, Params, Progress, Simulation, State, StepResult, values,
};
use physics::cell_list::SimulationBox;
use physics::hard_discs::gas::HardDiscGas;

pub const DISC_RADIUS: f64 = 0.5;

pub struct DiscsInBox {
    pub settings: Settings,
    pub gas: HardDiscGas,
}

impl DiscsInBox {
    pub fn vessel(&self) -> Vessel {
        let piston = self.gas.piston;
        let size = self.gas.system.box_size.with_y(piston.max_height);
        Vessel { bounds: SimulationBox { size, periodic: false }, piston, clearance: DISC_RADIUS }
    }
}

impl Simulation for DiscsInBox {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        let Settings { piston_height, piston_speed, dt, .. } = self.settings;
        if self.gas.step(piston_height, piston_speed, dt).is_err() {
            return Err(Interruption::Failed(text!(
                "billiards.too_busy",
                "One step had too many collisions to compute. Use a shorter sampling interval, or a slower piston."
            )));
        }
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    fn state(&self) -> State {
        let system = &self.gas.system;
        State::default()
            .with_numbers("box", system.box_size.to_array())
            .with_points("positions", system.discs.iter().map(|disc| disc.position))
            .with_points("velocities", system.discs.iter().map(|disc| disc.velocity))
    }
}

impl Draggable for DiscsInBox {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        if index == 0 { self.vessel().piston_handle() } else { None }
    }

    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        self.settings.piston_height = self.vessel().height_fraction_at(target);
    }

    fn dragged_params(&self, _handle: usize, target: DVec2) -> Params {
        values([("piston_height", self.vessel().height_fraction_at(target))])
    }
}
