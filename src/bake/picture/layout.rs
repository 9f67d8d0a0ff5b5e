//! Which maps a baked picture has, and how large each may be within its budget.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::Quality;
use super::area::Area;
use super::survey::Survey;
use crate::diagnostic::Diagnostic;
use crate::formats::baked_picture::Sheet;
use crate::graph::PortRef;
use crate::text::megabytes;

const GRAVITY: f32 = 9.81;
/// The swell's tile holds this many of its waves, and is within these metres. Its loop is this many of their periods, and within
/// these seconds.
const WAVES_A_TILE: f32 = 3.5;
const TILE_LIMITS: [f32; 2] = [32.0, 600.0];
const PERIODS_A_LOOP: f32 = 2.0;
const LOOP_LIMITS: [f32; 2] = [6.0, 24.0];
/// Each tile is this many times smaller than the last. It is not a whole number, so that they never line up.
const TILE_RATIO: f32 = 7.3;
/// A band's longest waves are this many texels of the cascade before it, and its loop is this many of their periods.
const LONGEST_IN_TEXELS: f32 = 6.0;
const PERIODS_A_BAND: f32 = 2.5;
/// A band with less than this share of the sea's slopes is left out.
const LEAST_BAND_SHARE: f32 = 0.1;
/// In seconds. Two swells break in it.
const PATCH_LOOP: f32 = 13.0;
/// The ground reaches this many times as far as the patch.
const GROUND_REACH: f32 = 2.0;
/// A gutter is this share of a frame's shorter side.
const GUTTER_SHARE: u32 = 32;
/// A map is not made smaller than this many texels a side. It loses frames before texels, down to this many.
const LEAST_SIDE: u32 = 32;
const LEAST_FRAMES: u32 = 32;

/// A form of the graph that is run for some maps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Run {
    /// The open sea, on each cascade's tile.
    Swell,
    Chop,
    Ripples,
    /// The graph as it is.
    Patch,
    Still,
}

#[derive(Clone, PartialEq)]
pub(super) enum Source {
    /// An output of the node that has the usual channels.
    Channels(&'static str),
    /// The same, with the distance to the shore added.
    Ground,
    Emission,
    Field(PortRef),
    /// One of the material's own textures.
    Texture(String),
}

pub(super) struct Planned {
    pub sheet: Sheet,
    pub run: Run,
    pub source: Source,
    /// How much of the budget it is let keep, against the others.
    worth: f32,
}

pub(super) struct Layout {
    pub maps: Vec<Planned>,
    /// In metres and in seconds.
    tile: f32,
    seconds: f32,
    patch: Option<(Area, f32)>,
}

fn grid_of(frames: u32) -> [u32; 2] {
    let columns = 1 << frames.ilog2().div_ceil(2);
    [columns, frames / columns]
}

/// Powers of two, whose product is `side` squared and whose texels are nearly square.
fn cell_for(side: u32, size: Vec2) -> [u32; 2] {
    let stretch = ((size.x / size.y).log2() / 2.0).round().clamp(-1.0, 1.0).exp2();
    [side as f32 * stretch, side as f32 / stretch].map(|side| side as u32)
}

impl Planned {
    fn refit(&mut self) {
        let sheet = &mut self.sheet;
        let is_whole_image = sheet.repeats && sheet.frames() == 1;
        sheet.gutter =
            if is_whole_image { 0 } else { (sheet.cell[0].min(sheet.cell[1]) / GUTTER_SHARE).max(1) };
    }

    fn can_shrink(&self) -> bool {
        self.sheet.cell.iter().all(|&side| side > LEAST_SIDE)
    }

