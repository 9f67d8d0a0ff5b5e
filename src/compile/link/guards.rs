//! Keeps values that are not finite out of nodes' state, where one NaN would stay for ever.
//!
//! In the passes of a node that has state, whatever comes down a wire goes through a guard. That puts 0 in the place
//! of a bad number, or what a type's function gives with no wire, and raises an alarm for the engine to warn of. Where
//! other nodes' passes evaluate the node's outputs the guards are left out, so they cost a picture nothing.

use std::collections::BTreeMap;

use naga::{Scalar, TypeInner};

use super::generate::wgsl_type;
use super::symbol::{Piece, Role, Symbol, pieces_of};
use super::{Key, Linker, Step, SymbolId};
use crate::diagnostic::{Diagnostic, Result};
use crate::library::{PortType, Signature};

/// An f32's bits without its sign are these if it is infinite, and greater if it is NaN (IEEE 754).
const INFINITY_BITS: &str = "0x7f800000u";
const MAGNITUDE_BITS: &str = "0x7fffffffu";

/// Compares bits, since a driver may assume that every float is finite. `width` 1 gives a `bool`.
fn compared_with_infinity(value: &str, width: usize, operator: &str) -> String {
    let bits = if width == 1 { "u32".to_owned() } else { format!("vec{width}u") };
    format!("((bitcast<{bits}>({value}) & {bits}({MAGNITUDE_BITS})) {operator} {bits}({INFINITY_BITS}))")
}

/// WGSL for whether each component is infinite or NaN.
pub(super) fn is_not_finite(value: &str, width: usize) -> String {
    compared_with_infinity(value, width, ">=")
}

fn any_not_finite(value: &str, width: usize) -> String {
    let each = is_not_finite(value, width);
    if width == 1 { each } else { format!("any{each}") }
}

