//! `spume bake --target usd`, as OpenUSD reads it.

use serde_json::Value;

use crate::support::*;

const SCENE: &str = r#""sea_level": 1.5, "camera_position": (0, 9, 12), "camera_fov": 30, "camera_follow": "a \"crate\"\n@1""#;
const NODES: &str = r#""sea": (kind: "gerstner", values: {"count": 2, "wavelength": 8, "amplitude": 1.0}),
    "spray": (kind: "whitewater", wires: {"waves": "sea.waves"}, values: {"size": 12, "resolution": 32, "max_particles": 20000}),
    "a \"crate\"\n@1": (kind: "box", values: {"size": (4, 2, 1), "position": (0, 5, 0), "velocity": (4, 0, 0), "rotation": (90, 0, 0)}),
    "dinghy": (kind: "boat", wires: {"bodies": "a \"crate\"\n@1.bodies"}, values: {"position": (0, 0, 20)}),
    "wedge": (kind: "mesh", wires: {"bodies": "dinghy.bodies"},
        values: {"file": "wedge.obj", "position": (50, 0, 0), "scale": 2, "up_axis": "z", "bow": "z"}),
    "east": (kind: "expression", values: {"code": "saturate(0.5 + p.rest.x / 200.0)"}),
    "water": (kind: "toon_material", wires: {"waves": "sea.waves", "foam": "east.value", "particles": "spray.particles", "bodies": "wedge.bodies"}),"#;
const BAKE: &str = r#""patch": (kind: "bake_waves", wires: {"waves": "sea.waves", "foam": "east.value"},
    values: {"center": (3, -2), "size": (16, 16), "resolution": 16, "frames": 4, "seconds": 1})"#;

fn project(nodes: &str) -> Folder {
    let folder = Folder::new();
    folder.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 -3 0\nv 0 0 2\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
    folder.graph(SCENE, nodes);
    folder
}

fn read(folder: &Folder, seconds: f64) -> Value {
    let mut python = pipeline_tool("python");
    python
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/read_usd.py"))
        .arg(folder.path("out/spume.usda"));
    let run = Run::of(python.arg(seconds.to_string()));
    assert_eq!(run.errors, "");
    serde_json::from_str(&run.succeeds()).unwrap()
}

fn numbers(value: &Value) -> Vec<f64> {
    value
        .as_array()
        .map_or_else(|| vec![value.as_f64().unwrap()], |items| items.iter().flat_map(numbers).collect())
}

#[test]
#[ignore = "scripts/test-pipeline installs what it needs, and runs it"]
fn pipeline_a_stage_passes_the_validators_and_holds_what_sample_gives() {
    let folder = project(&format!("{NODES}{BAKE}"));
    folder.run("bake graph.ron -o out --target usd").succeeds();
    let stage = read(&folder, 0.5);
    assert!(stage["validators"].as_u64() > Some(20) && stage["end"] == 3.0);
    assert_eq!(stage["faults"], Value::Array(Vec::new()));
    let of = |prim: &str, name: &str| numbers(&stage["prims"][prim][name]);

    let mut sea = Sea::of(Ocean::open(folder.path("graph.ron"), &[]).unwrap());
    sea.ocean.set_focus(Some([3.0, -2.0])).unwrap();
    let grid = square([3.0, -2.0], 16.0, 16);
    let [dx, dy, dz] = sea.columns("sea.waves", ["dx", "dy", "dz"], 0.5, &grid);
    let moved = grid
        .iter()
        .enumerate()
        .flat_map(|(at, &[x, z])| [f64::from(x) + dx[at], 1.5 + dy[at], f64::from(z) + dz[at]]);
    assert_all_near(&of("patch", "points"), &Vec::from_iter(moved), 1e-5, "the surface");
    assert_all_near(&of("patch", "primvars:foam"), &exact(&grid, |x, _| 0.5 + x / 200.0), 1e-4, "its foam");
    // Anticlockwise from above.
    assert_eq!(of("patch", "faceVertexIndices")[..4], [0.0, 16.0, 17.0, 1.0]);

    let particles = sea.items("spray.particles", 0.5);
    assert!(particles.len() > 20, "{}", particles.len());
    assert_all_near(
        &of("whitewater", "points"),
        &Vec::from_iter(particles.iter().flat_map(|it| it.at.to_array())),
        1e-5,
        "the spray",
    );
    assert_all_near(
        &of("whitewater", "widths"),
        &Vec::from_iter(particles.iter().map(|it| 2.0 * it.size)),
        1e-4,
        "its widths",
    );
    assert_eq!(of("whitewater", "ids"), Vec::from_iter(particles.iter().map(|it| it.id as f64)));

    assert_eq!(stage["prims"]["a__crate___1"]["label"], "a \"crate\"\n@1");
    assert_all_near(&of("a__crate___1", "box"), &[1.5, 4.0, -2.0, 2.5, 6.0, 2.0], 1e-4, "the crate");
    assert_all_near(&of("dinghy", "box"), &[-2.5, -0.65, 19.05, 2.5, 0.65, 20.95], 0.08, "the dinghy");
    // The file's -Y is its bow, and its +Z its top. That leaves its +X to port.
    assert_all_near(&of("wedge", "box"), &[50.0, 0.0, -2.0, 56.0, 4.0, 0.0], 1e-3, "the wedge");
    assert_all_near(&of("camera", "view"), &[2.0, 9.0, 12.0, 0.0, -0.6, -0.8, 30.0], 1e-3, "the camera");

    // The validators can fail.
    std::fs::remove_file(folder.path("out/patch.0001.usda")).unwrap();
    let mut python = pipeline_tool("python");
    python
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/read_usd.py"))
        .arg(folder.path("out/spume.usda"))
        .arg("0");
    assert!(Run::of(&mut python).out.contains("patch.0001.usda"));
}

#[test]
fn a_stage_replaces_the_last_one_and_no_file_that_has_been_changed() {
    let folder = project(&format!(r#""sea": (kind: "gerstner"), "east": (kind: "add"), {BAKE}"#));
    let bake =
        |more: &str| folder.run(&format!("bake graph.ron -o out --target usd --set camera_follow= {more}"));
    bake("").succeeds();
    bake("--set patch.frames=2").succeeds();
    assert_eq!(
        ["0001", "0002"].map(|frame| folder.path(&format!("out/patch.{frame}.usda")).exists()),
        [true, false]
    );
    folder.write("out/spume.usda", "#usda 1.0\n");
    bake("").fails(1, &["spume.usda", "--force"]);
    bake("--range 0..2").fails(1, &["baked whole"]);
}
