//! Contact between a body's nodes and rigid obstacles, within an implicit step.
//!
//! A node is kept out either by a constraint or by a penalty spring. The constraints form an
//! _active set_, which is updated after each Newton iteration, and are imposed by the filters of
//! Baraff and Witkin, "Large steps in cloth simulation" (1998).
//!
//! Friction is Coulomb's, with the normal force lagged by one iteration. It is modelled as a spring
//! to where the node began the step, just stiff enough to pull with μ times the normal force.

use super::body::Body;
use super::energy::LinearSystem;
use super::obstacle::Obstacle;
use glam::{DMat3, DVec3};
use numeric::sparse::outer;
use parameter::Choice;

/// Below this sliding speed, in m/s, friction is proportional to the speed. That stands for
/// sticking.
const CREEP_SPEED: f64 = 3e-4;
/// A new contact must be deeper than this fraction of the clearance, so that round-off makes none.
const MIN_PENETRATION: f64 = 1e-6;

/// How a node is kept out of an obstacle.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum ContactResponse {
    /// A node that arrives is constrained to the surface, and may only slide, until it pulls away.
    #[choice("inelastic", "Inelastic collision")]
    Inelastic,
    /// A thin layer round the obstacle pushes back like a spring.
    #[choice("layer", "Penalty layer")]
    Penalty,
}

/// The contact of one node with its nearest obstacle. The forces are those of the last linear
/// solve.
#[derive(Debug, Clone, Copy, Default)]
struct Contact {
    normal: DVec3,
    /// The force along the normal. It is negative if the constraint had to pull.
    normal_force: f64,
    friction_force: DVec3,
}

/// Rigid obstacles, and the contacts of a body's nodes with them.
#[derive(Clone)]
pub struct ObstacleContacts {
    /// The obstacles. They may be moved between steps.
    pub obstacles: Vec<Obstacle>,
    /// The method that keeps nodes out.
    pub response: ContactResponse,
    /// How far from a surface nodes are kept, so that the flat triangles between them clear it.
    pub clearance: f64,
    /// The coefficient of friction μ.
    pub friction: f64,
    /// The stiffness of the penalty spring for each kilogram of a node, in 1/s².
    pub penalty_stiffness: f64,
    /// Each node's contact, if it has one.
    active_set: Vec<Option<Contact>>,
    /// For each node, the stiffness of the spring that models its friction in this iteration.
    friction_stiffnesses: Vec<f64>,
}

impl ObstacleContacts {
    /// Obstacles with the inelastic response, which no node touches yet.
    pub fn new(obstacles: Vec<Obstacle>, clearance: f64, friction: f64) -> Self {
        Self {
            obstacles,
            response: ContactResponse::Inelastic,
            clearance,
            friction,
            penalty_stiffness: 0.0,
            active_set: Vec::new(),
            friction_stiffnesses: Vec::new(),
        }
    }

    /// The gap from a point to the nearest obstacle, and that obstacle's outward normal. The gap is
    /// the signed distance less the clearance, so it is negative for a point that is too close.
    pub fn gap_and_normal(&self, point: DVec3) -> (f64, DVec3) {
        let mut least_distance = f64::INFINITY;
        let mut nearest_normal = DVec3::Z;
        for obstacle in &self.obstacles {
            let (distance, normal) = obstacle.distance_and_normal(point);
            if distance < least_distance {
                least_distance = distance;
                nearest_normal = normal;
            }
        }
        (least_distance - self.clearance, nearest_normal)
    }

    /// The gap of [`Self::gap_and_normal`] alone.
    pub fn gap(&self, point: DVec3) -> f64 {
        self.gap_and_normal(point).0
    }

    /// The number of nodes that touch an obstacle.
    pub fn count(&self) -> usize {
        self.active_set.iter().flatten().count()
    }

    /// The force of the obstacles on one node, with its friction.
    pub fn force_on(&self, node: usize) -> DVec3 {
        match self.active_set.get(node) {
            Some(Some(contact)) => contact.normal_force * contact.normal + contact.friction_force,
            _ => DVec3::ZERO,
        }
    }

    /// The force of the obstacles on the whole body.
    pub fn total_force(&self) -> DVec3 {
        (0..self.active_set.len()).map(|node| self.force_on(node)).sum()
    }

