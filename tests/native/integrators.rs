use crate::support::*;
use glam::DVec2;
use serde_json::json;
use timestep::lab::Choice;
use timestep::numeric::stability::{TestEquation, amplification_factor, region};
use timestep::numeric::{Integrator, IntegratorConfig, Mechanical, Method, StepError};

const ORDERS: [(&str, f64); 8] = [
    ("euler", 1.0),
    ("symplectic-euler", 1.0),
    ("backward-euler", 1.0),
    ("midpoint", 2.0),
    ("trapezoidal", 2.0),
    ("verlet", 2.0),
    ("rk4", 4.0),
    ("abm4", 4.0),
];

/// m = 1, k = 100, dt = 0.02, 500 steps. Computed apart from this crate, from each method's matrix.
#[test]
fn each_method_treats_energy_as_its_matrix_says() {
    for (integrator, ratio, within) in [
        ("euler", 3.286e8, 5e4),
        ("backward-euler", 3.0432e-9, 5e-14),
        ("midpoint", 1.2214, 5e-5),
        ("symplectic-euler", 1.0694, 5e-5),
        ("verlet", 0.99874, 5e-6),
        ("rk4", 0.99956, 5e-6),
        ("trapezoidal", 1.0, 1e-10),
    ] {
        let params = json!({ "stiffness": 100, "dt": 0.02, "integrator": integrator });
        let session = after(500, json!({ "scene": "oscillator", "params": params }));
        assert_near(read(&session, "energy") / 50.0, ratio, within);
    }
}

/// Drag makes the force depend on velocity and the drive on time; a slip in either costs an order.
#[test]
fn each_order_is_measured_on_a_damped_driven_spring() {
    let has_one_order =
        |option: &&(Method, &str, &str)| !option.0.is_adaptive() && option.0 != Method::Custom;
    assert_eq!(ORDERS.len(), Method::OPTIONS.iter().filter(has_one_order).count());
    for (integrator, order) in ORDERS {
        let error = |steps: u32| {
            let params = json!({ "integrator": integrator, "dt": 1.0 / f64::from(steps), "damping": 1.5, "drive_force": 3, "v0": 1 });
            read(&after(steps.into(), json!({ "scene": "oscillator", "params": params })), "error")
        };
        assert_near((error(200) / error(400)).log2(), order, 0.05);
    }
}

/// x″ = 2x³ from x = x′ = 1 is solved by x = 1 / (1 − t).
struct Cubic;

impl Mechanical for Cubic {
    fn acceleration(&mut self, _t: f64, x: &[f64], _v: &[f64], a: &mut [f64]) {
        a[0] = 2.0 * x[0].powi(3);
    }

    fn depends_on_velocity(&self) -> bool {
        false
    }
}

#[test]
fn each_order_is_measured_on_a_nonlinear_equation() {
    for (id, order) in ORDERS {
        let method = Method::OPTIONS.iter().find(|option| option.1 == id).unwrap().0;
        assert_eq!(method.order().map(f64::from), Some(order), "{id}");
        let error = |steps: u32| {
            let mut integrator = Integrator::new(method, 0.5 / f64::from(steps), &[1.0], &[1.0]);
            (0..steps).for_each(|_| integrator.step(&mut Cubic).unwrap());
            (integrator.positions()[0] - 2.0).hypot(integrator.velocities()[0] - 4.0)
        };
        assert_near((error(400) / error(800)).log2(), order, 0.1);
    }
}

/// With an infinite tolerance, an adaptive method takes each time step whole.
#[test]
fn dormand_prince_converges_at_its_declared_order() {
    let error = |steps: u32| {
        let config = IntegratorConfig { tolerance: f64::INFINITY, ..Method::DormandPrince.into() };
        let mut integrator = Integrator::new(config, 1.0 / f64::from(steps), &[1.0], &[0.0]);
        for _ in 0..steps {
            integrator.step(&mut TestEquation { root_sum: 0.0, root_product: 1.0 }).unwrap();
        }
        DVec2::from_slice(integrator.state()).distance(DVec2::from_angle(-1.0))
    };
    let declared = Method::DormandPrince.order().unwrap();
    assert_near((error(20) / error(40)).log2(), declared.into(), 0.05);
}

#[test]
fn force_evaluations_are_counted() {
    for (integrator, count) in [
        ("euler", 500),
        ("symplectic-euler", 500),
        ("midpoint", 1000),
        ("verlet", 501),
        ("rk4", 2000),
        // Three steps of RK4 and then two a step.
        ("abm4", 1006),
    ] {
        let session =
            after(500, json!({ "scene": "oscillator", "params": { "integrator": integrator } }));
        assert_eq!(results(&session).runs[0].evaluations, count, "{integrator}");
    }
}

