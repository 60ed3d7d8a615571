//! The edge goes with the flow if every value of φ does: ∂φ/∂t + u·∇φ = 0.

use super::MIRRORS;
use crate::numeric::Ode;
use crate::numeric::grid::advection::Shift;
use crate::numeric::grid::{Field, tuned};
use crate::numeric::runge_kutta::SHU_OSHER;
use glam::IVec2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transport {
    SemiLagrangian,
    MacCormack,
    /// Of fifth order in space and third in time. It is stable up to about a cell in a step.
    Weno,
}

pub fn carry(phi: &mut Field, shift: &Shift, scheme: Transport) {
    if scheme == Transport::Weno {
        SHU_OSHER.step(&mut Drift(shift), 0.0, 1.0, &mut phi.values, &mut Vec::new());
    } else {
        let mut blurred = tuned::look_back(phi, shift);
        blurred.fill_ghosts(MIRRORS);
        let is_sharpened = scheme == Transport::MacCormack;
        *phi = if is_sharpened { tuned::sharpen(phi, &blurred, shift) } else { blurred };
    }
    phi.fill_ghosts(MIRRORS);
}

/// −u·∇φ in each cell, with time counted in steps.
struct Drift<'a>(&'a Shift);

impl Ode for Drift<'_> {
    fn derivative(&mut self, _t: f64, phi: &[f64], rate: &mut [f64]) {
        rate.fill(0.0);
        let mut rises = Vec::new();
        for (axis, speeds) in self.0.iter().enumerate() {
            let layout = speeds.layout;
            let (count, step) = (layout.size[axis] as usize, layout.step(axis));
            for line in 0..layout.size[1 - axis] {
                let first = layout.index(line * IVec2::AXES[1 - axis]);
                let cells = (first..).step_by(step).take(count);
                // Beyond the box φ is level.
                rises.clear();
                rises.extend([0.0; 3]);
                rises.extend(cells.clone().skip(1).map(|i| phi[i] - phi[i - step]));
                rises.extend([0.0; 3]);
                for (i, d) in cells.zip(rises.windows(6)) {
                    let upwind = match speeds[i] {
                        0.0 => continue,
                        ..0.0 => [d[5], d[4], d[3], d[2], d[1]],
                        _ => [d[0], d[1], d[2], d[3], d[4]],
                    };
                    rate[i] -= speeds[i] * weno(upwind);
                }
            }
        }
    }
}

/// A slope from five differences, of which the first lies furthest upwind. Each run of three gives
/// an estimate. Where φ is smooth they blend to fifth order; one that spans a kink gets next to no
/// weight. Jiang and Peng, SIAM J. Sci. Comput. 21, 2126 (2000).
#[inline(always)]
fn weno([a, b, c, d, e]: [f64; 5]) -> f64 {
    let weight = |ideal: f64, bend: f64, tilt: f64| {
        let roughness = 13.0 / 12.0 * bend * bend + tilt * tilt / 4.0 + 1e-6;
        ideal / (roughness * roughness)
    };
    let far = weight(0.1, a - 2.0 * b + c, a - 4.0 * b + 3.0 * c);
    let middle = weight(0.6, b - 2.0 * c + d, b - d);
    let near = weight(0.3, c - 2.0 * d + e, 3.0 * c - 4.0 * d + e);
    let blend = far * (2.0 * a - 7.0 * b + 11.0 * c)
        + middle * (5.0 * c + 2.0 * d - b)
        + near * (2.0 * c + 5.0 * d - e);
    blend / (6.0 * (far + middle + near))
}
