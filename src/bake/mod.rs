//! Writes what a graph's bake nodes ask for, in one engine's axes and with the files that it needs.

mod engines;
mod folder;
mod job;
mod look;
mod maps;
mod particles;
mod seams;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use engines::GameEngine;

use crate::compile::plan::ResourceId;
use crate::compile::{Compiler, Target};
use crate::fault::{Fault, Result};
use crate::formats::bake_json::{BakeJson, Camera, VERSION};
use crate::graph::Graph;
use crate::library::{Export, Library, scene_numbers};
use crate::ocean::Ocean;
use folder::Staging;

pub(crate) struct Bake {
    pub graph: Graph,
    pub library: Arc<Library>,
    pub engine: GameEngine,
    pub folder: PathBuf,
    /// Only these frames are written, for a farm that splits the work.
    pub range: Option<Range<usize>>,
    pub is_cancelled: Arc<AtomicBool>,
}

impl Bake {
    /// `progress` is told the share that is done. Returns what the artist should know of what was lost.
    pub fn run(&self, progress: &mut dyn FnMut(f64)) -> Result<Vec<Fault>> {
        let exporters = Compiler::new(self.library.clone()).exporters(&self.graph)?;
        let mut jobs = job::plan_jobs(self, &exporters)?;
        let staging = Staging::begin(&self.folder, jobs.iter().map(|job| job.raw_bytes(self)).sum())?;

        let (mut ocean, mut remarks, count) = (self.ocean(self.graph.clone()), Vec::new(), jobs.len() as f64);
        for (done, job) in jobs.iter_mut().enumerate() {
            let progress = &mut |share: f64| progress((done as f64 + share) / count);
            ocean.restart(0.0);
            match &job.exporter.manifest.export {
                Some(Export::List { output }) => {
                    particles::bake(self, job, output, &mut ocean, &staging, progress)?
                }
                _ => maps::bake(self, job, &mut ocean, &staging, progress)?,
            }
            let own = job.losses.drain(..).map(|loss| loss.about_node(&job.exporter.name));
            remarks.extend(
                own.chain(ocean.remarks()?).filter(|remark| !remarks.contains(remark)).collect::<Vec<_>>(),
            );
        }
        let axes = self.engine.axes();
        let place = |name: &str| (axes.matrix() * glam::Vec3::from_slice(&self.scene(name))).to_array();
        let mut json = BakeJson {
            version: VERSION,
            target: self.engine.name(),
            units: if axes.units_a_metre() == 1.0 { "m" } else { "cm" }.into(),
            tile_size: self.scene("tile_size")[0] * axes.units_a_metre(),
            loop_seconds: self.scene("loop_seconds")[0],
            sea_level: self.scene("sea_level")[0] * axes.units_a_metre(),
            camera: Camera {
                position: place("camera_position"),
                target: place("camera_target"),
                fov: self.scene("camera_fov")[0],
                exposure: self.scene("exposure")[0],
            },
            material: look::bake(self, &exporters, &mut ocean, &staging)?,
            items: jobs.into_iter().map(|job| job.item).collect(),
            files: Vec::new(),
            axes,
        };
        let maps = json.items.iter().flat_map(|item| &item.maps).flat_map(|map| map.files.clone());
        json.files = maps.chain(json.material.iter().flat_map(|it| it.textures.values().cloned())).collect();
        for (name, text) in self.engine.files(&json) {
            staging.write(&name, |sink| sink.write_all(text.as_bytes()))?;
            json.files.push(name);
        }
        staging.commit(&json)?;
        Ok(remarks)
    }

    fn scene(&self, name: &str) -> [f32; 4] {
        scene_numbers(&self.graph, name)
    }

    fn ocean(&self, graph: Graph) -> Ocean {
        let mut ocean = Ocean::new(graph, self.library.clone());
        ocean.is_cancelled = self.is_cancelled.clone();
        ocean
    }

    fn writes(&self, frame: usize) -> bool {
        self.range.as_ref().is_none_or(|range| range.contains(&frame))
    }
}

/// Some of a node's textures and buffers at a time, as floats.
fn read(
    ocean: &mut Ocean,
    node: &Arc<str>,
    names: &[&str],
    focus: [f32; 2],
    seconds: f64,
) -> Result<Vec<Vec<f32>>> {
    let ids: Vec<_> =
        names.iter().map(|&name| ResourceId { node: node.clone(), name: name.into() }).collect();
    let engine = ocean.run_to(Target::Resources { ids: ids.clone(), focus }, seconds, &mut |_, _| {})?;
    ids.iter().map(|id| Ok(bytemuck::pod_collect_to_vec(&engine.resource(id, seconds)?))).collect()
}
