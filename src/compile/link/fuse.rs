//! Turns the wires behind an input into one function that evaluates each node on the way once.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::generate::wgsl_type;
use super::guards::is_not_finite;
use super::symbol::{Role, Symbol};
use super::{Key, Linker, SymbolId};
use crate::compile::instance::Wire;
use crate::diagnostic::{Diagnostic, Result};
use crate::graph::ron_text::Pair;
use crate::graph::{Graph, Item};
use crate::library::{PortType, Varies};

/// A call that yields outputs: a node's `out_` function for one of them, or else its `evaluate`.
type Call = (usize, Option<usize>);

/// The local that holds each call's result. They are numbered afresh in each function, so that an
/// edit elsewhere in the graph leaves its text, and so its pipeline, alone.
type Locals = BTreeMap<Call, usize>;

impl<'a> Linker<'a> {
    pub(super) fn wire_into(&self, node: usize, input: usize) -> Option<Wire> {
        if self.is_isolated { None } else { self.node(node).inputs[input].wire }
    }

    /// What `input::NAME` means. A uniform with no wire is simply its value.
    pub(super) fn input_symbol(&mut self, node: usize, input: usize) -> SymbolId {
        let is_uniform = self.node(node).manifest.inputs[input].varies() == Varies::Uniform;
        let is_plain = is_uniform && self.wire_into(node, input).is_none();
        self.symbol(if is_plain { Key::Value(node, input) } else { Key::Input(node, input) })
    }

    /// The inputs that are members of `Inputs`.
    pub(super) fn struct_inputs(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        let inputs = self.node(node).manifest.inputs.iter().enumerate();
        let members = inputs.filter(|(_, input)| {
            input.port_type.is_numbers()
                || matches!(
                    input.port_type,
                    PortType::Int | PortType::Bool | PortType::Choice | PortType::Anything
                )
        });
        members.filter(|(_, input)| !input.sampled && !input.has_reserved_name()).map(|(index, _)| index)
    }

    /// The outputs that are members of `Outputs`: the fields with no `out_` function.
    pub fn evaluated_outputs(&self, node: usize) -> Result<Vec<usize>, Diagnostic> {
        let mut outputs = Vec::new();
        for (output, port_type) in self.node(node).outputs.iter().enumerate() {
            if port_type.is_numbers() && self.call_for(Wire { node, output })?.1.is_none() {
                outputs.push(output);
            }
        }
        Ok(outputs)
    }

    fn call_for(&self, Wire { node, output }: Wire) -> Result<Call, Diagnostic> {
        let name = self.supplier_name(node, Some(output), None);
        let own = self.declaration_of(&*self.module_of(node, None)?, &name, Some(node))?;
        Ok((node, own.map(|_| output)))
    }

    /// `input::NAME(p)` for a field, and `input::NAME()` for a uniform.
    pub(super) fn one_input(
        &mut self,
        this: SymbolId,
        node: usize,
        index: usize,
    ) -> Result<Symbol, Diagnostic> {
        let input = &self.node(node).manifest.inputs[index];
        let result = wgsl_type(&self.node(node).inputs[index].port_type);
        let wire = self.wire_into(node, index);
        let (body, locals) = self.evaluate_behind(wire.into_iter().collect())?;
        let value = self.read_here(node, index, &locals)?;
        let (parameter, origin, role) = match (input.varies(), wire) {
            (Varies::Field, _) => (format!("p: {}", self.prelude("Point")?), String::new(), Role::Plain),
            (_, Some(_)) => (
                String::new(),
                format!("    let p = {}(vec2f(), 0.0);\n", self.prelude("point_at")?),
                Role::AtOrigin,
            ),
            (_, None) => (String::new(), String::new(), Role::Plain),
        };
        let text = format!("fn {this}({parameter}) -> {result} {{\n{origin}{body}    return {value};\n}}");
        Ok(Symbol::generated(&format!("input_{}", input.name), &text).with_role(role))
    }

    pub(super) fn moved_along(
        &mut self,
        this: SymbolId,
        [point, is_absolute]: [SymbolId; 2],
        result: &str,
        shift: &str,
    ) -> Result<Symbol, Diagnostic> {
        let (body, locals) = self.evaluate_behind(self.checked.followed.into_iter().collect())?;
        let at =
            self.checked.followed.map_or(Ok("vec3f()".to_owned()), |wire| self.local_of(wire, &locals))?;
        let origin = format!("    let p = {}(vec2f(), 0.0);\n", self.prelude("point_at")?);
        // Windows of state centre on it.
        let at = format!("select({at}, vec3f(0.0), {})", is_not_finite(&at, 3));
        let text = format!(
            "fn {this}() -> {result} {{\n{origin}{body}    let at = {at};\n    return {point}() + select({shift}, {result}(0.0), {is_absolute}());\n}}"
        );
        Ok(Symbol::generated("following", &text).with_role(Role::AtOrigin))
    }

    pub(super) fn of_camera(
        &mut self,
        this: SymbolId,
        wire: Wire,
        [host, is_hosts]: [SymbolId; 2],
        result: &str,
        part: &str,
    ) -> Result<Symbol, Diagnostic> {
        let (body, locals) = self.evaluate_behind(vec![wire])?;
        let (own, point_at) = (self.local_of(wire, &locals)?, self.prelude("point_at")?);
        let text = format!(
            "fn {this}() -> {result} {{\n    let p = {point_at}(vec2f(), 0.0);\n{body}    return select({own}{part}, {host}(), {is_hosts}());\n}}"
        );
        Ok(Symbol::generated("of_camera", &text).with_role(Role::AtOrigin))
    }

