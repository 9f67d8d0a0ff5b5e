//! A model's textures, with their mips, as rows of its buffer.
//!
//! A texture is a row for each level: the place of its first texel in words, its width, its height, and a byte each for
//! its wrapping across, its wrapping down and the texture's count of levels. A texel is four bytes.

use image::{DynamicImage, ImageFormat, ImageReader};
use rayon::prelude::*;

use super::{Row, add_words};
use crate::formats::surface::{Materials, Texture, texture_warning};

const TEXELS_A_ROW: usize = 4;
/// A texture is halved as it is read until it has at most this many even shares of the room, so that a model with many
/// large ones does not fill the memory.
const MAX_SHARES: usize = 16;

struct Level {
    width: usize,
    height: usize,
    texels: Vec<[u8; 4]>,
}

impl Level {
    /// With `is_color`, the squares of the colours are averaged, which is near enough to doing it in linear light.
    fn halved(&self, is_color: bool) -> Self {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let mut texels = Vec::with_capacity(width * height);
        for y in 0..height {
            let rows = [2 * y, (2 * y + 1).min(self.height - 1)].map(|row| &self.texels[row * self.width..]);
            for x in 0..width {
                let right = (2 * x + 1).min(self.width - 1);
                let four = [rows[0][2 * x], rows[0][right], rows[1][2 * x], rows[1][right]];
                texels.push(std::array::from_fn(|channel| {
                    let [a, b, c, d] = four.map(|texel| f32::from(texel[channel]));
                    let is_squared = is_color && channel < 3;
                    let mean = if is_squared {
                        (a * a + b * b + c * c + d * d).sqrt() / 2.0
                    } else {
                        (a + b + c + d) / 4.0
                    };
                    mean.round() as u8
                }));
            }
        }
        Self { width, height, texels }
    }

    /// With all its mips, and a row to describe each.
    fn rows_needed(&self) -> usize {
        let texels = |level: u32| (self.width >> level).max(1) * (self.height >> level).max(1);
        (0..self.level_count()).map(|level| 1 + texels(level).div_ceil(TEXELS_A_ROW)).sum()
    }

    fn level_count(&self) -> u32 {
        self.width.max(self.height).ilog2() + 1
    }
}

fn decode(texture: &Texture, is_color: bool, max_rows: usize) -> image::ImageResult<Level> {
    let mut reader = ImageReader::new(std::io::Cursor::new(&texture.bytes));
    // TGA has no signature.
    reader.set_format(image::guess_format(&texture.bytes).or(ImageFormat::from_path(&texture.name))?);
    let decoded: DynamicImage = reader.decode()?;
    let is_opacity = texture.is_opacity && !decoded.has_alpha();
    let (width, height) = (decoded.width() as usize, decoded.height() as usize);
    let mut texels: Vec<[u8; 4]> = bytemuck::pod_collect_to_vec(decoded.into_rgba8().as_raw());
    if is_opacity {
        texels.iter_mut().for_each(|texel| texel[3] = texel[1]);
    }
    let mut level = Level { width, height, texels };
    while level.texels.len() > 1 && level.rows_needed() > max_rows {
        level = level.halved(is_color);
    }
    Ok(level)
}

/// Gives the first row of each texture, or 0 for one that is left out. The largest are halved until all fit in `room` rows.
pub(super) fn add(rows: &mut Vec<Row>, materials: &mut Materials, room: usize) -> Vec<u32> {
    let is_color = |at: usize| materials.materials.iter().all(|material| material.roughness_map != Some(at));
    let are_colors: Vec<_> = (0..materials.textures.len()).map(is_color).collect();
    let max_rows = room.min(MAX_SHARES * room / are_colors.len().max(1));
    let decoded: Vec<_> = materials
        .textures
        .par_iter()
        .zip(&are_colors)
        .map(|(it, &is_color)| decode(it, is_color, max_rows))
        .collect();
    let mut levels = Vec::new();
    for (at, decoded) in decoded.into_iter().enumerate() {
        match decoded {
            Ok(level) if !level.texels.is_empty() => levels.push((at, level)),
            Ok(_) => materials.warnings.push(texture_warning(&materials.textures[at].name, &"it is empty")),
            Err(cause) => materials.warnings.push(texture_warning(&materials.textures[at].name, &cause)),
        }
    }
    while levels.iter().map(|(_, level)| level.rows_needed()).sum::<usize>() > room {
        let largest = levels.iter().map(|(_, level)| level.texels.len()).max().unwrap_or_default();
        levels.retain(|_| largest > 1);
        let too_large = levels.par_iter_mut().filter(|(_, level)| 2 * level.texels.len() > largest);
        too_large.for_each(|(at, level)| *level = level.halved(are_colors[*at]));
    }

    let mut firsts = vec![0; materials.textures.len()];
    for (at, mut level) in levels {
        let (first, count) = (rows.len(), level.level_count());
        let [across, down] = materials.textures[at].wrap.map(|wrap| wrap as u32);
        rows.resize(first + count as usize, [0; 4]);
        for row in first..first + count as usize {
            rows[row] = [
                4 * rows.len() as u32,
                level.width as u32,
                level.height as u32,
                across | down << 8 | count << 16,
            ];
            add_words(rows, level.texels.iter().map(|&texel| u32::from_le_bytes(texel)));
            level = level.halved(are_colors[at]);
        }
        firsts[at] = first as u32;
    }
    firsts
}
