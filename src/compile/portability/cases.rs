//! The graphs and targets that between them reach the shaders which users will run.

use std::path::Path;
use std::sync::Arc;

use naga::back::PipelineConstants;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use spume_runtime::plan::MAX_WORKGROUPS;

use crate::compile::plan::{Binding, ResourceId};
use crate::compile::{Compiler, Laid, Request, Target, Values, shader};
use crate::diagnostic::Result;
use crate::graph::{Graph, PortRef, Value};
use crate::hash::hash_of;
use crate::library::{Input, Library, Manifest, PortType, Role, Varies};

const MAP_SIZE: [u32; 2] = [64, 64];
const ORIGIN: [f32; 2] = [0.0; 2];
/// Any image will do for an input that takes one.
const IMAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/graphs/pictures/storm.jpg");

/// A graph, and what to compile it for. A target for each node that exports to a bake is added to these.
pub(super) struct Case {
    name: String,
    graph: Graph,
    targets: Vec<Target>,
}

pub(super) struct Shader {
    /// The first case, node and pass that run it.
    pub origin: String,
    pub source: Arc<shader::Shader>,
    /// The `@binding` number of the clock, which alone has a dynamic offset.
    pub clock: Option<u32>,
    /// The values of its `override` declarations.
    pub overrides: PipelineConstants,
}

/// The one shader that the engine runs of its own accord, and that is in no plan.
pub(super) fn engine_shader() -> Shader {
    let text = include_str!("../../../crates/runtime/src/player/indirect.wgsl").to_owned();
    Shader {
        origin: "the engine's check of an indirect dispatch".to_owned(),
        source: Arc::new(shader::Shader { text, entries: vec!["check".to_owned()], ..Default::default() }),
        clock: None,
        overrides: PipelineConstants::from_iter([("MAX_WORKGROUPS".to_owned(), MAX_WORKGROUPS.into())]),
    }
}

pub(super) fn read_graph(library: &Library, path: &Path) -> Graph {
    Graph::parse(&library.read_file(path).unwrap()).unwrap()
}

/// The picture of each of the library's graphs.
pub(super) fn graphs(library: &Library) -> Vec<Case> {
    let case = |name: String| Case {
        graph: Graph::parse(&library.graph(&name).unwrap().unwrap()).unwrap(),
        name: format!("graph {name}"),
        targets: vec![Target::picture(Target::FULL_HD)],
    };
    library.graph_names().into_iter().map(case).collect()
}

/// Every way of reading each type out: as a picture, as samples and as the editor's values.
pub(super) fn probes(library: &Library, sources: &Graph) -> Vec<Case> {
    let waves = source_of(library, sources, &library.probe("heights").unwrap().inputs[0].port_type);
    let mut cases = Vec::new();
    for type_name in sources.nodes.keys() {
        let port_type = PortType::from(type_name.clone());
        let output = source_of(library, sources, &port_type);
        let mut targets = vec![values(&output, None, Laid::Alone), values(&output, None, Laid::OnWater)];
        if has_columns(library, &port_type) {
            targets.push(samples(&output));
        }
        // A list has no value at a point, so it has no map of a column or of a region.
        if has_columns(library, &port_type) && !is_list(library, &port_type) {
            targets.push(values(&output, Some(0), Laid::Alone));
            targets.push(Target::of([Request::Map(output.clone())]));
        }
        if output == waves {
            targets.push(Target::of([Request::Heights(output)]));
        }
        cases.push(Case { name: format!("reading a {type_name}"), graph: sources.clone(), targets });

        let mut graph = sources.clone();
        graph.output = Some(type_name.clone());
        let targets = vec![Target { requests: Request::PICTURES.to_vec(), viewport: MAP_SIZE }];
        cases.push(Case { name: format!("picturing a {type_name}"), graph, targets });
    }
    cases
}

/// Each kind by itself, as it is when it has just been added.
pub(super) fn unwired_kinds(library: &Library) -> Vec<Case> {
    let case = |manifest: Arc<Manifest>| {
        let mut graph = Graph::default();
        let node = graph.add_node(&manifest.kind, ORIGIN);
        let mut targets = vec![own_resources(&manifest, &node)];
        for output in &manifest.outputs {
            targets.push(values(&PortRef::new(&node, &output.name), None, Laid::Alone));
        }
        Case { name: format!("kind {}, unwired", manifest.kind), graph, targets }
    };
    library.manifests().map(case).collect()
}

