// Linear (Airy) waves over a level bed: ω² = g k tanh(kh). ω is in rad/s, k in rad/m and the depth h in metres.

import spume::math::GRAVITY;

// Past this kh, tanh is 1 to the last bit, and some drivers' tanh would overflow.
const DEEP_KH = 10.0;

fn tanh_kh(k: f32, depth: f32) -> f32 {
    return tanh(min(k * depth, DEEP_KH));
}

fn angular_frequency(k: f32, depth: f32) -> f32 {
    return sqrt(GRAVITY * k * tanh_kh(k, depth));
}

// Fenton and McKee's (1990) approximation, which is within 1.7%, and one step of Newton's method.
fn wave_number(omega: f32, depth: f32) -> f32 {
    let deep = omega * omega / GRAVITY;
    let k = deep * pow(tanh(min(pow(deep * depth, 0.75), DEEP_KH)), -2.0 / 3.0);
    let t = tanh_kh(k, depth);
    return k - (k * t - deep) / (t + min(k * depth, DEEP_KH) * (1.0 - t * t));
}

// In m/s.
fn group_speed(omega: f32, k: f32, depth: f32) -> f32 {
    let twice = 2.0 * min(k * depth, DEEP_KH);
    return 0.5 * omega / k * (1.0 + twice / sinh(twice));
}
