@tool
extends Node3D
## Plays the bake in this script's folder. The shader and [method height_at] share [member time].

# An imported array of textures starts with this word and this many bytes, of which the third four
# count its layers.
const LAYERS_MAGIC := "GSTL"
const LAYERS_HEADER := 36

## Tiles along each side.
@export_range(1, 31, 2) var tiles := 9
## Adds the graph's sky, sun and camera. Turn it off inside a scene that has its own.
@export var with_surroundings := true

## In seconds. Set it to keep players in step.
var time := 0.0

var _folder: String = get_script().resource_path.get_base_dir()
var _material := ShaderMaterial.new()
var _waves: Dictionary
var _frames: Array[Image] = []
var _sea_level := 0.0


func _ready() -> void:
	var bake: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string(_folder.path_join("bake.json"))
	)
	var all_waves: Array = bake["items"].filter(
		func(item: Dictionary) -> bool: return item["kind"] == "waves"
	)
	if all_waves.is_empty():
		push_warning("This bake has no waves.")
		return
	_waves = all_waves[0]
	_sea_level = bake["sea_level"]
	_material.shader = load(_folder.path_join("spume_ocean.gdshader"))
	_set_waves()
	_set_look(bake["material"])
	_add_tiles()
	if with_surroundings:
		_add_surroundings(bake)


func _process(delta: float) -> void:
	time += delta
	_material.set_shader_parameter("time", time)


## The height of the water in the world, above or below a point.
func height_at(point: Vector3) -> float:
	var place := Vector2(point.x, point.z)
	var moved := Vector3.ZERO
	# Waves move water sideways, so this looks for the water that has come to the point.
	for _step in 6:
		moved = displacement_at(place - Vector2(moved.x, moved.z))
	return global_position.y + _sea_level + moved.y


## How far the water that rests at a place has moved.
func displacement_at(place: Vector2) -> Vector3:
	if _frames.is_empty():
		_frames = _images(_waves["maps"][0]["files"])
	var count := int(_waves["frames"])
	var side := int(_waves["resolution"])
	var between := fposmod(time / _waves["seconds"], 1.0) * count
	var texel := (
		((place - _pair("center")) / _pair("size") + Vector2(0.5, 0.5)) * side - Vector2(0.5, 0.5)
	)
	var at := Vector3(texel.x, texel.y, between)
	var sum := Color(0, 0, 0, 0)
	for corner in 8:
		var node := at.floor() + Vector3(corner & 1, (corner >> 1) & 1, corner >> 2)
		var weights := Vector3.ONE - (at - node).abs()
		var frame := int(node.z) % count
		sum += (
			_frames[frame].get_pixel(posmod(int(node.x), side), posmod(int(node.y), side))
			* (weights.x * weights.y * weights.z)
		)
	var value := _end(0, 0) + (_end(0, 1) - _end(0, 0)) * Vector4(sum.r, sum.g, sum.b, sum.a)
	return Vector3(value.x, value.y, value.z)


func _pair(key: String) -> Vector2:
	return Vector2(_waves[key][0], _waves[key][1])


# What black (0) or white (1) stands for in a map.
func _end(map: int, end: int) -> Vector4:
	var entry: Dictionary = _waves["maps"][map]
	if entry["format"] != "png":
		return Vector4.ONE * end
	return _vector(entry["ranges"].map(func(pair: Array) -> float: return pair[end]))


func _vector(numbers: Array) -> Variant:
	match numbers.size():
		2:
			return Vector2(numbers[0], numbers[1])
		3:
			return Vector3(numbers[0], numbers[1], numbers[2])
		4:
			return Vector4(numbers[0], numbers[1], numbers[2], numbers[3])
	return numbers[0]


func _layers(files: Array) -> TextureLayered:
	if files.size() == 1:
		return load(_folder.path_join(files[0]))
	var joined := Texture2DArray.new()
	joined.create_from_images(_images(files))
	return joined


