// Bakes a solid of billows that tiles along all three axes, and reads it. `foam_heap.wgsl` carves churn out of it.
//
// It is an array of slices. A texel holds the gradient for each cell, and then the value.
import spume::math::{hash_cell, pcg, unit_float};

const SIZE: u32 = node::SOLID_SIZE;
// The cells along a side. Each holds one ball.
const SOLID_CELLS = 6;
// The most that a ball's squared radius, in cells, is less than the greatest. More makes their sizes less equal.
const UNEVENNESS = 0.3;
// The mean and the deviation of the power distance to the nearest ball, in cells².
const MEAN_POWER = 0.44;
const POWER_DEVIATION = 0.197;

// The value is the least power distance, negated and scaled to a mean of 0 and a deviation of 1: round tops, and sharp creases.
@compute @workgroup_size(4, 4, 4)
fn pack_solid(@builtin(global_invocation_id) id: vec3u) {
    let at = (vec3f(id) + vec3f(0.5, 0.5, 0.0)) * f32(SOLID_CELLS) / f32(SIZE);
    var nearest = vec4f(0.0, 0.0, 0.0, 4.0);
    for (var index = 0; index < 27; index++) {
        let cell = vec3i(at) + vec3i(index % 3, index / 3 % 3, index / 9) - 1;
        let wrapped = (cell + SOLID_CELLS) % SOLID_CELLS;
        let bits = hash_cell(wrapped.xy, 977u * u32(wrapped.z));
        let way = vec3f(cell) + vec3f(vec3u(bits, bits >> 10u, bits >> 20u) & vec3u(1023u)) / 1024.0 - at;
        let power = dot(way, way) + UNEVENNESS * unit_float(pcg(bits));
        if power < nearest.w {
            nearest = vec4f(way, power);
        }
    }
    textureStore(write::foam_solid, id.xy, id.z, vec4f(2.0 * nearest.xyz, MEAN_POWER - nearest.w) / POWER_DEVIATION);
}

// `at` is in repeats.
fn solid_at(at: vec3f) -> vec4f {
    let within = fract(at);
    let slice = within.z * f32(SIZE);
    let below = textureSampleLevel(read::foam_solid, engine::repeat_sampler, within.xy, u32(slice) % SIZE, 0.0);
    let above = textureSampleLevel(read::foam_solid, engine::repeat_sampler, within.xy, (u32(slice) + 1u) % SIZE, 0.0);
    return mix(below, above, fract(slice));
}
