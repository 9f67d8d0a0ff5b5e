// Scale Waves: a sea times a field. The field's own gradient tilts the surface, so the normals are those that you see.

import package::filters::differences::{central_difference, stencil_points, stencil_radius};
import package::waves::arithmetic::{scale_statistics, scale_surface};
import spume::waves::{Statistics, Surface};

fn out_waves_surface(p: Point) -> Surface {
    let stencil = stencil_points(p, stencil_radius(p));
    let values = vec4f(input::scale(stencil[0]), input::scale(stencil[1]), input::scale(stencil[2]), input::scale(stencil[3]));
    return scale_surface(input::waves::surface(p), input::scale(p), central_difference(values, stencil_radius(p)));
}

fn out_waves_velocity(p: Point) -> vec3f {
    return input::scale(p) * input::waves::velocity(p);
}

fn out_waves_statistics(p: Point) -> Statistics {
    return scale_statistics(input::waves::statistics(p), input::scale(p));
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}
