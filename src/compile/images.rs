//! The files behind textures that a manifest fills from an `Image` input.

use std::path::Path;

use super::link::Linker;
use crate::fault::Fault;
use crate::formats::picture::{Picture, RawLayout};
use crate::library::passes::Format;
use crate::library::{Asset, Setting};

#[derive(Hash)]
pub(crate) struct Image {
    pub picture: Asset<Picture>,
    pub is_srgb: bool,
    pub is_premultiplied: bool,
}

/// `None` if the texture is no image, or its input names no file.
pub(super) fn image(linker: &Linker, node: usize, texture: &str) -> Result<Option<Image>, Fault> {
    let instance = linker.node(node);
    let Some(source) = &instance.manifest.passes.textures.0[texture].image else { return Ok(None) };
    let Some(Setting::Path(path)) = instance.setting(&source.input).filter(|it| it.scalar() == Some(1.0))
    else {
        return Ok(None);
    };
    let number = |input: &str| instance.setting(input).and_then(Setting::scalar).unwrap_or(0.0) as usize;
    let choice = |input: &str| instance.manifest.choice(input, number(input) as f64);
    let raw = source.raw.as_ref().map(|(width, kind, order)| RawLayout {
        width: Some(number(width)).filter(|&width| width > 0),
        number: choice(kind),
        byte_order: choice(order),
        inputs: Some([width.clone(), kind.clone()]),
    });
    let (path, raw) = (Path::new(path), raw.unwrap_or_default());
    let picture = linker.library.asset(path, &raw, || Picture::read(path, &raw));
    let picture = picture.map_err(|fault| fault.about_input(&instance.name, &source.input))?;
    let holds = |formula: &Option<_>| formula.as_ref().map_or(Ok(0.0), |formula| instance.constant(formula));
    let is_srgb = holds(&source.srgb)? != 0.0 && picture.contents.whole_bits().is_some();
    Ok(Some(Image { is_srgb, is_premultiplied: holds(&source.premultiplied)? != 0.0, picture }))
}

/// What the artist should know of how each image was read.
pub(super) fn remarks(linker: &Linker) -> Vec<Fault> {
    let mut remarks = Vec::new();
    for (node, instance) in linker.checked.nodes.iter().enumerate() {
        for (name, texture) in &instance.manifest.passes.textures.0 {
            let (Some(source), Ok(Some(Image { picture, .. }))) = (&texture.image, image(linker, node, name))
            else {
                continue;
            };
            // Only data that needs its precision is kept in 32 bits.
            let is_coarse = texture.format == Format::R32Float && picture.contents.whole_bits() == Some(8);
            let coarse = Fault::warning("it has only 8 bits, so slopes will show terraces")
                .help("export it with 16 bits or as floats");
            let said = picture.contents.guess.iter().map(Fault::note).chain(is_coarse.then_some(coarse));
            remarks.extend(said.map(|remark| remark.about_input(&instance.name, &source.input)));
        }
    }
    remarks
}
