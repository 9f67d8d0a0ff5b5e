//! What each bake node asks for, and all that can be refused before the work starts.

use std::collections::HashMap;

use glam::Vec2;

use super::{Bake, GameEngine};
use crate::compile::Exporter;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::formats::bake_json::{FileFormat, Item, ItemKind, Map, is_plain};
use crate::graph::decimal;
use crate::library::{Export, Setting, Varies};

/// For a scene with no tile, in metres, and with no loop, in frames a second.
const USUAL_SIZE: f32 = 64.0;
const USUAL_RATE: f64 = 30.0;
/// The most layers that Godot cuts from one image, and that every GPU holds.
const MOST_LAYERS: u32 = 256;
const TEXEL_BYTES: u64 = 8;
const LONGEST_NAME: usize = 100;

pub(super) struct Job<'a> {
    pub exporter: &'a Exporter,
    pub item: Item,
    /// In Spume's axes.
    pub center: [f32; 2],
    pub losses: Vec<Diagnostic>,
}

impl Exporter {
    /// Whether it asks for files of its own. A material only adds to those of others.
    pub fn is_job(&self) -> bool {
        !matches!(self.manifest.export, Some(Export::Look { .. }))
    }

    pub(super) fn resolution(&self) -> u32 {
        self.number("resolution") as u32
    }

    fn number(&self, input: &str) -> f64 {
        self.settings.get(input).and_then(Setting::scalar).unwrap_or(0.0)
    }

    fn pair(&self, input: &str) -> Vec2 {
        self.settings.get(input).map_or(Vec2::ZERO, |setting| Vec2::from_slice(&setting.numbers()))
    }

    fn choice(&self, input: &str) -> String {
        self.manifest.choice(input, self.number(input))
    }
}

pub(super) fn plan_jobs<'a>(bake: &Bake, exporters: &'a [Exporter]) -> Result<Vec<Job<'a>>> {
    let (mut jobs, mut diagnostics, mut owners) = (Vec::new(), Vec::new(), HashMap::new());
    for exporter in exporters.iter().filter(|it| it.is_job()) {
        let job = Job::new(bake, exporter);
        // Some file systems ignore case.
        let names = job.item.maps.iter().flat_map(|map| &map.files).chain([&job.item.name]);
        let clash = names.filter_map(|name| owners.insert(name.to_lowercase(), &exporter.name)).last();
        let clash = clash.map(|other| {
            Diagnostic::new(format!("the name `{}` clashes with that of node `{other}`", job.item.name))
        });
        let diagnostic = job.check(bake).err().or(clash);
        diagnostics.extend(diagnostic.map(|diagnostic| diagnostic.about_node(&exporter.name)));
        jobs.push(job);
    }
    if jobs.is_empty() {
        diagnostics.push(
            Diagnostic::new("the graph has no bake node, and no material of its own draws its picture")
                .help("show a Material that is not inside a group, or add a Bake Waves, Bake Map or Bake Particles node"),
        );
    } else if let Some(range) =
        bake.range.as_ref().filter(|range| jobs.iter().all(|job| range.start >= job.item.frames as usize))
    {
        diagnostics.push(Diagnostic::new(format!("--range starts at {}, past the last frame", range.start)));
    }
    Error::unless_empty(diagnostics).map(|()| jobs)
}

fn channels_of(meaning: &str) -> Vec<String> {
    let names = match meaning {
        "vector" | "normal" => "x y z extra",
        "surface" => "slope_u slope_v foam one",
        "flow" => "u v zero one",
        _ => "r g b a",
    };
    names.split(' ').map(String::from).collect()
}

