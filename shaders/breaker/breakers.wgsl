// The breaking waves at a point of still water.
import package::breaker::approach::period;
import package::breaker::capture::captured;
import package::breaker::profile::profile_at;
import spume::math::{GRAVITY, TAU, ease};
import spume::waves::Surface;

// A wave breaks when its height is this share of the depth (McCowan 1894).
const BREAKING = 0.78;
// How many waves there are from one set to the next. It is not whole, so no two sets are alike.
const SET = 5.3;
// What is left of a wave's height at the waterline, to run up the beach.
const SWASH = 0.28;

struct Breaker {
    height: f32,
    phase: f32,
    stage: f32,
    // The phase's gradient, in turns a metre. It points out to sea.
    crests: vec2f,
    depth: f32,
    // From 0 where breakers fade out to 1.
    presence: f32,
}

fn breaker_at(p: Point) -> Breaker {
    let offset = p.rest - input::center();
    let inside = 1.0 - smoothstep(vec2f(0.85), vec2f(1.0), abs(2.0 * offset / input::size()));
    if inside.x * inside.y == 0.0 {
        return Breaker();
    }
    let timing = captured(read::timing, offset);
    let aim = captured(read::aim, offset);
    let width = input::surf_width();
    let presence = inside.x * inside.y * (1.0 - ease(0.55 * width, width, timing.y)) * (1.0 - ease(0.1 * width, 0.2 * width, -timing.y));

    let group = cycle(1.0 / (SET * input::period())) + timing.x / SET + 0.3 * timing.w;
    let offshore = max(input::strength(p), 0.0) * aim.z * (1.0 + 0.4 * input::variation() * cos(TAU * group));
    // Green's law: as a wave slows, it grows.
    let depth = max(timing.z, 1e-3);
    let omega = TAU / period();
    let shoaled = offshore * max(1.0, sqrt(sqrt(GRAVITY / (4.0 * omega * omega * depth))));
    let height = min(shoaled, BREAKING * depth + SWASH * offshore);
    let stage = saturate(shoaled / (2.0 * BREAKING * depth));
    return Breaker(presence * height, fract(timing.x + cycle(1.0 / input::period())), stage, aim.xy, depth, presence * saturate(20.0 * offshore));
}

fn shape_of(wave: Breaker, p: Point, ahead: f32) -> vec3f {
    return profile_at(wave.phase + ahead, wave.stage, p.footprint * length(wave.crests));
}

// The displacement, and its change for each turn of phase.
fn motion_of(wave: Breaker, p: Point) -> mat2x3f {
    let step = max(0.5 * p.footprint * length(wave.crests), 0.006);
    let shape = shape_of(wave, p, 0.0);
    let change = (shape_of(wave, p, step) - shape_of(wave, p, -step)) / (2.0 * step);
    // A low wave must not throw its crest as far as a tall one of the same length.
    let crests = max(length(wave.crests), 1e-4);
    let forward = -wave.crests / crests * min(wave.presence / crests, 25.0 * wave.height);
    let scale = vec3f(forward.x, wave.height, forward.y);
    return mat2x3f(scale * shape.rgr, scale * change.rgr);
}

fn breaker_surface(p: Point) -> Surface {
    let wave = breaker_at(p);
    if wave.height == 0.0 {
        return Surface();
    }
    let motion = motion_of(wave, p);
    return Surface(motion[0], wave.crests.x * motion[1], wave.crests.y * motion[1]);
}

// The water under a long wave moves at η √(g/d).
fn breaker_velocity(p: Point) -> vec3f {
    let wave = breaker_at(p);
    let motion = motion_of(wave, p);
    let flow = -wave.crests / max(length(wave.crests), 1e-4) * motion[0].y * sqrt(GRAVITY / max(wave.depth + wave.height, 1e-3));
    return vec3f(flow.x, motion[1].y / period(), flow.y);
}
