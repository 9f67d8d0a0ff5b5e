// Where foam is made, and what it leaves on the sand.
import package::shallow_water::edges::{KINDS, WALL, inside_edges, water_at};
import package::shallow_water::grid::tamed;
import package::shallow_water::water::{FILM, Water, wave_speed};
import spume::math::TICK_SECONDS;

// Shallow water makes its foam in full at this speed, in m/s, and none under the first, which is rounding.
const STIRRING = vec2f(1e-3, 1.0);
// An eddy that turns slower than this, in rad/s, draws no air in.
const LEAST_SPIN = 1.0;
// Ground under less water than this, in metres, counts as dry.
const WET = 2e-3;

// In 1/s.
fn foam_made(cell: vec2i, here: Water, p: Point, in: Inputs) -> f32 {
    let width = read::grid.cell;
    let along_x = water_at(cell + vec2i(1, 0)).flow - water_at(cell - vec2i(1, 0)).flow;
    let along_z = water_at(cell + vec2i(0, 1)).flow - water_at(cell - vec2i(0, 1)).flow;
    let compression = max(-(along_x.x + along_z.y) - STIRRING.x, 0.0) / (2.0 * width);
    let spin = max(abs(along_x.y - along_z.x) / (2.0 * width) - LEAST_SPIN, 0.0);
    // A bore loses much of the wave speed across one cell, however small the cell. A swell does not.
    let is_bore = saturate(in.compression_scale * compression * width / wave_speed(here.depth));
    let from_edge = saturate(inside_edges(p.world.xz, KINDS != vec4u(WALL)) / (4.0 * width));
    let churned = (in.compression_gain * compression * is_bore + in.shear_gain * spin) * mix(in.open_boundary_weight, 1.0, from_edge);

    let stirred = mix(in.shore_rest_gain, 1.0, saturate((length(here.flow) - STIRRING.x) / (STIRRING.y - STIRRING.x)));
    let shallows = in.shallow_gain * saturate(1.0 - here.depth / max(in.shallow_depth, 1e-6)) * stirred;
    return tamed(churned, 0.0, 1e4) + tamed(shallows, 0.0, 1e4) + tamed(in.foam_source, 0.0, 1e4);
}

// Depth × foam a tick later, by the exact solution of dc/dt = made (1 - c) - decay c.
fn aged_foam(kept: vec4f, cell: vec2i, here: Water, p: Point, in: Inputs) -> f32 {
    var made = 0.0;
    if here.depth > FILM {
        made = foam_made(cell, here, p, in);
    }
    let rate = made + tamed(in.foam_decay, 0.0, 1e4);
    let x = rate * TICK_SECONDS;
    // (1 - e⁻ˣ) / x, by its series where the difference would be all rounding.
    let share = select((1.0 - exp(-x)) / x, 1.0 - 0.5 * x, x < 1e-2);
    return kept.w + (made * kept.x - rate * kept.w) * TICK_SECONDS * share;
}

// Wetness and stranded foam, a tick later. Foam settles as the water thins, and the next wave lifts it.
fn aged_traces(traces: vec2f, water: Water, dry_seconds: f32) -> vec2f {
    let faded = traces * exp(-vec2f(1.0, 2.0) * TICK_SECONDS / tamed(dry_seconds, 1e-3, 1e9));
    let thin = 1.0 - smoothstep(0.01, 0.05, water.depth);
    let is_wet = f32(water.depth > WET);
    return vec2f(max(faded.x, is_wet), min(max(faded.y, is_wet * thin * saturate(water.foam)), thin));
}
