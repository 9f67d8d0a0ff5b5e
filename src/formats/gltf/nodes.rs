//! Where glTF's nodes stand (section 3.5 of the specification).

use glam::{Mat4, Quat, Vec3, Vec4};

use super::super::Reading;
use super::document::{Document, Node, item};

/// Also ends a hierarchy that contains itself.
const MAX_NODES: usize = 1_000_000;

pub(super) struct PlacedNode {
    pub index: usize,
    pub to_world: Mat4,
    pub is_visible: bool,
}

/// The roots of the scene that a viewer shows. A file with no scene shows all that it has.
pub(super) fn scene_roots(document: &Document) -> Reading<Vec<usize>> {
    if document.scenes.is_empty() {
        return Ok(all_roots(document));
    }
    Ok(item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone())
}

pub(super) fn all_roots(document: &Document) -> Vec<usize> {
    let children: std::collections::BTreeSet<_> =
        document.nodes.iter().flat_map(|node| &node.children).collect();
    (0..document.nodes.len()).filter(|index| !children.contains(index)).collect()
}

/// The roots and all their descendants.
pub(super) fn place(document: &Document, roots: &[usize]) -> Reading<Vec<PlacedNode>> {
    // Each with its parent's transform and visibility.
    let mut pending: Vec<_> = roots.iter().map(|&root| (root, Mat4::IDENTITY, true)).collect();
    let mut placed = Vec::new();
    while let Some((index, parent_to_world, is_parent_visible)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        let to_world = parent_to_world * to_parent(node);
        let visibility = node.extensions.visibility.as_ref().and_then(|extension| extension.visible);
        let is_visible = is_parent_visible && visibility.unwrap_or(true);
        placed.push(PlacedNode { index, to_world, is_visible });
        pending.extend(node.children.iter().map(|&child| (child, to_world, is_visible)));
        if placed.len() + pending.len() > MAX_NODES {
            return Err("its nodes contain themselves, or are over the limit of a million".into());
        }
    }
    Ok(placed)
}

pub(super) fn to_parent(node: &Node) -> Mat4 {
    match &node.matrix {
        Some(matrix) => Mat4::from_cols_array(matrix),
        None => compose(node.translation, node.rotation, node.scale),
    }
}

pub(super) fn compose(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Mat4 {
    // A quaternion that was rounded or quantised would scale the mesh too.
    let rotation = rotation.and_then(|rotation| Vec4::from(rotation).try_normalize());
    Mat4::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
        translation.map_or(Vec3::ZERO, Vec3::from),
    )
}
