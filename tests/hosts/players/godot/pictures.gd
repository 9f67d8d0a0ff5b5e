extends "scenario.gd"
## Draws the project's main scene: as it is, through Godot's own tone mapping, and far from the
## origin.

## The tone curve of shaders/spume/view.wgsl.
const TONE_CONTRAST := 1.35
const TONE_MIDDLE := 0.42
const TONE_TOP := 1.02


func play() -> void:
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await scene_changed
	var water: Water = current_scene.get_node("Water")
	water.is_playing = false
	await water.run_to(settings.seconds)
	await save_picture("main")

	water.uses_graph_tone_curve = false
	root.use_hdr_2d = true
	_tone_mapped(await picture()).save_png("res://linear.png")
	root.use_hdr_2d = false
	water.uses_graph_tone_curve = true

	for node: Node3D in [current_scene.get_node("Camera"), current_scene.get_node("Target")]:
		node.position += vector(settings.far)
	water.time = 0.0
	water.restart()
	await water.run_to(settings.seconds)
	await save_picture("far")


static func _tone_mapped(linear: Image) -> Image:
	var shown := Image.create_empty(
		linear.get_width(), linear.get_height(), false, Image.FORMAT_RGB8
	)
	for y in linear.get_height():
		for x in linear.get_width():
			var color := linear.get_pixel(x, y)
			for channel in 3:
				var light: float = color[channel] ** TONE_CONTRAST
				color[channel] = TONE_TOP * light / (light + TONE_MIDDLE)
			# Storing a byte rounds down.
			shown.set_pixel(x, y, color.linear_to_srgb() + Color.WHITE * (0.5 / 255.0))
	return shown
