//! Rows of numbers in text, as scripts and spreadsheets save them.
//!
//! Commas, semicolons, bars, tabs or spaces may part the cells. Titles, headings and row labels are set aside, and a
//! remark says so. An empty cell is NaN.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::Reading;
use super::raster::Notice;

/// What NumPy, R, spreadsheets and C libraries write for a missing number, beside the "nan" that Rust parses.
const HOLE_WORDS: [&str; 9] = ["", "na", "n/a", "#n/a", "null", "none", "nodata", "-nan(ind)", "-1.#ind"];
/// A message quotes no more of a cell than this.
const QUOTED_LETTERS: usize = 40;
/// Fewer numbers than this are evenly spaced by chance.
const FEWEST_LABELS: usize = 3;

#[derive(Default)]
pub(super) struct Table {
    pub columns: usize,
    /// Row by row.
    pub numbers: Vec<f64>,
    /// In lower case, one for each column. It is empty if the columns have no names.
    pub headings: Vec<String>,
    /// The first line between two rows that has separators and nothing else.
    pub empty_line: Option<usize>,
    /// The first cell of each column that is no number, in the order of the file. It matters only if the column does.
    bad_cells: Vec<BadCell>,
    pub warnings: Vec<Notice>,
}

struct BadCell {
    column: usize,
    message: String,
}

/// Parses numbers with either decimal mark, and sees to it that a file keeps to one.
#[derive(Default)]
pub(super) struct NumberParser {
    first_with_point: Option<String>,
    first_with_comma: Option<String>,
    /// Whether some comma stood where none that parts thousands could.
    has_plain_decimal_comma: bool,
}

impl NumberParser {
    pub fn parse(&mut self, cell: &str) -> Result<f64, String> {
        let number = number_in(cell).ok_or_else(|| format!("{} is not a number", quoted(cell)))?;
        if number.is_nan() || !cell.contains([',', '.']) {
            return Ok(number);
        }
        if let Some((whole, fraction)) = cell.split_once(',') {
            self.first_with_comma.get_or_insert_with(|| quoted(cell));
            let digits = whole.trim_start_matches(['-', '−', '+']);
            let could_part_thousands = fraction.len() == 3 && digits.len() <= 3 && !digits.starts_with('0');
            self.has_plain_decimal_comma |= !could_part_thousands;
        } else {
            self.first_with_point.get_or_insert_with(|| quoted(cell));
        }
        if let (Some(point), Some(comma)) = (&self.first_with_point, &self.first_with_comma) {
            return Err(format!(
                "{point} has a point and {comma} has a comma: use one decimal mark, and no mark for thousands"
            ));
        }
        Ok(number)
    }

    pub fn warning(&self) -> Option<Notice> {
        let example = self.first_with_comma.as_ref()?;
        let text = format!("the comma in numbers such as {example} was taken as a decimal mark");
        if self.has_plain_decimal_comma {
            return Some(Notice::note(text));
        }
        Some(Notice::warning(format!("{text}: if it parts thousands, save the file without it")))
    }
}

pub(super) fn number_in(cell: &str) -> Option<f64> {
    if let Ok(number) = cell.parse() {
        return Some(number);
    }
    if HOLE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell)) {
        return Some(f64::NAN);
    }
    cell.replace(',', ".").replace('−', "-").parse().ok()
}

pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_LETTERS).filter(|letter| !letter.is_control()).collect();
    format!("`{start}`")
}

/// The lines, whichever of the three usual ways they end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

impl Table {
    pub fn parse(text: &str) -> Reading<Self> {
        let separator = separator_of(text);
        let mut builder = Builder::default();
        for_each_record(text, separator, |mut cells, line| {
            if separator == b' ' {
                cells.retain(|cell| !cell.is_empty());
            }
            builder.add(&cells, line)
        })?;
        builder.finish()
    }

    /// Fails if a column that is needed holds something that is no number.
    pub fn check_columns(&self, is_needed: impl Fn(usize) -> bool) -> Reading<()> {
        match self.bad_cells.iter().find(|cell| is_needed(cell.column)) {
            Some(cell) => Err(cell.message.as_str().into()),
            None => Ok(()),
        }
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.numbers.chunks_exact(self.columns)
    }
}

