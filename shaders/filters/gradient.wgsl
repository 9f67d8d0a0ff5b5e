import package::filters::differences::{points_round, slope_from};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let reach = 0.5 * max(in.step, p.footprint);
    let at = points_round(p, reach);
    let rise = slope_from(vec4f(input::value(at[0]), input::value(at[1]), input::value(at[2]), input::value(at[3])), reach);
    return Outputs(rise, length(rise), vec2f(-rise.y, rise.x), normalize(vec3f(-rise.x, 1.0, -rise.y)));
}
