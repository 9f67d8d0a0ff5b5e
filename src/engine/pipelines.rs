//! Pipelines, kept under the hash of all that goes into them.

use std::collections::HashMap;

use super::Gpu;
use super::resources::texture_format;
use crate::compile::plan::{Binding, MAX_UNIFORM_VALUES, Pass, Program, ResourceId, Shape, Work};
use crate::compile::{Plan, hash_of};
use crate::fault::Fault;
use crate::library::passes::Format;

/// Pipelines outlive their plan for a while, so that undoing an edit builds nothing.
const PLANS_REMEMBERED: u64 = 16;

#[derive(Clone)]
pub(super) struct Pipeline {
    pub layout: wgpu::BindGroupLayout,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Compute { pipeline: wgpu::ComputePipeline, workgroup_size: [u32; 3] },
    Render(wgpu::RenderPipeline),
}

#[derive(Default)]
pub(super) struct Pipelines {
    /// Each with the number of the last plan that used it.
    known: HashMap<u64, (Pipeline, u64)>,
    plans: u64,
    pub built: usize,
    built_before: usize,
}

impl Pipelines {
    pub fn begin_plan(&mut self) {
        // Only plans that build something count, so dragging a slider forgets nothing.
        self.plans += u64::from(std::mem::replace(&mut self.built_before, self.built) != self.built);
        self.known.retain(|_, (_, used)| *used + PLANS_REMEMBERED >= self.plans);
    }

    pub fn get(&mut self, gpu: &Gpu, plan: &Plan, pass: &Pass, program: &Program) -> Result<Pipeline, Fault> {
        let entry = |(binding, number)| layout_entry(plan, pass, program, binding, number);
        let entries: Vec<_> = program.bindings.iter().zip(0..).map(entry).collect();
        let format = |id: &ResourceId| match plan.resources[id].shape {
            Shape::Texture(texture) => Some(texture_format(texture.format)),
            Shape::Buffer { .. } => None,
        };
        let attachments = match &pass.work {
            Work::Draw { targets, depth, .. } => {
                Some((targets.iter().map(format).collect(), depth.as_ref().and_then(format)))
            }
            _ => None,
        };
        let key = hash_of((&program.shader, &entries, &attachments));
        if let Some((pipeline, used)) = self.known.get_mut(&key) {
            *used = self.plans;
            return Ok(pipeline.clone());
        }
        let module = program.shader.validate().map_err(|fault| fault.on_node(&pass.node))?;
        let workgroup_size = pass.check_entries(&module)?;
        let built =
            gpu.checked(|| build(&gpu.device, program, module, &entries, attachments, workgroup_size));
        let pipeline = built.map_err(|fault| pass.blame(fault))?;
        self.built += 1;
        self.known.insert(key, (pipeline.clone(), self.plans));
        Ok(pipeline)
    }
}

/// The formats of a draw's colour targets and of its depth.
type Attachments = (Vec<Option<wgpu::TextureFormat>>, Option<wgpu::TextureFormat>);

fn build(
    device: &wgpu::Device,
    program: &Program,
    module: naga::Module,
    entries: &[wgpu::BindGroupLayoutEntry],
    attachments: Option<Attachments>,
    workgroup_size: [u32; 3],
) -> Pipeline {
    let source = wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(module));
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&layout)],
        ..Default::default()
    });
    let entry = |index: usize| Some(program.shader.entries[index].as_str());
    // Zeroing costs the FFT dearly. The manual tells authors to write workgroup memory before reading it.
    let options =
        || wgpu::PipelineCompilationOptions { zero_initialize_workgroup_memory: false, ..Default::default() };

    let Some((targets, depth)) = attachments else {
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: entry(0),
            layout: Some(&pipeline_layout),
            module,
            entry_point: entry(0),
            compilation_options: options(),
            cache: None,
        });
        return Pipeline { layout, kind: Kind::Compute { pipeline, workgroup_size } };
    };
    let targets: Vec<_> = targets.into_iter().map(|format| format.map(Into::into)).collect();
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: entry(0),
        layout: Some(&pipeline_layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: entry(0),
            compilation_options: options(),
            buffers: &[],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: entry(1),
            compilation_options: options(),
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    });
    Pipeline { layout, kind: Kind::Render(pipeline) }
}

/// Which resource a binding shows, whether it is written, and whether it is seen as an array.
pub(super) fn view_of<'a>(
    plan: &Plan,
    binding: &'a Binding,
) -> Option<(&'a ResourceId, bool, wgpu::TextureViewDimension)> {
    use wgpu::TextureViewDimension::{D2, D2Array};
    match binding {
        Binding::Level { texture, is_written, .. } => Some((texture, *is_written, D2Array)),
        Binding::Read(id) | Binding::Write(id) => {
            let has_layers =
                matches!(plan.resources[id].shape, Shape::Texture(texture) if texture.layers.is_some());
            Some((id, matches!(binding, Binding::Write(_)), if has_layers { D2Array } else { D2 }))
        }
        _ => None,
    }
}

fn layout_entry(
    plan: &Plan,
    pass: &Pass,
    program: &Program,
    binding: &Binding,
    number: u32,
) -> wgpu::BindGroupLayoutEntry {
    use wgpu::BufferBindingType::{Storage, Uniform};
    let buffer =
        |ty, has_dynamic_offset| wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
    let view = view_of(plan, binding)
        .map(|(id, is_written, dimension)| (plan.resources[id].shape, is_written, dimension));
    let ty = match (binding, view) {
        (Binding::Clock, _) => buffer(Uniform, true),
        (Binding::Sampler { .. }, _) => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        (_, None) if program.values.len() <= MAX_UNIFORM_VALUES => buffer(Uniform, false),
        (_, None) => buffer(Storage { read_only: true }, false),
        (_, Some((Shape::Buffer { .. }, is_written, _))) => buffer(Storage { read_only: !is_written }, false),
        (_, Some((Shape::Texture(texture), true, view_dimension))) => wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: texture_format(texture.format),
            view_dimension,
        },
        (_, Some((Shape::Texture(texture), false, view_dimension))) => {
            let sample_type = match texture.format {
                Format::R32Uint => wgpu::TextureSampleType::Uint,
                other => wgpu::TextureSampleType::Float { filterable: other.is_filterable() },
            };
            wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
        }
    };
    let visibility = match (&pass.work, binding) {
        (Work::Draw { .. }, Binding::Write(_)) => wgpu::ShaderStages::FRAGMENT,
        (Work::Draw { .. }, _) => wgpu::ShaderStages::VERTEX_FRAGMENT,
        _ => wgpu::ShaderStages::COMPUTE,
    };
    wgpu::BindGroupLayoutEntry { binding: number, visibility, ty, count: None }
}
