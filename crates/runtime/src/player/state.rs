//! Copying all state out of a player and back in: as a checkpoint that stays on the GPU, or as a snapshot's bytes.

use std::io::{self, Read};

use super::Player;
use super::gpu::checked;
use super::readback::{Readback, readable_buffer};
use super::resources::Object;
use crate::clock::seconds_at;
use crate::plan::{Format, Shape};
use crate::snapshot::{Header, RELEASE, Saved};
use crate::{Error, Snapshot};

const LABEL: &str = "spume: saved state";
/// A texture is copied in bands of about this size, since each must fit one buffer.
const BAND_BYTES: u32 = 64 << 20;

/// What one copy command moves: a buffer, or some rows of one layer and level of a texture.
#[derive(Clone, Copy)]
struct Part {
    is_back: bool,
    level: u32,
    origin: wgpu::Origin3d,
    width: u32,
    rows: u32,
    row_bytes: u64,
    /// From one row to the next in a buffer on the GPU.
    row_stride: u64,
}

impl Part {
    fn bytes(&self) -> u64 {
        u64::from(self.rows) * self.row_stride
    }

    fn copy(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        object: &Object,
        saved: &wgpu::Buffer,
        is_saving: bool,
    ) {
        let texture = match object {
            Object::Buffer(buffer) if is_saving => {
                return encoder.copy_buffer_to_buffer(buffer, 0, saved, 0, self.bytes());
            }
            Object::Buffer(buffer) => {
                return encoder.copy_buffer_to_buffer(saved, 0, buffer, 0, self.bytes());
            }
            Object::Texture(texture) => texture,
        };
        let texels = wgpu::TexelCopyTextureInfo {
            mip_level: self.level,
            origin: self.origin,
            ..texture.as_image_copy()
        };
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.row_stride as u32), ..Default::default() };
        let rows = wgpu::TexelCopyBufferInfo { buffer: saved, layout };
        let extent = wgpu::Extent3d { width: self.width, height: self.rows, depth_or_array_layers: 1 };
        if is_saving {
            encoder.copy_texture_to_buffer(texels, rows, extent);
        } else {
            encoder.copy_buffer_to_texture(rows, texels, extent);
        }
    }
}

/// A resource's parts, in the order that a snapshot holds them.
fn parts_of(saved: &Saved) -> Vec<Part> {
    let mut parts = Vec::new();
    for is_back in [false, true].into_iter().take(saved.copies) {
        let texture = match saved.shape {
            Shape::Texture(texture) => texture,
            Shape::Buffer { bytes } => {
                let origin = wgpu::Origin3d::ZERO;
                parts.push(Part {
                    is_back,
                    level: 0,
                    origin,
                    width: 0,
                    rows: 1,
                    row_bytes: bytes,
                    row_stride: bytes,
                });
                continue;
            }
        };
        for level in 0..texture.levels {
            let [width, height] = texture.size_at(level);
            let row_bytes = width * texture.format.texel_bytes();
            let row_stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
            let band = BAND_BYTES / row_stride;
            for z in 0..texture.layers.unwrap_or(1) {
                parts.extend((0..height).step_by(band as usize).map(|y| Part {
                    is_back,
                    level,
                    origin: wgpu::Origin3d { x: 0, y, z },
                    width,
                    rows: band.min(height - y),
                    row_bytes: row_bytes.into(),
                    row_stride: row_stride.into(),
                }));
            }
        }
    }
    parts
}

/// The state at one tick, kept on the GPU, so that going back to it is quick.
pub struct Checkpoint {
    /// The tick that it holds.
    pub tick: i64,
    resources: Vec<(Saved, Vec<wgpu::Buffer>)>,
}

impl Checkpoint {
    /// The GPU memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.resources.iter().flat_map(|(_, buffers)| buffers).map(wgpu::Buffer::size).sum()
    }
}

