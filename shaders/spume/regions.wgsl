// The type Regions: places where a foam pattern of their own replaces the Material's. These functions are what an unwired
// input gives: no change.

// Dense, medium and sparse foam, multiplied by the alpha, which is how much of the Material's own pattern
// they replace. The regions are those that lie at `place`; the flow has carried their pattern from `p`.
fn pattern(p: Point, place: Point) -> vec4f {
    return vec4f();
}

// What is added to the surface's slope along X and Z.
fn slope(p: Point) -> vec2f {
    return vec2f();
}
