//! Writes a graph as a folder that a player runs with no compiler: `spume.json`, its shaders and its data.
//!
//! The same graph gives the same bytes, on any machine. Nothing here needs a GPU.

mod compact;
mod godot;
mod players;
mod spirv;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use spume_runtime::plan::{self as played, Command};
use spume_runtime::tool::{
    Data, INDEX_FILE, Index, MAX_TEXT_BYTES, VERSION, data_file, hash_of, hash_of_index,
};
use spume_runtime::{ParameterKind, Player, Snapshot};

use crate::compile::{Compiler, Lowered, Plan, Request, Target};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::folder::{IndexFormat, Staging, Written};
use crate::graph::{Graph, PortRef, Value};
use crate::library::{Input, Library, PortType, Setting};
use crate::text::megabytes;

/// A player holds all of an export's data in memory.
const MAX_DATA_BYTES: u64 = 4 << 30;
const START_FILE: &str = "start.snapshot";

const INDEX: IndexFormat = IndexFormat {
    file_name: INDEX_FILE,
    noun: "export",
    participle: "exported",
    read_hashes: |path| {
        let hashes = std::fs::read_to_string(path).ok().and_then(|text| hashes_in(&text));
        hashes.into_iter().flatten().map(|(name, hash)| (name, Some(hash))).collect()
    },
    own_hash: |text| own_hash(text, INDEX_FILE),
};

fn own_hash(text: &str, file_name: &str) -> Option<String> {
    Some(hash_of_index(text, hashes_in(text)?.get(file_name)?))
}

/// Every version of `spume.json` lists its files so.
fn hashes_in(text: &str) -> Option<BTreeMap<String, String>> {
    #[derive(serde::Deserialize)]
    struct Listing {
        hashes: BTreeMap<String, String>,
    }
    serde_json::from_str::<Listing>(text.trim_start_matches('\u{feff}')).ok().map(|listing| listing.hashes)
}

/// What will play an export.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Host {
    /// `spume-runtime`, and Spume's own commands
    #[default]
    Generic,
    /// Godot 4: also an addon, and a project if the folder is not in one
    Godot,
    /// A browser: also a page and its scripts, and held to WebGPU's default limits
    Web,
}

pub(crate) struct Export {
    pub graph: Graph,
    pub library: Arc<Library>,
    pub folder: PathBuf,
    pub host: Host,
    /// What can be queried, besides the waves that the picture draws.
    pub outputs: Vec<PortRef>,
    /// It starts warm from the latest of these.
    pub snapshots: Vec<PathBuf>,
    /// Whether it may replace or remove files that no export wrote, or that have been changed since.
    pub is_forced: bool,
}

impl Export {
    pub fn run(&self) -> Result<Written> {
        let mut compiler = Compiler::new(self.library.clone());
        let requests = compiler.export_requests(&self.graph, &self.outputs)?;
        let plan = compiler.compile(&self.graph, &Target { requests, viewport: Target::FULL_HD })?;
        if plan.outputs.is_empty() {
            let help = "add a Material node, or name an output with `--output`";
            return Err(Diagnostic::new("the graph has nothing to export").help(help).into());
        }
        if self.host == Host::Web {
            plan.check_for_web()?;
        }
        let mut lowered = with_workgroup_sizes(&plan)?;
        for parameter in &mut lowered.plan.parameters {
            parameter.doc = with_plain_endings(&parameter.doc);
        }
        let graph_key = graph_key(&mut compiler, &self.graph)?;
        let start = self.start(&lowered.plan, &graph_key)?;

        let staging =
            Staging::begin(&self.folder, &INDEX, data_bytes(&plan, &lowered.plan)?, self.is_forced)?;
        let files = self.stage(&staging, &plan, &lowered, start.as_ref())?;
        if self.host == Host::Godot {
            let project = godot::Project::stage(&self.folder, &self.library, self.is_forced)?;
            let mut conflicts = [staging.conflicts(&files, |_| true)?, project.conflicts()?].concat();
            if conflicts.is_empty() {
                conflicts = project.commit()?;
            } else {
                project.abandon();
            }
            if !conflicts.is_empty() {
                return Ok(Written::Refused(conflicts));
            }
        }
        let index = Index {
            version: VERSION,
            target: format!("{:?}", self.host).to_lowercase(),
            release: env!("CARGO_PKG_VERSION").into(),
            title: with_plain_endings(&self.graph.about.title),
            doc: with_plain_endings(&self.graph.about.doc),
            graph_key,
            folder: self.data_folder().into(),
            start: start.map(|_| START_FILE.to_owned()),
            hashes: BTreeMap::new(),
            plan: Arc::new(lowered.plan),
        };
        let conflicts = staging.commit(&files, |hashes| sealed(index, hashes))?;
        let _only_if_empty = std::fs::remove_dir(self.folder.join(godot::DATA_FOLDER));
        Ok(if conflicts.is_empty() { Written::Done(plan.warnings) } else { Written::Refused(conflicts) })
    }

