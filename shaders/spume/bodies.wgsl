// The type Bodies. A body's own frame has its middle at the origin, its bow along +X and its top along +Y.

// All that lies below its own Y = 0.
const PLANE = 0u;
const SPHERE = 1u;
const BOX = 2u;
// Whatever `field` and `skin` say, within its box.
const FIELD = 3u;

// It may gain members, so start from `Body()`.
struct Body {
    position: vec3f,
    shape: u32,
    // From its own frame to the world's.
    turn: mat3x3f,
    // Over the last tick, in m/s and rad/s.
    velocity: vec3f,
    friction: f32,
    spin: vec3f,
    bounciness: f32,
    // Half its box. For a sphere, its radius three times.
    half_size: vec3f,
    is_visible: u32,
    color: vec3f,
    // From its node's origin to its middle, in its own frame. A mesh need not be centred in its file.
    middle: vec3f,
    // Nothing that is drawn of it lies further from its middle. It is 0 where that is not known.
    drawn_radius: f32,
    // How high above the bottom of its box the water has lately stood, or 0 where it is dry. There are eight stations from
    // the stern to the bow on its -Z side, and then eight on its +Z side, `wet_half_beam` from its middle.
    wet_half_beam: f32,
    wet_line: mat4x4f,
}

fn count() -> u32 {
    return 0u;
}

fn body(index: u32) -> Body {
    return Body();
}

// For a FIELD: the signed distance in its own frame to all that keeps water out. It must not overstate.
fn field(index: u32, local: vec3f) -> f32 {
    return 1e9;
}

// For a FIELD: the colour of what is drawn, and in alpha the distance to that.
fn skin(index: u32, local: vec3f) -> vec4f {
    return vec4f(1e9);
}

// What `hull` gives where it is the same as `field`.
const NO_HULL = 1e9;

// For a FIELD: the signed distance to all that displaces water. An open boat counts as filled, and a sail as nothing.
fn hull(index: u32, local: vec3f) -> f32 {
    return NO_HULL;
}

struct TriangleHit {
    // In lengths of the ray's direction. It is 1e30 for a miss, and NO_TRIANGLES for a body that is drawn from its `skin`.
    range: f32,
    triangle: u32,
}

const NO_TRIANGLES = -1.0;

// For a FIELD: the nearest triangle along a ray in its own frame, short of `limit`. With `takes_any`, any one will do.
fn intersect(index: u32, origin: vec3f, direction: vec3f, limit: f32, takes_any: bool) -> TriangleHit {
    return TriangleHit(NO_TRIANGLES, 0u);
}

// The look of a point on a body. It may gain members, so start from `plain_paint`.
struct Paint {
    // Both face the eye. The first is to shade with, and the second is that of the flat triangle.
    normal: vec3f,
    face_normal: vec3f,
    // How far the smooth surface would stand over that, in metres. A shadow ray starts there.
    bulge: f32,
    // These three are as in glTF.
    albedo: vec3f,
    roughness: f32,
    metallic: f32,
    // From 0 in a crevice to 1 in the open.
    openness: f32,
}

// That of a satin finish.
const PLAIN_ROUGHNESS = 0.45;

fn plain_paint(normal: vec3f, albedo: vec3f) -> Paint {
    return Paint(normal, normal, 0.0, albedo, PLAIN_ROUGHNESS, 0.0, 1.0);
}

// For a triangle that `intersect` has found, in the body's own frame. `footprint` is the width to average over, in metres.
fn paint(index: u32, triangle: u32, local: vec3f, to_eye: vec3f, footprint: f32) -> Paint {
    return plain_paint(to_eye, vec3f());
}
