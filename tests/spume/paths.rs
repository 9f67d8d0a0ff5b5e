//! The Path node's changing speed, eased turns, banking and run-up.

use std::f64::consts::{PI, TAU};

use crate::support::*;

fn path(scene: &str, values: &str) -> Sea {
    Sea::new(scene, &format!(r#""path": (kind: "path", values: {{{values}}})"#))
}

fn vectors(sea: &mut Sea, output: &str, times: &[f64]) -> Vec<DVec3> {
    let columns = ["value_0", "value_1", "value_2"];
    times
        .iter()
        .map(|&time| DVec3::from_slice(&sea.columns(output, columns, time, ORIGIN).concat()))
        .collect()
}

fn places_along_x(sea: &mut Sea, times: &[f64]) -> Vec<f64> {
    vectors(sea, "path.position", times).iter().map(|place| place.x).collect()
}

#[test]
fn a_path_accelerates_evenly_from_rest_and_to_rest() {
    // 25 m at 2 m/s² up to 10 m/s takes 5 s, the next 25 m take 2.5 s, and the last 50 m at -1 m/s² take 10 s.
    let mut sea = path(
        "",
        r#""points": [(0, 0), (100, 0)], "closed": false, "speed": 10, "speeds": [(0, 0), (0.25, 1), (0.5, 1), (1, 0)]"#,
    );
    let times = [0.0, 2.0, 5.0, 7.5, 11.5, 17.5, 30.0];
    let places = [0.0, 4.0, 25.0, 50.0, 82.0, 100.0, 100.0];
    assert_all_near(&places_along_x(&mut sea, &times), &places, 0.01, "the places");
    assert_all_near(
        &places_along_x(sea.set("path.start", 4), &[0.0, 3.0]),
        &[4.0, 25.0],
        0.01,
        "from `start`",
    );
    // There and back is twice as long, so the stretches end at 10, 15 and 35 s.
    sea.set("path.start", 0).set("path.closed", true);
    assert_all_near(&places_along_x(&mut sea, &[4.0, 39.0, 60.0]), &[8.0, 8.0, 25.0], 0.01, "laps");
    let speeds = [4.0, 12.0, 25.0].map(|time| sea.values("path.speed", time, ORIGIN)[0]);
    assert_all_near(&speeds, &[4.0, 10.0, 5.0], 0.01, "the speeds");
}

#[test]
fn a_path_banks_by_its_sideways_acceleration() {
    let corner = |index: u32| (TAU * f64::from(index) / 24.0).sin_cos();
    let points: Vec<_> =
        (0..24).map(corner).map(|(sin, cos)| format!("({}, {})", 50.0 * cos, 50.0 * sin)).collect();
    let (points, leg) = (points.join(", "), 100.0 * (PI / 24.0).sin());
    let mut sea = path(
        "",
        &format!(r#""points": [{points}], "speed": 12, "rounding": {leg}, "ease_turns": true, "bank": 1"#),
    );
    let times = [0.0, 0.4, 9.0, 26.0];
    let radius = vectors(&mut sea, "path.position", &times)[0].length();
    let speed = sea.values("path.speed", 0.0, ORIGIN)[0];
    assert_within(radius, 50.0, 0.02, "the radius");
    assert_within(speed, 12.0, 0.02, "the speed");
    let lean = (speed * speed / (GRAVITY * radius)).atan().to_degrees();
    // It turns towards its own +Z, which is the way that a positive roll leans.
    for (bank, speed, expected) in [(1.0, 12, lean), (-0.25, 12, -0.25 * lean), (1.0, -12, -lean)] {
        for angles in vectors(sea.set("path.bank", bank).set("path.speed", speed), "path.rotation", &times) {
            assert_within(angles.z, expected, 0.02, "the roll");
        }
    }
}

#[test]
fn an_eased_turn_has_no_jolt_and_heads_along_its_track() {
    let mut sea = path(
        "",
        r#""points": [(-12, 0), (0, 0), (0, 50)], "closed": false, "speed": 1, "rounding": 10, "ease_turns": true"#,
    );
    let times: Vec<_> = (0..49).map(|index| 0.5 * f64::from(index)).collect();
    let [places, angles] = ["path.position", "path.rotation"].map(|output| vectors(&mut sea, output, &times));
    for (index, three) in places.windows(3).enumerate() {
        let way = three[2] - three[0];
        assert_all_near(&[angles[index + 1].x], &[way.z.atan2(way.x).to_degrees()], 0.1, "the heading");
        // The acceleration rises evenly to the corner, and falls again. Its integral is the change of velocity.
        let expected = 2.0_f64.sqrt() / 10.0 * (1.0 - (times[index + 1] - 12.0).abs() / 10.0).max(0.0);
        assert_all_near(
            &[(three[0] - 2.0 * three[1] + three[2]).length() / 0.25],
            &[expected],
            0.003,
            "the acceleration",
        );
    }
}

#[test]
fn an_open_path_runs_up_to_its_first_point_if_asked() {
    let mut sea = Sea::new(
        r#""warm_up": 2"#,
        r#""path": (kind: "path", values: {"points": [(0, 0), (30, 40)], "closed": false, "speed": 5}),
        "boat": (kind: "sphere", wires: {"position": "path.position"})"#,
    );
    assert!(sea.items("boat.bodies", 0.0)[0].velocity.length() < 1e-3, "it waits");
    sea.set("path.run_up", true).ocean.restart(0.0);
    let boat = sea.items("boat.bodies", 0.0)[0];
    assert!(boat.at.length() < 1e-3 && boat.velocity.distance(dvec3(3.0, 0.0, 4.0)) < 1e-3, "{boat:?}");
    assert!(
        sea.items("boat.bodies", 11.0)[0].at.distance(dvec3(30.0, 0.0, 40.0)) < 1e-3,
        "it still stops at its last"
    );
}
