// An unlit pass that brings the graph's own sun and sky, so it needs no pipeline's lighting. spume_import.cs fills it in.
Shader "Spume/SPUME_BAKE"
{
    Properties
    {
        _displacement ("Displacement", 2DArray) = "" {}
        _surface ("Slopes and foam", 2DArray) = "" {}
        _foam ("Foam pattern", 2D) = "black" {}
        _distortion ("Distortion", 2D) = "gray" {}
        _sky ("Sky", 2D) = "gray" {}
        _flow_map ("Flow map, over the same area", 2D) = "black" {}
        _area ("Center and size", Vector) = (0, 0, 64, 64)
        _book ("Frames, seconds, columns, rows", Vector) = (1, 1, 1, 1)
        _resolution ("Resolution", Float) = 256
        _displacement_low ("Displacement at black", Vector) = (0, 0, 0, 0)
        _displacement_span ("Displacement to white", Vector) = (1, 1, 1, 1)
        _surface_low ("Surface at black", Vector) = (0, 0, 0, 0)
        _surface_span ("Surface to white", Vector) = (1, 1, 1, 1)
        _crest ("Highest crest", Float) = 1
        _toon ("Toon", Float) = 0
        _sun ("Towards the sun", Vector) = (0, 1, 0, 0)
        _sunlight ("Sunlight", Vector) = (3, 3, 3, 0)
        _water_color ("Water (linear)", Vector) = (0, 0.03, 0.05, 1)
        _glow_color ("Glow (linear)", Vector) = (0, 0.2, 0.2, 1)
        _foam_scattering_color ("Bubbles (linear)", Vector) = (0, 0.1, 0.1, 1)
        _foam_color ("Foam (linear)", Vector) = (0.85, 0.88, 0.9, 1)
        _dark_foam_color ("Dark foam (linear)", Vector) = (0, 0.1, 0.5, 1)
        _foam_repeat ("Foam's repeat", Float) = 16
        _foam_threshold ("Toon threshold", Float) = 0.4
        _flow ("Flow and its period", Vector) = (0, 0, 1.5, 0)
        _wiggle ("Light distortion", Vector) = (0, 1, 0, 0)
        _dark_wiggle ("Dark distortion", Vector) = (0, 1, 0, 0)
        _fade ("Toon fade", Vector) = (40, 220, 0, 0)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        HLSLINCLUDE
        #pragma target 3.5
        #include "UnityCG.cginc"
        #include "spume.hlsl"

        Texture2DArray _displacement, _surface;
        Texture2D _foam, _distortion, _sky, _flow_map;
        SamplerState sampler_trilinear_repeat;
        float4 _area, _book, _displacement_low, _displacement_span, _surface_low, _surface_span, _sun, _sunlight;
        float4 _water_color, _glow_color, _foam_scattering_color, _foam_color, _dark_foam_color;
        float4 _flow, _wiggle, _dark_wiggle, _fade;
        float _resolution, _crest, _toon, _foam_repeat, _foam_threshold;

        struct Varyings
        {
            float4 clip : SV_Position;
            float3 rest : TEXCOORD0;
            float3 world : TEXCOORD1;
        };

        Varyings Vertex(float4 position : POSITION)
        {
            Varyings result;
            result.rest = mul(unity_ObjectToWorld, float4(position.xyz, 1.0)).xyz;
            float4 moved = SpumePlay(_displacement, sampler_trilinear_repeat, SpumeUv(result.rest.xz, _area), SpumeFrames(_Time.y, _book), 0.0);
            result.world = result.rest + (_displacement_low + _displacement_span * moved).xyz;
            result.clip = mul(UNITY_MATRIX_VP, float4(result.world, 1.0));
            return result;
        }

        float3 Sky(float3 towards, float lod)
        {
            float2 uv = float2(atan2(-towards.z, towards.x) / 6.2831853, asin(saturate(abs(towards.y))) / 3.1415927);
            return _sky.SampleLevel(sampler_trilinear_repeat, min(uv + 0.5, float2(1.0, 0.95)), lod).rgb;
        }

        float4 Fragment(Varyings from) : SV_Target
        {
            float2 uv = SpumeUv(from.rest.xz, _area);
            float lod = SpumeLod(uv, _resolution);
            float4 surface = _surface_low + _surface_span * SpumePlay(_surface, sampler_trilinear_repeat, uv, SpumeFrames(_Time.y, _book), lod);
            float3 normal = normalize(float3(-surface.x, 1.0, -surface.y));
            float3 eye = normalize(_WorldSpaceCameraPos - from.world);
            float3 ambient = Sky(float3(0.0, 1.0, 0.0), 6.0);
            float3 light = ambient + _sunlight.rgb * saturate(dot(normal, _sun.xyz)) / 3.1415927;
            if (_toon > 0.5)
            {
                float2 dark = from.world.xz + SpumeWiggle(_distortion, sampler_trilinear_repeat, from.world.xz, _dark_wiggle, _Time.y);
                float2 bright = from.world.xz + SpumeWiggle(_distortion, sampler_trilinear_repeat, from.world.xz, _wiggle, _Time.y);
                float2 layers = SpumeToon(_foam, sampler_trilinear_repeat, dark / _foam_repeat, bright / _foam_repeat, surface.z, _foam_threshold);
                layers *= 1.0 - smoothstep(_fade.x, _fade.y, distance(_WorldSpaceCameraPos.xz, from.world.xz));
                float3 level = ambient + _sunlight.rgb * saturate(_sun.y) / 3.1415927;
                return float4(lerp(lerp(_water_color.rgb, _dark_foam_color.rgb, layers.x), _foam_color.rgb, layers.y) * light / level, 1.0);
            }
            float2 flow = _flow.xy + _flow_map.Sample(sampler_trilinear_repeat, uv).xy;
            float2 foam = SpumeLace(_foam, sampler_trilinear_repeat, from.rest.xz / _foam_repeat, surface.z, flow / _foam_repeat, _Time.y, _flow.z);
            float crest = saturate(0.25 + (from.world.y - from.rest.y) / _crest);
            float3 body = light * SpumeBody(_water_color.rgb, _glow_color.rgb, _foam_scattering_color.rgb, crest, foam.y);
            // Schlick's Fresnel term, and the sun in Gaussian slopes that widen as the mips smooth the waves.
            float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(normal, eye), 0.12, 1.0), 5.0);
            float variance = 0.004 + 0.006 * lod;
            float aligned = max(dot(normal, normalize(eye + _sun.xyz)), 0.01);
            float glitter = exp((1.0 - 1.0 / (aligned * aligned)) / variance) / (12.566 * variance * max(dot(normal, eye), 0.1));
            float3 water = lerp(body, Sky(reflect(-eye, normal), 2.0) + _sunlight.rgb * glitter, fresnel);
            return float4(lerp(water, _foam_color.rgb * light, foam.x), 1.0);
        }

        float4 Depth(Varyings from) : SV_Target
        {
            return from.clip.z;
        }

        float4 Normal(Varyings from) : SV_Target
        {
            return float4(0.0, 1.0, 0.0, 0.0);
        }
        ENDHLSL

        Pass
        {
            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            ENDHLSL
        }
        // With depth priming, URP draws only what one of these has already put in the depth buffer.
        Pass
        {
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Depth
            ENDHLSL
        }
        Pass
        {
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Normal
            ENDHLSL
        }
    }
}
