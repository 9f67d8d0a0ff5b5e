// What both kinds of source share.
import spume::math::{finite_or_zero, ramp};

// Trapped air counts from the first of these up to the second, in m/s.
const AIR = vec2f(3.0, 12.0);

// The particles a second from trapped air and from a crest, when each is at its fullest.
fn rates_at(place: vec3f, speed: f32) -> vec2f {
    var p = point_at(place.xz, 0.0);
    p.world = place;
    let speeds = vec2f(input::min_speed(p), max(input::full_speed(p), input::min_speed(p)));
    let energy = ramp(speeds.x * speeds.x, speeds.y * speeds.y, speed * speed);
    let rates = input::amount(p) * saturate(input::emission_mask(p)) * energy * vec2f(input::trapped_air(p), input::wave_crests(p));
    return max(finite_or_zero(rates.xyxy).xy, vec2f()) * f32(input::enabled());
}
