// A hull as upright prisms, called columns, and the part of one that is under water.
// Positions are in the body's own frame. Masses are given as the volume of water that weighs as much, in m³.

const COLUMNS = 256u;
// They are listed one quadrant of the hull after another.
const QUADRANT_COLUMNS = COLUMNS / 4u;

struct Column {
    center: vec3f,
    height: f32,
    // Of its cross-section. It is 0 where the hull has nothing.
    area: f32,
    // +1 and -1 alternate like the squares of a chessboard.
    stagger: f32,
    // The two points at which it can touch the bed: their X and Z, and each one's Y.
    contact: vec2f,
    lowest: f32,
    highest: f32,
}

// The box that just holds the hull, and the grid of columns over it.
struct Extent {
    low: vec3f,
    high: vec3f,
    cell: vec2f,
}

struct Shape {
    extent: Extent,
    columns: array<Column, COLUMNS>,
}

struct Hull {
    extent: Extent,
    // From the node's origin to the body's middle.
    middle: vec3f,
    mass: f32,
    center_of_mass: vec3f,
    // The Y at which it floats upright. It is above the top for one that hovers under water.
    waterline: f32,
    // The squares of its radii of gyration about X, Y and Z.
    gyration: vec3f,
    // Its displacement over its waterplane's area.
    mean_draft: f32,
    // 1 if it is too heavy to float.
    sinks: u32,
}

// The columns are copied in, so that the tick binds one buffer for both.
struct WeighedShape {
    hull: Hull,
    columns: array<Column, COLUMNS>,
}

// How columns turn with the body. A sphere is the same every way up, so its columns stay upright and it has no facets to settle on.
fn column_frame(turn: mat3x3f) -> mat3x3f {
    if node::SHAPE == 1 {
        return mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    }
    return turn;
}

// How much the height above a plane varies over a column: along it, and across it. Both are more than 0.
struct Spans {
    along: f32,
    across: f32,
}

// `rise` is the gradient of that height.
fn spans_of(column: Column, cell: vec2f, rise: vec3f) -> Spans {
    let least = 1e-6 * cell.x;
    return Spans(max(abs(rise.y) * column.height, least), max(length(rise.xz * cell), least));
}

struct Immersion {
    // Of the column's volume.
    share: f32,
    // The change of that for each metre that the water rises.
    share_per_metre: f32,
    // The centroid of the wet part, from -1/2 at the column's low side to 1/2 at its high side.
    along: f32,
    across: f32,
}

// A rectangle cut by a line, which passes `depth` above its centre. That is exact for a column that leans about X or about Z.
fn immersion(spans: Spans, depth: f32) -> Immersion {
    let major = max(spans.along, spans.across);
    let minor = min(spans.along, spans.across);
    let corner = max(0.5 * (major + minor) - abs(depth), 0.0);
    var share: f32;
    var centroid: vec2f;
    if corner > minor {
        // The line cuts a trapezium off.
        share = corner / major - 0.5 * minor / major;
        let skew = minor / (12.0 * major * share);
        centroid = vec2f(0.5 * (share - 1.0 + skew * minor / major), -skew);
    } else {
        // It cuts a triangle off, or nothing.
        share = 0.5 * (corner / major) * (corner / minor);
        centroid = corner / (3.0 * vec2f(major, minor)) - 0.5;
    }
    // Over the centre, what is cut off is the dry part.
    if depth > 0.0 {
        centroid *= share / (1.0 - share);
        share = 1.0 - share;
    }
    centroid = select(centroid.yx, centroid, spans.along >= spans.across);
    return Immersion(share, min(corner / minor, 1.0) / major, centroid.x, centroid.y);
}

// How much of a slice of the hull must be under water for it to displace `wanted`, given what it displaces with the water
// at the slice's bottom and at its top. The sum over all slices is the draft, in slices.
fn sunk_share(wanted: f32, displaced: vec2f) -> f32 {
    return saturate((wanted - displaced.x) / max(displaced.y - displaced.x, 1e-6 * wanted));
}
