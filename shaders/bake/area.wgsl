// The texels of a bake. Each stands for the water of its own square.

// For a scene with no tile, in metres.
const DEFAULT_SIZE = 64.0;

// The centre and the size, along X and Z.
fn area() -> vec4f {
    let tile = select(DEFAULT_SIZE, scene::tile_size(), scene::tile_size() > 0.0);
    return vec4f(input::center, select(vec2f(tile), input::size, all(input::size > vec2f())));
}

fn texel_point(texel: vec2u) -> Point {
    let size = area().zw;
    let uv = (vec2f(texel) + 0.5) / input::resolution;
    var p = point_at(input::center + (uv - 0.5) * size, max(size.x, size.y) / input::resolution);
    p.is_seen = false;
    return p;
}

fn is_texel(id: vec3u) -> bool {
    return all(id.xy < vec2u(input::resolution));
}
