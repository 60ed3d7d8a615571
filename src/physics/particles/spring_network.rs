//! A mass–spring network in a room, with external forces, collisions, yielding and fracture.
//!
//! The forces go through the integrator. Collisions, yielding and fracture are not smooth, so they
//! are applied after each step.

use super::air::LinearDrag;
use super::collisions::{self, Disc};
use super::force::Force;
use super::force_fields::{Tether, UniformGravity};
use super::mouse_spring::MouseSpring;
use super::springs::Springs;
use super::system::{ParticleSystem, StepFailure};
use super::walls::{WallRepulsion, Walls};
use super::xspringies::{self, PointAttraction};
use glam::DVec2;
use parameter::Choice;

/// The laws by which masses bounce off the walls and off each other.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum CollisionModel {
    /// Restitution and Coulomb friction, applied at the moment of contact.
    #[choice("friction", "Coulomb friction")]
    Coulomb,
    /// The laws of XSpringies, which can add energy.
    #[choice("scaled", "XSpringies model")]
    XSpringies,
}

/// Everything that acts on the masses, apart from their springs.
pub struct Environment {
    /// The weight of the masses.
    pub gravity: UniformGravity,
    /// The drag of the air, if there is any.
    pub drag: Option<LinearDrag>,
    /// A spring that pulls the centre of mass toward a point, if there is one.
    pub tether: Option<Tether>,
    /// A force that pulls each mass toward a point, if there is one.
    pub attraction: Option<PointAttraction>,
    /// A force that pushes each mass away from the walls, if there is one.
    pub wall_repulsion: Option<WallRepulsion>,
    /// The walls that are present.
    pub walls: Walls,
    /// The width and the height of the room, whose lower left corner is the origin.
    pub room_size: DVec2,
    /// The laws of a bounce.
    pub collision_model: CollisionModel,
    /// Whether masses collide with each other. They always collide with the walls.
    pub masses_collide: bool,
}

/// Masses that are joined by springs.
pub struct SpringNetwork {
    /// The masses.
    pub particles: ParticleSystem,
    /// The radius and the restitution of each mass.
    pub discs: Vec<Disc>,
    /// The springs that have not broken.
    pub springs: Springs,
    /// The strain beyond which a spring deforms permanently, or zero if it never does.
    pub yield_strain: f64,
    /// The strain at which a spring breaks, or zero if it never does.
    pub breaking_strain: f64,
    /// The external forces and the walls.
    pub environment: Environment,
    /// The spring with which the user is dragging a mass, if any.
    pub mouse_spring: Option<MouseSpring>,
}

impl SpringNetwork {
    /// Takes one time step. If that fails, nothing is changed.
    pub fn step(&mut self) -> Result<(), StepFailure> {
        self.integrate()?;
        self.resolve_wall_collisions();
        if self.environment.masses_collide {
            self.resolve_mass_collisions();
        }
        self.yield_and_break_springs();
        Ok(())
    }

    /// The potential energy of the springs and of the conservative external forces.
    pub fn potential_energy(&self) -> f64 {
        let Environment { gravity, tether, attraction, wall_repulsion, .. } = &self.environment;
        let forces: [&dyn Force; 5] = [&self.springs, gravity, tether, attraction, wall_repulsion];
        forces.iter().map(|force| force.potential_energy(self.particles.state())).sum()
    }

    fn integrate(&mut self) -> Result<(), StepFailure> {
        self.particles.step(&mut [
            &mut self.springs,
            &mut self.environment.gravity,
            &mut self.environment.drag,
            &mut self.environment.tether,
            &mut self.environment.attraction,
            &mut self.environment.wall_repulsion,
            &mut self.mouse_spring,
        ])
    }

    fn resolve_wall_collisions(&mut self) {
        let Self { particles, discs, environment, .. } = self;
        let walls = &environment.walls;
        match environment.collision_model {
            CollisionModel::Coulomb => walls.resolve_collisions(particles, &|i| discs[i]),
            CollisionModel::XSpringies => {
                xspringies::resolve_wall_collisions(particles, discs, walls)
            }
        }
    }

    fn resolve_mass_collisions(&mut self) {
        let Self { particles, discs, environment, .. } = self;
        let room_size = environment.room_size;
        match environment.collision_model {
            CollisionModel::Coulomb => collisions::resolve_collisions(particles, discs, room_size),
            CollisionModel::XSpringies => {
                xspringies::resolve_collisions(particles, discs, room_size)
            }
        }
    }

    fn yield_and_break_springs(&mut self) {
        let state = self.particles.state();
        let has_yielded = self.springs.apply_plasticity(state, self.yield_strain);
        let has_broken = self.springs.apply_fracture(state.x, self.breaking_strain);
        if has_yielded || has_broken {
            self.particles.integrator.invalidate_forces();
        }
    }
}
