// Gradient: the slope of a field by central differences, over its `step` or the footprint, whichever is wider.

import package::filters::differences::{central_difference, stencil_points};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let radius = 0.5 * max(in.step, p.footprint);
    let stencil = stencil_points(p, radius);
    let values = vec4f(input::value(stencil[0]), input::value(stencil[1]), input::value(stencil[2]), input::value(stencil[3]));
    let gradient = central_difference(values, radius);
    let curl = vec2f(-gradient.y, gradient.x);
    let normal = normalize(vec3f(-gradient.x, 1.0, -gradient.y));
    return Outputs(gradient, length(gradient), curl, normal);
}
