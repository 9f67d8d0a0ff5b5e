//! The part of `bake.json` that describes a baked picture. All of it is in Spume's axes and in metres, whatever the target.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BakedPicture {
    pub quality: String,
    pub mesh: Rings,
    /// Whether a game may move its patch along with a vessel.
    pub has_moving_patch: bool,
    /// In m/s, along X and Z.
    pub wind: [f32; 2],
    /// Of the open sea, along X and Z together.
    pub slope_variance: f32,
    /// That of all its maps.
    pub gpu_bytes: u64,
    pub maps: Vec<Sheet>,
    /// The shader's uniforms, other than its textures and `spume_time`.
    pub uniforms: Vec<Uniform>,
}

/// Square rings, each twice as coarse as the last. A vertex is its column, its ring and its row, counted from the middle.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Rings {
    pub rings: u32,
    /// In quads: from a ring's middle to its rim, and to the rim of the hole that each but the first has.
    pub half: u32,
    pub hole: u32,
    /// No vertex lies further than this from the sea level, unless a bed that is code puts it there.
    pub reach: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Uniform {
    pub name: String,
    /// For one of the graph's chosen parameters, its name there. Otherwise it is empty.
    pub label: String,
    pub value: Vec<f32>,
}

/// A grid of frames in one PNG, left to right and then down. A frame's top row lies at the least Z.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub name: String,
    pub file: String,
    /// The shader's name for its texture. It is empty if the shader does not read it.
    pub uniform: String,
    pub channels: [String; 4],
    /// What the GPU should hold.
    pub format: String,
    pub color_space: String,
    pub has_mips: bool,
    pub gpu_bytes: u64,
    /// The texels of a frame. A gutter of so many on each side lies outside its area.
    pub cell: [u32; 2],
    pub gutter: u32,
    /// The columns and rows of frames, and the time that they span.
    pub grid: [u32; 2],
    pub seconds: f32,
    pub center: [f32; 2],
    pub size: [f32; 2],
    /// As the inputs of `nodes/baked/sheet.ron` say.
    pub repeats: bool,
    pub drifts: bool,
    pub is_fixed: bool,
    pub is_bottom_up: bool,
    /// What 0 and 255 stand for in each channel, and its mean.
    pub low: [f32; 4],
    pub high: [f32; 4],
    pub mean: [f32; 4],
}

impl Sheet {
    pub fn frames(&self) -> u32 {
        self.grid[0] * self.grid[1]
    }

    pub fn image_size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.cell[axis] * self.grid[axis])
    }

    /// In metres, along X and Z.
    pub fn texel_size(&self) -> glam::Vec2 {
        glam::Vec2::from([0, 1].map(|axis| self.size[axis] / (self.cell[axis] - 2 * self.gutter) as f32))
    }

    /// The width that a texel stands for.
    pub fn footprint(&self) -> f32 {
        self.texel_size().element_product().sqrt()
    }

    /// At four bytes a texel, with every mip level.
    pub fn memory(&self) -> u64 {
        let [width, height] = self.image_size().map(u64::from);
        (0..=width.max(height).ilog2())
            .map(|level| 4 * (width >> level).max(1) * (height >> level).max(1))
            .sum()
    }
}
