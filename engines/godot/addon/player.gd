@tool
extends RefCounted
## Runs a plan on Godot's RenderingDevice. It is a port of the player in crates/runtime, and knows
## nothing of water.
##
## Any thread may make one. All its methods are for the render thread.

const Clock := preload("clock.gd")
const CommandList := preload("command_list.gd")
const ExportFiles := preload("export_files.gd")
const Gpu := preload("gpu.gd")
const Parameters := preload("parameters.gd")
const Program := preload("program.gd")
const Recorder := preload("recorder.gd")
const Resources := preload("resources.gd")
const Schedule := preload("schedule.gd")
const Screen := preload("screen.gd")
const Snapshot := preload("snapshot.gd")
const Step := preload("step.gd")
const Stored := preload("stored.gd")
const Values := preload("values.gd")

## A steady game needs a few lists of commands. All are forgotten when a screen has this many.
const MAX_COMMAND_LISTS := 256

## Why this GPU cannot run the plan, or nothing.
var error := ""
var plan: Dictionary
var gpu := Gpu.new()
var resources: Resources
var values: Values
## The time that pictures, maps and queries are for.
var seconds := 0.0
var loop_seconds := 0.0

var _steps: Array[Step] = []
var _init_passes: PackedInt32Array
var _tick_passes: PackedInt32Array
var _schedule: Schedule
var _recorder: Recorder
## The nodes whose state is yet to be set up.
var _uninitialised: Dictionary[String, bool] = {}
var _clock_words := PackedInt32Array()
## The parameters that set a program moving, and whether each does so now.
var _rates: Dictionary[int, bool] = {}
## The derived passes that go stale when the clock, the scene or the screen changes.
var _after_clock: PackedInt32Array
var _after_scene: PackedInt32Array
var _after_screen: PackedInt32Array
## The nodes whose state has the size of the picture.
var _screen_nodes: Array[String] = []


func _init(files: ExportFiles) -> void:
	plan = files.plan
	var programs: Array[Program] = []
	for described: Dictionary in plan.programs:
		programs.append(Program.new(plan, programs.size()))
		if described.motion is Dictionary:
			for rate: int in described.motion.with_rates:
				_rates[rate] = false
	for described: Dictionary in plan.passes:
		_steps.append(Step.new(described, programs))
	_init_passes = plan.init
	_tick_passes = plan.tick
	_schedule = Schedule.new(_steps, _init_passes + _tick_passes)
	values = Values.new(programs, _steps, _schedule)
	values.set_integer("has_camera", 1)
	resources = Resources.new(gpu, plan, _steps)
	values.set_viewport(resources.screen.size)
	_recorder = Recorder.new(gpu, files, _steps, resources)
	error = _recorder.error if _recorder.error else resources.check_limits(resources.screen)

	_after_clock = _dependents_where(_moves)
	_after_scene = _dependents_where(_reads_scene)
	_after_screen = _schedule.dependents_of(resources.screen_passes)
	for index in _init_passes + _tick_passes:
		if resources.is_screen_sized(_steps[index].writes):
			_screen_nodes.append(_steps[index].node)
	restart()


## Frees all that it has on the GPU.
func release() -> void:
	resources.release()
	gpu.release()


## Throws all state away.
func restart() -> void:
	for index in _init_passes + _tick_passes:
		_uninitialised[_steps[index].node] = true


## Takes a snapshot's state in place of its own.
func restore(snapshot: Snapshot) -> void:
	var saved := snapshot.unpack()
	for resource in _state():
		var copies := saved[[plan.resources[resource].node, plan.resources[resource].name]]
		for copy in copies.size():
			resources.stored[resource].write(resources.fronts[resource] ^ copy, copies[copy])
	_schedule.is_stale.fill(1)
	_uninitialised.clear()


## Gives a parameter a new value. The simulations that it names in `restarts` start afresh.
func set_parameter(index: int, components: PackedFloat64Array) -> void:
	var parameter: Dictionary = plan.parameters[index]
	values.set_parameter(index, components)
	for node: String in parameter.get("restarts", []):
		_uninitialised[node] = true
	if _rates.has(index):
		var width := Parameters.WIDTHS[parameter.kind]
		var is_moving := components.slice(0, width).count(0.0) < width
		if is_moving != _rates[index]:
			_rates[index] = is_moving
			_after_clock = _dependents_where(_moves)


## Makes a screen the one that pictures are drawn on, with the scene that it holds now.
func set_screen(screen: Screen) -> void:
	_schedule.make_stale(_after_scene)
	if screen == resources.screen:
		return
	resources.use(screen)
	values.set_viewport(screen.size)
	_schedule.make_stale(_after_screen)
	for node in _screen_nodes:
		_uninitialised[node] = true


