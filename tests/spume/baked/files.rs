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
