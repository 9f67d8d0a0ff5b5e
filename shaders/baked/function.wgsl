// A field as `spume sample` reads it. The translation names the function after this node.
import package::maths::widths::widen;

fn spume_function(place: vec2f, footprint: f32) -> Any {
    var p = point_at(place, footprint);
    p.is_seen = false;
    return input::value(p);
}

fn out_all(p: Point) -> f32 {
    return widen(spume_function(p.rest, p.footprint)).x + input::others(p);
}

// It is linked, and never run.
@compute @workgroup_size(1)
fn reach_exported() {
    write::exported = out_all(point_at(vec2f(), 0.0));
}
