//! Runs HLSL on wgpu, by way of glslang and SPIR-V.

use std::fmt::Write;

use image::RgbaImage;
use wgpu::util::DeviceExt;

use super::*;
use crate::engines::tool;
use crate::game::Gpu;

const SAMPLER: &str = "sampler_trilinear_repeat";
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;
/// A vertex shader for one triangle that covers the picture.
pub const COVER: &str = "float4 Vertex(float4 vertex : POSITION) : SV_Position { return vertex; }\n";

/// The uniforms of a bake's code become constants: these, or else the defaults in their comments.
pub fn with_values(code: &str, values: &[(&str, String)]) -> String {
    let constant = |line: &str| {
        let (declared, default) = line.split_once("; // ")?;
        let given = values.iter().find(|(name, _)| declared.ends_with(&format!(" {name}")));
        Some(format!("static const {declared} = {};", given.map_or(default, |(_, value)| value)))
    };
    Vec::from_iter(code.lines().map(|line| constant(line).unwrap_or(line.into()))).join("\n")
}

/// A whole shader, with the entry points `Vertex` and `Fragment`.
pub struct Drawing {
    pub code: String,
    /// Each `Texture2D` by its name, with the row at v = 0 first.
    pub textures: Vec<(String, RgbaImage)>,
    pub triangles: Vec<[f32; 3]>,
}

impl Drawing {
    pub fn covering(code: String, textures: Vec<(String, RgbaImage)>) -> Self {
        Self { code, textures, triangles: vec![[-1.0, -1.0, 0.5], [3.0, -1.0, 0.5], [-1.0, 3.0, 0.5]] }
    }

    fn module(&self, stage: &str, entry: &str) -> wgpu::ShaderModuleDescriptorPassthrough<'static> {
        let mut code = self.code.replace(&format!("SamplerState {SAMPLER};"), "");
        let mut head = format!("[[vk::binding(0)]] SamplerState {SAMPLER};\n");
        for (index, (name, _)) in self.textures.iter().enumerate() {
            code = code.replace(&format!("Texture2D {name};"), "");
            writeln!(head, "[[vk::binding({})]] Texture2D {name};", index + 1).unwrap();
        }
        let folder = Folder::new();
        folder.write("whole.hlsl", head + &code);
        tool(
            &folder,
            "glslangValidator",
            &["-D", "-V", "-S", stage, "-e", entry, "-o", "out.spv", "whole.hlsl"],
        );
        let entry_point =
            wgpu::PassthroughShaderEntryPoint { name: entry.to_owned().into(), workgroup_size: (0, 0, 0) };
        wgpu::ShaderModuleDescriptorPassthrough {
            spirv: Some(bytemuck::pod_collect_to_vec(&fs::read(folder.path("out.spv")).unwrap()).into()),
            entry_points: vec![entry_point].into(),
            ..Default::default()
        }
    }

    fn bindings(&self, gpu: &Gpu) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let views = Vec::from_iter(self.textures.iter().map(|(_, image)| with_mips(gpu, image)));
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let filtering = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let bound = [(filtering, wgpu::BindingResource::Sampler(&sampler))].into_iter();
        let bound = bound.chain(views.iter().map(|view| (texture, wgpu::BindingResource::TextureView(view))));
        let (kinds, entries): (Vec<_>, Vec<_>) = (0..)
            .zip(bound)
            .map(|(binding, (ty, resource))| {
                let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
                (
                    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None },
                    wgpu::BindGroupEntry { binding, resource },
                )
            })
            .unzip();
        let layout = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &kinds });
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        (layout, group)
    }

    fn pipeline(&self, gpu: &Gpu, bound: &wgpu::BindGroupLayout) -> wgpu::RenderPipeline {
        // SAFETY: glslang has checked the code, and it binds only what the layout has.
        let [vertex, fragment] = [("vert", "Vertex"), ("frag", "Fragment")].map(|(stage, entry)| unsafe {
            gpu.device.create_shader_module_passthrough(self.module(stage, entry))
        });
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(bound)], ..Default::default() };
        let attributes = wgpu::vertex_attr_array![0 => Float32x3];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: Some("Vertex"),
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: 12,
                    step_mode: Default::default(),
                    attributes: &attributes,
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module: &fragment,
                entry_point: Some("Fragment"),
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: wgpu::TextureFormat::Depth32Float,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            primitive: Default::default(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// The pixels, which are 0 where nothing is drawn.
    pub fn draw(&self, size: [u32; 2]) -> Vec<[f32; 4]> {
        let gpu = Gpu::with(wgpu::Features::PASSTHROUGH_SHADERS);
        let (layout, group) = self.bindings(&gpu);
        let pipeline = self.pipeline(&gpu, &layout);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let [color, depth] = [FORMAT, wgpu::TextureFormat::Depth32Float]
            .map(|format| gpu.device.create_texture(&plain_texture(size, format, usage)));
        let [color_view, depth_view] = [&color, &depth].map(|it| it.create_view(&Default::default()));
        let vertices = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&self.triangles),
            usage: wgpu::BufferUsages::VERTEX,
        });
        gpu.run(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &color_view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depth_view,
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(1.0),
                        store: wgpu::StoreOp::Discard,
                    }),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.draw(0..self.triangles.len() as u32, 0..1);
        });
        bytemuck::pod_collect_to_vec(&gpu.download(&color))
    }
}

