//! Values at points, as CSV or PLY.

use std::io::{self, Write};

pub(crate) struct Table<'a> {
    pub points: &'a [[f32; 2]],
    pub columns: &'a [String],
    /// A row for each point.
    pub values: &'a [f32],
}

impl Table<'_> {
    fn rows(&self) -> impl Iterator<Item = (&[f32; 2], &[f32])> {
        self.points.iter().zip(self.values.chunks(self.columns.len()))
    }

    pub fn write_csv_header(&self, sink: &mut dyn Write) -> io::Result<()> {
        writeln!(sink, "time,x,z,{}", self.columns.join(","))
    }

    pub fn write_csv_rows(&self, sink: &mut dyn Write, seconds: f64) -> io::Result<()> {
        for ([x, z], row) in self.rows() {
            write!(sink, "{seconds},{x},{z}")?;
            row.iter().try_for_each(|value| write!(sink, ",{value}"))?;
            writeln!(sink)?;
        }
        Ok(())
    }

    /// A vertex at (x, 0, z) for each point, with a property for each column.
    pub fn write_ply(&self, sink: &mut dyn Write) -> io::Result<()> {
        writeln!(sink, "ply\nformat binary_little_endian 1.0\nelement vertex {}", self.points.len())?;
        for name in ["x", "y", "z"].into_iter().chain(self.columns.iter().map(String::as_str)) {
            writeln!(sink, "property float {name}")?;
        }
        writeln!(sink, "end_header")?;
        for (&[x, z], row) in self.rows() {
            [x, 0.0, z].iter().chain(row).try_for_each(|value| sink.write_all(&value.to_le_bytes()))?;
        }
        Ok(())
    }
}
