// Foam with its age and its thickness, and how the foams of a wake's parts are put together.

// Churned water is wholly white from the first of these speeds, in m/s. A greater second makes slower water clearer.
const FULL_WHITE_SPEED = 7.0;
const HALF_WHITE_SPEED = 1.2;

struct Froth {
    // From 0 to 1.
    cover: f32,
    // In seconds.
    age: f32,
    // From 0 to 1.
    thickness: f32,
}

// From 0 to 1: how much air is taken in by water that is churned at some speed.
fn whiteness(speed: f32) -> f32 {
    return saturate(speed / (speed + HALF_WHITE_SPEED) * (1.0 + HALF_WHITE_SPEED / FULL_WHITE_SPEED));
}

// The denser hides the thinner, so foam that is found twice is no whiter. Age and thickness are means that favour it.
fn overlaid(a: Froth, b: Froth) -> Froth {
    let share = b.cover * b.cover / max(a.cover * a.cover + b.cover * b.cover, 1e-20);
    return Froth(max(a.cover, b.cover), mix(a.age, b.age, share), mix(a.thickness, b.thickness, share));
}
