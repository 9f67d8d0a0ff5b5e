@tool
class_name SpumeMap
extends RefCounted
## An output of the graph over a region, as a texture for your own shaders.
##
## [method SpumeWater.create_map] makes one. The water fills it in each frame, for as long as you
## keep a reference to it. Each texel is the water that rests at its centre, with finer detail
## averaged away.

const MapTarget := preload("map_target.gd")
const RenderThread := preload("render_thread.gd")

## The [code]NODE.OUTPUT[/code] that it shows.
var output: String
## The names of what its channels hold, four to a layer.
var columns: PackedStringArray
## Half floats, which can be filtered. U runs along +X and V along +Z.
var texture := Texture2DArrayRD.new()
## X and Z of the middle of its region, in the world.
var center := Vector2.ZERO
## The size of its region along X and Z, in metres.
var size := Vector2(100.0, 100.0)
## Whether [member center] moves with the water's focus. It moves by whole texels, so nothing
## crawls.
var follows_focus := false

var _target: MapTarget
## The name of the uniform that shows it, for each material that it is bound to.
var _materials: Dictionary[ShaderMaterial, String] = {}


func _init(described: Dictionary, resolution: Vector2i) -> void:
	output = described.name
	columns = described.columns
	_target = MapTarget.new("map of " + output, resolution, columns.size())
	RenderingServer.call_on_render_thread(_target.show_in.bind(texture))


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		# The texture's own view of the target must go before the target does.
		texture.texture_rd_rid = RID()
		RenderThread.release(_target)


## The least X and Z of its region, and then the region's size. A point's UV is
## [code](world.xz - placement.xy) / placement.zw[/code].
func placement() -> Vector4:
	var corner := center - 0.5 * size
	return Vector4(corner.x, corner.y, size.x, size.y)


## Gives a material the texture as the [code]sampler2DArray[/code] called [param uniform], and keeps
## its [code]vec4[/code] called [code]uniform + "_placement"[/code] up to date.
func bind(material: ShaderMaterial, uniform: String) -> void:
	material.set_shader_parameter(uniform, texture)
	_materials[material] = uniform + "_placement"


## For the water: places it for this frame, and returns what the render thread fills.
func place(focus: Vector2) -> MapTarget:
	if follows_focus:
		center = focus.snapped(size / Vector2(_target.shape.size))
	for material in _materials:
		material.set_shader_parameter(_materials[material], placement())
	return _target


## For the water: makes it ready to be filled by another export.
func forget_plan() -> void:
	_target.uniform_sets = {}