fn plain_texture(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

fn with_mips(gpu: &Gpu, image: &RgbaImage) -> wgpu::TextureView {
    let (size, usage) = (image.dimensions().into(), wgpu::TextureUsages::TEXTURE_BINDING);
    let mut descriptor = plain_texture(size, wgpu::TextureFormat::Rgba8Unorm, usage);
    descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    let (mut level, mut bytes) = (image.clone(), Vec::new());
    for _ in 0..descriptor.mip_level_count {
        bytes.extend_from_slice(&level);
        level = image::imageops::thumbnail(&level, (level.width() / 2).max(1), (level.height() / 2).max(1));
    }
    let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &bytes);
    texture.create_view(&Default::default())
}

/// The maps that a bake's shader reads, with their top rows first.
pub fn maps_of(bake: &Path) -> Vec<(String, RgbaImage)> {
    let description = description_of(bake);
    let read = |map: &Value| {
        let uniform = map["uniform"].as_str().filter(|name| !name.is_empty())?;
        Some((uniform.to_owned(), image::open(bake.join(map["file"].as_str()?)).unwrap().into_rgba8()))
    };
    description["picture"]["maps"].as_array().unwrap().iter().filter_map(read).collect()
}

/// Where a bake's vertex shader puts some water, along a line that runs from the open sea into the surf.
pub fn surface_of(bake: &Path, maps: Vec<(String, RgbaImage)>) -> Vec<[f32; 4]> {
    let values = [("spume_time", SECONDS.to_string()), ("spume_draws_land", "0".into())];
    let main = "float4 Fragment(float4 at : SV_Position) : SV_Target {
        return float4(spume_position(float3(float2(-70.0, -9.0) + at.x * float2(1.0, 0.3), 0.0)), 1.0);
    }";
    let code = with_values(&text_of(bake, "spume_water.hlsl"), &values) + "\n" + COVER + main;
    Drawing::covering(code, maps).draw([64, 1])
}

/// `heights` runs a program that is given the time and some places, and prints the height at each.
pub fn assert_heights_are_on(surface: &[[f32; 4]], heights: impl FnOnce(&[&str]) -> String) {
    let places = surface.iter().map(|[x, _, z, _]| format!("{x},{z}"));
    let arguments = Vec::from_iter([SECONDS.to_string()].into_iter().chain(places));
    let printed = heights(&Vec::from_iter(arguments.iter().map(String::as_str)));
    let expected = Vec::from_iter(surface.iter().map(|position| f64::from(position[1])));
    assert!(deviation(&expected) > 0.1);
    assert_all_near(
        &Vec::from_iter(printed.lines().map(|line| line.parse().unwrap())),
        &expected,
        0.02,
        "heights",
    );
}
