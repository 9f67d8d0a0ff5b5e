// The texels of a bake. Each stands for the water of its own square.

// For a scene with no tile, in metres.
const USUAL_SIZE = 64.0;

fn area() -> vec4f {
    let tile = select(USUAL_SIZE, scene::tile_size(), scene::tile_size() > 0.0);
    return vec4f(input::center, select(vec2f(tile), input::size, all(input::size > vec2f())));
}

fn texel_point(texel: vec2u) -> Point {
    let size = area().zw;
    var p = point_at(input::center + ((vec2f(texel) + 0.5) / input::resolution - 0.5) * size, max(size.x, size.y) / input::resolution);
    p.is_seen = false;
    return p;
}

fn is_texel(id: vec3u) -> bool {
    return all(id.xy < vec2u(input::resolution));
}
