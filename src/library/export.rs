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
    },
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Map {
    pub texture: String,
    /// One of the choices of `bake_map`'s `meaning`, or `surface`. By default, the node's own `meaning`.
    pub meaning: Option<String>,
}
