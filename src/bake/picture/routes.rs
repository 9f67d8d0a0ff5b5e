//! How each input of the graph's material reaches an engine: as a value, as code, in a map, or not at all.

use std::sync::Arc;

use crate::bake::{Bake, GameEngine, functions};
use crate::compile::{Compiler, Exporter, picture_output};
use crate::diagnostic::{Diagnostic, Result};
use crate::graph::{Node, PortRef, Value};
use crate::library::{Export, Input, Manifest, PortType, StandIn};

use super::kinds;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    /// The stand-in is fed what the material is: a value, or a wire that becomes code.
    Kept,
    /// It is in the maps that every baked picture has.
    InMaps,
    /// It gets maps of its own.
    Field,
}

pub(super) struct Routes<'a> {
    pub material: &'a Exporter,
    pub node: &'a Node,
    pub declared: &'a StandIn,
    pub stand_in: Arc<Manifest>,
    /// The port that is all of the material's foam.
    foam: Option<&'a String>,
    pub inputs: Vec<(&'a Input, Route)>,
    pub notes: Vec<Diagnostic>,
}

/// The node that draws the graph's picture, if it says how an engine can.
pub(in crate::bake) fn material_of<'a>(bake: &Bake, exporters: &'a [Exporter]) -> Option<&'a Exporter> {
    let shown = picture_output(&bake.graph, &bake.library)?;
    let has_stand_in =
        |it: &&Exporter| matches!(it.manifest.export, Some(Export::Look { stand_in: Some(_), .. }));
    exporters.iter().filter(has_stand_in).find(|it| shown.node() == Some(&it.name))
}

impl<'a> Routes<'a> {
    pub fn new(bake: &'a Bake, material: &'a Exporter, compiler: &mut Compiler) -> Result<Self> {
        let Some(Export::Look { stand_in: Some(declared), foam, .. }) = &material.manifest.export else {
            return Err(Diagnostic::new("it has no `stand_in`").about_node(&material.name).into());
        };
        let (node, library) = (&bake.graph.nodes[&*material.name], &bake.library);
        let stand_in =
            library.manifest(&declared.kind).map_err(|it| material.manifest.locate(&declared.kind, it))?;
        let readers = [library.manifest(kinds::CHANNELS)?, library.manifest(kinds::EMISSION)?];
        let (mut inputs, mut notes) = (Vec::new(), Vec::new());
        for input in &material.manifest.inputs {
            let (name, wire) = (&input.name, node.wires.get(&input.name));
            let is_foam = declared.foam_sources.contains(name);
            let is_patterned = declared.patterned.contains(name);
            let is_read = readers.iter().any(|reader| reader.input(name).is_some());
            let route = match wire {
                _ if matches!(input.port_type, PortType::Interface(_)) && is_read => Route::InMaps,
                _ if stand_in.input(name).is_none() && (is_patterned || is_read) => Route::InMaps,
                _ if stand_in.input(name).is_none() => {
                    if wire.is_some() || input.setting_in(&node.values) != input.default_setting() {
                        let warning =
                            Diagnostic::warning("an engine's shader has no such thing, so it is left out");
                        notes.push(warning.about_input(&material.name, name));
                    }
                    continue;
                }
                None if is_patterned || (is_foam && bake.engine == GameEngine::Blender) => Route::InMaps,
                None => Route::Kept,
                Some(wire) => match why_not_code(bake, wire, compiler) {
                    None => Route::Kept,
                    Some(_) if is_foam || is_patterned => Route::InMaps,
                    Some(cause) => {
                        notes.push(
                            Diagnostic::note(format!("it is baked to a map: {cause}"))
                                .about_input(&material.name, name),
                        );
                        Route::Field
                    }
                },
            };
            inputs.push((input, route));
        }
        Ok(Self { material, node, declared, stand_in, foam: foam.as_ref(), inputs, notes })
    }

    pub fn route_of(&self, name: &str) -> Option<Route> {
        self.inputs.iter().find(|(input, _)| input.name == name).map(|(_, route)| *route)
    }

    /// Gives a node the material's value and wire for an input.
    pub fn feed(&self, node: &mut Node, name: &str) {
        node.values.extend(self.node.values.get(name).map(|value| (name.to_owned(), value.clone())));
        node.wires.extend(self.node.wires.get(name).map(|wire| (name.to_owned(), wire.clone())));
    }

    /// The material without the foam that is code, and where the rest of its foam is then found.
    pub fn baked_foam(&self) -> (Node, Option<PortRef>) {
        let (mut node, mut has_any) = (self.node.clone(), false);
        for source in &self.declared.foam_sources {
            if self.route_of(source) == Some(Route::Kept) {
                node.wires.remove(source);
                node.values.insert(source.clone(), Value::Number(0.0));
            } else {
                has_any = true;
            }
        }
        let foam = self.foam.filter(|_| has_any).and_then(|port| match self.material.manifest.output(port) {
            Some(_) => Some(PortRef::new(&self.material.name, port)),
            None => node.wires.get(port).cloned(),
        });
        (node, foam)
    }
}

fn why_not_code(bake: &Bake, wire: &PortRef, compiler: &mut Compiler) -> Option<String> {
    if bake.engine == GameEngine::Blender {
        return Some("Blender takes no shader code".into());
    }
    let error =
        functions::translate(compiler, &bake.graph, std::slice::from_ref(wire), bake.engine.language())
            .err()?;
    Some(error.diagnostics.first().map(|first| first.message.clone()).unwrap_or_default())
}
