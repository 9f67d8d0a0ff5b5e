//! A compiled graph as plain data: what `spume.json` holds, and all that a player needs to know.
//!
//! A plan knows nothing of water. It lists resources, and passes that read and write them. Every `usize` in it is a
//! place in one of the plan's own lists.
//!
//! A pass is either *stateful* or *derived*. Stateful passes are those in `init` and `tick`, and what they write is
//! the state. A derived pass is a function of its values, the clock and the state. It runs only when something needs
//! it and it is stale, which is when any of those has changed for it or for a derived pass behind it.
//!
//! The JSON form of these types is the export format, which later releases must go on reading. The Rust types are not
//! public API.

#![allow(missing_docs)]

mod count;
mod resource;
mod validate;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use count::{Count, Operator, Screen, Variable};
pub use resource::{Format, Resource, Shape, Storage, Texture};

use crate::Parameter;
use crate::host::{MAX_BODIES, ROWS_A_BODY};

/// More rows of values than fit a uniform buffer of 64 KiB go in a storage buffer.
pub const MAX_UNIFORM_ROWS: usize = 4096;
/// Along each axis of a dispatch.
pub const MAX_WORKGROUPS: u32 = 65_535;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Plan {
    pub parameters: Vec<Parameter>,
    pub outputs: Vec<Output>,
    /// The names of the bodies whose shapes a host may use.
    pub hulls: Vec<String>,
    pub resources: Vec<Resource>,
    pub shaders: Vec<Shader>,
    pub programs: Vec<Program>,
    pub passes: Vec<Pass>,
    /// The passes that set a node's state up, once that has been zeroed.
    pub init: Vec<usize>,
    /// The passes that move all state on by 1/60 s.
    pub tick: Vec<usize>,
    pub reports: Vec<Report>,
    pub assumptions: Vec<Assumption>,
}

/// Something that a host can ask for.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Output {
    pub kind: OutputKind,
    /// The `NODE.OUTPUT` that it reads.
    pub name: String,
    /// That output's type, such as `Float` or `Waves`.
    pub port_type: String,
    /// Where its result is.
    pub resource: usize,
    /// The derived passes behind it, in order. Where it has `arguments`, the last is the one that reads them.
    pub prerequisites: Vec<usize>,
    /// The buffer that a query's points, a list's first row or a map's region is written to.
    pub arguments: Option<usize>,
    pub columns: Vec<String>,
    /// Whether any state lies behind it.
    pub has_state: bool,
    /// Whether that state depends on where windows centre.
    pub state_reads_focus: bool,
    /// Whether it depends on whether a camera is looking.
    pub state_reads_has_camera: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OutputKind {
    /// The picture, tone-mapped and encoded as sRGB.
    Display,
    /// The picture as linear light.
    Linear,
    /// The picture's depth.
    Depth,
    /// `Display` and `Linear`, filtered over the pictures before. Their passes read what they last left, so ask once a
    /// frame, with a new `Slot::Jitter`.
    SteadyDisplay,
    SteadyLinear,
    /// How far each pixel has moved since this output was last asked for.
    Motion,
    /// A row for each point. A point is five floats: its X and Z at rest, and how far it is displaced.
    Samples,
    /// A page of rows, and after those one float for the length of the whole list.
    List,
    /// A row for the water over each fixed point, which is two floats.
    Heights,
    /// The same, for the waves as they are before the host's bodies stir them.
    HeightsWithoutWakes,
    /// The columns over a region, four to a layer.
    Map,
    /// A node's own texture or buffer. Only the tool asks for one.
    Resource,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Shader {
    /// The name of its WGSL file.
    pub file: String,
    /// A compute entry point, or a vertex and a fragment one.
    pub entries: Vec<String>,
    pub workgroup_size: [u32; 3],
}

/// A shader with all that it is given. The substeps of a solver share one.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Program {
    pub shader: usize,
    /// In the order of their `@binding` numbers.
    pub bindings: Vec<Binding>,
    /// The contents of `Binding::Values`.
    pub values: Vec<Slot>,
    pub motion: Motion,
    /// For each word of `Binding::Alarms`, the input of the pass's node that it tells of.
    pub guarded_inputs: Vec<String>,
}

