//! GPU time by node, from timestamps round each node's passes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::bind::CLOCK_SLOTS;
use super::record::Recording;
use super::{Engine, Gpu, seconds_at};
use crate::fault::Fault;

/// A card idles at a fifth of its speed, and needs about half a second of unbroken work to wake.
const WARMING: Duration = Duration::from_millis(800);

/// A frame takes two clock slots, and none may be reused before the frames are submitted.
const MAX_FRAMES_AT_ONCE: usize = CLOCK_SLOTS as usize / 2 - 1;
const MAX_TIMED_FRAMES: usize = 101;
const MIN_TIMED_FRAMES: usize = 3;
const FRAMES_A_BATCH: usize = 32;
const MAX_BATCHES: usize = 7;

/// Medians, in microseconds.
#[derive(Clone)]
pub(crate) struct Timings {
    pub frames: usize,
    pub frame: f64,
    /// A frame among others with no timestamps between them, each of which holds a GPU up for microseconds.
    pub unbroken_frame: Option<f64>,
    pub nodes: BTreeMap<Arc<str>, f64>,
}

/// What a pair of timestamps is put round.
#[derive(Clone, Copy)]
pub(crate) enum Spans {
    Pass,
    Node,
    Batch,
}

/// The timestamps of one frame, or of one batch.
pub(super) struct Stopwatch {
    pub by: Spans,
    queries: wgpu::QuerySet,
    spans: Vec<Arc<str>>,
}

impl Stopwatch {
    fn new(gpu: &Gpu, by: Spans, spans: usize) -> Self {
        let count = (2 * spans as u32).clamp(2, wgpu::QUERY_SET_MAX_QUERIES);
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count };
        Self { by, queries: gpu.device.create_query_set(&descriptor), spans: Vec::new() }
    }

    /// The first of two queries that will time some of a node's work.
    pub fn span(&mut self, node: &Arc<str>) -> Option<(&wgpu::QuerySet, u32)> {
        let first = 2 * self.spans.len() as u32;
        self.spans.push(node.clone());
        (first < self.queries.count()).then_some((&self.queries, first))
    }

    /// The start and end of each span, in microseconds.
    fn read(&self, gpu: &Gpu) -> Result<Vec<[f64; 2]>, Fault> {
        let count = 2 * self.spans.len() as u32;
        if count > self.queries.count() {
            return Err(Fault::new(format!(
                "a frame is over the limit of {} timed passes",
                self.queries.count() / 2
            )));
        }
        let size = u64::from(count * wgpu::QUERY_SIZE);
        let resolved = gpu.buffer(size, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        let copy = |encoder: &mut wgpu::CommandEncoder, staging: &_| {
            encoder.resolve_query_set(&self.queries, 0..count, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, staging, 0, None);
        };
        let mut counts: Vec<[u64; 2]> = Vec::new();
        gpu.download(size, copy, |bytes| counts = bytemuck::pod_collect_to_vec(bytes))?;
        let period = f64::from(gpu.queue.get_timestamp_period()) / 1000.0;
        Ok(counts
            .iter()
            .map(|span| span.map(|count| count.wrapping_sub(counts[0][0]) as f64 * period))
            .collect())
    }
}

