// One step: forward Euler at first order, and Heun's two stages at second.
import package::shallow_water::flux::gain_of;
import package::shallow_water::grid::{GROUP, index_of, is_inside};
import package::shallow_water::pace::{Step, hand_on, mind_speed, this_step};
import package::shallow_water::water::{FASTEST, FILM, signal_speed, water_in, water_of};
import spume::math::GRAVITY;

// A cell after some seconds of a gain, and of friction.
fn stepped(kept: vec4f, gain: vec4f, seconds: f32) -> vec4f {
    var next = kept + seconds / read::grid.cell * gain;
    next.x = max(next.x, 0.0);
    let flow = clamp(water_of(next, 0.0).flow, vec2f(-FASTEST), vec2f(FASTEST));
    // Manning's friction, taken implicitly so that it can stop the water but never turn it round.
    let drag = GRAVITY * input::manning() * input::manning() * length(flow) * pow(max(next.x, FILM), -4.0 / 3.0);
    return vec4f(next.x, next.x * flow / (1.0 + seconds * drag), next.w);
}

fn advanced(cell: vec2i, seconds: f32) -> vec4f {
    return stepped(read::cells[index_of(cell)], gain_of(cell, water_in(cell)), seconds);
}

@compute @workgroup_size(GROUP.x, GROUP.y)
fn predict(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let step = this_step();
    if step.seconds > 0.0 && is_inside(cell) {
        write::cells[index_of(cell)] = advanced(cell, step.seconds);
    }
}

fn advance_cell(cell: vec2i, step: Step) {
    if step.seconds > 0.0 && is_inside(cell) {
        var next = advanced(cell, step.seconds);
        if input::order == 2 {
            next = 0.5 * (next + write::cells[index_of(cell)]);
        }
        write::cells[index_of(cell)] = next;
        mind_speed(signal_speed(water_of(next, 0.0)), step);
    }
}

@compute @workgroup_size(GROUP.x, GROUP.y)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let step = this_step();
    advance_cell(vec2i(id.xy), step);
    if all(id.xy == vec2u()) {
        hand_on(step);
    }
}
