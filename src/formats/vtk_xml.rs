//! The points of a `.vtu` or `.vtp` file ("VTK File Formats", XML File Formats).
//!
//! The XML is scanned for the arrays that are needed, and only those are decoded. An array's numbers are text or
//! base64 inside its element, or lie at an offset in one block at the end of the file, as base64 or as raw bytes.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::Reading;
use super::cursor::{Cursor, Encoding, NumberType, TRUNCATED, without_byte_order_mark};
use super::particle_columns::{Columns, attribute_columns, check_count, position_columns, read_array};
use super::vtk_binary::{BinaryLayout, Compressor, decode_base64};

/// What the XML says.
struct Outline {
    layout: BinaryLayout,
    pieces: Vec<Piece>,
    /// Where the block at the end begins in the file, and whether it is base64.
    appended: Option<(usize, bool)>,
    /// Where each array begins in that block, needed or not. One ends where the next begins.
    offsets: Vec<usize>,
}

struct Piece {
    points: usize,
    arrays: Vec<Array>,
}

struct Array {
    name: String,
    number_type: NumberType,
    components: usize,
    columns: Vec<String>,
    format: Format,
    /// Where its element's text is in the file.
    text: Range<usize>,
}

enum Format {
    Ascii,
    Base64,
    Appended { offset: usize },
}

pub(super) fn is_xml(head: &[u8]) -> bool {
    head.trim_ascii_start().starts_with(b"<")
}

pub(super) fn count_particles(bytes: &[u8]) -> Reading<usize> {
    scan(without_byte_order_mark(bytes))?.count()
}

pub(super) fn read_particles(bytes: &[u8]) -> Reading<Columns> {
    let bytes = without_byte_order_mark(bytes);
    let outline = scan(bytes)?;
    outline.count()?;
    let mut columns: Columns = position_columns().into_iter().map(|name| (name, Vec::new())).collect();
    for piece in outline.pieces.iter().filter(|piece| piece.points > 0) {
        if !piece.arrays.iter().any(|array| array.columns == position_columns()) {
            return Err("a Piece has no array of Points with three components".into());
        }
        for array in &piece.arrays {
            let read = outline.decode(bytes, array, piece.points);
            for (name, numbers) in read.map_err(|cause| format!("its array `{:.40}`: {cause}", array.name))? {
                columns.entry(name).or_default().extend(numbers);
            }
        }
    }
    Ok(columns)
}

impl Outline {
    fn count(&self) -> Reading<usize> {
        check_count(self.pieces.iter().map(|piece| piece.points).fold(0, usize::saturating_add))
    }

    fn decode(&self, file: &[u8], array: &Array, rows: usize) -> Reading<Columns> {
        let read = |cursor: &mut Cursor| {
            read_array(cursor, array.number_type, rows, array.components, &array.columns)
        };
        let size = rows * array.components * array.number_type.size();
        let bytes = match array.format {
            Format::Ascii => {
                // The cursor starts at the top of the file, so that it counts lines rightly.
                let mut cursor = Cursor::new(&file[..array.text.end], Encoding::Text);
                cursor.take(array.text.start)?;
                let columns = read(&mut cursor)?;
                if !cursor.is_at_end() {
                    return Err("it goes on past its end: NumberOfPoints understates its count".into());
                }
                return Ok(columns);
            }
            Format::Base64 => self.layout.unpack(&decode_base64(&file[array.text.clone()])?, size)?,
            Format::Appended { offset } => {
                let (start, is_base64) = self.appended.ok_or("the file has no AppendedData")?;
                let block = &file[start..];
                if is_base64 {
                    let next_array = self.offsets.iter().copied().filter(|&next| next > offset).min();
                    let end = next_array.or_else(|| block.iter().position(|&byte| byte == b'<'));
                    let text = block.get(offset..end.ok_or(TRUNCATED)?).ok_or(TRUNCATED)?;
                    self.layout.unpack(&decode_base64(text)?, size)?
                } else {
                    self.layout.unpack(block.get(offset..).ok_or(TRUNCATED)?, size)?
                }
            }
        };
        read(&mut Cursor::new(&bytes, self.layout.byte_order))
    }

    /// Notes a `DataArray` if it is needed, and says whether it is.
    fn add_array(&mut self, element: &BytesStart, parent: &[u8]) -> Reading<bool> {
        let name = attribute(element, "Name")?;
        let components = count_attribute(element, "NumberOfComponents")?.unwrap_or(1);
        let columns = match parent {
            b"Points" if components == 3 => position_columns(),
            b"PointData" => attribute_columns(name.as_deref().unwrap_or_default(), components),
            _ => Vec::new(),
        };
        // Bits and strings have no number type.
        let number_type = NumberType::named(&attribute(element, "type")?.unwrap_or_default());
        let (Some(piece), Some(number_type)) = (self.pieces.last_mut(), number_type) else {
            return Ok(false);
        };
        // A file of several time steps repeats its arrays, and the first is read.
        if columns.is_empty() || piece.arrays.iter().any(|earlier| earlier.columns == columns) {
            return Ok(false);
        }
        let format = match (attribute(element, "format")?.as_deref(), count_attribute(element, "offset")?) {
            (Some("appended"), Some(offset)) => Format::Appended { offset },
            (Some("binary"), _) => Format::Base64,
            (Some("ascii") | None, _) => Format::Ascii,
            _ => return Err("an array must be `ascii`, `binary`, or `appended` with an offset".into()),
        };
        let name = name.unwrap_or_else(|| "Points".into());
        piece.arrays.push(Array { name, number_type, components, columns, format, text: 0..0 });
        Ok(true)
    }
}

