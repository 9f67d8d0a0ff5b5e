//! Jacobian Foam against its formulas, and against the share of the sea that it promises.

use crate::support::*;

fn foamy_sea(scene: &str, foam: &str) -> Sea {
    let nodes = format!(
        r#""sea": (kind: "spectrum", values: {{"resolution": 64, "cascades": 3, "wind_speed": 12, "fetch_km": 10}}),
        "foam": (kind: "jacobian_foam", values: {{{foam}}}, wires: {{"waves": "sea.waves"}})"#
    );
    Sea::new(scene, &nodes)
}

/// The centres of the middle texels of a window with one texel a metre.
fn texels() -> Vec<[f32; 2]> {
    square([0.0; 2], 21.0, 21)
}

#[test]
fn threshold_mode_is_the_published_formula() {
    let mut sea = foamy_sea("", r#""mode": "threshold", "history": false, "bias": 0.95, "gain": 4"#);
    let [jacobian] = sea.columns("sea.waves", ["jacobian"], 1.234, &texels());
    let expected: Vec<_> = jacobian.iter().map(|j| ((0.95 - j) * 4.0).clamp(0.0, 1.0)).collect();
    assert!(expected.contains(&0.0) && expected.contains(&1.0));
    assert_all_near(&sea.values("foam.foam", 1.234, &texels()), &expected, 1e-5, "foam");
}

#[test]
fn history_is_the_greater_of_the_new_foam_and_the_decayed_old() {
    let mut sea =
        foamy_sea("", r#""mode": "threshold", "gain": 3, "foam_decay": 1.3, "size": 32, "resolution": 32"#);
    let mut expected = vec![(0.0, 0.0); texels().len()];
    for tick in 0..=45 {
        for ((foam, age), fresh) in
            expected.iter_mut().zip(sea.values("foam.fresh", f64::from(tick) / 60.0, &texels()))
        {
            let decayed = *foam * (-1.3f64 / 60.0).exp();
            (*foam, *age) = if fresh >= decayed { (fresh, 0.0) } else { (decayed, *age + 1.0 / 60.0) };
        }
    }
    let (foam, age): (Vec<_>, Vec<_>) = expected.into_iter().unzip();
    assert!(age.iter().any(|&age| age > 0.5));
    assert_all_near(&sea.values("foam.foam", 0.75, &texels()), &foam, 1e-3, "foam");
    let weighted = |ages: &[f64]| combine(ages, &foam, |age, foam| age * foam);
    assert!(relative_error(&weighted(&sea.values("foam.age", 0.75, &texels())), &weighted(&age)) < 0.01);
}

#[test]
fn old_foam_drifts_downwind_without_blurring() {
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 1, "choppiness": 0, "wind_direction": 90}),
        "spot": (kind: "expression", values: {"code": "select(0.0, 2.0, length(p.rest) < 2.5 && seconds() == 0.0)"}),
        "foam": (kind: "jacobian_foam", wires: {"waves": "sea.waves", "bias": "spot.value"},
            values: {"mode": "threshold", "foam_decay": 0, "drift": 0.25, "size": 32, "resolution": 32})"#,
    );
    let at = |metres: f64| {
        texels()
            .iter()
            .map(|[x, z]| f64::from(f64::from(*x).hypot(f64::from(*z) - metres) < 2.5))
            .collect::<Vec<_>>()
    };
    assert_all_near(&sea.values("foam.foam", 0.0, &texels()), &at(0.0), 1e-3, "at first");
    assert_all_near(
        &sea.values("foam.foam", 2.0, &texels()),
        &at(5.0),
        0.01,
        "after 2 s at a quarter of 10 m/s",
    );
}

fn white_share(foam: &[f64]) -> f64 {
    foam.iter().filter(|&&foam| foam > 0.5).count() as f64 / foam.len() as f64
}