impl Engine {
    fn require_timestamps(&self) -> Result<(), Fault> {
        if !self.gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Err(Fault::new(format!(
                "{} cannot time its work: it has no timestamp queries",
                self.gpu.name
            )));
        }
        Ok(())
    }

    /// Times frames of one tick and one picture, queued straight behind enough work to warm the card.
    pub fn bench(&mut self, by: Spans) -> Result<Timings, Fault> {
        self.require_timestamps()?;
        // The first frame also does what is done only once.
        self.run_frames(1, 0, by, 0)?;
        let mut each = self.run_frames(1, 0, by, 0)?.0;
        let fitting = |each: Duration| WARMING.div_duration_f64(each) as usize;
        let mut warmed = Duration::ZERO;
        while warmed < WARMING && !self.gpu.is_software {
            let frames = fitting(each).clamp(1, MAX_FRAMES_AT_ONCE);
            let taken = self.run_frames(frames, 0, by, 0)?.0;
            (each, warmed) = (taken / frames as u32, warmed + taken);
        }
        let timed = fitting(each).clamp(MIN_TIMED_FRAMES, MAX_TIMED_FRAMES);
        let batches = (fitting(each) / (2 * FRAMES_A_BATCH)).min(MAX_BATCHES);
        let room = MAX_FRAMES_AT_ONCE - timed - batches * FRAMES_A_BATCH;
        self.time_frames(if self.gpu.is_software { 0 } else { fitting(each).min(room) }, timed, by, batches)
    }

    /// Each frame moves the state on by a tick.
    pub fn time_frames(
        &mut self,
        untimed: usize,
        timed: usize,
        by: Spans,
        batches: usize,
    ) -> Result<Timings, Fault> {
        self.require_timestamps()?;
        let (mut frames, mut unbroken) = (Vec::new(), Vec::new());
        let mut nodes = BTreeMap::<_, Vec<f64>>::new();
        for (frame, stopwatch) in self.run_frames(untimed, timed, by, batches)?.1.into_iter().enumerate() {
            let spans = stopwatch.read(&self.gpu);
            if frame >= timed {
                unbroken.extend(spans.ok().and_then(|spans| Some(spans.last()?[1] / FRAMES_A_BATCH as f64)));
                continue;
            }
            let spans = spans?;
            frames.push(spans.last().map_or(0.0, |[_, end]| *end));
            for (node, [start, end]) in stopwatch.spans.into_iter().zip(spans) {
                nodes.entry(node).or_insert_with(|| vec![0.0; timed])[frame] += end - start;
            }
        }
        let nodes = nodes.into_iter().map(|(node, times)| (node, median(times))).collect();
        Ok(Timings {
            frames: timed,
            frame: median(frames),
            unbroken_frame: (!unbroken.is_empty()).then(|| median(unbroken)),
            nodes,
        })
    }

    /// Records all the frames before submitting any, so that the card never waits for the CPU.
    fn run_frames(
        &mut self,
        untimed: usize,
        timed: usize,
        by: Spans,
        batches: usize,
    ) -> Result<(Duration, Vec<Stopwatch>), Fault> {
        let (mut submits, mut stopwatches, spans) = (Vec::new(), Vec::new(), 2 * self.plan.passes.len());
        for first in (0..untimed + timed).step_by(FRAMES_A_BATCH) {
            let mut recording = Recording::new(&self.gpu);
            for frame in first..(first + FRAMES_A_BATCH).min(untimed + timed) {
                recording.restart_stopwatch((frame >= untimed).then(|| Stopwatch::new(&self.gpu, by, spans)));
                self.record_frame(&mut recording);
                stopwatches.extend(recording.restart_stopwatch(None));
            }
            submits.push(recording.finish());
        }
        for _ in 0..batches {
            let mut recording = Recording::new(&self.gpu);
            recording.restart_stopwatch(Some(Stopwatch::new(
                &self.gpu,
                Spans::Batch,
                spans * FRAMES_A_BATCH,
            )));
            (0..FRAMES_A_BATCH).for_each(|_| self.record_frame(&mut recording));
            stopwatches.extend(recording.restart_stopwatch(None));
            submits.push(recording.finish());
        }
        let started = Instant::now();
        for commands in submits {
            self.gpu.queue.submit([commands]);
        }
        self.gpu.wait().map(|()| (started.elapsed(), stopwatches))
    }

    fn record_frame(&mut self, recording: &mut Recording) {
        self.record_tick(recording);
        // A picture is made each frame, even of a scene that stands still.
        if let Some(&last) = self.plan.present.last() {
            self.stamps[last] = None;
        }
        self.record_derived(recording, &self.plan.clone().present, seconds_at(self.tick));
    }
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
