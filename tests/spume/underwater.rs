//! The view from under water, the waterline on the lens, and caustics.

use std::f64::consts::TAU;

use spume_runtime::{Camera, Picture, Scene};

use crate::commands::exr_channels;
use crate::game::Gpu;
use crate::player::halves;
use crate::support::*;

const INDEX: f64 = 1.333;
/// Water that gives off no light of its own, and hides as little as it can.
const CLEAR: &str = r#""water_color": 0, "absorption": 0, "turbidity": 0, "glow": 0"#;
/// The least extinction that the Material allows, in 1/m.
const MIN_EXTINCTION: f64 = 0.012;

/// A Material under a cloudless sky. `others` may define `sea`, which is then its waves. Foam is left out
/// unless `values` has some, since weaving its pattern would take most of a run.
fn graph(others: &str, values: &str, wires: &str) -> Folder {
    let waves = if others.contains(r#""sea":"#) { r#""waves": "sea.waves","# } else { "" };
    let has_foam = values.contains("custom_foam");
    let folder = Folder::new();
    folder.graph(
        "",
        &format!(
            r#"{others} "sky": (kind: "sky", values: {{"clouds": 0, "sun_elevation": 60}}),
            "water": (kind: "material", values: {{"glare": 0, "specks": 0, "support_foam": {has_foam}, {values}}},
                wires: {{{waves} "sky": "sky.sky", {wires}}})"#
        ),
    );
    folder
}

/// Linear red, green and blue. `settings` are `NAME=VALUE`, parted by spaces.
fn light(folder: &Folder, [width, height]: [usize; 2], settings: &str) -> [Vec<f64>; 3] {
    let flags: String = settings.split_whitespace().flat_map(|setting| [" --set ", setting]).collect();
    folder.run(&format!("render graph.ron -o out.exr --size {width}x{height}{flags}")).succeeds();
    let channels = exr_channels(folder.path("out.exr"));
    ["R", "G", "B"].map(|name| channels.iter().find(|channel| channel.0 == name).unwrap().1.clone())
}

fn green(folder: &Folder, size: [usize; 2], settings: &str) -> Vec<f64> {
    let [_, green, _] = light(folder, size, settings);
    green
}

/// A camera on the Y axis that looks along it.
fn upright(height: f64, target: f64, fov: f64) -> String {
    format!("camera_position=0,{height},0 camera_target=0,{target},0 camera_fov={fov}")
}

/// Where a pixel's centre is along a side of the picture, from -1 to 1.
fn across(pixel: usize, count: usize) -> f64 {
    2.0 * (pixel as f64 + 0.5) / count as f64 - 1.0
}

#[test]
fn snells_window_is_48_6_degrees_and_brighter_by_the_square_of_the_index() {
    let folder = graph("", CLEAR, "");
    let rows = 201;
    let column = green(&folder, [1, rows], &format!("{} sky.sun_intensity=0", upright(-2.0, 0.0, 120.0)));
    let zenith = column[rows / 2];
    let lit: Vec<_> = (0..rows).filter(|&row| column[row] > 0.3 * zenith).collect();
    for row in [lit[0], lit[lit.len() - 1]] {
        let angle = (across(row, rows).abs() * 3f64.sqrt()).atan().to_degrees();
        assert!((angle - 48.6).abs() < 1.0, "the window ends at {angle}°");
    }
    assert!(column[0] < 1e-3 * zenith, "outside it is the black deep");

    let in_air = green(&folder, [1, rows], &format!("{} sky.sun_intensity=0", upright(2.0, 4.0, 120.0)));
    let expected = INDEX * INDEX * 0.98 * (-2.0 * MIN_EXTINCTION).exp();
    assert_within(zenith / in_air[rows / 2], expected, 0.01, "the gain");
}

#[test]
fn the_bed_fades_with_range_and_the_fog_darkens_with_depth() {
    let folder = graph("", r#""absorption": (0.4, 0.2, 0.1), "turbidity": 0.05, "water_color": 0.1"#, "");
    let ratios = |near: &str, far: &str| {
        let [near, far] = [near, far].map(|settings| light(&folder, [1, 1], settings));
        [0, 1, 2].map(|channel| far[channel][0] / near[channel][0])
    };
    let [near, far] =
        [-3.0, -1.0].map(|height| format!("{} water.bed=-4 water.water_color=0", upright(height, -9.0, 1.0)));
    let expected = [0.45, 0.25, 0.15].map(|extinction: f64| (-2.0 * extinction).exp());
    assert_all_near(&ratios(&near, &far), &expected, 0.01, "two more metres to the bed");

    let [high, low] = [-2, -5].map(|y| format!("camera_position=0,{y},0 camera_target=9,{y},0"));
    let expected = [0.4, 0.2, 0.1].map(|absorption: f64| (-1.2 * 3.0 * absorption).exp());
    assert_all_near(&ratios(&high, &low), &expected, 0.01, "three metres further down");
}

const CHOP: &str =
    r#""sea": (kind: "spectrum", values: {"wind_speed": 6, "fetch_km": 5, "resolution": 64}),"#;

/// What the caustics multiply the green of a picture by, where the sun is the only light.
fn caustics(folder: &Folder, size: [usize; 2], settings: &str) -> Vec<f64> {
    let [with, without] =
        [1, 0].map(|gain| green(folder, size, &format!("{settings} sky.ambient=0 water.caustics={gain}")));
    combine(&with, &without, |with, without| with / without)
}

#[test]
fn caustics_average_1() {
    let folder = graph(CHOP, CLEAR, "");
    let fov = 2.0 * 4f64.atan().to_degrees();
    for depth in [2.0, 6.0] {
        // Exactly one tile of the bed, so that as much light enters it as leaves.
        // Up to a fifth of its light is diffuse, so 1.6% of the whole is 2% of the rest.
        let view = format!("{} tile_size=8 water.bed={}", upright(1.0 - depth, -99.0, fov), -depth);
        let gains = caustics(&folder, [200, 200], &view);
        assert_within(mean(&gains), 1.0, 0.016, "the mean");
        assert!(deviation(&gains) > 0.15, "at {depth} m their contrast is only {}", deviation(&gains));
    }
}

#[test]
fn a_crest_focuses_the_sun_as_a_lens_of_its_curvature_does() {
    let (amplitude, wavelength, depth) = (0.02, 2.5, 2.0);
    let wave = format!(
        r#""sea": (kind: "gerstner",
            values: {{"count": 1, "amplitude": {amplitude}, "wavelength": {wavelength}, "choppiness": 0}}),"#
    );
    let folder = graph(&wave, &format!(r#"{CLEAR}, "bed": -{depth}"#), "");
    let size = [300, 300];
    let middle_row = |gains: Vec<f64>| gains[150 * 300..][..300].to_vec();
    let k = TAU / wavelength;
    let heights: Vec<_> = (0..300).map(|column| (k * 2.5 * across(column, 300)).cos()).collect();

    // Each view spans two waves of the bed.
    let fov = 2.0 * 2.5f64.atan().to_degrees();
    let below =
        middle_row(caustics(&folder, size, &format!("{} sky.sun_elevation=90", upright(-1.0, -9.0, fov))));
    assert!(correlation(&below, &heights) > 0.98, "{}", correlation(&below, &heights));
    // Rays are bent as if the water were 0.9 m deeper, and 7% of the light is diffuse.
    let contrast = (1.0 - 1.0 / INDEX) * (depth + 0.9) * amplitude * k * k * 0.93;
    assert_within(deviation(&below) * 2f64.sqrt(), contrast, 0.1, "the contrast");

    // The sun's own glint lies in the middle, so the view from above is of a row near the edge.
    let fov = 2.0 * (2.5 / (3.0 + depth / INDEX)).atan().to_degrees();
    let above = caustics(&folder, size, &format!("{} sky.sun_elevation=90", upright(3.0, -9.0, fov)));
    let likeness = correlation(&above[100 * 300..][..300], &heights);
    assert!(likeness > 0.9, "from above: {likeness}");
}

#[test]
fn a_bodys_shadow_follows_the_refracted_sun_and_shafts_follow_the_waves() {
    let ball = r#""ball": (kind: "sphere", values: {"radius": 0.6}),"#;
    let folder = graph(&format!("{CHOP}{ball}"), r#""absorption": 0.1"#, r#""bodies": "ball.bodies""#);
    let calm = "sea.wind_speed=0 sky.sun_direction=0 sky.sun_elevation=40";
    let bed = green(&folder, [160, 160], &format!("{calm} water.bed=-5 {}", upright(-1.0, -9.0, 110.0)));
    let row = &bed[80 * 160..][..160];
    let shaded: Vec<_> = (0..160).filter(|&x| row[x] < 0.7 * row[159 - x]).map(|x| across(x, 160)).collect();
    let expected = -5.0 * (40f64.to_radians().cos() / INDEX).asin().tan();
    assert_within(mean(&shaded) * 4.0 * 55f64.to_radians().tan(), expected, 0.06, "the shadow's X");

    let streaks = |sea: &str| {
        let view =
            format!("{sea} ball.position=0,0,500 camera_position=0,-4,0 camera_target=0,-4,-9 camera_fov=30");
        let [with, without] =
            [1, 0].map(|gain| green(&folder, [160, 160], &format!("{view} water.light_shafts={gain}")));
        deviation(&combine(&with, &without, |with, without| with / without))
    };
    let [flat, choppy] = [calm, ""].map(streaks);
    assert!(flat < 0.002 && choppy > 0.02, "{flat} under flat water, and {choppy} under waves");
}

#[test]
fn foam_is_dark_in_the_window_and_bright_in_the_mirror_and_hangs_a_cloud() {
    let folder = graph("", r#""custom_foam": 0, "bubble_depth": 0"#, "");
    let view = format!("{} sky.clouds=1", upright(-1.0, 0.0, 120.0));
    let [clear, foamy] =
        [0, 1].map(|foam| green(&folder, [9, 9], &format!("{view} water.custom_foam={foam}")));
    assert!(foamy[40] < 0.7 * clear[40], "overhead, {} against {}", foamy[40], clear[40]);
    assert!(foamy[4] > 1.5 * clear[4], "outside the window, {} against {}", foamy[4], clear[4]);

    let level = |height: f64, reach: f64| {
        let view = format!("camera_position=0,{height},0 camera_target=9,{height},0 camera_fov=2");
        mean(&green(&folder, [9, 9], &format!("{view} water.custom_foam=1 water.bubble_depth={reach}")))
    };
    assert!(level(-0.5, 1.0) > 2.0 * level(-0.5, 0.0), "within the cloud");
    assert_within(level(-4.0, 1.0), level(-4.0, 0.0), 1e-3, "under the cloud");
}

#[test]
fn bubbles_show_from_below_in_the_waters_light_and_spray_does_not() {
    let cache = r#""cache": (kind: "particle_cache", values: {"file": "particles.ply"}),"#;
    let folder = graph(cache, "", r#""particles": "cache.particles""#);
    let properties = ["x", "y", "z", "tier", "size"].map(|name| format!("property float {name}\n")).concat();
    // A bubble on the left, and on the right a drop above the surface.
    let rows = "-1 -1 -2 2 0.1\n2 1 -4 0 0.2\n";
    folder.write(
        "particles.ply",
        format!("ply\nformat ascii 1.0\nelement vertex 2\n{properties}end_header\n{rows}"),
    );
    let [red, green, _] =
        light(&folder, [32, 32], "camera_position=0,-1,0 camera_target=0,-1,-9 camera_fov=90");
    let [bubble, drop] = [16 * 32 + 8, 8 * 32 + 24];
    assert!(green[bubble] > 1.5 * green[bubble - 3], "{} against {}", green[bubble], green[bubble - 3]);
    assert!(red[bubble] < 0.6 * green[bubble], "the water has taken its red");
    assert_within(green[drop], 0.5 * (green[drop - 3] + green[drop + 3]), 0.03, "where the drop is");
}

#[test]
fn the_waterline_crosses_the_lens_where_the_water_does() {
    let slope = formula("slope", "0.4 * p.rest.x");
    let sea = format!(r#"{slope} "sea": (kind: "height_waves", wires: {{"height": "slope.value"}}),"#);
    let folder = graph(&sea, r#""water_color": (0.5, 0, 0), "glow": 0"#, "");
    // The eye is 3 cm under the water, and the lens reaches 30 cm from its middle to each edge.
    let view = "camera_position=0,-0.03,0 camera_target=0,-0.03,-9 camera_fov=90";
    let [red, _, blue] = light(&folder, [60, 60], view);
    for column in [2, 15, 30, 45, 57] {
        let first_wet = (0..60).find(|row| blue[row * 60 + column] < 0.2 * red[row * 60 + column]).unwrap();
        let expected = 30.0 * (1.0 - 0.1 - 0.4 * across(column, 60));
        assert!((first_wet as f64 - expected).abs() <= 1.0, "column {column} is wet from row {first_wet}");
    }
}

#[test]
fn a_hull_is_dry_inside() {
    let boat = r#""boat": (kind: "boat", values: {"size": (10, 6, 4)}),"#;
    let folder = graph(boat, "", r#""bodies": "boat.bodies""#);
    let view = "camera_position=0,-0.8,0 camera_target=2,0.5,0 camera_fov=130";
    let [afloat, ashore] =
        [0, -50].map(|level| green(&folder, [24, 24], &format!("{view} sea_level={level}")));
    assert_all_near(&afloat, &ashore, 1e-3, "the view from below the waterline");
}

/// The picture's guard turns what is not finite into 0, so these scenes have nothing that is black.
#[test]
fn no_camera_position_gives_a_pixel_that_is_not_finite() {
    let others = format!(
        r#"{CHOP} "ball": (kind: "sphere", values: {{"position": (5, -1, 0), "color": 0.8}}), {}"#,
        formula("ground", "-3.0 + 0.0 * p.rest.x")
    );
    let wires = r#""bodies": "ball.bodies", "bed": "ground.value""#;
    let material = r#""water_color": 0.2, "absorption": 0.02, "rock_color": 0.5, "custom_foam": 0.3"#;
    let toon = Folder::new();
    toon.graph(
        "",
        &format!(
            r#"{others} "sky": (kind: "sky"), "water": (kind: "toon_material",
                values: {{"water_color": 0.3, "dark_foam_color": 0.3}},
                wires: {{"waves": "sea.waves", "sky": "sky.sky", {wires}}})"#
        ),
    );
    for folder in [graph(&others, material, wires), toon] {
        let mut sea = Sea::of(Ocean::open(folder.path("graph.ron"), &[]).unwrap());
        for (wind, sun) in [(0, 90), (6, 30)] {
            sea.set("sea.wind_speed", wind).set("sky.sun_elevation", sun);
            // On the surface and a hair off it, with the lens on it, on the bed and in it, in a body, and far away.
            for [x, y] in [
                [0.0, 0.0],
                [0.0, 1e-6],
                [0.0, -1e-6],
                [0.0, 0.3],
                [0.0, -0.3],
                [0.0, -3.0],
                [0.0, -4.0],
                [5.0, -1.0],
                [1e5, -1.0],
            ] {
                for [aside, up] in [[1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
                    sea.set("camera_position", format!("{x},{y},0"));
                    sea.set("camera_target", format!("{},{},0", x + aside, y + up));
                    // An odd size has rays that lie exactly along the axes.
                    let pixels = sea.ocean.render(0.0, 15, 15).unwrap();
                    assert!(
                        !pixels.contains(&0),
                        "at ({x}, {y}), along ({aside}, {up}), in a wind of {wind}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_hosts_scene_is_dimmed_by_its_depth_and_its_range_and_seen_through_the_window() {
    let folder = graph(
        "",
        r#""water_color": 0, "absorption": (0.3, 0.1, 0.05), "turbidity": 0, "contact_foam": 0"#,
        "",
    );
    let mut game = Gpu::new().play(&folder.export(""));
    game.player.set_viewport(16, 8).unwrap();
    let mut seen = |target: f32, metres: f32| {
        let camera =
            Camera { position: [0.0, -2.0, 0.0], target: [0.0, target, 0.0], up: [0.0, 0.0, -1.0], fov: 2.0 };
        game.player.set_camera(&camera).unwrap();
        let [color, depth] = [1.0, 0.05 / metres].map(|value| halves(&game.gpu, [value; 4], [value; 4]));
        game.player.set_scene(Some(&Scene { color, depth })).unwrap();
        let floats = bytemuck::pod_collect_to_vec::<u8, f32>(&game.picture(Picture::Linear));
        [0, 1, 2].map(|channel| f64::from(floats[4 * (4 * 16 + 8) + channel]))
    };
    let through = |metres: f64| [0.3, 0.1, 0.05].map(|absorption: f64| (-absorption * metres).exp());
    assert_all_near(&seen(-9.0, 3.0), &through(3.0 + 1.2 * 5.0), 0.005, "a white floor 5 m down");
    let expected = through(2.0).map(|share| INDEX * INDEX * 0.98 * share);
    assert_all_near(&seen(9.0, 6.0), &expected, 0.02, "a white roof 4 m up");
}

#[test]
fn the_toon_material_has_a_window_and_keeps_far_shore_foam() {
    let folder = Folder::new();
    let mut sea = folder.open(
        r#""camera_position": (0, -1, 0), "camera_fov": 120"#,
        r#""water": (kind: "toon_material", values: {"water_color": (0, 0, 1), "shallow_color": (0, 0, 1),
            "light_foam_color": (1, 0, 0, 0), "fade_start": 1, "fade_end": 2})"#,
    );
    let rows = 201;
    let column = sea.ocean.render(0.0, 1, rows as u32).unwrap();
    let first = (0..rows).find(|row| column[4 * row] > 60).unwrap();
    let angle = (across(first, rows).abs() * 3f64.sqrt()).atan().to_degrees();
    assert!((angle - 48.6).abs() < 1.0, "the window ends at {angle}°");

    sea.set("camera_position", "0,100,100").set("camera_fov", 5).set("water.light_foam_color", "1,0,0,1");
    let mut least_red = |bed: f64, foam: f64| {
        let pixels = sea.set("water.bed", bed).set("water.foam", foam).ocean.render(0.0, 8, 8).unwrap();
        pixels.chunks(4).map(|pixel| pixel[0]).min().unwrap()
    };
    assert!(least_red(-2.0, 1.0) > 200, "surf stays");
    assert!(least_red(-50.0, 1.0) < 60, "whitecaps fade");
}
