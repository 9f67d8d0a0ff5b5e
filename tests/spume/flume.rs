//! Wave flumes for Shallow Water with dispersion, and the linear theory and analysis that their tests share.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::support::*;

/// The edges along a flume's sides.
pub const SIDE_WALLS: &str = r#""edge_z_min": "wall", "edge_z_max": "wall","#;
pub const END_WALL: &str = r#""edge_x_max": "wall","#;
pub const NO_FRICTION: &str = r#""manning": 0,"#;

/// A linear wave: ω² = g k tanh(kh).
#[derive(Clone, Copy)]
pub struct Wave {
    pub omega: f64,
    pub k: f64,
    pub depth: f64,
}

impl Wave {
    pub fn of_length(length: f64, kh: f64) -> Self {
        let k = TAU / length;
        Self { omega: (GRAVITY * k * kh.tanh()).sqrt(), k, depth: kh / k }
    }

    pub fn of_period(period: f64, depth: f64) -> Self {
        let omega = TAU / period;
        let (mut low, mut high) = (0.0, 1e3);
        for _ in 0..80 {
            let k = 0.5 * (low + high);
            if GRAVITY * k * (k * depth).tanh() > omega * omega {
                high = k;
            } else {
                low = k;
            }
        }
        Self { omega, k: low, depth }
    }

    pub fn at_depth(self, depth: f64) -> Self {
        Self::of_period(self.period(), depth)
    }

    pub fn period(self) -> f64 {
        TAU / self.omega
    }

    pub fn length(self) -> f64 {
        TAU / self.k
    }

    pub fn speed(self) -> f64 {
        self.omega / self.k
    }

    pub fn group_speed(self) -> f64 {
        let twice = 2.0 * self.k * self.depth;
        0.5 * self.speed() * (1.0 + twice / twice.sinh())
    }

    /// The RON of a node `sea` with this wave alone.
    pub fn node(self, amplitude: f64, direction: f64) -> String {
        format!(
            r#""sea": (kind: "gerstner", values: {{"count": 1, "wavelength": {}, "amplitude": {amplitude}, "depth": {}, "direction": {direction}}}),"#,
            self.length(),
            self.depth
        )
    }
}

