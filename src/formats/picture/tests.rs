//! Every sample image, cut short at many lengths and damaged at random.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::test_support::Folder;

/// The images that have no text form. Text that is cut at the end of a line can't be told from a smaller file.
fn binary_samples() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/images");
    let extensions = ["bmp", "dds", "exr", "hdr", "jpg", "pgm", "png", "tga", "tif", "webp"];
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| extensions.contains(&extension_of(path).as_str()) && !path.ends_with("lzma.tif"));
    paths.sort();
    paths
}

/// The bits of every pixel, so that NaN equals NaN.
fn read_as(folder: &Folder, sample: &Path, bytes: &[u8]) -> Result<Vec<[u32; 4]>, Diagnostic> {
    let path = folder.write(&format!("file.{}", extension_of(sample)), bytes);
    let picture =
        Picture::read(&path, &ReadOptions { heights: Some(Encoding::Plain), ..Default::default() })?;
    let count = picture.raster.pixel_count();
    Ok((0..count).map(|index| picture.pixel(index).map(f32::to_bits)).collect())
}

#[test]
fn an_image_that_is_cut_short_is_refused_unless_it_has_all_its_pixels() {
    let folder = Folder::new();
    let samples = binary_samples();
    assert!(samples.len() > 60);
    let mut misread = Vec::new();
    for sample in samples {
        let whole = std::fs::read(&sample).unwrap();
        let expected = read_as(&folder, &sample, &whole).unwrap();
        let is_misread =
            |length: &usize| read_as(&folder, &sample, &whole[..*length]).is_ok_and(|it| it != expected);
        let lengths = (0..whole.len()).rev().step_by(whole.len() / 200 + 1);
        misread.extend(
            lengths.filter(is_misread).map(|length| (sample.file_name().unwrap().to_owned(), length)),
        );
    }
    assert_eq!(misread, []);
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_image_is_read_or_refused_by_name(sample in select(binary_samples()), at: Index, byte: u8) {
        let mut bytes = std::fs::read(&sample).unwrap();
        *at.get_mut(&mut bytes) = byte;
        if let Err(diagnostic) = read_as(&Folder::new(), &sample, &bytes) {
            prop_assert!(diagnostic.message.contains("file."), "{diagnostic}");
        }
    }
}
