//! Rigid bodies in a plane, which collide, rub, rest on each other and hang on hinges.
//!
//! A step is symplectic Euler: v ← v + h g + M⁻¹Jᵀλ, then x ← x + h v. All the work is in finding
//! the impulses λ. SI units, with one coefficient of friction and one of restitution for all pairs.

pub mod body;
pub mod broad_phase;
pub mod contact;
pub mod hinge;
pub mod narrow_phase;
mod pair;
pub mod rotation;
pub mod statics;

pub use body::{Body, Bulk, Motion};
pub use hinge::{Hinge, Motor};

use broad_phase::BroadPhase;
use contact::{Contact, SLOP};
use glam::DVec2;
use narrow_phase::Touch;
use pair::Pair;

/// The most contacts and hinges that one step may relax, and the most sweeps, on its way to a tolerance.
const MOST_RELAXATIONS: usize = 2_000_000;
const MOST_SWEEPS: usize = 5000;
/// How many blows in a row can pass along a line of bodies in one step.
const BOUNCE_SWEEPS: usize = 32;
const PARTING_SWEEPS: usize = 3;
/// How often a step is planned again because a body was hit farther than was foreseen.
const SECOND_LOOKS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Solver {
    /// Springs of this stiffness push overlaps apart. Hinges still get `sweeps` of impulses.
    Penalty { stiffness: f64, sweeps: u32 },
    /// A set number of sweeps, however wrong the result still is.
    Impulses { sweeps: u32 },
    /// Sweeps until no contact is wrong by more than this speed.
    Converged { tolerance: f64 },
}

#[derive(Debug, Clone, Copy)]
pub struct Rules {
    pub gravity: DVec2,
    pub friction: f64,
    pub restitution: f64,
    pub solver: Solver,
    /// Whether a step starts from the last one's impulses.
    pub warm_start: bool,
}

/// Pulls a body's centre toward a point.
#[derive(Debug, Clone, Copy)]
pub struct Hand {
    pub body: usize,
    pub at: DVec2,
}

/// What the last step took.
#[derive(Debug, Clone, Copy, Default)]
pub struct Effort {
    pub near_pairs: usize,
    pub sweeps: usize,
    /// The largest correction of the last sweep, as a speed.
    pub residual: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Halt {
    /// Each body could reach too many others in one step.
    Crowded,
    /// A body has left the room, or is faster than any number should be.
    BlownUp,
}

/// A body will move by h · velocity + shift.
pub struct Plan {
    velocities: Vec<Motion>,
    shifts: Vec<Motion>,
}

impl Plan {
    fn moves(&self, h: f64) -> Vec<Motion> {
        self.velocities
            .iter()
            .zip(&self.shifts)
            .map(|(&velocity, &shift)| velocity * h + shift)
            .collect()
    }
}

pub struct World {
    pub rules: Rules,
    /// The fixed ones come first.
    pub bodies: Vec<Body>,
    pub hinges: Vec<Hinge>,
    pub hand: Option<Hand>,
    /// How far from the origin the walls allow a loose body to be, along each axis.
    pub extent: DVec2,
    /// From the highest-numbered first body down, so that floors and walls have the last word.
    pub contacts: Vec<Contact>,
    pub broad_phase: BroadPhase,
    pub effort: Effort,
    /// The contacts of the step before, whose room is used again.
    earlier: Vec<Contact>,
}

impl World {
    pub fn new(rules: Rules, bodies: Vec<Body>, hinges: Vec<Hinge>) -> Self {
        let (hand, contacts, broad_phase, effort, earlier) = Default::default();
        Self {
            rules,
            bodies,
            hinges,
            hand,
            extent: DVec2::INFINITY,
            contacts,
            broad_phase,
            effort,
            earlier,
        }
    }

    /// A step that halts leaves the bodies as they were.
    pub fn step(&mut self, h: f64) -> Result<(), Halt> {
        let free = self.free_velocities(h);
        let mut reach = vec![0.0; free.len()];
        let mut moves: Vec<_> = free.iter().map(|&velocity| velocity * h).collect();
        let mut velocities = Vec::new();
        for look in 0..=SECOND_LOOKS {
            if !self.widen(&mut reach, &moves) && look > 0 {
                break;
            }
            self.find_contacts(&reach)?;
            let mut plan =
                Plan { velocities: free.clone(), shifts: vec![Motion::default(); free.len()] };
            self.strike(&mut plan, h);
            self.hold_apart(&mut plan, h);
            (moves, velocities) = (plan.moves(h), plan.velocities);
        }
        self.mend(&mut moves);
        self.advance(&moves, &velocities)
    }

