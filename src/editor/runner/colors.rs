//! From an output's numbers to colours.

use egui::{Color32, ColorImage, Rgba};

use crate::compile::{NO_VALUE, Values};
use crate::library::PortType;

const RISING: [[u8; 3]; 4] = [[10, 16, 34], [24, 84, 140], [70, 186, 196], [255, 255, 255]];
const FALLING: [[u8; 3]; 4] = [[10, 16, 34], [120, 52, 44], [214, 124, 52], [255, 222, 150]];

/// Numbers that differ by less than this share differ by rounding alone.
const FLAT: f32 = 1e-4;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::editor) enum Meaning {
    /// So many components.
    Numbers(usize),
    Light,
}

pub(in crate::editor) struct Field {
    pub size: [usize; 2],
    pub meaning: Meaning,
    /// The ends of its legend.
    pub range: [f32; 2],
    pixels: Vec<[f32; 4]>,
}

/// The least of 1, 2 or 5 times a power of ten that is no less, so that a legend holds still.
fn round_up(number: f32) -> f32 {
    let power = 10f32.powf(number.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|step| step * power)
        .into_iter()
        .find(|bound| *bound >= number)
        .unwrap_or(10.0 * power)
}

impl Field {
    pub fn new(floats: &[f32], size: [u32; 2], port_type: &PortType, of: &Values) -> Self {
        let meaning = match port_type.width().or(of.column.map(|_| 1)) {
            Some(width @ 1..=3) => Meaning::Numbers(width),
            _ => Meaning::Light,
        };
        let mut field = Self {
            size: size.map(|side| side as usize),
            meaning,
            range: [0.0, 1.0],
            pixels: floats.as_chunks().0.to_vec(),
        };
        let numbers = (0..field.pixels.len()).filter_map(|index| field.at(index)).flatten();
        let (least, most) = numbers.fold((0f32, 0f32), |(least, most), &it| (least.min(it), most.max(it)));
        let reach = most.max(-least);
        if meaning != Meaning::Light && reach > 1e-9 {
            let bound = round_up(reach.min(1e37));
            field.range = [if least < -1e-3 * reach { -bound } else { 0.0 }, bound];
        }
        field
    }

    /// Spreads a number that is nowhere near 0, such as a sea bed's height, over all of the colours.
    pub fn fitted(mut self) -> Self {
        let numbers = (0..self.pixels.len()).filter_map(|index| self.at(index)).flatten();
        let (least, most) =
            numbers.fold((f32::MAX, f32::MIN), |(least, most), &it| (least.min(it), most.max(it)));
        let spread = most - least;
        if self.meaning == Meaning::Numbers(1) && spread > FLAT * most.abs().max(least.abs()) {
            let [zero, reach] =
                if least >= 0.0 || most <= 0.0 { [least, spread] } else { [0.0, most.max(-least)] };
            self.pixels.iter_mut().filter(|pixel| pixel[0] != NO_VALUE).for_each(|pixel| pixel[0] -= zero);
            self.range = [0.0, reach];
        }
        self
    }

    pub fn at(&self, index: usize) -> Option<&[f32]> {
        let width = if let Meaning::Numbers(width) = self.meaning { width } else { 3 };
        self.pixels.get(index).filter(|pixel| pixel[0] != NO_VALUE).map(|pixel| &pixel[..width])
    }

    pub fn color_of(&self, value: &[f32]) -> Color32 {
        let [low, high] = self.range;
        match (self.meaning, value) {
            (Meaning::Light, &[red, green, blue]) => Rgba::from_rgb(red, green, blue).into(),
            (_, &[number]) => {
                let stops = if number < 0.0 { FALLING } else { RISING }
                    .map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
                let along = 3.0 * (number.abs() / high).min(1.0);
                let first = (along as usize).min(2);
                stops[first].lerp_to_gamma(stops[first + 1], along - first as f32)
            }
            _ => {
                let channel = |index: usize| {
                    value.get(index).map_or(0, |number| (255.0 * (number - low) / (high - low)) as u8)
                };
                Color32::from_rgb(channel(0), channel(1), channel(2))
            }
        }
    }

    /// Over a picture, a little of that shows through, to keep the shape of the waves.
    pub fn image(&self, under: Option<&ColorImage>) -> ColorImage {
        let pixel = |index: usize| match (self.at(index).map(|value| self.color_of(value)), under) {
            (Some(color), Some(under)) => color.lerp_to_gamma(under.pixels[index], 0.2),
            (None, Some(under)) => under.pixels[index],
            (color, None) => color.unwrap_or(Color32::BLACK),
        };
        ColorImage::new(self.size, (0..self.pixels.len()).map(pixel).collect())
    }
}
