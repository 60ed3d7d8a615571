//! The bridge, in a real browser.
#![cfg(target_arch = "wasm32")]

use js_sys::{Array, JSON, Reflect};
use timestep::web::{Lab, catalog};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

wasm_bindgen_test_configure!(run_in_browser);

const EULER_AND_RK4: &str = r#"{ "scene": "oscillator", "params": { "stiffness": 100, "dt": 0.02 },
    "runs": [{ "integrator": "euler" }, { "integrator": "rk4" }] }"#;

fn lab(json: &str) -> Lab {
    Lab::new(JSON::parse(json).unwrap()).unwrap()
}

fn at(value: &JsValue, path: &str) -> JsValue {
    path.split('.').fold(value.clone(), |value, key| Reflect::get(&value, &key.into()).unwrap())
}

fn canvas() -> HtmlCanvasElement {
    web_sys::window()
        .unwrap()
        .document()
        .unwrap()
        .create_element("canvas")
        .unwrap()
        .unchecked_into()
}

fn pixels(canvas: &HtmlCanvasElement) -> Vec<u8> {
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d").unwrap().unwrap().unchecked_into();
    context
        .get_image_data(0.0, 0.0, canvas.width().into(), canvas.height().into())
        .unwrap()
        .data()
        .0
}

#[wasm_bindgen_test]
fn results_cross_as_plain_objects() {
    let mut lab = lab(EULER_AND_RK4);
    lab.step(Some(500.0)).unwrap();
    let results = lab.results().js_value();
    let gain = at(&results, "runs.0.samples.energy.500").as_f64().unwrap() / 50.0;
    assert!((gain / 1.04f64.powi(500) - 1.0).abs() < 1e-10);
    assert_eq!(at(&results, "runs.1.evaluations"), 2000);
    assert_eq!(at(&results, "runs.1.params.integrator"), "rk4");
    assert!(at(&results, "runs.1.samples.period.0").is_null());
}

#[wasm_bindgen_test]
fn every_scene_of_the_catalog_paints_and_moves() {
    let scenes = Array::from(&at(&catalog().js_value(), "scenes"));
    let mut still = Vec::new();
    for scene in scenes {
        let id = at(&scene, "id").as_string().unwrap();
        let mut lab = lab(&format!(r#"{{ "scene": "{id}" }}"#));
        let canvas = canvas();
        lab.draw(&canvas, None).unwrap();
        let before = pixels(&canvas);
        assert!(before.chunks(4).any(|pixel| *pixel != before[..4]), "{id} is blank");
        lab.step(Some(30.0)).unwrap();
        lab.draw(&canvas, None).unwrap();
        if pixels(&canvas) == before {
            still.push(id.clone());
        }
        lab.reset().unwrap();
        lab.draw(&canvas, None).unwrap();
        assert!(pixels(&canvas) == before, "{id}");
    }
    // A stack that balances must keep still, and a closed form is there from the start.
    assert_eq!(still, ["overhang", "arm"]);
}

#[wasm_bindgen_test]
fn each_run_is_painted_in_its_own_colour() {
    let (lab, canvas) = (lab(EULER_AND_RK4), canvas());
    let has = |colour: [u8; 3]| pixels(&canvas).chunks(4).any(|pixel| pixel[..3] == colour);
    let (orange, blue) = ([0xc2, 0x50, 0x0a], [0x0a, 0x6f, 0xb5]);
    lab.draw(&canvas, Some(1.0)).unwrap();
    assert!(has(blue) && !has(orange));
    lab.draw(&canvas, None).unwrap();
    assert!(has(blue) && has(orange));
}

#[wasm_bindgen_test]
fn bad_input_becomes_an_error_with_its_place() {
    let mut lab = lab(EULER_AND_RK4);
    let error = JsValue::from(lab.set("mass", "1,000".into(), None).unwrap_err());
    assert!(error.is_instance_of::<js_sys::Error>());
    assert_eq!(at(&error, "place"), "mass");
    assert_eq!(at(&error, "reason.key"), "number.ambiguous");

    let cyclic = JSON::parse("{}").unwrap();
    Reflect::set(&cyclic, &"self".into(), &cyclic).unwrap();
    assert!(Lab::new(cyclic).is_err() && Lab::new(JsValue::UNDEFINED).is_err());
    assert!(lab.step(Some(-1.0)).is_err() && lab.set("mass", 2.into(), Some(2.0)).is_err());
}
