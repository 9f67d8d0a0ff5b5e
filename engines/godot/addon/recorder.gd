@tool
extends RefCounted
## Builds a plan's pipelines, and turns one pass at a time into commands.

const ArrayLengths := preload("array_lengths.gd")
const Clock := preload("clock.gd")
const CommandList := preload("command_list.gd")
const ExportFiles := preload("export_files.gd")
const Gpu := preload("gpu.gd")
const Program := preload("program.gd")
const RangeCheck := preload("range_check.gd")
const Resources := preload("resources.gd")
const Step := preload("step.gd")
const Stored := preload("stored.gd")

const WORD_BYTES := 4

## Which shader this GPU refused, or nothing.
var error := ""
## The time that commands are being played for.
var seconds := 0.0

var _device: RenderingDevice
var _files: ExportFiles
var _resources: Resources
var _range_check: RangeCheck


func _init(gpu: Gpu, files: ExportFiles, steps: Array[Step], resources: Resources) -> void:
	_device = gpu.device
	_files = files
	_resources = resources
	# Programs with the same shader and the same sizes of buffers share a pipeline.
	var first_of_shader: Dictionary[Array, Program] = {}
	for step in steps:
		if step.kind == Step.Kind.DISPATCH_INDIRECT and _range_check == null:
			_range_check = RangeCheck.new(gpu)
		var program := step.program
		if program == null or program.shader.is_valid():
			continue
		var sizes := _buffer_sizes(program)
		var first: Program = first_of_shader.get_or_add([program.described.shader, sizes], program)
		if first == program and not _build(gpu, step, sizes):
			error = "%s: this GPU's driver refused its shader" % step.label
			return
		program.shader = first.shader
		program.pipeline = first.pipeline
		_create_buffers(gpu, program)


## Adds a pass to a list, for the way that paired resources stand now.
func record(step: Step, list: CommandList) -> void:
	if step.is_skipped:
		return
	var program := step.program
	if program and program.word_count > 0 and program.index not in list.programs:
		list.programs.append(program.index)
	match step.kind:
		Step.Kind.DISPATCH:
			list.add_dispatch(program.pipeline, _uniform_set(program), step.counts)
		Step.Kind.DISPATCH_INDIRECT:
			var groups := _resources.front(step.resource)
			if step.command.is_checked:
				groups = _range_check.record_check(groups, list)
			elif step.resource in program.reads + program.writes:
				groups = _range_check.record_copy(groups, list)
			list.add_dispatch(program.pipeline, _uniform_set(program), groups)
		Step.Kind.DRAW:
			_record_draw(step, list)
		Step.Kind.SWAP:
			_resources.swap(step.resource)
		Step.Kind.CLEAR:
			list.add_call(_resources.stored[step.resource].clear)
		Step.Kind.LOAD:
			var stored := _resources.stored[step.resource]
			list.add_call(_load.bind(step, stored, _resources.fronts[step.resource]))


## The bytes of each buffer that it binds, by binding, but for those that follow the viewport.
func _buffer_sizes(program: Program) -> Dictionary[int, int]:
	var sizes: Dictionary[int, int] = {}
	for number: int in program.described.bindings.size():
		var binding: Variant = program.described.bindings[number]
		if binding is Dictionary and not binding.has("sampler"):
			var resource := Program.resource_of(binding)
			var shape := _resources.stored[resource].shape
			if shape.is_buffer() and not _resources.is_screen_sized([resource]):
				sizes[number] = shape.buffer_bytes
	return sizes


func _build(gpu: Gpu, step: Step, sizes: Dictionary[int, int]) -> bool:
	var program := step.program
	var spirv := RDShaderSPIRV.new()
	var stages := _files.shaders[int(program.described.shader)]
	for stage: RenderingDevice.ShaderStage in stages:
		spirv.set_stage_bytecode(stage, ArrayLengths.new(stages[stage]).for_buffers(sizes))
	program.shader = gpu.own(_device.shader_create_from_spirv(spirv, "Spume: " + step.label))
	if step.kind == Step.Kind.DRAW or not program.shader.is_valid():
		return program.shader.is_valid()
	program.pipeline = _device.compute_pipeline_create(program.shader)
	return program.pipeline.is_valid()


