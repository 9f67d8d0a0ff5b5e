// A point of the surface, as it is shaded.

// A river may run far above the sea level without being a crest. So a rise counts for at most this many deviations,
// and fades out where the waves' own deviation is under 1 / CALM_FADE metres.
const MAX_RISE = 3.5;
const CALM_FADE = 10.0;
// What makes a crest, and so its glow: a base, and a share for each deviation of height and each unit of compression.
const CREST_BASE = 0.24;
const CREST_BY_RISE = 0.22;
const CREST_BY_COMPRESSION = 0.12;
// The slope variance that bubbles add, and that of the stillest water. The last sets the size of the sun in a mirror.
const BUBBLE_VARIANCE = 0.03;
const MIN_VARIANCE = 2e-4;
// Bubbles have their full effect in water this deep, in metres. There is no room for them under a film.
const BUBBLE_DEPTH = 0.4;

struct Water {
    // Where the waves have put it.
    point: Point,
    normal: vec3f,
    // The variance of the slopes that the pixel is too wide to show, and of those that it does.
    subpixel_variance: f32,
    resolved_variance: f32,
    // Above the mean level, in deviations.
    rise: f32,
    // From 0 at the mean level to 1 on a high, pinched crest.
    crest: f32,
}

// `statistics` is as the G-buffer holds it.
fn water_at(p: Point, normal: vec3f, compression: f32, statistics: vec3f) -> Water {
    let deviation = statistics.z;
    var water: Water;
    water.point = p;
    water.normal = normal;
    water.subpixel_variance = statistics.x;
    water.resolved_variance = statistics.y;
    water.rise = min((water.point.world.y - scene::sea_level()) / deviation, MAX_RISE) * saturate(CALM_FADE * deviation);
    water.crest = saturate(CREST_BASE + CREST_BY_RISE * water.rise + CREST_BY_COMPRESSION * compression);
    return water;
}

// The roughness that the water is shaded with.
fn slope_variance(water: Water, bubbles: f32) -> f32 {
    return max(input::roughness(water.point), 0.0) * water.subpixel_variance + BUBBLE_VARIANCE * bubbles + MIN_VARIANCE;
}
