//! `bake.json`: what a bake holds, and in which axes and units.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::baked_picture::BakedPicture;
use crate::diagnostic::Diagnostic;
use crate::files::read_source;

pub(crate) const VERSION: u32 = 1;
pub(crate) const FILE_NAME: &str = "bake.json";

#[derive(Serialize, Deserialize)]
pub(crate) struct BakeJson {
    pub version: u32,
    pub target: String,
    pub units: String,
    pub axes: Axes,
    /// The scene's, in `units` and seconds. 0 is off.
    pub tile_size: f32,
    pub loop_seconds: f32,
    pub sea_level: f32,
    pub camera: Camera,
    pub items: Vec<Item>,
    pub material: Option<Material>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<BakedPicture>,
    /// Every file but this one.
    pub files: Vec<String>,
    /// The SHA-256 of each file as it was written, this one too. The first release wrote none.
    pub hashes: Option<BTreeMap<String, String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Axes {
    /// The rows of the matrix that takes Spume's metres to the target's units.
    pub from_spume: [[f32; 3]; 3],
    pub up: String,
    pub handedness: String,
    /// The axes along which an image's columns and rows advance.
    pub columns: String,
    pub rows: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Camera {
    pub position: [f32; 3],
    pub target: [f32; 3],
    pub fov: f32,
    pub exposure: f32,
}

/// What one bake node wrote.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Item {
    pub name: String,
    pub kind: ItemKind,
    pub frames: u32,
    pub seconds: f64,
    pub frame_rate: f64,
    pub loops: bool,
    /// Along the target's two level axes.
    pub center: [f32; 2],
    pub size: [f32; 2],
    pub resolution: u32,
    /// The columns and rows of frames in a file, left to right and then down.
    pub grid: [u32; 2],
    pub maps: Vec<Map>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ItemKind {
    Waves,
    Map,
    Particles,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FileFormat {
    Exr,
    Png,
    Ply,
}

impl FileFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Exr => "exr",
            Self::Png => "png",
            Self::Ply => "ply",
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Map {
    pub meaning: String,
    pub channels: Vec<String>,
    pub format: FileFormat,
    /// One for the whole grid, or one a frame.
    pub files: Vec<String>,
    /// The least and greatest of each channel. In a PNG they are black and white.
    pub ranges: Vec<[f32; 2]>,
    /// What its frames take as half floats, with their mips. The first release did not say.
    #[serde(default)]
    pub gpu_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Material {
    /// `lace` or `toon`.
    pub style: String,
    /// In metres and in Spume's axes, whatever the target. Colours are linear.
    pub values: BTreeMap<String, Vec<f32>>,
    pub textures: BTreeMap<String, String>,
}

impl BakeJson {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let source = read_source(path)?;
        let refuse = |cause: &dyn std::fmt::Display| {
            Diagnostic::new(format!("cannot read the bake {}: {cause}", path.display()))
        };
        let json: serde_json::Value = serde_json::from_str(&source.text).map_err(|cause| refuse(&cause))?;
        match json["version"].as_u64() {
            Some(newer) if newer > VERSION.into() => {
                Err(refuse(&format_args!("its version is {newer}, newer than {VERSION}"))
                    .help("update Spume"))
            }
            _ => serde_json::from_value(json).map_err(|cause| refuse(&cause)),
        }
    }
}

/// Whether a name can stand in a file's name, in a script or in a shader, and be nothing but a name.
pub(crate) fn is_plain(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}

impl Axes {
    pub fn matrix(&self) -> glam::Mat3 {
        glam::Mat3::from_cols_array_2d(&self.from_spume).transpose()
    }

    pub fn units_a_metre(&self) -> f32 {
        self.matrix().x_axis.length()
    }

    /// Takes Spume's X and Z to the target's two level axes, and back. Every target keeps X.
    pub fn level(&self) -> glam::Vec2 {
        glam::vec2(1.0, self.matrix().z_axis.element_sum().signum())
    }
}
