@tool
extends RefCounted
## Which derived passes are stale, and which go stale when something changes.
##
## The passes of `init` and `tick` are stateful, and what they write is the state. Every other pass
## is derived: a function of its values, the clock and the state, which runs only when it is needed
## and stale.

const Step := preload("step.gd")

## For each pass, 1 or 0. It means nothing for a stateful one.
var is_stale := PackedByteArray()
## For each stateful pass: the derived passes that read what it writes, and all that follow from
## them.
var readers: Array[PackedInt32Array] = []

## For each pass: the derived passes that it is behind.
var _dependents: Array[PackedInt32Array] = []


func _init(steps: Array[Step], stateful: PackedInt32Array) -> void:
	is_stale.resize(steps.size())
	is_stale.fill(1)
	for _step in steps:
		_dependents.append(PackedInt32Array())
		readers.append(PackedInt32Array())
	var by_resource: Dictionary[int, Array] = {}
	for index in steps.size():
		if index not in stateful:
			for needed in steps[index].prerequisites:
				_dependents[needed].append(index)
			for resource in steps[index].reads:
				by_resource.get_or_add(resource, []).append(index)
	for index in stateful:
		var direct := []
		for resource in steps[index].writes:
			direct += by_resource.get(resource, [])
		readers[index] = dependents_of(direct)


## The derived passes that go stale when something that these passes read has changed, each once.
func dependents_of(passes: PackedInt32Array) -> PackedInt32Array:
	var found: Dictionary[int, bool] = {}
	for index in passes:
		for dependent in _dependents[index]:
			found[dependent] = true
	return PackedInt32Array(found.keys())


func make_stale(passes: PackedInt32Array) -> void:
	for index in passes:
		is_stale[index] = 1
