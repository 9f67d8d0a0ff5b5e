//! The toolbox for foam: its maths, filters and patterns, and the looks that are built of them.

use std::f64::consts::{PI, TAU};

use crate::support::*;

/// The RON of a node. `wires` is pairs such as `a=x.value`, with spaces between them.
fn node(name: &str, kind: &str, wires: &str, values: &str) -> String {
    let wires = wires.split_whitespace().map(|wire| format!(r#""{}","#, wire.replace('=', r#"": ""#)));
    format!(r#""{name}": (kind: "{kind}", wires: {{{}}}, values: {{{values}}}),"#, String::from_iter(wires))
}

fn vector(name: &str, code: &str) -> String {
    node(name, "expression", "", &format!(r#""code": "{code}", "result": "vec2""#))
}

/// A graph in which `x` is X and `at` the point. It may use the kind `seen`, which reads a field with a footprint.
struct Bench {
    sea: Sea,
    _folder: Folder,
}

impl Bench {
    fn new(nodes: &[String]) -> Self {
        let folder = Folder::new();
        folder.node(
            "seen",
            r#"inputs: [(name: "value", type: "Any", sampled: true, default: 0.0), (name: "pixel", type: "Float", default: 0.0)],
            outputs: [(name: "value", type: "Any")], body: Function("seen.wgsl")"#,
            "fn evaluate(p: Point, in: Inputs) -> Outputs { var q = p; q.footprint = in.pixel; return Outputs(input::value(q)); }",
        );
        let nodes = formula("x", "p.rest.x") + &vector("at", "p.rest") + &nodes.concat();
        Self { sea: folder.open("", &nodes), _folder: folder }
    }

    #[track_caller]
    fn expect(&mut self, output: &str, points: &[[f32; 2]], tolerance: f64, form: impl Fn(f64, f64) -> f64) {
        assert_all_near(&self.sea.values(output, 0.0, points), &exact(points, form), tolerance, output);
    }

    #[track_caller]
    fn expect_vector(
        &mut self,
        output: &str,
        points: &[[f32; 2]],
        tolerance: f64,
        form: impl Fn(f64, f64) -> [f64; 2],
    ) {
        for (axis, column) in self.vectors(output, points).iter().enumerate() {
            assert_all_near(column, &exact(points, |x, z| form(x, z)[axis]), tolerance, output);
        }
    }

    fn vectors(&mut self, output: &str, points: &[[f32; 2]]) -> [Vec<f64>; 2] {
        self.sea.columns(output, ["value_0", "value_1"], 0.0, points)
    }

    fn mean(&mut self, output: &str, points: &[[f32; 2]]) -> f64 {
        mean(&self.sea.values(output, 0.0, points))
    }

    /// In a scene with a tile and a loop, the output varies in place and repeats with the tile, and with the loop.
    #[track_caller]
    fn expect_repeats(&mut self, output: &str, tolerance: f64) {
        const TILE: f32 = 23.0;
        const LOOP: f64 = 7.0;
        let points = square([1.0, -2.0], 11.0, 12);
        let first = self.sea.set("tile_size", TILE).set("loop_seconds", LOOP).values(output, 1.3, &points);
        assert!(deviation(&first) > 0.05, "{output} is flat");
        for (seconds, shift) in [(1.3, [TILE, 0.0]), (1.3, [-TILE, TILE]), (1.3 + LOOP, [0.0, 0.0])] {
            assert_all_near(
                &self.sea.values(output, seconds, &moved(&points, shift)),
                &first,
                tolerance,
                output,
            );
        }
        self.sea.set("tile_size", 0).set("loop_seconds", 0);
    }
}

/// Points a golden angle apart, at a radius that depends on their index.
fn spiral(count: u16, radius: impl Fn(f32) -> f32) -> Vec<[f32; 2]> {
    let point = |index: f32| [f32::cos, f32::sin].map(|part| radius(index) * part(2.399963 * index));
    (0..count).map(f32::from).map(point).collect()
}

fn one_if(is_true: bool) -> f64 {
    f64::from(u8::from(is_true))
}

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

#[test]
fn each_look_hides_its_coverage_near_and_far_and_repeats() {
    const LOOKS: &str =
        "sea_lace suds_foam gale_foam cel_foam ink_foam woodcut_foam brush_foam halftone_foam";
    let nodes = LOOKS.split(' ').map(|kind| {
        node(kind, kind, "coverage=share.value", "")
            + &node(&format!("seen_{kind}"), "seen", &format!("value={kind}.foam"), "")
    });
    let mut bench = Bench::new(&[node("share", "constant", "", ""), nodes.collect()]);
    // A grid of points would beat with the halftone's.
    let points = spiral(5000, |index| 2.5 * index.sqrt());
    for kind in LOOKS.split(' ') {
        let (output, pixel) = (format!("seen_{kind}.value"), format!("seen_{kind}.pixel"));
        for coverage in [0.0, 0.2, 0.5, 0.8] {
            for metres in [0.0, 0.05, 0.2, 5.0] {
                bench.sea.set("share.value", coverage).set(&pixel, metres);
                let what = format!("{kind} at {metres} m");
                assert_within(bench.mean(&output, &points), coverage, 0.15, &what);
            }
        }
        bench.sea.set("share.value", 0.5).set(&pixel, 0.05);
        bench.expect_repeats(&output, 0.03);
    }
}

#[test]
fn a_looks_pattern_undoes_the_materials_fade_of_sparse_foam() {
    let mut bench = Bench::new(&[node("look", "foam_look", "coverage=x.value", r#""foam": 0.6"#)]);
    let points = line(-0.15, 0.1, 12);
    bench.expect("look.foam", &points, 0.0, |x, _| one_if(x > 0.0) * f64::from(0.6_f32));
    bench.expect("look.pattern", &points, 0.01, |x, _| one_if(x > 0.0) * 0.6 / (3.0 * x).min(1.0));
}

#[test]
fn the_graph_in_the_manual_checks() {
    let example = include_str!("../../docs/foam-toolbox.md").split("```").nth(1).unwrap();
    let folder = Folder::new();
    folder.write("example.ron", example.strip_prefix("ron").unwrap());
    let run = folder.run("check example.ron");
    assert_eq!((run.status, run.errors.as_str()), (Some(0), ""));
}
