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
