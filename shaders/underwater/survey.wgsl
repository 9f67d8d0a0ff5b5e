// Once the lens has been measured, gives each other pass of the underwater view its workgroups, or none where it is not needed.
import package::drawing::ground::bed_at;
import package::drawing::optics::raised_sun;
import package::material::caustics::{CAUSTIC_LEVELS, MAX_BED_DEPTH};
import package::underwater::medium::{Medium, medium_at};
import package::underwater::photons::PhotonWork;
import package::underwater::waterline::{may_lens_be_wet, picture_groups};
import spume::camera::camera;
import spume::host::has_scene;
import spume::math::finite_or;

// Waves shorter than about twice this, in metres, do not move the level that depths are measured from.
const LEVEL_FOOTPRINT = 4.0;

struct Survey {
    // The workgroups that cover the picture. There are none while the lens is dry.
    groups: vec3u,
    medium: Medium,
}

@compute @workgroup_size(1)
fn survey_lens() {
    let may_be_wet = may_lens_be_wet();
    var p = point_at(camera().eye.xz, LEVEL_FOOTPRINT);
    p.world.y += finite_or(input::waves::surface(p).displacement.y, 0.0);
    write::survey = Survey(picture_groups(may_be_wet), medium_at(p, read::light));

    // From above, only a host's scene is lit by the planes, and the deepest would hardly show.
    let planes = select(2u * u32(has_scene()), 3u, may_be_wet);
    let groups = vec3u(textureDimensions(write::caustics) / 8u, CAUSTIC_LEVELS * (1u + planes)) * u32(planes > 0u || may_show_bed(p));
    write::photon_work = PhotonWork(groups, p.world.y, raised_sun(read::light.sun.direction), u32(!may_be_wet));
}

@if(wired::bed)
fn may_show_bed(p: Point) -> bool {
    return true;
}

@if(!wired::bed)
fn may_show_bed(p: Point) -> bool {
    return p.world.y - bed_at(p.rest, p.footprint) < MAX_BED_DEPTH;
}
