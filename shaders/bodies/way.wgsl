// When a body counts as being under way.
import spume::math::ease;

// It starts to be at the first of these speeds, and is wholly so at the second, in m/s. Less gives wakes to moored boats
// that sway.
const WAY_SPEEDS = vec2f(0.2, 0.7);
// Any faster, in m/s, and it has been put somewhere else, and has not sailed there.
const MAX_SPEED = 150.0;

// From 0 to 1.
fn way_at(speed: f32) -> f32 {
    return ease(WAY_SPEEDS.x, WAY_SPEEDS.y, speed);
}
