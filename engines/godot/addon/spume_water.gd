@tool
class_name SpumeWater
extends Node3D
## Plays a graph that [code]spume export --target godot[/code] wrote, and draws it in the scene.
##
## It uses the scene's cameras, sun and exposure with no set-up. Its position moves the whole sea,
## and its rotation and scale are ignored. Hidden, it is not drawn but still runs. The graph's
## chosen parameters are its properties [code]parameters/NAME[/code].

## Emitted when an export has been read: at first, and each time that it is exported again.
signal loaded
## Emitted when the simulations have run their warm-up, or have reached the time of [method run_to].
signal caught_up

# The addon's scripts name each other by their files, since Godot knows class names only once a
# project has been opened in its editor.
const Batch := preload("batch.gd")
const Clock := preload("clock.gd")
const ExportFiles := preload("export_files.gd")
const ExportWatch := preload("export_watch.gd")
const Frame := preload("frame.gd")
const Inspector := preload("inspector.gd")
const Map := preload("spume_map.gd")
const Parameters := preload("parameters.gd")
const Queries := preload("queries.gd")
const Renderer := preload("renderer.gd")
const RenderThread := preload("render_thread.gd")
const SceneLink := preload("scene_link.gd")
const Values := preload("values.gd")

## The group that every water is in.
const GROUP := &"spume_water"
## With no [member focus], windows centre no further ahead of the camera than this many metres, plus
## this many times its height.
const FOCUS_REACH := 8.0
const FOCUS_REACH_BY_HEIGHT := 2.0
const MAX_MAP_SIDE := 8192
const NO_DEVICE := (
	"it needs a GPU and the Forward+ or Mobile renderer. For Compatibility, the web or a server, "
	+ "use a bake instead: `spume bake GRAPH --target godot`"
)
const NO_PICTURE := "The graph's output is not a Material, so it can be queried but is not drawn."

## The spume.json of the export to play.
@export_file_path("*.json") var file := "res://spume.json":
	set = _set_file
## Whether [member time] moves by itself. It also stands still while the tree is paused.
@export var is_playing := true
## How fast [member time] moves, on top of [member Engine.time_scale].
@export_range(0.0, 4.0, 0.01, "or_greater") var time_scale := 1.0
## The water's clock, in seconds. Set it to keep players on a network in step. Waves are exact at
## once, and simulations run on from the state that they have.
@export_custom(PROPERTY_HINT_NONE, "suffix:s", PROPERTY_USAGE_EDITOR) var time := 0.0:
	set = _set_time

@export_group("Scene")
## What the windows of foam and ripples centre on, such as the player's boat. With none, they centre
## on the water that the camera looks at.
@export var focus: Node3D
## The light that is the water's sun. With none, it is the first that shines in the scene, or else
## the graph's own.
@export var sun: DirectionalLight3D
## Whether the graph's sky replaces the scene's background. The water reflects the graph's either
## way.
@export var draws_sky := true
## Whether the graph's own exposure and tone curve are applied, to the opaque scene as well. With
## the Linear tone mapper, the picture is then that of Spume's editor.
@export var uses_graph_tone_curve := false
## If the graph's camera follows a body, this has the whole scene ride along with that body.
@export var rides_with_graph_camera := false

## For [SpumeFloat]: bodies of the same shapes share their cells.
var float_cells: Dictionary[Array, WeakRef] = {}

var _plan: Dictionary
var _parameters: Parameters
var _renderer: Renderer
var _link: SceneLink
var _watch: ExportWatch
var _queries := Queries.new()
var _clock := Clock.new()
## What the next frame will tell the render thread.
var _frame := Frame.new()
var _loop_seconds := 0.0
var _is_running_to := false
## The parameters that have been set, as they were given.
var _given: Dictionary[String, Variant] = {}
## For each body, a [Callable] that gives its rows.
var _bodies: Array[Callable] = []
var _maps: Array[WeakRef] = []
var _pointer := Vector3.ZERO
## The count of physics steps, with its fraction, at which [member time] was last moved.
var _physics_steps := 0.0
var _error := ""
## The subjects of the errors that have been logged.
var _reported: Dictionary[String, bool] = {}


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_WORLD:
			_enter_world()
		NOTIFICATION_EXIT_WORLD:
			_exit_world()
		NOTIFICATION_READY:
			set_process_internal(true)
		NOTIFICATION_INTERNAL_PROCESS:
			_move_clock(get_process_delta_time())
		NOTIFICATION_PREDELETE:
			_replace_renderer(null)
			_plan = {}
			_queries.cancel_all()


