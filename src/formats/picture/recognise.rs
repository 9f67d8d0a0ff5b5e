//! Tells an image's format from its first bytes and its extension, and says what to export in place of those that we
//! do not read.

use image::ImageFormat;

use super::text_grid::is_esri_grid;
use crate::formats::unread_formats::GIT_LFS_MAGIC;

/// How much of a file `format_of` needs.
pub(super) const HEAD_BYTES: u64 = 256;

pub(super) enum Format {
    Common(ImageFormat),
    DirectDraw,
    Hgt,
    Jpeg,
    OpenExr,
    Radiance,
    Raw,
    Text,
    Tiff,
}

/// A format that we leave out.
struct Unread {
    name: &'static str,
    /// Each is an offset, and the bytes that stand there.
    signatures: &'static [(usize, &'static [u8])],
    extensions: &'static [&'static str],
    advice: &'static str,
}

const AS_A_PICTURE: &str = "export it as a PNG, a TIFF or an EXR";
const AS_A_GEOTIFF: &str = "export it as a GeoTIFF, with QGIS or `gdal_translate`";
const AS_A_GRID: &str = "interpolate it to a GeoTIFF, with QGIS, PDAL or `gdal_grid`";

const fn unread(
    name: &'static str,
    signatures: &'static [(usize, &'static [u8])],
    extensions: &'static [&'static str],
    advice: &'static str,
) -> Unread {
    Unread { name, signatures, extensions, advice }
}

const UNREAD: &[Unread] = &[
    unread("a Photoshop document", &[(0, b"8BPS")], &["psd", "psb"], AS_A_PICTURE),
    unread(
        "a GIMP, Krita or Affinity document",
        &[(0, b"gimp xcf")],
        &["xcf", "kra", "afphoto"],
        AS_A_PICTURE,
    ),
    unread("a Substance file", &[], &["sbs", "sbsar", "spp"], AS_A_PICTURE),
    unread("a GIF", &[(0, b"GIF87a"), (0, b"GIF89a")], &["gif"], AS_A_PICTURE),
    unread("a KTX texture", &[(0, b"\xabKTX")], &["ktx", "ktx2"], AS_A_PICTURE),
    unread(
        "a GPU texture",
        &[(0, b"\x13\xab\xa1\x5c"), (0, b"PVR\x03")],
        &["astc", "pvr", "basis"],
        AS_A_PICTURE,
    ),
    unread("an Unreal asset", &[(0, b"\xc1\x83\x2a\x9e")], &["uasset"], AS_A_PICTURE),
    unread("an AVIF image", &[(4, b"ftypavi")], &["avif"], AS_A_PICTURE),
    unread("a HEIC image", &[(4, b"ftyphei"), (4, b"ftypmif1")], &["heic", "heif"], AS_A_PICTURE),
    unread("a JPEG XL image", &[(0, b"\xff\x0a"), (4, b"JXL ")], &["jxl"], AS_A_PICTURE),
    unread("a QOI image", &[(0, b"qoif")], &["qoi"], AS_A_PICTURE),
    unread("a portable float map", &[(0, b"PF\n"), (0, b"Pf\n")], &["pfm"], "export it as an EXR"),
    unread("a DPX image", &[(0, b"SDPX"), (0, b"XPDS")], &["dpx"], "export it as an EXR"),
    unread("a vector drawing", &[(0, b"%PDF"), (0, b"<svg")], &["svg", "pdf", "ai", "eps"], AS_A_PICTURE),
    unread("a Terragen terrain", &[(0, b"TERRAGEN")], &["ter"], "export it as an EXR, a TIFF or a .r16"),
    unread(
        "a JPEG 2000 image",
        &[(4, b"jP  "), (0, b"\xff\x4f\xff\x51")],
        &["jp2", "j2k", "jpx"],
        "export it as a PNG or a GeoTIFF",
    ),
    unread(
        "a NetCDF file",
        &[(0, b"CDF\x01"), (0, b"CDF\x02"), (0, b"CDF\x05")],
        &["nc", "nc4"],
        AS_A_GEOTIFF,
    ),
    unread("an HDF, NetCDF-4 or BAG file", &[(0, b"\x89HDF")], &["h5", "hdf", "bag"], AS_A_GEOTIFF),
    unread("an ERDAS Imagine file", &[(0, b"EHFA_HEADER_TAG")], &["img"], AS_A_GEOTIFF),
    unread("a LERC tile", &[(0, b"Lerc2 "), (0, b"CntZImage")], &["lerc", "lrc"], AS_A_GEOTIFF),
    unread(
        "a BIL, FLT or ENVI raster, or the header of one",
        &[(0, b"ENVI"), (0, b"BYTEORDER")],
        &["bil", "bip", "bsq", "flt"],
        AS_A_GEOTIFF,
    ),
    unread("an ArcInfo binary grid", &[], &["adf"], AS_A_GEOTIFF),
    unread("a Surfer grid", &[(0, b"DSAA"), (0, b"DSBB"), (0, b"DSRB")], &["grd"], AS_A_GEOTIFF),
    unread("a GRASS text grid", &[(0, b"north:"), (0, b"proj:")], &[], AS_A_GEOTIFF),
    unread("a DTED or USGS elevation model", &[(0, b"UHL1")], &["dt0", "dt1", "dt2", "dem"], AS_A_GEOTIFF),
    unread("a GDAL virtual raster", &[(0, b"<VRTDataset")], &["vrt"], AS_A_GEOTIFF),
    unread(
        "a GeoPackage or MBTiles database",
        &[(0, b"SQLite format 3")],
        &["gpkg", "mbtiles"],
        AS_A_GEOTIFF,
    ),
    unread("a GIS raster", &[], &["ecw", "sid", "bt", "sdat", "rst", "grib", "grb", "grib2"], AS_A_GEOTIFF),
    unread("a point cloud", &[(0, b"LASF")], &["las", "laz", "e57"], AS_A_GRID),
    unread("a file of shapes", &[], &["shp", "geojson", "dxf", "kml"], AS_A_GRID),
    unread("a NumPy array", &[(0, b"\x93NUMPY")], &["npy", "npz"], "save it with `savetxt`, or as a .r32"),
    unread("a spreadsheet", &[], &["xlsx", "xls", "ods"], "save it as CSV"),
    unread("UTF-16 text", &[(0, b"\xff\xfe"), (0, b"\xfe\xff")], &[], "save it as UTF-8"),
    unread(
        "a web page",
        &[(0, b"<!DOCTYPE html"), (0, b"<!doctype html"), (0, b"<html")],
        &[],
        "download it again",
    ),
];