/// When a program's result changes with the time. It may bind the clock and yet stand still.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    #[default]
    Never,
    Always,
    /// While any of these parameters is not 0.
    WithRates(Vec<usize>),
}

/// `R` names a resource.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Binding<R = usize> {
    Clock,
    Values,
    /// Words that the shader sets on meeting a value that is not finite.
    Alarms,
    Sampler {
        repeats: bool,
    },
    SceneColor,
    SceneDepth,
    Read(R),
    Write(R),
    /// One mip level of the copy that `Read` gives, as an array.
    Level {
        texture: R,
        level: u32,
        is_written: bool,
    },
}

/// Where a row of four words among a program's values comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    Words([u32; 4]),
    /// A parameter as four floats.
    Floats(usize),
    /// A parameter as a signed integer, four times.
    Integer(usize),
    /// Three unsigned integers.
    Counts([Count; 3]),
    /// X and Z of where windows centre: the focus if one is set, and else the camera's target.
    Focus,
    /// Whether the host has set the focus or the camera, so that it is not measured from a followed body.
    IsFocusAbsolute,
    IsCameraAbsolute,
    HasCamera,
    /// X, Z and the radius of where the water is being stirred.
    Pointer,
    /// How far from its pixels' centres the picture is sampled, in pixels to the right and down.
    Jitter,
    CameraUp,
    SunDirection,
    /// Alpha is 1 if the host gave it.
    SunIrradiance,
    /// As `DepthRange::mapping`.
    DepthMapping,
    /// Many rows. The first has the count, and the whole seconds and the fraction that the bodies hold for.
    Bodies,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Pass {
    pub node: Arc<str>,
    pub name: String,
    pub command: Command,
    /// The derived passes behind it, in order. A derived pass is behind itself.
    pub prerequisites: Vec<usize>,
    /// It is skipped on a screen where this is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<Count>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Dispatch {
        program: usize,
        threads: [Count; 3],
    },
    /// Its counts of workgroups are the first words of the buffer `groups`. With `is_checked`, it is skipped if one is
    /// over the limit, and raises an alarm after those of the program's guarded inputs.
    DispatchIndirect {
        program: usize,
        groups: usize,
        is_checked: bool,
    },
    /// Triangle strips, into targets that are cleared to 0 first. Greater depth wins.
    Draw {
        program: usize,
        vertices: Count,
        instances: Count,
        targets: Vec<usize>,
        depth: Option<usize>,
    },
    Clear(usize),
    Swap(usize),
    /// Fills a buffer, or a texture's top level, from the export's data.
    Load {
        resource: usize,
        frames: Option<Frames>,
    },
}

/// Data that has a file for each frame.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Frames {
    pub count: u32,
    /// Frames a second.
    pub rate: f64,
    /// Without this, the first and the last frame hold for ever. With it the frames repeat, and these two words of each
    /// are replaced by the time at which it begins, as a float and as the float of what that one leaves out.
    pub repeats_with_time_at: Option<[usize; 2]>,
}

/// Numbers that the GPU writes for the artist to see.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Report {
    pub buffer: usize,
    /// `{0}` stands for the first float, and so on.
    pub text: String,
    pub severity: Severity,
    pub is_plot: bool,
    /// The derived passes behind it, in order.
    pub prerequisites: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Severity {
    Error,
    Warning,
    /// Nothing is wrong: it is a figure that the artist may want to know.
    #[default]
    Note,
}

/// Something that must hold of the screen, since the passes were laid out for it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Assumption {
    pub condition: Count,
    /// What to say if it does not.
    pub otherwise: String,
}

