// Height Waves: a field of heights as a surface, with slopes by central differences.

import package::filters::differences::{central_difference, stencil_points, stencil_radius};
import spume::waves::{Statistics, Surface};

fn out_waves_surface(p: Point) -> Surface {
    let stencil = stencil_points(p, stencil_radius(p));
    let values = vec4f(input::height(stencil[0]), input::height(stencil[1]), input::height(stencil[2]), input::height(stencil[3]));
    let gradient = central_difference(values, stencil_radius(p));
    let height = input::height(p) - scene::sea_level();
    return Surface(vec3f(0.0, height, 0.0), vec3f(0.0, gradient.x, 0.0), vec3f(0.0, gradient.y, 0.0));
}

fn out_waves_velocity(p: Point) -> vec3f {
    return input::velocity(p);
}

fn out_waves_statistics(p: Point) -> Statistics {
    var statistics = Statistics();
    // A sinusoid of height H, from trough to crest, has the variance H²/8.
    statistics.kept.height = input::wave_height() * input::wave_height() / 8.0;
    return statistics;
}
