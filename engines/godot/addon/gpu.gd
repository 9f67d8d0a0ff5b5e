@tool
extends RefCounted
## The few objects that every pass may bind, and the shaders and buffers that a player must free.

const CLOCK_BYTES := 16

var device := RenderingServer.get_rendering_device()
var clock: RID
var clamp_sampler: RID
var repeat_sampler: RID

var _owned: Array[RID] = []


func _init() -> void:
	clock = own(device.uniform_buffer_create(CLOCK_BYTES))
	clamp_sampler = _sampler(RenderingDevice.SAMPLER_REPEAT_MODE_CLAMP_TO_EDGE)
	repeat_sampler = _sampler(RenderingDevice.SAMPLER_REPEAT_MODE_REPEAT)


static func uniform(binding: int, type: RenderingDevice.UniformType, object: RID) -> RDUniform:
	var made := RDUniform.new()
	made.binding = binding
	made.uniform_type = type
	made.add_id(object)
	return made


## It is freed by [method release].
func own(object: RID) -> RID:
	if object.is_valid():
		_owned.append(object)
	return object


## Builds one of the addon's own shaders.
func compile(name: String, source: RDShaderSource) -> RID:
	var spirv := device.shader_compile_spirv_from_source(source)
	return own(device.shader_create_from_spirv(spirv, "Spume: " + name))


## Godot frees the pipelines and uniform sets of a shader with it.
func release() -> void:
	for object in _owned:
		device.free_rid(object)
	_owned.clear()


func _sampler(mode: RenderingDevice.SamplerRepeatMode) -> RID:
	var state := RDSamplerState.new()
	state.min_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
	state.mag_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
	state.mip_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
	state.repeat_u = mode
	state.repeat_v = mode
	return own(device.sampler_create(state))
