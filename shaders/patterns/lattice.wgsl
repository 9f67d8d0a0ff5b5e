// The grid of cells that a pattern is built on, bent just enough to repeat with the scene's tile.

struct Lattice {
    // The point, in cells.
    at: vec2f,
    // The two steps, in whole cells, after which the pattern repeats. Zero is never.
    period: vec4i,
}

fn inverse(m: mat2x2f) -> mat2x2f {
    return mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}

// The nearest whole numbers that are not both 0.
fn round_nonzero(steps: vec2f) -> vec2f {
    let along_x = vec2f(select(-1.0, 1.0, steps.x >= 0.0), 0.0);
    let along_y = vec2f(0.0, sign(steps.y));
    let least = select(along_y, along_x, abs(steps.x) >= abs(steps.y));
    return select(round(steps), least, all(round(steps) == vec2f()));
}

// `to_cells` takes the point's own metres to cells. However transforms have turned and stretched those,
// a step of one tile is rounded to whole cells.
fn skewed_lattice(p: Point, position: vec2f, to_cells: mat2x2f) -> Lattice {
    if scene::tile_size() <= 0.0 || determinant(p.frame) == 0.0 {
        return Lattice(to_cells * position, vec4i());
    }
    let exact = transpose(to_cells * p.frame * scene::tile_size());
    var whole = transpose(mat2x2f(round_nonzero(exact[0]), round_nonzero(exact[1])));
    if determinant(whole) == 0.0 {
        // Rounding has flattened the lattice, so the nearest square one stands in.
        whole = mat2x2f(whole[0].x, -whole[1].x, whole[1].x, whole[0].x);
    }
    return Lattice(whole * (inverse(p.frame) * position / scene::tile_size()), vec4i(vec4f(whole[0], whole[1])));
}

fn lattice(p: Point, position: vec2f, cell_size: f32) -> Lattice {
    return skewed_lattice(p, position, mat2x2f(1.0, 0.0, 0.0, 1.0) * (1.0 / cell_size));
}

// A lattice of `cells` by `cells` over the unit square, for baking a texture that tiles.
fn unit_lattice(at: vec2f, cells: i32) -> Lattice {
    return Lattice(at * f32(cells), vec4i(cells, 0, 0, cells));
}

// The same cell for all that lie whole periods apart.
fn wrap_cell(cell: vec2i, period: vec4i) -> vec2i {
    let area = period.x * period.w - period.y * period.z;
    if area == 0 {
        return cell;
    }
    // The cell in periods, by Cramer's rule, and then rounded down.
    let scaled = sign(area) * vec2i(period.w * cell.x - period.z * cell.y, period.x * cell.y - period.y * cell.x);
    let periods = select(scaled, scaled - abs(area) + 1, scaled < vec2i()) / abs(area);
    return cell - periods.x * period.xy - periods.y * period.zw;
}

// An offset from some feature, measured instead from the feature's nearest repeat.
fn from_nearest_repeat(p: Point, offset: vec2f) -> vec2f {
    let tile = p.frame * scene::tile_size();
    return select(offset, offset - tile * round(inverse(tile) * offset), scene::tile_size() > 0.0 && determinant(p.frame) != 0.0);
}
