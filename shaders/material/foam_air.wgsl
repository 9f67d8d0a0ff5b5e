// The air in the water under foam, which turns it turquoise.
import package::material::foam_life::Life;

// The air under whole foam, thin and thick. It reaches further than the foam: half of it is there at this coverage.
const THIN_AIR = 0.55;
const THICK_AIR = 1.5;
const HALF_AIR_COVERAGE = 0.4;
// The share of it that hugs the strands.
const HALO_SHARE = 0.6;

// `halo` is from 0 to 1, with a mean of a half.
fn air_under(life: Life, halo: f32) -> f32 {
    let air = mix(THIN_AIR, THICK_AIR, life.thickness) * (1.0 + HALF_AIR_COVERAGE) * life.coverage / (life.coverage + HALF_AIR_COVERAGE);
    return air * mix(1.0, 2.0 * halo, HALO_SHARE);
}
