//! The parameters of the ripple tank, and the grid and the tank that they describe.

use crate::painting::{Brush, Painting, Tool};
use glam::{DVec2, dvec2, ivec2};
use lab::{Choice, Param, parameters};
use numeric::grid::{Field, Layout};
use physics::fields::ripples::RippleTank;

/// The length and the width of the tank, in metres.
pub const TANK_SIZE: DVec2 = DVec2::new(2.0, 1.0);
/// The range of the water's depth, in metres.
const DEPTH_LIMITS: [f64; 2] = [0.001, 0.1];

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum SurfaceMethod {
    #[choice("columns", "Finite differences")]
    FiniteDifference,
    #[choice("sines", "Sum of sines")]
    Spectral,
}

/// What makes the waves.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Source {
    #[choice("pebble", "Pebble")]
    Pebble,
    #[choice("dippers", "Two dippers")]
    Dippers,
    #[choice("ridge", "Plane wave")]
    Ridge,
    #[choice("none", "None")]
    None,
}

/// What a drag of the pointer does.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum PointerTool {
    #[choice("pebble", "Drop pebbles")]
    Pebble,
    #[choice("wall", "Draw walls")]
    Wall,
    #[choice("shallows", "Draw shallows")]
    Shallows,
    #[choice("erase", "Erase")]
    Erase,
}

impl Tool for PointerTool {
    fn paints(self) -> bool {
        self != Self::Pebble
    }

    fn value_limits(self) -> Option<[f64; 2]> {
        (self == Self::Shallows).then_some(DEPTH_LIMITS)
    }
}

parameters! {
    struct Settings {
        brush: PointerTool = Param::choice("Pointer tool", PointerTool::Pebble)
            .help("Chooses what a click or a drag in the tank does."),
        brush_width: f64 = Param::number("Brush width", 0.04, [0.001, 4.0]).notation("w", "m").log_slider(0.02, 0.5).only_with("brush", &["wall", "shallows", "erase"])
            .help("The thickness of the strokes with which walls and shallows are drawn and erased."),
        brush_depth: f64 = Param::number("Depth of shallows", 0.0025, DEPTH_LIMITS).notation("hₛ", "m").slider(0.001, 0.01).only_with("brush", &["shallows"])
            .help("The water's depth over the shallows that you draw next. Those already drawn keep theirs."),
        depth: f64 = Param::number("Water depth", 0.01, DEPTH_LIMITS).notation("h", "m").slider(0.0025, 0.04).restarts()
            .help("The distance from the floor to the surface at rest, wherever no shallows are drawn."),
        surface: SurfaceMethod = Param::choice("Method", SurfaceMethod::FiniteDifference).restarts()
            .help("Finite differences respond to walls and shallows. A sum of sines is exact, but only in an empty tank."),
        source: Source = Param::choice("Wave source", Source::Pebble).restarts()
            .help("A pebble makes one ring, dippers oscillate steadily, and a plane wave starts at the left end."),
        source_x: f64 = Param::number("Source position x", 0.6, [0.0, TANK_SIZE.x]).notation("x₀", "m").only_with("source", &["pebble", "dippers"]).restarts()
            .help("The distance from the left end of the tank to the pebble or the dippers."),
        source_y: f64 = Param::number("Source position y", 0.5, [0.0, TANK_SIZE.y]).notation("y₀", "m").only_with("source", &["pebble", "dippers"]).restarts()
            .help("The distance from the near side of the tank to the pebble, or to the middle of the dippers."),
        frequency: f64 = Param::number("Dipper frequency", 2.0, [0.1, 10.0]).notation("f", "Hz").slider(1.0, 3.0).only_with("source", &["dippers"])
            .help("How often the dippers oscillate. Raising it shortens the wavelength."),
        gap: f64 = Param::number("Dipper separation", 0.4, [0.0, TANK_SIZE.y]).notation("d", "m").slider(0.0, 0.8).only_with("source", &["dippers"])
            .help("The distance between the two sources. Raising it brings the interference fringes closer together."),
        float_x: f64 = Param::number("Float position x", 1.5, [0.0, TANK_SIZE.x]).notation("x", "m")
            .help("The distance from the left end of the tank to the float, which measures the surface."),
        float_y: f64 = Param::number("Float position y", 0.5, [0.0, TANK_SIZE.y]).notation("y", "m")
            .help("The distance from the near side of the tank to the float, which measures the surface."),
        open_rim: bool = Param::choice("Absorbing boundary", false)
            .help("Lets waves leave at the edges of the tank, which would otherwise reflect them."),
        friction: f64 = Param::number("Friction rate", 0.0, [0.0, 100.0]).notation("γ", "1/s").slider(0.0, 2.0)
            .help("The rate at which the floor slows the flow. Raising it makes the waves die away sooner."),
        gravity: f64 = Param::number("Gravity", 9.81, [0.1, 100.0]).notation("g", "m/s²").slider(1.0, 20.0).restarts()
            .help("The acceleration that pulls a crest back down. Raising it makes the waves faster."),
        cells: u32 = Param::count("Grid rows", 80, [8, 200]).notation("N", "").slider(20.0, 100.0).restarts()
            .help("The number of cells across the tank. More cells carry short waves better, but need a shorter step."),
        dt: f64 = Param::number("Time step", 0.01, [1e-5, 1.0]).notation("Δt", "s").log_slider(0.002, 0.05).restarts()
            .help("The simulated time of one step. Finite differences are unstable above a Courant number of 0.707."),
    }
}

