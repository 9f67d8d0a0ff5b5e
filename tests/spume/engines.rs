//! Other people's programs open a bake: OpenImageIO, Blender and glslang.

use std::fs;
use std::process::Command;

use crate::bake::{TILE, TOON, bake, described, lopsided, texels};
use crate::caches::write_drops;
use crate::commands::exr_channels;
use crate::support::*;

#[track_caller]
pub fn tool(folder: &Folder, program: &str, arguments: &[&str]) -> String {
    // Blender would take the first Python on the path for its own.
    let run = Run::of(
        Command::new(program)
            .args(arguments)
            .current_dir(folder.path(""))
            .env("PWD", folder.path(""))
            .env("PATH", "/usr/bin:/bin:/usr/local/bin"),
    );
    assert_eq!(run.status, Some(0), "{program}: {}{}", run.out, run.errors);
    run.out
}

pub fn numbers_after(label: &str, text: &str) -> Vec<f64> {
    let line = text
        .lines()
        .find_map(|line| line.trim().strip_prefix(label))
        .unwrap_or_else(|| panic!("no {label} in {text}"));
    line.split_whitespace().map_while(|word| word.parse().ok()).collect()
}

#[test]
fn open_image_io_reads_negative_and_large_values_in_all_four_channels() {
    let folder = Folder::new();
    let nodes = r#""signs": (kind: "expression", values: {"code": "sign(p.rest.x) * vec4f(2.5, -3.0, 40.0, 1.5)", "result": "color"}),
        "map": (kind: "bake_map", wires: {"value": "signs.value"}, values: {"resolution": 16}),"#;
    bake(&folder, "", &(nodes.to_owned() + TOON), "").succeeds();
    let report = tool(&folder, "oiiotool", &["--info", "-v", "--stats", "out/map.exr"]);
    assert!(
        report.contains("4 channel, half") && report.contains("R, G, B, A") && report.contains("zip"),
        "{report}"
    );
    assert_eq!(numbers_after("Stats Min:", &report), [-2.5, -3.0, -40.0, -1.5]);
    assert_eq!(numbers_after("Stats Max:", &report), [2.5, 3.0, 40.0, 1.5]);
}

const INSPECT: &str = r#"
import bpy
bpy.data.objects.remove(bpy.data.objects["Cube"])
scene = bpy.context.scene
scene.frame_set(scene.render.fps)
scene.render.resolution_x, scene.render.resolution_y = 96, 54
scene.cycles.samples, scene.cycles.use_denoising = 8, False
scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR", "blender.exr"
bpy.ops.render.render(write_still=True)
for name, mesh in bpy.data.meshes.items():
    print(name, "places", *(part for vertex in mesh.vertices for part in vertex.co))
    if "velocity" in mesh.attributes:
        print(name, "velocities", *(part for item in mesh.attributes["velocity"].data for part in item.vector))
print("clouds", sum(isinstance(it.object.data, bpy.types.PointCloud) for it in bpy.context.evaluated_depsgraph_get().object_instances))
"#;

fn in_blender(folder: &Folder) -> String {
    folder.write("inspect_bake.py", INSPECT);
    tool(
        folder,
        "blender",
        &[
            "-b",
            "--factory-startup",
            "--python-exit-code",
            "1",
            "-P",
            "out/spume_import.py",
            "-P",
            "inspect_bake.py",
        ],
    )
}

