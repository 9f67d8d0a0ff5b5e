// The host's sun, in place of the graph's. A host may give its direction alone, and leave its light to the air.
import spume::host;

fn sun_direction_or(own: vec3f) -> vec3f {
    let supplied = host::sun_direction();
    return select(own, supplied, any(supplied != vec3f()));
}

fn sun_irradiance_or(own: vec3f) -> vec3f {
    let supplied = host::sun_irradiance();
    return select(own, supplied.rgb, supplied.a != 0.0);
}
