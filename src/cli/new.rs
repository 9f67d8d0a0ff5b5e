//! `spume new`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::arguments::Sources;
use super::{Failure, Outcome, print, say};
use crate::diagnostic::Diagnostic;
use crate::files::{extension_of, refuse_to_replace};
use crate::library::Library;
use crate::project;

#[derive(clap::Subcommand)]
pub(super) enum New {
    /// Write a working graph
    Graph {
        /// The .ron file to write
        file: PathBuf,
        /// The graph to copy: a file, or the name of a shipped graph
        #[arg(long, value_name = "GRAPH", default_value = crate::library::USUAL_GRAPH)]
        from: PathBuf,
        #[command(flatten)]
        sources: Sources,
    },
    /// Write a working node: its manifest in nodes/ and its WGSL in shaders/
    Node {
        /// The new kind's name
        kind: String,
        /// The kind to copy
        #[arg(long, value_name = "KIND", default_value = "fade")]
        from: String,
        /// The library to write into
        #[arg(long, value_name = "DIR", default_value = ".")]
        into: PathBuf,
        /// Look for the kind to copy in this folder first (repeatable)
        #[arg(long = "library", value_name = "DIR")]
        libraries: Vec<PathBuf>,
    },
}

impl New {
    pub fn run(self) -> Outcome {
        match self {
            Self::Graph { mut file, from, sources } => {
                if extension_of(&file) != "ron" {
                    file.add_extension("ron");
                }
                let source = sources.project(&from);
                let library = source.library()?;
                refuse_to_replace(&file)?;
                let graph = source.read(&library)?;
                project::save(&graph, &library, &file)?;
                let there = sources.project(&file).library()?;
                let kinds: BTreeSet<_> = graph.nodes.values().map(|node| &node.kind).collect();
                for kind in kinds.into_iter().filter(|kind| there.manifest(kind).is_err()) {
                    let warning = Diagnostic::warning(format!(
                        "the kind `{kind}` is not found from {}",
                        file.display()
                    ));
                    say(warning.help("put its library beside the copy, or name that with `--library`"));
                }
                print(file.display())
            }
            Self::Node { kind, from, into, mut libraries } => {
                libraries.extend(into.is_dir().then(|| into.clone()));
                let library = Library::new(&libraries, Some(Path::new("graph.ron")))?;
                let kind =
                    Library::new_kind(&kind).map_err(|diagnostic| Failure::Usage(diagnostic.message))?;
                let files = project::copy_kind(&library, &*library.manifest(&from)?, &kind, &into, false)?;
                files.iter().try_for_each(|file| print(file.display()))
            }
        }
    }
}
