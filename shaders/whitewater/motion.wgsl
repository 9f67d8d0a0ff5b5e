// One tick of each particle's life: its tier, its substeps and its death.
import package::bodies::collide::collide;
import package::whitewater::neighbours::{liquid_floor, liquid_round};
import package::whitewater::pool::{DEAD, GROUP, Kept, tier_among, unpacked, worn};
import package::whitewater::surface::{water_at, weight_at};
import spume::math::{GRAVITY, TICK_SECONDS, finite_or_zero};
import spume::particles::{BUBBLE, FOAM, SPRAY};

// A bubble this near the surface, in metres, has reached it.
const SKIN = 0.05;

struct Surroundings {
    tier: u32,
    flow: vec3f,
    // Whether it is foam on the waves, and keeps to their height.
    rides: bool,
}

@if(!wired::liquid)
fn in_liquid(place: vec3f) -> Surroundings {
    return Surroundings(SPRAY, vec3f(), false);
}

@if(wired::liquid)
fn in_liquid(place: vec3f) -> Surroundings {
    let round = liquid_round(place);
    return Surroundings(tier_among(round.w), round.xyz, false);
}

@if(!wired::waves)
fn surroundings_of(kept: Kept) -> Surroundings {
    return in_liquid(kept.position);
}

@if(wired::waves)
fn surroundings_of(kept: Kept) -> Surroundings {
    let liquid = in_liquid(kept.position);
    if liquid.tier != SPRAY {
        return liquid;
    }
    let water = water_at(kept.position.xz);
    let above = kept.position.y - water.w;
    let was = kept.tag & 3u;
    var tier = FOAM;
    if above > select(0.0, 8.0 * SKIN, was != SPRAY) {
        tier = SPRAY;
    } else if above < -SKIN && was == BUBBLE {
        tier = BUBBLE;
    }
    return Surroundings(tier, water.xyz, tier == FOAM);
}

@if(!wired::waves)
fn settled(place: vec3f, rides: bool) -> vec4f {
    return vec4f(place, 1.0);
}

// The place, on the surface if it rides there, and how much that is inside the window.
@if(wired::waves)
fn settled(place: vec3f, rides: bool) -> vec4f {
    return vec4f(place.x, select(place.y, water_at(place.xz).w, rides), place.z, select(weight_at(place.xz), 1.0, wired::liquid));
}

@if(wired::liquid && !wired::waves)
fn ground_under(p: Point) -> f32 {
    return max(input::bed(p), liquid_floor());
}

@if(!wired::liquid || wired::waves)
fn ground_under(p: Point) -> f32 {
    return input::bed(p);
}

// The exact velocity after some seconds of a steady pull, and of drag at a rate towards a flow.
fn dragged(velocity: vec3f, flow: vec3f, rate: f32, pull: f32, seconds: f32) -> vec3f {
    let x = rate * seconds;
    let share = select((1.0 - exp(-x)) / x, 1.0 - 0.5 * x, x < 1e-2);
    return velocity + (rate * (flow - velocity) + vec3f(0.0, pull, 0.0)) * seconds * share;
}

fn lived(before: Kept) -> Kept {
    let round = surroundings_of(before);
    var kept = before;
    kept.tag = (kept.tag & ~3u) | round.tier;
    var p = point_at(kept.position.xz, 0.0);
    p.world = kept.position;

    // `bubble_drag` is the share of the difference that is lost in a tick.
    var drag = vec2f(-log(1.0 - min(input::bubble_drag(), 0.9999)) / TICK_SECONDS, input::buoyancy() * GRAVITY);
    var flow = round.flow;
    if round.tier == SPRAY {
        let wind = input::wind(p);
        drag = vec2f(input::spray_drag(), -GRAVITY);
        flow = vec3f(wind.x, 0.0, wind.y);
    } else if round.tier == FOAM {
        drag = vec2f();
        kept.velocity = flow;
    }
    let seconds = TICK_SECONDS / f32(input::substeps());
    let radius = unpacked(kept).size;
    var has_touched = false;
    for (var step = input::substeps(); step > 0; step--) {
        let velocity = dragged(kept.velocity, flow, drag.x, drag.y, seconds);
        let end = kept.position + 0.5 * (kept.velocity + velocity) * seconds;
        if input::collide() {
            let moved = collide(kept.position, end, velocity, seconds * vec2f(f32(step), f32(step - 1)), radius, input::stickiness());
            kept = Kept(moved.position, kept.clocks, moved.velocity, kept.tag);
            has_touched |= moved.has_touched;
        } else {
            kept = Kept(end, kept.clocks, velocity, kept.tag);
        }
    }
    let place = settled(kept.position, round.rides && !has_touched);
    kept.position = place.xyz;
    // A droplet that clings to a body wears away as foam does.
    kept.clocks += 1u + (u32(round.tier == FOAM || (has_touched && round.tier == SPRAY)) << 16u);

    let is_grounded = (round.tier == SPRAY || round.rides) && place.y < ground_under(p);
    let is_lost = any(finite_or_zero(place) != place) || place.w == 0.0 || (kept.clocks & 0xffffu) == 0xffffu;
    kept.tag |= DEAD * u32(worn(kept) >= 1.0 || is_grounded || is_lost);
    return kept;
}

@compute @workgroup_size(GROUP)
fn live(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= read::census.living {
        return;
    }
    let kept = lived(write::pool[id.x]);
    write::pool[id.x] = kept;
    if (kept.tag & 3u) == DEAD {
        write::holes[atomicAdd(&write::tally.dead, 1u)] = id.x;
    }
}
