//! `bake --function` gives what `sample` does, for every kind that needs no pass and for a user's own.

use std::fmt::Write;

use serde_json::json;

use super::godot::{Project, RENDERERS};
use super::hlsl::{COVER, Drawing, with_values};
use super::*;
use crate::library::manifests;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const POINTS: [[f32; 2]; 4] = [[0.3, 0.2], [-4.6, 2.9], [5.2, -3.7], [-1.4, -6.1]];
/// Of the value, or of 1.
const TOLERANCE: f64 = 1e-3;

/// It has a loop, a structure, a matrix, an array, bits, a store by variable indices, a division by 0, and names that other
/// languages keep for themselves.
const OWN_SHADER: &str = "
struct Ring { radius: f32, input: vec2f }
const STEPS = array(0.5, 0.25, -0.125);
fn out_value(p: Point) -> vec3f {
    var half = Ring(input::radius(), mat2x2f(0.8, 0.6, -0.6, 0.8) * p.rest);
    var float3 = f32(7 / i32(p.rest.x));
    var bins = array<vec3f, 3>();
    for (var step = 0u; step < 3u; step++) {
        if step == 1u && p.rest.x > 0.0 { continue; }
        float3 += STEPS[step] * cos(length(half.input) / half.radius);
        bins[step][2u - step] = half.radius;
        half.radius *= 0.5;
    }
    float3 += dot(bins[0] + 2.0 * bins[1] + 3.0 * bins[2], vec3f(1.0, 5.0, 7.0));
    return vec3f(float3, p.rest.x % 1.5, f32((u32(abs(p.rest.y) * 9.0) ^ 5u) >> 1u) + f32(i32(p.rest.x) % 3));
}";

/// The graph of the released samples, with a user's node, and with waves and bodies that need no pass.
struct Functions {
    folder: Folder,
    outputs: Vec<String>,
}

fn function_kinds() -> Vec<String> {
    let folders = fs::read_dir(format!("{ROOT}/nodes")).unwrap().map(|entry| entry.unwrap().path());
    let files = folders.flat_map(|path| match fs::read_dir(&path) {
        Ok(entries) => entries.map(|entry| entry.unwrap().path()).collect(),
        Err(_) => vec![path],
    });
    let functions = files.filter(|path| fs::read_to_string(path).unwrap().contains("body: Function"));
    functions.map(|path| path.file_stem().unwrap().display().to_string()).collect()
}

