// The flow and the ground of a baked picture's patch. `channels.wgsl` says what each map holds.

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let flow = in.patch_flow_filtered * in.patch_flow_weight;
    return Outputs(flow.xy, flow.z, flow.w);
}

// Past the map's edge the ground runs on as it was there, so a shore carries on straight.
fn out_bed(p: Point) -> f32 {
    let ground = input::ground_exact(p);
    return scene::sea_level() - (ground.x + ground.y);
}
