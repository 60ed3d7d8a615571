//! A bead of 1 kg on a circular wire about the origin, under gravity and without friction. SI
//! units.
//!
//! The constraint is C = r − R = 0. Its Jacobian J is the outward normal, so the wire's force is
//! the multiplier λ along that normal. Five methods of finding λ are compared. Reaction constraints
//! and the augmented Lagrangian follow Platt and Barr, "Constraint methods for flexible models",
//! SIGGRAPH 1988.
//!
//! The coordinates are x, y and the time integral of the augmented Lagrangian's multiplier estimate
//! μ. That makes μ a velocity, so every integrator can advance it.

use super::{ConstraintRow, CriticalDamping, lagrange_multipliers};
use glam::DVec2;
use numeric::Mechanical;
use parameter::Choice;

/// The radius R of the wire, in metres.
pub const RADIUS: f64 = 1.0;
/// The smallest r by which v²/r is divided, in metres. At the centre that term has no bound.
const MIN_DISTANCE_FROM_CENTRE: f64 = 1e-9;
/// The index of the multiplier estimate μ among the velocities.
const MULTIPLIER_INDEX: usize = 2;

/// A method of keeping the bead on the wire.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum ConstraintMethod {
    /// A stiff spring pulls the bead toward the wire.
    #[choice("penalty", "Penalty force")]
    Penalty,
    /// Barzel and Barr's dynamic constraint: the force that damps C critically.
    #[choice("dynamic", "Dynamic constraint")]
    Dynamic,
    /// The other forces are cancelled along the normal, and a damped spring is added.
    #[choice("reaction", "Reaction constraint")]
    Reaction,
    /// The Lagrange multiplier that gives C″ = 0, with a [`DriftCorrection`].
    #[choice("lagrange", "Lagrange multiplier")]
    Lagrange,
    /// A damped spring, plus an estimate of the multiplier that grows while C is not zero.
    #[choice("augmented", "Augmented Lagrangian")]
    AugmentedLagrangian,
}

/// A remedy for the drift that numerical error causes when only C″ = 0 is enforced.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum DriftCorrection {
    /// The error is left to grow.
    #[choice("none", "None")]
    None,
    /// Baumgarte stabilisation: C″ is chosen to damp the error critically.
    #[choice("baumgarte", "Baumgarte")]
    Baumgarte,
    /// The position and the velocity are projected onto the wire after each step.
    #[choice("projection", "Projection")]
    Projection,
}

/// The forces on the bead.
#[derive(Debug, Clone, Copy)]
pub struct Bead {
    /// How the wire's force is found.
    pub method: ConstraintMethod,
    /// The drift correction, which only [`ConstraintMethod::Lagrange`] uses.
    pub correction: DriftCorrection,
    /// The stiffness k, in N/m. It also sets the time constant τ = √(m/k).
    pub stiffness: f64,
    /// The augmented Lagrangian's damping ratio ζ. At 1 the error decays without oscillating.
    pub damping_ratio: f64,
    /// The acceleration of gravity, in m/s².
    pub gravity: f64,
}

fn outward_normal(position: DVec2) -> DVec2 {
    position.try_normalize().unwrap_or(DVec2::NEG_Y)
}

/// Evaluates the constraint C = r − R at the position `x` and the velocity `v`.
pub fn wire_constraint(x: &[f64], v: &[f64]) -> ConstraintRow {
    let position = DVec2::from_slice(x);
    let velocity = DVec2::from_slice(v);
    let r = position.length();
    let normal = outward_normal(position);
    let tangential_speed = normal.perp_dot(velocity);
    ConstraintRow {
        violation: r - RADIUS,
        rate: normal.dot(velocity),
        bias: tangential_speed * tangential_speed / r.max(MIN_DISTANCE_FROM_CENTRE),
        gradient: normal.to_array().into(),
    }
}

impl Bead {
    /// The critical damping whose time constant is that of the spring, τ = √(m/k).
    pub fn stabilisation(&self) -> CriticalDamping {
        CriticalDamping { time_constant: 1.0 / self.stiffness.sqrt() }
    }

