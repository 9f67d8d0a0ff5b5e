//! GPU time by node, from timestamps round each node's passes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use spume_runtime::Player;
use spume_runtime::tool::{CLOCK_SLOTS, Recorder};

use super::record::Recording;
use super::{Engine, Gpu, seconds_at};
use crate::compile::Request;
use crate::diagnostic::Diagnostic;

/// A card idles at a fifth of its speed, and needs about half a second of unbroken work to wake.
const WARMING: Duration = Duration::from_millis(800);

/// A frame takes two clock slots, and none may be reused before the frames are submitted.
const MAX_FRAMES_AT_ONCE: usize = CLOCK_SLOTS as usize / 2 - 1;
const MAX_TIMED_FRAMES: usize = 101;
const MIN_TIMED_FRAMES: usize = 3;
const FRAMES_A_BATCH: usize = 32;
const MAX_BATCHES: usize = 7;
/// For each of the two stopwatches: that of single frames, and that of batches.
const MAX_SETS: usize = 12;
const SPANS_A_SET: usize = wgpu::QUERY_SET_MAX_QUERIES as usize / 2;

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

/// The timestamps of some frames. They share query sets, of which Metal allows a device only 32.
pub(super) struct Stopwatch {
    pub by: Spans,
    device: wgpu::Device,
    sets: Vec<wgpu::QuerySet>,
    spans: Vec<Arc<str>>,
    /// How many spans there were when each frame or batch ended.
    laps: Vec<usize>,
}

/// A span's name, and its start and end in microseconds from the start of its lap.
type Lap = Vec<(Arc<str>, [f64; 2])>;

impl Stopwatch {
    fn new(gpu: &Gpu, by: Spans) -> Self {
        Self { by, device: gpu.device.clone(), sets: Vec::new(), spans: Vec::new(), laps: Vec::new() }
    }

    /// The first of two queries that will time some of a node's work. `None` once every set is full.
    pub fn span(&mut self, node: &Arc<str>) -> Option<(&wgpu::QuerySet, u32)> {
        let (set, place) = (self.spans.len() / SPANS_A_SET, self.spans.len() % SPANS_A_SET);
        self.spans.push(node.clone());
        if set == self.sets.len() && set < MAX_SETS {
            let count = wgpu::QUERY_SET_MAX_QUERIES;
            let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count };
            self.sets.push(self.device.create_query_set(&descriptor));
        }
        Some((self.sets.get(set)?, 2 * place as u32))
    }

    /// The laps that there was room to time to their ends.
    fn read(&self, gpu: &Gpu) -> Result<Vec<Lap>, Diagnostic> {
        let mut counts: Vec<[u64; 2]> = Vec::new();
        for (set, spans) in self.sets.iter().zip(self.spans.chunks(SPANS_A_SET)) {
            let queries = 2 * spans.len() as u32;
            let size = u64::from(queries * wgpu::QUERY_SIZE);
            let resolved = gpu.buffer(size, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
            let copy = |encoder: &mut wgpu::CommandEncoder, staging: &_| {
                encoder.resolve_query_set(set, 0..queries, &resolved, 0);
                encoder.copy_buffer_to_buffer(&resolved, 0, staging, 0, None);
            };
            gpu.download(size, copy, |bytes| {
                counts.extend(bytemuck::pod_collect_to_vec::<_, [u64; 2]>(bytes))
            })?;
        }
        let period = f64::from(gpu.queue.get_timestamp_period()) / 1000.0;
        let mut laps = Vec::new();
        let mut first = 0;
        for &end in self.laps.iter().take_while(|&&end| end <= counts.len()) {
            let microseconds = |count: u64| count.wrapping_sub(counts[first][0]) as f64 * period;
            laps.push(
                (first..end).map(|span| (self.spans[span].clone(), counts[span].map(microseconds))).collect(),
            );
            first = end;
        }
        Ok(laps)
    }
}

fn length_of(lap: &Lap) -> f64 {
    lap.last().map_or(0.0, |(_, [_, end])| *end)
}

