// The incoming waves with the ripples on top. Ripples are fixed to the world, as the bodies are.
import package::interaction::window::{current_window, into_sponge};
import spume::domain::{mip_level, outline, to_uv};
import spume::waves::{Statistics, Surface};

// Layer 0 is the height, its slopes and the foam. Layer 1 is the velocity.
fn ripples_at(place: vec2f, footprint: f32, layer: u32) -> vec4f {
    let at = to_uv(current_window(), place);
    let weight = 1.0 - smoothstep(0.3, 1.0, into_sponge(at));
    if weight == 0.0 {
        return vec4f();
    }
    return weight * textureSampleLevel(read::shown, engine::repeat_sampler, at, layer, mip_level(current_window(), footprint));
}

fn out_waves_surface(p: Point) -> Surface {
    var water = input::waves::surface(p);
    let ripples = ripples_at(p.rest + water.displacement.xz, p.footprint, 0u);
    water.displacement.y += ripples.x;
    water.along_x.y += dot(ripples.yz, water.along_x.xz + vec2f(1.0, 0.0));
    water.along_z.y += dot(ripples.yz, water.along_z.xz + vec2f(0.0, 1.0));
    return water;
}

fn out_waves_velocity(p: Point) -> vec3f {
    return input::waves::velocity(p) + ripples_at(p.rest + input::waves::surface(p).displacement.xz, p.footprint, 1u).xyz;
}

fn out_waves_statistics(p: Point) -> Statistics {
    return input::waves::statistics(p);
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

fn out_foam(p: Point) -> f32 {
    return ripples_at(p.world.xz, p.footprint, 0u).w;
}

fn out_height(p: Point) -> f32 {
    return ripples_at(p.world.xz, p.footprint, 0u).x;
}

fn out_normal(p: Point) -> vec3f {
    let rise = ripples_at(p.world.xz, p.footprint, 0u).yz;
    return normalize(vec3f(-rise.x, 1.0, -rise.y));
}

fn out_velocity(p: Point) -> vec2f {
    return ripples_at(p.world.xz, p.footprint, 1u).xz;
}

fn out_area(p: Point) -> vec4f {
    return outline(current_window());
}
