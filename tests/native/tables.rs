use crate::support::*;
use serde_json::json;
use std::f64::consts::TAU;
use timestep::formats::data;
use timestep::lab::comparison::{Comparison, compare};
use timestep::lab::swing::Swing;
use timestep::numeric::Random;

/// 120 rows of a swing with a period of 0.9 s that decays at 0.3 per second, with noise of 0.002.
fn measured(seed: u32, row: impl Fn(f64, f64) -> String) -> String {
    let mut random = Random::new(seed);
    let swing = |t: f64| 1.2 + 0.1 * (-0.3 * t).exp() * (TAU * t / 0.9 + 1.0).cos();
    (0..120)
        .map(|i| f64::from(i) / 25.0)
        .map(|t| row(t, swing(t) + 0.002 * random.normal_pair().x))
        .collect()
}

fn period_and_rate(text: &str) -> [f64; 2] {
    let fit = Swing::find(&data::read(text).unwrap(), None).unwrap().fit.best;
    [TAU / fit.frequency, fit.decay_rate]
}

#[test]
fn a_table_gives_one_fit_however_it_was_saved() {
    let clean =
        period_and_rate(&format!("t,x\n{}", measured(1, |t, x| format!("{t:.2},{x:.5}\n"))));
    assert_near(clean[0], 0.9, 0.002);
    assert_near(clean[1], 0.3, 0.02);
    let commas = |text: String| text.replace('.', ",");
    type Row<'a> = &'a dyn Fn(f64, f64) -> String;
    let layouts: [(&str, Row, &str); 14] = [
        ("t,T,x\n", &|t, x| format!("{t:.2},{:.3},{x:.5}\n", 21.0 + t / 10.0), ""),
        (
            "Elapsed time (ms)  Angle (deg)\n-------\n",
            &|t, x| format!("{:.0}  {x:.5}\n", 1e3 * t),
            "",
        ),
        ("time_millis,x\n# start\n0,\n", &|t, x| format!("{:.0},{x:.5}\n", 1e3 * t), ""),
        ("| t | x |\n|---|---|\n", &|t, x| format!("| {t:.2} | {x:.5} |\n"), ""),
        ("", &|t, x| format!("{:.2}\t{x:.5}\r\n", t + 5.0), "\r\n"),
        (
            "\u{feff}\"Time (s)\";\"Height, cm\";\r\n",
            &|t, x| commas(format!("{t:.2};{:.3};\r\n", 100.0 * x)),
            ";;\r\n",
        ),
        (
            "Pendel, Gruppe 2\n\nZeit (ms)\tWeg (mm)\n",
            &|t, x| commas(format!("{:.0}\t{:.2}\n", 1e3 * t, 1e3 * x)),
            "",
        ),
        ("# t [s]   x [m]\n", &|t, x| format!("  {t:.4E}   {x:.5E}\n\n"), ""),
        ("t,x\r", &|t, x| commas(format!("\"{t:.2}\"|\"{x:.5}\"\r")).replace('|', ","), ""),
        ("time,x\nms,m\n", &|t, x| format!("{:.0}, {x:.5}\n", 1e3 * t), "Mean,1.2\n"),
        (
            "frame,t,x,y\n",
            &|t, x| format!("{:.0},{t:.2},{:.4},{x:.5}\n", 25.0 * t, (t * t * 977.0).sin() / 1e3),
            "",
        ),
        ("x|T\n", &|t, x| format!("−{x:.5}|{t:.2}\n"), ""),
        ("label,t,x\n", &|t, x| format!("\"a, b\",{t:.2},{x:.5}\n"), "c,5.0,\n"),
        ("t\tx\n", &|t, x| format!("{t:.2}\t1,{:06.2}\n", 1e3 * (x - 1.0)), ""),
    ];
    for (head, row, foot) in layouts {
        let fitted = period_and_rate(&format!("{head}{}{foot}", measured(1, row)));
        assert!(
            (fitted[0] - clean[0]).abs() + (fitted[1] - clean[1]).abs() < 1e-6,
            "{head}: {fitted:?}"
        );
    }
}

#[test]
fn the_uncertainties_are_as_large_as_repeated_fits_scatter() {
    let misses = (0..200).map(|seed| {
        let fit =
            Swing::find(&data::read(&measured(seed, |t, x| format!("{t},{x}\n"))).unwrap(), None)
                .unwrap()
                .fit;
        [
            (fit.best.frequency - TAU / 0.9) / fit.errors.frequency,
            (fit.best.decay_rate - 0.3) / fit.errors.decay_rate,
        ]
    });
    let misses: Vec<_> = misses.collect();
    for which in [0, 1] {
        assert_near(
            mean(&misses.iter().map(|miss| miss[which].powi(2)).collect::<Vec<_>>()).sqrt(),
            1.0,
            0.15,
        );
    }
}

