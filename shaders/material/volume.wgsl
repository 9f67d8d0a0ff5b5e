// Spreads a liquid's particles into a grid of densities, which fits itself round them. 1 is liquid at rest.
import spume::math::PI;

const SIZE = vec3i(node::VOLUME_SIDE, node::VOLUME_LAYERS, node::VOLUME_SIDE);
const FIXED = 65536.0;

struct Volume {
    // The workgroups that cover the particles.
    groups: vec3u,
    cell: f32,
    corner: vec3f,
    // How far a particle is spread, in metres.
    reach: f32,
    // The part of the grid that is used.
    extent: vec3f,
}

var<workgroup> lows: array<vec3f, 256>;
var<workgroup> highs: array<vec3f, 256>;

@compute @workgroup_size(256)
fn fit_volume(@builtin(local_invocation_index) invocation: u32) {
    var low = vec3f(1e30);
    var high = vec3f(-1e30);
    for (var index = invocation; index < input::liquid::count(); index += 256u) {
        low = min(low, input::liquid::particle(index).position);
        high = max(high, input::liquid::particle(index).position);
    }
    lows[invocation] = low;
    highs[invocation] = high;
    workgroupBarrier();
    if invocation != 0u {
        return;
    }
    for (var other = 1u; other < 256u; other++) {
        low = min(low, lows[other]);
        high = max(high, highs[other]);
    }
    // The cell grows in steps and the corner keeps to it, so that the surface does not shimmer.
    let radius = input::liquid::radius();
    let wanted = max(high - low, vec3f()) / vec3f(SIZE - 12) / radius;
    let cell = radius * exp2(ceil(4.0 * log2(max(max(wanted.x, wanted.y), max(wanted.z, 1.1)))) / 4.0);
    let corner = (floor(low / cell) - 5.0) * cell;
    let groups = vec3u((input::liquid::count() + 63u) / 64u, 1u, 1u);
    write::volume = Volume(groups, cell, corner, max(3.6 * radius, 2.0 * cell), max(high + 4.0 * cell - corner, vec3f()));
}

fn index_of(cell: vec3i) -> i32 {
    return (cell.y * SIZE.z + cell.z) * SIZE.x + cell.x;
}

// By the poly6 kernel (Müller et al. 2003).
@compute @workgroup_size(64)
fn spread_liquid(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::liquid::count() {
        return;
    }
    let volume = read::volume;
    let at = (input::liquid::particle(id.x).position - volume.corner) / volume.cell - 0.5;
    let reach = volume.reach / volume.cell;
    let peak = FIXED * pow(2.0 * input::liquid::radius() / volume.reach, 3.0) * 315.0 / (64.0 * PI);
    let first = max(vec3i(ceil(at - reach)), vec3i());
    let sides = min(vec3i(floor(at + reach)), SIZE - 1) - first + 1;
    for (var tap = 0; tap < min(sides.x * sides.y * sides.z, 512); tap++) {
        let cell = first + vec3i(tap % sides.x, tap / sides.x % sides.y, tap / (sides.x * sides.y));
        let apart = (vec3f(cell) - at) / reach;
        let weight = 1.0 - dot(apart, apart);
        if weight > 0.0 {
            atomicAdd(&write::liquid_sums[index_of(cell)], u32(peak * weight * weight * weight));
        }
    }
}

@compute @workgroup_size(8, 8)
fn publish_liquid(@builtin(global_invocation_id) id: vec3u) {
    let index = index_of(vec3i(id.xzy));
    let sum = atomicLoad(&write::liquid_sums[index]);
    if sum != 0u {
        atomicStore(&write::liquid_sums[index], 0u);
    }
    textureStore(write::density, id.xy, id.z, vec4f(0.5 * f32(sum) / FIXED));
}

fn density_at(place: vec3f) -> f32 {
    let at = (place - read::volume.corner) / read::volume.cell;
    let layer = clamp(at.y - 0.5, 0.0, f32(SIZE.y) - 1.001);
    let below = textureSampleLevel(read::density, engine::clamp_sampler, at.xz / vec2f(SIZE.xz), i32(layer), 0.0).x;
    let above = textureSampleLevel(read::density, engine::clamp_sampler, at.xz / vec2f(SIZE.xz), i32(layer) + 1, 0.0).x;
    return 2.0 * mix(below, above, fract(layer));
}
