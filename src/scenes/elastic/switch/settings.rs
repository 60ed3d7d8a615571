//! The parameters of the switch.

use lab::{Choice, Param, parameters};

/// The side of the square plate, in µm.
pub const PLATE_SIDE: f64 = 100.0;
/// The width of the beam, in µm.
pub const BEAM_WIDTH: f64 = 50.0;
const MEMBRANE: &[&str] = &["membrane"];

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum DeviceKind {
    #[choice("plate", "Plate on a spring")]
    Plate,
    #[choice("beam", "Flexible beam")]
    Beam,
    #[choice("membrane", "Pump membrane")]
    Membrane,
}

parameters! {
    struct Settings {
        setup: DeviceKind = Param::choice("Device", DeviceKind::Plate).restarts()
            .help("The moving part that the voltage pulls toward the fixed electrode."),
        voltage: f64 = Param::number("Voltage", 4.0, [0.0, 1000.0]).notation("V", "V").slider(0.0, 10.0)
            .help("The potential difference across the gap, or the peak of its ramp. The force grows with its square."),
        ramp: bool = Param::choice("Voltage ramp", false)
            .help("Raises the voltage steadily from zero to its set value, and lowers it again, over and over."),
        period: f64 = Param::number("Ramp period", 8000.0, [100.0, 1e6]).notation("T", "µs").log_slider(2000.0, 40_000.0).restarts().only_with("ramp", &["on"])
            .help("The time for the voltage to rise and fall once. A slower ramp keeps the device nearer equilibrium."),
        pressure: f64 = Param::number("Pressure from below", 0.0, [-1e5, 1e5]).notation("p", "Pa").slider(-300.0, 1000.0).only_with("setup", MEMBRANE)
            .help("The excess pressure under the membrane. It pushes the membrane up, away from the electrode."),
        stiffness: f64 = Param::number("Spring stiffness", 1.0, [0.001, 1000.0]).notation("k", "N/m").log_slider(0.25, 4.0).restarts().only_with("setup", &["plate"])
            .help("The restoring force per unit of travel. A stiffer spring needs more voltage for the same travel."),
        length: f64 = Param::number("Beam length", 300.0, [50.0, 2000.0]).notation("L", "µm").slider(200.0, 500.0).restarts().only_with("setup", &["beam"])
            .help("The distance from the anchor to the tip. A longer beam is more flexible, and needs less voltage."),
        radius: f64 = Param::number("Membrane radius", 500.0, [50.0, 5000.0]).notation("R", "µm").slider(300.0, 800.0).restarts().only_with("setup", MEMBRANE)
            .help("The distance from the centre to the clamped rim. A wider membrane deflects much more easily."),
        gap: f64 = Param::number("Initial gap", 2.0, [0.1, 10.0]).notation("g", "µm").slider(1.0, 4.0).restarts()
            .help("The distance to the electrode at zero voltage. The force falls with the square of the distance."),
        stop: f64 = Param::number("Stop height", 0.25, [0.05, 0.95]).notation("d/g", "").slider(0.1, 0.8).restarts()
            .help("The fraction of the gap that is left when the device lands. Higher stops release it at a higher voltage."),
        thickness: f64 = Param::number("Thickness", 2.0, [0.05, 20.0]).notation("t", "µm").slider(0.5, 4.0).restarts()
            .help("How thick the moving part is. The bending stiffness of a beam or a membrane grows with its cube."),
        rings: u32 = Param::count("Element rings", 6, [3, 24]).notation("N", "").slider(4.0, 8.0).restarts().only_with("setup", MEMBRANE)
            .help("The number of rings of triangles in the membrane's mesh. More are more accurate, but slower."),
        dt: f64 = Param::number("Time step", 20.0, [0.01, 1000.0]).notation("h", "µs").log_slider(0.5, 50.0).restarts()
            .help("The time that one backward Euler step covers. Long steps damp the motion, and short ones let it ring."),
    }
}

impl Settings {
    /// How far the device and its mounting reach from the centre, in µm. It sets the size of the
    /// picture.
    pub fn half_extent(&self) -> f64 {
        match self.setup {
            DeviceKind::Plate => PLATE_SIDE,
            DeviceKind::Beam => self.length / 2.0,
            DeviceKind::Membrane => self.radius,
        }
    }

    /// The factor by which heights are enlarged in the picture, since the gap would otherwise not
    /// show.
    pub fn vertical_exaggeration(&self) -> f64 {
        0.3 * self.half_extent() / self.gap
    }

    /// The voltage at a time `t`. A ramp is a triangle wave from zero to the set voltage.
    pub fn voltage_at(&self, t: f64) -> f64 {
        if !self.ramp {
            return self.voltage;
        }
        let phase = (t / self.period).fract();
        self.voltage * (1.0 - (1.0 - 2.0 * phase).abs())
    }
}
