//! The files behind textures that a manifest fills from an `Image` input.

use std::path::Path;
use std::sync::Arc;

use half::f16;
use rayon::prelude::*;

use super::instance::Instance;
use super::link::Linker;
use crate::diagnostic::Diagnostic;
use crate::formats::picture::{Encoding, Notice, Picture, RawLayout, ReadOptions, Remedy, sidecar_paths};
use crate::graph::painting::{MAX_PAINTED_SIDE, Painting};
use crate::library::passes::{Format, HeightInputs, ImageSource, Texture};
use crate::library::{Asset, Formula, Setting, linear_from_srgb};

/// `low` and `high` this near to a file's own scale were set to match it.
const MATCHING_TOLERANCE: f64 = 1e-3;

#[derive(Hash)]
pub(crate) struct Image {
    pub picture: Asset<Picture>,
    pub is_srgb: bool,
    pub is_premultiplied: bool,
    /// Whether the texture's first row is the picture's last.
    pub is_bottom_up: bool,
    /// Colours are divided by 2 to this power, to fit in half floats.
    pub exponent: u8,
}

impl Image {
    /// Its rows, in a texture's format. An `r32float` takes the first channel as it is; half floats take finite colours.
    pub fn texels(&self, format: Format) -> Vec<u8> {
        let [width, height] = self.picture.contents.size.map(|side| side as usize);
        let texel_bytes = format.texel_bytes() as usize;
        let mut bytes = vec![0; width * height * texel_bytes];
        bytes.par_chunks_mut(width * texel_bytes).enumerate().for_each(|(row, texels)| {
            let row = if self.is_bottom_up { height - 1 - row } else { row };
            for (column, texel) in texels.chunks_mut(texel_bytes).enumerate() {
                let pixel = self.picture.contents.pixel(row * width + column);
                if format == Format::R32Float {
                    texel.copy_from_slice(&pixel[0].to_le_bytes());
                } else {
                    texel.copy_from_slice(self.half_floats(pixel).map(f16::to_le_bytes).as_flattened());
                }
            }
        });
        bytes
    }

    /// A painting in its place, read in the same way. `None` if that has another size.
    pub(super) fn repainted(&self, painting: &Painting) -> Option<Self> {
        let picture = asset_of(painting).ok().filter(|it| it.contents.size == self.picture.contents.size)?;
        Some(Self { picture, ..*self })
    }

    fn half_floats(&self, [red, green, blue, alpha]: [f32; 4]) -> [f16; 4] {
        let linear = |value: f32| if self.is_srgb { linear_from_srgb(value) } else { value };
        let opacity = if self.is_premultiplied { alpha } else { 1.0 };
        let weight = opacity / (1u32 << self.exponent) as f32;
        [weight * linear(red), weight * linear(green), weight * linear(blue), alpha].map(|value| {
            if value.is_nan() {
                f16::ZERO
            } else {
                f16::from_f32(value.clamp(f16::MIN.into(), f16::MAX.into()))
            }
        })
    }
}

/// What a texel is multiplied by, and what is then added, to give what the file means by it.
pub(super) struct TexelScale {
    pub scale: f32,
    pub offset: f32,
}

/// What the artist has said about the numbers in a file of heights.
#[derive(Clone, Copy, PartialEq)]
enum Units {
    /// Nothing.
    Unsaid,
    /// Nothing, but `low` or `high` is set. Such a graph has its own scale, which the file's must not be added to.
    OwnRange,
    Metres,
    Stored,
}

fn asset_of(painting: &Painting) -> Result<Asset<Picture>, Diagnostic> {
    Ok(Asset { contents: Arc::new(Picture::of_painting(painting)?), identity: painting.version() })
}

fn read_file(linker: &Linker, path: &Path, options: ReadOptions) -> Result<Asset<Picture>, Diagnostic> {
    // An asset is watched, and has a new identity once its file has changed, has come or has gone.
    let mut sidecars = Vec::new();
    if options.heights.is_some() {
        for sidecar in sidecar_paths(path) {
            sidecars.push(linker.library.asset(&sidecar, (), || Ok(()))?.identity);
        }
    }
    linker.library.asset(path, (&options, sidecars), || Picture::read(path, &options))
}

