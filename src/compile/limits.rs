//! What a plan may ask of a GPU: no more than Vulkan, Metal and DX12 all give.

use std::collections::BTreeSet;

use spume_runtime::plan::{MAX_WORKGROUPS, Screen};

use super::plan::{Binding, Command, MAX_UNIFORM_ROWS, Pass, Plan, ResourceId, Shape, Texture};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::library::passes::Format;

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

/// What WebGPU gives unless a page asks for more, which not every device has.
const WEB_LIMITS: Limits =
    Limits { sampled_textures: 16, storage_textures: 4, storage_buffers: 8, texture_side: 8192, ..LIMITS };
const WEB_COLOR_BYTES: u32 = 32;

const MAX_INVOCATIONS: u32 = 256;
const MAX_WORKGROUP_DEPTH: u32 = 64;
const MAX_WORKGROUP_BYTES: u32 = 16 << 10;
/// WebGPU counts each workgroup variable in whole multiples of this.
const WORKGROUP_ALIGNMENT: u32 = 16;

type IsBuffer<'a> = &'a dyn Fn(&ResourceId) -> bool;

pub(super) fn check(plan: &Plan) -> Result<()> {
    Error::unless_empty(
        plan.passes.iter().filter_map(|pass| check_pass(plan, pass, &LIMITS, false).err()).collect(),
    )
}

impl Plan {
    /// Holds it to WebGPU's default limits.
    pub fn check_for_web(&self) -> Result<()> {
        let mut errors: Vec<_> =
            self.passes.iter().filter_map(|pass| check_web_pass(self, pass).err()).collect();
        for (id, resource) in &self.resources {
            if let Shape::Texture(Texture { size: [width, height], .. }) = resource.shape
                && width.max(height) > WEB_LIMITS.texture_side
            {
                let message = format!(
                    "`{}` is {width} × {height}, over the limit of {} a side",
                    id.name, WEB_LIMITS.texture_side
                );
                errors.push(Diagnostic::new(message).about_node(&id.node));
            }
        }
        Error::unless_empty(errors.into_iter().map(|error| error.about("WebGPU cannot run it")).collect())
    }
}

fn check_web_pass(plan: &Plan, pass: &Pass) -> Result<(), Diagnostic> {
    if let Command::Draw { targets, .. } = &pass.command {
        // WebGPU counts `rgba8unorm` as 8 bytes.
        let cost = |format: Format| if format == Format::Rgba8Unorm { 8 } else { format.texel_bytes() };
        let bytes: u32 = targets.iter().filter_map(|id| plan.resources[id].storage.format()).map(cost).sum();
        if bytes > WEB_COLOR_BYTES {
            let message = format!("it draws {bytes} bytes a pixel, over the limit of {WEB_COLOR_BYTES}");
            return Err(pass.locate(Diagnostic::new(message)));
        }
    }
    check_pass(plan, pass, &WEB_LIMITS, true)
}

/// The tool asks its own device for one buffer more than its limit, to hold a pass's alarms.
fn check_pass(plan: &Plan, pass: &Pass, limits: &Limits, counts_alarms: bool) -> Result<(), Diagnostic> {
    let Some(program) = pass.command.program() else { return Ok(()) };
    let is_buffer = |id: &ResourceId| matches!(plan.resources[id].shape, Shape::Buffer { .. });
    let other_buffers = usize::from(program.rows() > MAX_UNIFORM_ROWS)
        + usize::from(counts_alarms && program.bindings.contains(&Binding::Alarms));
    check_bindings(&program.bindings, other_buffers, &is_buffer, limits)
        .map_err(|diagnostic| pass.locate(diagnostic))
}

/// `other_buffers` counts those that the pass binds besides.
pub(super) fn check_bindings<'a>(
    bindings: impl IntoIterator<Item = &'a Binding>,
    other_buffers: usize,
    is_buffer: IsBuffer,
    limits: &Limits,
) -> Result<(), Diagnostic> {
    let mut scene_textures = 0;
    let (mut sampled, mut stored, mut buffers) = (Vec::new(), Vec::new(), Vec::new());
    for binding in bindings {
        match binding {
            Binding::Read(id) | Binding::Write(id) if is_buffer(id) => buffers.push(&*id.node),
            Binding::Read(id) => sampled.push(&*id.node),
            Binding::Write(id) => stored.push(&*id.node),
            Binding::SceneColor | Binding::SceneDepth => scene_textures += 1,
            _ => {}
        }
    }
    for (owners, others, limit, what) in [
        (sampled, scene_textures, limits.sampled_textures, "textures to read"),
        (stored, 0, limits.storage_textures, "textures to write"),
        (buffers, other_buffers, limits.storage_buffers, "buffers"),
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
        Ok(size)
    }

    /// Whether few enough workgroups of a given size cover a dispatch's threads.
    pub fn check_workgroups(&self, size: [u32; 3], screen: Screen) -> Result<(), Diagnostic> {
        let Command::Dispatch { threads, .. } = &self.command else { return Ok(()) };
        let groups: [u32; 3] =
            std::array::from_fn(|axis| threads[axis].whole(screen).div_ceil(size[axis].max(1)));
        if groups.iter().any(|&count| count > MAX_WORKGROUPS) {
            let message =
                format!("it needs {groups:?} workgroups, over the limit of {MAX_WORKGROUPS} along an axis");
            return Err(self.locate(Diagnostic::new(message)));
        }
        Ok(())
    }
}
