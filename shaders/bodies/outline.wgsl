// What differs from one kind of body to the next. SHAPE is 0 to 2 as in `spume::bodies`, 3 for a mesh and 4 for a boat.
import package::bodies::box::box_distance;
import package::bodies::hull;
import package::bodies::model::layout::model_radius;
import package::bodies::model::distances::{mesh_distance, mesh_half_size, mesh_hull_distance, mesh_middle};

// A body's box, in its own frame.
struct Bounds {
    // From its origin.
    middle: vec3f,
    half_size: vec3f,
}

@if(SHAPE == 0)
fn bounds() -> Bounds {
    return Bounds(vec3f(), vec3f(1.0, 0.0, 1.0));
}

@if(SHAPE == 1)
fn bounds() -> Bounds {
    return Bounds(vec3f(), vec3f(input::radius()));
}

@if(SHAPE == 2 || SHAPE == 4)
fn bounds() -> Bounds {
    return Bounds(vec3f(), 0.5 * input::size());
}

@if(SHAPE == 3)
fn bounds() -> Bounds {
    return Bounds(mesh_middle(), mesh_half_size());
}

// A plane has no end.
@if(SHAPE != 3)
fn drawn_radius() -> f32 {
    return select(length(bounds().half_size), 0.0, node::SHAPE == 0);
}

@if(SHAPE == 3)
fn drawn_radius() -> f32 {
    return model_radius();
}

@if(SHAPE == 3)
fn own_field(local: vec3f) -> f32 {
    return mesh_distance(local);
}

@if(SHAPE == 3)
fn own_skin(local: vec3f) -> vec4f {
    return vec4f(input::color().rgb, mesh_distance(local));
}

@if(SHAPE == 4)
fn own_field(local: vec3f) -> f32 {
    return hull::hull_distance(local, 0.5 * input::size());
}

@if(SHAPE == 4)
fn own_skin(local: vec3f) -> vec4f {
    return hull::hull_skin(local, 0.5 * input::size(), input::color().rgb);
}

// The signed distance to what displaces water.
@if(SHAPE == 1)
fn own_hull(local: vec3f) -> f32 {
    return length(local) - input::radius();
}

@if(SHAPE == 0 || SHAPE == 2)
fn own_hull(local: vec3f) -> f32 {
    return box_distance(local, bounds().half_size);
}

@if(SHAPE == 3)
fn own_hull(local: vec3f) -> f32 {
    return mesh_hull_distance(local);
}

@if(SHAPE == 4)
fn own_hull(local: vec3f) -> f32 {
    return own_field(local);
}
