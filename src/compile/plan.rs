//! The compiler's result: plain data that names its resources and holds no GPU object.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::fills::Fill;
use super::images::Image;
use super::link::Linker;
use super::schedule::Schedule;
use super::shader::Shader;
use crate::diagnostic::{Diagnostic, Result, Severity};
use crate::graph::decimal;
use crate::hash::hash_of;
use crate::library::passes::Format;

#[derive(Default)]
pub(crate) struct Plan {
    /// By node, sources first, and within a node as its manifest lists them.
    pub passes: Vec<Pass>,
    /// The derived passes behind the probe's result, in order.
    pub present: Vec<usize>,
    pub resources: BTreeMap<ResourceId, Resource>,
    pub probe: Option<Probe>,
    /// The texture of a `Target::Values`, and the type that it holds.
    pub values: Option<(ResourceId, crate::library::PortType)>,
    /// A node whose key differs from the last plan's starts afresh.
    pub reset_keys: BTreeMap<Arc<str>, u64>,
    /// Steps that nothing reads, as `node: step`.
    pub culled: Vec<String>,
    pub reports: Vec<Report>,
    pub warm_up_seconds: f64,
    pub loop_seconds: f64,
    pub warnings: Vec<Diagnostic>,
    pub reads_pointer: bool,
}

pub(crate) struct Report {
    pub buffer: ResourceId,
    pub text: String,
    pub severity: Severity,
    pub is_plot: bool,
    /// The derived passes behind it, in order.
    pub prerequisites: Vec<usize>,
}

