// What both modes give to the history, and take from it.

// What is breaking at a point.
struct Source {
    fresh: f32,
    // A measure of how much foam is to be expected here. The window's foam is compared with it.
    expected: f32,
    // In 1/s.
    decay: f32,
}

struct Trail {
    foam: f32,
    // In seconds.
    age: f32,
}

// The history, averaged over a footprint.
struct FilteredFoam {
    foam: f32,
    foam_times_age: f32,
    fresh: f32,
}

// The window's mean foam and mean fresh foam, each over its mean `Source.expected`. Foam beyond the window is scaled to match.
struct Calibration {
    foam: f32,
    fresh: f32,
}

// The foam where no history is kept.
struct FarFoam {
    foam: f32,
    // The part of it that is breaking now.
    fresh: f32,
    // Its age over the window's mean age.
    relative_age: f32,
}
