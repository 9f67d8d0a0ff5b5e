//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use spume_runtime::Export;
use spume_runtime::tool::INDEX_FILE;

use crate::compile::LIMITS;
use crate::diagnostic::{Diagnostic, Error};
use crate::files::folder_of;
use crate::graph::Tier;
use crate::library::Library;
use crate::ocean::Source;
use crate::project::Project;

#[derive(clap::Args)]
pub(super) struct Sources {
    /// Look for nodes, shaders and graphs in this folder first (repeatable)
    #[arg(long = "library", value_name = "DIR")]
    pub libraries: Vec<PathBuf>,
    /// Set an input (sea.wind_speed=15) or a scene setting (sea_level=2) (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
    /// Apply the graph's own values for a slower machine
    #[arg(long, value_enum, default_value_t)]
    pub tier: Tier,
}

impl Sources {
    pub fn project(&self, graph: &Path) -> Project {
        Project::new(graph, self.libraries.clone(), self.settings.clone()).at_tier(self.tier)
    }
}

#[derive(clap::Args)]
pub(super) struct OneGraph {
    /// A graph file, or the name of a shipped graph
    pub graph: PathBuf,
    #[command(flatten)]
    pub sources: Sources,
}

impl OneGraph {
    pub fn project(&self) -> Project {
        self.sources.project(&self.graph)
    }
}

#[derive(clap::Args)]
pub(super) struct GraphOrExport {
    /// A graph file, the name of a shipped graph, or an export's folder
    graph: PathBuf,
    #[command(flatten)]
    sources: Sources,
}

impl GraphOrExport {
    pub fn library(&self) -> Result<Arc<Library>, Diagnostic> {
        self.sources.project(&self.graph).library()
    }

    /// The library is told of the files, so that it can watch them.
    pub fn read(&self, library: &Arc<Library>) -> Result<Source, Error> {
        let Some(folder) = self.export_folder(library) else {
            return Ok(Source::graph(self.sources.project(&self.graph).read(library)?, library.clone()));
        };
        if self.sources.tier != Tier::High {
            return Err(Diagnostic::new("an export has one tier")
                .help("give `--tier` to `spume export`")
                .into());
        }
        drop(library.read_file(&folder.join(INDEX_FILE)));
        let export = Export::open(folder).map_err(|error| Diagnostic::from(error).about(folder.display()))?;
        Ok(Source::Export { export, settings: self.sources.settings.clone() })
    }

    fn export_folder(&self, library: &Library) -> Option<&Path> {
        if self.graph.ends_with(INDEX_FILE) {
            return Some(folder_of(&self.graph));
        }
        // A folder of frames may well have a shipped graph's name.
        let is_shipped = || library.graph(&self.graph.display().to_string()).is_some();
        (self.graph.join(INDEX_FILE).exists() || (self.graph.is_dir() && !is_shipped()))
            .then_some(&self.graph)
    }
}

#[derive(clap::Args)]
pub(super) struct SnapshotFiles {
    /// Start from the latest of these that is not after the time wanted (repeatable)
    #[arg(long = "snapshot", value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum TextOrJson {
    Text,
    Json,
}

fn setting(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as sea.wind_speed=15")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub(super) fn finite(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|&number: &f64| (number as f32).is_finite());
    number.ok_or_else(|| format!("`{text}` is not a finite number"))
}

pub(super) fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let numbers: Vec<f64> = text.split(',').map(finite).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("expected {N} numbers with commas between them"))
}

pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    match sides {
        Some(sides) if sides.iter().all(|side| (1..=LIMITS.texture_side).contains(side)) => Ok(sides),
        Some(_) => Err(format!("each side must be from 1 to the limit of {}", LIMITS.texture_side)),
        None => Err("expected WIDTHxHEIGHT, such as 1920x1080".into()),
    }
}
