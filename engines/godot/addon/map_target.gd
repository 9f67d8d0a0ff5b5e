@tool
extends "stored.gd"
## The texture behind a [SpumeMap], as the render thread sees it.

## The columns that one texel holds.
const CHANNELS := 4
## [Texture2DArrayRD] refuses an array of one layer.
const FEWEST_LAYERS := 2

## What shows it to the pass that fills it. Godot frees these with that pass's shader.
var uniform_sets: Dictionary[int, RID] = {}


func _init(label: String, size: Vector2i, column_count: int) -> void:
	var layers := maxi(ceili(column_count / float(CHANNELS)), FEWEST_LAYERS)
	super(label, Shape.new(Shape.plain_texture("rgba16float", size, layers)))


## Makes the texture, and shows it through a resource that materials can use.
func show_in(texture: Texture2DArrayRD) -> void:
	texture.texture_rd_rid = object()
