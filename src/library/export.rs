//! The part of a manifest that says what `spume bake` takes from a node.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Export {
    /// Square `rgba32float` textures at each frame. The node has the static inputs of `bake_map`.
    Flipbook {
        maps: Vec<Map>,
        /// A buffer whose first float is the significant height of the waves that the maps hold.
        height: Option<String>,
    },
    /// An output that is a list, at each frame. The node has the static inputs of `bake_particles`.
    List { output: String },
    /// What an engine needs to shade as this node does: `rgba32float` textures, and a buffer with the names of its floats.
    Look {
        style: String,
        textures: Vec<String>,
        figures: (String, Vec<String>),
        /// The output, or else the input, that is all the foam which it draws.
        foam: Option<String>,
        stand_in: Option<StandIn>,
    },
}

/// The node that shades in a material's place, once its picture is baked.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StandIn {
    /// It is fed the material's inputs of the same names.
    pub kind: String,
    /// The material's inputs that make up its `foam`.
    pub foam_sources: Vec<String>,
    pub patterns: Vec<Pattern>,
    /// The material's inputs that those patterns hold.
    pub patterned: Vec<String>,
    /// Whether the engine is to tell it how deep its own scene lies.
    #[serde(default)]
    pub reads_scene_depth: bool,
}

/// A square `rgba32float` texture of the material, which repeats over the water.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pattern {
    /// The stand-in's input that takes it.
    pub input: String,
    pub texture: String,
    /// The figure or the input that gives its width, in metres.
    pub size: String,
    /// Whether its repeats are shifted against each other, to hide them.
    #[serde(default)]
    pub drifts: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Map {
    pub texture: String,
    /// One of the choices of `bake_map`'s `meaning`, or `surface`. By default, the node's own `meaning`.
    pub meaning: Option<String>,
}
