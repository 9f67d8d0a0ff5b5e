extends SceneTree
## The base of each script that godot.js runs: it plays, notes what it finds, and judges nothing.
##
## Its argument is a JSON file of settings. What it noted is written over that file.

const Water := preload("res://addons/spume/spume_water.gd")
const Body := preload("res://addons/spume/spume_body.gd")
const Float := preload("res://addons/spume/spume_float.gd")

var settings: Dictionary
var found := {}


func _initialize() -> void:
	var path := OS.get_cmdline_user_args()[0]
	settings = JSON.parse_string(FileAccess.get_file_as_string(path))
	await process_frame
	await play()
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(found, "", false, true))
	quit()


func play() -> void:
	await process_frame


## A water that stands still at time 0, and plays the export in a folder of the project.
func add_water(folder: String, parent: Node = root) -> Water:
	var water := Water.new()
	water.file = "res://%s/spume.json" % folder
	water.is_playing = false
	parent.add_child(water)
	return water


func add_camera(at: Vector3, target: Vector3, parent: Node = root) -> Camera3D:
	var camera := Camera3D.new()
	parent.add_child(camera)
	camera.look_at_from_position(at, target)
	return camera


## A box of one colour, which no light changes.
func add_box(at: Vector3, size: Vector3, color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	if color.a < 1.0:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	var box := BoxMesh.new()
	box.size = size
	box.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = box
	instance.position = at
	root.add_child(instance)
	return instance


func frames(count: int) -> void:
	for _frame in count:
		await process_frame


## What a viewport shows once the next frame is drawn.
func picture(viewport: Viewport = root) -> Image:
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	await process_frame
	return image


## Saves that in the project, as NAME.png.
func save_picture(name: String, viewport: Viewport = root) -> void:
	var image := await picture(viewport)
	image.save_png("res://%s.png" % name)


## The bytes of textures and buffers, once Godot has got round to freeing what it was told to.
func gpu_bytes() -> int:
	await frames(4)
	var device := RenderingServer.get_rendering_device()
	var textures := device.get_memory_usage(RenderingDevice.MEMORY_TEXTURES)
	return textures + device.get_memory_usage(RenderingDevice.MEMORY_BUFFERS)


static func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


static func points_of(pairs: Array) -> PackedVector2Array:
	return pairs.map(func(pair: Array) -> Vector2: return Vector2(pair[0], pair[1]))