impl Functions {
    fn new() -> Self {
        let (folder, kinds) = (Folder::new(), function_kinds());
        copy_into(&folder, ".", &Path::new(ROOT).join("tests/released_samples"));
        copy_into(&folder, "../version_1/bake", &Path::new(ROOT).join("tests/version_1/bake"));
        let manifest = r#"inputs: [(name: "radius", type: "Float", default: 3.0, varies: Uniform)],
            outputs: [(name: "value", type: "Vec3")], body: Function("rings.wgsl")"#;
        folder.node("rings", manifest, OWN_SHADER);
        let (mut nodes, mut outputs) =
            (r#""rings": (kind: "rings"),"#.to_owned(), vec!["rings.value".to_owned()]);
        for manifest in
            manifests(&Folder::new()).iter().filter(|it| kinds.iter().any(|kind| it["kind"] == **kind))
        {
            for output in manifest["outputs"].as_array().unwrap() {
                let [kind, name] = [&manifest["kind"], &output["name"]].map(|it| it.as_str().unwrap());
                match output["type"].as_str().unwrap() {
                    "Sky" | "Particles" => {}
                    "Waves" => {
                        write!(
                            nodes,
                            r#""read_{kind}": (kind: "split_waves", wires: {{"waves": "{kind}.{name}"}}),"#
                        )
                        .unwrap();
                        outputs.extend(["displacement", "normal"].map(|part| format!("read_{kind}.{part}")));
                    }
                    _ => outputs.push(format!("{kind}.{name}")),
                }
            }
        }
        assert!(outputs.len() > 100);
        let graph = text_of(&folder.path(""), "every_kind.ron")
            .replace(r#""gerstner.waves""#, r#""sine_waves.waves""#)
            .replace(r#""bodies": "sphere.bodies","#, "")
            .replacen("nodes: {", &format!("nodes: {{{nodes}"), 1);
        folder.write("graph.ron", graph);
        Self { folder, outputs }
    }

    fn export(&self, target: &str) -> PathBuf {
        let flags = String::from_iter(self.outputs.iter().map(|output| format!(" --function {output}")));
        self.folder.run(&format!("bake graph.ron -o code --target {target}{flags}")).succeeds();
        self.folder.path("code")
    }

    /// Statements that set the four numbers of `value` to the output that `row` counts to, at `place`.
    fn calls(&self, code: &str) -> String {
        let mut calls = String::new();
        for (row, output) in self.outputs.iter().enumerate() {
            let name = format!("spume_of_{}", output.replace('.', "_"));
            let declared =
                code.lines().find_map(|line| line.split_once(&format!(" {name}("))).expect(output).0;
            let width = declared.chars().last().and_then(|last| last.to_digit(10)).unwrap_or(1) as usize;
            writeln!(calls, "if (row == {row}) {{ value.{} = {name}(place, 0.0); }}", &"xyzw"[..width])
                .unwrap();
        }
        calls
    }

    /// `values` has four numbers for each point of each output.
    fn assert_equal_samples(&self, values: &[f32], what: &str) {
        let mut ocean = Ocean::open(self.folder.path("graph.ron"), &[]).unwrap();
        assert_eq!(values.len(), 4 * POINTS.len() * self.outputs.len());
        let mut faults = Vec::new();
        for (output, row) in self.outputs.iter().zip(values.chunks(4 * POINTS.len())) {
            let samples = ocean.sample(output, SECONDS, &POINTS).unwrap();
            for (part, column) in samples.columns().iter().enumerate() {
                let (sampled, exported) =
                    (samples.column(column).unwrap(), Vec::from_iter(row[part..].iter().step_by(4)));
                let is_near =
                    |(&a, &&b): (&f32, &&f32)| f64::from((a - b).abs() / a.abs().max(1.0)) <= TOLERANCE;
                if !sampled.iter().zip(&exported).all(is_near) {
                    faults.push(format!("`{column}` of {output} is {exported:?}, not {sampled:?}"));
                }
            }
        }
        assert!(faults.is_empty(), "in {what}:\n{}", faults.join("\n"));
    }

    /// A row for each output, and a column for each point.
    fn hlsl(&self, entry: &str, edit: impl FnOnce(&str) -> String) -> String {
        let code = text_of(&self.export("generic"), "spume_functions.hlsl");
        format!(
            "{}\n{COVER}float4 {entry}(float4 at : SV_Position) : SV_Target {{
                float2 places[] = {{{}}};
                float2 place = places[int(at.x)];
                int row = int(at.y);
                float4 value = 0.0;
                {} return value;
            }}",
            edit(&code),
            POINTS.map(|[x, z]| format!("float2({x}, {z})")).join(", "),
            self.calls(&code)
        )
    }
}

pub fn all_in_hlsl() -> String {
    Functions::new().hlsl("Functions", str::to_owned)
}

#[test]
fn every_function_in_hlsl_equals_its_samples() {
    let functions = Functions::new();
    let code = functions.hlsl("Fragment", |code| with_values(code, &[("spume_time", SECONDS.to_string())]));
    let pixels =
        Drawing::covering(code, Vec::new()).draw([POINTS.len() as u32, functions.outputs.len() as u32]);
    functions.assert_equal_samples(pixels.as_flattened(), "HLSL");
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_every_function_in_godot_equals_its_samples() {
    let (functions, project) = (Functions::new(), Project::new());
    copy_into(&project.0, "code", &functions.export("godot"));
    // A pixel's colour is the first three bytes of one number.
    let shader = format!(
        r#"shader_type canvas_item;
#include "code/spume_functions.gdshaderinc"
void fragment() {{
    vec2 places[] = {{{}}};
    vec2 place = places[int(FRAGCOORD.x) / 4];
    int row = int(FRAGCOORD.y);
    vec4 value = vec4(0.0);
    {}
    uint bits = floatBitsToUint(value[int(FRAGCOORD.x) % 4]);
    COLOR = vec4(vec3(uvec3(bits >> 24u, (bits >> 16u) & 255u, (bits >> 8u) & 255u)) / 255.0, 1.0);
}}"#,
        POINTS.map(|[x, z]| format!("vec2({x}, {z})")).join(", "),
        functions.calls(&text_of(&project.0.path("code"), "spume_functions.gdshaderinc"))
    );
    project.0.write("all.gdshader", shader);
    let (project, size) = (project.import(), [4 * POINTS.len(), functions.outputs.len()]);
    for renderer in RENDERERS {
        let bytes = numbers_in(
            &project.run(renderer, json!({"all": {"shader": "all.gdshader", "size": size}}))["all"],
        );
        let values = bytes.chunks(3).map(|it| f32::from_be_bytes([it[0] as u8, it[1] as u8, it[2] as u8, 0]));
        functions.assert_equal_samples(&Vec::from_iter(values), renderer);
    }
}

#[test]
fn a_field_that_needs_passes_names_its_node_and_offers_a_map() {
    let folder = Folder::new();
    folder.graph("", r#""kept": (kind: "cache"), "twice": (kind: "multiply", wires: {"a": "kept.value"})"#);
    folder
        .run("bake graph.ron -o code --function twice.value")
        .fails(1, &["`kept`", "needs passes", "Bake Map"]);
    folder
        .run("bake graph.ron -o code --function twice.value --target blender")
        .fails(1, &["no shader code"]);
    assert!(!folder.path("code").exists());
}

#[test]
fn names_stay_text_in_exported_code() {
    let folder = Folder::new();
    let nodes = r#""a*/ } \n#error é": (kind: "graph_input", values: {"value": 2}), "a error": (kind: "graph_input", values: {"value": 3}),
        "9; discard": (kind: "multiply", wires: {"a": "a*/ } \n#error é.value", "b": "a error.value"})"#;
    folder.graph("", nodes);
    Run::of(folder.command("bake graph.ron -o code --function").arg("9; discard.value")).succeeds();
    let code = with_values(&text_of(&folder.path("code"), "spume_functions.hlsl"), &[]);
    let main = "float4 Fragment() : SV_Target { return spume_of_9_discard_value(float2(0.0, 0.0), 0.0); }";
    assert_eq!(Drawing::covering(format!("{code}\n{COVER}{main}"), Vec::new()).draw([1, 1]), [[6.0; 4]]);
}
