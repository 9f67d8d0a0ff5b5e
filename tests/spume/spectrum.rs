//! The Spectrum node against the published spectra and linear wave theory.

use std::f64::consts::TAU;

use crate::support::*;

/// A model, its wind in m/s, fetch in km and depth in m.
pub type SeaState<'a> = (&'a str, f64, f64, f64);

const SEA_STATES: [SeaState; 7] = [
    ("phillips", 10.0, 100.0, 1000.0),
    ("pierson_moskowitz", 5.0, 100.0, 1000.0),
    ("pierson_moskowitz", 20.0, 100.0, 1000.0),
    ("jonswap", 10.0, 10.0, 1000.0),
    ("jonswap", 10.0, 1000.0, 1000.0),
    ("tma", 10.0, 10.0, 2.0),
    ("tma", 20.0, 300.0, 15.0),
];

/// 4 sqrt(∫S dω), in f64.
pub fn significant_height((model, wind, fetch_km, depth): SeaState) -> f64 {
    let fetch = (GRAVITY * 1000.0 * fetch_km / wind.powi(2)).min(10_700.0);
    let (alpha, peak, gamma) = match model {
        "phillips" => (0.0081, 0.9457, 1.0),
        "pierson_moskowitz" => (0.0081, 0.855, 1.0),
        _ => (0.076 * fetch.powf(-0.22), 22.0 / fetch.cbrt(), 3.3f64),
    };
    let peak = peak * GRAVITY / wind;
    let density = |omega: f64| {
        let width = if omega <= peak { 0.07 } else { 0.09 };
        let boost = gamma.powf((-0.5 * ((omega / peak - 1.0) / width).powi(2)).exp());
        let x = if model == "tma" { (omega * (depth / GRAVITY).sqrt()).min(2.0) } else { 2.0 };
        let shallows = if x <= 1.0 { x * x / 2.0 } else { 1.0 - (2.0 - x).powi(2) / 2.0 };
        alpha * GRAVITY.powi(2) / omega.powi(5) * (-1.25 * (peak / omega).powi(4)).exp() * boost * shallows
    };
    4.0 * (1..100_000).map(|step| density(f64::from(step) * 1e-3) * 1e-3).sum::<f64>().sqrt()
}

/// Each sea state, with the height that its spectrum integrates to.
pub fn known_heights() -> Vec<(SeaState<'static>, f64)> {
    SEA_STATES.iter().map(|&state| (state, significant_height(state))).collect()
}

/// Those of the published table, which the integrals here must agree with.
pub fn published_heights() -> Vec<(SeaState<'static>, f64)> {
    let table = std::fs::read_to_string(reference_file("spectra.csv")).unwrap();
    let known = table.leak().lines().skip(1).map(|row| {
        let cells: Vec<_> = row.split(',').collect();
        let number = |index: usize, blank: f64| cells[index].parse().unwrap_or(blank);
        let model = if cells[0] == "pm" { "pierson_moskowitz" } else { cells[0] };
        let state = (model, number(1, 0.0), number(2, 1e5) / 1000.0, number(3, 1000.0));
        assert_within(significant_height(state), number(4, 0.0), 0.005, row);
        (state, number(4, 0.0))
    });
    let known: Vec<_> = known.collect();
    assert!(!known.is_empty());
    known
}

pub fn set_sea_state(sea: &mut Sea, (model, wind, fetch_km, depth): SeaState) {
    sea.set("sea.model", model)
        .set("sea.wind_speed", wind)
        .set("sea.fetch_km", fetch_km)
        .set("sea.depth", depth);
}

/// A sea, and a node `hs` that reads the significant height that its statistics claim.
fn small_sea(folder: &Folder) -> Sea {
    folder.node(
        "hs",
        r#"inputs: [(name: "waves", type: "Waves")], outputs: [(name: "value", type: "Float")], body: Function("hs.wgsl")"#,
        "fn out_value(p: Point) -> f32 { return 4.0 * sqrt(input::waves::statistics(p).kept.height); }",
    );
    folder.open(
        "",
        r#""sea": (kind: "spectrum", values: {"resolution": 64}), "hs": (kind: "hs", wires: {"waves": "sea.waves"})"#,
    )
}

