// The first `count` waves of the buffer `sinusoids`, summed.

import package::waves::arithmetic::{add_surfaces, weighted_statistics};
import package::waves::sinusoid::{sinusoid_statistics, sinusoid_surface, sinusoid_velocity};
import spume::waves::{Statistics, Surface};

fn surface(p: Point, count: i32) -> Surface {
    var sum = Surface();
    for (var index = 0; index < count; index++) {
        sum = add_surfaces(sum, sinusoid_surface(read::sinusoids[index], p));
    }
    return sum;
}

fn velocity(p: Point, count: i32) -> vec3f {
    var sum = vec3f();
    for (var index = 0; index < count; index++) {
        sum += sinusoid_velocity(read::sinusoids[index], p);
    }
    return sum;
}

fn statistics(p: Point, count: i32) -> Statistics {
    var sum = Statistics();
    for (var index = 0; index < count; index++) {
        sum = weighted_statistics(sum, sinusoid_statistics(read::sinusoids[index], p), vec2f(1.0));
    }
    return sum;
}
