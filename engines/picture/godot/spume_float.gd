extends Node3D
## Floats the RigidBody3D that it is a child of. Give a boat one near each corner.

const Ocean := preload("spume_ocean.gd")
# Water lifts a float that is far under it by no more than this many times its share of the weight.
const MOST_LIFT := 3.0

@export var ocean: Ocean
## How far under the surface it rests, in metres.
@export_range(0.01, 10.0) var draft := 0.3
## How quickly the water stops it bobbing, in 1/s.
@export_range(0.0, 20.0) var damping := 3.0


func _physics_process(_delta: float) -> void:
	var body := get_parent() as RigidBody3D
	if body == null or ocean == null:
		return
	var sunk := clampf(
		(ocean.height_at(global_position) - global_position.y) / draft, 0.0, MOST_LIFT
	)
	var is_float := func(node: Node) -> bool: return node.get_script() == get_script()
	var mass := body.mass / body.get_children().filter(is_float).size()
	var arm := global_position - body.global_position
	var velocity := body.linear_velocity + body.angular_velocity.cross(arm)
	body.sleeping = false
	body.apply_force(
		-mass * (sunk * body.get_gravity() + minf(sunk, 1.0) * damping * velocity), arm
	)
