// What `fwidth` gives a fragment shader: how much a field changes across a footprint, by forward differences.

// Below this, in metres, a difference is lost in rounding far from the origin.
const MIN_STEP = 0.004;

// The footprint as a rectangle.
struct Pixel {
    // A unit vector along its longer side.
    along: vec2f,
    // Its length and its width, in metres.
    sides: vec2f,
    // How far away the taps are along those.
    steps: vec2f,
}

fn pixel_of(p: Point) -> Pixel {
    let stretch = length(p.stretch);
    let sides = p.footprint * vec2f(1.0 + stretch, 1.0 / (1.0 + stretch));
    return Pixel(select(vec2f(1.0, 0.0), p.stretch / stretch, stretch > 0.0), sides, max(0.5 * sides, vec2f(MIN_STEP)));
}

// Tap 0 is the point itself, tap 1 lies along the pixel and tap 2 across it.
fn pixel_tap(p: Point, pixel: Pixel, tap: i32) -> Point {
    let steps = select(vec2f(), pixel.steps, vec2(tap == 1, tap == 2));
    return point_beside(p, steps.x * pixel.along + steps.y * vec2f(-pixel.along.y, pixel.along.x));
}

// How wide the pixel is along a unit vector, in metres. An edge that faces that way is blurred by this much.
fn width_along(pixel: Pixel, direction: vec2f) -> f32 {
    return length(pixel.sides * vec2f(dot(direction, pixel.along), dot(direction, vec2f(-pixel.along.y, pixel.along.x))));
}
