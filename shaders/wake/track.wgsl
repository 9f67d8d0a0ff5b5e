// Ends a tick: works out how each vessel is going, and logs its track.
//
// An entry is made only where dead reckoning from the last one fails, so a straight run takes few and a turn takes many,
// and none is ever moved or thinned out.
import package::bodies::way::way_at;
import package::wake::chart::{Hull, POINTS, VESSELS};
import package::wake::fleet::{EMPTY, KNOWN, NEW, NONE, Vessel, seconds_after, tick_number};
import package::waves::above::water_above;
import spume::math::{GRAVITY, TICK_SECONDS, finite_or, finite_or_zero};

// The chart has two points more than the log: the hull's middle, and one ahead of its stem.
const MOST_ENTRIES = POINTS - 2u;
// An entry is made when dead reckoning is out by this many beams. Less follows turns more closely, and fills the log sooner.
const TRACK_TOLERANCE = 0.2;
// One is also made after this many hull lengths, or when the way changes by this much, or the wash by this share of
// itself and 1 m/s.
const MAX_SPACING = 2.0;
const WAY_TOLERANCE = 0.35;
const WASH_TOLERANCE = 0.25;
// In seconds: the least time between entries, and the most.
const MIN_INTERVAL = 0.1;
const MAX_INTERVAL = 20.0;
// A vessel gets its `lead_in` if it is under way within this many ticks of the start. One on a wire has no speed at first.
const LEAD_IN_TICKS = 3u;

// The velocity is smoothed over this many seconds, and changes by no more than this, in m/s². They hide a game's jitter.
const VELOCITY_SECONDS = 0.05;
const MAX_ACCELERATION = 100.0;
// The acceleration is a mean over this many seconds. Less makes the wash pulse as the hull surges.
const ACCELERATION_SECONDS = 1.0;
// A wake builds up and dies down over this many √(length / g).
const WAY_RAMP = 1.0;
// A hull's drag over its mass is this times speed² / length. Less makes accelerating count for more in the wash.
const DRAG = 0.12;

// The bow wave stands 2.2 (U²/g) tan α / (cos α (1 + U / √(gD))) high, for a draft D and a half-angle of entry α
// (Noblesse et al. 2008).
const NOBLESSE = 2.2;
// That is for thin bows, so it is held under this share of U²/2g, and eased towards this many beams.
const MAX_HEAD_SHARE = 1.0;
const MAX_BOW_HEIGHT = 0.28;
// Flare and the stem's own thickness make any bow at least this blunt, as tan α.
const MIN_ENTRY = 0.45;
// The bow feels waves down to this many beams.
const BOW_FOOTPRINT = 0.2;
// A slam dies away in this many seconds. More makes longer bursts of spray.
const SLAM_SECONDS = 0.25;

struct Entry {
    hull: Hull,
    tick: i32,
}

// `back` counts from 0 for the newest.
fn entry_index(slot: u32, newest: u32, back: u32) -> u32 {
    return slot * POINTS + (newest + POINTS - back) % POINTS;
}

// How far a wake has got towards `trail_length`, in metres. That of a slow vessel ages as if it made 1 m/s.
fn trail_run(hull: Hull, age: f32) -> f32 {
    return max(length(hull.velocity), 1.0) * age;
}

fn bow_height(hull: Hull, entry: f32, draft: f32) -> f32 {
    let speed = length(hull.velocity);
    let head = speed * speed / GRAVITY;
    let thin = NOBLESSE * head * entry * sqrt(1.0 + entry * entry) / (1.0 + speed * inverseSqrt(GRAVITY * draft));
    let height = min(thin, 0.5 * MAX_HEAD_SHARE * head);
    let most = MAX_BOW_HEIGHT * hull.beam;
    return input::bow_wave() * height * most / length(vec2f(height, most));
}

// How far the water stands over the foot of the stem, in metres.
fn plunge_of(slot: u32) -> f32 {
    let stem = read::waterlines[slot].middle + 0.5 * read::waterlines[slot].length * read::waterlines[slot].forward;
    var p = point_at(stem.xz, BOW_FOOTPRINT * read::waterlines[slot].beam);
    p.is_seen = false;
    return finite_or(scene::sea_level() + water_above(p).water.displacement.y - stem.y, 0.0);
}

// A vessel whose hull cuts the water, a tick on.
fn afloat(last: Vessel, slot: u32) -> Vessel {
    let is_new = last.stage == NEW;
    let measured = finite_or_zero(vec4f(read::waterlines[slot].velocity, 0.0, 0.0)).xy;
    let change = (measured - last.hull.velocity) * TICK_SECONDS / VELOCITY_SECONDS;
    let limited = change * min(1.0, MAX_ACCELERATION * TICK_SECONDS / max(length(change), 1e-9));
    var hull = last.hull;
    hull.position = read::waterlines[slot].middle.xz;
    hull.heading = normalize(read::waterlines[slot].forward.xz);
    hull.velocity = select(last.hull.velocity + limited, measured, is_new);
    hull.length = read::waterlines[slot].length;
    hull.beam = read::waterlines[slot].beam;
    hull.bow_height = bow_height(hull, max(read::waterlines[slot].entry, MIN_ENTRY), max(last.sounding.draft, 1e-3));

    var vessel = last;
    let speed = length(hull.velocity);
    vessel.lagging_speed = mix(last.lagging_speed, speed, select(TICK_SECONDS / ACCELERATION_SECONDS, 1.0, is_new));
    // Thrust is drag plus mass times acceleration. The wash is the steady speed that would take that thrust.
    let acceleration = (speed - vessel.lagging_speed) / ACCELERATION_SECONDS;
    hull.wash = input::propeller() * sqrt(max(speed * speed + acceleration * hull.length / DRAG, 0.0));
    vessel.hull = hull;

    vessel.bow.plunge = plunge_of(slot);
    let closing = select((vessel.bow.plunge - last.bow.plunge) / TICK_SECONDS, 0.0, last.hull.way == 0.0);
    vessel.bow.slam = max(closing, last.bow.slam * exp(-TICK_SECONDS / SLAM_SECONDS));
    return vessel;
}

