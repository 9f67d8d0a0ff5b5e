@tool
extends RefCounted
## A shader with all that it is given. The substeps of a solver share one.

## More rows of values than fit a uniform buffer of 64 KiB go in a storage buffer.
const MAX_UNIFORM_ROWS := 4096
const ROW_BYTES := 16

## Its place among the plan's programs.
var index: int
## As the plan describes it.
var described: Dictionary
var reads: PackedInt32Array
var writes: PackedInt32Array
## Those of its resources that have two copies.
var paired: PackedInt32Array
var reads_scene := false

var shader: RID
## A draw's pipeline is made when it first has a framebuffer.
var pipeline: RID
## By a bit for the front copy of each of [member paired].
var uniform_sets: Dictionary[int, RID] = {}

## Where its values lie among those of all programs, in words.
var first_word := 0
var word_count := 0
## Godot binds only whole buffers, so each program has its own.
var values_buffer: RID
## Shaders raise alarms for Spume's editor. Nothing reads them here.
var alarms_buffer: RID

var _workgroup_size: Vector3i


func _init(plan: Dictionary, place: int) -> void:
	var program: Dictionary = plan.programs[place]
	index = place
	described = program
	var size: Array = plan.shaders[int(program.shader)].workgroup_size
	_workgroup_size = Vector3i(size[0], size[1], size[2]).maxi(1)
	for binding: Variant in program.bindings:
		if binding is String:
			reads_scene = reads_scene or binding.begins_with("scene_")
		elif not binding.has("sampler"):
			var resource := resource_of(binding)
			(writes if is_written(binding) else reads).append(resource)
			if plan.resources[resource].is_paired and resource not in paired:
				paired.append(resource)


## For a binding that shows a resource.
static func resource_of(binding: Dictionary) -> int:
	return binding.level.texture if binding.has("level") else binding.values()[0]


static func is_written(binding: Dictionary) -> bool:
	return binding.level.is_written if binding.has("level") else binding.has("write")


func has_uniform_values() -> bool:
	return word_count * 4 <= MAX_UNIFORM_ROWS * ROW_BYTES


## How many of its workgroups cover some threads.
func workgroups(threads: Vector3i) -> Vector3i:
	return (threads + _workgroup_size - Vector3i.ONE) / _workgroup_size
