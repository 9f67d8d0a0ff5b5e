//! Checks the counts of an indirect dispatch on the GPU, since one past the limit is undefined behaviour.
//!
//! wgpu can do the same, but only for every dispatch, which would slow a solver's substeps, and with no warning.

use super::gpu::Gpu;
use crate::plan::MAX_WORKGROUPS;

const LABEL: &str = "spume: check workgroup counts";

#[derive(Clone)]
pub(super) struct RangeCheck {
    pipeline: wgpu::ComputePipeline,
    layout: wgpu::BindGroupLayout,
    allowed: wgpu::Buffer,
}

impl RangeCheck {
    pub fn new(gpu: &Gpu) -> Self {
        let source = wgpu::ShaderSource::Wgsl(include_str!("indirect.wgsl").into());
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(LABEL),
            layout: None,
            module: &gpu
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(LABEL), source }),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[("MAX_WORKGROUPS", MAX_WORKGROUPS.into())],
                ..Default::default()
            },
            cache: None,
        });
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
        let allowed = gpu.buffer(LABEL, size_of::<[u32; 3]>() as u64, usage);
        Self { layout: pipeline.get_bind_group_layout(0), pipeline, allowed }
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
        let descriptor =
            wgpu::BindGroupDescriptor { label: Some(LABEL), layout: &self.layout, entries: &entries };
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &gpu.device.create_bind_group(&descriptor), &[]);
        pass.dispatch_workgroups(1, 1, 1);
        &self.allowed
    }
}
