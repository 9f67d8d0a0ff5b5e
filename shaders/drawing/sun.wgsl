// The sun that a material is lit by.
import package::sky::host_sun::{sun_direction_or, sun_irradiance_or};
import spume::sky::Sun;

// Our own air already follows the host's sun. A sky from an image or from a user's node does not, so it is overruled here.
fn key_light() -> Sun {
    let own = input::sky::sun();
    return Sun(sun_direction_or(own.direction), sun_irradiance_or(own.irradiance));
}
