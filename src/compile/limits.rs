//! What a plan may ask of a GPU: no more than Vulkan, Metal and DX12 all give.

use std::collections::BTreeSet;

use super::plan::{Binding, Command, MAX_UNIFORM_VALUES, Pass, Plan, ResourceId, Shape};
use crate::diagnostic::{Diagnostic, Error, Result};

pub(crate) struct Limits {
    pub sampled_textures: u32,
    pub storage_textures: u32,
    pub storage_buffers: u32,
    pub buffer_bytes: u64,
    pub texture_side: u32,
    pub texture_layers: u32,
}

pub(crate) const LIMITS: Limits = Limits {
    sampled_textures: 32,
    storage_textures: 8,
    storage_buffers: 16,
    buffer_bytes: 128 << 20,
    texture_side: 16_384,
    texture_layers: 256,
};

/// Along each axis of a dispatch.
pub(crate) const MAX_WORKGROUPS: u32 = 65_535;
const MAX_INVOCATIONS: u32 = 256;
const MAX_WORKGROUP_DEPTH: u32 = 64;
const MAX_WORKGROUP_BYTES: u32 = 16 << 10;
/// WebGPU counts each workgroup variable in whole multiples of this.
const WORKGROUP_ALIGNMENT: u32 = 16;

type IsBuffer<'a> = &'a dyn Fn(&ResourceId) -> bool;

pub(super) fn check(plan: &Plan) -> Result<()> {
    let is_buffer = |id: &ResourceId| matches!(plan.resources[id].shape, Shape::Buffer { .. });
    Error::unless_empty(plan.passes.iter().filter_map(|pass| check_pass(pass, &is_buffer).err()).collect())
}

fn check_pass(pass: &Pass, is_buffer: IsBuffer) -> Result<(), Diagnostic> {
    let Some(program) = pass.command.program() else { return Ok(()) };
    let values_buffers = usize::from(program.values.len() > MAX_UNIFORM_VALUES);
    check_bindings(&program.bindings, values_buffers, is_buffer).map_err(|diagnostic| pass.locate(diagnostic))
}

/// `other_buffers` counts those that the pass binds besides. The one for its alarms is not held against it.
pub(super) fn check_bindings<'a>(
    bindings: impl IntoIterator<Item = &'a Binding>,
    other_buffers: usize,
    is_buffer: IsBuffer,
) -> Result<(), Diagnostic> {
    let (mut sampled, mut stored, mut buffers) = (Vec::new(), Vec::new(), Vec::new());
    for binding in bindings {
        match binding {
            Binding::Read(id) | Binding::Write(id) if is_buffer(id) => buffers.push(&*id.node),
            Binding::Read(id) => sampled.push(&*id.node),
            Binding::Write(id) => stored.push(&*id.node),
            _ => {}
        }
    }
    for (owners, others, limit, what) in [
        (sampled, 0, LIMITS.sampled_textures, "textures to read"),
        (stored, 0, LIMITS.storage_textures, "textures to write"),
        (buffers, other_buffers, LIMITS.storage_buffers, "buffers"),
    ] {
        let count = owners.len() + others;
        if count > limit as usize {
            let diagnostic = Diagnostic::new(format!("it binds {count} {what}, over the limit of {limit}"));
            let owners: Vec<_> = BTreeSet::from_iter(owners).into_iter().collect();
            return Err(diagnostic.help(format!("they belong to `{}`", owners.join("`, `"))));
        }
    }
    Ok(())
}

/// A linked shader holds only the variables that its entry point reaches. wgpu does not check their size.
fn workgroup_bytes(module: &naga::Module) -> u32 {
    let shared = module.global_variables.iter().filter(|(_, it)| it.space == naga::AddressSpace::WorkGroup);
    let sizes = shared.map(|(_, variable)| module.types[variable.ty].inner.size(module.to_ctx()));
    sizes.map(|bytes| bytes.next_multiple_of(WORKGROUP_ALIGNMENT)).fold(0, u32::saturating_add)
}

impl Pass {
    /// Holds the pass against its shader as naga read it, and returns the size of a workgroup.
    pub fn check_entries(&self, module: &naga::Module) -> Result<[u32; 3], Diagnostic> {
        use naga::ShaderStage::{Compute, Fragment, Vertex};
        let (stages, attributes) = match self.command {
            Command::Draw { .. } => (&[Vertex, Fragment][..], "`@vertex` and `@fragment`"),
            _ => (&[Compute][..], "`@compute @workgroup_size(…)`"),
        };
        let names = self.command.program().into_iter().flat_map(|program| &program.shader.entries);
        let mut size = [0; 3];
        for (name, stage) in names.zip(stages) {
            let entry = module.entry_points.iter().find(|entry| entry.name == *name && entry.stage == *stage);
            size = entry
                .ok_or_else(|| self.locate(Diagnostic::new(format!("its entry needs {attributes}"))))?
                .workgroup_size;
        }
        let refuse = |what: String| Err(self.locate(Diagnostic::new(format!("its workgroup {what}"))));
        if size.map(u64::from).iter().product::<u64>() > u64::from(MAX_INVOCATIONS) {
            return refuse(format!("is over the limit of {MAX_INVOCATIONS} invocations"));
        }
        if size[2] > MAX_WORKGROUP_DEPTH {
            return refuse(format!("is {} along Z, over the limit of {MAX_WORKGROUP_DEPTH}", size[2]));
        }
        let bytes = workgroup_bytes(module);
        if bytes > MAX_WORKGROUP_BYTES {
            return refuse(format!(
                "memory is {bytes} bytes, over the limit of {} KiB",
                MAX_WORKGROUP_BYTES >> 10
            ));
        }
        self.workgroups(size).map(|_| size)
    }

    /// How many workgroups of a given size cover a dispatch's threads.
    pub fn workgroups(&self, size: [u32; 3]) -> Result<[u32; 3], Diagnostic> {
        let Command::Dispatch { threads, .. } = self.command else { return Ok([0; 3]) };
        let groups: [u32; 3] = std::array::from_fn(|axis| threads[axis].div_ceil(size[axis].max(1)));
        if groups.iter().any(|&count| count > MAX_WORKGROUPS) {
            let message =
                format!("it needs {groups:?} workgroups, over the limit of {MAX_WORKGROUPS} along an axis");
            return Err(self.locate(Diagnostic::new(message)));
        }
        Ok(groups)
    }
}
