//! Each shipped graph still looks like its small picture in `tests/pictures/`. `scripts/renew-pictures` renews them.

use std::collections::BTreeMap;
use std::fs;

use image::RgbImage;
use serde::Deserialize;

use crate::library::manifests;
use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SIZE: [u32; 2] = [192, 108];
const SECONDS: f64 = 0.5;
/// A software driver takes minutes over a graph as it ships, so its grids and its warm-up are cut down.
const FINEST_GRID: f64 = 128.0;
const LONGEST_WARM_UP: f64 = 1.0;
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

fn cut_down(name: &str, graph: &GraphFile) -> Sea {
    let manifests = manifests(&Folder::new());
    let mut sea = Sea::of(Ocean::open(name, &[]).unwrap());
    sea.set("warm_up", number(&graph.scene, "warm_up").unwrap_or(0.0).min(LONGEST_WARM_UP));
    for (node, entry) in &graph.nodes {
        let manifest = manifests.iter().find(|manifest| manifest["kind"] == entry.kind);
        let inputs = manifest.and_then(|manifest| manifest["inputs"].as_array()).unwrap();
        for input in inputs.iter().filter(|input| input["varies"] == "Static") {
            let name = input["name"].as_str().unwrap();
            match (name, number(&entry.values, name).or(input["default"].as_f64())) {
                ("resolution", Some(cells)) if cells > FINEST_GRID => {
                    sea.set(&format!("{node}.{name}"), FINEST_GRID)
                }
                ("particle_radius", Some(radius)) if radius < SMALLEST_PARTICLE => {
                    sea.set(&format!("{node}.{name}"), SMALLEST_PARTICLE)
                }
                _ => continue,
            };
        }
    }
    sea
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
