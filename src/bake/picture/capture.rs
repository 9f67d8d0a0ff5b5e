//! Runs each form of the graph, and reads its maps' frames.

use std::io;

use super::layout::{Layout, Planned, Run, Source};
use super::routes::Routes;
use super::spool::{Spool, split_first_channel};
use super::{kinds, numbers, shore};
use crate::bake::functions::{add_hidden, hidden};
use crate::bake::{Bake, read};
use crate::compile::plan::{ResourceId, Shape, Texture};
use crate::compile::{Compiler, Request, Site, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::baked_picture::Sheet;
use crate::graph::{Graph, PortRef, Value};
use crate::library::passes::Format;
use crate::ocean::{self, Ocean, Question};

pub(super) const CHANNELS: &str = "channels";
const FRAME: &str = "frame";

pub(super) struct Capture<'a> {
    pub bake: &'a Bake,
    pub routes: &'a Routes<'a>,
    /// The graph with a node for the usual channels, and the same with its places bypassed.
    whole: Graph,
    pub open_sea: Graph,
    /// What the patch moves along with.
    pub followed: Option<PortRef>,
}

pub(super) fn cannot_spool(cause: io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot keep the frames in {}: {cause}", std::env::temp_dir().display()))
}

fn frame_of(node: &str) -> Request {
    Request::Resource(ResourceId { node: hidden(node).into(), name: FRAME.into() })
}

/// The mean of each block of a square image's texels.
fn shrunk(texels: &[[f32; 4]], side: usize) -> Vec<[f32; 4]> {
    let whole = texels.len().isqrt();
    let block = |index: usize| {
        let span = |at: usize| at * whole / side..((at + 1) * whole).div_ceil(side);
        let within =
            span(index / side).flat_map(|row| span(index % side).map(move |column| row * whole + column));
        (within.clone().map(|at| glam::Vec4::from(texels[at])).sum::<glam::Vec4>() / within.count() as f32)
            .into()
    };
    (0..side * side).map(block).collect()
}

impl<'a> Capture<'a> {
    pub fn new(bake: &'a Bake, routes: &'a Routes<'a>, sites: &[Site]) -> Result<Self> {
        let (mut whole, (material, foam)) = (bake.graph.clone(), routes.baked_foam());
        whole.nodes.insert(routes.material.name.to_string(), material);
        let channels = add_hidden(&mut whole, CHANNELS, kinds::CHANNELS);
        bake.library
            .manifest(kinds::CHANNELS)?
            .inputs
            .iter()
            .for_each(|input| routes.feed(channels, &input.name));
        channels.wires.extend(foam.map(|foam| ("coverage".into(), foam)));

        let mut open_sea = whole.clone();
        for name in sites.iter().filter_map(|site| bake.graph.owner_of(&site.name)) {
            open_sea.nodes.entry(name.to_owned()).and_modify(|node| node.is_bypassed = true);
        }
        Ok(Self { bake, routes, whole, open_sea, followed: None })
    }

    /// Whether a field changes with time.
    pub fn moves(&self, compiler: &mut Compiler, wire: &PortRef) -> Result<bool> {
        let mut graph = self.whole.clone();
        add_hidden(&mut graph, FRAME, kinds::CAPTURE).wires.insert("value".into(), wire.clone());
        Ok(compiler.compile(&graph, &Target::of([frame_of(FRAME)]))?.passes.iter().any(|pass| pass.moves))
    }

    /// The texels along a side of one of the material's patterns, as a power of two.
    pub fn side_of(&self, compiler: &mut Compiler, texture: &str) -> Result<u32> {
        let (material, name) = (self.routes.material, texture.into());
        let id = ResourceId { node: material.name.clone(), name };
        let plan = compiler.compile(&self.whole, &Target::of([Request::Resource(id.clone())]))?;
        match plan.resources.get(&id).map(|resource| resource.shape) {
            Some(Shape::Texture(Texture { format: Format::Rgba32Float, size: [width, height], .. }))
                if width == height =>
            {
                Ok(1 << width.ilog2())
            }
            _ => Err(material
                .manifest
                .locate(texture, Diagnostic::new("a pattern must be a square rgba32float texture"))
                .into()),
        }
    }

    /// A tile takes the place of each window. Particles would otherwise grow in number with its area, and overflow their pool.
    fn coarsen_for_tile(&self, graph: &mut Graph, tile: f32) {
        for (name, node) in self.whole.nodes.iter().filter(|_| self.bake.scene("tile_size")[0] == 0.0) {
            let Some(manifest) = self.bake.library.manifest_of(&self.whole, name) else { continue };
            for input in &manifest.inputs {
                let Some(window) = input.grows_with.as_ref().and_then(|it| manifest.input_named(it)) else {
                    continue;
                };
                let [own, window] = [input, window].map(|it| it.setting_in(&node.values).numbers()[0]);
                graph.set_value(name, &input.name, numbers(&[own * (tile / window).max(1.0)]));
            }
        }
    }

