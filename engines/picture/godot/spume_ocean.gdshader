// Draws a baked picture on the rings that spume_ocean.gd makes. It brings the graph's own sun and sky, so it is unshaded.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_always;

#include "spume_water.gdshaderinc"
#include "spume_screen.gdshaderinc"

#define READS_SCENE_DEPTH SPUME_IS_TOON

uniform float ring_quads;
uniform float far_plane = 4000.0;

varying vec2 rest;
varying vec3 position;

#if READS_SCENE_DEPTH
uniform sampler2D scene_depth : hint_depth_texture, filter_nearest;
#endif

void vertex() {
	vec3 at_rest = spume_rest(VERTEX, ring_quads, far_plane);
	rest = at_rest.xy;
	position = spume_position(at_rest);
	VERTEX = position;
}

void fragment() {
	float depth = 1e9;
#if READS_SCENE_DEPTH
	float stored = textureLod(scene_depth, SCREEN_UV, 0.0).x;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	stored = 2.0 * stored - 1.0;
#endif
	vec4 behind = INV_PROJECTION_MATRIX * vec4(2.0 * SCREEN_UV - 1.0, stored, 1.0);
	vec3 path = mat3(INV_VIEW_MATRIX) * (behind.xyz / behind.w - VERTEX);
	// A level view through a crest descends hardly at all, and yet has much water in its way.
	depth = max(-path.y, 0.25 * length(path));
#endif
	vec4 color = spume_color(rest, position, dFdx(rest), dFdy(rest), depth);
	if (color.a == 0.0) {
		discard;
	}
	ALBEDO = for_screen(color.rgb);
}
