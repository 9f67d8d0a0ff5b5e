// Writes an output's columns over a region, four to a layer.

import package::packing::HALF_MAX;

struct Region {
    center: vec2f,
    size: vec2f,
}

@compute @workgroup_size(8, 8)
fn map(@builtin(global_invocation_id) id: vec3u) {
    let texels = textureDimensions(write::map);
    if any(id.xy >= texels) {
        return;
    }
    let region = read::arguments;
    let texel_size = region.size / vec2f(texels);
    let rest = region.center - 0.5 * region.size + (vec2f(id.xy) + 0.5) * texel_size;
    var row = probe::row(point_at(rest, max(texel_size.x, texel_size.y)));
    for (var first = 0u; first < input::columns; first += 4u) {
        let wanted = first + vec4u(0u, 1u, 2u, 3u);
        let at = min(wanted, vec4u(input::columns - 1u));
        let four = select(vec4f(0.0), vec4f(row[at.x], row[at.y], row[at.z], row[at.w]), wanted == at);
        textureStore(write::map, id.xy, first / 4u, clamp(four, vec4f(-HALF_MAX), vec4f(HALF_MAX)));
    }
}
