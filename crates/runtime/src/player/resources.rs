//! A plan's textures and buffers on the GPU. Each is made when a pass first needs it.

use super::gpu::{Gpu, checked};
use super::{Player, Recorder};
use crate::Error;
use crate::clock::ROUNDING_MARGIN;
use crate::plan::{Format, Frames, Shape, Texture};

/// A large image is written in bands of this size, since one write must fit one buffer.
const IMAGE_BAND_BYTES: usize = 16 << 20;

/// One copy of a resource.
#[allow(missing_docs)]
#[derive(Clone)]
pub enum Object {
    Buffer(wgpu::Buffer),
    Texture(wgpu::Texture),
}

#[derive(Clone)]
pub(super) struct Stored {
    /// What it has on the present screen.
    pub shape: Shape,
    pub is_drawn: bool,
    /// Empty until it is needed.
    pub copies: Vec<Object>,
    /// The copy that shaders read. The other, if there is one, is written.
    pub front: usize,
    /// Which frame of its data it holds.
    pub loaded_frame: Option<i64>,
}

impl Stored {
    pub fn new(shape: Shape, is_drawn: bool) -> Self {
        Self { shape, is_drawn, copies: Vec::new(), front: 0, loaded_frame: None }
    }

    pub fn object(&self, is_written: bool) -> &Object {
        &self.copies[(self.front + usize::from(is_written)) % self.copies.len()]
    }

    pub fn buffer(&self) -> Option<&wgpu::Buffer> {
        if let Object::Buffer(buffer) = self.object(false) { Some(buffer) } else { None }
    }

    pub fn texture(&self, is_written: bool) -> Option<&wgpu::Texture> {
        if let Object::Texture(texture) = self.object(is_written) { Some(texture) } else { None }
    }

    pub fn swap(&mut self) {
        self.front = (self.front + 1) % self.copies.len();
    }

    pub fn clear(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        for copy in &self.copies {
            match copy {
                Object::Buffer(buffer) => encoder.clear_buffer(buffer, 0, None),
                Object::Texture(texture) if texture.format().has_depth_aspect() => {
                    clear_depth(encoder, texture)
                }
                Object::Texture(texture) => clear_color(gpu, encoder, texture),
            }
        }
    }
}

pub(super) fn create(gpu: &Gpu, label: &str, shape: Shape, is_drawn: bool) -> Object {
    use wgpu::{BufferUsages as ForBuffer, TextureUsages as ForTexture};
    let Texture { format, size: [width, height], layers, levels } = match shape {
        Shape::Texture(texture) => texture,
        Shape::Buffer { bytes } => {
            let usage = ForBuffer::STORAGE | ForBuffer::INDIRECT | ForBuffer::COPY_SRC | ForBuffer::COPY_DST;
            return Object::Buffer(gpu.buffer(label, bytes, usage));
        }
    };
    let is_depth = format == Format::Depth32Float;
    let mut usage = ForTexture::TEXTURE_BINDING;
    usage.set(ForTexture::RENDER_ATTACHMENT, is_drawn || is_depth);
    usage.set(ForTexture::STORAGE_BINDING | ForTexture::COPY_SRC | ForTexture::COPY_DST, !is_depth);
    Object::Texture(gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers.unwrap_or(1) },
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: format.into(),
        usage,
        view_formats: &[],
    }))
}

/// The bytes in one row of a texture's level.
pub(super) fn row_bytes(texture: &wgpu::Texture, level: u32) -> u32 {
    let width = texture.size().mip_level_size(level, wgpu::TextureDimension::D2).width;
    width * texture.format().block_copy_size(None).unwrap_or_default()
}

fn clear_color(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) {
    for mip_level in 0..texture.mip_level_count() {
        let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        let padded = row_bytes(texture, mip_level).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded), ..Default::default() };
        let band = gpu.zeroes.size() as u32 / padded;
        for z in 0..size.depth_or_array_layers {
            for y in (0..size.height).step_by(band as usize) {
                let origin = wgpu::Origin3d { x: 0, y, z };
                encoder.copy_buffer_to_texture(
                    wgpu::TexelCopyBufferInfo { buffer: &gpu.zeroes, layout },
                    wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
                    wgpu::Extent3d {
                        width: size.width,
                        height: band.min(size.height - y),
                        depth_or_array_layers: 1,
                    },
                );
            }
        }
    }
}

