// Wake's outputs. Nothing is stored over the water: each is worked out at the point from the vessels' tracks.
//
// A tick runs `bodies/soundings.wgsl`, `fleet.wgsl`, `waterline.wgsl` and `track.wgsl`. Then `publish.wgsl` fills the chart.
import package::wake::bow::{BowWaves, is_near_hull, with_bow_waves};
import package::wake::chart::{MIDDLE, ROOT, TRAIL_TREE, area_of, box_index, next_point, overlaps, point_of};
import package::wake::eddies::Eddy;
import package::wake::foam::{crest_foam, trail_foam, waterline_foam};
import package::wake::froth::{Froth, overlaid};
import package::wake::kelvin::{KelvinWaves, scaled, with_kelvin_waves};
import package::wake::splash::splash_at;
import package::wake::trail::{Passage, boils_at, bubbles_at, passage_at, riding_position, slick_at};
import spume::waves::{Statistics, Surface};

// In a slick the sea is filtered to this footprint, in metres. More smooths longer waves.
const SLICK_FOOTPRINT = 0.55;
// It takes away this share of the slopes that are too fine to see. More makes it glassier.
const SLICK_SMOOTHING = 0.7;
// In seconds.
const ANY_AGE = 1e30;
// Less foam than this has no age and no thickness.
const MIN_FOAM = 1e-4;

// Steps through every passage of every vessel by a place.
struct Search {
    slots: u32,
    slot: u32,
    // The next point to try.
    index: u32,
    passage: Passage,
}

// The count is read here, since Mesa's newer software driver crashes if a buffer is first read in a loop's condition.
fn new_search() -> Search {
    return Search(read::chart.slots, 0u, 0u, Passage());
}

// Moves on to the next passage, and says whether there was one.
fn find_passage(search: ptr<function, Search>, p: Point, world: vec2f) -> bool {
    let area = area_of(p, world);
    for (; (*search).slot < (*search).slots; (*search).slot++) {
        let slot = (*search).slot;
        if overlaps(read::chart.boxes[box_index(slot, TRAIL_TREE, ROOT)], area) {
            let legs = max(read::chart.tracks[slot].points, 1u) - 1u;
            let position = riding_position(slot, p.rest, world);
            for (var index = (*search).index; index < legs; index++) {
                index = next_point(slot, TRAIL_TREE, area, index, legs);
                if index >= legs {
                    break;
                }
                (*search).passage = passage_at(slot, index, position, p.footprint);
                if (*search).passage.hull.way > 0.0 {
                    (*search).index = index + 1u;
                    return true;
                }
            }
        }
        (*search).index = 0u;
    }
    return false;
}

// What the trails do to the surface.
struct Stirring {
    slick: f32,
    boils: Eddy,
}

// The sea's own displacement is not known yet, so the trail is taken to ride on it everywhere.
fn stirring_at(p: Point) -> Stirring {
    var stirring = Stirring();
    var search = new_search();
    while find_passage(&search, p, p.rest) {
        stirring.slick = max(stirring.slick, slick_at(search.passage, p.footprint));
        let boils = boils_at(search.passage, p.footprint);
        stirring.boils = Eddy(stirring.boils.value + boils.value, stirring.boils.slope + boils.slope);
    }
    return stirring;
}

// The point at which to ask for the sea, so that a slick has no short waves.
fn calmed(p: Point, slick: f32) -> Point {
    var calm = p;
    calm.footprint = select(p.footprint, length(vec2f(p.footprint, SLICK_FOOTPRINT * input::calming() * slick * slick)), slick > 0.0);
    calm.stretch *= select(1.0, p.footprint / calm.footprint, calm.footprint > 0.0);
    return calm;
}

// The vessels' own waves, which are fixed to the world as the hulls are.
struct Made {
    bow: BowWaves,
    kelvin: KelvinWaves,
}

