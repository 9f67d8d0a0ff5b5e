//! Each shipped graph still looks like its small picture in `tests/pictures/`, and its export plays just as it does.
//! `scripts/renew-pictures` renews the pictures.

use std::collections::BTreeMap;
use std::fs;

use image::RgbImage;
use serde::Deserialize;

use crate::game::Gpu;
use crate::library::manifests;
use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SIZE: [u32; 2] = [192, 108];
const SECONDS: f64 = 0.5;
/// A software driver takes minutes over a graph as it ships, so its grids and its warm-up are cut down.
const FINEST_GRID: f64 = 128.0;
const LONGEST_WARM_UP: f64 = 0.25;
const SMALLEST_PARTICLE: f64 = 0.06;

/// Glitter and spray differ by the pixel between GPUs, so pictures are compared by the means of blocks this wide.
const BLOCK: u32 = 6;
/// In levels of 255.
const MEAN_TOLERANCE: f64 = 0.6;
const WORST_TOLERANCE: f64 = 10.0;

#[derive(Deserialize)]
struct GraphFile {
    #[serde(default)]
    scene: BTreeMap<String, ron::Value>,
    nodes: BTreeMap<String, NodeEntry>,
}

#[derive(Deserialize)]
struct NodeEntry {
    kind: String,
    #[serde(default)]
    values: BTreeMap<String, ron::Value>,
}

fn number(values: &BTreeMap<String, ron::Value>, name: &str) -> Option<f64> {
    values.get(name)?.clone().into_rust().ok()
}

fn shipped_graphs() -> BTreeMap<String, GraphFile> {
    let paths = fs::read_dir(format!("{ROOT}/graphs")).unwrap().map(|entry| entry.unwrap().path());
    let graphs = paths.filter(|path| path.is_file()).map(|path| {
        let graph: GraphFile = ron::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        (path.file_stem().unwrap().display().to_string(), graph)
    });
    graphs.filter(|(_, graph)| graph.nodes.values().all(|node| node.kind != "graph_output")).collect()
}

pub fn shipped_names() -> Vec<String> {
    shipped_graphs().into_keys().collect()
}

/// The values to set.
fn cuts(graph: &GraphFile) -> Vec<(String, f64)> {
    let manifests = manifests(&Folder::new());
    let mut cuts =
        vec![("warm_up".into(), number(&graph.scene, "warm_up").unwrap_or(0.0).min(LONGEST_WARM_UP))];
    for (node, entry) in &graph.nodes {
        let manifest = manifests.iter().find(|manifest| manifest["kind"] == entry.kind);
        let inputs = manifest.and_then(|manifest| manifest["inputs"].as_array()).unwrap();
        for input in inputs.iter().filter(|input| input["varies"] == "Static") {
            let name = input["name"].as_str().unwrap();
            match (name, number(&entry.values, name).or(input["default"].as_f64())) {
                ("resolution", Some(cells)) if cells > FINEST_GRID => {
                    cuts.push((format!("{node}.{name}"), FINEST_GRID))
                }
                ("particle_radius", Some(radius)) if radius < SMALLEST_PARTICLE => {
                    cuts.push((format!("{node}.{name}"), SMALLEST_PARTICLE))
                }
                _ => continue,
            };
        }
    }
    cuts
}

fn cut_down(name: &str, graph: &GraphFile) -> Sea {
    let mut sea = Sea::of(Ocean::open(name, &[]).unwrap());
    for (input, value) in cuts(graph) {
        sea.set(&input, value);
    }
    sea
}