/// Only a draw can write depth, and it writes the top level of the first layer.
fn clear_depth(encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("spume: clear depth"),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &attachment_view(texture),
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    });
}

pub(super) fn attachment_view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some("spume: attachment"),
        dimension: Some(wgpu::TextureViewDimension::D2),
        mip_level_count: Some(1),
        array_layer_count: Some(1),
        ..Default::default()
    })
}

fn write_image(gpu: &Gpu, texture: &wgpu::Texture, texels: &[u8]) {
    let row = row_bytes(texture, 0);
    let band = (IMAGE_BAND_BYTES / row as usize).max(1);
    for (rows, y) in texels.chunks(band * row as usize).zip((0..).step_by(band)) {
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y, z: 0 },
                ..texture.as_image_copy()
            },
            rows,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() },
            wgpu::Extent3d { height: rows.len() as u32 / row, ..texture.size() },
        );
    }
}

impl Frames {
    /// Frames that repeat are counted on through every repeat.
    fn frame_at(&self, seconds: f64) -> i64 {
        let frame = (seconds * self.rate + ROUNDING_MARGIN).floor() as i64;
        if self.repeats_with_time_at.is_some() { frame } else { frame.min(i64::from(self.count) - 1).max(0) }
    }

    /// A float holds a late frame's time too coarsely, so what it loses goes along.
    fn stamp(&self, frame: i64, bytes: &mut [u8]) {
        let seconds = frame as f64 / self.rate;
        let parts = [seconds as f32, (seconds - f64::from(seconds as f32)) as f32];
        for (index, part) in self.repeats_with_time_at.into_iter().flatten().zip(parts) {
            if let Some(word) = bytes.as_chunks_mut().0.get_mut(index) {
                *word = part.to_le_bytes();
            }
        }
    }
}

impl Player {
    /// Makes whatever some passes use and is not there yet.
    pub(super) fn allocate(&mut self, passes: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        for pass in passes {
            for &index in &self.schedule.resources[pass] {
                let (stored, resource) = (&mut self.resources[index], &self.plan.resources[index]);
                if stored.copies.is_empty() {
                    let label = format!("spume: {resource}");
                    let make = |_| create(&self.gpu, &label, stored.shape, stored.is_drawn);
                    stored.copies = checked(&self.gpu.device, || (0..resource.copies()).map(make).collect())
                        .map_err(|cause| Error::TooLarge { resource: resource.to_string(), cause })?;
                }
            }
        }
        Ok(())
    }

    /// Fills a resource with the frame of its data that the time calls for, unless it holds that already.
    pub(super) fn load(
        &mut self,
        recorder: &mut Recorder,
        resource: usize,
        frames: Option<Frames>,
    ) -> Result<(), Error> {
        let frame = frames.map_or(0, |frames| frames.frame_at(self.clock.seconds));
        let stored = &mut self.resources[resource];
        if stored.loaded_frame == Some(frame) {
            return Ok(());
        }
        let count = frames.map_or(1, |frames| frames.count.max(1));
        let mut bytes = self.data.bytes(resource, frame.rem_euclid(count.into()) as u32)?;
        if bytes.len() as u64 > stored.shape.bytes() {
            return Err(Error::damaged(&self.plan.resources[resource], "its data does not fit it"));
        }
        if let Some(frames) = frames.filter(|frames| frames.repeats_with_time_at.is_some()) {
            frames.stamp(frame, std::sync::Arc::make_mut(&mut bytes).as_mut_slice());
        }
        match stored.object(false) {
            Object::Buffer(buffer) => self.uploader.write(&self.gpu, recorder.encoder(), buffer, 0, &bytes),
            Object::Texture(texture) => write_image(&self.gpu, texture, &bytes),
        }
        stored.loaded_frame = Some(frame);
        Ok(())
    }
}
