@group(0) @binding(0) var map__0: texture_storage_2d_array<rgba16float, write>;

struct Region__1 {
    center: vec2f,
    size: vec2f,
}

@group(0) @binding(1) var<storage, read> arguments__2: Region__1;

struct Point__3 {
    // X and Z before the waves move it, in metres.
    rest: vec2f,
    // Where it is after they have.
    world: vec3f,
    // The width in metres that the answer stands for. Finer detail should be averaged away.
    footprint: f32,
    // Zero for a round footprint. Otherwise it is 1 + length(stretch) times longer this way, and as much narrower across.
    stretch: vec2f,
    // How `rest` changes for a step across the real water, once transforms have turned and scaled it.
    frame: mat2x2f,
    // False where no camera is looking: in samples, in bakes and under floating bodies.
    is_seen: bool,
}

struct Surface__4 {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

struct Header__5 {
    // In metres.
    center: vec2f,
    size: vec2f,
    // The first frame's time, and what rounding to a float took from it.
    seconds: f32,
    seconds_remainder: f32,
    fps: f32,
}

@group(0) @binding(2) var<storage, read> frames__6: array<vec4u>;

fn header__7() -> Header__5 {
    let area = bitcast<vec4f>(frames__6[0]);
    let timing = bitcast<vec4f>(frames__6[1]);
    return Header__5(area.xy, max(area.zw, vec2f(1e-3)), timing.x, timing.w, timing.y);
}

@group(0) @binding(3) var maps__8: texture_2d_array<f32>;

fn texel_size__9() -> vec2f {
    return header__7().size / vec2f(textureDimensions(maps__8));
}

@group(0) @binding(4) var filtering__10: sampler;

fn sample_layer__11(rest: vec2f, footprint: f32, layer: u32) -> vec4f {
    let lod = log2(max(footprint / max(texel_size__9().x, texel_size__9().y), 1.0));
    let uv = fract((rest - header__7().center) / header__7().size + 0.5);
    return textureSampleLevel(maps__8, filtering__10, uv, layer, lod);
}

const DISPLACEMENT_LAYER__12 = 0u;

fn displacement_at__13(rest: vec2f, footprint: f32) -> vec3f {
    return sample_layer__11(rest, footprint, DISPLACEMENT_LAYER__12).xyz;
}

const SURFACE_LAYER__14 = 1u;

fn out_waves_surface__15(p: Point__3) -> Surface__4 {
    let step = max(texel_size__9(), vec2f(p.footprint));
    let x = vec2f(step.x, 0.0);
    let z = vec2f(0.0, step.y);
    var along_x = (displacement_at__13(p.rest + x, p.footprint) - displacement_at__13(p.rest - x, p.footprint)) / (2.0 * step.x);
    var along_z = (displacement_at__13(p.rest + z, p.footprint) - displacement_at__13(p.rest - z, p.footprint)) / (2.0 * step.y);
    // The baked slopes are sharper than any difference of heights.
    let slopes = sample_layer__11(p.rest, p.footprint, SURFACE_LAYER__14).xy;
    along_x.y = dot(slopes, along_x.xz + vec2f(1.0, 0.0));
    along_z.y = dot(slopes, along_z.xz + vec2f(0.0, 1.0));
    return Surface__4(displacement_at__13(p.rest, p.footprint), along_x, along_z);
}

fn sea_level__16() -> f32 { let words = values__[0u]; return bitcast<f32>(words.x); }

fn has_camera__17() -> bool { let words = values__[1u]; return words.x != 0u; }

fn point_at__18(rest: vec2f, footprint: f32) -> Point__3 {
    let world = vec3f(rest.x, sea_level__16(), rest.y);
    return Point__3(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__17());
}

fn undisplaced__19(p: Point__3) -> Point__3 {
    var at_rest = p;
    at_rest.world = point_at__18(p.rest, 0.0).world;
    return at_rest;
}

const VELOCITY_LAYER__20 = 2u;

fn out_waves_velocity__21(p: Point__3) -> vec3f {
    return sample_layer__11(p.rest, p.footprint, VELOCITY_LAYER__20).xyz;
}

fn normal__22(water: Surface__4) -> vec3f {
    let across = cross(water.along_z + vec3f(0.0, 0.0, 1.0), water.along_x + vec3f(1.0, 0.0, 0.0));
    return select(vec3f(0.0, 1.0, 0.0), normalize(across), dot(across, across) > 1e-20);
}

fn jacobian__23(water: Surface__4) -> f32 {
    return (1.0 + water.along_x.x) * (1.0 + water.along_z.z) - water.along_x.z * water.along_z.x;
}

fn row__24(p: Point__3) -> array<f32, 10> {
    let water = out_waves_surface__15(undisplaced__19(p));
    let d = water.displacement;
    let v = out_waves_velocity__21(undisplaced__19(p));
    let n = normal__22(water);
    return array(d.x, d.y, d.z, v.x, v.y, v.z, n.x, n.y, n.z, jacobian__23(water));
}

const columns__25 = 10;

const HALF_MAX__26 = 65504.0;

@compute @workgroup_size(8, 8)
fn map__27(@builtin(global_invocation_id) id: vec3u) {
    let texels = textureDimensions(map__0);
    if any(id.xy >= texels) {
        return;
    }
    let region = arguments__2;
    let texel_size = region.size / vec2f(texels);
    let rest = region.center - 0.5 * region.size + (vec2f(id.xy) + 0.5) * texel_size;
    var row = row__24(point_at__18(rest, max(texel_size.x, texel_size.y)));
    for (var first = 0u; first < columns__25; first += 4u) {
        let wanted = first + vec4u(0u, 1u, 2u, 3u);
        let at = min(wanted, vec4u(columns__25 - 1u));
        let four = select(vec4f(0.0), vec4f(row[at.x], row[at.y], row[at.z], row[at.w]), wanted == at);
        textureStore(map__0, id.xy, first / 4u, clamp(four, vec4f(-HALF_MAX__26), vec4f(HALF_MAX__26)));
    }
}

@group(0) @binding(5) var<uniform> values__: array<vec4u, 2>;
