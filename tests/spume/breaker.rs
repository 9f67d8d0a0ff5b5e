//! Breaker Profile: the shore that it finds, its band, and its waves.

use crate::fields::write_png;
use crate::support::*;

const BEACH: &str = "0.04 * p.world.x";
const ISLAND: &str = "0.04 * (40.0 - length(p.world.xz))";

fn coast(bed: &str, values: &str) -> Sea {
    let nodes = format!(
        r#""sea": (kind: "gerstner", values: {{"amplitude": 0}}),
        "surf": (kind: "breaker_profile", wires: {{"bed": "bed.value", "waves": "sea.waves"}}, values: {{"resolution": 128, {values}}})"#
    );
    Sea::new("", &(formula("bed", bed) + &nodes))
}

/// At each point, over one period.
fn over_a_period(sea: &mut Sea, output: &str, column: &str, points: &[[f32; 2]]) -> Vec<Vec<f64>> {
    let frames: Vec<_> =
        (0..64).map(|step| sea.columns(output, [column], f64::from(step) / 8.0, points).concat()).collect();
    (0..points.len()).map(|point| frames.iter().map(|frame| frame[point]).collect()).collect()
}

fn range(values: &[f64]) -> f64 {
    greatest(values) - values.iter().copied().fold(f64::MAX, f64::min)
}

#[test]
fn the_distance_to_an_island_is_within_a_third_of_a_texel() {
    let points = square([0.0; 2], 230.0, 40);
    let points: Vec<_> = points.into_iter().filter(|[x, z]| x.hypot(*z) > 6.0).collect();
    let distances = coast(ISLAND, "").values("surf.shore_distance", 0.0, &points);
    assert_all_near(&distances, &exact(&points, |x, z| x.hypot(z) - 40.0), 2.0 / 3.0, "distance");
}

