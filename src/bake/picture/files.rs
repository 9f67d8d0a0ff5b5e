//! The shaders and scripts with which each engine plays a baked picture. The scripts read `bake.json` for all else.

use std::fmt::Write;

use crate::bake::{Bake, GameEngine, engines};
use crate::compile::translate::Translation;
use crate::formats::baked_picture::{BakedPicture, Sheet};

const SHADER_STEM: &str = "spume_water";
const SHADER_HEAD: &str = "\
// Written by `spume bake`: the graph's picture as functions, in Spume's axes and in metres.
// A vertex shader calls spume_rest and spume_position, and a pixel shader calls spume_color and spume_display.
";

/// The lines of a Unity shader's `Properties`.
fn unity_properties(picture: &BakedPicture) -> String {
    let mut text = String::new();
    for uniform in picture.uniforms.iter().filter(|uniform| !uniform.label.is_empty()) {
        let (name, mut numbers) = (&uniform.name, uniform.value.clone());
        let is_vector = numbers.len() > 1;
        numbers.resize(if is_vector { 4 } else { 1 }, 0.0);
        let listed = Vec::from_iter(numbers.iter().map(f32::to_string)).join(", ");
        let (kind, value) = if is_vector { ("Vector", format!("({listed})")) } else { ("Float", listed) };
        writeln!(text, "        {name} (\"{}\", {kind}) = {value}", name.trim_start_matches("graph_"))
            .unwrap_or_default();
    }
    for sheet in picture.maps.iter().filter(|sheet| !sheet.uniform.is_empty()) {
        writeln!(text, "        [NoScaleOffset] {} (\"{}\", 2D) = \"black\" {{}}", sheet.uniform, sheet.name)
            .unwrap_or_default();
    }
    text
}

/// Names and texts.
pub(super) fn engine_files(
    bake: &Bake,
    picture: &BakedPicture,
    shader: &Translation,
    reads_depth: bool,
) -> Vec<(String, String)> {
    let engine = bake.engine;
    let mut files = engines::copied(&[format!("picture/{}", engine.name())], &bake.folder);
    for (_, text) in &mut files {
        *text = text.replace("SPUME_IS_TOON", if reads_depth { "1" } else { "0" });
        *text = text.replace("        // SPUME_PROPERTIES\n", &unity_properties(picture));
    }
    if engine == GameEngine::Blender {
        let is_own = |name: &String| files.iter().any(|(own, _)| own == name);
        files.extend(Vec::from_iter(
            engines::copied(&[engine.name()], &bake.folder).into_iter().filter(|it| !is_own(&it.0)),
        ));
    } else {
        files.push((
            format!("{SHADER_STEM}.{}", engine.language().extension()),
            format!("{SHADER_HEAD}\n{}", shader.text),
        ));
    }
    if engine == GameEngine::Godot {
        files.extend(
            picture.maps.iter().map(|sheet| (format!("{}.import", sheet.file), engines::godot_import(None))),
        );
    }
    files
}

/// Unreal keeps no texture where game code can read it, so the maps that move the surface are written for that too.
pub(super) fn heights_file(engine: GameEngine, sheet: &Sheet) -> Option<String> {
    (engine == GameEngine::Unreal && sheet.name.ends_with("_motion"))
        .then(|| format!("spume_{}.bin", sheet.name))
}

/// It must agree with `Header` in `spume_heights.h`.
pub(super) fn heights_header(sheet: &Sheet, sea_level: f32) -> Vec<u8> {
    let counts = [sheet.cell, sheet.grid].concat().into_iter().map(|count| count as f32);
    let figures = [sheet.gutter as f32, sheet.seconds, sheet.repeats.into(), sea_level];
    counts
        .chain(sheet.center)
        .chain(sheet.size)
        .chain([figures, sheet.low, sheet.high].concat())
        .flat_map(f32::to_le_bytes)
        .collect()
}
