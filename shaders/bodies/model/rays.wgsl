// Casts a ray at a mesh's triangles, through their bounding volume hierarchy.
//
// One routine thus serves the eye, shadows, reflections and every copy that a game makes of a hull, and its cost grows
// with the logarithm of the count of triangles.
//
// A node is two rows, one for each child: its box along X, Y and Z as pairs of 16-bit shares of the whole, and its link.
// That is eight times a place plus a count of triangles which start there. With no count, the place is a node's row.
import package::bodies::model::layout::{IS_CUT_OUT, Triangle, colors_of, coordinates_of, floats_in, material_of, place_in_model, to_model, triangle_at};
import package::bodies::model::maps::sample_map;
import package::bodies::shapes::NO_HIT;
import spume::bodies::TriangleHit;

// The tree is built no deeper.
const MAX_DEPTH = 32;
// A ray gives up after so many nodes and triangles. One that grazes a hull of millions takes a few hundred.
const MAX_VISITS = 4096;
const COUNT_BITS = 3u;
const COUNT_MASK = 7u;
// Triangles are grown by this share, so that rounding opens no cracks between them.
const OVERLAP = 1e-4;
// A ray starts again this share of the way to the mesh, which keeps a far one precise. All the way might be past it.
const SKIPPED_SHARE = 0.999;

// Where a ray enters a child's box, or NO_HIT. Along the ray, the shares of the tree's box are (t - `start`) / `pace`.
fn box_entry(child: vec4u, pace: vec3f, start: vec3f, limit: f32) -> f32 {
    let x = unpack2x16unorm(child.x) * pace.x + start.x;
    let y = unpack2x16unorm(child.y) * pace.y + start.y;
    let z = unpack2x16unorm(child.z) * pace.z + start.z;
    let entry = max(max(min(x.x, x.y), min(y.x, y.y)), max(min(z.x, z.y), 0.0));
    let exit = min(min(max(x.x, x.y), max(y.x, y.y)), min(max(z.x, z.y), limit));
    return select(NO_HIT, entry, entry <= exit);
}

// The finest level is read however far off it is, since that leaves a net with its true share of the pixels.
fn is_cut_away(triangle: Triangle, weights: vec3f) -> bool {
    let material = material_of(triangle);
    let mapped = sample_map(material.alpha_map, coordinates_of(triangle) * weights, 0.0).a;
    return mapped * material.color.a * (colors_of(triangle) * weights).a < material.cutoff;
}

// From either side (Möller and Trumbore 1997).
fn triangle_range(index: u32, origin: vec3f, direction: vec3f, limit: f32) -> f32 {
    let triangle = triangle_at(index);
    let first_edge = triangle.corners[1] - triangle.corners[0];
    let second_edge = triangle.corners[2] - triangle.corners[0];
    let offset = origin - triangle.corners[0];
    let across = cross(direction, second_edge);
    let raised = cross(offset, first_edge);
    let determinant = dot(first_edge, across);
    let solved = vec3f(dot(offset, across), dot(direction, raised), dot(second_edge, raised)) / determinant;
    let weights = vec3f(1.0 - solved.x - solved.y, solved.xy);
    if determinant == 0.0 || !(all(weights >= vec3f(-OVERLAP)) && solved.z > 0.0 && solved.z < limit) {
        return NO_HIT;
    }
    if (triangle.flags & IS_CUT_OUT) != 0u && is_cut_away(triangle, weights) {
        return NO_HIT;
    }
    return solved.z;
}

// As the type Bodies describes `intersect`.
fn intersect_mesh(local_origin: vec3f, local_direction: vec3f, limit: f32, takes_any: bool) -> TriangleHit {
    let root = read::model[8];
    let direction = to_model(local_direction / input::scale());
    let least = 1e-12 / input::scale();
    let safe = select(direction, vec3f(least), abs(direction) < vec3f(least));
    let pace = floats_in(7u).xyz / safe;
    let distant = place_in_model(local_origin);
    let entry = box_entry(root, pace, (floats_in(6u).xyz - distant) / safe, limit);
    var hit = TriangleHit(NO_HIT, 0u);
    if entry == NO_HIT || root.x == 0u {
        return hit;
    }
    let skipped = SKIPPED_SHARE * entry;
    let origin = distant + skipped * direction;
    let start = (floats_in(6u).xyz - origin) / safe;

    var nearest = limit - skipped;
    var waiting: array<u32, MAX_DEPTH>;
    var depth = 0;
    var link = root.w;
    for (var visit = 0; visit < MAX_VISITS; visit++) {
        let place = link >> COUNT_BITS;
        var goes_on: bool;
        if (link & COUNT_MASK) == 0u {
            let first = read::model[read::model[4].x + place];
            let second = read::model[read::model[4].x + place + 1u];
            let entries = vec2f(box_entry(first, pace, start, nearest), box_entry(second, pace, start, nearest));
            let links = select(vec2u(second.w, first.w), vec2u(first.w, second.w), entries.x <= entries.y);
            if max(entries.x, entries.y) < NO_HIT {
                waiting[depth] = links.y;
                depth++;
            }
            link = links.x;
            goes_on = min(entries.x, entries.y) < NO_HIT;
        } else {
            let range = triangle_range(place, origin, direction, nearest);
            if range < NO_HIT {
                nearest = range;
                hit = TriangleHit(skipped + range, place);
            }
            // On to the leaf's next triangle, with one fewer left.
            link += (1u << COUNT_BITS) - 1u;
            goes_on = (link & COUNT_MASK) != 0u;
        }
        if (takes_any && hit.range < NO_HIT) || (!goes_on && depth == 0) {
            break;
        }
        if !goes_on {
            depth--;
            link = waiting[depth];
        }
    }
    return hit;
}
