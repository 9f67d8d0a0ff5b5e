//! Gives each texture and buffer that the schedule uses its size.

use std::collections::BTreeMap;

use super::LIMITS;
use super::link::{Key, Linker, Step};
use super::plan::{Resource, ResourceId, Shape, Texture};
use super::schedule::Schedule;
use super::shader::Shader;
use crate::fault::{Fault, Result};

pub(super) fn allocate(linker: &mut Linker, schedule: &Schedule) -> Result<BTreeMap<ResourceId, Resource>> {
    let mut resources = BTreeMap::new();
    for id in schedule.passes.iter().flat_map(|pass| pass.work.resources()) {
        if let (false, Some(node)) = (resources.contains_key(id), linker.checked.index_of(&id.node)) {
            resources.insert(id.clone(), resource(linker, node, &id.name)?);
        }
    }
    Ok(resources)
}

pub(super) fn resource(linker: &mut Linker, node: usize, name: &str) -> Result<Resource> {
    let instance = linker.node(node);
    let passes = &instance.manifest.passes;
    if let Some(texture) = texture(linker, node, name)? {
        return Ok(Resource { shape: Shape::Texture(texture), paired: passes.textures.0[name].paired });
    }
    let buffer = &passes.buffers.0[name];
    let count =
        buffer.count.as_ref().map_or(Ok(1), |count| instance.count(count, linker.target.viewport(), 1))?;
    let bytes = u64::from(count) * element_stride(linker, node, name)?;
    if bytes > LIMITS.buffer_bytes {
        let (mebibytes, limit) = (bytes.div_ceil(1 << 20), LIMITS.buffer_bytes >> 20);
        let message = format!(
            "node `{}`: `{name}` is {mebibytes} MiB, over the limit of {limit} MiB a buffer",
            instance.name
        );
        return Err(instance.blame(name, Fault::new(message)).into());
    }
    Ok(Resource { shape: Shape::Buffer { bytes }, paired: buffer.paired })
}

/// `None` if the name is a buffer's.
pub(super) fn texture(linker: &Linker, node: usize, name: &str) -> Result<Option<Texture>, Fault> {
    let instance = linker.node(node);
    let Some(declared) = instance.manifest.passes.textures.0.get(name) else { return Ok(None) };
    let count = |formula| instance.count(formula, linker.target.viewport(), 1);
    let refuse = |what: String| {
        Err(instance.blame(name, Fault::new(format!("node `{}`: `{name}` {what}", instance.name))))
    };
    let size = match declared.size.as_slice() {
        [] => super::images::image(linker, node, name)?.map_or([1; 2], |image| image.picture.size),
        [side] => [count(side)?; 2],
        [width, height] => [count(width)?, count(height)?],
        _ => return refuse("has three sizes, but a texture has one or two, and `layers`".into()),
    };
    let (longest, layers) = (size[0].max(size[1]), declared.layers.as_ref().map(count).transpose()?);
    if longest > LIMITS.texture_side {
        return refuse(format!(
            "is {} × {}, over the limit of {} a side",
            size[0], size[1], LIMITS.texture_side
        ));
    }
    if layers > Some(LIMITS.texture_layers) {
        return refuse(format!("is over the limit of {} layers", LIMITS.texture_layers));
    }
    let levels = if declared.mips { longest.ilog2() + 1 } else { 1 };
    Ok(Some(Texture { format: declared.format, size, layers, levels }))
}

/// Has naga lay out an array of the element, so that any WGSL type will do.
fn element_stride(linker: &mut Linker, node: usize, buffer: &str) -> Result<u64> {
    let element = linker.symbol(Key::Element(node, buffer.to_owned()));
    linker.finish()?;
    let linked = linker.emit(&[element], Step::default());
    linked.program.shader.validate()?;
    let (text, name) = (&linked.program.shader.text, &linked.names[&element]);
    let text = format!("{text}@group(1) @binding(0) var<storage, read_write> measured: array<{name}>;");
    let blame =
        |fault: Fault| linker.node(node).blame(buffer, fault.about(format_args!("the buffer `{buffer}`")));
    let module = Shader { text, ..Shader::default() }.validate().map_err(blame)?;
    match module.global_variables.iter().last().map(|(_, measured)| &module.types[measured.ty].inner) {
        Some(naga::TypeInner::Array { stride, .. }) => Ok(u64::from(*stride)),
        _ => Err(blame(Fault::new("its element has no size")).into()),
    }
}
