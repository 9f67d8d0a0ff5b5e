//! The part of a manifest that declares a node's own textures, buffers and steps.

use serde::{Deserialize, Serialize};
pub(crate) use spume_runtime::plan::Format;

use super::Formula;
use crate::diagnostic::Severity;
use crate::formats::picture::Encoding;
use crate::graph::ron_text::Table;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Texture {
    pub format: Format,
    #[serde(default, deserialize_with = "formulas")]
    pub size: Vec<Formula>,
    /// Fills it from a file, which also gives it its size.
    pub image: Option<ImageSource>,
    /// Makes it an array texture.
    pub layers: Option<Formula>,
    #[serde(default)]
    pub mips: bool,
    /// With `mips`: no more levels than this, the first included.
    pub levels: Option<Formula>,
    /// Two copies: `read::` is one and `write::` the other, until a `Swap`.
    #[serde(default)]
    pub paired: bool,
    /// Each picture writes it before reading it, so it may share its memory.
    #[serde(default)]
    pub transient: bool,
    /// An `rgba32float` texture has only the channels that the node's `Any` needs.
    #[serde(default)]
    pub fits_any: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ImageSource {
    /// The `Image` input that names the file.
    pub input: String,
    /// With no file, it is a blank painting of so many pixels a side.
    pub blank: Option<Formula>,
    /// Whether whole-number files hold sRGB, to be made linear. Float files never do.
    pub srgb: Option<Formula>,
    /// Whether colours are multiplied by their alpha, so that filtering leaves no fringe.
    pub premultiplied: Option<Formula>,
    /// The inputs that give a headerless file's width, its type of number and its byte order.
    pub raw: Option<(String, String, String)>,
    /// The `Text` input that names a layer or a channel of an EXR.
    pub layer: Option<String>,
    /// Whether colours too bright for half floats are scaled down to fit, where they would be clamped. The shader
    /// multiplies them by `file::TEXTURE::scale()`.
    #[serde(default)]
    pub scaled: bool,
    /// Reads heights, with NaN at their holes. The shader turns them into metres with `file::TEXTURE::scale()` and
    /// `file::TEXTURE::offset()`.
    pub heights: Option<HeightInputs>,
}

/// The inputs that say how a file's numbers become heights.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeightInputs {
    /// A `Choice` among `plain`, `terrain_rgb` and `terrarium`.
    pub encoding: String,
    /// A `Choice` among `auto`, `metres` and `stored`.
    pub units: String,
    /// The heights of 0 and of 1. While either has left its default, `auto` leaves out the file's own scale.
    pub low: String,
    pub high: String,
    /// The `Bool` with which the node puts the file's first row last.
    pub flip: String,
}

impl HeightInputs {
    /// Each `Choice` input, and the choices that it may offer.
    pub fn choices(&self) -> [(&str, [&str; 3]); 2] {
        [(&self.encoding, Encoding::NAMES), (&self.units, ["auto", "metres", "stored"])]
    }
}

/// Each names its `File` input first.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum FileSource {
    /// A mesh as signed distances, with so many cells along its longest side.
    DistanceField { input: String, resolution: Formula },
    /// A mesh to collide with, to float and to draw.
    Model(ModelInputs),
    /// The frame of a numbered sequence that the time calls for. A first frame below 0 is the lowest that there is.
    Particles { input: String, first_frame: Formula, fps: Formula },
    /// The two frames of baked waves that the time lies between. `name` is a `Text` input.
    Flipbook { input: String, name: String },
    /// A glTF camera's pose at each tick. `name` is a `Text` input.
    Camera { input: String, name: String },
}

impl FileSource {
    pub fn input(&self) -> &str {
        let (Self::DistanceField { input, .. }
        | Self::Model(ModelInputs { input, .. })
        | Self::Particles { input, .. }
        | Self::Flipbook { input, .. }
        | Self::Camera { input, .. }) = self;
        input
    }
}

/// The inputs that say how a model is read.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModelInputs {
    /// A `File`.
    pub input: String,
    /// A `File` whose distances stand in for the model's own.
    pub hull: String,
    pub resolution: Formula,
    /// Whether its animation is wanted.
    pub is_animated: Formula,
    /// A `Float`, a `Choice` between `y` and `z`, and a `Choice` of the bow's axis. A hint names whichever seems wrong.
    pub scale: String,
    pub up_axis: String,
    pub bow: String,
}

