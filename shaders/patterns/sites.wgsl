// The random sites of Scatter and Bubbles: one to a cell, each with a life of its own, and reborn elsewhere in its cell.

import package::patterns::lattice::{Lattice, wrap_cell};
import spume::math::{hash_cell, pcg, ramp, unit_float};

// Sites come back to the same places after this many lives. A scene's loop holds at most the second.
const FREE_LIVES = 256.0;
const MAX_LOOPED_LIVES = 4096.0;
// A site grows from nothing as the density passes within this of its own number. More makes it appear more gently.
const DENSITY_EDGE = 0.08;

struct Lives {
    // How many make one cycle.
    count: u32,
    // How many have passed in this cycle.
    elapsed: f32,
}

// A lifetime of 0 stops the clock.
fn lives_now(lifetime: f32) -> Lives {
    if lifetime <= 0.0 {
        return Lives(1u, 0.0);
    }
    let looped = clamp(round(scene::loop_seconds() / lifetime), 1.0, MAX_LOOPED_LIVES);
    let count = select(FREE_LIVES, looped, scene::loop_seconds() > 0.0);
    return Lives(u32(count), count * cycle(1.0 / (count * lifetime)));
}

struct Site {
    // From it to the point, in cells.
    offset: vec2f,
    // From 0 at its birth to 1 at its death.
    age: f32,
    // Four random numbers from 0 to 1, which last for this life.
    rank: f32,
    size: f32,
    turn: f32,
    label: f32,
}

fn halves(bits: u32) -> vec2f {
    return (vec2f(vec2u(bits & 0xffffu, bits >> 16u)) + 0.5) / 65536.0;
}

// `jitter` is the share of its cell within which the site may lie.
fn site_in(grid: Lattice, cell: vec2i, seed: u32, jitter: f32, lives: Lives) -> Site {
    let own = hash_cell(wrap_cell(cell, grid.period), seed);
    let lived = lives.elapsed + unit_float(own);
    let bits = pcg(own + u32(lived) % lives.count);
    let offset = grid.at - vec2f(cell) - 0.5 - jitter * (halves(bits) - 0.5);
    let first = halves(pcg(bits));
    let second = halves(pcg(bits + 1u));
    return Site(offset, fract(lived), first.x, first.y, second.x, second.y);
}

// The share of its full area that a site has. Its mean over all sites is the density.
fn presence(site: Site, density: f32) -> f32 {
    let edge = min(DENSITY_EDGE, min(density, 1.0 - density));
    return ramp(-edge, edge, density - site.rank);
}

// The mean of (1 - loss × u)², for u spread evenly from 0 to 1.
fn mean_square(loss: f32) -> f32 {
    return 1.0 - loss + loss * loss / 3.0;
}
