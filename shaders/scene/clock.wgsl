// The time in two parts. After a million seconds `seconds()` moves in steps of 1/16 s, and these do not.

// The coarse part is a multiple of this many seconds, so it has no more than 12 bits for half a year.
const COARSE_SECONDS = 4096;
// Keeps the top 12 bits of a float's significand.
const TOP_12_BITS = 0xfffff000u;

struct SplitTime {
    coarse: f32,
    fine: f32,
}

fn split_time() -> SplitTime {
    let coarse = engine::clock.whole_seconds / COARSE_SECONDS * COARSE_SECONDS;
    return SplitTime(f32(coarse), f32(engine::clock.whole_seconds - coarse) + engine::clock.fraction);
}

fn seconds_since(moment: f32) -> f32 {
    let time = split_time();
    return (time.coarse - moment) + time.fine;
}

// `start + velocity * seconds()`, as precise as the result can be held, even where the two terms nearly cancel.
// The velocity is split so that its products with the coarse time are exact (Dekker 1971).
fn position_now(start: vec3f, velocity: vec3f) -> vec3f {
    let time = split_time();
    let high = bitcast<vec3f>(bitcast<vec3u>(velocity) & vec3u(TOP_12_BITS));
    let low = velocity - high;
    return (start + high * time.coarse) + (low * time.coarse + velocity * time.fine);
}
