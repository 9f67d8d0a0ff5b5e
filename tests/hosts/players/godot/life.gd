extends "scenario.gd"
## Pauses the water, animates it, shows it in two viewports, resizes one, and makes and frees it.

const LIVES := 50


func play() -> void:
	add_camera(Vector3(0.0, 3.0, 8.0), Vector3.ZERO)
	var water := add_water("pond")
	water.set_parameter("swell", 0.4)
	await _share(water)
	root.disable_3d = true
	await _keep_time(water)
	await _animate(water)
	_save(water)
	water.free()
	root.disable_3d = false

	# The first life makes what Godot then keeps for itself.
	await _live("pond")
	found.bytes_before = await gpu_bytes()
	found.objects_before = Performance.get_monitor(Performance.OBJECT_COUNT)
	for life in LIVES:
		await _live("pond" if life % 25 == 0 else "sea")
	found.bytes_after = await gpu_bytes()
	found.objects_after = Performance.get_monitor(Performance.OBJECT_COUNT)


func _share(water: Water) -> void:
	await save_picture("alone")
	var other := SubViewport.new()
	other.size = Vector2i(96, 72)
	other.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(other)
	add_camera(Vector3(9.0, 6.0, 0.0), Vector3.ZERO, other).fov = 45.0
	await frames(2)
	var first := _next_object_id()
	await frames(3)
	found.objects_made = _next_object_id() - first
	first = _next_object_id()
	water.hide()
	await frames(3)
	found.objects_made_when_hidden = _next_object_id() - first
	water.show()
	await save_picture("shared")
	for width in range(97, 105):
		other.size.x = width
		await process_frame
	found.bytes_resizing = await gpu_bytes()
	for width in range(103, 95, -1):
		other.size.x = width
		await process_frame
	found.bytes_resized = await gpu_bytes()
	await save_picture("other", other)
	other.free()


## The upper half of a RID counts all that the servers have made.
func _next_object_id() -> int:
	var device := RenderingServer.get_rendering_device()
	var buffer := device.storage_buffer_create(4)
	device.free_rid(buffer)
	return buffer.get_id() >> 32


func _keep_time(water: Water) -> void:
	water.is_playing = true
	found.played = await _seconds_in_six_frames(water)
	water.time_scale = 0.5
	Engine.time_scale = 0.5
	found.slowed = await _seconds_in_six_frames(water)
	Engine.time_scale = 1.0
	paused = true
	found.paused = await _seconds_in_six_frames(water)
	paused = false
	water.is_playing = false


func _seconds_in_six_frames(water: Water) -> float:
	await frames(2)
	var before := water.time
	await frames(6)
	return water.time - before


func _animate(water: Water) -> void:
	var animation := Animation.new()
	var track := animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, ".:parameters/swell")
	animation.track_insert_key(track, 0.0, 0.0)
	animation.track_insert_key(track, 1.0, 1.0)
	var library := AnimationLibrary.new()
	library.add_animation("rise", animation)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	water.add_child(player)
	player.assigned_animation = "rise"
	player.seek(0.75, true)
	var along := range(80).map(func(step: int) -> Vector2: return Vector2(0.5 * step, 0.0))
	found.keyed_crest = Array((await water.query("wakes.waves", along)).columns.dy).max()
	player.free()


func _save(water: Water) -> void:
	water.set_parameter(settings.odd_name, Color.RED)
	water.set_parameter("wave.wavelength", 12.0)
	var scene := PackedScene.new()
	scene.pack(water)
	ResourceSaver.save(scene, "res://saved.tscn")
	var again: Water = load("res://saved.tscn").instantiate()
	root.add_child(again)
	found.saved = [
		again.get_parameter("swell"),
		again.get_parameter("wave.wavelength"),
		again.get_parameter(settings.odd_name).to_html(),
	]
	again.free()


## One scene, which is left with a query under way.
func _live(folder: String) -> void:
	var scene := Node3D.new()
	var water := add_water(folder, scene)
	water.add_child(Body.new())
	change_scene_to_node(scene)
	await scene_changed
	var map := water.create_map(water.get_outputs()[0], Vector2i(16, 16))
	map.follows_focus = true
	water.time = 0.1
	_wait_for_heights(water)
	await frames(1 + found.get("resumed", 0) % 3)
	unload_current_scene()


func _wait_for_heights(water: Water) -> void:
	await water.heights([Vector2.ZERO])
	found.resumed = found.get("resumed", 0) + 1
