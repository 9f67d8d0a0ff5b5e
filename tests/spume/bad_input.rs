//! Each fault gets a message that names its place and its cause.

use crate::own_nodes::write_fade;
use crate::support::*;

#[track_caller]
pub fn assert_refused(folder: &Folder, nodes: &str, phrases: &[&str]) {
    folder.graph("", nodes);
    folder.run("check graph.ron").fails(1, phrases);
}

#[test]
fn faults_in_a_graph() {
    let sea = |rest: &str| format!(r#""sea": (kind: "spectrum", {rest})"#);
    let cases: [(String, &[&str]); 17] = [
        (r#""sea": (kind: "spectrum" at: (0, 0))"#.into(), &["graph.ron:2:", "comma"]),
        (r#""sea": (kind: "spectrm")"#.into(), &["graph.ron:2:15", "node `sea`", "did you mean `spectrum`?"]),
        (sea("valuse: {}"), &["graph.ron:2:", "did you mean `values`?"]),
        (
            sea(r#"values: {"wind_sped": 3}"#),
            &["node `sea`, input `wind_sped`", "did you mean `wind_speed`?"],
        ),
        (sea(r#"values: {"wind_speed": -3}"#), &["input `wind_speed`", "limits, 0 to 100 m/s"]),
        (sea(r#"values: {"wind_speed": "high"}"#), &["expected a number"]),
        (sea(r#"values: {"wind_speed": 1e99}"#), &["graph.ron:2:", "not finite"]),
        (sea(r#"values: {"seed": 1, "seed": 2}"#), &["`seed` is given twice"]),
        (sea(r#"values: {"resolution": 100}"#), &["64, 128, 256, 512, 1024"]),
        (sea(r#"values: {"model": "jonswop"}"#), &["did you mean `jonswap`?"]),
        (sea(r#"values: {"model": "C:\maps"}"#), &["backslash"]),
        (sea(r#"wires: {"depth": "see.wind"}"#), &["no node `see`"]),
        (sea("") + r#", "a": (kind: "add", wires: {"a": "sea.wnd"})"#, &["did you mean `wind`?"]),
        (
            sea("") + r#", "a": (kind: "add", wires: {"a": "sea.waves"})"#,
            &["node `a`, input `a`", "is Waves"],
        ),
        (
            sea("") + r#", "f": (kind: "jacobian_foam", wires: {"bias": "sea.wind"})"#,
            &["takes Float", "is Vec2"],
        ),
        (
            sea(r#"wires: {"cascades": "a.value"}"#) + r#", "a": (kind: "add")"#,
            &["static input takes no wire"],
        ),
        (
            sea(r#"wires: {"depth": "a.value"}"#) + r#", "a": (kind: "add", wires: {"b": "sea.coverage"})"#,
            &["cycle through `a`, `sea`", "`a.b`"],
        ),
    ];
    let folder = Folder::new();
    cases.iter().for_each(|(nodes, phrases)| assert_refused(&folder, nodes, phrases));
}

#[test]
fn one_check_reports_every_fault() {
    let nodes = r#""a": (kind: "ad"), "b": (kind: "add", values: {"c": 1}), "c": (kind: "expression", values: {"code": "a +"})"#;
    assert_refused(&Folder::new(), nodes, &["no node kind `ad`", "input `c`", "node `c`, input `code`"]);
}

#[test]
fn faults_in_a_whole_file() {
    let folder = Folder::new();
    let check = |contents: &[u8], phrases: &[&str]| {
        folder.write("graph.ron", contents);
        folder.run("check graph.ron").fails(1, phrases);
    };
    check(b"(version: 2, novelty: 1, nodes: {})", &["graph.ron:1:11", "version 2", "update Spume"]);
    check(b"(nodes: {})", &["version"]);
    check(b"", &["graph.ron"]);
    check(b"\xff\xfe(\0v\0", &["graph.ron", "UTF-8"]);
    check(
        format!("(version: 1, nodes: {{}}, scene: {{\"a\": {}", "[".repeat(100_000)).as_bytes(),
        &["graph.ron"],
    );
    check(br#"(version: 1, nodes: {}, scene: {"sealevel": 1})"#, &["did you mean `sea_level`?"]);
    folder.run("check missing.ron").fails(1, &["cannot read missing.ron"]);
    folder.run("check open_ocaen").fails(1, &["did you mean `open_ocean`?"]);
    folder.run("check open_ocean --set see.wind_speed=3").fails(1, &["no node `see`"]);
}

#[test]
fn faults_in_a_shader_are_shown_at_the_authors_line_and_column() {
    let folder = Folder::new();
    write_fade(&folder);
    let evaluate = |body: &str| format!("fn evaluate(p: Point, in: Inputs) -> Outputs {{\n    {body}\n}}");
    let cases: [(String, &[&str]); 8] = [
        (evaluate("return in.foam * 2.0;"), &["fade.wgsl:2:", "made as Outputs(foam: Float)"]),
        (evaluate("return Outputs(in.foam +);"), &["fade.wgsl:2:29"]),
        (evaluate("return Outputs(in.faom);"), &["fade.wgsl:2:23", "faom"]),
        (evaluate("return Outputs(lenght(p.rest));"), &["fade.wgsl:2:20", "lenght"]),
        (evaluate("return Outputs(input::raech(p));"), &["fade.wgsl:2:20", "did you mean `reach`?"]),
        (evaluate("return Outputs(1.0);") + "\nfn unused() -> f32 { return vec2f(); }", &["fade.wgsl:4:"]),
        (
            format!("import package::gone::x;\n{}", evaluate("return Outputs(x);")),
            &["fade.wgsl:1:", "gone.wgsl"],
        ),
        ("fn evalute() {}".into(), &["nothing in", "supplies the output `foam`"]),
    ];
    for (shader, phrases) in cases {
        folder.write("shaders/fade.wgsl", shader);
        assert_refused(&folder, r#""f": (kind: "fade")"#, phrases);
    }
}

#[test]
fn faults_in_a_manifest() {
    let folder = Folder::new();
    let cases: [(&str, &[&str]); 4] = [
        (r#"(name: "filter", type: "Float")"#, &["own.ron:1:", "WGSL reserves", "try `filter_value`"]),
        (r#"(name: "x", type: "Wave")"#, &["own.ron:1:", "did you mean `Waves`?"]),
        (r#"(name: "x", type: "Float", default: 2, limits: (0, 1))"#, &["input `x`", "outside the limits"]),
        (r#"(name: "x", type: "Float"), (name: "x", type: "Float")"#, &["declared twice"]),
    ];
    for (inputs, phrases) in cases {
        folder.node("own", &format!(r#"inputs: [{inputs}], body: Function("own.wgsl")"#), "");
        assert_refused(&folder, r#""n": (kind: "own")"#, phrases);
    }
}

#[test]
fn code_that_is_more_than_one_expression_is_refused() {
    let nodes = r#""e": (kind: "expression", values: {"code": "a; b"})"#;
    assert_refused(&Folder::new(), nodes, &["node `e`, input `code`", "only one expression"]);
}

#[test]
fn a_failed_run_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.graph("", r#""a": (kind: "add")"#);
    let old = folder.write("out.csv", "old");
    folder.run("sample graph.ron a.value --time 0,1e20 -o out.csv").fails(1, &["outside the limit"]);
    assert_eq!(std::fs::read_to_string(old).unwrap(), "old");
    folder.run("sample graph.ron a.value -o out.csv/a.csv").fails(1, &["cannot write out.csv/a.csv"]);
}

#[test]
fn what_a_gpu_would_refuse_is_found_by_check_even_where_nothing_reads_it() {
    let folder = Folder::new();
    let manifest = r#"outputs: [(name: "value", type: "Float")], body: Passes(shader: "own.wgsl",
        textures: {"map": (format: r32float, size: 8)}, derive: [Dispatch(entry: "fill", threads: 1)])"#;
    for (side, value, phrases) in [
        (1, "fwidth(p.rest.x)", &["own.wgsl:2:", "p.footprint"]),
        (
            1,
            "textureSampleLevel(read::map, engine::clamp_sampler, p.rest, 0.0).x",
            &["own.ron:2:", "filter r32float"],
        ),
        (32, "0.0", &["node `n`", "limit of 256"]),
    ] {
        let fill = format!(
            "@compute @workgroup_size({side}, {side}) fn fill() {{ textureStore(write::map, vec2u(), vec4f()); }}"
        );
        folder.node("own", manifest, &format!("{fill}\nfn out_value(p: Point) -> f32 {{ return {value}; }}"));
        assert_refused(&folder, r#""n": (kind: "own")"#, phrases);
    }
    assert_refused(
        &folder,
        r#""t": (kind: "trail", wires: {"source": "t.value"})"#,
        &["cycle", "graph.ron:2:"],
    );
}
