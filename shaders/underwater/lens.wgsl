// Which pixels are under water. The texture `lens` holds how deep each part of the lens lies, in metres, with its outer
// texels on the picture's edges. It is negative where the lens is dry. `waterline.wgsl` works it out.

// The meniscus: half its width on the lens in metres, and the share of the light that it lets through in its middle.
const MENISCUS_WIDTH = 0.004;
const MENISCUS_LIGHT = 0.3;

// `screen` runs from 0 to 1 from the top left.
fn lens_depth(screen: vec2f) -> f32 {
    let size = vec2f(textureDimensions(read::lens));
    return textureSampleLevel(read::lens, engine::clamp_sampler, (screen * (size - 1.0) + 0.5) / size, 0.0).x;
}

// For a pixel of the viewport.
fn is_under_water(pixel: vec2u) -> bool {
    return lens_depth((vec2f(pixel) + 0.5) / vec2f(engine::viewport())) > 0.0;
}

// For a pixel of the viewport: 1 on the waterline, and 0 beyond the meniscus.
fn waterline(pixel: vec2u) -> f32 {
    return 1.0 - smoothstep(0.0, MENISCUS_WIDTH, abs(lens_depth((vec2f(pixel) + 0.5) / vec2f(engine::viewport()))));
}

// Multiplies a pixel of the viewport. Water climbs the glass, and its curved edge bends the light away.
fn meniscus(pixel: vec2u) -> f32 {
    return mix(1.0, MENISCUS_LIGHT, waterline(pixel));
}
