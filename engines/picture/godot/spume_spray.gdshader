// Throws spray from where the bake's emission map says that it is born, near the camera.
shader_type particles;

#include "spume_water.gdshaderinc"

// In metres.
const float REACH = 70.0;
const vec2 SIZES = vec2(0.8, 3.2);
// A particle tries this many places, and is not born if none of them takes it.
const int TRIES = 12;
const float GRAVITY = 5.0;
// In 1/s.
const float DRAG = 1.2;

// The root of the births at which a place takes every particle that tries it.
uniform float busiest = 1.0;
uniform vec2 wind;

// From 0 to 1 (O'Neill 2014).
float chance(inout uint state) {
	state = state * 747796405u + 2891336453u;
	uint bits = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
	return float((bits ^ (bits >> 22u)) >> 8u) / 16777216.0;
}

void start() {
	uint state = NUMBER * 9781u + RANDOM_SEED;
	ACTIVE = false;
	for (int attempt = 0; attempt < TRIES; attempt++) {
		float across = chance(state);
		vec2 place = spume_eye.xz + REACH * (2.0 * vec2(across, chance(state)) - 1.0);
		vec2 emission = spume_emission(place);
		if (emission.x * emission.x > busiest * busiest * chance(state)) {
			ACTIVE = true;
			TRANSFORM = mat4(1.0);
			TRANSFORM[3].xyz = spume_position(vec3(place, 0.0));
			VELOCITY = vec3(0.0, emission.y * (0.5 + chance(state)), 0.0);
			CUSTOM = vec4(TAU * chance(state), 0.0, 0.0, 1.0);
			break;
		}
	}
}

// A billboard's material reads its angle from CUSTOM.x, and how far it is through the flipbook from CUSTOM.z.
void process() {
	CUSTOM.z = min(CUSTOM.z + DELTA / LIFETIME, 0.999);
	VELOCITY += DELTA * (DRAG * (vec3(wind.x, 0.0, wind.y) - VELOCITY) - vec3(0.0, GRAVITY, 0.0));
	float size = mix(SIZES.x, SIZES.y, CUSTOM.z);
	TRANSFORM[0].xyz = vec3(size, 0.0, 0.0);
	TRANSFORM[1].xyz = vec3(0.0, size, 0.0);
	TRANSFORM[2].xyz = vec3(0.0, 0.0, size);
}
