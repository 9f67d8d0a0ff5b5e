//! The compiler's result: passes and resources by name, with the way back to what their authors wrote.
//!
//! It holds no GPU object. `lower` turns it into the plain `spume_runtime` plan that a player runs, pass for pass, and
//! what is left here is for messages, for the editor's panels, and for telling what an edit has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use spume_runtime::plan::{Assumption, Count, Motion, OutputKind, Screen, Slot, Storage};
pub(crate) use spume_runtime::plan::{MAX_UNIFORM_ROWS, Shape, Texture};

use super::Request;
use super::fills::Fill;
use super::images::Image;
use super::lists::List;
use super::parameters::Declared;
use super::shader::Shader;
use crate::diagnostic::{Diagnostic, Result, Severity};
use crate::hash::hash_of;
use crate::library::{Manifest, PortType};

pub(crate) type Binding = spume_runtime::plan::Binding<ResourceId>;

#[derive(Default)]
pub(crate) struct Plan {
    /// By node, sources first, and within a node as its manifest lists them.
    pub passes: Vec<Pass>,
    pub resources: BTreeMap<ResourceId, Resource>,
    pub outputs: Vec<Output>,
    pub parameters: Vec<Declared>,
    pub editable_nodes: BTreeMap<Arc<str>, Arc<Manifest>>,
    pub hulls: Vec<String>,
    /// The nodes of the bodies that its picture draws, in the order of their chain.
    pub bodies: Vec<Arc<str>>,
    /// The size of picture that its resources' shapes are for.
    pub viewport: [u32; 2],
    pub assumptions: Vec<Assumption>,
    pub reset_keys: BTreeMap<Arc<str>, ResetKey>,
    /// Steps that nothing reads, as `node: step`.
    pub culled: Vec<String>,
    pub reports: Vec<Report>,
    pub warnings: Vec<Diagnostic>,
}

/// A node whose key differs from the last plan's starts afresh.
pub(crate) struct ResetKey {
    pub fixed: u64,
    /// The values that are part of it, each with how many words it has.
    pub values: Vec<(Slot, usize)>,
}

pub(crate) struct Report {
    pub buffer: ResourceId,
    pub text: String,
    pub severity: Severity,
    pub is_plot: bool,
    /// The derived passes behind it, in order.
    pub prerequisites: Vec<usize>,
}

/// Where a plan delivers what was requested of it.
pub(crate) struct Output {
    pub request: Request,
    pub kind: OutputKind,
    pub port_type: PortType,
    pub result: ResourceId,
    /// Where a query's points are uploaded to.
    pub arguments: Option<ResourceId>,
    pub columns: Vec<String>,
    /// The derived passes behind it, in order.
    pub prerequisites: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ResourceId {
    pub node: Arc<str>,
    pub name: Arc<str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Resource {
    pub storage: Storage,
    /// What that comes to at the plan's viewport.
    pub shape: Shape,
    pub paired: bool,
    pub is_transient: bool,
    /// The transient resources that take its memory after it.
    pub also_holds: Vec<ResourceId>,
}

/// Which of its manifest's lists a pass came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Derive,
    Init,
    Tick,
    AfterTick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rate {
    Change,
    Init,
    Tick,
    Frame,
    /// Only when a report is read.
    Report,
}

pub(crate) struct Pass {
    pub node: Arc<str>,
    pub name: String,
    pub stage: Stage,
    pub rate: Rate,
    pub command: Command,
    /// The derived passes behind it, in order. Those that write one resource are behind each other
    /// and themselves, so they go stale together.
    pub prerequisites: Vec<usize>,
    /// It runs only on a screen where this is not 0.
    pub condition: Option<Count>,
    /// Whether it, or a derived pass behind it, reads the clock or any state.
    pub moves: bool,
}

#[derive(Hash)]
pub(crate) enum Command {
    Dispatch {
        program: Program,
        threads: [Count; 3],
    },
    DispatchIndirect {
        program: Program,
        /// The buffer that counts its workgroups.
        groups: ResourceId,
        /// Whether its counts are known to be within the limit. If not, the player checks them on the GPU.
        is_in_range: bool,
    },
    Draw {
        program: Program,
        vertices: Count,
        instances: Count,
        targets: Vec<ResourceId>,
        depth: Option<ResourceId>,
    },
    Clear(ResourceId),
    Swap(ResourceId),
    Upload(ResourceId, Image),
    Fill(ResourceId, Fill),
}

#[derive(Clone, Default)]
pub(crate) struct Program {
    pub shader: Arc<Shader>,
    /// In the order of their `@binding` numbers.
    pub bindings: Vec<Binding>,
    /// The contents of `Binding::Values`. They are not in the shader, so changing one compiles nothing.
    pub values: Vec<Slot>,
    /// The lists among those values, each with the place of its first row.
    pub lists: Vec<(List, usize)>,
    /// Whether any of the values comes from the camera or the viewport.
    pub reads_view: bool,
    pub motion: Motion,
}

/// Its values are left out: which parameter a slot is does not matter, and what that holds is for a player to say.
impl Hash for Program {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.shader, &self.bindings).hash(state);
    }
}

