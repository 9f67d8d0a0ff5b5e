//! One frame of another program's particles, whatever its format and its names for things.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Reading, bgeo, ply, vtk};
use crate::fault::Fault;
use crate::files::extension_of;

/// As many as fit one buffer.
pub(super) const MAX_PARTICLES: usize = 2_700_000;

/// A list for each attribute, by its name in lower case. A vector's are `NAME_0`, `NAME_1` and so on.
pub(super) type Columns = BTreeMap<String, Vec<f64>>;

pub(crate) struct Particles {
    pub positions: Vec<[f32; 3]>,
    pub velocities: Option<Vec<[f32; 3]>>,
    pub ids: Option<Vec<f64>>,
    pub tiers: Option<Vec<f64>>,
    pub sizes: Option<Vec<f64>>,
    pub ages: Option<Vec<f64>>,
}

fn blame(path: &Path) -> impl Fn(Box<dyn std::error::Error>) -> Fault {
    move |cause| Fault::new(format!("cannot read the particles in {}: {cause}", path.display()))
}

impl Particles {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let read = || -> Reading<_> {
            let bytes = std::fs::read(path)?;
            Self::from_columns(match extension_of(path).as_str() {
                "ply" => ply::read(&bytes)?,
                "vtk" => vtk::read(&bytes)?,
                "bgeo" => bgeo::read(&bytes)?,
                _ => return Err("it must be .ply, .vtk or .bgeo".into()),
            })
        };
        read().map_err(blame(path))
    }

    /// How many the file says that it holds, from its header alone where that will do.
    pub fn count_in(path: &Path) -> Result<usize, Fault> {
        let from_header = || -> Reading<_> {
            let mut head = Vec::new();
            std::io::Read::read_to_end(
                &mut std::io::Read::take(std::fs::File::open(path)?, 4096),
                &mut head,
            )?;
            let head = String::from_utf8_lossy(&head);
            let stated = head
                .lines()
                .find_map(|line| line.strip_prefix("element vertex").or(line.strip_prefix("POINTS")));
            stated.and_then(|rest| rest.split_whitespace().next()?.parse().ok()).map(check_count).transpose()
        };
        from_header().map_err(blame(path))?.map_or_else(|| Ok(Self::read(path)?.positions.len()), Ok)
    }

    fn from_columns(columns: Columns) -> Reading<Self> {
        let scalar = |names: &[&str]| names.iter().find_map(|&name| columns.get(name).cloned());
        let vector = |stems: &[&str]| {
            let endings = [
                ["x", "y", "z"],
                ["_x", "_y", "_z"],
                ["_0", "_1", "_2"],
                ["0", "1", "2"],
                [".x", ".y", ".z"],
            ];
            let mut names = stems
                .iter()
                .flat_map(|stem| endings.map(|three| three.map(|ending| format!("{stem}{ending}"))));
            names.find_map(|names| {
                let [x, y, z] = [columns.get(&names[0])?, columns.get(&names[1])?, columns.get(&names[2])?];
                Some(
                    x.iter()
                        .zip(y)
                        .zip(z)
                        .map(|((&x, &y), &z)| [x as f32, y as f32, z as f32])
                        .collect::<Vec<_>>(),
                )
            })
        };
        let (positions, velocities) = (
            vector(&["", "position"]).ok_or("it has no x, y and z")?,
            vector(&["v", "velocity", "vel", "velocities"]),
        );
        if columns.values().any(|column| column.len() != positions.len()) {
            return Err("its attributes do not match its count of points".into());
        }
        if let Some(at) = positions
            .iter()
            .chain(velocities.iter().flatten())
            .position(|vector| !vector.iter().all(|part| part.is_finite()))
        {
            return Err(format!("particle {} is not finite", at % positions.len()).into());
        }
        let (ids, tiers) = (scalar(&["id", "ids", "particle_id", "index"]), scalar(&["tier", "type"]));
        Ok(Self {
            positions,
            velocities,
            ids,
            tiers,
            sizes: scalar(&["size", "pscale", "radius"]),
            ages: scalar(&["age"]),
        })
    }
}

pub(super) fn check_count(count: usize) -> Reading<usize> {
    if count > MAX_PARTICLES {
        Err(format!("its header says {count} particles, over the limit of {MAX_PARTICLES}").into())
    } else {
        Ok(count)
    }
}

/// Reads numbers and lines from the front of a file.
pub(super) struct Cursor<'a> {
    pub rest: &'a [u8],
    pub encoding: Encoding,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

/// A type of number, with its bytes.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

impl Number {
    /// By its name in PLY or VTK.
    pub fn named(name: &str) -> Reading<Self> {
        Ok(match name {
            "char" | "int8" | "signed_char" => Self::Signed(1),
            "uchar" | "uint8" | "unsigned_char" => Self::Unsigned(1),
            "short" | "int16" => Self::Signed(2),
            "ushort" | "uint16" | "unsigned_short" => Self::Unsigned(2),
            "int" | "int32" | "vtktypeint32" | "vtkidtype" => Self::Signed(4),
            "uint" | "uint32" | "unsigned_int" => Self::Unsigned(4),
            "long" | "vtktypeint64" => Self::Signed(8),
            "unsigned_long" | "vtktypeuint64" => Self::Unsigned(8),
            "float" | "float32" => Self::Float(4),
            "double" | "float64" => Self::Float(8),
            _ => return Err(format!("`{name}` is no type of number").into()),
        })
    }
}

const TRUNCATED: &str = "it ends early: it is truncated, or its header overstates its count";

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: usize) -> Reading<&'a [u8]> {
        Ok(self.rest.split_off(..count).ok_or(TRUNCATED)?)
    }

    /// The words of the next line, in lower case.
    pub fn line(&mut self) -> Reading<Vec<String>> {
        let length =
            self.rest.iter().position(|&byte| byte == b'\n').map_or(self.rest.len().max(1), |end| end + 1);
        let line = String::from_utf8_lossy(self.take(length)?);
        Ok(line.trim_start_matches('\u{feff}').split_whitespace().map(str::to_lowercase).collect())
    }

    pub fn number(&mut self, number: Number) -> Reading<f64> {
        if self.encoding == Encoding::Text {
            self.rest = self.rest.trim_ascii_start();
            let length = self.rest.iter().position(u8::is_ascii_whitespace).unwrap_or(self.rest.len().max(1));
            let word = String::from_utf8_lossy(self.take(length)?);
            return Ok(word.parse().map_err(|_| format!("`{word:.20}` is not a number"))?);
        }
        let (Number::Signed(size) | Number::Unsigned(size) | Number::Float(size)) = number;
        let (bytes, push) = (self.take(size)?.iter(), |bits: u64, &byte: &u8| bits << 8 | u64::from(byte));
        let bits = if self.encoding == Encoding::BigEndian {
            bytes.fold(0, push)
        } else {
            bytes.rev().fold(0, push)
        };
        Ok(match number {
            Number::Float(4) => f32::from_bits(bits as u32).into(),
            Number::Float(_) => f64::from_bits(bits),
            Number::Unsigned(_) => bits as f64,
            Number::Signed(_) => ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64,
        })
    }
}

/// The names of the columns of an attribute with so many components.
pub(super) fn component_names(name: &str, width: usize) -> Reading<Vec<String>> {
    match width {
        1 => Ok(vec![name.to_owned()]),
        2..=64 => Ok((0..width).map(|component| format!("{name}_{component}")).collect()),
        _ => Err(format!("its attribute `{name}` has {width} components").into()),
    }
}
