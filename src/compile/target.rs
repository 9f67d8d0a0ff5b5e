//! What a plan is asked for, and the hidden probe nodes that deliver it.

use std::sync::Arc;

use spume_runtime::plan::OutputKind;

use super::check::Checked;
use super::flatten::Flat;
use super::host::name_of;
use super::instance::Wire;
use super::plan::{self, ResourceId};
use super::stage::drawn_bodies;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::graph::{Graph, Item, Node, PortRef, Value};
use crate::library::{Library, Manifest, Output, PICTURE_SCALE, PortType, Role, Setting};

/// The name that the first probe's passes are listed under.
const PROBE_NAME: &str = "(output)";

/// The buffer of a probe that answers queries, which the player fills.
const ARGUMENTS: &str = "arguments";
/// What `probes/heights.wgsl` writes.
const HEIGHT_COLUMNS: [&str; 7] = ["height", "nx", "ny", "nz", "vx", "vy", "vz"];

/// What a pixel's first channel holds where it sees no water. It must agree with `probes/values.wgsl`.
pub(crate) const NO_VALUE: f32 = -3e38;

/// All that a plan is to deliver. Its outputs share one state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    pub requests: Vec<Request>,
    /// Sizes are checked at this viewport. A player may take another.
    pub viewport: [u32; 2],
}

/// One thing that a plan delivers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Request {
    /// The graph's output through the scene's camera, tone-mapped.
    Display,
    /// The same as linear light.
    Linear,
    Depth,
    /// The first two again, filtered over frames.
    SteadyDisplay,
    SteadyLinear,
    Motion,
    /// Four floats a pixel, for compositing.
    Layer(Layer),
    /// Where the camera and the picture's bodies are, as `engine::Stage` reads it.
    Stage,
    /// The colour of one of those bodies, and the distance to it, on a grid over its box.
    Skin(usize),
    /// Values under each pixel, for the editor to colour.
    Values(Values),
    /// Values at some points, or the rows of a list.
    Samples(PortRef),
    /// Waves over some fixed points of the world.
    Heights(PortRef),
    HeightsWithoutWakes(PortRef),
    Map(PortRef),
    /// One of a node's own textures and buffers.
    Resource(ResourceId),
    /// Nothing to read, but every node's state is kept running.
    State,
}

/// In the order of the choices of `probes/layer.ron`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    /// The normal, and the metres from the eye.
    Geometry,
    Velocity,
    /// Of foam, spray, water and bodies.
    Coverages,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Values {
    pub output: PortRef,
    /// Which of an interface's columns. With `None`, it is drawn in its own way.
    pub column: Option<usize>,
    pub laid: Laid,
    pub framing: Framing,
}

