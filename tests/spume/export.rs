//! `spume export`, and the commands that play its folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use spume_runtime::{Export, ParameterKind};

use crate::game::*;
use crate::support::*;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released_samples");

/// Those in its subfolders too, by their paths from it.
fn files_of(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(
                files_of(&entry.path()).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// A graph with a file of each sort, a node of the user's own, a subgraph and a Graph Input.
fn project() -> Folder {
    let folder = Folder::new();
    for name in ["ground.png", "wedge.obj", "drops_0.ply", "drops_1.ply", "drops_2.ply"] {
        folder.write(&format!("files/{name}"), fs::read(format!("{SAMPLES}/{name}")).unwrap());
    }
    for (name, bytes) in files_of(&Path::new(SAMPLES).join("../version_1/bake")) {
        folder.write(&format!("baked/{name}"), bytes);
    }
    folder.node(
        "twice",
        r#"inputs: [(name: "a", type: "Float")], outputs: [(name: "value", type: "Float")], body: Function("twice.wgsl")"#,
        "fn evaluate(p: Point, in: Inputs) -> Outputs { return Outputs(2.0 * in.a * p.world.y); }",
    );
    let nodes = r#"
        "gain node": (kind: "graph_input", values: {"name": "gain", "value": 1.5, "range": (0, 4), "unit": "×", "doc": "How much."}),
        "ground": (kind: "heightmap", values: {"file": "files/ground.png", "size": (20.0, 20.0)}),
        "scaled": (kind: "multiply", wires: {"a": "ground.height", "b": "gain node.value"}),
        "own": (kind: "twice", wires: {"a": "scaled.value"}),
        "island": (kind: "island_bed"),
        "drops": (kind: "particle_cache", values: {"file": "files/drops_#.ply", "fps": 4.0}),
        "wedge": (kind: "mesh", values: {"file": "files/wedge.obj", "resolution": 8}),
        "book": (kind: "flipbook", values: {"file": "baked/bake.json"})"#;
    folder.write("graph.ron", format!(r#"(version: 1, output: "wave", nodes: {{{WAVE}{COUNTER}{nodes}}})"#));
    folder
}

const OUTPUTS: [&str; 6] =
    ["own.value", "island.bed", "drops.particles", "wedge.bodies", "book.waves", "total.value"];

fn export(folder: &Folder, arguments: &str) -> Run {
    folder.run(&format!("export graph.ron -o sea --output {} {arguments}", OUTPUTS.join(" --output ")))
}

#[test]
fn an_export_is_the_same_bytes_anywhere_and_plays_as_its_graph_does_with_none_of_its_files() {
    let (folder, elsewhere) = (project(), project());
    let manifest = elsewhere.path("shaders/twice.wgsl");
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replace("{ ", "{\r\n")).unwrap();
    folder.write("shaders/twice.wgsl", fs::read_to_string(&manifest).unwrap().replace('\r', ""));
    export(&folder, "").succeeds();
    let by_whole_path = format!(
        "export {} -o sea --output {}",
        elsewhere.path("graph.ron").display(),
        OUTPUTS.join(" --output ")
    );
    elsewhere.run(&by_whole_path).succeeds();
    let files = files_of(&folder.path("sea"));
    assert!(files == files_of(&elsewhere.path("sea")));
    let text = String::from_utf8_lossy(&files.into_values().flatten().collect::<Vec<_>>()).into_owned();
    assert!(!text.contains("project") && !text.contains("files/") && !text.contains(".ron"));

    let game = Folder::new();
    fs::rename(elsewhere.path("sea"), game.path("sea")).unwrap();
    drop(elsewhere);
    let set = "--set gain=2.5 --set island.radius=12 --set sea_level=1 --set step.b=0.5";
    for output in OUTPUTS.into_iter().chain(["wave.waves"]) {
        let asked = format!("{output} --on wave.waves --time 0,0.3,9.9 --at 1,2 --at -4,3 {set}");
        assert_eq!(
            game.run(&format!("sample sea {asked}")).succeeds(),
            folder.run(&format!("sample graph.ron {asked}")).succeeds(),
            "{output}"
        );
    }
    for file in ["a.png", "a.exr"] {
        game.run(&format!("render sea/spume.json -o {file} --size 33x20 --time 1 --set camera_fov=30"))
            .succeeds();
        folder
            .run(&format!("render graph.ron -o {file} --size 33x20 --time 1 --set camera_fov=30"))
            .succeeds();
        assert!(fs::read(game.path(file)).unwrap() == fs::read(folder.path(file)).unwrap(), "{file}");
    }
    let figures: serde_json::Value =
        serde_json::from_str(&game.run("bench sea --size 16x16 --format json").succeeds()).unwrap();
    assert!(figures["frame_us"].as_f64().unwrap() > 0.0 && figures["nodes"]["total"].is_number());

    game.run("sample sea scaled.value").fails(1, &["no output `scaled.value`", "`--output`"]);
    game.run("sample sea own.value --set wedge.resolution=16").fails(1, &["no parameter `wedge.resolution`"]);
    game.run("sample sea own.value --set gain=much").fails(1, &["parameter `gain`", "expected a number"]);
    game.run("sample sea own.value --set wave.wavelength=-2").fails(1, &["outside the limits"]);

    let export = Export::open(game.path("sea")).unwrap();
    let [chosen] = &Vec::from_iter(export.parameters().iter().filter(|it| it.is_chosen))[..] else {
        panic!("one is chosen")
    };
    assert_eq!(
        (&*chosen.name, chosen.kind, &*chosen.value, chosen.range),
        ("gain", ParameterKind::Float, &[1.5][..], Some([0.0, 4.0]))
    );
    assert_eq!([&chosen.unit, &chosen.doc], ["×", "How much."]);
}

#[test]
fn an_export_replaces_only_what_an_export_wrote() {
    let folder = project();
    folder.write("sea/notes.txt", "mine");
    folder.write("sea/spume.json", "{}");
    export(&folder, "")
        .fails(1, &["spume.json would be lost", "no export into this folder wrote it", "--force"]);
    assert_eq!(files_of(&folder.path("sea")).len(), 2);
    export(&folder, "--force").succeeds();
    let full = files_of(&folder.path("sea"));

    let shader = full.keys().rfind(|name| name.ends_with(".wgsl")).unwrap();
    folder.write(&format!("sea/{shader}"), "// tuned by hand");
    folder.run("export graph.ron -o sea").fails(1, &[shader, "changed since it was exported"]);
    folder.write(&format!("sea/{shader}"), ["\u{feff}".as_bytes(), &full[shader]].concat());
    folder.run("export graph.ron -o sea").succeeds();
    let fewer = files_of(&folder.path("sea"));
    assert!(fewer.keys().all(|name| !name.starts_with("data_")) && fewer["notes.txt"] == b"mine");
}

#[test]
fn an_export_for_godot_makes_a_project_once_and_then_leaves_the_users_files_alone() {
    let folder = project();
    folder.write("sea/main.tscn", "mine");
    export(&folder, "--target godot").fails(1, &["main.tscn would be lost", "--force"]);
    assert_eq!(fs::read_dir(folder.path("sea")).unwrap().count(), 1);
    export(&folder, "--target godot --force").succeeds();
    let asked = "own.value --time 0.3 --at 1,2";
    let expected = folder.run(&format!("sample graph.ron {asked}")).succeeds();
    assert_eq!(folder.run(&format!("sample sea {asked}")).succeeds(), expected);

    let own = ["project.godot", "main.tscn", "addons/spume/notes.txt", "spume_data/notes.txt"];
    for name in own {
        folder.write(&format!("sea/{name}"), "mine");
    }
    folder.run("export graph.ron -o sea --target godot").succeeds();
    let files = files_of(&folder.path("sea"));
    assert!(own.iter().all(|name| files[*name] == b"mine"));
    assert!(files.keys().all(|name| !name.ends_with(".bin")), "what only the first export used is gone");

    // A second sea, in a folder of the same project, shares the addon.
    folder.run("export graph.ron -o sea/water/lake --target godot").succeeds();
    let mut with_lake = files_of(&folder.path("sea"));
    let lake = files_of(&folder.path("sea/water/lake"));
    assert!(lake.keys().all(|name| name == "spume.json" || name.starts_with("spume_data/")));
    with_lake.retain(|name, _| !name.starts_with("water/lake/"));
    assert!(with_lake == files);

    let script =
        files.keys().find(|name| name.starts_with("addons/spume/") && name.ends_with(".gd")).unwrap();
    folder.write(&format!("sea/{script}"), "# tuned by hand");
    let before = files_of(&folder.path("sea"));
    export(&folder, "--target godot").fails(1, &[script, "changed since it was exported"]);
    assert!(files_of(&folder.path("sea")) == before);
}

#[test]
fn the_chosen_parameters_are_listed_as_they_stand_on_the_canvas() {
    let folder = Folder::new();
    let inlets = [("a", 200), ("b", 0), ("c", 100)]
        .map(|(name, y)| format!(r#""{name}": (kind: "graph_input", at: (0, {y})),"#));
    folder.graph("", &format!("{WAVE}{}", inlets.concat()));
    let export = folder.export("--output wave.waves");
    let chosen = export.parameters().iter().filter(|parameter| parameter.is_chosen);
    assert_eq!(Vec::from_iter(chosen.map(|parameter| &parameter.name)), ["b", "c", "a"]);
}

#[test]
fn the_web_export_of_open_ocean_is_under_a_megabyte() {
    let folder = Folder::new();
    folder.run("export open_ocean -o site --target web").succeeds();
    let files = files_of(&folder.path("site"));
    assert!(
        ["index.html", "spume.js", "spume.d.ts", "spume-three.js"]
            .iter()
            .all(|name| files.contains_key(*name))
    );
    let bytes: usize = files.values().map(Vec::len).sum();
    assert!(bytes < 1_000_000, "{bytes}");
}

#[test]
fn a_damaged_export_names_its_file_and_one_that_git_has_touched_still_plays() {
    let folder = project();
    export(&folder, "").succeeds();
    let files = files_of(&folder.path("sea"));
    let open = |changed: &str, change: &dyn Fn(&[u8]) -> Option<Vec<u8>>| {
        let read = |name: &str| {
            if name.ends_with(changed) { change(&files[name]) } else { Some(files[name].clone()) }
        };
        Export::from_files(|name| read(name).ok_or(std::io::ErrorKind::NotFound.into()))
            .map(drop)
            .map_err(|it| it.to_string())
    };
    let replaced = |from: &'static str, to: &'static str| {
        move |bytes: &[u8]| Some(str::from_utf8(bytes).unwrap().replacen(from, to, 1).into())
    };
    let half = |bytes: &[u8]| Some(bytes[..bytes.len() / 2].to_vec());
    for (outcome, cause) in [
        (open(".json", &half), "spume.json is damaged: EOF"),
        (open(".json", &|_| Some(Vec::new())), "spume.json is damaged"),
        (open(".json", &replaced("[1.5]", "[2.5]")), "spume.json is damaged: it has been edited"),
        (
            open(".json", &replaced(r#""version":1"#, r#""version":2,"more":1"#)),
            "format version 2, which is newer",
        ),
        (open(".json", &|_| None), "cannot read spume.json"),
        (open(".wgsl", &|_| None), "cannot read pass_000_"),
        (open(".wgsl", &replaced("fn ", "fn x")), ".wgsl is damaged: it has been cut short or changed"),
        (open(".bin", &half), ".bin is damaged"),
    ] {
        let message = outcome.expect_err(cause);
        assert!(message.contains(cause), "no `{cause}` in: {message}");
    }
    let from_windows = |bytes: &[u8]| {
        Some(format!("\u{feff}{}", str::from_utf8(bytes).unwrap().replace('\n', "\r\n")).into())
    };
    assert_eq!([open(".json", &from_windows), open(".wgsl", &from_windows)], [Ok(()), Ok(())]);

    fs::remove_file(folder.path("sea").join(files.keys().find(|name| name.ends_with(".wgsl")).unwrap()))
        .unwrap();
    folder.run("render sea -o a.png").fails(1, &["sea: cannot read pass_000_"]);
    folder.run("render files -o a.png").fails(1, &["files: cannot read spume.json"]);
}

#[test]
fn an_export_for_the_web_names_the_node_that_is_over_webgpus_limits() {
    let folder = Folder::new();
    let names = ["a", "b", "c", "d", "e"];
    let textures = names.map(|name| format!(r#""{name}": (format: r32float, size: 1)"#)).join(", ");
    let stores = names.map(|name| format!("textureStore(write::{name}, vec2u(), vec4f(1.0));")).concat();
    folder.node(
        "wide",
        &format!(r#"outputs: [(name: "value", type: "Float")], body: Passes(shader: "wide.wgsl", textures: {{{textures}}}, derive: [Dispatch(entry: "fill", threads: 1)])"#),
        &format!("@compute @workgroup_size(1) fn fill() {{ {stores} }} fn out_value(p: Point) -> f32 {{ return textureLoad(read::a, vec2u(), 0).x; }}"),
    );
    folder.graph("", r#""five": (kind: "wide")"#);
    folder.run("export graph.ron -o sea").fails(1, &["nothing to export"]);
    folder
        .run("export graph.ron -o sea --output five.value --target web")
        .fails(1, &["node `five`", "5 textures to write, over the limit of 4"]);
    assert!(!folder.path("sea").exists());
    let gpu = Gpu::new();
    let refusal = spume_runtime::Player::new(&gpu.device, &gpu.queue, &folder.export("--output five.value"))
        .unwrap_err();
    assert!(refusal.to_string().contains("node `five`, pass `fill`"), "{refusal}");
}

#[test]
fn a_value_that_chooses_a_nodes_shaders_is_refused_by_a_player_and_recompiled_by_the_tool() {
    let manifest = r#"inputs: [(name: "a", type: "Float", default: 2.0), (name: "b", type: "Float", default: 1.0)],
        // Nothing asks for given::b.
        outputs: [(name: "value", type: "Float")], body: Function("switch.wgsl")"#;
    let shader = "// Nothing asks for given::b.
        @if(given::a) fn evaluate(p: Point, in: Inputs) -> Outputs { return Outputs(in.a); }
        @if(!given::a) fn evaluate(p: Point, in: Inputs) -> Outputs { return Outputs(-in.b); }";
    for spelling in ["given::a", "given :: a"] {
        let folder = Folder::new();
        folder.node("switch", manifest, &shader.replace("given::a", spelling));
        let mut sea = folder.open("", r#""n": (kind: "switch")"#);
        assert_eq!(sea.values("n.value", 0.0, ORIGIN), [-1.0]);
        assert_eq!(sea.set("n.a", 5).values("n.value", 0.0, ORIGIN), [5.0]);
        folder.export("--output n.value");
        folder.run("sample sea n.value --set n.a=5").fails(1, &["`n.a`", "export again"]);
        assert!(folder.run("sample sea n.value --at 0,0 --set n.b=3").succeeds().trim_end().ends_with(",-3"));
    }
}

#[test]
fn a_game_with_a_small_stack_can_load_a_deep_shader() {
    let folder = Folder::new();
    let sum = vec!["p.rest.x"; 3000].join(" + ");
    let shader = format!("fn evaluate(p: Point, in: Inputs) -> Outputs {{ return Outputs({sum}); }}");
    folder.node("deep", r#"outputs: [(name: "value", type: "Float")], body: Function("deep.wgsl")"#, &shader);
    folder.graph("", r#""n": (kind: "deep")"#);
    let (export, gpu) = (folder.export("--output n.value"), Gpu::new());
    // That of a main thread on Windows.
    let loading = std::thread::Builder::new().stack_size(1 << 20).spawn(move || gpu.play(&export));
    assert_eq!(loading.unwrap().join().unwrap().values("n.value", &[[2.0, 0.0]]), [6000.0]);
}

/// Never change the files in `tests/export_version_1/`.
#[test]
fn an_export_of_format_version_1_still_plays_from_its_warm_start() {
    let export = Export::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/export_version_1/sea")).unwrap();
    let mut game = Gpu::new().play(&export);
    assert_eq!(game.player.seconds(), 2.0);
    assert_eq!(game.values("total.value", ORIGIN), [120.0]);
    game.player.set("rate", 2.0).unwrap();
    assert_eq!(game.catch_up(2.5).values("total.value", ORIGIN), [120.0 + 1.0 + 29.0 * 2.0]);
    let points = line(1.0, 2.0, 16);
    assert_all_near(
        &game.values("wave.waves", &points),
        &exact(&points, |x, _| 0.5 * phase(x, 2.5).cos()),
        1e-4,
        "the wave",
    );
    let baked = exact(&points, |x, _| 0.5 * (std::f64::consts::TAU * (x / 32.0 - 0.25)).cos());
    assert_all_near(
        &game.catch_up(5.0).values("book.waves", &points),
        &baked,
        2e-3,
        "the baked wave, one loop on",
    );
    game.player.set_viewport(8, 4).unwrap();
    assert!(
        game.picture(spume_runtime::Picture::Display)
            .chunks(4)
            .any(|pixel| pixel[0] > 100 && pixel[3] == 255)
    );
}
