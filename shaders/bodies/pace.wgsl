// A Path's changing speed. The curve `speeds` multiplies `speed` along the path, with an even acceleration from each of its
// points to the next, so a speed of 0 is reached and left in a finite time.
//
// Distances are shares of the path. Time is measured in what the whole path would take with a multiplier of 1.

const KNOTS = input::speeds::count;
// The least multiplier, which keeps a stretch between two stops from taking for ever.
const CRAWL = 1e-6;

// From one point of the curve to the next. The first and the last stretch are level, and reach the ends of the path.
struct Stretch {
    start: f32,
    span: f32,
    first: f32,
    last: f32,
}

fn multiplier(knot: u32) -> f32 {
    return select(1.0, max(input::speeds::at(min(knot, max(KNOTS, 1u) - 1u)).y, CRAWL), KNOTS > 0u);
}

fn stretch_at(index: u32) -> Stretch {
    let before = max(index, 1u) - 1u;
    let start = select(saturate(input::speeds::at(before).x), 0.0, index == 0u);
    let end = select(saturate(input::speeds::at(index).x), 1.0, index == KNOTS);
    return Stretch(start, max(end - start, 0.0), multiplier(before), multiplier(index));
}

fn is_steady() -> bool {
    var is_one = true;
    for (var knot = 0u; knot < KNOTS; knot++) {
        is_one = is_one && multiplier(knot) == 1.0;
    }
    return is_one;
}

// When a share of the path is reached. Beyond its ends the speed stays as it is there.
fn time_to(share: f32) -> f32 {
    var time = min(share, 0.0) / multiplier(0u) + max(share - 1.0, 0.0) / multiplier(KNOTS);
    for (var index = 0u; index <= KNOTS; index++) {
        let stretch = stretch_at(index);
        let covered = clamp(share - stretch.start, 0.0, stretch.span);
        if covered > 0.0 {
            let reached = sqrt(mix(stretch.first * stretch.first, stretch.last * stretch.last, covered / stretch.span));
            time += 2.0 * covered / (stretch.first + reached);
        }
    }
    return time;
}

struct Progress {
    share: f32,
    multiplier: f32,
}

// The inverse of `time_to`.
fn progress_at(time: f32) -> Progress {
    if time < 0.0 {
        return Progress(time * multiplier(0u), multiplier(0u));
    }
    var left = time;
    for (var index = 0u; index <= KNOTS; index++) {
        let stretch = stretch_at(index);
        let duration = 2.0 * stretch.span / (stretch.first + stretch.last);
        if left < duration {
            let reached = mix(stretch.first, stretch.last, left / duration);
            return Progress(stretch.start + 0.5 * (stretch.first + reached) * left, reached);
        }
        left -= duration;
    }
    return Progress(1.0 + left * multiplier(KNOTS), multiplier(KNOTS));
}