#[test]
fn the_largest_stable_steps_are_the_textbook_ones() {
    for (method, damping, limit) in [
        (Method::SymplecticEuler, 0.0, 0.2),
        (Method::Verlet, 0.0, 0.2),
        (Method::Rk4, 0.0, 0.2828),
        (Method::Euler, 2.0, 0.02),
    ] {
        let growth = |h| {
            amplification_factor(
                &method.into(),
                h,
                TestEquation { root_sum: -damping, root_product: 100.0 },
            )
        };
        assert!(
            growth(0.999 * limit) <= 1.0 + 1e-12 && growth(1.001 * limit) > 1.0 + 1e-6,
            "{method:?}"
        );
    }
    for h in [1e-4, 1e-2, 1.0] {
        let growth = |method: Method| {
            amplification_factor(
                &method.into(),
                h,
                TestEquation { root_sum: 0.0, root_product: 100.0 },
            )
        };
        assert!(growth(Method::Euler) > 1.0 && growth(Method::BackwardEuler) < 1.0);
    }
}

/// A Runge–Kutta method's boundary is where its stability function has size 1.
#[test]
fn drawn_regions_lie_on_the_stability_functions() {
    for (method, terms) in [(Method::Euler, 1), (Method::Midpoint, 2), (Method::Rk4, 4)] {
        let outline = region(&method.into()).concat();
        assert!(outline.len() > 50);
        for z in outline {
            let series =
                (1..=terms).rev().fold(DVec2::X, |sum, n| DVec2::X + z.rotate(sum) / f64::from(n));
            assert_near(series.length(), 1.0, 1e-3);
        }
    }
    let hole: Vec<_> = region(&Method::BackwardEuler.into())
        .concat()
        .into_iter()
        .filter(|z| z.length() < 100.0)
        .collect();
    assert!(hole.len() > 50 && hole.iter().all(|z| (z.distance(DVec2::X) - 1.0).abs() < 1e-3));
}

/// Backward Euler here asks for x = 2 + x², which no real number solves.
#[test]
fn an_implicit_step_without_a_solution_changes_nothing() {
    struct Unbounded;
    impl Mechanical for Unbounded {
        fn acceleration(&mut self, _t: f64, x: &[f64], _v: &[f64], a: &mut [f64]) {
            a[0] = 1.0 + x[0] * x[0];
        }
        fn depends_on_velocity(&self) -> bool {
            false
        }
    }
    let mut integrator = Integrator::new(Method::BackwardEuler, 1.0, &[1.0], &[0.0]);
    assert_eq!(integrator.step(&mut Unbounded), Err(StepError::NewtonFailed));
    assert_eq!((integrator.positions(), integrator.time()), (&[1.0][..], 0.0));
}

/// At hω₀ = 2 the position is (−1)ⁿ (2n + 1) x₀, though no eigenvalue exceeds 1.
#[test]
fn the_edge_of_stability_is_not_called_stable() {
    for (dt, verdict) in [(0.199, "Stable"), (0.2, "At the limit"), (0.201, "Unstable")] {
        let params = json!({ "integrator": "symplectic-euler", "stiffness": 100, "dt": dt });
        assert!(
            note(&start(json!({ "scene": "oscillator", "params": params })), "about_stability")
                .starts_with(verdict)
        );
    }
}

/// Adams–Bashforth–Moulton in this mode is stable on the real axis down to hλ = −1.285 (Chase, 1962).
#[test]
fn a_method_that_remembers_has_its_own_limit() {
    let growth = |rate: f64| {
        amplification_factor(
            &Method::AdamsBashforthMoulton.into(),
            1.0,
            TestEquation { root_sum: -2.0 * rate, root_product: rate * rate },
        )
    };
    assert!(growth(1.25) < 1.0 && growth(1.32) > 1.0);
}

#[test]
fn adaptive_methods_keep_to_their_tolerance_and_own_up_to_rejections() {
    for integrator in ["rk45", "bulirsch-stoer"] {
        for tolerance in [1e-4, 1e-8, 1e-12] {
            let params = json!({ "integrator": integrator, "tolerance": tolerance, "dt": 2.5 });
            let session = after(2, json!({ "scene": "oscillator", "params": params }));
            assert_near(read(&session, "x"), 20.0_f64.cos(), 50.0 * tolerance);
            let tried = diagram(&session, "step_sizes").traces;
            assert_near(tried[0].paths[0].iter().map(|[_, h]| h).sum(), 5.0, 1e-12);
            assert!(
                read(&session, "rejected") > 0.0
                    && tried[1].paths[0].len() as f64 == read(&session, "rejected")
            );
        }
    }
}
