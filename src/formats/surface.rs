//! What a mesh's file says of its look: the attributes of each corner, and materials with their textures.

use glam::{Vec2, Vec3, Vec4};

/// The roughness of a material that states none.
const USUAL_ROUGHNESS: f32 = 0.5;

/// Gives up to so many bytes of the file at a path, which is relative to the mesh's file.
pub(super) type LoadFile<'a> = &'a dyn Fn(&str, usize) -> std::io::Result<Vec<u8>>;

/// No texture's file, nor a file of materials, is read past this.
pub(super) const MAX_TEXTURE_BYTES: usize = 1 << 29;

/// A corner's attributes, packed as a shader reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attributes {
    /// From `pack_normal`.
    pub normal: u32,
    /// The bits of its texture coordinates, which run from the top left.
    pub uv: [u32; 2],
    /// The square roots of linear red, green and blue, and alpha, a byte each.
    pub color: u32,
}

impl Attributes {
    pub const NO_NORMAL: u32 = 0;
    pub const PLAIN: Self = Self { normal: Self::NO_NORMAL, uv: [0; 2], color: u32::MAX };

    pub fn new(normal: Option<Vec3>, uv: Option<Vec2>, color: Option<Vec4>) -> Self {
        let stored = |color: Vec4| {
            let roots = color.truncate().max(Vec3::ZERO).map(f32::sqrt).extend(color.w);
            u32::from_le_bytes(roots.to_array().map(|share| (255.0 * share).round() as u8))
        };
        Self {
            normal: normal.map_or(Self::NO_NORMAL, pack_normal),
            uv: uv.filter(|uv| uv.is_finite()).unwrap_or_default().to_array().map(f32::to_bits),
            color: color.map_or(u32::MAX, stored),
        }
    }
}

/// The octahedral mapping (Meyer et al. 2010), as two shares of 16 bits. It is `NO_NORMAL` only for no direction.
pub(crate) fn pack_normal(normal: Vec3) -> u32 {
    let Some(unit) = normal.try_normalize() else { return Attributes::NO_NORMAL };
    let on_octahedron = unit / unit.abs().element_sum();
    let upper = on_octahedron.truncate();
    let folded = (1.0 - Vec2::new(upper.y, upper.x).abs()) * upper.signum();
    let square = if unit.z >= 0.0 { upper } else { folded };
    let [x, y] = square.to_array().map(|side| ((0.5 + 0.5 * side) * f32::from(u16::MAX)).round() as u32);
    (x | y << 16).max(1)
}

/// It is no unit vector, and is zero for `NO_NORMAL`.
pub(crate) fn unpack_normal(packed: u32) -> Vec3 {
    if packed == Attributes::NO_NORMAL {
        return Vec3::ZERO;
    }
    let square = 2.0 * Vec2::new((packed & 0xffff) as f32, (packed >> 16) as f32) / f32::from(u16::MAX) - 1.0;
    let z = 1.0 - square.abs().element_sum();
    (square + z.min(0.0) * square.signum()).extend(z)
}

/// The same curve as a display's, within 1%.
pub(super) fn from_display(color: Vec3) -> Vec4 {
    color.max(Vec3::ZERO).powf(2.2).extend(1.0)
}

/// A metallic-roughness material, as glTF has it. Each map is a place among the mesh's textures.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Material {
    /// Linear.
    pub color: Vec4,
    pub roughness: f32,
    pub metallic: f32,
    /// What is less opaque than this is cut out. At 0 nothing is.
    pub cutoff: f32,
    pub color_map: Option<usize>,
    pub alpha_map: Option<usize>,
    /// Roughness in green, and metal in blue.
    pub roughness_map: Option<usize>,
}

impl Material {
    pub const WHITE: Self = Self {
        color: Vec4::ONE,
        roughness: USUAL_ROUGHNESS,
        metallic: 0.0,
        cutoff: 0.0,
        color_map: None,
        alpha_map: None,
        roughness_map: None,
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

/// An image that has yet to be decoded.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Texture {
    /// For messages, and for the extension of a format that has no signature.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether its brightness is its alpha, where it has none.
    pub is_opacity: bool,
}

/// A mesh's materials. What can't be read of them is a warning, and never refuses the mesh.
#[derive(Debug, Default)]
pub(crate) struct Materials {
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    pub warnings: Vec<String>,
}

impl Materials {
    /// Its place, or `None` with a warning.
    pub(super) fn add_texture(&mut self, name: &str, texture: super::Reading<Texture>) -> Option<usize> {
        match texture {
            Ok(texture) => {
                self.textures.push(Texture { name: name.to_owned(), ..texture });
                Some(self.textures.len() - 1)
            }
            Err(cause) => {
                self.warnings.push(texture_warning(name, &cause));
                None
            }
        }
    }
}

pub(super) fn texture_warning(name: &str, cause: &dyn std::fmt::Display) -> String {
    format!("it is drawn without its texture {name:.200}, which can't be read: {cause}")
}