    /// The velocities at the end of the step, if nothing were in the way.
    fn free_velocities(&self, h: f64) -> Vec<Motion> {
        let fall = Motion { linear: h * self.rules.gravity, angular: 0.0 };
        let free = |body: &Body| if body.is_fixed() { body.velocity } else { body.velocity + fall };
        let mut velocities: Vec<_> = self.bodies.iter().map(free).collect();
        if let Some(Hand { body, at }) = self.hand {
            // A critically damped spring, no stiffer than the step can follow, and no stronger than 30 g.
            let (rate, Motion { linear, angular }) = (25.0_f64.min(0.3 / h), &mut velocities[body]);
            let pull = rate * rate * (at - self.bodies[body].position) - 2.0 * rate * *linear;
            *linear += h * pull.clamp_length_max(300.0);
            *angular *= 1.0 - h * rate / 4.0;
        }
        velocities
    }

    /// Makes each body's reach cover its move. Says whether any fell short.
    fn widen(&self, reach: &mut [f64], moves: &[Motion]) -> bool {
        // Springs know nothing of a contact until it overlaps.
        if matches!(self.rules.solver, Solver::Penalty { .. }) {
            return false;
        }
        let mut fell_short = false;
        for ((body, reach), &moved) in self.bodies.iter().zip(reach).zip(moves) {
            let travel = body.travel(moved);
            if travel > *reach {
                let margin = if body.is_fixed() { 0.0 } else { 0.01 * body.radius };
                (*reach, fell_short) = (1.5 * travel + margin, true);
            } else if *reach == 0.0 && !body.is_fixed() {
                *reach = 0.01 * body.radius;
            }
        }
        fell_short
    }

    fn find_contacts(&mut self, reach: &[f64]) -> Result<(), Halt> {
        self.broad_phase.refit(&self.bodies, reach);
        let mut pairs = self.broad_phase.pairs().ok_or(Halt::Crowded)?;
        pairs.retain(|&[a, b]| {
            let (a, b) = (&self.bodies[a], &self.bodies[b]);
            !(a.is_fixed() && b.is_fixed() || a.group.is_some() && a.group == b.group)
        });
        pairs.sort_unstable_by_key(|&[a, b]| !((a as u64) << 32 | b as u64));
        self.effort.near_pairs = pairs.len();

        std::mem::swap(&mut self.contacts, &mut self.earlier);
        self.contacts.clear();
        // Both lists are in the same order, so one pass finds each contact's past.
        let mut earlier = self.earlier.iter().peekable();
        for [a, b] in pairs {
            let touch = Touch::between(&self.bodies[a], &self.bodies[b], reach[a] + reach[b]);
            let Some(touch) = touch else { continue };
            let mut contact = Contact::new(Pair::of([a, b], &self.bodies), touch, &self.bodies);
            while earlier.next_if(|old| old.pair.bodies > [a, b]).is_some() {}
            let past = earlier.next_if(|old| old.pair.bodies == [a, b]);
            if let Some(old) =
                past.filter(|old| self.rules.warm_start && old.touch.normal.dot(touch.normal) > 0.9)
            {
                contact.held = old.held;
            }
            self.contacts.push(contact);
        }
        Ok(())
    }

    /// Collisions, a pair at a time, until none is left. So a blow runs along a row of balls.
    fn strike(&mut self, plan: &mut Plan, h: f64) {
        let Self { rules, contacts, .. } = self;
        if rules.restitution == 0.0 || matches!(rules.solver, Solver::Penalty { .. }) {
            return;
        }
        // What only a few steps of falling have set moving is at rest, or it would bounce for ever.
        let least_speed = 3.0 * h * rules.gravity.length() + 1e-6;
        for _ in 0..BOUNCE_SWEEPS {
            let mut any_bounced = false;
            for contact in contacts.iter_mut() {
                any_bounced |= contact.bounce(plan, rules, least_speed, h);
            }
            if !any_bounced {
                break;
            }
        }
    }

