// What pushes on the water at each texel: a pressure in metres of water, an impact, and a damping.
import package::bodies::shapes::{NO_HIT, first_touch, reach_of, to_local, velocity_at};
import package::interaction::window::{SIZE, SPONGE, current_window, into_sponge, last_tick, side};
import package::waves::above::water_above;
import spume::bodies::PLANE;
import spume::domain::texel_point;
import spume::math::{GRAVITY, TICK_SECONDS, finite_or_zero};

// Ripples die away in water shallower than this, in metres.
const SHOAL = 0.3;
// How deep the pointer presses, as a share of its radius.
const POINTER_DEPTH = 0.4;

// The water that bodies displace over a place, and the fastest that one of them is sinking.
fn displaced_by_bodies(p: Point) -> vec2f {
    var is_near = false;
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        is_near |= body.shape != PLANE && distance(p.world.xz, body.position.xz) < reach_of(body);
    }
    if !is_near {
        return vec2f();
    }
    let found = water_above(p);
    let surface = p.world + vec3f(0.0, found.water.displacement.y, 0.0);
    var pressed = vec2f();
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        let reach = reach_of(body);
        if body.shape == PLANE || distance(p.world.xz, body.position.xz) >= reach {
            continue;
        }
        let middle = to_local(body, vec3f(surface.x, body.position.y, surface.z));
        let up = vec3f(0.0, 1.0, 0.0) * body.turn;
        let from_below = first_touch(index, body, middle - reach * up, up, 0.0, 2.0 * reach);
        let from_above = first_touch(index, body, middle + reach * up, -up, 0.0, 2.0 * reach);
        let bottom = body.position.y - reach + from_below;
        let top = body.position.y + reach - from_above;
        if max(from_below, from_above) < NO_HIT && bottom < surface.y {
            // A sunken body is felt less, the deeper it lies for its size.
            let felt = (min(top, surface.y) - bottom) * exp(-2.0 * max(surface.y - top, 0.0) / reach);
            pressed = max(pressed, vec2f(felt, -velocity_at(body, surface).y));
        }
    }
    if pressed.y > 0.0 {
        pressed.y += input::waves::velocity(found.at_rest).y;
    }
    return pressed;
}

// The share of a ripple that is left after a tick.
fn surviving(texel: vec2i, p: Point) -> f32 {
    let out = into_sponge((vec2f(texel) + 0.5) / f32(SIZE));
    // A stronger sponge would itself reflect the long waves.
    let sponge = 0.85 * sqrt(GRAVITY / (SPONGE * side())) * out;
    let depth = scene::sea_level() - input::bed(p);
    var level = 0.0;
    if wired::waves && wired::bed && depth < 3.0 {
        level = input::waves::surface(p).displacement.y;
    }
    let shallow = 1.0 - saturate((depth + level) / SHOAL);
    return select(0.0, exp(-(sponge + 20.0 * shallow * shallow + max(input::damping(p), 0.0)) * TICK_SECONDS), shallow < 1.0);
}

@compute @workgroup_size(8, 8)
fn press(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let p = texel_point(current_window(), texel);
    let bodies = displaced_by_bodies(p);
    let pointer = engine::pointer();
    let stirred = POINTER_DEPTH * pointer.z * (1.0 - smoothstep(0.0, 1.0, distance(p.rest, pointer.xy) / max(pointer.z, 1e-6)));
    let pressure = clamp(input::body_strength(p) * bodies.x + input::pressure(p) + stirred, -100.0, 100.0);
    // An impact counts once: in the tick at which a body first covers the texel.
    let is_covered = bodies.x > 0.0;
    let is_new = is_covered && last_tick(read::pressed, texel).w == 0.0;
    let impact = f32(is_new) * saturate(bodies.y / max(input::full_speed(p), 1e-3));
    textureStore(write::pressed, texel, finite_or_zero(vec4f(pressure, impact, surviving(texel, p), f32(is_covered))));
}

// Blurred, since an edge that is sharper than a texel would ring.
fn pressure_at(texel: vec2i) -> f32 {
    var sum = 0.0;
    for (var tap = 0; tap < 25; tap++) {
        let offset = vec2i(tap % 5, tap / 5) - 2;
        let weights = select(select(vec2f(1.0), vec2f(4.0), abs(offset) == vec2i(1)), vec2f(6.0), offset == vec2i());
        sum += weights.x * weights.y * textureLoad(read::pressed, (texel + offset) & vec2i(SIZE - 1), 0).x;
    }
    return sum / 256.0;
}
