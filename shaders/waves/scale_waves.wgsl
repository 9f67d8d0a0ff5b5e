import package::filters::differences::{points_round, reach_for, slope_from};
import package::waves::arithmetic::{scale_statistics, scale_surface};
import spume::waves::{Statistics, Surface};

fn out_waves_surface(p: Point) -> Surface {
    let at = points_round(p, reach_for(p));
    let near = vec4f(input::scale(at[0]), input::scale(at[1]), input::scale(at[2]), input::scale(at[3]));
    return scale_surface(input::waves::surface(p), input::scale(p), slope_from(near, reach_for(p)));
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
