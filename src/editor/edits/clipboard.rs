//! Nodes that come from outside the canvas: as text, or as a dropped file.

use std::collections::BTreeSet;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Source};
use crate::files::{absolute, extension_of};
use crate::graph::{Graph, Value};
use crate::library::{Library, Manifest};
use crate::project::{path_in, with_paths};

/// The text is a graph file whose paths hold from anywhere.
pub(in crate::editor) fn copy(graph: &Graph, library: &Library, names: &BTreeSet<String>) -> String {
    let whole = |file: &Path| Some(absolute(&graph.folder.join(file)).display().to_string());
    with_paths(&graph.fragment(names), library, whole).to_string()
}

pub(in crate::editor) fn paste(
    graph: &mut Graph,
    library: &Library,
    text: &str,
    at: [f32; 2],
) -> Result<BTreeSet<String>, Diagnostic> {
    let mut fragment = Graph::parse(&Source::new("(clipboard)", text))
        .map_err(|diagnostic| diagnostic.about("the clipboard holds no graph"))?;
    fragment.place_missing_nodes(crate::editor::canvas::footprint(&fragment, library));
    let fragment = with_paths(&fragment, library, |file| file.is_absolute().then(|| path_in(graph, file)));
    Ok(graph.merge(fragment, at).into_values().collect())
}

pub(in crate::editor) fn input_that_opens(manifest: &Manifest, file: &Path) -> Option<String> {
    let extension = extension_of(file);
    Some(manifest.inputs.iter().find(|input| input.opens.contains(&extension))?.name.clone())
}

/// Adds the node that opens such files.
pub(in crate::editor) fn add_file(
    graph: &mut Graph,
    library: &Library,
    file: &Path,
    at: [f32; 2],
) -> Result<String, Diagnostic> {
    let openers = library.manifests().filter_map(|manifest| {
        let input = input_that_opens(&manifest, file)?;
        Some((manifest, input))
    });
    // A copy of a built-in opens the same files.
    let opener = openers.min_by_key(|(manifest, _)| !library.is_built_in(manifest));
    let (manifest, input) =
        opener.ok_or_else(|| Diagnostic::new(format!("no node opens {}", file.display())))?;
    let name = graph.add_node(&manifest.kind, at);
    graph.set_value(&name, &input, Value::Text(path_in(graph, file)));
    let stem = graph.free_name(&file.file_stem().unwrap_or_default().to_string_lossy());
    graph.rename_node(&name, &stem).map(|()| stem)
}
