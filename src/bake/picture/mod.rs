//! Bakes a graph's picture with no bake nodes: its sea as cascades, its place as a patch, and its look as an engine's shader.
//!
//! | File | Step |
//! |---|---|
//! | `routes` | Finds which of the material's inputs become code, which go into maps, and which are left out |
//! | `survey`, `area`, `layout` | Fit the tiles to the waves, the patch to its place, and the maps to the budget |
//! | `capture`, `spool`, `finish` | Run the graph once for each tile and once for the patch, and write the frames |
//! | `played`, `files` | Wire the maps into the material's stand-in, and translate that for the engine |

mod area;
mod capture;
mod files;
mod finish;
mod layout;
mod played;
mod routes;
mod shore;
mod spool;
mod survey;

use glam::Vec2;

pub(crate) use area::Area;
pub(super) use routes::material_of;

use self::capture::{CHANNELS, Capture};
use self::layout::{Layout, Planned, Run, Source};
use self::played::{Field, Played, PlayedNames, STAND_IN};
use self::routes::{Route, Routes};
use self::survey::Survey;
use super::functions::{hidden, without_camera};
use super::{Bake, GameEngine, index, look};
use crate::compile::translate::{Names, Translation};
use crate::compile::{Compiler, Exporter};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::absolute;
use crate::folder::{Staging, Written};
use crate::formats::bake_json::{BakeJson, Material};
use crate::formats::baked_picture::{BakedPicture, Rings, Sheet, Uniform};
use crate::graph::{Graph, Value};
use crate::library::PortType;
use crate::text::{columns, megabytes};

/// The bake's own nodes, in `nodes/baked/`.
mod kinds {
    pub const CAPTURE: &str = "baked/capture";
    pub const CHANNELS: &str = "baked/channels";
    pub const CONTROLS: &str = "baked/controls";
    pub const EMISSION: &str = "baked/emission";
    pub const FIELD: &str = "baked/field";
    pub const SEA: &str = "baked/sea";
    pub const SHEET: &str = "baked/sheet";
    pub const SHORE: &str = "baked/shore";
    pub const SKY: &str = "baked/sky";
}

/// The input of a material that is its ground. It has a map only in a patch.
const BED: &str = "bed";
/// As `shaders/baked/exported.wgsl` has them.
const RINGS: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Quality {
    /// Maps of at most 16 MB
    Phone,
    /// Maps of at most 128 MB
    #[default]
    Desktop,
}

impl Quality {
    /// The GPU memory that the maps may take, in bytes.
    pub fn budget(self) -> u64 {
        match self {
            Self::Phone => 16_000_000,
            Self::Desktop => 128_000_000,
        }
    }

    /// From the middle of one of the mesh's rings to its rim.
    fn quads(self) -> u32 {
        match self {
            Self::Phone => 32,
            Self::Desktop => 64,
        }
    }
}

fn numbers(numbers: &[f32]) -> Value {
    Value::from_f32s(numbers)
}

