// The graph's own sky.
shader_type sky;

#include "spume_water.gdshaderinc"
#include "spume_screen.gdshaderinc"

void sky() {
	COLOR = for_screen(spume_sky(EYEDIR));
}
