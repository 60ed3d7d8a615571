//! Inverse kinematics of a flat arm: the angles that put its hand on a target. Each angle is measured
//! from the link before. See Buss, "Introduction to inverse kinematics" (2004).

use super::skeleton::bend_for;
use super::{Place, Skeleton};
use glam::{DMat2, DQuat, DVec2};
use std::f64::consts::{PI, TAU};

/// The most that a joint turns in one step of a Jacobian's method, in radians.
const STRIDE: f64 = 0.5;

fn square(columns: &[DVec2]) -> DMat2 {
    columns.iter().map(|column| DMat2::from_cols(column * column.x, column * column.y)).sum()
}

#[derive(Debug, Clone)]
pub struct Arm {
    pub lengths: Vec<f64>,
    pub angles: Vec<f64>,
    /// How far any joint but the shoulder may bend.
    pub limit: f64,
}

impl Arm {
    /// From the shoulder to the hand.
    pub fn joints(&self) -> Vec<DVec2> {
        let pose: Vec<_> = self
            .angles
            .iter()
            .chain(&[0.0])
            .map(|&angle| Place::turned(DQuat::from_rotation_z(angle)))
            .collect();
        Skeleton::chain(&self.lengths)
            .place(&pose)
            .iter()
            .map(|joint| joint.at.truncate())
            .collect()
    }

    pub fn hand(&self) -> DVec2 {
        self.joints()[self.lengths.len()]
    }

    /// The Jacobian's columns: how the hand moves for a radian of each joint.
    pub fn jacobian(&self) -> Vec<DVec2> {
        let joints = self.joints();
        joints[..self.lengths.len()]
            .iter()
            .map(|joint| (joints[joints.len() - 1] - joint).perp())
            .collect()
    }

    /// J Jᵀ. Where it has no inverse the pose is singular: the hand cannot move one way at all.
    pub fn agility(&self) -> DMat2 {
        square(&self.jacobian())
    }

    fn turn(&mut self, joint: usize, by: f64) {
        let angle = (self.angles[joint] + by + PI).rem_euclid(TAU) - PI;
        self.angles[joint] = if self.has_stops(joint) {
            (self.angles[joint] + by).clamp(-self.limit, self.limit)
        } else {
            angle
        };
    }

    /// The elbow sets how far the hand is, and the shoulder then aims it. Further links stay straight.
    pub fn solve_exactly(&mut self, target: DVec2, elbow_sign: f64) {
        let forearm = self.lengths[1..].iter().sum();
        self.angles.fill(0.0);
        self.turn(1, elbow_sign * bend_for(self.lengths[0], forearm, target.length()));
        self.angles[0] = target.to_angle() - self.hand().to_angle();
    }

    /// Each joint turns as a spring from the hand to the target would turn it, as far as helps.
    pub fn step_by_transpose(&mut self, target: DVec2) {
        let miss = target - self.hand();
        self.step_by(&|square| {
            let effect = square * miss;
            miss * miss.dot(effect) / effect.length_squared().max(f64::MIN_POSITIVE)
        });
    }

    /// Δθ = Jᵀ (J Jᵀ + λ²)⁻¹ e: the least turning that does it, eased off near a singular pose.
    pub fn step_by_least_squares(&mut self, target: DVec2, damping: f64) {
        let (miss, easing) = (target - self.hand(), DMat2::IDENTITY * (damping * damping + 1e-12));
        self.step_by(&|square| (square + easing).inverse() * miss);
    }

    /// Δθ = Jᵀ f, for a `pull` f that depends on J Jᵀ. A joint that is pressed on its stop is left out.
    fn step_by(&mut self, pull: &dyn Fn(DMat2) -> DVec2) {
        let mut columns = self.jacobian();
        loop {
            let pull = pull(square(&columns));
            let turns: Vec<_> = columns.iter().map(|column| column.dot(pull)).collect();
            let room = |joint: usize| self.room(joint, turns[joint]);
            let turning = (0..turns.len()).filter(|&joint| turns[joint] != 0.0);
            if let Some(pressed) =
                turning.clone().find(|&joint| room(joint) < 1e-6 && columns[joint] != DVec2::ZERO)
            {
                columns[pressed] = DVec2::ZERO;
                continue;
            }
            let share = turning.map(|joint| room(joint) / turns[joint].abs()).fold(1.0, f64::min);
            return (0..turns.len()).for_each(|joint| self.turn(joint, share * turns[joint]));
        }
    }

    /// How far a joint may turn in one step, the `way` that has this sign.
    fn room(&self, joint: usize, way: f64) -> f64 {
        let to_stop = self.limit - way.signum() * self.angles[joint];
        if self.has_stops(joint) { to_stop.min(STRIDE) } else { STRIDE }
    }

    fn has_stops(&self, joint: usize) -> bool {
        joint > 0 && self.limit < PI
    }

    /// Cyclic coordinate descent: from the wrist inward, each joint points the hand at the target.
    pub fn step_joint_by_joint(&mut self, target: DVec2) {
        for joint in (0..self.angles.len()).rev() {
            let (pivot, hand) = (self.joints()[joint], self.hand());
            let (is, wanted) = (hand - pivot, target - pivot);
            self.turn(joint, libm::atan2(is.perp_dot(wanted), is.dot(wanted)));
        }
    }

    /// The Jacobian holds only for small turns. So a step from `before` is halved until it does no harm.
    pub fn keep_gain(&mut self, before: &Self, target: DVec2) {
        for _ in 0..30 {
            if self.hand().distance(target) <= before.hand().distance(target) {
                return;
            }
            for (angle, was) in self.angles.iter_mut().zip(&before.angles) {
                *angle = was + ((*angle - was + PI).rem_euclid(TAU) - PI) / 2.0;
            }
        }
        self.angles.clone_from(&before.angles);
    }
}
