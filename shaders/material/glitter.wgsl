// The sun's path on the water, as an eye that has adapted to it sees it.
import package::material::light::{Light, daylight};
import package::material::specular::sun_glitter;

// Glitter is divided by this, and by this again for each time that its mean is as bright as foam. More dims the sun's path.
const ADAPTATION = 1.5;
// That mean is taken for a view at least this steep, and for slopes this much rougher, so that it stays smooth.
const ADAPTATION_MIN_SINE = 0.08;
const ADAPTATION_VARIANCE = 0.01;

// The sun's true path is tens of times brighter than foam, and would be one sheet of white. An eye adapts to
// its mean, that of level water with all the slopes, which leaves the waves within it their contrast.
fn glitter_exposure(to_eye: vec3f, variance: f32, light: Light) -> f32 {
    let raised = vec3f(to_eye.x, max(to_eye.y, ADAPTATION_MIN_SINE), to_eye.z);
    let mean = sun_glitter(vec3f(0.0, 1.0, 0.0), raised, variance + ADAPTATION_VARIANCE, light.sun);
    return 1.0 / (ADAPTATION + ADAPTATION * mean.g / max(daylight(light).g, 1e-6));
}