/// Also gives the graph that shows the bake as an engine will.
pub(super) fn bake(
    bake: &Bake,
    material: &Exporter,
    compiler: &mut Compiler,
    progress: &mut dyn FnMut(f64),
) -> Result<(Written, Graph)> {
    if bake.range.is_some() || !bake.snapshots.is_empty() {
        return Err(Diagnostic::new(
            "a picture is baked whole and from its start, so it takes no --range or --snapshot",
        )
        .into());
    }
    let quality = bake.quality.unwrap_or_default();
    let routes = Routes::new(bake, material, compiler)?;
    let sites = compiler.sites(&bake.graph, &material.name)?;
    let mut capture = Capture::new(bake, &routes, &sites)?;
    let target = bake.scene("camera_target");
    let target = Vec2::new(target[0], target[2]);
    let fixed = bake.patch.or(Area::round(&sites, target));
    let has_patch = !sites.is_empty() || routes.route_of(BED) == Some(Route::Field);
    let patch = fixed.or(has_patch.then(|| Area::usual(target)));
    let is_unplaced = !sites.is_empty() && sites.iter().all(|site| site.region.is_none());
    capture.followed = bake.graph.followed_position().filter(|_| is_unplaced);

    let mut untiled = capture.open_sea.clone();
    untiled.set_scene("tile_size", numbers(&[0.0]));
    let mut ocean = bake.ocean(untiled);
    let survey = Survey::take(&mut ocean, &hidden(CHANNELS))?;
    let look = look::values(material, &mut ocean)?;
    let mut layout =
        Layout::new(&survey, ["tile_size", "loop_seconds"].map(|name| bake.scene(name)[0]), patch);
    let fields = add_the_materials_maps(&capture, compiler, &mut layout, &look)?;
    layout.fit(quality)?;
    layout.maps.iter_mut().for_each(|planned| planned.sheet.is_bottom_up = bake.engine == GameEngine::Unity);

    // All that can be refused comes before the long work.
    let staging = Staging::begin(&bake.folder, &index::INDEX, layout.memory(), bake.is_forced)?;
    let followed = capture.followed.as_ref();
    let mut describe = |layout: &Layout| -> Result<_> {
        let played = Played { bake, routes: &routes, layout, survey: &survey, fields: &fields, followed };
        let graph = without_camera(&played.graph(None)?);
        let shader =
            compiler.translate(&graph, &hidden(STAND_IN), bake.engine.language(), &PlayedNames(layout))?;
        let picture = description(layout, &shader, quality, &survey, followed.is_some());
        let texts = files::engine_files(bake, &picture, &shader, routes.declared.reads_scene_depth);
        Ok((picture, texts, played.graph(Some(&absolute(&bake.folder)))?))
    };
    let (picture, texts, preview) = describe(&layout)?;
    let mut files = Vec::from_iter(picture.maps.iter().map(|sheet| sheet.file.clone()));
    files.extend(picture.maps.iter().filter_map(|sheet| files::heights_file(bake.engine, sheet)));
    files.extend(texts.iter().map(|(name, _)| name.clone()));
    let write = |texts: &[(String, String)]| {
        texts.iter().try_for_each(|(name, text)| staging.write(name, |sink| sink.write_all(text.as_bytes())))
    };
    write(&texts)?;
    let conflicts = staging.conflicts(&files, |_| true)?;
    if !conflicts.is_empty() {
        return Ok((Written::Refused(conflicts), preview));
    }

    let (mut done, mut notes, mut spools) = (0.0, routes.notes.clone(), Vec::new());
    let total: u32 = layout.maps.iter().map(|planned| planned.sheet.frames()).sum();
    let runs = [Run::Still, Run::Ripples, Run::Chop, Run::Swell, Run::Patch];
    layout.maps.sort_by_key(|planned| runs.iter().position(|run| *run == planned.run));
    for run in runs {
        spools.extend(capture.run(&mut ocean, &layout, run, &mut || {
            done += 1.0;
            progress((done / (1.3 * f64::from(total))).min(1.0));
        })?);
        if run == Run::Swell || (run == Run::Patch && patch.is_some()) {
            notes.extend(Vec::from_iter(ocean.warnings()?.into_iter().filter(|it| !notes.contains(it))));
        }
    }
    let is_levelled = sites.iter().any(|site| site.shapes_waves);
    finish::write_maps(bake, &mut layout, spools, &survey, is_levelled, &staging)?;

    let (picture, texts, preview) = describe(&layout)?;
    write(&texts)?;
    notes.push(memory_report(&picture, quality));
    let json = BakeJson { files, picture: Some(picture), ..bake.description(&[], Some(look)) };
    Ok((bake.commit(staging, json, notes)?, preview))
}

