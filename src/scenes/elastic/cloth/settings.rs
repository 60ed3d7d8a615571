//! The cloth's parameters, and the geometry of its four set-ups. The top of the sheet starts at
//! z = 0.

use crate::fabrics::FabricPreset;
use draw::text;
use glam::{DVec2, DVec3, dvec3};
use lab::{Choice, Param, parameters};
use numeric::Kernel;
use physics::elastic::cloth::{Fabric, SquareGrid};

const CUSTOM: &[&str] = &["custom"];
/// The number of pleats across a sheet whose pegs are closer together than its width.
const PLEATS: f64 = 3.0;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Method {
    #[choice("explicit", "Explicit")]
    Explicit,
    #[choice("implicit", "Implicit")]
    Implicit,
    #[choice("xpbd", "XPBD")]
    Xpbd,
}

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Apparatus {
    #[choice("hanging", "Hung by two corners")]
    Hanging,
    #[choice("swing", "Released from horizontal")]
    Swing,
    #[choice("flag", "Flag")]
    Flag,
    #[choice("falling", "Falling sheet")]
    Falling,
}

parameters! {
    struct Settings {
        method: Method = Param::choice("Method", Method::Implicit).restarts()
            .help("Explicit steps must be short, implicit steps solve a linear system, and XPBD projects constraints."),
        setup: Apparatus = Param::choice("Set-up", Apparatus::Hanging).restarts()
            .help("How the sheet is held, and the position from which it starts."),
        stiffness: f64 = Param::number("Stretch stiffness", 1000.0, [0.1, 1e8]).notation("k", "N/m").log_slider(10.0, 1e5).only_with("fabric", CUSTOM)
            .help("How strongly the threads resist stretching. Stiffer threads need shorter explicit steps."),
        wind: f64 = Param::number("Wind speed", 0.0, [0.0, 50.0]).notation("U", "m/s").slider(0.0, 12.0)
            .help("The mean speed of the air. Its force on the cloth grows with the square of this speed."),
        gusts: f64 = Param::number("Gust intensity", 0.3, [0.0, 1.0]).notation("u/U", "")
            .help("The size of the wind's fluctuations as a fraction of its mean speed. At zero the wind is steady."),
        air: bool = Param::choice("Drag in still air", false)
            .help("Lets the air resist the cloth's motion even when there is no wind."),
        tilt: f64 = Param::number("Initial tilt", 25.0, [0.0, 90.0]).notation("θ", "°").restarts().only_with("setup", &["falling"])
            .help("The angle between the sheet and the horizontal at the moment when it is dropped."),
        gather: f64 = Param::number("Peg spacing", 1.0, [0.3, 1.0]).notation("s", "").restarts().only_with("setup", &["hanging", "swing"])
            .help("The distance between the pegs as a fraction of the sheet's width. Closer pegs give deeper folds."),
        fabric: FabricPreset = Param::choice("Fabric", FabricPreset::Custom).heading(text!("cloth.group.fabric", "Fabric"))
            .help("A named fabric sets the density, the stiffnesses and the damping to typical values."),
        density: f64 = Param::number("Areal density", 0.2, [0.001, 100.0]).notation("ρ", "kg/m²").log_slider(0.03, 1.0).only_with("fabric", CUSTOM)
            .help("The mass of each square metre. Heavier cloth stretches more, and the wind moves it less."),
        shear: f64 = Param::number("Shear ratio", 0.02, [1e-6, 1.0]).notation("G/k", "").log_slider(0.001, 0.5).only_with("fabric", CUSTOM)
            .help("How strongly the weave resists skewing, compared with stretching. Low values drape more softly."),
        bending: f64 = Param::number("Bending stiffness", 1e-5, [1e-12, 10.0]).notation("D", "N·m").log_slider(1e-6, 0.01).only_with("fabric", CUSTOM)
            .help("How strongly the sheet resists curving. Raising it gives fewer and wider folds."),
        damping: f64 = Param::number("Damping time", 0.0, [0.0, 1.0]).notation("β", "s").slider(0.0, 0.02).only_with("fabric", CUSTOM)
            .help("Internal friction, in proportion to the stiffness. Raising it calms the fastest vibrations first."),
        size: f64 = Param::number("Sheet width", 1.0, [0.01, 100.0]).notation("L", "m").log_slider(0.2, 2.0).restarts()
            .help("The length of each side of the square sheet when it is not stretched."),
        resolution: u32 = Param::count("Nodes per side", 21, [3, 128]).notation("N", "").slider(7.0, 33.0).restarts().heading(text!("cloth.group.method", "Numerical method"))
            .help("The fineness of the mesh. More nodes give finer folds, but need more work and shorter explicit steps."),
        dt: f64 = Param::number("Time step", 1.0 / 60.0, [1e-7, 1.0]).notation("h", "s").log_slider(0.002, 0.04).restarts()
            .help("The time that one step covers. The explicit method and XPBD divide it into substeps."),
        substeps: u32 = Param::count("Substeps", 20, [1, 5000]).notation("n", "").log_slider(1.0, 100.0).only_with("method", &["explicit", "xpbd"])
            .help("The number of parts in each time step. More keep the explicit method stable, and make XPBD stretch less."),
        iterations: u32 = Param::count("Newton iteration limit", 12, [1, 40]).notation("m", "").slider(1.0, 12.0)
            .help("The most Newton iterations in one implicit step. With 1, the step is only linearised once."),
        factored: bool = Param::choice("Cholesky preconditioner", true).restarts()
            .help("Preconditions conjugate gradients with a Cholesky factor in place of the diagonal, to save iterations."),
        kernel: Kernel = Param::choice("XPBD kernel", Kernel::Tuned)
            .help("Chooses between the plain code that the lesson quotes and a faster version of the same method."),
    }
}

