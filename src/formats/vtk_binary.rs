//! The bytes of a binary array in a VTK XML file: its base64, its header and its compressed blocks.
//!
//! An array that is not compressed is its size in bytes and then those bytes. A compressed one is its count of
//! blocks, the size of a block, the size of the last (0 if it is whole), each block's packed size, and the blocks.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Reading;
use super::cursor::{Cursor, Encoding, NumberType};

#[derive(Clone, Copy)]
pub(super) enum Compressor {
    Zlib,
    Lz4,
    Lzma,
}

impl Compressor {
    /// By the name of its class in VTK. No name is no compression.
    pub fn named(name: &str) -> Reading<Option<Self>> {
        match name {
            "" => Ok(None),
            "vtkZLibDataCompressor" => Ok(Some(Self::Zlib)),
            "vtkLZ4DataCompressor" => Ok(Some(Self::Lz4)),
            "vtkLZMADataCompressor" => Ok(Some(Self::Lzma)),
            _ => Err(format!("its compressor is `{name:.40}`: save it with ZLib, LZ4, LZMA or none").into()),
        }
    }

    /// Fills the whole of `block`.
    fn decompress(self, packed: &[u8], block: &mut [u8]) -> Reading<()> {
        match self {
            Self::Zlib => read_all(flate2::bufread::ZlibDecoder::new(packed), block),
            Self::Lzma => read_all(lzma_rust2::XzReader::new(packed, false), block),
            Self::Lz4 if lz4_flex::block::decompress_into(packed, block)? == block.len() => Ok(()),
            Self::Lz4 => Err("it is shorter than its header says".into()),
        }
    }
}

/// A decoder compares its checksum only when it is read to its end.
fn read_all(mut decoder: impl Read, block: &mut [u8]) -> Reading<()> {
    decoder.read_exact(block)?;
    if decoder.read(&mut [0])? > 0 {
        return Err("it is longer than its header says".into());
    }
    Ok(())
}

/// What the file says of all its binary arrays.
pub(super) struct BinaryLayout {
    pub byte_order: Encoding,
    /// The type of the sizes in each array's header.
    pub header_type: NumberType,
    pub compressor: Option<Compressor>,
}

impl BinaryLayout {
    /// The array at the front of `stored`, which must come to `size` bytes.
    pub fn unpack(&self, stored: &[u8], size: usize) -> Reading<Vec<u8>> {
        let check_size = |stated: usize| -> Reading<()> {
            if stated != size {
                return Err(format!("it has {stated} bytes, where NumberOfPoints calls for {size}").into());
            }
            Ok(())
        };
        let mut cursor = Cursor::new(stored, self.byte_order);
        let Some(compressor) = self.compressor else {
            check_size(cursor.length(self.header_type)?)?;
            return Ok(cursor.take(size)?.to_vec());
        };

        let blocks = cursor.length(self.header_type)?;
        let block_size = cursor.length(self.header_type)?;
        let last_size = match cursor.length(self.header_type)? {
            0 => block_size,
            partial => partial,
        };
        if blocks == 0 || last_size > block_size {
            return Err("the header of its compressed blocks is damaged".into());
        }
        check_size((blocks - 1).saturating_mul(block_size).saturating_add(last_size))?;
        let mut packed_sizes = cursor.clone();
        cursor.skip(self.header_type, blocks)?;
        let mut bytes = Vec::new();
        for index in 0..blocks {
            let packed = cursor.take(packed_sizes.length(self.header_type)?)?;
            let start = bytes.len();
            bytes.resize(start + if index + 1 == blocks { last_size } else { block_size }, 0);
            let unpacked = compressor.decompress(packed, &mut bytes[start..]);
            unpacked.map_err(|cause| format!("its compressed block {index} is damaged: {cause}"))?;
        }
        Ok(bytes)
    }
}

/// Writers may encode an array's header and its data apart, which leaves padding in the middle.
pub(super) fn decode_base64(text: &[u8]) -> Reading<Vec<u8>> {
    const GROUP_LETTERS: usize = 4;
    let letters: Vec<u8> = text.iter().copied().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let mut rest = &letters[..];
    let mut bytes = Vec::new();
    while !rest.is_empty() {
        let length = match rest.iter().position(|&letter| letter == b'=') {
            Some(padding) => (padding + 1).next_multiple_of(GROUP_LETTERS).min(rest.len()),
            None => rest.len(),
        };
        let (run, after) = rest.split_at(length);
        STANDARD.decode_vec(run, &mut bytes).map_err(|cause| format!("its base64 is damaged: {cause}"))?;
        rest = after;
    }
    Ok(bytes)
}
