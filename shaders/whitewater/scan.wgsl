// Running sums over the invocations of a workgroup (Hillis and Steele 1986).

import package::whitewater::pool::WORKGROUP_SIZE;

var<workgroup> running_sums: array<vec2u, WORKGROUP_SIZE>;

// Of two counts at once. Every invocation of the workgroup must call it together.
fn inclusive_scan(counts: vec2u, invocation: u32) -> vec2u {
    var sums = counts;
    running_sums[invocation] = sums;
    for (var reach = 1u; reach < WORKGROUP_SIZE; reach *= 2u) {
        workgroupBarrier();
        sums += select(vec2u(), running_sums[(invocation - reach) % WORKGROUP_SIZE], invocation >= reach);
        workgroupBarrier();
        running_sums[invocation] = sums;
    }
    workgroupBarrier();
    return sums;
}

// The whole workgroup's sums, after that.
fn scan_total() -> vec2u {
    return running_sums[WORKGROUP_SIZE - 1u];
}
