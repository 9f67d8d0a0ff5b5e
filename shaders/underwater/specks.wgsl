// Specks that drift near the eye, and give empty water its scale. Each cell of a grid may hold one.
import spume::math::{hash_cell, pcg, unit_float};

// A cell's side in metres, how many a ray visits, and the range in metres by which specks have faded out. A ray that
// runs corner to corner visits 1.7 cells for each side.
const CELL = 0.6;
const CELLS_VISITED = 11;
const FADE_RANGE = 3.6;
// Specks nearer than this, in metres, fade out too.
const NEAREST = 0.5;
// The radius of the largest, in metres, and the share of a cell at each wall that they keep out of.
const RADIUS = 0.003;
const MARGIN = 0.05;
// The grid repeats after this many cells, and drifts that far along each axis this often, in Hz.
const PERIOD = 16u;
const DRIFT = vec3f(0.004, -0.001, 0.002);

// How much of a pixel they hide, in front of what lies at `range`.
fn specks_along(eye: vec3f, direction: vec3f, range: f32, pixel_angle: f32) -> f32 {
    let origin = eye / CELL - f32(PERIOD) * vec3f(cycle(DRIFT.x), cycle(DRIFT.y), cycle(DRIFT.z));
    let safe = select(direction, vec3f(1e-6), abs(direction) < vec3f(1e-6));
    var cell = floor(origin);
    var hidden = 0.0;
    for (var visit = 0; visit < CELLS_VISITED && input::specks() > 0.0; visit++) {
        let wrapped = bitcast<vec3u>(vec3i(cell)) % PERIOD;
        let bits = hash_cell(vec2i(wrapped.xz), wrapped.y * PERIOD);
        let random = unpack4x8unorm(bits);
        let offset = CELL * (cell - origin + mix(vec3f(MARGIN), vec3f(1.0 - MARGIN), random.xyz));
        let ahead = dot(offset, direction);
        if unit_float(pcg(bits)) < input::specks() && ahead > 0.0 && ahead < range {
            // One that is smaller than a pixel is drawn larger and fainter.
            let radius = RADIUS * mix(0.3, 1.0, random.w * random.w);
            let drawn = max(radius, 1.2 * ahead * pixel_angle);
            let disc = 1.0 - smoothstep(0.0, drawn, length(offset - ahead * direction));
            let fade = smoothstep(0.0, NEAREST, ahead) * (1.0 - smoothstep(0.5 * FADE_RANGE, FADE_RANGE, ahead));
            hidden += disc * fade * radius * radius / (drawn * drawn);
        }
        // On through the nearest wall (Amanatides and Woo 1987).
        let to_walls = (cell + step(vec3f(), safe) - origin) / safe;
        cell += sign(safe) * step(to_walls, min(to_walls.yzx, to_walls.zxy));
    }
    return saturate(hidden);
}
