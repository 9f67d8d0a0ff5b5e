//! What Shallow Water keeps, makes and survives.

use crate::support::*;

/// A closed basin with no friction.
pub const WALLS: &str = r#""edge_x_min": "wall", "edge_x_max": "wall", "edge_z_min": "wall", "edge_z_max": "wall", "manning": 0,"#;
const NO_FOAM_MADE: &str = r#""foam_decay": 0, "compression_gain": 0, "shallow_gain": 0,"#;
const SMALL: &str = r#""size": 16, "resolution": 32, "max_substeps": 2,"#;
const ISLAND: &str = "1.0 - 0.3 * length(p.rest)";

/// A node `water`, given the code of its bed and of its level at the start.
pub fn solver(bed: &str, level: &str, values: &str) -> Sea {
    solver_with(bed, ("initial_level", level), values)
}

/// The same with another input wired to code, in a node `given`.
fn solver_with(bed: &str, (input, code): (&str, &str), values: &str) -> Sea {
    let water = format!(
        r#""water": (kind: "shallow_water", wires: {{"bed": "bed.value", "{input}": "given.value"}}, values: {{{values}}})"#
    );
    Sea::new("", &(formula("bed", bed) + &formula("given", code) + &water))
}

fn cells() -> Vec<[f32; 2]> {
    square([0.0; 2], 16.0, 32)
}

fn speeds(sea: &mut Sea, seconds: f64) -> Vec<f64> {
    let [x, z] = sea.columns("water.velocity", ["value_0", "value_1"], seconds, &cells());
    combine(&x, &z, f64::hypot)
}

