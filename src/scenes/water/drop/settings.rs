//! The parameters of the drop scene, and the flow that they describe.

use draw::text;
use glam::{DVec2, dvec2, ivec2};
use lab::{Choice, Param, parameters};
use numeric::grid::level_set::TransportScheme;
use physics::fields::flow::{Boundaries, Domain, Phase, Phases, TwoPhaseFlow};

const IN_FLUID: &[&str] = &["fluid"];

/// What surrounds the drop.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum OuterPhase {
    #[choice("fluid", "Second fluid")]
    Fluid,
    #[choice("void", "Void (free surface)")]
    Void,
}

/// The walls that have a no-slip condition. The others are free-slip.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum NoSlipWalls {
    #[choice("all", "All walls")]
    All,
    #[choice("floor-and-lid", "Floor and lid")]
    FloorAndLid,
    #[choice("none", "None")]
    None,
}

parameters! {
    struct Settings {
        inner_density: f64 = Param::number("Inner density", 2.0, [0.1, 2e4]).notation("ρ₁", "kg/m³").log_slider(0.1, 1000.0)
            .help("The density of the drop. It sinks if this is above the outer density, and rises if it is below."),
        outer_density: f64 = Param::number("Outer density", 1.0, [0.1, 2e4]).notation("ρ₂", "kg/m³").log_slider(0.1, 1000.0).only_with("outside", IN_FLUID)
            .help("The density of the surrounding fluid. Raising it increases both buoyancy and added mass."),
        tension: f64 = Param::number("Surface tension", 0.0, [0.0, 1e4]).notation("σ", "N/m").slider(0.0, 30.0)
            .help("The pull along the interface. Raising it keeps the drop rounder, and raises the pressure inside."),
        inner_viscosity: f64 = Param::number("Inner viscosity", 0.01, [0.0, 1e4]).notation("μ₁", "Pa·s").log_slider(0.001, 10.0)
            .help("The dynamic viscosity of the drop. Raising it slows the circulation inside, and resists deformation."),
        outer_viscosity: f64 = Param::number("Outer viscosity", 0.01, [0.0, 1e4]).notation("μ₂", "Pa·s").log_slider(0.001, 10.0).only_with("outside", IN_FLUID)
            .help("The dynamic viscosity of the surrounding fluid. Raising it increases the drag on the drop."),
        gravity: f64 = Param::number("Gravity", 100.0, [0.0, 1e4]).notation("g", "m/s²").slider(0.0, 200.0)
            .help("The downward acceleration that acts on both fluids. At 0, only surface tension moves them."),
        outside: OuterPhase = Param::choice("Surroundings", OuterPhase::Fluid).restarts().heading(text!("drop.group.box", "Set-up"))
            .help("In a void, nothing resists the drop, and its interface is a free surface at zero pressure."),
        radius: f64 = Param::number("Drop radius", 0.15, [0.01, 0.5]).notation("r", "m").slider(0.08, 0.3).restarts()
            .help("The size of the drop at the start. A larger one feels the walls more, and surface tension less."),
        start_height: f64 = Param::number("Initial height", 0.7, [0.0, 3.0]).notation("y₀", "m").slider(0.3, 0.8).restarts()
            .help("The distance from the floor to the centre of the drop when it is released."),
        stretch: f64 = Param::number("Initial aspect ratio", 1.0, [0.25, 4.0]).notation("e", "").slider(0.5, 2.0).restarts()
            .help("The drop's width divided by its height at the start. A value of 1 is a circle."),
        pool: f64 = Param::number("Pool depth", 0.0, [0.0, 3.0]).notation("d", "m").slider(0.0, 0.5).restarts()
            .help("The thickness of a layer of the inner fluid on the floor, into which the drop can fall."),
        box_height: u32 = Param::count("Box height", 1, [1, 3]).notation("H", "m").slider(1.0, 2.0).restarts()
            .help("The distance from the floor to the lid. The box is always 1 m wide."),
        sticks_to: NoSlipWalls = Param::choice("No-slip walls", NoSlipWalls::All).restarts()
            .help("The walls that hold the fluid at rest. It slides freely along the others."),
        cells: u32 = Param::count("Grid columns", 64, [8, 256]).notation("N", "").slider(24.0, 96.0).restarts().heading(text!("flow.group.method", "Method"))
            .help("The number of cells across the box. More cells keep thinner filaments, and take longer."),
        transport: TransportScheme = Param::choice("Level-set advection", TransportScheme::Weno)
            .help("The scheme that carries φ with the flow. WENO blurs the least, and costs the most."),
        volume_correction: bool = Param::choice("Volume correction", true).restarts()
            .help("Shifts the surface after each substep, so that every body of liquid keeps its volume."),
        dt: f64 = Param::number("Time step", 0.002, [1e-6, 1.0]).notation("Δt", "s").log_slider(0.0005, 0.02).restarts()
            .help("The simulated time of one step. It is divided into substeps that keep to the stability limits."),
    }
}

impl Settings {
    pub fn gravity_vector(&self) -> DVec2 {
        self.gravity * DVec2::NEG_Y
    }

    pub fn phases(&self) -> Phases {
        let inner = Phase { density: self.inner_density, viscosity: self.inner_viscosity };
        let outer = match self.outside {
            OuterPhase::Fluid => {
                Phase { density: self.outer_density, viscosity: self.outer_viscosity }
            }
            OuterPhase::Void => Phase::VOID,
        };
        Phases { inner, outer, surface_tension: self.tension }
    }

    /// The fluids at rest, at the instant when they are released.
    pub fn initial_flow(&self) -> TwoPhaseFlow {
        let mut flow =
            TwoPhaseFlow::new(self.domain(), self.phases(), &|point| self.initial_distance(point));
        flow.transport = self.transport;
        if self.volume_correction {
            flow.enable_volume_correction();
        }
        flow.compute_initial_pressure(self.gravity_vector());
        flow
    }

    /// A box that is 1 m wide.
    fn domain(&self) -> Domain {
        let boundaries = Boundaries {
            no_slip_sides: self.sticks_to == NoSlipWalls::All,
            no_slip_floor_and_lid: self.sticks_to != NoSlipWalls::None,
            ..Boundaries::FREE_SLIP
        };
        let cells = self.cells as i32 * ivec2(1, self.box_height as i32);
        Domain::without_solids(self.box_height.into(), boundaries, cells)
    }

    /// The initial level set in metres: an ellipse with the area of the disc, and perhaps a pool.
    fn initial_distance(&self, point: DVec2) -> f64 {
        let ellipse_to_circle = dvec2(1.0 / self.stretch.sqrt(), self.stretch.sqrt());
        let offset = point - dvec2(0.5, self.start_height);
        let to_drop = (offset * ellipse_to_circle).length() - self.radius;
        if self.pool > 0.0 { to_drop.min(point.y - self.pool) } else { to_drop }
    }
}
