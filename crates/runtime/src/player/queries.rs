//! Asking for an output's values at some points, and getting them a frame or two later.

use std::sync::Arc;

use super::readback::{Readback, Spares};
use super::screen::workgroups;
use super::{Player, Recorder};
use crate::Error;
use crate::error::require_finite;
use crate::plan::{OutputKind, Plan};

/// The most points in one query.
pub const MAX_QUERY_POINTS: usize = 1 << 20;

/// A question that the GPU has been asked. Submit its encoder, and then try it in each later frame.
///
/// wgpu finds that it is done at a later submit or poll of the device. Dropping it cancels nothing, and is harmless.
#[must_use]
pub struct Query {
    plan: Arc<Plan>,
    output: usize,
    seconds: f64,
    /// How many floats come back.
    floats: usize,
    /// For a list: the row that its page begins at.
    first_row: Option<usize>,
    /// `None` once it has been read.
    readback: Option<Readback>,
    spares: Spares,
}

/// What a [`Query`] found: a row for each point, in the order asked.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    seconds: f64,
    columns: Vec<String>,
    values: Vec<f32>,
    total_rows: usize,
}

impl Query {
    /// The answer, the first time that this is called once it has come. It never waits.
    pub fn try_take(&mut self) -> Result<Option<Answer>, Error> {
        let Some(bytes) = self.readback.as_ref().map(Readback::bytes).transpose()?.flatten() else {
            return Ok(None);
        };
        let mut values: Vec<f32> = bytemuck::pod_collect_to_vec(&bytes[..self.floats * size_of::<f32>()]);
        drop(bytes);
        if let Some(readback) = self.readback.take() {
            self.spares.give_back(readback.buffer);
        }
        let columns = self.plan.outputs[self.output].columns.clone();
        let mut total_rows = values.len() / columns.len();
        if let Some(first_row) = self.first_row {
            total_rows = values.pop().unwrap_or_default() as usize;
            values.truncate(total_rows.saturating_sub(first_row).saturating_mul(columns.len()));
        }
        Ok(Some(Answer { seconds: self.seconds, columns, values, total_rows }))
    }
}

impl Answer {
    /// The time that it holds for. To make up for its age, add the velocity times the time since.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The names of its columns, as `spume sample` prints them after `time` and a point's `x,z`.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// One column's value in each row.
    pub fn column(&self, name: &str) -> Option<Vec<f32>> {
        let index = self.columns.iter().position(|column| column == name)?;
        Some(self.rows().map(|row| row[index]).collect())
    }

    /// Each row, with a value for each column.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values.chunks_exact(self.columns.len())
    }

    /// For a page of a list, the length of the whole list. Otherwise, the number of rows.
    pub fn total_rows(&self) -> usize {
        self.total_rows
    }
}

impl Player {
    /// The `NODE.OUTPUT`s that can be queried: the waves that the picture draws, and each that `--output` named.
    pub fn outputs(&self) -> impl Iterator<Item = &str> {
        let queried =
            self.plan.outputs.iter().filter(|it| matches!(it.kind, OutputKind::Samples | OutputKind::List));
        queried.map(|output| output.name.as_str())
    }

    /// With no name, the first of its kind.
    pub(super) fn find_output(&self, kind: OutputKind, name: Option<&str>) -> Result<usize, Error> {
        let mut outputs = self.plan.outputs.iter();
        outputs.position(|it| it.kind == kind && name.is_none_or(|name| it.name == name)).ok_or_else(|| {
            let kind = format!("{kind:?}").to_lowercase();
            let name = match name {
                Some(name) if self.outputs().any(|other| other == name) => {
                    format!("{name}` of the kind `{kind}")
                }
                Some(name) => name.to_owned(),
                None => kind,
            };
            let names: Vec<_> = self.outputs().map(|name| format!("`{name}`")).collect();
            Error::UnknownOutput {
                name,
                exported: if names.is_empty() { "none".into() } else { names.join(", ") },
            }
        })
    }

    /// Asks for an output at some X and Z, at the player's present time. As in `spume sample`, the points are those of
    /// the water at rest, before waves move it sideways.
    pub fn query(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &str,
        points: &[[f32; 2]],
    ) -> Result<Query, Error> {
        let output = self.find_output(OutputKind::Samples, Some(output))?;
        let points: Vec<_> = points.iter().map(|&[x, z]| [x, z, 0.0, 0.0, 0.0]).collect();
        self.query_points(&mut Recorder::new(encoder, None), output, &points)
    }

    /// Asks for the drawn surface over some fixed X and Z of the world. The columns are `height` (world Y), the normal
    /// `nx`, `ny`, `nz`, and the water's velocity `vx`, `vy`, `vz`.
    pub fn heights(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        points: &[[f32; 2]],
    ) -> Result<Query, Error> {
        let output = self.find_output(OutputKind::Heights, None)?;
        self.query_points(&mut Recorder::new(encoder, None), output, points)
    }

