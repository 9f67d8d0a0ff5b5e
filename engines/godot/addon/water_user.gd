@tool
extends Node3D
## What [SpumeBody] and [SpumeFloat] share: finding their water.
##
## They extend it by its whole path. With a relative one, Godot's Add Node dialog leaves them out.

const Water := preload("spume_water.gd")

## The water that it is in. With none, it is the first [SpumeWater] of its world.
@export var water: Water

var _found: Water


## Its water just now, or [code]null[/code].
func find_water() -> Water:
	if is_instance_valid(water):
		return water if water.is_inside_tree() else null
	if not is_instance_valid(_found) or not _found.is_inside_tree():
		_found = null
		for other: Water in get_tree().get_nodes_in_group(Water.GROUP):
			if other.get_world_3d() == get_world_3d():
				_found = other
				break
	return _found


## The nearest [RigidBody3D] above it, or [code]null[/code].
func find_rigid_body() -> RigidBody3D:
	var node := get_parent()
	while node is Node3D and node is not RigidBody3D:
		node = node.get_parent()
	return node as RigidBody3D
