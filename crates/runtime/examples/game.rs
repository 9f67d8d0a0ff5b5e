//! A small game on an exported sea: it draws its own pier through the water, and tows a crate that floats and leaves
//! a wake. The arrow keys change the wind.
//!
//! ```sh
//! spume export game_sea -o sea
//! cargo run --release -p spume-runtime --example game -- sea
//! ```

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use glam::{Quat, Vec3, Vec4, vec3};
use spume_runtime::{Body, BodyShape, Camera, Export, Picture, Player, Query, Scene, Sun};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

#[path = "game/renderer.rs"]
mod renderer;

use renderer::{Block, Renderer};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const CAMERA: Camera =
    Camera { position: [7.5, 3.6, 11.0], target: [0.0, 0.2, 0.0], up: [0.0, 1.0, 0.0], fov: 50.0 };
const SUN: Vec3 = vec3(0.62, 0.55, -0.56);
const CRATE_SIZE: Vec3 = vec3(1.3, 0.9, 1.0);
/// The crate is towed round a circle: its centre, its radius in metres, and the speed in m/s.
const TOW: (Vec3, f32, f32) = (vec3(3.0, 0.0, -1.0), 4.0, 2.4);
/// Buoyancy as a spring, in s⁻², and drag against the water, in s⁻¹. The crate is half as dense as water.
const STIFFNESS: f32 = 9.81 / (0.5 * CRATE_SIZE.y);
const DRAG: f32 = 4.0;

/// The water under the crate, as the last answer had it.
struct Water {
    seconds: f64,
    height: f32,
    rise: f32,
    normal: Vec3,
}

struct Game {
    window: Arc<Window>,
    renderer: Renderer,
    player: Player,
    started: Instant,
    first_seconds: f64,
    wind_speed: f32,
    body: Body,
    water: Water,
    queries: VecDeque<Query>,
}

fn pier() -> Vec<Block> {
    let wood = |shade: f32| vec3(0.3, 0.2, 0.12) * shade;
    let plank = |index: i32| {
        let shade = 1.0 + 0.12 * (index as f32 * 2.4).sin();
        Block::new(vec3(-4.0, 1.5, 9.0 - 0.4 * index as f32), vec3(2.6, 0.1, 0.36), wood(shade))
    };
    let post = |index: i32| {
        let at = vec3(if index % 2 == 0 { -5.1 } else { -2.9 }, -1.5, 8.6 - 3.8 * (index / 2) as f32);
        Block::new(at, vec3(0.35, 7.0, 0.35), wood(0.7))
    };
    (0..50).map(plank).chain((0..12).map(post)).collect()
}

impl Game {
    fn new(window: Arc<Window>, export: &Export) -> Result<Self> {
        let renderer = Renderer::new(window.clone())?;
        let mut player = Player::new(&renderer.device, &renderer.queue, export)?;
        player.set_camera(&CAMERA)?;
        player.set_antialiasing(true);
        player.set_sun(Some(Sun { direction: SUN.into(), irradiance: None }))?;
        // It is 0, unless the export starts warm from a later snapshot.
        let first_seconds = player.seconds();
        // The graph's warm-up gives the first frame its foam trails.
        let mut is_warm = false;
        while !is_warm {
            let mut encoder = renderer.device.create_command_encoder(&Default::default());
            is_warm = player.catch_up(&mut encoder, first_seconds)?;
            renderer.queue.submit([encoder.finish()]);
        }
        Ok(Self {
            wind_speed: player.get("wind_speed")?[0] as f32,
            body: Body::new(BodyShape::Box { size: CRATE_SIZE.into() }, [0.0; 3]),
            water: Water { seconds: 0.0, height: 0.0, rise: 0.0, normal: Vec3::Y },
            queries: VecDeque::new(),
            started: Instant::now(),
            first_seconds,
            window,
            renderer,
            player,
        })
    }

    fn take_answers(&mut self) -> Result<()> {
        while let Some(answer) = self.queries.front_mut().map(Query::try_take).transpose()?.flatten() {
            if let Some(&[height, nx, ny, nz, _, rise, _]) = answer.rows().next() {
                self.water = Water { seconds: answer.seconds(), height, rise, normal: vec3(nx, ny, nz) };
            }
            self.queries.pop_front();
        }
        Ok(())
    }