    /// Finds the nodes that touch an obstacle. Under the inelastic response, it also projects them
    /// onto the surface. Returns whether any contact has begun or ended.
    pub(super) fn update_active_set(&mut self, x: &mut [DVec3], is_pinned: &[bool]) -> bool {
        let node_count = if self.obstacles.is_empty() { 0 } else { x.len() };
        self.active_set.resize(node_count, None);
        let is_inelastic = self.response == ContactResponse::Inelastic;

        let mut has_changed = false;
        for node in (0..node_count).filter(|&node| !is_pinned[node]) {
            let (gap, normal) = self.gap_and_normal(x[node]);
            let old_contact = self.active_set[node];

            let is_touching = match old_contact {
                // A constrained node is released when the obstacle would have to pull it.
                Some(contact) if is_inelastic => {
                    contact.normal_force >= 0.0 && gap < self.clearance
                }
                _ => gap < -MIN_PENETRATION * self.clearance,
            };
            if is_inelastic && (is_touching || gap < 0.0) {
                x[node] -= gap * normal;
            }

            let contact = Contact { normal, ..old_contact.unwrap_or_default() };
            self.active_set[node] = is_touching.then_some(contact);
            has_changed |= is_touching != old_contact.is_some();
        }
        has_changed
    }

    /// Adds the contacts at `x` to the linear system and its `filters`. `body` is as it was at the
    /// start of the step, whose size is `h`.
    pub(super) fn linearise(
        &mut self,
        x: &[DVec3],
        body: &Body,
        h: f64,
        system: &mut LinearSystem,
        filters: &mut [DMat3],
    ) {
        let mut friction_stiffnesses = vec![0.0; self.active_set.len()];
        for (node, Contact { normal, normal_force, .. }) in self.active_contacts() {
            // Friction is a spring in the tangent plane, against the slip during this step.
            let tangent_projection = DMat3::IDENTITY - outer(normal, normal);
            let slip = tangent_projection * (x[node] - body.x[node]);
            let max_friction = self.friction * normal_force.max(0.0);
            let friction_stiffness = max_friction / slip.length().max(CREEP_SPEED * h);
            system.force[node] -= friction_stiffness * slip;
            *system.stiffness.diagonal_mut(node) += tangent_projection * friction_stiffness;
            friction_stiffnesses[node] = friction_stiffness;

            // Along the normal, the node is either constrained or pushed by a spring.
            match self.response {
                ContactResponse::Inelastic => filters[node] -= outer(normal, normal),
                ContactResponse::Penalty => {
                    let stiffness = self.penalty_stiffness * body.masses[node];
                    system.force[node] -= stiffness * self.gap(x[node]) * normal;
                    *system.stiffness.diagonal_mut(node) += outer(stiffness * normal, normal);
                }
            }
        }
        self.friction_stiffnesses = friction_stiffnesses;
    }

    /// The energy of the friction springs and the penalty springs at `x`.
    pub(super) fn energy(&self, x: &[DVec3], body: &Body) -> f64 {
        let mut twice_energy = 0.0;
        for (node, contact) in self.active_contacts() {
            let slip = (x[node] - body.x[node]).reject_from_normalized(contact.normal);
            twice_energy += self.friction_stiffnesses[node] * slip.length_squared();
        }
        if self.response == ContactResponse::Penalty {
            for (&position, mass) in x.iter().zip(&body.masses) {
                let depth = self.gap(position).min(0.0);
                twice_energy += self.penalty_stiffness * mass * depth * depth;
            }
        }
        twice_energy / 2.0
    }

    /// Records each contact's forces at `x`. `reactions` are the constraint forces of the linear
    /// solve.
    pub(super) fn update_forces(&mut self, x: &[DVec3], body: &Body, reactions: &[DVec3]) {
        for node in 0..self.active_set.len() {
            let Some(Contact { normal, .. }) = self.active_set[node] else { continue };
            let normal_force = match self.response {
                ContactResponse::Inelastic => reactions[node].dot(normal),
                ContactResponse::Penalty => {
                    -self.penalty_stiffness * body.masses[node] * self.gap(x[node])
                }
            };
            let against_slip = (body.x[node] - x[node]).reject_from_normalized(normal);
            let friction_force = self.friction_stiffnesses[node] * against_slip;
            self.active_set[node] = Some(Contact { normal, normal_force, friction_force });
        }
    }

    /// Each node that touches an obstacle, with its contact.
    fn active_contacts(&self) -> impl Iterator<Item = (usize, Contact)> {
        self.active_set.iter().enumerate().filter_map(|(node, &contact)| Some((node, contact?)))
    }
}