#[test]
fn the_band_has_its_width_at_three_resolutions_and_after_the_tide_has_risen() {
    let mut sea = coast(BEACH, r#""strength": 4, "size": 64"#);
    for (resolution, level, width) in [(32, 0.0, 2.0), (64, 0.0, 1.0), (256, 0.0, 1.0), (256, 0.21, 1.0)] {
        let points = line(level / 0.04 - 3.01, 0.05, 100);
        let band = exact(&points, |x, _| match (f64::from(level) / 0.04 - x) / width {
            t @ 0.0..1.0 => 1.0 - t * t * (3.0 - 2.0 * t),
            _ => 0.0,
        });
        sea.set("surf.resolution", resolution).set("sea_level", level);
        assert_all_near(
            &sea.values("surf.band", 0.0, &points),
            &band,
            2e-3,
            &format!("{resolution}² at {level} m"),
        );
        let foam = sea.values("surf.foam", 0.0, &points);
        assert!(foam.iter().zip(band).all(|(&foam, band)| foam >= band - 2e-3) && foam[99] == 0.0);
    }
}

#[test]
fn the_shore_is_found_only_when_something_changes() {
    let folder = Folder::new();
    let plan: serde_json::Value =
        serde_json::from_str(&folder.run("plan beach --format json").succeeds()).unwrap();
    let passes = plan["passes"].as_array().unwrap().iter().filter(|pass| pass["node"] == "breakers");
    let rates: Vec<_> = passes.map(|pass| pass["rate"].as_str().unwrap()).collect();
    assert!(rates.len() > 10 && rates.iter().all(|&rate| rate == "change"), "{rates:?}");
}

#[test]
fn waves_run_shorewards_shoal_pitch_break_and_run_up() {
    let mut sea = coast(BEACH, r#""variation": 0, "directionality": 0, "surf_width": 200, "size": 400"#);
    let points = [[-100.0, 0.0], [-45.0, 0.0], [-15.0, 0.0], [2.0, 0.0]];
    let heights = over_a_period(&mut sea, "surf.waves", "dy", &points);
    // Green's law for a period of 8 s, and then a height that the depth limits.
    let green =
        |depth: f64| (GRAVITY / (4.0 * std::f64::consts::FRAC_PI_4.powi(2) * depth)).powf(0.25).max(1.0);
    assert_within(range(&heights[0]), green(4.0), 0.03, "offshore");
    assert_within(range(&heights[1]), green(1.8), 0.03, "before the break");
    assert_within(range(&heights[2]), 0.78 * 0.6 + 0.28, 0.03, "after it");
    assert!(greatest(&heights[3]) > 0.08, "it runs up the sand");
    let foam = over_a_period(&mut sea, "surf.foam", "value", &points);
    assert!(greatest(&foam[0]) == 0.0 && greatest(&foam[2]) > 0.9);
    assert!(
        greatest(&over_a_period(&mut sea, "surf.waves", "dx", &points)[1]) > 1.0,
        "the crest is thrown forward"
    );

    let strip = line(-100.0, 0.5, 100);
    let [now, later] = [0.0, 0.5].map(|seconds| sea.values("surf.waves", seconds, &strip));
    assert!(correlation(&now[..95], &later[5..]) > 0.98 && correlation(&now[5..], &later[..95]) < 0.8);
    let [height, slope, flow] = sea.columns("surf.waves", ["dy", "nx", "vx"], 0.0, &strip);
    assert!(correlation(&height, &flow) > 0.95);
    assert!(
        correlation(&combine(&height[..98], &height[2..], |behind, ahead| behind - ahead), &slope[1..99])
            > 0.95
    );
}

#[test]
fn waves_wrap_an_island_are_weaker_in_its_lee_and_come_in_sets() {
    let mut sea = coast(ISLAND, r#""variation": 0, "directionality": 0"#);
    let round = [[-75.0, 0.0], [0.0, 75.0], [75.0, 0.0]];
    let heights = over_a_period(&mut sea, "surf.waves", "dy", &round);
    assert!(
        relative_error(&heights[1], &heights[0]) < 0.05 && relative_error(&heights[2], &heights[0]) < 0.05
    );
    let heights = over_a_period(sea.set("surf.directionality", 0.8), "surf.waves", "dy", &round);
    assert!(range(&heights[2]) < 0.3 * range(&heights[0]));
    sea.set("surf.directionality", 0).set("surf.variation", 1);
    let ring: Vec<_> =
        (0..12u8).map(|step| (f32::from(step) * 0.5).sin_cos()).map(|(z, x)| [-75.0 * x, 75.0 * z]).collect();
    let heights = over_a_period(&mut sea, "surf.waves", "dy", &ring);
    let ranges: Vec<_> = heights.iter().map(|heights| range(heights)).collect();
    assert!(deviation(&ranges) > 0.15 * mean(&ranges), "they vary along the shore: {ranges:?}");
    let two_waves_later: Vec<_> =
        (0..64).map(|step| sea.values("surf.waves", 16.0 + f64::from(step) / 8.0, &round)[0]).collect();
    assert!(relative_error(&two_waves_later, &heights[0]) > 0.1);
}

#[test]
fn the_incoming_sea_dies_over_the_shallows_and_never_comes_through_the_land() {
    let mut sea = coast(BEACH, r#""strength": 0"#);
    sea.set("sea.amplitude", 1.5);
    // The last two lie outside the capture.
    for z in [0.0, 300.0, -5000.0] {
        let points = moved(&line(-30.0, 0.25, 200), [0.0, z]);
        for (height, bed) in
            sea.values("surf.waves", 1.0, &points).into_iter().zip(exact(&points, |x, _| 0.04 * x))
        {
            assert!(if bed > 0.0 { height < bed } else { height.abs() <= -bed }, "{height} over {bed}");
        }
    }
    let deep = line(-600.0, 1.0, 30);
    assert_eq!(sea.values("surf.waves", 1.0, &deep), sea.values("sea.waves", 1.0, &deep));
}

#[test]
fn an_artists_profile_is_used_and_the_optical_mask_has_nothing_to_do_with_foam() {
    let folder = Folder::new();
    write_png(&folder, "profile.png", [4, 4], |_, _| [0, 255, 51]);
    let mut sea = coast(BEACH, r#""variation": 0, "directionality": 0"#);
    let points = [[-200.0, 0.0], [-62.5, 0.0], [-15.0, 0.0], [5.0, 0.0]];
    let mask = sea.values("surf.optical_mask", 0.0, &points);
    assert_all_near(&mask, &[0.0, 0.5, 0.960256, 0.0], 1e-4, "the mask");
    sea.set("surf.profile", folder.path("profile.png").display());
    assert_within(sea.values("surf.foam", 1.0, &points)[2], 0.2, 0.01, "blue is foam");
    assert_within(sea.values("surf.waves", 1.0, &points)[2], 0.78 * 0.6 + 0.28, 0.02, "green is height");
    assert_eq!(
        sea.set("surf.strength", 0).set("surf.foam_width", 9).values("surf.optical_mask", 3.0, &points),
        mask
    );
}
