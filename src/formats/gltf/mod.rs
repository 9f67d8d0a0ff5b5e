//! The triangles of a glTF 2.0 file, posed as a viewer shows them before any animation plays.
//!
//! A vertex is moved by its morph targets, and then by its skin or else by its node (section 3.7 of the
//! specification). The extensions that change triangles are followed: `KHR_mesh_quantization`,
//! `EXT_mesh_gpu_instancing` and `KHR_node_visibility`. The `gltf` crate reads none of those, and refuses files for
//! their materials and lights, which is why this reader is our own.

mod accessors;
mod document;
mod nodes;

use std::collections::BTreeMap;

use glam::{Mat4, Vec3};

use self::accessors::Accessors;
use self::document::{Attributes, Document, Mesh, Node, Primitive, item};
use super::Reading;
use super::triangles::{Triangle, Triangles, check_triangle_count, fan, strip};

// The modes of a primitive that have area.
const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// Gives up to so many bytes of the file at a path, which is relative to the glTF file.
pub(super) type LoadFile<'a> = &'a dyn Fn(&str, usize) -> std::io::Result<Vec<u8>>;

pub(super) fn read_mesh(bytes: &[u8], load_file: LoadFile) -> Reading<Vec<Triangle>> {
    let (document, binary_chunk) = document::parse(bytes)?;
    let mut reader = Reader {
        document: &document,
        accessors: Accessors::new(&document, binary_chunk, load_file),
        joints_to_world: BTreeMap::new(),
        triangles: Triangles::default(),
    };
    if !document.skins.is_empty() {
        // A joint need not be in the scene that is shown.
        let placed = nodes::place(&document, &nodes::all_roots(&document))?;
        reader.joints_to_world = placed.iter().map(|node| (node.index, node.to_world)).collect();
    }
    for placed in nodes::place(&document, &nodes::scene_roots(&document)?)? {
        let node = &document.nodes[placed.index];
        if let (Some(mesh), true) = (node.mesh, placed.is_visible) {
            let added = reader.add_mesh(item(&document.meshes, mesh, "mesh")?, node, placed.to_world);
            added.map_err(|cause| format!("node {}: {cause}", placed.index))?;
        }
    }
    // A file may be no more than a library of meshes.
    if document.nodes.is_empty() {
        for mesh in &document.meshes {
            reader.add_mesh(mesh, &Node::default(), Mat4::IDENTITY)?;
        }
    }
    Ok(reader.triangles.into_vec())
}

struct Reader<'a> {
    document: &'a Document,
    accessors: Accessors<'a>,
    /// By node.
    joints_to_world: BTreeMap<usize, Mat4>,
    triangles: Triangles,
}

#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3,
    /// Whether its transform turns the mesh inside out.
    is_mirrored: bool,
}

impl Vertex {
    fn new(position: Vec3, transform: Mat4) -> Self {
        Self { position: transform.transform_point3(position), is_mirrored: transform.determinant() < 0.0 }
    }
}

