//! A table with one point of a regular grid on each line, in any order. Cells with no point are holes.

use glam::DVec2;

use super::Reading;
use super::raster::{MAX_SIDE, Notice, Raster, Samples};
use super::survey::{MapUnit, Transform};
use super::text_table::Table;

const LONGITUDE_NAMES: [&str; 4] = ["lon", "long", "lng", "longitude"];
const EAST_NAMES: [&str; 3] = ["x", "east", "easting"];
const NORTH_NAMES: [&str; 5] = ["y", "north", "northing", "lat", "latitude"];
const HEIGHT_NAMES: [&str; 9] =
    ["z", "height", "elevation", "elev", "altitude", "alt", "value", "h", "depth"];

/// Three columns with more rows than this are points, and not a narrow strip of ground.
const MOST_ROWS_OF_A_STRIP: usize = 8;
/// Points that fill fewer of their grid's cells than one in so many are scattered, and only their rounding is regular.
const MOST_CELLS_PER_POINT: usize = 20;
/// How far a rounded coordinate may lie from the middle of its cell, in cells.
const CELL_TOLERANCE: f64 = 0.2;

const SCATTERED: &str =
    "its points lie on no regular grid: interpolate them to a GeoTIFF, with QGIS or `gdal_grid`";

/// Which columns hold what.
struct Columns {
    east: usize,
    north: usize,
    height: usize,
    /// −1 where the column is Spume's own Z, which runs south.
    north_sign: f64,
}

/// Evenly spaced coordinates.
struct Axis {
    least: f64,
    step: f64,
    count: usize,
}

pub(super) fn holds_points(table: &Table) -> bool {
    let names_coordinates = east_column(table).is_some() && column_named(table, &NORTH_NAMES).is_some();
    names_coordinates
        || named_columns(table).is_some()
        || (table.columns == 3 && table.rows().len() > MOST_ROWS_OF_A_STRIP)
}

pub(super) fn read(table: Table) -> Reading<Raster> {
    if table.columns < 3 {
        return Err(format!("its lines have {} numbers, but a point needs X, Y and Z", table.columns).into());
    }
    let named = named_columns(&table);
    let is_named = named.is_some();
    let columns = named.unwrap_or(Columns { east: 0, north: 1, height: 2, north_sign: 1.0 });
    table.check_columns(|column| [columns.east, columns.north, columns.height].contains(&column))?;
    let place = |row: &[f64]| DVec2::new(row[columns.east], row[columns.north] * columns.north_sign);
    if let Some(index) = table.rows().position(|row| !place(row).is_finite()) {
        return Err(format!("its point {} lacks a coordinate", index + 1).into());
    }
    let eastwards = Axis::through(table.rows().map(|row| place(row).x).collect())?;
    let northwards = Axis::through(table.rows().map(|row| place(row).y).collect())?;
    let size = [eastwards.count, northwards.count];
    if size[0] * size[1] > MOST_CELLS_PER_POINT * table.rows().len() {
        return Err(SCATTERED.into());
    }

    let mut heights = vec![f32::NAN; size[0] * size[1]];
    for row in table.rows() {
        let point = place(row);
        let from_north = northwards.count - 1 - northwards.index_of(point.y)?;
        let cell = &mut heights[from_north * size[0] + eastwards.index_of(point.x)?];
        let height = row[columns.height] as f32;
        if !cell.is_nan() && *cell != height {
            return Err(format!("it has two heights at {}, {}", row[columns.east], row[columns.north]).into());
        }
        *cell = height;
    }

    let mut raster = Raster::new(size, 1, Samples::Floats(heights))?;
    let cell = DVec2::new(eastwards.step, northwards.step);
    let north = northwards.least + cell.y * (northwards.count as f64 - 0.5);
    raster.survey.transform =
        Some(Transform::north_up(DVec2::new(eastwards.least - cell.x / 2.0, north), cell));
    if column_named(&table, &LONGITUDE_NAMES).is_some() {
        raster.survey.map_unit = Some(MapUnit::Degrees);
    }
    if column_named(&table, &["depth"]) == Some(columns.height) {
        let text = "its depths were read as heights: if they count downwards, the ground is upside down";
        raster.warnings.push(Notice::warning(text));
    }
    if !is_named {
        raster.warnings.push(Notice::note("its first three columns were taken as east, north and height"));
    }
    raster.warnings.extend(table.warnings);
    Ok(raster)
}

/// Goes by a heading's first word, so that `Elevation (m)` and `x_utm` count.
fn column_named(table: &Table, names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| {
        let is_named =
            |heading: &String| heading.split(|letter: char| !letter.is_alphanumeric()).next() == Some(name);
        table.headings.iter().position(is_named)
    })
}

fn east_column(table: &Table) -> Option<usize> {
    column_named(table, &EAST_NAMES).or(column_named(table, &LONGITUDE_NAMES))
}

fn named_columns(table: &Table) -> Option<Columns> {
    let east = east_column(table)?;
    let Some(north) = column_named(table, &NORTH_NAMES) else {
        // The columns that `spume sample` writes.
        let south = column_named(table, &["z"])?;
        return Some(Columns {
            east,
            north: south,
            height: column_named(table, &["value"])?,
            north_sign: -1.0,
        });
    };
    let last_other = (0..table.columns).rfind(|column| *column != east && *column != north);
    let height = column_named(table, &HEIGHT_NAMES).or(last_other)?;
    Some(Columns { east, north, height, north_sign: 1.0 })
}

impl Axis {
    fn through(mut coordinates: Vec<f64>) -> Reading<Self> {
        coordinates.sort_by(f64::total_cmp);
        coordinates.dedup();
        let [least, .., greatest] = coordinates[..] else {
            return Err("its points all lie on one line".into());
        };
        let gaps = || coordinates.windows(2).map(|pair| pair[1] - pair[0]);
        let least_gap = gaps().fold(f64::INFINITY, f64::min);
        // Each gap is rounded alone, or the error in a rounded coordinate would add up along the axis.
        let steps: f64 = gaps().map(|gap| (gap / least_gap).round()).sum();
        if !(1.0..MAX_SIDE as f64).contains(&steps) {
            return Err(format!("{SCATTERED}, of at most 16,384 a side").into());
        }
        Ok(Self { least, step: (greatest - least) / steps, count: steps as usize + 1 })
    }

    fn index_of(&self, coordinate: f64) -> Reading<usize> {
        let steps = (coordinate - self.least) / self.step;
        let index = steps.round() as usize;
        if (steps - steps.round()).abs() <= CELL_TOLERANCE && index < self.count {
            return Ok(index);
        }
        Err(SCATTERED.into())
    }
}
