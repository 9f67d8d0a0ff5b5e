//! Measures what a game pays for an export: the CPU's time for a frame and for a parameter, and the GPU's for queries.
//! `scripts/bench` runs it, built for release.

use std::hint::black_box;
use std::time::Instant;

use spume_runtime::{Camera, Export, Picture, Player};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const FRAMES: u32 = 600;
const QUERIES_A_SIDE: usize = 64;

struct Rig {
    device: wgpu::Device,
    queue: wgpu::Queue,
    player: Player,
    frame: u32,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn microseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e6
}

impl Rig {
    fn wait(&self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    /// One tick and one picture, through a camera that moves.
    fn record_frame(&mut self) -> Result<wgpu::CommandEncoder> {
        self.frame += 1;
        let seconds = f64::from(self.frame) / 60.0;
        let vector = |name| self.player.get(name).map(|it| [it[0] as f32, it[1] as f32, it[2] as f32]);
        let (mut position, target) = (vector("camera_position")?, vector("camera_target")?);
        position[0] += 0.001;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.player.set_camera(&Camera { position, target, up: [0.0, 1.0, 0.0], fov: 45.0 })?;
        self.player.encode(&mut encoder, seconds)?;
        self.player.encode_picture(&mut encoder, Picture::Display)?;
        Ok(encoder)
    }

    fn time_frames(&mut self) -> Result<()> {
        let mut times: [Vec<f64>; 3] = Default::default();
        for _ in 0..FRAMES {
            let started = Instant::now();
            let encoder = self.record_frame()?;
            times[0].push(microseconds(started));
            let commands = encoder.finish();
            times[1].push(microseconds(started));
            self.queue.submit([commands]);
            times[2].push(microseconds(started));
            self.wait()?;
        }
        let [recorded, finished, submitted] = times.map(median);
        println!(
            "CPU a frame: {recorded:.0} µs in the player, {finished:.0} with wgpu's finish, {submitted:.0} with its submit"
        );
        Ok(())
    }

    fn time_setting(&mut self) -> Result<()> {
        const SETS: u32 = 10_000;
        let started = Instant::now();
        for step in 0..SETS {
            self.player.set(black_box("exposure"), 1.0 + f64::from(step) * 1e-5)?;
        }
        println!("setting a parameter: {:.2} µs", microseconds(started) / f64::from(SETS));
        Ok(())
    }

    /// From before the points are uploaded to after the answers are copied out, straight behind a frame.
    fn time_queries(&mut self) -> Result<()> {
        let target = self.player.get("camera_target")?;
        let along = |index: usize, middle: f64| middle as f32 + index as f32 - 0.5 * QUERIES_A_SIDE as f32;
        let point =
            |index| [along(index % QUERIES_A_SIDE, target[0]), along(index / QUERIES_A_SIDE, target[2])];
        let points: Vec<_> = (0..QUERIES_A_SIDE.pow(2)).map(point).collect();
        let count = 2 * FRAMES;
        let set = self.device.create_query_set(&wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count,
        });
        let mut times = [Vec::new(), Vec::new()];
        // The first batch of a frame may also have to work out what only queries read, such as velocities.
        for (batches_before, times) in times.iter_mut().enumerate() {
            for frame in 0..FRAMES {
                let mut encoder = self.record_frame()?;
                for _ in 0..batches_before {
                    drop(self.player.heights(&mut encoder, &points)?);
                }
                encoder.write_timestamp(&set, 2 * frame);
                let mut query = self.player.heights(&mut encoder, &points)?;
                encoder.write_timestamp(&set, 2 * frame + 1);
                self.queue.submit([encoder.finish()]);
                self.wait()?;
                query.try_take()?.ok_or("no answer came")?;
            }
            let ticks = self.read_timestamps(&set, count)?;
            let period = f64::from(self.queue.get_timestamp_period()) / 1e3;
            times.extend(ticks.chunks(2).map(|pair| (pair[1] - pair[0]) as f64 * period));
        }
        let [first, further] = times.map(median);
        println!(
            "GPU for {} heights: {first:.1} µs, and {further:.1} µs for each further batch in a frame",
            points.len()
        );
        Ok(())
    }

    fn read_timestamps(&self, set: &wgpu::QuerySet, count: u32) -> Result<Vec<u64>> {
        use wgpu::BufferUsages as Usages;
        let size = u64::from(count * wgpu::QUERY_SIZE);
        let [resolved, readable] =
            [Usages::QUERY_RESOLVE | Usages::COPY_SRC, Usages::MAP_READ | Usages::COPY_DST].map(|usage| {
                self.device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size,
                    usage,
                    mapped_at_creation: false,
                })
            });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(set, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        self.queue.submit([encoder.finish()]);
        readable.map_async(wgpu::MapMode::Read, .., drop);
        self.wait()?;
        Ok(bytemuck::pod_collect_to_vec(&readable.get_mapped_range(..)?))
    }
}

fn main() -> Result<()> {
    let export = Export::open(std::env::args_os().nth(1).ok_or("give an export's folder")?)?;
    let descriptor = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let adapter =
        pollster::block_on(wgpu::Instance::new(descriptor.with_env()).request_adapter(&Default::default()))?;
    let required_features = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
    let (device, queue) = pollster::block_on(
        adapter.request_device(&wgpu::DeviceDescriptor { required_features, ..Default::default() }),
    )?;

    let started = Instant::now();
    let mut player = Player::new(&device, &queue, &export)?;
    println!("{}: loaded in {:.0} ms", adapter.get_info().name, microseconds(started) / 1e3);
    player.set_viewport(1920, 1080)?;
    let mut is_warm = false;
    while !is_warm {
        let mut encoder = device.create_command_encoder(&Default::default());
        is_warm = player.catch_up(&mut encoder, 0.0)?;
        queue.submit([encoder.finish()]);
    }
    let mut rig = Rig { device, queue, player, frame: 0 };
    rig.time_frames()?;
    rig.time_setting()?;
    rig.time_queries()
}
