// The type View: a picture the size of the viewport.
import spume::host::NO_SCENE;

// The tone curve: its contrast, the light ^ contrast that shows as half its top, and that top. A top over 1 lets the
// brightest light reach white.
const TONE_CONTRAST = 1.35;
const TONE_MIDDLE = 0.42;
const TONE_TOP = 1.02;

// Linear light, before exposure. Pixels count from the top left.
fn pixel(at: vec2u) -> vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

// The linear colour, from 0 to 1, that a screen shows for some exposed light.
// This is a film-like S-curve (Naka and Rushton 1966), whose long shoulder keeps shape in sun glitter.
fn display(light: vec3f) -> vec3f {
    let x = pow(clamp(light, vec3f(1e-9), vec3f(1e4)), vec3f(TONE_CONTRAST));
    return TONE_TOP * x / (x + TONE_MIDDLE);
}

// The water that a pixel shows. It is not `is_seen` where there is none.
fn point(at: vec2u) -> Point {
    var p = point_at(vec2f(), 0.0);
    p.is_seen = false;
    return p;
}

// How far ahead of the eye that which a pixel shows lies, in metres along the camera's axis. The sky is at NO_SCENE.
fn distance(at: vec2u) -> f32 {
    return NO_SCENE;
}

// What a filter over frames needs to know of a pixel.
struct Movement {
    // Of what it shows, in m/s.
    velocity: vec3f,
    // The share of it that should come from each new frame. Less is steadier, and 1 leaves it unfiltered.
    freshness: f32,
}

fn movement(at: vec2u) -> Movement {
    return Movement(vec3f(), 1.0);
}

// What a compositor needs to know of a pixel. It may gain members, so start from `empty_layers`.
struct Layers {
    // Of what it shows: the unit normal in the world's axes, and the metres from the eye. The sky has 0 and NO_SCENE.
    normal: vec3f,
    range: f32,
    // The shares of the pixel that each covers. Foam lies on the water, and spray over everything.
    foam: f32,
    spray: f32,
    water: f32,
    bodies: f32,
}

fn empty_layers() -> Layers {
    return Layers(vec3f(), NO_SCENE, 0.0, 0.0, 0.0, 0.0);
}

fn layers(at: vec2u) -> Layers {
    return empty_layers();
}
