//! Where a glTF file's animations take one of its nodes (section 3.11 and appendix C of the specification).

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::{Mat4, Quat, Vec4};

use super::super::Reading;
use super::accessors::Accessors;
use super::document::Document;
use super::materials::index;
use super::nodes::{compose, to_parent};

/// A pose is kept for each tick.
const POSES_A_SECOND: f32 = 60.0;
const MAX_SECONDS: f32 = 3600.0;
/// Of a node with its ancestors. A pose costs a product for each.
const MAX_DEPTH: usize = 100;

/// The keys of one property of one node.
struct Channel {
    seconds: Vec<f32>,
    /// With `CUBICSPLINE`, three a key: the tangent in, the value, and the tangent out.
    values: Vec<Vec4>,
    interpolation: Interpolation,
}

#[derive(Clone, Copy, PartialEq)]
enum Interpolation {
    Step,
    Linear,
    Spherical,
    Cubic,
}

impl Channel {
    fn value(&self, key: usize) -> Vec4 {
        self.values[if self.interpolation == Interpolation::Cubic { 3 * key + 1 } else { key }]
    }

    fn at(&self, seconds: f32) -> Vec4 {
        let next = self.seconds.partition_point(|&key| key <= seconds);
        if next == 0 || next == self.seconds.len() {
            return self.value(next.saturating_sub(1));
        }
        let span = self.seconds[next] - self.seconds[next - 1];
        let t = (seconds - self.seconds[next - 1]) / span;
        let (from, to) = (self.value(next - 1), self.value(next));
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::Spherical => {
                let [from, to] = [from, to].map(|key| Quat::from_vec4(key.normalize_or(Vec4::W)));
                from.slerp(to, t).into()
            }
            // Hermite's spline.
            Interpolation::Cubic => {
                let (leaving, arriving) = (span * self.values[3 * next - 1], span * self.values[3 * next]);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + t * (1.0 - t) * ((1.0 - t) * leaving - t * arriving)
            }
        }
    }
}

/// The node's transform to the world at each tick, from time 0 to the last key. It is empty if nothing moves the node.
/// All the animations play at once, as Blender writes one for each object. Where two set the same thing, the first wins.
pub(super) fn poses(document: &Document, accessors: &mut Accessors, node: usize) -> Reading<Vec<Mat4>> {
    let lineage = lineage(document, node)?;
    let mut channels = BTreeMap::new();
    for animation in document.animations.as_array().into_iter().flatten() {
        for channel in animation["channels"].as_array().into_iter().flatten() {
            let target = &channel["target"];
            if let (Some(node), Some(sampler)) = (index(&target["node"]), index(&channel["sampler"]))
                // A body is rigid, so keys of its size are passed over.
                && let Some(path @ ("translation" | "rotation")) = target["path"].as_str()
                && lineage.contains(&node)
                && !channels.contains_key(&(node, path))
            {
                channels
                    .insert((node, path), read_channel(accessors, &animation["samplers"][sampler], path)?);
            }
        }
    }
    if channels.is_empty() {
        return Ok(Vec::new());
    }
    let pose = |tick: u32| {
        let local = |&index: &usize| {
            let node = &document.nodes[index];
            let now =
                |path| channels.get(&(index, path)).map(|channel| channel.at(tick as f32 / POSES_A_SECOND));
            match ["translation", "rotation"].map(now) {
                [None, None] => to_parent(node),
                [translation, rotation] => compose(
                    translation.map(|it| it.truncate().into()).or(node.translation),
                    rotation.map(Into::into).or(node.rotation),
                    node.scale,
                ),
            }
        };
        lineage.iter().rev().map(local).product()
    };
    Ok(ticks_of(channels.values())?.map(pose).collect())
}

/// A number at each tick, which `KHR_animation_pointer` names by a JSON pointer. It is empty if nothing keys that.
pub(super) fn numbers(document: &Document, accessors: &mut Accessors, pointer: &str) -> Reading<Vec<f32>> {
    for animation in document.animations.as_array().into_iter().flatten() {
        for channel in animation["channels"].as_array().into_iter().flatten() {
            if channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"] == pointer
                && let Some(sampler) = index(&channel["sampler"])
            {
                let channel = read_channel(accessors, &animation["samplers"][sampler], "pointer")?;
                return Ok(ticks_of([&channel])?
                    .map(|tick| channel.at(tick as f32 / POSES_A_SECOND).x)
                    .collect());
            }
        }
    }
    Ok(Vec::new())
}

/// From time 0 to the last key.
fn ticks_of<'a>(channels: impl IntoIterator<Item = &'a Channel>) -> Reading<RangeInclusive<u32>> {
    let end = channels.into_iter().filter_map(|channel| channel.seconds.last().copied()).fold(0.0, f32::max);
    if end > MAX_SECONDS {
        return Err("its animation is over the limit of an hour".into());
    }
    Ok(0..=(end * POSES_A_SECOND).round() as u32)
}

/// The node, its parent, and so on.
fn lineage(document: &Document, node: usize) -> Reading<Vec<usize>> {
    let parent = |child: &usize| document.nodes.iter().position(|node| node.children.contains(child));
    let lineage: Vec<_> = std::iter::successors(Some(node), parent).take(MAX_DEPTH + 1).collect();
    if lineage.len() > MAX_DEPTH {
        return Err(format!("its animated node is over the limit of {MAX_DEPTH} nodes deep").into());
    }
    Ok(lineage)
}

fn read_channel(accessors: &mut Accessors, sampler: &serde_json::Value, path: &str) -> Reading<Channel> {
    let (Some(input), Some(output)) = (index(&sampler["input"]), index(&sampler["output"])) else {
        return Err("an animation's sampler has no input or no output".into());
    };
    let seconds = accessors.read::<1>(input)?.into_flattened();
    let values: Vec<Vec4> = match path {
        "rotation" => accessors.read::<4>(output)?.into_iter().map(Vec4::from).collect(),
        "pointer" => accessors.read::<1>(output)?.into_iter().map(|[number]| Vec4::splat(number)).collect(),
        _ => accessors.read::<3>(output)?.into_iter().map(|[x, y, z]| Vec4::new(x, y, z, 0.0)).collect(),
    };
    let interpolation = match sampler["interpolation"].as_str() {
        Some("STEP") => Interpolation::Step,
        Some("CUBICSPLINE") => Interpolation::Cubic,
        _ if path == "rotation" => Interpolation::Spherical,
        _ => Interpolation::Linear,
    };
    let values_a_key = if interpolation == Interpolation::Cubic { 3 } else { 1 };
    if seconds.is_empty() || values.len() != values_a_key * seconds.len() {
        return Err(format!("an animation has {} times for {} values", seconds.len(), values.len()).into());
    }
    if !seconds.is_sorted()
        || !seconds.iter().all(|it| it.is_finite())
        || !values.iter().all(|it| it.is_finite())
    {
        return Err("an animation's times are out of order, or its keys are not finite".into());
    }
    Ok(Channel { seconds, values, interpolation })
}
