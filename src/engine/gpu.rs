//! A device with the limits that plans are held to, whose errors are returned and never panic.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::watchdog::Watchdog;
use crate::compile::LIMITS;
use crate::diagnostic::Diagnostic;
use crate::threads::lock;

const DRIVER_ADVICE: &str = if cfg!(windows) {
    "install your card's driver from NVIDIA, AMD or Intel; DirectX 12 needs Windows 10 or later, \
     and a card with no shader model 6 needs dxcompiler.dll taken away"
} else if cfg!(target_os = "macos") {
    "update macOS, which brings Metal with it; a virtual machine may have none"
} else {
    "install your card's driver, or a software one: `sudo apt-get install mesa-vulkan-drivers libvulkan1` on Debian \
     and Ubuntu, or `sudo dnf install mesa-vulkan-drivers vulkan-loader` on Rocky and Fedora"
};

pub(crate) struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub name: String,
    pub is_software: bool,
    /// Whether it has memory of its own.
    pub is_discrete: bool,
    pub watchdog: Watchdog,
    /// What the user should know before the first shaders are built.
    pub warning: Option<Diagnostic>,
    /// The first error that no scope caught.
    failure: Arc<Mutex<Option<String>>>,
    is_lost: Arc<AtomicBool>,
    /// The largest buffer that has been read back through. A new one costs more than a picture's copy does.
    staging: Mutex<Option<wgpu::Buffer>>,
}

fn wanted_limits() -> wgpu::Limits {
    wgpu::Limits {
        max_sampled_textures_per_shader_stage: LIMITS.sampled_textures,
        max_storage_textures_per_shader_stage: LIMITS.storage_textures,
        // One more holds a pass's alarms.
        max_storage_buffers_per_shader_stage: LIMITS.storage_buffers + 1,
        max_texture_dimension_2d: LIMITS.texture_side,
        ..Default::default()
    }
}

fn find_adapter(backends: wgpu::Backends, flags: wgpu::InstanceFlags) -> Result<wgpu::Adapter, Diagnostic> {
    let descriptor = wgpu::InstanceDescriptor {
        backends,
        flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let instance = wgpu::Instance::new(descriptor.with_env());
    // A driver is unloaded with its last instance. NVIDIA's on Linux can be loaded again only some dozens of times.
    static FIRST: OnceLock<wgpu::Instance> = OnceLock::new();
    FIRST.get_or_init(|| instance.clone());
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options)).map_err(|_| {
        Diagnostic::new("no GPU was found: Spume needs Vulkan, Metal or DirectX 12").help(DRIVER_ADVICE)
    })
}