pub(crate) struct Probe {
    pub result: ResourceId,
    /// Where sample points are uploaded to.
    pub points: ResourceId,
    pub columns: Vec<String>,
    /// It gives a list a page at a time. The first point holds the page's start, and the last float the list's length.
    pub is_list: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ResourceId {
    pub node: Arc<str>,
    pub name: Arc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Resource {
    pub shape: Shape,
    pub paired: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Buffer { bytes: u64 },
    Texture(Texture),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Texture {
    pub format: Format,
    pub size: [u32; 2],
    /// `None` is a plain 2D texture.
    pub layers: Option<u32>,
    pub levels: u32,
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
    /// For a derived pass: all that its result follows from.
    pub dependencies: Dependencies,
}

#[derive(Clone, Default)]
pub(crate) struct Dependencies {
    /// Covers the code, values and sizes of this pass and of every derived pass behind it.
    pub fingerprint: u64,
    pub reads_clock: bool,
    /// The resources that no derived pass writes.
    pub state: BTreeSet<ResourceId>,
}

#[derive(Hash)]
pub(crate) enum Command {
    Dispatch {
        program: Program,
        threads: [u32; 3],
        /// The buffer that counts its workgroups, in place of `threads`.
        groups: Option<ResourceId>,
        /// Whether its counts are known to be within the limit. If not, the engine checks them on the GPU.
        is_in_range: bool,
    },
    Draw {
        program: Program,
        vertices: u32,
        instances: u32,
        targets: Vec<ResourceId>,
        depth: Option<ResourceId>,
    },
    Clear(ResourceId),
    Swap(ResourceId),
    Upload(ResourceId, Image),
    Fill(ResourceId, Fill),
}

#[derive(Clone, Hash)]
pub(crate) struct Program {
    pub shader: Arc<Shader>,
    /// In the order of their `@binding` numbers.
    pub bindings: Vec<Binding>,
    /// The contents of `Binding::Values`. They are not in the shader, so changing one compiles nothing.
    pub values: Vec<[u32; 4]>,
    /// Whether any of the values comes from the camera or the viewport.
    pub reads_view: bool,
    /// Whether its result changes with the time. It may bind the clock and yet stand still.
    pub moves: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binding {
    Clock,
    Values,
    /// A word for each of the shader's `guarded_inputs`, which it sets on meeting a value that is not finite.
    Alarms,
    Sampler {
        repeats: bool,
    },
    Read(ResourceId),
    Write(ResourceId),
    /// One mip level of the copy that `Read` gives, as an array.
    Level {
        texture: ResourceId,
        level: u32,
        is_written: bool,
    },
}

/// More values than fit a uniform buffer of 64 KiB go in a storage buffer.
pub(crate) const MAX_UNIFORM_VALUES: usize = 4096;

impl Plan {
    pub(super) fn new(
        linker: &Linker,
        schedule: Schedule,
        resources: BTreeMap<ResourceId, Resource>,
        probe: Option<Probe>,
        warnings: Vec<Diagnostic>,
    ) -> Self {
        let checked = linker.checked;
        let mut passes = schedule.passes;
        let hash_pass = |Pass { command, .. }: &Pass| {
            hash_of((command, Vec::from_iter(command.resources().map(|id| resources[id]))))
        };
        let hashes: Vec<_> = passes.iter().map(hash_pass).collect();
        for pass in &mut passes {
            pass.dependencies.fingerprint =
                hash_of(Vec::from_iter(pass.prerequisites.iter().map(|&index| hashes[index])));
        }
        // By way of its decimal, so that 0.1 s is six ticks and not a hair more.
        let seconds = |name: &str| decimal(checked.scene[name].numbers()[0]);
        Self {
            passes,
            present: schedule.present,
            culled: schedule.culled,
            reports: schedule.reports,
            resources,
            probe,
            reset_keys: checked
                .nodes
                .iter()
                .map(|node| (node.name.clone(), node.reset_key(linker.library)))
                .collect(),
            warm_up_seconds: seconds("warm_up"),
            loop_seconds: seconds("loop_seconds"),
            warnings,
            reads_pointer: false,
            values: None,
        }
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

    /// Whether any state depends on where the camera or the sampled points are.
    pub fn state_follows_view(&self) -> bool {
        let behind =
            |pass: &Pass| pass.prerequisites.iter().any(|&index| self.passes[index].command.reads_view());
        self.stateful_passes().any(|pass| pass.command.reads_view() || behind(pass))
    }

    /// Puts every linked shader through naga, as the engine would before building it.
    pub fn validate(&self) -> Result<()> {
        let mut seen = BTreeSet::new();
        let distinct = self.passes.iter().filter(|pass| seen.insert(hash_of(&pass.command)));
        let diagnostics = distinct.filter_map(|pass| pass.validate().err());
        crate::diagnostic::Error::unless_empty(diagnostics.collect())
    }
}

impl Resource {
    pub fn copies(&self) -> usize {
        1 + usize::from(self.paired)
    }

    pub fn bytes(&self) -> u64 {
        let one = match self.shape {
            Shape::Buffer { bytes } => bytes,
            Shape::Texture(texture) => {
                let texels = |level| texture.size_at(level).map(u64::from).iter().product::<u64>();
                let layers = u64::from(texture.layers.unwrap_or(1));
                (0..texture.levels).map(texels).sum::<u64>()
                    * layers
                    * u64::from(texture.format.texel_bytes())
            }
        };
        one * self.copies() as u64
    }
}

impl Texture {
    pub fn size_at(&self, level: u32) -> [u32; 2] {
        self.size.map(|side| (side >> level).max(1))
    }
}

impl Command {
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Dispatch { program, .. } | Self::Draw { program, .. } => Some(program),
            Self::Clear(_) | Self::Swap(_) | Self::Upload(..) | Self::Fill(..) => None,
        }
    }

    fn bindings(&self) -> &[Binding] {
        self.program().map_or(&[], |program| &program.bindings)
    }

    pub fn reads_view(&self) -> bool {
        self.program().is_some_and(|program| program.reads_view)
    }

    pub fn moves(&self) -> bool {
        matches!(self, Self::Fill(_, Fill::Frames(..) | Fill::Flipbook(_)))
            || self.program().is_some_and(|program| program.moves)
    }

    pub fn reads_clock(&self) -> bool {
        self.bindings().contains(&Binding::Clock)
    }

    pub fn makes_mips(&self) -> bool {
        matches!(self.bindings().first(), Some(Binding::Level { .. }))
    }

    pub fn reads(&self) -> impl Iterator<Item = &ResourceId> {
        let bound = self.bindings().iter().filter_map(|binding| match binding {
            Binding::Read(id) | Binding::Level { texture: id, is_written: false, .. } => Some(id),
            _ => None,
        });
        bound.chain(if let Self::Dispatch { groups, .. } = self { groups.as_ref() } else { None })
    }

    pub fn writes(&self) -> impl Iterator<Item = &ResourceId> {
        let bound = self.bindings().iter().filter_map(|binding| match binding {
            Binding::Write(id) | Binding::Level { texture: id, is_written: true, .. } => Some(id),
            _ => None,
        });
        let (targets, single) = match self {
            Self::Draw { targets, depth, .. } => (targets.as_slice(), depth.as_ref()),
            Self::Clear(id) | Self::Swap(id) | Self::Upload(id, _) | Self::Fill(id, _) => (&[][..], Some(id)),
            Self::Dispatch { .. } => (&[][..], None),
        };
        bound.chain(targets).chain(single)
    }

    pub fn resources(&self) -> impl Iterator<Item = &ResourceId> {
        self.reads().chain(self.writes())
    }
}

impl Pass {
    pub fn validate(&self) -> Result<(), Diagnostic> {
        let Some(program) = self.command.program() else { return Ok(()) };
        self.check_entries(&program.shader.validate()?).map(drop)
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
