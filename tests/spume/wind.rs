//! Seas whose wind is animated: they change smoothly, near the origin and far from it.

use crate::support::*;

/// A sea with one input on keyframes.
fn animated(kind: &str, values: &str, input: &str, keys: &str) -> String {
    format!(
        r#""keys": (kind: "keyframes", values: {{"points": {keys}}}),
        "sea": (kind: "{kind}", values: {{{values}}}, wires: {{"{input}": "keys.value"}})"#
    )
}

/// The RMS change of height in each tick of one second, least first.
fn sorted_steps(sea: &mut Sea, start: f64, points: &[[f32; 2]]) -> Vec<f64> {
    let frames: Vec<_> = (0..=60).map(|frame| sea.values("sea.waves", start + tick(frame), points)).collect();
    let mut steps: Vec<_> =
        frames.windows(2).map(|pair| rms(&combine(&pair[0], &pair[1], |a, b| a - b))).collect();
    steps.sort_by(f64::total_cmp);
    steps
}

#[test]
fn a_spectrum_does_not_jump_as_its_waves_grow() {
    let points = square([400.0; 2], 800.0, 8);
    for (values, input, keys) in [
        (r#""fetch_km": 500"#, "wind_speed", "[(0, 15), (1, 17)]"),
        (r#""wind_speed": 20"#, "fetch_km", "[(0, 200), (1, 300)]"),
        (r#""cascades": 2"#, "wind_speed", "[(0, 6.7), (1, 6.3)]"),
    ] {
        let values = format!(r#""resolution": 64, {values}"#);
        let steps =
            sorted_steps(&mut Sea::new("", &animated("spectrum", &values, input, keys)), 0.0, &points);
        assert!(
            steps[59] < 2.0 * steps[30],
            "{input} with {values}: {} m against {} m",
            steps[59],
            steps[30]
        );
    }
}

#[test]
fn a_spectrum_says_when_its_waves_have_outgrown_the_tile_that_it_holds() {
    let folder = Folder::new();
    let values = r#""resolution": 64, "model": "pierson_moskowitz""#;
    folder.graph("", &animated("spectrum", values, "wind_speed", "[(0, 10), (10, 30)]"));
    let warnings = |flags: &str| folder.run(&format!("sample graph.ron sea.waves {flags}")).errors;
    assert!(warnings("--time 10").contains("set `size` to about 52"), "{}", warnings("--time 10"));
    assert!(!warnings("--time 3").contains("`size`"));
    assert!(!warnings("--time 10 --set sea.size=2000").contains("`size`"));
}

#[test]
fn a_steady_wire_gives_the_sea_that_its_value_does() {
    let points = square([300.0; 2], 500.0, 8);
    for (kind, values) in
        [("spectrum", r#""resolution": 64, "fetch_km": 500"#), ("spectral_gerstner", r#""seed": 2"#)]
    {
        let mut wired = Sea::new("", &animated(kind, values, "wind_speed", "[(0, 22)]"));
        let mut typed =
            Sea::new("", &format!(r#""sea": (kind: "{kind}", values: {{{values}, "wind_speed": 22}})"#));
        let [wired, typed] = [&mut wired, &mut typed].map(|sea| sea.values("sea.waves", 2.0, &points));
        assert!(relative_error(&wired, &typed) < 1e-3, "{kind}");
    }
}

#[test]
fn a_degree_of_wind_changes_spectral_gerstner_little_however_far_away() {
    let mut sea = Sea::new("", r#""sea": (kind: "spectral_gerstner")"#);
    let points = square([2000.0; 2], 2000.0, 24);
    for direction in [0.0, 22.0, 44.5, -130.0, 179.5] {
        let [before, after] = [direction, direction + 1.0]
            .map(|direction| sea.set("sea.wind_direction", direction).values("sea.waves", 0.0, &points));
        let change = relative_error(&after, &before);
        assert!((0.01..0.06).contains(&change), "{change} from {direction}°");
    }
}

#[test]
fn spectral_gerstner_keeps_its_height_heading_and_fan_at_every_wind_direction() {
    let mut sea = Sea::new("", r#""sea": (kind: "spectral_gerstner", values: {"count": 128})"#);
    let points = square([0.0; 2], 9973.0, 48);
    for spread in [1.0, 0.3] {
        sea.set("sea.spread", spread);
        // The height, then the mean heading off the wind in degrees, then the share of the motion that is across it.
        let mut measure = |direction: f64| {
            sea.set("sea.wind_direction", direction);
            let [height, x, z] = sea.columns("sea.waves", ["dy", "vx", "vz"], 0.0, &points);
            let (sine, cosine) = direction.to_radians().sin_cos();
            let along = combine(&x, &z, |x, z| x * cosine + z * sine);
            let across = combine(&x, &z, |x, z| z * cosine - x * sine);
            let [onward, aside] = [&along, &across].map(|speed| mean(&combine(speed, &height, |v, h| v * h)));
            (rms(&height), aside.atan2(onward).to_degrees(), rms(&across) / rms(&along))
        };
        let (height, _, fan) = measure(0.0);
        for direction in [11.0, 22.5, 80.0, -147.0] {
            let what = format!("at {direction}° with a spread of {spread}");
            let (turned_height, heading, turned_fan) = measure(direction);
            assert_within(turned_height, height, 0.05, &format!("the height {what}"));
            assert!(heading.abs() < 8.0 * spread, "the heading {what} is {heading}° off");
            assert_within(turned_fan, fan, 0.2, &format!("the fan {what}"));
        }
    }
}

#[test]
fn spectral_gerstner_does_not_race_far_away_and_long_after_while_its_sea_state_changes() {
    const START: f64 = 600.0;
    let points = square([2000.0; 2], 500.0, 12);
    for (input, from, to) in
        [("wind_speed", 10.0, 10.5), ("fetch_km", 50.0, 55.0), ("spread", 1.0, 1.2), ("swell", 0.3, 0.5)]
    {
        let keys = format!("[({START}, {from}), ({}, {to})]", START + 1.0);
        let mut sea = Sea::new("", &animated("spectral_gerstner", "", input, &keys));
        let changing = sorted_steps(&mut sea, START, &points);
        let steady = sorted_steps(&mut sea, START + 1.0, &points);
        assert!(changing[59] < 1.5 * steady[30], "{input}: {} m against {} m", changing[59], steady[30]);
    }
}

#[test]
fn spectral_gerstner_follows_a_wind_that_has_doubled() {
    let split = r#", "split": (kind: "split_waves", wires: {"waves": "sea.waves"})"#;
    let mut risen =
        Sea::new("", &(animated("spectral_gerstner", "", "wind_speed", "[(0, 7), (5, 14)]") + split));
    let mut typed =
        Sea::new("", &format!(r#""sea": (kind: "spectral_gerstner", values: {{"wind_speed": 14}}){split}"#));
    let points = square([0.0; 2], 9973.0, 48);
    let [risen, typed] = [&mut risen, &mut typed].map(|sea| {
        let [rising] = sea.columns("sea.waves", ["vy"], 6.0, &points);
        (sea.values("split.wave_height", 6.0, ORIGIN)[0], rms(&rising))
    });
    assert_within(risen.0, typed.0, 1e-3, "the significant height");
    assert_within(risen.1, typed.1, 0.05, "the vertical speed");
}
