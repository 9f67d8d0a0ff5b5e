// Cuts a Spline into straight segments, in the texture `curve`.
//
// Its first row has their ends: X, Z, and the length so far. Its second has the count of segments, and then a circle round
// each run of them, as its middle and its radius.

const MOST_SEGMENTS: u32 = node::MOST_SEGMENTS;
const SEGMENTS_A_RUN = 16u;
// More follows a tight bend more closely, and costs each reader more.
const MOST_SEGMENTS_A_SPAN = 32u;

fn point_count() -> i32 {
    return i32(max(input::points::length(), 1u));
}

// Past its ends, an open spline carries straight on.
fn control_point(index: i32) -> vec2f {
    let count = point_count();
    if input::closed() {
        return input::points::at(u32((index + count) % count)).xz;
    }
    let nearest = clamp(index, 0, count - 1);
    let mirrored = clamp(2 * nearest - index, 0, count - 1);
    return 2.0 * input::points::at(u32(nearest)).xz - input::points::at(u32(mirrored)).xz;
}

// The velocity at a point of a centripetal Catmull-Rom spline, which never loops within a span (Yuksel et al. 2011).
// A span lasts for the root of its length.
fn velocity_at(index: i32) -> vec2f {
    let arriving = control_point(index) - control_point(index - 1);
    let leaving = control_point(index + 1) - control_point(index);
    let times = sqrt(max(vec2f(length(arriving), length(leaving)), vec2f(1e-12)));
    return (arriving * times.y / times.x + leaving * times.x / times.y) / (times.x + times.y);
}

fn position_at(span: i32, t: f32) -> vec2f {
    let start = control_point(span);
    let end = control_point(span + 1);
    if !input::rounded() {
        return mix(start, end, t);
    }
    // A cubic Hermite spline.
    let bend = sqrt(distance(start, end)) * t * (1.0 - t) * ((1.0 - t) * velocity_at(span) - t * velocity_at(span + 1));
    return mix(start, end, smoothstep(0.0, 1.0, t)) + bend;
}

@compute @workgroup_size(1)
fn cut_into_segments() {
    let spans = u32(max(point_count() - i32(!input::closed()), 1));
    let segments_a_span = select(1u, min(MOST_SEGMENTS / spans, MOST_SEGMENTS_A_SPAN), input::rounded());
    let segments = select(spans * segments_a_span, 0u, input::points::length() == 0u);
    textureStore(write::curve, vec2u(0u, 1u), vec4f(f32(segments)));

    var last = control_point(0);
    var along = 0.0;
    var low = last;
    var high = last;
    textureStore(write::curve, vec2u(0u, 0u), vec4f(last, 0.0, 0.0));
    for (var segment = 0u; segment < segments; segment++) {
        let end = position_at(i32(segment / segments_a_span), f32(segment % segments_a_span + 1u) / f32(segments_a_span));
        along += distance(last, end);
        last = end;
        low = min(low, end);
        high = max(high, end);
        textureStore(write::curve, vec2u(segment + 1u, 0u), vec4f(end, along, 0.0));
        if (segment + 1u) % SEGMENTS_A_RUN == 0u || segment + 1u == segments {
            textureStore(write::curve, vec2u(1u + segment / SEGMENTS_A_RUN, 1u), vec4f(0.5 * (low + high), 0.5 * distance(low, high), 0.0));
            low = end;
            high = end;
        }
    }
}
