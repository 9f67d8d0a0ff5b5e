//! The host's device, and the few objects that every pass may bind.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::Scene;
use crate::clock::CLOCK_SLOTS;

/// Every adapter takes buffer offsets that are multiples of this.
pub(super) const OFFSET_ALIGNMENT: usize = 256;
/// Uploads are carved out of buffers of this size, so that a frame seldom makes a new one.
const UPLOAD_CHUNK_BYTES: u64 = 4 << 20;
const ZERO_BYTES: u64 = 4 << 20;

/// Runs `make`, and fails with wgpu's reason if that objects to anything it did.
pub fn checked<T>(device: &wgpu::Device, make: impl FnOnce() -> T) -> Result<T, String> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let made = make();
    let mut first = None;
    for scope in scopes.into_iter().rev() {
        // A native device answers at once. A browser answers later, and then logs the error itself.
        if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            first.get_or_insert(error);
        }
    }
    first.map_or(Ok(made), |error| Err(cause_of(&error)))
}

/// wgpu's words for what is wrong, without those for which of its calls found that.
fn cause_of(error: &wgpu::Error) -> String {
    let text = error.to_string();
    let is_cause = |line: &&str| {
        !["", "Validation Error", "Caused by:"].contains(line) && !line.starts_with("In Device::")
    };
    Vec::from_iter(text.lines().map(str::trim).filter(is_cause)).join(": ")
}

#[derive(Clone)]
pub(super) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub clocks: wgpu::Buffer,
    /// Clamping, then repeating.
    pub samplers: [wgpu::Sampler; 2],
    /// It is never written. WebGPU clears a texture by copying from such a buffer.
    pub zeroes: wgpu::Buffer,
    /// What is bound while the host supplies no scene.
    pub no_scene: Scene,
}

fn create_buffer(device: &wgpu::Device, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        use wgpu::BufferUsages as Usages;
        let sampler = |(label, mode)| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        };
        let label = Some("spume: no scene");
        let texel = device.create_texture(&wgpu::TextureDescriptor {
            label,
            size: Default::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let texel = texel.create_view(&wgpu::TextureViewDescriptor { label, ..Default::default() });
        let clock_bytes = u64::from(CLOCK_SLOTS) * OFFSET_ALIGNMENT as u64;
        Self {
            device: device.clone(),
            queue: queue.clone(),
            clocks: create_buffer(device, "spume: clock", clock_bytes, Usages::UNIFORM | Usages::COPY_DST),
            samplers: [
                ("spume: clamp", wgpu::AddressMode::ClampToEdge),
                ("spume: repeat", wgpu::AddressMode::Repeat),
            ]
            .map(sampler),
            zeroes: create_buffer(device, "spume: zeroes", ZERO_BYTES, Usages::COPY_SRC),
            no_scene: Scene { color: texel.clone(), depth: texel },
        }
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        create_buffer(&self.device, label, size, usage)
    }
}

/// Writes buffers in order with an encoder's passes. A queue's own writes all land before the first of those.
///
/// No byte of a chunk is used twice, so nothing here needs to know when the host submits.
#[derive(Default)]
pub(super) struct Uploader {
    chunk: Option<wgpu::Buffer>,
    used: u64,
}

impl Uploader {
    pub fn write(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Buffer,
        offset: u64,
        bytes: &[u8],
    ) {
        let size = bytes.len() as u64;
        if self.chunk.as_ref().is_some_and(|chunk| self.used + size > chunk.size()) {
            self.chunk = None;
            self.used = 0;
        }
        let usage = wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        let chunk = self
            .chunk
            .get_or_insert_with(|| gpu.buffer("spume: uploads", size.max(UPLOAD_CHUNK_BYTES), usage));
        gpu.queue.write_buffer(chunk, self.used, bytes);
        encoder.copy_buffer_to_buffer(chunk, self.used, target, offset, size);
        self.used += size;
    }
}
