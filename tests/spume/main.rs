//! Spume as its users meet it: through the library and the binary. One binary, since each costs a link.

mod bad_input;
mod bake;
mod bodies;
mod breaker;
mod caches;
mod check;
mod commands;
mod dispersion;
mod domain;
mod engines;
mod export;
mod fft;
mod fields;
mod flume;
mod foam;
#[path = "../../src/test_support.rs"]
mod folder;
mod game;
mod image_files;
mod interaction;
mod jacobian_foam;
mod kernels;
mod large_pictures;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod liquid;
mod material;
mod mesh_files;
mod mips;
mod models;
mod not_finite;
mod other_files;
mod own_nodes;
mod parameters;
mod picture;
mod player;
mod reference_pictures;
#[cfg(target_os = "linux")]
mod released_samples;
mod reuse;
mod shader_listing;
mod shallow_water;
mod snapshots;
mod spectrum;
mod spray;
mod state;
mod steady;
mod support;
mod surf;
mod surveys;
mod swashes;
mod terrain;
mod tiled_scene;
mod time;
mod toolbox;
mod toon;
mod underwater;
mod version_1;
mod watch;
mod waves;
mod wgsl;
mod whitewater;
mod wind;
#[cfg(target_os = "linux")]
mod window;