/// Fails unless it reaches the end of the XML, so that no piece is missed.
fn scan(file: &[u8]) -> Reading<Outline> {
    let mut scanner =
        Scanner { file, reader: quick_xml::Reader::from_reader(file), open_elements: Vec::new() };
    let scanned = scanner.scan();
    scanned.map_err(|cause| {
        let position = scanner.position();
        if position >= file.len() && !scanner.open_elements.is_empty() {
            return TRUNCATED.into();
        }
        let line = 1 + file[..position].iter().filter(|&&byte| byte == b'\n').count();
        format!("line {line}: {cause}").into()
    })
}

struct Scanner<'a> {
    file: &'a [u8],
    reader: quick_xml::Reader<&'a [u8]>,
    open_elements: Vec<Vec<u8>>,
}

impl Scanner<'_> {
    fn position(&self) -> usize {
        (self.reader.buffer_position() as usize).min(self.file.len())
    }

    fn scan(&mut self) -> Reading<Outline> {
        self.reader.config_mut().expand_empty_elements = true;
        let layout = self.root()?;
        let mut outline = Outline { layout, pieces: Vec::new(), appended: None, offsets: Vec::new() };
        // The depth of the needed array that is open. Its children hold text too, which is not its numbers.
        let mut array_depth = None;
        while !self.open_elements.is_empty() {
            let start = self.position();
            match self.reader.read_event()? {
                Event::Start(element) => {
                    let parent = self.open_elements.last().map_or(&[][..], Vec::as_slice);
                    outline.offsets.extend(count_attribute(&element, "offset")?);
                    match element.name().as_ref() {
                        b"Piece" => {
                            let points = count_attribute(&element, "NumberOfPoints")?;
                            let points = points.ok_or("a Piece has no NumberOfPoints")?;
                            outline.pieces.push(Piece { points, arrays: Vec::new() });
                        }
                        b"DataArray" if outline.add_array(&element, parent)? => {
                            array_depth = Some(self.open_elements.len() + 1);
                        }
                        // What follows an underscore here need not be XML.
                        b"AppendedData" => {
                            let is_base64 = attribute(&element, "encoding")?.as_deref() != Some("raw");
                            let rest = &self.file[self.position()..];
                            let underscore = rest.iter().position(|&byte| byte == b'_').ok_or(TRUNCATED)?;
                            outline.appended = Some((self.position() + underscore + 1, is_base64));
                            break;
                        }
                        _ => {}
                    }
                    self.open_elements.push(element.name().as_ref().to_vec());
                }
                Event::Text(text) if array_depth == Some(self.open_elements.len()) => {
                    let array = outline.pieces.last_mut().and_then(|piece| piece.arrays.last_mut());
                    if let Some(array) = array
                        && !text.trim_ascii().is_empty()
                    {
                        array.text = start..self.position();
                    }
                }
                Event::End(_) => {
                    if array_depth == Some(self.open_elements.len()) {
                        array_depth = None;
                    }
                    self.open_elements.pop();
                }
                Event::Eof => return Err(TRUNCATED.into()),
                _ => {}
            }
        }
        Ok(outline)
    }

    /// Reads up to the `VTKFile` element, which says how binary arrays are laid out.
    fn root(&mut self) -> Reading<BinaryLayout> {
        let root = loop {
            match self.reader.read_event()? {
                Event::Start(element) if element.name().as_ref() == b"VTKFile" => break element,
                Event::Start(_) | Event::Eof => return Err("it is XML, but not a VTKFile".into()),
                _ => {}
            }
        };
        match attribute(&root, "type")?.unwrap_or_default().as_str() {
            "UnstructuredGrid" | "PolyData" => {}
            "Collection" | "PUnstructuredGrid" | "PPolyData" | "vtkMultiBlockDataSet" => {
                return Err("it only lists other files: name those, with #### for the frame number, \
                    or merge its blocks and save one .vtu or .vtp a frame"
                    .into());
            }
            other => return Err(format!("its type is `{other:.40}`: save its points as .vtu or .vtp").into()),
        }
        let layout = BinaryLayout {
            byte_order: match attribute(&root, "byte_order")?.as_deref() {
                Some("BigEndian") => Encoding::BigEndian,
                _ => Encoding::LittleEndian,
            },
            header_type: match attribute(&root, "header_type")?.as_deref() {
                Some("UInt64") => NumberType::Unsigned(8),
                _ => NumberType::Unsigned(4),
            },
            compressor: Compressor::named(&attribute(&root, "compressor")?.unwrap_or_default())?,
        };
        self.open_elements.push(root.name().as_ref().to_vec());
        Ok(layout)
    }
}

fn attribute(element: &BytesStart, name: &str) -> Reading<Option<String>> {
    let found = element.try_get_attribute(name)?;
    Ok(found.map(|attribute| String::from_utf8_lossy(attribute.value.trim_ascii()).into_owned()))
}

fn count_attribute(element: &BytesStart, name: &str) -> Reading<Option<usize>> {
    let Some(text) = attribute(element, name)? else { return Ok(None) };
    Ok(Some(text.parse().map_err(|_| format!("its {name}, `{text:.24}`, is not a count"))?))
}