    fn local_of(&self, wire: Wire, locals: &Locals) -> Result<String, Diagnostic> {
        let call = self.call_for(wire)?;
        let member =
            call.1.is_none().then(|| format!(".{}", self.node(wire.node).manifest.outputs[wire.output].name));
        Ok(format!("node_{}{}", locals[&call], member.unwrap_or_default()))
    }

    pub(super) fn all_inputs(&mut self, this: SymbolId, node: usize) -> Result<Symbol, Diagnostic> {
        let wires = self.field_wires(node)?;
        let (body, locals) = self.evaluate_behind(wires)?;
        let (point, result) = (self.prelude("Point")?, self.symbol(Key::InputsType(node)));
        let value = self.construct_inputs(node, &locals)?;
        Ok(Symbol::generated(
            "inputs",
            &format!("fn {this}(p: {point}) -> {result} {{\n{body}    return {value};\n}}"),
        ))
    }

    /// The wires into those fields of `Inputs` that the node reads.
    fn field_wires(&mut self, node: usize) -> Result<Vec<Wire>, Diagnostic> {
        let (read, inputs) = (self.members_read(node)?, &self.node(node).manifest.inputs);
        let is_read_field =
            |&index: &usize| inputs[index].varies() == Varies::Field && read.contains(&inputs[index].name);
        Ok(self
            .struct_inputs(node)
            .filter(is_read_field)
            .filter_map(|index| self.wire_into(node, index))
            .collect())
    }

    /// Statements that evaluate, at `p`, all that the wires lead back to.
    fn evaluate_behind(&mut self, mut wires: Vec<Wire>) -> Result<(String, Locals), Diagnostic> {
        let mut calls = BTreeSet::new();
        while let Some(wire) = wires.pop() {
            let call = self.call_for(wire)?;
            if calls.insert(call) && call.1.is_none() {
                wires.extend(self.field_wires(wire.node)?);
            }
        }
        // Nodes are numbered sources first, so this order has each result ready before it is needed.
        let locals: Locals = calls.into_iter().zip(0..).collect();
        let mut body = String::new();
        for (&(node, output), local) in &locals {
            let function = self.supplier(node, output, None)?;
            let function = function.ok_or_else(|| {
                Diagnostic::new(format!("node `{}` has no `evaluate`", self.node(node).name))
            })?;
            let inputs = if output.is_none() {
                format!(", {}", self.construct_inputs(node, &locals)?)
            } else {
                String::new()
            };
            body += &format!("    let node_{local} = {function}(p{inputs});\n");
        }
        Ok((body, locals))
    }

    fn construct_inputs(&mut self, node: usize, locals: &Locals) -> Result<String, Diagnostic> {
        let (instance, read) = (self.node(node), self.members_read(node)?);
        let mut members = Vec::new();
        for index in self.struct_inputs(node) {
            let input = &instance.manifest.inputs[index];
            members.push(match input.varies() {
                _ if !read.contains(&input.name) => {
                    format!("{}()", wgsl_type(&instance.inputs[index].port_type))
                }
                Varies::Static => self.symbol(Key::Input(node, index)).to_string(),
                Varies::Uniform => format!("{}()", self.input_symbol(node, index)),
                Varies::Field => self.read_here(node, index, locals)?,
            });
        }
        Ok(format!("{}({})", self.symbol(Key::InputsType(node)), members.join(", ")))
    }

    /// An input's value, or the local at the far end of its wire, in the input's type and limits.
    fn read_here(&mut self, node: usize, index: usize, locals: &Locals) -> Result<String, Diagnostic> {
        let Some(wire) = self.wire_into(node, index) else {
            return Ok(format!("{}()", self.symbol(Key::Value(node, index))));
        };
        let port_type = &self.node(node).inputs[index].port_type;
        let carried = if port_type.is_numbers() { wgsl_type(port_type) } else { "f32" };
        let mut value = self.local_of(wire, locals)?;
        if carried != wgsl_type(self.checked.type_of(wire)) {
            value = format!("{carried}({value})");
        }
        value = format!("{}({value})", self.guard_of_numbers(node, index));
        if let Some(Pair(low, high)) = self.node(node).manifest.inputs[index].limits {
            value = format!("clamp({value}, {carried}({low:?}), {carried}({high:?}))");
        }
        Ok(match port_type {
            PortType::Int => format!("i32(round({value}))"),
            PortType::Bool => format!("({value} > 0.5)"),
            _ => value,
        })
    }

    /// Warns of each uniform input whose wire varies over the water.
    pub fn warnings(&mut self, graph: &Graph) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        for (node, instance) in self.checked.nodes.iter().enumerate() {
            for (index, input) in instance.manifest.inputs.iter().enumerate() {
                if input.varies() != Varies::Uniform || instance.inputs[index].wire.is_none() {
                    continue;
                }
                let reader = self.symbol(Key::Input(node, index));
                self.finish()?;
                if self.reads_point_behind(reader) {
                    let (name, input) = (&*instance.name, &input.name);
                    let warning = Diagnostic::warning(
                        "it is uniform, so its wire, which varies over the water, is read at the origin",
                    );
                    let location = graph.location(&Item::Wire(name.into(), input.clone()));
                    warnings.push(warning.about_input(name, input).at(location));
                }
            }
        }
        Ok(warnings)
    }

    fn reads_point_behind(&self, reader: SymbolId) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![reader]);
        while let Some(id) = pending.pop() {
            let symbol = &self.symbols[id.0];
            match symbol.role {
                Role::Supplier { reads_point: true } => return true,
                Role::AtOrigin if id != reader => {}
                _ => pending.extend(symbol.references(id).filter(|&next| seen.insert(next))),
            }
        }
        false
    }
}