impl Plan {
    pub fn screen(&self) -> Screen {
        Screen { size: self.viewport, has_scene: false }
    }

    pub fn output(&self, request: &Request) -> Option<&Output> {
        self.outputs.iter().find(|output| output.request == *request)
    }

    pub fn reads_pointer(&self) -> bool {
        self.passes.iter().any(|pass| pass.command.reads_slot(&Slot::Pointer))
    }

    pub fn memory_bytes(&self) -> u64 {
        self.resources.values().map(Resource::bytes).fold(0, u64::saturating_add)
    }

    pub fn memory_by_node(&self) -> BTreeMap<&str, u64> {
        let mut bytes = BTreeMap::<&str, u64>::new();
        for (id, resource) in &self.resources {
            let total = bytes.entry(&id.node).or_default();
            *total = total.saturating_add(resource.bytes());
        }
        bytes
    }

    pub fn passes_of(&self, stage: Stage) -> impl Iterator<Item = (usize, &Pass)> {
        self.passes.iter().enumerate().filter(move |(_, pass)| pass.stage == stage)
    }

    pub fn stateful_passes(&self) -> impl Iterator<Item = &Pass> {
        self.passes.iter().filter(|pass| pass.stage != Stage::Derive)
    }

    /// Puts every linked shader through naga, as the engine would before building it.
    pub fn validate(&self) -> Result<()> {
        let mut seen = BTreeSet::new();
        let distinct = self.passes.iter().filter(|pass| seen.insert(hash_of(&pass.command)));
        let diagnostics = distinct.filter_map(|pass| pass.validate(self.screen()).err());
        crate::diagnostic::Error::unless_empty(diagnostics.collect())
    }
}

impl Resource {
    pub fn bytes(&self) -> u64 {
        self.shape.bytes().saturating_mul(1 + u64::from(self.paired))
    }
}

impl Program {
    pub fn rows(&self) -> usize {
        self.values.iter().map(Slot::rows).sum()
    }
}

impl Command {
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Dispatch { program, .. }
            | Self::DispatchIndirect { program, .. }
            | Self::Draw { program, .. } => Some(program),
            Self::Clear(_) | Self::Swap(_) | Self::Upload(..) | Self::Fill(..) => None,
        }
    }

    fn bindings(&self) -> &[Binding] {
        self.program().map_or(&[], |program| &program.bindings)
    }

    pub fn reads_view(&self) -> bool {
        self.program().is_some_and(|program| program.reads_view)
    }

    pub fn reads_slot(&self, slot: &Slot) -> bool {
        self.program().is_some_and(|program| program.values.contains(slot))
    }

    /// Whether its result changes with the time, at the values that the graph has.
    pub fn moves(&self, parameters: &[Declared]) -> bool {
        let is_zero = |&rate: &usize| parameters[rate].parameter.value.iter().all(|&part| part == 0.0);
        match (self, self.program().map(|program| &program.motion)) {
            (Self::Fill(_, fill), _) => fill.frames().is_some(),
            (_, Some(Motion::Always)) => true,
            (_, Some(Motion::WithRates(rates))) => !rates.iter().all(is_zero),
            (_, Some(Motion::Never) | None) => false,
        }
    }

    pub fn makes_mips(&self) -> bool {
        matches!(self.bindings().first(), Some(Binding::Level { .. }))
    }

    pub fn reads(&self) -> impl Iterator<Item = &ResourceId> {
        let bound = self.bindings().iter().filter_map(|binding| match binding {
            Binding::Read(id) | Binding::Level { texture: id, is_written: false, .. } => Some(id),
            _ => None,
        });
        bound.chain(if let Self::DispatchIndirect { groups, .. } = self { Some(groups) } else { None })
    }

    pub fn writes(&self) -> impl Iterator<Item = &ResourceId> {
        let bound = self.bindings().iter().filter_map(|binding| match binding {
            Binding::Write(id) | Binding::Level { texture: id, is_written: true, .. } => Some(id),
            _ => None,
        });
        let (targets, single) = match self {
            Self::Draw { targets, depth, .. } => (targets.as_slice(), depth.as_ref()),
            Self::Clear(id) | Self::Swap(id) | Self::Upload(id, _) | Self::Fill(id, _) => (&[][..], Some(id)),
            Self::Dispatch { .. } | Self::DispatchIndirect { .. } => (&[][..], None),
        };
        bound.chain(targets).chain(single)
    }

    pub fn resources(&self) -> impl Iterator<Item = &ResourceId> {
        self.reads().chain(self.writes())
    }
}

impl Pass {
    /// Returns the size of its workgroup.
    pub fn validate(&self, screen: Screen) -> Result<[u32; 3], Diagnostic> {
        let Some(program) = self.command.program() else { return Ok([0; 3]) };
        let size = self.check_entries(&program.shader.validate()?)?;
        self.check_workgroups(size, screen).map(|()| size)
    }

    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.about(format_args!("node `{}`, pass `{}`", self.node, self.name)).on_node(&self.node)
    }
}

impl fmt::Display for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.node, self.name)
    }
}
