@tool
extends RefCounted
## One of a plan's textures or buffers on the GPU. It is made, and zeroed, when it is first needed.

const Shape := preload("shape.gd")

## Godot has this kind of slice, some mip levels of all layers, but gives scripts no name for it.
const SLICE_2D_ARRAY := 3
const TEXTURE_USAGE := (
	RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
	| RenderingDevice.TEXTURE_USAGE_STORAGE_BIT
	| RenderingDevice.TEXTURE_USAGE_CAN_UPDATE_BIT
	| RenderingDevice.TEXTURE_USAGE_CAN_COPY_FROM_BIT
	| RenderingDevice.TEXTURE_USAGE_CAN_COPY_TO_BIT
)
const DEPTH_USAGE := (
	RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
	| RenderingDevice.TEXTURE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
)

var shape: Shape
## Which frame of its data it holds, or null.
var loaded_frame: Variant = null
## Whether a pass draws into it.
var is_drawn := false
## Whether a pass sees it as an array. Godot gives such a view only of a texture made as one.
var is_viewed_as_array := false

var _device := RenderingServer.get_rendering_device()
var _label: String
var _copy_count: int
var _copies: Array[RID] = []
var _views: Dictionary[Vector4i, RID] = {}


func _init(label: String, own_shape: Shape, copy_count := 1) -> void:
	_label = label
	shape = own_shape
	_copy_count = copy_count


## One copy, whole.
func object(copy := 0) -> RID:
	if _copies.is_empty():
		for _index in _copy_count:
			_copies.append(_create())
			_device.set_resource_name(_copies[-1], "Spume: " + _label)
		clear()
	return _copies[copy]


## Some mip levels of one copy of a texture.
func view(copy: int, as_array: bool, first_level: int, level_count: int) -> RID:
	if as_array == _is_array() and level_count == shape.levels:
		return object(copy)
	var key := Vector4i(copy, int(as_array), first_level, level_count)
	if not _views.has(key):
		var kind: int = SLICE_2D_ARRAY if as_array else RenderingDevice.TEXTURE_SLICE_2D
		_views[key] = _device.texture_create_shared_from_slice(
			RDTextureView.new(), object(copy), 0, first_level, level_count, kind
		)
	return _views[key]


## Zeroes every copy.
func clear() -> void:
	for copy in _copies.size():
		if shape.is_buffer():
			_device.buffer_clear(_copies[copy], 0, shape.buffer_bytes)
		elif shape.format == Shape.DEPTH_FORMAT:
			var target := FramebufferCacheRD.get_cache_multipass([view(copy, false, 0, 1)], [], 1)
			_device.draw_list_begin(target, RenderingDevice.DRAW_CLEAR_DEPTH, [], 0.0)
			_device.draw_list_end()
		else:
			var zero := Color(0.0, 0.0, 0.0, 0.0)
			_device.texture_clear(_copies[copy], zero, 0, shape.levels, 0, shape.layers)


## Fills one copy. A texture's bytes go level by level, and those that are left out are zeroes.
func write(copy: int, bytes: PackedByteArray) -> void:
	if shape.is_buffer():
		_device.buffer_update(object(copy), 0, bytes.size(), bytes)
		return
	for layer in shape.layers:
		var texels := PackedByteArray()
		var level_at := 0
		for level in shape.levels:
			var size := shape.level_bytes(level)
			var part := bytes.slice(level_at + layer * size, level_at + (layer + 1) * size)
			part.resize(size)
			texels.append_array(part)
			level_at += shape.layers * size
		_device.texture_update(object(copy), layer, texels)


## Godot frees its views, framebuffers and uniform sets with it.
func release() -> void:
	for copy in _copies:
		_device.free_rid(copy)
	_copies.clear()
	_views.clear()


func _is_array() -> bool:
	return shape.is_array or is_viewed_as_array


func _create() -> RID:
	if shape.is_buffer():
		var usage := RenderingDevice.STORAGE_BUFFER_USAGE_DISPATCH_INDIRECT
		return _device.storage_buffer_create(shape.buffer_bytes, PackedByteArray(), usage)
	var format := RDTextureFormat.new()
	format.format = Shape.FORMATS[shape.format][0]
	format.width = shape.size.x
	format.height = shape.size.y
	format.array_layers = shape.layers
	format.mipmaps = shape.levels
	if _is_array():
		format.texture_type = RenderingDevice.TEXTURE_TYPE_2D_ARRAY
	if shape.format == Shape.DEPTH_FORMAT:
		format.usage_bits = DEPTH_USAGE
	elif is_drawn:
		format.usage_bits = TEXTURE_USAGE | RenderingDevice.TEXTURE_USAGE_COLOR_ATTACHMENT_BIT
	else:
		format.usage_bits = TEXTURE_USAGE
	return _device.texture_create(format, RDTextureView.new())
