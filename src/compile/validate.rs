//! Checks all of each node's WGSL by itself, so that a fault is found even where nothing reads it yet.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::check::Checked;
use super::link::{Key, Linker, Step, SymbolId};
use super::{allocate, steps};
use crate::diagnostic::{Diagnostic, Error, Location, Result};
use crate::library::wgsl::Module;
use crate::library::{Library, PortType};

/// naga stops at its first fault, so each further one costs another run.
const MAX_ERRORS_A_NODE: usize = 8;

pub(super) fn validate(checked: &Checked, library: &Library, sound: &mut FxHashSet<u64>) -> Vec<Diagnostic> {
    let mut tried = FxHashSet::default();
    let shapes = checked
        .nodes
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.relays_interface() && it.probe_shader.is_none())
        .map(|(node, it)| (node, it.shape()));
    let unknown: Vec<_> =
        shapes.filter(|(_, shape)| !sound.contains(shape) && tried.insert(*shape)).collect();
    let verdicts: Vec<_> =
        unknown.par_iter().map(|&(node, _)| validate_node(checked, library, node)).collect();
    let mut diagnostics = Vec::new();
    for ((node, shape), verdict) in unknown.into_iter().zip(verdicts) {
        match verdict {
            Ok(()) => drop(sound.insert(shape)),
            Err(error) => {
                let name = &checked.nodes[node].name;
                diagnostics.extend(error.diagnostics.into_iter().map(|diagnostic| {
                    match (&diagnostic.location, &diagnostic.node) {
                        (None, None) => diagnostic.about_node(name),
                        _ => diagnostic.on_node(name),
                    }
                }))
            }
        }
    }
    diagnostics
}

/// A function that supplies an output, and one whose signature it must share.
struct ExpectedSignature {
    supplier: SymbolId,
    model: SymbolId,
    location: Location,
    signature: String,
}

pub(super) fn is_sound(checked: &Checked, library: &Library, node: usize) -> bool {
    validate_node(checked, library, node).is_ok()
}

fn validate_node(checked: &Checked, library: &Library, node: usize) -> Result<()> {
    let linker = &mut Linker::new(checked, library).isolated();
    let modules = linker.modules_of(node)?;
    Error::unless_empty(modules.iter().flat_map(|module| linker.check_imports(module)).collect())?;
    let expected_signatures = expected_signatures(linker, node)?;
    let mut roots: Vec<_> =
        expected_signatures.iter().flat_map(|expected| [expected.supplier, expected.model]).collect();
    // Of the `spume::` files, only what is used: the rest may need constants that this node lacks.
    for module in modules.iter().filter(|module| !module.is_standard) {
        for (index, declaration) in module.declarations.iter().enumerate() {
            let is_supplier =
                expected_signatures.iter().any(|expected| expected.location == name_location(module, index));
            if !is_supplier && linker.is_active(module, declaration, Some(node))? {
                roots.push(linker.declared(module, index, Some(node)));
            }
        }
    }
    linker.finish()?;
    type_check(linker, roots, &expected_signatures)?;

    steps::expand(linker, node)?;
    for name in linker.node(node).manifest.passes.resource_names() {
        allocate::resource(linker, node, name)?;
    }
    Ok(())
}

fn name_location(module: &Module, index: usize) -> Location {
    module.source.location(module.declarations[index].name_span.clone())
}

