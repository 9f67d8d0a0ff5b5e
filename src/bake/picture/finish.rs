//! Settles the maps' ranges once all their frames are known, and writes them.

use std::io;

use glam::Vec4;
use rayon::prelude::*;

use super::capture::cannot_spool;
use super::files::{heights_file, heights_header};
use super::layout::{Layout, Planned, Run, Source};
use super::spool::Spool;
use super::survey::Survey;
use crate::bake::Bake;
use crate::diagnostic::Diagnostic;
use crate::folder::Staging;

/// A band is never made more than this many times higher to give it the sea's slopes.
const MAX_BAND_GAIN: f32 = 1.5;

/// Returns the variance of each of its channels.
fn measure(planned: &mut Planned, spool: &mut Spool, is_levelled: bool) -> io::Result<Vec4> {
    match (planned.run, &planned.source) {
        (Run::Swell, Source::Channels("motion")) if is_levelled => spool.level(3)?,
        (Run::Swell, Source::Channels("surface")) if is_levelled => spool.level(2)?,
        _ => {}
    }
    let variances = spool.measure(&mut planned.sheet)?;
    // An engine takes a colour as it is.
    if planned.sheet.color_space != "linear" {
        (planned.sheet.low, planned.sheet.high) = ([0.0; 4], [1.0; 4]);
    }
    Ok(variances)
}

/// A small tile bends waves to fit it, and a band loses some at its edge. This gives it the slopes that it has on the open sea.
fn band_gain(layout: &Layout, survey: &Survey, band: &Planned, variances: Vec4) -> Option<f32> {
    let wanted =
        survey.kept_slopes(band.sheet.footprint()) - survey.kept_slopes(layout.coarser_than(band.run)?);
    let gain = (wanted.max(0.0) / (variances.x + variances.y)).sqrt().min(MAX_BAND_GAIN);
    (band.source == Source::Channels("band_surface")).then_some(gain)
}

/// `spools` are in the layout's order. With `is_levelled`, the open sea loses whatever about it does not change.
pub(super) fn write_maps(
    bake: &Bake,
    layout: &mut Layout,
    mut spools: Vec<Spool>,
    survey: &Survey,
    is_levelled: bool,
    staging: &Staging,
) -> Result<(), Diagnostic> {
    let variances = layout
        .maps
        .par_iter_mut()
        .zip(&mut spools)
        .map(|(planned, spool)| measure(planned, spool, is_levelled));
    let variances = variances.collect::<io::Result<Vec<_>>>().map_err(cannot_spool)?;
    let gain =
        |(band, variances): (&Planned, Vec4)| Some((band.run, band_gain(layout, survey, band, variances)?));
    let gains = Vec::from_iter(layout.maps.iter().zip(variances).filter_map(gain));

    layout.maps.par_iter_mut().zip(spools).try_for_each(|(Planned { sheet, run, .. }, mut spool)| {
        if let Some(&(_, gain)) = gains.iter().find(|(own, _)| own == run) {
            spool.scale(sheet, gain);
        }
        staging.write(&sheet.file, |sink| spool.write_png(sheet, sink))?;
        let Some(file) = heights_file(bake.engine, sheet) else { return Ok(()) };
        staging.write(&file, |sink| {
            sink.write_all(&heights_header(sheet, bake.scene("sea_level")[0]))?;
            spool.write_texels(sheet, sink)
        })
    })
}
