// What the material's Custom nodes call. spume_import.py pastes it after spume.hlsl, with the bake's numbers defined.

float4 Play(Texture2D map, SamplerState linearly, float3 world, float time)
{
    return SpumePlayGrid(map, linearly, SpumeUv(world.xy, AREA), SpumeFrames(time, BOOK), BOOK, RESOLUTION);
}

// The colour, and in alpha the roughness. Patterns are laid out in metres.
float4 Shade(Texture2D pattern, Texture2D distortion, SamplerState repeating, float3 rest, float3 moved, float3 camera, float foam, float time)
{
#if TOON
    float2 metres = (rest.xy + moved.xy) / 100.0;
    float2 dark = metres + SpumeWiggle(distortion, repeating, metres, DARK_WIGGLE, time);
    float2 light = metres + SpumeWiggle(distortion, repeating, metres, WIGGLE, time);
    float2 layers = SpumeToon(pattern, repeating, dark / FOAM_REPEAT, light / FOAM_REPEAT, foam, FOAM_THRESHOLD);
    layers *= 1.0 - smoothstep(FADE_START, FADE_END, distance(camera.xy / 100.0, metres));
    return float4(lerp(lerp(WATER_COLOR.rgb, DARK_FOAM_COLOR.rgb, layers.x), LIGHT_FOAM_COLOR.rgb, layers.y), 1.0);
#else
    float2 lace = SpumeLace(pattern, repeating, rest.xy / (100.0 * FOAM_REPEAT), foam, FLOW / FOAM_REPEAT, time, FLOW_PERIOD);
    float crest = saturate(0.25 + moved.z / CREST);
    float3 body = SpumeBody(WATER_COLOR.rgb, GLOW * GLOW_COLOR.rgb, FOAM_SCATTERING * FOAM_SCATTERING_COLOR.rgb, crest, lace.y);
    return lerp(float4(body, 0.12), float4(FOAM_COLOR.rgb, FOAM_ROUGHNESS), lace.x);
#endif
}
