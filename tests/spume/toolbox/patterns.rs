//! Scatter, Bubbles and Stripes.

use std::f64::consts::PI;

use super::*;

#[test]
fn scatter_places_turns_and_thins_whole_stamps() {
    let regular = r#""jitter": 0, "size_variation": 0, "rotation_variation": 0"#;
    let mut bench = Bench::new(&[
        formula("ramp", "0.5 + p.rest.x / 20.0"),
        formula("west", "f32(p.rest.x < 1.2)"),
        node(
            "grid",
            "scatter",
            "value=ramp.value density=west.value",
            &format!(r#"{regular}, "size": (0.8, 0.4), "rotation": 90"#),
        ),
        node("domes", "scatter", "", regular),
    ]);
    // Cells are 2 m wide, so stamps lie at odd X and Z. The density ends within those at X = 1.
    let points = square([0.0; 2], 8.0, 20).into_iter().map(|[x, z]| [x + 0.03, z + 0.07]).collect::<Vec<_>>();
    let local = |it: f64| it.rem_euclid(2.0) - 1.0;
    bench.expect("grid.value", &points, 2e-3, |x, z| {
        one_if(x < 2.0 && local(x).abs() < 0.4 && local(z).abs() < 0.8) * (0.5 + local(z) / 1.6)
    });
    bench.expect("domes.value", &points, 5e-3, |x, z| (1.0 - local(x).powi(2) - local(z).powi(2)).max(0.0));
    let middles = square([0.0; 2], 40.0, 20);
    let [ages, later] =
        [1.0, 2.0].map(|seconds| bench.sea.set("domes.lifetime", 4).values("domes.age", seconds, &middles));
    assert_all_near(
        &combine(&later, &ages, |b, a| (b - a).rem_euclid(1.0)),
        &[0.25; 400],
        1e-3,
        "a second's ageing",
    );
    assert_within(deviation(&ages), 12.0_f64.sqrt().recip(), 0.1, "the spread of the ages");
}

#[test]
fn an_image_fills_a_stamp_the_right_way_up() {
    let folder = Folder::new();
    // Black and white above, and white and white below.
    folder.write("stamp.ppm", [b"P6 2 2 255 ".as_slice(), &[0; 3], &[255; 9]].concat());
    let regular = r#""jitter": 0, "size_variation": 0, "rotation_variation": 0, "spacing": 4"#;
    let nodes = node("image", "image", "", r#""file": "stamp.ppm", "placement": "placed""#)
        + &node("stamps", "scatter", "value=image.value", regular);
    let values = folder.open("", &nodes).values("stamps.value", 0.0, &square([6.0, -2.0], 6.0, 2));
    assert_all_near(&values, &[0.0, 1.0, 1.0, 1.0], 1e-3, "the stamp's corners");
}

#[test]
fn scatter_keeps_its_mean_from_any_distance_and_repeats() {
    let mut bench = Bench::new(&[
        node("disc", "shape", "", r#""softness": 0"#),
        node(
            "dots",
            "scatter",
            "value=disc.mask",
            r#""size": (2.5, 0.7), "density": 0.6, "growth": 0.3, "lifetime": 3"#,
        ),
        node("both", "pack", "x=dots.sum y=dots.value", ""),
        node("seen", "seen", "value=both.xy", ""),
        node("turned", "transform", "value=dots.sum", r#""rotation": 30, "scale": (1.5, 1)"#),
    ]);
    let points = square([0.0; 2], 301.0, 150);
    // The ellipse's area, the density, the mean squares of the two shrinkings, and the mean of the fade.
    let expected = PI / 4.0 * 2.5 * 0.7 * 0.6 * (7.0 / 12.0) * 0.73 * 0.8;
    let covered = mean(&bench.vectors("seen.value", &points)[1]);
    for pixel in [0.0, 0.4, 1.0, 50.0] {
        bench.sea.set("seen.pixel", pixel);
        let [sum, most] = bench.vectors("seen.value", &points);
        assert_within(mean(&sum), expected, 0.04, &format!("the sum at {pixel} m"));
        assert_within(mean(&most), covered, 0.1, &format!("the greatest at {pixel} m"));
    }
    bench.sea.set("disc.softness", 8);
    bench.expect_repeats("turned.value", 0.01);
}

#[test]
fn bubbles_have_the_areas_of_discs_from_any_distance_and_repeat() {
    let lone = r#""layers": 1, "radius": 0.2, "size_variation": 0, "density": 0.7, "rim_width": 0.05, "softness": 0"#;
    let mut bench = Bench::new(&[
        node("suds", "bubbles", "", lone),
        node("all", "pack", "x=suds.mask y=suds.hole z=suds.height w=suds.rim", ""),
        node("seen", "seen", "value=all.color", ""),
    ]);
    let points = square([0.0; 2], 211.0, 200);
    let means = |bench: &mut Bench, pixel: f64| {
        let names = ["value_0", "value_1", "value_2", "value_3"];
        bench.sea.set("seen.pixel", pixel).columns("seen.value", names, 0.0, &points).map(|it| mean(&it))
    };
    // A disc, its clear middle, the volume of a hemisphere, and a ring. Few bubbles are large enough to touch.
    let expected = [0.04, 0.0225, 0.008 * 2.0 / 3.0, 0.0175].map(|it| 0.7 * PI * it);
    for pixel in [0.0, 10.0] {
        for (actual, expected) in means(&mut bench, pixel).into_iter().zip(expected) {
            assert_within(actual, expected, 0.06, &format!("lone bubbles at {pixel} m"));
        }
    }
    bench.sea.set("suds.layers", 3).set("suds.radius", 0.55).set("suds.size_variation", 0.6);
    bench.sea.set("suds.lifetime", 2).set("suds.rim_width", 0.03).set("suds.softness", 1);
    let near = means(&mut bench, 0.0);
    for pixel in [0.05, 0.2, 10.0] {
        for (actual, near) in means(&mut bench, pixel).into_iter().zip(near) {
            assert_within(actual, near, 0.15, &format!("packed bubbles at {pixel} m"));
        }
    }
    bench.expect_repeats("suds.rim", 0.01);
}

#[test]
fn stripes_lie_where_they_should_and_keep_their_coverage() {
    let mut bench = Bench::new(&[
        formula("bend", "0.1 * p.rest.y"),
        node("lines", "stripes", "shift=bend.value", r#""coverage": 0.3, "spacing": 2, "direction": -90"#),
        node("seen", "seen", "value=lines.value", ""),
    ]);
    let phase = |x: f64, z: f64| x / 2.0 - 0.1 * z;
    let points = square([0.013, 0.0], 10.0, 10);
    bench
        .expect("seen.value", &points, 1e-3, |x, z| one_if((phase(x, z) - phase(x, z).round()).abs() < 0.15));
    for pixel in [0.3, 1.2] {
        bench.sea.set("seen.pixel", pixel);
        assert_within(bench.mean("seen.value", &line(0.0, 0.01, 200)), 0.3, 0.01, "the mean");
    }
    bench.sea.set("seen.pixel", 2.7);
    bench.expect("seen.value", &points, 1e-5, |_, _| 0.3);
}
