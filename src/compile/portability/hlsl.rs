//! The HLSL that wgpu's DirectX 12 backend makes of a shader.
//!
//! This follows `create_pipeline_layout` and `load_shader` in wgpu-hal 30's `dx12/device.rs`, which builds only
//! on Windows. Hold it against them whenever wgpu is updated.

use naga::back::hlsl::{self, BindTarget, SamplerHeapBindTargets, SamplerIndexBufferKey, ShaderModel};
use naga::{EntryPoint, ShaderStage};

use super::{Parsed, Slot};

/// The register of the first comparison sampler, after those of the heap's ordinary ones.
const COMPARISON_SAMPLERS: u32 = 2048;

pub(super) struct Hlsl {
    pub text: String,
    pub entry: String,
    /// As the compiler is told it, such as `cs_5_1`.
    pub profile: String,
}

pub(super) fn translate(parsed: &Parsed, entry: &EntryPoint, shader_model: ShaderModel) -> Hlsl {
    // A vertex shader leaves out the outputs that its fragment shader does not read.
    let fragment = match entry.stage {
        ShaderStage::Vertex => {
            hlsl::FragmentEntryPoint::new(&parsed.module, &parsed.shader.source.entries[1])
        }
        _ => None,
    };
    let (module, info) = parsed.for_entry(entry);
    let options = options(parsed, shader_model);
    let pipeline = hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
    let mut text = String::new();
    let mut writer = hlsl::Writer::new(&mut text, &options, &pipeline);
    let mut reflection = writer.write(&module, &info, fragment.as_ref()).expect(parsed.origin);
    Hlsl {
        text,
        entry: reflection.entry_point_names.remove(0).expect(parsed.origin),
        profile: format!("{}_{}", hlsl::shader_stage_to_hlsl_str(entry.stage), shader_model.to_str()),
    }
}

/// Hands out the registers of one class in order.
#[derive(Default)]
struct Registers(u32);

impl Registers {
    fn take(&mut self) -> BindTarget {
        let target = BindTarget { register: self.0, ..BindTarget::default() };
        self.0 += 1;
        target
    }
}

fn options(parsed: &Parsed, shader_model: ShaderModel) -> hlsl::Options {
    let mut options = hlsl::Options {
        shader_model,
        fake_missing_bindings: false,
        // The engine turns this off, and leaves wgpu's two run-time checks on.
        zero_initialize_workgroup_memory: false,
        restrict_indexing: true,
        force_loop_bounding: true,
        sampler_heap_target: SamplerHeapBindTargets {
            standard_samplers: BindTarget::default(),
            comparison_samplers: BindTarget { register: COMPARISON_SAMPLERS, ..BindTarget::default() },
        },
        ..hlsl::Options::default()
    };
    let mut constant_buffers = Registers::default();
    let mut read_views = Registers::default();
    let mut written_views = Registers::default();
    let mut samplers = Registers::default();
    let mut clock = None;
    for (binding, global) in parsed.bound_globals() {
        if parsed.shader.clock == Some(binding.binding) {
            clock = Some(binding);
            continue;
        }
        let target = match parsed.slot_of(global) {
            Slot::UniformBuffer => constant_buffers.take(),
            Slot::StorageBuffer { is_written: true } | Slot::Texture { is_written: true } => {
                written_views.take()
            }
            Slot::StorageBuffer { is_written: false } | Slot::Texture { is_written: false } => {
                read_views.take()
            }
            Slot::Sampler => samplers.take(),
        };
        options.binding_map.insert(binding, target);
    }
    if samplers.0 > 0 {
        options.sampler_buffer_binding_map.insert(SamplerIndexBufferKey { group: 0 }, read_views.take());
    }
    // The clock has a dynamic offset, which makes it a root descriptor that follows the table.
    if let Some(binding) = clock {
        options
            .binding_map
            .insert(binding, BindTarget { restrict_indexing: true, ..constant_buffers.take() });
    }
    options.special_constants_binding = Some(constant_buffers.take());
    options
}
