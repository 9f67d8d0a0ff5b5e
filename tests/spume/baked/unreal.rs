//! What can be checked of a bake for Unreal without Unreal, and the HLSL of both engines for DXC and FXC.

use serde_json::json;

use super::hlsl::{assert_heights_are_on, maps_of, surface_of};
use super::*;
use crate::engines::tool;

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_unreals_heights_are_on_its_shaders_surface() {
    let (folder, bake) = (Folder::new(), BEACH.baked("unreal"));
    copy_into(&folder, ".", &bake);
    let source = format!("{HOSTS}/heights.cpp");
    tool(
        &folder,
        "g++",
        &["-std=c++17", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-I.", &source, "-o", "heights"],
    );
    let program = folder.path("heights").display().to_string();
    assert_heights_are_on(&surface_of(&bake, maps_of(&bake)), |arguments| tool(&folder, &program, arguments));
}

/// Unreal makes each Custom node a function, whose arguments are its pins.
const CUSTOM_NODES: &str = r#"
import json, runpy, sys
code, picture = runpy.run_path("spume_code.py"), json.load(open("bake.json"))["picture"]
widths = {name: 1 if len(value) == 1 else 3 for name, value in code["parameters"](picture).items()}
widths |= {code["CLOCK"]: 1, code["EYE"]: 3}
for name, node in code["custom_nodes"](picture).items():
    own = {pin: 1 if pin == "scene_depth" else 3 for pin in node.pins}
    pins = [(f"float{width}".removesuffix("1"), pin) for pin, width in (own | widths).items()]
    for texture in code["textures"](picture):
        pins += [("Texture2D", texture), ("SamplerState", texture + "Sampler")]
    print(*(f"{kind} in_{pin};" for kind, pin in pins if pin not in own))
    print("float3 Custom(" + ", ".join(" ".join(pin) for pin in pins) + ") {")
    print(code["custom_code"](picture, open("spume_water.hlsl").read(), node), "}")
    given = ", ".join(f"({kind})at.xyz" if pin in own else "in_" + pin for kind, pin in pins)
    result = "SV_Target" if name == "color" else "SV_Position"
    print(f"float4 {name}_node(float4 at : TEXCOORD0) : {result} {{ return float4(Custom({given}), 1.0); }}")
    print(end=f"// {name}_node\0")
"#;

/// `scripts/test-hosts` compiles what it writes.
#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_the_engines_hlsl_is_added_to_the_corpus() {
    let mut shaders = Vec::new();
    let folder = Folder::new();
    copy_into(&folder, ".", &BEACH.baked("unreal"));
    for code in tool(&folder, "python3", &["-B", "-c", CUSTOM_NODES]).split_terminator('\0') {
        let entry = code.rsplit(' ').next().unwrap().to_owned();
        shaders.push(("Unreal", if entry == "color_node" { "ps" } else { "vs" }, entry, code.to_owned()));
    }
    for scene in [BEACH, TOON_SHORE] {
        let code = unity::whole_shader(&scene.baked("unity"), unity::SOME_VIEW, str::to_owned);
        shaders.extend(
            [("vs", "Vertex"), ("ps", "Fragment")]
                .map(|(stage, entry)| ("Unity", stage, entry.into(), code.clone())),
        );
    }
    shaders.push(("any engine", "ps", "Functions".into(), functions::all_in_hlsl()));
    assert_eq!(shaders.len(), 8);

    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/hosts/corpus");
    fs::create_dir_all(&corpus).unwrap();
    let jobs = |model: &str| {
        Value::from_iter(shaders.iter().enumerate().map(|(index, (engine, stage, entry, code))| {
            let (file, origin) = (format!("baked_{index}.hlsl"), format!("a bake for {engine}"));
            fs::write(corpus.join(&file), code).unwrap();
            json!({"file": file, "origin": origin, "entry": entry, "profile": format!("{stage}_{model}")})
        }))
    };
    fs::write(corpus.join("baked.json"), json!({"dxc": jobs("6_0"), "fxc": jobs("5_0")}).to_string())
        .unwrap();
}
