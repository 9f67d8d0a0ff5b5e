extends "scenario.gd"
## Plays each of the cases of cases.js, and queries its outputs.

const TICK := 1.0 / 60.0


func play() -> void:
	for played: Dictionary in settings.cases:
		var water := add_water(played.folder)
		found[played.folder] = {"start": water.time}
		water.focus = water
		for key: String in played.get("parameters", {}):
			water.set_parameter(key, played.parameters[key])
		if played.has("body"):
			await _tow(water, played.body)
		await water.run_to(settings.seconds)
		for output: String in played.outputs:
			found[played.folder][output] = await water.query(output, points_of(settings.points))
		water.free()


## A plain node is moved in each frame, so the body must work out its own velocity.
func _tow(water: Water, described: Dictionary) -> void:
	var body := Body.new()
	body.shape = Body.Shape.SPHERE
	body.radius = described.radius
	water.add_child(body)
	for tick in range(-2, roundi(settings.seconds / TICK) + 1):
		body.position = vector(described.position) + vector(described.velocity) * tick * TICK
		water.time = maxi(tick, 0) * TICK
		if tick == 0:
			water.restart()
		await process_frame