// One that has gone, or has left the water, carries straight on while its wake dies down.
fn advanced(last: Vessel, slot: u32) -> Vessel {
    var vessel = last;
    var wanted = 0.0;
    if last.body != NONE && read::waterlines[slot].is_wet != 0u {
        vessel = afloat(last, slot);
        wanted = last.sounding.way;
    } else {
        vessel.hull.position += last.hull.velocity * TICK_SECONDS * f32(last.body != NONE || last.hull.way > 0.0);
        vessel.bow.slam = 0.0;
    }
    let speed = length(vessel.hull.velocity);
    let step = TICK_SECONDS / (WAY_RAMP * sqrt(max(vessel.hull.length, 1e-3) / GRAVITY));
    vessel.hull.way = min(clamp(wanted, last.hull.way - step, last.hull.way + step), way_at(speed));
    vessel.hull.odometer += speed * TICK_SECONDS * f32(vessel.hull.way > 0.0);
    vessel.logged_at = tick_number();
    vessel.stage = KNOWN;
    return vessel;
}

fn is_entry_due(hull: Hull, last: Entry) -> bool {
    let since = seconds_after(last.tick);
    let has_strayed = distance(hull.position, last.hull.position + since * last.hull.velocity) > TRACK_TOLERANCE * hull.beam;
    // The end of a ramp is logged more closely, so that it is not drawn out over the next leg.
    let has_changed = abs(hull.way - last.hull.way) > WAY_TOLERANCE * select(1.0, 0.1, hull.way == 1.0)
        || abs(hull.wash - last.hull.wash) > WASH_TOLERANCE * (1.0 + last.hull.wash);
    let is_far = hull.odometer - last.hull.odometer > MAX_SPACING * hull.length || since > MAX_INTERVAL;
    return hull.way > 0.0 && since > MIN_INTERVAL && (has_strayed || has_changed || is_far);
}

fn logged(last: Vessel, slot: u32, entry: Entry) -> Vessel {
    var vessel = last;
    vessel.newest = (last.newest + 1u) % POINTS;
    vessel.entries = min(last.entries + 1u, MOST_ENTRIES);
    write::log[entry_index(slot, vessel.newest, 0u)] = entry;
    return vessel;
}

// Logs the straight run that would have brought a vessel here.
fn led_in(arrived: Vessel, slot: u32) -> Vessel {
    var vessel = arrived;
    vessel.hull.way = arrived.sounding.way;
    let speed = max(length(vessel.hull.velocity), 1e-3);
    let seconds = min(input::lead_in(), input::trail_length() / max(speed, 1.0));
    let count = clamp(u32(seconds / min(MAX_SPACING * vessel.hull.length / speed, MAX_INTERVAL)) + 1u, 2u, MOST_ENTRIES / 2u);
    for (var index = 0u; index <= count; index++) {
        let ticks = i32(seconds * f32(count - index) / f32(count) / TICK_SECONDS);
        var hull = vessel.hull;
        hull.position -= hull.velocity * f32(ticks) * TICK_SECONDS;
        hull.odometer -= speed * f32(ticks) * TICK_SECONDS;
        hull.way *= f32(index > 0u);
        vessel = logged(vessel, slot, Entry(hull, tick_number() - ticks));
    }
    return vessel;
}

// Forgets the oldest entry once the one after it has faded too, and the vessel once nothing is left of its wake.
fn trimmed(last: Vessel, slot: u32) -> Vessel {
    var vessel = last;
    let next = write::log[entry_index(slot, last.newest, max(last.entries, 2u) - 2u)];
    if last.entries >= 2u && trail_run(next.hull, seconds_after(next.tick)) > input::trail_length() {
        vessel.entries--;
    }
    if vessel.entries < 2u && vessel.hull.way == 0.0 {
        vessel.stage = EMPTY;
    }
    return vessel;
}

@compute @workgroup_size(VESSELS)
fn log_tracks(@builtin(local_invocation_index) slot: u32) {
    let last = write::fleet[slot];
    if last.stage == EMPTY {
        return;
    }
    var vessel = advanced(last, slot);
    let is_starting = last.hull.way == 0.0 && vessel.hull.way > 0.0;
    if is_starting && input::lead_in() > 0.0 && last.ticks_run <= LEAD_IN_TICKS {
        vessel = led_in(vessel, slot);
    } else if is_starting {
        var start = vessel.hull;
        start.way = 0.0;
        vessel = logged(vessel, slot, Entry(start, tick_number()));
    } else if vessel.entries > 0u {
        let has_stopped = last.hull.way > 0.0 && vessel.hull.way == 0.0;
        if has_stopped || is_entry_due(vessel.hull, write::log[entry_index(slot, vessel.newest, 0u)]) {
            vessel = logged(vessel, slot, Entry(vessel.hull, tick_number()));
        }
    }
    write::fleet[slot] = trimmed(vessel, slot);
}
