//! The materials of a Wavefront OBJ file (Ramey, Rose and Tyerman 1995), with the keywords `Pr` and `Pm` that
//! Blender and others add.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};

use super::cursor::without_byte_order_mark;
use super::surface::{LoadFile, MAX_TEXTURE_BYTES, Material, Materials, Texture};

/// Blender writes a roughness r as the exponent 1000 (1 - r)².
const MAX_EXPONENT: f32 = 1000.0;
const CUTOFF: f32 = 0.5;

/// The statements of each material, by name.
type Library = BTreeMap<String, BTreeMap<String, String>>;

pub(super) struct MaterialReader<'a> {
    load_file: LoadFile<'a>,
    library: Library,
    /// By path, and whether it is a map of opacity.
    known_textures: BTreeMap<(String, bool), Option<usize>>,
    pub materials: Materials,
}

impl<'a> MaterialReader<'a> {
    pub fn new(load_file: LoadFile<'a>) -> Self {
        Self {
            load_file,
            library: Library::new(),
            known_textures: BTreeMap::new(),
            materials: Materials::default(),
        }
    }

    /// `names` follows `mtllib`. It is one name with spaces in it, or else several.
    pub fn add_libraries(&mut self, names: &str) {
        let is_list = names.split_whitespace().all(|name| name.to_lowercase().ends_with(".mtl"));
        for name in if is_list { names.split_whitespace().collect() } else { vec![names] } {
            match self.load(name) {
                Ok(bytes) => self.parse(&String::from_utf8_lossy(without_byte_order_mark(&bytes))),
                Err(cause) => self.materials.warnings.push(format!(
                    "it is drawn without its materials {name:.200}, which can't be read: {cause}"
                )),
            }
        }
    }

    fn parse(&mut self, text: &str) {
        let mut name = "";
        for line in text.split(['\n', '\r']) {
            let Some((keyword, rest)) = line.trim().split_once(char::is_whitespace) else { continue };
            if keyword == "newmtl" {
                name = rest.trim();
            } else {
                let statements = self.library.entry(name.to_owned()).or_default();
                statements.insert(keyword.to_lowercase(), rest.trim().to_owned());
            }
        }
    }

    /// Exporters write the whole path on their own machine, and people then copy the files into one folder.
    fn load(&self, path: &str) -> std::io::Result<Vec<u8>> {
        let path = path.trim_matches('"').replace('\\', "/");
        let beside = path.rsplit('/').next().unwrap_or_default();
        (self.load_file)(&path, MAX_TEXTURE_BYTES).or_else(|_| (self.load_file)(beside, MAX_TEXTURE_BYTES))
    }

    /// The place of the material that `usemtl` names, if a library has it. Ask for each only once.
    pub fn add_material(&mut self, name: &str) -> Option<u32> {
        let statements = self.library.get(name)?.clone();
        let numbers = |keyword: &str| -> Vec<f32> {
            let words = statements.get(keyword).into_iter().flat_map(|rest| rest.split_whitespace());
            words.map_while(|word| word.parse().ok()).collect()
        };
        let mut material = Material::WHITE;
        material.color_map = statements.get("map_kd").and_then(|rest| self.texture(rest, false));
        material.alpha_map = statements.get("map_d").and_then(|rest| self.texture(rest, true));
        // Beside a map, programs write whatever the colour was before, which may be black.
        material.color = match (material.color_map, &numbers("kd")[..]) {
            (None, &[red, green, blue, ..]) => Vec3::new(red, green, blue).extend(1.0),
            (None, &[grey]) => Vec3::splat(grey).extend(1.0),
            _ => Vec4::ONE,
        };
        material.cutoff = if material.alpha_map.is_some() { CUTOFF } else { 0.0 };
        let from_exponent = numbers("ns").first().map(|exponent| 1.0 - (exponent / MAX_EXPONENT).sqrt());
        material.roughness = numbers("pr").first().copied().or(from_exponent).unwrap_or(material.roughness);
        material.metallic = numbers("pm").first().copied().unwrap_or(material.metallic);
        self.materials.materials.push(material);
        Some(self.materials.materials.len() as u32 - 1)
    }

    fn texture(&mut self, statement: &str, is_opacity: bool) -> Option<usize> {
        let key = (without_options(statement).to_owned(), is_opacity);
        if let Some(&known) = self.known_textures.get(&key) {
            return known;
        }
        let texture = self.load(&key.0).map(|bytes| Texture { bytes, is_opacity, ..Texture::default() });
        let added = self.materials.add_texture(&key.0, texture.map_err(Into::into));
        self.known_textures.insert(key, added);
        added
    }
}

/// A map's file follows its options, such as `-s 2 2 1` or `-clamp on`, and may have spaces in its name.
fn without_options(statement: &str) -> &str {
    let mut rest = statement;
    let mut is_in_options = false;
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        let is_value =
            word.parse::<f32>().is_ok() || ["on", "off", "r", "g", "b", "m", "l", "z"].contains(&word);
        if !(word.starts_with('-') || is_in_options && is_value) {
            break;
        }
        is_in_options = true;
        rest = after.trim_start();
    }
    rest
}
