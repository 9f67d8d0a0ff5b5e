// Each type meets its alias: in zero values, constructors, assignments, arguments and results.

alias Metres = f32;
alias Height = Metres;
alias Offset = vec2f;
alias Weights = array<f32, 3>;
alias Heights = array<Height, 3>;

struct Kernel {
    weights: Weights,
    offset: Offset,
}

const BINOMIAL: Weights = array(0.25, 0.5, 0.25);

fn total(weights: array<f32, 3>) -> Metres {
    var sum = Metres() + Height() + f32();
    for (var tap = 0; tap < 3; tap++) {
        sum += weights[tap];
    }
    return sum;
}

fn heights_at(x: f32) -> Heights {
    return array<f32, 3>(x, 2.0 * x, 3.0 * x);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    var kernel = Kernel(array<f32, 3>(), Offset() + vec2f() + p.rest);
    kernel.weights = heights_at(kernel.offset.x);
    var weights = Weights();
    if in.gain > 0.0 {
        weights = Weights(in.gain, in.gain, in.gain);
    }
    let scale = total(kernel.weights) + total(weights) + total(BINOMIAL);
    return Outputs(Any() + Any(vec3f().x) + in.value * scale);
}
