// Where the texels of a node's textures lie on the water. docs/writing-nodes.md has an example.
//
// A domain is a `region` that stays put, a `tile` that repeats, or a `window` that follows something. Positions and
// sizes are X and Z in metres. Texel (0, 0) is the one at the least X and Z.

// It may gain members, so start from `region`, `tile` or `window`. A buffer can hold one.
struct Domain {
    // The least corner, in texels from the origin.
    corner: vec2f,
    // In metres.
    texel_size: vec2f,
    resolution: vec2i,
    // 1 for a tile, and otherwise 0.
    repeats: u32,
}

fn region(center: vec2f, size: vec2f, resolution: vec2i) -> Domain {
    let texel_size = size / vec2f(resolution);
    return Domain(center / texel_size - 0.5 * vec2f(resolution), texel_size, resolution, 0u);
}

// The scene's `tile_size`, if it is set, takes the place of `size`, so that everything repeats together.
fn tile(center: vec2f, size: vec2f, resolution: vec2i) -> Domain {
    var domain = region(center, select(size, vec2f(scene::tile_size()), scene::tile_size() > 0.0), resolution);
    domain.repeats = 1u;
    return domain;
}

// It moves in whole texels, so what it holds is never resampled and never crawls. `focus` is usually `engine::focus()`.
// With the scene's `tile_size` set, it is that tile, centred on the origin.
fn window(focus: vec2f, size: vec2f, resolution: vec2i) -> Domain {
    let is_tiled = scene::tile_size() > 0.0;
    var domain = tile(vec2f(), size, resolution);
    domain.corner = select(round(focus / domain.texel_size), vec2f(), is_tiled) - vec2f(resolution / 2);
    domain.repeats = u32(is_tiled);
    return domain;
}

// The point at a texel's centre, on still water, with the texel as its footprint.
fn texel_point(domain: Domain, texel: vec2i) -> Point {
    let footprint = max(domain.texel_size.x, domain.texel_size.y);
    return point_at((domain.corner + vec2f(texel) + 0.5) * domain.texel_size, footprint);
}

// Texture coordinates, which run from 0 to 1 across the domain, and on past it.
fn to_uv(domain: Domain, position: vec2f) -> vec2f {
    return (position / domain.texel_size - domain.corner) / vec2f(domain.resolution);
}

// The mip level whose texels are as wide as a footprint.
fn mip_level(domain: Domain, footprint: f32) -> f32 {
    return log2(max(footprint / max(domain.texel_size.x, domain.texel_size.y), 1.0));
}

// Falls from 1 to 0 between `start` and `end`, which count from 0 at the centre to 1 at the edge. On a tile it is 1.
fn edge_fade(domain: Domain, uv: vec2f, start: f32, end: f32) -> f32 {
    let from_center = abs(2.0 * uv - 1.0);
    return select(1.0 - smoothstep(start, end, max(from_center.x, from_center.y)), 1.0, domain.repeats != 0u);
}

// The texel that held the same water before a window moved. `contains` says whether there was one.
fn previous_texel(now: Domain, before: Domain, texel: vec2i) -> vec2i {
    return texel + vec2i(round(now.corner - before.corner));
}

// A tile contains every texel.
fn contains(domain: Domain, texel: vec2i) -> bool {
    return domain.repeats != 0u || all(vec2u(texel) < vec2u(domain.resolution));
}

// The texel to load for one that may lie outside: its repeat on a tile, and otherwise the nearest.
fn wrap_or_clamp(domain: Domain, texel: vec2i) -> vec2i {
    // Unsigned, since drivers disagree on the remainder of a negative number.
    let is_negative = texel < vec2i();
    let remainder = vec2i(vec2u(select(texel, -1 - texel, is_negative)) % vec2u(domain.resolution));
    let wrapped = select(remainder, domain.resolution - 1 - remainder, is_negative);
    return select(clamp(texel, vec2i(), domain.resolution - 1), wrapped, domain.repeats != 0u);
}

// The centre and the size, for an output with `is_outline`.
fn outline(domain: Domain) -> vec4f {
    let resolution = vec2f(domain.resolution);
    return vec4f(domain.corner + 0.5 * resolution, resolution) * domain.texel_size.xyxy;
}
