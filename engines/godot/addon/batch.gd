@tool
extends RefCounted
## One question to the GPU: an output's values at some points, or some pages of a list.

## Emitted on the main thread, also if it is cancelled.
signal finished

const FLOAT_BYTES := 4

## As the plan describes it.
var output: Dictionary
## The points, as the output's pass reads them.
var arguments := PackedFloat32Array()
var point_count := 0
var page_count := 0

## The time that the answer holds for.
var seconds := 0.0
## A row for each point, or each page with the list's length after it. Empty if it was cancelled.
var values := PackedFloat32Array()
var is_sent := false
var is_finished := false

var _received := PackedByteArray()
var _parts_to_come := 0


func _init(asked: Dictionary) -> void:
	output = asked


## For the render thread: asks for the first bytes of a buffer, as they are at this point of the
## frame.
func read(buffer: RID, bytes: int) -> void:
	RenderingServer.get_rendering_device().buffer_get_data_async(buffer, _receive, 0, bytes)


## For the render thread, before the first [method read].
func expect(parts: int) -> void:
	_parts_to_come = parts


func finish(found := PackedFloat32Array()) -> void:
	if not is_finished:
		values = found
		is_finished = true
		finished.emit()


func _receive(bytes: PackedByteArray) -> void:
	_received.append_array(bytes)
	_parts_to_come -= 1
	if _parts_to_come == 0:
		finish.call_deferred(_received.to_float32_array())
