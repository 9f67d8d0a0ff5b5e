// Foam that neither moves nor shades itself, for the sand and for bakes. It is far less code than `foam.wgsl`'s.
import package::material::foam_image::layered_foam;
import package::material::foam_life::Life;
import package::material::foam_light::Foam;
import package::material::lace::{lace_at, lace_opacity};

@if(HAS_OWN_LACE)
fn still_lace(p: Point, life: Life) -> Foam {
    let lace = lace_at(p, life, 1.0, vec2f());
    var foam = Foam();
    foam.opacity = lace_opacity(lace.strata, lace.bubble.whiteness);
    foam.thickness = life.thickness;
    foam.relief = lace.slope;
    foam.bubbles = 2.0 * lace.halo * life.coverage;
    foam.domes = lace.strata.x * lace.bubble.dome;
    return foam;
}

@if(!HAS_OWN_LACE)
fn still_lace(p: Point, life: Life) -> Foam {
    return Foam();
}

// `pattern` is the artist's, as `artists_pattern` gives it.
fn still_foam(p: Point, life: Life, pattern: vec4f) -> Foam {
    var foam = still_lace(p, life);
    let given = layered_foam(pattern.rgb / max(pattern.a, 1e-6), life);
    foam.opacity = mix(foam.opacity, given.opacity, pattern.a);
    foam.bubbles = mix(foam.bubbles, given.bubbles, pattern.a);
    foam.relief *= 1.0 - pattern.a;
    foam.domes *= 1.0 - pattern.a;
    return foam;
}