fn made_at(p: Point, position: vec2f) -> Made {
    var made = Made();
    for (var slot = 0u; slot < read::chart.slots; slot++) {
        if overlaps(read::chart.bounds[slot], position.xyxy) {
            let hull = point_of(slot, MIDDLE).hull;
            if is_near_hull(hull, position) {
                made.bow = with_bow_waves(made.bow, slot, hull, position, p.footprint);
            }
            made.kelvin = with_kelvin_waves(made.kelvin, slot, p, position, ANY_AGE);
        }
    }
    // The gain may read a bed, so it is only asked for where there are waves.
    if made.kelvin.height != 0.0 {
        var there = p;
        there.world = vec3f(position.x, p.world.y, position.y);
        made.kelvin = scaled(made.kelvin, input::kelvin_waves(there));
    }
    return made;
}

fn out_waves_surface(p: Point) -> Surface {
    let stirring = stirring_at(p);
    var water = input::waves::surface(calmed(p, stirring.slick));
    let made = made_at(p, p.rest + water.displacement.xz);
    let by_x = made.bow.along_x + vec3f(0.0, made.kelvin.slope.x, 0.0);
    let by_z = made.bow.along_z + vec3f(0.0, made.kelvin.slope.y, 0.0);
    water.displacement += made.bow.displacement + vec3f(0.0, made.kelvin.height + stirring.boils.value, 0.0);
    // The chain rule, from slopes in the world to slopes at rest.
    water.along_x += by_x * (1.0 + water.along_x.x) + by_z * water.along_x.z + vec3f(0.0, stirring.boils.slope.x, 0.0);
    water.along_z += by_x * water.along_z.x + by_z * (1.0 + water.along_z.z) + vec3f(0.0, stirring.boils.slope.y, 0.0);
    return water;
}

fn out_waves_velocity(p: Point) -> vec3f {
    let made = made_at(p, p.rest + input::waves::surface(p).displacement.xz);
    return input::waves::velocity(p) + made.bow.velocity + made.kelvin.velocity;
}

fn slick_in(p: Point) -> f32 {
    var slick = 0.0;
    var search = new_search();
    while find_passage(&search, p, p.rest) {
        slick = max(slick, slick_at(search.passage, p.footprint));
    }
    return slick;
}

fn out_waves_statistics(p: Point) -> Statistics {
    let left = 1.0 - SLICK_SMOOTHING * input::calming() * slick_in(p);
    var sea = input::waves::statistics(p);
    sea.lost.slope *= left;
    sea.ripple_slope *= left;
    return sea;
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

// Gives `foam`, `age` and `thickness` from one search.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    var froth = Froth();
    var search = new_search();
    while find_passage(&search, p, p.world.xz) {
        froth = overlaid(froth, trail_foam(search.slot, search.passage, p.footprint));
    }
    for (var slot = 0u; slot < read::chart.slots; slot++) {
        if overlaps(read::chart.bounds[slot], p.world.xzxz) {
            let hull = point_of(slot, MIDDLE).hull;
            if is_near_hull(hull, p.world.xz) {
                froth = overlaid(froth, waterline_foam(slot, hull, p.world.xz, p.footprint));
            }
            froth = overlaid(froth, crest_foam(slot, hull, p));
        }
    }
    let has_foam = f32(froth.cover > MIN_FOAM);
    return Outputs(froth.cover, has_foam * froth.age, has_foam * froth.thickness);
}

fn out_bubbles(p: Point) -> f32 {
    var bubbles = 0.0;
    var search = new_search();
    while find_passage(&search, p, p.world.xz) {
        bubbles = max(bubbles, bubbles_at(search.passage, p.footprint));
    }
    return bubbles;
}

fn out_slick(p: Point) -> f32 {
    return slick_in(p);
}

fn out_splash(p: Point) -> f32 {
    var splash = 0.0;
    for (var slot = 0u; slot < read::chart.slots; slot++) {
        if overlaps(read::chart.bounds[slot], p.world.xzxz) && is_near_hull(point_of(slot, MIDDLE).hull, p.world.xz) {
            splash = max(splash, splash_at(slot, point_of(slot, MIDDLE).hull, p.world.xz, p.footprint));
        }
    }
    return splash;
}
