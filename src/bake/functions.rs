//! Fields as functions that an engine's own shaders can call.

use spume_runtime::Parameter;

use super::{Bake, GameEngine, index};
use crate::compile::Compiler;
use crate::compile::translate::{Language, Names, Translation, plain_word};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::folder::{Staging, Written};
use crate::formats::bake_json::BakeJson;
use crate::graph::{Graph, Node, PortRef, free_name};

const FUNCTION: &str = "baked/function";
const FILE_STEM: &str = "spume_functions";

/// The name of one of a bake's own nodes.
pub(super) fn hidden(name: &str) -> String {
    format!("(baked) {name}")
}

/// What the outside calls a node that `hidden` named.
pub(super) fn public_name(node: &str) -> Option<String> {
    Some(format!("spume_{}", node.strip_prefix(&hidden(""))?))
}

pub(super) fn add_hidden<'a>(graph: &'a mut Graph, name: &str, kind: &str) -> &'a mut Node {
    graph.nodes.entry(hidden(name)).insert_entry(Node { kind: kind.into(), ..Node::default() }).into_mut()
}

/// The camera, and the graph's chosen parameters.
pub(super) fn usual_uniform(parameter: &Parameter) -> Option<String> {
    match &*parameter.name {
        name if parameter.is_chosen => Some(plain_word(&format!("graph {name}"))),
        "camera_position" => Some("spume_eye".into()),
        _ => None,
    }
}

/// An engine brings its own camera.
pub(super) fn without_camera(graph: &Graph) -> Graph {
    let mut graph = graph.clone();
    graph
        .scene
        .retain(|name, _| ![crate::graph::CAMERA, crate::graph::CAMERA_FOLLOW].contains(&name.as_str()));
    graph
}

struct FunctionNames;

impl Names for FunctionNames {
    fn uniform(&self, parameter: &Parameter) -> Option<String> {
        usual_uniform(parameter)
    }

    fn texture(&self, _: &str) -> Option<String> {
        None
    }

    fn function(&self, node: &str, _: &str) -> Option<String> {
        public_name(node)
    }
}

/// Each is `spume_of_NODE_OUTPUT(place, footprint)`.
pub(super) fn translate(
    compiler: &mut Compiler,
    graph: &Graph,
    outputs: &[PortRef],
    language: Language,
) -> Result<Translation> {
    let (mut graph, mut last) = (without_camera(graph), None);
    for output in outputs {
        let wanted = plain_word(&format!("of {output}"));
        let name = free_name(&wanted, |name| graph.nodes.contains_key(&hidden(name)));
        let node = add_hidden(&mut graph, &name, FUNCTION);
        node.wires.insert("value".into(), output.clone());
        node.wires
            .extend(last.replace(hidden(&name)).map(|others| ("others".into(), PortRef::new(others, "all"))));
    }
    compiler.translate(&graph, &last.unwrap_or_default(), language, &FunctionNames)
}

pub(super) fn bake(bake: &Bake, compiler: &mut Compiler) -> Result<Written> {
    let language = match bake.engine {
        GameEngine::Blender | GameEngine::Usd => {
            let diagnostic = Diagnostic::new(format!("{} takes no shader code", bake.engine.name()));
            return Err(diagnostic.help("wire the field to a Bake Map node, and bake that").into());
        }
        engine => engine.language(),
    };
    for output in &bake.functions {
        compiler.require_field(&bake.graph, output)?;
    }
    let offer_maps = |error: Error| {
        let help = "wire it to a Bake Map node and bake without `--function`, to have it as a map";
        Error { diagnostics: error.diagnostics.into_iter().map(|diagnostic| diagnostic.help(help)).collect() }
    };
    let translation = translate(compiler, &bake.graph, &bake.functions, language).map_err(offer_maps)?;

    let files = vec![format!("{FILE_STEM}.{}", language.extension())];
    let staging = Staging::begin(&bake.folder, &index::INDEX, translation.text.len() as u64, bake.is_forced)?;
    staging.write(&files[0], |sink| {
        writeln!(sink, "// Written by `spume bake`. Each spume_of_ function takes X and Z, and the width of a pixel, in metres.")?;
        sink.write_all(translation.text.as_bytes())
    })?;
    bake.commit(staging, BakeJson { files, ..bake.description(&[], None) }, Vec::new())
}
