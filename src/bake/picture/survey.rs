//! Measures the open sea and the sky, so that the cascades can be fitted to them.

use glam::{FloatExt, Vec2, Vec3, Vec4};

use crate::compile::Request;
use crate::diagnostic::Result;
use crate::graph::PortRef;
use crate::ocean::{Ocean, Question};

/// The sea is measured at footprints of 2 to each of these powers, in metres.
const POWERS: std::ops::RangeInclusive<i16> = -6..=8;
/// Waves lose half their variance at a footprint of about this share of their length.
const HALVING_SHARE: f32 = 0.33;
/// For water that says nothing of its waves: their length in metres, and their period in seconds.
const USUAL_WAVELENGTH: f32 = 10.0;
const USUAL_PERIOD: f32 = 6.0;

pub(super) struct Survey {
    /// Of the largest waves.
    pub wavelength: f32,
    pub period: f32,
    /// Of the height, in metres.
    pub deviation: f32,
    /// For each footprint: its logarithm, and the variances of the slopes that it keeps and that it hides.
    pub slopes: Vec<[f32; 3]>,
    pub sun_direction: Vec3,
    pub sun_light: Vec3,
    /// The ambient light, and the fog's extinction.
    pub air: Vec4,
    pub wind: Vec2,
}

impl Survey {
    /// `channels` is a node of that kind in the ocean's graph.
    pub fn take(ocean: &mut Ocean, channels: &str) -> Result<Self> {
        let outputs = ["heights", "slopes", "sun_direction", "sun_light", "air", "wind"];
        let question =
            Question::at([0.0; 2], outputs.map(|output| Request::Samples(PortRef::new(channels, output))));
        let engine = ocean.run_to(&question, 0.0, &mut |_, _| {})?;
        let mut sample = |index: usize| -> Result<Vec<f32>> {
            let points = POWERS.map(|power| [f32::from(power).exp2(), 0.0, 0.0, 0.0, 0.0]);
            let values = engine.sample(&question.requests[index], 0.0, points)?;
            Ok(values.into_iter().map(|value| if value.is_finite() { value } else { 0.0 }).collect())
        };
        let (heights, slopes) = (sample(0)?, sample(1)?);
        let (whole, hz) = (heights[1], heights[2]);
        let kept = Vec::from_iter(heights.chunks(3).map(|row| row[0] / whole));
        let halving = POWERS.zip(kept.windows(2)).find(|(_, pair)| pair[1] < 0.5);
        let halving = halving
            .map(|(power, pair)| f32::from(power) + f32::inverse_lerp(pair[0], pair[1], 0.5).clamp(0.0, 1.0));
        Ok(Self {
            wavelength: halving.map_or(USUAL_WAVELENGTH, |power| power.exp2() / HALVING_SHARE),
            period: if hz > 0.0 { hz.recip() } else { USUAL_PERIOD },
            deviation: (whole + 1e-4).sqrt(),
            slopes: POWERS.zip(slopes.chunks(2)).map(|(power, row)| [power.into(), row[0], row[1]]).collect(),
            sun_direction: Vec3::from_slice(&sample(2)?),
            sun_light: Vec3::from_slice(&sample(3)?),
            air: Vec4::from_slice(&sample(4)?),
            wind: Vec2::from_slice(&sample(5)?),
        })
    }

    /// The variance of the slopes that a footprint keeps.
    pub fn kept_slopes(&self, footprint: f32) -> f32 {
        let steps = (footprint.log2() - self.slopes[0][0]).clamp(0.0, self.slopes.len() as f32 - 1.001);
        self.slopes[steps as usize][1].lerp(self.slopes[steps as usize + 1][1], steps.fract())
    }
}