/// Hands over each record's cells, unquoted and trimmed, and the number of its line.
fn for_each_record(
    text: &str,
    separator: u8,
    mut take: impl FnMut(Vec<&str>, usize) -> Reading<()>,
) -> Reading<()> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    // No record is longer than the text, so this never fills.
    let mut unquoted = vec![0; text.len() + 1];
    let mut cell_ranges = Vec::new();
    let mut lines = LineCounter::default();
    let mut cell_start = 0;
    let mut read = 0;
    let mut written = 0;
    loop {
        let (result, taken, given) = reader.read_field(&text.as_bytes()[read..], &mut unquoted[written..]);
        read += taken;
        written += given;
        let ends_the_record = match result {
            // The reader ends its last cell once it is given no more text.
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::End | ReadFieldResult::OutputFull => return Ok(()),
        };
        cell_ranges.push(cell_start..written);
        if ends_the_record {
            let cells = cell_ranges.drain(..).map(|range| str::from_utf8(&unquoted[range]).map(str::trim));
            take(cells.collect::<Result<_, _>>()?, lines.line_of_record(text.as_bytes(), read))?;
            written = 0;
        }
        cell_start = written;
    }
}

/// Judged by the middle line, which is neither a title nor a footer.
fn separator_of(text: &str) -> u8 {
    let with_digits = || lines(text).filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()));
    let line = with_digits().nth(with_digits().count() / 2).unwrap_or_default();
    // In `1,5 2,5` the commas are decimal marks. In `1,5,2,5` and in `1, 5` they are separators.
    let is_one_word = line.split_whitespace().count() == 1;
    let has_loose_comma = line.split_whitespace().any(|word| word.starts_with(',') || word.ends_with(','));
    if line.contains(';') {
        b';'
    } else if line.contains('|') {
        b'|'
    } else if line.contains(',') && (is_one_word || has_loose_comma) {
        b','
    } else if line.trim().contains('\t') {
        b'\t'
    } else {
        b' '
    }
}

#[derive(Default)]
struct LineCounter {
    counted_bytes: usize,
    lines_ended: usize,
}

impl LineCounter {
    /// The line of the record that ends at `end`. The CSV reader gives a record the blank lines before it.
    fn line_of_record(&mut self, text: &[u8], end: usize) -> usize {
        let mut line = None;
        for index in self.counted_bytes..end {
            match (text[index], text.get(index + 1)) {
                (b'\r', Some(b'\n')) => {}
                (b'\r' | b'\n', _) => self.lines_ended += 1,
                _ => line = line.or(Some(self.lines_ended + 1)),
            }
        }
        self.counted_bytes = end;
        line.unwrap_or(self.lines_ended)
    }
}

#[derive(Clone, Copy, Default)]
struct ColumnState {
    holds_anything: bool,
    has_bad_cell: bool,
}

#[derive(Default)]
struct Builder {
    table: Table,
    parser: NumberParser,
    /// The cells of each line of titles and headings above the numbers, in lower case.
    heading_lines: Vec<Vec<String>>,
    has_row_labels: bool,
    columns: Vec<ColumnState>,
    /// The first line of empty cells after the numbers began. It is harmless if no more numbers follow.
    empty_line: Option<usize>,
}

impl Builder {
    fn add(&mut self, cells: &[&str], line: usize) -> Reading<()> {
        let Some(first) = cells.first() else { return Ok(()) };
        let has_begun = !self.columns.is_empty();
        if is_comment(first) {
            return Ok(());
        }
        if cells.iter().all(|cell| cell.is_empty()) {
            if has_begun && cells.len() > 1 {
                self.empty_line.get_or_insert(line);
            }
            return Ok(());
        }
        if !has_begun && self.take_as_headings(cells) {
            return Ok(());
        }
        self.table.empty_line = self.empty_line;

        let cells = &cells[usize::from(self.has_row_labels)..];
        if !has_begun {
            self.columns = vec![ColumnState::default(); cells.len()];
        }
        if cells.len() != self.columns.len() {
            let [found, expected] = [cells.len(), self.columns.len()];
            return Err(
                format!("line {line}: it has {found} cells, but the rows above have {expected}").into()
            );
        }
        for (column, (cell, state)) in cells.iter().zip(&mut self.columns).enumerate() {
            let number = self.parser.parse(cell);
            if let Err(cause) = &number
                && !state.has_bad_cell
            {
                state.has_bad_cell = true;
                self.table.bad_cells.push(BadCell { column, message: format!("line {line}: {cause}") });
            }
            state.holds_anything |= !cell.is_empty();
            self.table.numbers.push(number.unwrap_or(f64::NAN));
        }
        Ok(())
    }

