//! The numbers behind glTF's accessors (section 3.6 of the specification): strided, quantised or sparse.

use std::borrow::Cow;
use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::super::Reading;
use super::super::cursor::{Cursor, Encoding, NumberType};
use super::super::surface::LoadFile;
use super::super::triangles::MAX_TRIANGLES;
use super::document::{Accessor, Document, Sparse, item};

/// Enough for a mesh at our limit that shares no vertex. Every index below it is exact as an `f32`.
const MAX_ELEMENTS: usize = 3 * MAX_TRIANGLES;
/// An accessor with no buffer view is all zeros, so the size of the file does not bound it.
const MAX_NUMBERS: usize = 4 * MAX_ELEMENTS;

pub(super) struct Accessors<'a> {
    document: &'a Document,
    binary_chunk: Option<&'a [u8]>,
    load_file: LoadFile<'a>,
    /// Each is loaded when it is first needed, so one that holds only images or animation may be missing.
    buffers: BTreeMap<usize, Cow<'a, [u8]>>,
}

/// Where a run of elements lies, and what its numbers are.
struct Layout {
    view: usize,
    byte_offset: usize,
    count: usize,
    component_type: u32,
    is_normalized: bool,
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document, binary_chunk: Option<&'a [u8]>, load_file: LoadFile<'a>) -> Self {
        Self { document, binary_chunk, load_file, buffers: BTreeMap::new() }
    }

    /// The elements of an accessor, which must have `N` components each.
    pub fn read<const N: usize>(&mut self, index: usize) -> Reading<Vec<[f32; N]>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        self.read_accessor(accessor).map_err(|cause| format!("accessor {index}: {cause}").into())
    }

    fn read_accessor<const N: usize>(&mut self, accessor: &Accessor) -> Reading<Vec<[f32; N]>> {
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        if accessor.shape != shape {
            return Err(format!("its type is `{:.24}`, where {shape} is needed", accessor.shape).into());
        }
        if accessor.count > MAX_ELEMENTS || accessor.count * N > MAX_NUMBERS {
            return Err(
                format!("its {} elements are over the limit of 5 million triangles", accessor.count).into()
            );
        }
        let mut elements = match accessor.buffer_view {
            Some(view) => self.read_view(Layout {
                view,
                byte_offset: accessor.byte_offset,
                count: accessor.count,
                component_type: accessor.component_type,
                is_normalized: accessor.normalized,
            })?,
            None => vec![[0.0; N]; accessor.count],
        };
        if let Some(sparse) = &accessor.sparse {
            self.replace_sparse(accessor, sparse, &mut elements)?;
        }
        Ok(elements)
    }

    fn replace_sparse<const N: usize>(
        &mut self,
        accessor: &Accessor,
        sparse: &Sparse,
        elements: &mut [[f32; N]],
    ) -> Reading<()> {
        let indices = self.read_view::<1>(Layout {
            view: sparse.indices.buffer_view,
            byte_offset: sparse.indices.byte_offset,
            count: sparse.count,
            component_type: sparse.indices.component_type,
            is_normalized: false,
        })?;
        let values = self.read_view(Layout {
            view: sparse.values.buffer_view,
            byte_offset: sparse.values.byte_offset,
            count: sparse.count,
            component_type: accessor.component_type,
            is_normalized: accessor.normalized,
        })?;
        for ([index], value) in indices.into_iter().zip(values) {
            *elements.get_mut(index as usize).ok_or("a sparse index is past its count")? = value;
        }
        Ok(())
    }

    fn read_view<const N: usize>(&mut self, layout: Layout) -> Reading<Vec<[f32; N]>> {
        let (number_type, greatest) = component(layout.component_type)?;
        let view = item(&self.document.buffer_views, layout.view, "buffer view")?;
        let element_size = N * number_type.size();
        let stride = view.byte_stride.unwrap_or(0).max(element_size);
        let bytes = self.view_bytes(layout.view)?;

        let mut stored = bytes.get(layout.byte_offset..).unwrap_or_default().chunks(stride);
        let mut elements = Vec::new();
        for _ in 0..layout.count {
            let element_bytes = stored.next().and_then(|chunk| chunk.get(..element_size));
            let mut cursor =
                Cursor::new(element_bytes.ok_or("it runs past its buffer view")?, Encoding::LittleEndian);
            let mut element = [0.0; N];
            for number in &mut element {
                *number = cursor.number(number_type)? as f32;
                if let (true, Some(greatest)) = (layout.is_normalized, greatest) {
                    *number = (*number / greatest).max(-1.0);
                }
            }
            elements.push(element);
        }
        Ok(elements)
    }

    pub fn view_bytes(&mut self, index: usize) -> Reading<&[u8]> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = self
            .buffer(view.buffer)?
            .get(view.byte_offset..view.byte_offset.saturating_add(view.byte_length));
        Ok(bytes.ok_or_else(|| format!("buffer {} is truncated", view.buffer))?)
    }

    fn buffer(&mut self, index: usize) -> Reading<&[u8]> {
        if !self.buffers.contains_key(&index) {
            let buffer = item(&self.document.buffers, index, "buffer")?;
            let bytes = match &buffer.uri {
                Some(uri) => Cow::Owned(self.load(uri, buffer.byte_length, "buffer")?),
                None => {
                    Cow::Borrowed(self.binary_chunk.ok_or("its binary chunk is missing: it is truncated")?)
                }
            };
            self.buffers.insert(index, bytes);
        }
        Ok(&self.buffers[&index])
    }

    /// `what` is a buffer or an image.
    pub fn load(&self, uri: &str, byte_length: usize, what: &str) -> Reading<Vec<u8>> {
        if uri.starts_with("data:") {
            let (_, text) =
                uri.split_once(";base64,").ok_or_else(|| format!("an embedded {what} is not base64"))?;
            let bytes = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
            return Ok(bytes.map_err(|cause| format!("an embedded {what} is damaged: {cause}"))?);
        }
        let path = uri.strip_prefix("file://").or(uri.strip_prefix("file:")).unwrap_or(uri);
        if path.contains("://") {
            return Err(format!("its {what} is at {uri}, and not in a file: export it as .glb").into());
        }
        let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy().replace('\\', "/");
        Ok((self.load_file)(&path, byte_length)
            .map_err(|cause| format!("cannot read its {what} {path}: {cause}"))?)
    }
}

/// The type that an OpenGL constant names, and the number that stands for 1 when it is normalised.
fn component(component_type: u32) -> Reading<(NumberType, Option<f32>)> {
    Ok(match component_type {
        5120 => (NumberType::Signed(1), Some(i8::MAX.into())),
        5121 => (NumberType::Unsigned(1), Some(u8::MAX.into())),
        5122 => (NumberType::Signed(2), Some(i16::MAX.into())),
        5123 => (NumberType::Unsigned(2), Some(u16::MAX.into())),
        5125 => (NumberType::Unsigned(4), None),
        5126 => (NumberType::Float(4), None),
        _ => return Err(format!("{component_type} is no componentType").into()),
    })
}
