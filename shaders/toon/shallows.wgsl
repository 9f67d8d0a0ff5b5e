// What the depth of the water does to a cartoon sea: its colour, and the foam along its shore.
import package::toon::foam::{Layers, Shown};
import spume::math::ease;

// The line of foam along a shore: its strength in `foam_threshold`s, and the share of `shallow_depth` at which it ends.
const SHORE_FOAM = 2.0;
const SHORE_FOAM_DEPTH = 0.16;
// Foam in water shallower than the first, in metres, is surf, and never fades with distance. From the second, none is.
const SURF_DEPTH_START = 4.0;
const SURF_DEPTH_END = 8.0;
// How much the dark foam still shows in the shallows.
const DARK_FOAM_IN_SHALLOWS = 0.25;

// `depth` is down to the bed.
fn shore_foam(depth: f32, in: Inputs) -> f32 {
    return SHORE_FOAM * in.foam_threshold * saturate(1.0 - depth / (SHORE_FOAM_DEPTH * max(in.shallow_depth, 1e-3)));
}

fn shown_at(p: Point, depth: f32, in: Inputs) -> Shown {
    let fade = select(1.0, 1.0 - ease(in.fade_start, in.fade_end, camera_distance(p)), p.is_seen);
    let inshore = 1.0 - ease(SURF_DEPTH_START, SURF_DEPTH_END, depth);
    return Shown(fade, max(fade, inshore));
}

fn under_light_foam(layers: Layers, depth: f32, in: Inputs) -> vec3f {
    let shallow = 1.0 - ease(0.0, in.shallow_depth, depth);
    let open = mix(in.water_color.rgb, in.dark_foam_color.rgb, layers.dark * in.dark_foam_color.a);
    return mix(open, in.shallow_color.rgb, shallow * (1.0 - DARK_FOAM_IN_SHALLOWS * layers.dark));
}
