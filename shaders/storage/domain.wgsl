// The domain of Cache, Feedback and Mask Distance, from their inputs `domain`, `center`, `size` and `resolution`.

import package::waves::above::water_above;
import spume::domain::{Domain, region, texel_point, tile, window};
import spume::waves::displaced;

const RESOLUTION = vec2i(input::resolution);

fn domain_around(focus: vec2f) -> Domain {
    if input::domain == input::domain::window {
        return window(focus + input::center(), input::size(), RESOLUTION);
    }
    if input::domain == input::domain::tile {
        return tile(input::center(), input::size(), RESOLUTION);
    }
    return region(input::center(), input::size(), RESOLUTION);
}

@if(domain == domain::window)
fn domain_now() -> Domain {
    return domain_around(engine::focus());
}

// Naming the focus at all would have the field stored again whenever the camera moves.
@if(domain != domain::window)
fn domain_now() -> Domain {
    return domain_around(vec2f());
}

// The domain as it was when its corner was saved.
fn domain_at(corner: vec2f) -> Domain {
    var domain = domain_around(vec2f());
    domain.corner = corner;
    return domain;
}

// The point that a texel stands for, with the waves applied.
fn source_point(texel: vec2u) -> Point {
    let p = texel_point(domain_now(), vec2i(texel));
    if input::space == input::space::rest {
        return displaced(p, input::waves::surface(p));
    }
    let found = water_above(p);
    var above = found.at_rest;
    above.world = p.world + vec3f(0.0, found.water.displacement.y, 0.0);
    return above;
}
