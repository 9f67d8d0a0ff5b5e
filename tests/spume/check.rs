//! `spume check` finds, with no GPU, what would later be refused or could not work.

use crate::bad_input::assert_refused;
use crate::support::*;

const NODE: &str = r#""n": (kind: "own")"#;
const OUTPUT: &str = r#"outputs: [(name: "value", type: "Float")]"#;

fn write_dispatch(folder: &Folder, declarations: &str, size: &str, body: &str) {
    let manifest = format!(
        r#"{OUTPUT}, body: Passes(shader: "own.wgsl", buffers: {{"o": (element: "f32")}}, derive: [Dispatch(entry: "go", threads: 1)])"#
    );
    let shader = format!(
        "{declarations}\n@compute @workgroup_size({size}) fn go() {{ {body} }}\nfn out_value(p: Point) -> f32 {{ return read::o; }}"
    );
    folder.node("own", &manifest, &shader);
}

#[test]
fn a_workgroup_that_is_too_deep_or_holds_too_much() {
    let folder = Folder::new();
    write_dispatch(&folder, "", "1, 1, 128", "write::o = 1.0;");
    assert_refused(&folder, NODE, &["node `n`, pass `go`", "128 along Z", "limit of 64"]);
    let halves =
        "var<workgroup> a: array<vec4f, 512>; var<workgroup> b: array<vec4f, 512>; var<workgroup> c: f32;";
    write_dispatch(&folder, halves, "1", "a[0].x = 1.0; b[0] = a[0]; c = b[0].x; write::o = c;");
    assert_refused(&folder, NODE, &["node `n`, pass `go`", "16400 bytes", "16 KiB"]);
    write_dispatch(&folder, halves, "1, 1, 64", "a[0].x = 1.0; b[0] = a[0]; write::o = b[0].x;");
    assert_eq!(folder.open("", NODE).values("n.value", 0.0, ORIGIN), [1.0]);
}

#[test]
fn limits_are_held_where_the_picture_does_not_reach() {
    let folder = Folder::new();
    let mut nodes = r#""sum0": (kind: "add"),"#.to_owned();
    for index in 0..33 {
        nodes += &format!(
            r#""c{index}": (kind: "cache"), "sum{}": (kind: "add", wires: {{"a": "sum{index}.value", "b": "c{index}.value"}}),"#,
            index + 1
        );
    }
    assert_refused(&folder, &nodes, &["node `sum33`", "when it is sampled", "over the limit of"]);
    nodes += r#""kept": (kind: "cache", wires: {"value": "sum33.value"})"#;
    assert_refused(&folder, &nodes, &["node `kept`, pass", "over the limit of"]);
}

