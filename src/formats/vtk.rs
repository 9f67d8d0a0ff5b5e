//! The points of a legacy VTK file, in text or in binary, up to version 5.1 ("VTK File Formats", Simple Legacy Formats).
//!
//! The file is a run of sections, each a keyword with a few words and then an array. Nothing says how many bytes a
//! section has, so every kind must be understood in order to be skipped.

use super::Reading;
use super::cursor::{Cursor, Encoding, NumberType, without_byte_order_mark};
use super::particle_columns::{Columns, attribute_columns, check_count, position_columns, read_array};

/// What cells are listed in before version 5, and what their types are listed in.
const CELL_INTEGER: NumberType = NumberType::Signed(4);
const BYTE: NumberType = NumberType::Unsigned(1);
/// Red, green, blue and alpha.
const LOOKUP_TABLE_CHANNELS: usize = 4;

#[derive(Clone, Copy)]
enum ArrayType {
    Numbers(NumberType),
    Bits,
    Strings,
    Variants,
}

pub(super) fn is_legacy_vtk(head: &[u8]) -> bool {
    let first_line = Cursor::new(head.trim_ascii_start(), Encoding::Text).line().unwrap_or_default();
    first_line.split([' ', '\t', '#']).any(|word| word.eq_ignore_ascii_case("vtk"))
}

pub(super) fn count_particles(bytes: &[u8]) -> Reading<usize> {
    let mut parser = Parser::new(bytes)?;
    let (count, _) = parser.find_points()?;
    Ok(count)
}

pub(super) fn read_particles(bytes: &[u8]) -> Reading<Columns> {
    let mut parser = Parser::new(bytes)?;
    let (count, array_type) = parser.find_points()?;
    parser.array(array_type, count, 3, &position_columns())?;
    while !parser.cursor.is_at_end() {
        parser.section()?;
    }
    Ok(parser.columns)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    columns: Columns,
    /// How many rows the attributes that follow have.
    rows: usize,
    /// Whether those are the attributes of the points, and not of the cells or the whole data set.
    is_point_data: bool,
}

impl<'a> Parser<'a> {
    fn new(bytes: &'a [u8]) -> Reading<Self> {
        let mut cursor = Cursor::new(without_byte_order_mark(bytes), Encoding::Text);
        let _hash = cursor.word()?;
        let _version = cursor.line()?;
        let _title = cursor.line()?;
        match cursor.word()?.to_lowercase().as_str() {
            "ascii" => {}
            "binary" => cursor.encoding = Encoding::BigEndian,
            other => {
                return Err(cursor.error(format_args!("expected ASCII or BINARY, and not `{other:.24}`")));
            }
        }
        Ok(Self { cursor, columns: Columns::new(), rows: 0, is_point_data: false })
    }

    /// Reads up to the array of points, and gives its count and type.
    fn find_points(&mut self) -> Reading<(usize, ArrayType)> {
        while !self.cursor.accept("points") {
            if self.cursor.is_at_end() {
                return Err("it ends before its POINTS: it is truncated, or has none".into());
            }
            self.section()?;
        }
        // With the type read as well, the count can't have been cut short.
        Ok((check_count(self.cursor.count()?)?, self.array_type()?))
    }

