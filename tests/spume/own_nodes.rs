//! What a user's library can do with no change to the Rust.

use crate::support::*;

pub fn write_fade(folder: &Folder) {
    folder.node(
        "fade",
        r#"title: "Fade", doc: "Fades foam with distance from the origin.",
        inputs: [
            (name: "foam", type: "Float", default: 0.0),
            (name: "reach", type: "Float", default: 40.0, range: (1.0, 500.0), unit: "m", doc: "Where foam ends."),
        ],
        outputs: [(name: "foam", type: "Float")],
        body: Function("fade.wgsl")"#,
        "fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(in.foam * saturate(1.0 - length(p.world.xz) / in.reach));
}",
    );
}

#[test]
fn a_function_node_reads_values_and_wires_at_each_point() {
    let folder = Folder::new();
    write_fade(&folder);
    let mut sea = folder.open(
        "",
        r#""x": (kind: "expression", values: {"code": "p.rest.x"}), "f": (kind: "FADE", wires: {"foam": "x.value"})"#,
    );
    let points = [[10.0, 0.0], [-12.0, 16.0], [50.0, 0.0]];
    assert_all_near(&sea.values("f.foam", 0.0, &points), &[7.5, -6.0, 0.0], 1e-5, "at the default");
    assert_all_near(
        &sea.set("f.reach", 1000).values("f.foam", 0.0, &points),
        &[9.9, -11.76, 47.5],
        1e-4,
        "past the slider",
    );
}

#[test]
fn a_float_widens_and_any_takes_the_widest_type() {
    let mut sea = Sea::new(
        "",
        r##""tint": (kind: "multiply", values: {"a": "#ff8000"}, wires: {"b": "x.value"}),
        "x": (kind: "expression", values: {"code": "p.rest.x"}),
        "floor": (kind: "maximum", values: {"b": 0.1}, wires: {"a": "tint.value"}),
        "pick": (kind: "expression", values: {"code": "a.bgr + b", "b": [1, 2, 3], "result": "vec3"}, wires: {"a": "floor.value"})"##,
    );
    let columns = sea.columns("pick.value", ["value_0", "value_1", "value_2"], 0.0, &[[2.0, 0.0]]);
    // sRGB 0x80 is 0.21586 of white.
    assert_all_near(&columns.concat(), &[1.1, 2.43172, 5.0], 1e-4, "the colour");
}

