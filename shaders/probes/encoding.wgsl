// From the light that is wired into a probe to the numbers that a screen is given.
import spume::math::{finite_or_zero, hash_cell, unit_float};

// Under one step of noise breaks up the bands in the sky.
const DITHER = 0.98 / 255.0;

// The pixel of the viewport under one of a step's, which has the size of an output.
fn drawn_pixel(at: vec2u) -> vec2u {
    return (2u * at + 1u) * engine::viewport() / (2u * engine::step_size().xy);
}

fn finite_color(at: vec2u) -> vec4f {
    return vec4f(finite_or_zero(probe::color(at)).rgb, 1.0);
}

// IEC 61966-2-1.
fn to_srgb(linear: vec3f) -> vec3f {
    let c = saturate(linear);
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, 12.92 * c, c <= vec3f(0.0031308));
}

fn for_screen(light: vec3f, at: vec2u) -> vec4f {
    let noise = unit_float(hash_cell(vec2i(at), 0u)) - 0.5;
    return vec4f(to_srgb(probe::display(light)) + DITHER * noise, 1.0);
}
