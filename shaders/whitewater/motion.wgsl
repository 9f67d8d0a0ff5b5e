// One tick of each particle's life: its tier, its substeps and its death.

import package::bodies::collide::{all_bodies, bodies_near, collide};
import package::whitewater::air::air_velocity;
import package::whitewater::binning::binned_index;
import package::whitewater::neighbours::{neighbourhood_at, tier_for};
import package::whitewater::particle::{age_fraction, radius_of};
import package::whitewater::pool::{AGE_BITS, DEAD, MAX_AGE_TICKS, PackedParticle, WORKGROUP_SIZE, age_seconds, age_ticks, id_of, make_tag, tier_of};
import package::whitewater::sorting::liquid_floor;
import package::whitewater::surface::{water_at, window_fade};
import spume::math::{GRAVITY, TICK_SECONDS, finite_or_zero};
import spume::particles::{BUBBLE, FOAM, MIST, MIST_SECONDS, SPRAY, spray_kind};

// A bubble this near the surface, in metres, has reached it.
const SURFACE_THICKNESS = 0.05;
// What is on or under the surface must be left this far above it, in metres, to become spray. Less sheds foam from crests.
const DETACH_HEIGHT = 0.4;
// A `bubble_drag` of 1 would be an infinite rate.
const MAX_BUBBLE_DRAG = 0.9999;
// Mist takes up the wind at this rate, in 1/s, and settles at this speed, in m/s: that of drops 0.05 mm in radius.
const MIST_DRAG = 2.0;
const MIST_SETTLING = 0.25;
// Allows for rounding in how far a particle may go, in metres.
const REACH_MARGIN = 1e-3;

// What a particle finds round it.
struct Medium {
    tier: u32,
    // The water's velocity.
    flow: vec3f,
    // Whether it is foam on the waves, and keeps to their height.
    is_on_waves: bool,
}

@if(!wired::liquid)
fn classify_in_liquid(position: vec3f) -> Medium {
    return Medium(SPRAY, vec3f(), false);
}

@if(wired::liquid)
fn classify_in_liquid(position: vec3f) -> Medium {
    let liquid = neighbourhood_at(position);
    return Medium(tier_for(liquid.count), liquid.velocity, false);
}

@if(!wired::waves)
fn classify(particle: PackedParticle) -> Medium {
    return classify_in_liquid(particle.position);
}

@if(wired::waves)
fn classify(particle: PackedParticle) -> Medium {
    let liquid = classify_in_liquid(particle.position);
    if liquid.tier != SPRAY {
        return liquid;
    }
    let water = water_at(particle.position.xz);
    let above = particle.position.y - water.height;
    let previous_tier = tier_of(particle);
    var tier = FOAM;
    if above > select(0.0, DETACH_HEIGHT, previous_tier != SPRAY) {
        tier = SPRAY;
    } else if above < -SURFACE_THICKNESS && previous_tier == BUBBLE {
        tier = BUBBLE;
    }
    return Medium(tier, water.velocity, tier == FOAM);
}

// Where a particle ends its tick.
struct Landing {
    position: vec3f,
    has_left_window: bool,
}

@if(!wired::waves)
fn land(position: vec3f, is_on_waves: bool) -> Landing {
    return Landing(position, false);
}

// A liquid's particles are not bound to the window.
@if(wired::waves)
fn land(position: vec3f, is_on_waves: bool) -> Landing {
    let y = select(position.y, water_at(position.xz).height, is_on_waves);
    return Landing(vec3f(position.x, y, position.z), !wired::liquid && window_fade(position.xz) == 0.0);
}

@if(wired::liquid && !wired::waves)
fn ground_under(p: Point) -> f32 {
    return max(input::bed(p), liquid_floor());
}

@if(!wired::liquid || wired::waves)
fn ground_under(p: Point) -> f32 {
    return input::bed(p);
}

// dv/dt = drag (flow - v) + lift, with the lift along Y.
struct Forces {
    // In m/s, 1/s and m/s².
    flow: vec3f,
    drag: f32,
    lift: f32,
}

fn is_floating_mist(particle: PackedParticle) -> bool {
    return input::floating_mist() && tier_of(particle) == SPRAY && spray_kind(id_of(particle)) == MIST;
}