/// The water that a map shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Framing {
    /// As much as the camera sees at its target.
    #[default]
    Camera,
    /// An output that `is_outline`.
    Outline(PortRef),
    /// The bits of a centre and a size, along X and Z.
    Area([u32; 4]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Laid {
    /// As a map, in a plan with nothing else.
    Alone,
    /// As a map, while the graph's picture keeps its simulations running.
    AsMap,
    OnWater,
}

impl Target {
    /// For when any size will do.
    pub const FULL_HD: [u32; 2] = [1920, 1080];

    pub fn picture(viewport: [u32; 2]) -> Self {
        Self { requests: vec![Request::Display], viewport }
    }

    /// For what has no size on the screen.
    pub fn of(requests: impl IntoIterator<Item = Request>) -> Self {
        Self { requests: requests.into_iter().collect(), viewport: [1, 1] }
    }

    pub fn values(viewport: [u32; 2], of: Values) -> Self {
        let picture = (of.laid != Laid::Alone).then_some(Request::Display);
        Self { requests: picture.into_iter().chain([Request::Values(of)]).collect(), viewport }
    }

    /// Layers and values are read pixel by pixel, so with those the picture has its full size.
    pub(super) fn picture_scale(&self, checked: &Checked) -> f64 {
        let is_exact =
            self.requests.iter().any(|request| matches!(request, Request::Layer(_) | Request::Values(_)));
        checked.scene.get(PICTURE_SCALE).and_then(Setting::scalar).filter(|_| !is_exact).unwrap_or(1.0)
    }

    /// Whether its windows may centre on the camera.
    pub(super) fn has_camera(&self) -> bool {
        self.requests.iter().any(|request| {
            request.is_picture() || matches!(request, Request::Layer(_) | Request::Values(_) | Request::State)
        })
    }
}

impl Request {
    /// Every form of the graph's own picture.
    pub const PICTURES: [Self; 6] =
        [Self::Display, Self::Linear, Self::Depth, Self::SteadyDisplay, Self::SteadyLinear, Self::Motion];

    fn is_picture(&self) -> bool {
        Self::PICTURES.contains(self)
    }

    /// What a player's plan calls its output.
    pub fn name(&self) -> String {
        match self {
            Self::Display => "display".into(),
            Self::Linear => "linear".into(),
            Self::Depth => "depth".into(),
            Self::SteadyDisplay => "steady_display".into(),
            Self::SteadyLinear => "steady_linear".into(),
            Self::Motion => "motion".into(),
            Self::Samples(output)
            | Self::Heights(output)
            | Self::HeightsWithoutWakes(output)
            | Self::Map(output) => output.to_string(),
            Self::Layer(_)
            | Self::Stage
            | Self::Skin(_)
            | Self::Values(_)
            | Self::Resource(_)
            | Self::State => format!("{self:?}"),
        }
    }

    /// The kinds of output that deliver it.
    pub fn kinds(&self) -> &'static [OutputKind] {
        match self {
            Self::Display => &[OutputKind::Display],
            Self::Linear => &[OutputKind::Linear],
            Self::Depth => &[OutputKind::Depth],
            Self::SteadyDisplay => &[OutputKind::SteadyDisplay],
            Self::SteadyLinear => &[OutputKind::SteadyLinear],
            Self::Motion => &[OutputKind::Motion],
            Self::Samples(_) => &[OutputKind::Samples, OutputKind::List],
            Self::Heights(_) => &[OutputKind::Heights],
            Self::HeightsWithoutWakes(_) => &[OutputKind::HeightsWithoutWakes],
            Self::Map(_) => &[OutputKind::Map],
            Self::Layer(_)
            | Self::Stage
            | Self::Skin(_)
            | Self::Values(_)
            | Self::Resource(_)
            | Self::State => &[OutputKind::Resource],
        }
    }
}

/// The node that the graph names, or else the first that makes a picture, or else its first outlet.
pub(crate) fn output_node<'a>(graph: &'a Graph, library: &Library) -> Option<&'a String> {
    let makes_picture =
        |node: &Node| library.manifest(&node.kind).is_ok_and(|found| picture_of(&found, library).is_some());
    let is_outlet =
        |node: &Node| library.manifest(&node.kind).is_ok_and(|found| matches!(found.role, Role::Outlet));
    let first = |test: &dyn Fn(&Node) -> bool| {
        Some(graph.nodes.iter().find(|(_, node)| !node.is_bypassed && test(node))?.0)
    };
    graph.output.as_ref().or_else(|| first(&makes_picture)).or_else(|| first(&is_outlet))
}

fn picture_of<'a>(manifest: &'a Manifest, library: &Library) -> Option<&'a Output> {
    let is_picture = |name: &str| library.interface(name).is_ok_and(|found| found.is_picture);
    manifest
        .outputs
        .iter()
        .find(|output| matches!(&output.port_type, PortType::Interface(name) if is_picture(name)))
}

