// Heightmap: turns a file's values into world heights, and reads them back with mips.

import package::storage::filtering::trilinear;
import spume::math::{ease, finite_or, turning};

// The slots of `extremes`. The least is kept inverted, so that both start from 0 and are found by `atomicMax`.
const LEAST = 0u;
const GREATEST = 1u;
// Files mark holes with values beyond this too.
const MAX_VALUE = 1e30;

// Bits that sort as the floats do.
fn ordered(value: f32) -> u32 {
    let bits = bitcast<u32>(value);
    return bits ^ select(0x80000000u, 0xffffffffu, bits >= 0x80000000u);
}

fn from_ordered(bits: u32) -> f32 {
    return bitcast<f32>(bits ^ select(0xffffffffu, 0x80000000u, bits >= 0x80000000u));
}

fn raise_extreme(which: u32, bits: u32) {
    if bits > atomicLoad(&write::extremes[which]) {
        atomicMax(&write::extremes[which], bits);
    }
}

// A survey's numbers are turned into metres first. Other files have a scale of 1 and no offset.
fn height_of(value: f32) -> f32 {
    let calibrated = value * file::source::scale() + file::source::offset();
    return input::low() + calibrated * (input::high() - input::low());
}

// Holes are filled before filtering, or they would drag their neighbours down.
@compute @workgroup_size(16, 16)
fn convert_heights(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(read::source)) {
        return;
    }
    let value = finite_or(textureLoad(read::source, id.xy, 0).x, input::no_data());
    var height = input::outside();
    if value != input::no_data() && abs(value) < MAX_VALUE {
        height = height_of(value);
        raise_extreme(LEAST, ~ordered(value));
        raise_extreme(GREATEST, ordered(value));
    }
    textureStore(write::heights, id.xy, vec4f(height));
}

@compute @workgroup_size(1)
fn report_range() {
    let greatest_bits = atomicLoad(&write::extremes[GREATEST]);
    let greatest = from_ordered(greatest_bits);
    let least = from_ordered(~atomicLoad(&write::extremes[LEAST]));
    // A width of 0 hides the report.
    let size = vec2f(textureDimensions(read::source)) * f32(greatest_bits != 0u && node::HAS_FILE == 1);
    write::summary = array(size.x, size.y, least, greatest, height_of(least), height_of(greatest));
}

fn out_height(p: Point) -> f32 {
    if node::HAS_FILE == 0 {
        return input::outside();
    }
    // From -0.5 to 0.5 across the map.
    var local = turning(-input::rotation()) * (p.world.xz - input::center()) / input::size();
    local.y = select(local.y, -local.y, input::flip_z());
    let texels_per_metre = vec2f(textureDimensions(read::heights)) / input::size();
    let footprint_texels = p.footprint * max(texels_per_metre.x, texels_per_metre.y);
    let height = trilinear(read::heights, local + 0.5, footprint_texels, false, p.is_shaded).x;
    let beyond = max(abs(local.x), abs(local.y)) - 0.5;
    return select(mix(height, input::outside(), ease(0.0, input::edge_fade(), beyond)), height, beyond <= 0.0);
}
