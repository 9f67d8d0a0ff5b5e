@tool
class_name SpumeFloat
extends "res://addons/spume/water_user.gd"
## Makes the [RigidBody3D] that it is a child of float.
##
## The body's collision shapes are cut into cells. Each is lifted by the weight of the water that it
## displaces (Archimedes), and dragged towards that water's velocity. So a body floats by its own
## [member RigidBody3D.mass]: a 1 m cube of 500 kg lies half under. Wakes do not move it.

const Batch := preload("batch.gd")
const Cells := preload("float_cells.gd")

## The columns of an answer: the height, the normal and the velocity.
const ROW_FLOATS := 7
## An answer is a few frames old, so the water is carried on by its velocity, for at most this long.
const MAX_AGE_SECONDS := 0.2
## A breaking wave can stand upright. No steeper a normal than this is carried sideways.
const MIN_NORMAL_Y := 0.5
## Only the surface's velocity is known. Below a body's own size it fades to 1/e in this many
## metres.
const MOTION_DEPTH := 3.0
## A box's corner answers a force up to this many times as fast as its centre does.
const CORNER_RESPONSE := 4.0
## In metres. A body this near the water is treated as on it, or a very light one would skip for
## ever.
const NEAR_SURFACE := 0.01
const NO_BODY := "SpumeFloat must be a child of a RigidBody3D."
const NO_VOLUME := "its RigidBody3D needs a solid collision shape, and at least one collision layer"

## That of sea water is 1025.
@export_range(1.0, 2000.0, 1.0, "or_greater", "suffix:kg/m³") var water_density := 1000.0
## How fast the water brings a floating body to its own velocity, along each of the body's axes.
## Give a boat little along its length.
@export_custom(PROPERTY_HINT_NONE, "suffix:/s") var drag := Vector3(1.5, 3.0, 1.5)
## More cells follow shorter waves, and each costs script time in every physics step.
@export_range(2, 8) var cells_a_side := 4:
	set(value):
		cells_a_side = clampi(value, 2, 8)
		_cells = null

## The share of the body's volume that is under water.
var submerged := 0.0

var _cells: Cells
var _asked: Batch
## The last answer: a row for each cell, the X and Z that it was asked at, and its time.
var _rows := PackedFloat32Array()
var _points := PackedVector2Array()
var _answer_seconds := 0.0


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_physics_process_internal(not Engine.is_editor_hint())
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_step(get_physics_process_delta_time())


func _get_configuration_warnings() -> PackedStringArray:
	return [] if find_rigid_body() else [NO_BODY]


## Call it after changing the body's collision shapes.
func measure_again() -> void:
	_cells = null


## The volume of the body's collision shapes in m³, once it has had a physics step.
func get_volume() -> float:
	return _cells.volume if _cells else 0.0


func _step(delta: float) -> void:
	var sea := find_water()
	var body := find_rigid_body()
	if sea == null or (body and body.freeze):
		return
	if body and _cells == null:
		_measure(body, sea.float_cells)
	if body == null or _cells.volume == 0.0:
		sea.report("SpumeFloat `%s`" % get_path(), NO_VOLUME if body else NO_BODY)
		return
	var state := PhysicsServer3D.body_get_direct_state(body.get_rid())
	var centres := state.transform * _cells.centres
	if state.transform.is_finite() and (_asked == null or _asked.is_sent or _asked.is_finished):
		_ask(sea, centres)
	_push(sea, state, centres, delta)


func _measure(body: RigidBody3D, shared: Dictionary[Array, WeakRef]) -> void:
	for key: Array in shared.keys():
		if shared[key].get_ref() == null:
			shared.erase(key)
	var key := Cells.key_of(body, cells_a_side)
	_cells = shared[key].get_ref() if shared.has(key) else Cells.new(body, cells_a_side)
	if _cells.volume > 0.0:
		shared[key] = weakref(_cells)