/// Adds a probe for the request as the last node. `None` where the graph has no such thing: a picture when it has no
/// output, the depth or the motion of a map, or a map of a list.
pub(super) fn attach_probe(
    checked: &mut Checked,
    graph: &Graph,
    flat: &Flat,
    library: &Library,
    request: &Request,
    is_enlarged: bool,
) -> Result<Option<plan::Output>> {
    let mut output = plan::Output {
        request: request.clone(),
        kind: request.kinds()[0],
        port_type: PortType::default(),
        result: ResourceId { node: Arc::default(), name: Arc::default() },
        arguments: None,
        columns: Vec::new(),
        prerequisites: Vec::new(),
    };
    let source = match request {
        Request::State => return Ok(None),
        Request::Resource(id) => return Ok(Some(plan::Output { result: id.clone(), ..output })),
        Request::Stage | Request::Skin(_) => {
            let mut node = Node::default();
            let bodies = drawn_bodies(checked, graph, flat, library);
            node.wires.extend(bodies.map(|wire| ("bodies".into(), name_of(checked, wire))));
            if let Request::Skin(index) = request {
                node.values.insert("index".into(), Value::Number(*index as f64));
            }
            let probe = if *request == Request::Stage { "stage" } else { "skin" };
            let name = add_probe(checked, flat, &node, (*library.probe(probe)?).clone())?;
            return Ok(Some(plan::Output {
                result: ResourceId { node: name, name: probe.into() },
                ..output
            }));
        }
        Request::Display
        | Request::Layer(_)
        | Request::Linear
        | Request::Depth
        | Request::SteadyDisplay
        | Request::SteadyLinear
        | Request::Motion => match output_node(graph, library) {
            Some(name) => shown_output(graph, library, name)?,
            None => return Ok(None),
        },
        Request::Values(of) => of.output.clone(),
        Request::Samples(output)
        | Request::Heights(output)
        | Request::HeightsWithoutWakes(output)
        | Request::Map(output) => output.clone(),
    };
    output.port_type = checked.type_of(find(checked, flat, &source)?).clone();
    let (shader, columns) = reader_of(&output.port_type, library)
        .map_err(|diagnostic| diagnostic.about(format_args!("`{source}`")))?;
    let is_list = library.interface(&output.port_type.to_string()).is_ok_and(|found| found.is_list);
    let (probe, result) = match request {
        Request::Depth if library.module(shader.0, &shader.1)?.named("distance_ahead").is_empty() => {
            return Ok(None);
        }
        Request::SteadyDisplay | Request::SteadyLinear | Request::Motion
            if library.module(shader.0, &shader.1)?.named("movement").is_empty() =>
        {
            return Ok(None);
        }
        Request::Layer(_) if library.module(shader.0, &shader.1)?.named("layers").is_empty() => {
            return Ok(None);
        }
        Request::Layer(_) => ("layer", "layer".into()),
        Request::SteadyDisplay => ("steady", "display".into()),
        Request::SteadyLinear => ("steady", "linear".into()),
        Request::Motion if is_enlarged => ("steady", "enlarged_motion".into()),
        Request::Motion => ("steady", "motion".into()),
        Request::Map(_) if is_list => return Ok(None),
        Request::Samples(_) if is_list => {
            output.kind = OutputKind::List;
            ("list", "rows".into())
        }
        Request::Samples(_) => ("samples", "rows".into()),
        Request::Heights(_) | Request::HeightsWithoutWakes(_) => ("heights", "rows".into()),
        Request::Map(_) => ("region", "map".into()),
        Request::Values(_) => ("values", "values".into()),
        picture => ("picture", picture.name()),
    };

    let mut manifest = (*library.probe(probe)?).clone();
    let is_query = manifest.passes.buffers.0.contains_key(ARGUMENTS);
    if manifest.inputs[0].port_type == PortType::Any {
        manifest.inputs[0].port_type = output.port_type.clone();
    }
    output.columns = if probe == "heights" { HEIGHT_COLUMNS.map(String::from).into() } else { columns };
    if is_query && output.columns.is_empty() {
        let message = format!("`{source}`: the type {} has no columns to sample", output.port_type);
        return Err(Diagnostic::new(message).into());
    }
    let mut node = Node::default();
    node.wires.insert(manifest.inputs[0].name.clone(), flat.resolve(&source)?);
    let mut numbers = vec![
        ("width", output.port_type.width().unwrap_or(0) as f64),
        ("columns", output.columns.len() as f64),
    ];
    numbers.push(("has_depth", f64::from(*request == Request::Depth)));
    numbers.push(("is_enlarged", f64::from(is_enlarged)));
    if let Request::Layer(layer) = request {
        node.values.insert("layer".into(), Value::Text(format!("{layer:?}")));
    }
    if let Request::Values(of) = request {
        match &of.framing {
            Framing::Camera => {}
            Framing::Outline(area) => _ = node.wires.insert("area".into(), flat.resolve(area)?),
            Framing::Area(bits) => {
                _ = node.values.insert("area".into(), Value::from_f32s(&bits.map(f32::from_bits)))
            }
        }
        numbers.push(("column", of.column.map_or(-1.0, |column| column as f64)));
        if let (Laid::OnWater, Some(picture)) = (of.laid, picture_output(graph, library)) {
            node.wires.insert("view".into(), flat.resolve(&picture)?);
        }
    }
    for (input, number) in numbers.into_iter().filter(|(input, _)| manifest.input(input).is_some()) {
        node.values.insert(input.into(), Value::Number(number));
    }

    let name = add_probe(checked, flat, &node, manifest)?;
    if let Some(probe) = checked.nodes.last_mut() {
        probe.probe_shader = Some(shader);
        probe.is_query = is_query;
    }
    output.result = ResourceId { node: name.clone(), name: result.into() };
    output.arguments = is_query.then(|| ResourceId { node: name, name: ARGUMENTS.into() });
    Ok(Some(output))
}

