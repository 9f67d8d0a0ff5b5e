import package::patterns::gradients::gradient_noise;
import package::patterns::lattice::{Lattice, lattice};
import package::patterns::space::position_of;
import spume::math::{heading, pcg};

// From -1 to 1. Octaves finer than the footprint fade to their mean.
fn fractal(p: Point, channel: u32) -> f32 {
    var grid = lattice(p, position_of(p), input::scale());
    var blur = p.footprint / input::scale();
    let turn = heading(360.0 * cycle(input::churn()));
    let seed = pcg(2u * bitcast<u32>(input::seed()) + channel);
    var strength = 1.0;
    var sum = 0.0;
    var power = 0.0;
    for (var octave = 0; octave < input::octaves(); octave++) {
        if blur < 1.0 {
            sum += strength * (1.0 - smoothstep(0.25, 1.0, blur)) * gradient_noise(grid, seed + u32(octave), turn);
        }
        power += strength * strength;
        strength *= input::roughness();
        blur *= 2.0;
        // The shift keeps the octaves' zeros, which lie on their lattices, apart.
        grid = Lattice(2.0 * grid.at + vec2f(0.37, 0.61), 2 * grid.period);
    }
    return clamp(1.3 * sum * inverseSqrt(power), -1.0, 1.0);
}

fn out_value(p: Point) -> f32 {
    return 0.5 + 0.5 * fractal(p, 0u);
}

fn out_vector(p: Point) -> vec2f {
    return vec2f(fractal(p, 0u), fractal(p, 1u));
}
