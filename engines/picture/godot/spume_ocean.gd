@tool
extends Node3D
## Plays the baked picture in this script's folder. The shader and [method height_at] share [member
## time].

const Heights := preload("spume_heights.gd")
# The mesh follows the camera in its shader, so its bounds reach this far, in metres. A bed that
# is code may be this high.
const BOUNDS := Vector2(1e6, 1000.0)
const SPRAY_COUNT := 3000
const SPRAY_SECONDS := 1.4
# The frames along each side of the spray's flipbook.
const SPRAY_GRID := 4
# A place takes every particle that tries it from this many times the emission map's mean on.
const BUSIEST_IN_MEANS := 12.0

## Adds the graph's sky, sun and camera, and shows its tone curve. Turn it off inside a scene that
## has its own.
@export var with_surroundings := true
## Draws the graph's land. Turn it off if the scene has its own terrain.
@export var with_land := true
@export var with_spray := true
## The water is lit from where this shines, in place of the graph's sun.
@export var sun: DirectionalLight3D
## A patch that was baked round a vessel goes along with this.
@export var vessel: Node3D
## The water's. Its [code]graph_[/code] parameters are the graph's chosen ones.
@export var material: ShaderMaterial
@export var is_playing := true

## In seconds. Set it to keep players in step.
var time := 0.0

var _folder: String = get_script().resource_path.get_base_dir()
var _bake: Dictionary
var _picture: Dictionary
var _heights: Heights
var _materials: Array[ShaderMaterial] = []


func _ready() -> void:
	_bake = load(_folder.path_join("bake.json")).data
	_picture = _bake["picture"]
	_heights = Heights.new(_picture["maps"], _folder)
	material = _fill(material if material else ShaderMaterial.new(), "spume_ocean.gdshader")
	material.set_shader_parameter("ring_quads", _picture["mesh"]["half"])
	var water := MeshInstance3D.new()
	water.mesh = _rings(_picture["mesh"])
	water.material_override = material
	water.custom_aabb = _bounds()
	water.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(water)
	if with_spray and not _map("spray").is_empty():
		_add_spray()
	if with_surroundings:
		_add_surroundings()
	RenderingServer.frame_pre_draw.connect(_update_shaders)


func _process(delta: float) -> void:
	if is_playing:
		time += delta


## The height of the water in the world, above or below a point.
func height_at(point: Vector3) -> float:
	var local := to_local(point)
	local.y = _bake["sea_level"] + _heights.height_at(Vector2(local.x, local.z), time, _shift())
	return to_global(local).y


## How far the water that rests at a place has moved, in this node's own space.
func displacement_at(place: Vector2) -> Vector3:
	return _heights.displacement_at(place, time, _shift())


func _shift() -> Vector2:
	if not (vessel and _picture["has_moving_patch"]):
		return Vector2.ZERO
	var local := to_local(vessel.global_position)
	return Vector2(local.x, local.z)


func _map(map_name: String) -> Dictionary:
	for map: Dictionary in _picture["maps"]:
		if map["name"] == map_name:
			return map
	return {}


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _bounds() -> AABB:
	var reach: float = maxf(BOUNDS.y, _picture["mesh"]["reach"]) + absf(_bake["sea_level"])
	var corner := Vector3(BOUNDS.x, reach, BOUNDS.x)
	return AABB(-corner, 2.0 * corner)


func _fill(empty: ShaderMaterial, shader: String) -> ShaderMaterial:
	empty.shader = load(_folder.path_join(shader))
	for map: Dictionary in _picture["maps"]:
		if map["uniform"]:
			empty.set_shader_parameter(map["uniform"], load(_folder.path_join(map["file"])))
	empty.set_shader_parameter("is_tone_mapped", with_surroundings)
	_materials.append(empty)
	return empty


