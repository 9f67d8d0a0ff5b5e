extends "scenario.gd"
## Drops bodies into level water, tows one, and then raises a swell under them.

const SETTLING_FRAMES := 720
const SWELL_FRAMES := 150
const TOW_FORCE := 1500.0

var _bodies: Dictionary[String, RigidBody3D] = {}


func play() -> void:
	root.disable_3d = true
	var water := add_water("pond")
	water.position.y = settings.level
	water.is_playing = true
	var cube := BoxShape3D.new()
	var slab := BoxShape3D.new()
	slab.size = Vector3(2.0, 1.0, 2.0)
	var ball := SphereShape3D.new()
	# A hull with a V for its section: 3 m wide, 1 m deep and 4 m long.
	var hull := ConvexPolygonShape3D.new()
	for z: float in [-2.0, 2.0]:
		hull.points += PackedVector3Array(
			[Vector3(-1.5, 1, z), Vector3(1.5, 1, z), Vector3(0, 0, z)]
		)
	var towed := _drop("towed", slab, 2000.0)
	_drop("cube", cube, 500.0)
	_drop("slab", slab, 2000.0).rotation.z = 0.4
	_drop("light", cube, 1.0)
	_drop("stone", cube, 2500.0)
	_drop("ball", ball, 500.0 * PI / 6.0)
	_drop("buoy", ball, 156.25 * PI / 6.0)
	_drop("hull", hull, 0.25 * 6000.0).rotation.z = 0.3
	towed.constant_force = Vector3(0.0, 0.0, TOW_FORCE)
	towed.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	var wake := Body.new()
	wake.size = slab.size
	towed.add_child(wake)
	water.focus = towed

	await frames(SETTLING_FRAMES)
	for name in _bodies:
		var body := _bodies[name]
		found[name] = {
			"height": body.position.y - water.position.y,
			"speed": body.linear_velocity.length(),
			"tilt": body.basis.y.angle_to(Vector3.UP),
		}
	var around := PackedVector2Array()
	for step in range(-6, 7):
		around.append(Vector2(towed.position.x, towed.position.z + 0.5 * step))
	found.with_wakes = (await water.heights(around)).columns.height
	found.without_wakes = (await water.heights(around, false)).columns.height
	if settings.has("swell"):
		await _ride(water, _bodies.slab)


func _ride(water: Water, body: RigidBody3D) -> void:
	for frame in SWELL_FRAMES:
		water.set_parameter("swell", settings.swell * (frame + 1) / SWELL_FRAMES)
		await process_frame
	found.ride = []
	while found.ride.size() < SWELL_FRAMES / 2:
		var at := body.position
		var answer := await water.heights([Vector2(at.x, at.z)], false)
		found.ride.append([at.y, answer.columns.height[0]])


func _drop(name: String, shape: Shape3D, mass: float) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.mass = mass
	body.position = Vector3(10.0 * _bodies.size(), settings.level + 1.0, 0.0)
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.add_child(Float.new())
	root.add_child(body)
	_bodies[name] = body
	return body
