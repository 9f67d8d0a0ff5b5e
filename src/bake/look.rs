//! The values and textures that an engine needs to shade the water as the graph's material does.

use std::collections::BTreeMap;
use std::sync::Arc;

use half::f16;

use super::{Bake, read};
use crate::compile::plan::{ResourceId, Shape};
use crate::compile::{Compiler, Exporter, Request, output_node};
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::Staging;
use crate::formats::bake_json::Material;
use crate::formats::images::write_exr_half;
use crate::graph::Graph;
use crate::library::{Export, Library, Setting, USUAL_GRAPH};
use crate::ocean::{Ocean, Question, Source};

/// That of the node which is shown, or else of any. A graph with none gets the look of the shipped open ocean.
pub(super) fn bake(
    bake: &Bake,
    exporters: &[Exporter],
    ocean: &mut Ocean,
    staging: &Staging,
) -> Result<Option<Material>> {
    let (mut graph, mut exporters, stand_ins) = (bake.graph.clone(), exporters, &mut Vec::new());
    let has_look = |exporter: &&Exporter| matches!(exporter.manifest.export, Some(Export::Look { .. }));
    let mut library = bake.library.clone();
    if !exporters.iter().any(|it| has_look(&it)) {
        library = Arc::new(Library::built_in());
        let Some(source) = library.graph(USUAL_GRAPH) else { return Ok(None) };
        graph = Graph::parse(&source?)?;
        *stand_ins = Compiler::new(library.clone()).exporters(&graph)?;
        exporters = stand_ins;
    }
    let shown = output_node(&graph, &library);
    let Some(exporter) =
        exporters.iter().filter(has_look).min_by_key(|it| shown.is_none_or(|shown| **shown != *it.name))
    else {
        return Ok(None);
    };
    let Some(Export::Look { textures, .. }) = &exporter.manifest.export else { return Ok(None) };

    ocean.replace(Source::graph(graph.clone(), library));
    let names: Vec<_> = textures.iter().map(String::as_str).collect();
    let contents = read(ocean, &exporter.name, &names, [0.0; 2], 0.0)?;
    let mut material = values(exporter, ocean)?;

    let id = |name: &str| ResourceId { node: exporter.name.clone(), name: name.into() };
    let question = Question::at([0.0; 2], names.iter().map(|name| Request::Resource(id(name))));
    let plan = ocean.run_to(&question, 0.0, &mut |_, _| {})?.plan();
    for (name, floats) in textures.iter().zip(contents) {
        let Shape::Texture(texture) = plan.resources[&id(name)].shape else { continue };
        let mut pixels: Vec<_> =
            floats.as_chunks().0.iter().map(|pixel: &[f32; 4]| pixel.map(f16::from_f32)).collect();
        pixels.resize(texture.size[0] as usize * texture.size[1] as usize, [f16::ZERO; 4]);
        let name = name.trim_start_matches("baked_");
        staging.write(&format!("spume_{name}.exr"), |sink| write_exr_half(sink, texture.size, &pixels))?;
        material.textures.insert(name.to_owned(), format!("spume_{name}.exr"));
    }
    Ok(Some(material))
}

/// A material's figures and values, with no textures. `ocean` runs its graph.
pub(super) fn values(exporter: &Exporter, ocean: &mut Ocean) -> Result<Material> {
    let Some(Export::Look { style, figures: (buffer, figures), .. }) = &exporter.manifest.export else {
        return Err(Diagnostic::new("it is no material").about_node(&exporter.name).into());
    };
    let floats = read(ocean, &exporter.name, &[buffer], [0.0; 2], 0.0)?.concat();
    let mut values: BTreeMap<_, _> =
        figures.iter().cloned().zip(floats.into_iter().map(|figure| vec![figure])).collect();
    for input in &exporter.manifest.inputs {
        // A wire can't be kept as a value, so its input's default stands in.
        let numbers =
            match exporter.settings.get(&input.name).cloned().unwrap_or_else(|| input.default_setting()) {
                setting @ Setting::Numbers(_) => {
                    setting.numbers()[..input.port_type.width().unwrap_or(1)].to_vec()
                }
                Setting::Bool(on) => vec![on.into()],
                _ => continue,
            };
        values.entry(input.name.clone()).or_insert(numbers);
    }
    Ok(Material { style: style.clone(), values, textures: BTreeMap::new() })
}

/// A warning for each wire into a material that a bake of bake nodes leaves out. Its waves, its sky and its patterns are kept.
pub(super) fn losses(bake: &Bake, material: &Exporter, exporters: &[Exporter]) -> Vec<Diagnostic> {
    let jobs = exporters.iter().filter(|it| it.is_job()).filter_map(|it| bake.graph.nodes.get(&*it.name));
    let baked = Vec::from_iter(jobs.flat_map(|node| node.wires.values()));
    let patterned = match &material.manifest.export {
        Some(Export::Look { stand_in: Some(stand_in), .. }) => &stand_in.patterned[..],
        _ => &[],
    };
    let is_lost = |(input, wire): &(&String, _)| {
        let is_field = material.manifest.input_named(input).is_some_and(|it| it.port_type.is_numbers());
        is_field && !baked.contains(wire) && !patterned.contains(input)
    };
    let warning = |(input, _): (&String, _)| {
        let warning = Diagnostic::warning("no bake node takes its wire, so the engine's picture lacks it");
        warning
            .about_input(&material.name, input)
            .help("give `--quality desktop`, to bake the picture with all that is wired into it")
    };
    bake.graph.nodes[&*material.name].wires.iter().filter(is_lost).map(warning).collect()
}
