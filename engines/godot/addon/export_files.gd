@tool
extends RefCounted
## An export, read into memory and checked against its hashes.
##
## Its own hash shows that spume.json is as the exporter wrote it, so the rest of the player trusts
## the plan. docs/runtime.md describes the format.

const Snapshot := preload("snapshot.gd")

## The newest format that this player reads.
const VERSION := 1
const INDEX_FILE := "spume.json"
const WHITE_SPACE := " \t\n\f\r"
const CHANGED := "it has been cut short or changed since it was exported: export it again"

## The file that could not be used and why, or nothing if all is well.
var error := ""
var plan: Dictionary
## For each of the plan's shaders: the SPIR-V of each of its stages.
var shaders: Array[Dictionary] = []
## The state that it starts from, or null if it starts cold.
var start: Snapshot
## The files that it read besides spume.json.
var paths := PackedStringArray()

var _path: String
var _folder: String
var _hashes: Dictionary
var _data: Dictionary[Vector2i, PackedByteArray] = {}


func _init(path: String) -> void:
	_path = path
	var index := _read_index()
	if error:
		return
	plan = index.plan
	_folder = index.folder
	_hashes = index.hashes
	for shader: Dictionary in plan.shaders:
		shaders.append(_read_shader(shader))
	# JSON's numbers are floats, and a frame would otherwise convert these each time.
	for output: Dictionary in plan.outputs:
		output.prerequisites = PackedInt32Array(output.prerequisites)
	for step: Dictionary in plan.passes:
		if step.command.has("load"):
			_read_data(step.command.load)
	if index.start != null:
		var bytes := _read_checked(index.start)
		if not error:
			start = Snapshot.new(bytes)


## One frame of what a resource is loaded with.
func data(resource: int, frame: int) -> PackedByteArray:
	return _data[Vector2i(resource, frame)]


func _fail(path: String, cause: String) -> void:
	if not error:
		error = "%s: %s" % [path, cause]


func _read(path: String) -> PackedByteArray:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		var cause := error_string(FileAccess.get_open_error()).to_lower()
		_fail(path, "it cannot be read (%s): write it with `spume export --target godot`" % cause)
		return PackedByteArray()
	return file.get_buffer(file.get_length())


func _read_index() -> Dictionary:
	var text := _read(_path).get_string_from_utf8()
	var json := JSON.new()
	if json.parse(text) != OK or json.data is not Dictionary:
		_fail(_path, CHANGED)
		return {}
	var index: Dictionary = json.data
	if index.get("version") is float and index.version > VERSION:
		var cause := "it has format %d, and this addon reads up to %d: export into this project again"
		_fail(_path, cause % [index.version, VERSION])
	elif index.get("hashes") is not Dictionary:
		_fail(_path, "it is not the spume.json of an export")
	elif not _has_own_hash(text, str(index.hashes.get(INDEX_FILE))):
		_fail(_path, CHANGED)
	elif index.target != "godot":
		_fail(_path, "its target is `%s`: export it with `--target godot`" % index.target)
	return index


## That hash is of the text without its white space, and without the hash itself.
func _has_own_hash(text: String, own: String) -> bool:
	return text.replace(own, "").remove_chars(WHITE_SPACE).sha256_text() == own


func _read_checked(name: String) -> PackedByteArray:
	if error:
		return PackedByteArray()
	var path := _path.get_base_dir().path_join(_folder + name)
	paths.append(path)
	var bytes := _read(path)
	var hasher := HashingContext.new()
	hasher.start(HashingContext.HASH_SHA256)
	if not bytes.is_empty():
		hasher.update(bytes)
	if hasher.finish().hex_encode() != _hashes.get(_folder + name, ""):
		_fail(path, CHANGED)
	return bytes


func _read_shader(shader: Dictionary) -> Dictionary:
	var stem: String = shader.file.get_basename()
	if shader.entries.size() == 1:
		return {RenderingDevice.SHADER_STAGE_COMPUTE: _read_checked(stem + ".comp.spv")}
	return {
		RenderingDevice.SHADER_STAGE_VERTEX: _read_checked(stem + ".vert.spv"),
		RenderingDevice.SHADER_STAGE_FRAGMENT: _read_checked(stem + ".frag.spv"),
	}


func _read_data(command: Dictionary) -> void:
	var resource: int = command.resource
	for frame: int in 1 if command.frames == null else int(command.frames.count):
		_data[Vector2i(resource, frame)] = _read_checked("data_%d_%04d.bin" % [resource, frame])
