@tool
extends RefCounted
## The size of a plan's texture or buffer on one viewport.

const Shape := preload("shape.gd")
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


## From the [code]storage[/code] of a plan's resource.
static func of_storage(storage: Dictionary, viewport: Vector2i) -> Shape:
	var at_least_one := func(count: Variant) -> int: return maxi(Count.whole(count, viewport), 1)
	var shape := Shape.new()
	if storage.has("buffer"):
		var buffer: Dictionary = storage.buffer
		shape.buffer_bytes = maxi(
			at_least_one.call(buffer.count) * buffer.stride, buffer.least_bytes
		)
		return shape
	var texture: Dictionary = storage.texture
	shape.format = texture.format
	shape.size = Vector2i(
		at_least_one.call(texture["size"][0]), at_least_one.call(texture["size"][1])
	)
	shape.is_array = texture.layers != null
	shape.layers = at_least_one.call(texture.layers) if shape.is_array else 1
	var most: int = at_least_one.call(texture.max_levels)
	while shape.levels < most and maxi(shape.size.x, shape.size.y) >> shape.levels > 0:
		shape.levels += 1
	return shape


## From the [code]shape[/code] of a snapshot's resource.
static func of_saved(saved: Dictionary) -> Shape:
	if saved.has("buffer"):
		return of_storage(
			{"buffer": {"count": 1, "stride": saved.buffer.bytes, "least_bytes": 0}}, Vector2i.ONE
		)
	var texture: Dictionary = saved.texture.merged({"max_levels": saved.texture.levels})
	return of_storage({"texture": texture}, Vector2i.ONE)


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
