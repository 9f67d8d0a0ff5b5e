@tool
extends RefCounted
## The GLSL of composite.gd. It is kept as text, since a .glsl file would have to be imported.

const COMMON := """
layout(push_constant, std430) uniform Settings {
	// Godot's depth = depth_offset + depth_scale * the plan's.
	float depth_offset;
	float depth_scale;
	// The plan's depth for a pixel where the scene drew nothing.
	float empty_depth;
	// Godot's light = light_scale * the plan's, and the same for the picture that is put back.
	float light_scale;
	float picture_scale;
	float is_picture_srgb;
	float sample_count;
	float draws_scene_pixels;
};

const float HALF_MAX = 65000.0;
"""

## Of a pixel's samples the plan is given the farthest. So it shades the water wherever any sample
## can show it, and the depth test of PUT_BACK then keeps the smooth edges of the scene.
const TAKE_SCENE := """
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform SAMPLER color_samples;
layout(binding = 1) uniform SAMPLER depth_samples;
layout(binding = 2, rgba16f) uniform writeonly image2D scene_color;
layout(binding = 3, r32f) uniform writeonly image2D scene_depth;

void main() {
	ivec2 at = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(at, imageSize(scene_depth)))) {
		return;
	}
	int farthest = 0;
	float depth = texelFetch(depth_samples, at, 0).x;
	for (int index = 1; index < int(sample_count); index++) {
		float other = texelFetch(depth_samples, at, index).x;
		farthest = other < depth ? index : farthest;
		depth = min(depth, other);
	}
	vec3 light = texelFetch(color_samples, at, farthest).rgb / light_scale;
	imageStore(scene_color, at, vec4(clamp(light, 0.0, HALF_MAX), 1.0));
	depth = depth > 0.0 ? (depth - depth_offset) / depth_scale : empty_depth;
	imageStore(scene_depth, at, vec4(depth));
}
"""

const FULL_SCREEN := """
void main() {
	vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
	gl_Position = vec4(4.0 * corner - 1.0, 0.0, 1.0);
}
"""

## It is drawn twice. The graph's own pixels replace the samples that they are in front of. To the
## scene's pixels it adds only what the graph changed, such as spray and glare.
const PUT_BACK := """
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform sampler2D picture_depth;
layout(binding = 2) uniform sampler2D scene_color;
layout(binding = 3) uniform sampler2D scene_depth;
layout(location = 0) out vec4 color;

// The plan turns the scene's depth into metres and back, which rounds it by less than this share.
const float DEPTH_ROUNDING = 1e-5;

// IEC 61966-2-1.
vec3 from_srgb(vec3 encoded) {
	vec3 curved = pow((encoded + 0.055) / 1.055, vec3(2.4));
	return mix(curved, encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

void main() {
	ivec2 at = ivec2(gl_FragCoord.xy);
	float depth = texelFetch(picture_depth, at, 0).x;
	float behind = texelFetch(scene_depth, at, 0).x;
	bool is_scene = abs(depth - behind) < DEPTH_ROUNDING * behind;
	if (is_scene != (draws_scene_pixels != 0.0)) {
		discard;
	}
	vec3 light = texelFetch(picture, at, 0).rgb;
	light = min(picture_scale * (is_picture_srgb != 0.0 ? from_srgb(light) : light), HALF_MAX);
	vec3 before = light_scale * texelFetch(scene_color, at, 0).rgb;
	color = is_scene ? vec4(light - before, 0.0) : vec4(light, 1.0);
	gl_FragDepth = clamp(depth_offset + depth_scale * depth, 0.0, 1.0);
}
"""
