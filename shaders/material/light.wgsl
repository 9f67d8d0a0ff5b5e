// The sun and the ambient light, and the diffuse light that they give.
import spume::math::PI;
import spume::sky::Sun;

struct Light {
    sun: Sun,
    ambient: vec3f,
}

// What a white, level surface would send back.
fn daylight(light: Light) -> vec3f {
    return light.ambient + light.sun.irradiance * max(light.sun.direction.y, 0.0) / PI;
}
