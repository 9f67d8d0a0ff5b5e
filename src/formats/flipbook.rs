//! Baked waves of any target, read back into Spume's axes two frames at a time.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use half::f16;

use super::bake_json::{Axes, BakeJson, Item, ItemKind};
use super::picture::{Picture, ReadOptions};
use crate::diagnostic::Diagnostic;
use crate::files::folder_of;

const HEADER_FLOATS: usize = 8;
/// Where the header holds the frame's time, in two parts. The player writes those, since frames repeat.
pub(crate) const TIME_WORDS: [usize; 2] = [4, 7];

pub(crate) struct Flipbook {
    item: Item,
    axes: Axes,
    folder: PathBuf,
    /// For each map that is one file.
    grids: Vec<Option<Picture>>,
}

impl Flipbook {
    /// A blank name is the bake's first waves.
    pub fn open(path: &Path, name: &str) -> Result<Self, Diagnostic> {
        let bake = BakeJson::read(path)?;
        let waves = || bake.items.iter().filter(|item| item.kind == ItemKind::Waves);
        let missing = || {
            Diagnostic::new(format!("{} has no waves named `{name}`", path.display()))
                .suggest(name, waves().map(|item| &item.name))
        };
        let item = waves().find(|item| name.is_empty() || item.name == name).ok_or_else(missing)?.clone();
        let in_a_file = u64::from(item.grid[0]) * u64::from(item.grid[1]);
        let is_whole = |map: &super::bake_json::Map| {
            map.ranges.len() == 4 && map.files.len() as u64 * in_a_file >= item.frames.into()
        };
        if item.maps.len() != 2
            || !item.maps.iter().all(is_whole)
            || item.frames == 0
            || item.resolution == 0
            || bake.axes.matrix().determinant() == 0.0
        {
            return Err(Diagnostic::new(format!("{} does not describe whole waves", path.display())));
        }
        let mut flipbook =
            Self { item, axes: bake.axes, folder: folder_of(path).to_owned(), grids: Vec::new() };
        for map in 0..2 {
            let first = flipbook.read(map, 0)?;
            flipbook.grids.push((flipbook.item.maps[map].files.len() == 1).then_some(first));
        }
        Ok(flipbook)
    }

    fn read(&self, map: usize, file: usize) -> Result<Picture, Diagnostic> {
        let path = self.folder.join(&self.item.maps[map].files[file]);
        let picture = Picture::read(&path, &ReadOptions::default())?;
        if picture.size != self.item.grid.map(|count| count.saturating_mul(self.item.resolution)) {
            return Err(Diagnostic::new(format!("{} is not the size that its bake says", path.display())));
        }
        Ok(picture)
    }

    pub fn check_every_file(&self) -> Result<(), Diagnostic> {
        for (map, described) in self.item.maps.iter().enumerate() {
            (1..described.files.len()).try_for_each(|file| self.read(map, file).map(drop))?;
        }
        Ok(())
    }

    pub fn float_count(&self) -> usize {
        HEADER_FLOATS + 8 * (self.item.resolution as usize).pow(2)
    }

    /// How many it has, and how many make a second.
    pub fn frames(&self) -> (u32, f64) {
        (self.item.frames, self.item.frame_rate)
    }

    /// The header is the centre and size, the frame's time, the frame rate and the resolution. Each texel then
    /// has the displacement and the surface as half floats, at this frame and at the next.
    pub fn floats(&self, frame: u32) -> Result<Vec<f32>, Diagnostic> {
        let (item, side) = (&self.item, self.item.resolution as usize);
        let (scale, level, back) =
            (self.axes.units_a_metre(), self.axes.level(), self.axes.matrix().inverse());
        let mut texels = vec![[[f16::ZERO; 4]; 4]; side * side];
        for (slot, (frame, map)) in
            [(frame, 0), (frame, 1), (frame + 1, 0), (frame + 1, 1)].into_iter().enumerate()
        {
            let (frame, [columns, rows]) =
                ((frame % item.frames) as usize, item.grid.map(|count| count as usize));
            let read =
                self.grids[map].is_none().then(|| self.read(map, frame / (columns * rows))).transpose()?;
            let Some(picture) = read.as_ref().or(self.grids[map].as_ref()) else { continue };
            let corner = (frame / columns % rows * side * columns + frame % columns) * side;
            for (index, texel) in texels.iter_mut().enumerate() {
                let mut pixel = picture.pixel(corner + index / side * side * columns + index % side);
                if picture.whole_bits().is_some() {
                    for (value, [low, high]) in pixel.iter_mut().zip(&item.maps[map].ranges) {
                        *value = low + *value * (high - low);
                    }
                }
                match map {
                    0 => (back * Vec3::from_slice(&pixel)).write_to_slice(&mut pixel),
                    _ => pixel[1] *= level.y,
                }
                texel[slot] = pixel.map(f16::from_f32);
            }
        }
        let (center, size) = (Vec2::from(item.center) * level / scale, Vec2::from(item.size) / scale);
        let rate = if item.frames > 1 { item.frame_rate as f32 } else { 0.0 };
        let mut floats = vec![center.x, center.y, size.x, size.y, 0.0, rate, side as f32, 0.0];
        floats.extend(bytemuck::pod_collect_to_vec::<_, f32>(&texels));
        Ok(floats)
    }
}