    /// A patch's waves travel, so it keeps its frames for longer than a tile does.
    fn shrink(&mut self) {
        let sheet = &mut self.sheet;
        let is_coarse = sheet.cell[0] * sheet.cell[1] <= 128 * 256;
        if sheet.frames() > LEAST_FRAMES && (sheet.repeats || is_coarse) {
            sheet.grid = grid_of(sheet.frames() / 2);
        } else if sheet.repeats || sheet.frames() == 1 {
            sheet.cell = sheet.cell.map(|side| side / 2);
        } else {
            sheet.cell[sheet.texel_size().min_position()] /= 2;
        }
        self.refit();
    }
}

impl Layout {
    /// `scene` is the graph's own tile and loop, which are kept unless they are 0.
    pub fn new(survey: &Survey, [tile, seconds]: [f32; 2], patch: Option<Area>) -> Self {
        let own_or = |own: f32, usual: f32| if own > 0.0 { own } else { usual };
        let mut layout = Self {
            maps: Vec::new(),
            tile: own_or(tile, (WAVES_A_TILE * survey.wavelength).clamp(TILE_LIMITS[0], TILE_LIMITS[1])),
            seconds: own_or(seconds, (PERIODS_A_LOOP * survey.period).clamp(LOOP_LIMITS[0], LOOP_LIMITS[1])),
            patch: patch.map(|area| (area, own_or(seconds, PATCH_LOOP))),
        };
        let (motion, surface) = ("x y z thickness", "slope_x slope_z foam oldness");
        let band = "slope_x slope_z compression height";
        layout.add("swell_motion", motion, Run::Swell, Source::Channels("motion"), [256, 64], 1.0);
        layout.add("swell_surface", surface, Run::Swell, Source::Channels("surface"), [256, 64], 2.0);
        let swell_texel = layout.maps[1].sheet.footprint();
        let is_worth_a_map = |footprint: f32| {
            let whole = survey.kept_slopes(0.0);
            whole - survey.kept_slopes(footprint) > LEAST_BAND_SHARE * whole
        };
        if is_worth_a_map(swell_texel) {
            layout.add(
                "chop_motion",
                "x y z unused",
                Run::Chop,
                Source::Channels("band_motion"),
                [128, 64],
                0.7,
            );
            layout.add("chop_surface", band, Run::Chop, Source::Channels("band_surface"), [256, 64], 1.5);
            if is_worth_a_map(swell_texel / TILE_RATIO) {
                layout.add(
                    "ripple_surface",
                    band,
                    Run::Ripples,
                    Source::Channels("band_surface"),
                    [256, 32],
                    1.0,
                );
            }
        }
        if patch.is_some() {
            let flow = "flow_x flow_z wetness stranded_foam";
            layout.add("patch_motion", motion, Run::Patch, Source::Channels("motion"), [512, 64], 2.0);
            layout.add("patch_surface", surface, Run::Patch, Source::Channels("surface"), [512, 64], 4.0);
            layout.add("patch_flow", flow, Run::Patch, Source::Channels("currents"), [256, 32], 1.0);
            layout.add(
                "ground",
                "depth depth_remainder shore_distance unused",
                Run::Still,
                Source::Ground,
                [1024, 1],
                1.5,
            );
        }
        let sky =
            layout.add_repeating("sky", Source::Channels("panorama"), [2048, 512], Vec2::new(TAU, PI / 2.0));
        sky.channels = ["red", "green", "blue", "unused"].map(String::from);
        layout
    }

    fn add(
        &mut self,
        name: &str,
        channels: &str,
        run: Run,
        source: Source,
        [side, frames]: [u32; 2],
        worth: f32,
    ) -> &mut Sheet {
        let tile =
            |step: i32| Area { center: Vec2::ZERO, size: Vec2::splat(self.tile / TILE_RATIO.powi(step)) };
        let (area, seconds) = match (run, self.patch) {
            (Run::Chop, _) => (tile(1), self.seconds),
            (Run::Ripples, _) => (tile(2), self.seconds),
            (Run::Patch, Some(patch)) => patch,
            (Run::Still, Some((area, seconds))) => (Area { size: GROUND_REACH * area.size, ..area }, seconds),
            _ => (tile(0), self.seconds),
        };
        let (repeats, mut channels) = (!matches!(run, Run::Patch | Run::Still), channels.split(' '));
        let sheet = Sheet {
            name: name.into(),
            file: format!("spume_{name}.png"),
            channels: std::array::from_fn(|_| channels.next().unwrap_or_default().into()),
            format: "rgba8".into(),
            color_space: "linear".into(),
            has_mips: true,
            cell: cell_for(side, area.size),
            grid: grid_of(frames),
            seconds,
            center: area.center.into(),
            size: area.size.into(),
            repeats,
            drifts: repeats,
            is_fixed: run == Run::Still,
            ..Sheet::default()
        };
        let planned = self.maps.push_mut(Planned { sheet, run, source, worth });
        planned.refit();
        &mut planned.sheet
    }

