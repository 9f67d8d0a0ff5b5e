//! Builds an export's pipelines.

use std::collections::HashMap;

use super::gpu::checked;
use super::pipelines::{Layout, Pipeline};
use crate::Error;
use crate::plan::Plan;

/// The stack on which a shader can be compiled. Its pages cost nothing until they are touched.
pub fn shader_stack_bytes(shader: &str) -> usize {
    /// naga recurses as deeply as a statement nests, and Spume refuses one that would need more.
    const FOR_A_STATEMENT: usize = 64 << 20;
    /// It also recurses along chains of declarations that name each other, which only the text's length bounds.
    const FOR_A_LETTER: usize = 16;
    FOR_A_STATEMENT + FOR_A_LETTER * shader.len()
}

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
    let stack_bytes = sources.iter().map(|source| shader_stack_bytes(source)).max().unwrap_or_default();
    let built = side_by_side(&jobs, stack_bytes, |(shader, layout, label)| {
        let source = wgpu::ShaderSource::Wgsl(sources[*shader].as_str().into());
        checked(device, || layout.build(device, label, source, &plan.shaders[*shader].entries))
            .map_err(|cause| Error::gpu(label, cause))
    });
    let built = built.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(job_of_program.into_iter().map(|job| Some(built[job?].clone())).collect())
}

/// Keeps the order of the jobs. The caller only waits, since a game's main thread may have as little as 1 MiB of stack.
#[cfg(not(target_family = "wasm"))]
fn side_by_side<Job: Sync, Done: Send>(
    jobs: &[Job],
    stack_bytes: usize,
    work: impl Fn(&Job) -> Done + Sync,
) -> Vec<Done> {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(indices.map_while(|index| Some((index, work(jobs.get(index)?)))))
    };
    let mut done = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, take_jobs).ok();
        let helpers =
            Vec::from_iter((0..thread::available_parallelism().map_or(1, usize::from)).filter_map(spawn));
        let joined = helpers.into_iter().map(|helper| helper.join());
        Vec::from_iter(joined.flat_map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    });
    // Jobs are left only if no thread could be started.
    done.extend(take_jobs());
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, done)| done).collect()
}

/// A browser has no threads to give, and builds in the background anyway.
#[cfg(target_family = "wasm")]
fn side_by_side<Job, Done>(jobs: &[Job], _stack_bytes: usize, work: impl Fn(&Job) -> Done) -> Vec<Done> {
    jobs.iter().map(work).collect()
}
