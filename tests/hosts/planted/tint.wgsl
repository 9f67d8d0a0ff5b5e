// Tint must refuse this: only some invocations reach the barrier.

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) index: u32) {
    if index < 32u {
        workgroupBarrier();
    }
}
