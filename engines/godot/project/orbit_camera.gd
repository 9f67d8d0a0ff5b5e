extends Camera3D
## Starts where the graph's own camera is. Dragging orbits it, the wheel zooms, dragging with the
## right button stirs the water, and Space pauses.

const Water := preload("res://addons/spume/spume_water.gd")

const RADIANS_A_PIXEL := 0.005
const ZOOM_A_NOTCH := 1.1
## It stops this many radians short of looking straight up or down.
const POLE_MARGIN := 0.01
## As a share of the distance to the water that is stirred.
const STIR_RADIUS := 0.03

@export var water: Water
## What it looks at and orbits.
@export var target: Node3D


func _ready() -> void:
	water.loaded.connect(_take_graph_camera, CONNECT_ONE_SHOT)
	if water.is_loaded():
		water.loaded.disconnect(_take_graph_camera)
		_take_graph_camera()


func _unhandled_input(event: InputEvent) -> void:
	var offset := position - target.position
	var motion := event as InputEventMouseMotion
	var button := event as InputEventMouseButton
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_LEFT:
		var from_above := offset.angle_to(Vector3.UP)
		var turn := -RADIANS_A_PIXEL * motion.relative
		var tilt := clampf(from_above + turn.y, POLE_MARGIN, PI - POLE_MARGIN) - from_above
		_place(offset.rotated(basis.x.normalized(), tilt).rotated(Vector3.UP, turn.x))
	elif motion and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		var sea := Plane(Vector3.UP, water.get_sea_level())
		var hit: Variant = sea.intersects_ray(global_position, project_ray_normal(motion.position))
		if hit != null:
			water.stir(hit, STIR_RADIUS * global_position.distance_to(hit))
	elif button and button.button_index == MOUSE_BUTTON_RIGHT and not button.pressed:
		water.stir(Vector3.ZERO, 0.0)
	elif button and button.button_index == MOUSE_BUTTON_WHEEL_UP and button.pressed:
		_place(offset / ZOOM_A_NOTCH)
	elif button and button.button_index == MOUSE_BUTTON_WHEEL_DOWN and button.pressed:
		_place(offset * ZOOM_A_NOTCH)
	elif event.is_action_pressed(&"ui_select"):
		water.is_playing = not water.is_playing


func _take_graph_camera() -> void:
	fov = water.get_parameter("camera_fov")
	target.position = water.get_parameter("camera_target")
	_place(water.get_parameter("camera_position") - target.position)


func _place(offset: Vector3) -> void:
	var is_upright := offset.cross(Vector3.UP).is_zero_approx()
	var up := Vector3.FORWARD if is_upright else Vector3.UP
	look_at_from_position(target.position + offset, target.position, up)
