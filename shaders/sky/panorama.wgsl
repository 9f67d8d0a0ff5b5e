// A sky from a latitude-longitude image. What is far brighter than the rest is taken out and made the
// sun, so that the water glitters in it and does not reflect it twice.
//
// Both textures and `Lighting` hold the image as it was scaled to fit half floats. `exposure` undoes that.
import package::sky::atmosphere::{fog_opacity, fog_path};
import spume::math::{PI, TAU, heading, turning};
import spume::sky::Sun;

const SIZE = vec2u(512u, 256u);
// The sky proper is never this many times the image's mean.
const BRIGHTEST_SKY = 12.0;
// Fog has the colour of the horizon, blurred over this many radians.
const FOG_BLUR = 0.05;

struct Lighting {
    // Towards the sun, and as long as it is bright.
    towards: vec3f,
    irradiance: vec3f,
    ambient: vec3f,
}

fn add_lighting(a: Lighting, b: Lighting) -> Lighting {
    return Lighting(a.towards + b.towards, a.irradiance + b.irradiance, a.ambient + b.ambient);
}

// The middle of the image looks along +X.
fn direction_of(texel: vec2u) -> vec3f {
    let at = (vec2f(texel) + 0.5) / vec2f(SIZE);
    let rise = heading(90.0 - 180.0 * at.y);
    let bearing = rise.x * heading(360.0 * at.x - 180.0);
    return vec3f(bearing.x, rise.y, bearing.y);
}

fn source_at(texel: vec2u) -> vec3f {
    let lod = log2(max(f32(textureDimensions(read::panorama).x) / f32(SIZE.x), 1.0));
    return max(textureSampleLevel(read::panorama, engine::clamp_sampler, (vec2f(texel) + 0.5) / vec2f(SIZE), lod).rgb, vec3f());
}

fn without_sun(light: vec3f) -> vec3f {
    let mean = textureSampleLevel(read::panorama, engine::clamp_sampler, vec2f(0.5), f32(textureNumLevels(read::panorama))).rgb;
    return light * min(BRIGHTEST_SKY * (mean.r + mean.g + mean.b) / max(light.r + light.g + light.b, 1e-9), 1.0);
}

@compute @workgroup_size(8, 8)
fn dim_sun(@builtin(global_invocation_id) id: vec3u) {
    textureStore(write::dome, id.xy, vec4f(without_sun(source_at(id.xy)), 1.0));
}

var<workgroup> rows: array<Lighting, SIZE.y / 2u>;

// One invocation for each row above the horizon.
@compute @workgroup_size(SIZE.y / 2u)
fn gather_light(@builtin(local_invocation_index) row: u32) {
    var sum = Lighting();
    for (var column = 0u; column < SIZE.x; column++) {
        let direction = direction_of(vec2u(column, row));
        let solid_angle = length(direction.xz) * TAU * PI / f32(SIZE.x * SIZE.y);
        let light = source_at(vec2u(column, row));
        let sun = (light - without_sun(light)) * solid_angle;
        sum = add_lighting(sum, Lighting(sun.g * direction, sun, without_sun(light) * direction.y * solid_angle / PI));
    }
    rows[row] = sum;
    workgroupBarrier();
    if row == 0u {
        for (var other = 1u; other < SIZE.y / 2u; other++) {
            sum = add_lighting(sum, rows[other]);
        }
        write::lighting = sum;
    }
}

fn exposure() -> f32 {
    return input::image_intensity() * file::panorama::scale();
}

fn tint() -> vec3f {
    return exposure() * input::sky_color().rgb;
}

fn sun() -> Sun {
    let towards = normalize(read::lighting.towards + vec3f(0.0, 1e-12, 0.0));
    let turned = turning(input::image_rotation()) * towards.xz;
    let strength = exposure() * input::sun_intensity();
    return Sun(vec3f(turned.x, towards.y, turned.y), strength * input::sun_color().rgb * read::lighting.irradiance);
}

fn sample_panorama(map: texture_2d<f32>, direction: vec3f, blur: f32) -> vec3f {
    let size = vec2f(textureDimensions(map));
    let lod = log2(max(blur * size.x / TAU, 1.0));
    let across = (atan2(direction.z, direction.x + 1e-20) - radians(input::image_rotation())) / TAU + 0.5;
    // Whatever the image has under its horizon is kept out of the blur.
    let margin = min(0.5 * exp2(ceil(lod)) / size.y, 0.25);
    let down = clamp(acos(clamp(direction.y, -1.0, 1.0)) / PI, margin, 0.5 - margin);
    return textureSampleLevel(map, engine::repeat_sampler, vec2f(across, down), lod).rgb;
}

fn clear_radiance(direction: vec3f, blur: f32) -> vec3f {
    if blur < TAU / f32(SIZE.x) {
        return tint() * without_sun(sample_panorama(read::panorama, direction, blur));
    }
    return tint() * sample_panorama(read::dome, direction, blur);
}

fn ambient() -> vec3f {
    return tint() * read::lighting.ambient * input::ambient();
}

fn fog(direction: vec3f, metres: f32) -> vec4f {
    let opacity = fog_opacity(metres, input::visibility_km());
    return vec4f(clear_radiance(direction * vec3f(1.0, 0.0, 1.0), FOG_BLUR), opacity);
}

fn radiance(direction: vec3f, blur: f32) -> vec3f {
    let low = fog(direction, fog_path(direction));
    return mix(clear_radiance(direction, blur), low.rgb, low.a);
}
