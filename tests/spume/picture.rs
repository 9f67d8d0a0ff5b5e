//! The Material and the Sky, by what they draw.

use crate::commands::exr_channels;
use crate::support::*;

const SIZE: [usize; 2] = [96, 64];

/// Linear red, green and blue.
fn linear_picture(folder: &Folder, flags: &str) -> [Vec<f64>; 3] {
    folder.run(&format!("render graph.ron -o out.exr --size 96x64 {flags}")).succeeds();
    let channels = exr_channels(folder.path("out.exr"));
    ["R", "G", "B"].map(|name| channels.iter().find(|channel| channel.0 == name).unwrap().1.clone())
}

fn rows(channel: &[f64], rows: std::ops::Range<usize>) -> &[f64] {
    &channel[rows.start * SIZE[0]..rows.end * SIZE[0]]
}

const LEVEL_VIEW: &str = r#""camera_position": (0, 5, 0), "camera_target": (0, 5, -10)"#;

#[test]
fn still_water_mirrors_the_sky_by_fresnels_law() {
    let folder = Folder::new();
    folder.graph(
        LEVEL_VIEW,
        r#""sky": (kind: "sky", values: {"clouds": 0, "sun_direction": 90, "visibility_km": 1e5}),
        "water": (kind: "material", values: {"water_color": 0, "glow": 0}, wires: {"sky": "sky.sky"})"#,
    );
    let [_, _, blue] = linear_picture(&folder, "");
    for below in [8, 16, 30] {
        let slope = (below as f64 + 0.5) / 32.0 * 22.5f64.to_radians().tan();
        let schlick = 0.02 + 0.98 * (1.0 - slope.atan().sin()).powi(5);
        let [water, sky] = [32 + below, 31 - below].map(|row| blue[row * SIZE[0] + 48]);
        assert_within(water / sky, schlick, 0.05, &format!("{below} rows under the horizon"));
    }
}

#[test]
fn an_unwired_sky_is_the_sky_node_without_clouds() {
    let folder = Folder::new();
    let sky = r#""sky": (kind: "sky", values: {"clouds": 0}),"#;
    folder.graph(LEVEL_VIEW, &format!(r#"{sky} "water": (kind: "material", wires: {{"sky": "sky.sky"}})"#));
    let wired = linear_picture(&folder, "");
    folder.graph(LEVEL_VIEW, r#""water": (kind: "material")"#);
    assert!(relative_error(&linear_picture(&folder, "").concat(), &wired.concat()) < 1e-3);
}

#[test]
fn the_open_ocean_has_its_glitter_foam_and_horizon() {
    let folder = Folder::new();
    folder.write("graph.ron", include_str!("../../graphs/open_ocean.ron"));
    let small = "--set warm_up=0.2 --set sea.resolution=64 --set whitecaps.resolution=64 --set sky.clouds=0 \
        --set camera_position=0,8,0 --set camera_target=0,8,-10 --set sky.sun_elevation=12 --set whitecaps.coverage=0.15";
    let picture = |flags: &str| linear_picture(&folder, &format!("{small} {flags}"));

    let [red, _, blue] = picture("--set sky.sun_direction=90");
    assert!(blue.iter().all(|light| (1e-3..10.0).contains(light)), "no holes, and no sun behind us");
    assert!(
        mean(rows(&blue, 34..38)) < mean(rows(&blue, 27..31)),
        "the far sea is darker than the sky over it"
    );
    let [clear_red, _, clear_blue] = picture("--set sky.sun_direction=90 --set water.whitecaps_gain=0");
    assert!(mean(rows(&clear_blue, 34..64)) > 2.0 * mean(rows(&clear_red, 34..64)), "water is blue");
    for band in [33..36, 50..64] {
        assert!(mean(rows(&red, band.clone())) > 1.2 * mean(rows(&clear_red, band)), "foam is near and far");
    }
    let [sunward, _, _] = picture("--set sky.sun_direction=270 --set water.whitecaps_gain=0");
    assert!(mean(rows(&sunward, 34..64)) > 3.0 * mean(rows(&clear_red, 34..64)), "the sun glitters");
    assert!(sunward.iter().any(|&light| light > 10.0), "EXR is not tone-mapped");
}
