// Shallow Water's outputs: inside the grid, the solver's surface with the finest incoming waves on top, and outside it
// the incoming waves.
//
// A tick samples the edges (`boundary.wgsl`), applies the sources (`tick.wgsl`), and takes as many steps (`step.wgsl`,
// `flux.wgsl`) as stability needs (`cfl.wgsl`). `resolve.wgsl` then makes the textures that are read here, and lists them.
// `riders.wgsl` keeps the age, the thickness and the carried coordinates, and `ground.wgsl` the wet sand.
// `obstacles.wgsl` stands bodies in the flow.
// With `dispersion`, the folder `dispersive` has the steps and the open edges, and finds the breakers.

import package::filters::ageing::{Maturity, maturity_in};
import package::shallow_water::boundary::{distance_to_edges, through_relaxation_zone};
import package::shallow_water::dispersive::breaking::{LASTING_RISE, ONSET_RISE, relative_rise};
import package::shallow_water::dispersive::surf::{Surf, lip_foam, surf_at, with_breakers};
import package::shallow_water::grid::{MAX_HEIGHT, SIZE};
import package::shallow_water::incoming::driving_footprint;
import package::shallow_water::riders::between_cells;
import package::shallow_water::water::WET_DEPTH;
import package::storage::filtering::trilinear;
import package::waves::arithmetic::{add_surfaces, blend_surfaces, scale_statistics, scale_surface};
import spume::math::finite_or;
import spume::waves::{Statistics, Surface};

// The solver alone is shown from this far through the relaxation zone. More hides the join better.
const BLEND_END = 0.6;
// In water this deep, in metres, ripples keep 71% of their height. More calms the swash.
const RIPPLE_DEPTH = 0.2;
// With dispersion the cells are large, and what rides on them is more than ripples. Waves that this footprint shows, in
// metres, are chop. That dies in the surf and in the lee of things, and ripples do not.
const CHOP_FOOTPRINT = 0.3;
// Chop dies in water that is shallower than this many driving footprints.
const CHOP_DEPTH = 1.5;

// `p` says how to filter. Beyond the grid nothing is read, since the solver has no weight there.
fn sample_grid(map: texture_2d<f32>, position: vec2f, p: Point) -> vec4f {
    if distance_to_edges(position, vec4(true)) < 0.0 {
        return vec4f();
    }
    let cells = (position - read::grid.corner) / read::grid.cell_size;
    return trilinear(map, cells / f32(SIZE), p.footprint / read::grid.cell_size, false, p.is_shaded);
}

struct Solved {
    level: f32,
    slope: vec2f,
    depth: f32,
}

fn solved_at(position: vec2f, p: Point) -> Solved {
    let texel = sample_grid(read::surface, position, p);
    return Solved(texel.x, texel.yz, texel.w);
}

// How much of what is shown is the solver's.
fn solver_weight(position: vec2f) -> f32 {
    let is_in_grid = distance_to_edges(position, vec4(true)) >= 0.0;
    return f32(is_in_grid) * smoothstep(0.0, BLEND_END, through_relaxation_zone(position));
}

// Ripples die away in a film of water.
fn ripple_scale(depth: f32) -> f32 {
    return depth / sqrt(depth * depth + RIPPLE_DEPTH * RIPPLE_DEPTH);
}

fn coarser(p: Point, footprint: f32) -> Point {
    var coarse = p;
    coarse.footprint = footprint;
    coarse.stretch = vec2f();
    return coarse;
}

fn less_driving_waves(p: Point) -> Surface {
    return scale_surface(input::waves::surface(coarser(p, driving_footprint())), -1.0, vec2f());
}

// What rides on the solved surface: the incoming waves, less the part of them that drives the solver.
@if(!dispersion)
fn riding_waves(p: Point, incoming: Surface, depth: f32, surf: Surf) -> Surface {
    return scale_surface(add_surfaces(incoming, less_driving_waves(p)), ripple_scale(depth), vec2f());
}

@if(dispersion)
fn riding_waves(p: Point, incoming: Surface, depth: f32, surf: Surf) -> Surface {
    let driving = less_driving_waves(p);
    var with_chop = incoming;
    let chop_footprint = min(CHOP_FOOTPRINT, driving_footprint());
    if p.footprint < chop_footprint {
        with_chop = input::waves::surface(coarser(p, chop_footprint));
    }
    let chop_scale = sqrt(surf.exposure) * (1.0 - surf.breaking) * smoothstep(0.0, 1.0, depth / (CHOP_DEPTH * driving_footprint()));
    let ripples = add_surfaces(incoming, scale_surface(with_chop, -1.0, vec2f()));
    return add_surfaces(scale_surface(ripples, ripple_scale(depth), vec2f()), scale_surface(add_surfaces(with_chop, driving), chop_scale, vec2f()));
}

