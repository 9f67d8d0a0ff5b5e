//! Buffers that come back from the GPU some frames later, with nobody waiting for them.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::gpu::{Gpu, checked};
use crate::Error;

/// More spare buffers than this are let go.
const MAX_SPARES: usize = 16;

/// Buffers whose answers have been read, for later queries to use.
#[derive(Clone, Default)]
pub(super) struct Spares(Arc<Mutex<Vec<wgpu::Buffer>>>);

impl Spares {
    /// A buffer of at least `size` bytes.
    pub fn take(&self, gpu: &Gpu, size: u64) -> Result<wgpu::Buffer, Error> {
        let size = size.next_power_of_two();
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match spares.iter().position(|spare| spare.size() == size) {
            Some(index) => Ok(spares.remove(index)),
            None => readable_buffer(gpu, "spume: answers", size),
        }
    }

    pub fn give_back(&self, buffer: wgpu::Buffer) {
        buffer.unmap();
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() == MAX_SPARES {
            spares.remove(0);
        }
        spares.push(buffer);
    }
}

pub(super) fn readable_buffer(gpu: &Gpu, label: &str, size: u64) -> Result<wgpu::Buffer, Error> {
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    checked(&gpu.device, || gpu.buffer(label, size, usage)).map_err(|cause| Error::gpu(label, cause))
}

pub(super) struct Readback {
    pub buffer: wgpu::Buffer,
    outcome: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Readback {
    /// Maps the buffer once the encoder's commands have run.
    pub fn new(encoder: &mut wgpu::CommandEncoder, buffer: wgpu::Buffer) -> Self {
        let outcome = Arc::new(OnceLock::new());
        let told = outcome.clone();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| drop(told.set(result)));
        Self { buffer, outcome }
    }

    /// `None` while the GPU is not done.
    pub fn bytes(&self) -> Result<Option<wgpu::BufferView>, Error> {
        let failed = |cause: String| Error::gpu("cannot read from the GPU", cause);
        match self.outcome.get() {
            None => Ok(None),
            Some(Err(cause)) => Err(failed(cause.to_string())),
            Some(Ok(())) => {
                self.buffer.get_mapped_range(..).map(Some).map_err(|cause| failed(cause.to_string()))
            }
        }
    }
}
