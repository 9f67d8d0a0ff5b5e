// The solver's surface inside the grid with the finest incoming waves on top, and the incoming waves outside.
import package::shallow_water::edges::{inside_edges, through_blend};
import package::shallow_water::foam::WET;
import package::shallow_water::grid::SIZE;
import package::shallow_water::incoming::driving_footprint;
import package::storage::filtering::trilinear;
import package::waves::arithmetic::{add_surfaces, blend_surfaces, scale_statistics, scale_surface};
import spume::waves::{Statistics, Surface};

fn stored(map: texture_2d<f32>, place: vec2f, footprint: f32) -> vec4f {
    let cells = (place - read::grid.corner) / read::grid.cell;
    return trilinear(map, cells / f32(SIZE), footprint / read::grid.cell, false);
}

// How much of what is shown is the solver's.
fn share_at(place: vec2f) -> f32 {
    return f32(inside_edges(place, vec4(true)) >= 0.0) * smoothstep(0.0, 0.6, through_blend(place));
}

// Ripples die away in a film of water.
fn ripple_share(depth: f32) -> f32 {
    return depth / sqrt(depth * depth + 0.04);
}

fn out_waves_surface(p: Point) -> Surface {
    let incoming = input::waves::surface(p);
    let share = share_at(p.rest);
    if share == 0.0 {
        return incoming;
    }
    let solved = stored(read::surface, p.rest, p.footprint);
    var water = Surface(vec3f(0.0, solved.x, 0.0), vec3f(0.0, solved.y, 0.0), vec3f(0.0, solved.z, 0.0));
    if solved.w <= 0.5 * WET {
        // The ground may dip between the cells.
        water.displacement.y = min(solved.x, spume::math::finite_or(input::bed(p), 0.0) - scene::sea_level() - WET);
    } else if wired::waves && p.footprint < driving_footprint() {
        var coarse = p;
        coarse.footprint = driving_footprint();
        coarse.stretch = vec2f();
        let ripples = add_surfaces(incoming, scale_surface(input::waves::surface(coarse), -1.0, vec2f()));
        water = add_surfaces(water, scale_surface(ripples, ripple_share(solved.w), vec2f()));
    }
    if share == 1.0 {
        return water;
    }
    return blend_surfaces(incoming, water, share, vec2f());
}

fn out_waves_velocity(p: Point) -> vec3f {
    let solved = stored(read::motion, p.rest, p.footprint).xyz;
    if share_at(p.rest) == 1.0 {
        return solved;
    }
    return mix(input::waves::velocity(p), solved, share_at(p.rest));
}

fn out_waves_statistics(p: Point) -> Statistics {
    let incoming = input::waves::statistics(p);
    var statistics = scale_statistics(incoming, mix(1.0, ripple_share(stored(read::surface, p.rest, p.footprint).w), share_at(p.rest)));
    statistics.kept.height = incoming.kept.height;
    return statistics;
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

fn out_depth(p: Point) -> f32 {
    if inside_edges(p.world.xz, vec4(true)) < 0.0 {
        return max(scene::sea_level() - input::bed(p), 0.0);
    }
    return stored(read::surface, p.world.xz, p.footprint).w;
}

fn out_velocity(p: Point) -> vec2f {
    return share_at(p.world.xz) * stored(read::motion, p.world.xz, p.footprint).xz;
}

fn out_foam(p: Point) -> f32 {
    return share_at(p.world.xz) * stored(read::motion, p.world.xz, p.footprint).w;
}

fn out_wetness(p: Point) -> f32 {
    return share_at(p.world.xz) * stored(read::shore, p.world.xz, p.footprint).x;
}

fn out_stranded_foam(p: Point) -> f32 {
    return share_at(p.world.xz) * stored(read::shore, p.world.xz, p.footprint).y;
}

fn out_extent(p: Point) -> f32 {
    return share_at(p.world.xz);
}

fn out_area(p: Point) -> vec4f {
    return vec4f(input::center(), input::size());
}
