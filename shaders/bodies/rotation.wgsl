// Between rotation matrices and rotation vectors, whose length is an angle in radians.

// Below this sine, a turn is taken to be its sine.
const SMALL_ANGLE = 0.01;

// The rotation vector that takes one attitude to the next. They are less than a quarter of a turn apart.
fn rotation_between(before: mat3x3f, after: mat3x3f) -> vec3f {
    let turned = after * transpose(before);
    let sine = 0.5 * vec3f(turned[1].z - turned[2].y, turned[2].x - turned[0].z, turned[0].y - turned[1].x);
    return sine * select(1.0, asin(min(length(sine), 1.0)) / length(sine), length(sine) > SMALL_ANGLE);
}

// By the Gibbs vector, which is the axis times the tangent of half the angle.
fn rotated_vector(vector: vec3f, gibbs: vec3f) -> vec3f {
    return vector + 2.0 / (1.0 + dot(gibbs, gibbs)) * cross(gibbs, vector + cross(gibbs, vector));
}

// An attitude after a rotation of up to half a radian, made orthonormal again. No rotation leaves every bit as it is.
fn rotated(turn: mat3x3f, rotation: vec3f) -> mat3x3f {
    if all(rotation == vec3f()) {
        return turn;
    }
    // The tangent's series, since a GPU's `tan` is coarse near 0.
    let gibbs = 0.5 * rotation * (1.0 + dot(rotation, rotation) / 12.0);
    let bow = normalize(rotated_vector(turn[0], gibbs));
    let side = normalize(cross(bow, rotated_vector(turn[1], gibbs)));
    return mat3x3f(bow, cross(side, bow), side);
}

// Heading, pitch and roll, in degrees.
fn angles_of(turn: mat3x3f) -> vec3f {
    return degrees(vec3f(atan2(turn[0].z, turn[0].x), asin(clamp(turn[0].y, -1.0, 1.0)), atan2(-turn[2].y, turn[1].y)));
}
