// Only the passes that make the mips matter here, so one texel of each texture is enough.

@compute @workgroup_size(1)
fn fill() {
    let corner = vec2u();
    let white = vec4f(1.0);
    textureStore(write::rgba8, corner, white);
    textureStore(write::r32, corner, white);
    textureStore(write::rg32, corner, white);
    textureStore(write::rgba32, corner, white);
    textureStore(write::large, corner, white);
    textureStore(write::odd, corner, white);
    textureStore(write::oblong, corner, white);
    textureStore(write::layered, corner, 0, white);
}
