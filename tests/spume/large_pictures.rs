//! Pictures whose particles' sums do not fit one buffer.

use crate::commands::exr_channels;
use crate::support::*;

/// Every shipped graph has a picture here.
const PICTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/graphs/pictures");

/// A spray that fills the picture, drawn by a material of some kind.
fn sprayed(kind: &str) -> String {
    format!(
        r#""sea": (kind: "gerstner", values: {{"wavelength": 12, "amplitude": 0.6, "choppiness": 1.6}}),
        "spray": (kind: "whitewater", wires: {{"waves": "sea.waves"}},
            values: {{"resolution": 32, "size": 32, "max_particles": 20000, "crest_threshold": 1, "spray_size": 2}}),
        "water": (kind: "{kind}", wires: {{"particles": "spray.particles"}})"#
    )
}

#[test]
fn every_shipped_graph_and_toon_spray_plan_at_8k() {
    let folder = Folder::new();
    folder.graph("", &sprayed("toon_material"));
    folder.run("plan graph.ron --size 7680x4320").succeeds();
    let mut planned = 0;
    for picture in std::fs::read_dir(PICTURES).unwrap() {
        let graph = picture.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        folder.run(&format!("plan {graph} --size 7680x4320")).succeeds();
        planned += 1;
    }
    assert!(planned >= 10);
}

/// Both materials share the shader, and Toon's builds far sooner.
#[test]
fn particles_look_the_same_when_summed_in_bands() {
    let folder = Folder::new();
    folder.run("new node banded --from toon_material").succeeds();
    let manifest = std::fs::read_to_string(folder.path("nodes/banded.ron")).unwrap();
    // Four bands of ten rows, and one of three. The mesh is rasterised in bands too, of other rows.
    let lowered = r#""MAX_BAND_PIXELS": 670, "RASTER_PIXELS": 900"#;
    let banded = manifest.replace(r#""MAX_BAND_PIXELS": 11184000"#, lowered);
    assert_ne!(banded, manifest);
    // A node is also checked at a larger size, where so many bands would be refused.
    folder.write("nodes/banded.ron", banded.replace(r#""ceil(viewport_height / BAND_ROWS)""#, "5"));
    let raster = std::fs::read_to_string(folder.path("nodes/parts/banded_raster.ron")).unwrap();
    folder.write("nodes/parts/banded_raster.ron", raster.replace(r#""2 * ceil(HEIGHT / RASTER_ROWS)""#, "8"));

    let picture = |kind: &str, flags: &str| {
        folder.graph(r#""camera_position": (0, 14, 6)"#, &sprayed(kind));
        folder.run(&format!("render graph.ron -o out.exr --size 67x43 --time 0.3 {flags}")).succeeds();
        exr_channels(folder.path("out.exr")).into_iter().flat_map(|channel| channel.1).collect::<Vec<_>>()
    };
    let whole = picture("toon_material", "");
    assert!(relative_error(&picture("toon_material", "--set spray.amount=0"), &whole) > 0.05);
    assert!(picture("banded", "") == whole);
}