#[test]
fn a_lake_round_an_island_stays_at_rest_at_the_sea_level_within_any_edges() {
    for (order, edge) in [(1, "wall"), (2, "wall"), (1, "open"), (2, "open"), (2, "level")] {
        let edges: String =
            ["x_min", "x_max", "z_min", "z_max"].map(|side| format!(r#""edge_{side}": "{edge}","#)).concat();
        let mut sea =
            solver_with(ISLAND, ("foam_source", "0.0"), &format!(r#"{SMALL} {edges} "order": {order}"#));
        sea.set("sea_level", 0.3);
        let bed = sea.values("bed.value", 0.0, &cells());
        let expected: Vec<_> = bed.iter().map(|bed| (0.3 - bed).max(0.0)).collect();
        assert_all_near(&sea.values("water.depth", 5.0, &cells()), &expected, 1e-5, edge);
        assert!(
            greatest(&speeds(&mut sea, 5.0)) < 1e-4
                && greatest(&sea.values("water.foam", 5.0, &cells())) < 1e-6
        );
        for (height, bed) in sea.values("water.waves", 5.0, &cells()).into_iter().zip(bed) {
            assert!(
                if bed > 0.3 { height + 0.3 < bed } else { height.abs() < 1e-4 || bed > 0.297 },
                "{height} over {bed}"
            );
        }
    }
}

#[test]
fn a_closed_basin_keeps_its_water_and_its_foam() {
    for (order, transport) in [(1, "rusanov"), (2, "rusanov"), (1, "upwind"), (2, "upwind")] {
        let values = format!(
            r#"{WALLS} {NO_FOAM_MADE} {SMALL} "order": {order}, "foam_transport": "{transport}", "initial_velocity": (2, -1)"#
        );
        let mut sea = solver_with(ISLAND, ("initial_foam", "0.8 * step(p.rest.x, -3.0)"), &values);
        let [before, after] = [0.0, 8.0].map(|seconds| {
            let [depth, foam] =
                ["water.depth", "water.foam"].map(|output| sea.values(output, seconds, &cells()));
            (mean(&depth), mean(&combine(&depth, &foam, |h, c| h * c)), foam)
        });
        assert_within(after.0, before.0, 1e-4, "water");
        assert_within(after.1, before.1, 1e-4, "foam");
        assert!(relative_error(&after.2, &before.2) > 0.2, "the foam has moved");
    }
}

#[test]
fn upwind_foam_stays_crisp_and_travels_with_the_water() {
    let values =
        format!(r#"{WALLS} {NO_FOAM_MADE} "size": (128, 0.25), "resolution": 512, "max_substeps": 2"#);
    let mut sea = solver_with("-1.0", ("initial_foam", "step(abs(p.rest.x), 0.5)"), &values);
    let points = line(-15.875, 0.25, 128);
    assert!(greatest(&sea.values("water.foam", 10.0, &points)) < 0.5);
    sea.set("water.foam_transport", "upwind").ocean.restart(0.0);
    assert!(greatest(&sea.values("water.foam", 10.0, &points)) > 0.999);
    let foam = sea.set("water.initial_velocity", "0.5,0").values("water.foam", 10.0, &points);
    assert_within(
        mean(&combine(&foam, &exact(&points, |x, _| x), |c, x| c * x)) / mean(&foam),
        5.0,
        0.01,
        "its centre",
    );
}

#[test]
fn sources_and_decay_follow_their_closed_forms() {
    let mut sea =
        solver("-2.0", "0.0", &format!(r#"{WALLS} {SMALL} "foam_source": 1.5, "initial_foam": 0.1"#));
    let settled = 1.5 / 2.05;
    assert_within(
        sea.values("water.foam", 1.0, ORIGIN)[0],
        settled + (0.1 - settled) * (-2.05f64).exp(),
        1e-4,
        "foam",
    );
    sea.set("water.water_source", 0.25).ocean.restart(0.0);
    assert_within(sea.values("water.depth", 2.0, ORIGIN)[0], 2.5, 1e-4, "a spring");
    sea.set("water.water_source", -2).ocean.restart(0.0);
    assert_eq!(sea.values("water.depth", 2.0, ORIGIN), [0.0]);
}

#[test]
fn a_bore_foams_and_a_swell_does_not() {
    let values = format!(r#"{WALLS} "size": (50, 0.1), "shallow_gain": 0, "max_substeps": 3"#);
    let peak = |level: &str| {
        greatest(&solver("0.0", level, &values).values("water.foam", 4.0, &line(-20.0, 0.2, 200)))
    };
    assert!((0.45..0.7).contains(&peak("select(0.2, 1.0, p.rest.x < 0.0)")));
    assert!(peak("1.0 + 0.05 * cos(p.rest.x * 0.2513)") < 0.01);
}

#[test]
fn a_still_shore_foams_only_with_the_rest_gain_and_a_fast_river_ignores_it() {
    let mut sea = solver(ISLAND, "0.0", &format!(r#"{WALLS} {SMALL} "shore_rest_gain": 0.5"#));
    let expected = exact(&cells(), |x, z| {
        let depth = 0.3 * x.hypot(z) - 1.0;
        let made = if depth > 0.0 { 0.5 * 0.08 * (1.0 - depth / 1.5).max(0.0) } else { 0.0 };
        made / (made + 0.55) * (1.0 - (-(made + 0.55) * 3.0).exp())
    });
    let mut foam = |output| sea.set("water.foam_transport", "upwind").values(output, 3.0, &cells());
    assert_all_near(&foam("water.foam"), &expected, 1e-4, "foam");
    assert_eq!(foam("water.stranded_foam")[16 * 32 + 16], 0.0);

    let river = r#""edge_x_min": "inflow", "edge_z_min": "wall", "edge_z_max": "wall", "inflow": 1.5, "initial_velocity": (3, 0), "manning": 0"#;
    let [plain, raised] = [0, 1].map(|gain| {
        solver("-0.5", "0.0", &format!(r#"{SMALL} {river}, "shore_rest_gain": {gain}"#)).values(
            "water.foam",
            2.0,
            &cells(),
        )
    });
    assert!(mean(&plain) > 0.03 && plain == raised);
}

#[test]
fn the_boundary_weight_keeps_an_edge_from_reading_as_a_breaker() {
    let edge_foam = |weight: f64| {
        let values = format!(
            r#"{SMALL} "edge_x_min": "inflow", "inflow": 2, "shallow_gain": 0, "open_boundary_weight": {weight}"#
        );
        solver("-1.0", "0.0", &values).values("water.foam", 0.1, &[[-7.75, 0.0]])[0]
    };
    assert!(edge_foam(1.0) > 0.02 && edge_foam(0.0) < 0.25 * edge_foam(1.0));
}

#[test]
fn a_long_wave_keeps_its_height_across_the_join_and_ripples_stay_on_top() {
    let nodes = r#""swell": (kind: "gerstner", values: {"count": 1, "wavelength": 100, "amplitude": 0.5}),
        "ripple": (kind: "gerstner", values: {"count": 1, "wavelength": 2, "amplitude": 0}),
        "sea": (kind: "add_waves", wires: {"a": "swell.waves", "b": "ripple.waves"}),
        "water": (kind: "shallow_water", wires: {"waves": "sea.waves"}, values: {"size": (128, 1), "resolution": 128,
            "edge_z_min": "wall", "edge_z_max": "wall", "max_substeps": 2})"#;
    let mut sea = Sea::new("", nodes);
    let points = line(-74.0, 2.0, 40);
    for (bed, blend) in [(-16, 8), (-6, 8), (-6, 20), (-30, 0)] {
        sea.set("water.bed", bed).set("water.blend_width", blend).ocean.restart(0.0);
        let frames: Vec<_> =
            (0..32).map(|step| sea.values("water.waves", 32.0 + 0.25 * f64::from(step), &points)).collect();
        for (index, [x, _]) in points.iter().enumerate() {
            let heights: Vec<_> = frames.iter().map(|frame| frame[index]).collect();
            let trough = heights.iter().copied().fold(0.0, f64::min);
            assert_within(
                greatest(&heights) - trough,
                1.0,
                0.1,
                &format!("at {x} m over {bed} m, blending {blend} m"),
            );
        }
    }
    sea.set("swell.amplitude", 0).set("ripple.amplitude", 0.05).ocean.restart(0.0);
    let points = line(0.0, 0.13, 20);
    assert_all_near(
        &sea.values("water.waves", 1.0, &points),
        &sea.values("ripple.waves", 1.0, &points),
        1e-3,
        "ripples",
    );
}

#[test]
fn surf_carries_foam_up_the_sand_and_leaves_it_wet() {
    let nodes = formula("sand", "0.06 * p.rest.x")
        + r#""surf": (kind: "breaker_profile", wires: {"bed": "sand.value"}, values: {"resolution": 128, "variation": 0}),
        "water": (kind: "shallow_water", wires: {"waves": "surf.waves", "bed": "sand.value", "foam_source": "surf.foam"},
            values: {"size": (64, 0.25), "edge_z_min": "wall", "edge_z_max": "wall", "max_substeps": 2, "compression_gain": 0,
                "shallow_gain": 0, "foam_decay": 0.2, "water_source": -0.002})"#;
    let (mut sea, points) = (Sea::new("", &nodes), line(0.125, 0.25, 120));
    let mut series = |output: &str| -> Vec<_> {
        (10..24).map(|seconds| sea.values(output, seconds.into(), &points)).collect()
    };
    let [depth, foam, wetness, stranded] =
        ["water.depth", "water.foam", "water.wetness", "water.stranded_foam"].map(&mut series);
    assert!(foam.iter().any(|foam| foam[8] > 0.2), "foam comes 2 m up the beach");
    let is_left = |at: usize, frame: usize| {
        depth[frame][at] < 1e-3 && wetness[frame][at] > 0.5 && stranded[frame][at] > 0.05
    };
    assert!((0..120).any(|at| (0..14).any(|frame| is_left(at, frame))));
    assert!(
        [depth, foam, wetness, stranded].concat().iter().all(|frame| frame[119] == 0.0),
        "the top was never wet"
    );
}

#[test]
fn cliffs_drought_floods_tall_dams_and_nan_leave_finite_water_that_settles() {
    const NAN: &str = "sqrt(select(1.0, -1.0, seconds() < 0.3 && p.rest.x > 0.0)) - 1.0";
    let cases = [
        ("select(-3.0, 500.0, p.rest.x > 2.0)", ("initial_level", "step(p.rest.x, -4.0)"), None),
        ("5.0", ("initial_level", "0.0"), Some(0.0)),
        ("-300.0", ("initial_level", "0.0"), Some(300.0)),
        ("0.0", ("initial_level", "100.0 * step(p.rest.x, 0.0)"), Some(50.0)),
        ("-2.0", ("water_source", NAN), Some(2.0)),
        ("-2.0", ("foam_source", NAN), Some(2.0)),
        ("-2.0", ("initial_velocity", NAN), Some(2.0)),
        (&format!("{NAN} - 2.0"), ("foam_decay", NAN), Some(1.0)),
    ];
    for ((bed, given, mean_depth), order) in cases.iter().flat_map(|case| [(case, 1), (case, 2)]) {
        let mut sea = solver_with(
            bed,
            *given,
            &format!(r#"{WALLS} "size": 16, "resolution": 8, "order": {order}, "max_substeps": 4"#),
        );
        let (points, what) = (square([0.0; 2], 16.0, 8), format!("{bed} with {given:?} at order {order}"));
        sea.set("water.manning", 0.5);
        for seconds in [0.2, 1.0] {
            let columns = sea.columns("water.waves", ["dy", "vx", "ny"], seconds, &points);
            assert!(columns.concat().iter().all(|value| value.is_finite()), "{what}");
        }
        let depths = sea.values("water.depth", 15.0, &points);
        mean_depth.inspect(|&expected| assert_within(mean(&depths), expected, 1e-3, &what));
        assert!(
            greatest(&speeds(&mut sea, 15.0)) < 3.0
                && greatest(&sea.values("water.foam", 15.0, &points)) <= 1.0,
            "{what}"
        );
    }
}

#[test]
fn too_few_substeps_run_slow_and_say_so() {
    let folder = Folder::new();
    folder.graph("", r#""water": (kind: "shallow_water", values: {"size": 1, "resolution": 16, "bed": -40, "max_substeps": 3})"#);
    let run = |flags: &str| folder.run(&format!("sample graph.ron water.depth --time 0.1 {flags}"));
    run("").fails(0, &["node `water`", "12.5% of real time", "max_substeps to 24"]);
    assert_eq!(run("--set water.max_substeps=24").errors, "");
}

#[test]
fn the_largest_grids_step_as_the_others_do() {
    // The grids differ in length, so they share one end at a time. Their 25 rows end in a part of a strip.
    for end in [-1.0, 1.0] {
        let [large, small] = [(1026, 128.25), (513, 64.125)].map(|(resolution, length)| {
            let water = format!(
                r#""water": (kind: "shallow_water", wires: {{"initial_level": "bumps.value"}}, values: {{"order": 1,
                    "resolution": {resolution}, "size": ({length}, 3.125), "center": ({}, 0), "max_substeps": 6}})"#,
                end * (length - 3.125) / 2.0
            );
            let nodes = formula("bumps", "0.5 * sin(3.0 * p.world.x + 2.0 * p.world.z)") + &water;
            let mut sea = Sea::new("", &nodes);
            [0.0, 0.05].map(|seconds| sea.values("water.depth", seconds, &square([0.0; 2], 3.125, 25)))
        });
        assert!(rms(&combine(&small[0], &small[1], |before, after| after - before)) > 0.05);
        assert_all_near(&large[1], &small[1], 1e-4, "the depth");
    }
}

#[test]
fn spare_substeps_change_nothing_whether_they_are_odd_or_even() {
    for resolution in [32, 1024] {
        let [even, odd] = [8, 9].map(|substeps| {
            let water = format!(
                r#""water": (kind: "shallow_water", wires: {{"initial_level": "bumps.value"}}, values: {{"order": 1,
                    "resolution": {resolution}, "size": ({}, 2), "max_substeps": {substeps}}})"#,
                resolution / 4
            );
            let nodes = formula("bumps", "0.5 * sin(3.0 * p.world.x + 2.0 * p.world.z)") + &water;
            Sea::new("", &nodes).values("water.depth", 0.05, &square([0.0; 2], 2.0, 8))
        });
        assert_eq!(even, odd, "at {resolution}");
    }
}
