//! The solid's parameters, and the shape of the specimen in each set-up.

use draw::text;
use glam::{DVec2, dvec2};
use lab::{Choice, Param, parameters};
use physics::elastic::RestMesh;
use physics::elastic::solid::{ConstitutiveLaw, Material};

/// The lowest and the highest strain that the grips can impose.
pub const STRAIN_RANGE: [f64; 2] = [-0.2, 0.5];
/// The least and the greatest depth to which the finger can press, in metres.
pub const PRESS_RANGE: [f64; 2] = [0.0, 0.6];
/// The radius of the ball, in metres.
pub const BALL_RADIUS: f64 = 0.5;
/// The parameters and the probes are in kPa and kN, and the model is in Pa and N.
pub const KILO: f64 = 1000.0;
/// The Poisson's ratio that a triangular lattice of springs always has.
const LATTICE_POISSON_RATIO: f64 = 1.0 / 3.0;
const ELEMENTS: &[&str] = &["elements"];

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Apparatus {
    #[choice("stretch", "Tensile test")]
    Stretch,
    #[choice("beam", "Loaded cantilever")]
    Beam,
    #[choice("turn", "Bar on an axle")]
    Axle,
    #[choice("cycle", "Cyclic loading")]
    Cycle,
    #[choice("cut", "Tissue and scalpel")]
    Tissue,
    #[choice("ball", "Ball and finger")]
    Ball,
}

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Model {
    #[choice("elements", "Finite elements")]
    Elements,
    #[choice("springs", "Spring lattice")]
    Springs,
}

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Behaviour {
    #[choice("elastic", "Elastic")]
    Elastic,
    #[choice("viscoelastic", "Viscoelastic")]
    Viscoelastic,
    #[choice("plastic", "Plastic")]
    Plastic,
}

parameters! {
    struct Settings {
        setup: Apparatus = Param::choice("Set-up", Apparatus::Stretch).restarts()
            .help("The shape of the specimen, and the rig that holds and loads it."),
        model: Model = Param::choice("Model", Model::Elements).restarts()
            .help("Finite elements can model any elastic material. A lattice of springs has only one constant to set."),
        strain: f64 = Param::number("Applied strain", 0.15, STRAIN_RANGE).notation("ε", "").slider(0.0, 0.3).only_with("setup", &["stretch", "cycle", "cut"])
            .help("How far the grips pull the specimen, as a fraction of its rest length. A negative value compresses it."),
        load: f64 = Param::number("Tip load", 0.1, [0.0, 100.0]).notation("P", "kN").slider(0.0, 0.4).only_with("setup", &["beam"])
            .help("The downward force on the free end of the beam. A small deflection is proportional to it."),
        angle: f64 = Param::number("Axle angle", 90.0, [-180.0, 180.0]).notation("θ", "°").only_with("setup", &["turn"])
            .help("How far the axle rotates the bar. A rotation alone should cause no stress."),
        period: f64 = Param::number("Cycle period", 4.0, [0.5, 100.0]).notation("T", "s").log_slider(1.0, 10.0).restarts().only_with("setup", &["cycle"])
            .help("The time for one cycle of pulling and pushing. A shorter cycle raises the viscous stress."),
        slit: f64 = Param::number("Initial cut length", 0.0, [0.0, 1.5]).notation("2a", "m").slider(0.0, 1.0).restarts().only_with("setup", &["cut"])
            .help("The length of a cut across the middle of the tissue. A longer cut concentrates more stress at its tips."),
        press: f64 = Param::number("Indentation depth", 0.3, PRESS_RANGE).notation("d", "m").slider(0.0, 0.45).only_with("setup", &["ball"])
            .help("How far the finger presses down into the ball. A deeper press takes more force."),
        youngs: f64 = Param::number("Young's modulus", 1000.0, [1.0, 1e6]).notation("E", "kPa").log_slider(200.0, 5000.0).heading(text!("solid.group.material", "Material"))
            .help("The material's stiffness: the stress per unit strain in a bar that is pulled along its length."),
        poisson: f64 = Param::number("Poisson's ratio", 0.3, [-0.9, 0.5]).notation("ν", "").slider(-0.5, 0.5)
            .help("How much the material narrows per unit of stretch. Cork is near 0, and rubber is near 0.5."),
        law: ConstitutiveLaw = Param::choice("Constitutive law", ConstitutiveLaw::Corotational).only_with("model", ELEMENTS)
            .help("How stress follows from deformation. The linear law holds only for small strains and rotations."),
        behaviour: Behaviour = Param::choice("Material behaviour", Behaviour::Elastic).only_with("model", ELEMENTS)
            .help("Elastic stress depends on strain alone, viscoelastic stress also on its rate, and plastic on its history."),
        lag: f64 = Param::number("Retardation time", 0.25, [0.0, 100.0]).notation("β", "s").slider(0.0, 1.0).only_with("behaviour", &["viscoelastic"])
            .help("The material's viscosity divided by its stiffness. Raising it dissipates more energy in each cycle."),
        yield_stress: f64 = Param::number("Yield stress", 50.0, [0.01, 1e6]).notation("Y", "kPa").slider(10.0, 150.0).only_with("behaviour", &["plastic"])
            .help("The stress at which the material starts to flow. Any deformation beyond it is permanent."),
        fibres: f64 = Param::number("Fibre stiffness / E", 0.0, [0.0, 1000.0]).notation("f", "").slider(0.0, 10.0)
            .help("The stiffness that fibres add along their direction, as a multiple of Young's modulus."),
        fibre_angle: f64 = Param::number("Fibre angle", 0.0, [-90.0, 90.0]).notation("φ", "°").slider(0.0, 90.0)
            .help("The direction of the fibres, measured from the horizontal. They stiffen the material only along it."),
        layers: u32 = Param::count("Element layers", 6, [1, 32]).notation("N", "").slider(1.0, 12.0).restarts().heading(text!("flow.group.method", "Method"))
            .help("The number of triangles across the specimen. A coarse mesh is too stiff in bending."),
        dt: f64 = Param::number("Time step", 0.02, [1e-4, 1.0]).notation("h", "s").log_slider(0.004, 0.05).restarts()
            .help("The time that one backward Euler step covers. Longer steps cost less, but damp the motion more."),
    }
}

