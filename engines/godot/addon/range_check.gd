@tool
extends RefCounted
## Copies the counts of an indirect dispatch to a buffer of its own, and may check them on the way.

const CommandList := preload("command_list.gd")
const Gpu := preload("gpu.gd")

## Along each axis. Every GPU allows this many.
const MAX_WORKGROUPS := 65535
const COUNTS_BYTES := 12
const SOURCE := """
#version 450
layout(local_size_x = 1) in;
layout(binding = 0, std430) readonly buffer Asked { uint asked[3]; };
layout(binding = 1, std430) buffer Allowed { uint allowed[3]; };

void main() {
	bool is_in_range = max(asked[0], max(asked[1], asked[2])) <= %du;
	for (int axis = 0; axis < 3; axis++) {
		allowed[axis] = is_in_range ? asked[axis] : 0u;
	}
}
"""

var _device: RenderingDevice
var _shader: RID
var _pipeline: RID
var _allowed: RID
## By the buffer that is checked.
var _uniform_sets: Dictionary[RID, RID] = {}


func _init(gpu: Gpu) -> void:
	_device = gpu.device
	var source := RDShaderSource.new()
	source.source_compute = SOURCE % MAX_WORKGROUPS
	_shader = gpu.compile("check workgroup counts", source)
	_pipeline = _device.compute_pipeline_create(_shader)
	var usage := RenderingDevice.STORAGE_BUFFER_USAGE_DISPATCH_INDIRECT
	_allowed = gpu.own(_device.storage_buffer_create(COUNTS_BYTES, PackedByteArray(), usage))


## A count past the limit is undefined behaviour, so it gives zeroes instead, as WebGPU does.
## Returns the buffer to dispatch from.
func record_check(asked: RID, list: CommandList) -> RID:
	if not _uniform_sets.has(asked):
		var type := RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER
		var uniforms: Array[RDUniform] = [
			Gpu.uniform(0, type, asked), Gpu.uniform(1, type, _allowed)
		]
		_uniform_sets[asked] = _device.uniform_set_create(uniforms, _shader, 0)
	list.add_dispatch(_pipeline, _uniform_sets[asked], Vector3i.ONE)
	return _allowed


## For counts in a buffer that the dispatch also binds. Godot would put a barrier for only one of
## those two uses.
func record_copy(asked: RID, list: CommandList) -> RID:
	list.add_call(_device.buffer_copy.bind(asked, _allowed, 0, 0, COUNTS_BYTES))
	return _allowed
