//! A bake or a command loses no file that it did not write, and leaves no litter.

use std::fs;

use crate::bake::{TOON, contents, described};
use crate::support::*;
use crate::watch::Running;

fn write_graph(folder: &Folder, name: &str) {
    folder.graph(
        "",
        &format!(r#""{name}": (kind: "bake_map", values: {{"resolution": 4, "value": 1}}), {TOON}"#),
    );
}

fn hidden_names(folder: &Folder) -> Vec<String> {
    let names = folder.path("out").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.map(|name| name.into_string().unwrap()).filter(|name| name.starts_with('.')).collect()
}

#[track_caller]
fn assert_kept(folder: &Folder, flags: &str, phrases: &[&str]) {
    let before = contents(folder, "out");
    let run = folder.run(&format!("bake graph.ron -o out {flags}"));
    run.fails(1, phrases);
    assert_eq!(run.errors.matches("would be lost").count(), phrases.len(), "{}", run.errors);
    assert!(run.errors.contains("--force") && contents(folder, "out") == before);
}

#[test]
fn files_that_no_bake_wrote_are_refused_by_name_unless_forced() {
    let folder = Folder::new();
    write_graph(&folder, "albedo");
    for name in ["albedo.exr", "notes.txt"] {
        folder.write(&format!("out/{name}"), "mine");
    }
    folder.write("out/bake.json", r#"{"files": ["notes.txt"]}"#);
    assert_kept(
        &folder,
        "",
        &["albedo.exr would be lost: no bake into this folder wrote it", "bake.json would be lost"],
    );
    folder.run("bake graph.ron -o out --force").succeeds();
    let after = contents(&folder, "out");
    assert!(after["albedo.exr"] != b"mine" && after["notes.txt"] == b"mine");
}

#[test]
fn files_that_have_been_changed_are_neither_replaced_nor_removed() {
    let folder = Folder::new();
    write_graph(&folder, "albedo");
    folder.run("bake graph.ron -o out").succeeds();
    let hashed =
        Run::of(std::process::Command::new("sha256sum").arg(folder.path("out/albedo.exr"))).succeeds();
    assert_eq!(described(&folder)["hashes"]["albedo.exr"], hashed[..64]);

    let edit = |name: &str, change: &dyn Fn(String) -> String| {
        let path = folder.path(&format!("out/{name}"));
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
    };
    // Git's line endings are no edit.
    ["spume.hlsl", "bake.json"].into_iter().for_each(|name| edit(name, &|text| text.replace('\n', "\r\n")));
    folder.run("bake graph.ron -o out").succeeds();

    edit("spume.hlsl", &|text| text + "// mine");
    edit("bake.json", &|text| text.replace(r#""sea_level": 0.0"#, r#""sea_level": 2.0"#));
    folder.write("out/albedo.exr", "painted over");
    write_graph(&folder, "renamed");
    assert_kept(
        &folder,
        "",
        &["spume.hlsl would be lost: it has been changed", "bake.json would", "albedo.exr would"],
    );
    folder.run("bake graph.ron -o out --force").succeeds();
    assert!(!folder.path("out/albedo.exr").exists());
}

#[test]
fn what_godot_adds_to_an_import_file_is_kept() {
    let folder = Folder::new();
    write_graph(&folder, "mask");
    folder.run("bake graph.ron -o out --target godot").succeeds();
    let path = folder.path("out/mask.exr.import");
    let imported = fs::read_to_string(&path).unwrap().replace("[params]", "uid=\"uid://b1\"\n\n[params]");
    fs::write(&path, &imported).unwrap();
    for _ in 0..2 {
        folder.run("bake graph.ron -o out --target godot --set mask.value=2").succeeds();
        assert_eq!(fs::read_to_string(&path).unwrap(), imported);
    }
    assert_kept(&folder, "--target godot --set mask.frames=4", &["mask.exr.import would be lost"]);
    folder.run("bake graph.ron -o out --target godot --force").succeeds();
    assert!(!fs::read_to_string(&path).unwrap().contains("uid"));
}

#[test]
fn a_bake_of_version_1_is_baked_over_and_its_litter_cleared() {
    let folder = Folder::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version_1/bake")).unwrap().flatten()
    {
        folder.write(&format!("out/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    folder.write("out/.baking-x1Y2z3/sea_0001.exr", "half");
    folder.write("out/.baking-recipe/bread.png", "mine");
    write_graph(&folder, "sea_surface");
    folder.run("bake graph.ron -o out").succeeds();
    assert!(!folder.path("out/sea_displacement.exr").exists());
    assert_eq!(hidden_names(&folder), [".baking-recipe"]);
}

#[test]
fn the_next_run_clears_what_a_killed_one_left_but_not_what_a_live_one_is_writing() {
    let folder = Folder::new();
    write_graph(&folder, "mask");
    let endless_sample = "sample graph.ron mask.value --frames 10000000 -o out/long.csv";
    let endless_bake = "bake graph.ron -o out --set mask.frames=100000 --set mask.layout=frames";
    for (endless, brief) in [
        (endless_sample, "sample graph.ron mask.value -o out/short.csv"),
        (endless_bake, "bake graph.ron -o out"),
    ] {
        let running = Running(folder.command(endless).spawn().unwrap());
        // The folder's own lock comes and goes, and a kill may leave it.
        let drafts = || Vec::from_iter(hidden_names(&folder).into_iter().filter(|it| !it.ends_with(".lock")));
        eventually("it is writing", || !drafts().is_empty());
        let being_written = drafts();
        folder.run(brief).succeeds();
        drop(running);
        assert_eq!(drafts(), being_written);
        folder.run(brief).succeeds();
        assert_eq!(hidden_names(&folder), [""; 0]);
    }
}

#[cfg(unix)]
#[test]
fn a_bake_of_a_graph_with_no_state_stops_at_the_first_ctrl_c_and_leaves_the_old_one() {
    let folder = Folder::new();
    write_graph(&folder, "mask");
    folder.run("bake graph.ron -o out").succeeds();
    let before = contents(&folder, "out");
    let mut endless =
        folder.command("bake graph.ron -o out --set mask.frames=100000 --set mask.layout=frames");
    let mut running = Running(endless.spawn().unwrap());
    let has_a_frame = |hidden: &String| {
        let files = folder.path(&format!("out/{hidden}/new")).read_dir().into_iter().flatten().flatten();
        files.map(|file| file.file_name()).any(|name| name.to_string_lossy().starts_with("mask"))
    };
    eventually("it is among its frames", || hidden_names(&folder).iter().any(has_a_frame));
    Run::of(std::process::Command::new("kill").args(["-INT", &running.0.id().to_string()])).succeeds();
    eventually("it has stopped", || running.0.try_wait().unwrap().is_some());
    assert_eq!(running.0.wait().unwrap().code(), Some(1));
    assert!(hidden_names(&folder).is_empty() && contents(&folder, "out") == before);
}

#[cfg(unix)]
#[test]
fn a_numbered_path_stays_relative_when_its_folder_is_reached_by_a_link() {
    let folder = Folder::new();
    folder.write("real/cache/f_0001.ply", "");
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    let node = r#""n": (kind: "liquid_cache", values: {"file": "cache/f_####.ply"})"#;
    folder.write("real/g.ron", format!("(version: 1, nodes: {{{node}}})"));
    folder.run("new graph link/copies/g.ron --from link/g.ron").succeeds();
    let copy = fs::read_to_string(folder.path("real/copies/g.ron")).unwrap();
    assert!(copy.contains(r#""../cache/f_####.ply""#), "{copy}");
}
