//! Paintings on disk: each is a PNG beside its graph, named after the graph and its node.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::files::{resolved, write_atomically};
use crate::formats::picture::{Picture, ReadOptions};
use crate::graph::{Graph, Painting, Value, free_name};
use crate::library::{Library, Setting, file_from};
use crate::text::as_file_name;

/// An input that `is_painted`, and what it holds.
pub(crate) struct Painted {
    pub node: String,
    pub input: String,
    pub setting: Setting,
}

impl Painted {
    /// Where it is kept, unless it is in the graph or there is none yet.
    pub fn file(&self, graph: &Graph) -> Option<PathBuf> {
        match &self.setting {
            Setting::Path(path) if !path.is_empty() => Some(file_from(&graph.folder, Path::new(path))),
            _ => None,
        }
    }
}

pub(crate) fn painted_inputs(graph: &Graph, library: &Library) -> Vec<Painted> {
    let mut painted = Vec::new();
    for (name, node) in &graph.nodes {
        let Some(manifest) = library.manifest_of(graph, name) else { continue };
        painted.extend(manifest.inputs.iter().filter(|input| input.is_painted).map(|input| Painted {
            node: name.clone(),
            input: input.name.clone(),
            setting: input.setting_in(&node.values),
        }));
    }
    painted
}

/// Any image may be painted on.
pub(crate) fn read(file: &Path) -> Result<Arc<Painting>, Diagnostic> {
    let picture = Picture::read(file, &ReadOptions::default())?;
    let texel = |index| {
        let [red, green, blue, _] =
            picture.pixel(index).map(|share| (share * f32::from(u16::MAX)).round() as u16);
        [red, green, blue]
    };
    let painting =
        Painting::of(picture.size, texel).map_err(|cause| Diagnostic::new(cause).about(file.display()));
    painting.map(Arc::new)
}

fn is_ours(file: &Path) -> bool {
    File::open(file).is_ok_and(|file| Painting::is_our_png(BufReader::new(file)))
}

/// Writes the graph's paintings beside the file that it is about to be saved as, and has it name them.
///
/// One that is on disk under another graph's name is copied, so that painting one graph never changes another.
pub(super) fn save(graph: &mut Graph, library: &Library, graph_file: &Path) -> Result<(), Diagnostic> {
    let stem = format!("{}.", graph_file.file_stem().unwrap_or_default().to_string_lossy());
    let (folder, inputs) = (graph.folder.clone(), painted_inputs(graph, library));
    let is_beside = |file: &Path| {
        file.file_name().is_some_and(|name| {
            name.to_string_lossy().starts_with(&stem) && resolved(file) == resolved(&folder.join(name))
        })
    };
    let mut taken: Vec<_> =
        inputs.iter().filter_map(|it| it.file(graph)).map(|file| resolved(&file)).collect();
    for painted in inputs {
        let painting = match (&painted.setting, painted.file(graph)) {
            (Setting::Painting(painting), _) => painting.clone(),
            (_, Some(file)) if is_ours(&file) && !is_beside(&file) => read(&file)?,
            _ => continue,
        };
        let name_of = |node: &str| format!("{stem}{node}.png");
        let name = name_of(&free_name(&as_file_name(&painted.node), |node| {
            let file = folder.join(name_of(node));
            taken.contains(&resolved(&file)) || (file.exists() && !is_ours(&file))
        }));
        write_atomically(&folder.join(&name), |sink| painting.write_png(sink))?;
        taken.push(resolved(&folder.join(&name)));
        graph.set_value(&painted.node, &painted.input, Value::Text(name));
    }
    Ok(())
}