## Sets up the state that must start afresh, and then runs the ticks that end with
## [param last_tick].
func simulate(last_tick: int, count: int) -> void:
	if not _uninitialised.is_empty():
		_set_clock(Clock.seconds_at(last_tick - count))
		_initialise()
	if not _tick_passes.is_empty():
		for tick in range(last_tick - count + 1, last_tick + 1):
			_set_clock(Clock.seconds_at(tick))
			_run_known(_tick_passes, true)


## Brings an output up to date for [member seconds], and returns the texture or buffer that holds
## it.
func derive(output: Dictionary) -> RID:
	_set_clock(seconds)
	_run_known(output.prerequisites, false)
	return resources.front(output.resource)


## The same, for an output that takes arguments. Its own pass runs over [param threads], unless that
## is zero.
func derive_with(output: Dictionary, arguments: PackedByteArray, threads: Vector3i) -> RID:
	var own: int = output.prerequisites[-1]
	gpu.device.buffer_update(resources.front(output.arguments), 0, arguments.size(), arguments)
	if threads != Vector3i.ZERO:
		_steps[own].set_counts(_steps[own].program.workgroups(threads))
	_set_clock(seconds)
	_run_known(output.prerequisites.slice(0, -1), false)
	var list := CommandList.new()
	_recorder.record(_steps[own], list)
	_play(list)
	return resources.front(output.resource)


## Fills a texture of the host's with a map output. [param uniform_sets] keeps what shows it that
## one.
func fill_map(
	output: Dictionary, map: Stored, uniform_sets: Dictionary[int, RID], region: PackedByteArray
) -> void:
	var resource: int = output.resource
	var own := resources.stored[resource]
	resources.stored[resource] = map
	_steps[output.prerequisites[-1]].program.uniform_sets = uniform_sets
	derive_with(output, region, Vector3i(map.shape.size.x, map.shape.size.y, 1))
	resources.stored[resource] = own


func _state() -> Array[int]:
	var found: Dictionary[int, bool] = {}
	for index in _init_passes + _tick_passes:
		for resource in _steps[index].writes:
			found[resource] = true
	return found.keys()


func _dependents_where(is_wanted: Callable) -> PackedInt32Array:
	var is_at_wanted := func(index: int) -> bool: return is_wanted.call(_steps[index])
	return _schedule.dependents_of(range(_steps.size()).filter(is_at_wanted))


func _reads_scene(step: Step) -> bool:
	return step.program != null and step.program.reads_scene


## Whether its own result changes with the time. It may bind the clock and yet stand still.
func _moves(step: Step) -> bool:
	if step.program == null:
		return step.kind == Step.Kind.LOAD and step.command.frames != null
	var motion: Variant = step.program.described.motion
	if motion is String:
		return motion == "always"
	return motion.with_rates.any(func(rate: float) -> bool: return _rates[int(rate)])


func _set_clock(now: float) -> void:
	_recorder.seconds = now
	var words := Clock.words(now, loop_seconds)
	if words != _clock_words:
		_clock_words = words
		gpu.device.buffer_update(gpu.clock, 0, Gpu.CLOCK_BYTES, words.to_byte_array())
		_schedule.make_stale(_after_clock)


func _initialise() -> void:
	for resource in _state():
		if _uninitialised.has(plan.resources[resource].node):
			resources.stored[resource].clear()
	var is_wanted := func(index: int) -> bool: return _uninitialised.has(_steps[index].node)
	for index: int in Array(_init_passes + _tick_passes).filter(is_wanted):
		_schedule.make_stale(_schedule.readers[index])
	_play(_record(Array(_init_passes).filter(is_wanted), true))
	_uninitialised.clear()


## The commands of some passes follow from which passes are stale and how paired resources stand. In
## a steady game those repeat, so the commands are looked up.
func _run_known(passes: PackedInt32Array, are_stateful: bool) -> void:
	var lists := resources.screen.command_lists
	var key := [passes, _schedule.is_stale + resources.fronts]
	var list: CommandList = lists.get(key)
	if list:
		_schedule.is_stale = list.stale_after.duplicate()
		resources.fronts = list.fronts_after.duplicate()
	else:
		if lists.size() == MAX_COMMAND_LISTS:
			lists.clear()
		list = _record(passes, are_stateful)
		lists[key] = list
	_play(list)


func _play(list: CommandList) -> void:
	values.upload(list.programs)
	list.play(gpu.device)


## Stateful passes all run, each after what it needs. Of derived ones only the stale do.
func _record(passes: PackedInt32Array, are_stateful: bool) -> CommandList:
	var list := CommandList.new()
	if are_stateful:
		for index in passes:
			_record_stale(_steps[index].prerequisites, list)
			_recorder.record(_steps[index], list)
			_schedule.make_stale(_schedule.readers[index])
	else:
		_record_stale(passes, list)
	list.stale_after = _schedule.is_stale.duplicate()
	list.fronts_after = resources.fronts.duplicate()
	return list


func _record_stale(passes: PackedInt32Array, list: CommandList) -> void:
	for index in passes:
		if _schedule.is_stale[index]:
			_schedule.is_stale[index] = 0
			_recorder.record(_steps[index], list)