/// On a device with WebGPU's default limits.
fn assert_export_plays_alike(name: &str, graph: &GraphFile, sea: &mut Sea, picture: &RgbImage) {
    let (folder, cuts) = (Folder::new(), cuts(graph));
    let sets = cuts.iter().map(|(input, value)| format!("--set={input}={value}"));
    // A liquid has no waves to be exported by default.
    let further =
        if graph.nodes.values().any(|node| node.kind == "liquid") { "--output whitewater.foam" } else { "" };
    Run::of(folder.command(&format!("export {name} -o sea --target web {further}")).args(sets)).succeeds();
    let mut game = Gpu::new().play(&spume_runtime::Export::open(folder.path("sea")).unwrap());
    game.player.set_viewport(SIZE[0], SIZE[1]).unwrap();
    let pixels = game.catch_up(SECONDS).picture(spume_runtime::Picture::Display);
    assert!(
        pixels.chunks(4).flat_map(|pixel| &pixel[..3]).eq(picture.iter()),
        "the export of {name} draws otherwise"
    );

    let (points, seconds) = (square([0.0, 0.0], 20.0, 4), tick(6) - cuts[0].1);
    let output = game.player.outputs().next().unwrap().to_owned();
    game.player.set_focus(Some([0.0, 0.0])).unwrap();
    game.player.restart(0.0).unwrap();
    sea.ocean.restart(0.0);
    let answer = game.catch_up(seconds).ask(|player, encoder| player.query(encoder, &output, &points));
    let expected = sea.ocean.sample(&output, seconds, &points).unwrap();
    assert!(answer.columns().iter().all(|column| answer.column(column) == expected.column(column)), "{name}");
}

fn picture_of(sea: &mut Sea) -> RgbImage {
    let pixels = sea.ocean.render(SECONDS, SIZE[0], SIZE[1]).unwrap();
    image::DynamicImage::from(image::RgbaImage::from_raw(SIZE[0], SIZE[1], pixels).unwrap()).into_rgb8()
}

fn reference(name: &str) -> RgbImage {
    image::open(format!("{ROOT}/tests/pictures/{name}.png")).expect("run scripts/renew-pictures").into_rgb8()
}

fn block_means(picture: &RgbImage) -> Vec<f64> {
    let mut means = vec![0.0; picture.len() / (BLOCK * BLOCK) as usize];
    for (x, y, pixel) in picture.enumerate_pixels() {
        let block = (y / BLOCK * (picture.width() / BLOCK) + x / BLOCK) as usize;
        for channel in 0..3 {
            means[3 * block + channel] += f64::from(pixel[channel]) / f64::from(BLOCK * BLOCK);
        }
    }
    means
}

/// How they differ, if that is by too much.
fn difference(picture: &RgbImage, reference: &RgbImage) -> Option<String> {
    let differences = combine(&block_means(picture), &block_means(reference), |a, b| (a - b).abs());
    let (mean, worst) = (mean(&differences), greatest(&differences));
    eprintln!("{mean:.2} levels on average, and {worst:.1} at worst");
    (mean > MEAN_TOLERANCE || worst > WORST_TOLERANCE)
        .then(|| format!("by {mean:.2} on average and {worst:.1} at worst"))
}

#[test]
#[ignore = "scripts/test-hosts runs it"]
fn every_shipped_graphs_export_plays_exactly_as_it_does() {
    for (name, graph) in shipped_graphs() {
        let mut sea = cut_down(&name, &graph);
        let picture = picture_of(&mut sea);
        assert_export_plays_alike(&name, &graph, &mut sea, &picture);
    }
}

#[test]
fn every_shipped_graph_looks_like_its_reference() {
    let is_renewing = std::env::var_os("SPUME_RENEW_PICTURES").is_some();
    let mut changed = Vec::new();
    for (name, graph) in shipped_graphs() {
        let picture = picture_of(&mut cut_down(&name, &graph));
        if is_renewing {
            picture.save(format!("{ROOT}/tests/pictures/{name}.png")).unwrap();
        }
        if let Some(how) = difference(&picture, &reference(&name)) {
            let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
            picture.save(&path).unwrap();
            changed.push(format!("{name} differs {how}: see {path}"));
        }
    }
    assert!(changed.is_empty(), "{}\nIf that is meant, run scripts/renew-pictures.", changed.join("\n"));
}

#[test]
fn a_small_change_of_light_or_foam_is_over_the_tolerance() {
    let graphs = shipped_graphs();
    let mut sea = cut_down("open_ocean", &graphs["open_ocean"]);
    let usual = picture_of(&mut sea);
    assert!(difference(&picture_of(sea.set("exposure", 1.05)), &usual).is_some());
    sea.set("exposure", 1).set("water.whitecaps_gain", 0.7);
    assert!(difference(&picture_of(&mut sea), &usual).is_some());
}
