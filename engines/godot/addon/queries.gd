@tool
extends RefCounted
## Gathers a frame's queries into one batch for each output, and turns answers into columns.

const Batch := preload("batch.gd")
const Shape := preload("shape.gd")

const MAX_POINTS := 1 << 20
## A sample's point is its X and Z at rest, and then how far it is displaced.
const SAMPLE_POINT_FLOATS := 5
## A list may grow by this factor while it is asked for again with more pages.
const LIST_GROWTH := 1.25

## Those that have not been answered.
var _batches: Array[Batch] = []


## With no name, the first of its kind. Empty if there is none.
static func find_output(plan: Dictionary, kind: String, name := "") -> Dictionary:
	for output: Dictionary in plan.outputs:
		if output.kind == kind and (name.is_empty() or output.name == name):
			return output
	return {}


## Why these points cannot be asked for, or nothing.
static func refusal(points: PackedVector2Array) -> String:
	if points.size() > MAX_POINTS:
		return "%d points are over the limit of %d" % [points.size(), MAX_POINTS]
	for point in points:
		if not point.is_finite():
			return "the point %s is not finite" % point
	return ""


## Adds points to this frame's batch for an output, and returns that. Their rows are its last so
## far.
func add_points(output: Dictionary, points: PackedVector2Array) -> Batch:
	var batch := _open_batch(output)
	var stride := SAMPLE_POINT_FLOATS if output.kind == "samples" else 2
	var arguments := batch.arguments
	var at := arguments.size()
	arguments.resize(at + stride * points.size())
	for point in points:
		arguments[at] = point.x
		arguments[at + 1] = point.y
		at += stride
	batch.point_count += points.size()
	return batch


## Gives [code]{time, columns}[/code], or nothing if it is cancelled.
func ask_points(output: Dictionary, points: PackedVector2Array) -> Dictionary:
	var batch := add_points(output, points)
	var end := batch.point_count
	await batch.finished
	if batch.values.is_empty():
		return {}
	var width: int = output.columns.size()
	var answer := _answer(batch, batch.values.slice((end - points.size()) * width, end * width))
	var xs := PackedFloat32Array()
	var zs := PackedFloat32Array()
	for point in points:
		xs.append(point.x)
		zs.append(point.y)
	answer.columns.merge({"x": xs, "z": zs})
	return answer


## The same for a whole list. Its order may change from tick to tick, so all its pages are read in
## one frame, and it is asked for again if they were too few.
func ask_list(plan: Dictionary, output: Dictionary, page_count := 1) -> Dictionary:
	var batch := _open_batch(output)
	batch.page_count = maxi(batch.page_count, page_count)
	await batch.finished
	if batch.values.is_empty():
		return {}
	var page_bytes := Shape.new(plan.resources[int(output.resource)].storage).bytes()
	var page_floats := page_bytes / Batch.FLOAT_BYTES - 1
	var wanted: int = int(batch.values[-1]) * output.columns.size()
	if wanted > batch.page_count * page_floats:
		return await ask_list(plan, output, ceili(LIST_GROWTH * wanted / page_floats))
	var rows := PackedFloat32Array()
	for page in batch.page_count:
		var first := page * (page_floats + 1)
		rows.append_array(batch.values.slice(first, first + page_floats))
	return _answer(batch, rows.slice(0, wanted))


## The batches that the GPU has yet to be given.
func take_unsent() -> Array[Batch]:
	var unsent: Array[Batch] = []
	for batch in _batches:
		if not batch.is_sent:
			batch.is_sent = true
			unsent.append(batch)
	return unsent


## Points the unsent batches at the same outputs of another plan, and cancels those that it lacks.
func move_to(plan: Dictionary) -> void:
	for batch: Batch in _batches.duplicate():
		if not batch.is_sent:
			var output := find_output(plan, batch.output.kind, batch.output.name)
			if output.get("columns") == batch.output.columns:
				batch.output = output
			else:
				batch.finish()


func cancel_all() -> void:
	for batch: Batch in _batches.duplicate():
		batch.finish()


func _open_batch(output: Dictionary) -> Batch:
	for batch in _batches:
		if not batch.is_sent and is_same(batch.output, output):
			return batch
	var batch := Batch.new(output)
	batch.finished.connect(_forget_finished)
	_batches.append(batch)
	return batch


func _forget_finished() -> void:
	_batches.assign(_batches.filter(func(batch: Batch) -> bool: return not batch.is_finished))


static func _answer(batch: Batch, rows: PackedFloat32Array) -> Dictionary:
	var names: Array = batch.output.columns
	var width := names.size()
	var count := rows.size() / width
	var times := PackedFloat64Array()
	times.resize(count)
	times.fill(batch.seconds)
	var columns := {"time": times}
	for index in width:
		var column := PackedFloat32Array()
		column.resize(count)
		for row in count:
			column[row] = rows[row * width + index]
		columns[names[index]] = column
	return {"time": batch.seconds, "columns": columns}