func _ask(sea: Water, centres: PackedVector3Array) -> void:
	var points := PackedVector2Array()
	for centre in centres:
		points.append(Vector2(centre.x, centre.z))
	_asked = sea.add_float_points(points)
	if _asked:
		var first := _asked.point_count - points.size()
		_asked.finished.connect(_take_answer.bind(weakref(_asked), first, points))


func _take_answer(asked: WeakRef, first: int, points: PackedVector2Array) -> void:
	var batch: Batch = asked.get_ref()
	_rows = batch.values.slice(first * ROW_FLOATS, (first + points.size()) * ROW_FLOATS)
	_points = points
	_answer_seconds = batch.seconds


func _push(
	sea: Water, state: PhysicsDirectBodyState3D, centres: PackedVector3Array, delta: float
) -> void:
	# Until the first answer, and with no GPU, the sea is level.
	var has_answer := _rows.size() == centres.size() * ROW_FLOATS
	var level := sea.global_position.y if has_answer else sea.get_sea_level()
	var age := clampf(sea.get_physics_time() - _answer_seconds, -MAX_AGE_SECONDS, MAX_AGE_SECONDS)
	var rate := sea.get_rate()
	var turn := state.transform.basis
	var up_in_body := Vector3(turn.x.y, turn.y.y, turn.z.y)
	var drags := turn * Basis.from_scale(drag.maxf(0.0)) * turn.transposed()
	var gravity := state.total_gravity
	var middle := state.transform.origin + state.center_of_mass
	var velocity := state.linear_velocity
	var spin := state.angular_velocity
	var sizes := _cells.sizes
	var volumes := _cells.volumes

	# Each sum is of volumes, and is yet to be multiplied by the water's density.
	var force := Vector3.ZERO
	var torque := Vector3.ZERO
	var displaced := 0.0
	var waterplane := 0.0
	for cell in centres.size():
		var centre := centres[cell]
		var depth := level - centre.y
		var flow := Vector3.ZERO
		if has_answer:
			var at := cell * ROW_FLOATS
			flow = Vector3(_rows[at + 4], _rows[at + 5], _rows[at + 6])
			# The surface is taken as the plane through the point that was found, moving with it.
			var aside := Vector2(centre.x - flow.x * age, centre.z - flow.z * age) - _points[cell]
			var tilt := Vector2(_rows[at + 1], _rows[at + 3]) / maxf(_rows[at + 2], MIN_NORMAL_Y)
			depth += _rows[at] + flow.y * age - tilt.dot(aside.limit_length(_cells.extent))
		var arm := centre - middle
		var own_velocity := velocity + spin.cross(arm)
		# Taking the depth at the end of the step damps a light body, which has little drag.
		depth += delta * (rate * flow.y - own_velocity.y)
		var height := (sizes[cell] * up_in_body).length()
		if not depth > -0.5 * height - NEAR_SURFACE:
			continue
		if depth < 0.5 * height:
			waterplane += volumes[cell] / height
		elif depth > _cells.extent:
			flow *= exp((_cells.extent - depth) / MOTION_DEPTH)
		var under := clampf(0.5 + depth / height, 0.0, 1.0) * volumes[cell]
		var push := under * (drags * (rate * flow - own_velocity) - gravity)
		force += push
		torque += arm.cross(push)
		displaced += under
	submerged = displaced / _cells.volume
	if displaced + waterplane == 0.0:
		return

	# The water's hold on a very light body is too stiff for one step, which would fling it out. So
	# all that acts on such a body, its weight too, is weakened alike, and it rests where it should.
	var damping := displaced * drag[drag.max_axis_index()]
	var stiffness := waterplane * gravity.length()
	var response := water_density * state.inverse_mass * delta * (damping + delta * stiffness)
	var strength := 1.0 / maxf(CORNER_RESPONSE * response, 1.0)
	var weight := gravity / state.inverse_mass
	state.apply_central_force(strength * (water_density * force + weight) - weight)
	state.apply_torque(strength * water_density * torque)