#[test]
fn two_nodes_may_use_the_same_helper_names() {
    let folder = Folder::new();
    for (kind, number) in [("two", 2), ("three", 3)] {
        folder.node(
            kind,
            &format!(r#"inputs: [(name: "x", type: "Float", default: 1)], outputs: [(name: "y", type: "Float")], body: Function("{kind}.wgsl")"#),
            &format!("const K = {number}.0; fn helper(x: f32) -> f32 {{ return K * x; }}
                fn evaluate(p: Point, in: Inputs) -> Outputs {{ return Outputs(helper(in.x)); }}"),
        );
    }
    let mut sea = folder.open("", r#""a": (kind: "two"), "b": (kind: "three", wires: {"x": "a.y"})"#);
    assert_eq!(sea.values("b.y", 0.0, &[[0.0; 2]]), [6.0]);
}

#[test]
fn a_library_can_declare_a_type_that_is_a_list() {
    let folder = Folder::new();
    folder.write(
        "nodes/types/Buoys.ron",
        r#"(version: 1, shader: "buoys.wgsl", functions: ["count", "buoy"])"#,
    );
    folder.write(
        "shaders/buoys.wgsl",
        "struct Buoy { at: vec2f, radius: f32 }
        fn count() -> u32 { return 0u; }
        fn buoy(index: u32) -> Buoy { return Buoy(); }",
    );
    folder.node(
        "buoy",
        r#"inputs: [(name: "buoys", type: "Buoys"), (name: "at", type: "Vec2", varies: Uniform), (name: "radius", type: "Float", varies: Uniform)],
        outputs: [(name: "buoys", type: "Buoys")], body: Function("buoy.wgsl")"#,
        "import package::buoys::Buoy;
        fn out_buoys_count() -> u32 { return input::buoys::count() + 1u; }
        fn out_buoys_buoy(index: u32) -> Buoy {
            if index < input::buoys::count() { return input::buoys::buoy(index); }
            return Buoy(input::at(), input::radius());
        }",
    );
    folder.node(
        "clearance",
        r#"inputs: [(name: "buoys", type: "Buoys")], outputs: [(name: "metres", type: "Float")], body: Function("clearance.wgsl")"#,
        "fn evaluate(p: Point, in: Inputs) -> Outputs {
            var nearest = 100.0;
            for (var index = 0u; index < input::buoys::count(); index++) {
                let buoy = input::buoys::buoy(index);
                nearest = min(nearest, distance(p.rest, buoy.at) - buoy.radius);
            }
            return Outputs(nearest);
        }",
    );
    let mut sea = folder.open(
        "",
        r#""red": (kind: "buoy", values: {"at": (3, 4), "radius": 1}),
        "green": (kind: "buoy", values: {"at": (20, 0), "radius": 2}, wires: {"buoys": "red.buoys"}),
        "clear": (kind: "clearance", wires: {"buoys": "green.buoys"}), "empty": (kind: "clearance")"#,
    );
    assert_all_near(
        &sea.values("clear.metres", 0.0, &[[0.0, 0.0], [25.0, 0.0]]),
        &[4.0, 3.0],
        1e-5,
        "clearance",
    );
    assert_eq!(sea.values("empty.metres", 0.0, &[[0.0; 2]]), [100.0]);
}

#[test]
fn the_first_library_with_a_kind_wins() {
    let folder = Folder::new();
    for (library, number) in [("first/", 1), ("second/", 2), ("graphs/", 3), ("", 4)] {
        let manifest =
            r#"(version: 1, outputs: [(name: "value", type: "Float")], body: Function("own.wgsl"))"#;
        folder.write(&format!("{library}nodes/add.ron"), manifest);
        folder.write(
            &format!("{library}shaders/own.wgsl"),
            format!("fn out_value(p: Point) -> f32 {{ return {number}.0; }}"),
        );
    }
    folder.write("graphs/g.ron", r#"(version: 1, nodes: {"n": (kind: "add")})"#);
    let value = |flags: &str| folder.run(&format!("sample graphs/g.ron n.value {flags}")).succeeds();
    assert!(value("--library first --library second").ends_with(",1\n"));
    assert!(value("--library second").ends_with(",2\n"));
    assert!(value("").ends_with(",3\n"));
    std::fs::remove_dir_all(folder.path("graphs/nodes")).unwrap();
    assert!(value("").ends_with(",4\n"));
}

#[test]
fn small_constants_and_members_of_inputs_keep_their_values() {
    let folder = Folder::new();
    folder.write(
        "nodes/small.ron",
        r#"(version: 1, outputs: [(name: "value", type: "Float")],
            body: Passes(shader: "small.wgsl", constants: {"BARE": 0.00001, "QUOTED": "2e-5+1e-5"}))"#,
    );
    folder.write(
        "shaders/small.wgsl",
        "fn out_value(p: Point) -> f32 { return 1e5 * (node::BARE + node::QUOTED); }",
    );
    let nodes = r#""small": (kind: "small"), "twice": (kind: "expression", wires: {"a": "small.value"}, values: {"code": "2.0 * in.a"})"#;
    assert_all_near(&folder.open("", nodes).values("twice.value", 0.0, ORIGIN), &[8.0], 1e-5, "the sum");
}

#[test]
fn a_constant_from_a_float_divides_as_one_and_still_serves_as_a_size() {
    let folder = Folder::new();
    let write = |shader: &str| {
        let manifest = r#"inputs: [
                (name: "n", type: "Float", varies: Static, default: 4), (name: "count", type: "Int", varies: Static, default: 8)],
            outputs: [(name: "value", type: "Color")],
            body: Passes(shader: "own.wgsl", constants: {"K": "n", "TWICE": "2 * K", "TYPED": "8.0", "HALF": "count / 2"})"#;
        folder.node("own", manifest, shader);
        folder.open("", r#""n": (kind: "own")"#)
    };
    let columns = |sea: &mut Sea| {
        sea.columns("n.value", ["value_0", "value_1", "value_2", "value_3"], 0.0, ORIGIN).concat()
    };
    let mut sea = write(
        "const K = node::K;
        fn out_value(p: Point) -> vec4f { return vec4f(1 / K, node::TWICE / 16, 1 / node::TYPED, f32(node::HALF / 3)); }",
    );
    assert_eq!(columns(&mut sea), [0.25, 0.5, 0.125, 1.0]);
    assert_eq!(columns(sea.set("n.n", 0.5)), [2.0, 0.0625, 0.125, 1.0]);

    let mut sea = write(
        "fn out_value(p: Point) -> vec4f {
            var parts: array<f32, (node::K + 2) / 3>;
            var count = 0.0;
            for (var index = 0u; index < node::K; index++) { count += 1.0; }
            parts[node::K / 3] = 1 / node::K;
            return vec4f(parts[1], count, f32(7 % node::K), 1 / node::HALF);
        }",
    );
    assert_eq!(columns(&mut sea), [0.25, 4.0, 3.0, 0.25]);
}

#[test]
fn a_group_finds_its_own_librarys_kinds_first() {
    let folder = Folder::new();
    for (library, number) in [("shelf/", 1), ("work/shot/", 10)] {
        let manifest =
            r#"(version: 1, outputs: [(name: "value", type: "Float")], body: Function("part.wgsl"))"#;
        folder.write(&format!("{library}nodes/part.ron"), manifest);
        folder.write(
            &format!("{library}shaders/part.wgsl"),
            format!("fn out_value(p: Point) -> f32 {{ return {number}.0; }}"),
        );
    }
    let wrapping = |kind: &str| {
        format!(
            r#"(version: 1, nodes: {{"n": (kind: "{kind}"), "value": (kind: "graph_output", wires: {{"value": "n.value"}})}})"#
        )
    };
    folder.write("shelf/graphs/inner.ron", wrapping("part"));
    folder.write("shelf/graphs/outer.ron", wrapping("inner"));
    // The shot's `inner` holds the shelf's `outer`, which holds another `inner`: that is no cycle.
    folder.write("work/shot/graphs/inner.ron", wrapping("outer"));
    // Nor does the shot's `feedback` reach into the built-in `trail`.
    folder.write("work/shot/graphs/feedback.ron", wrapping("part"));
    let nodes = r#""own": (kind: "part"), "group": (kind: "inner"), "trail": (kind: "trail"),
        "sum": (kind: "add", wires: {"a": "own.value", "b": "group.value"})"#;
    let graph = folder.write("work/shot/g.ron", format!("(version: 1, nodes: {{{nodes}}})"));
    let libraries = ["work/shot", "shelf"].map(|name| folder.path(name));
    assert_eq!(Sea::of(Ocean::open(graph, &libraries).unwrap()).values("sum.value", 0.0, ORIGIN), [11.0]);
}

#[test]
fn a_projects_namesake_of_a_built_in_stays_out_of_a_librarys_group() {
    let folder = Folder::new();
    folder.node(
        "add",
        r#"outputs: [(name: "value", type: "Float")], body: Function("add.wgsl")"#,
        "fn out_value(p: Point) -> f32 { return 99.0; }",
    );
    let group = r#"(version: 1, nodes: {"n": (kind: "add"), "value": (kind: "graph_output", wires: {"value": "n.value"})})"#;
    folder.write("shelf/graphs/theirs.ron", group);
    folder.write("graphs/ours.ron", group);
    let graph = folder.graph("", r#""theirs": (kind: "theirs"), "ours": (kind: "ours")"#);
    let mut sea = Sea::of(Ocean::open(graph, &[folder.path("shelf")]).unwrap());
    assert_eq!(["theirs.value", "ours.value"].map(|output| sea.values(output, 0.0, ORIGIN)[0]), [0.0, 99.0]);
}

#[test]
fn any_input_that_resets_starts_the_state_afresh() {
    let folder = Folder::new();
    let resetting =
        [("file", "File"), ("code", "Code"), ("curve", "Curve"), ("ramp", "Ramp"), ("label", "Text")];
    let inputs =
        resetting.map(|(name, of)| format!(r#"(name: "{name}", type: "{of}", resets: true),"#)).concat();
    folder.node(
        "total",
        &format!(
            r#"inputs: [{inputs} (name: "step", type: "Float", varies: Uniform, default: 1)], outputs: [(name: "value", type: "Float")],
            body: Passes(shader: "total.wgsl", buffers: {{"sum": (element: "f32")}}, tick: [Dispatch(entry: "add", threads: 1)])"#
        ),
        "@compute @workgroup_size(1) fn add() { write::sum += input::step(); }
        fn out_value(p: Point) -> f32 { return read::sum; }",
    );
    let mut sea = folder.open("", r#""n": (kind: "total", values: {"file": "a.bin", "code": "1.0"})"#);
    assert_eq!(sea.values("n.value", 1.0, ORIGIN), [60.0]);
    let changes = ["b.bin", "2.0", "[(0, 3), (1, 4)]", "[(0, (1, 0, 0)), (1, (0, 1, 0))]", "new"];
    // The total is 60 times the new step only if the node has run again from the start.
    for (((name, _), value), step) in resetting.into_iter().zip(changes).zip(2..) {
        let before = sea.values("n.value", 1.0, ORIGIN);
        assert_eq!(sea.set("n.step", step).values("n.value", 1.0, ORIGIN), before);
        assert_eq!(
            sea.set(&format!("n.{name}"), value).values("n.value", 1.0, ORIGIN),
            [60.0 * f64::from(step)],
            "{name}"
        );
    }
}

#[test]
fn an_indirect_dispatch_knows_its_size_and_is_skipped_past_the_limit() {
    let folder = Folder::new();
    folder.node(
        "own",
        r#"inputs: [(name: "count", type: "Int", default: 3)], outputs: [(name: "value", type: "Float")],
        body: Passes(shader: "own.wgsl", buffers: {"groups": (element: "u32", count: 3), "sum": (element: "atomic<u32>"), "total": (element: "f32")},
            derive: [Dispatch(entry: "size", threads: 1), Clear("sum"), DispatchIndirect(entry: "add", groups: "groups"), Dispatch(entry: "show", threads: 1)])"#,
        "@compute @workgroup_size(1) fn size() { write::groups[0] = 1u; write::groups[1] = u32(input::count()); write::groups[2] = 1u; }
        @compute @workgroup_size(1) fn add(@builtin(num_workgroups) groups: vec3u) { atomicAdd(&write::sum, groups.y); }
        @compute @workgroup_size(1) fn show() { write::total = f32(atomicLoad(&write::sum)); }
        fn out_value(p: Point) -> f32 { return read::total; }",
    );
    folder.graph("", r#""n": (kind: "own")"#);
    let run = folder.run("sample graph.ron n.value");
    assert!(run.out.ends_with(",9\n") && !run.errors.contains("warning"), "{}{}", run.out, run.errors);
    let run = folder.run("sample graph.ron n.value --set n.count=65536");
    run.fails(0, &["node `n`, pass `add`: it was skipped", "65535"]);
    assert!(run.out.ends_with(",0\n"), "{}", run.out);
}

#[test]
fn a_sea_whose_wind_is_a_wired_constant_is_the_same_after_an_edit_as_afresh() {
    let nodes = |wind: u32| {
        format!(
            r#""wind": (kind: "constant", values: {{"value": {wind}}}),
            "sea": (kind: "spectrum", values: {{"resolution": 64, "fetch_km": 500}}, wires: {{"wind_speed": "wind.value"}})"#
        )
    };
    let points = line(0.0, 37.0, 8);
    let mut edited = Sea::new("", &nodes(15));
    edited.values("sea.waves", 0.1, &points);
    assert_eq!(
        edited.set("wind.value", 17).values("sea.waves", 0.1, &points),
        Sea::new("", &nodes(17)).values("sea.waves", 0.1, &points)
    );
}

#[test]
fn manifests_share_a_part_and_a_fault_in_it_is_shown_there() {
    let folder = Folder::new();
    let part = r#"(version: 1, inputs: [(name: "a", type: "Float", default: 2.0), (name: "b", type: "Float", default: 3.0)],
        outputs: [(name: "value", type: "Float")], buffers: {"kept": (element: "f32")}, derive: [Dispatch(entry: "first", threads: 1)])"#;
    folder.write("nodes/parts/pair.ron", part);
    let shader = "@compute @workgroup_size(1) fn first() { write::kept = 10.0; }
        @compute @workgroup_size(1) fn second() { write::kept *= 10.0; }
        fn evaluate(p: Point, in: Inputs) -> Outputs { return Outputs(read::kept + in.a * in.b); }";
    folder.node("plain", r#"include: ["pair"], body: Function("plain.wgsl")"#, shader);
    folder.node(
        "more",
        r#"include: ["pair"], inputs: [(name: "a", type: "Float", default: 5.0)],
        body: Passes(shader: "more.wgsl", derive: [Dispatch(entry: "second", threads: 1)])"#,
        shader,
    );
    folder.run("new node copy --from more").succeeds();
    let mut sea =
        folder.open("", r#""plain": (kind: "plain"), "more": (kind: "more"), "copy": (kind: "copy")"#);
    assert_eq!(
        ["plain", "more", "copy"].map(|node| sea.values(&format!("{node}.value"), 0.0, ORIGIN)[0]),
        [16.0, 115.0, 115.0]
    );

    folder.write("nodes/parts/pair.ron", part.replace("first", "frist"));
    folder.run("check graph.ron").fails(1, &["parts/pair.ron:2", "has no `frist`"]);
    std::fs::remove_file(folder.path("nodes/parts/pair.ron")).unwrap();
    folder.run("check graph.ron").fails(1, &["plain.ron:1", "parts/pair.ron"]);
}