    /// Takes a line that is mostly words, or that numbers the columns as a pivot table does.
    fn take_as_headings(&mut self, cells: &[&str]) -> bool {
        let filled = || cells.iter().filter(|cell| !cell.is_empty());
        let words = filled().filter(|cell| number_in(cell).is_none()).count();
        let is_mostly_words = 2 * words >= filled().count();

        let corner_is_no_number = cells[0].is_empty() || number_in(cells[0]).is_none();
        let labels: Vec<f64> = cells[1..].iter().map(|cell| number_in(cell).unwrap_or(f64::NAN)).collect();
        let numbers_the_columns = corner_is_no_number && even_step(&labels).is_some();
        // Below a line of headings, an empty corner is a hole, and a word in it is the label of its row.
        if !is_mostly_words && (!numbers_the_columns || self.has_row_labels) {
            return false;
        }
        self.has_row_labels = numbers_the_columns || (cells[0].is_empty() && words > 1);
        let names = &cells[usize::from(self.has_row_labels)..];
        self.heading_lines.push(names.iter().map(|name| name.to_lowercase()).collect());
        true
    }

    fn finish(self) -> Reading<Table> {
        let mut table = self.table;
        table.columns = self.columns.len();
        // A separator at the start or the end of every line makes no column.
        let is_used = |column: &ColumnState| column.holds_anything;
        let first = self.columns.iter().position(is_used).ok_or("it holds no rows of numbers")?;
        let last = self.columns.iter().rposition(is_used).unwrap_or(first);
        if last - first + 1 < table.columns {
            table.numbers = table.rows().flat_map(|row| &row[first..=last]).copied().collect();
            table.columns = last - first + 1;
            table.bad_cells.iter_mut().for_each(|cell| cell.column -= first);
            table.warnings.push(Notice::note("the empty columns at its sides were left out"));
        }

        // A title fills few cells, and a line of units comes after the names.
        let of_each_column = self.heading_lines.iter().filter_map(|line| line.get(first..=last));
        let blanks = |line: &&[String]| line.iter().filter(|name| name.is_empty()).count();
        table.headings = of_each_column.min_by_key(blanks).unwrap_or_default().to_vec();

        match self.heading_lines.len() {
            0 => {}
            1 => table.warnings.push(Notice::note("the line above its numbers was taken as a heading")),
            count => {
                let text = format!("the {count} lines above its numbers were taken as headings");
                table.warnings.push(Notice::note(text));
            }
        }
        if self.has_row_labels {
            table.warnings.push(Notice::note("its first column was taken as the labels of its rows"));
        }
        table.warnings.extend(self.parser.warning());
        Ok(table)
    }
}

/// A spreadsheet's `#N/A`, `#DIV/0!` or `#NAME?` starts no comment.
fn is_comment(first_cell: &str) -> bool {
    let is_error_value = first_cell.ends_with(['!', '?']) && !first_cell.contains(' ');
    first_cell.starts_with('#') && !is_error_value && number_in(first_cell).is_none()
}

/// The step from each number to the next, if that is always the same and is not 0.
pub(super) fn even_step(numbers: &[f64]) -> Option<f64> {
    /// Labels are often rounded.
    const TOLERANCE: f64 = 0.02;
    if numbers.len() < FEWEST_LABELS {
        return None;
    }
    let step = numbers[1] - numbers[0];
    let is_even = numbers.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() < TOLERANCE * step.abs());
    is_even.then_some(step)
}
