//! Gives each texture and buffer that the schedule uses its size.

use std::collections::BTreeMap;

use spume_runtime::plan::{Count, Operator, Storage, Variable};

use super::LIMITS;
use super::fills::fill;
use super::link::{Key, Linker, Step};
use super::plan::{Pass, Resource, ResourceId, Shape};
use super::shader::Shader;
use crate::diagnostic::{Diagnostic, Result};
use crate::library::{Formula, PortType};

/// Bounds the recursion of constants that name those of the node before.
const MAX_WIRES_FOLLOWED: usize = 100;

pub(super) fn allocate(linker: &mut Linker, passes: &[Pass]) -> Result<BTreeMap<ResourceId, Resource>> {
    let mut resources = BTreeMap::new();
    for id in passes.iter().flat_map(|pass| pass.command.resources()) {
        if let (false, Some(node)) = (resources.contains_key(id), linker.checked.index_of(&id.node)) {
            resources.insert(id.clone(), resource(linker, node, &id.name)?);
        }
    }
    Ok(resources)
}

/// A manifest's formula as a whole number from `least` up. It may follow the screen.
pub(super) fn count(
    linker: &Linker,
    node: usize,
    formula: &Formula,
    least: u32,
) -> Result<Count, Diagnostic> {
    count_through(linker, node, formula, least, 0)
}

/// `wires` counts those that have been followed to reach this formula.
fn count_through(
    linker: &Linker,
    node: usize,
    formula: &Formula,
    least: u32,
    wires: usize,
) -> Result<Count, Diagnostic> {
    let instance = linker.node(node);
    let measured = |name: &str| match name.split_once("::").unwrap_or((name, "")) {
        ("viewport_width", "") => Ok(linker.viewport_side(Variable::ViewportWidth)),
        ("viewport_height", "") => Ok(linker.viewport_side(Variable::ViewportHeight)),
        ("output_width", "") if instance.probe_shader.is_some() => {
            Ok(Count::Variable(Variable::ViewportWidth))
        }
        ("output_height", "") if instance.probe_shader.is_some() => {
            Ok(Count::Variable(Variable::ViewportHeight))
        }
        ("has_scene", "") if instance.manifest.input(name).is_none() => {
            Ok(Count::Variable(Variable::HasScene))
        }
        (side @ ("columns" | "rows"), texture)
            if instance.manifest.passes.textures.0.get(texture).is_some_and(|it| it.image.is_some()) =>
        {
            Ok(image_size(linker, node, texture)?[usize::from(side == "rows")].into())
        }
        ("bytes", buffer)
            if instance.manifest.passes.buffers.0.get(buffer).is_some_and(|it| it.file.is_some()) =>
        {
            Ok(Count::Number(fill(linker, node, buffer)?.map_or(0.0, |fill| fill.bytes() as f64)))
        }
        // A constant of the node that is wired in, such as how many particles it can hold.
        (input, constant)
            if let Some(resolved) = instance.manifest.input(input).map(|at| &instance.inputs[at])
                && let PortType::Interface(_) = resolved.port_type =>
        {
            let source = resolved.wire.and_then(|wire| {
                Some((wire.node, linker.node(wire.node).manifest.passes.constants.0.get(constant)?))
            });
            match (source, resolved.wire) {
                (Some(_), _) if wires == MAX_WIRES_FOLLOWED => Err(Diagnostic::new(format!(
                    "`{constant}` is handed on through over the limit of {MAX_WIRES_FOLLOWED} nodes"
                ))),
                (Some((source, formula)), _) => count_through(linker, source, formula, 0, wires + 1),
                (None, Some(wire)) => Err(Diagnostic::new(format!(
                    "node `{}` must have a constant `{constant}`",
                    linker.node(wire.node).name
                ))),
                (None, None) => Ok(0.into()),
            }
        }
        _ => instance.static_named(name).map(Count::Number),
    };
    let count = instance
        .evaluate_with(formula, &measured, 0)
        .map_err(|diagnostic| instance.locate(&formula.text, diagnostic))?;
    let number = count.evaluate(linker.screen);
    if (f64::from(least)..=f64::from(u32::MAX)).contains(&number.ceil()) {
        return Ok(if let Count::Variable(_) = count {
            count
        } else {
            Count::apply(Operator::Ceil, vec![count])
        });
    }
    let message = format!("`{}` is {number}, but must be from {least} to {}", formula.text, u32::MAX);
    Err(instance.locate(&formula.text, Diagnostic::new(message)))
}

