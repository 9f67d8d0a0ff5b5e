@tool
extends RefCounted
## One of a plan's passes, unpacked from its JSON so that a frame need not look anything up by name.

enum Kind { DISPATCH, DISPATCH_INDIRECT, DRAW, CLEAR, SWAP, LOAD }

const Count := preload("count.gd")
const Program := preload("program.gd")

var node: String
## What a message calls it.
var label: String
var kind: Kind
## The fields of its command, if that has a program or loads data.
var command: Dictionary
var program: Program
## What it clears, swaps or loads, or the buffer that holds its counts of workgroups.
var resource := -1
## The derived passes behind it, in order. A derived pass is behind itself.
var prerequisites: PackedInt32Array
var reads: PackedInt32Array
var writes: PackedInt32Array

## On the present viewport.
var is_skipped := false
## On the present viewport: a dispatch's workgroups, or a draw's vertices and instances.
var counts := Vector3i.ONE

var _condition: Variant
var _sizes := []


func _init(described: Dictionary, programs: Array[Program]) -> void:
	node = described.node
	label = "node `%s`, pass `%s`" % [node, described.name]
	prerequisites = described.prerequisites
	_condition = described.get("condition", 1.0)
	var tag: String = described.command.keys()[0]
	kind = Kind[tag.to_upper()]
	if kind == Kind.CLEAR or kind == Kind.SWAP:
		resource = described.command[tag]
		writes = [resource]
		return
	command = described.command[tag]
	if kind == Kind.LOAD:
		resource = command.resource
		writes = [resource]
		return
	program = programs[int(command.program)]
	reads = program.reads.duplicate()
	writes = program.writes.duplicate()
	if kind == Kind.DISPATCH:
		_sizes = command.threads
	elif kind == Kind.DRAW:
		_sizes = [command.vertices, command.instances, 1.0]
		writes.append_array(attachments())
	else:
		resource = command.groups
		reads.append(resource)


## A draw's colour targets, and then its depth if it has one.
func attachments() -> PackedInt32Array:
	return command.targets + ([] if command.depth == null else [command.depth])


func follows_viewport() -> bool:
	return not (_sizes + [_condition]).all(Count.is_fixed)


## What [member counts] is on a viewport. A pass that is skipped there has a count of 0.
func counts_on(viewport: Vector2i) -> Vector3i:
	if Count.evaluate(_condition, viewport) == 0.0:
		return Vector3i.ZERO
	var found := Vector3i.ONE
	for axis in _sizes.size():
		found[axis] = Count.whole(_sizes[axis], viewport)
	return program.workgroups(found) if kind == Kind.DISPATCH else found


func set_counts(new_counts: Vector3i) -> void:
	counts = new_counts
	# A draw of nothing still clears its targets.
	is_skipped = counts.z == 0 or (kind != Kind.DRAW and counts.x * counts.y == 0)