impl Plan {
    pub fn parameter(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name)
    }

    /// `None` for a parameter that follows another.
    pub fn initial_values(&self) -> Result<Vec<Option<[f64; 4]>>, crate::Error> {
        let initial = |it: &Parameter| if it.follows.is_some() { Ok(None) } else { it.initial().map(Some) };
        self.parameters.iter().map(initial).collect()
    }

    pub fn stateful_passes(&self) -> impl Iterator<Item = usize> {
        self.init.iter().chain(&self.tick).copied()
    }

    /// The resources that hold state, each once and in order.
    pub fn state(&self) -> Vec<usize> {
        let mut state: Vec<_> = self.stateful_passes().flat_map(|pass| self.writes(pass)).collect();
        state.sort_unstable();
        state.dedup();
        state
    }

    pub fn program_of(&self, pass: usize) -> Option<&Program> {
        Some(&self.programs[self.passes[pass].command.program()?])
    }

    pub fn reads(&self, pass: usize) -> Vec<usize> {
        let mut read = self.bound(pass, false);
        if let Command::DispatchIndirect { groups, .. } = self.passes[pass].command {
            read.push(groups);
        }
        read
    }

    pub fn writes(&self, pass: usize) -> Vec<usize> {
        let mut written = self.bound(pass, true);
        match &self.passes[pass].command {
            Command::Draw { targets, depth, .. } => written.extend(targets.iter().chain(depth)),
            Command::Clear(resource) | Command::Swap(resource) | Command::Load { resource, .. } => {
                written.push(*resource)
            }
            Command::Dispatch { .. } | Command::DispatchIndirect { .. } => {}
        }
        written
    }

    fn bound(&self, pass: usize, is_written: bool) -> Vec<usize> {
        let bindings = self.program_of(pass).into_iter().flat_map(|program| &program.bindings);
        let resources = bindings.filter_map(Binding::resource);
        resources.filter(|&(_, writes)| writes == is_written).map(|(&resource, _)| resource).collect()
    }
}

impl Command {
    pub fn program(&self) -> Option<usize> {
        match self {
            Self::Dispatch { program, .. }
            | Self::DispatchIndirect { program, .. }
            | Self::Draw { program, .. } => Some(*program),
            Self::Clear(_) | Self::Swap(_) | Self::Load { .. } => None,
        }
    }
}

impl Pass {
    /// What a message or a GPU debugger calls it.
    pub fn label(&self) -> String {
        format!("node `{}`, pass `{}`", self.node, self.name)
    }
}

impl<R> Binding<R> {
    /// The resource that it shows, and whether it writes that.
    pub fn resource(&self) -> Option<(&R, bool)> {
        match self {
            Self::Read(resource) => Some((resource, false)),
            Self::Write(resource) => Some((resource, true)),
            Self::Level { texture, is_written, .. } => Some((texture, *is_written)),
            _ => None,
        }
    }

    /// The same binding, with its resource named in another way.
    pub fn map<T>(&self, rename: impl FnOnce(&R) -> T) -> Binding<T> {
        match *self {
            Self::Clock => Binding::Clock,
            Self::Values => Binding::Values,
            Self::Alarms => Binding::Alarms,
            Self::Sampler { repeats } => Binding::Sampler { repeats },
            Self::SceneColor => Binding::SceneColor,
            Self::SceneDepth => Binding::SceneDepth,
            Self::Read(ref resource) => Binding::Read(rename(resource)),
            Self::Write(ref resource) => Binding::Write(rename(resource)),
            Self::Level { ref texture, level, is_written } => {
                Binding::Level { texture: rename(texture), level, is_written }
            }
        }
    }
}

impl Slot {
    /// How many rows it takes.
    pub fn rows(&self) -> usize {
        if *self == Self::Bodies { 1 + MAX_BODIES * ROWS_A_BODY } else { 1 }
    }
}

impl Program {
    pub fn rows(&self) -> usize {
        self.values.iter().map(Slot::rows).sum()
    }
}
