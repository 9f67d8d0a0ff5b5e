//! Checks all of each node's WGSL by itself, so that a fault is found even where nothing reads it yet.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::check::Checked;
use super::link::{Key, Linker, Step, SymbolId};
use super::{Target, allocate, steps};
use crate::fault::{Error, Fault, Place, Result};
use crate::library::wgsl::Module;
use crate::library::{Library, PortType};

/// naga stops at its first fault, so each further one costs another run.
const MAX_FAULTS_A_NODE: usize = 8;

pub(super) fn audit(checked: &Checked, library: &Library, sound: &mut FxHashSet<u64>) -> Vec<Fault> {
    let mut tried = FxHashSet::default();
    let shapes = checked
        .nodes
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.relays_interface() && it.probe_shader.is_none())
        .map(|(node, it)| (node, it.shape()));
    let unknown: Vec<_> =
        shapes.filter(|(_, shape)| !sound.contains(shape) && tried.insert(*shape)).collect();
    let verdicts: Vec<_> = unknown.par_iter().map(|&(node, _)| audit_node(checked, library, node)).collect();
    let mut faults = Vec::new();
    for ((node, shape), verdict) in unknown.into_iter().zip(verdicts) {
        match verdict {
            Ok(()) => drop(sound.insert(shape)),
            Err(error) => {
                let name = &checked.nodes[node].name;
                faults.extend(error.faults.into_iter().map(|fault| match (&fault.place, &fault.node) {
                    (None, None) => fault.about_node(name),
                    _ => fault.on_node(name),
                }))
            }
        }
    }
    faults
}

/// A function that supplies an output, and one whose signature it must share.
struct Promise {
    supplier: SymbolId,
    model: SymbolId,
    place: Place,
    signature: String,
}

pub(super) fn is_sound(checked: &Checked, library: &Library, node: usize) -> bool {
    audit_node(checked, library, node).is_ok()
}

fn audit_node(checked: &Checked, library: &Library, node: usize) -> Result<()> {
    let linker = &mut Linker::new(checked, library, &Target::FULL_HD).isolated();
    let modules = linker.modules_of(node)?;
    Error::unless_empty(modules.iter().flat_map(|module| linker.check_imports(module)).collect())?;
    let promises = promises(linker, node)?;
    let mut roots: Vec<_> = promises.iter().flat_map(|promise| [promise.supplier, promise.model]).collect();
    // Of the `spume::` files, only what is used: the rest may need constants that this node lacks.
    for module in modules.iter().filter(|module| !module.is_standard) {
        for (index, declaration) in module.declarations.iter().enumerate() {
            let is_supplier = promises.iter().any(|promise| promise.place == name_place(module, index));
            if !is_supplier && linker.is_active(module, declaration, Some(node))? {
                roots.push(linker.declared(module, index, Some(node)));
            }
        }
    }
    linker.finish()?;
    type_check(linker, roots, &promises)?;

    steps::expand(linker, node)?;
    for name in linker.node(node).manifest.passes.resource_names() {
        allocate::resource(linker, node, name)?;
    }
    Ok(())
}

fn name_place(module: &Module, index: usize) -> Place {
    module.source.place(module.declarations[index].name_span.clone())
}

fn promises(linker: &mut Linker, node: usize) -> Result<Vec<Promise>, Fault> {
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
    let mut promises = Vec::new();
    for (output, function, model, signature) in wanted {
        let name = linker.supplier_name(node, output, function.as_deref());
        if let Some(supplier) = linker.supplier(node, output, function.as_deref())? {
            let index = linker.declaration_of(&module, &name, Some(node))?.unwrap_or_default();
            promises.push(Promise { supplier, model, place: name_place(&module, index), signature });
        } else if let (None, Some(&unsupplied)) = (output, linker.evaluated_outputs(node)?.first()) {
            let output = &instance.manifest.outputs[unsupplied].name;
            let fault =
                Fault::new(format!("nothing in {} supplies the output `{output}`", module.source.name));
            let help = format!(
                "define `fn evaluate(p: Point, in: Inputs) -> Outputs`, or `fn out_{output}(p: Point)`"
            );
            return Err(instance.blame(&instance.manifest.shader, fault.help(help)));
        }
        names.push(name);
    }
    check_for_strays(&module, &names).map(|()| promises)
}

/// A misspelt `out_` function would otherwise leave the type's default in force, without a word.
fn check_for_strays(module: &Arc<Module>, names: &[String]) -> Result<(), Fault> {
    let is_stray = |name: &String| name.starts_with("out_") && !names.contains(name);
    let Some(index) = module.declarations.iter().position(|found| found.is_function && is_stray(&found.name))
    else {
        return Ok(());
    };
    let name = &module.declarations[index].name;
    Err(Fault::new(format!("`{name}` matches none of the node's outputs"))
        .suggest(name, names)
        .at(name_place(module, index)))
}

fn is_in_return(fault: &Fault) -> bool {
    let statement =
        fault.place.as_ref().and_then(|at| at.source.text[..at.span.end].rsplit([';', '{', '}']).next());
    statement.is_some_and(|text| text.trim_start().starts_with("return"))
}

/// After each fault, leaves out whatever reaches the faulty declaration and asks naga again.
fn type_check(linker: &Linker, mut roots: Vec<SymbolId>, promises: &[Promise]) -> Result<()> {
    let mut faults = Vec::new();
    while faults.len() < MAX_FAULTS_A_NODE {
        let linked = linker.emit(&roots, Step::default());
        let (fault, offset) = match linked.program.shader.validate_located() {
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
                let broken = promises.iter().filter(|promise| {
                    signature_of(promise.supplier)
                        .zip(signature_of(promise.model))
                        .is_some_and(|(has, wants)| has != wants)
                });
                faults.extend(broken.map(|Promise { place, signature, .. }| {
                    Fault::new(format!("this function's signature must be {signature}")).at(place.clone())
                }));
                break;
            }
        };
        let culprit = offset.and_then(|offset| linked.symbol_at(offset));
        // naga names the types of a wrong result only by their numbers.
        let broken =
            promises.iter().find(|promise| Some(promise.supplier) == culprit && is_in_return(&fault));
        let help = fault
            .help
            .clone()
            .or(broken.map(|promise| format!("this function's signature is {}", promise.signature)));
        faults.push(Fault { help, ..fault });
        let Some(culprit) = culprit else { break };
        roots.retain(|&root| !linker.reachable(&[root]).contains(&culprit));
    }
    Error::unless_empty(faults)
}
