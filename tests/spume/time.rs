//! The clock: state that does not depend on how it was reached, and precision far away and long after.

use crate::support::*;

const FOAMY_SEA: &str = r#""sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 3, "wind_speed": 14}),
    "foam": (kind: "jacobian_foam", values: {"resolution": 64, "size": 64, "coverage": 0.2, "drift": 0.05},
        wires: {"waves": "sea.waves"})"#;

#[test]
fn the_state_at_a_time_is_the_same_however_it_was_reached() {
    let points = square([0.0; 2], 40.0, 16);
    let after = |times: &[f64]| {
        let mut sea = Sea::new(r#""warm_up": 0.1"#, FOAMY_SEA);
        times.iter().for_each(|&time| drop(sea.values("foam.foam", time, &points)));
        sea.values("foam.foam", 0.7, &points)
    };
    let direct = after(&[]);
    assert!(mean(&direct) > 0.05);
    assert_eq!(after(&(0..17).map(|frame| f64::from(frame) / 24.0).collect::<Vec<_>>()), direct);
    assert_eq!(after(&[0.31, 1.2, 0.05]), direct);

    let mut sea = Sea::new(r#""warm_up": 0.1"#, FOAMY_SEA);
    sea.values("foam.foam", 0.3, &square([500.0, 0.0], 40.0, 4));
    sea.values("sea.waves", 0.5, &points);
    assert_eq!(
        sea.values("foam.foam", 0.7, &points),
        direct,
        "after asking elsewhere, and for something else"
    );
    assert_eq!(sea.values("foam.foam", 0.716, &points), direct, "state holds until the next tick");
    assert_ne!(sea.values("foam.foam", 0.717, &points), direct);
}

/// Steps and jitter in time or space show up as large second differences.
fn roughness(heights: &[f64], line: usize) -> f64 {
    let lines = heights.chunks(line).flat_map(|line| line.windows(3));
    rms(&lines.map(|three| three[0] - 2.0 * three[1] + three[2]).collect::<Vec<_>>())
}

#[test]
fn the_sea_is_as_smooth_after_24_hours() {
    let folder = Folder::new();
    folder.graph("", FOAMY_SEA);
    let over_time = |start: u32| {
        let region = "--region -200,-200,200,200 --size 20x20";
        let csv = folder
            .run(&format!("sample graph.ron sea.waves --start {start} --frames 12 --fps 60 {region}"))
            .succeeds();
        let heights: Vec<f64> =
            csv.lines().skip(1).map(|row| row.split(',').nth(4).unwrap().parse().unwrap()).collect();
        let by_point: Vec<_> = (0..400 * 12).map(|index| heights[index % 12 * 400 + index / 12]).collect();
        roughness(&by_point, 12)
    };
    assert_within(over_time(86_400), over_time(0), 0.15, "second differences in time");
}

#[test]
fn the_sea_is_as_smooth_20_km_from_the_origin() {
    let mut sea = Sea::new("", FOAMY_SEA);
    // Sixteenths of a metre, which 32 bits hold exactly out there.
    let lines = (0..40 * 200u16).map(|index| [f32::from(index % 200) / 16.0, f32::from(index / 200) * 9.0]);
    let lines: Vec<_> = lines.collect();
    let [near, far] =
        [0.0, 20_000.0].map(|away| roughness(&sea.values("sea.waves", 1.0, &moved(&lines, [away; 2])), 200));
    assert_within(far, near, 0.15, "second differences in space");
    let foam = sea.values("foam.foam", 0.5, &square([20_000.0; 2], 48.0, 64));
    assert!((0.05..0.4).contains(&mean(&foam)));
}

#[test]
fn cycle_stays_exact_for_days_and_snaps_to_the_loop() {
    let mut sea = Sea::new("", r#""turn": (kind: "expression", values: {"code": "cycle(a)", "a": 0.37})"#);
    for seconds in [0.0, 1.9, -3.3, 86_400.013, 2_592_000.71] {
        let expected = (f64::from(0.37f32) * seconds).rem_euclid(1.0);
        assert_all_near(&sea.values("turn.value", seconds, &[[0.0; 2]]), &[expected], 1e-5, "free");
    }
    sea.set("loop_seconds", 10);
    assert_all_near(&sea.values("turn.value", 86_401.0, &[[0.0; 2]]), &[0.4], 1e-5, "four turns a loop");
}

const MILLION: f64 = 1e6;

const SCROLLED_NOISE: &str = r#""noise": (kind: "noise", values: {"scale": 2}),
    "moved": (kind: "transform", values: {"velocity": (1, 0.3)}, wires: {"value": "noise.value"})"#;

/// Of the scrolled noise, over twelve ticks.
fn scroll_roughness(sea: &mut Sea, start: f64) -> f64 {
    let points = square([0.0; 2], 40.0, 24);
    let frames: Vec<_> =
        (0..12).map(|frame| sea.values("moved.value", start + tick(frame), &points)).collect();
    let by_point: Vec<_> =
        (0..points.len()).flat_map(|point| frames.iter().map(move |frame| frame[point])).collect();
    roughness(&by_point, 12)
}

#[test]
fn a_scroll_is_as_smooth_after_a_million_seconds_and_from_lap_to_lap() {
    let mut sea = Sea::new("", SCROLLED_NOISE);
    let at_first = scroll_roughness(&mut sea, 0.0);
    // Across the start of the first lap that is replayed, across a later one, and across the end of its fade.
    for start in [16_383.9, 999_423.9, 999_439.9, 86_400.0, MILLION, -MILLION, 1e9] {
        assert_within(scroll_roughness(&mut sea, start), at_first, 0.15, &format!("at {start} s"));
    }
}

#[test]
fn a_scroll_keeps_its_place_for_hours_and_its_velocity_for_ever() {
    let ramp = formula("ramp", "p.rest.x");
    let moved = r#""moved": (kind: "transform", wires: {"value": "ramp.value"})"#;
    let mut sea = Sea::new("", &(ramp + moved));
    for (speed, seconds) in [(2.0, 16_000.0), (2.0, -16_000.0), (1e-4, MILLION)] {
        let value = sea.set("moved.velocity", format!("{speed},0")).values("moved.value", seconds, ORIGIN)[0];
        assert_within(value, -speed * seconds, 1e-6, &format!("{speed} m/s"));
    }
    sea.set("moved.velocity", "0.5,0");
    let [before, after] = [0, 1].map(|frame| sea.values("moved.value", MILLION + tick(frame), ORIGIN)[0]);
    assert_within((before - after) * 60.0, 0.5, 0.02, "the speed");
    assert!(before < -1000.0, "what has scrolled away stays away");
}

#[test]
fn keyframes_paths_and_bodies_are_exact_after_a_million_seconds() {
    let mut sea = Sea::new(
        "",
        r#""keys": (kind: "keyframes", values: {"points": [(1000000, 0), (1000001, 3)]}),
        "again": (kind: "keyframes", values: {"points": [(999998, 0), (1000000, 6)], "repeat": true}),
        "path": (kind: "path", values: {"points": [(0, 0), (50, 0)], "closed": false, "speed": 3, "start": -3000000}),
        "ball": (kind: "sphere", values: {"position": (-3000000, 0, 0), "velocity": (3, 0, 0)})"#,
    );
    for frame in [1, 2, 3, 31] {
        for (output, column) in [
            ("keys.value", "value"),
            ("again.value", "value"),
            ("path.position", "value_0"),
            ("ball.position", "value_0"),
        ] {
            let [metres] = sea.columns(output, [column], MILLION + tick(frame), ORIGIN);
            assert_all_near(&metres, &[3.0 * tick(frame)], 1e-3, output);
        }
    }
}

#[test]
fn a_body_that_has_travelled_for_a_million_seconds_keeps_its_velocity() {
    let mut sea = Sea::new("", r#""ball": (kind: "sphere", values: {"velocity": (1.3, 0, -0.7)})"#);
    sea.ocean.restart(MILLION);
    for frame in 1..4 {
        let velocity = sea.items("ball.bodies", MILLION + tick(frame))[0].velocity;
        assert!(velocity.distance(dvec3(1.3, 0.0, -0.7)) < 1e-4, "{velocity}");
    }
}

#[test]
fn a_flipbook_blends_its_frames_as_smoothly_after_a_million_seconds() {
    let played = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version_1/played.ron");
    let mut sea = Sea::of(Ocean::open(played, &[]).unwrap());
    let points = line(1.0, 2.0, 16);
    for seconds in [tick(2), tick(47)] {
        let at_first = sea.values("book.waves", seconds, &points);
        assert_all_near(&sea.values("book.waves", MILLION + seconds, &points), &at_first, 1e-3, "the height");
    }
}
