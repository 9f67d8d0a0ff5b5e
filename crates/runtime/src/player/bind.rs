//! A program made ready to run: its pipeline, its place among the values, and its bind groups.

use super::Player;
use super::gpu::{OFFSET_ALIGNMENT, checked};
use super::inputs::Row;
use super::pipelines::{Pipeline, view_dimension};
use super::resources::Object;
use crate::Error;
use crate::plan::Binding;

pub(super) struct Bound {
    /// `None` where the tool knows that the program will not run.
    pub pipeline: Option<Pipeline>,
    pub first_row: usize,
    pub reads_clock: bool,
    pub alarms: Option<wgpu::Buffer>,
    pub must_clear_alarms: bool,
    /// The paired resources that it binds.
    pub paired: Vec<usize>,
    /// One for each way that those have stood, with a bit for each one's front copy.
    pub groups: Vec<(u64, wgpu::BindGroup)>,
}

enum Item<'a> {
    Buffer(wgpu::BufferBinding<'a>),
    View(wgpu::TextureView),
    Sampler(&'a wgpu::Sampler),
}

impl Player {
    /// The place in its program's `groups` of the bind group that a pass needs now.
    pub(super) fn bind_group(&mut self, pass: usize, program: usize) -> Result<usize, Error> {
        let bound = &self.programs[program];
        let fronts =
            bound.paired.iter().fold(0, |bits, &resource| bits << 1 | self.resources[resource].front as u64);
        if let Some(known) = bound.groups.iter().position(|(bits, _)| *bits == fronts) {
            return Ok(known);
        }
        let label = self.plan.passes[pass].label();
        let pipeline = bound.pipeline.as_ref().ok_or_else(|| Error::gpu(&label, "it was not built"))?;
        let create = || {
            let bindings = &self.plan.programs[program].bindings;
            let items: Vec<_> = bindings.iter().map(|binding| self.item(program, binding, &label)).collect();
            let entries = items.iter().zip(0..).map(|(item, binding)| {
                let resource = match item {
                    Item::Buffer(buffer) => wgpu::BindingResource::Buffer(buffer.clone()),
                    Item::View(view) => wgpu::BindingResource::TextureView(view),
                    Item::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
                };
                wgpu::BindGroupEntry { binding, resource }
            });
            self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(&label),
                layout: &pipeline.layout,
                entries: &entries.collect::<Vec<_>>(),
            })
        };
        let group = checked(&self.gpu.device, create).map_err(|cause| Error::gpu(&label, cause))?;
        let groups = &mut self.programs[program].groups;
        groups.push((fronts, group));
        Ok(groups.len() - 1)
    }

    fn item(&self, program: usize, binding: &Binding, label: &str) -> Item<'_> {
        let part = |buffer, offset: usize, size: usize| {
            let size = wgpu::BufferSize::new(size as u64);
            Item::Buffer(wgpu::BufferBinding { buffer, offset: offset as u64, size })
        };
        let (bound, scene) =
            (&self.programs[program], self.world.scene.as_ref().unwrap_or(&self.gpu.no_scene));
        let (resource, object, level) = match *binding {
            Binding::Clock => return part(&self.gpu.clocks, 0, OFFSET_ALIGNMENT),
            Binding::Values => {
                let rows = self.plan.programs[program].rows();
                return part(
                    &self.values.buffer,
                    bound.first_row * size_of::<Row>(),
                    rows * size_of::<Row>(),
                );
            }
            // A plan that binds alarms and has none is refused by wgpu, for this buffer's usage.
            Binding::Alarms => {
                return Item::Buffer(
                    bound.alarms.as_ref().unwrap_or(&self.gpu.zeroes).as_entire_buffer_binding(),
                );
            }
            Binding::Sampler { repeats } => return Item::Sampler(&self.gpu.samplers[usize::from(repeats)]),
            Binding::SceneColor => return Item::View(scene.color.clone()),
            Binding::SceneDepth => return Item::View(scene.depth.clone()),
            Binding::Read(resource) => (resource, self.resources[resource].object(false), None),
            Binding::Write(resource) => (resource, self.resources[resource].object(true), Some(0)),
            Binding::Level { texture, level, .. } => {
                (texture, self.resources[texture].object(false), Some(level))
            }
        };
        match object {
            Object::Buffer(buffer) => Item::Buffer(buffer.as_entire_buffer_binding()),
            Object::Texture(texture) => Item::View(texture.create_view(&wgpu::TextureViewDescriptor {
                label: Some(label),
                dimension: Some(view_dimension(binding, &self.plan.resources[resource].storage)),
                base_mip_level: level.unwrap_or(0),
                mip_level_count: level.map(|_| 1),
                ..Default::default()
            })),
        }
    }

    /// For when a resource has been replaced: all that was bound to it, or made from it, is made again.
    pub(super) fn forget_resource(&mut self, resource: usize) {
        for (index, pass) in self.plan.passes.iter().enumerate() {
            if !self.schedule.resources[index].contains(&resource) {
                continue;
            }
            self.schedule.invalidate(index);
            if let Some(program) = pass.command.program() {
                self.programs[program].groups.clear();
            }
            if self.schedule.is_stateful[index] && self.plan.writes(index).contains(&resource) {
                self.uninitialised.insert(pass.node.clone());
            }
        }
    }
}
