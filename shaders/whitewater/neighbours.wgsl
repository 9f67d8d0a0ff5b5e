// Finds the liquid near a place. Each cell of a wrapping grid heads a linked list of its particles.
// The lists' order differs from run to run, so all sums over them are taken in whole numbers.

const FIXED = 65536.0;
// Bounds the search where particles have been piled on one spot.
const MOST_IN_A_CELL = 256;

struct Link {
    position: vec3f,
    // One more than the next particle's index; 0 ends the list.
    next: u32,
    velocity: vec3f,
}

fn support() -> f32 {
    return 4.0 * input::liquid::radius();
}

fn liquid_count() -> u32 {
    return min(input::liquid::count(), arrayLength(&read::links));
}

// The strides keep any 27 neighbouring cells apart, so no particle is met twice.
fn slot_of(cell: vec3i, slots: u32) -> u32 {
    let stride = 1 << ((firstLeadingBit(slots) + 1u) / 3u);
    return bitcast<u32>(cell.x + (stride + 3) * cell.y + (stride * stride + stride + 1) * cell.z) & (slots - 1u);
}

fn cell_of(place: vec3f) -> vec3i {
    return vec3i(floor(place / support()));
}

fn first_near(place: vec3f, which: i32) -> u32 {
    return read::heads[slot_of(cell_of(place) + vec3i(which % 3, which / 3 % 3, which / 9) - 1, arrayLength(&read::heads) - 1u)];
}

// The slot after the cells' holds the depth of the lowest particle, in millimetres from far above.
const HIGH = 1e5;

@compute @workgroup_size(64)
fn link_liquid(@builtin(global_invocation_id) id: vec3u) {
    if id.x < min(input::liquid::count(), arrayLength(&write::links)) {
        let drop = input::liquid::particle(id.x);
        let slots = arrayLength(&write::claims) - 1u;
        write::links[id.x] = Link(drop.position, atomicExchange(&write::claims[slot_of(cell_of(drop.position), slots)], id.x + 1u), drop.velocity);
        let depth = bitcast<u32>(i32(1000.0 * HIGH) - i32(floor(1000.0 * clamp(drop.position.y, -HIGH, HIGH))));
        if depth > atomicLoad(&write::claims[slots]) {
            atomicMax(&write::claims[slots], depth);
        }
    }
}

// Atomics can't be read as plain numbers, which the searches need to be fast.
@compute @workgroup_size(64)
fn close_lists(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&write::heads) {
        write::heads[id.x] = atomicLoad(&write::claims[id.x]);
    }
}

// What the liquid stands on.
fn liquid_floor() -> f32 {
    return f32(i32(1000.0 * HIGH) - bitcast<i32>(read::heads[arrayLength(&read::heads) - 1u])) / 1000.0 - input::liquid::radius();
}

struct Sums {
    // Velocity and 1, each times the weights.
    weighted: vec4i,
    count: f32,
}

// `next` is 0 where a list has ended.
fn add_link(sums: ptr<function, Sums>, link: Link, next: u32, place: vec3f) {
    let weight = 1.0 - distance(link.position, place) / support();
    if next != 0u && weight > 0.0 {
        sums.weighted += vec4i(round(FIXED * weight * vec4f(link.velocity, 1.0)));
        sums.count += 1.0;
    }
}

// The liquid's mean velocity round a place, and how many particles that is over.
// Three lists are walked at once, so that their reads wait together.
fn liquid_round(place: vec3f) -> vec4f {
    var sums = Sums();
    let slots = arrayLength(&read::heads) - 1u;
    let across = vec3i(1, 0, 0);
    for (var row = 0; row < 9; row++) {
        let cell = cell_of(place) + vec3i(0, row % 3 - 1, row / 3 - 1);
        var next = vec3u(read::heads[slot_of(cell - across, slots)], read::heads[slot_of(cell, slots)], read::heads[slot_of(cell + across, slots)]);
        for (var met = 0; any(next != vec3u()) && met < MOST_IN_A_CELL; met++) {
            let index = max(next, vec3u(1u)) - 1u;
            let a = read::links[index.x];
            let b = read::links[index.y];
            let c = read::links[index.z];
            add_link(&sums, a, next.x, place);
            add_link(&sums, b, next.y, place);
            add_link(&sums, c, next.z, place);
            next = select(vec3u(), vec3u(a.next, b.next, c.next), next != vec3u());
        }
    }
    return vec4f(vec3f(sums.weighted.xyz) / max(f32(sums.weighted.w), 1.0), sums.count);
}
