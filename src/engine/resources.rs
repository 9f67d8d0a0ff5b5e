//! A plan's textures and buffers on the GPU.

use std::collections::HashMap;

use half::f16;

use super::Gpu;
use crate::compile::plan::{Command, Resource, ResourceId, Shape, Texture};
use crate::compile::{Fill, Image, Plan};
use crate::diagnostic::Diagnostic;
use crate::hash::hash_of;
use crate::library::linear_from_srgb;
use crate::library::passes::Format;
use crate::text::megabytes;

/// Bounds a read-back's staging buffer, which a large picture would otherwise overflow.
const DOWNLOAD_BYTES: u32 = 64 << 20;

pub(super) type Resources = HashMap<ResourceId, Stored>;

#[derive(Clone)]
pub(super) struct Stored {
    pub resource: Resource,
    is_drawn: bool,
    copies: Vec<Object>,
    /// The copy that shaders read. The other, if there is one, is written.
    pub front: usize,
    /// Changes whenever a step that is not derived, or an upload, changes the contents.
    pub revision: u64,
    /// Tells which frame of which file it holds.
    filled_with: Option<u64>,
}

#[derive(Clone)]
pub(super) enum Object {
    Buffer(wgpu::Buffer),
    Texture(wgpu::Texture),
}

pub(super) fn texture_format(format: Format) -> wgpu::TextureFormat {
    match format {
        Format::Rgba8Unorm => wgpu::TextureFormat::Rgba8Unorm,
        Format::Rgba16Float => wgpu::TextureFormat::Rgba16Float,
        Format::R32Float => wgpu::TextureFormat::R32Float,
        Format::Rg32Float => wgpu::TextureFormat::Rg32Float,
        Format::Rgba32Float => wgpu::TextureFormat::Rgba32Float,
        Format::R32Uint => wgpu::TextureFormat::R32Uint,
        Format::Depth32Float => wgpu::TextureFormat::Depth32Float,
    }
}

/// Keeps what `old` has of the same name and shape. Also returns the names of what is new.
pub(super) fn allocate(
    gpu: &Gpu,
    plan: &Plan,
    old: &Resources,
) -> Result<(Resources, Vec<ResourceId>), Diagnostic> {
    let (mut resources, mut fresh) = (Resources::new(), Vec::new());
    for (id, &resource) in &plan.resources {
        let mut draws = plan.passes.iter().filter(|pass| matches!(pass.command, Command::Draw { .. }));
        let is_drawn = draws.any(|pass| pass.command.writes().any(|written| written == id));
        let stored = match old.get(id) {
            Some(kept) if (kept.resource, kept.is_drawn) == (resource, is_drawn) => kept.clone(),
            _ => {
                let make =
                    || (0..resource.copies()).map(|_| create(gpu, id, resource.shape, is_drawn)).collect();
                let copies = gpu.checked(make).map_err(|cause| does_not_fit(plan, id, cause))?;
                fresh.push(id.clone());
                Stored { resource, is_drawn, copies, front: 0, revision: 0, filled_with: None }
            }
        };
        resources.insert(id.clone(), stored);
    }
    Ok((resources, fresh))
}

fn does_not_fit(plan: &Plan, id: &ResourceId, cause: Diagnostic) -> Diagnostic {
    let (node, bytes) = plan.memory_by_node().into_iter().max_by_key(|&(_, bytes)| bytes).unwrap_or_default();
    let help = format!(
        "the graph needs {}; the largest node is `{node}`, with {}",
        megabytes(plan.memory_bytes()),
        megabytes(bytes)
    );
    cause.about(format_args!("the GPU cannot hold `{id}`")).help(help).on_node(node)
}

fn create(gpu: &Gpu, id: &ResourceId, shape: Shape, is_drawn: bool) -> Object {
    use wgpu::{BufferUsages as ForBuffer, TextureUsages as ForTexture};
    let Texture { format, size: [width, height], layers, levels } = match shape {
        Shape::Texture(texture) => texture,
        Shape::Buffer { bytes } => {
            return Object::Buffer(gpu.buffer(
                bytes,
                ForBuffer::STORAGE | ForBuffer::INDIRECT | ForBuffer::COPY_SRC | ForBuffer::COPY_DST,
            ));
        }
    };
    let mut usage = ForTexture::TEXTURE_BINDING;
    usage.set(ForTexture::RENDER_ATTACHMENT, is_drawn);
    usage.set(
        ForTexture::STORAGE_BINDING | ForTexture::COPY_SRC | ForTexture::COPY_DST,
        format != Format::Depth32Float,
    );
    Object::Texture(gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some(&id.to_string()),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers.unwrap_or(1) },
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: texture_format(format),
        usage,
        view_formats: &[],
    }))
}