fn expected_signatures(linker: &mut Linker, node: usize) -> Result<Vec<ExpectedSignature>, Diagnostic> {
    let instance = linker.node(node);
    let module = linker.module_of(node, None)?;
    // The function's output and member, its model, and its signature in words.
    let member =
        |output: usize| format!("{}: {}", instance.manifest.outputs[output].name, instance.outputs[output]);
    let members: Vec<_> = linker.evaluated_outputs(node)?.into_iter().map(member).collect();
    let signature =
        format!("(p: Point, in: Inputs) -> Outputs, which is made as Outputs({})", members.join(", "));
    let mut wanted = vec![(None, None, linker.symbol(Key::Model(node, None)), signature)];
    for (output, port_type) in instance.outputs.iter().enumerate() {
        let PortType::Interface(name) = port_type else {
            let signature = format!("(p: Point), returning its output's type, {port_type}");
            wanted.push((Some(output), None, linker.symbol(Key::Model(node, Some(output))), signature));
            continue;
        };
        for function in &linker.library.interface(name)?.functions {
            let (model, signature) = (
                linker.default_function(name, function)?,
                format!("that of `{function}` in the type {name}"),
            );
            wanted.push((Some(output), Some(function.clone()), model, signature));
        }
    }

    let mut names = Vec::new();
    let mut expected_signatures = Vec::new();
    for (output, function, model, signature) in wanted {
        let name = linker.supplier_name(node, output, function.as_deref());
        if let Some(supplier) = linker.supplier(node, output, function.as_deref())? {
            let index = linker.declaration_of(&module, &name, Some(node))?.unwrap_or_default();
            expected_signatures.push(ExpectedSignature {
                supplier,
                model,
                location: name_location(&module, index),
                signature,
            });
        } else if let (None, Some(&unsupplied)) = (output, linker.evaluated_outputs(node)?.first()) {
            let output = &instance.manifest.outputs[unsupplied].name;
            let diagnostic =
                Diagnostic::new(format!("nothing in {} supplies the output `{output}`", module.source.name));
            let help = format!(
                "define `fn evaluate(p: Point, in: Inputs) -> Outputs`, or `fn out_{output}(p: Point)`"
            );
            return Err(instance.locate(&instance.manifest.shader, diagnostic.help(help)));
        }
        names.push(name);
    }
    check_for_strays(&module, &names).map(|()| expected_signatures)
}

/// A misspelt `out_` function would otherwise leave the type's default in force, without a word.
fn check_for_strays(module: &Arc<Module>, names: &[String]) -> Result<(), Diagnostic> {
    let is_stray = |name: &String| name.starts_with("out_") && !names.contains(name);
    let Some(index) = module.declarations.iter().position(|found| found.is_function && is_stray(&found.name))
    else {
        return Ok(());
    };
    let name = &module.declarations[index].name;
    Err(Diagnostic::new(format!("`{name}` matches none of the node's outputs"))
        .suggest(name, names)
        .at(name_location(module, index)))
}

fn is_in_return(diagnostic: &Diagnostic) -> bool {
    let statement = diagnostic
        .location
        .as_ref()
        .and_then(|at| at.source.text[..at.span.end].rsplit([';', '{', '}']).next());
    statement.is_some_and(|text| text.trim_start().starts_with("return"))
}

/// After each fault, leaves out whatever reaches the faulty declaration and asks naga again.
fn type_check(
    linker: &Linker,
    mut roots: Vec<SymbolId>,
    expected_signatures: &[ExpectedSignature],
) -> Result<()> {
    let mut diagnostics = Vec::new();
    while diagnostics.len() < MAX_ERRORS_A_NODE {
        let linked = linker.emit(&roots, Step::default());
        let (diagnostic, offset) = match linked.program.shader.validate_located() {
            Err(located) => located,
            Ok(module) => {
                let signature_of = |id: SymbolId| {
                    let name = linked.names.get(&id)?;
                    let function =
                        module.functions.iter().find(|(_, function)| function.name.as_ref() == Some(name));
                    Some(function.map(|(_, function)| {
                        // An alias is a type of its own to naga.
                        let meaning = |ty| &module.types[ty].inner;
                        let parameters: Vec<_> =
                            function.arguments.iter().map(|argument| meaning(argument.ty)).collect();
                        (parameters, function.result.as_ref().map(|result| meaning(result.ty)))
                    }))
                };
                let broken = expected_signatures.iter().filter(|expected| {
                    signature_of(expected.supplier)
                        .zip(signature_of(expected.model))
                        .is_some_and(|(has, wants)| has != wants)
                });
                diagnostics.extend(broken.map(|ExpectedSignature { location, signature, .. }| {
                    Diagnostic::new(format!("this function's signature must be {signature}"))
                        .at(location.clone())
                }));
                break;
            }
        };
        let culprit = offset.and_then(|offset| linked.symbol_at(offset));
        // naga names the types of a wrong result only by their numbers.
        let broken = expected_signatures
            .iter()
            .find(|expected| Some(expected.supplier) == culprit && is_in_return(&diagnostic));
        let help = diagnostic
            .help
            .clone()
            .or(broken.map(|expected| format!("this function's signature is {}", expected.signature)));
        diagnostics.push(Diagnostic { help, ..diagnostic });
        let Some(culprit) = culprit else { break };
        roots.retain(|&root| !linker.reachable(&[root]).contains(&culprit));
    }
    Error::unless_empty(diagnostics)
}
