//! Pipelines, kept under the hash of all that goes into them.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use rayon::prelude::*;

use super::Gpu;
use super::resources::texture_format;
use crate::compile::Plan;
use crate::compile::plan::{Binding, Command, MAX_UNIFORM_VALUES, Pass, Program, ResourceId, Shape};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::hash::hash_of;
use crate::library::passes::Format;
use crate::threads::with_deep_stack;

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

    /// Each pass's pipeline. Drivers take long over one, so those that are new are built on every core.
    pub fn get(&mut self, gpu: &Gpu, plan: &Plan, passes: &[(&Pass, &Program)]) -> Result<Vec<Pipeline>> {
        let recipes: Vec<_> =
            passes.iter().map(|&(pass, program)| Recipe::new(plan, pass, program)).collect();
        let mut seen = HashSet::new();
        let missing: Vec<_> =
            recipes.iter().filter(|it| !self.known.contains_key(&it.key) && seen.insert(it.key)).collect();
        let built: Vec<_> =
            missing.into_par_iter().with_max_len(1).map(|recipe| (recipe.key, recipe.build(gpu))).collect();
        let mut diagnostics = Vec::new();
        for (key, pipeline) in built {
            match pipeline {
                Ok(pipeline) => {
                    self.built += usize::from(self.known.insert(key, (pipeline, self.plans)).is_none())
                }
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
        }
        Error::unless_empty(diagnostics)?;
        let take = |recipe: &Recipe| {
            let (pipeline, used) = self.known.get_mut(&recipe.key)?;
            *used = self.plans;
            Some(pipeline.clone())
        };
        Ok(recipes.iter().filter_map(take).collect())
    }
}

/// Finds, with no GPU, what would keep a plan's pipelines from being built.
pub(crate) fn check_pipelines(plan: &Plan) -> Result<()> {
    let passes: Vec<_> =
        plan.passes.iter().filter_map(|pass| Some((pass, pass.command.program()?))).collect();
    Pipelines::default().get(&Gpu::stand_in(), plan, &passes)?;
    // Passes that share a pipeline may differ in their counts of workgroups.
    plan.validate()
}

struct Recipe<'a> {
    pass: &'a Pass,
    program: &'a Program,
    entries: Vec<wgpu::BindGroupLayoutEntry>,
    attachments: Option<Attachments>,
    key: u64,
}

impl<'a> Recipe<'a> {
    fn new(plan: &Plan, pass: &'a Pass, program: &'a Program) -> Self {
        let entry = |(binding, number)| layout_entry(plan, pass, program, binding, number);
        let entries: Vec<_> = program.bindings.iter().zip(0..).map(entry).collect();
        let format = |id: &ResourceId| match plan.resources[id].shape {
            Shape::Texture(texture) => Some(texture_format(texture.format)),
            Shape::Buffer { .. } => None,
        };
        let attachments = match &pass.command {
            Command::Draw { targets, depth, .. } => {
                Some((targets.iter().map(format).collect(), depth.as_ref().and_then(format)))
            }
            _ => None,
        };
        Self { key: hash_of((&program.shader, &entries, &attachments)), pass, program, entries, attachments }
    }

    fn build(&self, gpu: &Gpu) -> Result<Pipeline, Diagnostic> {
        let Self { pass, program, entries, .. } = self;
        let started = Instant::now();
        let module = program.shader.validate().map_err(|diagnostic| diagnostic.on_node(&pass.node))?;
        let workgroup_size = pass.check_entries(&module)?;
        let built = with_deep_stack(&program.shader.text, || {
            gpu.checked(|| {
                build(&gpu.device, program, module, entries, self.attachments.clone(), workgroup_size)
            })
        });
        log::debug!("built {}: {} in {:.1?}", pass.node, pass.name, started.elapsed());
        built.flatten().map_err(|diagnostic| pass.locate(diagnostic))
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
        (Binding::Alarms, _) => buffer(Storage { read_only: false }, false),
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
    let visibility = match (&pass.command, binding) {
        (Command::Draw { .. }, Binding::Write(_)) => wgpu::ShaderStages::FRAGMENT,
        (Command::Draw { .. }, _) => wgpu::ShaderStages::VERTEX_FRAGMENT,
        _ => wgpu::ShaderStages::COMPUTE,
    };
    wgpu::BindGroupLayoutEntry { binding: number, visibility, ty, count: None }
}
