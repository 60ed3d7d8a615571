//! The rod's parameters, and the geometry of its two set-ups. The rod is 1 m long, has a mass of
//! 1 kg, and starts at the origin.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use lab::{Choice, Param, parameters};
use physics::elastic::catenary::Catenary;
use physics::elastic::elastica;
use physics::elastic::rod::{CrossSection, Rods};

const CHAIN: &[&str] = &["catenary"];
/// The rod's EA, in newtons. It is so large that the rod hardly stretches.
const AXIAL_STIFFNESS: f64 = 2e5;
/// The chain's ends are at most this far apart, in metres, so that it always has some slack.
const MAX_END_DISTANCE: f64 = 0.99;
/// The number of straight segments in the exact catenary.
const CATENARY_SEGMENTS: u32 = 200;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Apparatus {
    #[choice("cantilever", "Cantilever")]
    Cantilever,
    #[choice("catenary", "Hanging chain")]
    Chain,
}

parameters! {
    struct Settings {
        setup: Apparatus = Param::choice("Set-up", Apparatus::Cantilever).restarts()
            .help("A cantilever is clamped at one end and loaded at the other. A chain hangs from both ends."),
        load: f64 = Param::number("Tip load PL²/EI", 1.0, [0.0, 100.0]).notation("α", "").slider(0.0, 10.0).only_with("setup", &["cantilever"])
            .help("The weight on the tip, made dimensionless by the beam's length and bending stiffness."),
        span: f64 = Param::number("Span", 0.7, [0.05, 0.99]).notation("S", "m").only_with("setup", CHAIN)
            .help("The horizontal distance between the ends of the 1 m chain. A wider span needs more tension."),
        rise: f64 = Param::number("Height of right end", 0.0, [-0.9, 0.9]).notation("R", "m").slider(-0.4, 0.4).only_with("setup", CHAIN)
            .help("How far the chain's right end is above its left end. A negative value puts it below."),
        bending: f64 = Param::number("Bending stiffness", 0.0, [0.0, 100.0]).notation("EI", "N·m²").slider(0.0, 0.3).only_with("setup", CHAIN)
            .help("How strongly the rod resists curving. At zero it is a chain, and above zero a stiff cable."),
        nodes: u32 = Param::count("Number of nodes", 33, [4, 400]).notation("N", "").slider(4.0, 65.0).restarts()
            .help("The fineness of the rod's mesh. More nodes follow the exact curve more closely."),
        drag: f64 = Param::number("Drag rate", 5.0, [0.0, 1000.0]).notation("γ", "1/s").slider(0.0, 10.0)
            .help("The rate at which the air slows each node. Without it, only numerical damping stops the oscillation."),
        dt: f64 = Param::number("Time step", 0.02, [1e-5, 1.0]).notation("h", "s").log_slider(0.002, 0.1).restarts()
            .help("The time that one backward Euler step covers. Longer steps cost less, but damp the motion more."),
    }
}

impl Settings {
    /// The rod's energies. The cantilever has EI = 1 N·m², so its load PL²/EI is also in newtons.
    pub fn rods(&self) -> Rods {
        let bending_stiffness = if self.setup == Apparatus::Chain { self.bending } else { 1.0 };
        let section = CrossSection {
            linear_density: 1.0,
            axial_stiffness: AXIAL_STIFFNESS,
            bending_stiffness,
        };
        Rods::new(&[self.link_length()], self.nodes, section)
    }

    fn link_length(&self) -> f64 {
        match self.setup {
            Apparatus::Cantilever => Rods::clamped_link_length(1.0, self.nodes),
            Apparatus::Chain => 1.0 / f64::from(self.nodes - 1),
        }
    }

    /// The position of the chain's right end.
    pub fn right_end(&self) -> DVec2 {
        dvec2(self.span, self.rise).clamp_length_max(MAX_END_DISTANCE)
    }

    /// Where a node starts. The cantilever starts straight, and the chain starts as a V.
    pub fn initial_position(&self, node: u32) -> DVec2 {
        match self.setup {
            Apparatus::Cantilever => (f64::from(node) - 0.5) * self.link_length() * DVec2::X,
            Apparatus::Chain => {
                let end = self.right_end();
                let fraction = f64::from(node) / f64::from(self.nodes - 1);
                let depth = fraction.min(1.0 - fraction) * (1.0 - end.length_squared()).sqrt();
                fraction * end - depth * end.normalize().perp()
            }
        }
    }

    /// Points along the exact shape at rest, which is an elastica or a catenary.
    pub fn exact_curve(&self) -> Vec<DVec2> {
        match self.setup {
            Apparatus::Cantilever => elastica::cantilever_shape(self.load),
            Apparatus::Chain => {
                // The catenary has z up, and this scene has y up.
                let end = self.right_end();
                let catenary = Catenary::between([DVec3::ZERO, dvec3(end.x, 0.0, end.y)], 1.0);
                (0..=CATENARY_SEGMENTS)
                    .map(|i| catenary.point_at(f64::from(i) / f64::from(CATENARY_SEGMENTS)).xz())
                    .collect()
            }
        }
    }
}