    fn move_crate(&mut self, seconds: f64, step: f32) {
        // An answer is a frame or two old, so the water is carried on by its own speed.
        let age = ((seconds - self.water.seconds) as f32).min(0.1);
        let surface = self.water.height + self.water.rise * age;
        let (height, rise) = (self.body.position[1], self.body.velocity[1]);
        let rise = rise + step * (STIFFNESS * (surface - height) - DRAG * (rise - self.water.rise));

        let (center, radius, speed) = TOW;
        let heading = Quat::from_rotation_y(seconds as f32 * speed / radius);
        let tilted = Quat::from_rotation_arc(Vec3::Y, self.water.normal) * heading;
        self.body.position = (center + heading * Vec3::Z * radius).with_y(height + step * rise).into();
        self.body.velocity = (heading * Vec3::X * speed).with_y(rise).into();
        self.body.rotation =
            Quat::from_array(self.body.rotation).slerp(tilted, (DRAG * step).min(1.0)).into();
        self.body.angular_velocity = [0.0, speed / radius, 0.0];
    }

    fn frame(&mut self) -> Result<()> {
        let size = self.window.inner_size();
        let Some(frame) = self.renderer.begin(size.width, size.height) else { return Ok(()) };
        let seconds = self.first_seconds + self.started.elapsed().as_secs_f64();
        self.take_answers()?;
        self.move_crate(seconds, ((seconds - self.player.seconds()) as f32).min(0.1));

        // The game draws its own opaque things first, and the water is then drawn round them.
        let mut encoder = self.renderer.device.create_command_encoder(&Default::default());
        let mut blocks = pier();
        let painted = Block::new(self.body.position.into(), CRATE_SIZE, vec3(0.6, 0.17, 0.04));
        blocks.push(Block { rotation: Vec4::from(self.body.rotation), ..painted });
        let (color, depth) = self.renderer.draw_scene(&mut encoder, &CAMERA, SUN, &blocks);

        self.player.set_viewport(size.width, size.height)?;
        self.player.set_scene(Some(&Scene { color, depth }))?;
        self.player.set("wind_speed", self.wind_speed)?;
        self.player.set_bodies(seconds, &[self.body])?;
        let advance = self.player.encode(&mut encoder, seconds)?;
        let [x, _, z] = self.body.position;
        self.queries.push_back(self.player.heights_without_wakes(&mut encoder, &[[x, z]])?);
        let picture = self.player.encode_picture(&mut encoder, Picture::Display)?;
        self.renderer.present(encoder, &picture, frame);

        let slow = if advance.dropped_seconds > 0.0 { ", running slow" } else { "" };
        self.window.set_title(&format!("Wind {:.1} m/s (up and down change it){slow}", self.wind_speed));
        Ok(())
    }
}

struct App {
    export: Export,
    game: Option<Game>,
    outcome: Result<()>,
}

impl App {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window = event_loop.create_window(Window::default_attributes().with_title("Loading"));
        let game = window.map_err(Into::into).and_then(|window| Game::new(Arc::new(window), &self.export));
        let outcome = game.map(|game| self.game = Some(game));
        self.stop_on_error(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(game) = &mut self.game else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => match event.logical_key {
                Key::Named(NamedKey::ArrowUp) => game.wind_speed = (game.wind_speed + 0.5).min(20.0),
                Key::Named(NamedKey::ArrowDown) => game.wind_speed = (game.wind_speed - 0.5).max(0.0),
                Key::Named(NamedKey::Escape) => event_loop.exit(),
                _ => {}
            },
            WindowEvent::RedrawRequested => {
                game.window.request_redraw();
                let outcome = game.frame();
                self.stop_on_error(event_loop, outcome);
            }
            _ => {}
        }
    }

    /// The surface must go before the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.game = None;
    }
}

fn run() -> Result<()> {
    let folder =
        std::env::args_os().nth(1).ok_or("give the folder that `spume export game_sea -o FOLDER` wrote")?;
    let mut app = App { export: Export::open(folder)?, game: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

fn main() -> std::process::ExitCode {
    let Err(error) = run() else { return std::process::ExitCode::SUCCESS };
    eprintln!("error: {error}");
    std::process::ExitCode::FAILURE
}
