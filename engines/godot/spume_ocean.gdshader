// Plays a Spume bake. spume_ocean.gd sets the uniforms from bake.json. Colours are linear.
shader_type spatial;
render_mode world_vertex_coords;

uniform sampler2DArray displacement : filter_linear, repeat_enable;
uniform sampler2DArray surface : filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2D foam_texture : filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2D distortion_texture : filter_linear_mipmap, repeat_enable;
// In m/s, over the same area as the waves.
uniform sampler2D flow_map : hint_default_black, filter_linear, repeat_enable;
uniform vec4 displacement_low;
uniform vec4 displacement_high;
uniform vec4 surface_low;
uniform vec4 surface_high;
uniform vec4 area;
uniform float frames;
uniform float seconds;
uniform float time;
uniform float crest_height;
uniform float foam_repeat;
uniform vec4 water_color;
uniform bool is_toon;

uniform vec2 flow;
uniform float flow_period;
uniform vec4 foam_color;
uniform float foam_roughness;
uniform vec4 foam_scattering_color;
uniform float foam_scattering;
uniform vec4 glow_color;
uniform float glow;

uniform vec4 light_foam_color;
uniform vec4 dark_foam_color;
uniform float foam_threshold;
uniform float fade_start;
uniform float fade_end;
uniform float distortion_strength;
uniform float distortion_scale;
uniform vec2 distortion_speed;
uniform float separate_distortion;
uniform float dark_distortion_strength;
uniform float dark_distortion_scale;
uniform vec2 dark_distortion_speed;

varying vec2 rest;
varying vec3 moved;

vec2 uv_of(vec2 place) {
	return (place - area.xy) / area.zw + 0.5;
}

// The frame, the next, and how far time has gone between them.
vec3 frames_now() {
	float between = fract(time / seconds) * frames;
	float frame = min(floor(between), frames - 1.0);
	return vec3(frame, frame + 1.0 < frames ? frame + 1.0 : 0.0, between - frame);
}

// Foam's opacity and the bubbles under it. Three copies travel a third of a cycle apart.
vec2 lace(vec2 place, float coverage, vec2 current) {
	float moving = min(length(current) / 0.15, 1.0);
	vec4 layers = (1.0 - moving) * texture(foam_texture, place / foam_repeat);
	for (int phase = 0; phase < 3; phase++) {
		float turn = fract(time / flow_period + float(phase) / 3.0);
		vec2 carried = (place - current * flow_period * (turn - 0.5)) / foam_repeat + 0.37 * float(phase);
		layers += moving * (1.0 - cos(TAU * turn)) / 3.0 * texture(foam_texture, carried);
	}
	vec3 weights = max(1.0 - abs(3.0 * coverage - vec3(3.0, 2.0, 1.0)), vec3(0.0));
	return vec2(min(dot(weights, layers.rgb), 1.0), min(1.5 * coverage, 1.0) * layers.a);
}

vec2 wiggle(vec2 place, float strength, float scale, vec2 speed) {
	return strength * (2.0 * texture(distortion_texture, (place - speed * time) / scale).rg - 1.0);
}

// How much the dark and the light foam hide, before they are cut to an edge.
vec2 toon_layers(vec2 place, float foam) {
	vec2 push = wiggle(place, distortion_strength, distortion_scale, distortion_speed);
	vec2 dark_push = mix(push, wiggle(place, dark_distortion_strength, dark_distortion_scale, dark_distortion_speed), separate_distortion);
	float bright = texture(foam_texture, (place + push) / foam_repeat).r;
	float dark = texture(foam_texture, (place + dark_push) / foam_repeat + 0.5).r;
	float grown = foam * mix(1.0, 0.45 + 1.7 * bright, 1.0 - foam * foam);
	return max(vec2(dark, bright) - 0.5, grown - foam_threshold * vec2(0.6, 1.0));
}

void vertex() {
	vec3 now = frames_now();
	vec2 uv = uv_of(VERTEX.xz);
	vec4 blended = mix(textureLod(displacement, vec3(uv, now.x), 0.0), textureLod(displacement, vec3(uv, now.y), 0.0), now.z);
	rest = VERTEX.xz;
	moved = mix(displacement_low, displacement_high, blended).xyz;
	VERTEX += moved;
}

void fragment() {
	vec3 now = frames_now();
	vec2 uv = uv_of(rest);
	vec4 state = mix(surface_low, surface_high, mix(texture(surface, vec3(uv, now.x)), texture(surface, vec3(uv, now.y)), now.z));
	float coverage = clamp(state.z, 0.0, 1.0);
	NORMAL = normalize((VIEW_MATRIX * vec4(-state.x, 1.0, -state.y, 0.0)).xyz);
	if (is_toon) {
		vec2 layers = toon_layers(rest + moved.xz, coverage);
		layers = clamp(0.5 + layers / max(fwidth(layers), vec2(1e-5)), 0.0, 1.0);
		layers *= 1.0 - smoothstep(fade_start, fade_end, distance(INV_VIEW_MATRIX[3].xz, rest + moved.xz));
		ALBEDO = mix(mix(water_color.rgb, dark_foam_color.rgb, layers.x), light_foam_color.rgb, layers.y);
		ROUGHNESS = 1.0;
		SPECULAR = 0.0;
	} else {
		vec2 foam = lace(rest, coverage, flow + texture(flow_map, uv).xy);
		float crest = clamp(0.25 + moved.y / crest_height, 0.0, 1.0);
		vec3 body = water_color.rgb + 0.3 * glow * glow_color.rgb * crest * crest + foam_scattering * foam_scattering_color.rgb * foam.y;
		ALBEDO = mix(body, foam_color.rgb, foam.x);
		ROUGHNESS = mix(0.14, foam_roughness, foam.x);
		// Water reflects 2%.
		SPECULAR = 0.35;
	}
}
