//! What a game would write to play an export, for the tests of `spume-runtime` to share.

use spume_runtime::{Answer, Error, Export, Picture, Player, Query};

use crate::support::*;

/// A device with WebGPU's default limits and no features.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

pub struct Game {
    pub gpu: Gpu,
    pub player: Player,
}

impl Folder {
    /// Exports `graph.ron` into `sea`, with some further arguments.
    pub fn export(&self, arguments: &str) -> Export {
        self.run(&format!("export graph.ron -o sea {arguments}")).succeeds();
        Export::open(self.path("sea")).unwrap()
    }
}

impl Gpu {
    pub fn new() -> Self {
        Self::with(wgpu::Features::empty())
    }

    pub fn with(required_features: wgpu::Features) -> Self {
        // A driver is unloaded with its last instance, which not every driver survives many times.
        static INSTANCE: std::sync::LazyLock<wgpu::Instance> = std::sync::LazyLock::new(|| {
            let descriptor = wgpu::InstanceDescriptor {
                backends: wgpu::Backends::PRIMARY,
                flags: wgpu::InstanceFlags::empty(),
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            };
            wgpu::Instance::new(descriptor.with_env())
        });
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(INSTANCE.request_adapter(&options)).unwrap();
        let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
        Self { device, queue }
    }

    pub fn play(&self, export: &Export) -> Game {
        Game { gpu: self.clone(), player: Player::new(&self.device, &self.queue, export).unwrap() }
    }

    /// Submits what `record` records, and waits for it.
    pub fn run<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let recorded = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        recorded
    }

    /// Every layer of a texture, in rows with no padding.
    pub fn download(&self, texture: &wgpu::Texture) -> Vec<u8> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap();
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (padded * texture.height() * texture.depth_or_array_layers()).into(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded),
            rows_per_image: Some(texture.height()),
        };
        self.run(|encoder| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                texture.size(),
            );
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        });
        let bytes = buffer.get_mapped_range(..).unwrap();
        bytes.chunks(padded as usize).flat_map(|line| &line[..row as usize]).copied().collect()
    }
}

impl Game {
    pub fn run<T>(&mut self, record: impl FnOnce(&mut Player, &mut wgpu::CommandEncoder) -> T) -> T {
        self.gpu.run(|encoder| record(&mut self.player, encoder))
    }

    pub fn catch_up(&mut self, seconds: f64) -> &mut Self {
        while !self.run(|player, encoder| player.catch_up(encoder, seconds)).unwrap() {}
        self
    }

    #[track_caller]
    pub fn ask(
        &mut self,
        ask: impl FnOnce(&mut Player, &mut wgpu::CommandEncoder) -> Result<Query, Error>,
    ) -> Answer {
        self.run(ask).unwrap().try_take().unwrap().expect("the GPU has been waited for")
    }

    /// A `Float`, or the height of `Waves`.
    #[track_caller]
    pub fn values(&mut self, output: &str, points: &[[f32; 2]]) -> Vec<f64> {
        let answer = self.ask(|player, encoder| player.query(encoder, output, points));
        column(&answer, if answer.columns().len() == 1 { "value" } else { "dy" })
    }

    pub fn picture(&mut self, picture: Picture) -> Vec<u8> {
        let texture = self.run(|player, encoder| player.encode_picture(encoder, picture)).unwrap();
        self.gpu.download(&texture)
    }
}

#[track_caller]
pub fn column(answer: &Answer, name: &str) -> Vec<f64> {
    answer.column(name).unwrap().into_iter().map(f64::from).collect()
}

/// A node with state whose closed form is plain: `total.value` grows by `step.b` in each tick.
/// A Feedback gives the last tick's value, so a new step first shows in the second tick after it is set.
pub const COUNTER: &str = r#"
    "total": (kind: "feedback", values: {"resolution": 16, "domain": "region"}, wires: {"value": "step.value"}),
    "step": (kind: "add", values: {"b": 1.0}, wires: {"a": "total.value"}),"#;

/// One deep-water wave of 0.5 m amplitude and 32 m length, along +X.
pub const WAVE: &str = r#""wave": (kind: "gerstner", values: {"count": 1, "amplitude": 0.5, "wavelength": 32.0, "choppiness": 1.0}),"#;

/// That wave's phase, for the water that rests at `x`.
pub fn phase(x: f64, seconds: f64) -> f64 {
    let wavenumber = std::f64::consts::TAU / 32.0;
    wavenumber * x - (GRAVITY * wavenumber).sqrt() * seconds
}
