//! Reads a second plan's values from the running plan's state, and leaves that as it was.

use std::sync::Arc;

use super::{Engine, seconds_at};
use crate::compile::Plan;
use crate::diagnostic::Result;

impl Engine {
    /// The plan's last output. `None` if that would take a simulation that is not running.
    pub fn thumbnail_values(&mut self, plan: &Arc<Plan>) -> Result<Option<Vec<f32>>> {
        let Some(output) = plan.outputs.last() else { return Ok(None) };
        let mut state = plan.stateful_passes().flat_map(|pass| pass.command.writes());
        if !state.all(|id| self.plan().resources.contains_key(id)) {
            return Ok(None);
        }
        self.advance(self.tick())?;
        // With the clock set first, all that is stale at this time is known to be.
        let seconds = seconds_at(self.tick());
        self.player().set_seconds(seconds);
        self.loaded.record(&self.gpu, |player, recorder| player.record_derived(recorder, &[]))?;
        let mut second = self.successor(plan.clone(), |index| output.prerequisites.contains(&index))?;
        let is_shared =
            second.share_resources(&self.loaded, |id| (id.node != output.result.node).then(|| id.clone()));
        let played = second.player.plan().clone();
        let (Some(index), true) =
            (second.output_index(&output.request), played.state().into_iter().all(|it| is_shared[it]))
        else {
            return Ok(None);
        };
        second.keep_what_is_current(&mut self.loaded, &is_shared);
        second.player.uninitialised().clear();

        let was_stale = second.player.staleness().to_vec();
        let bytes = second.read(&self.gpu, played.outputs[index].resource, &output.prerequisites, seconds);
        // What the second plan wrote may not be what the running one would have.
        let ids: Vec<_> = plan.resources.keys().collect();
        let written = output
            .prerequisites
            .iter()
            .filter(|&&pass| was_stale[pass])
            .flat_map(|&pass| played.writes(pass));
        for resource in written.filter(|&resource| is_shared[resource]) {
            if let Some(running) = self.plan().resources.keys().position(|id| id == ids[resource]) {
                self.player().discard_contents(running);
            }
        }
        Ok(Some(bytemuck::pod_collect_to_vec(&bytes?)))
    }
}
