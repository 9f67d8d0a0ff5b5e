// The Kelvin waves, by the method of stationary phase.
//
// In deep water, what a source sent out τ seconds ago from r metres away has the phase gτ²/4r, and the wavenumber gτ²/4r²
// (Cauchy and Poisson). Along a straight track that phase is stationary at two places, which give the transverse and the
// diverging waves: for a point x astern and y aside, they lie (3x ± √(x² - 8y²)) / 2 back. The two meet at 19.47°.
//
// Each point of a track solves that for its own course and speed, and keeps the waves that left between its neighbours. So
// the waves bunch inside a turn, and run on after a vessel has stopped. Their heights are shaped by eye.
import package::wake::bow::froude_number;
import package::wake::chart::{Front, Hull, KELVIN_TREE, Pattern, TrackPoint, next_point, point_of, starboard};
import spume::math::{GRAVITY, PI, ease, ramp};

// The slope of the waves beside the hull, before the cusp adds to it.
const STEEPNESS = 0.21;
// They build up between these Froude numbers, U / √(gL).
const FROUDE_NUMBERS = vec2f(0.03, 0.36);
// The bow and the stern each make a pattern, from this many hull lengths either side of the middle. The stern's is a
// trough, and this much as strong.
const SOURCE_OFFSET = 0.45;
const STERN_STRENGTH = -0.65;
// It lasts this share as long. More costs more, since both are worked out wherever they overlap.
const STERN_LIFE = 0.35;
// A pattern starts between these many hull lengths aft of its source. The bow wave stands in for it before that.
const ONSET = vec2f(0.15, 0.9);
// The transverse waves are this much as steep as those at the cusp.
const TRANSVERSE_SHARE = 0.4;
// The diverging waves that run nearly abeam are this many times as steep. More makes the arms more feathery.
const FEATHER_GAIN = 2.0;
// The sine of the angle between the track and the way that the waves at the cusp travel: 1/√3.
const CUSP_SINE = 0.577;
// A hull makes little of waves whose wavenumber is under this over its length, which is what narrows a fast wake.
const LONGEST = 2.8;
// Nor any whose group speed is over this many √(gL).
const MAX_GROUP_SPEED = 0.55;
// Nor of those past this over its beam, or this many times the transverse wavenumber if that is more. More adds finer feathers.
const SHORTEST = 13.0;
const SHORTEST_AT_LOW_SPEED = 3.0;
// Those of this many times that wavenumber have under 1% of their height left, and are skipped.
const CUT_OFF = 2.2;
// They have spread to half their energy this many hull lengths from where they left.
const SPREADING = 1.4;
// They last for this many √(L/g), and lose this many e-foldings of their height in that time.
const LIFE = 90.0;
const DAMPING = 0.7;
// With more vessels under way than this they die sooner, in proportion. Where wakes overlap, each costs as much as it would alone.
const CROWD = 3.0;
// The cusp is no wider than this, in 1 - 8y²/x², and the waves reach this many of its widths outside the wedge.
const MAX_CUSP_WIDTH = 0.3;
const CUSP_REACH = 2.5;
// What that adds to the circle that a point's waves lie in.
const CUSP_MARGIN = 1.3;
// Waves fade between these products of their wavenumber and the footprint. Later keeps finer waves, and shimmers more.
const FILTER_PHASES = vec2f(0.6, 2.4);

struct KelvinWaves {
    // In metres.
    height: f32,
    slope: vec2f,
    // In m/s.
    velocity: vec3f,
    // The sum of each wave's height times its wavenumber. A crest breaks where this is great.
    sharpness: f32,
}

fn scaled(waves: KelvinWaves, gain: f32) -> KelvinWaves {
    return KelvinWaves(gain * waves.height, gain * waves.slope, gain * waves.velocity, gain * waves.sharpness);
}

fn natural_seconds(hull: Hull) -> f32 {
    return sqrt(hull.length / GRAVITY);
}

fn kelvin_seconds(hull: Hull, under_way: f32) -> f32 {
    return LIFE * natural_seconds(hull) * CROWD / max(under_way, CROWD);
}

fn max_group_speed(hull: Hull) -> f32 {
    return MAX_GROUP_SPEED * GRAVITY * natural_seconds(hull);
}