# It is done just before drawing, so that the camera has been moved.
func _update_shaders() -> void:
	if not is_inside_tree():
		return
	var viewport := get_viewport()
	if Engine.is_editor_hint():
		viewport = Engine.get_singleton("EditorInterface").get_editor_viewport_3d()
	var camera := viewport.get_camera_3d()
	if camera == null:
		return
	var values := {
		"spume_time": time,
		"spume_eye": to_local(camera.global_position),
		"spume_draws_land": float(with_land),
		"spume_patch_shift": Vector3(_shift().x, 0.0, _shift().y),
		"far_plane": camera.far,
	}
	if sun:
		var light := sun.light_color.srgb_to_linear() * sun.light_energy * PI
		values["spume_sun_direction"] = (global_basis.inverse() * sun.global_basis.z).normalized()
		values["spume_sun_light"] = Vector3(light.r, light.g, light.b)
	for each in _materials:
		for key: String in values:
			each.set_shader_parameter(key, values[key])


func _rings(rings: Dictionary) -> ArrayMesh:
	var half := int(rings["half"])
	var hole := int(rings["hole"])
	var side := 2 * half + 1
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	for ring in int(rings["rings"]):
		for row in range(-half, half + 1):
			for column in range(-half, half + 1):
				var at := vertices.size()
				vertices.append(Vector3(column, ring, row))
				var is_in_hole := ring > 0 and maxf(absf(column + 0.5), absf(row + 0.5)) < hole
				if row < half and column < half and not is_in_hole:
					indices.append_array([at, at + 1, at + side + 1, at, at + side + 1, at + side])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


func _add_spray() -> void:
	var sprite := StandardMaterial3D.new()
	sprite.albedo_texture = load(_folder.path_join(_map("spray")["file"]))
	sprite.albedo_color = Color(0.85, 0.88, 0.9, 0.6)
	sprite.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	sprite.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	sprite.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	sprite.billboard_keep_scale = true
	sprite.particles_anim_h_frames = SPRAY_GRID
	sprite.particles_anim_v_frames = SPRAY_GRID
	sprite.render_priority = 1
	var births := _fill(ShaderMaterial.new(), "spume_spray.gdshader")
	var busiest := 1e-3
	for map: Dictionary in [_map("swell_emission"), _map("patch_emission")]:
		if map:
			busiest = maxf(busiest, map["mean"][0])
	births.set_shader_parameter("busiest", BUSIEST_IN_MEANS * busiest)
	births.set_shader_parameter("wind", Vector2(_picture["wind"][0], _picture["wind"][1]))
	var spray := GPUParticles3D.new()
	spray.amount = SPRAY_COUNT
	spray.lifetime = SPRAY_SECONDS
	spray.local_coords = true
	spray.visibility_aabb = _bounds()
	spray.process_material = births
	spray.draw_pass_1 = QuadMesh.new()
	spray.material_override = sprite
	add_child(spray)


func _add_surroundings() -> void:
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_SKY
	world.environment.sky = Sky.new()
	world.environment.sky.sky_material = _fill(ShaderMaterial.new(), "spume_sky.gdshader")
	# A sky whose parameters change is filtered again, and only the sun can change this one.
	if not sun:
		_materials.pop_back()
	add_child(world)

	var values: Dictionary = _bake["material"]["values"]
	var light := DirectionalLight3D.new()
	add_child(light)
	var towards := Vector3(values["sun_x"][0], values["sun_y"][0], values["sun_z"][0])
	light.basis = Basis.looking_at(-towards, Vector3.UP if towards.y < 0.99 else Vector3.FORWARD)
	var color := Color(values["sun_red"][0], values["sun_green"][0], values["sun_blue"][0])
	light.light_color = Color(color / maxf(color.v, 1e-6), 1.0).linear_to_srgb()
	light.light_energy = color.v / PI

	var camera := Camera3D.new()
	add_child(camera)
	camera.fov = _bake["camera"]["fov"]
	camera.near = 0.2
	camera.far = 50000.0
	camera.position = _vector(_bake["camera"]["position"])
	var ahead := (_vector(_bake["camera"]["target"]) - camera.position).normalized()
	camera.basis = Basis.looking_at(ahead, Vector3.UP if absf(ahead.y) < 0.999 else Vector3.FORWARD)
