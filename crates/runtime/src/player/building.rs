//! Builds an export's pipelines.

use std::collections::HashMap;

use super::gpu::checked;
use super::pipelines::{Layout, Pipeline};
use crate::Error;
use crate::plan::Plan;

/// A pipeline for each program. Those that differ only in what they bind share one.
pub(super) fn build_pipelines(
    device: &wgpu::Device,
    plan: &Plan,
    sources: &[String],
) -> Result<Vec<Option<Pipeline>>, Error> {
    let (mut jobs, mut known) = (Vec::new(), HashMap::new());
    let mut job_of_program = vec![None; plan.programs.len()];
    for (index, pass) in plan.passes.iter().enumerate() {
        let (Some(program), Some(layout)) = (pass.command.program(), Layout::of(plan, index)) else {
            continue;
        };
        let shader = plan.programs[program].shader;
        job_of_program[program] = Some(*known.entry((shader, layout.clone())).or_insert_with(|| {
            jobs.push((shader, layout, pass.label()));
            jobs.len() - 1
        }));
    }
    let built = side_by_side(&jobs, |(shader, layout, label)| {
        let source = wgpu::ShaderSource::Wgsl(sources[*shader].as_str().into());
        checked(device, || layout.build(device, label, source, &plan.shaders[*shader].entries))
            .map_err(|cause| Error::gpu(label, cause))
    });
    let built = built.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(job_of_program.into_iter().map(|job| Some(built[job?].clone())).collect())
}

/// Keeps the order of the jobs.
#[cfg(not(target_family = "wasm"))]
fn side_by_side<Job: Sync, Done: Send>(jobs: &[Job], work: impl Fn(&Job) -> Done + Sync) -> Vec<Done> {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    /// naga and the drivers recurse as deeply as a shader nests.
    const STACK_BYTES: usize = 64 << 20;

    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(indices.map_while(|index| Some((index, work(jobs.get(index)?)))))
    };
    let mut done = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, take_jobs).ok();
        let helpers =
            Vec::from_iter((1..thread::available_parallelism().map_or(1, usize::from)).filter_map(spawn));
        let mut done = take_jobs();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, done)| done).collect()
}

/// A browser has no threads to give, and builds in the background anyway.
#[cfg(target_family = "wasm")]
fn side_by_side<Job, Done>(jobs: &[Job], work: impl Fn(&Job) -> Done) -> Vec<Done> {
    jobs.iter().map(work).collect()
}
