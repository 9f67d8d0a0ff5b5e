//! Checks the counts of an indirect dispatch on the GPU, since one past the limit is undefined behaviour.
//!
//! wgpu can do the same, but only for every dispatch, which would slow a solver's substeps, and with no warning.

use super::Gpu;
use crate::compile::MAX_WORKGROUPS;

pub(super) struct RangeCheck {
    pipeline: wgpu::ComputePipeline,
    allowed: wgpu::Buffer,
}

impl RangeCheck {
    pub fn new(gpu: &Gpu) -> Self {
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("check workgroup counts"),
            layout: None,
            module: &gpu.device.create_shader_module(wgpu::include_wgsl!("indirect.wgsl")),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[("MAX_WORKGROUPS", MAX_WORKGROUPS.into())],
                ..Default::default()
            },
            cache: None,
        });
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
        Self { pipeline, allowed: gpu.buffer(size_of::<[u32; 3]>() as u64, usage) }
    }

    /// Returns the buffer to dispatch from.
    pub fn record(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass,
        asked: &wgpu::Buffer,
        alarms: &wgpu::Buffer,
    ) -> &wgpu::Buffer {
        let entries = [(0, asked), (1, &self.allowed), (2, alarms)]
            .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
        let layout = &self.pipeline.get_bind_group_layout(0);
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        &self.allowed
    }
}
