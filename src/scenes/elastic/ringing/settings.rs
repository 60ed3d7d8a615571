//! The parameters and the material of the vibrating bar.

use lab::{Choice, Param, parameters};
use physics::elastic::beam_theory::{Beam, CANTILEVER_ROOT, FREE_BEAM_ROOT};
use physics::elastic::solid::{ConstitutiveLaw, Material};

/// The bar's density, in kg/m³.
pub const DENSITY: f64 = 1000.0;
/// The bar's size in the direction of bending, in metres.
pub const DEPTH: f64 = 0.2;
const POISSON_RATIO: f64 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Mounting {
    #[choice("clamped", "Clamped, in one mode")]
    Clamped,
    #[choice("free", "Free, struck at one end")]
    Free,
}

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Model {
    #[choice("full", "Full finite elements")]
    Full,
    #[choice("modal", "Rigid frame with modes")]
    Modal,
}

parameters! {
    struct Settings {
        setup: Mounting = Param::choice("Set-up", Mounting::Clamped).restarts()
            .help("A clamped bar starts in one of its normal modes. A free bar is struck, so it spins as it vibrates."),
        model: Model = Param::choice("Model", Model::Full).restarts()
            .help("The full model solves for every node. The reduced one moves a rigid frame and a few normal modes."),
        mode: u32 = Param::count("Initial mode", 1, [1, 8]).notation("n", "").slider(1.0, 6.0).restarts().only_with("setup", &["clamped"])
            .help("The normal mode in which the bar starts. Higher modes have shorter waves and higher frequencies."),
        modes: u32 = Param::count("Number of modes", 3, [0, 12]).notation("m", "").slider(0.0, 8.0).restarts().only_with("model", &["modal"])
            .help("How many normal modes the reduced model keeps. With none, the bar is a rigid body."),
        blow: f64 = Param::number("Impact speed", 5.0, [0.0, 30.0]).notation("v", "m/s").slider(0.0, 12.0).restarts().only_with("setup", &["free"])
            .help("The speed that the blow gives to the bar's end. A harder blow spins and bends it more."),
        length: f64 = Param::number("Bar length", 2.0, [0.5, 5.0]).notation("L", "m").slider(1.0, 3.0).restarts()
            .help("A longer bar vibrates more slowly: its bending frequencies fall with the square of its length."),
        youngs: f64 = Param::number("Young's modulus", 5000.0, [100.0, 1e6]).notation("E", "kPa").log_slider(2000.0, 20_000.0).restarts()
            .help("The stiffness of the material. Every frequency grows with its square root."),
        lag: f64 = Param::number("Retardation time", 0.0, [0.0, 1.0]).notation("β", "s").slider(0.0, 0.01)
            .help("The material's viscosity divided by its stiffness. Raising it damps the highest modes first."),
        layers: u32 = Param::count("Element layers", 4, [2, 16]).notation("N", "").slider(2.0, 6.0).restarts()
            .help("The number of triangles through the bar's depth. A coarse mesh is too stiff, so it rings too fast."),
        dt: f64 = Param::number("Time step", 0.005, [1e-5, 0.1]).notation("h", "s").log_slider(0.001, 0.02).restarts()
            .help("The time that one step covers. It must be far shorter than a mode's period to follow that mode."),
    }
}

impl Settings {
    pub fn material(&self) -> Material {
        // Within its rigid frame, a sum of modes is a linear motion.
        let law = match self.model {
            Model::Modal => ConstitutiveLaw::Linear,
            Model::Full => ConstitutiveLaw::Corotational,
        };
        Material {
            law,
            youngs_modulus: 1000.0 * self.youngs,
            poisson_ratio: POISSON_RATIO,
            damping: self.lag,
            yield_stress: f64::INFINITY,
        }
    }

    /// The frequency of the first bending mode by Euler–Bernoulli theory, in Hz.
    pub fn beam_frequency(&self) -> f64 {
        let Material { youngs_modulus, poisson_ratio, .. } = self.material();
        let beam = Beam { length: self.length, depth: DEPTH, youngs_modulus, poisson_ratio };
        let root = if self.setup == Mounting::Free { FREE_BEAM_ROOT } else { CANTILEVER_ROOT };
        beam.natural_frequency(root, DENSITY)
    }

    /// The number of rigid motions that the bar has. A free one has two translations and a
    /// rotation.
    pub fn rigid_motions(&self) -> usize {
        if self.setup == Mounting::Free { 3 } else { 0 }
    }
}
