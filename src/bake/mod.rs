//! Writes a graph's picture, or what its bake nodes ask for, with the files that one engine needs to play it.

mod check;
mod engines;
mod functions;
mod index;
mod job;
mod look;
mod maps;
mod particles;
mod picture;
mod seams;
mod usd;

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use engines::GameEngine;
pub(crate) use picture::{Area, Quality};

use crate::compile::plan::ResourceId;
use crate::compile::{Compiler, Exporter, Request};
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::{Staging, Written};
use crate::formats::bake_json::{BakeJson, Camera, ItemKind, Material, VERSION};
use crate::graph::{Graph, PortRef};
use crate::library::{Export, Library, scene_numbers};
use crate::ocean::{Ocean, Question, Source};
use crate::threads::require_wanted;

pub(crate) struct Bake {
    pub graph: Graph,
    pub library: Arc<Library>,
    pub engine: GameEngine,
    pub folder: PathBuf,
    /// With one, the picture is baked even if the graph has bake nodes.
    pub quality: Option<Quality>,
    /// Where the picture's patch lies, in place of where the graph's own places do.
    pub patch: Option<Area>,
    /// With any, only these fields are written, as code.
    pub functions: Vec<PortRef>,
    /// Only these frames are written, for a farm that splits the work.
    pub range: Option<Range<usize>>,
    /// Whether it may replace or remove files that no bake wrote, or that have been changed since.
    pub is_forced: bool,
    /// What runs may start from.
    pub snapshots: Vec<PathBuf>,
    pub is_cancelled: Arc<AtomicBool>,
}

impl Bake {
    pub fn new(graph: Graph, library: Arc<Library>, folder: PathBuf) -> Self {
        let engine = GameEngine::default();
        Self {
            graph,
            library,
            engine,
            folder,
            quality: None,
            patch: None,
            functions: Vec::new(),
            range: None,
            is_forced: false,
            snapshots: Vec::new(),
            is_cancelled: Arc::default(),
        }
    }

    /// `progress` is told the share that is done.
    pub fn run(&self, progress: &mut dyn FnMut(f64)) -> Result<Written> {
        let mut compiler = Compiler::new(self.library.clone());
        let exporters = compiler.exporters(&self.graph)?;
        if !self.functions.is_empty() {
            return functions::bake(self, &mut compiler);
        }
        check::check_exports(&mut compiler, &self.graph, &exporters)?;
        let asks_for_picture = self.quality.is_some() || self.patch.is_some();
        let has_nothing_else =
            !exporters.iter().any(Exporter::is_job) && picture::material_of(self, &exporters).is_some();
        match self.engine {
            GameEngine::Usd if asks_for_picture => Err(Diagnostic::new(
                "a USD stage has meshes and no maps, so it takes no --quality or --patch",
            )
            .into()),
            GameEngine::Usd => usd::bake(self, &exporters, compiler.drawn(&self.graph)?, progress),
            _ if asks_for_picture || has_nothing_else => Ok(self.run_picture(progress)?.0),
            _ => self.run_nodes(&exporters, progress),
        }
    }

    /// Bakes the picture, whatever bake nodes there are. Also gives a graph that shows it as an engine will.
    pub fn run_picture(&self, progress: &mut dyn FnMut(f64)) -> Result<(Written, Graph)> {
        let mut compiler = Compiler::new(self.library.clone());
        let exporters = compiler.exporters(&self.graph)?;
        let material = picture::material_of(self, &exporters).ok_or_else(|| {
            Diagnostic::new("no material of the graph's own draws its picture, so there is none to bake")
                .help("show a Material or a Toon Material that is not inside a group")
        })?;
        picture::bake(self, material, &mut compiler, progress)
    }

    fn run_nodes(&self, exporters: &[Exporter], progress: &mut dyn FnMut(f64)) -> Result<Written> {
        let mut jobs = job::plan_jobs(self, exporters)?;
        let raw_bytes = jobs.iter().map(|job| job.raw_bytes(self)).sum();
        let staging = Staging::begin(&self.folder, &index::INDEX, raw_bytes, self.is_forced)?;

        // What is quick comes first, so that every file's name is known, and can be refused, before the long work.
        let mut ocean = self.ocean(self.graph.clone());
        let mut json = self.description(&jobs, look::bake(self, exporters, &mut ocean, &staging)?);
        for (name, text) in self.engine.files(&json, &self.folder) {
            staging.write(&name, |sink| sink.write_all(text.as_bytes()))?;
            json.files.push(name);
        }
        let left_out: HashSet<_> = jobs.iter().flat_map(|job| job.files_left_out(self)).collect();
        let conflicts = staging.conflicts(&json.files, |name| !left_out.contains(name))?;
        if !conflicts.is_empty() {
            return Ok(Written::Refused(conflicts));
        }

        self.reset(&mut ocean)?;
        let has_waves = jobs.iter().any(|job| job.item.kind == ItemKind::Waves);
        let material = picture::material_of(self, exporters).filter(|_| has_waves);
        let mut warnings =
            material.map(|material| look::losses(self, material, exporters)).unwrap_or_default();
        let count = jobs.len() as f64;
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
            warnings.extend(
                own.chain(ocean.warnings()?)
                    .filter(|warning| !warnings.contains(warning))
                    .collect::<Vec<_>>(),
            );
        }
        // They now have their ranges and their channels.
        json.items = jobs.into_iter().map(|job| job.item).collect();
        self.commit(staging, json, warnings)
    }

    fn commit(&self, staging: Staging, json: BakeJson, warnings: Vec<Diagnostic>) -> Result<Written> {
        require_wanted(&self.is_cancelled)?;
        let files = json.files.clone();
        let conflicts =
            staging.commit(&files, |hashes| Ok(index::sealed(BakeJson { hashes: Some(hashes), ..json })?))?;
        Ok(if conflicts.is_empty() { Written::Done(warnings) } else { Written::Refused(conflicts) })
    }

    /// Its `files` are those of the maps and the material.
    fn description(&self, jobs: &[job::Job], material: Option<Material>) -> BakeJson {
        let axes = self.engine.axes();
        let place = |name: &str| (axes.matrix() * glam::Vec3::from_slice(&self.scene(name))).to_array();
        let maps = jobs.iter().flat_map(|job| &job.item.maps).flat_map(|map| map.files.clone());
        BakeJson {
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
            items: jobs.iter().map(|job| job.item.clone()).collect(),
            files: maps.chain(material.iter().flat_map(|it| it.textures.values().cloned())).collect(),
            hashes: None,
            picture: None,
            material,
            axes,
        }
    }

    fn scene(&self, name: &str) -> [f32; 4] {
        scene_numbers(&self.graph, name)
    }

    fn ocean(&self, graph: Graph) -> Ocean {
        let mut ocean = Ocean::new(graph, self.library.clone());
        ocean.is_cancelled = self.is_cancelled.clone();
        ocean
    }

    /// Puts the graph back, after a copy of it has been run for something else.
    fn reset(&self, ocean: &mut Ocean) -> Result<()> {
        ocean.replace(Source::graph(self.graph.clone(), self.library.clone()));
        ocean.use_snapshots(&self.snapshots)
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
    let request = |&name: &&str| Request::Resource(ResourceId { node: node.clone(), name: name.into() });
    let question = Question::at(focus, names.iter().map(request));
    let engine = ocean.run_to(&question, seconds, &mut |_, _| {})?;
    question
        .requests
        .iter()
        .map(|request| Ok(bytemuck::pod_collect_to_vec(&engine.read(request, seconds)?)))
        .collect()
}
