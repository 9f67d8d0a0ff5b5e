@tool
extends RefCounted
## The words that shaders see of all that the host has set.
##
## A program's values are rows of four words, and each row is fed by a source, such as a parameter
## or the focus. Each source knows its rows and its passes, so setting one touches nothing else.

const Count := preload("count.gd")
const Program := preload("program.gd")
const Schedule := preload("schedule.gd")
const Step := preload("step.gd")

const ROW_WORDS := 4
const MAX_BODIES := 64
const ROWS_A_BODY := 5


## What feeds some rows.
class Source:
	## Empty until it is first set, which stands for zeroes.
	var words := PackedInt32Array()
	## Where each of its rows begins among the words of all programs.
	var places := PackedInt32Array()
	var programs := PackedInt32Array()
	## The passes that go stale when it changes.
	var dependents := PackedInt32Array()


var _device := RenderingServer.get_rendering_device()
var _schedule: Schedule
var _programs: Array[Program]
## For each program, whether its buffer lacks a change to its values.
var _is_outdated := PackedByteArray()
var _words := PackedInt32Array()
## By a slot's name, or by its kind and its parameter, as in "floats 12".
var _sources: Dictionary[String, Source] = {}
## The counts behind those sources that follow the viewport.
var _counts: Dictionary[String, Array] = {}


func _init(programs: Array[Program], steps: Array[Step], schedule: Schedule) -> void:
	_schedule = schedule
	_programs = programs
	_is_outdated.resize(programs.size())
	_is_outdated.fill(1)
	for program in programs:
		program.first_word = _words.size()
		for slot: Variant in program.described["values"]:
			_add_slot(program, slot)
		program.word_count = _words.size() - program.first_word
	var passes: Dictionary[int, Array] = {}
	for index in steps.size():
		if steps[index].program:
			passes.get_or_add(steps[index].program.index, []).append(index)
	for source: Source in _sources.values():
		var users := []
		for program in source.programs:
			users += passes.get(program, [])
		source.dependents = schedule.dependents_of(users)


## The name of the source that is a parameter as four floats.
static func floats_source(parameter: int) -> String:
	return "floats %d" % parameter


static func bits_of(floats: PackedFloat32Array) -> PackedInt32Array:
	return floats.to_byte_array().to_int32_array()


## Sets the first words of a source. It does nothing if no program reads that.
func set_words(name: String, words: PackedInt32Array) -> void:
	var source: Source = _sources.get(name)
	if source == null or source.words == words:
		return
	source.words = words
	var count := words.size()
	for place in source.places:
		for word in count:
			_words[place + word] = words[word]
	for program in source.programs:
		_is_outdated[program] = 1
	_schedule.make_stale(source.dependents)


func set_vector(name: String, vector: Vector3, last := 0.0) -> void:
	set_words(name, bits_of([vector.x, vector.y, vector.z, last]))


func set_integer(name: String, integer: int) -> void:
	set_words(name, [integer, integer, integer, integer])


func set_parameter(index: int, components: PackedFloat64Array) -> void:
	set_words(floats_source(index), bits_of(Array(components)))
	set_integer("integer %d" % index, int(components[0]))


func set_viewport(viewport: Vector2i) -> void:
	for name in _counts:
		var words := PackedInt32Array()
		for count: Variant in _counts[name]:
			words.append(Count.whole(count, viewport))
		set_words(name, words)


## Records the upload of the values that have changed, for some programs.
func upload(programs: PackedInt32Array) -> void:
	for index in programs:
		if _is_outdated[index]:
			_is_outdated[index] = 0
			var program := _programs[index]
			var first := program.first_word
			var bytes := _words.slice(first, first + program.word_count).to_byte_array()
			_device.buffer_update(program.values_buffer, 0, bytes.size(), bytes)


func _add_slot(program: Program, slot: Variant) -> void:
	var name: String
	if slot is String:
		name = slot
	elif slot.has("words"):
		for word: int in slot.words:
			_words.append(word)
		return
	elif slot.has("counts"):
		name = str(slot)
		_counts[name] = slot.counts
	else:
		name = "%s %d" % [slot.keys()[0], slot.values()[0]]
	if not _sources.has(name):
		_sources[name] = Source.new()
	_sources[name].places.append(_words.size())
	_sources[name].programs.append(program.index)
	var rows := 1 + MAX_BODIES * ROWS_A_BODY if name == "bodies" else 1
	_words.resize(_words.size() + rows * ROW_WORDS)