impl Gpu {
    pub fn new() -> Result<Self, Diagnostic> {
        let mut adapter = find_adapter(wgpu::Backends::PRIMARY, wgpu::InstanceFlags::empty())?;
        // There, it is wgpu's check of an indirect dispatch that gives the shader its `num_workgroups`.
        if adapter.get_info().backend == wgpu::Backend::Dx12 {
            adapter = find_adapter(wgpu::Backends::DX12, wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL)?;
        }
        let info = adapter.get_info();

        let features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: wanted_limits().or_worse_values_from(&adapter.limits()),
            ..Default::default()
        }))
        .map_err(|cause| Diagnostic::new(format!("cannot use the GPU, {}: {cause}", info.name)))?;
        Ok(Self::of(device, queue))
    }

    /// One that runs nothing and needs no driver, but refuses all that wgpu would refuse on a real one.
    pub(super) fn stand_in() -> Self {
        let (device, queue) = wgpu::Device::noop(&wgpu::DeviceDescriptor {
            required_limits: wanted_limits(),
            ..Default::default()
        });
        Self::of(device, queue)
    }

    fn of(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let info = device.adapter_info();
        let failure = Arc::new(Mutex::new(None));
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            lock(&on_error).get_or_insert(error.to_string());
        }));
        let is_lost = Arc::new(AtomicBool::new(false));
        let loses = is_lost.clone();
        device.set_device_lost_callback(move |_, cause| {
            loses.store(true, Ordering::Relaxed);
            *lock(&on_loss) = Some(format!("the device was lost: {cause}"))
        });
        Self {
            device,
            queue,
            name: info.name,
            is_software: info.device_type == wgpu::DeviceType::Cpu,
            is_discrete: info.device_type == wgpu::DeviceType::DiscreteGpu,
            watchdog: Watchdog::default(),
            warning: super::dx12::warn_of_slow_compiler(info.backend),
            failure,
            is_lost,
            staging: Mutex::default(),
        }
    }

    /// Labels, each with what a bug report should say.
    #[cfg(feature = "cli")]
    pub fn describe(&self) -> Vec<(&'static str, String)> {
        let (info, limits) = (self.device.adapter_info(), self.device.limits());
        let compiler = match (info.backend, &self.warning) {
            (wgpu::Backend::Dx12, None) => "DXC",
            (wgpu::Backend::Dx12, Some(_)) => "FXC, which is slow: put dxcompiler.dll beside spume.exe",
            (wgpu::Backend::Metal, _) => "Apple's",
            _ => "the driver's own, from SPIR-V",
        };
        let bindings = format!(
            "{} sampled textures, {} storage textures and {} storage buffers",
            limits.max_sampled_textures_per_shader_stage,
            limits.max_storage_textures_per_shader_stage,
            limits.max_storage_buffers_per_shader_stage
        );
        vec![
            ("Adapter", format!("{} ({:?})", info.name, info.device_type)),
            ("API", format!("{:?}", info.backend)),
            ("Driver", format!("{} {}", info.driver, info.driver_info)),
            ("Shader compiler", compiler.into()),
            ("Largest texture", format!("{} a side", limits.max_texture_dimension_2d)),
            ("Largest buffer", format!("{} MiB", limits.max_storage_buffer_binding_size >> 20)),
            ("A pass may bind", bindings),
        ]
    }

    pub fn is_lost(&self) -> bool {
        drop(self.device.poll(wgpu::PollType::Poll));
        self.is_lost.load(Ordering::Relaxed) || self.watchdog.has_given_up()
    }

    #[cfg(test)]
    pub fn handle(&self) -> wgpu::Device {
        self.device.clone()
    }

    /// Runs `make`, and fails if wgpu objects to anything that it did.
    pub(super) fn checked<T>(&self, make: impl FnOnce() -> T) -> Result<T, Diagnostic> {
        spume_runtime::tool::checked(&self.device, make).map_err(Diagnostic::new)
    }

    pub(super) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("spume") })
    }

    pub(super) fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.encoder();
        let recorded = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        recorded
    }

    pub(super) fn wait(&self) -> Result<(), Diagnostic> {
        let polled = self.device.poll(wgpu::PollType::wait_indefinitely());
        match lock(&self.failure).take().or(polled.err().map(|cause| cause.to_string())) {
            Some(cause) => Err(Diagnostic::new(format!("the GPU failed: {}", cause.trim()))),
            None => Ok(()),
        }
    }

    pub(super) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Has `copy` fill a buffer of `size` bytes, and hands them to `read` once the GPU is done.
    pub(super) fn download(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
        read: impl FnOnce(&[u8]),
    ) -> Result<(), Diagnostic> {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let kept = lock(&self.staging).take().filter(|kept| kept.size() >= size);
        let staging = kept.unwrap_or_else(|| self.buffer(size, usage));
        self.submit(|encoder| copy(encoder, &staging));
        staging.map_async(wgpu::MapMode::Read, ..size, drop);
        self.wait()?;
        read(
            &staging
                .get_mapped_range(..size)
                .map_err(|cause| Diagnostic::new(format!("cannot read from the GPU: {cause}")))?,
        );
        staging.unmap();
        *lock(&self.staging) = Some(staging);
        Ok(())
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // Freeing a queue waits for its work.
        if self.watchdog.has_given_up() {
            std::mem::forget((self.device.clone(), self.queue.clone()));
        }
    }
}