    /// One image that lies over its own area, and not over the water's.
    pub fn add_repeating(&mut self, name: &str, source: Source, cell: [u32; 2], size: Vec2) -> &mut Sheet {
        let sheet = self.add(name, "red green blue alpha", Run::Still, source, [1, 1], 1.0);
        *sheet = Sheet {
            cell,
            gutter: 0,
            center: [0.0; 2],
            size: size.into(),
            repeats: true,
            is_fixed: false,
            ..sheet.clone()
        };
        sheet
    }

    /// Returns the names of its maps: over the open sea, and over the patch.
    pub fn add_field(&mut self, input: &str, wire: &PortRef, moves: bool) -> [Option<String>; 2] {
        let has_patch = self.patch.is_some();
        let mut add = |prefix: &str, run, size| {
            self.add(&format!("{prefix}_{input}"), "x y z w", run, Source::Field(wire.clone()), size, 0.6)
                .name
                .clone()
        };
        match (has_patch, moves) {
            (true, true) => {
                [Some(add("swell", Run::Swell, [128, 32])), Some(add("patch", Run::Patch, [256, 32]))]
            }
            (true, false) => [None, Some(add("ground", Run::Still, [1024, 1]))],
            (false, true) => [Some(add("swell", Run::Swell, [256, 64])), None],
            (false, false) => [Some(add("swell", Run::Swell, [1024, 1])), None],
        }
    }

    pub fn add_spray(&mut self) {
        let channels = "root_of_births rising_speed unused unused";
        self.add("swell_emission", channels, Run::Swell, Source::Emission, [128, 32], 0.5);
        if self.patch.is_some() {
            self.add("patch_emission", channels, Run::Patch, Source::Emission, [128, 32], 0.5);
        }
        self.add_repeating("spray", Source::Channels("spray"), [512, 512], Vec2::ONE).color_space =
            "srgb".into();
    }

    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.maps.iter().map(|planned| &planned.sheet).find(|sheet| sheet.name == name)
    }

    /// The footprint of the cascade before a band's.
    pub fn coarser_than(&self, run: Run) -> Option<f32> {
        match run {
            Run::Chop => self.sheet("swell_surface").map(Sheet::footprint),
            Run::Ripples => self.sheet("chop_surface").map(Sheet::footprint),
            _ => None,
        }
    }

    pub fn memory(&self) -> u64 {
        self.maps.iter().map(|planned| planned.sheet.memory()).sum()
    }

    /// Shrinks whichever map takes most for its worth, until all fit. Then gives each band a loop that divides the swell's.
    pub fn fit(&mut self, quality: Quality) -> Result<(), Diagnostic> {
        while self.memory() > quality.budget() {
            let (memory, cost) =
                (self.memory(), |it: &&mut Planned| (it.sheet.memory() as f32 / it.worth) as u64);
            let largest = self.maps.iter_mut().filter(|planned| planned.can_shrink()).max_by_key(cost);
            let message = format!(
                "its maps need {}, over the budget of {}",
                megabytes(memory),
                megabytes(quality.budget())
            );
            largest
                .ok_or_else(|| {
                    Diagnostic::new(message).help("wire fewer fields that need passes into the material")
                })?
                .shrink();
        }
        for run in [Run::Chop, Run::Ripples] {
            let Some(texel) = self.coarser_than(run) else { continue };
            let wanted = PERIODS_A_BAND * (TAU * LONGEST_IN_TEXELS * texel / GRAVITY).sqrt();
            let seconds = self.seconds / (self.seconds / wanted).round().max(1.0);
            self.maps
                .iter_mut()
                .filter(|planned| planned.run == run)
                .for_each(|planned| planned.sheet.seconds = seconds);
        }
        Ok(())
    }
}