#[test]
fn blender_builds_the_surface_and_renders_it_as_spume_does() {
    // White crests show where the waves are, however each renderer shades the water.
    let others = r#""sky": (kind: "sky", values: {"sun_direction": 140}),
        "split": (kind: "split_waves", wires: {"waves": "wave.waves"}),
        "crests": (kind: "smoothstep", wires: {"value": "split.height"}, values: {"start": 0.2, "end": 0.8}),"#;
    let sea = lopsided(r#""frames": 8, "format": "png""#)
        .replace("wires: {", r#"wires: {"foam": "crests.value", "#);
    for (kind, foam, least_likeness) in [("material", "whitecaps", 0.9), ("toon_material", "foam", 0.75)] {
        let folder = Folder::new();
        let water = format!(
            r#""water": (kind: "{kind}", wires: {{"waves": "wave.waves", "sky": "sky.sky", "{foam}": "crests.value"}}),"#
        );
        let scene = format!(r#"{TILE}, "camera_position": (3, 14, 12), "camera_target": (0, 0, 0)"#);
        bake(&folder, &scene, &(sea.clone() + others + &water), "--target blender").succeeds();
        let places = numbers_after("sea places", &in_blender(&folder));
        let [dx, dy, dz] =
            Sea::new(TILE, &lopsided("")).columns("wave.waves", ["dx", "dy", "dz"], 1.0, &texels());
        for (at, [x, z]) in texels().into_iter().enumerate() {
            let expected = [f64::from(x) + dx[at], -f64::from(z) - dz[at], dy[at]];
            assert_all_near(&places[3 * (at + at / 32)..][..3], &expected, 0.03, "a vertex");
        }
        // As many samples as Cycles takes.
        folder
            .run("render graph.ron -o spume_####.exr --time 0.75 --frames 3 --fps 4 --size 96x54 --samples 8")
            .succeeds();
        let green = |file: &str| {
            let channels = exr_channels(folder.path(file));
            channels.into_iter().find(|(name, _)| name == "G").unwrap().1
        };
        let [theirs, early, ours, late] =
            ["blender.exr", "spume_0000.exr", "spume_0001.exr", "spume_0002.exr"].map(green);
        let likeness = correlation(&theirs, &ours);
        assert!(likeness > least_likeness, "the pictures of {kind} correlate by only {likeness}");
        let mirrored = ours.chunks(96).flat_map(|row| row.iter().rev().copied()).collect();
        for (wrong, what) in
            [(early, "half a frame early"), (late, "half a frame late"), (mirrored, "mirrored")]
        {
            assert!(correlation(&theirs, &wrong) < least_likeness, "a sea that is {what} would pass");
        }
        assert_within(mean(&theirs), mean(&ours), 0.3, &format!("the brightness of {kind}"));
    }
}

#[test]
fn blender_gets_whitewater_as_a_point_cloud_with_velocities() {
    let folder = Folder::new();
    let seething = |index: usize| {
        let site = dvec3((index % 6) as f64, (index / 6 % 6) as f64, (index / 36) as f64);
        [0.05 * site, DVec3::from_array([12.9, 78.2, 37.7].map(|step| 6.0 * (index as f64 * step).sin()))]
    };
    write_drops(&folder, "f0.ply", &(0..216).map(seething).collect());
    let nodes = r#""liquid": (kind: "liquid_cache", values: {"file": "f#.ply"}),
        "white": (kind: "whitewater", wires: {"liquid": "liquid.liquid"}, values: {"max_particles": 5000, "resolution": 32}),
        "spray": (kind: "bake_particles", wires: {"particles": "white.particles"}, values: {"frames": 4, "seconds": 2}),"#;
    bake(&folder, "", &(nodes.to_owned() + TOON), "--target blender").succeeds();
    let (printed, live) = (in_blender(&folder), folder.open("", nodes).items("white.particles", 1.0));
    assert!(live.len() > 100 && numbers_after("clouds", &printed) == [1.0]);
    let z_up = |vector: DVec3| [vector.x, -vector.z, vector.y];
    let [places, velocities] = [|it: &Item| it.at, |it: &Item| it.velocity]
        .map(|part| live.iter().map(part).flat_map(z_up).collect::<Vec<_>>());
    assert_all_near(&numbers_after("spray places", &printed), &places, 1e-3, "places");
    assert_all_near(&numbers_after("spray velocities", &printed), &velocities, 1e-3, "velocities");
}

#[track_caller]
fn compile_hlsl(folder: &Folder, code: &str, stage: &str, entry: &str) {
    folder.write("out/whole.hlsl", code);
    tool(
        folder,
        "glslangValidator",
        &["-D", "-V", "--auto-map-bindings", "-S", stage, "-e", entry, "out/whole.hlsl"],
    );
}

fn baked_text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(&format!("out/{name}"))).unwrap()
}

#[test]
fn the_unity_shader_compiles() {
    let folder = Folder::new();
    bake(&folder, TILE, &(lopsided(r#""frames": 1"#) + TOON), "--target unity").succeeds();
    folder.write(
        "out/UnityCG.cginc",
        "float4x4 unity_ObjectToWorld, UNITY_MATRIX_VP; float4 _Time; float3 _WorldSpaceCameraPos;\n",
    );
    let shader = baked_text(&folder, "spume.shader");
    let program = shader.split_once("HLSLINCLUDE").unwrap().1.split_once("ENDHLSL").unwrap().0;
    compile_hlsl(&folder, program, "vert", "Vertex");
    compile_hlsl(&folder, program, "frag", "Fragment");
}

#[test]
fn the_code_of_each_unreal_node_compiles() {
    // glslang has no functions in a local struct, so the struct is lifted out of the node's body.
    let script = r#"
import json, sys
sys.path.insert(0, "out")
from spume_code import NODES, custom_code
bake = json.load(open("out/bake.json"))
for result, width, inputs in NODES.values():
    struct, body = custom_code(bake, bake["items"][0], result).split("Spume spume;")
    functions = struct.removeprefix("struct Spume\n{").removesuffix("};\n")
    types = dict(rest="float3", moved="float3", camera="float3", time="float", state="float4", shade="float4")
    pins = "".join(f"{types[name]} {name};" if name in types else f"Texture2D {name}; SamplerState {name}Sampler;" for name in inputs)
    print('#define Texture2DSample(map, filter, uv) map.Sample(filter, uv)\n', functions, pins, f"float{width} Main() : SV_Target {{", body.replace("spume.", ""), "}", end="\0")
"#;
    for look in [TOON, ""] {
        let folder = Folder::new();
        bake(&folder, TILE, &(lopsided(r#""frames": 1"#) + look), "--target unreal").succeeds();
        assert_eq!(described(&folder)["items"][0]["size"][0], 3200.0);
        let codes = tool(&folder, "python3", &["-B", "-c", script]);
        assert_eq!(
            codes.split_terminator('\0').map(|code| compile_hlsl(&folder, code, "frag", "Main")).count(),
            6
        );
    }
}

#[test]
fn the_godot_shader_compiles_as_glsl_and_its_uniforms_have_values() {
    let (mut values, mut shader) = (String::new(), String::new());
    let folder = Folder::new();
    for look in [TOON, ""] {
        bake(&folder, TILE, &(lopsided(r#""frames": 5"#) + look), "--target godot").succeeds();
        let textures = described(&folder)["material"]["textures"].to_string().replace("\":", "_texture\":");
        values += &format!(
            "{}{textures}{}",
            described(&folder)["material"]["values"],
            baked_text(&folder, "spume_ocean.gd")
        );
        shader = baked_text(&folder, "spume_ocean.gdshader");
    }
    assert!(baked_text(&folder, "sea_surface.exr.import").contains("slices/horizontal=4\nslices/vertical=2"));

    let mut glsl = "#version 330\nconst float TAU = 6.28; vec3 VERTEX, NORMAL, ALBEDO; float ROUGHNESS, SPECULAR; mat4 VIEW_MATRIX, INV_VIEW_MATRIX;\n".to_owned();
    for line in
        shader.lines().filter(|line| !line.starts_with("shader_type") && !line.starts_with("render_mode"))
    {
        let bare =
            if line.starts_with("uniform") { line.split([':', ';']).next().unwrap().trim() } else { line };
        if let Some(name) = bare.strip_prefix("uniform ").and_then(|rest| rest.split(' ').nth(1)) {
            assert!(name == "flow_map" || values.contains(&format!("\"{name}\"")), "nothing sets {name}");
        }
        glsl += &format!("{}{}\n", bare.trim_start_matches("varying "), if bare == line { "" } else { ";" });
    }
    folder.write("whole.frag", glsl + "void main() { vertex(); fragment(); }");
    tool(&folder, "glslangValidator", &["whole.frag"]);
}
