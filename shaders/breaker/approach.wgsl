// How the breakers come in: their phase, heading and height at each texel. None of it moves with time.
import package::breaker::capture::{captured, offset_of, texel_at, texel_size, texel_width};
import package::patterns::gradients::{STILL, gradient_noise};
import package::patterns::lattice::Lattice;
import spume::math::{GRAVITY, heading, pcg};

// Crests are timed as on a plain beach of this slope. The true depth would tear them apart.
const SLOPE = 0.03;
// They are never slower than this far out on that beach, in metres.
const SLOWEST_AT = 5.0;
// How fast a crest that comes in at an angle runs along the shore, in m/s.
const PEEL_SPEED = 22.0;
// The length of shore over which height and timing vary, in metres.
const STRETCH = 38.0;

fn period() -> f32 {
    return 1.0 / loop_frequency(1.0 / input::period());
}

// At the speed √(g d), and on up the beach at the last speed.
fn seconds_to_shore(distance: f32) -> f32 {
    let slowest = sqrt(GRAVITY * SLOPE * SLOWEST_AT);
    return 2.0 * sqrt((max(distance, 0.0) + SLOWEST_AT) / (GRAVITY * SLOPE)) + min(distance, 0.0) / slowest;
}

// Distance and depth. Waves feel only the broad shape of a far shore, so the blur grows with distance.
fn smoothed_shore(offset: vec2f) -> vec2f {
    let radius = 1.5 * texel_width() + 2.0 + 0.25 * min(abs(captured(read::shoreline, offset).x), 200.0);
    var sum = vec3f();
    for (var index = 0; index < 49; index++) {
        let tap = (vec2f(vec2i(index % 7, index / 7)) - 3.0) / 3.0;
        sum += exp(-2.5 * dot(tap, tap)) * vec3f(captured(read::shoreline, offset + radius * tap).xy, 1.0);
    }
    return sum.xy / sum.z;
}

// The phase in turns, the distance, the depth, and a noise for the height.
@compute @workgroup_size(8, 8)
fn time_crests(@builtin(global_invocation_id) id: vec3u) {
    let offset = offset_of(vec2i(id.xy));
    let shore = smoothed_shore(offset);
    let grid = Lattice((input::center() + offset) / STRETCH, vec4i());
    let seed = pcg(bitcast<u32>(input::seed()));
    let noise = input::variation() * vec2f(gradient_noise(grid, seed, STILL), gradient_noise(grid, seed + 1u, STILL));
    let seconds = seconds_to_shore(shore.x) - input::directionality() * dot(heading(input::direction()), offset) / PEEL_SPEED;
    textureStore(write::timing, id.xy, vec4f(seconds / period() + 0.5 * noise.x, shore, noise.y));
}

// The phase's gradient, and the share of the full height that reaches the texel.
@compute @workgroup_size(8, 8)
fn aim_crests(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let along_x = texel_at(read::timing, texel + vec2i(1, 0)) - texel_at(read::timing, texel - vec2i(1, 0));
    let along_z = texel_at(read::timing, texel + vec2i(0, 1)) - texel_at(read::timing, texel - vec2i(0, 1));
    let seaward = vec2f(along_x.y, along_z.y) / (2.0 * texel_size());
    let facing = smoothstep(-0.7, 0.6, -dot(seaward, heading(input::direction())));
    // Midway between two shores the crests would part, so they flatten there.
    let clear = smoothstep(0.2, 0.7, length(seaward));
    let share = mix(1.0, facing, input::directionality()) * clear * max(1.0 + 1.2 * texel_at(read::timing, texel).w, 0.0);
    textureStore(write::aim, id.xy, vec4f(vec2f(along_x.x, along_z.x) / (2.0 * texel_size()), share, 0.0));
}
