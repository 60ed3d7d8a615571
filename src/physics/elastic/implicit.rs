//! Backward Euler asks for the x with M (x − x₀ − h v₀) / h² = f(x). That x is the lowest point of
//!
//! ½ |x − x₀ − h v₀|²_M / h² + E(x),
//!
//! a tug between coasting on and relaxing. Each of Newton's steps toward it solves (M/h² + K) Δx = f.

use super::{Body, Contacts, Energy, Linear};
use crate::numeric::sparse::{Cholesky, filtered_cg};
use glam::{DMat3, DVec3};

/// How exactly a step is solved.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    pub most_iterations: u32,
    /// Newton's method stops once no node would move by more than this.
    pub tolerance: f64,
    /// Whether each of Newton's steps is halved until it leads downhill.
    pub is_careful: bool,
    /// Whether conjugate gradients are steered by a factored matrix, or only by its diagonal.
    pub is_factored: bool,
    /// BDF2, which looks two steps back and loses far less motion than backward Euler.
    pub is_second_order: bool,
}

impl Effort {
    pub fn thorough(tolerance: f64) -> Self {
        Self {
            most_iterations: 40,
            tolerance,
            is_careful: true,
            is_factored: true,
            is_second_order: false,
        }
    }
}

/// Of the last step.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub iterations: u32,
    pub cg_steps: u32,
    /// If either ran out, the step was taken as far as it had got, and the next goes on from there.
    pub is_newton_short: bool,
    pub is_cg_short: bool,
    /// The force that held each node to its pin or its obstacle.
    pub reactions: Vec<DVec3>,
}

const CG_TOLERANCE: f64 = 1e-4;
const MOST_CG_STEPS: u32 = 1000;

pub struct Implicit {
    pub effort: Effort,
    pub contacts: Contacts,
    pub report: Report,
    /// Of the forces, in all steps.
    pub evaluations: u64,
    linear: Linear,
    cholesky: Option<Cholesky>,
    /// The positions and velocities of a step ago.
    earlier: Option<[Vec<DVec3>; 2]>,
}

/// The terms of one step.
struct Tug<'a, 'b> {
    body: &'a Body,
    parts: &'a [&'b mut dyn Energy],
    /// Where the nodes would be if only gravity acted.
    coasting: Vec<DVec3>,
    h: f64,
}

impl Implicit {
    /// Later steps must have the same `parts`, or ones that join the same nodes.
    pub fn new(body: &Body, parts: &[&mut dyn Energy], effort: Effort) -> Self {
        let (contacts, linear) =
            (Contacts::new(Vec::new(), 0.0, 0.0), Linear::of(body.x.len(), parts));
        let cholesky = effort.is_factored.then(|| Cholesky::plan(&linear.stiffness, &body.x));
        Self {
            effort,
            contacts,
            report: Report::default(),
            evaluations: 0,
            linear,
            cholesky,
            earlier: None,
        }
    }

    /// Returns false, and changes nothing, if the result would be beyond `bound` from the origin.
    pub fn step(
        &mut self,
        body: &mut Body,
        parts: &mut [&mut dyn Energy],
        gravity: DVec3,
        dt: f64,
        bound: f64,
    ) -> bool {
        parts.iter_mut().for_each(|part| part.begin(&body.x, dt));
        // BDF2 is a shorter step of backward Euler, from a start that is pushed on by a third.
        let onward = |now: &[DVec3], then: &[DVec3]| {
            now.iter().zip(then).map(|(now, then)| now + (now - then) / 3.0).collect()
        };
        let (x0, v0, h): (Vec<_>, Vec<_>, _) = match &self.earlier {
            Some([x, v]) => (onward(&body.x, x), onward(&body.v, v), dt / 1.5),
            None => (body.x.clone(), body.v.clone(), dt),
        };
        let coasting = x0.iter().zip(&v0).map(|(x, v)| x + h * (v + h * gravity)).collect();
        let mut x: Vec<_> = body.x.iter().zip(&body.v).map(|(x, v)| x + dt * v).collect();
        let before = (self.contacts.clone(), self.report.clone());
        self.descend(&mut x, &Tug { body, parts, coasting, h });
        if !x.iter().all(|x| x.length_squared() < bound * bound) {
            (self.contacts, self.report) = before;
            return false;
        }
        let speed = |i: usize| if body.is_pinned[i] { body.v[i] } else { (x[i] - x0[i]) / h };
        let v = (0..x.len()).map(speed).collect();
        let earlier = [std::mem::replace(&mut body.x, x), std::mem::replace(&mut body.v, v)];
        self.earlier = self.effort.is_second_order.then_some(earlier);
        true
    }

