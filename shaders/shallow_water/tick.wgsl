// What is done to each cell once a tick, round its steps.
import package::shallow_water::edges::{through_blend, water_at};
import package::shallow_water::foam::{aged_foam, aged_traces};
import package::shallow_water::grid::{GROUP, centre_of, from_sea_level, index_of, is_inside, tamed};
import package::shallow_water::incoming::incoming_at;
import package::shallow_water::water::{FASTEST, signal_speed, water_in, water_of, wave_speed};
import spume::math::{TICK_SECONDS, finite_or_zero};

// How hard the blend pulls at the edge, in e-foldings for each crossing of it.
const PULL = 60.0;

var<workgroup> group_top_speed: atomic<u32>;

@compute @workgroup_size(GROUP.x, GROUP.y)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let p = centre_of(cell);
    let bed = read::beds[index_of(cell)];
    let flow = input::initial_velocity(p);
    let each = vec4f(1.0, tamed(flow.x, -FASTEST, FASTEST), tamed(flow.y, -FASTEST, FASTEST), tamed(input::initial_foam(p), 0.0, 1.0));
    let kept = max(from_sea_level(input::initial_level(p)) - bed, 0.0) * each;
    write::cells[index_of(cell)] = kept;
    write::traces[index_of(cell)] = aged_traces(vec2f(), water_of(kept, bed), 1.0);
}

// Near an open edge the water is pulled towards the incoming waves, which also soaks up what is leaving.
fn driven(kept: vec4f, cell: vec2i, outwards: f32) -> vec4f {
    let bed = read::beds[index_of(cell)];
    let incoming = incoming_at(cell);
    let depth = max(from_sea_level(input::edge_level(centre_of(cell))) + incoming.z - bed, 0.0);
    let rate = PULL * outwards * outwards * outwards * wave_speed(max(depth, kept.x)) / input::blend_width();
    return mix(depth * vec4f(1.0, incoming.xy, water_of(kept, bed).foam), kept, exp(-rate * TICK_SECONDS));
}

fn fed(cell: vec2i) -> vec4f {
    let p = centre_of(cell);
    let in = inputs(p);
    var kept = read::cells[index_of(cell)];
    kept.w = aged_foam(kept, cell, water_in(cell), p, in);
    // A spring adds still, clear water. A drain takes the water as it is.
    let added = tamed(in.water_source, -1e3, 1e3) * TICK_SECONDS;
    kept *= saturate(1.0 + added / max(kept.x, 1e-20));
    kept.x += max(added, 0.0);
    let outwards = 1.0 - through_blend(p.world.xz);
    if outwards > 0.0 {
        kept = driven(kept, cell, outwards);
    }
    return kept;
}

@compute @workgroup_size(GROUP.x, GROUP.y)
fn feed(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) invocation: u32) {
    if invocation == 0u {
        atomicStore(&group_top_speed, 0u);
    }
    workgroupBarrier();
    let cell = vec2i(id.xy);
    if is_inside(cell) {
        let kept = fed(cell);
        write::cells[index_of(cell)] = kept;
        var speed = signal_speed(water_of(kept, 0.0));
        // Water may be about to pour into a dry grid.
        if !is_inside(cell - 1) || !is_inside(cell + 1) {
            for (var side = 0; side < 4; side++) {
                speed = max(speed, signal_speed(water_at(cell + (side % 2 * 2 - 1) * vec2i(side / 2, 1 - side / 2))));
            }
        }
        atomicMax(&group_top_speed, bitcast<u32>(tamed(speed, 0.0, 1e4)));
    }
    workgroupBarrier();
    if invocation == 0u {
        atomicMax(&write::top_speed, atomicLoad(&group_top_speed));
    }
}

// The cells were swapped for the steps that were not needed too, so at first order either copy may be the newest.
@compute @workgroup_size(GROUP.x, GROUP.y)
fn settle(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let index = index_of(cell);
    var kept: vec4f;
    if input::order == 1 && (input::max_substeps - read::pace.steps_taken) % 2u == 1u {
        kept = finite_or_zero(write::cells[index]);
    } else {
        kept = finite_or_zero(read::cells[index]);
    }
    write::cells[index] = vec4f(clamp(kept.x, 0.0, 2e4), kept.yz, max(kept.w, 0.0));
    write::traces[index] = aged_traces(write::traces[index], water_of(kept, 0.0), input::dry_seconds(centre_of(cell)));
}