/// `None` if the texture is no image, or its input names no file.
pub(super) fn image(linker: &Linker, node: usize, texture: &str) -> Result<Option<Image>, Diagnostic> {
    let instance = linker.node(node);
    let Some(source) = &instance.manifest.passes.textures.0[texture].image else { return Ok(None) };
    let picture = match (instance.setting(&source.input), &source.blank) {
        (Some(Setting::Path(path)), _) if !path.is_empty() => {
            read_file(linker, Path::new(path), read_options(instance, source))
        }
        (Some(Setting::Painting(painting)), _) => asset_of(painting),
        (_, Some(side)) => {
            asset_of(&Painting::blank((instance.constant(side)? as u32).clamp(1, MAX_PAINTED_SIDE)))
        }
        _ => return Ok(None),
    };
    let picture = picture.map_err(|diagnostic| diagnostic.about_input(&instance.name, &source.input))?;

    let holds = |formula: &Option<Formula>| match formula {
        Some(formula) => instance.constant(formula).map(|number| number != 0.0),
        None => Ok(false),
    };
    let contents = &picture.contents;
    // The node flips the rows as they are stored, so a file that needs just that flip must not get it twice.
    let is_flipped = source.heights.as_ref().is_some_and(|inputs| number(instance, &inputs.flip) != 0.0);
    Ok(Some(Image {
        is_srgb: holds(&source.srgb)? && contents.whole_bits().is_some_and(|bits| bits <= u16::BITS),
        is_premultiplied: holds(&source.premultiplied)?,
        is_bottom_up: is_flipped && contents.is_stored_bottom_up(),
        exponent: if source.scaled { contents.range.exponent } else { 0 },
        picture,
    }))
}

/// A file that can't be read has no scale. Its fault is reported where the texture is filled.
pub(super) fn texel_scale(linker: &Linker, node: usize, texture: &str) -> Result<TexelScale, Diagnostic> {
    let instance = linker.node(node);
    let textures = &instance.manifest.passes.textures.0;
    let Some(source) = textures.get(texture).and_then(|it| it.image.as_ref()) else {
        let from_files = textures.iter().filter(|(_, it)| it.image.is_some()).map(|(name, _)| name);
        return Err(
            Diagnostic::new(format!("`{texture}` is not a texture from a file")).suggest(texture, from_files)
        );
    };
    let Ok(Some(image)) = image(linker, node, texture) else {
        return Ok(TexelScale { scale: 1.0, offset: 0.0 });
    };
    let calibration = &image.picture.contents.calibration;
    let is_calibrated = match source.heights.as_ref().map(|inputs| units(instance, inputs)) {
        Some(Units::Metres) => true,
        Some(Units::Unsaid) => calibration.is_likely,
        Some(Units::OwnRange | Units::Stored) | None => false,
    };
    if is_calibrated {
        return Ok(TexelScale { scale: calibration.scale as f32, offset: calibration.offset as f32 });
    }
    Ok(TexelScale { scale: 2f32.powi(image.exponent.into()), offset: 0.0 })
}

/// The inputs whose leaving their defaults turns a file's own scale off.
pub(super) fn inputs_that_switch_units(linker: &Linker, node: usize) -> Vec<usize> {
    let instance = linker.node(node);
    let mut switches = Vec::new();
    for (name, texture) in &instance.manifest.passes.textures.0 {
        if let Some(inputs) = texture.image.as_ref().and_then(|source| source.heights.as_ref())
            && matches!(units(instance, inputs), Units::Unsaid | Units::OwnRange)
            && let Ok(Some(image)) = image(linker, node, name)
            && let calibration = &image.picture.contents.calibration
            && calibration.is_likely
            && (calibration.scale, calibration.offset) != (1.0, 0.0)
        {
            switches.extend(
                [&inputs.low, &inputs.high].map(|input| instance.manifest.input(input)).into_iter().flatten(),
            );
        }
    }
    switches
}

fn number(instance: &Instance, input: &str) -> f64 {
    instance.setting(input).and_then(Setting::scalar).unwrap_or(0.0)
}

fn read_options(instance: &Instance, source: &ImageSource) -> ReadOptions {
    let mut options = ReadOptions::default();
    if let Some((width, number_type, byte_order)) = &source.raw {
        let columns = number(instance, width) as usize;
        options.raw = RawLayout {
            width: (columns > 0).then_some(columns),
            number: instance.choice(number_type),
            byte_order: instance.choice(byte_order),
            inputs: Some([width.clone(), number_type.clone()]),
        };
    }
    if let Some(Setting::Text(layer)) = source.layer.as_ref().and_then(|input| instance.setting(input)) {
        options.layer = layer.clone();
    }
    if let Some(inputs) = &source.heights {
        options.heights = Encoding::named(&instance.choice(&inputs.encoding));
    }
    options
}

fn units(instance: &Instance, inputs: &HeightInputs) -> Units {
    match instance.choice(&inputs.units).as_str() {
        "metres" => Units::Metres,
        "stored" => Units::Stored,
        _ if instance.is_given(&inputs.low) || instance.is_given(&inputs.high) => Units::OwnRange,
        _ => Units::Unsaid,
    }
}

