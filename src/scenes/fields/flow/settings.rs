//! The parameters of the flow scene.

use crate::painting::{Brush, Tool};
use draw::text;
use lab::{Choice, Param, parameters};
use numeric::Kernel;
use physics::fields::flow::AdvectionScheme;

/// The range of the disc's centre, in metres.
pub const DISC_X_LIMITS: [f64; 2] = [0.0, 2.5];
pub const DISC_Y_LIMITS: [f64; 2] = [0.0, 1.0];
const TUNNEL: &[&str] = &["tunnel"];

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Scenario {
    #[choice("cavity", "Lid-driven cavity")]
    Cavity,
    #[choice("tunnel", "Wind tunnel")]
    Tunnel,
    #[choice("smoke", "Rising smoke")]
    Smoke,
    #[choice("vortex", "Taylor–Green vortex")]
    Vortex,
}

/// How one of the lab's steps is divided.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Stepping {
    /// The step has as many substeps as the limit on the Courant number needs.
    #[choice("cfl", "CFL substeps")]
    Cfl,
    /// The step has one substep, whatever its Courant number.
    #[choice("fixed", "Fixed step")]
    Fixed,
    /// Each of the lab's steps applies one of the four terms of a fixed step.
    #[choice("terms", "Term by term")]
    TermByTerm,
}

/// What a drag of the pointer does.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum PointerTool {
    #[choice("stir", "Stir")]
    Stir,
    #[choice("wall", "Draw walls")]
    Wall,
    #[choice("erase", "Erase walls")]
    Erase,
}

impl Tool for PointerTool {
    fn paints(self) -> bool {
        self != Self::Stir
    }
}

/// How the velocity is drawn over the colours.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Overlay {
    #[choice("none", "None")]
    Nothing,
    #[choice("arrows", "Arrows")]
    Arrows,
    #[choice("streamlines", "Streamlines")]
    Streamlines,
}

parameters! {
    struct Settings {
        setup: Scenario = Param::choice("Set-up", Scenario::Cavity).restarts()
            .help("Chooses the walls, the initial flow and what drives it."),
        reynolds: f64 = Param::number("Reynolds number", 100.0, [1.0, 1e9]).notation("Re", "").log_slider(10.0, 5000.0)
            .help("The ratio of inertia to viscous force. Raising it makes the fluid less viscous."),
        brush: PointerTool = Param::choice("Pointer tool", PointerTool::Stir)
            .help("Chooses what a drag on the stage does to the fluid."),
        brush_width: f64 = Param::number("Brush width", 0.06, [0.001, 8.0]).notation("w", "m").slider(0.02, 0.3).only_with("brush", &["wall", "erase"])
            .help("The thickness of the strokes with which walls are drawn and erased."),
        overlay: Overlay = Param::choice("Velocity overlay", Overlay::Nothing)
            .help("Shows the direction of the flow on top of the colours."),
        fine_dye: bool = Param::choice("Fine dye", false)
            .help("Shows a second dye, on a finer grid than the simulation's. It is only for display, and changes no number."),
        diameter: f64 = Param::number("Disc diameter", 0.2, [0.02, 2.0]).notation("D", "m").slider(0.1, 0.5).only_with("setup", TUNNEL)
            .help("The size of the obstacle. A larger one sheds vortices less often, and blocks more of the tunnel."),
        disc_x: f64 = Param::number("Disc position x", 0.5, DISC_X_LIMITS).notation("x", "m").slider(0.2, 2.0).only_with("setup", TUNNEL)
            .help("The distance from the inlet to the centre of the disc."),
        disc_y: f64 = Param::number("Disc position y", 0.5, DISC_Y_LIMITS).notation("y", "m").only_with("setup", TUNNEL)
            .help("The height of the centre of the disc above the floor of the tunnel."),
        sticky: bool = Param::choice("No-slip tunnel walls", false).only_with("setup", TUNNEL).restarts()
            .help("Holds the fluid at rest on the floor and the roof, and makes the inflow a parabola."),
        buoyancy: f64 = Param::number("Buoyancy", 1.0, [-100.0, 100.0]).notation("b", "m/s²").slider(0.0, 4.0).only_with("setup", &["smoke"])
            .help("The upward acceleration of the hottest smoke. Raising it makes the plume rise faster."),
        cells: u32 = Param::count("Grid rows", 64, [4, 512]).notation("N", "").slider(16.0, 128.0).restarts().heading(text!("flow.group.method", "Method"))
            .help("The number of cells from floor to roof. More cells resolve smaller eddies, and take longer."),
        advection: AdvectionScheme = Param::choice("Advection scheme", AdvectionScheme::MacCormack)
            .help("How the flow carries its velocity and dye. MacCormack's scheme has less numerical diffusion."),
        stepping: Stepping = Param::choice("Time stepping", Stepping::Cfl).restarts()
            .help("Whether a step is divided into substeps, taken whole, or taken one term at a time."),
        cfl: f64 = Param::number("Largest Courant number", 1.0, [0.01, 100.0]).notation("C", "").log_slider(0.25, 8.0).only_with("stepping", &["cfl"])
            .help("The most cells that the fluid may cross in a substep. Raising it is faster but less accurate."),
        dt: f64 = Param::number("Time step", 0.025, [1e-5, 1.0]).notation("Δt", "s").log_slider(0.002, 0.1).restarts()
            .help("The simulated time of one step. Without substeps, a longer one is less accurate."),
        tolerance: f64 = Param::number("Divergence tolerance", 1e-4, [1e-10, 1.0]).notation("ε", "1/s").log_slider(1e-8, 0.1)
            .help("The pressure projection iterates until no cell has more divergence. Lowering it takes more V-cycles."),
        kernel: Kernel = Param::choice("Advection code", Kernel::Tuned)
            .help("The plain code and the SIMD code give the same numbers, at different speeds."),
    }
}

impl Settings {
    pub fn current_brush(&self) -> Brush<PointerTool> {
        Brush { tool: self.brush, value: 0.0, width: self.brush_width }
    }
}
