//! All that the host has set, and the words that shaders see of it.
//!
//! Setting something only stores it. The next pass to be recorded works out every program's values again, uploads
//! those that differ, and makes their passes stale. So a change costs the same however much depends on it.

use std::collections::HashMap;

use super::tool::Focus;
use super::{Player, Recorder};
use crate::clock::{clock_words, require_in_range};
use crate::error::require_finite;
use crate::host::unit;
use crate::plan::{Binding, Command, Motion, Plan, Screen, Slot};
use crate::{Body, Camera, DepthRange, Error, MAX_BODIES, Parameter, Scene, Sun, Value};

pub(super) type Row = [u32; 4];

/// What the host has set besides parameters. It outlives a plan that the tool replaces.
#[derive(Clone)]
pub(super) struct World {
    pub screen: Screen,
    pub focus: Focus,
    pub scene: Option<Scene>,
    pointer: [f32; 4],
    pub jitter: [f32; 2],
    /// While it is anti-aliasing: how many frames it has jittered.
    pub jittered_frames: Option<usize>,
    /// `None` until the host sets a camera.
    pub camera_up: Option<[f32; 3]>,
    sun: Option<Sun>,
    depth_range: DepthRange,
    /// The rows of `Slot::Bodies`, as far as they are used.
    bodies: Vec<Row>,
}

impl World {
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            screen: Screen { size, has_scene: false },
            focus: Focus::CAMERA,
            scene: None,
            pointer: [0.0; 4],
            jitter: [0.0; 2],
            jittered_frames: None,
            camera_up: None,
            sun: None,
            depth_range: DepthRange::default(),
            bodies: vec![[0; 4]],
        }
    }
}

pub(super) struct Parameters {
    by_name: HashMap<String, usize>,
    /// `None` for one that still follows another.
    pub values: Vec<Option<[f64; 4]>>,
    camera_target: Option<usize>,
}

impl Parameters {
    pub fn new(plan: &Plan) -> Result<Self, Error> {
        let numbered = || plan.parameters.iter().enumerate();
        let aliases = numbered().filter_map(|(index, it)| Some((it.alias.clone()?, index)));
        // A name comes later, and so wins over an alias.
        let by_name = aliases.chain(numbered().map(|(index, it)| (it.name.clone(), index))).collect();
        Ok(Self { by_name, values: plan.initial_values()?, camera_target: plan.parameter("camera_target") })
    }

    fn find(&self, name: &str) -> Result<usize, Error> {
        self.by_name.get(name).copied().ok_or_else(|| Error::UnknownParameter(name.to_owned()))
    }
}

fn floats(numbers: [f32; 4]) -> Row {
    numbers.map(f32::to_bits)
}

fn vector([x, y, z]: [f32; 3], w: f32) -> Row {
    floats([x, y, z, w])
}

impl Player {
    /// All that can be set.
    pub fn parameters(&self) -> &[Parameter] {
        &self.plan.parameters
    }

    /// A parameter's present value: as many numbers as its kind has.
    pub fn get(&self, name: &str) -> Result<Vec<f64>, Error> {
        let index = self.parameters.find(name)?;
        Ok(self.value(index)[..self.plan.parameters[index].kind.width()].to_vec())
    }

