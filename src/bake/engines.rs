//! Each target's axes, limits and files. The scripts read `bake.json`, so no name or value is written into code.

use std::fmt::Write;
use std::path::Path;

use include_dir::Dir;

use crate::compile::translate::{Language, plain_word};
use crate::files::resolved;
use crate::formats::bake_json::{Axes, BakeJson, ItemKind};
use crate::library::ENGINE_FILES;

/// Along each side of the grid mesh.
const QUADS: u32 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum GameEngine {
    #[default]
    Generic,
    Godot,
    Unity,
    Unreal,
    Blender,
    /// An OpenUSD stage of meshes and points, for Houdini, Maya and Blender
    Usd,
}

impl GameEngine {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(super) fn language(self) -> Language {
        if self == Self::Godot { Language::Godot } else { Language::Hlsl }
    }

    pub(super) fn needs_grid(self) -> bool {
        matches!(self, Self::Unity | Self::Unreal)
    }

    pub(super) fn largest_texture(self) -> u64 {
        if self == Self::Unreal { 8192 } else { 16_384 }
    }

    /// An image's top row lies at Spume's least Z for every target, which is also where each puts it.
    pub(super) fn axes(self) -> Axes {
        let (from_spume, up, handedness, rows) = match self {
            Self::Generic | Self::Godot | Self::Usd => {
                ([[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]], "+Y", "right", "+Z")
            }
            Self::Unity => ([[1., 0., 0.], [0., 1., 0.], [0., 0., -1.]], "+Y", "left", "-Z"),
            Self::Unreal => ([[100., 0., 0.], [0., 0., 100.], [0., 100., 0.]], "+Z", "left", "+Y"),
            Self::Blender => ([[1., 0., 0.], [0., 0., -1.], [0., 1., 0.]], "+Z", "right", "-Y"),
        };
        Axes {
            from_spume,
            up: up.into(),
            handedness: handedness.into(),
            columns: "+X".into(),
            rows: rows.into(),
        }
    }

    /// Names and texts.
    pub(super) fn files(self, json: &BakeJson, folder: &Path) -> Vec<(String, String)> {
        let shared = matches!(self, Self::Generic | Self::Unity | Self::Unreal).then_some("hlsl");
        let mut files =
            copied(&Vec::from_iter(shared.map(String::from).into_iter().chain([self.name()])), folder);
        files.extend(
            json.items
                .iter()
                .find(|item| item.kind == ItemKind::Waves)
                .map(|waves| ("spume_grid.obj".into(), grid_mesh(waves.size, &json.axes))),
        );
        if self == Self::Godot {
            let maps = json
                .items
                .iter()
                .filter(|item| item.kind != ItemKind::Particles)
                .flat_map(|item| item.maps.iter().map(|map| (item.grid, map)));
            let images = maps.flat_map(|(grid, map)| map.files.iter().map(move |file| (file, Some(grid))));
            let images = images
                .chain(json.material.iter().flat_map(|it| it.textures.values()).map(|file| (file, None)));
            files.extend(images.map(|(file, grid)| (format!("{file}.import"), godot_import(grid))));
        }
        files
    }
}

/// The names and texts of the files in some folders of `engines/`, for a bake into `folder`.
///
/// Two bakes in one project must not declare the same types or shaders, so those are named after that folder.
pub(super) fn copied(sources: &[String], folder: &Path) -> Vec<(String, String)> {
    let name = resolved(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let name = plain_word(&format!("Spume {name}"));
    let files = sources.iter().filter_map(|source| ENGINE_FILES.get_dir(source)).flat_map(Dir::files);
    let copy = |file: &include_dir::File| {
        Some((
            file.path().file_name()?.to_str()?.to_owned(),
            file.contents_utf8()?.replace("SPUME_BAKE", &name),
        ))
    };
    files.filter_map(copy).collect()
}

/// One tile, flat and centred on the origin.
fn grid_mesh([width, depth]: [f32; 2], axes: &Axes) -> String {
    let mut text = String::new();
    for index in 0..(QUADS + 1).pow(2) {
        let [u, v] = [index % (QUADS + 1), index / (QUADS + 1)].map(|step| step as f32 / QUADS as f32);
        let (x, across) = ((u - 0.5) * width, (0.5 - v) * depth);
        // OBJ is right-handed whatever reads it.
        let (y, z) = if axes.up == "+Z" { (-across, 0.0) } else { (0.0, across) };
        writeln!(text, "v {x} {y} {z}\nvt {u} {v}").unwrap_or_default();
    }
    for quad in 0..QUADS * QUADS {
        let first = quad / QUADS * (QUADS + 1) + quad % QUADS + 1;
        let corners = [first, first + 1, first + QUADS + 2, first + QUADS + 1]
            .map(|corner| format!("{corner}/{corner}"));
        writeln!(text, "f {}", corners.join(" ")).unwrap_or_default();
    }
    text
}

/// Mode 3 is uncompressed. The others clamp, or drop the sign or the alpha.
pub(super) fn godot_import(grid: Option<[u32; 2]>) -> String {
    let (importer, class, options) = match grid {
        Some([columns, rows]) => (
            "2d_array_texture",
            "CompressedTexture2DArray",
            format!("slices/horizontal={columns}\nslices/vertical={rows}"),
        ),
        None => (
            "texture",
            "CompressedTexture2D",
            "process/fix_alpha_border=false\ndetect_3d/compress_to=0".into(),
        ),
    };
    format!(
        "[remap]\n\nimporter=\"{importer}\"\ntype=\"{class}\"\n\n[params]\n\ncompress/mode=3\nmipmaps/generate=true\n{options}\n"
    )
}