    fn data_folder(&self) -> &'static str {
        if self.host == Host::Godot { godot::DATA_FOLDER } else { "" }
    }

    /// Writes all but the index, and returns the files' paths in the folder.
    fn stage(
        &self,
        staging: &Staging,
        plan: &Plan,
        lowered: &Lowered,
        start: Option<&Snapshot>,
    ) -> Result<Vec<String>> {
        let mut files = Vec::new();
        let mut write = |name: &str, bytes: &[u8]| {
            let path = [self.data_folder(), name].concat();
            staging.write(&path, |sink| sink.write_all(bytes)).map(|()| files.push(path))
        };
        for (described, shader) in lowered.plan.shaders.iter().zip(&lowered.shaders) {
            let text = with_plain_endings(&shader.text);
            let text = if self.host == Host::Web { compact::compact(&text)? } else { text };
            write(&described.file, text.as_bytes())?;
        }
        for (resource, frame) in data_frames(&lowered.plan) {
            write(&data_file(resource, frame), &plan.bytes(resource, frame)?)?;
        }
        if let Some(snapshot) = start {
            write(START_FILE, snapshot.as_bytes())?;
        }
        match self.host {
            Host::Generic => {}
            Host::Godot => {
                let shaders = lowered.shaders.par_iter().zip(&lowered.plan.shaders);
                let stages = shaders.map(|(shader, described)| spirv::stages(shader, &described.file));
                for (name, bytes) in stages.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
                    write(&name, &bytes)?;
                }
            }
            Host::Web => {
                for (name, text) in players::files_in(&self.library, "web")? {
                    write(&name, text.as_bytes())?;
                }
            }
        }
        Ok(files)
    }

    fn start(&self, plan: &played::Plan, graph_key: &str) -> Result<Option<Snapshot>> {
        let mut snapshots = Vec::new();
        for file in &self.snapshots {
            let snapshot = read_snapshot(file, graph_key)?;
            if snapshot.header.parameters != plan.initial_values()? {
                let cause = "it was taken with other values of the graph's inputs".into();
                return Err(Diagnostic::from(spume_runtime::Error::Snapshot(cause))
                    .about(file.display())
                    .into());
            }
            snapshots.push(snapshot);
        }
        Ok(snapshots.into_iter().max_by_key(|snapshot| snapshot.header.tick))
    }
}