fn image_size(linker: &Linker, node: usize, texture: &str) -> Result<[u32; 2], Diagnostic> {
    Ok(super::images::image(linker, node, texture)?.map_or([1; 2], |image| image.picture.contents.size))
}

pub(super) fn resource(linker: &mut Linker, node: usize, name: &str) -> Result<Resource> {
    let instance = linker.node(node);
    let passes = &instance.manifest.passes;
    if let Some(texture) = texture(linker, node, name)? {
        return Ok(texture);
    }
    let buffer = &passes.buffers.0[name];
    let storage = Storage::Buffer {
        count: buffer.count.as_ref().map_or(Ok(1.into()), |formula| count(linker, node, formula, 1))?,
        least_bytes: fill(linker, node, name)?.map_or(0, |fill| fill.bytes()),
        stride: element_stride(linker, node, name)?,
    };
    let shape = storage.shape(linker.screen);
    let bytes = shape.bytes();
    if bytes > LIMITS.buffer_bytes {
        let (mebibytes, limit) = (bytes.div_ceil(1 << 20), LIMITS.buffer_bytes >> 20);
        let message = format!(
            "node `{}`: `{name}` is {mebibytes} MiB, over the limit of {limit} MiB a buffer",
            instance.name
        );
        return Err(instance.locate(name, Diagnostic::new(message)).into());
    }
    Ok(Resource {
        storage,
        shape,
        paired: buffer.paired,
        is_transient: buffer.transient && buffer.file.is_none(),
        also_holds: Vec::new(),
    })
}

/// `None` if the name is a buffer's.
pub(super) fn texture(linker: &Linker, node: usize, name: &str) -> Result<Option<Resource>, Diagnostic> {
    let instance = linker.node(node);
    let Some(declared) = instance.manifest.passes.textures.0.get(name) else { return Ok(None) };
    let count = |formula| count(linker, node, formula, 1);
    let refuse = |what: String| {
        Err(instance.locate(name, Diagnostic::new(format!("node `{}`: `{name}` {what}", instance.name))))
    };
    let size = match declared.size.as_slice() {
        [] => image_size(linker, node, name)?.map(Count::from),
        [side] => [count(side)?, count(side)?],
        [width, height] => [count(width)?, count(height)?],
        _ => return refuse("has three sizes, but a texture has one or two, and `layers`".into()),
    };
    let max_levels = match (&declared.levels, declared.mips) {
        (Some(levels), true) => count(levels)?,
        (None, true) => u32::BITS.into(),
        (_, false) => 1.into(),
    };
    let layers = declared.layers.as_ref().map(count).transpose()?;
    let storage = Storage::Texture { format: instance.format_of(declared), size, layers, max_levels };
    let shape = storage.shape(linker.screen);
    if let Shape::Texture(texture) = shape {
        let [width, height] = texture.size;
        if width.max(height) > LIMITS.texture_side {
            return refuse(format!(
                "is {width} × {height}, over the limit of {} a side",
                LIMITS.texture_side
            ));
        }
        if texture.layers > Some(LIMITS.texture_layers) {
            return refuse(format!("is over the limit of {} layers", LIMITS.texture_layers));
        }
    }
    Ok(Some(Resource {
        storage,
        shape,
        paired: declared.paired,
        is_transient: declared.transient && declared.image.is_none(),
        also_holds: Vec::new(),
    }))
}

/// Has naga lay out an array of the element, so that any WGSL type will do.
fn element_stride(linker: &mut Linker, node: usize, buffer: &str) -> Result<u32> {
    let element = linker.symbol(Key::Element(node, buffer.to_owned()));
    linker.finish()?;
    let linked = linker.emit(&[element], Step::default());
    linked.program.shader.validate()?;
    let (text, name) = (&linked.program.shader.text, &linked.names[&element]);
    let text = format!("{text}@group(1) @binding(0) var<storage, read_write> measured: array<{name}>;");
    let locate = |diagnostic: Diagnostic| {
        linker.node(node).locate(buffer, diagnostic.about(format_args!("the buffer `{buffer}`")))
    };
    let module = Shader { text, ..Shader::default() }.validate().map_err(locate)?;
    match module.global_variables.iter().last().map(|(_, measured)| &module.types[measured.ty].inner) {
        Some(naga::TypeInner::Array { stride, .. }) => Ok(*stride),
        _ => Err(locate(Diagnostic::new("its element has no size")).into()),
    }
}
