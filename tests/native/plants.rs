//! L-systems: their counts, their growth, and what is refused.

use crate::support::*;
use serde_json::{Value as Json, json};

fn plant(axiom: &str, rules: &str, depth: f64) -> Json {
    json!({ "scene": "plant", "params": { "axiom": axiom, "rules": rules, "depth": depth } })
}

fn segments(axiom: &str, rules: &str, depth: u32) -> f64 {
    read(&start(plant(axiom, rules, depth.into())), "segments")
}

#[test]
fn segment_counts_match_closed_forms() {
    for n in 0..=6 {
        let power = |base: f64| base.powi(n as i32);
        assert_eq!(segments("F", "F -> F[+F]F[-F]F", n), power(5.0));
        assert_eq!(segments("F--F--F", "F -> F+F--F+F", n), 3.0 * power(4.0));
        assert_eq!(segments("X", "X -> F[+X][-X]\nF -> FF", n), f64::from(n) * power(2.0) / 2.0);
        assert_eq!(
            segments("A(4)", "A(k) : k > 0 -> F[+A(k-1)][-A(k-1)]", n),
            power(2.0).min(16.0) - 1.0
        );
        assert_eq!(segments("F", "F @ 2 -> FFF", n), 3_f64.powi(n as i32 / 2));
    }
}

#[test]
fn rules_are_taken_by_their_chances_and_by_the_seed() {
    // Of 4,096 buds a quarter leave a segment, give or take 28.
    let rules = "A(k) : k > 0 -> A(k-1)A(k-1)\nA(k) : k = 0 -> F : 25%\nA(k) : k = 0 -> L : 0,75";
    let counts = [1, 2, 3].map(|seed| {
        let mut experiment = plant("A(12)", rules, 13.0);
        experiment["seed"] = seed.into();
        read(&start(experiment), "segments")
    });
    counts.iter().for_each(|&count| assert_near(count, 1024.0, 90.0));
    assert!(counts[0] != counts[1]);
}

#[test]
fn rules_are_read_as_people_type_them() {
    for rules in [
        "F→F[+F]F",
        "F = F [ + F ] F",
        "\u{feff}# a weed\r\n\r\nF => F[−F]F\r\n",
        "F --> F[+F]F; X -> X",
    ] {
        assert_eq!(segments("F", rules, 3), 27.0, "{rules}");
    }
}

#[test]
fn growth_has_no_jumps() {
    let wood = samples(&after(200, plant("F", "F -> F[+F]F", 4.0)), "wood");
    assert!(wood.windows(2).all(|pair| pair[1] > pair[0] && pair[1] < 1.2 * pair[0]), "{wood:?}");
}

#[test]
fn what_is_too_large_or_wrong_is_refused_with_its_place() {
    for (axiom, rules, depth, parts) in [
        ("F", "F -> FFFFFFFFFF", 60.0, ["depth", "200"]),
        ("X", "X -> XX", 60.0, ["depth", "symbols"]),
        ("F", "F -> F\nF -> F[+F", 2.0, ["rules", "line 2"]),
        ("F]", "F -> F", 2.0, ["axiom", "]"]),
        ("F", "F F[+F]", 2.0, ["rules", "->"]),
        ("F", "FF -> F", 2.0, ["rules", "one symbol"]),
        ("A(1)", "A(s) -> F(t)", 2.0, ["column 11", "t"]),
        ("A(0)", "A(s) -> F(1/s)", 2.0, ["line 1", "number"]),
    ] {
        let message = refusal(plant(axiom, rules, depth));
        assert!(parts.iter().all(|part| message.contains(part)), "{rules}: {message}");
    }
}