/// Many documents are archives inside, so this is the last resort.
const ARCHIVE: Unread = unread(
    "an archive",
    &[(0, b"PK\x03\x04"), (0, b"\x1f\x8b"), (0, b"7z\xbc\xaf")],
    &["zip", "gz", "7z", "tar"],
    "unpack it first",
);

const READ_FORMATS: &str = "PNG, JPEG, TIFF, GeoTIFF, EXR, HDR, TGA, BMP, WebP, DDS, PGM or PPM, \
                            or heights as .asc, .xyz, .csv, .txt, .hgt, .r8, .r16, .r32 or .raw";

pub(super) fn format_of(head: &[u8], extension: &str) -> Result<Format, String> {
    if head.is_empty() {
        return Err("it is empty".to_owned());
    }
    if head.starts_with(GIT_LFS_MAGIC) {
        return Err("it is a Git LFS pointer, and not the file itself: run `git lfs pull`".to_owned());
    }
    // A file with no header can begin with anything.
    match extension {
        "raw" | "r8" | "r16" | "r32" => return Ok(Format::Raw),
        "hgt" => return Ok(Format::Hgt),
        _ => {}
    }
    let is_text = matches!(extension, "asc" | "txt" | "csv" | "tsv" | "xyz" | "dat");
    if !is_text && let Some(format) = by_signature(head) {
        return Ok(format);
    }

    let signed = UNREAD.iter().find(|unread| unread.starts(head));
    let archive = (ARCHIVE.starts(head) || ARCHIVE.extensions.contains(&extension)).then_some(&ARCHIVE);
    if signed.is_none() && archive.is_none() {
        if extension == "tga" {
            return Ok(Format::Common(ImageFormat::Tga));
        }
        // The `.hdr` of an FLT raster is the header of an Esri grid, with no heights after it.
        if is_text || (is_esri_grid(&String::from_utf8_lossy(head)) && extension != "hdr") {
            return Ok(Format::Text);
        }
    }
    let named = UNREAD.iter().find(|unread| unread.extensions.contains(&extension));
    match signed.or(named).or(archive) {
        Some(Unread { name, advice, .. }) => {
            Err(format!("it is {name}, which Spume does not read: {advice}"))
        }
        None => Err(format!("it is damaged, or in no format that Spume reads: use {READ_FORMATS}")),
    }
}

impl Unread {
    fn starts(&self, head: &[u8]) -> bool {
        self.signatures.iter().any(|(offset, bytes)| head.get(*offset..offset + bytes.len()) == Some(bytes))
    }
}

fn by_signature(head: &[u8]) -> Option<Format> {
    Some(match head {
        [0x89, b'P', b'N', b'G', ..] => Format::Common(ImageFormat::Png),
        [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        [0x76, 0x2f, 0x31, 0x01, ..] => Format::OpenExr,
        [b'#', b'?', ..] => Format::Radiance,
        [b'D', b'D', b'S', b' ', ..] => Format::DirectDraw,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Format::Common(ImageFormat::WebP),
        [b'B', b'M', ..] => Format::Common(ImageFormat::Bmp),
        [b'P', b'1'..=b'7', space, ..] if space.is_ascii_whitespace() => Format::Common(ImageFormat::Pnm),
        _ => return None,
    })
}
