//! The triangles of a glTF 2.0 file, posed as a viewer shows them before any animation plays.
//!
//! A vertex is moved by its morph targets, and then by its skin or else by its node (section 3.7 of the
//! specification). The extensions that change triangles are followed: `KHR_mesh_quantization`,
//! `EXT_mesh_gpu_instancing` and `KHR_node_visibility`. The `gltf` crate reads none of those, and refuses files for
//! their materials and lights, which is why this reader is our own.

mod accessors;
mod animation;
mod camera;
mod document;
mod materials;
mod nodes;

use std::collections::BTreeMap;

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use self::accessors::Accessors;
pub(super) use self::camera::read_track;
use self::document::{Attributes, Document, Mesh, Node, Primitive, item};
use self::materials::MaterialReader;
use super::Reading;
use super::surface::{self, LoadFile};
use super::triangles::{self, Corner, check_triangle_count, fan, strip};

// The modes of a primitive that have area.
const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// With `is_animated` it has a `motion`, and its triangles stand at the origin, heading along their node's own X.
pub(super) fn read_mesh(bytes: &[u8], load_file: LoadFile, is_animated: bool) -> Reading<triangles::Mesh> {
    let (document, binary_chunk) = document::parse(bytes)?;
    let mut reader = Reader {
        document: &document,
        accessors: Accessors::new(&document, binary_chunk, load_file),
        materials: MaterialReader::default(),
        joints_to_world: BTreeMap::new(),
        mesh: triangles::Mesh::default(),
    };
    if !document.skins.is_empty() {
        // A joint need not be in the scene that is shown.
        let placed = nodes::place(&document, &nodes::all_roots(&document))?;
        reader.joints_to_world = placed.iter().map(|node| (node.index, node.to_world)).collect();
    }
    // The node with the most area, which is taken to be the hull.
    let mut largest = (0.0, None);
    for placed in nodes::place(&document, &nodes::scene_roots(&document)?)? {
        let node = &document.nodes[placed.index];
        if let (Some(mesh), true) = (node.mesh, placed.is_visible) {
            let first = reader.mesh.triangles.len();
            let added = reader.add_mesh(item(&document.meshes, mesh, "mesh")?, node, placed.to_world);
            added.map_err(|cause| format!("node {}: {cause}", placed.index))?;
            let area: f64 =
                reader.mesh.triangles[first..].iter().map(|&it| triangles::area_vector(it).length()).sum();
            if area > largest.0 {
                largest = (area, Some(placed));
            }
        }
    }
    // A file may be no more than a library of meshes.
    if document.nodes.is_empty() {
        for mesh in &document.meshes {
            reader.add_mesh(mesh, &Node::default(), Mat4::IDENTITY)?;
        }
    }
    let mut mesh = reader.mesh;
    mesh.materials = reader.materials.materials;
    if let (true, Some(hull)) = (is_animated, largest.1) {
        let poses = animation::poses(&document, &mut reader.accessors, hull.index)?;
        mesh.set_motion(hull.to_world, &poses)?;
    }
    Ok(mesh)
}

struct Reader<'a> {
    document: &'a Document,
    accessors: Accessors<'a>,
    materials: MaterialReader,
    /// By node.
    joints_to_world: BTreeMap<usize, Mat4>,
    mesh: triangles::Mesh,
}

/// What a primitive's vertices have besides their positions. A list that is missing or can't be read is empty.
struct Look {
    material: Option<u32>,
    normals: Vec<[f32; 3]>,
    coordinates: Vec<Vec2>,
    colors: Vec<Vec4>,
}

#[derive(Clone, Copy)]
struct Vertex {
    corner: Corner,
    /// Whether its transform turns the mesh inside out.
    is_mirrored: bool,
}

impl Look {
    fn vertex(&self, index: usize, position: Vec3, transform: Mat4) -> Vertex {
        // The inverse transpose, but for its size.
        let [x, y, z] = Mat3::from_mat4(transform).to_cols_array_2d().map(Vec3::from_array);
        let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let is_mirrored = transform.determinant() < 0.0;
        let facing = if is_mirrored { -1.0 } else { 1.0 };
        let normal = self.normals.get(index).map(|&normal| facing * (cofactors * Vec3::from_array(normal)));
        let attributes = surface::Attributes::new(
            normal,
            self.coordinates.get(index).copied(),
            self.colors.get(index).copied(),
        );
        Vertex { corner: Corner { position: transform.transform_point3(position), attributes }, is_mirrored }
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
            let look = self.look(primitive);
            match &joints {
                // The node's own transform does not move a skinned mesh.
                Some(joints) if primitive.attributes.contains_key("JOINTS_0") => {
                    let transforms = self.skin(positions.len(), primitive, joints)?;
                    let vertex = |index| look.vertex(index, positions[index], transforms[index]);
                    self.add_triangles(&corners, look.material, vertex)?;
                }
                _ => {
                    for &instance in &instances {
                        let transform = to_world * instance;
                        self.add_triangles(&corners, look.material, |index| {
                            look.vertex(index, positions[index], transform)
                        })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn look(&mut self, primitive: &Primitive) -> Look {
        let stated = materials::index(&primitive.material);
        let used =
            stated.and_then(|index| self.materials.material(self.document, &mut self.accessors, index));
        let attributes = &primitive.attributes;
        let coordinates = used.map(|used| {
            let stored = self.optional_attribute(attributes, &format!("TEXCOORD_{}", used.coordinate_set));
            stored
                .unwrap_or_default()
                .into_iter()
                .map(|uv| used.transform.transform_point2(uv.into()))
                .collect()
        });
        let colors = match self.optional_attribute::<3>(attributes, "COLOR_0") {
            Ok(colors) => colors.into_iter().map(|color| Vec3::from_array(color).extend(1.0)).collect(),
            Err(_) => self
                .optional_attribute(attributes, "COLOR_0")
                .unwrap_or_default()
                .into_iter()
                .map(Vec4::from_array)
                .collect(),
        };
        Look {
            material: used.map(|used| used.material),
            normals: self.optional_attribute(attributes, "NORMAL").unwrap_or_default(),
            coordinates: coordinates.unwrap_or_default(),
            colors,
        }
    }

    fn add_triangles(
        &mut self,
        corners: &[[usize; 3]],
        material: Option<u32>,
        vertex: impl Fn(usize) -> Vertex,
    ) -> Reading<()> {
        for triangle in corners {
            let [a, b, c] = triangle.map(&vertex);
            let facing_out = if a.is_mirrored { [a, c, b] } else { [a, b, c] };
            self.mesh.add(facing_out.map(|vertex| vertex.corner), material)?;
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

    /// Each vertex's transform, by linear blend skinning. Each numbered set of attributes gives a vertex four more joints.
    fn skin(&mut self, count: usize, primitive: &Primitive, matrices: &[Mat4]) -> Reading<Vec<Mat4>> {
        let mut sets = Vec::new();
        while let Some(&joints) = primitive.attributes.get(&format!("JOINTS_{}", sets.len())) {
            let joints = self.accessors.read::<4>(joints)?;
            let weights =
                self.optional_attribute::<4>(&primitive.attributes, &format!("WEIGHTS_{}", sets.len()))?;
            if joints.len() != count || weights.len() != count {
                return Err("its joints and weights do not match its count of vertices".into());
            }
            sets.push((joints, weights));
        }
        let mut transforms = Vec::new();
        for index in 0..count {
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
            transforms.push(transform);
        }
        Ok(transforms)
    }
}