impl<'a> Job<'a> {
    fn new(bake: &Bake, exporter: &'a Exporter) -> Self {
        let name = match exporter.settings.get("name") {
            Some(Setting::Text(name)) if !name.trim().is_empty() => name.trim().to_owned(),
            _ => exporter
                .name
                .replace(|letter: char| !letter.is_alphanumeric(), "_")
                .trim_start_matches('_')
                .to_owned(),
        };
        let (frames, loop_seconds) =
            ((exporter.number("frames") as u32).max(1), decimal(bake.scene("loop_seconds")[0]));
        let seconds = [exporter.number("seconds"), loop_seconds]
            .into_iter()
            .find(|&it| it > 0.0)
            .unwrap_or(f64::from(frames) / USUAL_RATE);
        let tile = Some(bake.scene("tile_size")[0]).filter(|&tile| tile > 0.0).unwrap_or(USUAL_SIZE);
        let size =
            Some(exporter.pair("size")).filter(|size| size.min_element() > 0.0).unwrap_or(Vec2::splat(tile));
        let columns = if exporter.choice("layout") == "grid" {
            (f64::from(frames).sqrt().ceil() as u32).next_power_of_two()
        } else {
            1
        };
        let grid =
            if exporter.choice("layout") == "grid" { [columns, frames.div_ceil(columns)] } else { [1, 1] };

        let map = |stem: String, meaning: String, format: FileFormat| {
            let extension = format.extension();
            let files = match exporter.choice("layout") == "grid" {
                true => vec![format!("{stem}.{extension}")],
                false => (0..frames).map(|frame| format!("{stem}_{frame:04}.{extension}")).collect(),
            };
            let texels = u64::from(exporter.resolution()).pow(2) * u64::from(frames);
            let gpu_bytes = if format == FileFormat::Ply { 0 } else { texels * TEXEL_BYTES * 4 / 3 };
            Map { channels: channels_of(&meaning), meaning, format, files, ranges: Vec::new(), gpu_bytes }
        };
        let (kind, maps) = match &exporter.manifest.export {
            Some(Export::Flipbook { maps, height }) => {
                let stem =
                    |texture: &str| if maps.len() == 1 { name.clone() } else { format!("{name}_{texture}") };
                let meaning =
                    |own: &Option<String>| own.clone().unwrap_or_else(|| exporter.choice("meaning"));
                let format =
                    if exporter.choice("format") == "png" { FileFormat::Png } else { FileFormat::Exr };
                let maps = maps.iter().map(|it| map(stem(&it.texture), meaning(&it.meaning), format));
                (if height.is_some() { ItemKind::Waves } else { ItemKind::Map }, maps.collect())
            }
            _ => (ItemKind::Particles, vec![map(name.clone(), "particles".into(), FileFormat::Ply)]),
        };
        let (axes, center) = (bake.engine.axes(), exporter.pair("center"));
        let item = Item {
            name,
            kind,
            frames,
            seconds,
            frame_rate: f64::from(frames) / seconds,
            loops: loop_seconds > 0.0 && frames > 1 && kind != ItemKind::Particles,
            center: (center * axes.level() * axes.units_a_metre()).into(),
            size: (size * axes.units_a_metre()).into(),
            resolution: exporter.resolution(),
            grid,
            maps,
        };
        // What it bakes is its first input that takes a wire.
        let subject = exporter.manifest.inputs.iter().find(|input| input.varies() != Varies::Static);
        let unwired = subject.filter(|input| exporter.settings.contains_key(&input.name));
        let mut losses = Vec::from_iter(
            unwired.map(|input| Diagnostic::warning(format!("nothing is wired to `{}`", input.name))),
        );
        if bake.engine.needs_grid() && frames > 1 && exporter.choice("layout") == "frames" {
            losses.push(Diagnostic::warning(format!(
                "{}'s import script reads only the `grid` layout",
                bake.engine.name()
            )));
        }
        let mut job = Self { exporter, item, center: center.into(), losses };
        job.losses.extend(job.reserved_name());
        job
    }

    /// Windows takes such a name for a device's, whatever its extension (Microsoft, "Naming Files, Paths, and Namespaces").
    pub fn reserved_name(&self) -> Option<Diagnostic> {
        let file = self.item.maps.iter().filter_map(|map| map.files.first()).find(|file| {
            let stem = file.split('.').next().unwrap_or_default().to_uppercase();
            let port_number = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
            ["CON", "PRN", "AUX", "NUL"].contains(&&*stem)
                || port_number
                    .is_some_and(|digit| digit.chars().count() == 1 && digit.starts_with(char::is_numeric))
        })?;
        Some(
            Diagnostic::warning(format!("Windows cannot have a file named `{file}`"))
                .help("choose another name"),
        )
    }

    /// The frames outside the bake's range.
    pub fn files_left_out<'b>(&'b self, bake: &'b Bake) -> impl Iterator<Item = &'b str> {
        // A still map is part of every piece.
        let is_still = self.item.frames == 1 && self.item.kind != ItemKind::Particles;
        let files = self.item.maps.iter().flat_map(|map| map.files.iter().enumerate());
        files.filter(move |(frame, _)| !is_still && !bake.writes(*frame)).map(|(_, file)| file.as_str())
    }

    fn check(&self, bake: &Bake) -> Result<(), Diagnostic> {
        let Item { name, frames, grid, resolution, maps, .. } = &self.item;
        if !is_plain(name) || name.len() > LONGEST_NAME || name.to_lowercase().starts_with("spume") {
            let diagnostic = Diagnostic::new(format!("{name:?} will not do as a name"));
            return Err(
                diagnostic.help("use up to 100 letters, digits, `_` and `-`, and do not begin with `spume`")
            );
        }
        let ([width, height], limit) =
            (grid.map(|count| u64::from(count) * u64::from(*resolution)), bake.engine.largest_texture());
        if width.max(height) > limit && bake.engine != GameEngine::Usd {
            let diagnostic = Diagnostic::new(format!(
                "its grid is {width} × {height}, over {}'s limit of {limit} a side",
                bake.engine.name()
            ));
            let otherwise = if bake.engine.needs_grid() { "" } else { ", or set `layout` to `frames`" };
            return Err(diagnostic.help(format!("lower `resolution` or `frames`{otherwise}")));
        }
        if bake.engine == GameEngine::Godot && *frames > MOST_LAYERS && self.item.kind != ItemKind::Particles
        {
            return Err(Diagnostic::new(format!(
                "{frames} frames are over godot's limit of {MOST_LAYERS} layers"
            )));
        }
        if bake.range.is_some()
            && *frames > 1
            && maps.iter().any(|map| map.files.len() == 1 || map.format == FileFormat::Png)
        {
            return Err(Diagnostic::new("--range needs `layout` at `frames` and `format` at `exr`"));
        }
        Ok(())
    }

    pub fn raw_bytes(&self, bake: &Bake) -> u64 {
        let frames = (0..self.item.frames as usize).filter(|&frame| bake.writes(frame)).count();
        (frames * self.item.maps.len()) as u64 * TEXEL_BYTES * u64::from(self.item.resolution).pow(2)
    }

    pub fn time_of(&self, frame: usize) -> f64 {
        self.item.seconds * frame as f64 / f64::from(self.item.frames)
    }
}
