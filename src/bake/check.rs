//! All that a bake would refuse in a graph, found with no GPU.

use super::{Bake, job};
use crate::compile::plan::{ResourceId, Shape, Texture};
use crate::compile::{Compiler, Exporter};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::graph::Graph;
use crate::library::Export;
use crate::library::passes::Format;

impl Bake {
    /// Returns warnings. A graph need not have a bake node.
    pub fn check(&self, compiler: &mut Compiler) -> Result<Vec<Diagnostic>> {
        let exporters = compiler.exporters(&self.graph)?;
        check_exports(compiler, &self.graph, &exporters)?;
        if !exporters.iter().any(Exporter::is_job) {
            return Ok(Vec::new());
        }
        let jobs = job::plan_jobs(self, &exporters)?;
        Ok(jobs.iter().filter_map(|job| Some(job.reserved_name()?.about_node(&job.exporter.name))).collect())
    }
}

/// Holds each manifest's `export` against what its node really makes.
pub(super) fn check_exports(compiler: &mut Compiler, graph: &Graph, exporters: &[Exporter]) -> Result<()> {
    let errors = exporters.iter().filter_map(|exporter| check_export(compiler, graph, exporter).err());
    Error::unless_empty(errors.flat_map(|error| error.diagnostics).collect())
}

fn check_export(compiler: &mut Compiler, graph: &Graph, exporter: &Exporter) -> Result<()> {
    let refuse = |word: &str, what: &str| {
        let diagnostic =
            Diagnostic::new(format!("`{word}` is exported, but {what}")).about_node(&exporter.name);
        Err(exporter.manifest.locate(word, diagnostic).into())
    };
    let (Some(export), Some(target)) = (&exporter.manifest.export, exporter.bake_target()) else {
        return Ok(());
    };
    let (textures, buffer, side) = match export {
        Export::List { output } if exporter.manifest.output(output).is_none() => {
            return refuse(output, "is not one of the node's outputs");
        }
        Export::List { .. } => (Vec::new(), None, None),
        Export::Flipbook { maps, height } => (
            Vec::from_iter(maps.iter().map(|map| &map.texture)),
            height.as_ref(),
            Some(exporter.resolution()),
        ),
        Export::Look { foam: Some(port), .. }
            if exporter.manifest.output(port).or(exporter.manifest.input(port)).is_none() =>
        {
            return refuse(port, "is not one of the node's outputs or inputs");
        }
        Export::Look { textures, figures: (buffer, _), .. } => {
            (textures.iter().collect(), Some(buffer), None)
        }
    };

    let id = |name: &String| ResourceId { node: exporter.name.clone(), name: name.as_str().into() };
    let plan = compiler.compile(graph, &target)?;
    for name in textures.iter().copied().chain(buffer) {
        if !plan.passes.iter().any(|pass| pass.command.writes().any(|written| *written == id(name))) {
            return refuse(name, "is no texture or buffer that one of the node's steps writes");
        }
    }
    for name in textures {
        let Shape::Texture(Texture { format: Format::Rgba32Float, size, .. }) =
            plan.resources[&id(name)].shape
        else {
            return refuse(name, "is not an rgba32float texture");
        };
        if side.is_some_and(|side| size != [side; 2]) {
            return refuse(name, "its sides are not the node's static input `resolution`");
        }
    }
    Ok(())
}
