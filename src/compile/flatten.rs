//! Puts the nodes of every graph that is used as a node in its place, named `OUTER/INNER`.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostic, Location};
use crate::graph::{Graph, Item, Node, PortRef, Value};
use crate::library::{Group, Input, Library, Manifest, PortType, Role, Setting, Varies};

const MAX_NODES: usize = 10_000;

#[derive(Default)]
pub(super) struct Flat {
    /// Its paths all start from the current folder.
    pub graph: Graph,
    /// A node that has none has been reported.
    pub manifests: FxHashMap<String, Arc<Manifest>>,
    /// For each node that was a graph: the names of its outputs, and the outlets that they have become.
    groups: FxHashMap<String, Vec<(String, PortRef)>>,
    prefixes: FxHashSet<String>,
    bypassed: FxHashSet<String>,
    /// The inputs of the top graph that have no wire, in a stable order.
    pub open_inputs: Vec<OpenInput>,
}

/// An input that the top graph leaves unwired, or one of that graph's own inputs.
pub(super) struct OpenInput {
    /// Where the graph holds its value.
    pub item: Item,
    pub port: Input,
    pub value: Option<Value>,
    pub is_inlet: bool,
    /// The flattened nodes and inputs that its value reaches.
    pub readers: Vec<(String, String)>,
}

/// A wire or a value, and where it was written.
#[derive(Clone)]
enum Feed {
    Wire(PortRef, Option<Location>),
    Value(Value, Option<Location>),
}

/// By input.
type Feeds = FxHashMap<String, Feed>;

/// By input: the place among `open_inputs` of the one that its value comes from.
type Origins<Key = String> = FxHashMap<Key, usize>;

pub(super) fn flatten(graph: &Graph, library: &Library, diagnostics: &mut Vec<Diagnostic>) -> Flat {
    let mut flat = Flat::default();
    let size = |node: &Node| match &library.manifest_from(graph.home, &node.kind) {
        Ok(manifest) if let Role::Group(group) = &manifest.role => group.size,
        _ => 1,
    };
    let count = graph.nodes.values().map(size).fold(0, usize::saturating_add);
    if count > MAX_NODES {
        diagnostics
            .push(Diagnostic::new(format!("{count} nodes, once flattened, are over the limit of 10,000")));
        return flat;
    }
    Flattening { flat: &mut flat, library, diagnostics }.add_graph(
        graph,
        "",
        Feeds::default(),
        &Origins::default(),
    );

    let mut nodes = std::mem::take(&mut flat.graph.nodes);
    for (name, node) in &mut nodes {
        node.wires.retain(|input, source| {
            let location = flat.graph.location(&Item::Wire(name.clone(), input.clone()));
            let resolved = flat.resolve(source).map(|resolved| *source = resolved);
            resolved
                .map_err(|diagnostic| diagnostics.push(diagnostic.about_input(name, input).at(location)))
                .is_ok()
        });
    }
    flat.graph.nodes = nodes;
    flat
}

pub(super) fn takes_no_wire() -> Diagnostic {
    Diagnostic::new("a static input takes no wire").help("give it a value")
}

impl Flat {
    /// What an output has become.
    pub fn resolve(&self, reference: &PortRef) -> Result<PortRef, Diagnostic> {
        let (name, port) = match reference.parts() {
            Some(parts) if !self.groups.contains_key(reference.as_str()) => parts,
            _ => (reference.as_str(), ""),
        };
        if self.bypassed.contains(name) {
            return Err(Diagnostic::new(format!("node `{name}` is bypassed")));
        }
        let Some(outputs) = self.groups.get(name) else { return Ok(reference.clone()) };
        let outlet = outputs.iter().find(|(output, _)| output == port).map(|(_, outlet)| outlet.clone());
        outlet.ok_or_else(|| {
            Diagnostic::new(format!("node `{name}` has no output `{port}`"))
                .suggest(port, outputs.iter().map(|(name, _)| name))
        })
    }
}

