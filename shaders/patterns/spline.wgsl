// Spline: finds the nearest place on the segments that `spline_segments.wgsl` has cut.
import package::patterns::spline_segments::SEGMENTS_A_RUN;
import spume::math::ease;

// The distance to a spline with no points, in metres.
const NOWHERE = 1e9;

fn texel(column: u32, row: u32) -> vec3f {
    return textureLoad(read::curve, vec2u(column, row), 0).xyz;
}

fn unit_or(vector: vec2f, otherwise: vec2f) -> vec2f {
    return select(otherwise, normalize(vector), dot(vector, vector) > 1e-20);
}

struct Nearest {
    distance: f32,
    segment: u32,
    // How far along that, from 0 to 1.
    share: f32,
}

fn nearest_to(position: vec2f, segments: u32) -> Nearest {
    let runs = (segments + SEGMENTS_A_RUN - 1u) / SEGMENTS_A_RUN;
    // No run whose circle is further than the nearest start of one can hold the answer.
    var bound = NOWHERE;
    for (var run = 0u; run < runs; run++) {
        bound = min(bound, distance(position, texel(run * SEGMENTS_A_RUN, 0u).xy));
    }
    var nearest = Nearest(NOWHERE, 0u, 0.0);
    for (var run = 0u; run < runs; run++) {
        let circle = texel(1u + run, 1u);
        if 0.999 * distance(position, circle.xy) - circle.z > min(bound, nearest.distance) {
            continue;
        }
        var start = texel(run * SEGMENTS_A_RUN, 0u).xy;
        for (var segment = run * SEGMENTS_A_RUN; segment < min((run + 1u) * SEGMENTS_A_RUN, segments); segment++) {
            let end = texel(segment + 1u, 0u).xy;
            let share = saturate(dot(position - start, end - start) / max(dot(end - start, end - start), 1e-20));
            let gap = distance(position, mix(start, end, share));
            if gap < nearest.distance {
                nearest = Nearest(gap, segment, share);
            }
            start = end;
        }
    }
    return nearest;
}

fn segment_direction(segment: u32) -> vec2f {
    return unit_or(texel(segment + 1u, 0u).xy - texel(segment, 0u).xy, vec2f(1.0, 0.0));
}

// Halfway between a segment's direction and its neighbour's at each end, so that a current has no creases.
fn rounded_direction(nearest: Nearest, segments: u32, is_closed: bool) -> vec2f {
    let wrapped = (nearest.segment + select(segments - 1u, 1u, nearest.share > 0.5)) % segments;
    let is_at_end = select(nearest.segment == 0u, wrapped == 0u, nearest.share > 0.5);
    let neighbour = select(wrapped, nearest.segment, is_at_end && !is_closed);
    let own = segment_direction(nearest.segment);
    return unit_or(mix(own, segment_direction(neighbour), abs(nearest.share - 0.5)), own);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let segments = u32(texel(0u, 1u).x);
    let nearest = nearest_to(p.world.xz, segments);
    let place = mix(texel(nearest.segment, 0u), texel(nearest.segment + 1u, 0u), nearest.share);
    let rounded = rounded_direction(nearest, max(segments, 1u), in.closed);
    let aside = dot(p.world.xz - place.xy, vec2f(-rounded.y, rounded.x));
    let edge = 0.5 * max(in.softness, p.footprint);
    let mask = 1.0 - ease(-edge, edge, nearest.distance - 0.5 * in.width);
    let direction = select(segment_direction(nearest.segment), rounded, in.rounded);
    return Outputs(mask, nearest.distance, place.z, direction, select(-1.0, 1.0, aside >= 0.0));
}
