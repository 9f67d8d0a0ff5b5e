//! A value that is not finite stays out of every node's state, and a warning names the input that brought it.

use serde_json::Value;

use crate::library::manifests;
use crate::support::*;

const WARNING: &str = "it was given a value that is not finite";

/// Infinite during ticks 4 and 5, and 0 otherwise.
const INFINITY: &str = "select(0.0, 1.0 / a, seconds() > 0.06 && seconds() < 0.09)";
const NAN: &str = "select(0.0, bitcast<f32>(0x7fc00000u + u32(a)), seconds() > 0.06 && seconds() < 0.09)";

/// The last row's values, after `time,x,z`.
fn last_values(csv: &str) -> Vec<f64> {
    csv.lines().last().unwrap().split(',').skip(3).map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_users_node_gets_zero_or_flat_water_in_its_place() {
    let folder = Folder::new();
    folder.node(
        "total",
        r#"inputs: [
            (name: "field", type: "Float", default: 7), (name: "pair", type: "Vec2", varies: Uniform, default: (0, 100)),
            (name: "limited", type: "Float", default: 1000, limits: (3, 10000)), (name: "waves", type: "Waves"),
            (name: "sound", type: "Float")],
        outputs: [(name: "value", type: "Color")],
        body: Passes(shader: "total.wgsl", buffers: {"sum": (element: "vec4f")}, tick: [Dispatch(entry: "add", threads: 1)])"#,
        "@compute @workgroup_size(1) fn add() {
            let p = point_at(vec2f(), 0.0);
            let in = inputs(p);
            write::sum += vec4f(in.field + in.sound, in.pair.y, in.limited, input::waves::surface(p).displacement.y);
        }
        fn out_value(p: Point) -> vec4f { return read::sum; }",
    );
    let nodes = r#""raised": (kind: "add", values: {"b": 1}, wires: {"a": "bad.value"}),
        "sea": (kind: "height_waves", wires: {"height": "raised.value"}),
        "zero": (kind: "constant", values: {"value": 0}),
        "n": (kind: "total", wires: {
            "field": "bad.value", "pair": "bad.value", "limited": "bad.value", "waves": "sea.waves", "sound": "zero.value"})"#;
    // Limits clamp an infinity. The sea is 1 m up in eight of the ten ticks, and flat in the others.
    for (code, limited) in [(NAN, 30.0), (INFINITY, 20_024.0)] {
        folder.graph("", &(formula("bad", code) + nodes));
        let run = folder.run("sample graph.ron n.value --time 0.17");
        for input in ["field", "pair", "limited", "waves"] {
            run.fails(0, &[&format!("warning: node `n`, input `{input}`: {WARNING}")]);
        }
        assert!(!run.errors.contains("`sound`"), "{}", run.errors);
        assert_eq!(last_values(&run.out), [0.0, 0.0, limited, 8.0]);
        assert!(!folder.run("sample graph.ron n.value --time 0.05").errors.contains(WARNING));
    }
}

#[test]
fn a_gust_of_infinity_leaves_whitewater_finite() {
    let folder = Folder::new();
    let nodes = r#""s": (kind: "gerstner", values: {"amplitude": 1.5, "wavelength": 10}),
        "n": (kind: "whitewater", values: {"resolution": 32, "max_particles": 2000, "size": 16},
            wires: {"waves": "s.waves", "wind": "gust.value"})"#;
    folder.graph("", &(formula("gust", INFINITY) + nodes));
    let run = folder.run("sample graph.ron n.particles --time 0.5");
    run.fails(0, &["node `n`, input `wind`", WARNING]);
    assert!(run.out.lines().count() > 100 && !run.out.contains("NaN") && !run.out.contains("inf"));
}

fn has_state(manifest: &Value) -> bool {
    ["init", "tick", "after_tick"].iter().any(|list| manifest["passes"][list] != Value::Array(Vec::new()))
}

#[test]
fn every_built_in_simulation_outlives_bad_values_on_all_of_its_wires() {
    let folder = Folder::new();
    let sources = formula("bad", NAN)
        + r#""sea": (kind: "gerstner", values: {"count": 2, "wavelength": 8}),
        "broken_sea": (kind: "scale_waves", wires: {"waves": "sea.waves", "scale": "one.value"}),
        "one": (kind: "add", values: {"b": 1}, wires: {"a": "bad.value"}),
        "ball": (kind: "sphere", wires: {"position": "bad.value"}),"#;
    let stateful: Vec<_> = manifests(&folder).into_iter().filter(has_state).collect();
    assert!(stateful.len() >= 6);
    for manifest in stateful {
        let (mut values, mut wires) = (String::new(), String::new());
        for input in manifest["inputs"].as_array().unwrap() {
            let (name, is_static) = (&input["name"], input["varies"] == "Static");
            match input["type"].as_str().unwrap() {
                "Int" if is_static => {
                    values += &format!("{name}: {},", input["choices"].get(0).unwrap_or(&input["range"][0]))
                }
                "Float" if is_static && name == "particle_radius" => values += &format!("{name}: 0.2,"),
                "Waves" => wires += &format!(r#"{name}: "broken_sea.waves","#),
                "Bodies" => wires += &format!(r#"{name}: "ball.bodies","#),
                "Float" | "Vec2" | "Vec3" | "Any" if !is_static => {
                    wires += &format!(r#"{name}: "one.value","#)
                }
                _ => {}
            }
        }
        let kind = &manifest["kind"];
        let node = format!(r#""n": (kind: {kind}, values: {{{values}}}, wires: {{{wires}}})"#);
        let mut sea = folder.open("", &(sources.clone() + &node));
        for output in manifest["outputs"].as_array().unwrap() {
            let output = format!("n.{}", output["name"].as_str().unwrap());
            let samples = sea.ocean.sample(&output, 0.2, &square([0.0; 2], 1.0, 3)).unwrap();
            let mut values = samples.columns().iter().flat_map(|column| samples.column(column).unwrap());
            assert!(values.all(f32::is_finite), "{kind}: {output}");
        }
    }
}
