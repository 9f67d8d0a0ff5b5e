//! Shallow Water with dispersion carries waves as theory and a wave tank say. The tests named `validation_…` take
//! minutes with no GPU, so `scripts/validate-surf` runs them.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use glam::{DVec2, dvec2};

use crate::flume::*;
use crate::shallow_water::WALLS;
use crate::support::*;

/// The RON of the nodes `level` and `flow`, and the wires that start the water with them.
fn starting(level: &str, flow: &str) -> (String, &'static str) {
    let flow = format!(
        r#""flow": (kind: "expression", wires: {{"a": "level.value"}}, values: {{"code": "{flow}", "result": "vec2"}}),"#
    );
    (formula("level", level) + &flow, r#""initial_level": "level.value", "initial_velocity": "flow.value""#)
}

/// The angular frequency of a standing wave between walls, and the share of its height that it loses in a period.
/// It has a whole number of half waves along each side, and is the sum of waves that travel at that slant.
fn standing_wave(wave: Wave, tank: Tank, half_waves: [f64; 2]) -> (f64, f64) {
    const PERIODS: usize = 4;
    let [along_x, along_z] =
        [0, 1].map(|axis| half_waves[axis] * PI / ([tank.columns, tank.rows][axis] as f64 * tank.cell));
    assert_within(along_x.hypot(along_z), wave.k, 1e-6, "the basin fits the wave");
    let side = 0.5 * tank.rows as f64 * tank.cell;
    let shape = format!("cos({along_x:?} * p.world.x) * cos({along_z:?} * (p.world.z + {side:?}))");
    let (nodes, wires) = starting(&format!("{:?} * {shape}", 0.002 * wave.depth), "vec2f()");
    let mut sea =
        tank.open(&format!("{:?}", -wave.depth), &nodes, wires, &(tank.substeps(wave.depth) + WALLS));
    let (points, period) = (tank.cells(), wave.period());
    let pattern = exact(&points, |x, z| (along_x * x).cos() * (along_z * (z + side)).cos());
    // One complex amplitude for each period, after the first.
    let amplitudes: Vec<_> = (1..=PERIODS)
        .map(|index| {
            let at_gauges =
                Record::of(&mut sea, &points, index as f64 * period, period, 12).amplitudes(wave.omega);
            at_gauges.iter().zip(&pattern).map(|(amplitude, weight)| *amplitude * *weight).sum::<DVec2>()
        })
        .collect();
    let kept = (amplitudes[PERIODS - 1].length() / amplitudes[0].length()).powf(1.0 / (PERIODS - 1) as f64);
    (wave.omega - phase_step(&amplitudes) / period, 1.0 - kept)
}

/// With the limits, in percent, on the error of the phase speed and on the height lost in a wavelength.
fn phase_speeds(cells: usize, khs: &[f64], speed_limit: f64, loss_limit: f64) {
    let mut table = Table::default();
    for &kh in khs {
        let wave = Wave::of_length(4.0, kh);
        let (omega, loss) = standing_wave(wave, Tank::flume(4.0, 4.0 / cells as f64), [2.0, 0.0]);
        table.error(
            &format!("Phase speed at {cells} cells a wavelength, kh {kh}"),
            omega,
            wave.omega,
            speed_limit,
        );
        table.share(&format!("Height lost a wavelength at {cells} cells, kh {kh}"), loss, loss_limit);
    }
    table.assert_met();
}

#[test]
fn waves_keep_their_true_speed_and_their_height_up_to_kh_3() {
    phase_speeds(12, &[0.5, 1.0, 2.0, 3.0], 3.5, 2.5);
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_phase_speeds_on_other_grids() {
    for (cells, speed_limit, loss_limit) in [(8, 6.0, 8.0), (16, 2.5, 1.2), (24, 1.5, 0.5)] {
        phase_speeds(cells, &[0.5, 1.0, 2.0, 3.0], speed_limit, loss_limit);
    }
}

#[test]
fn waves_at_30_and_45_degrees_to_the_grid_travel_as_those_along_it() {
    const CELL: f64 = 0.25;
    let mut table = Table::default();
    // Half a wave along each side. The sides make 29.7° and 45°.
    for (angle, columns, rows) in [(30, 8, 14), (45, 11, 11)] {
        let length = 2.0 * CELL / (1.0 / columns as f64).hypot(1.0 / rows as f64);
        let wave = Wave::of_length(length, 2.0);
        let (slanting, _) = standing_wave(wave, Tank { cell: CELL, columns, rows }, [1.0, 1.0]);
        let (along, _) =
            standing_wave(wave, Tank::flume(length, length / (length / CELL).round()), [2.0, 0.0]);
        table.error(&format!("Speed at {angle}° to the grid over that along it, kh 2"), slanting, along, 2.0);
    }
    table.assert_met();
}

/// Serre's: η = a sech²(κ (x - ct)).
struct Solitary {
    height: f64,
    depth: f64,
}

impl Solitary {
    fn kappa(&self) -> f64 {
        (0.75 * self.height / (self.depth + self.height)).sqrt() / self.depth
    }

    fn speed(&self) -> f64 {
        (GRAVITY * (self.depth + self.height)).sqrt()
    }

    fn level(&self, from_crest: f64) -> f64 {
        self.height / (self.kappa() * from_crest).cosh().powi(2)
    }

    fn start(&self, tank: Tank, bed: &str, crest: f64) -> Sea {
        let level = format!(
            "{:?} / pow(cosh(min(abs({:?} * (p.world.x - {crest:?})), 20.0)), 2.0)",
            self.height,
            self.kappa()
        );
        let (nodes, wires) =
            starting(&level, &format!("vec2f({:?} * a / ({:?} + a), 0.0)", self.speed(), self.depth));
        tank.open(bed, &nodes, wires, &(tank.substeps(self.depth) + WALLS))
    }
}

fn solitary_wave(height: f64, shape_limit: f64) {
    let (wave, tank) = (Solitary { height, depth: 1.0 }, Tank::flume(90.0, 0.25));
    let seconds = tick((60.0 * 50.0 / wave.speed()) as u32);
    let points = tank.cells();
    let levels = Record::of(&mut wave.start(tank, "-1.0", 20.0), &points, seconds, 0.0, 1).levels.remove(0);
    let error_from = |crest: f64| relative_error(&levels, &exact(&points, |x, _| wave.level(x - crest)));
    let crest = (6500..7500)
        .map(|step| f64::from(step) / 100.0)
        .min_by(|a, b| error_from(*a).total_cmp(&error_from(*b)))
        .unwrap();
    let (mut table, case) = (Table::default(), format!("A solitary wave of {height} depths, after 50"));
    table.error(&format!("{case}: height"), greatest(&levels), height, 4.0);
    table.error(&format!("{case}: speed"), (crest - 20.0) / seconds, wave.speed(), 1.0);
    table.share(&format!("{case}: error of shape"), error_from(crest), shape_limit);
    table.assert_met();
}

#[test]
fn a_solitary_wave_keeps_its_height_its_speed_and_its_shape() {
    solitary_wave(0.2, 6.0);
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_a_tall_solitary_wave() {
    solitary_wave(0.4, 8.0);
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_run_up_of_a_solitary_wave() {
    const COTANGENT: f64 = 19.85;
    let (wave, tank) = (Solitary { height: 0.0185, depth: 1.0 }, Tank::flume(100.0, 0.1));
    let mut sea = wave.start(tank, &format!("max((p.world.x - 95.0) / {COTANGENT}, -1.0)"), 45.0);
    let beach = tank.row(95.0, 100.0, 0.0);
    let bed = sea.values("bed.value", 0.0, &beach);
    let mut run_up = 0.0;
    for step in 150..250 {
        let depths = sea.values("water.depth", 0.1 * f64::from(step), &beach);
        run_up = greatest(&combine(&depths, &bed, |depth, bed| if depth > 1e-3 { depth + bed } else { 0.0 }))
            .max(run_up);
    }
    let mut table = Table::default();
    table.error(
        "Run-up of a solitary wave, against Synolakis's law",
        run_up,
        2.831 * COTANGENT.sqrt() * wave.height.powf(1.25),
        8.0,
    );
    table.assert_met();
}

/// The amplitudes of the waves that travel along +X and along -X, in a row of whole wavelengths.
fn onward_and_back(amplitudes: &[DVec2]) -> (f64, f64) {
    let steps = (900..1100).map(|step| TAU / 20.0 * f64::from(step) / 1000.0);
    let energy = |step: f64| {
        component(amplitudes, step).length_squared() + component(amplitudes, -step).length_squared()
    };
    let step = steps.max_by(|a, b| energy(*a).total_cmp(&energy(*b))).unwrap();
    (component(amplitudes, step).length(), component(amplitudes, -step).length())
}

/// What a band of one wavelength delivers to the three wavelengths after it, and the share that comes back from the end.
fn through_band(wave: Wave, sea_depth: f64, end: &str) -> (f64, f64) {
    let (length, amplitude) = (wave.length(), 0.004 * wave.depth);
    let wavelengths = if end.is_empty() { 5.0 } else { 4.0 };
    let tank = Tank::flume(wavelengths * length, length / 20.0);
    let incoming = wave.at_depth(sea_depth).node(amplitude, 0.0);
    let mut sea = tank.driven(
        &format!("{:?}", -wave.depth),
        wave,
        &incoming,
        &format!("{SIDE_WALLS} {NO_FRICTION} {end}"),
    );
    let settled = 4.0 * wave.period() + 10.0 * length / wave.group_speed();
    let record = Record::of(&mut sea, &tank.row(length, 4.0 * length, 0.0), settled, 2.0 * wave.period(), 16);
    let (onward, back) = onward_and_back(&record.amplitudes(wave.omega));
    (onward / amplitude, back / onward)
}

fn band(khs: &[f64]) {
    let mut table = Table::default();
    for &kh in khs {
        let wave = Wave::of_length(4.0, kh);
        let (delivered, reflected) = through_band(wave, wave.depth, "");
        table.error(&format!("Height that the band delivers, kh {kh}"), delivered, 1.0, 5.0);
        table.share(&format!("What the band reflects, kh {kh}"), reflected, 4.0);
    }
    table.assert_met();
}

#[test]
fn the_band_lets_a_wave_in_at_its_height_and_out_with_no_echo() {
    band(&[1.0]);
}

#[test]
fn a_deep_water_swell_comes_into_the_shallows_at_its_height() {
    let mut table = Table::default();
    table.error(
        "Height that the band delivers of a deep-water wave, kh 0.5",
        through_band(Wave::of_length(4.0, 0.5), 1000.0, "").0,
        1.0,
        5.0,
    );
    table.assert_met();
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_the_band_and_a_wall() {
    band(&[0.5, 2.0, 3.0]);
    let mut table = Table::default();
    for kh in [0.5, 1.0, 2.0, 3.0] {
        let wave = Wave::of_length(4.0, kh);
        table.error(
            &format!("What a wall returns, kh {kh}"),
            through_band(wave, wave.depth, END_WALL).1,
            1.0,
            8.0,
        );
    }
    table.assert_met();
}

/// The code of a bed that rises evenly from one wave's depth to another's, between two values of X.
fn ramp(deep: Wave, shallow: Wave, start: f64, end: f64) -> String {
    format!(
        "-mix({:?}, {:?}, saturate((p.world.x - {start:?}) / {:?}))",
        deep.depth,
        shallow.depth,
        end - start
    )
}

fn shoaling(kh: f64, share: f64) {
    let deep = Wave::of_length(4.0, kh);
    let shallow = deep.at_depth(share * deep.depth);
    // Any lower, and rounding would show in the deep water.
    let (start, end, amplitude) = (8.0, 20.0, 0.006 * shallow.depth);
    let tank = Tank::flume(end + 2.0 * shallow.length() + deep.length(), shallow.length() / 20.0);
    let values = format!("{SIDE_WALLS} {NO_FRICTION}");
    let mut sea = tank.driven(&ramp(deep, shallow, start, end), deep, &deep.node(amplitude, 0.0), &values);
    let points = [tank.row(4.0, 8.0, 0.0), tank.row(end, end + shallow.length(), 0.0)];
    let settled = 6.0 * deep.period() + 30.0 / shallow.group_speed().min(deep.group_speed());
    let amplitudes =
        Record::of(&mut sea, &points.concat(), settled, 2.0 * deep.period(), 16).amplitudes(deep.omega);
    let (before, after) = amplitudes.split_at(points[0].len());
    let mut table = Table::default();
    let expected = (deep.group_speed() / shallow.group_speed()).sqrt();
    table.error(
        &format!("Shoaling from kh {kh} to {share} of the depth"),
        mean_size(after) / mean_size(before),
        expected,
        3.0,
    );
    table.assert_met();
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_a_wave_shoals_by_its_group_speed() {
    shoaling(1.0, 0.2);
    shoaling(1.0, 0.1);
    shoaling(2.0, 0.2);
}

/// The side edges are open and cross the slope, so this also holds them to account.
#[test]
fn an_oblique_wave_bends_by_snells_law_right_up_to_the_side_edges() {
    let deep = Wave::of_length(2.0, 1.0);
    let shallow = deep.at_depth(0.25 * deep.depth);
    let (end, amplitude) = (5.0, 0.002 * shallow.depth);
    let tank = Tank::basin(end + shallow.length() + deep.length(), 1.5, shallow.length() / 18.0);
    let mut sea = tank.driven(&ramp(deep, shallow, 2.0, end), deep, &deep.node(amplitude, 30.0), NO_FRICTION);
    let rows: Vec<_> = (0..tank.rows)
        .map(|row| {
            tank.row(end, end + shallow.length(), (row as f64 + 0.5 - 0.5 * tank.rows as f64) * tank.cell)
        })
        .collect();
    let amplitudes =
        Record::of(&mut sea, &rows.concat(), 10.0 * deep.period(), deep.period(), 12).amplitudes(deep.omega);
    let by_row: Vec<_> = amplitudes.chunks(rows[0].len()).collect();
    let along_x = mean(&by_row.iter().map(|row| phase_step(row)).collect::<Vec<_>>());
    let along_z = phase_step(&by_row.iter().map(|row| component(row, along_x)).collect::<Vec<_>>());

    let incidence = 30f64.to_radians();
    let refracted = (incidence.sin() * shallow.speed() / deep.speed()).asin();
    let expected =
        amplitude * (deep.group_speed() * incidence.cos() / (shallow.group_speed() * refracted.cos())).sqrt();
    let mut table = Table::default();
    let miss = (along_z.atan2(along_x) - refracted).to_degrees();
    table.row("Refraction from 30°, against Snell's law", format!("{miss:+.2}°"), "0.5°", miss.abs() < 0.5);
    table.error("Its height", mean_size(&amplitudes), expected, 4.0);
    let worst = by_row
        .iter()
        .map(|row| mean_size(row))
        .max_by(|a, b| (a - expected).abs().total_cmp(&(b - expected).abs()));
    table.error("Its height in the worst row, side edges included", worst.unwrap(), expected, 8.0);
    table.assert_met();
}

/// Sommerfeld's solution for a wave along +X that meets a thin wall from the origin along -Z (Penney and Price 1952).
fn sommerfeld(k: f64, x: f64, z: f64) -> f64 {
    // The angle is from the wall's lee face.
    let (radius, angle) = (x.hypot(z), x.atan2(-z).rem_euclid(TAU));
    let term = |offset: f64, sign: f64| {
        let limit = sign * 2.0 * (k * radius / PI).sqrt() * (0.5 * offset).sin();
        let steps = (0..2000).map(|step| limit * (f64::from(step) + 0.5) / 2000.0);
        let fresnel = steps.map(|t| DVec2::from_angle(-0.5 * PI * t * t)).sum::<DVec2>() * limit / 2000.0;
        let edge = dvec2(0.5, 0.0) + DVec2::from_angle(FRAC_PI_4).rotate(fresnel) / 2f64.sqrt();
        DVec2::from_angle(-k * radius * offset.cos()).rotate(edge)
    };
    (term(angle - 0.5 * PI, 1.0) + term(angle + 0.5 * PI, -1.0)).length()
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_diffraction_past_a_breakwater() {
    const WALL_X: f64 = 3.0;
    let wave = Wave::of_length(1.0, 1.0);
    let (tank, amplitude) = (Tank::basin(9.0, 16.0, 1.0 / 16.0), 0.004 * wave.depth);
    let bed = format!(
        "select({:?}, 1.0, abs(p.world.x - {:?}) < 0.03 && p.world.z < 0.0)",
        -wave.depth,
        WALL_X - 0.5 * tank.cell
    );
    // The band would ask for the whole sea in the wall's lee too.
    let incoming = wave.node(amplitude, 0.0).replace(r#""sea""#, r#""swell""#)
        + &formula("outside the lee", &format!("f32(p.world.x < {WALL_X:?})"))
        + r#""sea": (kind: "scale_waves", wires: {"waves": "swell.waves", "scale": "outside the lee.value"}),"#;
    let mut sea = tank.driven(&bed, wave, &incoming, &format!("{SIDE_WALLS} {NO_FRICTION}"));
    let polar = (1..=4).flat_map(|radius| {
        (-7..=7).map(move |step| f64::from(radius) * DVec2::from_angle(f64::from(step) * PI / 18.0))
    });
    let points: Vec<_> = polar.map(|place| tank.snap(WALL_X + place.x, place.y)).collect();
    let amplitudes =
        Record::of(&mut sea, &points, 14.0 * wave.period(), wave.period(), 12).amplitudes(wave.omega);
    let found: Vec<_> = amplitudes.iter().map(|found| found.length() / amplitude).collect();
    let expected = exact(&points, |x, z| sommerfeld(wave.k, x - WALL_X, z));
    let mut table = Table::default();
    table.share(
        "Diffraction past a breakwater: rms error against Sommerfeld",
        rms(&combine(&found, &expected, |a, b| a - b)),
        6.0,
    );
    table.assert_met();
}

/// The greatest mean height of waves on a plain beach, and the still depth there.
fn breaking_point(wave: Wave, height: f64, slope: f64, cell: f64, manning: f64) -> (f64, f64) {
    const WAVES: u32 = 4;
    let toe = 1.5 * wave.length();
    let shore = toe + wave.depth / slope;
    let tank = Tank::flume(shore + 0.2 * wave.depth / slope, cell);
    let bed = format!("max({slope:?} * (p.world.x - {shore:?}), {:?})", -wave.depth);
    let mut sea = tank.driven(
        &bed,
        wave,
        &wave.node(0.5 * height, 0.0),
        &format!(r#"{SIDE_WALLS} {END_WALL} "manning": {manning}"#),
    );
    let points = tank.row(toe, shore, 0.0);
    let mut heights = vec![0.0; points.len()];
    for number in 10..10 + WAVES {
        let own =
            Record::of(&mut sea, &points, f64::from(number) * wave.period(), wave.period(), 80).heights();
        heights = combine(&heights, &own, |sum, height| sum + height / f64::from(WAVES));
    }
    let peak = heights.iter().position(|&height| height == greatest(&heights)).unwrap();
    (heights[peak], slope * (shore - f64::from(points[peak][0])))
}

/// A converged run of the same equations on a CPU peaks at 2.27 m.
fn breaking_height(cell: f64) {
    let (height, _) = breaking_point(Wave::of_period(8.0, 6.0), 1.5, 1.0 / 30.0, cell, 0.02);
    let mut table = Table::default();
    table.error(
        &format!("Breaking height of 1.5 m at 8 s on 1 in 30, with cells of {cell} m"),
        height,
        2.27,
        5.0,
    );
    table.assert_met();
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_a_swell_peaks_up_and_breaks_at_its_height() {
    breaking_height(1.0);
    breaking_height(0.5);
}

/// The spilling breaker of Ting and Kirby (1994), "Observation of undertow and turbulence in a laboratory surf zone",
/// Coastal Engineering 24. It is run at its own size.
#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_ting_and_kirbys_spilling_breaker() {
    let (height, depth) = breaking_point(Wave::of_period(2.0, 0.4), 0.125, 1.0 / 35.0, 0.05, 0.01);
    let mut table = Table::default();
    table.error("Ting and Kirby's spilling breaker: height at breaking, 0.165 m", height, 0.165, 15.0);
    table.error("Ting and Kirby's spilling breaker: depth at breaking, 0.196 m", depth, 0.196, 15.0);
    table.assert_met();
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_a_beach_reflects_little() {
    let wave = Wave::of_period(6.6, 5.0);
    let (length, shore) = (wave.length(), 4.0 * wave.length() + 100.0);
    let tank = Tank::flume(shore + 20.0, length / 60.0);
    let bed = format!("max(0.05 * (p.world.x - {shore:?}), -5.0)");
    let mut sea =
        tank.driven(&bed, wave, &wave.node(0.5, 0.0), &format!(r#"{SIDE_WALLS} {END_WALL} "manning": 0.02"#));
    let points: Vec<_> = tank.row(length, 4.0 * length, 0.0).into_iter().step_by(3).collect();
    let record = Record::of(&mut sea, &points, 22.0 * wave.period(), 2.0 * wave.period(), 32);
    let (onward, back) = onward_and_back(&record.amplitudes(wave.omega));
    let mut table = Table::default();
    table.share("What a beach of 1 in 20 reflects of 1 m at 6.6 s", back / onward, 5.0);
    table.assert_met();
}
