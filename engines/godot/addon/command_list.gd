@tool
extends RefCounted
## The RenderingDevice commands of some passes, worked out once and then played in many frames.
##
## Each dispatch is a compute list of its own. Godot puts barriers only between lists, and only
## where their resources call for one.

## The programs whose values it reads.
var programs := PackedInt32Array()
## Which passes are stale once it has been played, and which copy of each resource is the front.
var stale_after: PackedByteArray
var fronts_after: PackedByteArray

## These have an entry for each command. One with no groups is the next of [member _calls].
var _pipelines: Array[RID] = []
var _uniform_sets: Array[RID] = []
## A dispatch's counts of workgroups, or the buffer that holds those.
var _groups := []
var _calls: Array[Callable] = []


func add_dispatch(pipeline: RID, uniform_set: RID, groups: Variant) -> void:
	_pipelines.append(pipeline)
	_uniform_sets.append(uniform_set)
	_groups.append(groups)


## For any other command.
func add_call(command: Callable) -> void:
	add_dispatch(RID(), RID(), null)
	_calls.append(command)


func play(device: RenderingDevice) -> void:
	var next_call := 0
	for index in _pipelines.size():
		var groups: Variant = _groups[index]
		if groups == null:
			_calls[next_call].call()
			next_call += 1
			continue
		var list := device.compute_list_begin()
		device.compute_list_bind_compute_pipeline(list, _pipelines[index])
		if _uniform_sets[index]:
			device.compute_list_bind_uniform_set(list, _uniform_sets[index], 0)
		if groups is Vector3i:
			device.compute_list_dispatch(list, groups.x, groups.y, groups.z)
		else:
			device.compute_list_dispatch_indirect(list, groups, 0)
		device.compute_list_end()
