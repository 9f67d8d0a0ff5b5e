// Keyframes: curves over time, which repeat by themselves, follow the scene's loop, or play once.
import package::maths::interpolate::{Span, along_span};
import package::scene::clock::{SplitTime, split_time};

// An ease belongs to the key that is this near to it, in seconds.
const SAME_TIME = 1e-3;

fn key_count(component: u32) -> u32 {
    return vec4u(input::points::count, input::y_points::count, input::z_points::count, input::w_points::count)[component];
}

fn key(component: u32, index: u32) -> vec2f {
    switch component {
        case 1u: {
            return input::y_points::at(index);
        }
        case 2u: {
            return input::z_points::at(index);
        }
        case 3u: {
            return input::w_points::at(index);
        }
        default: {
            return input::points::at(index);
        }
    }
}

fn eases_of(span: Span) -> vec2f {
    var eases = vec2f();
    for (var index = 0u; index < input::eases::count; index++) {
        let ease = input::eases::at(index);
        eases = select(eases, vec2f(saturate(ease.y)), abs(vec2f(span.low.x, span.high.x) - ease.x) < vec2f(SAME_TIME));
    }
    return eases;
}

fn time_now() -> SplitTime {
    let start = key(0u, 0u).x;
    let duration = key(0u, max(key_count(0u), 1u) - 1u).x - start;
    if input::repeat() && duration > 0.0 {
        return SplitTime(start, duration * fract(cycle(1.0 / duration) - fract(start / duration)));
    }
    if scene::loop_seconds() > 0.0 {
        return SplitTime(0.0, scene::loop_seconds() * cycle(1.0 / scene::loop_seconds()));
    }
    return split_time();
}

fn component_now(component: u32) -> f32 {
    let time = time_now();
    var low = 0u;
    while low + 1u < key_count(component) && key(component, low + 1u).x - time.coarse <= time.fine {
        low++;
    }
    let span = Span(key(component, max(low, 1u) - 1u), key(component, low), key(component, low + 1u), key(component, low + 2u));
    return along_span(span, time.coarse, time.fine, input::interpolation == input::interpolation::smooth, eases_of(span));
}

// None of these passes its point on, or the compiler would take it to vary over the water.
fn out_value(p: Point) -> f32 {
    return component_now(0u);
}

fn out_xy(p: Point) -> vec2f {
    return vec2f(component_now(0u), component_now(1u));
}

fn out_xyz(p: Point) -> vec3f {
    return vec3f(component_now(0u), component_now(1u), component_now(2u));
}

fn out_color(p: Point) -> vec4f {
    return vec4f(component_now(0u), component_now(1u), component_now(2u), component_now(3u));
}
