@tool
extends CompositorEffect
## Draws the water between a viewport's opaque and transparent passes.
##
## A water has two, of which one draws in any viewport. Just after the sky is best, since Godot then
## copies the screen with the water in it. But the Mobile renderer has no such stage, and subsurface
## scattering adds the scene's highlights after it. Those draw just before the transparent pass.

const Renderer := preload("renderer.gd")

## For the render thread.
var renderer: Renderer

var _is_mobile := RenderingServer.get_current_rendering_method() == "mobile"


func _init(stage: EffectCallbackType) -> void:
	effect_callback_type = stage


func set_renderer(other: Renderer) -> void:
	renderer = other


func _render_callback(stage: int, render: RenderData) -> void:
	var buffers: RenderSceneBuffersRD = render.get_render_scene_buffers()
	var is_late := _is_mobile or buffers.has_texture(&"forward_clustered", &"specular")
	if renderer and is_late == (stage == EFFECT_CALLBACK_TYPE_PRE_TRANSPARENT):
		renderer.draw(render)