    /// Newton's method.
    fn descend(&mut self, x: &mut Vec<DVec3>, tug: &Tug) {
        self.report = Report { is_newton_short: true, ..Report::default() };
        self.contacts.update(x, &tug.body.is_pinned);
        while self.report.is_newton_short && self.report.iterations < self.effort.most_iterations {
            let change = self.newton_step(x, tug);
            let is_small = change.iter().all(|each| each.length() <= self.effort.tolerance);
            let share = if self.effort.is_careful && !is_small {
                self.downhill(x, &change, tug)
            } else {
                1.0
            };
            *x = moved(x, share, &change);
            self.contacts.learn([x, &tug.body.x], &tug.body.masses, &self.report.reactions);
            let has_new_contacts = self.contacts.update(x, &tug.body.is_pinned);
            self.report.is_newton_short = !is_small || has_new_contacts;
            self.report.iterations += 1;
            self.evaluations += 1;
        }
    }

    fn newton_step(&mut self, x: &[DVec3], Tug { body, parts, coasting, h }: &Tug) -> Vec<DVec3> {
        let sum = &mut self.linear;
        sum.clear();
        for (node, mass) in body.masses.iter().enumerate() {
            sum.force[node] = mass / (h * h) * (coasting[node] - x[node]);
            *sum.stiffness.diagonal(node) = DMat3::IDENTITY * (mass / (h * h));
        }
        parts.iter().for_each(|part| part.linearise(x, sum));
        let mut filters: Vec<_> = (0..x.len()).map(|node| body.filter(node)).collect();
        self.contacts.linearise([x, &body.x], &body.masses, *h, sum, &mut filters);
        self.solve(&filters)
    }

    fn solve(&mut self, filters: &[DMat3]) -> Vec<DVec3> {
        let sum = &mut self.linear;
        let mut diagonal: Vec<_> = (0..filters.len())
            .map(|i| *sum.stiffness.diagonal(i) + *sum.faint.diagonal(i))
            .collect();
        match &mut self.cholesky {
            Some(cholesky) => cholesky.factor(&sum.stiffness, &diagonal, filters),
            None => diagonal.iter_mut().for_each(|block| *block = block.inverse()),
        }
        let guess = |b: &[DVec3]| match &self.cholesky {
            Some(cholesky) => cholesky.solve(b),
            None => diagonal.iter().zip(b).map(|(inverse, b)| inverse * b).collect(),
        };
        let (change, steps, is_solved) = filtered_cg(
            &|x| sum.times(x),
            &guess,
            (filters, &sum.force),
            (CG_TOLERANCE, MOST_CG_STEPS),
        );
        self.report.reactions = moved(&sum.times(&change), -1.0, &sum.force);
        self.report.cg_steps += steps;
        self.report.is_cg_short |= !is_solved;
        change
    }

    /// The largest of 1, ½, ¼, … of a change that leads lower.
    fn downhill(
        &self,
        x: &[DVec3],
        change: &[DVec3],
        Tug { body, parts, coasting, h }: &Tug,
    ) -> f64 {
        let height = |x: &[DVec3]| {
            let strayed = (0..x.len()).map(|i| body.masses[i] * x[i].distance_squared(coasting[i]));
            let elastic: f64 = parts.iter().map(|part| part.in_step(x)).sum();
            strayed.sum::<f64>() / (2.0 * h * h)
                + elastic
                + self.contacts.energy([x, &body.x], &body.masses)
        };
        let (here, shares) =
            (height(x), std::iter::successors(Some(1.0), |share| Some(share / 2.0)));
        shares
            .take(16)
            .find(|&share| height(&moved(x, share, change)) <= here + 1e-13 * here.abs())
            .unwrap_or(0.0)
    }
}

fn moved(x: &[DVec3], share: f64, change: &[DVec3]) -> Vec<DVec3> {
    x.iter().zip(change).map(|(x, change)| x + share * change).collect()
}