pub(super) fn find(checked: &Checked, flat: &Flat, reference: &PortRef) -> Result<Wire, Diagnostic> {
    let wire = checked.find_output(&flat.graph, &flat.resolve(reference)?)?;
    wire.ok_or_else(|| Diagnostic::new(format!("nothing is wired behind `{reference}`")))
}

/// Returns its name.
fn add_probe(checked: &mut Checked, flat: &Flat, node: &Node, manifest: Manifest) -> Result<Arc<str>> {
    let mut name = PROBE_NAME.to_owned();
    for number in 2.. {
        if checked.index_of(&name).is_none() {
            break;
        }
        name = format!("(output {number})");
    }
    let mut diagnostics = Vec::new();
    checked.add(&flat.graph, &name, node, Arc::new(manifest), &mut diagnostics);
    Error::unless_empty(diagnostics).map(|()| name.into())
}

/// The output that the graph shows, if that is a finished picture.
pub(crate) fn picture_output(graph: &Graph, library: &Library) -> Option<PortRef> {
    let name = output_node(graph, library)?;
    let manifest = library.manifest_of(graph, name)?;
    Some(PortRef::new(name, &picture_of(&manifest, library)?.name))
}

/// The node's picture if it has one, or else its first output.
fn shown_output(graph: &Graph, library: &Library, name: &str) -> Result<PortRef, Diagnostic> {
    let manifest = library.manifest(&graph.nodes[name].kind)?;
    let output = picture_of(&manifest, library).or(manifest.outputs.first()).ok_or_else(|| {
        Diagnostic::new(format!("node `{name}` has no outputs to show")).at(graph.location(&Item::Output))
    })?;
    Ok(PortRef::new(name, &output.name))
}

pub(super) type Reader = ((crate::library::RootId, String), Vec<String>);

/// The shader that reads a type out, and the columns that it gives.
pub(super) fn reader_of(port_type: &PortType, library: &Library) -> Result<Reader, Diagnostic> {
    let columns = match port_type.width() {
        Some(1) => vec!["value".to_owned()],
        Some(width) => (0..width).map(|index| format!("value_{index}")).collect(),
        None => {
            let interface = library.interface(&port_type.to_string())?;
            let missing = || {
                Diagnostic::new(format!(
                    "the type {port_type} has no `probe`, so it cannot be shown or sampled"
                ))
            };
            return Ok((
                (interface.root, interface.probe.clone().ok_or_else(missing)?),
                interface.columns.clone(),
            ));
        }
    };
    Ok(((library.built_in_root(), "probes/numbers.wgsl".to_owned()), columns))
}
