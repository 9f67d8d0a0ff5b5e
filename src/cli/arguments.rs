//! Arguments that several commands share.

use std::path::{Path, PathBuf};

use crate::compile::LIMITS;
use crate::project::Project;

#[derive(clap::Args)]
pub(super) struct Sources {
    /// Look for nodes, shaders and graphs in this folder first (repeatable)
    #[arg(long = "library", value_name = "DIR")]
    libraries: Vec<PathBuf>,
    /// Set an input (sea.wind_speed=15) or a scene setting (sea_level=2) (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

impl Sources {
    pub fn project(&self, graph: &Path) -> Project {
        Project::new(graph, self.libraries.clone(), self.settings.clone())
    }
}

#[derive(clap::Args)]
pub(super) struct OneGraph {
    /// A graph file, or the name of a shipped graph
    graph: PathBuf,
    #[command(flatten)]
    sources: Sources,
}

impl OneGraph {
    pub fn project(&self) -> Project {
        self.sources.project(&self.graph)
    }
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
