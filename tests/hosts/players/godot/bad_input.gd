extends "scenario.gd"
## Plays damaged exports, and misuses a sound one in every frame.

const FRAMES := 12


func play() -> void:
	var waters: Array[Water] = []
	for folder: String in settings.damaged:
		waters.append(add_water(folder))
	var water := add_water("sea")
	water.name = "Sea"
	var body := Body.new()
	body.name = "Boat"
	body.shape = Body.Shape.HULL
	body.water = water
	water.add_child(body)
	for frame in FRAMES:
		found.accepted = [
			water.set_parameter("wnid", frame),
			water.set_parameter("wind", NAN),
			water.set_parameter("warm_up", -1.0 - frame),
			water.set_parameter("sea_level", Vector2.ONE),
		]
		water.time = INF
		found.answers = [
			await water.query("sea.wave", [Vector2.ZERO]),
			await water.query("sea.waves", [Vector2.INF]),
			await waters[0].heights([Vector2.ZERO]),
		]
		await process_frame
	found.loaded = waters.map(func(other: Water) -> bool: return other.is_loaded())
	found.wind = water.get_parameter("wind")
	found.rows = (await water.heights([Vector2.ZERO])).columns.height.size()
