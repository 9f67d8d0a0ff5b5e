// What spume.shader uses of Unity's file of this name, from the manual. A test defines CLIP_FROM_OBJECT, whose depth is not reversed.
static const float4 _ProjectionParams = float4(1.0, 0.2, 50000.0, 1.0 / 50000.0);

float4 UnityObjectToClipPos(float3 position) {
    return mul(CLIP_FROM_OBJECT, float4(position, 1.0));
}

float4 ComputeScreenPos(float4 clip) {
    return float4(0.5 * (clip.xy + clip.w), clip.zw);
}

float LinearEyeDepth(float stored) {
    return 1.0 / lerp(1.0 / _ProjectionParams.y, _ProjectionParams.w, stored);
}
