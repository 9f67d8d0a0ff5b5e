//! Each stated limit is refused by name, in a process that may not take over 2 GB.

use std::process::Command;

use crate::support::*;

#[track_caller]
fn assert_refused(folder: &Folder, nodes: &str, phrases: &[&str]) {
    folder.graph("", nodes);
    let mut capped = Command::new("sh");
    capped.args(["-c", r#"ulimit -v 2000000 && exec "$0" check graph.ron"#, env!("CARGO_BIN_EXE_spume")]);
    Run::of(capped.current_dir(folder.path(""))).fails(1, phrases);
}

/// A file that takes no room on the disk.
fn write_hollow(folder: &Folder, name: &str, bytes: u64) {
    std::fs::File::create(folder.write(name, "")).unwrap().set_len(bytes).unwrap();
}

#[test]
fn text_over_16_mebibytes() {
    let folder = Folder::new();
    for file in ["nodes/own.ron", "shaders/own.wgsl"] {
        folder.node("own", r#"outputs: [(name: "value", type: "Float")], body: Function("own.wgsl")"#, "");
        write_hollow(&folder, file, 1 << 33);
        assert_refused(&folder, r#""n": (kind: "own")"#, &[file, "16 MiB"]);
    }
    assert_refused(&folder, &" ".repeat(16 << 20), &["graph.ron", "16 MiB"]);
}

#[test]
fn too_many_nodes_and_graphs_too_deep() {
    let folder = Folder::new();
    let crowd: String = (0..100_000).map(|index| format!(r#""n{index}": (kind: "add"),"#)).collect();
    assert_refused(&folder, &crowd, &["limit of 10,000"]);
    for level in 0..40u32 {
        let uses =
            level.checked_sub(1).map(|inner| format!(r#""a": (kind: "g{inner}"), "b": (kind: "g{inner}")"#));
        folder.write(
            &format!("g{level}.ron"),
            format!(
                r#"(version: 1, nodes: {{"value": (kind: "graph_output"), {}}})"#,
                uses.unwrap_or_default()
            ),
        );
    }
    assert_refused(&folder, r#""n": (kind: "g30")"#, &["limit of 10,000"]);
    assert_refused(&folder, r#""n": (kind: "g39")"#, &["node `n`", "limit of 32"]);
}

#[test]
fn too_many_evaluations_of_one_node() {
    let blur = |index| format!(r#""b{}": (kind: "blur", wires: {{"value": "b{index}.value"}}),"#, index + 1);
    let blurs = r#""b0": (kind: "noise"),"#.to_owned() + &(0..40).map(blur).collect::<String>();
    assert_refused(&Folder::new(), &blurs, &["limit of 256", "needs a Cache"]);
}

#[test]
fn images_and_meshes_that_are_too_large() {
    let folder = Folder::new();
    // A TGA's header, for 60,000 pixels a side.
    folder.write("vast.tga", [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x60, 0xea, 0x60, 0xea, 32, 0]);
    write_hollow(&folder, "vast.r32", 4 * 32_768 * 32_768);
    for file in ["vast.tga", "vast.r32"] {
        assert_refused(
            &folder,
            &format!(r#""n": (kind: "heightmap", values: {{"file": "{file}"}})"#),
            &[file, "16,384 a side"],
        );
    }
    folder.write(
        "vast.obj",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\n".to_owned() + &format!("f{}\n", " 1 2 3".repeat(334)).repeat(5001),
    );
    assert_refused(
        &folder,
        r#""n": (kind: "mesh", values: {"file": "vast.obj"})"#,
        &["vast.obj", "5 million triangles"],
    );
}

#[test]
fn a_plan_that_no_gpu_could_hold_or_bind() {
    let folder = Folder::new();
    let body = r#"outputs: [(name: "value", type: "Float")],
        body: Passes(shader: "own.wgsl", buffers: {"all": (element: "vec4f", count: 1e9)}, derive: [Clear("all")])"#;
    folder.node("own", body, "fn out_value(p: Point) -> f32 { return read::all[0].x; }");
    assert_refused(&folder, r#""n": (kind: "own")"#, &["node `n`", "128 MiB"]);
    let link = |index| {
        format!(
            r#""c{index}": (kind: "cache"), "s{}": (kind: "add", wires: {{"a": "s{index}.value", "b": "c{index}.value"}}),"#,
            index + 1
        )
    };
    let sum = r#""s0": (kind: "add"), "shown": (kind: "graph_output", wires: {"value": "s33.value"}),"#
        .to_owned()
        + &(0..33).map(link).collect::<String>();
    assert_refused(&folder, &sum, &["limit of 32", "`c32`"]);
}
