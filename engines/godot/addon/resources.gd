@tool
extends RefCounted
## A plan's textures and buffers, on each size of picture that is in use, and the uniform sets that
## show them to programs.

const Count := preload("count.gd")
const Gpu := preload("gpu.gd")
const Program := preload("program.gd")
const RangeCheck := preload("range_check.gd")
const Screen := preload("screen.gd")
const Shape := preload("shape.gd")
const Step := preload("step.gd")
const Stored := preload("stored.gd")

## The size of the picture until one is drawn. Nothing of this size is made unless a solver reads
## it.
const FIRST_VIEWPORT := Vector2i(1280, 720)
## What a size needs is kept for this many frames after it was last drawn.
const SCREEN_LIFE_FRAMES := 120

## By resource, on the present screen.
var stored: Array[Stored] = []
## By resource: the copy that shaders read. The other, if there is one, is written.
var fronts := PackedByteArray()
var screen: Screen
## The passes whose work differs from one screen to another.
var screen_passes := PackedInt32Array()

var _gpu: Gpu
var _plan: Dictionary
var _steps: Array[Step]
var _screens: Dictionary[Vector2i, Screen] = {}
var _screen_resources := PackedInt32Array()
var _drawn := PackedInt32Array()
var _viewed_as_arrays := PackedInt32Array()
var _frame := 0


func _init(gpu: Gpu, plan: Dictionary, steps: Array[Step]) -> void:
	_gpu = gpu
	_plan = plan
	_steps = steps
	stored.resize(plan.resources.size())
	fronts.resize(stored.size())
	for step in steps:
		if step.kind == Step.Kind.DRAW:
			_drawn.append_array(step.command.targets)
	for program: Dictionary in plan.programs:
		for binding: Variant in program.bindings:
			if binding is Dictionary and binding.has("level"):
				_viewed_as_arrays.append(Program.resource_of(binding))
	for index in stored.size():
		if Shape.follows_viewport(plan.resources[index].storage):
			_screen_resources.append(index)
		else:
			stored[index] = _describe(index, FIRST_VIEWPORT)
	for index in steps.size():
		var step := steps[index]
		step.set_counts(step.counts_on(FIRST_VIEWPORT))
		var reads_scene := step.program != null and step.program.reads_scene
		if reads_scene or step.follows_viewport() or is_screen_sized(step.reads + step.writes):
			screen_passes.append(index)
	use(screen_for(FIRST_VIEWPORT))


## Whether any of some resources follows the size of the picture.
func is_screen_sized(resources: PackedInt32Array) -> bool:
	for resource in resources:
		if resource in _screen_resources:
			return true
	return false


## The copy of a resource that shaders read.
func front(resource: int) -> RID:
	return stored[resource].object(fronts[resource])


## The copy that they write.
func written_copy(resource: int) -> int:
	return fronts[resource] ^ int(_plan.resources[resource].is_paired)


func swap(resource: int) -> void:
	fronts[resource] = written_copy(resource)


func screen_for(size: Vector2i) -> Screen:
	if not _screens.has(size):
		# A window that is being resized has a new size in each frame, and never an old one again.
		_drop_screens(_frame - 1)
		_screens[size] = _create_screen(size)
	_screens[size].last_frame = _frame
	return _screens[size]


func use(other: Screen) -> void:
	screen = other
	for resource in screen.stored:
		stored[resource] = screen.stored[resource]
	for index in screen.counts:
		_steps[index].set_counts(screen.counts[index])
	for program in screen.uniform_sets:
		program.uniform_sets = screen.uniform_sets[program]


## Frees what belongs to sizes that are no longer drawn.
func begin_frame() -> void:
	_frame += 1
	if _screens.size() > 1:
		_drop_screens(_frame - SCREEN_LIFE_FRAMES)


## For the way that the program's paired resources stand now.
func create_uniform_set(program: Program) -> RID:
	var uniforms: Array[RDUniform] = []
	for binding: Variant in program.described.bindings:
		var number := uniforms.size()
		if binding is String:
			uniforms.append(_own_uniform(number, binding, program))
		elif binding.has("sampler"):
			var sampler := _gpu.repeat_sampler if binding.sampler.repeats else _gpu.clamp_sampler
			uniforms.append(Gpu.uniform(number, RenderingDevice.UNIFORM_TYPE_SAMPLER, sampler))
		else:
			uniforms.append(_resource_uniform(number, binding))
	return _gpu.device.uniform_set_create(uniforms, program.shader, 0)