#[test]
fn the_summed_variance_gives_the_significant_height_within_2_percent() {
    assert_summed_heights(known_heights());
}

#[test]
fn eight_realised_seas_average_the_significant_height_within_5_percent() {
    assert_realised_heights(known_heights());
}

#[test]
#[ignore = "needs ../shared/reference"]
fn reference_data_the_published_heights_are_summed_and_realised() {
    assert_summed_heights(published_heights());
    assert_realised_heights(published_heights());
}

fn assert_summed_heights(heights: Vec<(SeaState, f64)>) {
    let folder = Folder::new();
    let mut sea = small_sea(&folder);
    for (state, expected) in heights {
        set_sea_state(&mut sea, state);
        assert_within(sea.values("hs.value", 0.0, &[[0.0; 2]])[0], expected, 0.02, &format!("{state:?}"));
    }
}

fn assert_realised_heights(heights: Vec<(SeaState, f64)>) {
    let folder = Folder::new();
    let mut sea = small_sea(&folder);
    // Many tiles wide, with a spacing that shares no factor with them.
    let points = square([0.0; 2], 9973.0, 96);
    for (state, expected) in heights {
        set_sea_state(&mut sea, state);
        let heights = (1..=8).map(|seed| rms(&sea.set("sea.seed", seed).values("sea.waves", 1.0, &points)));
        assert_within(4.0 * rms(&heights.collect::<Vec<_>>()), expected, 0.05, &format!("{state:?}"));
    }
}

#[test]
fn spreading_and_swell_move_energy_round_without_changing_it() {
    let folder = Folder::new();
    let mut sea = small_sea(&folder);
    let expected = significant_height(("jonswap", 10.0, 100.0, 1000.0));
    let points = square([0.0; 2], 1012.0, 64);
    for spreading in ["donelan_banner", "hasselmann", "mitsuyasu", "cosine_squared"] {
        let shapes = [(2.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.0)];
        sea.set("sea.spreading", spreading);
        let heights = shapes.map(|(spread, swell)| {
            sea.set("sea.spread", spread).set("sea.swell", swell).values("hs.value", 0.0, &[[0.0; 2]])[0]
        });
        heights.iter().for_each(|&height| assert_within(height, expected, 0.02, spreading));
        let crosswind = shapes.map(|(spread, swell)| {
            sea.set("sea.spread", spread).set("sea.swell", swell);
            let [dx, dz] = sea.columns("sea.waves", ["dx", "dz"], 0.0, &points);
            rms(&dz) / rms(&dx)
        });
        assert!(crosswind.is_sorted_by(|wider, narrower| wider > narrower), "{spreading}: {crosswind:?}");
    }
}

/// One narrow band is a single wave train, whose speed theory gives.
#[test]
fn waves_run_downwind_at_the_speed_that_their_depth_allows() {
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "spectrum", values: {"resolution": 128, "cascades": 1, "size": 640, "spread": 0,
            "min_wavelength": 39, "max_wavelength": 41})"#,
    );
    let points = square([0.0; 2], 600.0, 40);
    for (degrees, depth) in [(0.0f64, 1000.0f64), (90.0, 1000.0), (-135.0, 3.0)] {
        sea.set("sea.wind_direction", degrees).set("sea.depth", depth);
        let k = TAU / 40.0;
        let (seconds, speed) = (3.0, (GRAVITY / k * (k * depth).tanh()).sqrt());
        let (sin, cos) = degrees.to_radians().sin_cos();
        let downwind = moved(&points, [cos, sin].map(|part| (part * speed * seconds) as f32));
        let [height, vx, vz] = sea.columns("sea.waves", ["dy", "vx", "vz"], 0.0, &points);
        let likeness = correlation(&height, &sea.values("sea.waves", seconds, &downwind));
        assert!(likeness > 0.98, "{degrees}°: {likeness}");
        assert!(
            correlation(&height, &combine(&vx, &vz, |x, z| x * cos + z * sin)) > 0.98,
            "crests move downwind"
        );
    }
}

