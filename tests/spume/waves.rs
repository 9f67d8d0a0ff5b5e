//! The analytic wave sources, and the nodes that combine and read waves, against closed forms.

use std::f64::consts::TAU;

use crate::spectrum::{SeaState, known_heights, published_heights, set_sea_state};
use crate::support::*;

const K: f64 = TAU / 20.0;

/// One wave of 20 m, with `steepness` as its horizontal amplitude times k.
fn one_wave(steepness: f64) -> String {
    let choppiness = steepness / (K * 1.5);
    format!(
        r#""sea": (kind: "gerstner", values: {{"count": 1, "wavelength": 20, "amplitude": 1.5, "choppiness": {choppiness}}}),"#
    )
}

fn phase(x: f64, seconds: f64) -> f64 {
    K * x - (GRAVITY * K).sqrt() * seconds
}

#[test]
fn one_gerstner_wave_is_the_closed_form() {
    let mut sea = Sea::new("", &one_wave(0.8));
    sea.set("sea.direction", 30);
    let (points, (sine, cosine)) = (square([3.0, -7.0], 40.0, 9), 30f64.to_radians().sin_cos());
    let (reach, omega) = (0.8 / K, (GRAVITY * K).sqrt());
    for seconds in [0.0, 1.7, 600.0] {
        let mut check = |column: &str, tolerance: f64, of_phase: &dyn Fn(f64) -> f64| {
            let expected = exact(&points, |x, z| of_phase(phase(x * cosine + z * sine, seconds)));
            assert_all_near(
                &sea.columns("sea.waves", [column], seconds, &points)[0],
                &expected,
                tolerance,
                column,
            );
        };
        check("dy", 1e-3, &|a| 1.5 * a.cos());
        check("dx", 1e-3, &|a| -reach * cosine * a.sin());
        check("dz", 1e-3, &|a| -reach * sine * a.sin());
        check("vy", 2e-3, &|a| 1.5 * omega * a.sin());
        check("vx", 2e-3, &|a| reach * omega * cosine * a.cos());
        check("jacobian", 1e-3, &|a| 1.0 - 0.8 * a.cos());
        check("ny", 1e-3, &|a| (1.5 * K * a.sin()).atan2(1.0 - 0.8 * a.cos()).cos());
    }
}

#[test]
fn foam_on_one_wave_is_the_closed_form_and_its_history_the_recurrence() {
    let foam = r#""foam": (kind: "jacobian_foam", wires: {"waves": "sea.waves"},
        values: {"mode": "threshold", "bias": 0.6, "gain": 2, "foam_decay": 2.4, "size": 32, "resolution": 32})"#;
    let mut sea = Sea::new("", &(one_wave(0.9) + foam));
    let points = line(-10.0, 1.0, 21);
    let fresh = |x: f64, seconds: f64| ((0.6 - 1.0 + 0.9 * phase(x, seconds).cos()) * 2.0).clamp(0.0, 1.0);
    let kept = |x: f64| {
        (0..=90)
            .fold(0.0, |old: f64, tick| fresh(x, f64::from(tick) / 60.0).max(old * (-2.4f64 / 60.0).exp()))
    };
    assert_all_near(
        &sea.values("foam.foam", 1.5, &points),
        &exact(&points, |x, _| kept(x)),
        1e-3,
        "with history",
    );
    sea.set("foam.history", false);
    assert_all_near(
        &sea.values("foam.foam", 1.5, &points),
        &exact(&points, |x, _| fresh(x, 1.5)),
        1e-4,
        "without",
    );
}

