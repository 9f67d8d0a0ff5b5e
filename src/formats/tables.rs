//! Values at points, or a list of particles, as CSV or PLY.

use std::io::{self, Write};

pub(crate) struct Table<'a> {
    /// `None` for a list, whose rows begin with places of their own.
    pub points: Option<&'a [[f32; 2]]>,
    pub columns: &'a [String],
    /// Row by row.
    pub values: &'a [f32],
}

impl Table<'_> {
    fn rows(&self) -> impl Iterator<Item = (Option<[f32; 2]>, &[f32])> {
        self.values
            .chunks(self.columns.len())
            .enumerate()
            .map(|(index, row)| (self.points.map(|points| points[index]), row))
    }

    pub fn write_csv_header(&self, sink: &mut dyn Write) -> io::Result<()> {
        writeln!(sink, "time,{}{}", if self.points.is_some() { "x,z," } else { "" }, self.columns.join(","))
    }

    pub fn write_csv_rows(&self, sink: &mut dyn Write, seconds: f64) -> io::Result<()> {
        for (point, row) in self.rows() {
            write!(sink, "{seconds}")?;
            point.iter().flatten().chain(row).try_for_each(|value| write!(sink, ",{value}"))?;
            writeln!(sink)?;
        }
        Ok(())
    }

    /// A vertex for each row, with a property for each column. A point is at (x, 0, z).
    pub fn write_ply(&self, sink: &mut dyn Write) -> io::Result<()> {
        writeln!(sink, "ply\nformat binary_little_endian 1.0\nelement vertex {}", self.rows().count())?;
        let place = self.points.into_iter().flat_map(|_| ["x", "y", "z"]);
        for name in place.chain(self.columns.iter().map(String::as_str)) {
            writeln!(sink, "property float {name}")?;
        }
        writeln!(sink, "end_header")?;
        for (point, row) in self.rows() {
            let place = point.map(|[x, z]| [x, 0.0, z]);
            place.iter().flatten().chain(row).try_for_each(|value| sink.write_all(&value.to_le_bytes()))?;
        }
        Ok(())
    }
}