## Which resource or pass is too large for this GPU on a screen, or nothing.
func check_limits(on: Screen) -> String:
	var side := _gpu.device.limit_get(RenderingDevice.LIMIT_MAX_TEXTURE_SIZE_2D)
	for index in stored.size():
		var own: Stored = on.stored.get(index, stored[index])
		if maxi(own.shape.size.x, own.shape.size.y) > side:
			var figures := [_label(index), own.shape.size.x, own.shape.size.y, side]
			return "`%s` is %d × %d, over this GPU's limit of %d a side" % figures
	for index in on.counts:
		var counts := on.counts[index]
		var is_over := counts[counts.max_axis_index()] > RangeCheck.MAX_WORKGROUPS
		if is_over and _steps[index].kind == Step.Kind.DISPATCH:
			var figures := [_steps[index].label, counts, RangeCheck.MAX_WORKGROUPS]
			return "%s needs %s workgroups, over the limit of %d along an axis" % figures
	return ""


func release() -> void:
	for own: Screen in _screens.values():
		own.release()
	for own in stored:
		own.release()


func _label(resource: int) -> String:
	return "%s.%s" % [_plan.resources[resource].node, _plan.resources[resource].name]


func _describe(resource: int, viewport: Vector2i) -> Stored:
	var described: Dictionary = _plan.resources[resource]
	var shape := Shape.new(described.storage, viewport)
	var made := Stored.new(_label(resource), shape, 2 if described.is_paired else 1)
	made.is_drawn = resource in _drawn
	made.is_viewed_as_array = resource in _viewed_as_arrays
	return made


func _create_screen(size: Vector2i) -> Screen:
	var made := Screen.new(size)
	for resource in _screen_resources:
		made.stored[resource] = _describe(resource, size)
	for index in screen_passes:
		var step := _steps[index]
		if step.follows_viewport():
			made.counts[index] = step.counts_on(size)
		if step.program and (step.program.reads_scene or is_screen_sized(step.reads + step.writes)):
			var sets: Dictionary[int, RID] = {}
			made.uniform_sets[step.program] = sets
	made.error = check_limits(made)
	for assumption: Dictionary in _plan.assumptions:
		if Count.evaluate(assumption.condition, size) == 0.0:
			made.error = assumption.otherwise
	return made


## The present screen stays, since passes still point at it.
func _drop_screens(before_frame: int) -> void:
	for old: Screen in _screens.values():
		if old != screen and old.last_frame < before_frame:
			old.release()
			_screens.erase(old.size)


func _own_uniform(number: int, name: String, program: Program) -> RDUniform:
	var type := RenderingDevice.UNIFORM_TYPE_UNIFORM_BUFFER
	var object := _gpu.clock
	match name:
		"values":
			object = program.values_buffer
			if not program.has_uniform_values():
				type = RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER
		"alarms":
			type = RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER
			object = program.alarms_buffer
		"scene_color", "scene_depth":
			type = RenderingDevice.UNIFORM_TYPE_TEXTURE
			object = (screen.scene_color if name == "scene_color" else screen.scene_depth).object()
	return Gpu.uniform(number, type, object)


func _resource_uniform(number: int, binding: Dictionary) -> RDUniform:
	var resource := Program.resource_of(binding)
	var own := stored[resource]
	var copy := written_copy(resource) if binding.has("write") else fronts[resource]
	if own.shape.is_buffer():
		return Gpu.uniform(number, RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER, own.object(copy))
	var view: RID
	if binding.has("level"):
		view = own.view(copy, true, binding.level.level, 1)
	else:
		view = own.view(
			copy, own.shape.is_array, 0, 1 if binding.has("write") else own.shape.levels
		)
	if Program.is_written(binding):
		return Gpu.uniform(number, RenderingDevice.UNIFORM_TYPE_IMAGE, view)
	return Gpu.uniform(number, RenderingDevice.UNIFORM_TYPE_TEXTURE, view)