#[test]
fn coverage_mode_whitens_its_share_of_few_waves_and_of_sums() {
    let mut sea = Sea::new(
        "",
        r#""a": (kind: "gerstner"), "b": (kind: "spectrum", values: {"resolution": 64, "wind_speed": 0}),
        "sum": (kind: "add_waves", wires: {"a": "a.waves", "b": "b.waves"}),
        "foam": (kind: "jacobian_foam", values: {"history": false, "coverage": 0.05}, wires: {"waves": "sum.waves"})"#,
    );
    let points = square([0.0; 2], 1777.0, 250);
    for (count, wind) in [(1, 0), (4, 0), (32, 0), (1, 6), (12, 12)] {
        let foam = sea.set("a.count", count).set("b.wind_speed", wind).values("foam.foam", 1.0, &points);
        let share = foam.iter().filter(|&&foam| foam > 0.5).count() as f64 / foam.len() as f64;
        assert_within(share, 0.05, 0.15, &format!("{count} waves in a wind of {wind}"));
    }
}

#[test]
fn jacobian_foam_says_when_its_waves_can_never_fold() {
    let folder = Folder::new();
    let foam = r#""foam": (kind: "jacobian_foam", values: {"history": false, "bias": 0.3}, wires: {"waves": "sea.waves"})"#;
    let warnings = |sea: &str, mode: &str| {
        folder.graph("", &format!("{sea} {foam}"));
        folder.run(&format!("sample graph.ron foam.foam --set foam.mode={mode}")).errors
    };
    assert!(
        warnings(r#""sea": (kind: "sine_waves"),"#, "coverage")
            .contains("node `foam`: its waves can never fold")
    );
    assert!(warnings(&one_wave(0.6), "threshold").contains("J stays at 0.4 or more"));
    assert_eq!(warnings(&one_wave(0.75), "threshold"), "");
    assert_eq!(warnings(&one_wave(0.1), "coverage"), "");
}

#[test]
fn water_height_is_within_a_centimetre_at_steepness_0_8() {
    let level = r#""level": (kind: "water_height", wires: {"waves": "sea.waves"})"#;
    let mut sea = Sea::new(r#""sea_level": 2"#, &(one_wave(0.8) + level));
    let rests: Vec<_> = (0..400).map(|step| f64::from(step) * 0.05).collect();
    let places: Vec<_> = rests.iter().map(|&x| [(x - 0.8 / K * phase(x, 0.3).sin()) as f32, 5.0]).collect();
    let expected: Vec<_> = rests.iter().map(|&x| 2.0 + 1.5 * phase(x, 0.3).cos()).collect();
    assert_all_near(&sea.values("level.height", 0.3, &places), &expected, 0.01, "height");
}

#[test]
fn spectral_gerstner_has_the_significant_height_and_runs_downwind() {
    assert_heights_and_heading(known_heights());
}

#[test]
#[ignore = "needs ../shared/reference"]
fn reference_data_spectral_gerstner_has_the_published_heights() {
    assert_heights_and_heading(published_heights());
}

fn assert_heights_and_heading(heights: Vec<(SeaState, f64)>) {
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "spectral_gerstner"), "split": (kind: "split_waves", wires: {"waves": "sea.waves"})"#,
    );
    let points = square([0.0; 2], 9973.0, 96);
    for (state, expected) in heights {
        set_sea_state(&mut sea, state);
        for count in [1, 16, 64] {
            let what = format!("{count} waves of {state:?}");
            sea.set("sea.count", count);
            assert_within(sea.values("split.wave_height", 0.0, ORIGIN)[0], expected, 0.02, &what);
        }
        assert_within(
            4.0 * rms(&sea.values("sea.waves", 1.0, &points)),
            expected,
            0.05,
            &format!("{state:?}"),
        );
    }
    let [height, x, z] =
        sea.set("sea.wind_direction", 90).columns("sea.waves", ["dy", "vx", "vz"], 1.0, &points);
    assert!(correlation(&height, &z) > 0.7 && correlation(&height, &x).abs() < 0.3, "crests move towards +Z");
}

#[test]
fn sine_waves_are_the_mean_of_two_sinusoids_and_do_not_fade_in_samples() {
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "sine_waves", values: {"speed": 3, "wavelength": 20, "amplitude": 2})"#,
    );
    let points = square([900.0, 0.0], 30.0, 7);
    let expected = exact(&points, |x, z| (K * (x - 3.0 * 1.2)).sin() + (K * (z - 3.0 * 1.2)).sin());
    assert_all_near(&sea.values("sea.waves", 1.2, &points), &expected, 1e-3, "height");
}

