// Add Waves: the sum of two seas, whose statistics add as if they were unrelated.

import package::waves::arithmetic::{add_surfaces, stronger_wind, weighted_statistics};
import spume::waves::{Statistics, Surface};

fn out_waves_surface(p: Point) -> Surface {
    return add_surfaces(input::a::surface(p), input::b::surface(p));
}

fn out_waves_velocity(p: Point) -> vec3f {
    return input::a::velocity(p) + input::b::velocity(p);
}

fn out_waves_statistics(p: Point) -> Statistics {
    return weighted_statistics(input::a::statistics(p), input::b::statistics(p), vec2f(1.0));
}

fn out_waves_wind() -> vec2f {
    return stronger_wind(input::a::wind(), input::b::wind());
}
