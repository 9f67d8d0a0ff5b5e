extends "scenario.gd"
## Puts a post, glass, a sun and the user's own effects round the water, and notes what pixels show.

## Where each pixel of interest is looked for.
const PLACES: Dictionary[String, Vector3] = {
	"post_above": Vector3(0.0, 1.0, 0.5),
	"post_below": Vector3(0.0, -1.0, 0.5),
	"open_water": Vector3(-1.8, 0.0, 2.5),
	"glass_above": Vector3(3.0, 0.8, 0.0),
	"glass_below": Vector3(3.0, -0.8, 0.0),
	"sky": Vector3(-300.0, 200.0, -1000.0),
	"far_water": Vector3(-100.0, 0.0, -200.0),
	"glitter": Vector3(-4.0, 0.0, 0.0),
}
const SCREEN_SHADER := """
shader_type spatial;
render_mode unshaded;
uniform sampler2D screen : hint_screen_texture, filter_nearest;

void fragment() {
	ALBEDO = texture(screen, SCREEN_UV).rgb;
}
"""


class CountingEffect:
	extends CompositorEffect

	var calls := 0

	func _render_callback(_stage: int, _render: RenderData) -> void:
		calls += 1


var _camera: Camera3D


func play() -> void:
	RenderingServer.set_default_clear_color(Color.MAGENTA)
	_camera = add_camera(Vector3(0.0, 3.0, 8.0), Vector3.ZERO)
	_camera.far = 100.0
	var post := add_box(Vector3.ZERO, Vector3(1.0, 4.0, 1.0), Color.WHITE)
	add_box(Vector3(3.0, 0.0, 0.0), Vector3(1.5, 3.0, 0.01), Color(1.0, 0.0, 0.0, 0.8))
	var water := add_water("pond")
	water.set_parameter("water.contact_foam", 0.0)
	await _note("plain")
	root.msaa_3d = Viewport.MSAA_4X
	await _note("msaa")
	root.msaa_3d = Viewport.MSAA_DISABLED
	root.scaling_3d_scale = 0.75
	await _note("scaled")
	root.scaling_3d_scale = 1.0
	if settings.get("is_brief", false):
		return

	root.use_taa = true
	await _note("taa")
	root.use_taa = false
	water.draws_sky = false
	await _note("own_sky")
	water.draws_sky = true
	water.set_parameter("water.contact_foam", 2.0)
	found.contact = await _color_at(Vector3(0.6, 0.0, 0.55))
	water.set_parameter("water.contact_foam", 0.0)
	found.no_contact = await _color_at(Vector3(0.6, 0.0, 0.55))
	await _read_screen()
	await _light()
	await _add_effects(water)
	var higher := add_water("pond")
	higher.position.y = 1.5
	await _note("two_waters")
	water.position.y = 1.5
	higher.position.y = 0.0
	await _note("two_waters_swapped")
	water.position.y = 0.0
	higher.free()
	await _note("one_left")
	water.hide()
	await _note("hidden")
	water.show()
	await _scatter(post.mesh.surface_get_material(0))
	# One pixel to the right and one up, which is how anti-aliasing jitters a camera.
	water.set_parameter("swell", 0.5)
	await save_picture("centred")
	var height := 2.0 * _camera.near * tan(deg_to_rad(0.5 * _camera.fov))
	_camera.set_frustum(height, Vector2.ONE * height / root.size.y, _camera.near, _camera.far)
	await save_picture("jittered")
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	await frames(5)


## Godot renders in another way from the first subsurface scattering on, so this comes late.
func _scatter(skin: StandardMaterial3D) -> void:
	skin.shading_mode = BaseMaterial3D.SHADING_MODE_PER_PIXEL
	skin.albedo_color = Color.BLACK
	skin.subsurf_scatter_enabled = true
	skin.emission_enabled = true
	skin.emission = Color.WHITE
	root.msaa_3d = Viewport.MSAA_4X
	await _note("subsurface")
	root.msaa_3d = Viewport.MSAA_DISABLED


func _read_screen() -> void:
	var lens := add_box(PLACES.open_water.lerp(_camera.position, 0.5), Vector3.ONE * 0.5, Color.RED)
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = SCREEN_SHADER
	lens.material_override = material
	root.msaa_3d = Viewport.MSAA_4X
	found.through_lens = await _color_at(PLACES.open_water)
	root.msaa_3d = Viewport.MSAA_DISABLED
	lens.free()


func _light() -> void:
	var wall := add_box(Vector3(-5.0, 2.0, -6.0), Vector3(4.0, 3.0, 0.1), Color.RED)
	found.mirrored = await _color_at(Vector3(-5.0, -2.0, -6.0))
	wall.free()
	found.unmirrored = await _color_at(Vector3(-5.0, -2.0, -6.0))

	# The sun is put where level water mirrors it towards the camera.
	var sun := DirectionalLight3D.new()
	sun.light_color = Color.RED
	root.add_child(sun)
	sun.look_at((_camera.position - PLACES.glitter) * Vector3(1.0, -1.0, 1.0))
	await _note("sun")
	sun.light_energy = 0.0
	await _note("dark_sun")
	sun.free()
	_camera.attributes = CameraAttributesPractical.new()
	_camera.attributes.exposure_multiplier = 0.5
	await _note("half_exposure")
	_camera.attributes = null


func _add_effects(water: Water) -> void:
	var environment := WorldEnvironment.new()
	root.add_child(environment)
	for owner: Node in [environment, _camera]:
		var effect := CountingEffect.new()
		var compositor := Compositor.new()
		compositor.compositor_effects = [effect]
		owner.set("compositor", compositor)
		var name := owner.get_class()
		await _note(name)
		found[name].calls = effect.calls
		found[name].effects = compositor.compositor_effects.size()
		root.remove_child(water)
		await _note(name + "_alone")
		found[name + "_alone"].calls = effect.calls
		root.add_child(water)


func _note(name: String) -> void:
	var image := await picture()
	found[name] = {}
	for place in PLACES:
		found[name][place] = _pixel(image, PLACES[place])


func _color_at(place: Vector3) -> Array[float]:
	return _pixel(await picture(), place)


## In linear light.
func _pixel(image: Image, place: Vector3) -> Array[float]:
	var color := image.get_pixelv(_camera.unproject_position(place)).srgb_to_linear()
	return [color.r, color.g, color.b]
