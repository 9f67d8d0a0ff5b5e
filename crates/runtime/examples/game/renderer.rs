//! What the game would have without Spume: a window's surface, and lit boxes drawn into colour and depth.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use spume_runtime::Camera;
use wgpu::util::DeviceExt;
use winit::window::Window;

const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Block {
    pub center: Vec3,
    pub size: Vec3,
    /// A quaternion.
    pub rotation: Vec4,
    pub color: Vec3,
}

impl Block {
    pub fn new(center: Vec3, size: Vec3, color: Vec3) -> Self {
        Self { center, size, rotation: Vec4::W, color }
    }
}

pub struct Renderer {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    blocks: wgpu::RenderPipeline,
    blitter: wgpu::util::TextureBlitter,
    /// Colour and depth, at the surface's size.
    targets: Option<(wgpu::TextureView, wgpu::TextureView)>,
}

impl Renderer {
    pub fn new(window: Arc<Window>) -> super::Result<Self> {
        let descriptor = wgpu::InstanceDescriptor {
            backends: wgpu::Backends::PRIMARY,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let instance = wgpu::Instance::new(descriptor.with_env());
        let surface = instance.create_surface(window)?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: Some(&surface),
            ..Default::default()
        }))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("the window cannot be drawn to")?;
        // The water's picture is encoded as sRGB already.
        config.format = config.format.remove_srgb_suffix();

        let module = &device.create_shader_module(wgpu::include_wgsl!("blocks.wgsl"));
        let blocks = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("blocks"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let blitter = wgpu::util::TextureBlitter::new(&device, config.format);
        Ok(Self { device, queue, surface, config, blocks, blitter, targets: None })
    }

    /// `None` while there is nothing to draw into.
    pub fn begin(&mut self, width: u32, height: u32) -> Option<wgpu::SurfaceTexture> {
        if width == 0 || height == 0 {
            return None;
        }
        if self.targets.is_none() || (width, height) != (self.config.width, self.config.height) {
            self.config.width = width;
            self.config.height = height;
            self.surface.configure(&self.device, &self.config);
            self.targets = Some((self.target(COLOR), self.target(DEPTH)));
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => {
                Some(frame)
            }
            _ => {
                self.targets = None;
                None
            }
        }
    }

    fn target(&self, format: wgpu::TextureFormat) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("scene"),
            size: wgpu::Extent3d {
                width: self.config.width,
                height: self.config.height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// Returns the colour and the depth that it draws into.
    pub fn draw_scene(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        sun: Vec3,
        blocks: &[Block],
    ) -> (wgpu::TextureView, wgpu::TextureView) {
        let (color, depth) = self.targets.clone().expect("`begin` made them");
        let aspect = self.config.width as f32 / self.config.height as f32;
        let view = [
            Vec3::from(camera.position).extend(camera.fov),
            Vec3::from(camera.target).extend(aspect),
            sun.extend(0.0),
        ];
        let rows =
            |it: &Block| [it.center.extend(0.0), it.size.extend(0.0), it.rotation, it.color.extend(0.0)];
        let floats: Vec<f32> =
            view.into_iter().chain(blocks.iter().flat_map(rows)).flat_map(|row| row.to_array()).collect();
        let buffer = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("blocks"),
            contents: bytemuck::cast_slice(&floats),
            usage: wgpu::BufferUsages::STORAGE,
        });
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("blocks"),
            layout: &self.blocks.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }],
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("blocks"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.blocks);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..36, 0..blocks.len() as u32);
        (color, depth)
    }

    pub fn present(
        &self,
        mut encoder: wgpu::CommandEncoder,
        picture: &wgpu::Texture,
        frame: wgpu::SurfaceTexture,
    ) {
        let [source, target] =
            [picture, &frame.texture].map(|texture| texture.create_view(&Default::default()));
        self.blitter.copy(&self.device, &mut encoder, &source, &target);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
    }
}
