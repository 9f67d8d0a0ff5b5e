//! Which values can change while a plan plays, and what each of them reaches.
//!
//! A parameter is a scene setting, an unwired input of one of the top graph's nodes, or one of that graph's own inputs.
//! Flattening follows each into the subgraphs that it feeds. Shaders then read it from a slot that the player fills.

use rustc_hash::FxHashMap;
use spume_runtime::{Parameter, ParameterKind};

use super::check::Checked;
use super::flatten::{Flat, OpenInput};
use super::images;
use super::link::Linker;
use crate::graph::ron_text::Pair;
use crate::graph::{Item, Value, decimal};
use crate::library::{Input, PICTURE_SCALE, PortType, SCENE_SETTINGS, Setting, Varies};

/// A parameter, and how a graph gives it its value.
#[derive(Clone)]
pub(crate) struct Declared {
    pub parameter: Parameter,
    pub(super) item: Item,
    pub(super) port: Input,
}

impl Checked {
    pub fn scene_parameter(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|declared| matches!(&declared.item, Item::Scene(own) if own == name))
    }
}

/// Declares the parameters, and tells each input which one it reads.
pub(super) fn bind(checked: &mut Checked, flat: &Flat) {
    for port in SCENE_SETTINGS.iter().filter(|port| port.port_type.is_numbers() && port.name != PICTURE_SCALE)
    {
        let parameter = describe(port.name.clone(), port, &checked.scene[port.name.as_str()], None);
        checked.parameters.push(Declared {
            parameter,
            item: Item::Scene(port.name.clone()),
            port: port.clone(),
        });
    }
    for open in &flat.open_inputs {
        declare(checked, open);
    }
    for node in 0..checked.nodes.len() {
        let (name, manifest) = (checked.nodes[node].name.clone(), checked.nodes[node].manifest.clone());
        for (index, input) in manifest.inputs.iter().enumerate() {
            let resolved = &checked.nodes[node].inputs[index];
            // Inside a subgraph, an input that follows a scene setting has no parameter of its own.
            let followed = input.follows.as_ref().and_then(|setting| checked.scene_parameter(setting));
            let is_unset =
                resolved.wire.is_none() && !flat.graph.nodes[&*name].values.contains_key(&input.name);
            let is_free = is_unset && input.varies() != Varies::Static;
            let Some(parameter) = resolved.parameter.or(if is_free { followed } else { None }) else {
                continue;
            };
            checked.nodes[node].inputs[index].parameter = Some(parameter);
            let restarts = &mut checked.parameters[parameter].parameter.restarts;
            if input.resets && manifest.passes.has_state() && !restarts.contains(&name) {
                restarts.push(name.clone());
            }
        }
    }
}

fn declare(checked: &mut Checked, open: &OpenInput) {
    let Item::Value(node, input) = &open.item else { return };
    let find = |(node, input): &(String, String)| {
        let node = checked.index_of(node)?;
        Some((node, checked.nodes[node].manifest.input(input)?))
    };
    let readers: Vec<_> = open.readers.iter().filter_map(find).collect();
    let followed = if open.value.is_none() { open.port.follows.as_deref() } else { None };
    let setting = match (followed, &open.value) {
        (Some(setting), _) => checked.scene[setting].clone(),
        (None, Some(value)) => open.port.accept(value).unwrap_or_else(|_| open.port.default_setting()),
        (None, None) => open.port.default_setting(),
    };
    // A scene setting keeps its name, as `--set` has it.
    let is_named = open.is_inlet && checked.scene_parameter(&open.port.name).is_none();
    let name = if is_named { open.port.name.clone() } else { format!("{node}.{input}") };
    let widths =
        readers.iter().filter_map(|&(node, input)| checked.nodes[node].inputs[input].port_type.width());

    let mut parameter = describe(name, &open.port, &setting, widths.min());
    parameter.follows = followed.and_then(|setting| checked.scene_parameter(setting));
    if open.is_inlet {
        parameter.is_chosen = true;
        parameter.alias = (*node != parameter.name).then(|| node.clone());
        parameter.group.clone_from(&open.port.group);
        parameter.doc.clone_from(&open.port.doc);
    }
    for (node, input) in readers {
        narrow(&mut parameter, &checked.nodes[node].manifest.inputs[input]);
        checked.nodes[node].inputs[input].parameter = Some(checked.parameters.len());
    }
    checked.parameters.push(Declared { parameter, item: open.item.clone(), port: open.port.clone() });
}

