@tool
class_name SpumeBody
extends "res://addons/spume/water_user.gd"
## Makes whatever it is a child of leave a wake.
##
## The graph's Host Bodies node is given its shape, its pose and its velocity in each frame. Hidden,
## it stirs nothing.

enum Shape { SPHERE, BOX, HULL }

const Values := preload("values.gd")

## The bow of a graph's hull is its +X. This turns that to Godot's forward, -Z.
const BOW_FORWARD := Quaternion(0.0, sqrt(0.5), 0.0, sqrt(0.5))
## Something that moves by physics steps stands still in the frames between them. It has stopped
## only once it has stood for this many seconds.
const STOPPED_SECONDS := 0.05
## In m/s. Anything faster is taken to have been put in a new place, and not to have gone there.
const MAX_SPEED := 150.0
## Where its shape, its hull and whether it is drawn lie among its words.
const SHAPE_WORD := 3
const HULL_WORD := 11
const DRAWN_WORD := 15

## A hull is one of the graph's, with its bow towards -Z. It also keeps the water out of a boat.
@export var shape := Shape.BOX:
	set(value):
		shape = value
		notify_property_list_changed()
## Half the width of the sphere.
@export_range(0.01, 10.0, 0.01, "or_greater", "suffix:m") var radius := 0.5
## The size of the box.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3.ONE
## One of [method SpumeWater.get_hulls]. With no name it is the first.
@export var hull := ""
## The hull's beam, height and length. With zeroes it has the size that the graph gives it.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var hull_size := Vector3.ZERO
## Whether the water's picture shows it. Leave this off for a body that has a mesh of its own.
@export var is_drawn := false

var _fed: Water
## Where it was when it was last seen to move, or null, and the game's seconds since then.
var _last_pose: Variant = null
var _seconds_since := 0.0
var _velocity := Vector3.ZERO
var _spin := Vector3.ZERO


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_process_internal(true)
			_feed(find_water())
		NOTIFICATION_INTERNAL_PROCESS:
			_seconds_since += get_process_delta_time()
			_feed(find_water())
		NOTIFICATION_EXIT_TREE:
			_feed(null)
			_last_pose = null


func _validate_property(property: Dictionary) -> void:
	var shapes := {
		"radius": Shape.SPHERE, "size": Shape.BOX, "hull": Shape.HULL, "hull_size": Shape.HULL
	}
	if shapes.get(property.name, shape) != shape:
		property.usage &= ~PROPERTY_USAGE_EDITOR
	if property.name == "hull" and is_instance_valid(_fed):
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_fed.get_hulls())


func _feed(other: Water) -> void:
	if is_same(other, _fed):
		return
	if is_instance_valid(_fed):
		_fed.remove_body(_rows)
	_fed = other
	if other:
		other.add_body(_rows)


## As `body` in shaders/spume/host.wgsl reads them: position and shape, rotation, velocity and hull,
## angular velocity and whether it is drawn, and half size.
func _rows() -> PackedInt32Array:
	var pose := get_global_transform_interpolated()
	var half := _half_size(pose.basis.get_scale().abs())
	var hull_index := _find_hull() if shape == Shape.HULL else 0
	var cause := _refusal(pose, half, hull_index)
	if cause:
		_fed.report("SpumeBody `%s`" % get_path(), cause)
	if cause or not is_visible_in_tree():
		_last_pose = null
		return PackedInt32Array()
	_measure_motion(pose)
	# Velocities are by the water's clock, since its ticks move the body along them.
	var pace := 1.0 / _fed.time_scale if _fed.time_scale > 0.0 else 1.0
	var at := pose.origin - _fed.global_position
	var turn := pose.basis.get_rotation_quaternion()
	if shape == Shape.HULL:
		turn *= BOW_FORWARD
	var floats := PackedFloat32Array([at.x, at.y, at.z, 0.0, turn.x, turn.y, turn.z, turn.w])
	for vector: Vector3 in [pace * _velocity, pace * _spin, half]:
		floats.append_array([vector.x, vector.y, vector.z, 0.0])
	var words := Values.bits_of(floats)
	words[SHAPE_WORD] = shape + 1
	words[HULL_WORD] = hull_index
	words[DRAWN_WORD] = int(is_drawn)
	return words


## Its place among the graph's hulls, or -1.
func _find_hull() -> int:
	var names := _fed.get_hulls()
	return names.find(hull) if hull or names.is_empty() else 0


## Along the graph's axes for its shape.
func _half_size(stretch: Vector3) -> Vector3:
	if shape == Shape.SPHERE:
		return Vector3.ONE * radius * stretch[stretch.max_axis_index()]
	var half := 0.5 * stretch * (size if shape == Shape.BOX else hull_size)
	return half if shape == Shape.BOX else Vector3(half.z, half.y, half.x)


func _refusal(pose: Transform3D, half: Vector3, hull_index: int) -> String:
	if not pose.is_finite() or not half.is_finite() or pose.basis.determinant() == 0.0:
		return "its transform and its size must be finite, and its scale not 0"
	if hull_index < 0:
		var names := ", ".join(_fed.get_hulls()) if _fed.get_hulls() else "none"
		return "there is no hull `%s`: the graph's Host Bodies node names %s" % [hull, names]
	if half[half.min_axis_index()] <= 0.0 and not (shape == Shape.HULL and half == Vector3.ZERO):
		return "its size must be above 0"
	return ""


func _measure_motion(pose: Transform3D) -> void:
	var rigid := find_rigid_body()
	if rigid and not rigid.freeze and not Engine.is_editor_hint():
		var arm := pose.origin - rigid.get_global_transform_interpolated() * _mass_centre(rigid)
		_spin = rigid.angular_velocity
		_velocity = rigid.linear_velocity + _spin.cross(arm)
	elif _last_pose == null:
		_velocity = Vector3.ZERO
		_spin = Vector3.ZERO
	elif _seconds_since == 0.0 or (pose == _last_pose and _seconds_since < STOPPED_SECONDS):
		return
	else:
		var last: Transform3D = _last_pose
		var turned := (
			pose.basis.get_rotation_quaternion() * last.basis.get_rotation_quaternion().inverse()
		)
		turned = -turned if turned.w < 0.0 else turned
		var half_sines := Vector3(turned.x, turned.y, turned.z)
		_spin = (
			half_sines.normalized() * 2.0 * atan2(half_sines.length(), turned.w) / _seconds_since
		)
		_velocity = (pose.origin - last.origin) / _seconds_since
		if _velocity.length() > MAX_SPEED:
			_velocity = Vector3.ZERO
			_spin = Vector3.ZERO
	_last_pose = pose
	_seconds_since = 0.0


static func _mass_centre(rigid: RigidBody3D) -> Vector3:
	var state := PhysicsServer3D.body_get_direct_state(rigid.get_rid())
	return state.center_of_mass_local if state else Vector3.ZERO
