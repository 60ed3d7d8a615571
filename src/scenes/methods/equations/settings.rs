//! The parameters of the typed equations: their text, the method, and the constants in the text.

use draw::{figures, text};
use expr::Equations;
use formats::parse_errors;
use lab::{FromValue, InputError, Param, Params, SceneSettings, TOOL_PLOTS, intern, parameters};
use numeric::Method;
use scenes_common::method;

/// The equations that a student starts from: a damped spring.
const DEFAULT_EQUATIONS: &str = "x'' = -k*x - c*x'\nx(0) = 1\nx'(0) = 0\nk = 100\nc = 1";
/// The scene's own ids. A typed name may not be one of these, since it would hide it.
const RESERVED_IDS: [&str; 9] = [
    "equations",
    "integrator",
    "dt",
    "label",
    "solution",
    "phase",
    "evaluations",
    "stage",
    "units",
];

parameters! {
    struct MethodSettings {
        integrator: Method = Param::choice("Integrator", Method::Rk4).restarts()
            .help(method::INTEGRATOR_HELP),
        dt: f64 = Param::number("Time step", 0.01, [1e-9, 1e9]).notation("h", "").log_slider(0.001, 1.0).restarts()
            .help(method::TIME_STEP_HELP),
    }
}

/// The typed text brings parameters of its own, so these settings keep every value by its id.
pub struct Settings {
    pub dt: f64,
    pub params: Params,
}

impl SceneSettings for Settings {
    fn parameters(scene: &str) -> Vec<Param> {
        let text = Param::text("Equations", DEFAULT_EQUATIONS).help("The differential equations, their initial values and their constants. A prime marks a derivative.").with_id(scene, "equations");
        method::parameters(scene, [vec![text], MethodSettings::parameters(scene)].concat())
    }

    fn from_params(params: &Params) -> Self {
        Self { dt: MethodSettings::from_params(params).dt, params: params.clone() }
    }
}

impl Settings {
    /// Gives each constant of the equations the value of its parameter.
    pub fn apply_constants(&self, equations: &mut Equations) {
        for index in 0..equations.constants.len() {
            let (name, _) = &equations.constants[index];
            let value = f64::from_value(&self.params[name]);
            equations.set_constant(index, value);
        }
    }
}

pub fn parse_equations(params: &Params) -> Result<Equations, InputError> {
    let reserved = [&RESERVED_IDS[..], &method::RESERVED_IDS, &TOOL_PLOTS].concat();
    Equations::parse(&String::from_value(&params["equations"]), &reserved)
        .map_err(|error| parse_errors::to_input_error("equations", error))
}

/// The parameter for a typed constant or initial value. Its slider has room on either side of `value`.
pub fn constant_parameter(name: &str, value: f64) -> Param {
    let id = intern(name);
    let is_initial_value = name.ends_with("(0)");

    let magnitude = value.abs().clamp(1e-150, 1e150);
    let slider_max = if value == 0.0 { 1.0 } else { figures::nice_ceiling(2.0 * magnitude) };
    let slider_min = if value > 0.0 && !is_initial_value { 0.0 } else { -slider_max };

    let help = if is_initial_value {
        text!(
            "equations.initial_value",
            "An initial value from the equations. Changing it restarts the run."
        )
    } else {
        text!(
            "equations.constant",
            "A constant from the equations. It can be changed during a run."
        )
    };
    let param = Param::number("", value, [f64::MIN, f64::MAX])
        .notation(id, "")
        .slider(slider_min, slider_max);
    Param { id, label: id.into(), help, restarts: is_initial_value, is_typed: true, ..param }
}