/// A graph or a node may have been checked out with either line ending.
fn with_plain_endings(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// Also puts every shader through naga.
fn with_workgroup_sizes(plan: &Plan) -> Result<Lowered> {
    let mut lowered = plan.lower();
    let shader_of = |pass: usize| lowered.plan.program_of(pass).map(|program| program.shader);
    let passes: Vec<_> = (0..plan.passes.len()).filter_map(|pass| Some((shader_of(pass)?, pass))).collect();
    let first_passes: BTreeMap<_, _> = passes.iter().rev().copied().collect();
    let sizes: Vec<_> =
        first_passes.par_iter().map(|(_, &pass)| plan.passes[pass].validate(plan.screen())).collect();
    Error::unless_empty(sizes.iter().filter_map(|size| size.clone().err()).collect())?;
    for (shader, size) in lowered.plan.shaders.iter_mut().zip(sizes) {
        shader.workgroup_size = size?;
    }
    for (shader, pass) in passes {
        plan.passes[pass].check_workgroups(lowered.plan.shaders[shader].workgroup_size, plan.screen())?;
    }
    Ok(lowered)
}

/// Each resource that is loaded from a file, with each of its frames.
fn data_frames(plan: &played::Plan) -> impl Iterator<Item = (usize, u32)> {
    plan.passes.iter().flat_map(|pass| {
        let (resource, count) = match pass.command {
            Command::Load { resource, frames } => (resource, frames.map_or(1, |frames| frames.count)),
            _ => (0, 0),
        };
        (0..count).map(move |frame| (resource, frame))
    })
}

/// The most that the data can come to.
fn data_bytes(plan: &Plan, played: &played::Plan) -> Result<u64, Diagnostic> {
    let mut by_node = BTreeMap::<&str, u64>::new();
    for (resource, _) in data_frames(played) {
        let resource = &played.resources[resource];
        *by_node.entry(&resource.node).or_default() += resource.storage.shape(plan.screen()).bytes();
    }
    let total = by_node.values().sum();
    match by_node.into_iter().max_by_key(|&(_, bytes)| bytes) {
        Some((node, bytes)) if total > MAX_DATA_BYTES => {
            let message = format!(
                "its files come to {}, and an export's are limited to {} GiB",
                megabytes(bytes),
                MAX_DATA_BYTES >> 30
            );
            Err(Diagnostic::new(message).about_node(node))
        }
        _ => Ok(total),
    }
}

/// The text of a file that lists its own hash among those of others. `write` gives its JSON for some hashes.
fn seal(
    mut hashes: BTreeMap<String, String>,
    file_name: &str,
    mut write: impl FnMut(BTreeMap<String, String>) -> serde_json::Result<String>,
) -> io::Result<String> {
    hashes.insert(file_name.into(), String::new());
    let own = hash_of_index(&write(hashes.clone())?, "");
    hashes.insert(file_name.into(), own);
    Ok(write(hashes)? + "\n")
}

/// The text of a `spume.json`.
fn sealed(mut index: Index, hashes: BTreeMap<String, String>) -> io::Result<String> {
    let text = seal(hashes, INDEX_FILE, |hashes| {
        index.hashes = hashes;
        serde_json::to_string(&index)
    })?;
    if text.len() > MAX_TEXT_BYTES {
        return Err(io::Error::other(format!("it would be over the limit of {} MiB", MAX_TEXT_BYTES >> 20)));
    }
    // A formula can be nested more deeply than a reader will go.
    serde_json::from_str::<Index>(&text)?;
    Ok(text)
}

/// Tells one graph's snapshots from another's. It covers all that any state depends on but the values of parameters,
/// which a snapshot holds itself.
pub(crate) fn graph_key(compiler: &mut Compiler, graph: &Graph) -> Result<String> {
    let plan =
        compiler.compile(graph, &Target { requests: vec![Request::State], viewport: Target::FULL_HD })?;
    let Lowered { plan: mut played, shaders } = plan.lower();
    let mut hashes: Vec<_> = shaders.iter().map(|shader| hash_of(shader.text.as_bytes(), true)).collect();
    for (resource, frame) in data_frames(&played) {
        hashes.push(hash_of(&plan.bytes(resource, frame)?, false));
    }
    let names: Vec<_> = played.parameters.drain(..).map(|parameter| parameter.name).collect();
    let described =
        serde_json::to_vec(&(played, names, hashes)).map_err(|cause| Diagnostic::new(cause.to_string()))?;
    Ok(hash_of(&described, false))
}

/// It must be this release's, and of the graph with this key.
pub(crate) fn read_snapshot(file: &Path, graph_key: &str) -> Result<Snapshot, Diagnostic> {
    let bytes = std::fs::read(file)
        .map_err(|cause| Diagnostic::new(format!("cannot read {}: {cause}", file.display())))?;
    let snapshot =
        Snapshot::from_bytes(bytes).and_then(|snapshot| snapshot.header.check(graph_key).map(|()| snapshot));
    snapshot.map_err(|error| Diagnostic::from(error).about(file.display()))
}

/// Sets one of an export's parameters from the text of `--set`.
pub(crate) fn set_parameter(player: &mut Player, name: &str, text: &str) -> Result<(), Diagnostic> {
    let parameters = player.parameters();
    let Some(parameter) = parameters.iter().find(|it| it.name == name || it.alias.as_deref() == Some(name))
    else {
        let unknown = Diagnostic::new(format!("the export has no parameter `{name}`"))
            .help("an input that is static or wired can only be changed in the graph");
        return Err(unknown.suggest(name, parameters.iter().map(|parameter| &parameter.name)));
    };
    let port_type = match parameter.kind {
        ParameterKind::Int => PortType::Int,
        ParameterKind::Bool => PortType::Bool,
        vector => PortType::VECTORS[vector.width() - 1].clone(),
    };
    let setting = Input { port_type, ..Input::default() }.accept(&Value::from_argument(text));
    let numbers = match setting.map_err(|diagnostic| diagnostic.about(format_args!("parameter `{name}`")))? {
        Setting::Numbers(numbers) => numbers.into_iter().map(crate::graph::decimal).collect(),
        other => vec![other.scalar().unwrap_or_default()],
    };
    Ok(player.set(name, numbers.as_slice())?)
}