    fn graph_for(&self, layout: &Layout, run: Run, maps: &[&Planned]) -> Graph {
        let first = &maps[0].sheet;
        let mut graph =
            if matches!(run, Run::Patch | Run::Still) { self.whole.clone() } else { self.open_sea.clone() };
        // A loop would have a vessel run its whole course in that time. Its patch is only cross-faded.
        if run != Run::Still && !(run == Run::Patch && self.followed.is_some()) {
            graph.set_scene("loop_seconds", numbers(&[first.seconds]));
        }
        if !matches!(run, Run::Patch | Run::Still) {
            graph.set_scene("tile_size", numbers(&first.size[..1]));
            self.coarsen_for_tile(&mut graph, first.size[0]);
        }
        graph.set_value(&hidden(CHANNELS), "coarser", numbers(&[layout.coarser_than(run).unwrap_or(0.0)]));
        for planned in maps {
            let Sheet { name, cell, gutter, center, size, repeats, .. } = &planned.sheet;
            let followed =
                self.followed.clone().filter(|_| run == Run::Patch).map(|it| ("followed".to_owned(), it));
            let placed = [("center".to_owned(), numbers(center)), ("size".to_owned(), numbers(size))];
            let value = match &planned.source {
                Source::Texture(_) => continue,
                Source::Channels(output) => PortRef::new(hidden(CHANNELS), output),
                Source::Ground => PortRef::new(hidden(CHANNELS), "ground"),
                Source::Field(wire) => wire.clone(),
                Source::Emission => {
                    let births = add_hidden(&mut graph, "births", kinds::EMISSION);
                    self.routes.feed(births, "particles");
                    births.values.extend(
                        placed.clone().into_iter().chain([("repeats".into(), Value::Bool(*repeats))]),
                    );
                    births.wires.extend(followed.clone());
                    PortRef::new(hidden("births"), "emission")
                }
            };
            let node = add_hidden(&mut graph, name, kinds::CAPTURE);
            node.values.extend(placed);
            node.values.insert("cell".into(), numbers(&cell.map(|side| side as f32)));
            node.values.insert("gutter".into(), numbers(&[*gutter as f32]));
            node.wires.extend(followed.into_iter().chain([("value".into(), value)]));
            if matches!(planned.source, Source::Field(_)) && planned.sheet.frames() > 1 {
                self.routes.feed(node, "waves");
            }
        }
        graph
    }

    /// The frames of the maps of one run, in the layout's order. `tick` is told of each frame that is read.
    pub fn run(
        &self,
        ocean: &mut Ocean,
        layout: &Layout,
        run: Run,
        tick: &mut dyn FnMut(),
    ) -> Result<Vec<Spool>> {
        let maps = Vec::from_iter(layout.maps.iter().filter(|planned| planned.run == run));
        if maps.is_empty() {
            return Ok(Vec::new());
        }
        ocean.replace(ocean::Source::graph(self.graph_for(layout, run, &maps), self.bake.library.clone()));
        // A band has no state, so its loop is exact.
        let spool = |planned: &&Planned| Spool::new(&planned.sheet, matches!(run, Run::Swell | Run::Patch));
        let mut spools = maps.iter().map(spool).collect::<io::Result<Vec<_>>>().map_err(cannot_spool)?;
        let is_captured = |planned: &&&Planned| !matches!(planned.source, Source::Texture(_));
        let center = maps[0].sheet.center;
        let question =
            Question::at(center, maps.iter().filter(is_captured).map(|it| frame_of(&it.sheet.name)));

        let most = maps.iter().map(|planned| planned.sheet.frames()).max().unwrap_or(1);
        for step in 0..spools.iter().map(Spool::length).max().unwrap_or(0) {
            let seconds = f64::from(maps[0].sheet.seconds) * f64::from(step) / f64::from(most);
            for (Planned { sheet, source, .. }, spool) in maps.iter().zip(&mut spools) {
                let stride = most / sheet.frames();
                if step % stride != 0 || step / stride >= spool.length() {
                    continue;
                }
                let mut texels = match source {
                    Source::Texture(name) => {
                        let floats = read(ocean, &self.routes.material.name, &[name], center, 0.0)?.remove(0);
                        shrunk(floats.as_chunks().0, sheet.cell[0] as usize)
                    }
                    _ => {
                        let engine = ocean.run_to(&question, seconds, &mut |_, _| {})?;
                        bytemuck::pod_collect_to_vec(&engine.read(&frame_of(&sheet.name), seconds)?)
                    }
                };
                if *source == Source::Ground {
                    shore::add_shore_distance(&mut texels, sheet.cell[0] as usize, sheet.texel_size());
                    split_first_channel(&mut texels);
                }
                spool.push(&texels).map_err(cannot_spool)?;
                tick();
            }
        }
        Ok(spools)
    }
}