struct Flattening<'a> {
    flat: &'a mut Flat,
    library: &'a Library,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Flattening<'_> {
    /// `given` holds what each inlet is fed from outside, and `origins` where that comes from.
    fn add_graph(&mut self, graph: &Graph, prefix: &str, mut given: Feeds, origins: &Origins) {
        let bypassed = graph.nodes.iter().filter(|(_, node)| node.is_bypassed);
        self.flat.bypassed.extend(bypassed.map(|(name, _)| format!("{prefix}{name}")));
        let graph = &*super::bypass::without_bypassed(graph, self.library);
        let mut manifests = FxHashMap::default();
        for (name, node) in &graph.nodes {
            let whole_name = format!("{prefix}{name}");
            match self.library.manifest_from(graph.home, &node.kind) {
                Ok(manifest) => drop(manifests.insert(name, manifest)),
                Err(diagnostic) => {
                    let diagnostic = diagnostic.about_node(&whole_name);
                    self.diagnostics.push(diagnostic.at(graph.location(&Item::Kind(name.clone()))));
                    self.flat.graph.nodes.insert(whole_name, Node::default());
                }
            }
        }
        // An inlet with no wire hands its value straight to those that read it, so it can set static inputs.
        let (mut handed_on, mut handed_origins) = (FxHashMap::default(), Origins::default());
        // A host lists the top graph's inlets as they stand on the canvas.
        let mut from_top = Vec::from_iter(&graph.nodes);
        let height = |node: &Node| node.at.map_or(f32::MAX, |[_, y]| y);
        from_top.sort_by(|(_, a), (_, b)| height(a).total_cmp(&height(b)));
        for (name, node) in from_top {
            let Some(manifest) = manifests.get(name).filter(|manifest| matches!(manifest.role, Role::Inlet))
            else {
                continue;
            };
            let whole_name = format!("{prefix}{name}");
            self.check_inputs(graph, name, &whole_name, node, manifest);
            let feed = self.add_inlet(graph, name, &whole_name, manifest, given.remove(name));
            let origin = if prefix.is_empty() {
                self.open_inlet(graph, name, manifest)
            } else {
                origins.get(name).copied()
            };
            if let Some(origin) = origin {
                if self.flat.open_inputs[origin].port.port_type.is_numbers() {
                    self.flat.open_inputs[origin].readers.push((whole_name, "value".into()));
                }
                if feed.is_some() {
                    handed_origins.insert(PortRef::new(name, "value"), origin);
                }
            }
            handed_on.extend(feed.map(|feed| (PortRef::new(name, "value"), feed)));
        }

        for (name, node) in &graph.nodes {
            let Some(manifest) = manifests.get(name) else { continue };
            let whole_name = format!("{prefix}{name}");
            let location = |item: fn(String, String) -> Item, input: &String| {
                graph.location(&item(name.clone(), input.clone()))
            };
            let mut feeds = Vec::new();
            for input in manifest.inputs.iter().filter(|input| !node.values.contains_key(&input.name)) {
                let default = input
                    .default
                    .as_ref()
                    .and_then(|value| whole_path(input, value, &manifest.source.folder()));
                feeds.extend(default.map(|path| (input.name.clone(), Feed::Value(path, None))));
            }
            for (input, value) in &node.values {
                let path = manifest
                    .input(input)
                    .and_then(|at| whole_path(&manifest.inputs[at], value, &graph.folder));
                feeds.push((
                    input.clone(),
                    Feed::Value(path.unwrap_or_else(|| value.clone()), location(Item::Value, input)),
                ));
            }
            for (input, source) in &node.wires {
                let wire = || Feed::Wire(source.under(prefix), location(Item::Wire, input));
                feeds.push((input.clone(), handed_on.get(source).cloned().unwrap_or_else(wire)));
            }
            if matches!(manifest.role, Role::Inlet) {
                continue;
            }
            let origins = self.origins_of(name, node, manifest, prefix.is_empty(), &handed_origins);
            if let Role::Group(group) = &manifest.role {
                let (inner, given) = self.add_group(graph, name, prefix, manifest, group, feeds);
                let by_inlet =
                    origins.into_iter().map(|(input, origin)| (group.inlets[input].clone(), origin));
                self.add_graph(&group.graph, &inner, given, &by_inlet.collect());
            } else {
                for (input, origin) in origins {
                    self.flat.open_inputs[origin]
                        .readers
                        .push((whole_name.clone(), manifest.inputs[input].name.clone()));
                }
                self.add_node(whole_name, manifest.clone(), feeds);
            }
        }
    }

    /// Each of a node's inputs, by its number, whose value comes from an open input of the top graph.
    fn origins_of(
        &mut self,
        name: &str,
        node: &Node,
        manifest: &Manifest,
        is_top: bool,
        inlets: &Origins<PortRef>,
    ) -> Vec<(usize, usize)> {
        let mut origins = Vec::new();
        for (index, input) in manifest.inputs.iter().enumerate() {
            let origin = match node.wires.get(&input.name) {
                Some(source) => inlets.get(source).copied(),
                None if is_top => {
                    let item = Item::Value(name.into(), input.name.clone());
                    self.open(item, input, node.values.get(&input.name).cloned(), false)
                }
                None => None,
            };
            origins.extend(origin.map(|origin| (index, origin)));
        }
        origins
    }

    fn open_inlet(&mut self, graph: &Graph, name: &str, manifest: &Manifest) -> Option<usize> {
        // A fault in its port has been reported.
        let port = self.library.inlet_port(graph, name, manifest).ok()?;
        self.open(Item::Value(name.into(), "value".into()), &port, None, true)
    }

    /// `None` for an input whose value cannot change while a plan plays.
    fn open(&mut self, item: Item, port: &Input, value: Option<Value>, is_inlet: bool) -> Option<usize> {
        let holds_numbers =
            port.port_type.is_numbers() || matches!(port.port_type, PortType::Int | PortType::Bool);
        if port.varies() == Varies::Static || !holds_numbers {
            return None;
        }
        self.flat.open_inputs.push(OpenInput {
            item,
            port: port.clone(),
            value,
            is_inlet,
            readers: Vec::new(),
        });
        Some(self.flat.open_inputs.len() - 1)
    }

    fn add_node(&mut self, name: String, manifest: Arc<Manifest>, feeds: Vec<(String, Feed)>) {
        let mut node = Node::default();
        for (input, feed) in feeds {
            let (item, location) = match feed {
                Feed::Wire(source, location) => {
                    node.wires.insert(input.clone(), source);
                    (Item::Wire(name.clone(), input), location)
                }
                Feed::Value(value, location) => {
                    node.values.insert(input.clone(), value);
                    (Item::Value(name.clone(), input), location)
                }
            };
            self.flat.graph.set_location(item, location);
        }
        self.flat.graph.nodes.insert(name.clone(), node);
        self.flat.manifests.insert(name, manifest);
    }

    /// An inlet's own inputs describe its port, and go no further.
    fn check_inputs(
        &mut self,
        graph: &Graph,
        name: &str,
        whole_name: &str,
        node: &Node,
        manifest: &Manifest,
    ) {
        for (input, value) in &node.values {
            let diagnostic =
                manifest.find_input(input).and_then(|at| manifest.inputs[at].accept(value)).err();
            let location = graph.location(&Item::Value(name.into(), input.clone()));
            self.diagnostics
                .extend(diagnostic.map(|diagnostic| diagnostic.about_input(whole_name, input).at(location)));
        }
        for input in node.wires.keys() {
            let location = graph.location(&Item::Wire(name.into(), input.clone()));
            self.diagnostics.push(takes_no_wire().about_input(whole_name, input).at(location));
        }
    }

    /// Adds a node that passes the inlet's wire on. Returns its value, if it has that instead.
    fn add_inlet(
        &mut self,
        graph: &Graph,
        name: &str,
        whole_name: &str,
        manifest: &Manifest,
        given: Option<Feed>,
    ) -> Option<Feed> {
        let port = match self.library.inlet_port(graph, name, manifest) {
            Ok(port) => port,
            Err(diagnostic) => {
                self.diagnostics.push(diagnostic.on_node(whole_name));
                self.flat.graph.nodes.insert(whole_name.to_owned(), Node::default());
                return None;
            }
        };
        let own_default = if port.follows.is_some() { None } else { port.default_value() };
        let default = own_default.map(|value| whole_path(&port, &value, &graph.folder).unwrap_or(value));
        let feed = match given.or(default.map(|value| Feed::Value(value, None))) {
            Some(Feed::Value(value, location)) => Some(Feed::Value(port.widened(value), location)),
            other => other,
        };
        let carried = match &port.port_type {
            PortType::Image => PortType::Color,
            kept @ PortType::Interface(_) => kept.clone(),
            kept if kept.is_numbers() => kept.clone(),
            _ => PortType::Float,
        };
        let own = feed.clone().filter(|feed| matches!(feed, Feed::Wire(..)) || port.port_type.is_numbers());
        let mut relay = manifest.clone();
        relay.outputs[0].port_type = carried.clone();
        relay.inputs = vec![Input {
            name: "value".into(),
            port_type: carried,
            follows: port.follows.clone(),
            ..Input::default()
        }];
        self.add_node(
            whole_name.to_owned(),
            Arc::new(relay),
            Vec::from_iter(own.map(|feed| ("value".into(), feed))),
        );
        feed.filter(|feed| matches!(feed, Feed::Value(..)))
    }

    /// Returns the prefix of its inner nodes' names, and what each inlet is fed.
    fn add_group(
        &mut self,
        graph: &Graph,
        name: &str,
        prefix: &str,
        manifest: &Manifest,
        group: &Group,
        feeds: Vec<(String, Feed)>,
    ) -> (String, Feeds) {
        let whole_name = format!("{prefix}{name}");
        let mut given = Feeds::default();
        for (input, feed) in feeds {
            let accepted = manifest.find_input(&input).and_then(|at| match &feed {
                Feed::Value(value, _) => manifest.inputs[at].accept(value).map(|_| at),
                Feed::Wire(..) if manifest.inputs[at].varies() == Varies::Static => Err(takes_no_wire()),
                Feed::Wire(..) => Ok(at),
            });
            match (accepted, feed) {
                (Ok(at), feed) => drop(given.insert(group.inlets[at].clone(), feed)),
                (Err(diagnostic), Feed::Value(_, location) | Feed::Wire(_, location)) => {
                    self.diagnostics.push(diagnostic.about_input(&whole_name, &input).at(location));
                }
            }
        }
        // A name is any text, so another may already begin as these would.
        let mut stem = format!("{name}/");
        while graph.nodes.range(stem.clone()..).next().is_some_and(|(other, _)| other.starts_with(&stem))
            || !self.flat.prefixes.insert(format!("{prefix}{stem}"))
        {
            stem.push('/');
        }
        let inner = format!("{prefix}{stem}");
        let outlets = manifest.outputs.iter().zip(&group.outlets);
        self.flat.groups.insert(
            whole_name,
            outlets
                .map(|(output, node)| (output.name.clone(), PortRef::new(node, "value").under(&inner)))
                .collect(),
        );
        (inner, given)
    }
}

/// The value as a path from the current folder, if it is a path.
fn whole_path(input: &Input, value: &Value, folder: &Path) -> Option<Value> {
    match input.port_type.is_path().then(|| input.accept(value)) {
        Some(Ok(Setting::Path(path))) if !path.is_empty() => {
            Some(Value::Text(crate::library::file_from(folder, Path::new(&path)).display().to_string()))
        }
        _ => None,
    }
}