/// What the artist should know of how each image was read.
pub(super) fn warnings(linker: &Linker) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (node, instance) in linker.checked.nodes.iter().enumerate() {
        for (name, texture) in &instance.manifest.passes.textures.0 {
            let (Some(source), Ok(Some(image))) = (&texture.image, image(linker, node, name)) else {
                continue;
            };
            let picture = &image.picture.contents;
            let mut said: Vec<_> =
                picture.warnings().iter().map(|warning| with_help(warning, source)).collect();
            said.extend(precision_warnings(picture, texture, source));
            if let Some(inputs) = &source.heights {
                said.extend(unit_warnings(picture, instance, inputs));
                if image.is_bottom_up {
                    let text = format!(
                        "`{}` asks for the flip that puts it upright, so it is flipped once",
                        inputs.flip
                    );
                    said.push(Diagnostic::note(text));
                }
            }
            warnings
                .extend(said.into_iter().map(|warning| warning.about_input(&instance.name, &source.input)));
        }
    }
    warnings
}

fn as_diagnostic(warning: &Notice) -> Diagnostic {
    if warning.is_warning { Diagnostic::warning(&warning.text) } else { Diagnostic::note(&warning.text) }
}

/// Names the input that overrides what the remark describes, where the node has one.
fn with_help(warning: &Notice, source: &ImageSource) -> Diagnostic {
    let help = match (warning.remedy, &source.layer, &source.heights) {
        (Some(Remedy::Layer), Some(layer), _) => format!("name a layer or a channel in `{layer}`"),
        (Some(Remedy::Encoding), _, Some(inputs)) => {
            format!("for a map tile, set `{}` to terrain_rgb (Mapbox) or terrarium (Mapzen)", inputs.encoding)
        }
        (Some(Remedy::Flip), _, Some(inputs)) => format!("if it is, set `{}`", inputs.flip),
        _ => return as_diagnostic(warning),
    };
    as_diagnostic(warning).help(help)
}

fn precision_warnings(picture: &Picture, texture: &Texture, source: &ImageSource) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    // Only data that needs its precision is kept in 32 bits.
    if texture.format == Format::R32Float {
        if let Some(bits @ ..=8) = picture.whole_bits() {
            let coarse =
                Diagnostic::warning(format!("it has only {bits} bits, so slopes will show terraces"));
            warnings.push(coarse.help("export it with 16 bits or as floats"));
        }
        return warnings;
    }
    let range = &picture.range;
    if range.not_finite > 0 {
        warnings.push(Diagnostic::warning(format!(
            "it holds values that are not finite, {} in all: NaN is read as 0, and infinity as the greatest value",
            range.not_finite
        )));
    }
    if !source.scaled && (range.exponent > 0 || range.too_large > 0) {
        warnings
            .push(Diagnostic::warning("its values past 65,504 are clamped, since it is kept in half floats"));
    } else if range.too_large > 0 {
        warnings.push(Diagnostic::warning(format!(
            "its values past 4 billion, {} in all, are clamped",
            range.too_large
        )));
    }
    warnings
}

fn unit_warnings(picture: &Picture, instance: &Instance, inputs: &HeightInputs) -> Vec<Diagnostic> {
    let HeightInputs { low, high, units: units_input, .. } = inputs;
    let calibration = &picture.calibration;
    let units = units(instance, inputs);
    let mut warnings = Vec::new();
    if units == Units::Unsaid {
        let help = format!(
            "set `{units_input}` to metres to take its numbers as heights, or to stored for 0 at `{low}` and white or 1 at `{high}`"
        );
        warnings.extend(calibration.guesses.iter().map(|guess| as_diagnostic(guess).help(&help)));
    }
    let Some(stated) = &calibration.stated else { return warnings };
    let is_near = |input: &str, metres: f64| {
        (number(instance, input) - metres).abs() <= MATCHING_TOLERANCE * calibration.scale.abs()
    };
    let matches_the_file =
        is_near(low, calibration.offset) && is_near(high, calibration.offset + calibration.scale);
    match units {
        Units::Unsaid | Units::Metres => {
            warnings.push(Diagnostic::note(format!("{stated}, and the node gives metres")))
        }
        Units::OwnRange if !matches_the_file => {
            let ignored = Diagnostic::warning(format!(
                "{stated}, but `{low}` and `{high}` are set, and apply in place of that"
            ));
            warnings.push(ignored.help(format!(
                "set `{units_input}` to metres to apply them after the file's own scale, or to stored to keep this"
            )));
        }
        Units::OwnRange | Units::Stored => {}
    }
    warnings
}
