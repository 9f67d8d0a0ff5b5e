//! An image that is being painted. It stays in its graph as a value until that is saved, so undo needs nothing more.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// Red and green are a flow along the image's rows and columns, with the middle value as none. Blue is a mask.
pub(crate) type Texel = [u16; 3];

pub(crate) const BLANK: Texel = [1 << 15, 1 << 15, 0];
pub(crate) const MAX_PAINTED_SIDE: u32 = 4096;

/// Copies share the tiles that neither has changed, so an undo step holds little more than its stroke.
const TILE_SIDE: usize = 64;
/// Its text is a data URL (RFC 2397), for the clipboard and for recovery.
const URL_START: &str = "data:image/png;base64,";
/// The text chunk by which a PNG is known to be one that we wrote.
const MARK: (&str, &str) = ("Software", "Spume Paint");
/// Versions count from here, clear of those of blank paintings and of files.
const FIRST_VERSION: u64 = 1 << 63;

#[derive(Clone)]
pub(crate) struct Painting {
    size: [usize; 2],
    /// Row by row.
    tiles: Vec<Arc<[Texel; TILE_SIDE * TILE_SIDE]>>,
    version: u64,
}

impl Painting {
    pub fn blank(side: u32) -> Self {
        Self { version: FIRST_VERSION - u64::from(side), ..Self::unpainted([side as usize; 2]) }
    }

    fn unpainted(size: [usize; 2]) -> Self {
        let count = size[0].div_ceil(TILE_SIDE) * size[1].div_ceil(TILE_SIDE);
        let tile = Arc::new([BLANK; TILE_SIDE * TILE_SIDE]);
        Self { size, tiles: vec![tile; count], version: FIRST_VERSION }
    }

    /// `texel` is given each one's place, counted row by row.
    pub fn of(size: [u32; 2], texel: impl Fn(usize) -> Texel) -> Result<Self, String> {
        if size.iter().any(|&side| side > MAX_PAINTED_SIDE) {
            return Err(format!("an image to paint on is limited to {MAX_PAINTED_SIDE} pixels a side"));
        }
        let [width, height] = size.map(|side| side as usize);
        let mut painting = Self::unpainted([width, height]);
        painting.change((0..width * height).map(|index| ([index % width, index / width], texel(index))));
        Ok(painting)
    }

    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Paintings with the same version have the same texels.
    pub fn version(&self) -> u64 {
        self.version
    }

    fn place_of(&self, [x, y]: [usize; 2]) -> (usize, usize) {
        let tile = y / TILE_SIDE * self.size[0].div_ceil(TILE_SIDE) + x / TILE_SIDE;
        (tile, y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE)
    }

    pub fn at(&self, pixel: [usize; 2]) -> Texel {
        let (tile, within) = self.place_of(pixel);
        self.tiles[tile][within]
    }

    pub fn change(&mut self, texels: impl IntoIterator<Item = ([usize; 2], Texel)>) {
        static VERSIONS: AtomicU64 = AtomicU64::new(FIRST_VERSION + 1);
        for (pixel, texel) in texels {
            let (tile, within) = self.place_of(pixel);
            if self.tiles[tile][within] != texel {
                Arc::make_mut(&mut self.tiles[tile])[within] = texel;
            }
        }
        self.version = VERSIONS.fetch_add(1, Ordering::Relaxed);
    }

    /// Row by row, with the channels of a pixel together.
    pub fn samples(&self) -> Vec<u16> {
        let [width, height] = self.size;
        let mut samples = Vec::with_capacity(width * height * BLANK.len());
        for y in 0..height {
            for x in (0..width).step_by(TILE_SIDE) {
                let (tile, within) = self.place_of([x, y]);
                samples.extend(self.tiles[tile][within..][..TILE_SIDE.min(width - x)].as_flattened());
            }
        }
        samples
    }

    pub fn write_png(&self, sink: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(sink, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_compression(png::Compression::Fast);
        encoder.add_text_chunk(MARK.0.into(), MARK.1.into())?;
        let bytes: Vec<_> = self.samples().into_iter().flat_map(u16::to_be_bytes).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }

    /// Whether `write_png` wrote a file. A paint program that saves it again drops the mark.
    pub fn is_our_png(file: impl io::BufRead + io::Seek) -> bool {
        png::Decoder::new(file).read_info().is_ok_and(|reader| {
            reader.info().uncompressed_latin1_text.iter().any(|chunk| (&*chunk.keyword, &*chunk.text) == MARK)
        })
    }

    /// `None` if the text is no data URL.
    pub(super) fn from_url(text: &str) -> Option<Result<Self, String>> {
        let decode = |encoded: &str| {
            let bytes = STANDARD.decode(encoded).map_err(|cause| cause.to_string())?;
            let image = image::load_from_memory(&bytes).map_err(|cause| cause.to_string())?.into_rgb16();
            Self::of([image.width(), image.height()], |index| image.as_chunks().0[index])
        };
        text.strip_prefix(URL_START).map(decode)
    }
}

impl fmt::Display for Painting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        self.write_png(&mut bytes).map_err(|_| fmt::Error)?;
        write!(f, "{URL_START}{}", STANDARD.encode(bytes))
    }
}

impl fmt::Debug for Painting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Painting({})", self.version)
    }
}

impl PartialEq for Painting {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

impl serde::Serialize for Painting {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
