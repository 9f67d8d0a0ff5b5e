// Fast Fourier transforms of lines of complex numbers, in workgroup memory. A 2D transform is one pass along the rows
// and one along the columns. docs/writing-nodes.md has an example.
//
// The node gives the length of a line in its constant `FFT_SIZE`, and dispatches a quarter as many invocations as there
// are points. Each invocation holds four points of one line, as the columns of a `mat4x4f`. A point is two complex
// numbers, `xy` and `zw`, so two signals are transformed for the price of one.
//
// The algorithm is Stockham's, in radix 4, with a last radix-2 stage where the size needs one. It has no loops, since
// wgpu's loop bounding would halve its speed.

import spume::math::TAU;

// The `@workgroup_size` of an entry point that transforms.
const WORKGROUP_SIZE = 256u;
const LINES_PER_WORKGROUP = WORKGROUP_SIZE / LANES;

// The line that an invocation works on, from `workgroup_id.x` and `local_invocation_index`.
fn line_index(workgroup: u32, invocation: u32) -> u32 {
    return workgroup * LINES_PER_WORKGROUP + invocation / LANES;
}

// Where along that line its four points lie, both before and after a transform.
fn point_indices(invocation: u32) -> vec4u {
    return invocation % LANES + vec4u(0u, 1u, 2u, 3u) * LANES;
}

// x[n] = Σ X[k] e^(+2πi k n / FFT_SIZE), unscaled. Every invocation of the workgroup must call it together.
fn inverse_fft(spectrum: mat4x4f, invocation: u32) -> mat4x4f {
    const_assert SIZE >= 16u && SIZE <= 1024u && (SIZE & (SIZE - 1u)) == 0u; // FFT_SIZE is a power of two, 16 to 1024.
    var points = stage(butterfly(spectrum), invocation, 4u);
    if SIZE > 16u {
        points = stage(points, invocation, 16u);
    }
    if SIZE > 64u {
        points = stage(points, invocation, 64u);
    }
    if SIZE > 256u {
        points = stage(points, invocation, 256u);
    }
    return points;
}

// X[k] = Σ x[n] e^(-2πi k n / FFT_SIZE), unscaled. Every invocation of the workgroup must call it together.
fn forward_fft(signal: mat4x4f, invocation: u32) -> mat4x4f {
    return conjugate(inverse_fft(conjugate(signal), invocation));
}

fn complex_multiply(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// e^(2πi turns).
fn phasor(turns: f32) -> vec2f {
    return vec2f(cos(TAU * turns), sin(TAU * turns));
}

// The rest of this file is internal, and may change from release to release.

const SIZE: u32 = node::FFT_SIZE;
// The invocations that share a line.
const LANES = SIZE / 4u;

// 16 KiB, the most that every device gives.
var<workgroup> exchange: array<vec4f, 1024>;

fn conjugate(points: mat4x4f) -> mat4x4f {
    let signs = vec4f(1.0, -1.0, 1.0, -1.0);
    return mat4x4f(signs * points[0], signs * points[1], signs * points[2], signs * points[3]);
}

fn times_i(pair: vec4f) -> vec4f {
    return vec4f(-pair.y, pair.x, -pair.w, pair.z);
}

// e^(2πi turns) for up to a quarter turn, by Taylor's series about an eighth. WGSL lets `sin` and `cos` be off by 2⁻¹¹,
// and on a driver where they are, a solver that transforms in every tick drifts by 2% a second.
fn twiddle_factor(turns: f32) -> vec2f {
    let angle = TAU * (turns - 0.125);
    let square = angle * angle;
    let cosine = 1.0 + square * (-1.0 / 2.0 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40320.0))));
    let sine = angle * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0 + square * (1.0 / 362880.0)))));
    return sqrt(0.5) * vec2f(cosine - sine, cosine + sine);
}

// Multiplies both complex numbers of a point by a twiddle factor.
fn rotate(pair: vec4f, twiddle: vec2f) -> vec4f {
    return pair * twiddle.x + times_i(pair) * twiddle.y;
}

// The inverse transform of four points.
fn butterfly(points: mat4x4f) -> mat4x4f {
    let even_sum = points[0] + points[2];
    let even_difference = points[0] - points[2];
    let odd_sum = points[1] + points[3];
    let odd_difference = times_i(points[1] - points[3]);
    return mat4x4f(even_sum + odd_sum, even_difference + odd_difference, even_sum - odd_sum, even_difference - odd_difference);
}

// Spreads the strided writes of the early stages over the memory banks.
fn swizzle(index: vec4u) -> vec4u {
    return index ^ ((index >> vec4u(3u)) & vec4u(3u)) ^ ((index >> vec4u(2u)) & vec4u(4u));
}

// Hands the results of the stage that joined transforms of length `span` to the invocations that need them next.
fn shuffle(points: mat4x4f, invocation: u32, span: u32) -> mat4x4f {
    let lane = invocation % LANES;
    let line_start = invocation / LANES * SIZE;
    let destination = swizzle(line_start + lane / span * span * 4u + lane % span + vec4u(0u, 1u, 2u, 3u) * span);
    workgroupBarrier();
    exchange[destination.x] = points[0];
    exchange[destination.y] = points[1];
    exchange[destination.z] = points[2];
    exchange[destination.w] = points[3];
    workgroupBarrier();
    let source = swizzle(line_start + point_indices(invocation));
    return mat4x4f(exchange[source.x], exchange[source.y], exchange[source.z], exchange[source.w]);
}

// Joins transforms of length `span` in fours, or in twos where that completes the line.
fn stage(before: mat4x4f, invocation: u32, span: u32) -> mat4x4f {
    let points = shuffle(before, invocation, span / 4u);
    if span * 2u == SIZE {
        let twiddle = twiddle_factor(f32(invocation % LANES) / f32(SIZE));
        let low = rotate(points[2], twiddle);
        let high = times_i(rotate(points[3], twiddle));
        return mat4x4f(points[0] + low, points[1] + high, points[0] - low, points[1] - high);
    }
    let once = twiddle_factor(f32(invocation % span) / f32(4u * span));
    let twice = complex_multiply(once, once);
    let thrice = complex_multiply(twice, once);
    return butterfly(mat4x4f(points[0], rotate(points[1], once), rotate(points[2], twice), rotate(points[3], thrice)));
}
