//! Blurs, distances, slopes and flows.

use super::*;

#[test]
fn edges_are_averaged_over_a_pixel() {
    let mut bench = Bench::new(&[
        formula("steep", "5.0 * p.rest.x"),
        node("cut", "threshold", "value=steep.value", r#""level": 2, "line_width": 0.05"#),
        node("tones", "posterize", "value=x.value", r#""tones": 5"#),
        node("detail", "level_of_detail", "near=x.value", r#""far": 3, "size": 0.16"#),
        node("all", "pack", "x=cut.mask y=cut.line z=tones.value w=detail.value", ""),
        node("seen", "seen", "value=all.color", ""),
    ]);
    let points = line(-0.2013, 0.0171, 80);
    let forms: [fn(f64) -> f64; 3] = [
        |x| one_if(x > 0.4),
        |x| one_if((x - 0.4).abs() < 0.025),
        |x| (5.0 * x).floor().clamp(0.0, 4.0) / 4.0,
    ];
    // 0.1 m is half way through the fade of the detail.
    for (pixel, far_share) in [(0.0, 0.0), (0.1, 0.5)] {
        let names = ["value_0", "value_1", "value_2", "value_3"];
        let columns = bench.sea.set("seen.pixel", pixel).columns("seen.value", names, 0.0, &points);
        for (column, form) in columns.iter().zip(forms) {
            let tap = |x: f64, tap: i32| form(x + pixel * (f64::from(tap) + 0.5) / 1000.0);
            let averaged = exact(&points, |x, _| (-500..500).map(|it| tap(x, it)).sum::<f64>() / 1000.0);
            assert_all_near(column, &averaged, 2e-3, "the mean over a pixel");
        }
        assert_all_near(&columns[3], &exact(&points, |x, _| x + far_share * (3.0 - x)), 1e-5, "the detail");
    }
}

#[test]
fn blurs_follow_lines_circles_and_slopes() {
    let mut bench = Bench::new(&[
        formula("wave", "sin(p.rest.x + 2.0 * p.rest.y)"),
        formula("bowl", "0.5 * dot(p.rest, p.rest)"),
        vector("eddy", "vec2f(-p.rest.y, p.rest.x)"),
        node(
            "straight",
            "directional_blur",
            "value=wave.value",
            r#""offset": (1, 0.5), "strength": 2, "taps": 64"#,
        ),
        node("round", "directional_blur", "value=x.value offset=eddy.value", r#""strength": 2, "taps": 32"#),
        node("slope", "slope_blur", "value=x.value height=bowl.value", r#""strength": 0.7, "taps": 32"#),
    ]);
    let points = square([0.3, 0.2], 4.0, 4);
    let sinc = |angle: f64| angle.sin() / angle;
    bench.expect("straight.value", &points, 1e-3, |x, z| sinc(2.0) * (x + 2.0 * z).sin());
    bench.sea.set("straight.centered", false);
    bench.expect("straight.value", &points, 1e-3, |x, z| sinc(2.0) * (x + 2.0 * z - 2.0).sin());
    bench.expect("round.value", &points, 3e-3, |x, _| sinc(1.0) * x);
    // Uphill in the bowl, X grows as exp(t). The first and last taps lie half a gap from the ends.
    let ends = |x: f64| [1.0_f64, 63.0].map(|half_gaps| x * (0.7 * half_gaps / 64.0).exp());
    bench.expect("slope.value", &points, 2e-3, |x, _| x * 0.7_f64.exp_m1() / 0.7);
    bench.expect("slope.least", &points, 2e-3, |x, _| ends(x)[0].min(ends(x)[1]));
    bench.expect("slope.greatest", &points, 2e-3, |x, _| ends(x)[0].max(ends(x)[1]));
}

#[test]
fn a_disc_is_dilated_eroded_and_outlined() {
    let mut bench = Bench::new(&[
        formula("disc", "f32(length(p.rest) < 3.0)"),
        node("grown", "dilate", "value=disc.value", r#""radius": 1"#),
        node("shrunk", "erode", "value=disc.value", r#""radius": 1"#),
        node("edge", "edge_detect", "value=disc.value", r#""radius": 0.5"#),
        node("lowered", "erode", "value=at.value", r#""radius": 1"#),
    ]);
    // Their radii stay 0.125 m from each edge.
    let points = spiral(40, |index| 0.25 * (0.5 * index).floor() + 0.125);
    let ring = |inner: f64, outer: f64| move |x: f64, z: f64| one_if((inner..outer).contains(&x.hypot(z)));
    bench.expect("grown.value", &points, 0.0, ring(0.0, 4.0));
    bench.expect("shrunk.value", &points, 0.0, ring(0.0, 2.0));
    bench.expect("edge.edge", &points, 0.0, ring(2.5, 3.5));
    bench.expect("edge.outer", &points, 0.0, ring(3.0, 3.5));
    bench.expect("edge.inner", &points, 0.0, ring(2.5, 3.0));
    bench.expect_vector("lowered.value", &points, 1e-3, |x, z| [x - 1.0, z - 1.0]);
}

#[test]
fn mask_distance_is_that_to_a_circle_and_wraps_round_a_tile() {
    let mut bench = Bench::new(&[
        formula("dome", "9.5 - dot(p.rest - vec2f(4.0, 0.0), p.rest - vec2f(4.0, 0.0))"),
        node(
            "far",
            "mask_distance",
            "mask=dome.value",
            r#""domain": "region", "size": (16, 12), "resolution": 64"#,
        ),
    ]);
    let points = square([0.0; 2], 11.0, 14);
    // The texels are 0.25 m long. At the circle's middle the distance has a point, which they round off.
    let (middle, points): (Vec<_>, Vec<_>) = points.iter().partition(|[x, z]| (x - 4.0).hypot(*z) < 1.0);
    bench.expect("far.distance", &points, 0.025, |x, z| (x - 4.0).hypot(z) - 3.0);
    bench.expect("far.distance", &middle, 0.125, |x, z| (x - 4.0).hypot(z) - 3.0);
    bench.expect_vector("far.outward", &points, 0.1, |x, z| [x - 4.0, z].map(|it| it / (x - 4.0).hypot(z)));
    bench.expect("far.distance", &[[40.0, 0.0]], 0.0, |_, _| 100.0);
    bench.sea.set("far.domain", "tile");
    bench.expect("far.distance", &line(-7.9, 1.0, 4), 0.025, |x, _| x + 12.0 - 3.0);
    bench.sea.set("far.threshold", 10);
    bench.expect("far.distance", ORIGIN, 0.0, |_, _| 1e4);
}

#[test]
fn a_saddle_has_its_slope_curvatures_and_flow() {
    let mut bench = Bench::new(&[
        formula("saddle", "0.5 * p.rest.x * p.rest.x + 2.0 * p.rest.x * p.rest.y - p.rest.y * p.rest.y"),
        node("bend", "curvature", "value=saddle.value", ""),
        node("flow", "height_flow", "height=saddle.value", r#""speed": 2, "full_slope": 3"#),
    ]);
    let points = square([0.3, 0.2], 4.0, 4);
    let gradient = |x: f64, z: f64| [x + 2.0 * z, 2.0 * x - 2.0 * z];
    let slope = |x, z| gradient(x, z)[0].hypot(gradient(x, z)[1]);
    bench.expect("bend.slope", &points, 1e-4, slope);
    // The Hessian ((1, 2), (2, -2)) has the eigenvalues 2 and -3.
    for (output, value) in [("bend.curvature", 1.0), ("bend.ridge", 3.0), ("bend.valley", 2.0)] {
        bench.expect(output, &points, 1e-3, |_, _| value);
    }
    let downhill = |x, z| gradient(x, z).map(|rise| -2.0 * rise / slope(x, z).max(3.0));
    bench.expect_vector("flow.flow", &points, 1e-3, downhill);
    bench.sea.set("flow.swirl", 90);
    bench.expect_vector("flow.flow", &points, 1e-3, |x, z| [-downhill(x, z)[1], downhill(x, z)[0]]);
}

#[test]
fn curl_noise_has_its_speed_and_no_divergence() {
    let mut bench = Bench::new(&[node("curl", "curl_noise", "", r#""speed": 2, "octaves": 1"#)]);
    let points = square([0.0; 2], 300.0, 41);
    let [u, v] = bench.vectors("curl.flow", &points);
    assert_within(rms(&u).hypot(rms(&v)), 2.0, 0.1, "the speed");
    let mut change = |axis: usize, [x, z]: [f32; 2]| {
        let [ahead, behind] = [[x, z], [-x, -z]].map(|it| bench.vectors("curl.flow", &moved(&points, it)));
        combine(&ahead[axis], &behind[axis], |a, b| a - b)
    };
    let (along_x, along_z) = (change(0, [0.04, 0.0]), change(1, [0.0, 0.04]));
    assert!(rms(&combine(&along_x, &along_z, |a, b| a + b)) < 0.01 * rms(&along_x));
}

#[test]
fn patterns_and_streaks_turn_with_a_field_of_directions() {
    let mut bench = Bench::new(&[
        vector("wind", "select(vec2f(0.0, 3.0), vec2f(2.0, -2.0), p.rest.x > 0.0)"),
        node("turned", "orient", "value=x.value along=at.value", r#""directions": 72, "blend": 1"#),
        node("bent", "flow_streaks", "along=wind.value", ""),
        node("straight", "wind_streaks", "", ""),
        node("reference", "transform", "value=straight.foam", ""),
    ]);
    // Turned to face away from the origin, X is the radius.
    bench.expect("turned.value", &square([0.3, 0.2], 8.0, 6), 0.01, f64::hypot);
    for (x, degrees) in [(-30.0, 90), (30.0, -45)] {
        let points = square([x, 0.0], 50.0, 12);
        let expected = bench.sea.set("reference.rotation", degrees).values("reference.value", 0.0, &points);
        assert!(greatest(&expected) > 0.1);
        assert_all_near(&bench.sea.values("bent.foam", 0.0, &points), &expected, 2e-3, "the streaks");
    }
}

#[test]
fn foam_lies_along_a_shore_and_round_a_body() {
    let mut bench = Bench::new(&[
        formula("bed", "0.3 * (p.world.x - 6.0)"),
        node("ball", "sphere", "", r#""radius": 2.5, "position": (-3, 1.5, 0), "velocity": (2, 0, 0)"#),
        node("gap", "body_distance", "bodies=ball.bodies", ""),
        node(
            "line",
            "waterline_foam",
            "bed=bed.value bodies=ball.bodies",
            r#""width": 2, "amount": 0.8, "raggedness": 0, "ripples": 0, "domain": "region", "size": (32, 32), "resolution": 32"#,
        ),
    ]);
    let points = line(-9.1, 0.6, 28);
    let from_middle = |x: f64| (x + 3.0).hypot(1.5);
    bench.expect("gap.distance", &points, 1e-4, |x, _| from_middle(x) - 2.5);
    bench.expect("gap.speed", &points, 1e-3, |x, _| 2.0 * (x + 3.0) / from_middle(x));
    let band = |metres: f64| {
        let near = (1.0 - metres / 2.0).clamp(0.0, 1.0);
        0.8 * near * near * (3.0 - 2.0 * near)
    };
    bench.expect("line.foam", &points, 1e-3, |x, _| band((from_middle(x) - 2.5).min(6.0 - x)));
    // The shore moves 2 m inland as the water rises by 0.6 m.
    bench.sea.set("sea_level", 0.6);
    bench.expect("line.distance", &line(5.0, 1.0, 5), 1e-3, |x, _| 8.0 - x);
}
