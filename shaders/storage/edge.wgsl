// How a stored field fades at the edge of the input `domain`.

import spume::domain::{Domain, edge_fade};

// A window starts to fade this far from its centre to its edge. Less hides the edge better, and shows less of the field.
const WINDOW_FADE_START = 0.8;
// A region's edge values fade out over this share of its size beyond it.
const REGION_FADE = 0.02;

// How much of the stored field is shown. A simulation sees its window whole, or the fade would be applied again at
// every tick.
fn stored_weight(domain: Domain, uv: vec2f) -> f32 {
    if input::domain == input::domain::window && !engine::is_simulating() {
        return edge_fade(domain, uv, WINDOW_FADE_START, 1.0);
    }
    return edge_fade(domain, uv, 1.0, 1.0 + 2.0 * REGION_FADE);
}
