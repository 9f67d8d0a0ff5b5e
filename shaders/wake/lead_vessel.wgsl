// Lead Vessel: picks the body that windows should follow, and gives a steady measure of it.
import package::bodies::way::{MAX_SPEED, WAY_SPEEDS};
import spume::bodies::{Body, PLANE};
import spume::math::{TICK_SECONDS, finite_or_zero};

// With no bodies, in metres.
const USUAL_LENGTH = 5.0;
// A body at rest counts as this many metres further off than it is.
const RESTING_HANDICAP = 2000.0;
// The one that has the lead counts as only this share as far off, so that two which are alike do not take it in turns.
const KEEPING_SHARE = 0.7;
// It still counts as moving this many seconds after it has stopped, while its ripples and its spray die down.
const LINGERING_SECONDS = 5.0;
// The length is kept while that of the lead lies between these shares of it.
const STEADY_SHARES = vec2f(0.5, 1.25);
// The speed is a mean over this many seconds.
const SPEED_SECONDS = 2.0;

struct Lead {
    center: vec2f,
    // It is 0 at the start.
    length: f32,
    speed: f32,
    // How much longer it counts as moving, in seconds.
    lingering: f32,
}

fn length_of(body: Body) -> f32 {
    return 2.0 * max(body.half_size.x, body.half_size.z);
}

fn is_moving(body: Body) -> bool {
    return length(body.velocity) > WAY_SPEEDS.y;
}

// Indices shift in a game, so the last lead is known by where it was.
fn had_lead(body: Body, last: Lead) -> bool {
    return last.length > 0.0 && distance(body.position.xz - body.velocity.xz * TICK_SECONDS, last.center) < 0.25 * length_of(body);
}

// The least wins.
fn remoteness(body: Body, last: Lead) -> f32 {
    let is_active = is_moving(body) || (had_lead(body, last) && last.lingering > 0.0);
    let metres = distance(body.position.xz, engine::focus()) + length_of(body);
    return metres * select(1.0, KEEPING_SHARE, had_lead(body, last)) + select(RESTING_HANDICAP, 0.0, is_active);
}

fn led_by(body: Body, last: Lead) -> Lead {
    let is_alike = length_of(body) >= STEADY_SHARES.x * last.length && length_of(body) <= STEADY_SHARES.y * last.length;
    let speed = select(0.0, length(body.velocity.xz), length(body.velocity) < MAX_SPEED);
    return Lead(
        body.position.xz,
        select(length_of(body), last.length, is_alike),
        mix(last.speed, speed, select(1.0, TICK_SECONDS / SPEED_SECONDS, last.length > 0.0)),
        select(last.lingering - TICK_SECONDS, LINGERING_SECONDS, is_moving(body)),
    );
}

@compute @workgroup_size(1)
fn choose_lead() {
    let last = write::lead;
    var lead = Lead(engine::focus(), select(USUAL_LENGTH, last.length, last.length > 0.0), 0.0, 0.0);
    var least = 1e30;
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if body.shape != PLANE && remoteness(body, last) < least {
            least = remoteness(body, last);
            lead = led_by(body, last);
        }
    }
    write::lead = lead;
    textureStore(write::published, vec2u(), finite_or_zero(vec4f(lead.center, lead.length, lead.speed)));
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let published = textureLoad(read::published, vec2u(), 0);
    return Outputs(published.xy, published.z, published.w);
}
