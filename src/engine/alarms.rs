//! Words that a pass sets on the GPU when it has had to do something else than it was asked, and their warnings.

use super::{Engine, Gpu};
use crate::compile::MAX_WORKGROUPS;
use crate::compile::plan::{Command, Pass};
use crate::diagnostic::Diagnostic;
use crate::hash::hash_of;

#[derive(Clone)]
pub(super) struct Alarms {
    /// A pass that another plan has too keeps its alarms, since a derived one may not run again.
    pub key: u64,
    /// A word for each warning.
    pub buffer: wgpu::Buffer,
}

/// Those of its guarded inputs, and last that of `indirect.wgsl`.
fn warnings_of(pass: &Pass) -> Vec<Diagnostic> {
    let inputs = pass.command.program().into_iter().flat_map(|program| &program.shader.guarded_inputs);
    let not_finite = |input: &String| {
        Diagnostic::warning("it was given a value that is not finite (NaN or infinity), which has been kept out of the node's state")
            .help("look behind it for a division by 0, or the root or logarithm of a negative number")
            .about_input(&pass.node, input)
    };
    let mut warnings: Vec<_> = inputs.map(not_finite).collect();
    if let Command::Dispatch { groups: Some(id), is_in_range: false, .. } = &pass.command {
        warnings.push(pass.locate(Diagnostic::warning(format!(
            "it was skipped, since `{}` asked for over the limit of {MAX_WORKGROUPS} workgroups along an axis",
            id.name
        ))));
    }
    warnings
}

impl Alarms {
    /// `None` for a pass that has none. `known` gives the buffer of a key that is in use.
    pub fn of(gpu: &Gpu, pass: &Pass, known: impl FnOnce(u64) -> Option<Self>) -> Option<Self> {
        let count = warnings_of(pass).len();
        if count == 0 {
            return None;
        }
        let key = hash_of((&pass.node, &pass.command, pass.dependencies.fingerprint));
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        known(key)
            .or_else(|| Some(Self { key, buffer: gpu.buffer((count * size_of::<u32>()) as u64, usage) }))
    }
}

impl Engine {
    /// The warnings whose alarms have been raised, each once.
    pub(super) fn raised_alarms(&self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let passes = self.plan.passes.iter().zip(&self.bound);
        let alarmed: Vec<_> = passes
            .filter_map(|(pass, bound)| Some((pass, &bound.as_ref()?.alarms.as_ref()?.buffer)))
            .collect();
        if alarmed.is_empty() {
            return Ok(Vec::new());
        }
        let copy = |encoder: &mut wgpu::CommandEncoder, staging: &_| {
            let mut offset = 0;
            for (_, buffer) in &alarmed {
                encoder.copy_buffer_to_buffer(buffer, 0, staging, offset, None);
                offset += buffer.size();
            }
        };
        let size = alarmed.iter().map(|(_, buffer)| buffer.size()).sum();
        let mut words: Vec<u32> = Vec::new();
        self.gpu.download(size, copy, |bytes| words = bytemuck::pod_collect_to_vec(bytes))?;

        let mut raised = Vec::new();
        for (warning, word) in alarmed.iter().flat_map(|(pass, _)| warnings_of(pass)).zip(words) {
            if word != 0 && !raised.contains(&warning) {
                raised.push(warning);
            }
        }
        Ok(raised)
    }
}
