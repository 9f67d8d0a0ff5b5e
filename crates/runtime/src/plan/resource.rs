//! The textures and buffers that a plan's passes work on.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Count, Screen};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Resource {
    pub node: Arc<str>,
    pub name: Arc<str>,
    pub storage: Storage,
    /// It has two copies. Shaders read the front one and write the other, until a swap.
    pub is_paired: bool,
}

/// A resource's size, as it follows the screen.
#[derive(Clone, Debug, PartialEq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Storage {
    /// It holds `count` elements of `stride` bytes, and at least `least_bytes`.
    Buffer { stride: u32, count: Count, least_bytes: u64 },
    /// With `layers` it is an array. It has every mip level that its size allows, up to `max_levels`.
    Texture { format: Format, size: [Count; 2], layers: Option<Count>, max_levels: Count },
}

/// A resource's size on one screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Buffer { bytes: u64 },
    Texture(Texture),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Texture {
    pub format: Format,
    pub size: [u32; 2],
    /// `None` is a plain 2D texture.
    pub layers: Option<u32>,
    pub levels: u32,
}

/// The texture formats that Vulkan, Metal and DX12 can all write from a shader, and one for depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Rgba8Unorm,
    Rgba16Float,
    R32Float,
    Rg32Float,
    Rgba32Float,
    R32Uint,
    Depth32Float,
}

impl Storage {
    pub fn shape(&self, screen: Screen) -> Shape {
        let at_least_one = |count: &Count| count.whole(screen).max(1);
        match self {
            Self::Buffer { stride, count, least_bytes } => Shape::Buffer {
                bytes: (u64::from(at_least_one(count)) * u64::from(*stride)).max(*least_bytes),
            },
            Self::Texture { format, size, layers, max_levels } => {
                let size = size.each_ref().map(at_least_one);
                let levels = at_least_one(max_levels).min(size[0].max(size[1]).ilog2() + 1);
                Shape::Texture(Texture {
                    format: *format,
                    size,
                    layers: layers.as_ref().map(at_least_one),
                    levels,
                })
            }
        }
    }

    /// `None` for a buffer.
    pub fn format(&self) -> Option<Format> {
        if let Self::Texture { format, .. } = self { Some(*format) } else { None }
    }
}

impl Resource {
    pub fn copies(&self) -> usize {
        1 + usize::from(self.is_paired)
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.node, self.name)
    }
}

impl Shape {
    pub fn bytes(&self) -> u64 {
        let texture = match self {
            Self::Buffer { bytes } => return *bytes,
            Self::Texture(texture) => texture,
        };
        let texels = |level| texture.size_at(level).map(u64::from).iter().product::<u64>();
        let texel_bytes = u64::from(texture.layers.unwrap_or(1)) * u64::from(texture.format.texel_bytes());
        (0..texture.levels).map(texels).fold(0, u64::saturating_add).saturating_mul(texel_bytes)
    }
}

impl Texture {
    pub fn size_at(&self, level: u32) -> [u32; 2] {
        self.size.map(|side| (side >> level).max(1))
    }
}

impl Format {
    /// As WGSL and WebGPU spell it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_filterable(self) -> bool {
        matches!(self, Self::Rgba8Unorm | Self::Rgba16Float)
    }

    pub fn texel_bytes(self) -> u32 {
        match self {
            Self::Rgba8Unorm | Self::R32Float | Self::R32Uint | Self::Depth32Float => 4,
            Self::Rgba16Float | Self::Rg32Float => 8,
            Self::Rgba32Float => 16,
        }
    }
}

impl From<Format> for wgpu::TextureFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Rgba8Unorm => Self::Rgba8Unorm,
            Format::Rgba16Float => Self::Rgba16Float,
            Format::R32Float => Self::R32Float,
            Format::Rg32Float => Self::Rg32Float,
            Format::Rgba32Float => Self::Rgba32Float,
            Format::R32Uint => Self::R32Uint,
            Format::Depth32Float => Self::Depth32Float,
        }
    }
}