/// `any_width` is what an `Any` has become.
fn describe(name: String, port: &Input, setting: &Setting, any_width: Option<usize>) -> Parameter {
    const VECTORS: [ParameterKind; 4] =
        [ParameterKind::Float, ParameterKind::Vec2, ParameterKind::Vec3, ParameterKind::Color];
    let mut parameter = Parameter::default();
    parameter.name = name;
    parameter.value = numbers_of(setting);
    parameter.kind = match port.port_type {
        PortType::Int => ParameterKind::Int,
        PortType::Bool => ParameterKind::Bool,
        _ => VECTORS[port.port_type.width().or(any_width).unwrap_or(1).max(parameter.value.len()) - 1],
    };
    parameter.value.resize(parameter.kind.width(), parameter.value[0]);
    parameter.range = port.range.map(|Pair(low, high)| [low, high]);
    parameter.unit.clone_from(&port.unit);
    narrow(&mut parameter, port);
    parameter
}

pub(super) fn numbers_of(setting: &Setting) -> Vec<f64> {
    match setting {
        Setting::Numbers(numbers) => numbers.iter().map(|&number| decimal(number)).collect(),
        other => vec![other.scalar().unwrap_or_default()],
    }
}

/// A parameter takes only what every input that it reaches takes.
fn narrow(parameter: &mut Parameter, reader: &Input) {
    if let Some(Pair(low, high)) = reader.limits {
        let [least, most] = parameter.limits.unwrap_or([low, high]);
        parameter.limits = Some([least.max(low), most.min(high)]);
    }
    if reader.port_type == PortType::Int {
        parameter.kind = ParameterKind::Int;
        let choices = Value::List(reader.choices.clone()).numbers().unwrap_or_default();
        if parameter.choices.is_empty() {
            parameter.choices = choices;
        } else if !choices.is_empty() {
            parameter.choices.retain(|choice| choices.contains(choice));
        }
    }
}

/// The parameters, each with the defaults that its nodes' shaders or files were chosen by.
pub(super) fn with_switches(linker: &Linker) -> Vec<Declared> {
    let mut parameters = linker.checked.parameters.clone();
    let mut asked_by_shape = FxHashMap::default();
    for (node, instance) in linker.checked.nodes.iter().enumerate() {
        let asked = asked_by_shape.entry(instance.shape()).or_insert_with(|| asked_if_given(linker, node));
        for input in asked.iter().copied().chain(images::inputs_that_switch_units(linker, node)) {
            if let Some(parameter) = instance.inputs[input].parameter {
                let default = instance.manifest.inputs[input].default_setting().numbers();
                parameters[parameter].parameter.switches_at.push(default);
            }
        }
    }
    parameters
}

/// The inputs that a node's formulas name as `given::INPUT`.
fn asked_if_given(linker: &Linker, node: usize) -> Vec<usize> {
    let manifest = &linker.node(node).manifest;
    let modules = linker.modules_of(node).unwrap_or_default();
    let declarations = modules.iter().flat_map(|module| &module.declarations);
    let conditions = declarations.filter_map(|declaration| Some(&*declaration.condition.as_ref()?.text));
    let lines = manifest.sources().flat_map(|source| source.text.lines());
    let texts = conditions.chain(lines.filter(|line| !line.trim_start().starts_with("//")));
    let after_given = texts.flat_map(|text| text.split("given").skip(1));
    let after_given = after_given.filter_map(|rest| Some(rest.trim_start().strip_prefix("::")?.trim_start()));
    let names =
        after_given.filter_map(|rest| rest.split(|it: char| !it.is_alphanumeric() && it != '_').next());
    let mut inputs: Vec<_> = names.filter_map(|name| manifest.input(name)).collect();
    inputs.sort_unstable();
    inputs.dedup();
    inputs
}