fn half_float_texel([red, green, blue, alpha]: [f32; 4], image: &Image) -> [f16; 4] {
    let linear = |value: f32| if image.is_srgb { linear_from_srgb(value) } else { value };
    let opacity = if image.is_premultiplied { alpha } else { 1.0 };
    let weight = opacity / (1u32 << image.exponent) as f32;
    [weight * linear(red), weight * linear(green), weight * linear(blue), alpha].map(|value| {
        if value.is_nan() { f16::ZERO } else { f16::from_f32(value.clamp(f16::MIN.into(), f16::MAX.into())) }
    })
}

impl Stored {
    pub fn object(&self, is_written: bool) -> &Object {
        &self.copies[(self.front + usize::from(is_written)) % self.copies.len()]
    }

    pub fn forget_file(&mut self) {
        self.filled_with = None;
    }

    pub fn swap(&mut self) {
        self.front = (self.front + 1) % self.copies.len();
    }

    pub fn clear(&self, encoder: &mut wgpu::CommandEncoder) {
        for copy in &self.copies {
            match copy {
                Object::Buffer(buffer) => encoder.clear_buffer(buffer, 0, None),
                Object::Texture(texture) => encoder.clear_texture(texture, &Default::default()),
            }
        }
    }

    /// Fills the top level. An `r32float` takes the first channel as it is; half floats take finite colours.
    pub fn upload(&self, gpu: &Gpu, image: &Image) {
        let Object::Texture(texture) = self.object(false) else { return };
        let width = texture.width() as usize;
        for y in 0..texture.height() {
            let picture_row = if image.is_bottom_up { texture.height() - 1 - y } else { y };
            let pixels = (0..width).map(|x| image.picture.contents.pixel(picture_row as usize * width + x));
            let row: Vec<u8> = if texture.format() == wgpu::TextureFormat::R32Float {
                pixels.flat_map(|[first, ..]| first.to_ne_bytes()).collect()
            } else {
                pixels.flat_map(|pixel| half_float_texel(pixel, image)).flat_map(f16::to_ne_bytes).collect()
            };
            let origin = wgpu::Origin3d { x: 0, y, z: 0 };
            let extent = wgpu::Extent3d { height: 1, ..texture.size() };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                &row,
                Default::default(),
                extent,
            );
        }
    }

    /// By a copy among the passes, since one submit may run through several frames.
    pub fn fill(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        fill: &Fill,
        seconds: f64,
    ) -> Result<(), Diagnostic> {
        let frame = fill.frame_at(seconds);
        let wanted = Some(hash_of((fill, frame)));
        if let (Object::Buffer(buffer), false) = (self.object(false), self.filled_with == wanted) {
            let floats = fill.floats(frame)?;
            let staging = gpu.buffer_of(bytemuck::cast_slice(&floats), wgpu::BufferUsages::COPY_SRC);
            encoder.copy_buffer_to_buffer(&staging, 0, buffer, 0, None);
            self.filled_with = wanted;
        }
        Ok(())
    }

    /// A buffer's bytes, or a texture's top level in rows without padding.
    pub fn download(&self, gpu: &Gpu) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::new();
        let texture = match self.object(false) {
            Object::Texture(texture) => texture,
            Object::Buffer(buffer) => {
                let copy = |encoder: &mut wgpu::CommandEncoder, staging: &_| {
                    encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, None);
                };
                return gpu
                    .download(buffer.size(), copy, |read| bytes.extend_from_slice(read))
                    .map(|()| bytes);
            }
        };
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band = DOWNLOAD_BYTES / padded;
        for top in (0..texture.height()).step_by(band as usize) {
            let height = band.min(texture.height() - top);
            let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &_| {
                let source = wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                    ..texture.as_image_copy()
                };
                let layout =
                    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded), ..Default::default() };
                let extent = wgpu::Extent3d { height, depth_or_array_layers: 1, ..texture.size() };
                encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer, layout }, extent);
            };
            gpu.download(u64::from(padded * height), copy, |read| {
                read.chunks(padded as usize).for_each(|line| bytes.extend_from_slice(&line[..row as usize]));
            })?;
        }
        Ok(bytes)
    }
}
