@group(0) @binding(0) var maps__0: texture_storage_2d_array<rgba16float, write>;

const HEADER_ROWS__1 = 2u;

struct Frame__2 {
    displacement: vec4f,
    surface: vec4f,
}

fn unpack_frame__3(row: vec4u) -> Frame__2 {
    return Frame__2(vec4f(unpack2x16float(row.x), unpack2x16float(row.y)), vec4f(unpack2x16float(row.z), unpack2x16float(row.w)));
}

@group(0) @binding(1) var<storage, read> frames__4: array<vec4u>;

struct SplitTime__5 {
    coarse: f32,
    fine: f32,
}

struct Clock__6 {
    seconds: f32,
    whole_seconds: i32,
    fraction: f32,
    // How far through the scene's loop, in 2⁻³² of it.
    loop_phase: u32,
}

@group(0) @binding(2) var<uniform> clock__7: Clock__6;

const COARSE_SECONDS__8 = 4096;

fn split_time__9() -> SplitTime__5 {
    let coarse = clock__7.whole_seconds / COARSE_SECONDS__8 * COARSE_SECONDS__8;
    return SplitTime__5(f32(coarse), f32(clock__7.whole_seconds - coarse) + clock__7.fraction);
}

fn seconds_since__10(moment: f32) -> f32 {
    let time = split_time__9();
    return (time.coarse - moment) + time.fine;
}

struct Header__11 {
    // In metres.
    center: vec2f,
    size: vec2f,
    // The first frame's time, and what rounding to a float took from it.
    seconds: f32,
    seconds_remainder: f32,
    fps: f32,
}

fn header__12() -> Header__11 {
    let area = bitcast<vec4f>(frames__4[0]);
    let timing = bitcast<vec4f>(frames__4[1]);
    return Header__11(area.xy, max(area.zw, vec2f(1e-3)), timing.x, timing.w, timing.y);
}

const DISPLACEMENT_LAYER__13 = 0u;

const SURFACE_LAYER__14 = 1u;

const VELOCITY_LAYER__15 = 2u;

const SQUARES_LAYER__16 = 3u;

@compute @workgroup_size(8, 8)
fn blend_frames__17(@builtin(global_invocation_id) id: vec3u) {
    let side = textureDimensions(maps__0).x;
    if any(id.xy >= vec2u(side)) {
        return;
    }
    let row = HEADER_ROWS__1 + 2u * (id.y * side + id.x);
    let first = unpack_frame__3(frames__4[row]);
    let second = unpack_frame__3(frames__4[row + 1u]);
    let t = saturate((seconds_since__10(header__12().seconds) - header__12().seconds_remainder) * header__12().fps);
    let movement = second.displacement - first.displacement;
    let displacement = first.displacement + movement * t;
    let surface = first.surface + (second.surface - first.surface) * t;
    textureStore(maps__0, id.xy, DISPLACEMENT_LAYER__13, displacement);
    textureStore(maps__0, id.xy, SURFACE_LAYER__14, surface);
    textureStore(maps__0, id.xy, VELOCITY_LAYER__15, movement * header__12().fps);
    textureStore(maps__0, id.xy, SQUARES_LAYER__16, vec4f(displacement.y * displacement.y, dot(surface.xy, surface.xy), 0.0, 0.0));
}

