//! The text of each kind of symbol.

use std::sync::Arc;

use spume_runtime::plan::Slot;

use super::emit::STEP_SIZE;
use super::symbol::{Piece, Role, Symbol, ValueSource, pieces_of};
use super::{Key, Linker, SymbolId};
use crate::compile::lists::{List, ListPart};
use crate::compile::plan::{Binding, ResourceId};
use crate::diagnostic::{Diagnostic, Source};
use crate::library::passes::Format;
use crate::library::wgsl::{Mentions, Module};
use crate::library::{PortType, Setting, Varies};

pub(super) fn wgsl_type(port_type: &PortType) -> &'static str {
    match port_type {
        PortType::Vec2 => "vec2f",
        PortType::Vec3 => "vec3f",
        PortType::Color => "vec4f",
        PortType::Int => "i32",
        PortType::Bool => "bool",
        PortType::Choice => "u32",
        _ => "f32",
    }
}

impl Linker<'_> {
    pub(super) fn define(&mut self, this: SymbolId, key: Key) -> Result<Symbol, Diagnostic> {
        let bound = |name: &str, text: String, binding| {
            Symbol::generated(name, &text).with_role(Role::Bound(binding))
        };
        Ok(match key {
            Key::Declared { module, index, node } => self.declaration(this, &module, index, node),
            Key::Input(node, input) => self.input(this, node, input)?,
            Key::Guard { node, input, function: None } => self.numbers_guard(this, node, input),
            Key::Guard { node, input, function: Some((function, supplier)) } => {
                self.function_guard(this, node, input, &function, supplier)?
            }
            Key::Value(node, input) => {
                let (instance, resolved) = (self.node(node), &self.node(node).inputs[input]);
                let slot = ValueSource::Slot { slot: resolved.slot(), is_view: false };
                slot_reader(this, &instance.manifest.inputs[input].name, wgsl_type(&resolved.port_type), slot)
            }
            Key::AllInputs(node) => self.all_inputs(this, node)?,
            Key::InputsType(node) => {
                let instance = self.node(node);
                let member =
                    |index: usize| (&instance.manifest.inputs[index].name, &instance.inputs[index].port_type);
                structure(this, "Inputs", self.struct_inputs(node).map(member))
            }
            Key::OutputsType(node) => {
                let instance = self.node(node);
                let member =
                    |index: usize| (&instance.manifest.outputs[index].name, &instance.outputs[index]);
                structure(this, "Outputs", self.evaluated_outputs(node)?.into_iter().map(member))
            }
            Key::Element(node, buffer) => self.element(this, node, &buffer)?,
            Key::Resource { node, name, is_written } => {
                let id = self.resource_id(node, &name)?;
                let text = self.resource(this, node, &name, is_written)?;
                bound(&name, text, if is_written { Binding::Write(id) } else { Binding::Read(id) })
            }
            Key::Model(node, output) => {
                let point = self.prelude("Point")?;
                let (more, result) = match output {
                    Some(output) => (String::new(), wgsl_type(&self.node(node).outputs[output]).to_owned()),
                    None => (
                        format!(", in: {}", self.symbol(Key::InputsType(node))),
                        self.symbol(Key::OutputsType(node)).to_string(),
                    ),
                };
                Symbol::generated(
                    "model",
                    &format!("fn {this}(p: {point}{more}) -> {result} {{ return {result}(); }}"),
                )
            }
            Key::Literal(name, value) => Symbol::generated(&name, &format!("const {this} = {value};")),
            Key::Any(wgsl_type) => Symbol::alias(this, "Any", pieces_of(wgsl_type)),
            Key::Setting(name, wgsl_type, slot, is_view) => {
                slot_reader(this, &name, wgsl_type, ValueSource::Slot { slot, is_view })
            }
            Key::Following { point, is_absolute, wgsl_type, shift } => {
                self.moved_along(this, [point, is_absolute], wgsl_type, shift)?
            }
            Key::OfCamera { wire, host, is_hosts, wgsl_type, part } => {
                self.of_camera(this, wire, [host, is_hosts], wgsl_type, part)?
            }
            Key::HasCamera => slot_reader(this, "has_camera", "bool", ValueSource::HasCamera),
            Key::HostBodies => {
                let mut symbol =
                    Symbol::generated("host_bodies", &format!("fn {this}(index: u32) -> vec4u {{ return "));
                let last = Slot::Bodies.rows() - 1;
                symbol.pieces.extend([Piece::Slot, Piece::Text(format!(" + min(index, {last}u)]; }}"))]);
                symbol.with_role(Role::Value(ValueSource::Slot { slot: Slot::Bodies, is_view: true }))
            }
            Key::SceneTexture(binding) => bound("scene", format!("var {this}: texture_2d<f32>;"), binding),
            Key::List { node, input, part } => self.list(this, node, input, part),
            Key::IsStateful => slot_reader(this, "is_simulating", "bool", ValueSource::IsStateful),
            Key::StepIndex => slot_reader(this, "step_index", "u32", ValueSource::StepIndex),
            Key::StepSize => {
                slot_reader(this, "step_size", "vec3u", ValueSource::Slot { slot: STEP_SIZE, is_view: false })
            }
            Key::Clock => {
                bound("clock", format!("var<uniform> {this}: {};", self.prelude("Clock")?), Binding::Clock)
            }
            Key::Sampler { repeats } => {
                bound("filtering", format!("var {this}: sampler;"), Binding::Sampler { repeats })
            }
        })
    }

    fn declaration(
        &mut self,
        this: SymbolId,
        module: &Arc<Module>,
        index: usize,
        node: Option<usize>,
    ) -> Symbol {
        let declaration = &module.declarations[index];
        let (source, span, name_span) = (&module.source, &declaration.span, &declaration.name_span);
        let uses = &declaration.mentions.uses;
        let location = source.location(name_span.clone());
        if let Some(aliased) = &declaration.aliased {
            let inside = uses.iter().filter(|used| aliased.contains(&used.span.start));
            let aliased = self.splice(source, aliased.clone(), inside, module, node);
            return Symbol { location: Some(location), ..Symbol::alias(this, &declaration.name, aliased) };
        }

        let (before, after) = uses.split_at(uses.partition_point(|used| used.span.start < name_span.start));
        let mut pieces = self.splice(source, span.start..name_span.start, before.iter(), module, node);
        let is_named = !declaration.name.is_empty();
        pieces.push(if is_named {
            Piece::Name(this, Some(location.clone()))
        } else {
            Piece::Verbatim(location.clone())
        });
        pieces.extend(self.splice(source, name_span.end..span.end, after.iter(), module, node));

        let supplies =
            node.is_some() && (declaration.name == "evaluate" || declaration.name.starts_with("out_"));
        let reads_point = declaration.mentions.reads_first_parameter;
        let role = if supplies { Role::Supplier { reads_point } } else { Role::Plain };
        let user_loop = match &declaration.mentions.first_loop {
            Some(span) if module.root != self.library.built_in_root() => Some(source.location(span.clone())),
            _ => None,
        };
        // Every `Point` is made with the answer, which matters only where it is read.
        let asks_if_seen = (source.text[span.clone()].contains("has_camera") && !self.is_prelude(module))
            || reads_is_seen(&source.text[span.clone()]);
        Symbol {
            name: declaration.name.clone(),
            pieces,
            role,
            node,
            location: Some(location),
            user_loop,
            asks_if_seen,
        }
    }

    fn input(&mut self, this: SymbolId, node: usize, index: usize) -> Result<Symbol, Diagnostic> {
        let (input, resolved) = (&self.node(node).manifest.inputs[index], &self.node(node).inputs[index]);
        let wgsl_type = wgsl_type(&resolved.port_type);
        let value = match (input.varies(), &resolved.setting) {
            (Varies::Field | Varies::Uniform, _) => return self.one_input(this, node, index),
            (_, Setting::Code(_)) => return self.code(this, node, index),
            (_, Setting::Text(_) | Setting::Path(_) | Setting::Painting(_) | Setting::Unchecked(_)) => {
                let diagnostic = Diagnostic::new(format!(
                    "a shader cannot read `{}`, which is {}",
                    input.name, input.port_type
                ));
                return Err(self.node(node).locate(&input.name, diagnostic));
            }
            (_, Setting::Numbers(numbers)) => {
                let numbers: Vec<_> = numbers.iter().map(|number| format!("{number:?}")).collect();
                format!("{wgsl_type}({})", numbers.join(", "))
            }
            (_, Setting::Choice(index)) => format!("{index}u"),
            (_, Setting::Bool(on)) => on.to_string(),
            // Left abstract, so that it serves as signed, unsigned or float.
            (_, other) => other.scalar().unwrap_or_default().to_string(),
        };
        Ok(Symbol::generated(&input.name, &format!("const {this} = {value};")))
    }

    /// The rows are among the pass's values, so moving a point compiles nothing.
    fn list(&self, this: SymbolId, node: usize, input: usize, part: ListPart) -> Symbol {
        let (instance, port) = (self.node(node), &self.node(node).manifest.inputs[input]);
        let rows = part.rows(port, &instance.inputs[input].setting);
        let (result, swizzle) = match (part, &port.port_type) {
            (ListPart::Length, _) => ("u32", "x"),
            (ListPart::Colors, _) => ("vec4f", "xyzw"),
            (_, PortType::Curve) => ("vec2f", "xy"),
            (_, PortType::Points) => ("vec3f", "xyz"),
            _ => ("f32", "x"),
        };
        let (parameter, offset) = match part {
            ListPart::Length => ("", String::new()),
            _ => ("index: u32", format!(" + min(index, {}u)", rows.len() - 1)),
        };
        let start = format!("fn {this}({parameter}) -> {result} {{ return bitcast<{result}>(");
        let mut symbol = Symbol::generated(&port.name, &start);
        symbol.pieces.extend([Piece::Slot, Piece::Text(format!("{offset}].{swizzle}); }}"))]);
        let list = List { node: instance.name.clone(), input: port.name.clone(), part };
        symbol.with_role(Role::Value(ValueSource::Rows(list, rows)))
    }

    pub(super) fn code_source(&self, node: usize, index: usize) -> Arc<Source> {
        let instance = self.node(node);
        let code = if let Setting::Code(code) = &instance.inputs[index].setting { code } else { "" };
        Source::new(
            format!("node `{}`, input `{}`", instance.name, instance.manifest.inputs[index].name),
            code,
        )
    }

    /// `fn(p: Point, in: Inputs)`, which gives the node's first output with the other inputs in scope by name.
    fn code(&mut self, this: SymbolId, node: usize, index: usize) -> Result<Symbol, Diagnostic> {
        let instance = self.node(node);
        let source = self.code_source(node, index);
        let whole = source.location(0..source.text.len());
        let mentions =
            Mentions::of_expression(&source).map_err(|diagnostic| diagnostic.about(&source.name))?;
        let names: Vec<_> =
            self.struct_inputs(node).map(|input| &instance.manifest.inputs[input].name).collect();
        let locals: String = names.iter().map(|name| format!("    let {name} = in.{name};\n")).collect();
        let result = instance.outputs.first().map_or("f32", wgsl_type);
        let (point, inputs) = (self.prelude("Point")?, self.symbol(Key::InputsType(node)));

        let guard = self.guard_of_numbers(node, index);
        let head = format!(
            "fn {this}(p: {point}, in: {inputs}) -> {result} {{\n{locals}    return {guard}({result}("
        );
        let mut pieces = pieces_of(&head);
        let is_local = |path: &[String]| path.len() == 1 && (path[0] == "p" || names.contains(&&path[0]));
        let outside = mentions.uses.iter().filter(|used| !is_local(&used.path));
        pieces.extend(self.splice(
            &source,
            whole.span.clone(),
            outside,
            &self.module_of(node, None)?,
            Some(node),
        ));
        // On a new line, in case the code ends in a comment.
        pieces.extend(pieces_of("\n    ));\n}"));
        let role = Role::Supplier { reads_point: mentions.uses.iter().any(|used| used.path == ["p"]) };
        Ok(Symbol {
            name: "code".into(),
            pieces,
            role,
            node: Some(node),
            location: Some(whole),
            user_loop: None,
            asks_if_seen: source.text.contains("has_camera") || reads_is_seen(&source.text),
        })
    }

    pub fn resource_id(&self, node: usize, name: &str) -> Result<ResourceId, Diagnostic> {
        let instance = self.node(node);
        let passes = &instance.manifest.passes;
        if passes.resource_names().any(|known| known == name) {
            return Ok(ResourceId { node: instance.name.clone(), name: name.into() });
        }
        let message = format!("`{}` declares no texture or buffer `{name}`", instance.manifest.kind);
        Err(Diagnostic::new(message).suggest(name, passes.resource_names()))
    }

    fn resource(
        &mut self,
        this: SymbolId,
        node: usize,
        name: &str,
        is_written: bool,
    ) -> Result<String, Diagnostic> {
        let passes = &self.node(node).manifest.passes;
        let Some(texture) = passes.textures.0.get(name) else {
            let element = self.symbol(Key::Element(node, name.to_owned()));
            let is_array = passes.buffers.0[name].count.is_some();
            let contents = if is_array { format!("array<{element}>") } else { element.to_string() };
            let access = if is_written { "read_write" } else { "read" };
            return Ok(format!("var<storage, {access}> {this}: {contents};"));
        };
        let shape = if texture.layers.is_some() { "2d_array" } else { "2d" };
        Ok(match (self.node(node).format_of(texture), is_written) {
            (Format::Depth32Float, true) => {
                let diagnostic =
                    Diagnostic::new(format!("only a Draw step can write the depth texture `{name}`"));
                return Err(self.node(node).locate(name, diagnostic));
            }
            (Format::R32Uint, true) => format!("var {this}: texture_storage_{shape}<r32uint, read_write>;"),
            (format, true) => format!("var {this}: texture_storage_{shape}<{}, write>;", format.name()),
            (Format::R32Uint, false) => format!("var {this}: texture_{shape}<u32>;"),
            (_, false) => format!("var {this}: texture_{shape}<f32>;"),
        })
    }

    fn element(&mut self, this: SymbolId, node: usize, buffer: &str) -> Result<Symbol, Diagnostic> {
        let instance = self.node(node);
        let text = &instance.manifest.passes.buffers.0[buffer].element;
        let source = Source::new(format!("{}, element of `{buffer}`", instance.manifest.source.name), text);
        let mentions =
            Mentions::of_expression(&source).map_err(|diagnostic| instance.locate(text, diagnostic))?;
        let scope = self.module_of(node, None)?;
        let aliased = self.splice(&source, mentions.span.clone(), mentions.uses.iter(), &scope, Some(node));
        let location = Some(instance.manifest.quoted(text));
        Ok(Symbol { location, ..Symbol::alias(this, &format!("{buffer}_element"), aliased) })
    }
}

