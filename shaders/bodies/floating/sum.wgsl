// The water's load on a whole hull.
import package::bodies::floating::inertia::{Screw, add_screws, impulse_at, outer};
import package::bodies::floating::load::ColumnLoad;

// Every member is a sum over columns of its namesake in `ColumnLoad`.
struct Load {
    impulse: Screw,
    // Times the outer product of (lever, 1) with itself.
    carried: mat4x4f,
    // The area times the outer product of `arm` with itself. That is what a push of 1 upwards gives to spin X, heave and spin Z.
    waterplane: mat3x3f,
    // Times the area and the arm.
    quickening: vec3f,
    volume: f32,
    slip: vec3f,
    weight: f32,
    // Times the weight.
    flow: vec3f,
    level: f32,
    sunk: f32,
}

fn load_of(column: ColumnLoad) -> Load {
    let lever = column.lever;
    let carried = column.carried * vec4f(lever, 1.0);
    let arm = vec3f(-lever.z, 1.0, lever.x);
    return Load(
        impulse_at(column.impulse, lever),
        mat4x4f(carried * lever.x, carried * lever.y, carried * lever.z, carried),
        outer(column.area * arm, arm),
        column.area * arm * column.quickening,
        column.volume,
        column.area * arm * column.slip,
        column.weight,
        column.weight * column.flow,
        column.weight * column.level,
        column.sunk,
    );
}

fn add_loads(a: Load, b: Load) -> Load {
    return Load(
        add_screws(a.impulse, b.impulse),
        a.carried + b.carried,
        a.waterplane + b.waterplane,
        a.quickening + b.quickening,
        a.volume + b.volume,
        a.slip + b.slip,
        a.weight + b.weight,
        a.flow + b.flow,
        a.level + b.level,
        a.sunk + b.sunk,
    );
}
