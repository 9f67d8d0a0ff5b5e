@tool
extends RefCounted
## All of a player that follows the size of the picture. Each size in use has one, so that viewports
## can take turns with nothing made again.

const CommandList := preload("command_list.gd")
const Program := preload("program.gd")
const Shape := preload("shape.gd")
const Stored := preload("stored.gd")

var size: Vector2i
## Why the plan cannot be drawn at this size, or nothing.
var error := ""
## The frame in which it was last drawn.
var last_frame := 0
## By resource.
var stored: Dictionary[int, Stored] = {}
## By pass.
var counts: Dictionary[int, Vector3i] = {}
var uniform_sets: Dictionary[Program, Dictionary] = {}
## By what was asked for, and by how the passes and resources stood then.
var command_lists: Dictionary[Array, CommandList] = {}
## The opaque scene, as the plan reads it.
var scene_color: Stored
var scene_depth: Stored


func _init(own_size: Vector2i) -> void:
	size = own_size
	scene_color = _texture("the scene's colour", "rgba16float")
	scene_depth = _texture("the scene's depth", "r32float")


func release() -> void:
	for own: Stored in stored.values() + [scene_color, scene_depth]:
		own.release()


func _texture(label: String, format: String) -> Stored:
	return Stored.new(label, Shape.new(Shape.plain_texture(format, size)))
