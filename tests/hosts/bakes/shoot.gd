extends SceneTree
## Takes the pictures that job.json lists, each of one bake, and writes what it finds to
## result.json.

const MARKER_COLOR := Color(1, 0, 1)
# Markers stand this far above and below the height that is asked for, in metres.
const MARGIN := 0.02
const DROP_TICKS := 240


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var results := {}
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://job.json")):
		var view := SubViewport.new()
		view.size = Vector2i(job["size"][0], job["size"][1])
		view.own_world_3d = true
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(view)
		if job.has("shader"):
			results[job["name"]] = await _read_shader(view, job)
		else:
			results[job["name"]] = await _shoot(view, job)
		view.free()
	FileAccess.open("res://result.json", FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()


func _picture(view: SubViewport, frames := 2) -> Image:
	for _frame in frames:
		await RenderingServer.frame_post_draw
	return view.get_texture().get_image()


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _shoot(view: SubViewport, job: Dictionary) -> Dictionary:
	var ocean = load("res://%s/spume_ocean.tscn" % job["bake"]).instantiate()
	var has_spray: bool = job.get("spray", false)
	ocean.time = job["time"]
	ocean.set("with_spray", has_spray)
	view.add_child(ocean)
	ocean.set_process(false)
	var camera := view.get_camera_3d()
	if job.has("eye"):
		camera.look_at_from_position(_vector(job["eye"]), _vector(job["target"]))
	for key: String in job.get("parameters", {}):
		ocean.material.set_shader_parameter(key, job["parameters"][key])
	if job.has("post"):
		_add_box(view, _vector(job["post"]), Vector3(6, 4, 6)).rotation.z = PI / 4.0
	var picture := await _picture(view, 40 if has_spray else 2)
	picture.save_png("res://%s.png" % job["name"])
	var result := {}
	if job.has("heights_round"):
		var middle := _vector(job["heights_round"])
		result["seen_above"] = await _count_markers(view, ocean, middle, MARGIN)
		result["seen_below"] = await _count_markers(view, ocean, middle, -MARGIN)
	if job.has("places"):
		var height := func(at: Array) -> float: return ocean.height_at(Vector3(at[0], 0, at[1]))
		result["heights"] = job["places"].map(height)
	if job.has("floats"):
		view.render_target_update_mode = SubViewport.UPDATE_DISABLED
		result["draft"] = await _drop_a_float(view, ocean, job["bake"])
	return result


func _add_box(parent: Node, at: Vector3, size: Vector3) -> MeshInstance3D:
	var paint := StandardMaterial3D.new()
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.albedo_color = MARKER_COLOR
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.mesh.size = size
	box.material_override = paint
	box.position = at
	parent.add_child(box)
	return box


# Lays 25 flat markers a little off the heights that the script gives, and counts those that the
# drawn water leaves in sight.
func _count_markers(view: SubViewport, ocean: Node3D, middle: Vector3, offset: float) -> int:
	var camera := view.get_camera_3d()
	var level := Vector3(middle.x, ocean.height_at(middle), middle.z)
	camera.look_at_from_position(level + Vector3(0, 4, 0), level, Vector3.FORWARD)
	var markers := Node3D.new()
	view.add_child(markers)
	for index in 25:
		var at := middle + 0.55 * Vector3(index % 5 - 2, 0, floorf(index / 5.0) - 2)
		_add_box(markers, Vector3(at.x, ocean.height_at(at) + offset, at.z), Vector3(0.1, 0, 0.1))
	var picture := await _picture(view)
	var count := 0
	for marker: Node3D in markers.get_children():
		var color := picture.get_pixelv(Vector2i(camera.unproject_position(marker.position)))
		count += int(color.r > 0.9 and color.g < 0.1)
	markers.free()
	return count


# How far under the surface a float comes to rest.
func _drop_a_float(view: SubViewport, ocean: Node3D, bake: String) -> float:
	var body := RigidBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	body.add_child(shape)
	var buoy = load("res://%s/spume_float.gd" % bake).new()
	buoy.ocean = ocean
	body.add_child(buoy)
	body.mass = 70.0
	body.position.y = ocean.height_at(Vector3.ZERO) + 0.5
	view.add_child(body)
	for _tick in DROP_TICKS:
		await physics_frame
	return ocean.height_at(body.position) - body.position.y


# The bytes that a canvas shader draws.
func _read_shader(view: SubViewport, job: Dictionary) -> Array:
	var rectangle := ColorRect.new()
	rectangle.size = view.size
	rectangle.material = ShaderMaterial.new()
	rectangle.material.shader = load("res://" + job["shader"])
	rectangle.material.set_shader_parameter("spume_time", job["time"])
	view.add_child(rectangle)
	var picture := await _picture(view)
	picture.convert(Image.FORMAT_RGB8)
	return Array(picture.get_data())