func _get_property_list() -> Array[Dictionary]:
	return Inspector.properties(_parameters, _given.keys())


func _get(property: StringName) -> Variant:
	if not property.begins_with(Inspector.PREFIX):
		return null
	var key := property.trim_prefix(Inspector.PREFIX)
	var index := _find(key)
	return _given.get(key) if index < 0 else _parameters.value(index)


func _set(property: StringName, value: Variant) -> bool:
	if property.begins_with(Inspector.PREFIX):
		set_parameter(property.trim_prefix(Inspector.PREFIX), value)
	return property.begins_with(Inspector.PREFIX)


func _property_can_revert(property: StringName) -> bool:
	return property.begins_with(Inspector.PREFIX) and _property_get_revert(property) != null


func _property_get_revert(property: StringName) -> Variant:
	var index := _find(property.trim_prefix(Inspector.PREFIX))
	var is_parameter := index >= 0 and property.begins_with(Inspector.PREFIX)
	return _parameters.exported_value(index) if is_parameter else null


func _get_configuration_warnings() -> PackedStringArray:
	if _error:
		return [_error]
	return [NO_PICTURE] if _plan and Queries.find_output(_plan, "depth").is_empty() else []


## Whether an export is playing.
func is_loaded() -> bool:
	return _renderer != null


## Sets a Graph Input by its name, an unwired input as [code]NODE.INPUT[/code], or a scene setting.
## It takes a number, a [bool], a vector, an array of numbers, or a [Color], which is sRGB. If that
## is refused, it logs why and returns [code]false[/code], and the water runs on as it was.
func set_parameter(key: String, value: Variant) -> bool:
	if _parameters and not _assign(key, value):
		return false
	_given[key] = value
	# One that is put back follows the graph again. An instance keeps it, to override its own scene.
	var is_instance := owner != null and not scene_file_path.is_empty()
	if _parameters and not is_instance and is_same(value, _parameters.exported_value(_find(key))):
		_given.erase(key)
	return true


## A parameter's present value, or [code]null[/code] if there is none of that name.
func get_parameter(key: String) -> Variant:
	if _parameters and _find(key) < 0:
		_report_unknown(key)
		return null
	return _get(Inspector.PREFIX + key)


## The [code]NODE.OUTPUT[/code]s that can be queried: the drawn waves, and those of
## [code]--output[/code].
func get_outputs() -> PackedStringArray:
	var names := PackedStringArray()
	for output: Dictionary in _plan.get("outputs", []):
		if output.kind in ["samples", "list"]:
			names.append(output.name)
	return names


## The names of the hulls that a [SpumeBody] may use.
func get_hulls() -> PackedStringArray:
	return _plan.get("hulls", [])


## Awaits an output's values at some X and Z of the water at rest, in the water's own space. It
## gives [code]{time, columns}[/code], where [code]columns[/code] maps the names of [code]spume
## sample[/code]'s columns to arrays. A list, such as particles, comes whole and needs no points.
## The Dictionary is empty if there is no answer.
func query(output: String, points := PackedVector2Array()) -> Dictionary:
	if not is_loaded():
		return {}
	var list := Queries.find_output(_plan, "list", output)
	if list and output:
		return await _queries.ask_list(_plan, list)
	return await _ask(_find_output("samples", output), points)


## Awaits the surface over some fixed X and Z of the world, as [method query] does. Its columns are
## [code]height[/code], which is world Y, the normal [code]nx[/code], [code]ny[/code],
## [code]nz[/code], and the water's velocity [code]vx[/code], [code]vy[/code], [code]vz[/code].
## Float things without wakes, or they will ride their own and porpoise.
func heights(points: PackedVector2Array, with_wakes := true) -> Dictionary:
	if not is_loaded():
		return {}
	var origin := _origin()
	var answer := await _ask(_heights_output(with_wakes), _to_own_space(points))
	for row in points.size() if answer else 0:
		answer.columns.height[row] += origin.y
		answer.columns.x[row] = points[row].x
		answer.columns.z[row] = points[row].y
	return answer


