//! The part of a glTF 2.0 file that bears on its triangles, and the GLB container round it.
//!
//! Materials, textures, cameras and animations are kept as plain JSON, and the rest is never parsed, so none of it can refuse a mesh.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::super::Reading;
use super::super::cursor::{Cursor, Encoding, NumberType, without_byte_order_mark};

const GLB_MAGIC: &[u8] = b"glTF";
const GLB_INTEGER: NumberType = NumberType::Unsigned(4);
const VERSION_1: &str = "it is glTF 1.0: export it as glTF 2.0";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<BufferView>,
    pub buffers: Vec<Buffer>,
    pub materials: Value,
    pub textures: Value,
    pub images: Value,
    pub samplers: Value,
    pub animations: Value,
    pub cameras: Value,
}

/// What is checked before the rest is parsed, since it explains why that would fail.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Preamble {
    asset: Asset,
    extensions_required: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Asset {
    version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: Value,
    pub camera: Value,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<[f32; 16]>,
    pub translation: Option<[f32; 3]>,
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    /// Of its mesh's morph targets, in place of the mesh's own.
    pub weights: Option<Vec<f32>>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
    #[serde(rename = "KHR_node_visibility")]
    pub visibility: Option<Visibility>,
}

/// Accessors, by what they hold.
pub(super) type Attributes = BTreeMap<String, usize>;

#[derive(Deserialize)]
pub(super) struct Instancing {
    pub attributes: Attributes,
}

#[derive(Deserialize)]
pub(super) struct Visibility {
    pub visible: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    pub primitives: Vec<Primitive>,
    pub weights: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub mode: Option<u32>,
    pub material: Value,
    pub targets: Vec<Attributes>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Skin {
    pub joints: Vec<usize>,
    pub inverse_bind_matrices: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<usize>,
    pub byte_offset: usize,
    pub component_type: u32,
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub count: usize,
    pub indices: SparseArray,
    pub values: SparseArray,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SparseArray {
    pub buffer_view: usize,
    pub byte_offset: usize,
    /// Only for the indices.
    pub component_type: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct BufferView {
    pub buffer: usize,
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Buffer {
    /// `None` for the binary chunk of a GLB.
    pub uri: Option<String>,
    pub byte_length: usize,
}

/// Follows an index from one part of the document to another.
pub(super) fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Reading<&'a T> {
    items.get(index).ok_or_else(|| format!("it names {what} {index}, but there are {}", items.len()).into())
}

/// The document of a `.gltf` or `.glb` file, and its binary chunk if it has one.
pub(super) fn parse(bytes: &[u8]) -> Reading<(Document, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(GLB_MAGIC) { split_glb(bytes)? } else { (bytes, None) };
    // Some writers pad the JSON chunk with zeros, where the specification asks for spaces.
    let json = String::from_utf8_lossy(without_byte_order_mark(json));
    let json = json.trim_end_matches('\0');
    let invalid = |cause| format!("it is not valid glTF: {cause}");
    let preamble: Preamble = serde_json::from_str(json).map_err(invalid)?;
    if preamble.asset.version.starts_with('1') {
        return Err(VERSION_1.into());
    }
    for extension in &preamble.extensions_required {
        check_required_extension(extension)?;
    }
    Ok((serde_json::from_str(json).map_err(invalid)?, binary))
}

/// Of the extensions that we do not follow, only those that compress the mesh change its triangles.
fn check_required_extension(extension: &str) -> Reading<()> {
    let method = match extension {
        "KHR_draco_mesh_compression" => "Draco",
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt",
        _ if extension.contains("mesh_compression") => "mesh",
        _ => return Ok(()),
    };
    Err(format!("it requires {extension}, which Spume does not read: export it without {method} compression")
        .into())
}

fn split_glb(bytes: &[u8]) -> Reading<(&[u8], Option<&[u8]>)> {
    let mut cursor = Cursor::new(bytes, Encoding::LittleEndian);
    cursor.take(GLB_MAGIC.len())?;
    if cursor.length(GLB_INTEGER)? == 1 {
        return Err(VERSION_1.into());
    }
    let _file_length = cursor.length(GLB_INTEGER)?;
    let json_length = cursor.length(GLB_INTEGER)?;
    if cursor.take(4)? != b"JSON" {
        return Err("its first chunk is not JSON".into());
    }
    let json = cursor.take(json_length)?;
    // The binary chunk, if there is one, comes second. Chunks of other types are to be ignored.
    if cursor.rest().get(4..8) != Some(b"BIN\0") {
        return Ok((json, None));
    }
    let binary_length = cursor.length(GLB_INTEGER)?;
    cursor.take(4)?;
    Ok((json, Some(cursor.take(binary_length)?)))
}
