//! Plays an ocean that was exported from Spume, on your own wgpu device and command encoder.
//!
//! `spume export GRAPH -o DIR` writes a folder. An [`Export`] is that folder in memory, and a [`Player`] runs it: the
//! same solvers, foam and shading as in the editor. The player records commands and you submit them. It never waits
//! for the GPU, starts no thread, and needs no feature or limit beyond WebGPU's defaults.
//!
//! ```no_run
//! use spume_runtime::{Export, Picture, Player};
//!
//! # fn run(device: wgpu::Device, queue: wgpu::Queue) -> Result<(), spume_runtime::Error> {
//! let mut player = Player::new(&device, &queue, &Export::open("assets/sea")?)?;
//! player.set_viewport(1280, 720)?;
//! player.set("wind_speed", 12.0)?;
//!
//! let mut asked = std::collections::VecDeque::new();
//! for frame in 0..600 {
//!     let mut encoder = device.create_command_encoder(&Default::default());
//!     player.encode(&mut encoder, f64::from(frame) / 60.0)?;
//!     let picture = player.encode_picture(&mut encoder, Picture::Display)?;
//!     // Draw `picture` to your window here.
//!     asked.push_back(player.heights(&mut encoder, &[[0.0, 0.0], [5.0, 0.0]])?);
//!     queue.submit([encoder.finish()]);
//!
//!     // An answer comes a frame or two after its question.
//!     if let Some(answer) = asked[0].try_take()? {
//!         println!("at {} s the water stood at {:?}", answer.seconds(), answer.column("height"));
//!         asked.pop_front();
//!     }
//! }
//! # Ok(()) }
//! ```
//!
//! Lengths are in metres, times in seconds and angles in degrees. Y is up, and the water lies in the plane XZ.
//!
//! Submit every encoder that the player has recorded into, in the order of recording. The player counts that work
//! as done, and does not record it again.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod clock;
mod error;
mod export;
mod host;
mod jitter;
mod parameter;
#[doc(hidden)]
pub mod plan;
mod player;
mod snapshot;

pub use error::Error;
pub use export::Export;
pub use host::{Body, BodyShape, Camera, DepthRange, MAX_BODIES, Scene, Sun};
pub use parameter::{Parameter, ParameterKind, Value};
pub use player::maps::Map;
pub use player::pictures::Picture;
pub use player::queries::{Answer, MAX_QUERY_POINTS, Query};
pub use player::state::PendingSnapshot;
pub use player::{Advance, MAX_TICKS_A_FRAME, Player};
pub use snapshot::Snapshot;

/// What Spume's own tool needs to swap plans, time passes and write exports. It may change in any release.
#[doc(hidden)]
pub mod tool {
    pub use crate::clock::{CLOCK_SLOTS, MAX_SECONDS, seconds_at, tick_at};
    pub use crate::export::{
        Contents, INDEX_FILE, Index, MAX_TEXT_BYTES, VERSION, data_file, hash_of, hash_of_index,
    };
    pub use crate::jitter::jitter_offsets;
    pub use crate::player::building::shader_stack_bytes;
    pub use crate::player::gpu::checked;
    pub use crate::player::pipelines::{Layout, Pipeline};
    pub use crate::player::record::{Observer, Recorder};
    pub use crate::player::resources::Object;
    pub use crate::player::state::Checkpoint;
    pub use crate::player::tool::{Data, Focus, Parts};
    pub use crate::snapshot::{Header, MAGIC as SNAPSHOT_MAGIC};
}
