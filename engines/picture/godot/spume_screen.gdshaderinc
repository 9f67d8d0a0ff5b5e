// Turns Spume's light into what Godot takes. Include spume_water.gdshaderinc first.

// Off, the light is left for the scene's own exposure and tone mapping.
uniform bool is_tone_mapped = true;

vec3 for_screen(vec3 light) {
	vec3 color = is_tone_mapped ? spume_display(light) : light;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// That renderer takes sRGB (IEC 61966-2-1).
	return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
#else
	return color;
#endif
}
