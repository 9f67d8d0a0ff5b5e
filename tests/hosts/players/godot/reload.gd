extends "scenario.gd"
## Cuts a playing export short, and then exports it again with another wavelength.

const ExportWatch := preload("res://addons/spume/export_watch.gd")


func play() -> void:
	root.disable_3d = true
	var water := add_water("reloaded")
	water.set_parameter("swell", 0.5)
	await water.run_to(settings.seconds)
	var map := water.create_map("wakes.waves", Vector2i.ONE)
	map.size = Vector2.ONE * 0.01
	found.before = await water.query("wakes.waves", [Vector2.ZERO])

	var text := FileAccess.get_file_as_string(water.file)
	FileAccess.open(water.file, FileAccess.WRITE).store_string(text.left(text.length() / 2))
	# It is read again when it changes, and once more after that.
	for wait: int in [ExportWatch.POLL_MILLISECONDS, ExportWatch.RETRY_MILLISECONDS]:
		OS.delay_msec(wait + 1)
		await frames(2)
	found.meanwhile = await water.query("wakes.waves", [Vector2.ZERO])

	OS.execute(settings.spume, settings.words)
	await water.loaded
	found.after = await water.query("wakes.waves", [Vector2.ZERO])
	found.mapped_after = map.texture.get_layer_data(0).get_pixel(0, 0).g
