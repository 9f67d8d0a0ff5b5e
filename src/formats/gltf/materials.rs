//! glTF's materials and textures (section 3.9 of the specification).
//!
//! They are read from plain JSON, so that whatever is odd in one is passed over and can't refuse the mesh.

use std::collections::{BTreeMap, HashMap};

use glam::{Affine2, Vec2, Vec4};
use serde::Deserialize;
use serde_json::Value;

use super::super::Reading;
use super::super::surface::{MAX_TEXTURE_BYTES, Material, Materials, Texture, Wrap};
use super::accessors::Accessors;
use super::document::Document;

// OpenGL's constants, by which a sampler names its wrapping.
const CLAMP_TO_EDGE: u64 = 33071;
const MIRRORED_REPEAT: u64 = 33648;
/// The default of `alphaCutoff`. A material that blends is cut out there too.
const USUAL_CUTOFF: f32 = 0.5;

/// A material, and the texture coordinates that its maps are read with.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub material: u32,
    pub coordinate_set: usize,
    pub transform: Affine2,
}

#[derive(Default)]
pub(super) struct MaterialReader {
    pub materials: Materials,
    /// By their indices in the document.
    known_materials: BTreeMap<usize, Use>,
    /// By image and wrapping, since exporters write a texture for each material that shares an atlas.
    known_textures: HashMap<(Option<usize>, [Wrap; 2]), Option<usize>>,
}

pub(super) fn index(value: &Value) -> Option<usize> {
    usize::deserialize(value).ok()
}

fn number(value: &Value, otherwise: f32) -> f32 {
    f32::deserialize(value).unwrap_or(otherwise)
}

impl MaterialReader {
    pub fn material(&mut self, document: &Document, accessors: &mut Accessors, at: usize) -> Option<Use> {
        if let Some(&known) = self.known_materials.get(&at) {
            return Some(known);
        }
        let stated = document.materials.get(at)?;
        let metallic = &stated["pbrMetallicRoughness"];
        // Many published models predate the metallic one.
        let glossy = &stated["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        let (color, color_map, mut material) = if glossy.is_object() {
            let roughness = 1.0 - number(&glossy["glossinessFactor"], 1.0);
            (&glossy["diffuseFactor"], &glossy["diffuseTexture"], Material { roughness, ..Material::WHITE })
        } else {
            let material = Material {
                roughness: number(&metallic["roughnessFactor"], 1.0),
                metallic: number(&metallic["metallicFactor"], 1.0),
                roughness_map: self.texture(document, accessors, &metallic["metallicRoughnessTexture"]),
                ..Material::WHITE
            };
            (&metallic["baseColorFactor"], &metallic["baseColorTexture"], material)
        };
        material.color = <[f32; 4]>::deserialize(color).map_or(Vec4::ONE, Vec4::from);
        material.color_map = self.texture(document, accessors, color_map);
        material.alpha_map = material.color_map;
        material.cutoff = match stated["alphaMode"].as_str() {
            Some("MASK") => number(&stated["alphaCutoff"], USUAL_CUTOFF),
            Some("BLEND") => USUAL_CUTOFF,
            _ => 0.0,
        };
        self.materials.materials.push(material);

        let leading_map =
            if color_map.is_object() { color_map } else { &metallic["metallicRoughnessTexture"] };
        let moved = &leading_map["extensions"]["KHR_texture_transform"];
        let pair = |value: &Value, otherwise| <[f32; 2]>::deserialize(value).map_or(otherwise, Vec2::from);
        let used = Use {
            material: self.materials.materials.len() as u32 - 1,
            coordinate_set: index(&moved["texCoord"]).or(index(&leading_map["texCoord"])).unwrap_or(0),
            // The angle is anticlockwise in a picture whose V runs down.
            transform: Affine2::from_scale_angle_translation(
                pair(&moved["scale"], Vec2::ONE),
                -number(&moved["rotation"], 0.0),
                pair(&moved["offset"], Vec2::ZERO),
            ),
        };
        self.known_materials.insert(at, used);
        Some(used)
    }

    fn texture(&mut self, document: &Document, accessors: &mut Accessors, map: &Value) -> Option<usize> {
        let at = index(&map["index"])?;
        let texture = &document.textures[at];
        let source =
            index(&texture["source"]).or(index(&texture["extensions"]["EXT_texture_webp"]["source"]));
        let image = source.map_or(&Value::Null, |source| &document.images[source]);
        let file = image["uri"].as_str().filter(|uri| !uri.starts_with("data:"));
        let name = file.or(image["name"].as_str()).map_or(at.to_string(), str::to_owned);
        let sampler = index(&texture["sampler"]).map_or(&Value::Null, |sampler| &document.samplers[sampler]);
        let wrap = ["wrapS", "wrapT"].map(|axis| match sampler[axis].as_u64() {
            Some(CLAMP_TO_EDGE) => Wrap::Clamp,
            Some(MIRRORED_REPEAT) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        if let Some(&known) = self.known_textures.get(&(source, wrap)) {
            return known;
        }
        let texture =
            image_bytes(accessors, image).map(|bytes| Texture { bytes, wrap, ..Texture::default() });
        let added = self.materials.add_texture(&name, texture);
        self.known_textures.insert((source, wrap), added);
        added
    }
}

fn image_bytes(accessors: &mut Accessors, image: &Value) -> Reading<Vec<u8>> {
    match (image["uri"].as_str(), index(&image["bufferView"])) {
        (Some(uri), _) => accessors.load(uri, MAX_TEXTURE_BYTES, "image"),
        (None, Some(view)) => Ok(accessors.view_bytes(view)?.to_vec()),
        (None, None) => Err("it has no PNG, JPEG or WebP image".into()),
    }
}
