// Lifts the near rings of the water's mesh by the larger lumps of `foam_heap.wgsl`, so that churn has a lumpy outline.
// It is a pass of its own, since the one that displaces the rings has no bindings to spare for the foam's producers.
import package::drawing::ground::bed_at;
import package::drawing::rings::{is_vertex, morphed, ring_at, vertex_index};
import package::material::foam_heap::{heap_lift, lifted_footprint};
import package::material::foam_passes::life_at;
import spume::camera::{NEAR, camera, ray_through, to_clip};

// Lumps have their full height over water this deep, in metres, and none on dry land.
const FULL_DEPTH = 0.1;
// They grow between these distances from the eye, in metres. At the lens the mesh must agree with the waterline.
const EYE_START = 0.7;
const EYE_FULL = 1.8;

@compute @workgroup_size(8, 8)
fn lift_rings(@builtin(global_invocation_id) id: vec3u) {
    let ring = ring_at(id.z, i32(engine::step_size().x / 2u));
    let grid = vec2i(id.xy) - ring.half;
    if !is_vertex(ring, grid) || ring.spacing >= lifted_footprint() {
        return;
    }
    let view = camera();
    let clip = write::vertices[vertex_index(ring, grid)];
    if clip.z < NEAR {
        return;
    }
    let vertex = morphed(ring, grid);
    var p = point_at(vertex.rest, ring.spacing * (1.0 + vertex.morph));
    let from_eye = clip.z * ray_through(view, 0.5 + vec2f(0.5, -0.5) * clip.xy / clip.z);
    p.world = view.eye + from_eye;
    var lift = heap_lift(p, life_at(p, inputs(p)));
    if lift > 0.0 {
        lift *= smoothstep(0.0, FULL_DEPTH, p.world.y - bed_at(p.world.xz, p.footprint)) * smoothstep(EYE_START, EYE_FULL, length(from_eye));
        write::vertices[vertex_index(ring, grid)] = to_clip(view, from_eye + vec3f(0.0, lift, 0.0)).xyw;
    }
}
