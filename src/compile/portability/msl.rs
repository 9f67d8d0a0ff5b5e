//! The MSL that wgpu's Metal backend makes of a shader.
//!
//! This follows `create_pipeline_layout` and `load_shader` in wgpu-hal 30's `metal/device.rs`, which builds only
//! on Apple's systems. Hold it against them whenever wgpu is updated.

use naga::back::msl::{self, BindSamplerTarget, BindTarget, EntryPointResources};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::{EntryPoint, ShaderStage};

use super::{Parsed, Slot};

/// That of macOS 11, the first to run on Apple's own processors.
const LANGUAGE_VERSION: (u8, u8) = (2, 3);
/// The size of a function's table of buffers.
const BUFFER_SLOTS: u8 = 31;

pub(super) fn translate(parsed: &Parsed, entry: &EntryPoint) -> String {
    let (module, info) = parsed.for_entry(entry);
    let options = msl::Options {
        lang_version: LANGUAGE_VERSION,
        fake_missing_bindings: false,
        per_entry_point_map: [(entry.name.clone(), resources(parsed, entry.stage))].into(),
        // The engine turns this off, and leaves wgpu's run-time checks on.
        zero_initialize_workgroup_memory: false,
        force_loop_bounding: true,
        emit_int_div_checks: true,
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Restrict,
            image_load: BoundsCheckPolicy::Restrict,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        ..msl::Options::default()
    };
    let pipeline = msl::PipelineOptions {
        entry_point: Some((entry.stage, entry.name.clone())),
        vertex_pulling_transform: true,
        ..msl::PipelineOptions::default()
    };
    let (text, mut translation) =
        msl::write_string(&module, &info, &options, &pipeline).expect(parsed.origin);
    translation.entry_point_names.remove(0).expect(parsed.origin);
    text
}

fn resources(parsed: &Parsed, stage: ShaderStage) -> EntryPointResources {
    let mut resources = EntryPointResources::default();
    let mut buffers = 0;
    let mut textures = 0;
    let mut samplers = 0;
    let mut needs_sizes = stage == ShaderStage::Vertex;
    for (binding, global) in parsed.bound_globals() {
        let slot = parsed.slot_of(global);
        let mutable =
            matches!(slot, Slot::StorageBuffer { is_written: true } | Slot::Texture { is_written: true });
        // The engine shows what a draw writes only to its fragment stage.
        if mutable && stage == ShaderStage::Vertex {
            continue;
        }
        let mut target = BindTarget { mutable, ..BindTarget::default() };
        match slot {
            Slot::UniformBuffer => target.buffer = Some(take(&mut buffers)),
            Slot::StorageBuffer { .. } => {
                target.buffer = Some(take(&mut buffers));
                needs_sizes = true;
            }
            Slot::Texture { .. } => target.texture = Some(take(&mut textures)),
            Slot::Sampler => target.sampler = Some(BindSamplerTarget::Resource(take(&mut samplers))),
        }
        resources.resources.insert(binding, target);
    }
    if needs_sizes {
        resources.sizes_buffer = Some(take(&mut buffers));
    }
    assert!(buffers <= BUFFER_SLOTS, "{}: it needs {buffers} of Metal's buffer slots", parsed.origin);
    resources
}

fn take(next_slot: &mut u8) -> u8 {
    let slot = *next_slot;
    *next_slot += 1;
    slot
}
