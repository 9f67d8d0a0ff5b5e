@tool
extends RefCounted
## The state that an export starts warm from.
##
## The file is the magic, the header's length, the header as JSON, the state as one zlib stream, and
## a SHA-256. The stream holds each resource in the header's order, with its front copy first.

const Shape := preload("shape.gd")

const MAGIC := "SPUMESNAP\n"
const LENGTH_BYTES := 4
const HASH_BYTES := 32

## The tick whose state it holds.
var tick: int

var _resources: Array
var _compressed: PackedByteArray


## The export's hashes have vouched for [param bytes].
func _init(bytes: PackedByteArray) -> void:
	var header_at := MAGIC.length() + LENGTH_BYTES
	var state_at := header_at + bytes.decode_u32(MAGIC.length())
	var header: Dictionary = JSON.parse_string(
		bytes.slice(header_at, state_at).get_string_from_utf8()
	)
	tick = header.tick
	_resources = header.resources
	_compressed = bytes.slice(state_at, -HASH_BYTES)


## The bytes of each copy of each resource, by the array of its node and its name.
func unpack() -> Dictionary[Array, Array]:
	var sizes: Array[int] = []
	var total := 0
	for saved: Dictionary in _resources:
		sizes.append(_bytes_of(saved.shape))
		total += sizes[-1] * int(saved.copies)
	var found: Dictionary[Array, Array] = {}
	if total == 0:
		return found
	var state := _compressed.decompress(total, FileAccess.COMPRESSION_DEFLATE)
	var at := 0
	for index in _resources.size():
		var saved: Dictionary = _resources[index]
		var copies: Array[PackedByteArray] = []
		for _copy in int(saved.copies):
			copies.append(state.slice(at, at + sizes[index]))
			at += sizes[index]
		found[[saved.node, saved.name]] = copies
	return found


static func _bytes_of(shape: Dictionary) -> int:
	if shape.has("buffer"):
		return shape.buffer.bytes
	return (
		Shape.new({"texture": shape.texture.merged({"max_levels": shape.texture.levels})}).bytes()
	)
