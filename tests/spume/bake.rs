//! Bakes, held against the live graph and against closed forms.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::commands::exr_channels;
use crate::support::*;

pub const TILE: &str = r#""tile_size": 32, "loop_seconds": 4"#;
pub const TARGETS: [&str; 5] = ["generic", "godot", "unity", "unreal", "blender"];

/// One steep wave of two cycles along X and one along Z, baked as `sea`.
pub fn lopsided(values: &str) -> String {
    format!(
        r#""wave": (kind: "gerstner", values: {{"count": 1, "wavelength": 14.31, "direction": 26.57, "amplitude": 1.2, "choppiness": 0.7}}),
        "sea": (kind: "bake_waves", wires: {{"waves": "wave.waves"}}, values: {{"resolution": 32, {values}}}),"#
    )
}

fn rough_sea(values: &str) -> String {
    format!(
        r#""wind": (kind: "spectrum", values: {{"resolution": 64, "cascades": 1, "wind_speed": 12, "fetch_km": 2,
            "wind_direction": 30, "min_wavelength": 6, "choppiness": 1.5}}),
        "caps": (kind: "jacobian_foam", wires: {{"waves": "wind.waves"}}, values: {{"coverage": 0.2, "resolution": 32, "levels": 1}}),
        "sea": (kind: "bake_waves", wires: {{"waves": "wind.waves", "foam": "caps.foam"}}, values: {{"resolution": 32, {values}}}),"#
    )
}

pub fn bake(folder: &Folder, scene: &str, nodes: &str, flags: &str) -> Run {
    folder.graph(scene, nodes);
    folder.run(&format!("bake graph.ron -o out {flags}"))
}

pub fn described(folder: &Folder) -> Value {
    serde_json::from_str(&fs::read_to_string(folder.path("out/bake.json")).unwrap()).unwrap()
}

pub fn contents(folder: &Folder, name: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder.path(name)).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}

pub fn channel(folder: &Folder, file: &str, name: &str) -> Vec<f64> {
    exr_channels(folder.path(&format!("out/{file}"))).into_iter().find(|(own, _)| own == name).unwrap().1
}

/// The middles of a frame's texels, in the order of its pixels.
pub fn texels() -> Vec<[f32; 2]> {
    (0..32 * 32).map(|index| [index % 32, index / 32].map(|step| step as f32 - 15.5)).collect()
}

