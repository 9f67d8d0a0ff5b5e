// Counts young spray into a grid.
import spume::particles::SPRAY;

const SIDE: u32 = node::SIDE;
// Spray is young for this many seconds, which is about one frame of a map.
const YOUTH = 0.3;
// Speeds are summed in steps of 1 over this, in m/s, and count for no more than this.
const SPEED_STEPS = 8.0;
const MAX_SPEED = 30.0;

// From 0 to 1 over the area.
fn uv_of(position: vec2f) -> vec2f {
    let uv = (position - input::center() - input::followed().xz) / input::size() + 0.5;
    return select(uv, fract(uv), input::repeats);
}

@compute @workgroup_size(64)
fn count_births(@builtin(global_invocation_id) id: vec3u) {
    let count = input::particles::count();
    for (var index = id.x; index < count; index += node::THREADS) {
        let particle = input::particles::particle(index);
        let uv = uv_of(particle.position.xz);
        if particle.tier == SPRAY && particle.age < YOUTH && all(uv >= vec2f()) && all(uv < vec2f(1.0)) {
            let cell = vec2u(uv * f32(SIDE));
            atomicAdd(&write::sums[2u * (cell.y * SIDE + cell.x)], 1u);
            atomicAdd(&write::sums[2u * (cell.y * SIDE + cell.x) + 1u], u32(SPEED_STEPS * clamp(particle.velocity.y, 0.0, MAX_SPEED)));
        }
    }
}

// The root of the births a second on a square metre, and their mean speed upwards.
@compute @workgroup_size(8, 8)
fn resolve_births(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < vec2u(SIDE)) {
        let count = f32(atomicLoad(&write::sums[2u * (id.y * SIDE + id.x)]));
        let speeds = f32(atomicLoad(&write::sums[2u * (id.y * SIDE + id.x) + 1u])) / SPEED_STEPS;
        let area = input::size().x * input::size().y / f32(SIDE * SIDE);
        textureStore(write::births, id.xy, vec4f(sqrt(count / (area * YOUTH)), speeds / max(count, 1.0), 0.0, 0.0));
    }
}

fn out_emission(p: Point) -> vec4f {
    let uv = uv_of(p.world.xz);
    return textureSampleLevel(read::births, engine::clamp_sampler, uv, 0.0) * f32(all(uv == saturate(uv)));
}
