//! How a curve, a ramp or a list of points lies among a pass's values.

use std::sync::Arc;

use crate::library::{Input, MAX_ROWS, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ListPart {
    Numbers,
    /// Of a ramp.
    Colors,
    Length,
}

/// One part of one node's list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct List {
    pub node: Arc<str>,
    pub input: String,
    pub part: ListPart,
}

impl ListPart {
    /// There is at least one. A list that may be resized fills its room with its last row.
    pub(super) fn rows(self, input: &Input, setting: &Setting) -> Vec<[u32; 4]> {
        let list = if let Setting::Rows(rows) = setting { &rows[..] } else { &[] };
        let skipped = match self {
            Self::Numbers => 0,
            Self::Colors => 1,
            Self::Length => return vec![[list.len() as u32; 4]],
        };
        let words =
            |row: &Vec<f32>| std::array::from_fn(|at| row.get(skipped + at).map_or(0, |it| it.to_bits()));
        let mut rows: Vec<_> = list.iter().map(words).collect();
        let room = if input.is_resizable { MAX_ROWS } else { rows.len().max(1) };
        rows.resize(room, rows.last().copied().unwrap_or_default());
        rows
    }
}