/// A snapshot that the GPU has been asked for. Submit its encoder, and then try it in each later frame.
#[must_use]
pub struct PendingSnapshot {
    header: Header,
    parts: Vec<(Part, Readback)>,
}

impl PendingSnapshot {
    /// The snapshot, once it has come. It never waits for the GPU, but compressing a large state takes a moment, so
    /// a game may send this to a thread of its own.
    pub fn try_take(&self) -> Result<Option<Snapshot>, Error> {
        let views = self.parts.iter().map(|(_, readback)| readback.bytes());
        let Some(views) = views.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
        let written = Snapshot::write(self.header.clone(), |stream| {
            for ((part, _), view) in self.parts.iter().zip(&views) {
                for row in view.chunks(part.row_stride as usize) {
                    stream.write_all(&row[..part.row_bytes as usize])?;
                }
            }
            Ok(())
        });
        written.map(Some).map_err(|cause| Error::Snapshot(cause.to_string()))
    }
}

impl Player {
    /// Each resource that holds state, with its description.
    fn state(&self) -> Result<Vec<(usize, Saved)>, Error> {
        let describe = |index: usize| {
            let resource = &self.plan.resources[index];
            if resource.storage.format() == Some(Format::Depth32Float) {
                return Err(Error::Snapshot(format!(
                    "`{resource}` keeps state in a depth texture, which cannot be copied"
                )));
            }
            let (node, name) = (resource.node.clone(), resource.name.clone());
            Ok((index, Saved { node, name, shape: self.resources[index].shape, copies: resource.copies() }))
        };
        self.plan.state().into_iter().map(describe).collect()
    }

    /// What a checkpoint takes.
    #[doc(hidden)]
    pub fn state_bytes(&self) -> u64 {
        let state = self.state().unwrap_or_default();
        state.iter().flat_map(|(_, saved)| parts_of(saved)).map(|part| part.bytes()).sum()
    }

    /// Copies the state into buffers that `make` gives, by their sizes.
    fn save(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        make: impl Fn(&Self, u64) -> Result<wgpu::Buffer, Error>,
    ) -> Result<Checkpoint, Error> {
        self.simulate(&mut super::Recorder::new(encoder, None), 0)?;
        self.allocate(self.schedule.simulation.clone())?;
        let mut resources = Vec::new();
        for (index, saved) in self.state()? {
            let mut buffers = Vec::new();
            for part in parts_of(&saved) {
                let buffer = make(self, part.bytes())?;
                part.copy(encoder, self.resources[index].object(part.is_back), &buffer, true);
                buffers.push(buffer);
            }
            resources.push((saved, buffers));
        }
        Ok(Checkpoint { tick: self.tick, resources })
    }

    fn copyable_buffer(&self, size: u64) -> Result<wgpu::Buffer, Error> {
        let usage = wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        checked(&self.gpu.device, || self.gpu.buffer(LABEL, size, usage))
            .map_err(|cause| Error::gpu(LABEL, cause))
    }

