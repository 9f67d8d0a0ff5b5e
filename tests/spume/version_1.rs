//! What version 1 saved must always open. Never change the files in `tests/version_1/`.

use std::f64::consts::TAU;

use serde_json::Value;

use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version_1");

#[test]
fn every_kind_keeps_its_inputs_and_outputs() {
    Ocean::open(format!("{FOLDER}/every_kind.ron"), &[]).unwrap();
    let manifests: Vec<Value> =
        serde_json::from_str(&Folder::new().run("nodes --format json").succeeds()).unwrap();
    for line in include_str!("../version_1/outputs.txt").lines() {
        let (kind, names) = line.split_once(' ').unwrap();
        let outputs = manifests.iter().find(|it| it["kind"] == kind).unwrap()["outputs"].as_array().unwrap();
        for name in names.split(' ') {
            assert!(outputs.iter().any(|output| output["name"] == name), "{kind} has lost `{name}`");
        }
    }
}

#[test]
fn a_node_runs_and_a_bake_plays() {
    let mut sea = Sea::of(Ocean::open(format!("{FOLDER}/played.ron"), &[]).unwrap());
    assert_all_near(&sea.values("timer.total", 1.0, &[[2.0, 0.0]]), &[5.0], 1e-4, "the total");
    let points = line(1.0, 2.0, 16);
    let wave = exact(&points, |x, _| 0.5 * (TAU * (x / 32.0 - 0.25)).cos());
    assert_all_near(&sea.values("book.waves", 1.0, &points), &wave, 2e-3, "the baked wave");
}