impl Settings {
    /// The material constants of the chosen fabric, or else those that the student has set.
    pub fn material(&self) -> Fabric {
        self.fabric.constants().unwrap_or(Fabric {
            density: self.density,
            stretch_stiffness: self.stiffness,
            shear_stiffness: self.shear * self.stiffness,
            bending_stiffness: self.bending,
            damping: self.damping,
        })
    }

    pub fn grid(&self) -> SquareGrid {
        SquareGrid { side: self.resolution, spacing: self.size / f64::from(self.resolution - 1) }
    }

    pub fn node_masses(&self) -> Vec<f64> {
        self.grid().lumped_masses(self.material().density)
    }

    /// The size of one substep of the explicit method or of XPBD, in seconds.
    pub fn substep(&self) -> f64 {
        self.dt / f64::from(self.substeps)
    }

    /// The longest substep at which the explicit method is stable, in seconds.
    pub fn max_stable_step(&self) -> f64 {
        self.grid().max_stable_step(self.material())
    }

    /// Whether the sheet hangs from two pegs on a rail.
    pub fn is_pegged(&self) -> bool {
        matches!(self.setup, Apparatus::Hanging | Apparatus::Swing)
    }

    /// Where a point starts. `uv` runs from 0 to 1 across the sheet, and down it.
    pub fn initial_position(&self, uv: DVec2) -> DVec3 {
        let gather = if self.is_pegged() { self.gather } else { 1.0 };
        let across = gather * (uv.x - 0.5);

        // Pleats take up the width that the pegs leave over.
        let zigzag = (0.5 - ((PLEATS * uv.x).fract() - 0.5).abs()) / PLEATS;
        let pleat = (1.0 - gather * gather).sqrt() * zigzag;

        // A perfectly flat sheet could never buckle, so it is given a faint ripple.
        let ripple = 0.002 * uv.y * libm::sin(9.0 * uv.x);
        let out_of_plane = pleat + ripple;

        let tilt = DVec2::from_angle(self.tilt.to_radians());
        let in_widths = match self.setup {
            Apparatus::Hanging => dvec3(across, out_of_plane, -uv.y),
            Apparatus::Swing => dvec3(across, -uv.y, -out_of_plane),
            Apparatus::Flag => dvec3(across, uv.x * out_of_plane, -uv.y),
            Apparatus::Falling => dvec3(across * tilt.x, uv.y - 0.5, across * tilt.y),
        };
        self.size * in_widths
    }

    /// Whether the node at `uv` is held by a peg or by the flagpole.
    pub fn is_pinned(&self, uv: DVec2) -> bool {
        match self.setup {
            Apparatus::Hanging | Apparatus::Swing => uv.y == 0.0 && (uv.x - 0.5).abs() > 0.5 - 1e-9,
            Apparatus::Flag => uv.x == 0.0,
            Apparatus::Falling => false,
        }
    }

    /// The z of the floor, in metres.
    pub fn floor_height(&self) -> f64 {
        let in_widths = if self.setup == Apparatus::Falling { -30.0 } else { -1.35 };
        self.size * in_widths
    }
}
