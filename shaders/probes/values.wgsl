// Writes the numbers under each pixel: on a map, or on the water that a View shows.
import package::probes::map::point_under;
import spume::math::finite_or_zero;

const NO_VALUE = -3e38;

@if(wired::view)
fn point_of(pixel: vec2u) -> Point {
    return input::view::point(pixel);
}

@if(!wired::view)
fn point_of(pixel: vec2u) -> Point {
    let area = input::area(point_at(vec2f(), 0.0));
    let size = vec2f(engine::viewport());
    let metres = max(area.z / size.x, area.w / size.y);
    if metres > 0.0 {
        return point_at(area.xy + (vec2f(pixel) + 0.5 - 0.5 * size) * metres, metres);
    }
    return point_under(pixel);
}

@if(width > 0)
fn value_at(p: Point, pixel: vec2u) -> vec4f {
    return probe::row(p);
}

@if(width == 0 && column >= 0)
fn value_at(p: Point, pixel: vec2u) -> vec4f {
    return vec4f(probe::row(p)[input::column]);
}

@if(width == 0 && column < 0)
fn value_at(p: Point, pixel: vec2u) -> vec4f {
    return vec4f(probe::display(probe::color(pixel).rgb), 1.0);
}

@compute @workgroup_size(16, 8)
fn values(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::viewport()) {
        let p = point_of(id.xy);
        textureStore(write::values, id.xy, select(vec4f(NO_VALUE), finite_or_zero(value_at(p, id.xy)), p.is_seen));
    }
}
