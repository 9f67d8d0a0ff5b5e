// Diffusion on a tile. It is dispatched indirectly, and read from a coarse mip, so that a player must do both.

const TEXELS = 32;
const TILE_METRES = 16.0;

fn dye_at(texel: vec2i) -> f32 {
    return textureLoad(read::dye, (texel + TEXELS) % TEXELS, 0).x;
}

@compute @workgroup_size(1)
fn count_groups() {
    write::groups[0] = u32(TEXELS / 8);
    write::groups[1] = u32(TEXELS / 8);
    write::groups[2] = 1u;
}

@compute @workgroup_size(8, 8)
fn diffuse(@builtin(global_invocation_id) id: vec3u) {
    let at = vec2i(id.xy);
    let neighbours = dye_at(at + vec2i(1, 0)) + dye_at(at - vec2i(1, 0)) + dye_at(at + vec2i(0, 1)) + dye_at(at - vec2i(0, 1));
    let offset = vec2f(at) - vec2f(2.0 + 8.0 * seconds(), 4.0);
    let poured = 0.1 * exp(-0.5 * dot(offset, offset));
    textureStore(write::dye, at, vec4f(dye_at(at) + input::spread() * (neighbours - 4.0 * dye_at(at)) + poured));
}

@compute @workgroup_size(8, 8)
fn show(@builtin(global_invocation_id) id: vec3u) {
    textureStore(write::shown, id.xy, vec4f(dye_at(vec2i(id.xy))));
}

fn out_amount(p: Point) -> f32 {
    return textureSampleLevel(read::shown, engine::repeat_sampler, p.rest / TILE_METRES, 1.0).x;
}