    #[doc(hidden)]
    pub fn checkpoint(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<Checkpoint, Error> {
        self.save(encoder, Self::copyable_buffer)
    }

    /// It may hold more state than this player has, but not less.
    #[doc(hidden)]
    pub fn restore_checkpoint(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        checkpoint: &Checkpoint,
    ) -> Result<(), Error> {
        let mut matched = Vec::new();
        for (index, wanted) in self.state()? {
            let found = checkpoint.resources.iter().find(|(saved, _)| *saved == wanted);
            let missing =
                || Error::Snapshot(format!("it has no `{}` of this size", self.plan.resources[index]));
            matched.push((index, found.ok_or_else(missing)?));
        }
        self.allocate(self.schedule.simulation.clone())?;
        for (index, (saved, buffers)) in matched {
            for (part, buffer) in parts_of(saved).iter().zip(buffers) {
                part.copy(encoder, self.resources[index].object(part.is_back), buffer, false);
            }
        }
        self.plan.stateful_passes().for_each(|pass| self.schedule.invalidate_readers_of(pass));
        self.uninitialised.clear();
        self.tick = checkpoint.tick;
        self.seconds = seconds_at(checkpoint.tick);
        Ok(())
    }

    /// Asks for all state as it stands, for a saved game or for a player who joins late.
    pub fn encode_snapshot(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<PendingSnapshot, Error> {
        let checkpoint = self.save(encoder, |player, size| readable_buffer(&player.gpu, LABEL, size))?;
        let (mut resources, mut parts) = (Vec::new(), Vec::new());
        for (saved, buffers) in checkpoint.resources {
            let readbacks = buffers.into_iter().map(|buffer| Readback::new(encoder, buffer));
            parts.extend(parts_of(&saved).into_iter().zip(readbacks));
            resources.push(saved);
        }
        let header = Header {
            version: 0,
            release: RELEASE.into(),
            graph_key: self.graph_key.clone(),
            tick: self.tick,
            start: self.start,
            focus: self.world.focus,
            parameters: self.parameters.values.clone(),
            resources,
        };
        Ok(PendingSnapshot { header, parts })
    }

    /// Takes the snapshot's state, time and parameters. Go on with [`encode`](Self::encode) from its
    /// [`seconds`](Snapshot::seconds).
    pub fn restore(&mut self, encoder: &mut wgpu::CommandEncoder, snapshot: &Snapshot) -> Result<(), Error> {
        let header = &snapshot.header;
        header.check(&self.graph_key)?;
        if header.parameters.len() != self.plan.parameters.len() {
            return Err(Error::Snapshot("its parameters are not this graph's".into()));
        }
        self.restore_state(encoder, snapshot)?;
        header.parameters.iter().enumerate().for_each(|(index, &value)| self.store(index, value));
        self.are_alarms_outdated = true;
        self.uninitialised.clear();
        Ok(())
    }

    /// Takes its state and time alone, and trusts that it is this graph's.
    #[doc(hidden)]
    pub fn restore_state(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        snapshot: &Snapshot,
    ) -> Result<(), Error> {
        let checkpoint = self.upload(snapshot)?;
        self.restore_checkpoint(encoder, &checkpoint)?;
        self.start = snapshot.header.start;
        Ok(())
    }

    /// Those of a snapshot's resources that this player has.
    fn upload(&self, snapshot: &Snapshot) -> Result<Checkpoint, Error> {
        let damaged = |cause: io::Error| Error::damaged("the snapshot", cause);
        let (wanted, mut stream, mut resources) = (self.state()?, snapshot.state(), Vec::new());
        for saved in &snapshot.header.resources {
            if !wanted.iter().any(|(_, own)| own == saved) {
                let bytes = saved.shape.bytes().saturating_mul(saved.copies as u64);
                io::copy(&mut stream.by_ref().take(bytes), &mut io::sink()).map_err(damaged)?;
                continue;
            }
            let mut buffers = Vec::new();
            for part in parts_of(saved) {
                let mut bytes = vec![0; part.bytes() as usize];
                for row in bytes.chunks_mut(part.row_stride as usize) {
                    stream.read_exact(&mut row[..part.row_bytes as usize]).map_err(damaged)?;
                }
                let buffer = self.copyable_buffer(part.bytes())?;
                self.gpu.queue.write_buffer(&buffer, 0, &bytes);
                buffers.push(buffer);
            }
            resources.push((saved.clone(), buffers));
        }
        Ok(Checkpoint { tick: snapshot.header.tick, resources })
    }
}

impl Header {
    /// Whether this release took it, of the graph with this key.
    pub fn check(&self, graph_key: &str) -> Result<(), Error> {
        if self.release != RELEASE {
            return Err(Error::Snapshot(format!("Spume {} took it, and this is {RELEASE}", self.release)));
        }
        if self.graph_key != graph_key {
            return Err(Error::Snapshot("it is of another graph, or of this one before a change".into()));
        }
        Ok(())
    }
}
