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