#[test]
fn an_export_that_the_node_does_not_make() {
    let folder = Folder::new();
    let body = r#"inputs: [(name: "resolution", type: "Int", varies: Static, default: 8)], body: Passes(shader: "own.wgsl",
        textures: {"good": (format: rgba32float, size: 8), "half": (format: rgba16float, size: 8),
            "small": (format: rgba32float, size: 4), "unwritten": (format: rgba32float, size: 8)},
        derive: [Clear("good"), Clear("half"), Clear("small")])"#;
    for (export, phrase) in [
        (r#"Flipbook(maps: [(texture: "nope")])"#, "`nope` is exported, but is no texture"),
        (r#"Flipbook(maps: [(texture: "unwritten")])"#, "`unwritten` is exported"),
        (r#"Flipbook(maps: [(texture: "half")])"#, "not an rgba32float"),
        (r#"Flipbook(maps: [(texture: "small")])"#, "`resolution`"),
        (r#"Flipbook(maps: [(texture: "good")], height: "tall")"#, "`tall` is exported"),
        (r#"List(output: "drops")"#, "not one of the node's outputs"),
        (r#"Look(style: "own", textures: ["good"], figures: ("sums", []))"#, "`sums` is exported"),
    ] {
        folder.node("own", &format!("export: {export}, {body}"), "");
        assert_refused(&folder, NODE, &["node `n`", "own.ron:", phrase]);
    }
}

#[test]
fn what_a_bake_would_refuse_or_windows_could_not_hold() {
    let folder = Folder::new();
    assert_refused(
        &folder,
        r#""m": (kind: "bake_map", values: {"name": "a/b"})"#,
        &["will not do as a name"],
    );
    assert_refused(&folder, r#""m": (kind: "bake_map"), "M": (kind: "bake_map")"#, &["clashes"]);
    for (name, is_reserved) in
        [("CON", true), ("nul", true), ("Com3", true), ("common", false), ("com10", false)]
    {
        folder.graph("", &format!(r#""{name}": (kind: "bake_map")"#));
        let run = folder.run("check graph.ron");
        assert_eq!(
            run.errors.contains(&format!("Windows cannot have a file named `{name}.exr`")),
            is_reserved
        );
        run.succeeds();
    }
}

#[test]
fn a_resource_whose_steps_do_not_match_it_is_a_warning() {
    let folder = Folder::new();
    let body = r#"body: Passes(shader: "own.wgsl",
        textures: {"pair": (format: r32float, size: 8, paired: true), "chain": (format: r32float, size: 8, mips: true),
            "flat": (format: r32float, size: 8), "sound": (format: r32float, size: 8, paired: true, mips: true)},
        buffers: {"sums": (element: "f32", paired: true)},
        tick: [Mips("flat"), Repeat(2, [Swap("sound")]), Mips("sound")])"#;
    folder.node("own", body, "");
    folder.graph("", NODE);
    let run = folder.run("check graph.ron");
    run.fails(
        0,
        &[
            "`pair` is `paired` but has no `Swap`",
            "`sums` is `paired`",
            "`chain` has `mips` but no",
            "`flat` has a `Mips`",
        ],
    );
    assert_eq!(run.errors.matches("warning: node `n`").count(), 4);
}

#[test]
fn a_misspelt_member_is_offered_the_one_that_was_meant() {
    let folder = Folder::new();
    let manifest = r#"inputs: [(name: "reach", type: "Float", default: 1)], outputs: [(name: "value", type: "Float")],
        body: Function("own.wgsl")"#;
    folder.graph("", r#""n": (kind: "own")"#);
    for (typed, meant) in [("in.reech", "`reach`?"), ("p.footprnt", "`footprint`?")] {
        let shader = format!("fn evaluate(p: Point, in: Inputs) -> Outputs {{ return Outputs({typed}); }}");
        folder.node("own", manifest, &shader);
        folder.run("check graph.ron").fails(1, &["own.wgsl:1:", meant]);
    }
}

#[test]
fn a_long_chain_of_nodes_overflows_no_stack() {
    let folder = Folder::new();
    folder.node(
        "own",
        r#"inputs: [(name: "liquid", type: "Liquid")], outputs: [(name: "liquid", type: "Liquid")],
        body: Passes(shader: "own.wgsl", constants: {"CAPACITY": "liquid::CAPACITY + 1"})"#,
        "fn out_liquid_count() -> u32 { return input::liquid::count() + 1u; }",
    );
    let link =
        |index: usize| format!(r#""n{}": (kind: "own", wires: {{"liquid": "n{index}.liquid"}}),"#, index + 1);
    let chain: String = (0..9_000).map(link).collect();
    folder.graph(
        "",
        &format!(
            r#""n0": (kind: "own"), {chain} "w": (kind: "whitewater", wires: {{"liquid": "n9000.liquid"}})"#
        ),
    );
    folder.run("check graph.ron").fails(1, &["limit"]);
}

#[test]
fn text_in_another_encoding_or_with_a_decimal_comma_is_placed() {
    let folder = Folder::new();
    folder.write("graph.ron", b"(version: 1,\n// caf\xe9\nnodes: {})");
    folder.run("check graph.ron").fails(1, &["graph.ron:2:7", "not UTF-8"]);
    for number in ["1,5", "-12,25"] {
        let nodes = format!(r#""n": (kind: "constant", values: {{"value": {number}}})"#);
        assert_refused(&folder, &nodes, &["graph.ron:2:", &format!("`{number}` has a decimal comma")]);
    }
    folder.node(
        "own",
        r#"inputs: [(name: "x", type: "Float", default: 0,5, doc: "")], body: Function("own.wgsl")"#,
        "",
    );
    assert_refused(&folder, NODE, &["own.ron:1:", "`0,5` has a decimal comma"]);
    folder.run("check open_ocean --set sea.wind_speed=7,5").fails(1, &["with a point"]);
}

#[test]
fn a_damaged_frame_late_in_a_cache() {
    let folder = Folder::new();
    let header = "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\nend_header\n";
    for (frame, row) in ["1 2 3", "1 2 4", "1 2"].iter().enumerate() {
        folder.write(&format!("f{frame}.ply"), format!("{header}{row}\n"));
    }
    assert_refused(
        &folder,
        r#""n": (kind: "liquid_cache", values: {"file": "f#.ply"})"#,
        &["node `n`", "f2.ply"],
    );
}

fn write_draw(folder: &Folder, targets: &str, vertex_input: &str, result: &str) {
    let manifest = format!(
        r#"body: Passes(shader: "own.wgsl",
            textures: {{"a": (format: rgba16float, size: 8), "b": (format: rgba16float, size: 4)}},
            derive: [Draw(vertex: "corner", fragment: "paint", vertices: 3, instances: 1, targets: [{targets}])])"#
    );
    let shader = format!(
        "@vertex fn corner({vertex_input}) -> @builtin(position) vec4f {{ return vec4f(); }}
        @fragment fn paint() -> @location(0) {result} {{ return {result}(); }}"
    );
    folder.node("own", &manifest, &shader);
}

#[test]
fn a_draw_that_no_gpu_would_take() {
    let folder = Folder::new();
    for (targets, vertex_input, result, phrase) in [
        (r#""a", "b""#, "", "vec4f", "whose sizes differ"),
        (r#""a", "a""#, "", "vec4f", "`a` twice"),
        (r#""a""#, "@location(0) place: vec4f", "vec4f", "Location[0]"),
        (r#""a""#, "", "vec4u", "`corner`: Color state [0] is invalid"),
    ] {
        write_draw(&folder, targets, vertex_input, result);
        assert_refused(&folder, NODE, &["`corner`", phrase]);
    }
    write_draw(&folder, r#""a""#, "", "vec4f");
    folder.run("check graph.ron").succeeds();
}

#[test]
fn a_mistyped_kind_is_found_among_ten_thousand_other_graphs() {
    let folder = Folder::new();
    for index in 0..10_000 {
        folder.write(&format!("shot_{index}.ron"), "(version: 1, nodes: {})");
    }
    folder.write("ripples.ron", r#"(version: 1, nodes: {"out": (kind: "graph_output")})"#);
    assert_refused(&folder, r#""n": (kind: "riples")"#, &["did you mean `ripples`?"]);
}
