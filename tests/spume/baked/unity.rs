//! What can be checked of a bake for Unity without Unity: its shader draws on wgpu, and Roslyn compiles its scripts.

use std::process::Command;

use glam::{Vec3, vec3};
use image::imageops::flip_vertical;

use super::hlsl::{Drawing, assert_heights_are_on, maps_of, surface_of, with_values};
use super::*;
use crate::bake::{TILE, TOON, bake, lopsided};

/// Unity has an image's bottom row first.
fn imported_maps(bake: &Path) -> Vec<(String, image::RgbaImage)> {
    maps_of(bake).into_iter().map(|(name, image)| (name, flip_vertical(&image))).collect()
}

/// The HLSL of `spume.shader`, seen from a place in Unity's axes. `edit` is given the bake's own code.
pub fn whole_shader(bake: &Path, [eye, target]: [Vec3; 2], edit: impl FnOnce(&str) -> String) -> String {
    let aspect = SIZE[0] as f32 / SIZE[1] as f32;
    let lens = glam::camera::lh::proj::directx::perspective(45f32.to_radians(), aspect, 0.2, 50_000.0);
    let matrix = lens * glam::camera::lh::view::look_at_mat4(eye, target, Vec3::Y);
    let numbers = Vec::from_iter(matrix.transpose().to_cols_array().map(|it| format!("{it:?}"))).join(", ");
    let unity = format!(
        "#define CLIP_FROM_OBJECT float4x4({numbers})\n{}",
        text_of(Path::new(HOSTS), "UnityCG.cginc")
    );
    let shader = text_of(bake, "spume.shader");
    let program = shader.split_once("HLSLINCLUDE").unwrap().1.split_once("ENDHLSL").unwrap().0;
    program
        .replace(r#"#include "UnityCG.cginc""#, &unity)
        .replace(r#"#include "spume_water.hlsl""#, &edit(&text_of(bake, "spume_water.hlsl")))
}

/// As `SpumeOcean.cs` makes them.
fn rings(mesh: &Value) -> Vec<[f32; 3]> {
    let [rings, half, hole] = ["rings", "half", "hole"].map(|name| mesh[name].as_i64().unwrap());
    let mut corners = Vec::new();
    for ring in 0..rings {
        for (column, row) in (-half..half).flat_map(|row| (-half..half).map(move |column| (column, row))) {
            if ring == 0 || (2 * column + 1).abs().max((2 * row + 1).abs()) > 2 * hole {
                let offsets = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];
                corners.extend(offsets.map(|[x, z]| [column + x, ring, row + z].map(|part| part as f32)));
            }
        }
    }
    corners
}

fn drawn(bake: &Path) -> RgbImage {
    let description = description_of(bake);
    let view = ["position", "target"]
        .map(|name| DVec3::from_slice(&numbers_in(&description["camera"][name])).as_vec3());
    let mesh = &description["picture"]["mesh"];
    let code = whole_shader(bake, view, |own| with_values(own, &[("spume_time", SECONDS.to_string())]))
        .replace("float ring_quads;", &format!("static const float ring_quads = {};", mesh["half"]))
        .replace("float is_tone_mapped;", "static const float is_tone_mapped = 1;");
    let pixels = Drawing { code, textures: imported_maps(bake), triangles: rings(mesh) }.draw(SIZE);
    let srgb = |linear: f32| {
        if linear < 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
    };
    let bytes =
        pixels.iter().flat_map(|pixel| pixel[..3].iter().map(|&part| (255.0 * srgb(part)).round() as u8));
    RgbImage::from_raw(SIZE[0], SIZE[1], bytes.collect()).unwrap()
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_unitys_shader_shows_a_storm_and_a_beach() {
    for scene in [STORM, BEACH] {
        scene.assert_shown(&[("unity", drawn(&scene.baked("unity")))]);
    }
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_foam_from_300_m_does_not_repeat() {
    const SIDE: usize = 384;
    let bake = STORM.baked("unity");
    let main = "float4 Fragment(float4 at : SV_Position) : SV_Target {
        float3 position = spume_position(float3(at.xy - 192.0, 1.0));
        return spume_color(at.xy - 192.0, position, float2(1.0, 0.0), float2(0.0, 1.0), 1e9);
    }";
    let own = with_values(&text_of(&bake, "spume_water.hlsl"), &[("spume_eye", "float3(0, 300, 0)".into())]);
    let maps = description_of(&bake)["picture"]["maps"].as_array().unwrap().clone();
    let tiles = maps.iter().filter(|map| map["repeats"] == true && map["name"] != "sky");
    let lengths =
        Vec::from_iter(tiles.map(|map| numbers_in(&map["size"])[0].round() as usize).filter(|&it| it > 10));
    // A pixel is a metre wide, and foam is all that is red. The strongest likeness within 2 m of any tile's length.
    let strongest_repeat = |code: &str| {
        let pixels = Drawing::covering(format!("{code}\n{}{main}", hlsl::COVER), imported_maps(&bake))
            .draw([SIDE as u32; 2]);
        let red = Vec::from_iter(pixels.iter().map(|pixel| f64::from(pixel[0].min(1.0))));
        let lags =
            lengths.iter().flat_map(|&length| length - 2..=length + 2).flat_map(|lag| [lag, lag * SIDE]);
        greatest(&Vec::from_iter(lags.map(|lag| correlation(&red[lag..], &red[..red.len() - lag]))))
    };
    let [drifting, plain] =
        [own.clone(), own.replace("(0.06 * ", "(0.0 * ")].map(|code| strongest_repeat(&code));
    assert!(
        drifting < 0.25 && plain > 0.5,
        "it repeats by {drifting}, and by {plain} if its tiles do not drift"
    );
}

/// Compiles the C# in a folder, in the version of the language that Unity 6 has.
fn compile(folder: &Folder, arguments: &str) -> Run {
    let dotnet = PathBuf::from(installed("DOTNET_ROOT"));
    let inside = |path: PathBuf| fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    let only = |path: PathBuf| inside(path).next().unwrap();
    let sdk = only(dotnet.join("sdk"));
    // Unity's class library is .NET Standard's. A program needs the whole runtime's, and so does the SDK's copy of Newtonsoft.
    let is_standard = !arguments.contains("-target:exe") && !arguments.contains("UNITY_EDITOR");
    let pack = if is_standard { "NETStandard.Library.Ref" } else { "Microsoft.NETCore.App.Ref" };
    let libraries = inside(only(only(dotnet.join("packs").join(pack)).join("ref")))
        .filter(|path| path.extension().is_some_and(|it| it == "dll"))
        .chain((!is_standard).then(|| sdk.join("Newtonsoft.Json.dll")));
    let mut command = Command::new(dotnet.join("dotnet"));
    command.current_dir(folder.path("")).arg(sdk.join("Roslyn/bincore/csc.dll"));
    command
        .args("-nologo -langversion:9 -warnaserror -nowarn:1701 -recurse:*.cs -out:program.dll".split(' '));
    Run::of(
        command
            .args(arguments.split(' '))
            .args(libraries.map(|path| format!("-reference:{}", path.display()))),
    )
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_roslyn_compiles_several_bakes_in_one_project_for_the_editor_and_for_a_player() {
    let (project, folder) = (Folder::new(), Folder::new());
    project.write("stubs.cs", text_of(Path::new(HOSTS), "unity_stubs.cs"));
    copy_into(&project, "storm", &STORM.baked("unity"));
    copy_into(&project, "beach", &BEACH.baked("unity"));
    bake(&folder, TILE, &(lopsided(r#""frames": 1"#) + TOON), "--target unity").succeeds();
    copy_into(&project, "first", &folder.path("out"));
    folder.run("bake graph.ron -o 2\"); --target unity").succeeds();
    copy_into(&project, "second", &folder.path("2\");"));
    for defined in ["UNITY_EDITOR", "UNITY_STANDALONE"] {
        let run = compile(&project, &format!("-target:library -define:{defined}"));
        assert_eq!(run.status, Some(0), "{}", run.out);
    }
    let script = text_of(&project.path("beach"), "SpumeOcean.cs");
    project.write("beach/SpumeOcean.cs", script.replace("SetPropertyBlock", "SetPropertyBlocks"));
    assert!(compile(&project, "-target:library").out.contains("CS1061"), "a planted typo went unseen");
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_unitys_heights_are_on_its_shaders_surface() {
    let (folder, bake) = (Folder::new(), BEACH.baked("unity"));
    for file in ["bake.json", "SpumeBake.cs", "SpumeHeights.cs"] {
        folder.write(file, text_of(&bake, file));
    }
    for (uniform, image) in imported_maps(&bake) {
        folder.write(uniform.trim_start_matches("spume_").trim_end_matches("_map"), image.as_raw());
    }
    folder.write("Heights.cs", text_of(Path::new(HOSTS), "Heights.cs"));
    let framework =
        r#"{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "9.0.0"}}}"#;
    folder.write("program.runtimeconfig.json", framework);
    let run = compile(&folder, "-target:exe");
    assert_eq!(run.status, Some(0), "{}", run.out);
    assert_heights_are_on(&surface_of(&bake, imported_maps(&bake)), |arguments| {
        let mut dotnet = Command::new(installed("DOTNET_ROOT") + "/dotnet");
        Run::of(dotnet.current_dir(folder.path("")).arg("program.dll").args(arguments)).succeeds()
    });
}

/// Any place to look from.
pub const SOME_VIEW: [Vec3; 2] = [vec3(0.0, 5.0, -9.0), Vec3::ZERO];