func _create_buffers(gpu: Gpu, program: Program) -> void:
	var bytes := program.word_count * WORD_BYTES
	if bytes > 0 and program.has_uniform_values():
		program.values_buffer = gpu.own(_device.uniform_buffer_create(bytes))
	elif bytes > 0:
		program.values_buffer = gpu.own(_device.storage_buffer_create(bytes))
	if "alarms" in program.described.bindings:
		var alarms: int = program.described.guarded_inputs.size() + 1
		program.alarms_buffer = gpu.own(_device.storage_buffer_create(alarms * WORD_BYTES))


func _uniform_set(program: Program) -> RID:
	var fronts := 0
	for resource in program.paired:
		fronts = fronts << 1 | _resources.fronts[resource]
	if not program.uniform_sets.has(fronts) and not program.described.bindings.is_empty():
		program.uniform_sets[fronts] = _resources.create_uniform_set(program)
	return program.uniform_sets.get(fronts, RID())


func _record_draw(step: Step, list: CommandList) -> void:
	var views: Array[RID] = []
	for resource in step.attachments():
		var copy := _resources.written_copy(resource)
		views.append(_resources.stored[resource].view(copy, false, 0, 1))
	var framebuffer := FramebufferCacheRD.get_cache_multipass(views, [], 1)
	var program := step.program
	if not program.pipeline.is_valid():
		program.pipeline = _create_draw_pipeline(step, framebuffer)
	var zeroes := PackedColorArray()
	zeroes.resize(step.command.targets.size())
	zeroes.fill(Color(0.0, 0.0, 0.0, 0.0))
	var uniform_set := _uniform_set(program)
	list.add_call(_draw.bind(framebuffer, zeroes, program.pipeline, uniform_set, step.counts))


## Triangle strips, into targets that are cleared to 0 first. Greater depth wins.
func _draw(
	framebuffer: RID, zeroes: PackedColorArray, pipeline: RID, uniform_set: RID, counts: Vector3i
) -> void:
	var list := _device.draw_list_begin(framebuffer, RenderingDevice.DRAW_CLEAR_ALL, zeroes, 0.0)
	if counts.x > 2 and counts.y > 0:
		_device.draw_list_bind_render_pipeline(list, pipeline)
		if uniform_set:
			_device.draw_list_bind_uniform_set(list, uniform_set, 0)
		_device.draw_list_draw(list, false, counts.y, counts.x)
	_device.draw_list_end()


func _create_draw_pipeline(step: Step, framebuffer: RID) -> RID:
	var depth := RDPipelineDepthStencilState.new()
	depth.enable_depth_test = step.command.depth != null
	depth.enable_depth_write = depth.enable_depth_test
	depth.depth_compare_operator = RenderingDevice.COMPARE_OP_GREATER
	var targets: Array[RDPipelineColorBlendStateAttachment] = []
	for _target: float in step.command.targets:
		targets.append(RDPipelineColorBlendStateAttachment.new())
	var blend := RDPipelineColorBlendState.new()
	blend.attachments = targets
	return _device.render_pipeline_create(
		step.program.shader,
		_device.framebuffer_get_format(framebuffer),
		RenderingDevice.INVALID_FORMAT_ID,
		RenderingDevice.RENDER_PRIMITIVE_TRIANGLE_STRIPS,
		RDPipelineRasterizationState.new(),
		RDPipelineMultisampleState.new(),
		depth,
		blend
	)


## Fills a resource with the frame of its data that the time calls for, unless it holds that
## already.
func _load(step: Step, stored: Stored, copy: int) -> void:
	var frames: Variant = step.command.frames
	var count: int = 1 if frames == null else frames.count
	var repeats := frames != null and frames.repeats_with_time_at != null
	var frame := 0 if frames == null else floori(seconds * frames.rate + Clock.ROUNDING_MARGIN)
	if not repeats:
		frame = clampi(frame, 0, count - 1)
	if stored.loaded_frame == frame:
		return
	var bytes := _files.data(step.resource, posmod(frame, count))
	if repeats:
		# A float holds a late frame's time too coarsely, so what it loses goes in a second word.
		var begins: float = frame / frames.rate
		var coarse_at: int = frames.repeats_with_time_at[0] * WORD_BYTES
		var rest_at: int = frames.repeats_with_time_at[1] * WORD_BYTES
		bytes = bytes.duplicate()
		bytes.encode_float(coarse_at, begins)
		bytes.encode_float(rest_at, begins - bytes.decode_float(coarse_at))
	stored.write(copy, bytes)
	stored.loaded_frame = frame
