// Cuts each tick into steps that meet the CFL condition, with no reduction pass between them.
//
// The tick begins with the exact top speed. After that, a cell writes only if it outruns the step, by setting one of a
// few overspeed flags. All that set one write the same number, so they need no atomics, and the result does not depend
// on their order.

import spume::math::TICK_SECONDS;

// The share of a cell that the fastest signal crosses in a step. More takes fewer steps; the scheme holds up to 0.5.
const COURANT = 0.45;
// Each flag means that some cell is over this many times as fast as was allowed for.
const OVERSPEED_RATIOS = vec4f(1.05, 1.3, 2.0, 4.0);
// The next step then allows for this many times the speed.
const OVERSPEED_ALLOWANCES = vec4f(1.3, 2.0, 4.0, 16.0);
// In m/s. It gives a dry grid some speed to be outrun.
const MIN_TOP_SPEED = 1e-3;
// The share by which a GPU's division may overstate a count of steps that is really whole.
const STEP_ROUNDING = 1e-4;

struct Step {
    // 0 once the tick is done.
    seconds: f32,
    // The greatest `signal_speed` that it allows for.
    top_speed: f32,
    // 1 if the tick takes no other after it.
    is_last: u32,
}

// The progress through a tick, which each step hands to the next.
struct Stepper {
    // The next step's indirect dispatch. Once the tick is done, one workgroup is enough to pass this on.
    workgroups: vec3u,
    seconds_left: f32,
    // The next step, unless a flag is set.
    planned: Step,
    // Counts every step. A flag is set if it holds this number, so none needs clearing.
    serial: u32,
    any_overspeed: u32,
    overspeed: array<u32, 4>,
    // Those that have written the cells.
    steps_taken: u32,
}

// The longest stable step that divides the rest of the tick evenly.
fn cfl_step(seconds_left: f32, top_speed: f32, steps_taken: u32) -> Step {
    let steps = max(ceil(seconds_left * top_speed / (COURANT * read::grid.cell_size)), 1.0);
    return Step(select(seconds_left / steps, seconds_left, steps == 1.0), top_speed, u32(steps == 1.0 || steps_taken + 1u == input::max_substeps));
}

@compute @workgroup_size(1)
fn plan_steps() {
    let top_speed = max(bitcast<f32>(atomicExchange(&write::top_speed, 0u)), MIN_TOP_SPEED);
    var stepper = Stepper();
    stepper.workgroups = read::grid.workgroups;
    stepper.seconds_left = TICK_SECONDS;
    stepper.planned = cfl_step(TICK_SECONDS, top_speed, 0u);
    stepper.serial = read::stepper.serial + 1u;
    write::stepper = stepper;
}

fn current_step() -> Step {
    let planned = read::stepper.planned;
    if read::stepper.any_overspeed != read::stepper.serial {
        return planned;
    }
    let stepper = read::stepper;
    let flags = vec4u(stepper.overspeed[0], stepper.overspeed[1], stepper.overspeed[2], stepper.overspeed[3]);
    let allowances = select(vec4f(1.0), OVERSPEED_ALLOWANCES, flags == vec4u(stepper.serial));
    let allowance = max(max(allowances.x, allowances.y), max(allowances.z, allowances.w));
    return cfl_step(stepper.seconds_left, planned.top_speed * allowance, stepper.steps_taken);
}

// The two copies of the cells are swapped for the idle steps too, and at first order that is once for each. So where an
// odd number of them is left, one copies the cells, and the newest always end up on top.
fn is_copy_due(steps_taken: u32) -> bool {
    return node::ORDER == 1 && (input::max_substeps - steps_taken) % 2u == 1u;
}

// One invocation of each step calls this. It leaves the flags alone, since the others are writing them.
fn plan_next_step(step: Step) {
    let seconds_left = read::stepper.seconds_left - step.seconds;
    let steps_taken = read::stepper.steps_taken + u32(step.seconds > 0.0 || is_copy_due(read::stepper.steps_taken));
    write::stepper.workgroups = select(vec3u(1u), read::grid.workgroups, seconds_left > 0.0 || is_copy_due(steps_taken));
    write::stepper.planned = cfl_step(seconds_left, step.top_speed, steps_taken);
    write::stepper.seconds_left = seconds_left;
    write::stepper.steps_taken = steps_taken;
    write::stepper.serial = read::stepper.serial + 1u;
}

fn flag_overspeed(speed: f32, step: Step) {
    if speed > OVERSPEED_RATIOS[0] * step.top_speed {
        let is_over = vec4u(vec4f(speed) > OVERSPEED_RATIOS * step.top_speed);
        write::stepper.overspeed[is_over[1] + is_over[2] + is_over[3]] = read::stepper.serial + 1u;
        write::stepper.any_overspeed = read::stepper.serial + 1u;
    }
}

// For the warning that `max_substeps` ran out before the tick did.
@compute @workgroup_size(1)
fn report_lag() {
    let share_done = 1.0 - read::stepper.seconds_left / TICK_SECONDS;
    let steps_needed = ceil((1.0 - STEP_ROUNDING) * f32(input::max_substeps) / max(share_done, 1e-6));
    write::lag = vec3f(f32(share_done < 1.0), 100.0 * share_done, steps_needed);
}
