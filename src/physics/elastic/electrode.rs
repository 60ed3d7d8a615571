//! A conductor at a voltage V over an electrode. Each patch is a parallel-plate capacitor, and with
//! its battery has the energy −ε A V² / 2z. So it is pulled down with ε A V² / 2z².
//!
//! Lengths are in µm and forces in µN. The electrode is the plane z = 0.

use super::{Energy, Linear};
use glam::DVec3;

/// Of air, in µN/V².
pub const PERMITTIVITY: f64 = 8.854e-6;

pub struct Electrode {
    pub voltage: f64,
    /// The area that each node stands for.
    pub areas: Vec<f64>,
    /// Stops keep the nodes this far off. Nearer, the pull is taken to grow no more.
    pub nearest: f64,
}

impl Electrode {
    fn strength(&self) -> f64 {
        PERMITTIVITY * self.voltage * self.voltage / 2.0
    }
}

impl Energy for Electrode {
    fn stored(&self, x: &[DVec3]) -> f64 {
        let each = |(x, area): (&DVec3, &f64)| {
            let z = x.z.max(self.nearest);
            -area * (2.0 * z - x.z) / (z * z)
        };
        self.strength() * x.iter().zip(&self.areas).map(each).sum::<f64>()
    }

    /// Its stiffness is negative, which is the cause of the snap, and so is left out.
    fn linearise(&self, x: &[DVec3], sum: &mut Linear) {
        for ((force, x), area) in sum.force.iter_mut().zip(x).zip(&self.areas) {
            let z = x.z.max(self.nearest);
            force.z -= self.strength() * area / (z * z);
        }
    }
}

/// The voltage that holds a rigid plate on a spring at some `travel` into its `gap`.
pub fn holding_voltage(stiffness: f64, area: f64, gap: f64, travel: f64) -> f64 {
    (gap - travel) * (2.0 * stiffness * travel / (PERMITTIVITY * area)).sqrt()
}
