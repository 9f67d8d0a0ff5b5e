// Splats a liquid's particles into a grid of densities, which fits itself round them. 1 is liquid at rest.
import spume::math::PI;

const SIZE = vec3i(node::VOLUME_SIDE, node::VOLUME_LAYERS, node::VOLUME_SIDE);
// The sum that stands for a density of 1.
const FIXED_ONE = 65536.0;
// The texture holds densities over this.
const DENSITY_SCALE = 2.0;
const FIT_WORKGROUP = 256u;
const SPLAT_WORKGROUP = 64u;
// Empty cells that leave room for the kernels: in all along an axis, before the first particle and after the last.
const SPARE_CELLS = 12;
const MARGIN_BEFORE = 5.0;
const MARGIN_AFTER = 4.0;
// The smallest cell, in particle radii, and the sizes that a cell can take to an octave.
const MIN_CELL = 1.1;
const CELL_STEPS = 4.0;
// A kernel's radius is at least this many particle radii, and this many cells. More gives a smoother, blobbier surface.
const KERNEL_RADII = 3.6;
const KERNEL_CELLS = 2.0;
// The most cells that one kernel covers.
const MAX_TAPS = 512;
// So many invocations share a kernel's cells. With one, a liquid of a few thousand particles leaves most of a GPU idle.
const SPLAT_LANES = 16;

struct Volume {
    // The workgroups that cover the particles.
    groups: vec3u,
    cell: f32,
    corner: vec3f,
    // How far a particle is spread, in metres.
    kernel_radius: f32,
    // The part of the grid that is used.
    extent: vec3f,
}

var<workgroup> lows: array<vec3f, FIT_WORKGROUP>;
var<workgroup> highs: array<vec3f, FIT_WORKGROUP>;

@compute @workgroup_size(FIT_WORKGROUP)
fn fit_volume(@builtin(local_invocation_index) invocation: u32) {
    var low = vec3f(1e30);
    var high = vec3f(-1e30);
    for (var index = invocation; index < input::liquid::count(); index += FIT_WORKGROUP) {
        low = min(low, input::liquid::particle(index).position);
        high = max(high, input::liquid::particle(index).position);
    }
    lows[invocation] = low;
    highs[invocation] = high;
    workgroupBarrier();
    if invocation != 0u {
        return;
    }
    for (var other = 1u; other < FIT_WORKGROUP; other++) {
        low = min(low, lows[other]);
        high = max(high, highs[other]);
    }
    // The cell grows in steps and the corner keeps to it, so that the surface does not shimmer.
    let radius = input::liquid::radius();
    let wanted = max(high - low, vec3f()) / vec3f(SIZE - SPARE_CELLS) / radius;
    let cell = radius * exp2(ceil(CELL_STEPS * log2(max(max(wanted.x, wanted.y), max(wanted.z, MIN_CELL)))) / CELL_STEPS);
    let corner = (floor(low / cell) - MARGIN_BEFORE) * cell;
    let groups = vec3u((input::liquid::count() + SPLAT_WORKGROUP - 1u) / SPLAT_WORKGROUP, SPLAT_LANES, 1u);
    let kernel_radius = max(KERNEL_RADII * radius, KERNEL_CELLS * cell);
    write::volume = Volume(groups, cell, corner, kernel_radius, max(high + MARGIN_AFTER * cell - corner, vec3f()));
}

fn index_of(cell: vec3i) -> i32 {
    return (cell.y * SIZE.z + cell.z) * SIZE.x + cell.x;
}

// By the poly6 kernel (Müller et al. 2003).
@compute @workgroup_size(SPLAT_WORKGROUP)
fn splat_liquid(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::liquid::count() {
        return;
    }
    let volume = read::volume;
    let at = (input::liquid::particle(id.x).position - volume.corner) / volume.cell - 0.5;
    let radius = volume.kernel_radius / volume.cell;
    let peak = FIXED_ONE * pow(2.0 * input::liquid::radius() / volume.kernel_radius, 3.0) * 315.0 / (64.0 * PI);
    let first = max(vec3i(ceil(at - radius)), vec3i());
    let sides = min(vec3i(floor(at + radius)), SIZE - 1) - first + 1;
    for (var tap = i32(id.y); tap < min(sides.x * sides.y * sides.z, MAX_TAPS); tap += SPLAT_LANES) {
        let cell = first + vec3i(tap % sides.x, tap / sides.x % sides.y, tap / (sides.x * sides.y));
        let apart = (vec3f(cell) - at) / radius;
        let weight = 1.0 - dot(apart, apart);
        if weight > 0.0 {
            atomicAdd(&write::liquid_sums[index_of(cell)], u32(peak * weight * weight * weight));
        }
    }
}

// Copies the sums to a texture that can be filtered, and leaves them empty for the next frame.
@compute @workgroup_size(8, 8)
fn resolve_liquid(@builtin(global_invocation_id) id: vec3u) {
    let index = index_of(vec3i(id.xzy));
    let sum = atomicLoad(&write::liquid_sums[index]);
    if sum != 0u {
        atomicStore(&write::liquid_sums[index], 0u);
    }
    textureStore(write::density, id.xy, id.z, vec4f(f32(sum) / DENSITY_SCALE / FIXED_ONE));
}

fn density_at(position: vec3f) -> f32 {
    let at = (position - read::volume.corner) / read::volume.cell;
    let layer = clamp(at.y - 0.5, 0.0, f32(SIZE.y) - 1.001);
    let below = textureSampleLevel(read::density, engine::clamp_sampler, at.xz / vec2f(SIZE.xz), i32(layer), 0.0).x;
    let above = textureSampleLevel(read::density, engine::clamp_sampler, at.xz / vec2f(SIZE.xz), i32(layer) + 1, 0.0).x;
    return DENSITY_SCALE * mix(below, above, fract(layer));
}