impl Settings {
    /// The material of the elements. For springs, it is the material that the lattice resembles.
    pub fn material(&self) -> Material {
        let youngs_modulus = KILO * self.youngs;
        if self.model == Model::Springs {
            return Material {
                law: ConstitutiveLaw::Corotational,
                youngs_modulus,
                poisson_ratio: LATTICE_POISSON_RATIO,
                damping: 0.0,
                yield_stress: f64::INFINITY,
            };
        }
        let is_viscous = self.behaviour == Behaviour::Viscoelastic;
        let is_plastic = self.behaviour == Behaviour::Plastic;
        Material {
            law: self.law,
            youngs_modulus,
            poisson_ratio: self.poisson,
            damping: if is_viscous { self.lag } else { 0.0 },
            yield_stress: if is_plastic { KILO * self.yield_stress } else { f64::INFINITY },
        }
    }

    /// The width and the height of the specimen at rest, in metres.
    pub fn size(&self) -> DVec2 {
        match self.setup {
            // With these proportions, an even number of layers has equilateral triangles.
            Apparatus::Stretch | Apparatus::Cycle => dvec2(3.0_f64.sqrt(), 1.0),
            Apparatus::Beam => dvec2(2.0, 0.25),
            Apparatus::Axle => dvec2(1.0, 0.4),
            Apparatus::Tissue => dvec2(1.6, 1.2),
            Apparatus::Ball => DVec2::splat(2.0 * BALL_RADIUS),
        }
    }

    /// The specimen's mesh. The origin is the centre of the ball, or the middle of a rectangle's
    /// left side.
    pub fn mesh(&self) -> RestMesh {
        if self.setup == Apparatus::Ball {
            return RestMesh::disc(BALL_RADIUS / f64::from(self.layers), self.layers);
        }

        // An even number of layers gives the tissue edges along its middle, for the first cut to
        // follow.
        let layers = if self.setup == Apparatus::Tissue { 2 * self.layers } else { self.layers };
        let mut mesh = RestMesh::rectangle(self.size(), layers);
        for position in &mut mesh.positions {
            position.y -= self.size().y / 2.0;
        }
        mesh
    }

    /// The axis along which the grips pull, if there are grips.
    pub fn grip_axis(&self) -> Option<usize> {
        match self.setup {
            Apparatus::Stretch | Apparatus::Cycle => Some(0),
            Apparatus::Tissue => Some(1),
            Apparatus::Beam | Apparatus::Axle | Apparatus::Ball => None,
        }
    }
}
