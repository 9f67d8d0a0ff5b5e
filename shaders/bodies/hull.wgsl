// An open dinghy, as a signed distance field. Lengths are shares of half its size, so that it stretches to fit: X runs
// from -1 at the stern to 1 at the bow, Y from the keel to the top of the bow, and Z from side to side.
import package::bodies::box::box_distance;

// The height of the gunwale amidships. The sheer rises from there to 1 at the bow.
const GUNWALE = 0.55;
// Where the stem meets the keel, where the transom is, and how far aft of the middle the bow starts to taper.
const FOREFOOT = 0.72;
const TRANSOM = -0.9;
const TAPER_START = 0.1;
// How much narrower it is at the stern, and its beam at the keel. The sides flare out from there.
const STERN_TAPER = 0.14;
const BOTTOM_BEAM = 0.72;
// How far the bottom rises towards the sides and towards the bow, and the radius at which it meets the sides.
const DEADRISE = 0.3;
const ROCKER = 0.35;
const CHINE_RADIUS = 0.22;
// Distances are measured along an axis, which overstates them where a surface slopes. These keep a ray from stepping through.
const SIDE_SAFETY = 0.62;
const BOTTOM_SAFETY = 0.8;
const TOP_SAFETY = 0.9;

const PLANK_THICKNESS = 0.035;
// The rail along the gunwale, in plank thicknesses: how far it is set in, and its radius.
const RAIL_INSET = 0.8;
const RAIL_RADIUS = 0.9;
const FLOOR = -0.5;
const FOREDECK = 0.6;
// Two thwarts lie this far either side of a point, at this height.
const THWART_MIDDLE = -0.22;
const THWART_SPREAD = 0.3;
const THWART_HEIGHT = 0.15;
const THWART_HALF_SIZE = vec3f(0.06, 0.04, 2.0);
// The outboard motor, and its leg.
const MOTOR_MIDDLE = vec3f(-0.905, 0.68, 0.0);
const MOTOR_HALF_SIZE = vec3f(0.09, 0.3, 0.17);
const MOTOR_ROUNDING = 0.1;
const LEG_MIDDLE = vec3f(-0.94, -0.2, 0.0);
const LEG_HALF_SIZE = vec3f(0.03, 0.78, 0.04);

// The paint is a band this deep under the gunwale. The topsides are below that, and antifouling below the boot top.
const BAND_DEPTH = 0.36;
const BOOT_TOP = -0.4;
const TOPSIDES = vec3f(0.8);
const ANTIFOULING = vec3f(0.02, 0.03, 0.05);
const INSIDE = vec3f(0.55, 0.54, 0.48);
const MOTOR = vec3f(0.025);
const WOOD = vec3f(0.3, 0.15, 0.06);
// The boards from the keel to a side, the share of each that is its seam, and the brightness there and what a board adds.
const BOARDS = 4.5;
const SEAM_WIDTH = 0.15;
const SEAM_BRIGHTNESS = 0.8;
const BOARD_BRIGHTNESS = 0.3;

// Signed distances, in metres.
struct Planking {
    // To the hull's outside, as if its sides went up for ever.
    outside: f32,
    above_gunwale: f32,
}

fn planking(local: vec3f, half: vec3f) -> Planking {
    let at = local / half;
    let forward = max(at.x, 0.0);
    let aft = min(at.x, 0.0);
    let gunwale = GUNWALE + (1.0 - GUNWALE) * forward * forward;
    let up = saturate((at.y + 1.0) / 2.0);
    let stem = FOREFOOT + (1.0 - FOREFOOT) * sqrt(up);
    let taper = max(at.x + TAPER_START, 0.0) / (stem + TAPER_START);
    let flare = BOTTOM_BEAM + (1.0 - BOTTOM_BEAM) * up;
    let beam = (1.0 - taper * taper * sqrt(taper)) * (1.0 - STERN_TAPER * aft * aft) * flare;
    let side = (abs(at.z) - beam) * half.z * SIDE_SAFETY;
    let bottom = (-1.0 + DEADRISE * abs(at.z) + ROCKER * forward * forward * forward - at.y) * half.y * BOTTOM_SAFETY;
    let chine = CHINE_RADIUS * half.y;
    let rounded = length(max(vec2f(side, bottom) + chine, vec2f())) + min(max(side, bottom) + chine, 0.0) - chine;
    return Planking(max(rounded, (TRANSOM - at.x) * half.x), (at.y - gunwale) * half.y * TOP_SAFETY);
}

// To all that keeps the water out, which is the hull filled to its gunwale.
fn hull_distance(local: vec3f, half: vec3f) -> f32 {
    let hull = planking(local, half);
    return max(hull.outside, hull.above_gunwale);
}

// A part is its colour, and in alpha the distance to it, as the type Bodies has its `skin`.
fn nearer(a: vec4f, b: vec4f) -> vec4f {
    return select(a, b, b.a < a.a);
}

fn shell(hull: Planking, at: vec3f, half: vec3f, paint: vec3f) -> vec4f {
    let thickness = PLANK_THICKNESS * half.z;
    let above_water = select(TOPSIDES, paint, hull.above_gunwale > -BAND_DEPTH * half.y);
    let outside = select(above_water, ANTIFOULING, at.y < BOOT_TOP);
    let color = select(outside, INSIDE, hull.outside < -0.5 * thickness);
    return vec4f(color, max(abs(hull.outside + 0.5 * thickness) - 0.5 * thickness, hull.above_gunwale));
}

fn woodwork(hull: Planking, at: vec3f, half: vec3f) -> vec4f {
    let thickness = PLANK_THICKNESS * half.z;
    let color = WOOD * (SEAM_BRIGHTNESS + BOARD_BRIGHTNESS * smoothstep(0.0, SEAM_WIDTH, fract(BOARDS * at.z)));
    let rail = length(vec2f(hull.outside, hull.above_gunwale) + RAIL_INSET * thickness) - RAIL_RADIUS * thickness;
    let floor = (at.y - FLOOR) * half.y;
    let from_thwart = vec3f(abs(at.x - THWART_MIDDLE) - THWART_SPREAD, at.y - THWART_HEIGHT, 0.0);
    let thwarts = box_distance(from_thwart * half, THWART_HALF_SIZE * half);
    let foredeck = max((FOREDECK - at.x) * half.x, abs(hull.above_gunwale + thickness) - 0.5 * thickness);
    return vec4f(color, min(rail, max(min(min(floor, thwarts), foredeck), hull.outside + thickness)));
}

fn outboard(at: vec3f, half: vec3f) -> vec4f {
    let rounding = MOTOR_ROUNDING * half.y;
    let motor = box_distance((at - MOTOR_MIDDLE) * half, MOTOR_HALF_SIZE * half - rounding) - rounding;
    let leg = box_distance((at - LEG_MIDDLE) * half, LEG_HALF_SIZE * half);
    return vec4f(MOTOR, min(motor, leg));
}

fn hull_skin(local: vec3f, half: vec3f, paint: vec3f) -> vec4f {
    let hull = planking(local, half);
    let at = local / half;
    return nearer(nearer(shell(hull, at, half, paint), woodwork(hull, at, half)), outboard(at, half));
}