#[test]
fn without_history_coverage_mode_whitens_the_share_asked_for_at_any_resolution() {
    let mut sea = foamy_sea("", r#""history": false"#);
    let points = square([0.0; 2], 997.0, 300);
    for (resolution, cascades, whitecap_size) in [(64, 2, 1.0), (64, 4, 0.0), (256, 4, 1.0), (512, 3, 0.2)] {
        sea.set("sea.resolution", resolution)
            .set("sea.cascades", cascades)
            .set("foam.whitecap_size", whitecap_size);
        for share in [0.01, 0.1, 0.5] {
            sea.set("foam.coverage", share);
            let shares = [1, 2, 3]
                .map(|seed| white_share(&sea.set("sea.seed", seed).values("foam.foam", 1.0, &points)));
            assert_within(mean(&shares), share, 0.15, &format!("{cascades} cascades of {resolution}²"));
        }
    }
    assert_eq!(mean(&sea.set("foam.coverage", 0).values("foam.foam", 1.0, &points)), 0.0);
}

#[test]
fn with_history_coverage_mode_counts_the_trails_in() {
    let mut sea = foamy_sea(r#""warm_up": 2"#, r#""levels": 1, "size": 90, "whitecap_size": 0"#);
    // Short waves, so that the window holds many whitecaps.
    sea.set("sea.fetch_km", 3).set("sea.size", 200).set("sea.cascades", 2);
    let points = square([0.0; 2], 70.0, 150);
    for (resolution, decay, share) in [(128, 2.0, 0.04), (256, 2.0, 0.04), (256, 0.5, 0.04), (128, 0.5, 0.15)]
    {
        sea.set("foam.resolution", resolution).set("foam.foam_decay", decay).set("foam.coverage", share);
        sea.ocean.restart(0.0);
        let shares: Vec<_> =
            (0..12).map(|time| white_share(&sea.values("foam.foam", f64::from(time), &points))).collect();
        assert_within(mean(&shares), share, 0.15, &format!("{resolution}² at decay {decay}"));
    }
}

/// The sea repeats every 64 m, so squares that far apart hold the same water and differ only in their level.
#[test]
fn mean_foam_agrees_within_15_percent_across_every_edge_of_the_window() {
    let mut sea =
        foamy_sea(r#""warm_up": 4"#, r#""size": 90, "resolution": 128, "levels": 3, "coverage": 0.06"#);
    sea.set("sea.size", 64).set("sea.cascades", 1).set("sea.fetch_km", 2);
    // Along +X, -X, +Z and -Z: the inner level, then across each edge until well past the last.
    let centres = (1..=4u8).flat_map(|step| {
        [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]]
            .map(|way: [f32; 2]| way.map(|part| part * 64.0 * f32::from(step)))
    });
    let centres: Vec<_> = [[0.0; 2]].into_iter().chain(centres).collect();
    let points: Vec<_> = centres.iter().flat_map(|&centre| square(centre, 64.0, 100)).collect();
    for mode in ["coverage", "threshold"] {
        for decay in [0.5, 2.0] {
            sea.set("foam.mode", mode).set("foam.foam_decay", decay).ocean.restart(0.0);
            let frames = [0.0, 0.5, 1.0, 1.5, 2.0].map(|time| sea.values("foam.foam", time, &points));
            let mean_of =
                |square: usize| mean(&frames.each_ref().map(|foam| mean(&foam[square * 10_000..][..10_000])));
            assert!(mean_of(0) > 0.005);
            for (square, centre) in centres.iter().enumerate() {
                assert_within(
                    mean_of(square),
                    mean_of(0),
                    0.15,
                    &format!("{mode} at decay {decay}, round {centre:?}"),
                );
            }
        }
    }
}

#[test]
fn coverage_mode_has_its_share_from_the_first_frame() {
    let mut sea = foamy_sea("", r#""levels": 1, "size": 240, "resolution": 256, "whitecap_size": 0"#);
    sea.set("sea.fetch_km", 3).set("sea.size", 200).set("sea.cascades", 2);
    let points = square([0.0; 2], 190.0, 110);
    for (decay, share, times) in [(0.5, 0.04, [0.0, 0.7, 1.4]), (2.0, 0.2, [0.0, 0.2, 0.4])] {
        sea.set("foam.foam_decay", decay).set("foam.coverage", share).ocean.restart(0.0);
        for time in times {
            let white = white_share(&sea.values("foam.foam", time, &points));
            assert_within(white, share, 0.15, &format!("after {time} s at decay {decay}"));
        }
    }
}

/// The sea's texels are 2 m wide. Were its rows and columns favoured, the foam would rise and fall with that period.
#[test]
fn long_lived_foam_has_no_lines_along_the_seas_texels() {
    let values = r#""levels": 1, "size": 128, "resolution": 256, "coverage": 0.3, "foam_decay": 0.2"#;
    let mut sea = foamy_sea(r#""tile_size": 128"#, values);
    sea.set("sea.cascades", 1).set("sea.fetch_km", 2).set("sea.wind_direction", 40);
    let points = moved(&square([0.0; 2], 128.0, 256), [0.25; 2]);
    let foam = sea.values("foam.foam", 2.0, &points);
    for axis in 0..2 {
        let rows: Vec<_> =
            points.iter().map(|point| (std::f64::consts::PI * f64::from(point[axis])).cos()).collect();
        let ripple = 2.0 * mean(&combine(&foam, &rows, |foam, row| foam * row)) / mean(&foam);
        assert!(ripple.abs() < 0.07, "the foam ripples by {ripple} along axis {axis}");
    }
}