    fn section(&mut self) -> Reading<()> {
        let keyword = self.cursor.word()?.to_lowercase();
        match keyword.as_str() {
            "dataset" => self.dataset(),
            "dimensions" => (0..3).try_for_each(|_| self.cursor.count().map(drop)),
            "cells" | "vertices" | "lines" | "polygons" | "triangle_strips" | "faces" | "face_offsets" => {
                self.cells()
            }
            "cell_types" => {
                let count = self.cursor.count()?;
                self.array(ArrayType::Numbers(CELL_INTEGER), count, 1, &[])
            }
            "point_data" | "cell_data" => {
                self.rows = self.cursor.count()?;
                self.is_point_data = keyword == "point_data";
                Ok(())
            }
            "field" => self.field(),
            "scalars" => self.scalars(),
            "vectors" | "normals" => self.named_attribute(3),
            "tensors" => self.named_attribute(9),
            "tensors6" => self.named_attribute(6),
            "pedigree_ids" | "edge_flags" => self.named_attribute(1),
            "global_ids" => {
                let _name = self.cursor.word()?;
                let array_type = self.array_type()?;
                self.attribute("id", array_type, self.rows, 1)
            }
            "texture_coordinates" => {
                let _name = self.cursor.word()?;
                let components = self.cursor.count()?;
                let array_type = self.array_type()?;
                self.array(array_type, self.rows, components, &[])
            }
            // Colours are floats in text and bytes in binary. Skipping text takes no heed of the type.
            "color_scalars" => {
                let _name = self.cursor.word()?;
                let channels = self.cursor.count()?;
                self.array(ArrayType::Numbers(BYTE), self.rows, channels, &[])
            }
            "lookup_table" => {
                let _name = self.cursor.word()?;
                let entries = self.cursor.count()?;
                self.array(ArrayType::Numbers(BYTE), entries, LOOKUP_TABLE_CHANNELS, &[])
            }
            _ if keyword.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '_') => Err(self
                .cursor
                .error(format_args!("`{keyword:.24}` begins no section that is expected here"))),
            _ => Err(self.cursor.error("an array goes on past its end: its header understates its count")),
        }
    }

    fn dataset(&mut self) -> Reading<()> {
        let kind = self.cursor.word()?.to_uppercase();
        if !["POLYDATA", "UNSTRUCTURED_GRID", "STRUCTURED_GRID"].contains(&kind.as_str()) {
            let cause =
                format!("a {kind:.24} lists no points: save them as POLYDATA or an UNSTRUCTURED_GRID");
            return Err(self.cursor.error(cause));
        }
        Ok(())
    }

    fn cells(&mut self) -> Reading<()> {
        let offsets = self.cursor.count()?;
        let size = self.cursor.count()?;
        // Version 5 has two arrays, each with a header of its own, where earlier versions have one.
        if !self.cursor.accept("offsets") {
            return self.array(ArrayType::Numbers(CELL_INTEGER), size, 1, &[]);
        }
        let offset_type = self.array_type()?;
        self.array(offset_type, offsets, 1, &[])?;
        if !self.cursor.word()?.eq_ignore_ascii_case("connectivity") {
            return Err(self.cursor.error("expected CONNECTIVITY after the OFFSETS"));
        }
        let index_type = self.array_type()?;
        self.array(index_type, size, 1, &[])
    }

    fn field(&mut self) -> Reading<()> {
        let _name = self.cursor.word()?;
        for _ in 0..self.cursor.count()? {
            let name = self.cursor.word()?;
            if name == "NULL_ARRAY" {
                continue;
            }
            let components = self.cursor.count()?;
            let rows = self.cursor.count()?;
            let array_type = self.array_type()?;
            self.attribute(&name, array_type, rows, components)?;
        }
        Ok(())
    }

    fn scalars(&mut self) -> Reading<()> {
        let name = self.cursor.word()?;
        let array_type = self.array_type()?;
        let rest_of_line = self.cursor.clone().line().unwrap_or_default();
        let has_components = rest_of_line.trim_start().starts_with(|letter: char| letter.is_ascii_digit());
        let components = if has_components { self.cursor.count()? } else { 1 };
        if self.cursor.accept("lookup_table") {
            let _table = self.cursor.word()?;
        }
        self.attribute(&name, array_type, self.rows, components)
    }

    fn named_attribute(&mut self, components: usize) -> Reading<()> {
        let name = self.cursor.word()?;
        let array_type = self.array_type()?;
        self.attribute(&name, array_type, self.rows, components)
    }

    fn attribute(
        &mut self,
        name: &str,
        array_type: ArrayType,
        rows: usize,
        components: usize,
    ) -> Reading<()> {
        let columns = if self.is_point_data { attribute_columns(name, components) } else { Vec::new() };
        self.array(array_type, rows, components, &columns)
    }

    fn array_type(&mut self) -> Reading<ArrayType> {
        let name = self.cursor.word()?.to_lowercase();
        match name.as_str() {
            "bit" => Ok(ArrayType::Bits),
            "string" | "utf8_string" => Ok(ArrayType::Strings),
            "variant" => Ok(ArrayType::Variants),
            _ => match NumberType::named(&name) {
                Some(number_type) => Ok(ArrayType::Numbers(number_type)),
                None => Err(self.cursor.error(format_args!("`{name:.24}` is no type of VTK array"))),
            },
        }
    }

    /// Reads the array that follows the last word of a header into `columns`, or skips it if there are none.
    fn array(
        &mut self,
        array_type: ArrayType,
        rows: usize,
        components: usize,
        columns: &[String],
    ) -> Reading<()> {
        let count = rows.saturating_mul(components);
        let is_text = self.cursor.encoding == Encoding::Text;
        // Numbers in text may begin on the header's line. Everything else begins on the next.
        let begins_on_next_line = !is_text || matches!(array_type, ArrayType::Strings | ArrayType::Variants);
        if begins_on_next_line && count > 0 {
            self.cursor.line()?;
        }
        match array_type {
            ArrayType::Numbers(number_type) if columns.is_empty() => self.cursor.skip(number_type, count)?,
            ArrayType::Numbers(number_type) => {
                self.columns.extend(read_array(&mut self.cursor, number_type, rows, components, columns)?);
            }
            ArrayType::Bits if is_text => self.cursor.skip(BYTE, count)?,
            ArrayType::Bits => self.cursor.skip(BYTE, count.div_ceil(8))?,
            ArrayType::Strings if !is_text => (0..count).try_for_each(|_| self.skip_binary_string())?,
            ArrayType::Strings | ArrayType::Variants => self.skip_lines(count)?,
        }
        if self.cursor.accept("metadata") {
            self.skip_metadata(components)?;
        }
        Ok(())
    }

    fn skip_lines(&mut self, count: usize) -> Reading<()> {
        (0..count).try_for_each(|_| self.cursor.line().map(drop))
    }

    /// The top two bits of a string's first byte say how many bytes its length has, and the rest begin it.
    fn skip_binary_string(&mut self) -> Reading<()> {
        const FURTHER_LENGTH_BYTES: [usize; 4] = [7, 3, 1, 0];
        let first = self.cursor.take(1)?[0];
        let mut length = u64::from(first & 0b0011_1111);
        for &byte in self.cursor.take(FURTHER_LENGTH_BYTES[usize::from(first >> 6)])? {
            length = length << 8 | u64::from(byte);
        }
        self.cursor.skip(BYTE, length as usize)
    }

    /// Metadata ends at an empty line, but a component with no name is an empty line too.
    fn skip_metadata(&mut self, components: usize) -> Reading<()> {
        let _rest_of_line = self.cursor.line();
        while !self.cursor.is_at_end() {
            let line = self.cursor.line()?;
            if line.trim().is_empty() {
                break;
            }
            if line.trim().eq_ignore_ascii_case("component_names") {
                self.skip_lines(components)?;
            }
        }
        Ok(())
    }
}
