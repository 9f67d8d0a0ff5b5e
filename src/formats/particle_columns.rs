//! What the readers of particle files share: which attributes we need, and the names that they go by.
//!
//! A reader keeps a column of numbers for each attribute that is named here, and skips all the others.

use std::collections::BTreeMap;

use super::Reading;
use super::cursor::{Cursor, NumberType};

/// As many as fit one buffer.
const MAX_PARTICLES: usize = 2_700_000;

// Where a file has several names of a list, the first in the list is used.
const POSITION_NAMES: &[&str] = &["", "position"];
const VELOCITY_NAMES: &[&str] = &["v", "velocity", "vel", "velocities"];
const ID_NAMES: &[&str] = &["id", "ids", "particle_id", "index"];
const TIER_NAMES: &[&str] = &["tier", "type"];
const SIZE_NAMES: &[&str] = &["size", "pscale", "radius"];
const AGE_NAMES: &[&str] = &["age"];

/// How the name of a vector is continued in the names of its three columns.
const COMPONENT_SUFFIXES: [[&str; 3]; 5] =
    [["x", "y", "z"], ["_x", "_y", "_z"], ["_0", "_1", "_2"], ["0", "1", "2"], [".x", ".y", ".z"]];

/// A number for each particle, by the column's name in lower case.
pub(super) type Columns = BTreeMap<String, Vec<f64>>;

pub(super) fn check_count(count: usize) -> Reading<usize> {
    if count > MAX_PARTICLES {
        return Err(format!("its header says {count} particles, over the limit of {MAX_PARTICLES}").into());
    }
    Ok(count)
}

fn is_component(column: &str, vector_names: &[&str]) -> bool {
    let mut suffixes = vector_names.iter().filter_map(|name| column.strip_prefix(name));
    suffixes.any(|suffix| COMPONENT_SUFFIXES.as_flattened().contains(&suffix))
}

/// For formats whose positions are columns like any other.
pub(super) fn is_position_column(column: &str) -> bool {
    is_component(column, POSITION_NAMES)
}

pub(super) fn is_attribute_column(column: &str) -> bool {
    let scalars = [ID_NAMES, TIER_NAMES, SIZE_NAMES, AGE_NAMES];
    scalars.iter().any(|names| names.contains(&column)) || is_component(column, VELOCITY_NAMES)
}

/// The columns for the points of a format that keeps them apart from its attributes.
pub(super) fn position_columns() -> Vec<String> {
    COMPONENT_SUFFIXES[0].map(String::from).into()
}

/// The columns that the first components of an attribute go to. There are none if it is not needed.
pub(super) fn attribute_columns(name: &str, components: usize) -> Vec<String> {
    let name = name.to_lowercase();
    match components {
        1 if is_attribute_column(&name) => vec![name],
        // Some solvers pad their vectors to four.
        3 | 4 if VELOCITY_NAMES.contains(&name.as_str()) => {
            (0..3).map(|axis| format!("{name}_{axis}")).collect()
        }
        _ => Vec::new(),
    }
}

/// Reads an array with a row of `components` numbers for each particle. The first of each row go to `names`.
pub(super) fn read_array(
    cursor: &mut Cursor,
    number_type: NumberType,
    rows: usize,
    components: usize,
    names: &[String],
) -> Reading<Columns> {
    let mut lists = vec![Vec::new(); names.len()];
    for _ in 0..check_count(rows)? {
        for list in &mut lists {
            list.push(cursor.number(number_type)?);
        }
        cursor.skip(number_type, components - names.len())?;
    }
    Ok(names.iter().cloned().zip(lists).collect())
}

/// One frame of particles. Every list is as long as `positions`, and every vector is finite.
pub(crate) struct Particles {
    pub positions: Vec<[f32; 3]>,
    pub velocities: Option<Vec<[f32; 3]>>,
    pub ids: Option<Vec<f64>>,
    pub tiers: Option<Vec<f64>>,
    pub sizes: Option<Vec<f64>>,
    pub ages: Option<Vec<f64>>,
}

impl Particles {
    pub(super) fn from_columns(mut columns: Columns) -> Reading<Self> {
        let positions = vectors(&columns, POSITION_NAMES).ok_or("it has no x, y and z")?;
        let velocities = vectors(&columns, VELOCITY_NAMES);
        if columns.values().any(|column| column.len() != positions.len()) {
            return Err("its attributes do not match its count of points".into());
        }
        check_finite(&positions, "position")?;
        check_finite(velocities.as_deref().unwrap_or_default(), "velocity")?;
        let mut scalars = |names: &[&str]| names.iter().find_map(|&name| columns.remove(name));
        Ok(Self {
            positions,
            velocities,
            ids: scalars(ID_NAMES),
            tiers: scalars(TIER_NAMES),
            sizes: scalars(SIZE_NAMES),
            ages: scalars(AGE_NAMES),
        })
    }
}

fn vectors(columns: &Columns, names: &[&str]) -> Option<Vec<[f32; 3]>> {
    for name in names {
        for suffixes in COMPONENT_SUFFIXES {
            if let [Some(x), Some(y), Some(z)] =
                suffixes.map(|suffix| columns.get(&format!("{name}{suffix}")))
            {
                let rows = x.iter().zip(y).zip(z);
                return Some(rows.map(|((&x, &y), &z)| [x as f32, y as f32, z as f32]).collect());
            }
        }
    }
    None
}

fn check_finite(vectors: &[[f32; 3]], attribute: &str) -> Reading<()> {
    match vectors.iter().position(|vector| !vector.iter().all(|component| component.is_finite())) {
        Some(index) => Err(format!("the {attribute} of particle {index} is not finite").into()),
        None => Ok(()),
    }
}