/// Each kind with a wire or an image in every input that takes one; and that again with each static choice.
pub(super) fn wired_kinds(library: &Library, sources: &Graph) -> Vec<Case> {
    let mut cases = Vec::new();
    for manifest in library.manifests() {
        if matches!(manifest.role, Role::Inlet | Role::Outlet) {
            continue;
        }
        let mut graph = sources.clone();
        let node = graph.add_node(&manifest.kind, ORIGIN);
        for input in &manifest.inputs {
            if input.port_type == PortType::Image {
                graph.set_value(&node, &input.name, Value::Text(IMAGE.into()));
            } else if input.varies() != Varies::Static {
                graph.connect(&source_of(library, sources, &type_to_wire(input)), &node, &input.name);
            }
        }
        let mut targets = vec![own_resources(&manifest, &node)];
        for output in &manifest.outputs {
            let reference = PortRef::new(&node, &output.name);
            if has_columns(library, &output.port_type) {
                targets.push(samples(&reference));
            } else {
                targets.push(values(&reference, None, Laid::Alone));
            }
        }

        let name = format!("kind {}, wired", manifest.kind);
        cases.push(Case { name: name.clone(), graph: graph.clone(), targets: targets.clone() });
        // Neighbours with the same choices, such as a grid's four edges, change together to save FXC's time.
        for inputs in manifest.inputs.chunk_by(|a, b| !a.choices.is_empty() && a.choices == b.choices) {
            for choice in other_choices(&inputs[0]) {
                let name = format!("{name}, {} = {choice}", inputs[0].name);
                let mut graph = graph.clone();
                for input in inputs {
                    graph.set_value(&node, &input.name, choice.clone());
                }
                cases.push(Case { name, graph, targets: targets.clone() });
            }
        }
    }
    cases
}

/// Each shader that the cases run, once, in the order of the cases.
pub(super) fn distinct_shaders(library: &Arc<Library>, cases: &[Case]) -> Vec<Shader> {
    let new_compiler = || Compiler::new(library.clone());
    let outcomes: Vec<_> = cases.par_iter().map_init(new_compiler, shaders_of).collect();
    let mut shaders = Vec::new();
    let mut failures = Vec::new();
    for (case, outcome) in cases.iter().zip(outcomes) {
        match outcome {
            Ok(found) => shaders.extend(found),
            Err(error) => failures.push(format!("{}: {error}", case.name)),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    let mut seen = FxHashSet::default();
    shaders.retain(|shader| seen.insert(hash_of(&shader.source)));
    shaders
}

fn shaders_of(compiler: &mut Compiler, case: &Case) -> Result<Vec<Shader>> {
    let Case { name, graph, targets } = case;
    let exporters = compiler.exporters(graph)?;
    let mut targets = targets.clone();
    targets.extend(exporters.iter().filter_map(|exporter| exporter.bake_target()));

    let mut shaders = Vec::new();
    for target in &targets {
        let plan = compiler.compile(graph, target)?;
        for pass in &plan.passes {
            if let Some(program) = pass.command.program() {
                let clock = program.bindings.iter().position(|binding| *binding == Binding::Clock);
                shaders.push(Shader {
                    origin: format!("{name}: node `{}`, pass `{}`", pass.node, pass.name),
                    source: program.shader.clone(),
                    clock: clock.map(|number| number as u32),
                    overrides: PipelineConstants::default(),
                });
            }
        }
    }
    Ok(shaders)
}

fn type_to_wire(input: &Input) -> PortType {
    match &input.port_type {
        PortType::Int | PortType::Bool => PortType::Float,
        // The node's code may need the type of its default.
        PortType::Any if input.own_type => PortType::Float,
        // Unwired it is a Float, so this covers another width.
        PortType::Any => PortType::Vec3,
        other => other.clone(),
    }
}

/// The `NODE.OUTPUT` in `tests/hosts/sources.ron` that gives a type.
fn source_of(library: &Library, sources: &Graph, given: &PortType) -> PortRef {
    let node = given.to_string();
    let Some(manifest) = library.manifest_of(sources, &node) else {
        panic!("tests/hosts/sources.ron needs a node named `{node}` that gives that type");
    };
    let mut outputs = manifest.outputs.iter();
    let output = outputs.find(|output| output.port_type == *given || output.port_type == PortType::Any);
    PortRef::new(&node, &output.expect(&node).name)
}

/// The values of a static input, other than its default, that may each give other code.
fn other_choices(input: &Input) -> Vec<Value> {
    if input.varies() != Varies::Static {
        return Vec::new();
    }
    let mut choices = match (&input.port_type, input.choices.as_slice()) {
        (PortType::Bool, _) => vec![Value::Bool(false), Value::Bool(true)],
        // Of a list of sizes, the least and the greatest.
        (PortType::Int, [first, .., last]) => vec![first.clone(), last.clone()],
        (_, choices) => choices.to_vec(),
    };
    choices.retain(|choice| Some(choice) != input.default_value().as_ref());
    choices
}

fn has_columns(library: &Library, port_type: &PortType) -> bool {
    match port_type {
        PortType::Interface(name) => !library.interface(name).unwrap().columns.is_empty(),
        _ => true,
    }
}

fn is_list(library: &Library, port_type: &PortType) -> bool {
    matches!(port_type, PortType::Interface(name) if library.interface(name).unwrap().is_list)
}

fn own_resources(manifest: &Manifest, node: &str) -> Target {
    let id = |name: &String| ResourceId { node: node.into(), name: name.as_str().into() };
    Target::of(manifest.passes.resource_names().map(id).map(Request::Resource))
}

fn values(output: &PortRef, column: Option<usize>, laid: Laid) -> Target {
    Target::values(MAP_SIZE, Values { output: output.clone(), column, laid, framing: Default::default() })
}

fn samples(output: &PortRef) -> Target {
    Target::of([Request::Samples(output.clone())])
}
