// Edges and lines under a box filter. `width` is the filter's, in the units of `x`, and may be 0.

// The share of the filter that lies above 0.
fn filtered_step(x: f32, width: f32) -> f32 {
    return saturate(0.5 + x / max(width, 1e-12));
}

// The share that lies within `half_line` of 0. A line that is thinner than the filter grows faint, and keeps its area.
fn filtered_line(x: f32, half_line: f32, width: f32) -> f32 {
    return filtered_step(x + half_line, width) - filtered_step(x - half_line, width);
}
