// A flipbook for an engine's own particles: a sheet of water that is thrown up, tears into drops and thins into mist.
import package::patterns::gradients::tiling_noise;
import spume::math::ease;

// The frames along each side. They run left to right, and then down.
const GRID = 4.0;
// Its radius at first and at last, as a share of a frame's width.
const RADII = vec2f(0.22, 0.48);
// How far noise frays its outline, in radii.
const FRAYING = 0.55;
// The film is where a noise is over a threshold, which rises over its life between these.
const THRESHOLDS = vec2f(-0.3, 0.5);
const FILM_SOFTNESS = 0.18;
const FILM_OPACITY = 0.8;
// Drops are the peaks of a finer noise, over this.
const DROP_THRESHOLD = 0.36;
const MIST_OPACITY = 0.3;

// The opacity, where `at` runs from 0 to 1 over the whole sheet.
fn spray_sprite(at: vec2f) -> f32 {
    let frame = floor(at * GRID);
    let life = (frame.y * GRID + frame.x) / (GRID * GRID - 1.0);
    let offset = fract(at * GRID) - 0.5;
    // The pattern grows with the sheet.
    let local = offset / mix(RADII.x, RADII.y, sqrt(life));
    let billows = tiling_noise(0.25 * local, 6, 3u, 1u);
    let body = ease(1.0, 0.25, length(local) * (1.0 + FRAYING * billows)) * ease(0.5, 0.42, length(offset));
    let threshold = mix(THRESHOLDS.x, THRESHOLDS.y, life);
    let film = ease(0.0, FILM_SOFTNESS, tiling_noise(0.25 * local, 20, 3u, 5u) + 0.5 * (body - 1.0) - threshold);
    let drops = ease(0.0, 0.1, tiling_noise(0.25 * local, 64, 1u, 9u) - DROP_THRESHOLD) * ease(0.0, 0.2, body);
    let mist = MIST_OPACITY * body * (1.0 + billows);
    return saturate(max(max(FILM_OPACITY * film * ease(0.0, 0.3, body), drops), mist)) * ease(1.05, 0.5, life);
}
