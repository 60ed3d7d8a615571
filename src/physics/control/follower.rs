//! A point on a damped spring to a moving target: x″ = ω² (target − x) − 2ζω x′.
//! It smooths a shaky hand, and makes flesh lag behind its bone.

use glam::DVec3;

#[derive(Debug, Clone, Copy)]
pub struct Follower {
    pub x: DVec3,
    pub v: DVec3,
    target: DVec3,
}

impl Follower {
    pub fn at(x: DVec3) -> Self {
        Self { x, v: DVec3::ZERO, target: x }
    }

    /// By the trapezoidal rule, which is stable at any step and damps nothing by itself.
    pub fn follow(&mut self, target: DVec3, [omega, zeta]: [f64; 2], dt: f64) {
        let (pull, half) =
            (omega * omega * (target.midpoint(self.target) - self.x), omega * dt / 2.0);
        let mean_speed = (self.v + dt / 2.0 * pull) / (1.0 + 2.0 * zeta * half + half * half);
        *self = Self { x: self.x + dt * mean_speed, v: 2.0 * mean_speed - self.v, target };
    }
}
