//! The points of a legacy VTK file, in text or in binary, up to version 5.1.

use super::Reading;
use super::particles::{Columns, Cursor, Encoding, Number, check_count, component_names};

pub(super) fn read(bytes: &[u8]) -> Reading<Columns> {
    let mut cursor = Cursor { rest: bytes, encoding: Encoding::Text };
    let first = cursor.line()?;
    if !first.iter().any(|word| word == "vtk") {
        return Err("it is not a legacy VTK file".into());
    }
    let has_offsets = first.last().is_some_and(|version| version.as_str() >= "5");
    let _title = cursor.line()?;
    if cursor.line()? == ["binary"] {
        cursor.encoding = Encoding::BigEndian;
    }
    // `count` is that of the points or the cells, whichever the attributes that follow belong to.
    let (mut columns, mut count, mut are_points, mut cell_sizes) = (Columns::new(), 0, false, [0; 2]);
    while !cursor.rest.trim_ascii().is_empty() {
        let line = cursor.line()?;
        let whole = |word: &str| word.parse::<usize>().map_err(|_| format!("`{word:.20}` is not a count"));
        let (name, rows, width, number) = match *line.iter().map(String::as_str).collect::<Vec<_>>() {
            ["points", rows, number] => ("position", check_count(whole(rows)?)?, 3, number),
            ["cells" | "vertices" | "lines" | "polygons", rows, size] => {
                cell_sizes = [whole(rows)?, whole(size)?];
                ("", if has_offsets { 0 } else { cell_sizes[1] }, 1, "int")
            }
            ["offsets", number] => ("", cell_sizes[0], 1, number),
            ["connectivity", number] => ("", cell_sizes[1], 1, number),
            ["cell_types", rows] => ("", whole(rows)?, 1, "int"),
            [kind @ ("point_data" | "cell_data"), rows] => {
                (count, are_points) = (whole(rows)?, kind == "point_data");
                continue;
            }
            ["scalars", name, number, ref width @ ..] => {
                let _lookup_table = cursor.line()?;
                (name, count, width.first().map_or(Ok(1), |width| whole(width))?, number)
            }
            ["vectors" | "normals", name, number] => (name, count, 3, number),
            ["global_ids", _, number] => ("id", count, 1, number),
            ["tensors", name, number] => (name, count, 9, number),
            ["metadata"] => {
                while !cursor.rest.is_empty() && !cursor.line()?.is_empty() {}
                continue;
            }
            [] | ["dataset", _] | ["field", _, _] => continue,
            [name, width, rows, number] if Number::named(number).is_ok() => {
                (name, whole(rows)?, whole(width)?, number)
            }
            _ => return Err("a section does not begin where its header's count says that it should".into()),
        };
        let (number, names) = (Number::named(number)?, component_names(name, width)?);
        let mut lists = vec![Vec::new(); width];
        for index in 0..rows.saturating_mul(width) {
            lists[index % width].push(cursor.number(number)?);
        }
        if name == "position" || (are_points && !name.is_empty()) {
            columns.extend(names.into_iter().zip(lists));
        }
    }
    Ok(columns)
}
