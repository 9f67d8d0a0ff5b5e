// Packs numbers into 32-bit words, for a buffer or an `r32uint` texture. Such textures are all alike, so they can share
// memory, and a pass can change one in place.

// The greatest half float.
const HALF_MAX = 65504.0;

// What is out of range is clamped, since packing it would give any value at all.
fn pack_halves(values: vec4f) -> vec2u {
    let bounded = clamp(values, vec4f(-HALF_MAX), vec4f(HALF_MAX));
    return vec2u(pack2x16float(bounded.xy), pack2x16float(bounded.zw));
}

fn unpack_halves(first: u32, second: u32) -> vec4f {
    return vec4f(unpack2x16float(first), unpack2x16float(second));
}

fn field_starts(bits: vec4u) -> vec4u {
    return vec4u(0u, bits.x, bits.x + bits.y, bits.x + bits.y + bits.z);
}

// Four numbers from 0 to 1, each in its own count of bits. Those add up to at most 32.
fn pack_shares(shares: vec4f, bits: vec4u) -> u32 {
    let fields = vec4u(saturate(shares) * vec4f((vec4u(1u) << bits) - 1u) + 0.5) << field_starts(bits);
    return fields.x | fields.y | fields.z | fields.w;
}

fn unpack_shares(word: u32, bits: vec4u) -> vec4f {
    let greatest = (vec4u(1u) << bits) - 1u;
    return vec4f((vec4u(word) >> field_starts(bits)) & greatest) / vec4f(greatest);
}
