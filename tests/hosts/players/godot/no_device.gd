extends "scenario.gd"
## Plays with no RenderingDevice.


func play() -> void:
	var water := add_water("pond")
	water.is_playing = true
	var body := RigidBody3D.new()
	body.mass = 250.0
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	for child: Node in [collider, Float.new(), Body.new()]:
		body.add_child(child)
	body.axis_lock_angular_x = true
	body.axis_lock_angular_z = true
	root.add_child(body)
	await frames(settings.frames)
	found = {"answer": await water.heights([Vector2.ZERO]), "height": body.position.y}
