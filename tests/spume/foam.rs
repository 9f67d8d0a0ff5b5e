//! The life of foam: what its producers say of it, and how the Material draws it.

use std::f64::consts::{LN_2, TAU};

use crate::commands::exr_channels;
use crate::support::*;

const OFFSETS: [&str; 4] = ["value_0", "value_1", "value_2", "value_3"];
/// How long a carried offset lives, in seconds.
const CARRY_SECONDS: f64 = 3.0;

fn green(sea: &mut Sea, seconds: f64, width: u32, height: u32) -> Vec<f64> {
    let pixels = sea.ocean.render(seconds, width, height).unwrap();
    pixels.chunks(4).map(|pixel| f64::from(pixel[1]) / 255.0).collect()
}

/// The light of a square picture, with the sRGB curve and the tone curve of `spume::view` undone.
fn light(sea: &mut Sea, seconds: f64, side: u32) -> Vec<f64> {
    let undone = |code: f64| {
        let shown = if code < 0.04045 { code / 12.92 } else { ((code + 0.055) / 1.055).powf(2.4) };
        (0.42 * shown / (1.02 - shown)).powf(1.0 / 1.35)
    };
    green(sea, seconds, side, side).into_iter().map(undone).collect()
}

/// A scene that looks straight down on a square.
fn from_above(side: f64) -> String {
    format!(r#""camera_position": (0, {}, 0), "camera_fov": 11.4212"#, 5.0 * side)
}

/// The RMS difference between values that lie `apart` in a list.
fn change_over(values: &[f64], apart: usize) -> f64 {
    rms(&combine(&values[apart..], &values[..values.len() - apart], |a, b| a - b))
}

fn interaction(values: &str, wires: &str) -> String {
    format!(r#""n": (kind: "interaction", values: {{"resolution": 32, {values}}}, wires: {{{wires}}}),"#)
}

fn pool(values: &str) -> String {
    format!(
        r#""n": (kind: "shallow_water", values: {{"resolution": 8, "order": 1, "max_substeps": 1, {values}}}),"#
    )
}

#[test]
fn foam_is_brighter_thick_and_fresh_shades_itself_and_is_as_bright_from_afar() {
    let mut sea = Sea::new(&from_above(20.0), r#""water": (kind: "material", values: {"glare": 0})"#);
    let mut at = |coverage: f64, age: f64, thickness: f64, relief: f64| {
        sea.set("water.custom_foam", coverage).set("water.foam_age", age);
        light(sea.set("water.foam_thickness", thickness).set("water.foam_relief", relief), 0.0, 96)
    };
    let by_thickness = [0.0, 0.5, 1.0].map(|thickness| mean(&at(0.5, 1.0, thickness, 1.0)));
    assert!(by_thickness.is_sorted_by(|thin, thick| 1.15 * thin < *thick), "{by_thickness:?}");
    let by_age = [0.0, 3.0, 20.0].map(|age| mean(&at(0.5, age, 0.2, 1.0)));
    assert!(by_age.is_sorted_by(|fresh, old| *fresh > 1.1 * old), "{by_age:?}");
    let [flat, lumpy] = [0.0, 1.0].map(|relief| deviation(&at(1.0, 0.0, 1.0, relief)));
    assert!(lumpy > 2.0 * flat, "churn varies by {lumpy}, and by {flat} with no relief");

    sea.set("water.foam_age", -1).set("water.foam_thickness", -1).set("camera_fov", 45);
    let [near, far] = [20, 500].map(|height| {
        sea.set("camera_position", format!("0,{height},0"));
        let [bare, rest @ ..] = [0.0, 0.1, 0.4, 1.0]
            .map(|coverage| mean(&light(sea.set("water.custom_foam", coverage), 0.0, 160)));
        rest.map(|foamy| foamy - bare)
    });
    eprintln!("foam adds {near:.4?} from 20 m, and {far:.4?} from 500 m");
    for (near, far) in near.into_iter().zip(far) {
        assert_within(far, near, 0.15, "the light that foam adds");
    }
}

#[test]
fn a_carried_pattern_moves_with_the_flow_and_keeps_its_contrast() {
    let water = r#""water": (kind: "material", wires: {"carried": "n.carried"}, values: {"custom_foam": 0.35, "foam_thickness": 0})"#;
    let mut sea = Sea::new(&from_above(24.0), &(interaction(r#""flow": (2.5, 0)"#, "") + water));
    // Each half of a cycle is like the other.
    let pictures = [1.5, 1.6, 1.9, 2.25, 2.6, 3.0].map(|seconds| light(&mut sea, seconds, 96));
    for picture in &pictures {
        assert_within(deviation(picture), deviation(&pictures[0]), 0.15, "the contrast");
        assert_within(mean(picture), mean(&pictures[0]), 0.1, "the brightness");
    }
    // In 0.1 s it goes one pixel.
    let [before, after, ..] = &pictures;
    let followed = correlation(&before[..before.len() - 1], &after[1..]);
    assert!(followed > 0.97 && correlation(before, after) < 0.8, "{followed}");
}

#[test]
fn carried_offsets_lead_back_along_a_steady_flow_and_are_renewed_in_turn() {
    let stream = pool(r#""initial_velocity": (0.6, -0.3), "manning": 0, "size": (4000, 4000)"#);
    for nodes in [interaction(r#""flow": (0.6, -0.3)"#, ""), stream] {
        let mut sea = Sea::new("", &nodes);
        for (seconds, [first, second]) in [(1.0, [1.0, 1.0]), (2.5, [2.5, 1.0]), (3.5, [0.5, 2.0])] {
            let expected = [-0.6 * first, 0.3 * first, -0.6 * second, 0.3 * second];
            assert_all_near(
                &sea.columns("n.carried", OFFSETS, seconds, ORIGIN).concat(),
                &expected,
                0.015,
                &nodes,
            );
        }
    }
}

#[test]
fn eddies_draw_a_carried_pattern_out_and_do_not_fold_it() {
    const COUNT: usize = 32;
    const SIDE: f32 = 8.0;
    // Taylor and Green's cells, which repeat every 8 m and run at 1 m/s.
    let eddies = r#""eddies": (kind: "expression", values: {"result": "vec2",
        "code": "vec2f(1.0, -1.0) * sin(0.785398 * p.world.xz) * cos(0.785398 * p.world.zx)"}),"#;
    let nodes = interaction(r#""size": 8"#, r#""flow": "eddies.value""#) + eddies;
    let mut sea = Sea::new(r#""tile_size": 8"#, &nodes);
    let points = square([0.0; 2], SIDE, COUNT);
    // The least area of the pattern over the water's, and its greatest stretch.
    let strain = |x: &[f64], z: &[f64]| {
        let slope = |values: &[f64], at: usize, step: usize| {
            (values[at + step] - values[at]) * COUNT as f64 / f64::from(SIDE)
        };
        let inner = (0..COUNT * (COUNT - 1)).filter(|at| at % COUNT < COUNT - 1);
        inner.fold((f64::MAX, 0.0f64), |(least, most), at| {
            let [a, b] = [1.0 + slope(x, at, 1), slope(x, at, COUNT)];
            let [c, d] = [slope(z, at, 1), 1.0 + slope(z, at, COUNT)];
            (least.min(a * d - b * c), most.max(a.hypot(c)).max(b.hypot(d)))
        })
    };
    for seconds in [1.5, 2.25, CARRY_SECONDS - 0.05] {
        let [x, z, ..] = sea.columns("n.carried", OFFSETS, seconds, &points);
        let (area, stretch) = strain(&x, &z);
        assert!(
            area > 0.0 && stretch > 2.0,
            "at {seconds} s the least area is {area}, and the stretch {stretch}"
        );
    }
    let k = TAU / 8.0;
    let straight_x = exact(&points, |x, z| -2.0 * (k * x).sin() * (k * z).cos());
    let straight_z = exact(&points, |x, z| 2.0 * (k * x).cos() * (k * z).sin());
    assert!(strain(&straight_x, &straight_z).0 < 0.0, "a flow map would fold within 2 s");
}

#[test]
fn a_solver_gives_the_mean_age_of_its_foam_and_thickness_drains() {
    // The source runs for 2 s. Shallow Water's also replaces old foam, at its own rate.
    let source = formula("source", "0.3 * step(seconds(), 2.001)");
    let wired = r#"wires: {"foam_source": "source.value"}, values"#;
    let solvers = [
        (interaction(r#""foam_half_life": 1"#, r#""foam_source": "source.value""#), LN_2),
        (pool(r#""foam_decay": 0.5"#).replace("values", wired), 0.8),
    ];
    for (solver, loss) in solvers {
        let mut sea = Sea::new("", &(solver + &source));
        let [made, left] = [2.0, 3.0]
            .map(|seconds| ["n.age", "n.thickness"].map(|output| sea.values(output, seconds, ORIGIN)[0]));
        // The mean of an exponential law that is cut off at 2 s.
        assert_within(made[0], 1.0 / loss - 2.0 / (2.0 * loss).exp_m1(), 0.02, "the age");
        assert_within(left[0] - made[0], 1.0, 0.01, "a second more");
        assert_within(left[1] / made[1], (-1.0f64 / 1.6).exp(), 0.01, "the thickness that is left");
    }
}

#[test]
fn whitecaps_and_breakers_are_thickest_where_they_are_youngest() {
    let nodes = formula("bed", "0.05 * p.world.x")
        + r#""wave": (kind: "gerstner", values: {"count": 1, "wavelength": 16, "amplitude": 1.5, "direction": 0}),
        "caps": (kind: "jacobian_foam", wires: {"waves": "wave.waves"},
            values: {"mode": "threshold", "bias": 0.6, "gain": 5, "foam_decay": 1, "size": 20, "resolution": 64, "levels": 1}),
        "surf": (kind: "breaker_profile", wires: {"bed": "bed.value"}, values: {"resolution": 64, "period": 6})"#;
    let mut sea = Sea::new("", &nodes);
    let points = line(-7.0, 0.25, 56);
    let [age, thickness] = ["caps.age", "caps.thickness"].map(|output| sea.values(output, 3.5, &points));
    for (young, old) in (0..age.len()).flat_map(|a| (0..age.len()).map(move |b| (a, b))) {
        let is_older = age[old] > age[young] + 0.5;
        assert!(!is_older || thickness[old] < thickness[young], "{age:?} {thickness:?}");
    }
    assert!(greatest(&age) > 2.0 && greatest(&thickness) > 0.99, "{age:?} {thickness:?}");

    // At one place a breaker's foam ages a second each second, until the next wave.
    let [age, thickness] = ["surf.age", "surf.thickness"].map(|output| {
        Vec::from_iter((0..24).map(|step| sea.values(output, 0.25 * f64::from(step), &[[-12.0, 0.0]])[0]))
    });
    let steps = age.windows(2).filter(|pair| (pair[1] - pair[0] - 0.25).abs() < 1e-3).count();
    assert!(steps >= 19 && greatest(&age) < 6.0, "{age:?}");
    assert!(correlation(&age, &thickness) < -0.6 && greatest(&thickness) > 0.9, "{thickness:?}");
}

#[test]
fn merged_foam_has_the_mean_age_and_thickness_by_coverage() {
    let values = r#""a": 0.6, "a_age": 1, "a_thickness": 0.8, "b": 0.2, "b_age": 5, "b_thickness": 0"#;
    let mut sea = Sea::new("", &format!(r#""n": (kind: "merge_foam", values: {{{values}}})"#));
    let merged =
        |sea: &mut Sea| ["n.foam", "n.age", "n.thickness"].map(|output| sea.values(output, 0.0, ORIGIN)[0]);
    assert_all_near(&merged(&mut sea), &[0.68, 2.0, 0.6], 1e-5, "both");
    assert_all_near(
        &merged(sea.set("n.a", 0).set("n.b_age", -1)),
        &[0.2, 2.0 * 5f64.ln(), 0.0],
        1e-4,
        "guessed",
    );
    assert_eq!(merged(sea.set("n.b", 0)), [0.0, -1.0, -1.0]);
}

#[test]
fn what_rides_on_a_solver_has_no_pass_until_it_is_read() {
    for solver in [interaction("", ""), pool("")] {
        for (wire, expected) in [
            (r#""custom_foam": "n.foam""#, [false, false]),
            (r#""foam_age": "n.age""#, [true, false]),
            (r#""carried": "n.carried""#, [false, true]),
        ] {
            let folder = Folder::new();
            folder.graph("", &format!(r#"{solver} "water": (kind: "material", wires: {{{wire}}})"#));
            let plan = folder.run("plan graph.ron --format json").succeeds();
            let passes = serde_json::from_str::<serde_json::Value>(&plan).unwrap()["passes"].to_string();
            assert_eq!(["age_foam", "carry_pattern"].map(|pass| passes.contains(pass)), expected, "{wire}");
        }
    }
}

#[test]
fn foam_is_not_smeared_down_a_steep_front() {
    // A face that rises 2.5 m in each metre, seen squarely. From above, its pattern would be 2.7 times too tall.
    let nodes = formula("height", "2.5 * clamp(p.rest.x, -3.0, 3.0)")
        + r#""front": (kind: "height_waves", wires: {"height": "height.value"}),
        "water": (kind: "material", wires: {"waves": "front.waves"}, values: {"custom_foam": 0.4, "foam_thickness": 0})"#;
    let scene = r#""camera_position": (-20, 8, 0), "camera_target": (0, 0, 0), "camera_fov": 16"#;
    let picture = green(&mut Sea::new(scene, &nodes), 0.0, 128, 128);
    assert_within(change_over(&picture, 128), change_over(&picture, 1), 0.25, "the detail up the face");
}

const CHURN: &str = r#""water": (kind: "material", values: {"custom_foam": 1, "foam_thickness": 1, "foam_age": 0, "glare": 0})"#;

#[test]
fn churn_is_not_combed_into_streaks_at_a_grazing_view() {
    // At 14°, a flat pattern is four times wider than it is tall. Even balls look a little wider,
    // since each hides the foot of the next.
    let scene = r#""camera_position": (0, 5, 20), "camera_target": (0, 0, 0), "camera_fov": 8"#;
    let picture = green(&mut Sea::new(scene, CHURN), 0.0, 128, 128);
    let [up, across] = [128, 1].map(|apart| change_over(&picture, apart));
    assert!(up < 1.6 * across, "it changes by {up} up the picture, and by {across} across");
}

#[test]
fn churn_stands_above_the_water_and_not_on_dry_land() {
    // The eye is level, and 10 cm up. So only what stands higher than that is seen against the sky.
    let scene = r#""camera_position": (0, 0.1, 0), "camera_target": (0, 0.1, -1), "camera_fov": 20"#;
    let mut sea = Sea::new(scene, CHURN);
    let mut sky = |relief: f64, bed: f64| {
        let mut picture = green(sea.set("water.foam_relief", relief).set("water.bed", bed), 0.0, 64, 600);
        picture.truncate(64 * 295);
        picture
    };
    let [clear, heaped, clear_again] = [0.0, 1.0, 0.0].map(|relief| sky(relief, -10.0));
    assert!(heaped != clear && clear_again == clear);
    assert!(sky(1.0, -10.0) == heaped, "lifted once");
    assert!(sky(1.0, 0.02) == clear, "over land");
}

#[test]
fn whitecaps_look_alike_within_their_history_and_beyond_it() {
    const SIDE: usize = 160;
    let nodes = r#""sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 2, "wind_speed": 8, "fetch_km": 5}),
        "caps": (kind: "jacobian_foam", wires: {"waves": "sea.waves"},
            values: {"coverage": 0.06, "foam_decay": 1.5, "whitecap_size": 2, "size": 64, "resolution": 128, "levels": 1}),
        "water": (kind: "material", wires: {"whitecaps": "caps.foam"}, values: {"show": "coverage"})"#;
    let shown = green(&mut Sea::new(&from_above(128.0), nodes), 1.5, SIDE as u32, SIDE as u32);
    let from_middle = |at: usize| (at % SIDE).abs_diff(SIDE / 2).max((at / SIDE).abs_diff(SIDE / 2));
    // The shares that are dense, and that have any foam to speak of. They are coverages of 0.7 and 0.05, in sRGB.
    let [within, beyond] = [0..32, 40..80].map(|ring| {
        let pixels = Vec::from_iter(
            (0..shown.len()).filter(|&at| ring.contains(&from_middle(at))).map(|at| shown[at]),
        );
        [0.854, 0.248]
            .map(|level| pixels.iter().filter(|&&pixel| pixel > level).count() as f64 / pixels.len() as f64)
    });
    eprintln!("{within:?} within, {beyond:?} beyond");
    assert_within(beyond[0], within[0], 0.4, "dense foam");
    assert_within(beyond[1], within[1], 0.3, "faint foam");
}

#[test]
fn a_far_shore_band_is_as_wide_wherever_the_pixels_fall() {
    let folder = Folder::new();
    let nodes = formula("bed", "0.08 * p.world.x")
        + r#""surf": (kind: "breaker_profile", wires: {"bed": "bed.value"}, values: {"foam_width": 1, "size": (64, 64), "resolution": 128}),
        "water": (kind: "material", wires: {"bed": "bed.value", "shore_foam": "surf.band"}, values: {"show": "coverage", "glare": 0})"#;
    folder.graph("", &nodes);
    // A pixel is 0.23 m high there, and covers 2.3 m of water. The band's area is that of half a metre.
    let widths = [0.0, 0.06, 0.12, 0.18].map(|lift| {
        let camera = format!("--set camera_position=-200,{},0 --set camera_target=0,{lift},0", 20.0 + lift);
        folder.run(&format!("render graph.ron -o out.exr --size 2x720 {camera}")).succeeds();
        let (_, green) = exr_channels(folder.path("out.exr")).into_iter().find(|it| it.0 == "G").unwrap();
        green[2 * 340..2 * 380].iter().sum::<f64>() / 2.0
    });
    eprintln!("{widths:?}");
    for width in widths {
        assert_within(width, 0.5 / 2.3, 0.1, "the band, in pixels");
    }
}

#[test]
fn sand_dries_in_patches_and_is_damp_beyond_the_solver() {
    let mut sea = Sea::new(&from_above(24.0), r#""water": (kind: "material", values: {"bed": 1})"#);
    let [dry, drying, wet] =
        [0.0, 0.25, 1.0].map(|wetness| light(sea.set("water.wetness", wetness), 0.0, 48));
    let patchiness = |picture: &[f64]| deviation(&combine(picture, &dry, |now, dry| now / dry));
    let [drying, wet] = [patchiness(&drying), patchiness(&wet)];
    assert!(drying > 0.1 && wet < 0.03, "{drying} while drying, and {wet} when soaked");

    let solver = pool(r#""damp_height": 0.5, "center": (0, 100)"#)
        .replace("values", r#"wires: {"bed": "bed.value"}, values"#);
    let mut sea = Sea::new("", &(formula("bed", "0.1 * p.world.x") + &solver));
    let wetness = sea.values("n.wetness", 0.0, &line(-2.0, 2.0, 5));
    assert_all_near(&wetness, &[1.0, 1.0, 0.6, 0.2, 0.0], 1e-5, "up the beach");
}