    /// Projected Gauss–Seidel: each hinge and contact in turn is made right, over and over.
    fn hold_apart(&mut self, Plan { velocities, shifts }: &mut Plan, h: f64) {
        let Self { rules, bodies, hinges, contacts, effort, .. } = self;
        let affordable = (MOST_RELAXATIONS / (1 + contacts.len() + hinges.len())).min(MOST_SWEEPS);
        let (contacts, most_sweeps, tolerance) = match rules.solver {
            Solver::Impulses { sweeps } => (&mut contacts[..], sweeps as usize, -1.0),
            Solver::Converged { tolerance } => (&mut contacts[..], affordable, tolerance),
            Solver::Penalty { stiffness, sweeps } => {
                let before: Vec<_> = bodies.iter().map(|body| body.velocity).collect();
                for contact in contacts.iter_mut() {
                    contact.spring(&before, velocities, stiffness, rules, h);
                }
                (&mut [][..], if hinges.is_empty() { 0 } else { sweeps as usize }, -1.0)
            }
        };
        hinges.iter_mut().for_each(|hinge| hinge.begin(bodies, velocities, rules.warm_start, h));
        contacts.iter_mut().for_each(|contact| contact.begin(velocities, shifts, h));
        (effort.sweeps, effort.residual) = (0, 0.0);
        while effort.sweeps < most_sweeps && (effort.sweeps == 0 || effort.residual > tolerance) {
            effort.residual = sweep(hinges, contacts, velocities, rules.friction, h);
            effort.sweeps += 1;
        }
    }

    /// Takes out the overlaps and the gaps in hinges that imperfect impulses have left.
    fn mend(&self, moves: &mut [Motion]) {
        let is_rigid = !matches!(self.rules.solver, Solver::Penalty { .. });
        let contacts = if is_rigid { &self.contacts[..] } else { &[] };
        for _ in 0..PARTING_SWEEPS {
            self.hinges.iter().for_each(|hinge| hinge.mend(moves));
            for contact in contacts {
                if contact.overlap_after(moves) > SLOP {
                    contact.part(moves);
                }
            }
        }
    }

    fn advance(&mut self, moves: &[Motion], velocities: &[Motion]) -> Result<(), Halt> {
        let is_sane =
            |motion: &Motion| motion.linear.length_squared() + motion.angular.abs() < 1e12;
        let stays_in = |(body, moved): (&Body, &Motion)| {
            body.is_fixed() || (body.position + moved.linear).abs().cmple(self.extent).all()
        };
        if !(velocities.iter().all(is_sane) && self.bodies.iter().zip(moves).all(stays_in)) {
            self.contacts.clear();
            return Err(Halt::BlownUp);
        }
        for ((body, moved), &velocity) in self.bodies.iter_mut().zip(moves).zip(velocities) {
            body.velocity = velocity;
            body.place(body.position + moved.linear, body.angle + moved.angular);
        }
        Ok(())
    }

    pub fn loose(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(|body| !body.is_fixed())
    }

    pub fn kinetic_energy(&self) -> f64 {
        self.loose().map(Body::kinetic_energy).sum()
    }

    pub fn energy(&self) -> f64 {
        let height: f64 =
            self.loose().map(|body| -body.mass * self.rules.gravity.dot(body.position)).sum();
        let springs = match self.rules.solver {
            Solver::Penalty { stiffness, .. } => {
                self.contacts.iter().map(|contact| contact.spring_energy(stiffness)).sum()
            }
            _ => 0.0,
        };
        self.kinetic_energy() + height + springs
    }

    pub fn momentum(&self) -> DVec2 {
        self.loose().map(|body| body.mass * body.velocity.linear).sum()
    }

    pub fn deepest_overlap(&self) -> f64 {
        self.contacts.iter().map(|contact| -contact.touch.gap()).fold(0.0, f64::max)
    }
}

/// Returns the largest correction, as a speed.
fn sweep(
    hinges: &mut [Hinge],
    contacts: &mut [Contact],
    velocities: &mut [Motion],
    friction: f64,
    h: f64,
) -> f64 {
    let mut worst = 0.0;
    let mut note = |error: f64| worst = if error > worst { error } else { worst };
    hinges.iter_mut().for_each(|hinge| note(hinge.relax(velocities, h)));
    contacts.iter_mut().for_each(|contact| note(contact.relax(velocities, friction)));
    worst
}
