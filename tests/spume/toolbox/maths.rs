//! The plain maths of numbers and vectors.

use std::f64::consts::{PI, TAU};

use super::*;

#[test]
fn the_maths_of_numbers() {
    let mut bench = Bench::new(&[
        node("sine", "sine", "a=x.value", r#""period": 3, "phase": 0.1"#),
        node("floor", "floor", "a=x.value", r#""step": 0.5"#),
        node("fraction", "fraction", "a=x.value", r#""step": 2"#),
        node("compare", "compare", "a=x.value", r#""b": 1, "tolerance": 0.5"#),
        node("switch", "switch", "b=x.value condition=compare.less", r#""a": 7"#),
        node(
            "levels",
            "levels",
            "value=x.value",
            r#""black": -1, "white": 2, "gamma": 2, "low": 0.2, "high": 0.6"#,
        ),
    ]);
    let points = line(-2.87, 0.37, 18);
    bench.expect("sine.value", &points, 1e-3, |x, _| (TAU * (x / 3.0 - 0.1)).sin());
    bench.expect("sine.cosine", &points, 1e-3, |x, _| (TAU * (x / 3.0 - 0.1)).cos());
    bench.expect("floor.value", &points, 0.0, |x, _| (2.0 * x).floor() / 2.0);
    bench.expect("floor.nearest", &points, 0.0, |x, _| (2.0 * x).round() / 2.0);
    bench.expect("floor.ceiling", &points, 0.0, |x, _| (2.0 * x).ceil() / 2.0);
    bench.expect("fraction.value", &points, 1e-6, |x, _| x.rem_euclid(2.0) / 2.0);
    bench.expect("fraction.triangle", &points, 1e-6, |x, _| (PI * x).cos().acos() / PI);
    bench.expect("compare.greater", &points, 0.0, |x, _| one_if(x > 1.5));
    bench.expect("compare.equal", &points, 0.0, |x, _| one_if((0.5..=1.5).contains(&x)));
    bench.expect("switch.value", &points, 0.0, |x, _| if x < 0.5 { x } else { 7.0 });
    bench.expect("levels.value", &points, 1e-5, |x, _| 0.2 + 0.4 * ((x + 1.0) / 3.0).clamp(0.0, 1.0).sqrt());
}

#[test]
fn the_maths_of_vectors() {
    let mut bench = Bench::new(&[
        node("dot", "dot", "a=at.value", r#""b": (2, -3)"#),
        node("product", "dot", "a=x.value", r#""b": 4"#),
        node("length", "length", "a=at.value", r#""origin": (1, 2)"#),
        node("normalize", "normalize", "a=at.value", r#""length": 2"#),
        node("rotate", "rotate", "vector=at.value", r#""rotation": 90"#),
    ]);
    let points = square([0.3, 0.2], 8.0, 4);
    bench.expect("dot.value", &points, 1e-5, |x, z| 2.0 * x - 3.0 * z);
    bench.expect("product.value", &points, 1e-5, |x, _| 4.0 * x);
    bench.expect("length.value", &points, 1e-5, |x, z| (x - 1.0).hypot(z - 2.0));
    bench.expect_vector("normalize.value", &points, 1e-5, |x, z| [x, z].map(|it| 2.0 * it / x.hypot(z)));
    bench.expect_vector("normalize.value", ORIGIN, 0.0, |_, _| [0.0; 2]);
    bench.expect_vector("rotate.value", &points, 1e-3, |x, z| [-z, x]);
    bench.expect("rotate.direction", &points, 0.02, |x, z| x.atan2(-z).to_degrees());
    bench.expect("rotate.direction", ORIGIN, 0.0, |_, _| 0.0);
}
