//! A glTF file's camera, at each tick of its animation (section 3.10 of the specification).

use glam::Mat4;

use super::super::Reading;
use super::super::surface::LoadFile;
use super::accessors::Accessors;
use super::materials::index;
use super::{animation, document, nodes};

/// In degrees, as for the scene's own camera.
const FIELDS_OF_VIEW: std::ops::RangeInclusive<f32> = 1.0..=170.0;

/// The rows that `shaders/scene/camera.wgsl` reads. `name` is that of the camera or of its node, or empty for the first.
pub(in crate::formats) fn read_track(bytes: &[u8], load_file: LoadFile, name: &str) -> Reading<Vec<f32>> {
    let (document, binary_chunk) = document::parse(bytes)?;
    let mut placed = nodes::place(&document, &nodes::scene_roots(&document)?)?;
    placed.sort_by_key(|node| node.index);
    let cameras: Vec<_> =
        placed.iter().filter_map(|node| Some((node, index(&document.nodes[node.index].camera)?))).collect();
    // Blender may hang a camera from the node that has its object's name.
    let names_of = |node: usize, camera: usize| {
        let parent = document.nodes.iter().find(|it| it.children.contains(&node));
        let names = [
            Some(&document.nodes[node].name),
            Some(&document.cameras[camera]["name"]),
            parent.map(|it| &it.name),
        ];
        Vec::from_iter(names.into_iter().flatten().filter_map(|name| name.as_str()))
    };
    let is_wanted = |&&(node, camera): &&(&nodes::PlacedNode, usize)| {
        name.is_empty() || names_of(node.index, camera).contains(&name)
    };
    let Some(&(node, camera)) = cameras.iter().find(is_wanted) else {
        let known: Vec<_> = cameras
            .iter()
            .filter_map(|&(node, camera)| names_of(node.index, camera).first().copied())
            .collect();
        return Err(match cameras.is_empty() {
            true => "it has no camera: in Blender's exporter, tick Include > Data > Cameras".into(),
            false => format!("it has no camera `{name}`, but has `{}`", known.join("`, `")).into(),
        });
    };
    let still_fov = document.cameras[camera]["perspective"]["yfov"].as_f64();
    let still_fov =
        still_fov.ok_or("its camera has no perspective, and an orthographic one is not supported")?;

    let accessors = &mut Accessors::new(&document, binary_chunk, load_file);
    let mut poses = animation::poses(&document, accessors, node.index)?;
    if poses.is_empty() {
        poses.push(node.to_world);
    }
    let mut fovs = animation::numbers(&document, accessors, &format!("/cameras/{camera}/perspective/yfov"))?;
    if fovs.is_empty() {
        fovs.push(still_fov as f32);
    }

    let ticks = poses.len().max(fovs.len());
    let mut rows = vec![ticks as f32, 0.0, 0.0, 0.0];
    for tick in 0..ticks {
        let (pose, fov): (Mat4, _) =
            (poses[tick.min(poses.len() - 1)], fovs[tick.min(fovs.len() - 1)].to_degrees());
        if !pose.is_finite() || pose.determinant() <= 0.0 {
            return Err("its camera is mirrored, or is scaled to nothing".into());
        }
        if !FIELDS_OF_VIEW.contains(&fov) {
            return Err(format!("its field of view, {fov}°, is outside the limits of 1° to 170°").into());
        }
        let (_, rotation, position) = pose.to_scale_rotation_translation();
        rows.extend(position.extend(fov).to_array());
        rows.extend(rotation.to_array());
    }
    Ok(rows)
}