    /// The wire's force λ along the outward normal, in newtons.
    /// `mu` is the augmented Lagrangian's estimate of the multiplier.
    fn outward_force(&self, wire: ConstraintRow, mu: f64) -> f64 {
        let k = self.stiffness;
        let tau = self.stabilisation().time_constant;
        // The C″ that brings the bead back to the wire with critical damping.
        let damped_return = self.stabilisation().acceleration(wire.violation, wire.rate);

        match self.method {
            ConstraintMethod::Penalty => -k * wire.violation,
            ConstraintMethod::Dynamic => self.multiplier_for(wire, damped_return),
            ConstraintMethod::Reaction => {
                // This method cancels the applied forces, but ignores the wire's curvature.
                let straight_wire = ConstraintRow { bias: 0.0, ..wire };
                self.multiplier_for(straight_wire, damped_return)
            }
            ConstraintMethod::Lagrange => match self.correction {
                DriftCorrection::Baumgarte => self.multiplier_for(wire, damped_return),
                _ => self.multiplier_for(wire, 0.0),
            },
            ConstraintMethod::AugmentedLagrangian => {
                mu - 3.0 * k * (wire.violation + self.damping_ratio * tau * wire.rate)
            }
        }
    }

    /// The Lagrange multiplier that makes C″ equal to `target_acceleration`.
    fn multiplier_for(&self, wire: ConstraintRow, target_acceleration: f64) -> f64 {
        let inverse_masses = [1.0, 1.0];
        let free_fall = [0.0, -self.gravity];
        lagrange_multipliers(&[wire], &inverse_masses, &free_fall, &|_| target_acceleration)[0]
    }

    /// The force of the wire on the bead, in newtons.
    pub fn constraint_force(&self, x: &[f64], v: &[f64]) -> DVec2 {
        let lambda = self.outward_force(wire_constraint(x, v), v[MULTIPLIER_INDEX]);
        lambda * outward_normal(DVec2::from_slice(x))
    }

    /// The energy in joules, which is zero at rest at the bottom of the wire.
    /// The penalty is the only constraint force that has a potential to include.
    pub fn energy(&self, x: &[f64], v: &[f64]) -> f64 {
        let violation = wire_constraint(x, v).violation;
        let twice_kinetic = DVec2::from_slice(v).length_squared();
        let twice_elastic = match self.method {
            ConstraintMethod::Penalty => self.stiffness * violation * violation,
            _ => 0.0,
        };
        let height = x[1] + RADIUS;
        (twice_kinetic + twice_elastic) / 2.0 + self.gravity * height
    }

    /// If drift is corrected by projection, moves the bead onto the wire and removes its velocity
    /// across the wire. Returns whether it did.
    pub fn project(&self, x: &mut [f64], v: &mut [f64]) -> bool {
        let uses_projection = self.method == ConstraintMethod::Lagrange
            && self.correction == DriftCorrection::Projection;
        if uses_projection {
            let normal = outward_normal(DVec2::from_slice(x));
            (RADIUS * normal).write_to_slice(x);
            DVec2::from_slice(v).reject_from_normalized(normal).write_to_slice(v);
        }
        uses_projection
    }

    /// The rate of change of the multiplier estimate, μ′ = −k C / τ.
    fn multiplier_rate(&self, x: &[f64], v: &[f64]) -> f64 {
        if self.method != ConstraintMethod::AugmentedLagrangian {
            return 0.0;
        }
        -self.stiffness * wire_constraint(x, v).violation / self.stabilisation().time_constant
    }
}

impl Mechanical for Bead {
    fn acceleration(&mut self, _t: f64, x: &[f64], v: &[f64], a: &mut [f64]) {
        (self.constraint_force(x, v) - self.gravity * DVec2::Y).write_to_slice(a);
        a[MULTIPLIER_INDEX] = self.multiplier_rate(x, v);
    }

    fn depends_on_velocity(&self) -> bool {
        self.method != ConstraintMethod::Penalty
    }
}
