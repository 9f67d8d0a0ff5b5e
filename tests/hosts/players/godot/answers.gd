extends "scenario.gd"
## Asks for heights, a map, a large query and a long list, near the origin and far from it.

const MAP_SIDE := 8
const MANY_POINTS := 70000


func play() -> void:
	var points := points_of(settings.points)
	var water := add_water("sea")
	water.focus = water
	await water.run_to(settings.seconds)

	var map := water.create_map("sea.waves", Vector2i.ONE * MAP_SIDE)
	map.size = Vector2.ONE * 0.01
	map.center = points[0]
	var material := ShaderMaterial.new()
	map.bind(material, "waves")
	await frames(2)
	var texel := map.texture.get_layer_data(0).get_pixel(MAP_SIDE / 2, MAP_SIDE / 2)
	var placement: Vector4 = material.get_shader_parameter("waves_placement")
	found.map = {
		"texel": [texel.r, texel.g, texel.b, texel.a],
		"columns": map.columns,
		"placement": [placement.x, placement.y, placement.z, placement.w],
	}

	var many := PackedVector2Array()
	many.resize(MANY_POINTS)
	var answer := await water.query("sea.waves", many + points)
	found.last_of_many = answer.columns.dy.slice(MANY_POINTS)

	# The water that rests at each point is looked for where it has moved to, in a sea that is
	# moved.
	found.samples = await water.query("sea.waves", points)
	water.position = vector(settings.origin)
	var moved := PackedVector2Array()
	for row in points.size():
		var aside := Vector2(found.samples.columns.dx[row], found.samples.columns.dz[row])
		moved.append(points[row] + aside + Vector2(water.position.x, water.position.z))
	found.heights = await water.heights(moved)

	water.is_playing = true
	for seconds: float in settings.jumps:
		water.time = seconds - 1.0 / 60.0
		found[str(int(seconds))] = await water.query("sea.waves", points)
	water.free()

	water = add_water("particles")
	water.focus = water
	await water.run_to(settings.list_seconds)
	found.ids = (await water.query("spray.particles")).columns.id
	water.free()

	water = add_water("liquid")
	await water.run_to(settings.liquid_seconds)
	found.neighbours = (await water.query("whitewater.potentials")).columns.neighbours