    /// Sets a parameter. It builds no shader, and takes effect from the next pass that is recorded.
    ///
    /// The simulations named in its [`restarts`](Parameter::restarts) start afresh, and all others run on.
    ///
    /// ```no_run
    /// # fn run(player: &mut spume_runtime::Player) -> Result<(), spume_runtime::Error> {
    /// player.set("wind_speed", 14.0)?;
    /// player.set("water.water_color", [0.01, 0.08, 0.1])?;
    /// assert!(player.set("wind_speed", f32::NAN).is_err());
    /// # Ok(()) }
    /// ```
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let (index, value) = self.accept(name, value.into())?;
        self.store(index, Some(value));
        self.are_alarms_outdated = true;
        Ok(())
    }

    fn accept(&self, name: &str, value: Value) -> Result<(usize, [f64; 4]), Error> {
        let index = self.parameters.find(name)?;
        let parameter = &self.plan.parameters[index];
        let value = parameter.accept(value)?;
        parameter.check_switches(self.value(index), value)?;
        Ok((index, value))
    }

    pub(super) fn store(&mut self, index: usize, value: Option<[f64; 4]>) {
        let old = self.value(index);
        self.parameters.values[index] = value;
        if self.value(index).map(f64::to_bits) == old.map(f64::to_bits) {
            return;
        }
        for (other, parameter) in self.plan.parameters.iter().enumerate() {
            if other == index || (parameter.follows == Some(index) && self.parameters.values[other].is_none())
            {
                self.uninitialised.extend(parameter.restarts.iter().cloned());
            }
        }
        self.are_values_outdated = true;
    }

    fn value(&self, index: usize) -> [f64; 4] {
        let values = &self.parameters.values;
        values[index].or_else(|| values[self.plan.parameters[index].follows?]).unwrap_or_default()
    }

    /// A scene setting in seconds, by way of its decimal, so that 0.1 s is six ticks and not a hair more.
    pub(super) fn scene_seconds(&self, name: &str) -> f64 {
        let seconds = self.parameters.by_name.get(name).map_or(0.0, |&index| self.value(index)[0]);
        if seconds.fract() == 0.0 { seconds } else { (seconds as f32).to_string().parse().unwrap_or(seconds) }
    }

    /// Looks through the host's camera, in place of the one that the graph was saved with.
    pub fn set_camera(&mut self, camera: &Camera) -> Result<(), Error> {
        let up = unit("the camera's up", camera.up)?;
        let accepted = [
            self.accept("camera_position", camera.position.into())?,
            self.accept("camera_target", camera.target.into())?,
            self.accept("camera_fov", camera.fov.into())?,
        ];
        for (index, value) in accepted {
            self.store(index, Some(value));
        }
        self.world_mut().camera_up = Some(up);
        Ok(())
    }

    /// Says how the depth of the host's [`Scene`] is to be read, and how [`Picture::Depth`](crate::Picture::Depth) is written.
    pub fn set_depth_range(&mut self, range: DepthRange) -> Result<(), Error> {
        range.check()?;
        self.world_mut().depth_range = range;
        Ok(())
    }

    /// Centres the windows of foam and ripples on an X and Z, such as the player's boat. With `None`, they centre on
    /// the camera's target. They scroll as it moves, and lose only what leaves them.
    pub fn set_focus(&mut self, focus: Option<[f32; 2]>) -> Result<(), Error> {
        require_finite("the focus", focus.as_ref().map_or(&[], |focus| focus))?;
        self.world_mut().focus.center = focus;
        Ok(())
    }

    /// Stirs the water within a radius of an X and Z, as a finger would. A radius of 0 stops that.
    pub fn set_pointer(&mut self, [x, z]: [f32; 2], radius: f32) -> Result<(), Error> {
        require_finite("the pointer", &[x, z, radius])?;
        if radius < 0.0 {
            return Err(Error::invalid("the pointer", "its radius is below 0"));
        }
        self.world_mut().pointer = [x, z, radius, 0.0];
        Ok(())
    }

    /// Lights the water with the host's sun. With `None`, it has the graph's own.
    pub fn set_sun(&mut self, sun: Option<Sun>) -> Result<(), Error> {
        let checked = |sun: Sun| {
            let irradiance = sun.irradiance.unwrap_or_default();
            require_finite("the sun's irradiance", &irradiance)?;
            if irradiance.iter().any(|&light| light < 0.0) {
                return Err(Error::invalid("the sun's irradiance", "it is below 0"));
            }
            Ok(Sun { direction: unit("the sun's direction", sun.direction)?, ..sun })
        };
        self.world_mut().sun = sun.map(checked).transpose()?;
        Ok(())
    }

    /// Supplies the host's opaque scene. Call it in each frame, once the passes that draw that are recorded.
    pub fn set_scene(&mut self, scene: Option<&Scene>) -> Result<(), Error> {
        for (subject, view) in
            scene.iter().flat_map(|it| [("the scene's colour", &it.color), ("the scene's depth", &it.depth)])
        {
            let texture = view.texture();
            if !texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING) || texture.sample_count() != 1
            {
                return Err(Error::invalid(subject, "it needs TEXTURE_BINDING and one sample a pixel"));
            }
        }
        self.set_screen(Screen { has_scene: scene.is_some(), ..self.world.screen })?;
        let is_other = self.world.scene.as_ref() != scene;
        self.world.scene = scene.cloned();
        for (index, pass) in self.plan.passes.iter().enumerate() {
            let Some(program) = pass.command.program() else { continue };
            let bindings = &self.plan.programs[program].bindings;
            if bindings.iter().any(|binding| matches!(binding, Binding::SceneColor | Binding::SceneDepth)) {
                self.schedule.invalidate(index);
                if is_other {
                    self.programs[program].groups.clear();
                }
            }
        }
        Ok(())
    }

    /// The names of the bodies that are wired into the `hulls` of the graph's Host Bodies node.
    pub fn hulls(&self) -> &[String] {
        &self.plan.hulls
    }

    /// Replaces the host's bodies with these, as they are at `seconds` on the clock that [`encode`](Self::encode) is given.
    ///
    /// Each tick moves them along their velocities to its own time, so the frame rate does not change their wakes.
    ///
    /// ```no_run
    /// # use spume_runtime::{Body, BodyShape};
    /// # fn run(player: &mut spume_runtime::Player, now: f64) -> Result<(), spume_runtime::Error> {
    /// let buoy = Body::new(BodyShape::Sphere { radius: 0.5 }, [3.0, 0.0, 0.0]);
    /// player.set_bodies(now, &[Body { velocity: [2.0, 0.0, 0.0], ..buoy }])?;
    /// # Ok(()) }
    /// ```
    pub fn set_bodies(&mut self, seconds: f64, bodies: &[Body]) -> Result<(), Error> {
        require_in_range(seconds)?;
        if bodies.len() > MAX_BODIES {
            return Err(Error::invalid(
                "the bodies",
                format!("{} are over the limit of {MAX_BODIES}", bodies.len()),
            ));
        }
        let [_, whole_seconds, fraction, _] = clock_words(seconds, 0.0);
        let mut rows = vec![[bodies.len() as u32, whole_seconds, fraction, 0]];
        for body in bodies {
            rows.extend(body.rows(self.plan.hulls.len())?);
        }
        self.world_mut().bodies = rows;
        Ok(())
    }

    pub(super) fn world_mut(&mut self) -> &mut World {
        self.are_values_outdated = true;
        &mut self.world
    }

    /// A slot's first row.
    pub(super) fn row(&self, slot: &Slot) -> Row {
        let world = &self.world;
        let truth = |is_so: bool| [u32::from(is_so); 4];
        match slot {
            Slot::Words(words) => *words,
            Slot::Floats(parameter) => floats(self.value(*parameter).map(|number| number as f32)),
            Slot::Integer(parameter) => [self.value(*parameter)[0] as i32 as u32; 4],
            Slot::Counts([x, y, z]) => {
                [x.whole(world.screen), y.whole(world.screen), z.whole(world.screen), 0]
            }
            Slot::Focus => {
                let target = self.parameters.camera_target.map_or([0.0; 4], |index| self.value(index));
                let [x, z] = world.focus.center.unwrap_or([target[0] as f32, target[2] as f32]);
                floats([x, z, 0.0, 0.0])
            }
            Slot::IsFocusAbsolute => truth(world.focus.center.is_some() || world.camera_up.is_some()),
            Slot::IsCameraAbsolute => truth(world.camera_up.is_some()),
            Slot::HasCamera => truth(world.focus.has_camera),
            Slot::Pointer => floats(world.pointer),
            Slot::Jitter => floats([world.jitter[0], world.jitter[1], 0.0, 0.0]),
            Slot::CameraUp => vector(world.camera_up.unwrap_or_default(), 0.0),
            Slot::SunDirection => vector(world.sun.map_or([0.0; 3], |sun| sun.direction), 0.0),
            Slot::SunIrradiance => {
                world.sun.and_then(|sun| sun.irradiance).map_or([0; 4], |light| vector(light, 1.0))
            }
            Slot::DepthMapping => floats(world.depth_range.mapping()),
            Slot::Bodies => world.bodies[0],
        }
    }

    /// Appends a program's present values.
    pub(super) fn write_rows(&self, program: usize, rows: &mut Vec<Row>) {
        for slot in &self.plan.programs[program].values {
            if *slot == Slot::Bodies {
                let end = rows.len() + slot.rows();
                rows.extend(&self.world.bodies);
                rows.resize(end, [0; 4]);
            } else {
                rows.push(self.row(slot));
            }
        }
    }

    /// Brings the CPU's copy of the values up to date, and makes stale what has changed.
    pub(super) fn refresh_values(&mut self) {
        if !std::mem::take(&mut self.are_values_outdated) {
            return;
        }
        let mut rows = Vec::new();
        let mut has_changed = vec![false; self.programs.len()];
        for (program, has_changed) in has_changed.iter_mut().enumerate() {
            rows.clear();
            self.write_rows(program, &mut rows);
            *has_changed = self.values.replace(self.programs[program].first_row, &rows);
        }
        let plan = &self.plan;
        let is_changed =
            |pass: usize| plan.passes[pass].command.program().is_some_and(|program| has_changed[program]);
        (0..plan.passes.len())
            .filter(|&pass| is_changed(pass))
            .for_each(|pass| self.schedule.invalidate(pass));

        if std::mem::take(&mut self.are_alarms_outdated) {
            for (index, pass) in plan.passes.iter().enumerate() {
                if let Some(program) = pass.command.program()
                    && self.programs[program].alarms.is_some()
                    && pass.prerequisites.iter().copied().chain([index]).any(is_changed)
                {
                    self.programs[program].must_clear_alarms = true;
                }
            }
            self.find_moving_passes();
        }
    }

    pub(super) fn find_moving_passes(&mut self) {
        let moves = |&pass: &usize| match (&self.plan.passes[pass].command, self.plan.program_of(pass)) {
            (Command::Load { frames, .. }, _) => frames.is_some(),
            (_, None) => false,
            (_, Some(program)) => match &program.motion {
                Motion::Never => false,
                Motion::Always => true,
                Motion::WithRates(rates) => rates.iter().any(|&rate| {
                    self.value(rate)[..self.plan.parameters[rate].kind.width()]
                        .iter()
                        .any(|&part| part != 0.0)
                }),
            },
        };
        let moving: Vec<_> = (0..self.plan.passes.len()).filter(moves).collect();
        self.schedule.set_moving(moving.into_iter());
    }

    /// Records the upload of the values that have changed.
    pub(super) fn upload_values(&mut self, recorder: &mut Recorder) {
        self.refresh_values();
        if let Some(changed) = self.values.changed.take() {
            let offset = (changed.start * size_of::<Row>()) as u64;
            let bytes = bytemuck::cast_slice(&self.values.rows[changed]);
            self.uploader.write(&self.gpu, recorder.encoder(), &self.values.buffer, offset, bytes);
        }
        for program in &mut self.programs {
            if let (true, Some(alarms)) = (std::mem::take(&mut program.must_clear_alarms), &program.alarms) {
                recorder.encoder().clear_buffer(alarms, 0, None);
            }
        }
    }
}

/// Every program's values, in one buffer.
pub(super) struct Values {
    pub buffer: wgpu::Buffer,
    pub rows: Vec<Row>,
    /// The rows that the buffer has yet to be given.
    pub changed: Option<std::ops::Range<usize>>,
}

impl Values {
    /// Says whether any differ.
    fn replace(&mut self, first: usize, rows: &[Row]) -> bool {
        let end = first + rows.len();
        if self.rows[first..end] == *rows {
            return false;
        }
        self.rows[first..end].copy_from_slice(rows);
        let before = self.changed.take().unwrap_or(first..end);
        self.changed = Some(before.start.min(first)..before.end.max(end));
        true
    }
}
