//! Lennard-Jones atoms in a box. Solid, liquid and gas are nowhere in the rules; they are measured.

mod picture;
mod readings;
mod start;

use crate::draw::text;
use crate::lab::{
    Action, Choice, Clock, Description, Grip, Handle, InputError, Note, Param, Params,
};
use crate::lab::{
    Progress, Scene, Setup, Simulation, Stage, State, Value, View, parameters, values,
};
use crate::numeric::{Integrator, Method, Random};
use crate::physics::atoms::diffusion::Diffusion;
use crate::physics::atoms::lennard_jones::LennardJones;
use crate::physics::atoms::structure::Structure;
use crate::physics::atoms::{heat, point, points};
use crate::physics::ledger::Ledger;
use glam::DVec2;
use std::cell::OnceCell;

const MOST_ATOMS: u32 = 50_000;
const HOTTEST: f64 = 100.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Boundary {
    Periodic,
    Walls,
}

impl Choice for Boundary {
    const OPTIONS: &[(Self, &str, &str)] =
        &[(Self::Periodic, "periodic", "Periodic"), (Self::Walls, "walls", "Walls")];
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Thermostat {
    None,
    Langevin,
}

impl Choice for Thermostat {
    const OPTIONS: &[(Self, &str, &str)] =
        &[(Self::None, "none", "Insulated"), (Self::Langevin, "langevin", "Heat bath")];
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Arrangement {
    Spread,
    Crystal,
}

impl Choice for Arrangement {
    const OPTIONS: &[(Self, &str, &str)] =
        &[(Self::Spread, "spread", "Spread evenly"), (Self::Crystal, "crystal", "One crystal")];
}

parameters! {
    struct Settings {
        target_temperature: f64 = Param::number("Set temperature", 1.0, [0.0, HOTTEST]).written("T", "ε").slider(0.0, 2.0),
        density: f64 = Param::number("Density", 0.7, [1e-4, 2.0]).written("ρ", "σ⁻²").slider(0.02, 1.1).builds_state(),
        atoms: u32 = Param::count("Atoms", 400, [1, MOST_ATOMS]).written("N", "").log_slider(50.0, 3000.0).builds_state(),
        arrangement: Arrangement = Param::choice("Start as", Arrangement::Spread).builds_state(),
        boundary: Boundary = Param::choice("Boundary", Boundary::Periodic).restarts(),
        thermostat: Thermostat = Param::choice("Thermostat", Thermostat::None),
        friction: f64 = Param::number("Bath friction", 0.5, [0.0, 1e3]).written("γ", "1/τ").log_slider(0.05, 5.0),
        integrator: Method = Param::choice_among("Integrator", Method::Verlet, |method| !method.is_implicit()).restarts(),
        dt: f64 = Param::number("Time step", 0.005, [1e-7, 1.0]).written("h", "τ").log_slider(0.001, 0.05).restarts(),
    }
}

pub struct AtomsScene;

impl Scene for AtomsScene {
    fn id(&self) -> &'static str {
        "lennard-jones"
    }

    fn parameters(&self) -> Vec<Param> {
        Settings::declare(self.id())
    }

    fn state_names(&self) -> &'static [&'static str] {
        &["box", "positions", "velocities"]
    }

    fn describe(&self, params: &Params) -> Description {
        Description {
            id: self.id(),
            params: self.parameters(),
            title: text!("lennard-jones.title", "Lennard-Jones atoms"),
            clock: Clock {
                unit: "τ",
                pace: 4.0,
                sample_every: 20,
                ..Clock::seconds(Settings::read(params).dt)
            },
            probes: readings::probes(),
            plots: readings::plots(),
            stages: vec![Stage::new("box", "Atoms", 1.15, picture::draw).graspable()],
            notes: vec![
                Note::new("phase", readings::phase),
                Note::new("about_phase", readings::explanation),
            ],
            actions: vec![
                Action::new("cool", "Cool", |a: &Atoms| Ok(a.bath_changed_by(-0.1))),
                Action::new("heat", "Heat", |a: &Atoms| Ok(a.bath_changed_by(0.1))),
            ],
            view: View {
                stages: vec!["box"],
                plots: vec!["ordered".into(), "pair_potential".into()],
                readouts: vec!["phase"],
                notes: vec!["about_phase"],
                controls: vec!["target_temperature", "density", "thermostat"],
                actions: vec!["cool", "heat"],
                ..View::spanning(80.0)
            },
        }
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Simulation>, InputError> {
        let settings = Settings::read(setup.params);
        let mut random = Random::new(setup.seed);
        let (forces, positions, velocities) = start::build(&settings, setup.state, &mut random)?;
        let mut atoms = Atoms {
            integrator: Integrator::new(settings.integrator, settings.dt, &positions, &velocities),
            diffusion: Diffusion::new(&positions),
            dyed: picture::dye(&positions),
            ledger: Ledger::opening(0.0),
            structure: OnceCell::new(),
            tweezers: None,
            settings,
            forces,
            random,
        };
        atoms.measure_potential();
        atoms.ledger = Ledger::opening(atoms.energy());
        Ok(Box::new(atoms))
    }
}

struct Atoms {
    settings: Settings,
    forces: LennardJones,
    integrator: Integrator,
    random: Random,
    ledger: Ledger,
    diffusion: Diffusion,
    /// Measured when first asked for, and forgotten at each step.
    structure: OnceCell<Structure>,
    /// The atom being pulled, and where to.
    tweezers: Option<(usize, DVec2)>,
    dyed: Vec<bool>,
}

impl Atoms {
    fn count(&self) -> usize {
        self.dyed.len()
    }