fn forces_in(medium: Medium, p: Point, is_mist: bool) -> Forces {
    if medium.tier == SPRAY {
        let drag = select(input::spray_drag(), MIST_DRAG, is_mist);
        return Forces(air_velocity(p), drag, -select(GRAVITY, MIST_DRAG * MIST_SETTLING, is_mist));
    }
    if medium.tier == FOAM {
        return Forces(medium.flow, 0.0, 0.0);
    }
    // `bubble_drag` is the share of the difference that is lost in a tick.
    let drag = -log(1.0 - min(input::bubble_drag(), MAX_BUBBLE_DRAG)) / TICK_SECONDS;
    return Forces(medium.flow, drag, input::buoyancy() * GRAVITY);
}

// The exact solution, so that any drag is stable.
fn integrate_velocity(velocity: vec3f, forces: Forces, seconds: f32) -> vec3f {
    let x = forces.drag * seconds;
    // (1 - e⁻ˣ) / x, by its series where the difference would be all rounding.
    let share = select((1.0 - exp(-x)) / x, 1.0 - 0.5 * x, x < 1e-2);
    return velocity + (forces.drag * (forces.flow - velocity) + vec3f(0.0, forces.lift, 0.0)) * seconds * share;
}

fn advance_particle(before: PackedParticle) -> PackedParticle {
    let medium = classify(before);
    var particle = before;
    particle.tag = make_tag(id_of(before), medium.tier);
    if medium.tier == FOAM {
        particle.velocity = medium.flow;
    }
    var p = point_at(particle.position.xz, 0.0);
    p.world = particle.position;

    let is_mist = is_floating_mist(particle);
    let forces = forces_in(medium, p, is_mist);
    let seconds = TICK_SECONDS / f32(input::substeps());
    let radius = radius_of(particle);
    // Until it touches a body, it goes no faster than this, in m/s.
    let top_speed = max(length(particle.velocity), length(forces.flow)) + abs(forces.lift) * TICK_SECONDS;
    var near = bodies_near(particle.position, radius + top_speed * TICK_SECONDS + REACH_MARGIN, TICK_SECONDS);
    var has_touched = false;
    for (var steps_left = input::substeps(); steps_left > 0; steps_left--) {
        let velocity = integrate_velocity(particle.velocity, forces, seconds);
        let end = particle.position + 0.5 * (particle.velocity + velocity) * seconds;
        if input::collide() {
            // How long before the tick's end this substep starts, and ends.
            let seconds_ago = seconds * vec2f(f32(steps_left), f32(steps_left - 1));
            let moved = collide(particle.position, end, velocity, seconds_ago, radius, input::stickiness(), near);
            particle.position = moved.position;
            particle.velocity = moved.velocity;
            has_touched |= moved.has_touched;
            near = select(near, all_bodies(), has_touched);
        } else {
            particle.position = end;
            particle.velocity = velocity;
        }
    }
    let landing = land(particle.position, medium.is_on_waves && !has_touched);
    particle.position = landing.position;
    // A droplet that clings to a body wears away as foam does.
    let ages_as_foam = medium.tier == FOAM || (has_touched && medium.tier == SPRAY);
    particle.ages += 1u + (u32(ages_as_foam) << AGE_BITS);

    let is_grounded = (medium.tier == SPRAY || medium.is_on_waves) && particle.position.y < ground_under(p);
    let is_not_finite = any(finite_or_zero(particle.position.xyzz) != particle.position.xyzz);
    let is_too_old = age_fraction(particle) >= 1.0 || age_ticks(particle) == MAX_AGE_TICKS;
    let has_dispersed = is_mist && age_seconds(particle) >= MIST_SECONDS;
    if is_too_old || has_dispersed || is_grounded || is_not_finite || landing.has_left_window {
        particle.tag = make_tag(id_of(particle), DEAD);
    }
    return particle;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn advance_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= read::population.living {
        return;
    }
    let index = binned_index(id.x);
    let particle = advance_particle(write::pool[index]);
    write::pool[index] = particle;
    if tier_of(particle) == DEAD {
        write::holes[atomicAdd(&write::counters.dead, 1u)] = index;
    }
}
