// Cuts each tick into steps that are short enough to be stable, without a pass between them.
//
// The tick begins with the exact top speed. After that, a cell speaks up only if it outruns the step,
// by setting one of a few alarms. All that set one write the same number, so they need no atomics,
// and the result does not depend on their order.
import spume::math::TICK_SECONDS;

// The share of a cell that the fastest signal crosses in a step. The scheme holds up to 0.5.
const COURANT = 0.45;
// An alarm means that some cell is over this many times as fast as was allowed for.
const ALARM_AT = vec4f(1.05, 1.3, 2.0, 4.0);
const ALARM_RAISES = vec4f(1.3, 2.0, 4.0, 16.0);

struct Step {
    seconds: f32,
    top_speed: f32,
}

struct Pace {
    // Of the next step. Once the tick is done, one workgroup is enough to pass this on.
    groups: vec3u,
    seconds_left: f32,
    // The next step, unless an alarm is set.
    planned: Step,
    // Counts every step. An alarm is set if it holds this number.
    serial: u32,
    any_alarm: u32,
    alarms: array<u32, 4>,
    steps_taken: u32,
}

fn step_for(seconds_left: f32, top_speed: f32) -> Step {
    let steps = max(ceil(seconds_left * top_speed / (COURANT * read::grid.cell)), 1.0);
    return Step(select(seconds_left / steps, seconds_left, steps == 1.0), top_speed);
}

@compute @workgroup_size(1)
fn plan_tick() {
    let top_speed = max(bitcast<f32>(atomicExchange(&write::top_speed, 0u)), 1e-3);
    write::pace = Pace(read::grid.groups, TICK_SECONDS, step_for(TICK_SECONDS, top_speed), read::pace.serial + 1u, 0u, array<u32, 4>(), 0u);
}

fn this_step() -> Step {
    let planned = read::pace.planned;
    if read::pace.any_alarm != read::pace.serial {
        return planned;
    }
    let pace = read::pace;
    let alarms = vec4u(pace.alarms[0], pace.alarms[1], pace.alarms[2], pace.alarms[3]);
    let raises = select(vec4f(1.0), ALARM_RAISES, alarms == vec4u(pace.serial));
    return step_for(pace.seconds_left, planned.top_speed * max(max(raises.x, raises.y), max(raises.z, raises.w)));
}

fn hand_on(step: Step) {
    let left = read::pace.seconds_left - step.seconds;
    write::pace.groups = select(vec3u(1u), read::grid.groups, left > 0.0);
    write::pace.planned = step_for(left, step.top_speed);
    write::pace.seconds_left = left;
    write::pace.steps_taken = read::pace.steps_taken + u32(step.seconds > 0.0);
    write::pace.serial = read::pace.serial + 1u;
}

fn mind_speed(speed: f32, step: Step) {
    if speed > ALARM_AT.x * step.top_speed {
        let is_over = vec4u(vec4f(speed) > ALARM_AT * step.top_speed);
        write::pace.alarms[is_over.y + is_over.z + is_over.w] = read::pace.serial + 1u;
        write::pace.any_alarm = read::pace.serial + 1u;
    }
}

@compute @workgroup_size(1)
fn judge_pace() {
    let done = 1.0 - read::pace.seconds_left / TICK_SECONDS;
    write::lag = vec3f(f32(done < 1.0), 100.0 * done, ceil(f32(input::max_substeps) / max(done, 1e-6)));
}