impl Settings {
    /// The side of a cell, in metres.
    pub fn spacing(&self) -> f64 {
        TANK_SIZE.y / f64::from(self.cells)
    }

    /// Converts a position in metres to cells, measured from the centre of the first cell.
    pub fn position_in_cells(&self, position: DVec2) -> DVec2 {
        position / self.spacing() - 0.5
    }

    pub fn float_position(&self) -> DVec2 {
        dvec2(self.float_x, self.float_y)
    }

    pub fn source_position(&self) -> DVec2 {
        dvec2(self.source_x, self.source_y)
    }

    pub fn dipper_positions(&self) -> Option<[DVec2; 2]> {
        let dipper =
            |side: f64| clamp_into_tank(self.source_position() + side * self.gap * DVec2::Y);
        (self.source == Source::Dippers).then(|| [dipper(-0.5), dipper(0.5)])
    }

    pub fn current_brush(&self) -> Brush<PointerTool> {
        Brush { tool: self.brush, value: self.brush_depth, width: self.brush_width }
    }

    /// The depth of each cell in metres, with the painted walls and shallows.
    pub fn painted_depth(&self, painting: &Painting<PointerTool>) -> Field {
        let layout = Layout::new(ivec2(2, 1) * self.cells as i32);
        let spacing = self.spacing();
        let brushes = painting.rasterise(layout, DVec2::splat(spacing / 2.0), spacing);
        Field::from_fn(layout, |cell| match brushes[cell] {
            Some(Brush { tool: PointerTool::Wall, .. }) => 0.0,
            Some(&Brush { tool: PointerTool::Shallows, value, .. }) => value,
            _ => self.depth,
        })
    }

    /// The tank that the solver sees. The spectral method cannot represent what is painted.
    pub fn tank(&self, painted_depth: &Field) -> RippleTank {
        let depth = match self.surface {
            SurfaceMethod::FiniteDifference => painted_depth.clone(),
            SurfaceMethod::Spectral => Field::from_fn(painted_depth.layout, |_| self.depth),
        };
        RippleTank::new(depth, self.spacing(), self.gravity, self.open_rim)
    }
}

pub fn clamp_into_tank(position: DVec2) -> DVec2 {
    position.clamp(DVec2::ZERO, TANK_SIZE)
}