/// A grid whose least X is 0, and whose middle Z is 0.
#[derive(Clone, Copy)]
pub struct Tank {
    pub cell: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Tank {
    /// One row of cells.
    pub fn flume(length: f64, cell: f64) -> Self {
        Self::basin(length, cell, cell)
    }

    pub fn basin(length: f64, width: f64, cell: f64) -> Self {
        Self { cell, columns: (length / cell).round() as usize, rows: (width / cell).round() as usize }
    }

    /// A node `water` over the node `bed`, which is given as code. `nodes` holds what `wires` names.
    pub fn open(self, bed: &str, nodes: &str, wires: &str, values: &str) -> Sea {
        Sea::new("", &self.nodes(bed, nodes, wires, values))
    }

    pub fn nodes(self, bed: &str, nodes: &str, wires: &str, values: &str) -> String {
        let [length, width] = [self.columns, self.rows].map(|cells| cells as f64 * self.cell);
        let water = format!(
            r#""water": (kind: "shallow_water", wires: {{"bed": "bed.value", {wires}}}, values: {{"dispersion": true,
                "size": ({length}, {width}), "center": ({}, 0), "resolution": {}, "ripple_cells": 0, {values}}}),"#,
            length / 2.0,
            self.columns.max(self.rows)
        );
        formula("bed", bed) + nodes + &water
    }

    /// The value of `max_substeps` for some depth, with room for the waves. Idle steps take time too.
    pub fn substeps(self, depth: f64) -> String {
        let needed = 3.0 * (GRAVITY * depth).sqrt() / (0.45 * 60.0 * self.cell);
        format!(r#""max_substeps": {},"#, (1.4 * needed).ceil())
    }

    /// With the node `sea` coming in through a band of one wavelength.
    pub fn driven(self, bed: &str, wave: Wave, sea: &str, values: &str) -> Sea {
        let values = format!(r#""blend_width": {}, {} {values}"#, wave.length(), self.substeps(wave.depth));
        self.open(bed, sea, r#""waves": "sea.waves""#, &values)
    }

    /// The centre of the cell that holds a place.
    pub fn snap(self, x: f64, z: f64) -> [f32; 2] {
        let half_width = 0.5 * self.rows as f64 * self.cell;
        let centre = |along: f64| ((along / self.cell).floor() + 0.5) * self.cell;
        [centre(x) as f32, (centre(z + half_width) - half_width) as f32]
    }

    /// The centres of the cells from one X to another.
    pub fn row(self, start: f64, end: f64, z: f64) -> Vec<[f32; 2]> {
        let count = ((end - start) / self.cell).round() as usize;
        (0..count).map(|index| self.snap(start + (index as f64 + 0.5) * self.cell, z)).collect()
    }

    pub fn cells(self) -> Vec<[f32; 2]> {
        let z = |row: usize| (row as f64 + 0.5 - 0.5 * self.rows as f64) * self.cell;
        (0..self.rows).flat_map(|row| self.row(0.0, self.columns as f64 * self.cell, z(row))).collect()
    }
}

/// What gauges at some points have read.
pub struct Record {
    pub times: Vec<f64>,
    /// The solver's own level, with no lip: for each time, at each point.
    pub levels: Vec<Vec<f64>>,
}

impl Record {
    /// At `count` ticks, spread evenly over some seconds.
    pub fn of(sea: &mut Sea, points: &[[f32; 2]], start: f64, seconds: f64, count: usize) -> Self {
        let bed = sea.values("bed.value", 0.0, points);
        let ticks = (0..count).map(|index| (60.0 * (start + seconds * index as f64 / count as f64)).round());
        let times: Vec<_> = ticks.map(|number| tick(number as u32)).collect();
        let levels = times
            .iter()
            .map(|&time| combine(&sea.values("water.depth", time, points), &bed, |depth, bed| depth + bed))
            .collect();
        Self { times, levels }
    }

    fn at_each_gauge<T>(&self, analyse: impl Fn(&[f64]) -> T) -> Vec<T> {
        let series = |gauge: usize| self.levels.iter().map(|levels| levels[gauge]).collect::<Vec<_>>();
        (0..self.levels[0].len()).map(|gauge| analyse(&series(gauge))).collect()
    }

    /// From the lowest trough to the highest crest.
    pub fn heights(&self) -> Vec<f64> {
        self.at_each_gauge(|levels| greatest(levels) - levels.iter().copied().fold(f64::MAX, f64::min))
    }

    /// The complex amplitude A in η = Re(A exp(-iωt)), by least squares.
    pub fn amplitudes(&self, omega: f64) -> Vec<DVec2> {
        let basis: Vec<_> =
            self.times.iter().map(|time| DVec2::from_angle(omega * time).extend(1.0)).collect();
        let column = |axis: usize| basis.iter().map(|row| *row * row[axis]).sum();
        let inverse = glam::DMat3::from_cols(column(0), column(1), column(2)).inverse();
        self.at_each_gauge(|levels| {
            let sums: DVec3 = basis.iter().zip(levels).map(|(row, level)| *row * *level).sum();
            (inverse * sums).truncate()
        })
    }
}

/// The mean phase that complex amplitudes gain from one to the next.
pub fn phase_step(amplitudes: &[DVec2]) -> f64 {
    mean(&amplitudes.windows(2).map(|pair| pair[0].angle_to(pair[1])).collect::<Vec<_>>())
}

pub fn mean_size(amplitudes: &[DVec2]) -> f64 {
    mean(&amplitudes.iter().map(|amplitude| amplitude.length()).collect::<Vec<_>>())
}

/// The complex amplitude of the wave exp(i `step` n) in a row of values that holds whole wavelengths.
pub fn component(values: &[DVec2], step: f64) -> DVec2 {
    let turned =
        values.iter().enumerate().map(|(n, value)| DVec2::from_angle(-step * n as f64).rotate(*value));
    turned.sum::<DVec2>() / values.len() as f64
}

/// Rows of the manual's table, which `scripts/validate-surf` gathers. All are printed before any is judged.
#[derive(Default)]
pub struct Table {
    misses: Vec<String>,
}

impl Table {
    pub fn row(&mut self, case: &str, found: String, limit: &str, is_met: bool) {
        println!("\n| {case} | {found} | {limit} |");
        if !is_met {
            self.misses.push(format!("{case}: {found}, and the limit is {limit}"));
        }
    }

    /// For a relative error.
    pub fn error(&mut self, case: &str, actual: f64, expected: f64, percent: f64) {
        let error = 100.0 * (actual / expected - 1.0);
        self.row(case, format!("{error:+.1}%"), &format!("{percent}%"), error.abs() <= percent);
    }

    /// For a share that must stay small.
    pub fn share(&mut self, case: &str, share: f64, percent: f64) {
        self.row(case, format!("{:.1}%", 100.0 * share), &format!("{percent}%"), 100.0 * share <= percent);
    }

    #[track_caller]
    pub fn assert_met(self) {
        assert!(self.misses.is_empty(), "{}", self.misses.join("\n"));
    }
}