impl Reader<'_> {
    fn add_mesh(&mut self, mesh: &Mesh, node: &Node, to_world: Mat4) -> Reading<()> {
        let instances = match &node.extensions.instancing {
            Some(instancing) => self.instances(&instancing.attributes)?,
            None => vec![Mat4::IDENTITY],
        };
        let joints = node.skin.map(|skin| self.joint_matrices(skin)).transpose()?;
        for primitive in &mesh.primitives {
            let mode = primitive.mode.unwrap_or(TRIANGLES);
            let (Some(&positions), TRIANGLES..=TRIANGLE_FAN) = (primitive.attributes.get("POSITION"), mode)
            else {
                continue;
            };
            let mut positions: Vec<_> =
                self.accessors.read(positions)?.into_iter().map(Vec3::from_array).collect();
            self.morph(&mut positions, primitive, node.weights.as_ref().unwrap_or(&mesh.weights))?;
            let corners = self.corners(primitive, mode, positions.len())?;
            if corners.is_empty() {
                continue;
            }
            match &joints {
                // The node's own transform does not move a skinned mesh.
                Some(joints) if primitive.attributes.contains_key("JOINTS_0") => {
                    let vertices = self.skin(&positions, primitive, joints)?;
                    self.add_triangles(&corners, |index| vertices[index])?;
                }
                _ => {
                    for &instance in &instances {
                        let transform = to_world * instance;
                        self.add_triangles(&corners, |index| Vertex::new(positions[index], transform))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn add_triangles(&mut self, corners: &[[usize; 3]], vertex: impl Fn(usize) -> Vertex) -> Reading<()> {
        for triangle in corners {
            let [a, b, c] = triangle.map(&vertex);
            let facing_out = if a.is_mirrored { [a, c, b] } else { [a, b, c] };
            self.triangles.add(facing_out.map(|corner| corner.position))?;
        }
        Ok(())
    }

    /// The vertices of each triangle.
    fn corners(&mut self, primitive: &Primitive, mode: u32, vertex_count: usize) -> Reading<Vec<[usize; 3]>> {
        let order: Vec<usize> = match primitive.indices {
            Some(indices) => {
                self.accessors.read(indices)?.into_iter().map(|[index]| index as usize).collect()
            }
            None => (0..vertex_count).collect(),
        };
        if let Some(index) = order.iter().find(|&&index| index >= vertex_count) {
            return Err(format!("a face names vertex {index}, but there are {vertex_count}").into());
        }
        Ok(match mode {
            TRIANGLE_STRIP => strip(&order).collect(),
            TRIANGLE_FAN => fan(&order).collect(),
            _ => order.as_chunks().0.to_vec(),
        })
    }

    /// The transform of each instance within its node.
    fn instances(&mut self, attributes: &Attributes) -> Reading<Vec<Mat4>> {
        let translations = self.optional_attribute::<3>(attributes, "TRANSLATION")?;
        let rotations = self.optional_attribute::<4>(attributes, "ROTATION")?;
        let scales = self.optional_attribute::<3>(attributes, "SCALE")?;
        let count = translations.len().max(rotations.len()).max(scales.len());
        check_triangle_count(count)?;
        let instance = |index: usize| {
            nodes::compose(
                translations.get(index).copied(),
                rotations.get(index).copied(),
                scales.get(index).copied(),
            )
        };
        Ok((0..count.max(1)).map(instance).collect())
    }

    fn optional_attribute<const N: usize>(
        &mut self,
        attributes: &Attributes,
        name: &str,
    ) -> Reading<Vec<[f32; N]>> {
        attributes.get(name).map_or(Ok(Vec::new()), |&accessor| self.accessors.read(accessor))
    }

    fn morph(&mut self, positions: &mut [Vec3], primitive: &Primitive, weights: &[f32]) -> Reading<()> {
        for (target, &weight) in primitive.targets.iter().zip(weights) {
            if weight == 0.0 {
                continue;
            }
            for (position, offset) in positions.iter_mut().zip(self.optional_attribute(target, "POSITION")?) {
                *position += weight * Vec3::from_array(offset);
            }
        }
        Ok(())
    }

    /// For each joint of a skin, what takes a vertex from the bind pose to the world.
    fn joint_matrices(&mut self, skin: usize) -> Reading<Vec<Mat4>> {
        let skin = item(&self.document.skins, skin, "skin")?;
        let inverse_binds = match skin.inverse_bind_matrices {
            Some(accessor) => self.accessors.read(accessor)?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
        };
        let mut matrices = Vec::new();
        for (index, joint) in skin.joints.iter().enumerate() {
            let to_world =
                self.joints_to_world.get(joint).ok_or("a joint of its skin is not among the nodes")?;
            matrices
                .push(*to_world * Mat4::from_cols_array(item(&inverse_binds, index, "inverse bind matrix")?));
        }
        Ok(matrices)
    }

    /// Linear blend skinning. Each numbered set of attributes gives a vertex four more joints.
    fn skin(&mut self, positions: &[Vec3], primitive: &Primitive, matrices: &[Mat4]) -> Reading<Vec<Vertex>> {
        let mut sets = Vec::new();
        while let Some(&joints) = primitive.attributes.get(&format!("JOINTS_{}", sets.len())) {
            let joints = self.accessors.read::<4>(joints)?;
            let weights =
                self.optional_attribute::<4>(&primitive.attributes, &format!("WEIGHTS_{}", sets.len()))?;
            if joints.len() != positions.len() || weights.len() != positions.len() {
                return Err("its joints and weights do not match its count of vertices".into());
            }
            sets.push((joints, weights));
        }
        let mut vertices = Vec::new();
        for (index, &position) in positions.iter().enumerate() {
            let mut blend = Mat4::ZERO;
            let mut total_weight = 0.0;
            for (joints, weights) in &sets {
                for (joint, weight) in joints[index].into_iter().zip(weights[index]) {
                    if weight != 0.0 {
                        blend += *item(matrices, joint as usize, "joint")? * weight;
                        total_weight += weight;
                    }
                }
            }
            // Weights should sum to 1, but rounded ones do not. A vertex with none follows its first joint.
            let transform = if total_weight == 0.0 {
                *item(matrices, sets[0].0[index][0] as usize, "joint")?
            } else {
                blend / total_weight
            };
            vertices.push(Vertex::new(position, transform));
        }
        Ok(vertices)
    }
}
