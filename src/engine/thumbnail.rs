//! Reads a second plan's values from the running plan's state, and leaves that as it was.

use std::mem::replace;
use std::sync::Arc;

use super::{Engine, resources, seconds_at};
use crate::compile::Plan;
use crate::diagnostic::Result;

impl Engine {
    /// `None` if that would take a simulation that is not running.
    pub fn thumbnail_values(&mut self, plan: &Arc<Plan>) -> Result<Option<Vec<f32>>> {
        let is_running = |id| self.plan.resources.get(id) == plan.resources.get(id);
        let is_free = plan.stateful_passes().flat_map(|pass| pass.command.writes()).all(is_running);
        let Some((id, _)) = plan.values.as_ref().filter(|_| is_free) else { return Ok(None) };
        self.advance(self.tick)?;
        let mut shared = self.resources.clone();
        shared.retain(|kept, _| kept.node != id.node);
        let (resources, fresh) = resources::allocate(&self.gpu, plan, &shared)?;
        let stamps = self.stamps_for(plan, &fresh);
        let bound = self.bind(plan, &resources, |index| plan.present.contains(&index))?;

        let running = (
            replace(&mut self.plan, plan.clone()),
            replace(&mut self.resources, resources),
            replace(&mut self.bound, bound),
            replace(&mut self.stamps, stamps.clone()),
        );
        let bytes = self.resource(id, seconds_at(self.tick));
        let has_run = self.stamps.iter().zip(stamps).map(|(now, before)| *now != before);
        let written = plan
            .passes
            .iter()
            .zip(has_run)
            .filter(|(_, has_run)| *has_run)
            .flat_map(|(pass, _)| pass.command.writes());
        let written: Vec<_> = written.filter(|id| !fresh.contains(id)).collect();
        (self.plan, self.resources, self.bound, self.stamps) = running;
        // What the other plan wrote may not be what this one would have.
        for (stamp, pass) in self.stamps.iter_mut().zip(&self.plan.passes) {
            stamp.take_if(|_| pass.command.writes().any(|id| written.contains(&id)));
        }
        self.resources
            .iter_mut()
            .filter(|(id, _)| written.contains(id))
            .for_each(|(_, stored)| stored.forget_file());
        Ok(Some(bytemuck::pod_collect_to_vec(&bytes?)))
    }
}
