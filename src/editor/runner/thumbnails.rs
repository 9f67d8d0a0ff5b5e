//! Thumbnails and single figures, read from the running graph without changing what runs.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Field;
use super::last_good::Running;
use crate::compile::{Framing, Laid, Plan, Target, Values};
use crate::engine::Engine;
use crate::graph::PortRef;

const THUMBNAIL_SIZE: [u32; 2] = [160, 48];
/// Thumbnails wait this long after an edit, in case another follows.
const AFTER_EDIT: Duration = Duration::from_millis(200);
/// While the preview plays, they rest this many times as long as they work, and at least the second.
const REST: (u32, Duration) = (4, Duration::from_millis(40));

pub(super) struct Thumbnails {
    /// `None` for an output that cannot be shown.
    plans: HashMap<Values, Option<Arc<Plan>>>,
    /// The tick that each thumbnail shows.
    shown: HashMap<Values, i64>,
    pub due: Instant,
}

impl Thumbnails {
    pub fn new() -> Self {
        Self { plans: HashMap::new(), shown: HashMap::new(), due: Instant::now() + AFTER_EDIT }
    }

    fn read(
        &mut self,
        engine: &mut Engine,
        running: &mut Running,
        of: &Values,
        size: [u32; 2],
    ) -> Option<(Vec<f32>, Arc<Plan>)> {
        let compile =
            || running.compiler.compile(&running.graph, &Target::values(size, of.clone())).ok().map(Arc::new);
        let plan = self.plans.entry(of.clone()).or_insert_with(compile).clone()?;
        Some((engine.thumbnail_values(&plan).ok()??, plan))
    }

    pub fn figure(
        &mut self,
        engine: &mut Engine,
        running: &mut Running,
        output: &PortRef,
    ) -> Option<[f32; 4]> {
        let of =
            Values { output: output.clone(), column: Some(0), laid: Laid::Alone, framing: Framing::Camera };
        self.read(engine, running, &of, [1, 1])?.0.first_chunk().copied()
    }

    /// The thumbnail that is most out of date.
    pub fn next<'a>(&self, wanted: &'a [Values], tick: i64) -> Option<&'a Values> {
        let moves = |of: &Values| {
            let mut passes = self.plans.get(of).into_iter().flatten().flat_map(|plan| &plan.passes);
            passes.any(|pass| pass.moves)
        };
        let stale =
            wanted.iter().filter(|of| self.shown.get(of).is_none_or(|&shown| shown != tick && moves(of)));
        stale.min_by_key(|of| self.shown.get(of))
    }

    pub fn thumbnail(
        &mut self,
        engine: &mut Engine,
        running: &mut Running,
        of: &Values,
        rests: bool,
    ) -> Option<egui::ColorImage> {
        let started = Instant::now();
        let read = self.read(engine, running, of, THUMBNAIL_SIZE);
        self.shown.insert(of.clone(), engine.tick());
        self.due = Instant::now() + (started.elapsed() * REST.0).max(REST.1) * u32::from(rests);
        let (floats, plan) = read?;
        Some(Field::new(&floats, THUMBNAIL_SIZE, &plan.outputs.last()?.port_type, of).fitted().image(None))
    }
}