/// Whether some WGSL names `is_seen` other than to declare it or assign to it.
fn reads_is_seen(text: &str) -> bool {
    let is_read = |after: &str| after.starts_with("==") || !after.starts_with(['=', ':']);
    text.split("is_seen").skip(1).any(|after| is_read(after.trim_start()))
}

fn slot_reader(this: SymbolId, name: &str, wgsl_type: &str, source: ValueSource) -> Symbol {
    let read = match wgsl_type {
        "bool" => "words.x != 0u".to_owned(),
        "vec2f" | "vec2u" => format!("bitcast<{wgsl_type}>(words.xy)"),
        "vec3f" | "vec3u" => format!("bitcast<{wgsl_type}>(words.xyz)"),
        "vec4f" => "bitcast<vec4f>(words)".to_owned(),
        _ => format!("bitcast<{wgsl_type}>(words.x)"),
    };
    let mut symbol = Symbol::generated(name, &format!("fn {this}() -> {wgsl_type} {{ let words = "));
    symbol.pieces.extend([Piece::Slot, Piece::Text(format!("]; return {read}; }}"))]);
    symbol.with_role(Role::Value(source))
}

fn structure<'a>(
    this: SymbolId,
    name: &str,
    members: impl Iterator<Item = (&'a String, &'a PortType)>,
) -> Symbol {
    let members: String =
        members.map(|(name, port_type)| format!("{name}: {}, ", wgsl_type(port_type))).collect();
    // WGSL has no empty structures.
    let members = if members.is_empty() { "_nothing: u32 " } else { &members };
    Symbol::generated(name, &format!("struct {this} {{ {members}}}"))
}
