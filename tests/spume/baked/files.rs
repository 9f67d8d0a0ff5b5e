//! What a baked picture's files hold, and what it says or refuses.

use super::*;
use crate::bake::{TILE, TOON, bake, channel, contents, described};
use crate::commands::exr_channels;

/// A look that the maps of a Bake Waves node cannot carry.
const STYLED: &str = r##"
    "sea": (kind: "sine_waves", values: {"amplitude": 0.4, "wavelength": 16}),
    "grain": (kind: "noise"),
    "tint": (kind: "color_ramp", wires: {"x": "grain.value"}, values: {"stops": [(0.0, "#ff0000"), (1.0, "#00ff00")]}),
    "stain": (kind: "cache", wires: {"value": "grain.value"}, values: {"resolution": 32}),
    "ball": (kind: "sphere"),
    "water": (kind: "material", wires: {"waves": "sea.waves", "water_color": "tint.color", "glow": "stain.value", "bodies": "ball.bodies"}),
    "maps": (kind: "bake_waves", wires: {"waves": "sea.waves"}, values: {"frames": 2, "resolution": 16}),"##;

#[test]
fn all_that_is_wired_into_the_material_is_carried_or_named() {
    let folder = Folder::new();
    bake(&folder, TILE, STYLED, "").fails(0, &["input `water_color`", "input `glow`", "--quality desktop"]);

    let run = bake(&folder, TILE, STYLED, "--quality phone --target unreal");
    run.fails(
        0,
        &["input `bodies`: an engine's shader has no such thing", "input `glow`: it is baked to a map"],
    );
    assert!(!run.errors.contains("water_color"), "{}", run.errors);
    let description = described(&folder);
    let maps = description["picture"]["maps"].as_array().unwrap();
    assert!(maps.iter().any(|map| map["name"] == "swell_glow"));

    // The report and the budget are of the files as they are, at four bytes a texel and a third more for mips.
    let mut total = 0.0;
    for map in maps {
        let (width, height) =
            image::image_dimensions(folder.path("out").join(map["file"].as_str().unwrap())).unwrap();
        let bytes = f64::from(width * height) * 16.0 / 3.0;
        assert!(width.is_power_of_two() && height.is_power_of_two() && width.max(height) <= 4096);
        assert_within(map["gpu_bytes"].as_f64().unwrap(), bytes, 1e-3, "a map's memory");
        assert!(run.errors.contains(map["name"].as_str().unwrap()));
        total += bytes;
    }
    assert!(total <= 16e6, "{total}");
}

/// The mean of one channel of a map's frames, over each cell of a grid, as a share of the map's range.
fn means_of(folder: &Folder, name: &str, channel: usize, cells: u32) -> Vec<f64> {
    let maps = described(folder)["picture"]["maps"].as_array().unwrap().clone();
    let map = maps.iter().find(|map| map["name"] == name).unwrap();
    let cell = Vec::from_iter(numbers_in(&map["cell"]).into_iter().map(|side| side as u32));
    let image = image::open(folder.path("out").join(map["file"].as_str().unwrap())).unwrap().into_rgba8();
    let mut means = vec![0.0; (cells * cells) as usize];
    for (x, y, texel) in image.enumerate_pixels() {
        let at = y % cell[1] * cells / cell[1] * cells + x % cell[0] * cells / cell[0];
        means[at as usize] +=
            f64::from(texel[channel]) / 255.0 * f64::from(cells * cells) / image.pixels().len() as f64;
    }
    means
}

#[test]
fn a_wake_bakes_as_a_patch_that_goes_along_with_its_vessel() {
    let nodes = r#""course": (kind: "path", values: {"points": [(0, 0), (900, 0), (900, 900), (0, 900)], "speed": 6}),
        "boat": (kind: "boat", wires: {"position": "course.position", "rotation": "course.rotation"}),
        "wake": (kind: "wake", wires: {"bodies": "boat.bodies"}, values: {"lead_in": 60}),
        "water": (kind: "material", wires: {"waves": "wake.waves", "interaction_foam": "wake.foam"}),"#;
    let folder = Folder::new();
    bake(&folder, r#""camera_follow": "boat""#, nodes, "--quality phone --patch -40,-40,40,40").succeeds();
    assert_eq!(described(&folder)["picture"]["has_moving_patch"], true);
    let foam = means_of(&folder, "patch_surface", 2, 3);
    let (astern, ahead) = (foam[0] + foam[3] + foam[6], foam[2] + foam[5] + foam[8]);
    assert!(astern > 0.01 && ahead == 0.0, "{foam:?}");
}

#[test]
fn spray_is_born_all_over_a_tile_that_is_wider_than_its_window() {
    let nodes = r#""sea": (kind: "gerstner", values: {"count": 1, "wavelength": 14, "amplitude": 1.5, "choppiness": 1.3}),
        "spray": (kind: "whitewater", wires: {"waves": "sea.waves"},
            values: {"size": 12, "resolution": 64, "max_particles": 30000, "foam_lifetime": 0.2, "amount": 0.03}),
        "water": (kind: "material", wires: {"waves": "sea.waves", "particles": "spray.particles"}),"#;
    let folder = Folder::new();
    let run = bake(&folder, r#""loop_seconds": 3"#, nodes, "--quality phone");
    assert!(run.status == Some(0) && !run.errors.contains("was full"), "{}", run.errors);
    let births = means_of(&folder, "swell_emission", 0, 2);
    assert!(births.iter().all(|&quarter| quarter > 0.5 * greatest(&births)), "{births:?}");
}

#[test]
fn a_picture_that_cannot_be_baked_is_refused_before_any_work() {
    let folder = Folder::new();
    let mine = folder.write("out/spume_sky.png", "mine");
    for (nodes, flags, phrase) in [
        (TOON.to_owned(), "", "spume_sky.png would be lost"),
        (TOON.to_owned(), "--range 0..2", "takes no --range"),
        (TOON.to_owned(), "--target usd --quality phone", "USD"),
        (formula("alone", "1.0"), "--quality phone", "no material"),
    ] {
        bake(&folder, TILE, &nodes, flags).fails(1, &[phrase]);
        assert!(contents(&folder, "out").len() == 1 && fs::read(&mine).unwrap() == b"mine");
    }
    for patch in ["1,2,3", "0,0,0,5", "0,0,nan,5"] {
        bake(&folder, TILE, TOON, &format!("--patch {patch}")).fails(2, &["--patch"]);
    }
}

#[test]
fn a_graph_of_version_1_bakes_the_maps_that_it_did() {
    let nodes = r#""wave": (kind: "expression", values: {"code": "0.5 * cos(6.2831853 * (p.rest.x / 32.0 - seconds() / 4.0))"}),
        "waves": (kind: "height_waves", wires: {"height": "wave.value"}),
        "sea": (kind: "bake_waves", wires: {"waves": "waves.waves"}, values: {"frames": 4, "resolution": 16}),
        "water": (kind: "material", wires: {"waves": "waves.waves"}),"#;
    let folder = Folder::new();
    bake(&folder, TILE, nodes, "").succeeds();
    for file in ["sea_displacement.exr", "sea_surface.exr"] {
        for (name, then) in
            exr_channels(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version_1/bake").join(file))
        {
            assert_all_near(&channel(&folder, file, &name), &then, 1e-3, &format!("{name} of {file}"));
        }
    }
}
