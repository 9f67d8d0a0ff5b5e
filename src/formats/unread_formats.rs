//! Recognises the files of meshes and particles that we do not read, so as to say what to do instead.

use std::path::Path;

struct Format {
    name: &'static str,
    /// What such a file may begin with.
    magic: &'static [&'static [u8]],
    /// For those with no magic of their own, and those that are compressed as a whole.
    extensions: &'static [&'static str],
}

const FORMATS: &[Format] = &[
    Format { name: "an FBX file", magic: &[b"Kaydara FBX", b"; FBX"], extensions: &["fbx"] },
    Format { name: "a Blender file", magic: &[b"BLENDER"], extensions: &["blend", "blend1"] },
    Format {
        name: "a USD file",
        magic: &[b"PXR-USDC", b"#usda"],
        extensions: &["usd", "usda", "usdc", "usdz"],
    },
    Format { name: "an Alembic file", magic: &[b"Ogawa"], extensions: &["abc"] },
    Format { name: "a Collada file", magic: &[], extensions: &["dae"] },
    Format { name: "a Draco file", magic: &[b"DRACO"], extensions: &["drc"] },
    Format { name: "a 3ds Max file", magic: &[], extensions: &["3ds", "max"] },
    Format { name: "a Maya file", magic: &[b"//Maya"], extensions: &["ma", "mb", "mc", "mcx", "pdc"] },
    Format { name: "a Cinema 4D file", magic: &[], extensions: &["c4d"] },
    Format { name: "a SketchUp file", magic: &[], extensions: &["skp"] },
    Format { name: "a Rhino file", magic: &[b"3D Geometry File Format"], extensions: &["3dm"] },
    Format { name: "a 3MF file", magic: &[], extensions: &["3mf"] },
    Format { name: "an X3D or VRML file", magic: &[b"#VRML"], extensions: &["x3d", "wrl"] },
    Format {
        name: "a CAD file",
        magic: &[b"ISO-10303-21"],
        extensions: &["step", "stp", "iges", "igs", "dxf", "dwg"],
    },
    Format {
        name: "Houdini's Blosc-compressed geometry (.bgeo.sc)",
        magic: &[b"scf1"],
        extensions: &["sc", "bgeosc"],
    },
    Format { name: "Houdini's JSON geometry", magic: &[b"\x7fNSJb", b"\x7fbJSN"], extensions: &[] },
    Format { name: "Houdini's text geometry", magic: &[b"PGEOMETRY"], extensions: &["geo", "hclassic"] },
    Format {
        name: "a Houdini scene or simulation",
        magic: &[],
        extensions: &["hip", "hipnc", "hiplc", "sim"],
    },
    Format { name: "an OpenVDB file", magic: &[b" BDV"], extensions: &["vdb"] },
    Format { name: "a Krakatoa file", magic: &[b"\xc0PRT"], extensions: &["prt"] },
    Format { name: "a Blender cache", magic: &[b"BPHYSICS"], extensions: &["bphys", "uni"] },
    Format {
        name: "an HDF5 file",
        magic: &[b"\x89HDF"],
        extensions: &["vtkhdf", "h5", "h5part", "xdmf", "xmf"],
    },
    Format { name: "a LiDAR file", magic: &[b"LASF"], extensions: &["las", "laz", "e57"] },
];

pub(super) const GIT_LFS_MAGIC: &[u8] = b"version https://git-lfs";
const UTF_16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];
const ARCHIVE_EXTENSIONS: [&str; 6] = ["zip", "7z", "rar", "bz2", "xz", "lzma"];

/// Why a file that begins with `head` can't be read and what to do, if it is of a kind that we know.
pub(super) fn explain(path: &Path, head: &[u8], what_to_export: &str) -> Option<String> {
    let extension = crate::files::extension_of(path);
    if head.is_empty() {
        return Some("it is empty".into());
    }
    if head.starts_with(GIT_LFS_MAGIC) {
        return Some("line 1: it is a Git LFS pointer, and not the file itself: run `git lfs pull`".into());
    }
    if UTF_16_MARKS.iter().any(|mark| head.starts_with(mark)) {
        return Some("it is UTF-16 text: save it as UTF-8".into());
    }
    if ARCHIVE_EXTENSIONS.contains(&extension.as_str()) {
        return Some("it is an archive: unpack it first".into());
    }
    let by_magic = FORMATS.iter().find(|format| format.magic.iter().any(|magic| head.starts_with(magic)));
    let by_extension = FORMATS.iter().find(|format| format.extensions.contains(&extension.as_str()));
    let format = by_magic.or(by_extension)?;
    Some(format!("it is {}, which Spume does not read: {what_to_export}", format.name))
}
