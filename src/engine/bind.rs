//! A pass made ready to run: its pipeline, its values and its bind groups.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::Gpu;
use super::alarms::Alarms;
use super::indirect::RangeCheck;
use super::pipelines::{Kind, Pipeline, view_of};
use super::resources::{Object, Resources};
use crate::compile::Plan;
use crate::compile::plan::{Binding, Pass, Program};
use crate::diagnostic::Diagnostic;

/// Each time that one submit visits has a slot of its own, since all buffer writes land before it starts.
pub(super) const CLOCK_SLOTS: u32 = 4096;
pub(super) const CLOCK_STRIDE: u32 = 256;

/// What every pass may bind.
pub(super) struct Common {
    pub clocks: wgpu::Buffer,
    /// Clamping, then repeating.
    samplers: [wgpu::Sampler; 2],
    /// Built when a pass first needs it.
    pub range_check: OnceLock<RangeCheck>,
}

impl Common {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = |mode| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        };
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Self {
            clocks: gpu.buffer(u64::from(CLOCK_SLOTS * CLOCK_STRIDE), usage),
            samplers: [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(sampler),
            range_check: OnceLock::new(),
        }
    }
}

pub(super) struct Bound {
    pub pipeline: Pipeline,
    pub workgroups: [u32; 3],
    values: wgpu::Buffer,
    pub alarms: Option<Alarms>,
    pub has_run: bool,
    /// One for each way that the paired resources have stood.
    groups: HashMap<Vec<usize>, wgpu::BindGroup>,
}

impl Bound {
    pub fn new(
        gpu: &Gpu,
        pass: &Pass,
        program: &Program,
        pipeline: Pipeline,
        alarms: Option<Alarms>,
    ) -> Result<Self, Diagnostic> {
        let workgroups = match pipeline.kind {
            Kind::Compute { workgroup_size, .. } => pass.workgroups(workgroup_size)?,
            Kind::Render(_) => [0; 3],
        };
        let values = gpu.buffer_of(
            bytemuck::cast_slice(&program.values),
            wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE,
        );
        Ok(Self { pipeline, workgroups, values, alarms, has_run: false, groups: HashMap::new() })
    }

    pub fn group(
        &mut self,
        gpu: &Gpu,
        common: &Common,
        plan: &Plan,
        resources: &Resources,
        program: &Program,
    ) -> wgpu::BindGroup {
        let views = program.bindings.iter().filter_map(|binding| view_of(plan, binding));
        let fronts = views.map(|(id, ..)| resources[id].front).collect();
        let create = || {
            let item = |binding| match (binding, &self.alarms) {
                (&Binding::Alarms, Some(alarms)) => Item::Buffer(&alarms.buffer, None),
                _ => Item::new(binding, &self.values, common, plan, resources),
            };
            let items: Vec<_> = program.bindings.iter().map(item).collect();
            let entries = items
                .iter()
                .zip(0..)
                .map(|(item, binding)| wgpu::BindGroupEntry { binding, resource: item.resource() });
            let entries = &entries.collect::<Vec<_>>();
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.pipeline.layout,
                entries,
            })
        };
        self.groups.entry(fronts).or_insert_with(create).clone()
    }
}

enum Item<'a> {
    Buffer(&'a wgpu::Buffer, Option<wgpu::BufferSize>),
    View(wgpu::TextureView),
    Sampler(&'a wgpu::Sampler),
}

impl<'a> Item<'a> {
    fn new(
        binding: &Binding,
        values: &'a wgpu::Buffer,
        common: &'a Common,
        plan: &Plan,
        resources: &'a Resources,
    ) -> Self {
        let Some((id, is_written, dimension)) = view_of(plan, binding) else {
            return match binding {
                Binding::Clock => {
                    Self::Buffer(&common.clocks, wgpu::BufferSize::new(u64::from(CLOCK_STRIDE)))
                }
                Binding::Sampler { repeats } => Self::Sampler(&common.samplers[usize::from(*repeats)]),
                _ => Self::Buffer(values, None),
            };
        };
        let (object, level) = match binding {
            Binding::Level { level, .. } => (resources[id].object(false), Some(*level)),
            _ => (resources[id].object(is_written), is_written.then_some(0)),
        };
        match object {
            Object::Buffer(buffer) => Self::Buffer(buffer, None),
            Object::Texture(texture) => Self::View(texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                base_mip_level: level.unwrap_or(0),
                mip_level_count: level.map(|_| 1),
                ..Default::default()
            })),
        }
    }

    fn resource(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer(buffer, size) => {
                wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size: *size })
            }
            Self::View(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}
