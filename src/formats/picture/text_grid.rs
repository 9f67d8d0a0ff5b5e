//! Heights in text: Esri's ASCII grid, a plain table with a row of the ground on each line, or XYZ points.

use glam::DVec2;

use super::raster::{Notice, Raster, Samples, check_size};
use super::survey::Transform;
use super::text_table::{NumberParser, Table, even_step, lines, number_in, quoted};
use super::{Reading, xyz};

/// The keys of Esri's ASCII raster format. GDAL adds `dx` and `dy`, for cells that are not square.
const ESRI_KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// Tells an Esri grid by its first word, whatever the file is called.
pub(super) fn is_esri_grid(text: &str) -> bool {
    let first = text.trim_start_matches('\u{feff}').split_whitespace().next().unwrap_or_default();
    ESRI_KEYS.iter().any(|key| key.eq_ignore_ascii_case(first))
}

pub(super) fn read(bytes: &[u8], extension: &str) -> Reading<Raster> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    if is_esri_grid(text) {
        return read_esri_grid(text);
    }
    let table = Table::parse(text)?;
    if extension == "xyz" || xyz::holds_points(&table) {
        return xyz::read(table);
    }
    read_plain_grid(table)
}

fn read_plain_grid(mut table: Table) -> Reading<Raster> {
    table.check_columns(|_| true)?;
    if let Some(line) = table.empty_line {
        return Err(
            format!("line {line}: all its cells are empty: remove it, or write `nan` for each hole").into()
        );
    }
    if starts_with_column_numbers(&table) {
        table.numbers.drain(..table.columns);
        table
            .warnings
            .push(Notice::warning("its first row counts the columns, so it was taken as a heading"));
    }
    let size = [table.columns, table.rows().len()];
    if size[0] < 2 || size[1] < 2 {
        let [columns, rows] = size;
        return Err(
            format!("its numbers are {columns} × {rows}: a grid needs a line for each of its rows").into()
        );
    }
    let heights = table.numbers.iter().map(|&height| height as f32).collect();
    Ok(Raster { warnings: table.warnings, ..Raster::new(size, 1, Samples::Floats(heights))? })
}

/// pandas heads its columns 0, 1, 2 and so on. A ramp may start so too, but then its next row climbs likewise.
fn starts_with_column_numbers(table: &Table) -> bool {
    let mut rows = table.rows();
    let (Some(first), Some(second)) = (rows.next(), rows.next()) else { return false };
    let counts = matches!(first[0], 0.0 | 1.0) && even_step(first) == Some(1.0);
    let slopes_likewise = even_step(second).is_some();
    counts && !slopes_likewise && table.headings.is_empty()
}

fn read_esri_grid(text: &str) -> Reading<Raster> {
    let mut header = EsriHeader::default();
    let mut heights = Vec::new();
    let mut parser = NumberParser::default();
    for (line, number) in lines(text).zip(1usize..) {
        let at_line = |cause: String| format!("line {number}: {cause}");
        let mut words = line.split_whitespace().peekable();
        let Some(&first) = words.peek() else { continue };
        if heights.is_empty() && first.starts_with(char::is_alphabetic) && number_in(first).is_none() {
            header.add(first, words.nth(1).unwrap_or_default()).map_err(at_line)?;
            continue;
        }
        // Rows may be wrapped anyhow: only the count of numbers matters.
        for word in words {
            heights.push(parser.parse(word).map_err(at_line)? as f32);
        }
    }

    let size = [header.count("ncols")?, header.count("nrows")?];
    check_size(size)?;
    let [columns, rows] = size;
    let found = heights.len();
    if found < columns * rows {
        return Err(format!(
            "it is truncated: it has {found} heights, and its header says {columns} × {rows}"
        )
        .into());
    }
    if found > columns * rows {
        return Err(format!("it has {found} heights, but its header says {columns} × {rows}").into());
    }
    let mut raster = Raster::new(size, 1, Samples::Floats(heights))?;
    raster.survey.no_data = header.get("nodata_value").map(|number| number as f32);
    raster.survey.transform = header.transform(rows);
    raster.warnings.extend(parser.warning());
    Ok(raster)
}

/// The value of each of `ESRI_KEYS`.
#[derive(Default)]
struct EsriHeader([Option<f64>; ESRI_KEYS.len()]);

impl EsriHeader {
    fn add(&mut self, key: &str, value: &str) -> Result<(), String> {
        // Other keys, such as `byteorder`, have no bearing on text.
        let Some(index) = ESRI_KEYS.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
            return Ok(());
        };
        if value.is_empty() {
            return Err(format!("`{key}` has no value"));
        }
        let number = number_in(value).ok_or_else(|| format!("{} is not a number", quoted(value)))?;
        self.0[index] = Some(number);
        Ok(())
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.0[ESRI_KEYS.iter().position(|known| *known == key)?]
    }

    fn count(&self, key: &str) -> Result<usize, String> {
        match self.get(key) {
            Some(count) if count >= 1.0 && count.fract() == 0.0 => Ok(count as usize),
            Some(other) => Err(format!("its `{key}` is {other}, which is no count of cells")),
            None => Err(format!("its header has no `{key}`")),
        }
    }

    fn transform(&self, rows: usize) -> Option<Transform> {
        let square = self.get("cellsize");
        let cell = DVec2::new(square.or(self.get("dx"))?, square.or(self.get("dy"))?);
        let west = self.get("xllcorner").or(self.get("xllcenter").map(|middle| middle - cell.x / 2.0))?;
        let south = self.get("yllcorner").or(self.get("yllcenter").map(|middle| middle - cell.y / 2.0))?;
        Some(Transform::north_up(DVec2::new(west, south + cell.y * rows as f64), cell))
    }
}