impl Engine {
    fn require_timestamps(&self) -> Result<(), Diagnostic> {
        if !self.gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Err(Diagnostic::new(format!(
                "{} cannot time its work: it has no timestamp queries",
                self.gpu.name
            )));
        }
        Ok(())
    }

    /// Times frames of one tick and one picture, queued straight behind enough work to warm the card.
    pub fn bench(&mut self, by: Spans) -> Result<Timings, Diagnostic> {
        self.require_timestamps()?;
        // The first frame also does what is done only once.
        self.run_frames(1, 0, by, 0)?;
        let mut each = self.run_frames(1, 0, by, 0)?.0;
        let fitting = |each: Duration| WARMING.div_duration_f64(each) as usize;
        let mut warmed = Duration::ZERO;
        while warmed < WARMING && !self.gpu.is_software {
            let frames = fitting(each).clamp(1, MAX_FRAMES_AT_ONCE);
            let taken = self.run_frames(frames, 0, by, 0)?.0;
            each = taken / frames as u32;
            warmed += taken;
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
    ) -> Result<Timings, Diagnostic> {
        self.require_timestamps()?;
        let [frames, batches] = self.run_frames(untimed, timed, by, batches)?.1;
        let (frames, batches) = (frames.read(&self.gpu)?, batches.read(&self.gpu)?);
        if frames.is_empty() {
            return Err(Diagnostic::new(format!(
                "a frame is over the limit of {} timed passes",
                MAX_SETS * SPANS_A_SET
            )));
        }
        let mut nodes = BTreeMap::<_, Vec<f64>>::new();
        for (frame, lap) in frames.iter().enumerate() {
            for (node, [start, end]) in lap {
                nodes.entry(node.clone()).or_insert_with(|| vec![0.0; frames.len()])[frame] += end - start;
            }
        }
        let unbroken =
            batches.iter().filter(|lap| !lap.is_empty()).map(|lap| length_of(lap) / FRAMES_A_BATCH as f64);
        let unbroken: Vec<_> = unbroken.collect();
        Ok(Timings {
            frames: frames.len(),
            frame: median(frames.iter().map(length_of).collect()),
            unbroken_frame: (!unbroken.is_empty()).then(|| median(unbroken)),
            nodes: nodes.into_iter().map(|(node, times)| (node, median(times))).collect(),
        })
    }

    /// Records all the frames before submitting any, so that the card never waits for the CPU.
    /// Returns the stopwatches of the timed frames and of the batches.
    fn run_frames(
        &mut self,
        untimed: usize,
        timed: usize,
        by: Spans,
        batches: usize,
    ) -> Result<(Duration, [Stopwatch; 2]), Diagnostic> {
        let request = if self.player().is_antialiasing() { Request::SteadyDisplay } else { Request::Display };
        let picture = self.output(&request)?.prerequisites.clone();
        let mut recording = self.loaded.recording(&self.gpu);
        let mut of_frames = Stopwatch::new(&self.gpu, by);
        for frame in 0..untimed + timed {
            if frame < untimed {
                record_frame(&mut recording, &picture)?;
            } else {
                of_frames = record_lap(&mut recording, &picture, of_frames, 1)?;
            }
            if (frame + 1) % FRAMES_A_BATCH == 0 {
                recording.cut();
            }
        }
        let mut of_batches = Stopwatch::new(&self.gpu, Spans::Batch);
        for _ in 0..batches {
            recording.cut();
            of_batches = record_lap(&mut recording, &picture, of_batches, FRAMES_A_BATCH)?;
        }
        recording.cut();
        let started = Instant::now();
        recording.submit()?;
        self.gpu.wait().map(|()| (started.elapsed(), [of_frames, of_batches]))
    }
}

fn record_lap(
    recording: &mut Recording,
    picture: &[usize],
    stopwatch: Stopwatch,
    frames: usize,
) -> Result<Stopwatch, Diagnostic> {
    recording.restart_stopwatch(Some(stopwatch));
    // One recorder, so that the frames share a compute pass where they can.
    recording
        .record(|player, recorder| (0..frames).try_for_each(|_| one_frame(player, recorder, picture)))?;
    let mut stopwatch = recording.restart_stopwatch(None).expect("it was started above");
    stopwatch.laps.push(stopwatch.spans.len());
    Ok(stopwatch)
}

fn record_frame(recording: &mut Recording, picture: &[usize]) -> Result<(), Diagnostic> {
    Ok(recording.record(|player, recorder| one_frame(player, recorder, picture))?)
}

/// `picture` is the passes behind the picture.
fn one_frame(
    player: &mut Player,
    recorder: &mut Recorder,
    picture: &[usize],
) -> Result<(), spume_runtime::Error> {
    player.record_ticks(recorder, 1)?;
    // A picture is made each frame, even of a scene that stands still.
    if let Some(&last) = picture.last() {
        player.staleness()[last] = true;
    }
    player.set_seconds(seconds_at(player.tick()));
    player.record_derived(recorder, picture)
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn however_many_spans_are_timed_two_stopwatches_fit_metals_32_query_sets() {
        let mut stopwatch = Stopwatch::new(&Gpu::new().unwrap(), Spans::Pass);
        let timed = (0..100_000).filter(|_| stopwatch.span(&Arc::default()).is_some()).count();
        assert!(2 * stopwatch.sets.len() <= 32);
        assert!(timed >= MAX_TIMED_FRAMES * 200, "{timed} leave too few for a frame");
    }
}
