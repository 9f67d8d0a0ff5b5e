// Draws a baked picture on the rings that SpumeOcean makes. It brings the graph's own sun and sky, so it is unlit.
Shader "Spume/SPUME_BAKE"
{
    Properties
    {
        [ToggleUI] is_tone_mapped ("Show Spume's tone curve", Float) = 1
        // SPUME_PROPERTIES
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Cull Off

        HLSLINCLUDE
        #pragma target 3.5
        #include "UnityCG.cginc"
        #include "spume_water.hlsl"

        #define READS_SCENE_DEPTH SPUME_IS_TOON

        float ring_quads;
        float is_tone_mapped;
        #if READS_SCENE_DEPTH
        Texture2D _CameraDepthTexture;
        SamplerState sampler_point_clamp;
        #endif

        struct Varyings
        {
            float4 clip : SV_Position;
            float2 rest : TEXCOORD0;
            float3 position : TEXCOORD1;
            float4 screen : TEXCOORD2;
        };

        Varyings Vertex(float4 vertex : POSITION)
        {
            Varyings result;
            float3 at_rest = spume_rest(vertex.xyz, ring_quads, _ProjectionParams.z);
            result.rest = at_rest.xy;
            result.position = spume_position(at_rest);
            // Unity's Z is Spume's reversed.
            result.clip = UnityObjectToClipPos(result.position * float3(1.0, 1.0, -1.0));
            result.screen = ComputeScreenPos(result.clip);
            return result;
        }

        float4 Fragment(Varyings from) : SV_Target
        {
            float depth = 1e9;
            #if READS_SCENE_DEPTH
            float behind = LinearEyeDepth(_CameraDepthTexture.SampleLevel(sampler_point_clamp, from.screen.xy / from.screen.w, 0.0).x);
            float3 path = (from.position - spume_eye) * (behind / from.screen.w - 1.0);
            // A level view through a crest descends hardly at all, and yet has much water in its way.
            depth = max(-path.y, 0.25 * length(path));
            #endif
            float4 color = spume_color(from.rest, from.position, ddx(from.rest), ddy(from.rest), depth);
            clip(color.a - 0.5);
            return float4(is_tone_mapped > 0.5 ? spume_display(color.rgb) : color.rgb, 1.0);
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
