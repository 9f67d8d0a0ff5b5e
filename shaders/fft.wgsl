// An unscaled inverse FFT of lines of `node::FFT_SIZE` points, from 16 to 1024, in workgroups of 256.
//
// Stockham order, radix 4, with a last radix-2 stage where the size needs one. A quarter as many
// invocations as points share a line. Each holds four points as the columns of a matrix, and each
// point is two complex numbers. There are no loops, since wgpu's loop bounding would halve the speed.

import spume::math::TAU;

const SIZE: u32 = node::FFT_SIZE;
const LANES = SIZE / 4u;
const WORKGROUP = 256u;
const LINES_A_GROUP = WORKGROUP / LANES;

// 16 KiB, the most that every device gives.
var<workgroup> exchange: array<vec4f, 1024>;

// Where along its line an invocation's four points lie, both before and after the transform.
fn points_of(invocation: u32) -> vec4u {
    return invocation % LANES + vec4u(0u, 1u, 2u, 3u) * LANES;
}

fn complex_product(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// e^(2πi turns).
fn phasor(turns: f32) -> vec2f {
    return vec2f(cos(TAU * turns), sin(TAU * turns));
}

fn times_i(pair: vec4f) -> vec4f {
    return vec4f(-pair.y, pair.x, -pair.w, pair.z);
}

fn rotate(pair: vec4f, by: vec2f) -> vec4f {
    return pair * by.x + times_i(pair) * by.y;
}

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

// Hands the results of the stage that joined transforms of length `span` to those who need them next.
fn pass_on(points: mat4x4f, invocation: u32, span: u32) -> mat4x4f {
    let lane = invocation % LANES;
    let line = invocation / LANES * SIZE;
    let to = swizzle(line + lane / span * span * 4u + lane % span + vec4u(0u, 1u, 2u, 3u) * span);
    workgroupBarrier();
    exchange[to.x] = points[0];
    exchange[to.y] = points[1];
    exchange[to.z] = points[2];
    exchange[to.w] = points[3];
    workgroupBarrier();
    let at = swizzle(line + points_of(invocation));
    return mat4x4f(exchange[at.x], exchange[at.y], exchange[at.z], exchange[at.w]);
}

// Joins transforms of length `span` in fours, or in twos where that completes the line.
fn stage(before: mat4x4f, invocation: u32, span: u32) -> mat4x4f {
    let points = pass_on(before, invocation, span / 4u);
    if span * 2u == SIZE {
        let twiddle = phasor(f32(invocation % LANES) / f32(SIZE));
        let low = rotate(points[2], twiddle);
        let high = times_i(rotate(points[3], twiddle));
        return mat4x4f(points[0] + low, points[1] + high, points[0] - low, points[1] - high);
    }
    let once = phasor(f32(invocation % span) / f32(4u * span));
    let twice = complex_product(once, once);
    let thrice = complex_product(twice, once);
    return butterfly(mat4x4f(points[0], rotate(points[1], once), rotate(points[2], twice), rotate(points[3], thrice)));
}

// The whole workgroup must call this together.
fn inverse_fft(spectrum: mat4x4f, invocation: u32) -> mat4x4f {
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
