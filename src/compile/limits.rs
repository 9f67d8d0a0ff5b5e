//! What a plan may ask of a GPU: no more than Vulkan, Metal and DX12 all give.

use std::collections::BTreeSet;

use super::plan::{Binding, MAX_UNIFORM_VALUES, Pass, Plan, Shape, Work};
use crate::fault::{Error, Fault, Result};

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

const MAX_WORKGROUPS: u32 = 65_535;
const MAX_INVOCATIONS: u32 = 256;

pub(super) fn check(plan: &Plan) -> Result<()> {
    Error::unless_empty(plan.passes.iter().filter_map(|pass| check_bindings(plan, pass).err()).collect())
}

fn check_bindings(plan: &Plan, pass: &Pass) -> Result<(), Fault> {
    let Some(program) = pass.work.program() else { return Ok(()) };
    let (mut sampled, mut stored, mut buffers) = (Vec::new(), Vec::new(), Vec::new());
    for binding in &program.bindings {
        match binding {
            Binding::Read(id) | Binding::Write(id)
                if matches!(plan.resources[id].shape, Shape::Buffer { .. }) =>
            {
                buffers.push(&*id.node);
            }
            Binding::Values if program.values.len() > MAX_UNIFORM_VALUES => buffers.push(&pass.node),
            Binding::Read(id) => sampled.push(&*id.node),
            Binding::Write(id) => stored.push(&*id.node),
            _ => {}
        }
    }
    for (owners, limit, what) in [
        (sampled, LIMITS.sampled_textures, "textures to read"),
        (stored, LIMITS.storage_textures, "textures to write"),
        (buffers, LIMITS.storage_buffers, "buffers"),
    ] {
        if owners.len() > limit as usize {
            let fault = Fault::new(format!("it binds {} {what}, over the limit of {limit}", owners.len()));
            let owners: Vec<_> = BTreeSet::from_iter(owners).into_iter().collect();
            return Err(pass.blame(fault.help(format!("they belong to `{}`", owners.join("`, `")))));
        }
    }
    Ok(())
}

impl Pass {
    /// Holds the pass against its shader as naga read it, and returns the size of a workgroup.
    pub fn check_entries(&self, module: &naga::Module) -> Result<[u32; 3], Fault> {
        use naga::ShaderStage::{Compute, Fragment, Vertex};
        let (stages, attributes) = match self.work {
            Work::Draw { .. } => (&[Vertex, Fragment][..], "`@vertex` and `@fragment`"),
            _ => (&[Compute][..], "`@compute @workgroup_size(…)`"),
        };
        let names = self.work.program().into_iter().flat_map(|program| &program.shader.entries);
        let mut size = [0; 3];
        for (name, stage) in names.zip(stages) {
            let entry = module.entry_points.iter().find(|entry| entry.name == *name && entry.stage == *stage);
            size = entry
                .ok_or_else(|| self.blame(Fault::new(format!("its entry needs {attributes}"))))?
                .workgroup_size;
        }
        if size.map(u64::from).iter().product::<u64>() > u64::from(MAX_INVOCATIONS) {
            return Err(self.blame(Fault::new(format!(
                "its workgroup is over the limit of {MAX_INVOCATIONS} invocations"
            ))));
        }
        self.workgroups(size).map(|_| size)
    }

    /// How many workgroups of a given size cover a dispatch's threads.
    pub fn workgroups(&self, size: [u32; 3]) -> Result<[u32; 3], Fault> {
        let Work::Dispatch { threads, .. } = self.work else { return Ok([0; 3]) };
        let groups: [u32; 3] = std::array::from_fn(|axis| threads[axis].div_ceil(size[axis].max(1)));
        if groups.iter().any(|&count| count > MAX_WORKGROUPS) {
            let message =
                format!("it needs {groups:?} workgroups, over the limit of {MAX_WORKGROUPS} along an axis");
            return Err(self.blame(Fault::new(message)));
        }
        Ok(groups)
    }
}
