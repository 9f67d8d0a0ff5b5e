// Copies an indirect dispatch's counts of workgroups. Past the limit it gives zeroes, as WebGPU does, and raises an alarm.

override MAX_WORKGROUPS: u32;

@group(0) @binding(0) var<storage, read> asked: array<u32, 3>;
@group(0) @binding(1) var<storage, read_write> allowed: array<u32, 3>;
@group(0) @binding(2) var<storage, read_write> alarms: array<u32>;

@compute @workgroup_size(1)
fn check() {
    let is_in_range = max(asked[0], max(asked[1], asked[2])) <= MAX_WORKGROUPS;
    for (var axis = 0; axis < 3; axis++) {
        allowed[axis] = select(0u, asked[axis], is_in_range);
    }
    if !is_in_range {
        alarms[arrayLength(&alarms) - 1u] = 1u;
    }
}