#[test]
fn velocity_is_the_rate_of_change_of_displacement() {
    let mut sea =
        Sea::new("", r#""sea": (kind: "spectrum", values: {"resolution": 64, "min_wavelength": 2})"#);
    let points = square([0.0; 2], 300.0, 32);
    let [before, after] =
        [4.96, 5.04].map(|time| sea.columns("sea.waves", ["dx", "dy", "dz"], time, &points));
    let velocity = sea.columns("sea.waves", ["vx", "vy", "vz"], 5.0, &points);
    for axis in 0..3 {
        let rate = combine(&after[axis], &before[axis], |after, before| (after - before) / 0.08);
        assert!(relative_error(&velocity[axis], &rate) < 0.02);
    }
}

#[test]
fn crests_are_pinched_and_foamy_and_troughs_are_not() {
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 2, "wind_speed": 14}),
        "foam": (kind: "jacobian_foam", values: {"history": false, "coverage": 0.05}, wires: {"waves": "sea.waves"})"#,
    );
    let points = square([0.0; 2], 900.0, 128);
    let [height, jacobian] = sea.columns("sea.waves", ["dy", "jacobian"], 2.0, &points);
    assert!(correlation(&height, &jacobian) < -0.5);
    let foam = sea.values("foam.foam", 2.0, &points);
    let in_troughs = combine(&foam, &height, |foam, height| if height < 0.0 { foam } else { 0.0 });
    assert!(mean(&in_troughs) < 0.05 * mean(&foam));
}

#[test]
fn raising_the_resolution_keeps_the_same_big_waves() {
    let mut sea = Sea::new("", r#""sea": (kind: "spectrum", values: {"resolution": 64})"#);
    let points = square([40.0, -70.0], 400.0, 48);
    let [coarse, medium, fine, finest] =
        [64, 128, 256, 512].map(|size| sea.set("sea.resolution", size).values("sea.waves", 7.0, &points));
    assert!(correlation(&medium, &finest) > 0.999 && correlation(&fine, &finest) > 0.9999);
    // At 64² the peak has four texels a wavelength, where interpolation alone moves 1.5% of its power an axis.
    assert!(correlation(&coarse, &finest) > 0.98);
    sea.set("sea.resolution", 64).set("sea.seed", 2);
    assert!(
        correlation(&coarse, &sea.values("sea.waves", 7.0, &points)).abs() < 0.3,
        "another seed is another sea"
    );
}

#[test]
fn every_wind_gives_finite_waves_and_foam() {
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "spectrum", values: {"resolution": 64}),
        "foam": (kind: "jacobian_foam", values: {"resolution": 32}, wires: {"waves": "sea.waves", "coverage": "sea.coverage"})"#,
    );
    let points = square([0.0; 2], 2000.0, 12);
    let faint = [0.0, 1e-30, 1e-6, 1e-3, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9];
    let winds: Vec<_> = faint.into_iter().chain((1..=60).step_by(3).chain([60]).map(f64::from)).collect();
    for model in ["jonswap", "pierson_moskowitz", "tma", "phillips"] {
        for output in ["sea.waves", "foam.foam"] {
            for wind in &winds {
                sea.set("sea.model", model).set("sea.wind_speed", wind).ocean.restart(0.0);
                let samples = sea.ocean.sample(output, 0.02, &points).unwrap();
                let mut values = samples.columns().iter().flat_map(|name| samples.column(name).unwrap());
                assert!(values.all(f32::is_finite), "{output} of {model} at {wind} m/s");
            }
        }
    }
    assert_eq!(rms(&sea.set("sea.wind_speed", 0).values("sea.waves", 1.0, &points)), 0.0);
    let ripples =
        4.0 * rms(&sea.set("sea.wind_speed", 0.9).values("sea.waves", 1.0, &square([0.0; 2], 31.0, 64)));
    assert_within(ripples, significant_height(("phillips", 0.9, 0.0, 0.0)), 0.15, "a faint wind");
}

#[test]
fn the_scene_makes_the_sea_tile_and_loop() {
    let mut sea = Sea::new(
        r#""tile_size": 128, "loop_seconds": 10"#,
        r#""sea": (kind: "spectrum", values: {"resolution": 64})"#,
    );
    let points = square([0.0; 2], 100.0, 16);
    let first = sea.values("sea.waves", 1.5, &points);
    assert!(relative_error(&sea.values("sea.waves", 31.5, &moved(&points, [128.0, -256.0])), &first) < 1e-3);
    assert!(relative_error(&sea.values("sea.waves", 4.0, &points), &first) > 0.5);
}
