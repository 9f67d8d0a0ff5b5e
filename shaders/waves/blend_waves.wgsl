import package::filters::differences::{points_round, reach_for, slope_from};
import package::waves::arithmetic::{blend_surfaces, stronger_wind, weigh_statistics};
import spume::waves::{Statistics, Surface};

fn out_waves_surface(p: Point) -> Surface {
    let at = points_round(p, reach_for(p));
    let near = vec4f(input::mask(at[0]), input::mask(at[1]), input::mask(at[2]), input::mask(at[3]));
    return blend_surfaces(input::a::surface(p), input::b::surface(p), input::mask(p), slope_from(near, reach_for(p)));
}

fn out_waves_velocity(p: Point) -> vec3f {
    return mix(input::a::velocity(p), input::b::velocity(p), input::mask(p));
}

fn out_waves_statistics(p: Point) -> Statistics {
    let mask = input::mask(p);
    return weigh_statistics(input::a::statistics(p), input::b::statistics(p), vec2f(1.0 - mask, mask));
}

fn out_waves_wind() -> vec2f {
    return stronger_wind(input::a::wind(), input::b::wind());
}