## Makes a texture that holds an output over a region, of a size in texels. It is [code]null[/code]
## if there is no such output.
func create_map(output: String, resolution := Vector2i(256, 256)) -> Map:
	var described := _find_output("map", output) if is_loaded() else {}
	if resolution != resolution.clampi(1, MAX_MAP_SIDE):
		report(
			"a map's resolution", "expected 1 to %d a side, found %s" % [MAX_MAP_SIDE, resolution]
		)
		return null
	if described.is_empty():
		return null
	var map := Map.new(described, resolution)
	_maps.append(weakref(map))
	return map


## Stirs the water within a radius of a point of the world, as a finger would. A radius of 0 stops
## that.
func stir(at: Vector3, radius: float) -> void:
	if not at.is_finite() or not is_finite(radius) or radius < 0.0:
		report(
			"stir",
			"expected a finite point and a radius of 0 or more, found %s and %s" % [at, radius]
		)
		return
	var own := at - _origin()
	_pointer = Vector3(own.x, own.z, radius)


## Throws all state away. It begins again at [member time], with the graph's warm-up.
func restart() -> void:
	if is_loaded():
		_frame.restarts = true
		_clock.restart(time, _parameters.scene_seconds("warm_up"))


## Sets [member time], and awaits the simulations' running every tick up to it, over as many frames
## as that takes. A time before their state restarts them. [code]await run_to(time)[/code] waits for
## the warm-up.
func run_to(seconds: float) -> void:
	time = seconds
	if not is_loaded():
		return
	if Clock.tick_at(time) < _clock.tick:
		restart()
	_clock.owe_until(time)
	_is_running_to = true
	await caught_up


## The time on the water's clock at which the present physics step begins.
func get_physics_time() -> float:
	var steps := Engine.get_physics_frames() - 1 - _physics_steps
	return time + steps * get_physics_process_delta_time() * get_rate()


## How many of the water's seconds pass in one of the game's just now.
func get_rate() -> float:
	var is_moving := is_playing and not _is_running_to and can_process()
	return time_scale if is_moving and is_finite(time_scale) else 0.0


## The world Y that waves are measured from.
func get_sea_level() -> float:
	return _origin().y + (_parameters.value(_find("sea_level")) if _parameters else 0.0)


## For [SpumeBody]: [param rows] is called in each frame, and gives a body's words or none.
func add_body(rows: Callable) -> void:
	_bodies.append(rows)


## For [SpumeBody].
func remove_body(rows: Callable) -> void:
	_bodies.erase(rows)


## For [SpumeFloat]: adds some X and Z of the world to this frame's one query of heights without
## wakes. It is [code]null[/code] if there is no water to ask.
func add_float_points(points: PackedVector2Array) -> Batch:
	var output := _heights_output(false) if is_loaded() else {}
	return _queries.add_points(output, _to_own_space(points)) if output else null


## Logs an error, unless one about the same subject has been logged since the export was read.
func report(subject: String, cause: String) -> void:
	if not _reported.has(subject):
		_reported[subject] = true
		push_error("SpumeWater `%s`: %s: %s" % [name, subject, cause])


func _set_file(path: String) -> void:
	file = path
	_watch = null
	if is_inside_tree():
		_read_export()


func _set_time(seconds: float) -> void:
	if absf(seconds) <= Clock.MAX_SECONDS:
		time = seconds
	else:
		report("time", "%s is outside the limit of ±%d s" % [seconds, Clock.MAX_SECONDS])


func _enter_world() -> void:
	add_to_group(GROUP)
	if _watch == null:
		_read_export()
	# A node that enters the tree together with its viewport is told twice.
	if _link or RenderingServer.get_rendering_device() == null:
		return
	var shared: Array[RID] = []
	for other: Node3D in get_tree().get_nodes_in_group(GROUP):
		var link: SceneLink = other.get("_link")
		if link and other.get_world_3d() == get_world_3d():
			shared = link.shared_effects
	_link = SceneLink.new()
	_link.enter(self, shared)
	_link.set_renderer(_renderer)
	RenderingServer.frame_pre_draw.connect(_send_frame)
	if Engine.is_editor_hint():
		get_tree().node_added.connect(_watch_inspector)


func _exit_world() -> void:
	if _link == null:
		return
	_link.leave()
	_link = null
	RenderingServer.frame_pre_draw.disconnect(_send_frame)
	if Engine.is_editor_hint():
		get_tree().node_added.disconnect(_watch_inspector)


func _watch_inspector(node: Node) -> void:
	if node.is_class("EditorProperty"):
		_add_tooltip.call_deferred(node.get_instance_id())


