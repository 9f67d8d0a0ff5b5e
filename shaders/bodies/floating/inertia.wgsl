// A rigid body's 6 × 6 mass matrix, as 3 × 3 blocks, and its inverse. All is in the world's axes, about the centre of mass.

// Added to the rotational block, as a share of its trace, so that rounding never leaves the matrix singular.
const REGULARISATION = 1e-6;

// A velocity and a spin, or an impulse and its moment.
struct Screw {
    linear: vec3f,
    angular: vec3f,
}

// A symmetric matrix. `coupling` takes an angular part to a linear one.
struct Blocks {
    linear: mat3x3f,
    coupling: mat3x3f,
    angular: mat3x3f,
}

fn diagonal(values: vec3f) -> mat3x3f {
    return mat3x3f(values.x, 0.0, 0.0, 0.0, values.y, 0.0, 0.0, 0.0, values.z);
}

fn outer(a: vec3f, b: vec3f) -> mat3x3f {
    return mat3x3f(a * b.x, a * b.y, a * b.z);
}

fn trace(matrix: mat3x3f) -> f32 {
    return matrix[0].x + matrix[1].y + matrix[2].z;
}

// Times a vector, it is `cross(vector, lever)`.
fn crossed_with(lever: vec3f) -> mat3x3f {
    return mat3x3f(0.0, -lever.z, lever.y, lever.z, 0.0, -lever.x, -lever.y, lever.x, 0.0);
}

// It is scaled first, since a tanker's determinant would overflow and a cork's underflow.
fn symmetric_inverse(matrix: mat3x3f) -> mat3x3f {
    let scale = 1.0 / trace(matrix);
    let m = matrix * scale;
    let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return cofactors * (scale / dot(m[0], cofactors[0]));
}

// By the Schur complement of the linear block.
fn inverse_of(mass: Blocks) -> Blocks {
    let linear = symmetric_inverse(mass.linear);
    let lever = linear * mass.coupling;
    let complement = mass.angular - transpose(mass.coupling) * lever;
    let angular = symmetric_inverse(complement + diagonal(vec3f(REGULARISATION * trace(mass.angular))));
    return Blocks(linear + lever * angular * transpose(lever), lever * angular * -1.0, angular);
}

fn times(matrix: Blocks, screw: Screw) -> Screw {
    return Screw(
        matrix.linear * screw.linear + matrix.coupling * screw.angular,
        screw.linear * matrix.coupling + matrix.angular * screw.angular,
    );
}

fn add_screws(a: Screw, b: Screw) -> Screw {
    return Screw(a.linear + b.linear, a.angular + b.angular);
}

fn velocity_of(motion: Screw, lever: vec3f) -> vec3f {
    return motion.linear + cross(motion.angular, lever);
}

fn impulse_at(impulse: vec3f, lever: vec3f) -> Screw {
    return Screw(impulse, cross(lever, impulse));
}

fn no_longer_than(vector: vec3f, most: f32) -> vec3f {
    return vector * min(1.0, most / max(length(vector), 1e-30));
}