#[test]
fn what_cannot_be_read_is_refused_and_what_is_passed_over_is_said() {
    let rows = measured(1, |t, x| format!("{t:.2},{x:.5}\n"));
    let problem = |text: &str| {
        data::read(text)
            .and_then(|data| Swing::find(&data, None).map(drop))
            .unwrap_err()
            .to_string()
    };
    for (text, message) in [
        (format!("t,x\n\n{}", rows.replacen("0.08,", "0.08,O", 1)), "line 5, column 2: “O1."),
        (
            format!("t,x\n{}", rows.replace('.', ",")),
            "line 2: this row has more numbers than there are columns",
        ),
        ("t\tx\n1\t1,250\n2\t2,500\n".into(), "line 2, column 2: “1,250” has two readings"),
        (format!("t (weeks),x\n{rows}"), "t (weeks): this unit of time is unknown"),
        ("t,x\n0,1\n1,2\n".into(), "x: has 2 values, and a fit needs 10"),
        (
            measured(1, |t, _| format!("{t},{}\n", (-t).exp())),
            "column 2: holds no damped oscillation",
        ),
        (format!("t,x\n0,#DIV/0!\n{rows}"), "line 2, column 2: “#DIV/0!”"),
        (
            format!("t,x\n{rows}{rows}"),
            "x: holds several runs, since the time starts again in line 122",
        ),
        ("only words".into(), "There is no row with two numbers"),
        (format!("{}1\n", "1,".repeat(70)), "line 1: the table is past the limit of 64 columns"),
    ] {
        assert!(problem(&text).starts_with(message), "{}", problem(&text));
    }
    let data = data::read(&format!("Title\nt,x\n{rows}5.0,\nEnd\n")).unwrap();
    let notes: Vec<_> =
        Swing::find(&data, None).unwrap().notes.iter().map(ToString::to_string).collect();
    assert!(
        ["above the table", "from line 124", "from line 123"]
            .iter()
            .all(|part| notes.concat().contains(part)),
        "{notes:?}"
    );
}

/// A student's program for x″ = −16x, against a lab that is set to Euler.
fn checked(
    h: f64,
    step: fn(f64, [f64; 2], usize) -> [f64; 2],
    head: &str,
    row: fn(f64, [f64; 2]) -> String,
) -> Comparison {
    let (mut y, mut text) = ([1.0, 0.0], head.to_owned());
    for n in 0..200 {
        text += &row(n as f64 * h, y);
        y = step(h, y, n);
    }
    let session = start(json!({ "scene": "oscillator", "params": { "integrator": "euler" } }));
    compare(session.history(), 0, &data::read(&text).unwrap()).unwrap()
}

#[test]
fn a_program_is_told_its_method_or_its_first_wrong_row() {
    let euler = |h, [x, v]: [f64; 2], _| [x + h * v, v - 16.0 * h * x];
    let full = |t, [x, v]: [f64; 2]| format!("{t},{x},{v}\n");
    let right = checked(0.01, euler, "t,x,v\n", full);
    assert!(right.matches == ["euler"] && right.departure.is_none());
    assert_eq!(
        checked(0.01, euler, "", |t, [x, _]| format!("{t:.3} {x:.3e}\n")).matches,
        ["euler"]
    );
    let coarser = checked(0.05, euler, "Time (ms);Position (cm)\n", |t, [x, _]| {
        format!("{:.0};{:.2}\n", 1e3 * t, 100.0 * x)
    });
    assert!(coarser.matches == ["euler"] && coarser.dt == 0.05);

    let in_turn = checked(
        0.01,
        |h, [x, v], _| [x + h * (v - 16.0 * h * x), v - 16.0 * h * x],
        "t,x,v\n",
        full,
    );
    assert!(in_turn.matches == ["symplectic-euler"] && in_turn.departure.unwrap().row == 2);
    let slipped = checked(
        0.01,
        |h, [x, v], n| [x + h * v, v - 16.0 * h * x + if n == 40 { 1e-6 } else { 0.0 }],
        "t,x,v\n",
        full,
    );
    let departure = slipped.departure.unwrap();
    assert!(
        slipped.matches.is_empty()
            && (departure.row, departure.line, departure.probe) == (42, 43, "v")
    );
}

#[test]
fn a_program_that_blows_up_departs_and_one_that_rounds_does_not() {
    let full = |t, [x, v]: [f64; 2]| format!("{t},{x},{v}\n");
    let blown = checked(
        0.01,
        |h, [x, v], n| [if n < 20 { x + h * v } else { f64::NAN }, v - 16.0 * h * x],
        "t,x,v\n",
        full,
    );
    assert!(blown.matches.is_empty() && blown.departure.unwrap().row == 22);
    let single = checked(
        0.01,
        |h, [x, v], _| [x + h * v, v - 16.0 * h * x].map(|y| f64::from(y as f32)),
        "t,x,v\n",
        full,
    );
    assert!(single.matches == ["euler"] && single.notes[0].as_str().contains("32-bit"));
    for h in [0.005, 1.0 / 60.0] {
        let short_times = checked(
            h,
            |h, [x, v], _| [x + h * v, v - 16.0 * h * x],
            "t,x\n",
            |t, [x, _]| format!("{t:.2},{x}\n"),
        );
        assert!(short_times.matches == ["euler"] && short_times.dt == h, "{h}");
    }
}

#[test]
fn our_own_table_matches_its_experiment_edits_and_all() {
    let experiment =
        json!({ "scene": "oscillator", "events": [{ "t": 0.3, "set": { "damping": 1 } }] });
    let session = after(60, experiment);
    let table = data::read(&timestep::formats::table::write(
        &session,
        timestep::formats::table::Dialect::Semicolons,
    ))
    .unwrap();
    assert_eq!(compare(session.history(), 0, &table).unwrap().matches, ["rk4"]);
}
