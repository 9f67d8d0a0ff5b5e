// Tells the artist when no foam can come, whatever the time.
import package::jacobian_foam::few_waves::greatest_compression;
import package::jacobian_foam::window::{SIZE, texel_size};

// Masks may calm part of the sea, so it is judged at this many points each way across the window.
const SIDE = 8;

@compute @workgroup_size(1)
fn judge_waves() {
    var squeeze = 0.0;
    for (var index = 0; index < SIDE * SIDE; index++) {
        let within = (vec2f(vec2i(index % SIDE, index / SIDE)) + 0.5) / SIDE - 0.5;
        let p = point_at(engine::focus() + within * f32(SIZE) * texel_size(0u), 0.0);
        let statistics = input::waves::statistics(p);
        squeeze = max(squeeze, greatest_compression(statistics) * sqrt(statistics.kept.compression));
    }
    write::advice = vec2f(f32(1.0 - squeeze >= highest_bias()), 1.0 - squeeze);
}

// A wired bias could be anything at another time or place.
@if(mode == mode::threshold && !wired::bias)
fn highest_bias() -> f32 {
    return input::bias(point_at(vec2f(), 0.0));
}

@if(mode == mode::coverage || wired::bias)
fn highest_bias() -> f32 {
    return 1.0;
}