/// The normal and Jacobian of each are held against differences of its own displacement.
#[test]
fn masked_waves_have_the_normals_of_the_surface_that_they_make() {
    let nodes = formula("mask", "0.5 + 0.5 * sin(0.9 * p.rest.x + 0.4 * p.rest.y)")
        + r#""a": (kind: "gerstner", values: {"amplitude": 1}), "b": (kind: "sine_waves"),
        "scaled": (kind: "scale_waves", wires: {"waves": "a.waves", "scale": "mask.value"}),
        "blend": (kind: "blend_waves", wires: {"a": "a.waves", "b": "b.waves", "mask": "mask.value"}),
        "field": (kind: "height_waves", wires: {"height": "mask.value"}),
        "sum": (kind: "add_waves", wires: {"a": "blend.waves", "b": "field.waves"})"#;
    let mut sea = Sea::new(r#""sea_level": 0.25"#, &nodes);
    let points = square([0.0; 2], 20.0, 8);
    let [a, b, mask] = ["a.waves", "b.waves", "mask.value"].map(|output| sea.values(output, 0.5, &points));
    let expected: Vec<_> = (0..64).map(|at| a[at] + mask[at] * (b[at] - a[at]) + mask[at] - 0.25).collect();
    assert_all_near(&sea.values("sum.waves", 0.5, &points), &expected, 1e-5, "the sum");
    assert_all_near(
        &sea.values("scaled.waves", 0.5, &points),
        &combine(&a, &mask, |a, m| a * m),
        1e-5,
        "scaled",
    );

    for output in ["scaled.waves", "blend.waves", "field.waves", "sum.waves"] {
        let [along_x, along_z] = [[0.01, 0.0], [0.0, 0.01]].map(|[x, z]: [f32; 2]| {
            let [ahead, behind] = [[x, z], [-x, -z]]
                .map(|by| sea.columns(output, ["dx", "dy", "dz"], 0.5, &moved(&points, by)));
            let rise = |at: usize| {
                glam::DVec3::from_array([0, 1, 2].map(|axis| (ahead[axis][at] - behind[axis][at]) / 0.02))
            };
            (0..64).map(|at| rise(at) + glam::dvec3(x.into(), 0.0, z.into()) / 0.01).collect::<Vec<_>>()
        });
        let across: Vec<_> = along_z.iter().zip(along_x).map(|(z, x)| z.cross(x)).collect();
        let [x, z, jacobian] = sea.columns(output, ["nx", "nz", "jacobian"], 0.5, &points);
        let expected =
            [|n: &glam::DVec3| n.normalize().x, |n: &glam::DVec3| n.normalize().z, |n: &glam::DVec3| n.y];
        let expected = expected.map(|part| across.iter().map(part).collect::<Vec<_>>());
        assert_all_near(&[x, z, jacobian].concat(), &expected.concat(), 3e-3, output);
    }
}

#[test]
fn split_waves_gives_the_columns_of_its_waves() {
    let mut sea = Sea::new(
        r#""sea_level": 3"#,
        r#""sea": (kind: "gerstner"), "split": (kind: "split_waves", wires: {"waves": "sea.waves"})"#,
    );
    let points = square([0.0; 2], 30.0, 5);
    for (output, columns) in [
        ("displacement", ["dx", "dy", "dz"]),
        ("normal", ["nx", "ny", "nz"]),
        ("velocity", ["vx", "vy", "vz"]),
    ] {
        let split = sea.columns(&format!("split.{output}"), ["value_0", "value_1", "value_2"], 2.0, &points);
        assert_all_near(
            &split.concat(),
            &sea.columns("sea.waves", columns, 2.0, &points).concat(),
            1e-5,
            output,
        );
    }
    let raised: Vec<_> = sea.values("sea.waves", 2.0, &points).iter().map(|height| height + 3.0).collect();
    assert_all_near(&sea.values("split.height", 2.0, &points), &raised, 1e-5, "height");
}
