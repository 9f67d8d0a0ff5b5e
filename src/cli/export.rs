//! `spume export`

use std::path::PathBuf;

use spume_runtime::tool::INDEX_FILE;

use super::arguments::{OneGraph, SnapshotFiles};
use super::{Outcome, report_written};
use crate::export::{self, Host};

#[derive(clap::Args)]
pub(super) struct Export {
    #[command(flatten)]
    graph: OneGraph,
    /// The folder to write into
    #[arg(short = 'o', value_name = "DIR")]
    folder: PathBuf,
    #[arg(long, value_enum, default_value = "generic", ignore_case = true)]
    target: Host,
    /// An output that can be queried, besides the waves that the picture draws (repeatable)
    #[arg(long = "output", value_name = "NODE.OUTPUT")]
    outputs: Vec<String>,
    #[command(flatten)]
    snapshots: SnapshotFiles,
    /// Replace or remove files that no export wrote, or that have been changed since
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self) -> Outcome {
        let project = self.graph.project();
        let library = project.library()?;
        let export = export::Export {
            graph: project.read(&library)?,
            library,
            folder: self.folder,
            host: self.target,
            outputs: self.outputs.iter().map(|output| output.as_str().into()).collect(),
            snapshots: self.snapshots.files,
            is_forced: self.force,
        };
        report_written(export.run()?, &export.folder.join(INDEX_FILE), "export")
    }
}
