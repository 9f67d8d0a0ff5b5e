// Picks the functions of `coverage.wgsl` or `threshold.wgsl`, by the input `mode`.

import package::jacobian_foam::foam::{Calibration, FarFoam, Source, Trail};
import package::jacobian_foam::{coverage, threshold};

@if(mode == mode::coverage)
fn fresh(p: Point) -> f32 {
    return coverage::fresh(p);
}

@if(mode == mode::threshold)
fn fresh(p: Point) -> f32 {
    return threshold::fresh(p);
}

@if(mode == mode::coverage)
fn history_source(p: Point) -> Source {
    return coverage::history_source(p);
}

@if(mode == mode::threshold)
fn history_source(p: Point) -> Source {
    return threshold::history_source(p);
}

@if(mode == mode::coverage)
fn initial_trail(p: Point) -> Trail {
    return coverage::initial_trail(p);
}

// Threshold mode is its formula, from clear water.
@if(mode == mode::threshold)
fn initial_trail(p: Point) -> Trail {
    return Trail();
}

@if(mode == mode::coverage)
fn beyond_window(p: Point, calibration: Calibration) -> FarFoam {
    return coverage::beyond_window(p, calibration);
}

@if(mode == mode::threshold)
fn beyond_window(p: Point, calibration: Calibration) -> FarFoam {
    return threshold::beyond_window(p, calibration);
}
