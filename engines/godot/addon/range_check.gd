@tool
extends RefCounted
## Checks the counts of an indirect dispatch on the GPU, since one past the limit is undefined
## behaviour. Past the limit it gives zeroes, as WebGPU does.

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


## Returns the buffer to dispatch from.
func record(asked: RID) -> RID:
	if not _uniform_sets.has(asked):
		var type := RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER
		var uniforms: Array[RDUniform] = [
			Gpu.uniform(0, type, asked), Gpu.uniform(1, type, _allowed)
		]
		_uniform_sets[asked] = _device.uniform_set_create(uniforms, _shader, 0)
	var list := _device.compute_list_begin()
	_device.compute_list_bind_compute_pipeline(list, _pipeline)
	_device.compute_list_bind_uniform_set(list, _uniform_sets[asked], 0)
	_device.compute_list_dispatch(list, 1, 1, 1)
	_device.compute_list_end()
	return _allowed
