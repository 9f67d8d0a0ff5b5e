// Level of Detail: blends two fields by the footprint, and evaluates only those that show.

// As a share of `size`. Later keeps more detail, and makes the change more sudden.
const FADE_START = 0.25;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let fade = smoothstep(FADE_START, 1.0, p.footprint / in.size);
    var value = Any();
    if fade < 1.0 {
        value += (1.0 - fade) * input::near(p);
    }
    if fade > 0.0 {
        value += fade * input::far(p);
    }
    return Outputs(value);
}
