// Box-filters up to four mip levels at once. `mips.rs` appends `STEPS`, `IS_ODD`, `halve_even`, `store` and the levels' bindings.

@group(0) @binding(0) var source: texture_2d_array<f32>;

var<workgroup> tile: array<array<vec4f, 16>, 16>;

fn load(at: vec2u, layer: u32) -> vec4f {
    return textureLoad(source, min(at, textureDimensions(source) - 1u), layer, 0);
}

fn mean_of_four(at: vec2u, layer: u32) -> vec4f {
    return 0.25 * (load(2u * at, layer) + load(2u * at + vec2u(1, 0), layer)
        + load(2u * at + vec2u(0, 1), layer) + load(2u * at + vec2u(1, 1), layer));
}

// A texel of a halved odd side covers parts of three, each weighted by its overlap.
fn overlaps(at: u32, side: u32) -> vec3f {
    return select(vec3f(0.5, 0.5, 0.0), vec3f(vec3u(side / 2u - at, side / 2u, at + 1u)) / f32(side), side % 2u == 1u);
}

fn halve_source(at: vec2u, layer: u32) -> vec4f {
    if !IS_ODD {
        return halve_even(at, layer);
    }
    let size = textureDimensions(source);
    let inside = min(at, max(size / 2u, vec2u(1u)) - 1u);
    var sum = vec4f();
    for (var tap = 0u; tap < 9u; tap++) {
        let weight = overlaps(inside.x, size.x)[tap % 3u] * overlaps(inside.y, size.y)[tap / 3u];
        sum += weight * load(2u * inside + vec2u(tap % 3u, tap / 3u), layer);
    }
    return sum;
}

// The offset to a texel's neighbour once the source has been halved so often. A side that is down to one has none.
fn neighbour_after(halvings: u32) -> vec2u {
    return vec2u((textureDimensions(source) >> vec2u(halvings)) > vec2u(1u));
}

// Each result takes the place of its top left source, which no other invocation reads in this step.
fn halve_tile(step: u32, local: vec2u, group: vec3u) {
    if step > STEPS {
        return;
    }
    workgroupBarrier();
    let side = 32u >> step;
    if all(local < vec2u(side)) {
        let apart = 1u << (step - 2u);
        let at = local * apart * 2u;
        let next = at + apart * neighbour_after(step - 1u);
        let mean = 0.25 * (tile[at.y][at.x] + tile[at.y][next.x] + tile[next.y][at.x] + tile[next.y][next.x]);
        tile[at.y][at.x] = mean;
        store(step, group.xy * side + local, group.z, mean);
    }
}

@compute @workgroup_size(16, 16)
fn halve(@builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u) {
    let at = group.xy * 16u + local.xy;
    let mean = halve_source(at, group.z);
    store(1u, at, group.z, mean);
    tile[local.y][local.x] = mean;
    halve_tile(2u, local.xy, group);
    halve_tile(3u, local.xy, group);
    halve_tile(4u, local.xy, group);
}

const STEPS = 4u;
const IS_ODD = false;
@group(0) @binding(1) var level_1: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var level_2: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(3) var level_3: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(4) var level_4: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(5) var linear: sampler;
fn halve_even(at: vec2u, layer: u32) -> vec4f { return textureSampleLevel(source, linear, vec2f(2u * at + 1u) / vec2f(textureDimensions(source)), layer, 0.0); }

fn store(step: u32, at: vec2u, layer: u32, value: vec4f) {
    if step == 1u && all(at < textureDimensions(level_1)) { textureStore(level_1, at, layer, value); }
    if step == 2u && all(at < textureDimensions(level_2)) { textureStore(level_2, at, layer, value); }
    if step == 3u && all(at < textureDimensions(level_3)) { textureStore(level_3, at, layer, value); }
    if step == 4u && all(at < textureDimensions(level_4)) { textureStore(level_4, at, layer, value); }
}