    /// As [`heights`](Self::heights), but without the ripples that the host's bodies make. Float bodies on these:
    /// one that rides its own wake, some frames late, begins to porpoise.
    pub fn heights_without_wakes(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        points: &[[f32; 2]],
    ) -> Result<Query, Error> {
        let output = self
            .find_output(OutputKind::HeightsWithoutWakes, None)
            .or_else(|_| self.find_output(OutputKind::Heights, None))?;
        self.query_points(&mut Recorder::new(encoder, None), output, points)
    }

    /// Asks for a page of up to 65,536 rows of a list, such as particles. Their order may differ from tick to tick.
    pub fn query_list(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &str,
        first_row: u32,
    ) -> Result<Query, Error> {
        let output = self.find_output(OutputKind::List, Some(output))?;
        self.query_page(&mut Recorder::new(encoder, None), output, first_row)
    }

    #[doc(hidden)]
    pub fn query_page(
        &mut self,
        recorder: &mut Recorder,
        output: usize,
        first_row: u32,
    ) -> Result<Query, Error> {
        let size = self.resources[self.plan.outputs[output].resource].shape.bytes();
        let staging = self.spares.take(&self.gpu, size)?;
        self.run_with_arguments(recorder, output, bytemuck::bytes_of(&first_row), None)?;
        self.copy_result(recorder, output, &staging, 0, size);
        Ok(Query { first_row: Some(first_row as usize), ..self.pending(recorder, output, staging, size) })
    }

    #[doc(hidden)]
    pub fn query_points<const N: usize>(
        &mut self,
        recorder: &mut Recorder,
        output: usize,
        points: &[[f32; N]],
    ) -> Result<Query, Error> {
        if points.len() > MAX_QUERY_POINTS {
            return Err(Error::invalid(
                "a query",
                format!("{} points are over the limit of {MAX_QUERY_POINTS}", points.len()),
            ));
        }
        require_finite("a query's point", points.as_flattened())?;
        let described = &self.plan.outputs[output];
        let row_bytes = (described.columns.len() * size_of::<f32>()) as u64;
        let capacity = (self.resources[described.resource].shape.bytes() / row_bytes).max(1);
        let size = points.len() as u64 * row_bytes;
        let staging = self.spares.take(&self.gpu, size.max(wgpu::MAP_ALIGNMENT))?;
        for (batch, index) in points.chunks(capacity as usize).zip(0..) {
            let threads = [batch.len() as u32, 1, 1];
            self.run_with_arguments(
                recorder,
                output,
                bytemuck::cast_slice(batch.as_flattened()),
                Some(threads),
            )?;
            self.copy_result(
                recorder,
                output,
                &staging,
                index * capacity * row_bytes,
                batch.len() as u64 * row_bytes,
            );
        }
        Ok(self.pending(recorder, output, staging, size))
    }

    /// Writes an output's arguments and runs its own pass, over `threads` if they are given.
    pub(super) fn run_with_arguments(
        &mut self,
        recorder: &mut Recorder,
        output: usize,
        arguments: &[u8],
        threads: Option<[u32; 3]>,
    ) -> Result<(), Error> {
        let plan = self.plan.clone();
        let output = &plan.outputs[output];
        let (Some(&own), Some(buffer)) = (output.prerequisites.last(), output.arguments) else {
            return Ok(());
        };
        self.allocate([own])?;
        if let Some(buffer) = self.resources[buffer].buffer() {
            self.uploader.write(&self.gpu, recorder.encoder(), buffer, 0, arguments);
        }
        self.schedule.invalidate(own);
        if let (Some(threads), Some(program)) = (threads, plan.passes[own].command.program()) {
            self.extents[own].counts = workgroups(&plan, program, threads);
        }
        self.derive(recorder, &output.prerequisites)
    }

    fn copy_result(
        &self,
        recorder: &mut Recorder,
        output: usize,
        staging: &wgpu::Buffer,
        offset: u64,
        size: u64,
    ) {
        if let Some(result) = self.resources[self.plan.outputs[output].resource].buffer() {
            recorder.encoder().copy_buffer_to_buffer(result, 0, staging, offset, size);
        }
    }

    fn pending(&self, recorder: &mut Recorder, output: usize, staging: wgpu::Buffer, size: u64) -> Query {
        Query {
            plan: self.plan.clone(),
            output,
            seconds: self.seconds,
            floats: size as usize / size_of::<f32>(),
            first_row: None,
            readback: Some(Readback::new(recorder.encoder(), staging)),
            spares: self.spares.clone(),
        }
    }
}