# The Compatibility renderer gives layers back as 8 bits from 0 to 1, so they are read from the
# files that Godot imported.
func _images(files: Array) -> Array[Image]:
	var images: Array[Image] = []
	for file: String in files:
		var stored := FileAccess.open(load(_folder.path_join(file)).load_path, FileAccess.READ)
		var header := stored.get_buffer(LAYERS_HEADER)
		assert(header.slice(0, 4).get_string_from_ascii() == LAYERS_MAGIC)
		var count := header.decode_u32(8)
		var each := int((stored.get_length() - LAYERS_HEADER) / float(count))
		for _layer in count:
			# Its encoding, width, height, count of mips and format, and then its pixels, which
			# the bake has left uncompressed.
			var layer := stored.get_buffer(each)
			var size := Vector2i(layer.decode_u16(4), layer.decode_u16(6))
			var has_mips := layer.decode_u32(8) > 0
			var format := layer.decode_u32(12) as Image.Format
			images.append(Image.create_from_data(size.x, size.y, has_mips, format, layer.slice(16)))
	return images


func _set_waves() -> void:
	var parameters := {
		"displacement": _layers(_waves["maps"][0]["files"]),
		"displacement_low": _end(0, 0),
		"displacement_high": _end(0, 1),
		"surface": _layers(_waves["maps"][1]["files"]),
		"surface_low": _end(1, 0),
		"surface_high": _end(1, 1),
		"area": _vector(_waves["center"] + _waves["size"]),
		"frames": _waves["frames"],
		"seconds": _waves["seconds"],
		"crest_height": maxf(_waves["maps"][0]["ranges"][1][1], 0.01),
	}
	for key: String in parameters:
		_material.set_shader_parameter(key, parameters[key])


func _set_look(look: Dictionary) -> void:
	_material.set_shader_parameter("is_toon", look["style"] == "toon")
	for key: String in look["values"]:
		_material.set_shader_parameter(key, _vector(look["values"][key]))
	for key: String in look["textures"]:
		_material.set_shader_parameter(
			key + "_texture", load(_folder.path_join(look["textures"][key]))
		)


func _add_tiles() -> void:
	var plane := PlaneMesh.new()
	plane.size = _pair("size")
	plane.subdivide_width = 127
	plane.subdivide_depth = 127
	plane.material = _material
	for row in tiles:
		for column in tiles:
			var place := (
				_pair("center")
				+ (Vector2(column, row) - Vector2.ONE * (tiles - 1) / 2.0) * plane.size
			)
			var tile := MeshInstance3D.new()
			tile.mesh = plane
			tile.position = Vector3(place.x, _sea_level, place.y)
			tile.extra_cull_margin = 3.0 * maxf(_waves["maps"][0]["ranges"][1][1], 0.0)
			tile.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
			add_child(tile)


func _add_surroundings(bake: Dictionary) -> void:
	var values: Dictionary = bake["material"]["values"]
	var panorama := PanoramaSkyMaterial.new()
	panorama.panorama = load(_folder.path_join(bake["material"]["textures"]["sky"]))
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_SKY
	world.environment.sky = Sky.new()
	world.environment.sky.sky_material = panorama
	# Godot's panorama has +Z in the middle, and ours has +X.
	world.environment.sky_rotation = Vector3(0, PI / 2, 0)
	add_child(world)

	var sun := DirectionalLight3D.new()
	add_child(sun)
	var towards := Vector3(values["sun_x"][0], values["sun_y"][0], values["sun_z"][0])
	sun.look_at_from_position(
		Vector3.ZERO, -towards, Vector3.UP if towards.y < 0.99 else Vector3.FORWARD
	)
	var light := Color(values["sun_red"][0], values["sun_green"][0], values["sun_blue"][0])
	sun.light_color = Color(light / maxf(light.v, 1e-6), 1.0).linear_to_srgb()
	sun.light_energy = light.v / PI

	var camera := Camera3D.new()
	add_child(camera)
	camera.fov = bake["camera"]["fov"]
	camera.look_at_from_position(
		_vector(bake["camera"]["position"]), _vector(bake["camera"]["target"])
	)
