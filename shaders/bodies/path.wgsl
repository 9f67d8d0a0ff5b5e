// The Path node: travels along straight lines between points, with the corners rounded.
import package::scene::clock::position_now;

const COUNT = input::points::count;
// How many places on the path are averaged to round a corner. More makes the turn smoother.
const TAPS = 32;
// With no rounding the taps give no direction, so this much of the leg's own is always added.
const LEG_WEIGHT = 1e-4;

struct OnPath {
    position: vec3f,
    tangent: vec3f,
}

fn legs() -> u32 {
    return select(max(COUNT, 1u) - 1u, COUNT, input::closed());
}

fn leg(index: u32) -> vec3f {
    return input::points::at((index + 1u) % max(COUNT, 1u)) - input::points::at(index);
}

// An open path carries straight on past its ends.
fn along(metres: f32, whole: f32) -> OnPath {
    var left = select(metres, metres - whole * floor(metres / whole), input::closed());
    var found = OnPath(input::points::at(0u), vec3f(1.0, 0.0, 0.0));
    var is_first = true;
    for (var index = 0u; index < legs(); index++) {
        let span = length(leg(index));
        if span > 0.0 && (left >= 0.0 || is_first) {
            found = OnPath(input::points::at(index) + leg(index) * left / span, leg(index) / span);
            is_first = false;
        }
        left -= span;
    }
    return found;
}

var<workgroup> places: array<vec3f, TAPS>;

// From -1 to 1.
fn offset_of(tap: u32) -> f32 {
    return (2.0 * f32(tap) + 1.0) / TAPS - 1.0;
}

@compute @workgroup_size(TAPS)
fn travel(@builtin(local_invocation_index) own: u32) {
    var whole = 1e-9;
    for (var index = 0u; index < legs(); index++) {
        whole += length(leg(index));
    }
    let open = clamp(position_now(vec3f(input::start()), vec3f(input::speed())).x, 0.0, whole);
    let metres = select(open, input::start() + whole * cycle(input::speed() / whole), input::closed());
    places[own] = along(metres + offset_of(own) * input::rounding(), whole).position;
    workgroupBarrier();
    if own != 0u {
        return;
    }
    // The mean over a stretch of the path leaves straight lines as they are.
    var place = vec3f();
    let middle = along(metres, whole);
    var tangent = middle.tangent * LEG_WEIGHT;
    for (var tap = 0u; tap < TAPS; tap++) {
        place += places[tap] / TAPS;
        tangent += offset_of(tap) * (places[tap] - middle.position);
    }
    tangent *= select(1.0, -1.0, input::speed() < 0.0);
    let heading = atan2(tangent.z, tangent.x + 1e-20);
    let pitch = atan2(tangent.y, length(tangent.xz) + 1e-20);
    // The columns are the node's two outputs.
    write::pose = mat2x3f(place, degrees(vec3f(heading, pitch, 0.0)));
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(read::pose[0], read::pose[1]);
}
