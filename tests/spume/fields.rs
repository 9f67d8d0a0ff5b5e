//! Arithmetic, patterns, images and filters.

use crate::bad_input::assert_refused;
use crate::support::*;

/// A node `n` of a kind, with X wired to one input.
fn of_x(kind: &str, input: &str, values: &str) -> Sea {
    let node = format!(r#""n": (kind: "{kind}", values: {{{values}}}, wires: {{"{input}": "x.value"}})"#);
    Sea::new("", &(formula("x", "p.rest.x") + &node))
}

#[test]
fn arithmetic_at_minus_one_zero_a_half_and_three() {
    let points = [[-1.0, 0.0], [0.0, 0.0], [0.5, 0.0], [3.0, 0.0]];
    for (kind, input, values, expected) in [
        ("subtract", "b", r#""a": 2"#, [3.0, 2.0, 1.5, -1.0]),
        ("divide", "b", r#""a": 6"#, [-6.0, 0.0, 12.0, 2.0]),
        ("minimum", "a", "", [-1.0, 0.0, 0.5, 1.0]),
        ("power", "a", r#""exponent": 3"#, [0.0, 0.0, 0.125, 27.0]),
        ("absolute", "a", "", [1.0, 0.0, 0.5, 3.0]),
        ("clamp", "value", r#""low": 0.2"#, [0.2, 0.2, 0.5, 1.0]),
        ("mix", "mask", r#""a": 2, "b": 4"#, [2.0, 2.0, 3.0, 4.0]),
        ("remap", "value", r#""from_high": 2, "to_low": 10, "to_high": 6"#, [10.0, 10.0, 9.0, 6.0]),
        ("remap", "value", r#""from_high": 2, "clamped": false"#, [-0.5, 0.0, 0.25, 1.5]),
        ("remap", "value", r#""from_low": 0.2, "from_high": 0.2"#, [0.0, 0.0, 1.0, 1.0]),
        ("smoothstep", "value", r#""start": 2, "end": 0"#, [1.0, 1.0, 0.84375, 0.0]),
        ("curve", "x", r#""points": [(2, 0), (0, 4), (1, 8)]"#, [4.0, 4.0, 6.0, 0.0]),
        ("curve", "x", r#""points": []"#, [0.0; 4]),
    ] {
        assert_all_near(&of_x(kind, input, values).values("n.value", 0.0, &points), &expected, 1e-4, kind);
    }
}

#[test]
fn a_smooth_curve_passes_through_its_points_without_kinks_or_overshoot() {
    let mut sea =
        of_x("curve", "x", r#""points": [(0, 0), (1, 1), (2, 10), (3, 10.5)], "interpolation": "smooth""#);
    assert_all_near(&sea.values("n.value", 0.0, &line(0.0, 1.0, 4)), &[0.0, 1.0, 10.0, 10.5], 1e-5, "points");
    let values = sea.values("n.value", 0.0, &line(-0.5, 0.01, 400));
    assert!(values.windows(2).all(|pair| pair[1] >= pair[0]));
    assert!(values.windows(3).all(|three| (three[0] - 2.0 * three[1] + three[2]).abs() < 0.006));
}

#[test]
fn a_ramp_blends_in_linear_light_and_vectors_split_and_pack() {
    let nodes = formula("x", "p.rest.x")
        + r##""ramp": (kind: "color_ramp", wires: {"x": "x.value"}, values: {"stops": [(0, "#ff0000"), (2, (0, 0.5, 1))]}),
        "split": (kind: "split", wires: {"value": "ramp.color"}),
        "pack": (kind: "pack", wires: {"x": "split.z", "y": "split.y", "z": "split.x"})"##;
    let mut sea = Sea::new("", &nodes);
    let packed = |sea: &mut Sea| {
        sea.columns("pack.xyz", ["value_0", "value_1", "value_2"], 0.0, &[[0.5, 0.0]]).concat()
    };
    assert_all_near(&packed(&mut sea), &[0.25, 0.125, 0.75], 1e-6, "linear");
    assert_all_near(&packed(sea.set("ramp.interpolation", "constant")), &[0.0, 0.0, 1.0], 1e-6, "constant");
}

#[test]
fn time_keyframes_and_the_scene() {
    let mut sea = Sea::new(
        r#""sea_level": -2"#,
        r#""time": (kind: "time"), "scene": (kind: "scene"), "at": (kind: "position"), "far": (kind: "camera_distance"),
        "keys": (kind: "keyframes", values: {"points": [(1, 10), (3, 20)]})"#,
    );
    let at = |sea: &mut Sea, output: &str, seconds: f64| sea.values(output, seconds, &[[700.0, 9.0]])[0];
    let outputs = [
        "time.seconds",
        "time.cycle",
        "time.sine",
        "keys.value",
        "scene.sea_level",
        "at.y",
        "at.z",
        "far.fade",
    ];
    assert_all_near(
        &outputs.map(|output| at(&mut sea, output, 5.0)),
        &[5.0, 0.25, 1.0, 20.0, -2.0, -2.0, 9.0, 1.0],
        1e-4,
        "at 5 s",
    );
    assert_within(at(sea.set("keys.repeat", true), "keys.value", 5.5), 12.5, 1e-5, "repeating");
    assert_within(
        at(sea.set("keys.repeat", false).set("loop_seconds", 4), "keys.value", 6.0),
        15.0,
        1e-5,
        "looping",
    );
}

#[test]
fn shapes_give_the_distance_to_their_edge() {
    let mut sea = Sea::new(
        "",
        r#""n": (kind: "shape", values: {"center": (5, 1), "size": (8, 4), "rotation": 90, "softness": 0})"#,
    );
    let points = [[5.0, 1.0], [5.0, 8.0], [10.0, 1.0]];
    for (shape, expected) in [
        ("ellipse", [-2.0, 3.0, 3.0]),
        ("box", [-2.0, 3.0, 3.0]),
        ("ring", [1.0, 2.0, 2.0]),
        ("band", [-2.0, -2.0, 3.0]),
    ] {
        assert_all_near(
            &sea.set("n.shape", shape).values("n.distance", 0.0, &points),
            &expected,
            1e-4,
            shape,
        );
        assert_eq!(sea.values("n.mask", 0.0, &points), expected.map(|outside| f64::from(outside < 0.0)));
    }
}

#[test]
fn a_long_ellipse_has_the_true_distance_inside_and_out() {
    let points = square([0.0; 2], 45.0, 45);
    let nearest = |x: f64, z: f64| {
        let rim = (0..20_000).map(|step| (f64::from(step) * 3.15e-4).sin_cos());
        let apart =
            rim.map(|(sine, cosine)| (x - 20.0 * cosine).hypot(z - 2.0 * sine)).fold(f64::MAX, f64::min);
        apart.copysign((x / 20.0).hypot(z / 2.0) - 1.0)
    };
    let distances =
        Sea::new("", r#""n": (kind: "shape", values: {"size": (40, 4)})"#).values("n.distance", 0.0, &points);
    assert_all_near(&distances, &exact(&points, nearest), 0.01, "distance");
}

#[test]
fn patterns_have_the_spread_that_they_promise() {
    let mut sea = Sea::new(
        "",
        r#""noise": (kind: "noise"), "lace": (kind: "lace"), "cells": (kind: "cellular_noise", values: {"jitter": 0})"#,
    );
    let points = square([0.0; 2], 811.0, 200);
    let noise = sea.values("noise.value", 0.0, &points);
    assert!((mean(&noise) - 0.5).abs() < 0.01 && (0.12..0.2).contains(&deviation(&noise)));
    assert!(correlation(&noise, &sea.set("noise.seed", 2).values("noise.value", 0.0, &points)).abs() < 0.1);
    for coverage in [0.15, 0.5, 0.8] {
        assert_within(
            mean(&sea.set("lace.coverage", coverage).values("lace.foam", 0.0, &points)),
            coverage,
            0.1,
            "lace",
        );
    }
    let to_site =
        exact(&points, |x, z| ((x / 4.0).rem_euclid(1.0) - 0.5).hypot((z / 4.0).rem_euclid(1.0) - 0.5));
    assert_all_near(&sea.values("cells.distance", 0.0, &points), &to_site, 1e-4, "a regular grid of cells");
}

#[test]
fn turned_stretched_and_scrolling_patterns_repeat_with_the_tile_and_the_loop() {
    let points = square([3.0, 1.0], 47.0, 30);
    for (kind, output) in [
        ("noise", "value"),
        ("cellular_noise", "wall"),
        ("lace", "pattern"),
        ("shape", "mask"),
        ("gerstner", "waves"),
    ] {
        let read = if output == "waves" {
            r#"(kind: "split_waves", wires: {"waves": "n.waves"})"#.to_owned()
        } else {
            format!(
                r#"(kind: "transform", wires: {{"value": "n.{output}"}}, values: {{"scale": (3.3, 0.7), "rotation": 37, "velocity": (1.9, 0.8)}})"#
            )
        };
        let mut sea = Sea::new(
            r#""tile_size": 50, "loop_seconds": 7"#,
            &format!(r#""n": (kind: "{kind}"), "read": {read}"#),
        );
        let mut at = |seconds, by| {
            sea.values(
                if output == "waves" { "read.height" } else { "read.value" },
                seconds,
                &moved(&points, by),
            )
        };
        let first = at(0.0, [0.0, 0.0]);
        assert!(deviation(&first) > 0.05, "{kind}");
        for (seconds, by) in [(0.0, [50.0, 0.0]), (0.0, [-100.0, 50.0]), (6.9999, [0.0, 0.0])] {
            assert!(relative_error(&at(seconds, by), &first) < 0.01, "{kind} at {seconds} s and {by:?}");
        }
        assert!(relative_error(&at(2.0, [0.0, 0.0]), &first) > 0.03, "{kind} moves");
    }
}

#[test]
fn filters_move_differentiate_and_average() {
    let nodes = formula("f", "p.rest.x * p.rest.x + 3.0 * p.world.z")
        + r#""moved": (kind: "transform", wires: {"value": "f.value"}, values: {"scale": (2, 1), "rotation": 90, "offset": (1, 0), "velocity": (0, 1)}),
        "warp": (kind: "warp", wires: {"value": "f.value"}, values: {"offset": (1, 2), "strength": 0.5}),
        "slope": (kind: "gradient", wires: {"value": "f.value"}), "blur": (kind: "blur", wires: {"value": "f.value"}, values: {"radius": 2})"#;
    let (mut sea, points) = (Sea::new("", &nodes), square([1.0, 2.0], 6.0, 3));
    let f = |x: f64, z: f64| x * x + 3.0 * z;
    assert_all_near(
        &sea.values("moved.value", 2.0, &points),
        &exact(&points, |x, z| f((z - 2.0) / 2.0, 1.0 - x)),
        1e-4,
        "transform",
    );
    assert_all_near(
        &sea.values("warp.value", 0.0, &points),
        &exact(&points, |x, z| f(x - 0.5, z - 1.0)),
        1e-4,
        "warp",
    );
    assert_all_near(
        &sea.values("slope.slope", 0.0, &points),
        &exact(&points, |x, _| (2.0 * x).hypot(3.0)),
        1e-3,
        "gradient",
    );
    for taps in [4, 16, 64] {
        // Over a disc, x² gains r²/4.
        let blurred = sea.set("blur.taps", taps).values("blur.value", 0.0, &points);
        assert_all_near(&blurred, &exact(&points, |x, z| f(x, z) + 1.0), 1e-3, "blur");
    }
}

#[test]
fn a_flow_map_travels_with_the_current_at_steady_contrast_and_never_jumps() {
    let mut sea = Sea::new(
        "",
        r#""noise": (kind: "noise", values: {"scale": 3, "octaves": 2}), "flow": (kind: "flow_map", wires: {"value": "noise.value"})"#,
    );
    let points = square([0.0; 2], 200.0, 100);
    let frames: Vec<_> =
        (0..=60).map(|frame| sea.values("flow.value", f64::from(frame) / 30.0, &points)).collect();
    let contrasts: Vec<_> = frames.iter().map(|frame| deviation(frame)).collect();
    let steps: Vec<_> = frames.windows(2).map(|pair| relative_error(&pair[0], &pair[1])).collect();
    for series in [contrasts, steps] {
        assert!(greatest(&series) < 1.1 * series.iter().copied().fold(f64::MAX, f64::min), "{series:?}");
    }
    let [downstream, upstream] = [0.2, -0.2]
        .map(|x| correlation(&frames[0], &sea.values("flow.value", 0.2, &moved(&points, [x, 0.0]))));
    assert!(downstream > 0.9 && downstream > upstream + 0.1);

    // The weights sum to one, and the travel is centred on zero.
    let mut sea = of_x("flow_map", "value", r#""separation": 0"#);
    let values: Vec<_> =
        (0..20).map(|step| sea.values("n.value", f64::from(step) * 0.1, &[[50.0, 0.0]])[0]).collect();
    assert!((mean(&values) - 50.0).abs() < 1e-3 && deviation(&values) < 0.1);
}

pub fn write_png(
    folder: &Folder,
    name: &str,
    [width, height]: [u32; 2],
    pixel: impl Fn(u32, u32) -> [u8; 3],
) {
    let path = folder.write(name, "");
    image::RgbImage::from_fn(width, height, |x, y| image::Rgb(pixel(x, y)))
        .save_with_format(path, image::ImageFormat::Png)
        .unwrap();
}

#[test]
fn an_image_is_tiled_or_placed_linear_or_srgb_and_mipped() {
    let folder = Folder::new();
    write_png(&folder, "maps/é map.PNG", [3, 2], |x, y| [128 * u8::from((x, y) == (2, 0)), 255, 0]);
    let mut sea = folder.open(
        "",
        r#""n": (kind: "image", values: {"file": "maps\\é map.PNG", "size": (3, 2), "center": (1.5, 1)}),
        "blur": (kind: "blur", wires: {"value": "n.color"}, values: {"radius": 100})"#,
    );
    let points = [[2.5, 0.5], [2.5, 1.5], [5.5, -1.5]];
    let red = |sea: &mut Sea, output: &str| sea.columns(output, ["value_0"], 0.0, &points).concat();
    assert_all_near(&red(&mut sea, "n.color"), &[0.21586, 0.0, 0.21586], 2e-3, "sRGB");
    assert_all_near(&red(&mut sea, "blur.value"), &[0.21586 / 6.0; 3], 1e-3, "the last mip");
    sea.set("n.color_space", "linear").set("n.placement", "placed");
    assert_all_near(&red(&mut sea, "n.color"), &[0.50196, 0.0, 0.0], 2e-3, "linear and placed");
}

#[test]
fn bad_images_expressions_and_nested_blurs_are_reported_on_their_node() {
    let folder = Folder::new();
    write_png(&folder, "whole.png", [64, 64], |x, y| [(x * y) as u8; 3]);
    let whole = std::fs::read(folder.path("whole.png")).unwrap();
    folder.write("cut.png", &whole[..whole.len() / 2]);
    write_png(&folder, "wide.png", [16_385, 1], |_, _| [0; 3]);
    for (file, cause) in
        [("gone.png", "cannot read"), ("cut.png", "unexpected end of file"), ("wide.png", "16,384")]
    {
        let node = format!(r#""map": (kind: "image", values: {{"file": "{file}"}})"#);
        assert_refused(&folder, &node, &["node `map`, input `file`", file, cause]);
    }
    assert_refused(&folder, &formula("e", "a + bogus"), &["node `e`, input `code`", "bogus"]);
    assert_refused(&folder, &formula("e", "a); return f32(b"), &["node `e`, input `code`"]);
    assert_refused(&folder, &formula("e", "a; b"), &["node `e`", "only one expression"]);

    let blurs = |count: usize| {
        let blur =
            |index| format!(r#""b{}": (kind: "blur", wires: {{"value": "b{index}.value"}}),"#, index + 1);
        r#""b0": (kind: "noise"),"#.to_owned() + &(0..count).map(blur).collect::<String>()
    };
    assert_refused(
        &folder,
        &blurs(6),
        &["node `b1`", "limit of 256", "`b2.value` to `b3.value` needs a Cache"],
    );
    let cache = r#""cache": (kind: "cache", wires: {"value": "b2.value"})"#;
    folder.graph("", &(blurs(6).replace("b2.value", "cache.value") + cache));
    folder.run("check graph.ron").succeeds();
    folder.graph("", &blurs(4));
    folder.run("check graph.ron").succeeds();
}

#[test]
fn a_transparent_edge_has_no_dark_fringe() {
    let folder = Folder::new();
    image::RgbaImage::from_fn(2, 1, |x, _| image::Rgba([255 * x as u8; 4]))
        .save(folder.path("edge.png"))
        .unwrap();
    let mut sea = folder.open("", r#""n": (kind: "image", values: {"file": "edge.png"})"#);
    assert_all_near(
        &sea.columns("n.color", ["value_0", "value_3"], 0.0, ORIGIN).concat(),
        &[1.0, 0.5],
        1e-3,
        "colour",
    );
    assert_all_near(&sea.values("n.value", 0.0, ORIGIN), &[0.5], 1e-3, "mask");
}

#[test]
fn a_constant_built_from_an_empty_vector_is_right() {
    let mut sea = Sea::new(
        "",
        &formula("e", "dot(vec4f(vec3f(), 2.0) + vec4f(1.0, vec2<f32>(), 1.0), vec4f(p.rest.x))"),
    );
    assert_eq!(sea.values("e.value", 0.0, &[[3.0, 0.0]]), [12.0]);
}