// The waves of one moment lie on a circle, whose diameter runs half-way to the vessel.
fn front_of(point: TrackPoint, seconds: f32) -> Front {
    let hull = point.hull;
    let speed = length(hull.velocity);
    let slack = SOURCE_OFFSET * hull.length + speed * max(point.older - point.age, point.age - point.younger);
    return Front(
        hull.position + 0.25 * hull.velocity * point.age,
        0.25 * speed * point.age - slack,
        0.25 * CUSP_MARGIN * speed * point.older + slack,
        max_group_speed(hull) * point.older + slack,
        seconds,
    );
}

fn pattern_of(point: TrackPoint, seconds: f32) -> Pattern {
    let hull = point.hull;
    let speed = max(length(hull.velocity), 1e-3);
    let froude = froude_number(hull);
    var pattern: Pattern;
    pattern.course = hull.velocity / speed;
    pattern.speed = speed;
    pattern.max_group_speed = max_group_speed(hull);
    pattern.shortest_wavenumber = max(SHORTEST / hull.beam, SHORTEST_AT_LOW_SPEED * GRAVITY / (speed * speed));
    pattern.steepness = STEEPNESS * hull.way * ease(FROUDE_NUMBERS.x, FROUDE_NUMBERS.y, froude);
    // All of a fast wake runs nearly abeam.
    pattern.feather_gain = mix(1.0, FEATHER_GAIN, ease(1.2, 0.4, froude));
    pattern.stern_strength = STERN_STRENGTH * ease(STERN_LIFE, 0.5 * STERN_LIFE, point.age / seconds);
    return pattern;
}

fn kelvin_box(point: TrackPoint) -> vec4f {
    let front = point.front;
    let position = point.hull.position;
    return vec4f(max(front.center - front.outer, position - front.range), min(front.center + front.outer, position + front.range));
}

fn is_in_front(point: TrackPoint, position: vec2f) -> bool {
    let radius = distance(position, point.front.center);
    return radius > point.front.inner && radius < point.front.outer && distance(position, point.hull.position) < point.front.range;
}

// The `branch` of each train of waves, which is the sign of a square root.
const TRANSVERSE = 1.0;
const DIVERGING = -1.0;

// How far back along the track a train of waves set out, in metres.
fn distance_back(astern: f32, root: f32, branch: f32) -> f32 {
    return 0.5 * (3.0 * astern + branch * root);
}

// Whether a train set out between a point's neighbours. For most points in a front, neither train did.
fn has_train(point: TrackPoint, astern: f32, root: f32, branch: f32) -> bool {
    let back = distance_back(astern, root, branch);
    return back > point.pattern.speed * point.younger && back < point.pattern.speed * point.older;
}

// A hat function, so that neighbours' shares sum to 1.
fn share_of(point: TrackPoint, age: f32) -> f32 {
    return select(ramp(point.older, point.age, age) * f32(age < point.older), ramp(point.younger, point.age, age), age < point.age);
}

// The footprint along a unit vector.
fn footprint_along(p: Point, direction: vec2f) -> f32 {
    let elongation = 1.0 + length(p.stretch);
    let cosine = dot(p.stretch, direction) / max(length(p.stretch), 1e-9);
    return p.footprint * sqrt(mix(1.0 / (elongation * elongation), elongation * elongation, cosine * cosine));
}

// A place, as seen from where a bow or a stern would be by now had it kept its course.
struct Source {
    // x and y, in metres.
    astern: f32,
    aside: f32,
    // 1 - 8y²/x², and √(x² - 8y²), which is 0 outside the wedge.
    inside: f32,
    root: f32,
    strength: f32,
}

// The waves that left a source `age` seconds ago, and have come `travel`.
struct Ray {
    age: f32,
    travel: vec2f,
    // 1 - 8y²/x², which is negative outside the wedge, and the width of the cusp in the same measure.
    inside: f32,
    cusp_width: f32,
}

fn steepness_of(point: TrackPoint, ray: Ray, wavenumber: f32) -> f32 {
    let hull = point.hull;
    let pattern = point.pattern;
    let range = length(ray.travel);
    let long = wavenumber * hull.length / LONGEST;
    let short = wavenumber / pattern.shortest_wavenumber;
    let spectrum = long * long / (1.0 + long * long) * ease(1.0, 0.7, range / (ray.age * pattern.max_group_speed));
    let sine = abs(dot(ray.travel, starboard(pattern.course))) / range;
    let obliquity = mix(TRANSVERSE_SHARE, 1.0, ease(0.0, CUSP_SINE, sine)) * mix(1.0, pattern.feather_gain, ease(CUSP_SINE, 0.9, sine));
    // Stationary phase makes the height infinite on the cusp. The Airy function that holds there is about this high and wide.
    let cusp = inverseSqrt(sqrt(max(ray.inside, 0.0) + ray.cusp_width)) * ease(-CUSP_REACH * ray.cusp_width, 0.0, ray.inside);
    let spent = ray.age / point.front.seconds;
    let decay = inverseSqrt(1.0 + range / (SPREADING * hull.length)) * exp(-DAMPING * spent - short * short) * ease(1.0, 0.5, spent);
    return pattern.steepness * spectrum * obliquity * cusp * decay;
}