    fn places(&self) -> impl Iterator<Item = DVec2> {
        points(self.integrator.positions()).map(|point| self.forces.container.wrap(point))
    }

    fn place_of(&self, atom: usize) -> DVec2 {
        self.forces.container.wrap(point(self.integrator.positions(), atom))
    }

    fn kinetic_energy(&self) -> f64 {
        heat::kinetic_energy(self.integrator.velocities())
    }

    fn energy(&self) -> f64 {
        self.kinetic_energy() + self.forces.potential
    }

    fn structure(&self) -> &Structure {
        self.structure
            .get_or_init(|| Structure::measure(self.forces.container, self.integrator.positions()))
    }

    /// Verlet ends on a force evaluation that also gives the energy. Other methods need another.
    fn measure_potential(&mut self) {
        if !self.integrator.forces_are_current() {
            let positions = self.integrator.positions();
            self.forces.evaluate(positions, &mut vec![0.0; positions.len()]);
        }
    }

    /// Takes a step of Newton's law, and takes it back if it has torn the system apart.
    fn move_atoms(&mut self) -> Progress {
        let (energy, kinetic) = (self.energy(), self.kinetic_energy());
        if let Err(no_solution) = self.integrator.step(&mut self.forces) {
            return no_solution.into();
        }
        self.measure_potential();
        let has_escaped = |point: DVec2| point.is_finite() && !self.forces.allows(point);
        // A sound step changes the energy by a sliver. A bad collision multiplies it.
        let is_sound = (self.energy() - energy).abs() <= 50.0 + 0.5 * kinetic;
        let cause = if !energy.is_finite() {
            text!(
                "lennard-jones.coincident",
                "Two atoms are at the same point, where their force is infinite."
            )
        } else if points(self.integrator.positions()).any(has_escaped) {
            text!(
                "lennard-jones.escaped",
                "An atom jumped through a wall in one step. Use a smaller time step."
            )
        } else if !is_sound {
            text!(
                "lennard-jones.overlap",
                "A collision went so deep that the energy leapt in one step. Use a smaller time step, or start the atoms further apart."
            )
        } else {
            return Progress::GoingOn;
        };
        self.integrator.undo();
        self.measure_potential();
        Progress::Diverged(cause)
    }

    /// Lets the bath and the tweezers act for one step, and books the energy that they bring.
    fn exchange_energy(&mut self) {
        let Settings { thermostat, target_temperature, friction, dt, .. } = self.settings;
        let before = self.kinetic_energy();
        if thermostat == Thermostat::Langevin {
            heat::langevin(
                self.integrator.velocities_mut(),
                target_temperature,
                friction * dt,
                &mut self.random,
            );
        }
        if let Some((atom, target)) = self.tweezers {
            let toward = self.forces.container.separation(target, self.place_of(atom));
            heat::pull(self.integrator.velocities_mut(), atom, toward, dt);
        }
        self.ledger.added += self.kinetic_energy() - before;
    }

    /// A bath that is `change` warmer than the present bath, or than the atoms if they have none.
    fn bath_changed_by(&self, change: f64) -> Params {
        let present = match self.settings.thermostat {
            Thermostat::Langevin => self.settings.target_temperature,
            Thermostat::None => heat::temperature(self.integrator.velocities()).unwrap_or(0.0),
        };
        let target = (((present + change) * 100.0).round() / 100.0).clamp(0.0, HOTTEST);
        values([
            ("target_temperature", Value::from(target)),
            ("thermostat", Thermostat::Langevin.into()),
        ])
    }
}

impl Simulation for Atoms {
    fn step(&mut self) -> Progress {
        let progress = self.move_atoms();
        if progress == Progress::GoingOn {
            self.exchange_energy();
            self.diffusion.watch(self.integrator.time(), self.integrator.positions());
            self.structure.take();
        }
        progress
    }

    fn retune(&mut self, params: &Params) {
        self.settings = Settings::read(params);
    }

    fn state(&self) -> State {
        State::default()
            .with_numbers("box", self.forces.container.size.to_array())
            .with_points("positions", self.places())
            .with_points("velocities", points(self.integrator.velocities()))
    }

    fn handles(&self) -> Vec<Handle> {
        self.places().map(|at| Handle { at, radius: 0.6, grip: Grip::Pull }).collect()
    }

    fn hold(&mut self, atom: usize, at: DVec2) {
        self.tweezers = Some((atom, at.clamp(DVec2::ZERO, self.forces.container.size)));
    }

    fn release(&mut self) {
        self.tweezers = None;
    }

    fn evaluations(&self) -> u64 {
        self.integrator.evaluations()
    }

    fn is_runaway(&self) -> bool {
        readings::drift(self).is_some_and(|drift| drift > 1.0)
    }
}
