//! A point on a damped spring to a moving target, which is a second-order low-pass filter:
//!
//! ```text
//! x″ = ω² (target − x) − 2ζω x′.
//! ```
//!
//! It smooths the input from a shaky hand, and makes flesh lag behind its bone.

use glam::DVec3;

/// The state of a point that follows a target.
#[derive(Debug, Clone, Copy)]
pub struct Follower {
    /// The position x, in metres.
    pub position: DVec3,
    /// The velocity x′, in m/s.
    pub velocity: DVec3,
    previous_target: DVec3,
}

impl Follower {
    /// A follower that is at rest on its target.
    pub fn new(position: DVec3) -> Self {
        Self { position, velocity: DVec3::ZERO, previous_target: position }
    }

    /// Advances by `dt` toward `target`, with the natural frequency `omega`, in rad/s, and the
    /// damping ratio `zeta`. It uses the trapezoidal rule, which is stable at any step and adds no
    /// damping.
    #[inline]
    pub fn follow(&mut self, target: DVec3, omega: f64, zeta: f64, dt: f64) {
        let mean_target = target.midpoint(self.previous_target);
        let spring_acceleration = omega * omega * (mean_target - self.position);

        // The implicit equation is linear, so it is solved directly for the step's mean velocity.
        let half_phase = omega * dt / 2.0;
        let mean_velocity = (self.velocity + dt / 2.0 * spring_acceleration)
            / (1.0 + 2.0 * zeta * half_phase + half_phase * half_phase);

        self.position += dt * mean_velocity;
        self.velocity = 2.0 * mean_velocity - self.velocity;
        self.previous_target = target;
    }
}