impl Linker<'_> {
    /// What to call on the numbers that reach an input: a guard's name, or nothing.
    pub(super) fn guard_of_numbers(&mut self, node: usize, input: usize) -> String {
        if !self.node(node).manifest.passes.has_state() {
            return String::new();
        }
        self.symbol(Key::Guard { node, input, function: None }).to_string()
    }

    /// What to call in place of the `supplier` of a function that reaches an input.
    pub(super) fn guarded_function(
        &mut self,
        node: usize,
        input: usize,
        function: &str,
        supplier: SymbolId,
    ) -> SymbolId {
        if !self.node(node).manifest.passes.has_state() {
            return supplier;
        }
        self.symbol(Key::Guard { node, input, function: Some((function.to_owned(), supplier)) })
    }

    pub(super) fn numbers_guard(&self, this: SymbolId, node: usize, input: usize) -> Symbol {
        let instance = self.node(node);
        let port_type = &instance.inputs[input].port_type;
        let carried = match port_type {
            PortType::Code => instance.outputs.first().unwrap_or(&PortType::Float),
            PortType::Int | PortType::Bool => &PortType::Float,
            numbers => numbers,
        };
        let (wgsl_type, width) = (wgsl_type(carried), carried.width().unwrap_or(1));
        // An input's limits clamp an infinity, so there only a NaN needs replacing.
        let has_limits = instance.manifest.inputs[input].limits.is_some();
        let is_replaced = compared_with_infinity("value", width, if has_limits { ">" } else { ">=" });

        let is_bad = any_not_finite("value", width);
        let mut pieces =
            pieces_of(&format!("fn {this}(value: {wgsl_type}) -> {wgsl_type} {{\n    if {is_bad} {{ "));
        pieces.push(Piece::Alarm(input));
        pieces
            .extend(pieces_of(&format!(" }}\n    return select(value, {wgsl_type}(0), {is_replaced});\n}}")));
        self.guard_symbol(node, input, pieces, None)
    }

    pub(super) fn function_guard(
        &mut self,
        this: SymbolId,
        node: usize,
        input: usize,
        function: &str,
        supplier: SymbolId,
    ) -> Result<Symbol, Diagnostic> {
        let type_name = self.node(node).inputs[input].port_type.to_string();
        let interface = self.library.interface(&type_name)?;
        if interface.signatures.get().is_none() {
            let signatures =
                self.signatures_of(&type_name).map_err(|mut error| error.diagnostics.remove(0))?;
            interface.signatures.get_or_init(|| signatures);
        }
        let signature = interface.signatures.get().and_then(|signatures| signatures.get(function));
        let Some(Signature { parameters, floats }) = signature.filter(|it| !it.floats.is_empty()) else {
            let pieces = vec![Piece::Name(supplier, None)];
            return Ok(Symbol { pieces, role: Role::StandsFor(supplier), ..Symbol::default() });
        };

        // It takes its parameters and its result from the text of the type's own function.
        let module = self.library.module(interface.root, &interface.shader)?;
        let declaration = &module.declarations[module.named(function)[0]];
        let uses =
            declaration.mentions.uses.iter().filter(|used| declaration.signature.contains(&used.span.start));
        let mut pieces = pieces_of(&format!("fn {this}"));
        pieces.extend(self.splice(&module.source, declaration.signature.clone(), uses, &module, None));

        let arguments = parameters.join(", ");
        let tests: Vec<_> =
            floats.iter().map(|(path, width)| any_not_finite(&format!("wired__{path}"), *width)).collect();
        let is_bad = tests.join(" | ");
        let unwired = self.default_function(&type_name, function)?;
        pieces.extend(pieces_of(&format!(
            "{{\n    var wired__ = {supplier}({arguments});\n    if {is_bad} {{ "
        )));
        pieces.push(Piece::Alarm(input));
        pieces.extend(pieces_of(&format!(" wired__ = {unwired}({arguments}); }}\n    return wired__;\n}}")));
        Ok(self.guard_symbol(node, input, pieces, Some(supplier)))
    }

    fn guard_symbol(
        &self,
        node: usize,
        input: usize,
        pieces: Vec<Piece>,
        guarded: Option<SymbolId>,
    ) -> Symbol {
        let name = format!("finite_{}", self.node(node).manifest.inputs[input].name);
        Symbol { name, pieces, role: Role::Guard(guarded), ..Symbol::default() }
    }

    /// Has naga read a type's default functions, by themselves.
    fn signatures_of(&self, type_name: &str) -> Result<BTreeMap<String, Signature>> {
        let mut linker = Linker::new(self.checked, self.library).isolated();
        let names = &self.library.interface(type_name)?.functions;
        let roots = names.iter().map(|name| linker.default_function(type_name, name));
        let roots = roots.collect::<Result<Vec<_>, _>>()?;
        linker.finish()?;
        let shader = linker.emit(&roots, Step::default()).program.shader;
        let module = shader.validate()?;

        let mut signatures = BTreeMap::new();
        for (_, function) in module.functions.iter() {
            let Some(root) = shader.entries.iter().position(|entry| Some(entry) == function.name.as_ref())
            else {
                continue;
            };
            let parameters = function.arguments.iter().filter_map(|argument| argument.name.clone()).collect();
            let floats = function.result.as_ref().map_or(Vec::new(), |result| floats_in(&module, result.ty));
            signatures.insert(names[root].clone(), Signature { parameters, floats });
        }
        Ok(signatures)
    }
}

fn floats_in(module: &naga::Module, whole: naga::Handle<naga::Type>) -> Vec<(String, usize)> {
    let mut floats = Vec::new();
    let mut pending = vec![(String::new(), whole)];
    while let Some((path, part)) = pending.pop() {
        match &module.types[part].inner {
            TypeInner::Scalar(Scalar::F32) => floats.push((path, 1)),
            TypeInner::Vector { size, scalar: Scalar::F32 } => floats.push((path, *size as usize)),
            TypeInner::Matrix { columns, rows, .. } => {
                floats.extend(
                    (0..*columns as usize).map(|column| (format!("{path}[{column}]"), *rows as usize)),
                );
            }
            TypeInner::Array { base, size: naga::ArraySize::Constant(count), .. } => {
                pending.extend((0..count.get()).map(|index| (format!("{path}[{index}]"), *base)));
            }
            TypeInner::Struct { members, .. } => {
                let named = members.iter().filter_map(|member| Some((member.name.as_ref()?, member.ty)));
                pending.extend(named.map(|(name, part)| (format!("{path}.{name}"), part)));
            }
            _ => {}
        }
    }
    floats
}
