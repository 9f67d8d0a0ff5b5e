//! Numbers, names and tables, as people read them.

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{:.2} MB", bytes as f64 / 1e6)
}

/// Lines of cells, padded into columns.
pub(crate) fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.chars().count())));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Three significant digits, and all of those before the point.
pub(crate) fn rounded(number: f32) -> String {
    let decimals = (2.0 - number.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{number:.decimals$}").parse().unwrap_or(number).to_string()
}

/// `foam_decay` as "Foam decay".
pub(crate) fn in_words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Typed text as part of a file's name that every system takes, and that leads to no other folder.
pub(crate) fn as_file_name(text: &str) -> String {
    const MOST_LETTERS: usize = 40;
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    text.trim().to_lowercase().chars().take(MOST_LETTERS).map(plain).collect()
}