#[test]
fn every_target_and_format_plays_back_as_the_live_graph() {
    let mut live = Sea::new(TILE, &lopsided(""));
    let files = [("exr", "grid"), ("exr", "frames"), ("png", "grid"), ("png", "frames")];
    for (target, (format, layout)) in TARGETS.into_iter().flat_map(|target| files.map(|it| (target, it))) {
        let folder = Folder::new();
        let values =
            format!(r#""frames": 48, "center": (3, -5), "format": "{format}", "layout": "{layout}""#);
        bake(&folder, TILE, &(lopsided(&values) + TOON), &format!("--target {target}")).succeeds();
        let mut played = folder.open("", r#""book": (kind: "flipbook", values: {"file": "out/bake.json"})"#);
        // On a frame, and between the last and the first, in another tile and another loop.
        for seconds in [1.0, 7.95] {
            let (points, names) = (moved(&texels(), [32.0, 0.0]), SURFACE);
            let expected = live.columns("wave.waves", names, seconds, &points);
            for ((got, expected), name) in
                played.columns("book.waves", names, seconds, &points).iter().zip(expected).zip(names)
            {
                let error = relative_error(got, &expected);
                assert!(
                    error < 0.03,
                    "{name} is off by {error} at {seconds} s, in {format} {layout} for {target}"
                );
            }
        }
    }
}

const SURFACE: [&str; 5] = ["dx", "dy", "dz", "nx", "nz"];
/// The look that costs least to bake.
pub const TOON: &str = r#""water": (kind: "toon_material"),"#;

#[test]
fn a_wave_keeps_its_heading_and_handedness_in_the_raw_pixels() {
    // Which channel holds the height, which the push along Spume's Z and with what sign, and the unit.
    let layouts = [
        ("G", "B", 1.0, 1.0),
        ("G", "B", 1.0, 1.0),
        ("G", "B", -1.0, 1.0),
        ("B", "G", 1.0, 100.0),
        ("B", "G", -1.0, 1.0),
    ];
    let [height] = Sea::new(TILE, &lopsided("")).columns("wave.waves", ["dy"], 0.0, &texels());
    for (target, (up, across, sign, unit)) in TARGETS.into_iter().zip(layouts) {
        let folder = Folder::new();
        bake(&folder, TILE, &(lopsided(r#""frames": 1"#) + TOON), &format!("--target {target}")).succeeds();
        let [x, y, z] = ["R", up, across].map(|name| channel(&folder, "sea_displacement.exr", name));
        assert_all_near(
            &y,
            &height.iter().map(|metres| unit * metres).collect::<Vec<_>>(),
            0.02 * unit,
            target,
        );
        // The wave heads two along X for one along Z, and so do its push and its slope.
        assert_all_near(&combine(&x, &z, |x, z| x - 2.0 * sign * z), &[0.0; 1024], 0.002 * unit, target);
        let [slope_u, slope_v] = ["R", "G"].map(|name| channel(&folder, "sea_surface.exr", name));
        assert_all_near(&combine(&slope_u, &slope_v, |u, v| u - 2.0 * sign * v), &[0.0; 1024], 0.002, target);
        let rising: Vec<_> =
            (0..1024).map(|at| y[at / 32 * 32 + (at + 1) % 32] - y[at / 32 * 32 + (at + 31) % 32]).collect();
        assert!(correlation(&rising, &slope_u) > 0.9 && rms(&x) > 0.1 * unit, "{target}");
    }
}

/// The step from the last of some lines to the first, over the largest other.
fn seam(lines: &[Vec<f64>]) -> f64 {
    let step = |at: usize| rms(&combine(&lines[at], &lines[(at + 1) % lines.len()], |a, b| a - b));
    step(lines.len() - 1) / greatest(&(0..lines.len() - 1).map(step).collect::<Vec<_>>())
}

fn assert_seamless(folder: &Folder, stem: &str, name: &str) {
    let frames: Vec<_> =
        (0..24).map(|frame| channel(folder, &format!("{stem}_{frame:04}.exr"), name)).collect();
    let lines = |onward: usize, along: usize| -> Vec<Vec<f64>> {
        (0..32)
            .map(|line| {
                frames
                    .iter()
                    .flat_map(|frame| (0..32).map(move |at| frame[line * onward + at * along]))
                    .collect()
            })
            .collect()
    };
    let seams = [seam(&frames), seam(&lines(1, 32)), seam(&lines(32, 1))];
    assert!(seams.iter().all(|&seam| seam > 0.2 && seam <= 1.1), "{stem} {name} has the seams {seams:?}");
}

#[test]
fn a_bake_tiles_and_loops_with_its_foam_and_streaks() {
    let folder = Folder::new();
    let files = r#""frames": 24, "layout": "frames""#;
    let streaks = format!(
        r#""grain": (kind: "noise", values: {{"scale": 8, "octaves": 1, "churn": 0.3}}),
        "turned": (kind: "transform", wires: {{"value": "grain.value"}}, values: {{"rotation": 35, "scale": (3, 0.7), "velocity": (1, 0)}}),
        "cut": (kind: "multiply", wires: {{"a": "turned.value", "b": "caps.foam"}}),
        "streaks": (kind: "bake_map", wires: {{"value": "cut.value"}}, values: {{"resolution": 32, {files}}}),"#
    );
    let run = bake(&folder, TILE, &(rough_sea(files) + &streaks + TOON), "");
    assert!(!run.errors.contains("seam"), "{}", run.errors);
    run.succeeds();
    for (stem, name) in
        [("sea_displacement", "G"), ("sea_surface", "R"), ("sea_surface", "B"), ("streaks", "R")]
    {
        assert_seamless(&folder, stem, name);
    }
    let mut played = folder.open("", r#""book": (kind: "flipbook", values: {"file": "out/bake.json"})"#);
    let live = Sea::new(TILE, &rough_sea(files)).values("caps.foam", 21.0, &texels());
    assert!(correlation(&played.values("book.foam", 1.0, &texels()), &live) > 0.9);
}

#[test]
fn steep_waves_with_no_foam_wired_get_trails() {
    let folder = Folder::new();
    bake(&folder, TILE, &(lopsided(r#""frames": 2, "layout": "frames", "bias": 0.95"#) + TOON), "")
        .succeeds();
    let [folding] = Sea::new(TILE, &lopsided("")).columns("wave.waves", ["jacobian"], 0.0, &texels());
    let foam = channel(&folder, "sea_surface_0000.exr", "B");
    let beyond_fresh = combine(&foam, &folding, |foam, jacobian| foam - (0.95 - jacobian).max(0.0));
    assert!(beyond_fresh.iter().all(|&extra| extra > -0.01) && greatest(&beyond_fresh) > 0.05);
}

#[test]
fn what_cannot_loop_is_cross_faded() {
    let folder = Folder::new();
    let nodes = formula("drift", "sin(0.19634954 * (p.rest.x + p.rest.y) + 1.1 * seconds())")
        + r#""map": (kind: "bake_map", wires: {"value": "drift.value"}, values: {"resolution": 32, "frames": 24, "layout": "frames"}),"#;
    let said = bake(&folder, TILE, &(nodes + TOON), "").errors;
    assert!(said.contains("cross-faded") && !said.contains("nothing is wired"), "{said}");
    assert_seamless(&folder, "map", "R");
}

#[test]
fn the_artist_is_told_what_was_lost() {
    let long_sea = rough_sea(r#""frames": 1"#).replace(r#""fetch_km": 2"#, r#""fetch_km": 200"#);
    for (scene, nodes, phrase) in [
        (TILE, lopsided(r#""frames": 1, "size": (20, 20)"#), "seam in space"),
        (TILE, lopsided(r#""frames": 16, "seconds": 1.5"#), "cross-faded"),
        (r#""tile_size": 32"#, lopsided(r#""frames": 16, "seconds": 1.5"#), "seam in time"),
        (TILE, lopsided(r#""frames": 3"#), "too fast"),
        (TILE, lopsided(r#""frames": 1"#), "moves the peak period"),
        (
            TILE,
            r#""sea": (kind: "bake_waves", values: {"resolution": 8, "frames": 1}),"#.into(),
            "nothing is wired to `waves`",
        ),
        (TILE, long_sea, "of wave height"),
    ] {
        let run = bake(&Folder::new(), scene, &(nodes + TOON), "");
        assert!(run.errors.contains(phrase), "no `{phrase}` in: {}", run.errors);
        run.succeeds();
    }
    let fitting = bake(
        &Folder::new(),
        r#""tile_size": 32, "loop_seconds": 3"#,
        &(lopsided(r#""frames": 16"#) + TOON),
        "",
    );
    assert!(!fitting.errors.contains("warning"), "{}", fitting.errors);
}

#[test]
fn the_pieces_of_a_range_are_the_files_of_a_whole_run() {
    let folder = Folder::new();
    bake(&folder, TILE, &(lopsided(r#""frames": 6, "layout": "frames", "bias": 0.6"#) + TOON), "").succeeds();
    folder.run("bake graph.ron -o pieces --range 4..6").succeeds();
    assert!(!folder.path("pieces/sea_surface_0003.exr").exists());
    folder.run("bake graph.ron -o pieces --range 0..4").succeeds();
    assert!(contents(&folder, "pieces") == contents(&folder, "out"));
}

#[test]
fn a_refused_or_failed_bake_leaves_the_last_one_whole() {
    let folder = Folder::new();
    bake(&folder, TILE, &(lopsided(r#""frames": 2, "layout": "frames""#) + TOON), "").succeeds();
    let before = contents(&folder, "out");
    let twin = r#""other": (kind: "bake_map", values: {"name": "Sea"}),"#;
    let broken = formula("bad", "nothing()") + r#""z": (kind: "bake_map", wires: {"value": "bad.value"}),"#;
    let huge = r#""frames": 100000, "layout": "frames""#;
    for (nodes, flags, phrase) in [
        (formula("alone", "1.0"), "", "no bake node"),
        (lopsided("") + twin, "", "clashes"),
        (lopsided(r#""name": "../up""#), "", "will not do as a name"),
        (lopsided(r#""name": "a\"); quit(""#), "", "will not do as a name"),
        (lopsided(""), "--target unreal --set sea.resolution=2048", "limit of 8192"),
        (lopsided(""), "--range 0..2", "--range needs"),
        (lopsided(huge), "--set sea.resolution=4096", "too full"),
        (lopsided(r#""frames": 2"#) + &broken, "", "nothing"),
    ] {
        bake(&folder, TILE, &nodes, flags).fails(1, &[phrase]);
        assert!(contents(&folder, "out") == before, "after {phrase}");
    }
    folder.graph(TILE, &lopsided(""));
    folder.run("bake graph.ron -o graph.ron/inside").fails(1, &["cannot write into"]);

    // A new bake clears the old one's files away, and no others.
    folder.write("out/notes.txt", "mine");
    bake(&folder, TILE, &(lopsided(r#""frames": 2"#) + TOON), "").succeeds();
    assert!(folder.path("out/notes.txt").exists() && !folder.path("out/sea_surface_0000.exr").exists());
}

#[cfg(unix)]
#[test]
fn an_interrupted_bake_leaves_the_last_one_whole() {
    let folder = Folder::new();
    bake(&folder, TILE, &(lopsided(r#""frames": 2"#) + TOON), "").succeeds();
    let before = contents(&folder, "out");
    let mut baking = folder
        .command("bake graph.ron -o out --set sea.frames=50000 --set sea.layout=frames")
        .spawn()
        .unwrap();
    let has_begun =
        |entry: fs::DirEntry| fs::read_dir(entry.path()).is_ok_and(|mut files| files.next().is_some());
    eventually("frames are being written", || {
        fs::read_dir(folder.path("out")).unwrap().flatten().any(has_begun)
    });
    Run::of(std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", baking.id())])).succeeds();
    assert_eq!(baking.wait().unwrap().code(), Some(1));
    assert!(contents(&folder, "out") == before);
}

#[test]
fn an_unwired_map_is_warned_of_and_its_png_is_opaque() {
    let folder = Folder::new();
    let nodes = r#""mask": (kind: "bake_map", values: {"resolution": 16, "format": "png"})"#;
    bake(&folder, "", nodes, "").fails(0, &["node `mask`: nothing is wired to `value`"]);
    assert!(
        image::open(folder.path("out/mask.png"))
            .unwrap()
            .into_rgba16()
            .pixels()
            .all(|pixel| pixel[3] == u16::MAX)
    );
}
