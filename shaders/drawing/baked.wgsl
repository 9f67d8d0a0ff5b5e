// What both materials give to a bake: the sky, the sun, and the points at which their patterns are drawn.
import spume::math::heading;

const PATTERN: u32 = node::BAKED_SIZE;
// About half a texel of the baked sky, in radians.
const SKY_BLUR = 0.003;

// A texel of a pattern that spans `metres`.
fn pattern_point(texel: vec2u, metres: f32) -> Point {
    var p = point_at((vec2f(texel) + 0.5) / f32(PATTERN) * metres, metres / f32(PATTERN));
    // With no frame, patterns repeat at their own size and not with the scene's tile.
    p.frame = mat2x2f();
    return p;
}

// By latitude and longitude, with +X in the middle and +Z to its right. The sun's disc is left out.
@compute @workgroup_size(8, 8)
fn bake_sky(@builtin(global_invocation_id) id: vec3u) {
    let at = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(write::baked_sky));
    let rise = heading(abs(90.0 - 180.0 * at.y));
    let bearing = rise.x * heading(360.0 * at.x - 180.0);
    let direction = vec3f(bearing.x, rise.y, bearing.y);
    textureStore(write::baked_sky, id.xy, vec4f(input::sky::radiance(direction, SKY_BLUR), 1.0));
}

// In the order that the manifest's `figures` names them.
fn write_figures(foam_repeat: f32) {
    let sun = input::sky::sun();
    write::baked_figures = array(
        foam_repeat,
        sun.direction.x, sun.direction.y, sun.direction.z,
        sun.irradiance.r, sun.irradiance.g, sun.irradiance.b,
    );
}
