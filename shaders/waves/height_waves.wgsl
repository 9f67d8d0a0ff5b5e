import package::filters::differences::{points_round, reach_for, slope_from};
import spume::waves::{Statistics, Surface};

fn out_waves_surface(p: Point) -> Surface {
    let at = points_round(p, reach_for(p));
    let near = vec4f(input::height(at[0]), input::height(at[1]), input::height(at[2]), input::height(at[3]));
    let rise = slope_from(near, reach_for(p));
    let height = input::height(p) - scene::sea_level();
    return Surface(vec3f(0.0, height, 0.0), vec3f(0.0, rise.x, 0.0), vec3f(0.0, rise.y, 0.0));
}

fn out_waves_velocity(p: Point) -> vec3f {
    return input::velocity(p);
}

fn out_waves_statistics(p: Point) -> Statistics {
    var statistics = Statistics();
    statistics.kept.height = input::wave_height() * input::wave_height() / 8.0;
    return statistics;
}
