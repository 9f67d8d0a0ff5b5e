//! Waiting for a plan's outputs: pictures, resources, samples and lists.

use std::cmp::Ordering;

use spume_runtime::plan::OutputKind;
use spume_runtime::tool::Object;
use spume_runtime::{Answer, MAX_QUERY_POINTS, Query};

use super::record::Loaded;
use super::{Engine, Gpu};
use crate::compile::Request;
use crate::diagnostic::Diagnostic;

/// Bounds a read-back's staging buffer, which a large picture would otherwise overflow.
const DOWNLOAD_BYTES: u32 = 64 << 20;

impl Loaded {
    /// A resource's bytes at a time, once the derived passes behind it have run.
    pub fn read(
        &mut self,
        gpu: &Gpu,
        resource: usize,
        prerequisites: &[usize],
        seconds: f64,
    ) -> Result<Vec<u8>, Diagnostic> {
        self.player.set_seconds(seconds);
        self.record(gpu, |player, recorder| player.record_derived(recorder, prerequisites))?;
        match self.player.object(resource) {
            Some(object) => download_object(gpu, object),
            None => {
                Err(Diagnostic::new(format!("no step writes `{}`", self.player.plan().resources[resource])))
            }
        }
    }
}

impl Engine {
    /// A picture or a resource as raw bytes. If state lies behind it, the time must be within the current tick.
    pub fn read(&mut self, request: &Request, seconds: f64) -> Result<Vec<u8>, Diagnostic> {
        let output = self.output(request)?.clone();
        if output.has_state {
            self.advance(self.tick())?;
        }
        self.loaded.read(&self.gpu, output.resource, &output.prerequisites, seconds)
    }

    /// The columns at each point, row by row. A point is its X and Z at rest, and how far it is displaced.
    pub fn sample(
        &mut self,
        request: &Request,
        seconds: f64,
        points: impl IntoIterator<Item = [f32; 5]>,
    ) -> Result<Vec<f32>, Diagnostic> {
        let kind = self.output(request)?.kind;
        let output = self.output_index(request).unwrap_or_default();
        self.player().set_seconds(seconds);
        if kind == OutputKind::List {
            return self.list(output);
        }
        let (mut points, mut rows) = (points.into_iter().peekable(), Vec::new());
        while points.peek().is_some() {
            let batch: Vec<_> = points.by_ref().take(MAX_QUERY_POINTS).collect();
            let query = self
                .loaded
                .record(&self.gpu, |player, recorder| player.query_points(recorder, output, &batch))?;
            self.answer(query)?.rows().for_each(|row| rows.extend_from_slice(row));
        }
        Ok(rows)
    }

    /// Sorted from the last column back, since the order in which a GPU keeps a list differs from run to run.
    fn list(&mut self, output: usize) -> Result<Vec<f32>, Diagnostic> {
        let (mut pages, mut count) = (Vec::new(), 0);
        loop {
            let query = self
                .loaded
                .record(&self.gpu, |player, recorder| player.query_page(recorder, output, count as u32))?;
            let page = self.answer(query)?;
            count += page.rows().len();
            let is_last = count >= page.total_rows();
            pages.push(page);
            if is_last {
                break;
            }
        }
        let mut rows: Vec<_> = pages.iter().flat_map(Answer::rows).collect();
        let order = |a: &[f32], b: &[f32]| {
            a.iter().zip(b).rev().map(|(a, b)| a.total_cmp(b)).find(|order| order.is_ne())
        };
        rows.sort_unstable_by(|a, b| order(a, b).unwrap_or(Ordering::Equal));
        Ok(rows.concat())
    }

    fn answer(&self, mut query: Query) -> Result<Answer, Diagnostic> {
        self.gpu.wait()?;
        query.try_take()?.ok_or_else(|| Diagnostic::new("the GPU gave no answer"))
    }
}

/// A buffer's bytes, or a texture's top level in rows without padding.
fn download_object(gpu: &Gpu, object: &Object) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let texture = match object {
        Object::Texture(texture) => texture,
        Object::Buffer(buffer) => {
            let copy = |encoder: &mut wgpu::CommandEncoder, staging: &_| {
                encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, None);
            };
            return gpu.download(buffer.size(), copy, |read| bytes.extend_from_slice(read)).map(|()| bytes);
        }
    };
    let row = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
    let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let band = DOWNLOAD_BYTES / padded;
    bytes.reserve_exact(row as usize * texture.height() as usize);
    for top in (0..texture.height()).step_by(band as usize) {
        let height = band.min(texture.height() - top);
        let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &_| {
            let source = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                ..texture.as_image_copy()
            };
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded), ..Default::default() };
            let extent = wgpu::Extent3d { height, depth_or_array_layers: 1, ..texture.size() };
            encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer, layout }, extent);
        };
        gpu.download(u64::from(padded * height), copy, |read| {
            read.chunks(padded as usize).for_each(|line| bytes.extend_from_slice(&line[..row as usize]));
        })?;
    }
    Ok(bytes)
}
