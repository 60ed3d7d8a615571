//! A hand in a fluid: a soft patch that drags the fluid toward its own velocity.

use glam::DVec2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paddle {
    pub centre: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    /// How quickly the fluid at its centre catches up with it, in 1/s.
    pub grip: f64,
}

impl Paddle {
    pub fn at_rest(centre: DVec2, radius: f64, grip: f64) -> Self {
        Self { centre, velocity: DVec2::ZERO, radius, grip }
    }

    /// The share of the difference in velocity that the fluid at a place makes up in `dt`.
    pub fn share(&self, at: DVec2, dt: f64) -> f64 {
        match 1.0 - ((at - self.centre) / self.radius).length_squared() {
            ..=0.0 => 0.0,
            nearness => -libm::expm1(-self.grip * nearness * nearness * dt),
        }
    }

    pub fn follow(&mut self, hand: DVec2, top_speed: f64, dt: f64) {
        self.velocity = chase(self.centre, hand, top_speed, dt);
        self.centre += dt * self.velocity;
    }
}

/// The velocity with which a thing follows the hand. A hand can jump, and a thing in a fluid cannot.
pub fn chase(from: DVec2, to: DVec2, top_speed: f64, dt: f64) -> DVec2 {
    ((to - from) / dt.max(0.06)).clamp_length_max(top_speed)
}
