// Draws the particles lit, and lays them over the picture. The passes are:
//
//   spray/grid.wgsl     gathers their density, for shadows
//   spray/puffs.wgsl    splats sheets and mist, at the resolutions of spray/pyramid.wgsl
//   spray/tear.wgsl     tears those into veils, and stores them for each pixel
//   splat_lit           splats drops, strands, foam and bubbles, with drawing/splats.wgsl
//   resolve_lit         turns all those sums into one colour and opacity a pixel
import package::drawing::splats::{WORKGROUP, band_pixel, draw_splat, is_in_band, splat_of, store_opacities, take_sums};
import package::packing::unpack_halves;
import package::spray::droplets::{DROPLETS, droplet_of, is_parcel_in_view, parting};
import package::spray::kinds::capsule_of;
import package::spray::lighting::{clear_share, lighting_of};
import package::spray::tear::store_spray_layer;
import package::underwater::particles::share_through_fog;
import spume::math::finite_or_zero;
import spume::particles::{BUBBLE, FOAM, SPRAY};

// Bubbles are seen through water, which tints them and leaves them this opaque at the most.
const BUBBLE_TINT = vec3f(0.6, 0.88, 0.92);
const BUBBLE_OPACITY = 0.8;

@compute @workgroup_size(WORKGROUP)
fn splat_lit(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::particles::count() {
        return;
    }
    let particle = input::particles::particle(id.x);
    let whole = capsule_of(particle);
    if splat_of(particle, whole).strength == 0.0 && !is_parcel_in_view(particle, whole) {
        return;
    }
    let lighting = lighting_of(particle);
    let shown = clear_share(particle.position) * share_through_fog(particle.position);
    let parted = parting(particle, whole);
    for (var index = 0u; index < select(1u, DROPLETS, parted > 0.0); index++) {
        let droplet = droplet_of(particle, whole, parted, index);
        var shape = splat_of(droplet.particle, droplet.capsule);
        if shape.strength > 0.0 {
            shape.strength *= shown;
            draw_splat(droplet.particle, shape, lighting);
        }
    }
}

// A pixel's particles share the weighted mean of their lights. Spray and foam lie over the bubbles.
@compute @workgroup_size(16, 8)
fn resolve_lit(@builtin(global_invocation_id) id: vec3u) {
    let pixel = band_pixel(id.xy);
    if !is_in_band(pixel) {
        return;
    }
    let sums = take_sums(pixel);
    let puffs = unpack_halves(textureLoad(write::spray_layer, pixel, 0).x, textureLoad(write::spray_layer, pixel, 1).x);
    let depths = sums.depths + vec3f(puffs.w, 0.0, 0.0);
    store_opacities(pixel, depths);

    let light = read::light;
    // Puffs weigh no more than what they hide, so that drops still show against dense ones.
    let weighted = sums.light + puffs.xyz * (1.0 - exp(-puffs.w));
    let white = input::spray_color().rgb * (weighted.y * light.sun.irradiance + weighted.z * light.ambient) / max(weighted.x, 1e-9);
    let white_opacity = 1.0 - exp(-depths[SPRAY] - depths[FOAM]);
    let bubble_opacity = BUBBLE_OPACITY * (1.0 - exp(-depths[BUBBLE])) * (1.0 - white_opacity);
    let layer = white_opacity * vec4f(white, 1.0) + bubble_opacity * vec4f(BUBBLE_TINT * white, 1.0);
    store_spray_layer(pixel, max(finite_or_zero(layer), vec4f()));
}

@if(wired::particles && support_particles && show == show::shaded)
fn with_whitewater(behind: vec3f, pixel: vec2u) -> vec3f {
    let at = min(pixel, engine::viewport() - 1u);
    let layer = unpack_halves(textureLoad(read::spray_layer, at, 0, 0).x, textureLoad(read::spray_layer, at, 1, 0).x);
    return behind * (1.0 - layer.a) + layer.rgb;
}

@if(!wired::particles || !support_particles || show != show::shaded)
fn with_whitewater(behind: vec3f, pixel: vec2u) -> vec3f {
    return behind;
}
