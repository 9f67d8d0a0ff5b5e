// Puts a dynamic body in the water: at the start, and again after a jump.
import package::bodies::floating::hull::{COLUMNS, Hull, column_frame, immersion, spans_of, sunk_share};
import package::bodies::floating::state::Rigid;
import package::bodies::floating::sum::Load;
import package::bodies::steering::{Steering, turn_of};

// Its first spin about its own axes, in rad/s. It is too little to see, and topples what is balanced on a knife's edge.
const NUDGE = vec3f(1e-4, 0.0, 3e-5);

// Where the inputs put it, at rest. A steered body is level, since the steering's pitch and roll are only shown.
fn placed(asked: Steering, hull: Hull) -> Rigid {
    var rigid = Rigid();
    rigid.turn = turn_of(select(asked.angles, vec3f(asked.angles.x, 0.0, 0.0), asked.is_steered == 1u));
    rigid.coarse = round(asked.position);
    rigid.fine = asked.position - rigid.coarse + rigid.turn * hull.middle;
    return rigid;
}

// The hull as it lies, cut into as many horizontal slices as it has columns.
struct Slices {
    // The world's up, in the columns' frame.
    up: vec3f,
    // From the body's middle.
    bottom: f32,
    thickness: f32,
}

fn slices_of(hull: Hull, rigid: Rigid) -> Slices {
    let up = vec3f(0.0, 1.0, 0.0) * column_frame(rigid.turn);
    let height = dot(abs(up), hull.extent.high - hull.extent.low);
    return Slices(up, 0.5 * (dot(up, hull.extent.low + hull.extent.high) - height), height / f32(COLUMNS));
}

// The share of one slice that is under water when the body floats as it lies.
fn slice_sunk(slice: u32, hull: Hull, rigid: Rigid) -> f32 {
    let slices = slices_of(hull, rigid);
    let level = slices.bottom + f32(slice) * slices.thickness;
    var displaced = vec2f();
    for (var index = 0u; index < COLUMNS; index++) {
        let column = read::weighed.columns[index];
        let spans = spans_of(column, hull.extent.cell, slices.up);
        let depth = level - dot(column.center, slices.up);
        displaced += column.area * column.height * vec2f(immersion(spans, depth).share, immersion(spans, depth + slices.thickness).share);
    }
    return sunk_share(hull.mass, displaced);
}

// Afloat and moving with the water, unless it can't float or is to be dropped in; and never in the bed.
fn launched(start: Rigid, asked: Steering, hull: Hull, load: Load, depth_in_bed: f32) -> Rigid {
    let slices = slices_of(hull, start);
    let level = load.level / load.weight - start.coarse.y - start.fine.y;
    // A model that stands on its origin, left at the sea level, is not meant to be dropped.
    let is_dropped = asked.is_steered == 0u && slices.bottom > level && asked.position.y != scene::sea_level();
    var rigid = start;
    var lift = 0.0;
    if !is_dropped && hull.sinks == 0u {
        lift = level - slices.bottom - load.sunk * slices.thickness - max(hull.waterline - hull.extent.high.y, 0.0);
        rigid.velocity = load.flow / load.weight;
    }
    if depth_in_bed > lift {
        lift = depth_in_bed;
        rigid.velocity = vec3f();
    }
    rigid.fine.y += lift;
    rigid.spin = rigid.turn * NUDGE;
    return rigid;
}
