// Tears the summed sheets and mist into veils that lie along the wind and travel with it.
//
// Puffs with patterns of their own would average into a smooth ball where they overlap. So the pattern is fixed in the air,
// and is read once a pixel, at about the puffs' mean range. That range changes whenever a puff is born, so the pattern is read
// on the two nearest of a set of spheres round the eye, each twice as large as the last, and cross-faded.
import package::spray::patterns::patterns_at;
import spume::camera::{camera, ray_through};
import spume::math::turning;

// There are three patterns: broad veils, the shreds in them, and the streamers that stand in for both when seen from above.
// They repeat over this many metres across the wind, on a sphere of 1 m. That goes as the root of its radius, so that near
// mist has fine wisps and far mist large ones.
const REPEATS = vec3f(7.0, 3.2, 6.0);
// How steeply each climbs downwind, and how far it veers, as tangents. They differ, so that they cross and end each other.
const CLIMBS = vec3f(0.12, 0.26, 0.1);
const VEERS = vec3f(-0.08, 0.12, 0.0);
// They are this many times wider than they are thick, and are rolled about the wind by this many degrees. That keeps them
// streaks for an eye that looks along the wind, and would otherwise see round billows.
const FLATNESS = vec3f(4.5, 4.0, 3.0);
const ROLLS = vec3f(10.0, 27.0, 90.0);
// How far the veils bend the other two, in repeats of those. More curls them.
const CURL = 0.09;
// Gusts repeat as `REPEATS` says. They are blurred by the first share of that, and push the patterns by the second for each unit
// of their own. Without them, veils are ruled lines when seen from the side.
const GUST_REPEAT = 8.0;
const GUST_BLUR = 0.02;
const GUST_PUSH = 0.035;
// The streamers take over between these sines of the view's slope. The other two would cross into a mottle.
const ABOVE_START = 0.15;
const ABOVE_FULL = 0.5;
// A wind of this speed, in m/s, draws them out in full. In still air they are round, and climb at 45°.
const FULL_WIND = 4.0;
// They rise at this speed in m/s, besides what the wind gives them, and keep up with this share of the wind.
const RISE_SPEED = 0.5;
const WIND_SHARE = 0.7;
// The share of the depth that each takes from its gaps and adds to its strands, for each unit of the pattern. Much more
// saturates, and looks like cloud.
const CONTRAST = vec3f(3.3, 2.8, 4.0);
// That is halved in spray of this optical depth, so that the heart of a splash stays whole.
const SOLID_DEPTH = 4.0;

// One of the patterns, less its mean. `position` is along the wind, up and across it, in metres.
fn fibres(which: u32, position: vec3f, speed: f32, range: f32, bend: vec2f) -> f32 {
    let repeat = REPEATS[which] * sqrt(range);
    let width = 2.0 * camera().reach.y * range / f32(engine::viewport().y);
    let blown = saturate(speed / FULL_WIND);
    let climb = mix(1.0, CLIMBS[which], blown);
    let flatness = mix(1.0, FLATNESS[which], blown);
    let to_section = mat3x2f(-VEERS[which], -climb, 0.0, 1.0, 1.0, 0.0);
    let to_pattern = mat2x2f(1.0 / repeat, 0.0, 0.0, flatness / repeat) * turning(-ROLLS[which]) * to_section;
    let rates = to_pattern * vec3f(WIND_SHARE * speed, RISE_SPEED, 0.0);
    let uv = to_pattern * position - vec2f(cycle(rates.x), cycle(rates.y)) + bend;
    return patterns_at(uv, flatness * width / repeat).fibres - 0.5;
}

// How far a gust has pushed the patterns up and across the wind, in metres.
fn gust(position: vec3f, speed: f32, range: f32) -> f32 {
    let repeat = GUST_REPEAT * sqrt(range);
    let uv = vec2f(position.x, position.y - position.z) / repeat - vec2f(cycle(WIND_SHARE * speed / repeat), 0.0);
    return GUST_PUSH * repeat * (patterns_at(uv, GUST_BLUR).fibres - 0.5);
}

// What multiplies the puffs' optical `depth` at a pixel. Its mean is 1. `octave` is the log2 of their range in metres.
fn veil_gain(pixel: vec2u, depth: f32, octave: f32) -> f32 {
    let view = camera();
    let direction = normalize(ray_through(view, (vec2f(pixel) + 0.5) / vec2f(engine::viewport())));
    let wind = input::waves::wind();
    let along = select(vec2f(1.0, 0.0), normalize(wind), length(wind) > 1e-3);
    let fade = smoothstep(0.0, 1.0, fract(octave));
    let weights = normalize(vec2f(1.0 - fade, fade));
    var pattern = vec3f();
    for (var sphere = 0u; sphere < 2u; sphere++) {
        let range = exp2(floor(octave) + f32(sphere));
        let world = view.eye + range * direction;
        var position = vec3f(dot(world.xz, along), world.y, dot(world.xz, vec2f(-along.y, along.x)));
        position += gust(position, length(wind), range) * vec3f(0.0, 1.0, 1.0);
        let veils = fibres(0u, position, length(wind), range, vec2f());
        let bend = vec2f(0.0, CURL * veils);
        let finer = vec2f(fibres(1u, position, length(wind), range, bend), fibres(2u, position, length(wind), range, bend));
        pattern += weights[sphere] * vec3f(veils, finer);
    }
    let above = smoothstep(ABOVE_START, ABOVE_FULL, abs(direction.y));
    let shown = vec3f(1.0 - above, 1.0 - above, above) / (1.0 + depth / SOLID_DEPTH);
    let gains = 1.0 + shown * clamp(CONTRAST * pattern, vec3f(-1.0), vec3f(1.0));
    return gains.x * gains.y * gains.z;
}
