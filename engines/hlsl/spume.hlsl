// Plays and shades a Spume bake. It is functions only, so it can be included, or pasted inside a struct.
// A `place` is a position at rest along the engine's two level axes.

// Unreal defines it as Texture2DSample, since its ray tracing shaders have no Sample.
#ifndef SPUME_SAMPLE
#define SPUME_SAMPLE(map, filtering, uv) map.Sample(filtering, uv)
#endif

// `area` is an item's center and size.
float2 SpumeUv(float2 place, float4 area)
{
    return (place - area.xy) / area.zw + 0.5;
}

// The frame, the next, and how far time has gone between them. `book` is frames, seconds, and the grid's columns and rows.
float3 SpumeFrames(float time, float4 book)
{
    float position = frac(time / book.y) * book.x;
    float frame = min(floor(position), book.x - 1.0);
    return float3(frame, frame + 1.0 < book.x ? frame + 1.0 : 0.0, position - frame);
}

// The mip that suits a pixel.
float SpumeLod(float2 uv, float resolution)
{
    return log2(max(resolution * sqrt(length(ddx(uv)) * length(ddy(uv))), 1.0));
}

// A PNG's values are `low + span * this`, from its ranges.
float4 SpumePlay(Texture2DArray map, SamplerState repeating, float2 uv, float3 frames, float lod)
{
    float4 now = map.SampleLevel(repeating, float3(uv, frames.x), lod);
    return lerp(now, map.SampleLevel(repeating, float3(uv, frames.y), lod), frames.z);
}

// For a grid image that is not cut into layers. Filtering is kept half a texel inside each frame.
float4 SpumePlayGrid(Texture2D map, SamplerState linearly, float2 uv, float3 frames, float4 book, float resolution)
{
    float2 inside = clamp(frac(uv), 0.5 / resolution, 1.0 - 0.5 / resolution);
    float2 rows = floor((frames.xy + 0.5) / book.z);
    float2 columns = frames.xy - rows * book.z;
    float4 now = map.SampleLevel(linearly, (inside + float2(columns.x, rows.x)) / book.zw, 0.0);
    return lerp(now, map.SampleLevel(linearly, (inside + float2(columns.y, rows.y)) / book.zw, 0.0), frames.z);
}

// Foam's opacity and the bubbles under it. `uv` counts repeats of the pattern, and `flow` is in repeats a second.
// Three copies travel a third of a cycle apart, and each has no weight when it jumps back.
float2 SpumeLace(Texture2D pattern, SamplerState repeating, float2 uv, float coverage, float2 flow, float time, float period)
{
    float moving = saturate(100.0 * length(flow));
    float4 layers = (1.0 - moving) * SPUME_SAMPLE(pattern, repeating, uv);
    for (int phase = 0; phase < 3; phase++)
    {
        float turn = frac(time / period + phase / 3.0);
        float2 carried = uv + 0.37 * phase - flow * period * (turn - 0.5);
        layers += moving * (1.0 - cos(6.2831853 * turn)) / 3.0 * SPUME_SAMPLE(pattern, repeating, carried);
    }
    float3 weights = saturate(1.0 - abs(3.0 * saturate(coverage) - float3(3.0, 2.0, 1.0)));
    return float2(saturate(dot(weights, layers.rgb)), saturate(1.5 * coverage) * layers.a);
}

// What the water scatters back. `crest` runs from 0 in a trough to 1 on a high crest.
float3 SpumeBody(float3 water, float3 glow, float3 scattering, float crest, float bubbles)
{
    return water + 0.3 * glow * crest * crest + scattering * bubbles;
}

float SpumeOver(float value, float threshold)
{
    return saturate(0.5 + (value - threshold) / max(fwidth(value), 1e-5));
}

// How far a toon layer is pushed, in metres. `wiggle` is strength, scale and the two speeds.
float2 SpumeWiggle(Texture2D distortion, SamplerState repeating, float2 metres, float4 wiggle, float time)
{
    return wiggle.x * (2.0 * SPUME_SAMPLE(distortion, repeating, (metres - wiggle.zw * time) / wiggle.y).rg - 1.0);
}

// How much the dark and the light foam hide. Each place is in repeats of the pattern, already pushed.
float2 SpumeToon(Texture2D pattern, SamplerState repeating, float2 darkUv, float2 lightUv, float foam, float threshold)
{
    float light = SPUME_SAMPLE(pattern, repeating, lightUv).r;
    float dark = SPUME_SAMPLE(pattern, repeating, darkUv + 0.5).r;
    float grown = foam * lerp(1.0, 0.45 + 1.7 * light, 1.0 - saturate(foam * foam));
    return max(float2(SpumeOver(dark, 0.5), SpumeOver(light, 0.5)), float2(SpumeOver(grown, 0.6 * threshold), SpumeOver(grown, threshold)));
}
