//! The parameters of the water scene.

use draw::text;
use lab::{Choice, Param, parameters};
use numeric::Method;
use numeric::grid::level_set::TransportScheme;
use physics::water::sph::{KernelShape, NeighbourSearch};

const PARTICLES: &[&str] = &["particles"];
const LEVEL_SET: &[&str] = &["level-set"];

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Discretisation {
    #[choice("particles", "Particles (SPH)")]
    Particles,
    #[choice("level-set", "Level set")]
    LevelSet,
}

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Scenario {
    #[choice("dam-break", "Dam break")]
    DamBreak,
    #[choice("still", "Still tank")]
    Still,
    #[choice("tap", "Tap and glass")]
    Tap,
    #[choice("slosh", "Sloshing")]
    Slosh,
}

/// What a drag of the pointer does.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum PointerTool {
    #[choice("stir", "Stir")]
    Stir,
    #[choice("carry", "Move the tank")]
    MoveTank,
    #[choice("pick", "Pick a particle")]
    PickParticle,
}

/// Whether a method can step SPH. The others would solve an equation in every step, or would
/// remember particles that have since left the tank.
fn suits_sph(method: Method) -> bool {
    use Method::{Custom, Euler, Midpoint, Rk4, SymplecticEuler};
    matches!(method, Euler | SymplecticEuler | Midpoint | Rk4 | Custom)
}

parameters! {
    struct Settings {
        method: Discretisation = Param::choice("Method", Discretisation::Particles).restarts()
            .help("Represents the water by particles that move with it, or by a level set on a fixed grid."),
        setup: Scenario = Param::choice("Set-up", Scenario::DamBreak).restarts()
            .help("Chooses the shape of the tank, and where the water is at the start."),
        hand: PointerTool = Param::choice("Pointer tool", PointerTool::Stir)
            .help("Chooses what a drag on the stage does to the water or the tank."),
        particles: u32 = Param::count("Particle count", 1250, [100, 200_000]).notation("N", "").log_slider(200.0, 5000.0).restarts().only_with("method", PARTICLES)
            .help("The nearest number that fills the lattice is used. More particles show finer splashes, and take longer."),
        cells: u32 = Param::count("Cells per column width", 20, [4, 100]).notation("n", "").slider(8.0, 40.0).restarts().only_with("method", LEVEL_SET)
            .help("The resolution of the grid. More cells keep thinner sheets of water, and take longer."),
        column_width: f64 = Param::number("Column width", 0.5, [0.001, 1000.0]).notation("a", "m").log_slider(0.05, 2.0).restarts()
            .help("The width of the dam break's column, and the unit of every other length. It scales the whole tank."),
        gravity: f64 = Param::number("Gravity", 9.81, [0.01, 1000.0]).notation("g", "m/s²").slider(1.0, 25.0).restarts()
            .help("The downward acceleration of the water. Raising it makes everything happen faster."),
        viscosity: f64 = Param::number("Viscosity", 1e-6, [0.0, 1000.0]).notation("ν", "m²/s").log_slider(1e-6, 0.1)
            .help("The kinematic viscosity, or internal friction. Water has 10⁻⁶ m²/s, and honey about 0.01 m²/s."),
        depth: f64 = Param::number("Water depth", 1.0, [0.25, 1.75]).notation("d", "a").slider(0.4, 1.5).restarts().only_with("setup", &["still", "slosh"])
            .help("The height of the surface at rest, in column widths. The tank is three of them wide."),
        tilt: f64 = Param::number("Initial tilt", 4.0, [0.0, 9.0]).notation("θ", "°").restarts().only_with("setup", &["slosh"])
            .help("The slope of the surface when it is released. A larger one starts a higher wave."),
        tap: f64 = Param::number("Tap opening", 0.6, [0.0, 1.0]).notation("q", "").only_with("setup", &["tap"])
            .help("The width of the stream, as a fraction of its largest. At 0 the tap is closed."),
        drain: f64 = Param::number("Drain width", 0.0, [0.0, 1.0]).notation("w/a", "").slider(0.0, 0.5).only_with("setup", &["tap"])
            .help("The size of the hole in the floor, in column widths. A wider one empties the glass faster."),
        kernel: KernelShape = Param::choice("Smoothing kernel", KernelShape::Wendland).restarts().only_with("method", PARTICLES).heading(text!("water.group.method", "Method"))
            .help("The function that weights each neighbour by its distance, in the sums for density and force."),
        reach: f64 = Param::number("Kernel radius", 3.0, [1.5, 4.5]).notation("R/s", "").slider(2.0, 4.0).restarts().only_with("method", PARTICLES)
            .help("The reach of the kernel, in particle spacings. A larger one is smoother, but has more neighbours to sum."),
        sound: f64 = Param::number("Relative sound speed", 10.0, [2.0, 100.0]).notation("c/U", "").log_slider(3.0, 30.0).restarts().only_with("method", PARTICLES)
            .help("The speed of sound over that of a free fall. Raising it stiffens the water, and shortens the stable step."),
        damping: f64 = Param::number("Artificial viscosity", 0.03, [0.0, 10.0]).notation("α", "").slider(0.0, 0.3).only_with("method", PARTICLES)
            .help("Numerical friction between neighbours. Raising it calms the particles, but also damps real waves."),
        search: NeighbourSearch = Param::choice("Neighbour search", NeighbourSearch::Tuned).restarts().only_with("method", PARTICLES)
            .help("How the pairs within a kernel radius are found. Every search finds the same pairs, at a different cost."),
        picked: u32 = Param::count("Picked particle", 0, [0, 1_000_000]).notation("i", "").slider(0.0, 1000.0).only_with("hand", &["pick"])
            .help("The index of the particle whose kernel and neighbours are shown."),
        transport: TransportScheme = Param::choice("Level-set advection", TransportScheme::Weno).only_with("method", LEVEL_SET)
            .help("The scheme that carries φ with the flow. WENO blurs the least, and costs the most."),
        volume_correction: bool = Param::choice("Volume correction", true).restarts().only_with("method", LEVEL_SET)
            .help("Shifts the surface after each substep, so that every body of liquid keeps its volume."),
        integrator: Method = Param::choice_among("Integrator", Method::SymplecticEuler, suits_sph).restarts().only_with("method", PARTICLES)
            .help("The method that advances the positions and velocities of the particles by one substep."),
        dt: f64 = Param::number("Time step", 0.002, [1e-7, 1.0]).notation("Δt", "s").log_slider(0.0002, 0.005).restarts()
            .help("The simulated time of one step. It is divided into substeps that keep to the stability limits."),
        most_substeps: u32 = Param::count("Substep limit", 40, [1, 1000]).notation("k", "").log_slider(1.0, 40.0)
            .help("The most substeps in one step. With 1, the time step is used as it is, even if that is unstable."),
    }
}
