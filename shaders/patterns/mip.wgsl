// Picks mip levels by hand, since compute shaders have no derivatives.

// The mip level at which a texture's texels match a footprint, when it spans `metres`.
fn level_for(texels: vec2u, metres: vec2f, footprint: f32) -> f32 {
    let density = vec2f(texels) / metres;
    return log2(max(footprint * max(density.x, density.y), 1.0));
}