func _add_tooltip(row_id: int) -> void:
	var row: Control = instance_from_id(row_id)
	if row and _parameters and row.call("get_edited_object") == self:
		Inspector.add_tooltip(row, _parameters)


## If it fails, the export that was playing runs on.
func _read_export() -> void:
	if _watch == null:
		_watch = ExportWatch.new(file)
	var files := ExportFiles.new(file)
	var parameters: Parameters = null if files.error else Parameters.new(files.plan.parameters)
	var has_device := RenderingServer.get_rendering_device() != null
	var renderer := Renderer.new(files, parameters) if parameters and has_device else null
	_error = files.error
	if renderer and renderer.player.error:
		_error = "%s: %s" % [file, renderer.player.error]
		RenderThread.release(renderer)
	_watch.has_failed = not _error.is_empty()
	if not _watch.has_failed:
		_start(files, parameters, renderer)
		_error = "" if has_device else "%s: %s" % [file, NO_DEVICE]
	# The editor has a warning on the node, and also runs with no GPU to import or to pack a game.
	var is_logged := _watch.has_failed or not (has_device or Engine.is_editor_hint())
	# Each version of the file is reported once, however often it is tried.
	if is_logged and not _reported.has(file + _watch.digest):
		_reported[file + _watch.digest] = true
		push_error("SpumeWater `%s`: %s" % [name, _error])
	update_configuration_warnings()


## With no renderer, parameters can still be read and set.
func _start(files: ExportFiles, parameters: Parameters, renderer: Renderer) -> void:
	var is_first := _parameters == null
	_plan = files.plan
	_parameters = parameters
	_reported.clear()
	_frame = Frame.new()
	_replace_renderer(renderer)
	if renderer:
		# The exported values go first, so that only those that differ restart a warm start.
		var exported := range(parameters.all.size()).map(parameters.components)
		RenderingServer.call_on_render_thread(renderer.begin.bind(exported, files.start))
	for key in _given:
		_assign(key, _given[key])
	_loop_seconds = parameters.scene_seconds("loop_seconds")
	_clock.restart(time, parameters.scene_seconds("warm_up"))
	if files.start:
		if is_first and time == 0.0:
			time = Clock.seconds_at(files.start.tick)
		_clock.tick = files.start.tick
		_clock.owed = 0
	_queries.move_to(_plan)
	for map in _living_maps():
		map.forget_plan()
	notify_property_list_changed()
	if renderer:
		loaded.emit()


func _replace_renderer(renderer: Renderer) -> void:
	if _link:
		_link.set_renderer(renderer)
	if _renderer:
		RenderThread.release(_renderer)
	_renderer = renderer
	if renderer:
		renderer.refused.connect(report, CONNECT_DEFERRED)


func _find(key: String) -> int:
	return _parameters.find(key) if _parameters else -1


func _report_unknown(key: String) -> void:
	report("parameter `%s`" % key, "%s has no parameter of that name" % file)


func _assign(key: String, value: Variant) -> bool:
	var index := _find(key)
	if index < 0:
		_report_unknown(key)
		return false
	var before := _parameters.components(index)
	var cause := _parameters.assign(index, value)
	if cause:
		report("parameter `%s`" % key, cause)
	elif _parameters.components(index) != before:
		for changed in _parameters.followers(index):
			_frame.parameters[changed] = _parameters.components(changed)
		if key == "loop_seconds":
			_loop_seconds = _parameters.scene_seconds(key)
	return cause.is_empty()


func _find_output(kind: String, output: String) -> Dictionary:
	var found := Queries.find_output(_plan, kind, output) if output else {}
	if found.is_empty():
		var cause := "there is none to take %ss of: export it with `--output`. This export has: %s"
		report("output `%s`" % output, cause % [kind.trim_suffix("s"), ", ".join(get_outputs())])
	return found


func _heights_output(with_wakes: bool) -> Dictionary:
	var found := {} if with_wakes else Queries.find_output(_plan, "heights_without_wakes")
	found = found if found else Queries.find_output(_plan, "heights")
	if found.is_empty():
		report("heights", "the graph's picture draws no waves")
	return found


func _ask(output: Dictionary, points: PackedVector2Array) -> Dictionary:
	var cause := "it has no points" if points.is_empty() else Queries.refusal(points)
	if output and cause:
		report("a query of `%s`" % output.name, cause)
	return {} if output.is_empty() or cause else await _queries.ask_points(output, points)


func _origin() -> Vector3:
	return global_position if is_inside_tree() else position


