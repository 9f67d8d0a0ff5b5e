// Merge Foam: two foams as one, whose age and thickness are their means by coverage.
import package::material::foam_life::{UNKNOWN, known_age, known_thickness};

// Less foam than this says nothing of its age or its thickness.
const MIN_FOAM = 1e-4;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let a = saturate(in.a);
    let b = saturate(in.b);
    if a + b < MIN_FOAM {
        return Outputs(a + b - a * b, UNKNOWN, UNKNOWN);
    }
    let age = mix(known_age(a, in.a_age), known_age(b, in.b_age), b / (a + b));
    let thickness = mix(known_thickness(a, in.a_age, in.a_thickness), known_thickness(b, in.b_age, in.b_thickness), b / (a + b));
    return Outputs(a + b - a * b, age, thickness);
}
