//! `spume::fft` in users' nodes and in Spectrum, against rustfft and closed forms.

use std::f64::consts::TAU;

use rustfft::num_complex::Complex64;
use rustfft::{FftDirection, FftPlanner};

use crate::bad_input::assert_refused;
use crate::reuse::write_the_manuals_nodes;
use crate::support::*;

/// The spectrum that `TRANSFORM` also makes: whole numbers with no pattern to speak of.
fn coefficient(line: usize, point: usize, component: usize) -> f64 {
    let index = (line * 1024 + point) * 4 + component;
    (index * index % 8191 % 201) as f64 - 100.0
}

const TRANSFORM: &str = "
import spume::fft::{WORKGROUP_SIZE, forward_fft, inverse_fft, line_index, point_indices};

fn coefficients(line: u32, point: u32) -> vec4f {
    let index = ((line * 1024u + point) * 4u + vec4u(0u, 1u, 2u, 3u)) % 8191u;
    return vec4f(index * index % 8191u % 201u) - 100.0;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn transform(@builtin(local_invocation_index) invocation: u32) {
    let line = line_index(0u, invocation);
    let at = point_indices(invocation);
    let spectrum = mat4x4f(coefficients(line, at.x), coefficients(line, at.y), coefficients(line, at.z), coefficients(line, at.w));
    var result = inverse_fft(spectrum, invocation);
    if input::forward() {
        result = forward_fft(spectrum, invocation);
    }
    for (var column = 0; column < 4; column++) {
        write::lines[line * node::FFT_SIZE + at[column]] = result[column];
    }
}

fn out_value(p: Point) -> vec4f {
    return read::lines[u32(p.rest.x)];
}";

fn write_transform(folder: &Folder) {
    let manifest = r#"inputs: [(name: "size", type: "Int", varies: Static, default: 16), (name: "forward", type: "Bool", default: false)],
        outputs: [(name: "value", type: "Color")],
        body: Passes(shader: "transform.wgsl", constants: {"FFT_SIZE": "size"},
            buffers: {"lines": (element: "vec4f", count: 1024)}, derive: [Dispatch(entry: "transform", threads: 256)])"#;
    folder.node("transform", manifest, TRANSFORM);
}

#[test]
fn the_fft_matches_rustfft_at_every_size() {
    let folder = Folder::new();
    write_transform(&folder);
    let mut sea = folder.open("", r#""fft": (kind: "transform")"#);
    let points: Vec<_> = (0..1024u16).map(|index| [f32::from(index), 0.0]).collect();

    let both_ways = |size: usize| [(size, FftDirection::Inverse), (size, FftDirection::Forward)];
    for (size, direction) in [16, 32, 64, 128, 256, 512, 1024].into_iter().flat_map(both_ways) {
        let names = ["value_0", "value_1", "value_2", "value_3"];
        sea.set("fft.size", size).set("fft.forward", direction == FftDirection::Forward);
        let actual = sea.columns("fft.value", names, 0.0, &points);
        for real in [0, 2] {
            let number = |index: usize| {
                let [re, im] = [real, real + 1].map(|part| coefficient(index / size, index % size, part));
                Complex64::new(re, im)
            };
            let mut lines: Vec<_> = (0..1024).map(number).collect();
            FftPlanner::new().plan_fft(size, direction).process(&mut lines);
            let (re, im): (Vec<_>, Vec<_>) = lines.iter().map(|number| (number.re, number.im)).unzip();
            assert!(relative_error(&actual[real], &re) < 1e-5, "{direction:?}, size {size}");
            assert!(relative_error(&actual[real + 1], &im) < 1e-5, "{direction:?}, size {size}");
        }
    }
}

#[test]
fn a_size_that_the_fft_cannot_take_is_refused() {
    let folder = Folder::new();
    write_transform(&folder);
    for size in [8, 48, 2048] {
        let node = format!(r#""fft": (kind: "transform", values: {{"size": {size}}})"#);
        assert_refused(&folder, &node, &["FFT_SIZE is a power of two, 16 to 1024"]);
    }
}

/// A Gaussian blur of deviation σ multiplies a wave of wave number k by exp(-k²σ²/2).
#[test]
fn the_streak_node_in_the_manual_is_a_gaussian_blur() {
    let folder = Folder::new();
    write_the_manuals_nodes(&folder);
    let waves = formula("waves", "sin(0.19634954 * (p.rest.x + p.rest.y)) + cos(0.78539816 * p.rest.x)");
    let streak = r#""streak": (kind: "streak", values: {"deviation": 1.5}, wires: {"value": "waves.value"})"#;
    let mut sea = folder.open("", &(waves + streak));
    // The centres of texels, on the tile and on two of its repeats.
    let points = moved(&line(-40.125, 1.25, 64), [0.0, 3.125]);
    let gain = |k: f64| (-0.5 * (1.5 * k).powi(2)).exp();
    let (long, short) = (TAU / 32.0, TAU / 8.0);
    let expected =
        exact(&points, |x, z| gain(long) * (long * (x + z)).sin() + gain(short) * (short * x).cos());
    assert_all_near(&sea.values("streak.value", 0.0, &points), &expected, 5e-3, "the blurred waves");
}

fn transform_2d(values: &mut [Complex64], size: usize, direction: FftDirection) {
    let fft = FftPlanner::new().plan_fft(size, direction);
    for _ in 0..2 {
        fft.process(values);
        (0..size).for_each(|row| {
            (0..row).for_each(|column| values.swap(row * size + column, column * size + row))
        });
    }
}

/// Both passes, the packing and the signs: every other field must be the height, filtered as theory says.
#[test]
fn the_spectrums_fields_follow_from_its_height_at_every_resolution() {
    const TILE: f32 = 256.0;
    const CHOPPINESS: f64 = 0.8;
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "spectrum", values: {"cascades": 1, "size": 256, "choppiness": 0.8, "wind_direction": 30})"#,
    );
    for size in [64, 128, 256, 512, 1024] {
        let along = |texel: usize| texel as f32 * TILE / size as f32;
        let texels: Vec<_> =
            (0..size * size).map(|index| [along(index % size), along(index / size)]).collect();
        let names = ["dy", "dx", "dz", "jacobian", "nx", "ny"];
        let [height, dx, dz, jacobian, nx, ny] =
            sea.set("sea.resolution", size).columns("sea.waves", names, 3.3, &texels);

        let mut spectrum: Vec<_> = height.iter().map(Complex64::from).collect();
        transform_2d(&mut spectrum, size, FftDirection::Forward);
        let filtered = |gain: fn(f64, f64, f64) -> Complex64| {
            let wave_number = |texel: usize| {
                (((texel + size / 2) % size) as f64 - (size / 2) as f64) * TAU / f64::from(TILE)
            };
            let filter = |(index, mode): (usize, &Complex64)| {
                let (x, z) = (wave_number(index % size), wave_number(index / size));
                mode * gain(x, z, x.hypot(z).max(1e-9)) / (size * size) as f64
            };
            let mut field: Vec<_> = spectrum.iter().enumerate().map(filter).collect();
            transform_2d(&mut field, size, FftDirection::Inverse);
            field.iter().map(|number| number.re).collect::<Vec<_>>()
        };
        let check = |actual: &[f64], expected: &[f64], tolerance: f64, what: &str| {
            let error = relative_error(actual, expected);
            assert!(error < tolerance, "{what} at {size}² is off by {error}");
        };
        check(&dx, &filtered(|x, _, k| Complex64::i() * CHOPPINESS * x / k), 2e-3, "dx");
        check(&dz, &filtered(|_, z, k| Complex64::i() * CHOPPINESS * z / k), 2e-3, "dz");

        // Differentiating magnifies the rounding of the half-float height, hence the wider tolerance.
        let xx = filtered(|x, _, k| (-CHOPPINESS * x * x / k).into());
        let zz = filtered(|_, z, k| (-CHOPPINESS * z * z / k).into());
        let xz = filtered(|x, z, k| (-CHOPPINESS * x * z / k).into());
        let (hx, hz) = (filtered(|x, _, _| Complex64::i() * x), filtered(|_, z, _| Complex64::i() * z));
        let (area, lean): (Vec<_>, Vec<_>) = (0..size * size)
            .map(|at| {
                ((1.0 + xx[at]) * (1.0 + zz[at]) - xz[at] * xz[at], hz[at] * xz[at] - hx[at] * (1.0 + zz[at]))
            })
            .unzip();
        let less_one = |values: &[f64]| values.iter().map(|value| value - 1.0).collect::<Vec<_>>();
        check(&less_one(&jacobian), &less_one(&area), 0.03, "the Jacobian");
        check(&combine(&nx, &ny, |x, y| x / y), &combine(&lean, &area, |x, y| x / y), 0.03, "the normal");
    }
}
