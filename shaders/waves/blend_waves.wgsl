// Blend Waves: a mix of two seas. The mask's own gradient tilts the surface, so the normals are those that you see.

import package::filters::differences::{central_difference, stencil_points, stencil_radius};
import package::waves::arithmetic::{blend_surfaces, stronger_wind, weighted_statistics};
import spume::waves::{Statistics, Surface};

fn out_waves_surface(p: Point) -> Surface {
    let stencil = stencil_points(p, stencil_radius(p));
    let values = vec4f(input::mask(stencil[0]), input::mask(stencil[1]), input::mask(stencil[2]), input::mask(stencil[3]));
    return blend_surfaces(input::a::surface(p), input::b::surface(p), input::mask(p), central_difference(values, stencil_radius(p)));
}

fn out_waves_velocity(p: Point) -> vec3f {
    return mix(input::a::velocity(p), input::b::velocity(p), input::mask(p));
}

fn out_waves_statistics(p: Point) -> Statistics {
    let mask = input::mask(p);
    return weighted_statistics(input::a::statistics(p), input::b::statistics(p), vec2f(1.0 - mask, mask));
}

fn out_waves_wind() -> vec2f {
    return stronger_wind(input::a::wind(), input::b::wind());
}
