//! The parameters of the drape scene.

use crate::fabrics::FabricPreset;
use draw::text;
use lab::{Choice, Param, parameters};
use physics::elastic::ContactResponse;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Apparatus {
    #[choice("corners", "Held by its corners")]
    Corners,
    #[choice("sphere", "On a ball")]
    Ball,
    #[choice("table", "On a table")]
    Table,
    #[choice("skirt", "Skirt")]
    Skirt,
}

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Model {
    #[choice("simulated", "Simulation")]
    Simulated,
    #[choice("weil", "Weil's catenaries")]
    Weil,
}

parameters! {
    struct Settings {
        setup: Apparatus = Param::choice("Set-up", Apparatus::Ball).restarts()
            .help("What supports the cloth: four hands, a ball, a round table or a dress form."),
        fabric: FabricPreset = Param::choice_among("Fabric", FabricPreset::Wool, |preset| preset != FabricPreset::Custom).restarts()
            .help("Sets the density and the stiffnesses to typical values. Stiffer fabrics make fewer, wider folds."),
        model: Model = Param::choice("Model", Model::Simulated).restarts().only_with("setup", &["corners"])
            .help("Weil's method builds a shape from hanging chains alone. The simulation finds it from the forces."),
        gather: f64 = Param::number("Corner spacing", 0.8, [0.3, 1.0]).notation("s", "").slider(0.4, 0.95).restarts().only_with("setup", &["corners"])
            .help("The final distance between held corners, as a fraction of the width. Closer corners let it sag more."),
        flare: f64 = Param::number("Skirt flare", 2.0, [1.4, 3.0]).notation("f", "").restarts().only_with("setup", &["skirt"])
            .help("The length of the hem divided by that of the waist. A longer hem hangs in more folds."),
        offset: f64 = Param::number("Offset from centre", 0.03, [0.0, 0.6]).notation("d", "m").slider(0.0, 0.4).restarts().only_with("setup", &["sphere", "table"])
            .help("How far to one side the cloth is dropped. With a large offset, only friction keeps it from sliding off."),
        friction: f64 = Param::number("Friction coefficient", 0.5, [0.0, 5.0]).notation("μ", "").slider(0.0, 1.0)
            .help("The largest ratio of friction to normal force at a contact. Raising it makes the cloth grip."),
        wind: f64 = Param::number("Wind speed", 0.0, [0.0, 20.0]).notation("U", "m/s").slider(0.0, 6.0)
            .help("The mean speed of a gusty wind. Its force on the cloth grows with the square of this speed."),
        response: ContactResponse = Param::choice("Contact response", ContactResponse::Inelastic).heading(text!("drape.group.method", "Numerical method"))
            .help("An inelastic collision stops a node at the surface. A penalty layer pushes it back like a spring."),
        firmness: f64 = Param::number("Penalty stiffness", 20_000.0, [100.0, 1e7]).notation("k/m", "1/s²").log_slider(2000.0, 1e5).only_with("response", &["layer"])
            .help("The layer's spring constant per unit mass of cloth. The cloth sinks less into a stiffer layer."),
        self_collision: bool = Param::choice("Self-collision", true)
            .help("Makes folds and layers of the cloth repel, so that they do not pass through each other."),
        resolution: u32 = Param::count("Nodes per side", 23, [9, 64]).notation("N", "").slider(13.0, 29.0).restarts()
            .help("The fineness of the mesh. More nodes give finer folds, but each step takes longer."),
        dt: f64 = Param::number("Time step", 0.01, [1e-4, 0.05]).notation("h", "s").log_slider(0.002, 0.02).restarts()
            .help("The time that one backward Euler step covers. Longer steps cost less, but damp the motion more."),
    }
}

impl Settings {
    /// Whether the shape comes from Weil's geometric method, and is not simulated.
    pub fn is_geometric(&self) -> bool {
        self.setup == Apparatus::Corners && self.model == Model::Weil
    }
}
