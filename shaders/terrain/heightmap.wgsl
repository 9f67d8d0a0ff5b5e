import package::storage::filtering::trilinear;
import spume::math::{ease, finite_or, turning};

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
fn convert(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(read::source)) {
        return;
    }
    let value = finite_or(textureLoad(read::source, id.xy, 0).x, input::no_data());
    var height = input::outside();
    if value != input::no_data() && abs(value) < 1e30 {
        height = height_of(value);
        raise_extreme(0u, ~ordered(value));
        raise_extreme(1u, ordered(value));
    }
    textureStore(write::heights, id.xy, vec4f(height));
}

@compute @workgroup_size(1)
fn sum_up() {
    let highest = atomicLoad(&write::extremes[1]);
    let values = vec2f(from_ordered(~atomicLoad(&write::extremes[0])), from_ordered(highest));
    let heights = vec2f(height_of(values.x), height_of(values.y));
    let size = vec2f(textureDimensions(read::source)) * f32(highest != 0u && node::HAS_FILE == 1);
    write::summary = array(size.x, size.y, values.x, values.y, heights.x, heights.y);
}

fn out_height(p: Point) -> f32 {
    if node::HAS_FILE == 0 {
        return input::outside();
    }
    var at = turning(-input::rotation()) * (p.world.xz - input::center()) / input::size();
    at.y = select(at.y, -at.y, input::flip_z());
    let density = vec2f(textureDimensions(read::heights)) / input::size();
    let height = trilinear(read::heights, at + 0.5, p.footprint * max(density.x, density.y), false).x;
    let beyond = max(abs(at.x), abs(at.y)) - 0.5;
    return select(mix(height, input::outside(), ease(0.0, input::edge_fade(), beyond)), height, beyond <= 0.0);
}