func _to_own_space(points: PackedVector2Array) -> PackedVector2Array:
	var origin := _origin()
	return Transform2D(0.0, -Vector2(origin.x, origin.z)) * points


func _living_maps() -> Array[Map]:
	var living: Array[Map] = []
	for reference: WeakRef in _maps.duplicate():
		if reference.get_ref():
			living.append(reference.get_ref())
		else:
			_maps.erase(reference)
	return living


func _move_clock(delta: float) -> void:
	time += delta * get_rate()
	_physics_steps = Engine.get_physics_frames() + Engine.get_physics_interpolation_fraction() - 1.0
	if _link and _watch.poll():
		_read_export()
	if _link and Engine.is_editor_hint() and is_loaded() and (is_playing or _clock.owed > 0):
		# The editor draws a frame only when the RenderingServer has been told something.
		_link.attach(is_visible_in_tree())


## It is called once all scripts have moved the cameras and the bodies, and only if a frame is
## drawn.
func _send_frame() -> void:
	if not is_loaded():
		return
	var frame := _frame
	_frame = Frame.new()
	var was_behind := _clock.owed > 0 or _is_running_to
	frame.seconds = time
	frame.loop_seconds = _loop_seconds
	if _plan.tick.is_empty():
		_clock.restart(time, 0.0)
	frame.tick_count = _clock.advance(time, is_playing)
	frame.last_tick = _clock.tick
	_describe_scene(frame)
	_describe_bodies(frame)
	_describe_maps(frame)
	# A query at a chosen time waits for the state to be that time's.
	if _clock.owed == 0 or (is_playing and not _is_running_to):
		frame.batches = _queries.take_unsent()
	RenderingServer.call_on_render_thread(_renderer.advance.bind(frame))
	_link.attach(is_visible_in_tree())
	if was_behind and _clock.owed == 0:
		_is_running_to = false
		caught_up.emit.call_deferred()


func _describe_scene(frame: Frame) -> void:
	frame.origin = _origin()
	frame.pointer = _pointer
	frame.is_relative = rides_with_graph_camera
	frame.draws_sky = draws_sky
	frame.is_tone_mapped = uses_graph_tone_curve
	_link.light(frame, sun)
	var camera := _main_camera()
	var centre := frame.origin
	if camera:
		frame.eye = camera.get_camera_transform()
		centre = _looked_at(frame.eye)
	if is_instance_valid(focus) and focus.is_inside_tree():
		centre = focus.global_position
	if centre.is_finite():
		frame.focus = Vector2(centre.x - frame.origin.x, centre.z - frame.origin.z)


func _main_camera() -> Camera3D:
	if Engine.is_editor_hint():
		return (
			Engine.get_singleton("EditorInterface").call("get_editor_viewport_3d").get_camera_3d()
		)
	return get_viewport().get_camera_3d()


## Where a camera's axis meets the level sea, or else a point a little ahead of it.
func _looked_at(eye: Transform3D) -> Vector3:
	var axis := -eye.basis.z.normalized()
	var height := absf(eye.origin.y - get_sea_level())
	var reach := FOCUS_REACH + FOCUS_REACH_BY_HEIGHT * height
	return eye.origin + axis * (minf(height / -axis.y, reach) if axis.y < 0.0 else reach)


## The first row has their count, and the whole seconds and the fraction that they hold for.
func _describe_bodies(frame: Frame) -> void:
	frame.bodies = Clock.words(time, 0.0)
	var count := 0
	for body in _bodies:
		var rows: PackedInt32Array = body.call()
		if rows and count == Values.MAX_BODIES:
			report("the bodies", "only the first %d stir the water" % Values.MAX_BODIES)
		elif rows:
			frame.bodies.append_array(rows)
			count += 1
	frame.bodies[0] = count
	if count == 0:
		frame.bodies.fill(0)


func _describe_maps(frame: Frame) -> void:
	var origin := Vector2(frame.origin.x, frame.origin.z)
	for map in _living_maps():
		var output := _find_output("map", map.output)
		if not (
			map.center.is_finite() and map.size.is_finite() and minf(map.size.x, map.size.y) > 0.0
		):
			report("the map of `%s`" % map.output, "its region must be finite, with a size above 0")
		elif output:
			var target := map.place(frame.focus + origin)
			var centre := map.center - origin
			var region := PackedFloat32Array([centre.x, centre.y, map.size.x, map.size.y])
			frame.maps[target] = [output, region.to_byte_array()]