/// Numbers that the GPU writes, shown on the node whenever the first of them is not 0.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Report {
    /// A buffer of floats.
    pub buffer: String,
    /// `{0}` stands for the first float, and so on.
    pub text: String,
    #[serde(default)]
    pub severity: Severity,
    /// The floats are X and Y pairs for the editor to draw, and `text` is the caption.
    #[serde(default)]
    pub is_plot: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Buffer {
    /// A WGSL type.
    pub element: String,
    /// Makes it an array of that type.
    pub count: Option<Formula>,
    /// Fills it from a file, which also gives it its size.
    pub file: Option<FileSource>,
    #[serde(default)]
    pub paired: bool,
    /// Each picture writes it before reading it, so it may share its memory.
    #[serde(default)]
    pub transient: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Step {
    Dispatch {
        shader: Option<String>,
        entry: String,
        /// Invocations along each axis, rounded up to whole workgroups.
        #[serde(deserialize_with = "formulas")]
        threads: Vec<Formula>,
    },
    /// A dispatch whose counts of workgroups are the first three `u32` of a buffer that an earlier step wrote.
    DispatchIndirect {
        shader: Option<String>,
        entry: String,
        groups: String,
        /// The author's word that no count is ever over the limit, which saves a dispatch that checks them.
        #[serde(default)]
        is_in_range: bool,
    },
    /// Triangle strips, one an instance, into targets that are cleared first. Greater depth wins.
    Draw {
        shader: Option<String>,
        vertex: String,
        fragment: String,
        vertices: Formula,
        instances: Formula,
        targets: Vec<String>,
        depth: Option<String>,
    },
    Clear(String),
    Mips(String),
    Swap(String),
    Repeat(Formula, Vec<Step>),
    When(Formula, Vec<Step>),
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Passes {
    pub constants: Table<Formula>,
    pub textures: Table<Texture>,
    pub buffers: Table<Buffer>,
    /// Steps whose results follow from what they read. They run when that has changed.
    pub derive: Vec<Step>,
    /// Steps that set the state up.
    pub init: Vec<Step>,
    /// Steps that move the state on by 1/60 s.
    pub tick: Vec<Step>,
    /// Steps that run once every node's `init` or `tick` steps have. Only they may read `delayed` inputs.
    pub after_tick: Vec<Step>,
    pub reports: Vec<Report>,
}

impl Passes {
    pub fn resource_names(&self) -> impl Iterator<Item = &String> {
        self.textures.0.keys().chain(self.buffers.0.keys())
    }

    pub fn has_state(&self) -> bool {
        [&self.init, &self.tick, &self.after_tick].iter().any(|steps| !steps.is_empty())
    }

    pub fn all_steps(&self) -> Vec<&Step> {
        let mut steps: Vec<&Step> =
            [&self.derive, &self.init, &self.tick, &self.after_tick].into_iter().flatten().collect();
        let mut next = 0;
        while let Some(&step) = steps.get(next) {
            if let Step::Repeat(_, inner) | Step::When(_, inner) = step {
                steps.extend(inner);
            }
            next += 1;
        }
        steps
    }

    pub fn draws(&self) -> bool {
        self.all_steps().iter().any(|step| matches!(step, Step::Draw { .. }))
    }

    /// Every shader file that a step names.
    pub fn shaders(&self) -> Vec<&str> {
        let named = self.all_steps().into_iter().filter_map(|step| match step {
            Step::Dispatch { shader, .. }
            | Step::DispatchIndirect { shader, .. }
            | Step::Draw { shader, .. } => shader.as_deref(),
            _ => None,
        });
        named.collect()
    }
}

/// One formula, or up to three in either kind of bracket.
fn formulas<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Formula>, D::Error> {
    let values = match Deserialize::deserialize(deserializer)? {
        crate::graph::Value::List(values) => values,
        single => vec![single],
    };
    if !(1..=3).contains(&values.len()) {
        return Err(serde::de::Error::custom("expected one to three sizes"));
    }
    values.into_iter().map(|value| value.try_into().map_err(serde::de::Error::custom)).collect()
}
