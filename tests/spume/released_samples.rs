//! Every kind still samples what it did when it was released. `scripts/record-samples` says when that may change.
//!
//! The samples are those of Mesa's software driver. A card's samplers round otherwise, by up to 1% of a wave, and
//! particles part ways from there.

use std::fs;
use std::process::Command;

use crate::library::manifests;
use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released_samples");
/// Of the largest value of an output's column, or of 1. Processors and versions of the driver round differently.
const TOLERANCE: f64 = 2e-3;
/// Those of `scripts/record-samples`.
const POINTS: [[f32; 2]; 6] = [[0.3, 0.2], [-4.6, 2.9], [5.2, -3.7], [-1.4, -6.1], [2.1, 1.3], [7.7, 6.4]];

/// A recording is an output's name, and then the CSV that `spume sample` printed.
fn changes_since(sea: &mut Sea, recording: &str) -> Vec<String> {
    let mut changes = Vec::new();
    let mut lines = recording.lines();
    let output = lines.next().unwrap();
    let header: Vec<_> = lines.next().unwrap().split(',').collect();
    let rows: Vec<Vec<f64>> =
        lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    assert!(!rows.is_empty(), "{output} has no rows");
    let is_list = header[2] != "z";
    let first_value = if is_list { 1 } else { 3 };
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let seconds = rows[0][0];
        let samples = sea.ocean.sample(output, seconds, &POINTS).unwrap();
        for (column, name) in header.iter().enumerate().skip(first_value) {
            let mut recorded: Vec<_> = rows.iter().map(|row| row[column]).collect();
            let mut sampled: Vec<_> = samples.column(name).unwrap().into_iter().map(f64::from).collect();
            // Items with no ids are in the order of their velocities, where rounding decides among equals.
            if is_list && !header.contains(&"id") && !header.contains(&"index") {
                recorded.sort_by(f64::total_cmp);
                sampled.sort_by(f64::total_cmp);
            }
            let scale = recorded.iter().fold(1.0, |most, value| value.abs().max(most));
            let what = format!("`{name}` of {output} at {seconds} s");
            assert_eq!(sampled.len(), recorded.len(), "the rows of {what}");
            let errors = combine(&sampled, &recorded, |now, then| (now - then).abs() / scale);
            if !errors.iter().all(|&error| error <= TOLERANCE) {
                changes.push(format!("{what} is off by {:.4}", greatest(&errors)));
            }
        }
    }
    changes
}

#[test]
fn every_kind_samples_what_it_did_when_it_was_released() {
    // A driver is chosen by a process's environment, so the test runs itself again in one that has that.
    const MARKER: &str = "SPUME_ON_SOFTWARE_DRIVER";
    if std::env::var_os(MARKER).is_none() {
        let mut again = Command::new(std::env::current_exe().unwrap());
        let run = Run::of(on_software_driver(again.arg("released_samples::").env(MARKER, "1")));
        return assert!(run.out.contains("ok. 1 passed"), "{}{}", run.out, run.errors);
    }
    let mut sea = Sea::of(Ocean::open(format!("{FOLDER}/every_kind.ron"), &[]).unwrap());
    let mut changes = Vec::new();
    for manifest in manifests(&Folder::new()) {
        let kind = manifest["kind"].as_str().unwrap();
        // These are held by the pictures.
        if manifest["outputs"]
            .as_array()
            .unwrap()
            .iter()
            .all(|output| output["type"] == "Sky" || output["type"] == "View")
        {
            continue;
        }
        let recordings = fs::read_to_string(format!("{FOLDER}/{kind}.csv"));
        let recordings = recordings.unwrap_or_else(|_| panic!("record `{kind}` with scripts/record-samples"));
        assert!(recordings.starts_with("# "), "{kind}.csv holds no recording");
        changes
            .extend(recordings.split("# ").skip(1).flat_map(|recording| changes_since(&mut sea, recording)));
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}
