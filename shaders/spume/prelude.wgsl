// What every shader knows without an import.

// A place on the water. It may gain members, so copy one and change it; never construct one.
struct Point {
    // X and Z before the waves move it, in metres.
    rest: vec2f,
    // Where it is after they have.
    world: vec3f,
    // The width in metres that the answer stands for. Finer detail should be averaged away.
    footprint: f32,
    // Zero for a round footprint. Otherwise it is 1 + length(stretch) times longer this way, and as much narrower across.
    stretch: vec2f,
    // How `rest` changes for a step across the real water, once transforms have turned and scaled it.
    frame: mat2x2f,
    // False where no camera is looking: in samples, in bakes and under floating bodies.
    is_seen: bool,
    // True where the answer only shades a pixel, so that it may be filtered less exactly.
    is_shaded: bool,
}

fn point_at(rest: vec2f, footprint: f32) -> Point {
    let world = vec3f(rest.x, scene::sea_level(), rest.y);
    return Point(rest, world, footprint, vec2f(), mat2x2f(1.0, 0.0, 0.0, 1.0), engine::has_camera(), false);
}

// The point some metres away along X and Z.
fn point_beside(p: Point, offset: vec2f) -> Point {
    var beside = p;
    beside.rest += offset;
    beside.world += vec3f(offset.x, 0.0, offset.y);
    return beside;
}

// The horizontal distance from the camera, or 0 where none is looking.
fn camera_distance(p: Point) -> f32 {
    return select(0.0, distance(p.world.xz, scene::camera_position().xz), p.is_seen);
}

struct Clock {
    seconds: f32,
    whole_seconds: i32,
    fraction: f32,
    // How far through the scene's loop, in 2⁻³² of it.
    loop_phase: u32,
}

// The time. It is good to 8 ms after a day, so drive anything periodic with `cycle`.
fn seconds() -> f32 {
    return engine::clock.seconds;
}

// The nearest frequency that fits the scene's loop a whole number of times, and at least once.
fn loop_frequency(hz: f32) -> f32 {
    let period = scene::loop_seconds();
    return select(hz, sign(hz) * max(1.0, round(abs(hz) * period)) / max(period, 1e-30), period > 0.0);
}

// Runs from 0 to 1, `hz` times a second. Whole turns fall off the top of a wrapping product, so it stays exact.
fn cycle(hz: f32) -> f32 {
    const TURN = 4294967296.0;
    let clock = engine::clock;
    let looped = f32(u32(round(loop_frequency(abs(hz)) * scene::loop_seconds())) * clock.loop_phase) / TURN;
    let a_second = fract(abs(hz)) * TURN;
    let wrapped = u32(a_second) * bitcast<u32>(clock.whole_seconds);
    let free = (f32(wrapped) + fract(a_second) * f32(clock.whole_seconds)) / TURN + abs(hz) * clock.fraction;
    return fract(sign(hz) * select(free, looped, scene::loop_seconds() > 0.0));
}
