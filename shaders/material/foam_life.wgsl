// Where foam is in its life, from what the producers say of it or else from its coverage.
import spume::math::finite_or;

// Foam is guessed to have started whole and to have decayed at this rate, in 1/s. Less makes sparse foam look older.
const GUESSED_DECAY = 0.5;
// It is guessed to be thick between these coverages, and to drain over this many seconds.
const THICK_START = 0.25;
const THICK_END = 0.95;
const GUESSED_DRAIN_SECONDS = 3.0;
// In seconds. Foam is 63% of the way to its oldest look at this age.
const AGEING_SECONDS = 3.0;
// Thin, old foam has drained to single layers of bubbles, and hides this share of what it did.
const SPENT_OPACITY = 0.45;
// An age or a thickness that is to be guessed.
const UNKNOWN = -1.0;

// Each is from 0 to 1.
struct Life {
    coverage: f32,
    // From a film to a heap.
    thickness: f32,
    // From fresh to spent.
    oldness: f32,
}

// In seconds.
fn known_age(coverage: f32, age: f32) -> f32 {
    return select(-log(clamp(coverage, 1e-4, 1.0)) / GUESSED_DECAY, age, finite_or(age, UNKNOWN) >= 0.0);
}

fn known_thickness(coverage: f32, age: f32, thickness: f32) -> f32 {
    let guess = smoothstep(THICK_START, THICK_END, coverage) * exp(-known_age(coverage, age) / GUESSED_DRAIN_SECONDS);
    return select(guess, min(thickness, 1.0), finite_or(thickness, UNKNOWN) >= 0.0);
}

fn life_of(coverage: f32, age: f32, thickness: f32) -> Life {
    return Life(coverage, known_thickness(coverage, age, thickness), 1.0 - exp(-known_age(coverage, age) / AGEING_SECONDS));
}

// The share of its opacity that is left at its age.
fn undrained(life: Life) -> f32 {
    return mix(1.0, SPENT_OPACITY, sqrt(life.oldness) * (1.0 - life.thickness));
}
