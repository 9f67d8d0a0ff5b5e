// Warns the artist when the waves can never make foam, whatever the time.

import package::jacobian_foam::few_waves::max_compression;
import package::jacobian_foam::window::{SIZE, texel_size};

// Masks may calm part of the sea, so it is judged at this many points each way across the window.
const SAMPLES = 8;

@compute @workgroup_size(1)
fn report_min_jacobian() {
    var compression = 0.0;
    for (var index = 0; index < SAMPLES * SAMPLES; index++) {
        let within = (vec2f(vec2i(index % SAMPLES, index / SAMPLES)) + 0.5) / SAMPLES - 0.5;
        let p = point_at(engine::focus() + within * f32(SIZE) * texel_size(0u), 0.0);
        let statistics = input::waves::statistics(p);
        compression = max(compression, max_compression(statistics) * sqrt(statistics.kept.compression));
    }
    let min_jacobian = 1.0 - compression;
    write::never_foams = vec2f(f32(min_jacobian >= highest_bias()), min_jacobian);
}

@if(mode == mode::threshold && !wired::bias)
fn highest_bias() -> f32 {
    return input::bias(point_at(vec2f(), 0.0));
}

// A wired bias could be anything at another time or place.
@if(mode == mode::coverage || wired::bias)
fn highest_bias() -> f32 {
    return 1.0;
}
