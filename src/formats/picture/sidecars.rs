//! The small files that GIS programs leave beside a raster, for what its own format has no room for.

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::raster::{Notice, Raster};
use super::survey::Transform;
use super::text_table::number_in;
use super::{Reading, gdal_metadata, tiff, wkt};
use crate::files::extension_of;

#[derive(Clone, Copy)]
enum Sidecar {
    /// Esri's six numbers of an affine transform.
    WorldFile,
    /// A coordinate system in well-known text.
    Projection,
    /// GDAL's and ArcGIS's XML.
    Auxiliary,
    /// A TIFF that is 0 at each hole.
    Mask,
}

/// Every such file that an image could have, in the order in which they are read.
fn sidecars_of(image: &Path) -> Vec<(PathBuf, Sidecar)> {
    let extension = extension_of(image);
    // The world file of a `.tif` is a `.tfw`, a `.tifw` or a `.wld`.
    let short: String = extension.chars().take(1).chain(extension.chars().last()).collect();
    vec![
        (image.with_extension(format!("{short}w")), Sidecar::WorldFile),
        (image.with_extension(format!("{extension}w")), Sidecar::WorldFile),
        (image.with_extension("wld"), Sidecar::WorldFile),
        (image.with_extension("prj"), Sidecar::Projection),
        (image.with_added_extension("aux.xml"), Sidecar::Auxiliary),
        (image.with_added_extension("msk"), Sidecar::Mask),
    ]
}

/// The files that would change an image's heights, whether they exist or not.
pub(crate) fn sidecar_paths(image: &Path) -> Vec<PathBuf> {
    sidecars_of(image).into_iter().map(|(path, _)| path).collect()
}

pub(super) fn read(image: &Path, raster: &mut Raster) -> Reading<()> {
    for (path, sidecar) in sidecars_of(image) {
        if path.is_file() {
            read_one(&path, sidecar, raster).map_err(|cause| format!("{}: {cause}", path.display()))?;
        }
    }
    Ok(())
}

fn read_one(path: &Path, sidecar: Sidecar, raster: &mut Raster) -> Reading<()> {
    let survey = &mut raster.survey;
    match sidecar {
        Sidecar::WorldFile if survey.transform.is_none() => {
            survey.transform = parse_world_file(&text_of(path)?);
            if survey.transform.is_none() {
                raster
                    .warnings
                    .push(Notice::warning("its world file does not hold six numbers, and was ignored"));
            }
        }
        // Images of one name share a `.prj`, so it is not taken for one that has no coordinates.
        Sidecar::Projection if survey.transform.is_some() && survey.map_unit.is_none() => {
            wkt::read(&text_of(path)?, survey);
        }
        Sidecar::WorldFile | Sidecar::Projection => {}
        Sidecar::Auxiliary => gdal_metadata::read_aux_file(&text_of(path)?, survey, &mut raster.warnings),
        Sidecar::Mask => tiff::read_mask(path, raster)?,
    }
    Ok(())
}

fn text_of(path: &Path) -> std::io::Result<String> {
    Ok(String::from_utf8_lossy(&std::fs::read(path)?).trim_start_matches('\u{feff}').to_owned())
}

fn parse_world_file(text: &str) -> Option<Transform> {
    let numbers: Vec<f64> = text.split_whitespace().map(number_in).collect::<Option<_>>()?;
    let [column_east, column_north, row_east, row_north, east, north] = numbers[..] else { return None };
    let column_step = DVec2::new(column_east, column_north);
    let row_step = DVec2::new(row_east, row_north);
    // It gives the middle of the first pixel.
    let origin = DVec2::new(east, north) - (column_step + row_step) / 2.0;
    Some(Transform { origin, column_step, row_step })
}