fn out_waves_surface(p: Point) -> Surface {
    let incoming = input::waves::surface(p);
    let weight = solver_weight(p.rest);
    if weight == 0.0 {
        return incoming;
    }
    let solved = solved_at(p.rest, p);
    var water = Surface(vec3f(0.0, solved.level, 0.0), vec3f(0.0, solved.slope.x, 0.0), vec3f(0.0, solved.slope.y, 0.0));
    if solved.depth <= 0.5 * WET_DEPTH {
        // The ground may dip between the cells.
        water.displacement.y = min(solved.level, finite_or(input::bed(p), 0.0) - scene::sea_level() - WET_DEPTH);
    } else {
        let surf = surf_at(p.rest);
        water = with_breakers(water, p, surf);
        if wired::waves && p.footprint < driving_footprint() {
            water = add_surfaces(water, riding_waves(p, incoming, solved.depth, surf));
        }
    }
    if weight == 1.0 {
        return water;
    }
    return blend_surfaces(incoming, water, weight, vec2f());
}

fn out_waves_velocity(p: Point) -> vec3f {
    let solved = sample_grid(read::motion, p.rest, p).xyz;
    let weight = solver_weight(p.rest);
    if weight == 1.0 {
        return solved;
    }
    return mix(input::waves::velocity(p), solved, weight);
}

fn out_waves_statistics(p: Point) -> Statistics {
    let incoming = input::waves::statistics(p);
    let scale = mix(1.0, ripple_scale(solved_at(p.rest, p).depth), solver_weight(p.rest));
    var statistics = scale_statistics(incoming, scale);
    statistics.kept.height = incoming.kept.height;
    return statistics;
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

// The surface is shown as running on through bodies, so its depth counts them as water.
@if(wired::bodies)
fn solved_depth(p: Point) -> f32 {
    return sample_grid(read::true_depth, p.world.xz, p).x;
}

@if(!wired::bodies)
fn solved_depth(p: Point) -> f32 {
    return solved_at(p.world.xz, p).depth;
}

fn out_depth(p: Point) -> f32 {
    if distance_to_edges(p.world.xz, vec4(true)) < 0.0 {
        return max(scene::sea_level() - input::bed(p), 0.0);
    }
    var depth = solved_depth(p);
    if input::max_depth() < MAX_HEIGHT {
        depth += max(scene::sea_level() - input::bed(p) - input::max_depth(), 0.0);
    }
    return depth;
}

// Without dispersion nothing is marked, and a bore counts by how fast it rises.
fn out_breaking(p: Point) -> f32 {
    var breaking = surf_at(p.world.xz).breaking;
    if !input::dispersion {
        let depth = solved_at(p.world.xz, p).depth;
        let rise = relative_rise(sample_grid(read::motion, p.world.xz, p).y, depth);
        breaking = smoothstep(LASTING_RISE, ONSET_RISE, rise) * f32(depth > WET_DEPTH);
    }
    return solver_weight(p.world.xz) * breaking;
}

fn out_splash(p: Point) -> f32 {
    return solver_weight(p.world.xz) * surf_at(p.world.xz).splash;
}

fn out_velocity(p: Point) -> vec2f {
    return solver_weight(p.world.xz) * sample_grid(read::motion, p.world.xz, p).xz;
}

fn out_foam(p: Point) -> f32 {
    return solver_weight(p.world.xz) * max(sample_grid(read::motion, p.world.xz, p).w, lip_foam(p));
}

fn maturity_at(p: Point) -> Maturity {
    let uv = (p.world.xz - read::grid.corner) / (read::grid.cell_size * f32(SIZE));
    let level = log2(max(p.footprint / read::grid.cell_size, 1.0));
    return maturity_in(solver_weight(p.world.xz) * textureSampleLevel(read::filtered_maturity, engine::clamp_sampler, uv, level));
}

fn out_age(p: Point) -> f32 {
    return maturity_at(p).age;
}

fn out_thickness(p: Point) -> f32 {
    return maturity_at(p).thickness;
}

fn out_carried(p: Point) -> vec4f {
    let weight = solver_weight(p.world.xz);
    if weight == 0.0 {
        return vec4f();
    }
    return weight * between_cells(read::offsets, (p.world.xz - read::grid.corner) / read::grid.cell_size - 0.5);
}

// Where nothing is solved, the ground is taken to be the wetter the lower it is.
fn unsolved_wetness(p: Point) -> f32 {
    let height = input::damp_height(p);
    if height <= 0.0 {
        return 0.0;
    }
    return saturate(1.0 - (finite_or(input::bed(p), 0.0) - input::edge_level(p)) / height);
}

fn out_wetness(p: Point) -> f32 {
    let weight = solver_weight(p.world.xz);
    let solved = sample_grid(read::shore, p.world.xz, p).x;
    if weight == 1.0 {
        return solved;
    }
    return mix(unsolved_wetness(p), solved, weight);
}

fn out_stranded_foam(p: Point) -> f32 {
    return solver_weight(p.world.xz) * sample_grid(read::shore, p.world.xz, p).y;
}

fn out_extent(p: Point) -> f32 {
    return solver_weight(p.world.xz);
}

fn out_area(p: Point) -> vec4f {
    return vec4f(input::center(), input::size());
}
