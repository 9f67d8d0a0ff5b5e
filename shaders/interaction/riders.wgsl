// What rides on the flow beside the foam: its age and thickness, and the carried coordinates. Each has a pass of its
// own, which is culled unless its output is read.

import package::filters::ageing::aged;
import package::filters::carrying::{Upstream, carry};
import package::interaction::foam::{advected, foam_step};
import package::interaction::window::texel_size;
import spume::math::TICK_SECONDS;

@compute @workgroup_size(8, 8)
fn age_foam(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let step = foam_step(texel);
    let upstream = advected(read::maturity, texel, step.flow);
    textureStore(write::maturity, texel, aged(upstream, step.foam, max(step.fresh, 0.0) / TICK_SECONDS));
}

// A copy that can be filtered.
@compute @workgroup_size(8, 8)
fn resolve_maturity(@builtin(global_invocation_id) id: vec3u) {
    textureStore(write::filtered_maturity, id.xy, textureLoad(read::maturity, id.xy, 0));
}

@compute @workgroup_size(8, 8)
fn carry_pattern(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let flow = foam_step(texel).flow;
    let last = Upstream(
        advected(read::offsets, texel, flow),
        advected(read::offsets, texel - vec2i(1, 0), flow),
        advected(read::offsets, texel + vec2i(1, 0), flow),
        advected(read::offsets, texel - vec2i(0, 1), flow),
        advected(read::offsets, texel + vec2i(0, 1), flow),
    );
    textureStore(write::offsets, texel, carry(last, flow, texel_size()));
}
