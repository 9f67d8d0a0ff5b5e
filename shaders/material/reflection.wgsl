// What the water reflects, other than the sun.
import package::drawing::sight::{picture_size, sight_through};
import package::material::foam_passes::foam_seen;
import package::material::land::clearance;
import package::material::light::{Light, daylight, sky_reflection};
import package::material::solids::glimpse;
import package::material::survey::{facing, slope_variance, water_seen};

// The mesh is smooth, so it shows as much of the backs of ripples as of their fronts. From low down, real ones
// hide their backs. The mean slope that is left is near variance / (grazing angle + 0.8 deviation).
fn as_seen(n: vec3f, eye: vec3f, slope_variance: f32) -> vec3f {
    let along = 0.25 * max(slope_variance, 1e-6);
    let front = facing(n, eye);
    return normalize(front + along / (dot(front, eye) + 0.8 * sqrt(along)) * vec3f(eye.x, 0.0, eye.z));
}

// A rough surface hides the lowest of what it reflects, so the ray is lifted. It is not a unit vector.
fn mirror_ray(n: vec3f, eye: vec3f, slope_variance: f32) -> vec3f {
    let mirrored = reflect(-eye, n);
    return vec3f(mirrored.x, abs(mirrored.y) + 0.5 * sqrt(slope_variance), mirrored.z);
}

// The sky in the water, or a body or the land where that is in the way.
fn reflection(p: Point, n: vec3f, eye: vec3f, slope_variance: f32, light: Light) -> vec4f {
    let sky = sky_reflection(n, eye, slope_variance);
    let ray = mirror_ray(n, eye, slope_variance);
    let solid = glimpse(p.world, normalize(ray), 200.0, light);
    if solid.a < 200.0 {
        return vec4f(sky.a * solid.rgb, sky.a);
    }
    // Tracing the land is costly, and a faint reflection would not show it.
    var clear = 1.0;
    if sky.a > 0.03 {
        clear = mix(1.0, clearance(p.world, ray, p.footprint), smoothstep(0.03, 0.05, sky.a));
    }
    if clear >= 1.0 {
        return sky;
    }
    let land = 0.5 * (input::land_color(p).rgb + input::rock_color(p).rgb) * daylight(light);
    return vec4f(mix(0.6 * sky.a * land, sky.rgb, clear), sky.a);
}

@compute @workgroup_size(8, 8)
fn reflect_sky(@builtin(global_invocation_id) id: vec3u) {
    let sight = sight_through(id.xy);
    if all(id.xy < picture_size()) && !sight.is_sky {
        let water = water_seen(id.xy, sight);
        let n = as_seen(water.normal, -sight.direction, water.shown);
        let seen = reflection(water.point, n, -sight.direction, slope_variance(water, foam_seen(id.xy).bubbles), read::light);
        textureStore(write::reflected, id.xy, min(seen, vec4f(6e4)));
    }
}
