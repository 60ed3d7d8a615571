//! The linear oscillator in closed form: equilibrium, plus a forced swing, plus a free motion
//! that makes the start come out right. None of it holds for a stiffening spring.

use super::gauges::SETTLED;
use super::{Moment, Oscillator};
use glam::DVec2;
use libm::{cos, exp, expm1, log, sin, sincos};
use std::f64::consts::PI;

/// Closer to undamped resonance than this, the steady swing is too large to subtract accurately.
const RESONANT: f64 = 1e-9;

impl Oscillator {
    /// The motion at time `t` that passes through `start`.
    pub fn exact(&self, start: Moment, t: f64) -> Moment {
        let (forced_then, forced_now) = (self.forced(start.t), self.forced(t));
        let (x, v) = self.free(start.x - forced_then.x, start.v - forced_then.v, t - start.t);
        Moment { t, x: x + forced_now.x, v: v + forced_now.v }
    }

    /// Free motion from (x, v), a time t later. `kick` is the response to a unit velocity.
    fn free(&self, x: f64, v: f64, t: f64) -> (f64, f64) {
        let [slow, fast] = self.roots();
        let (kick, keeps_x, keeps_v) = if slow.y > 0.0 {
            let decay = exp(slow.x * t);
            let (kick, swing) = (decay * sin(slow.y * t) / slow.y, decay * cos(slow.y * t));
            (kick, swing - slow.x * kick, swing + slow.x * kick)
        } else {
            // (e^(slow t) − e^(fast t)) / gap, written to stay exact as the roots meet.
            let gap = slow.x - fast.x;
            let kick = exp(slow.x * t) * if gap > 0.0 { -expm1(-gap * t) / gap } else { t };
            (kick, exp(slow.x * t) - slow.x * kick, exp(fast.x * t) + slow.x * kick)
        };
        (x * keeps_x + v * kick, v * keeps_v - x * kick * self.stiffness / self.mass)
    }

    /// One solution under gravity and the drive.
    fn forced(&self, t: f64) -> Moment {
        let (rest, omega) = (self.equilibrium(), self.drive.frequency);
        if self.drive.force == 0.0 {
            return Moment { t, x: rest, v: 0.0 };
        }
        let (sine, cosine) = sincos(self.drive.angle(t));
        let stiffness = self.dynamic_stiffness(omega);
        if stiffness.length() < RESONANT * self.stiffness {
            let growth = self.drive.force / (2.0 * self.mass * omega);
            return Moment {
                t,
                x: rest + growth * t * sine,
                v: growth * (sine + omega * t * cosine),
            };
        }
        // F e^(iθ) divided by the complex stiffness.
        let inverse = DVec2::new(stiffness.x, -stiffness.y) / stiffness.length_squared();
        let swing = self.drive.force * inverse.rotate(DVec2::new(cosine, sine));
        Moment { t, x: rest + swing.x, v: -omega * swing.y }
    }

    /// The bound A e^(−γt) on an underdamped free swing about the equilibrium.
    pub fn envelope(&self, start: Moment, t: f64) -> f64 {
        let [root, _] = self.roots();
        let x = start.x - self.equilibrium();
        let amplitude = DVec2::new(x, (start.v - root.x * x) / root.y).length();
        amplitude * exp(root.x * (t - start.t))
    }

    /// How long a damped mass let go from rest takes to come within 2% for good.
    pub fn exact_settling_time(&self) -> f64 {
        let [root, _] = self.roots();
        let decay_time = log(SETTLED) / root.x;
        // It crosses the band's edge once between the last peak outside and the peak after.
        let (mut outside, mut inside) = if root.y > 0.0 {
            let half_period = PI / root.y;
            let last_peak = (decay_time / half_period).floor() * half_period;
            (last_peak, last_peak + half_period)
        } else {
            (0.0, 2.0 * decay_time)
        };
        let side = self.free(1.0, 0.0, outside).0.signum();
        for _ in 0..50 {
            let middle = (outside + inside) / 2.0;
            if side * self.free(1.0, 0.0, middle).0 > SETTLED {
                outside = middle
            } else {
                inside = middle
            }
        }
        inside
    }
}