// Adds one train of waves.
fn with_train(sum: KelvinWaves, point: TrackPoint, p: Point, source: Source, branch: f32) -> KelvinWaves {
    let speed = point.pattern.speed;
    let course = point.pattern.course;
    if !has_train(point, source.astern, source.root, branch) {
        return sum;
    }
    let back = distance_back(source.astern, source.root, branch);
    let age = back / speed;
    let travel = (back - source.astern) * course + source.aside * starboard(course) + 1e-4;
    let range = length(travel);
    let direction = travel / range;
    let frequency = 0.5 * GRAVITY * age / range;
    let wavenumber = frequency * frequency / GRAVITY;
    let shown = ease(FILTER_PHASES.y, FILTER_PHASES.x, wavenumber * footprint_along(p, direction));
    if shown <= 0.0 || wavenumber > CUT_OFF * point.pattern.shortest_wavenumber {
        return sum;
    }
    let cusp_width = min(pow(GRAVITY * source.astern / (speed * speed), -2.0 / 3.0), MAX_CUSP_WIDTH);
    let ray = Ray(age, travel, source.inside, cusp_width);
    let steepness = steepness_of(point, ray, wavenumber) * share_of(point, age) * shown * source.strength;
    let phase = wavenumber * range + 0.25 * PI * (branch - 1.0);
    let wave = steepness * vec2f(cos(phase), sin(phase));
    return KelvinWaves(
        sum.height + wave.x / wavenumber,
        sum.slope + wave.y * direction,
        sum.velocity + frequency / wavenumber * vec3f(wave.x * direction.x, -wave.y, wave.x * direction.y),
        sum.sharpness + wave.x,
    );
}

// Adds the waves of a point's bow, and then those of its stern.
fn with_waves_of(sum: KelvinWaves, point: TrackPoint, p: Point, position: vec2f) -> KelvinWaves {
    var waves = sum;
    let hull = point.hull;
    let speed = point.pattern.speed;
    let course = point.pattern.course;
    let offset = position - hull.position;
    let aside = dot(offset, starboard(course));
    let of_stern = point.pattern.stern_strength;
    for (var end = 0u; end < select(2u, 1u, of_stern == 0.0); end++) {
        let astern = speed * point.age + select(-SOURCE_OFFSET, SOURCE_OFFSET, end == 0u) * hull.length - dot(offset, course);
        let inside = 1.0 - 8.0 * aside * aside / max(astern * astern, 1e-12);
        let root = astern * sqrt(max(inside, 0.0));
        let has_either = has_train(point, astern, root, TRANSVERSE) || has_train(point, astern, root, DIVERGING);
        if astern <= ONSET.x * hull.length || inside <= -CUSP_REACH * MAX_CUSP_WIDTH || !has_either {
            continue;
        }
        let strength = select(of_stern, 1.0, end == 0u) * ease(ONSET.x, ONSET.y, astern / hull.length);
        let source = Source(astern, aside, inside, root, strength);
        for (var train = 0u; train < 2u; train++) {
            waves = with_train(waves, point, p, source, select(DIVERGING, TRANSVERSE, train == 0u));
        }
    }
    return waves;
}

// Adds a vessel's waves of up to `max_age` seconds.
fn with_kelvin_waves(sum: KelvinWaves, slot: u32, p: Point, position: vec2f, max_age: f32) -> KelvinWaves {
    var waves = sum;
    let end = read::chart.tracks[slot].kelvin_points;
    for (var index = 0u; index < end; index++) {
        index = next_point(slot, KELVIN_TREE, position.xyxy, index, end);
        if index >= end || point_of(slot, index).younger > max_age {
            break;
        }
        if is_in_front(point_of(slot, index), position) {
            waves = with_waves_of(waves, point_of(slot, index), p, position);
        }
    }
    return waves;
}
