// Directional Blur: line integral convolution (Cabral and Leedom 1993) with a box kernel. The path is traced from the
// point by the two-step Adams-Bashforth method, which reads the offset once a tap.

// A tap's footprint is at least this share of the gap to the next. More hides the taps, and blurs across the path too.
const GAP_FILL = 0.5;
const HUGE = 3e38;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let legs = select(1, 2, in.centered);
    let taps_in_leg = (in.taps + legs - 1) / legs;
    let taps = f32(legs * taps_in_leg);
    let offset_here = input::offset(p);
    var sum = Any();
    var least = Any(HUGE);
    var greatest = Any(-HUGE);
    for (var leg = 0; leg < legs; leg++) {
        // The first leg runs against the offset, to where the smear came from.
        let share = select(-1.0, 1.0, leg == 1) * in.strength / taps;
        var last_step = share * offset_here;
        var travelled = 0.5 * last_step;
        for (var tap = 0; tap < taps_in_leg; tap++) {
            var at = point_beside(p, travelled);
            let step = share * input::offset(at);
            at.footprint = length(vec2f(p.footprint, GAP_FILL * length(step)));
            let value = input::value(at);
            sum += value;
            least = min(least, value);
            greatest = max(greatest, value);
            // Before the first tap the offset was read half a step back, and not a whole one.
            travelled += step + select(0.5, 1.0, tap == 0) * (step - last_step);
            last_step = step;
        }
    }
    return Outputs(sum / taps, least, greatest);
}
