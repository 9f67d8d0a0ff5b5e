// The air that spray flies through: the wind, and the eddies that it carries along.

import spume::math::TAU;

// The largest eddies are this wide, in metres, and the second set this many times finer. Smaller makes tighter wisps.
const EDDY_SIZE = 11.0;
const EDDY_LACUNARITY = 2.7;
// How often each set turns over, in Hz. Faster makes a plume wave about more.
const LARGE_EDDY_HZ = 0.31;
const SMALL_EDDY_HZ = 0.73;
// The surface holds vertical gusts down to this share of the level ones.
const VERTICAL_SHARE = 0.6;

// The Arnold-Beltrami-Childress flow, which has no divergence and so stirs without clumping. Each part has an RMS of 1.
fn eddies(turns: vec3f) -> vec3f {
    let angle = TAU * fract(turns);
    return sin(angle.zxy) + cos(angle.yzx);
}

// In m/s.
fn air_velocity(p: Point) -> vec3f {
    let wind = input::wind(p);
    let steady = vec3f(wind.x, 0.0, wind.y);
    if input::turbulence() == 0.0 {
        return steady;
    }
    let large = eddies(p.world / EDDY_SIZE + cycle(LARGE_EDDY_HZ));
    let small = eddies(p.world * (EDDY_LACUNARITY / EDDY_SIZE) - cycle(SMALL_EDDY_HZ));
    return steady + input::turbulence() * length(wind) * sqrt(0.5) * (large + small) * vec3f(1.0, VERTICAL_SHARE, 1.0);
}
