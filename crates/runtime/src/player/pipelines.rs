//! From a pass and its shader module to a wgpu pipeline.

use crate::plan::{Binding, Command, Format, MAX_UNIFORM_ROWS, Plan, Program, Storage};

/// A built shader.
#[derive(Clone)]
pub struct Pipeline {
    pub(super) layout: wgpu::BindGroupLayout,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Compute(wgpu::ComputePipeline),
    Render(wgpu::RenderPipeline),
}

/// All that goes into a pipeline besides its shader.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Layout {
    entries: Vec<wgpu::BindGroupLayoutEntry>,
    /// For a draw: the formats of its colour targets, and of its depth.
    attachments: Option<(Vec<Option<Format>>, Option<Format>)>,
}

impl Layout {
    /// `None` for a pass that has no shader.
    pub fn of(plan: &Plan, pass: usize) -> Option<Self> {
        let program = plan.program_of(pass)?;
        let format = |&resource: &usize| plan.resources[resource].storage.format();
        let attachments = match &plan.passes[pass].command {
            Command::Draw { targets, depth, .. } => {
                Some((targets.iter().map(format).collect(), depth.as_ref().and_then(format)))
            }
            _ => None,
        };
        let entry = |(binding, number): (&Binding, u32)| {
            let visibility = match binding {
                _ if attachments.is_none() => wgpu::ShaderStages::COMPUTE,
                Binding::Write(_) => wgpu::ShaderStages::FRAGMENT,
                _ => wgpu::ShaderStages::VERTEX_FRAGMENT,
            };
            let ty = binding_type(plan, program, binding);
            wgpu::BindGroupLayoutEntry { binding: number, visibility, ty, count: None }
        };
        Some(Self { entries: program.bindings.iter().zip(0..).map(entry).collect(), attachments })
    }

    /// Errors go to the device's error scopes.
    pub fn build(
        &self,
        device: &wgpu::Device,
        label: &str,
        source: wgpu::ShaderSource,
        entries: &[String],
    ) -> Pipeline {
        let label = Some(label);
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &self.entries });
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let entry = |index: usize| Some(entries[index].as_str());
        // Zeroing costs the FFT dearly. The manual tells authors to write workgroup memory before reading it.
        let options = || wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        };

        let Some((targets, depth)) = &self.attachments else {
            let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: Some(&pipeline_layout),
                module,
                entry_point: entry(0),
                compilation_options: options(),
                cache: None,
            });
            return Pipeline { layout, kind: Kind::Compute(pipeline) };
        };
        let target = |format: &Option<Format>| format.map(|format| wgpu::TextureFormat::from(format).into());
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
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
                format: format.into(),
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
                targets: &targets.iter().map(target).collect::<Vec<_>>(),
            }),
            multiview_mask: None,
            cache: None,
        });
        Pipeline { layout, kind: Kind::Render(pipeline) }
    }
}

/// Whether a binding sees its texture as an array.
pub(super) fn view_dimension(binding: &Binding, storage: &Storage) -> wgpu::TextureViewDimension {
    let is_array = matches!(binding, Binding::Level { .. })
        || matches!(storage, Storage::Texture { layers: Some(_), .. });
    if is_array { wgpu::TextureViewDimension::D2Array } else { wgpu::TextureViewDimension::D2 }
}

fn binding_type(plan: &Plan, program: &Program, binding: &Binding) -> wgpu::BindingType {
    use wgpu::BufferBindingType::{Storage, Uniform};
    let buffer =
        |ty, has_dynamic_offset| wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
    let sampled = |sample_type, view_dimension| wgpu::BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let (resource, is_written) = match *binding {
        Binding::Clock => return buffer(Uniform, true),
        Binding::Values if program.rows() <= MAX_UNIFORM_ROWS => return buffer(Uniform, false),
        Binding::Values => return buffer(Storage { read_only: true }, false),
        Binding::Alarms => return buffer(Storage { read_only: false }, false),
        Binding::Sampler { .. } => return wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        // Depth formats can be bound as this too.
        Binding::SceneColor | Binding::SceneDepth => {
            return sampled(
                wgpu::TextureSampleType::Float { filterable: false },
                wgpu::TextureViewDimension::D2,
            );
        }
        Binding::Read(resource) => (resource, false),
        Binding::Write(resource) => (resource, true),
        Binding::Level { texture, is_written, .. } => (texture, is_written),
    };
    let storage = &plan.resources[resource].storage;
    let view_dimension = view_dimension(binding, storage);
    match storage.format() {
        None => buffer(Storage { read_only: !is_written }, false),
        Some(format) if is_written => wgpu::BindingType::StorageTexture {
            access: match format {
                Format::R32Uint => wgpu::StorageTextureAccess::ReadWrite,
                _ => wgpu::StorageTextureAccess::WriteOnly,
            },
            format: format.into(),
            view_dimension,
        },
        Some(Format::R32Uint) => sampled(wgpu::TextureSampleType::Uint, view_dimension),
        Some(format) => {
            sampled(wgpu::TextureSampleType::Float { filterable: format.is_filterable() }, view_dimension)
        }
    }
}
