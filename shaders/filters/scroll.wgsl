// A scroll that survives the scene's loop. No useful speed would come round in one loop, so near the
// end it fades into a second copy that is one loop behind.

const FADE_FROM = 0.6;

struct Scroll {
    // How long each copy has been moving, in seconds.
    times: vec2f,
    weights: vec2f,
    copies: u32,
}

fn scroll(is_moving: bool) -> Scroll {
    let period = scene::loop_seconds();
    if period <= 0.0 || !is_moving {
        return Scroll(vec2f(seconds()), vec2f(1.0, 0.0), 1u);
    }
    let turns = cycle(1.0 / period);
    let fade = smoothstep(FADE_FROM, 1.0, turns);
    return Scroll(period * vec2f(turns, turns - 1.0), vec2f(1.0 - fade, fade), select(1u, 2u, fade > 0.0));
}