/// Its patterns, its fields that need passes, and its spray.
fn add_the_materials_maps(
    capture: &Capture,
    compiler: &mut Compiler,
    layout: &mut Layout,
    look: &Material,
) -> Result<Vec<Field>> {
    let Capture { bake, routes, .. } = capture;
    for pattern in
        routes.declared.patterns.iter().filter(|it| routes.route_of(&it.input) != Some(Route::Kept))
    {
        let unknown = || Diagnostic::new(format!("`{}` is none of its figures or inputs", pattern.size));
        let size = look
            .values
            .get(&pattern.size)
            .ok_or_else(|| routes.material.manifest.locate(&pattern.size, unknown()))?;
        let (source, size) = (Source::Texture(pattern.texture.clone()), Vec2::splat(size[0]));
        let sheet = layout.add_repeating(
            &pattern.input,
            source,
            [capture.side_of(compiler, &pattern.texture)?; 2],
            size,
        );
        (sheet.center, sheet.drifts) = ((size / 2.0).into(), pattern.drifts);
    }
    let (shore, has_patch) = (bake.library.manifest(kinds::SHORE)?, layout.sheet("ground").is_some());
    let mut fields = Vec::new();
    for (input, route) in &routes.inputs {
        let Some(wire) = routes.node.wires.get(&input.name) else { continue };
        if *route == Route::Field && !(has_patch && shore.output(&input.name).is_some()) {
            fields.push((
                input.name.clone(),
                layout.add_field(&input.name, wire, capture.moves(compiler, wire)?),
            ));
        } else if matches!(&input.port_type, PortType::Interface(name) if name == "Particles") {
            layout.add_spray();
        }
    }
    Ok(fields)
}

fn description(
    layout: &Layout,
    shader: &Translation,
    quality: Quality,
    survey: &Survey,
    has_moving_patch: bool,
) -> BakedPicture {
    let sheet = |Planned { sheet, .. }: &Planned| {
        let uniform =
            PlayedNames(layout).texture(&hidden(&sheet.name)).filter(|name| shader.textures.contains(name));
        Sheet { uniform: uniform.unwrap_or_default(), gpu_bytes: sheet.memory(), ..sheet.clone() }
    };
    let reach = |name: &str, channel: usize| {
        layout.sheet(name).map_or(0.0, |it| it.high[channel].max(-it.low[channel]))
    };
    let uniform = |(name, parameter): &(String, spume_runtime::Parameter)| Uniform {
        name: name.clone(),
        label: if parameter.is_chosen { parameter.name.clone() } else { String::new() },
        value: parameter.value.iter().map(|&number| number as f32).collect(),
    };
    let half = quality.quads();
    BakedPicture {
        quality: format!("{quality:?}").to_lowercase(),
        mesh: Rings {
            rings: RINGS,
            half,
            // Each ring is snapped by itself, so it runs on a little under the one inside it.
            hole: half / 2 - 2,
            reach: (reach("swell_motion", 1) + reach("chop_motion", 1))
                .max(reach("patch_motion", 1))
                .max(reach("ground", 0)),
        },
        has_moving_patch,
        wind: survey.wind.into(),
        slope_variance: survey.slopes.last().map_or(0.0, |&[_, _, unseen]| unseen),
        gpu_bytes: layout.memory(),
        maps: layout.maps.iter().map(sheet).collect(),
        uniforms: shader.uniforms.iter().map(uniform).collect(),
    }
}

fn memory_report(picture: &BakedPicture, quality: Quality) -> Diagnostic {
    let row = |sheet: &Sheet| {
        let ([width, height], frames) = (sheet.cell, sheet.frames());
        [format!("  {}", sheet.name), format!("{width} × {height} × {frames}"), megabytes(sheet.gpu_bytes)]
    };
    Diagnostic::note(format!(
        "its maps take {} of GPU memory with their mips, of a budget of {}\n{}",
        megabytes(picture.gpu_bytes),
        megabytes(quality.budget()),
        columns(&Vec::from_iter(picture.maps.iter().map(row))).trim_end()
    ))
}
