@group(0) @binding(0) var<storage, read> arguments__0: array<array<f32, 5>>;

struct Point__1 {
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

fn sea_level__2() -> f32 { let words = values__[0u]; return bitcast<f32>(words.x); }

fn has_camera__3() -> bool { let words = values__[1u]; return words.x != 0u; }

fn point_at__4(rest: vec2f, footprint: f32) -> Point__1 {
    let world = vec3f(rest.x, sea_level__2(), rest.y);
    return Point__1(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__3());
}

struct Surface__5 {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

struct Header__6 {
    // In metres.
    center: vec2f,
    size: vec2f,
    // The first frame's time, and what rounding to a float took from it.
    seconds: f32,
    seconds_remainder: f32,
    fps: f32,
}

@group(0) @binding(1) var<storage, read> frames__7: array<vec4u>;

fn header__8() -> Header__6 {
    let area = bitcast<vec4f>(frames__7[0]);
    let timing = bitcast<vec4f>(frames__7[1]);
    return Header__6(area.xy, max(area.zw, vec2f(1e-3)), timing.x, timing.w, timing.y);
}

@group(0) @binding(2) var maps__9: texture_2d_array<f32>;

fn texel_size__10() -> vec2f {
    return header__8().size / vec2f(textureDimensions(maps__9));
}

@group(0) @binding(3) var filtering__11: sampler;

fn sample_layer__12(rest: vec2f, footprint: f32, layer: u32) -> vec4f {
    let lod = log2(max(footprint / max(texel_size__10().x, texel_size__10().y), 1.0));
    let uv = fract((rest - header__8().center) / header__8().size + 0.5);
    return textureSampleLevel(maps__9, filtering__11, uv, layer, lod);
}

const DISPLACEMENT_LAYER__13 = 0u;

fn displacement_at__14(rest: vec2f, footprint: f32) -> vec3f {
    return sample_layer__12(rest, footprint, DISPLACEMENT_LAYER__13).xyz;
}

const SURFACE_LAYER__15 = 1u;

fn out_waves_surface__16(p: Point__1) -> Surface__5 {
    let step = max(texel_size__10(), vec2f(p.footprint));
    let x = vec2f(step.x, 0.0);
    let z = vec2f(0.0, step.y);
    var along_x = (displacement_at__14(p.rest + x, p.footprint) - displacement_at__14(p.rest - x, p.footprint)) / (2.0 * step.x);
    var along_z = (displacement_at__14(p.rest + z, p.footprint) - displacement_at__14(p.rest - z, p.footprint)) / (2.0 * step.y);
    // The baked slopes are sharper than any difference of heights.
    let slopes = sample_layer__12(p.rest, p.footprint, SURFACE_LAYER__15).xy;
    along_x.y = dot(slopes, along_x.xz + vec2f(1.0, 0.0));
    along_z.y = dot(slopes, along_z.xz + vec2f(0.0, 1.0));
    return Surface__5(displacement_at__14(p.rest, p.footprint), along_x, along_z);
}

fn undisplaced__17(p: Point__1) -> Point__1 {
    var at_rest = p;
    at_rest.world = point_at__4(p.rest, 0.0).world;
    return at_rest;
}

const VELOCITY_LAYER__18 = 2u;

fn out_waves_velocity__19(p: Point__1) -> vec3f {
    return sample_layer__12(p.rest, p.footprint, VELOCITY_LAYER__18).xyz;
}

fn normal__20(water: Surface__5) -> vec3f {
    let across = cross(water.along_z + vec3f(0.0, 0.0, 1.0), water.along_x + vec3f(1.0, 0.0, 0.0));
    return select(vec3f(0.0, 1.0, 0.0), normalize(across), dot(across, across) > 1e-20);
}

fn jacobian__21(water: Surface__5) -> f32 {
    return (1.0 + water.along_x.x) * (1.0 + water.along_z.z) - water.along_x.z * water.along_z.x;
}

fn row__22(p: Point__1) -> array<f32, 10> {
    let water = out_waves_surface__16(undisplaced__17(p));
    let d = water.displacement;
    let v = out_waves_velocity__19(undisplaced__17(p));
    let n = normal__20(water);
    return array(d.x, d.y, d.z, v.x, v.y, v.z, n.x, n.y, n.z, jacobian__21(water));
}

const columns__23 = 10;

@group(0) @binding(4) var<storage, read_write> rows__24: array<f32>;

@compute @workgroup_size(64)
fn rows__25(@builtin(global_invocation_id) id: vec3u) {
    let given = arguments__0[id.x];
    var p = point_at__4(vec2f(given[0], given[1]), 0.0);
    p.world += vec3f(given[2], given[3], given[4]);
    var row = row__22(p);
    for (var column = 0u; column < columns__23; column++) {
        rows__24[id.x * columns__23 + column] = row[column];
    }
}

@group(0) @binding(5) var<uniform> values__: array<vec4u, 2>;
