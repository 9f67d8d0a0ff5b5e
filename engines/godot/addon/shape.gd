@tool
extends RefCounted
## The size of a plan's texture or buffer on one viewport.

const Count := preload("count.gd")

const DEPTH_FORMAT := "depth32float"
## By WebGPU's name: Godot's format, and the bytes of a texel.
const FORMATS: Dictionary[String, Array] = {
	"rgba8unorm": [RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM, 4],
	"rgba16float": [RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT, 8],
	"r32float": [RenderingDevice.DATA_FORMAT_R32_SFLOAT, 4],
	"rg32float": [RenderingDevice.DATA_FORMAT_R32G32_SFLOAT, 8],
	"rgba32float": [RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT, 16],
	"r32uint": [RenderingDevice.DATA_FORMAT_R32_UINT, 4],
	DEPTH_FORMAT: [RenderingDevice.DATA_FORMAT_D32_SFLOAT, 4],
}

## Empty for a buffer.
var format := ""
var buffer_bytes := 0
var size := Vector2i.ONE
var is_array := false
var layers := 1
var levels := 1


## From the `storage` of a plan's resource.
func _init(storage: Dictionary, viewport := Vector2i.ONE) -> void:
	var at_least_one := func(count: Variant) -> int: return maxi(Count.whole(count, viewport), 1)
	if storage.has("buffer"):
		var buffer: Dictionary = storage.buffer
		buffer_bytes = maxi(at_least_one.call(buffer.count) * buffer.stride, buffer.least_bytes)
		return
	var texture: Dictionary = storage.texture
	format = texture.format
	size = Vector2i(at_least_one.call(texture["size"][0]), at_least_one.call(texture["size"][1]))
	is_array = texture.layers != null
	layers = at_least_one.call(texture.layers) if is_array else 1
	var most: int = at_least_one.call(texture.max_levels)
	while levels < most and maxi(size.x, size.y) >> levels > 0:
		levels += 1


## The `storage` of a texture with no mip levels. With a count of layers it is an array.
static func plain_texture(
	texel: String, texels: Vector2i, layer_count: Variant = null
) -> Dictionary:
	var sides := [texels.x, texels.y]
	return {"texture": {"format": texel, "size": sides, "layers": layer_count, "max_levels": 1}}


static func follows_viewport(storage: Dictionary) -> bool:
	if storage.has("buffer"):
		return not Count.is_fixed(storage.buffer.count)
	var texture: Dictionary = storage.texture
	return not (texture["size"] + [texture.layers, texture.max_levels]).all(Count.is_fixed)


func is_buffer() -> bool:
	return format.is_empty()


## Of one layer of one mip level.
func level_bytes(level: int) -> int:
	return maxi(size.x >> level, 1) * maxi(size.y >> level, 1) * FORMATS[format][1]


func bytes() -> int:
	if is_buffer():
		return buffer_bytes
	var sum := 0
	for level in levels:
		sum += layers * level_bytes(level)
	return sum
