//! A linked shader as SPIR-V, for Godot's `RenderingDevice`.

use naga::back::spv::{self, WriterFlags, ZeroInitializeWorkgroupMemoryMode};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

use crate::compile::Shader;
use crate::diagnostic::Diagnostic;
use crate::threads::with_deep_stack;

/// Godot builds no pipeline whose entry point has another name.
const ENTRY_POINT: &str = "main";
/// That of Vulkan 1.1, which is what Godot's own shaders are compiled for.
const VERSION: (u8, u8) = (1, 3);

/// A file for each stage, named after the WGSL's own: `NAME.comp.spv`, or `NAME.vert.spv` and `NAME.frag.spv`.
pub(super) fn stages(shader: &Shader, wgsl_file: &str) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let module = shader.validate()?;
    let stem = wgsl_file.trim_end_matches(".wgsl");
    let entries = module.entry_points.iter().filter(|entry| shader.entries.contains(&entry.name));
    let translated = entries.map(|entry| {
        let stage = match entry.stage {
            ShaderStage::Vertex => "vert",
            ShaderStage::Fragment => "frag",
            _ => "comp",
        };
        let alone = Module { entry_points: vec![entry.clone()], ..module.clone() };
        let words = with_deep_stack(&shader.text, || translate(alone))?.map_err(|cause| {
            Diagnostic::new(format!("cannot translate `{}` to SPIR-V: {cause}", entry.name))
        })?;
        Ok((format!("{stem}.{stage}.spv"), words.into_iter().flat_map(u32::to_le_bytes).collect()))
    });
    translated.collect()
}

/// The module has one entry point.
fn translate(mut module: Module) -> Result<Vec<u32>, Box<dyn std::error::Error + Send + Sync>> {
    module.entry_points[0].name = ENTRY_POINT.into();
    let entry =
        spv::PipelineOptions { shader_stage: module.entry_points[0].stage, entry_point: ENTRY_POINT.into() };
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    let named = Some((entry.shader_stage, ENTRY_POINT));
    let (module, info) =
        naga::back::pipeline_constants::process_overrides(&module, &info, named, &Default::default())?;
    let options = spv::Options {
        lang_version: VERSION,
        // Godot draws with Vulkan's own clip space, in which Y points down. wgpu flips its viewport instead.
        flags: WriterFlags::ADJUST_COORDINATE_SPACE,
        // What wgpu asks for where a driver has no robust access, which Godot never turns on.
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Restrict,
            // With `Restrict`, naga 30 clamps unsigned coordinates by a signed constant, which is not valid SPIR-V.
            image_load: BoundsCheckPolicy::ReadZeroSkipWrite,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        zero_initialize_workgroup_memory: ZeroInitializeWorkgroupMemoryMode::None,
        ..Default::default()
    };
    Ok(spv::write_vec(&module, &info, &options, Some(&entry))?)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    // From the SPIR-V specification.
    const HEADER_WORDS: usize = 5;
    const OP_TYPE_VECTOR: u32 = 23;
    const OP_CONSTANT: u32 = 43;
    const OP_CONSTANT_COMPOSITE: u32 = 44;

    #[test]
    fn a_checked_load_at_unsigned_coordinates_has_no_constant_of_the_wrong_type() {
        let text = "@group(0) @binding(0) var map: texture_2d<f32>;
            @group(0) @binding(1) var<storage, read_write> texel: vec4f;
            @compute @workgroup_size(1) fn load(@builtin(global_invocation_id) id: vec3u) {
                texel = textureLoad(map, id.xy + vec2u(2u, 3u), 0);
            }";
        let words = translate(naga::front::wgsl::parse_str(text).unwrap()).unwrap();
        let (mut rest, mut types, mut checked) = (&words[HEADER_WORDS..], HashMap::new(), 0);
        while let Some(&first) = rest.first() {
            let (instruction, later) = rest.split_at(first as usize >> 16);
            match (first & 0xffff, &instruction[1..]) {
                (OP_TYPE_VECTOR, &[id, of, _]) | (OP_CONSTANT, &[of, id, _]) => drop(types.insert(id, of)),
                (OP_CONSTANT_COMPOSITE, [vector, _, parts @ ..]) => {
                    assert!(parts.iter().all(|part| types[part] == types[vector]));
                    checked += 1;
                }
                _ => {}
            }
            rest = later;
        }
        assert!(checked > 0);
    }
}
