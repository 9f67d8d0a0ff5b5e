@tool
extends RefCounted
## Carries a viewport's opaque scene to the plan, and the plan's picture back into that viewport.
##
## The plan's depth has no far plane, so water beyond the camera's is still told from the sky.

const Frame := preload("frame.gd")
const Gpu := preload("gpu.gd")
const Screen := preload("screen.gd")
const Shaders := preload("composite_shaders.gd")

## The plan's depth is this over the distance ahead, in metres.
const NEAR := 0.001
## The scene's own sky is handed to the plan as a wall this many metres ahead. It then hides the
## graph's sky, and spray is still drawn over it.
const SKY_DISTANCE := 50000.0
## The Mobile renderer halves its light, to fit it into ten bits.
const MOBILE_LIGHT_SCALE := 0.5
const TEN_BIT_FORMAT := RenderingDevice.DATA_FORMAT_A2B10G10R10_UNORM_PACK32
const WORKGROUP_SIDE := 8
## Where `draws_scene_pixels` is among the push constants.
const DRAWS_SCENE_PIXELS := 7

var _is_mobile := RenderingServer.get_current_rendering_method() == "mobile"
var _gpu: Gpu
var _device: RenderingDevice
## By whether the scene is multisampled: a shader and its pipeline.
var _take_scene: Dictionary[bool, Array] = {}
var _put_back: RID
## By the framebuffer's format and by which pixels it draws.
var _pipelines: Dictionary[Vector2i, RID] = {}
var _sampler: RID
## The push constants of the viewport that is being drawn.
var _settings: PackedFloat32Array


func _init(gpu: Gpu) -> void:
	_gpu = gpu
	_device = gpu.device
	_sampler = gpu.own(_device.sampler_create(RDSamplerState.new()))


func take_scene(render: RenderData, screen: Screen, frame: Frame) -> void:
	var buffers: RenderSceneBuffersRD = render.get_render_scene_buffers()
	var is_multisampled := _is_multisampled(buffers)
	var color := buffers.get_color_layer(0, is_multisampled)
	var projection := render.get_render_scene_data().get_cam_projection()
	var is_halved := _is_mobile and _device.texture_get_format(color).format == TEN_BIT_FORMAT
	var storage_scale := MOBILE_LIGHT_SCALE if is_halved else 1.0
	var light_scale := storage_scale * frame.exposure_of(render.get_camera_attributes())
	_settings = [
		-projection.z.z,
		projection.w.z / NEAR,
		0.0 if frame.draws_sky else NEAR / SKY_DISTANCE,
		light_scale,
		storage_scale if frame.is_tone_mapped else light_scale,
		float(frame.is_tone_mapped),
		1 << buffers.get_texture_samples(),
		0.0,
	]

	if not _take_scene.has(is_multisampled):
		_take_scene[is_multisampled] = _build_take_scene(is_multisampled)
	var uniforms: Array[RDUniform] = [
		_sampled(0, color),
		_sampled(1, buffers.get_depth_layer(0, is_multisampled)),
		Gpu.uniform(2, RenderingDevice.UNIFORM_TYPE_IMAGE, screen.scene_color.object()),
		Gpu.uniform(3, RenderingDevice.UNIFORM_TYPE_IMAGE, screen.scene_depth.object()),
	]
	var uniform_set := UniformSetCacheRD.get_cache(_take_scene[is_multisampled][0], 0, uniforms)
	var groups := (screen.size + Vector2i.ONE * (WORKGROUP_SIDE - 1)) / WORKGROUP_SIDE
	var constants := _settings.to_byte_array()
	var list := _device.compute_list_begin()
	_device.compute_list_bind_compute_pipeline(list, _take_scene[is_multisampled][1])
	_device.compute_list_bind_uniform_set(list, uniform_set, 0)
	_device.compute_list_set_push_constant(list, constants, constants.size())
	_device.compute_list_dispatch(list, groups.x, groups.y, 1)
	_device.compute_list_end()


## For the viewport that [method take_scene] was last given.
func put_back(buffers: RenderSceneBuffersRD, screen: Screen, picture: RID, depth: RID) -> void:
	if not _put_back.is_valid():
		var source := RDShaderSource.new()
		source.source_vertex = _glsl(Shaders.FULL_SCREEN)
		source.source_fragment = _glsl(Shaders.COMMON + Shaders.PUT_BACK)
		_put_back = _gpu.compile("put the picture back", source)
	var uniforms: Array[RDUniform] = [
		_sampled(0, picture),
		_sampled(1, depth),
		_sampled(2, screen.scene_color.object()),
		_sampled(3, screen.scene_depth.object()),
	]
	var uniform_set := UniformSetCacheRD.get_cache(_put_back, 0, uniforms)
	var is_multisampled := _is_multisampled(buffers)
	var targets: Array[RID] = [
		buffers.get_color_layer(0, is_multisampled), buffers.get_depth_layer(0, is_multisampled)
	]
	var framebuffer := FramebufferCacheRD.get_cache_multipass(targets, [], 1)
	var format := _device.framebuffer_get_format(framebuffer)
	var list := _device.draw_list_begin(framebuffer)
	for draws_scene_pixels in 2:
		var key := Vector2i(format, draws_scene_pixels)
		if not _pipelines.has(key):
			_pipelines[key] = _build_put_back(format, draws_scene_pixels == 1)
		_settings[DRAWS_SCENE_PIXELS] = draws_scene_pixels
		var constants := _settings.to_byte_array()
		_device.draw_list_bind_render_pipeline(list, _pipelines[key])
		_device.draw_list_bind_uniform_set(list, uniform_set, 0)
		_device.draw_list_set_push_constant(list, constants, constants.size())
		_device.draw_list_draw(list, false, 1, 3)
	_device.draw_list_end()
	if is_multisampled:
		# Godot resolved the scene before this, and copies that for the shaders that read the
		# screen.
		_device.texture_resolve_multisample(targets[0], buffers.get_color_layer(0))


static func _is_multisampled(buffers: RenderSceneBuffersRD) -> bool:
	return buffers.get_msaa_3d() != RenderingServer.VIEWPORT_MSAA_DISABLED


static func _glsl(body: String) -> String:
	return "#version 450\n" + body


func _sampled(binding: int, texture: RID) -> RDUniform:
	var uniform := Gpu.uniform(binding, RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, _sampler)
	uniform.add_id(texture)
	return uniform


func _build_take_scene(is_multisampled: bool) -> Array[RID]:
	var sampler := "#define SAMPLER %s\n" % ("sampler2DMS" if is_multisampled else "sampler2D")
	var source := RDShaderSource.new()
	source.source_compute = _glsl(sampler + Shaders.COMMON + Shaders.TAKE_SCENE)
	var shader := _gpu.compile("take the scene", source)
	return [shader, _device.compute_pipeline_create(shader)]


func _build_put_back(format: int, draws_scene_pixels: bool) -> RID:
	var multisample := RDPipelineMultisampleState.new()
	multisample.sample_count = _device.framebuffer_format_get_texture_samples(format)
	var depth := RDPipelineDepthStencilState.new()
	depth.enable_depth_test = not draws_scene_pixels
	depth.enable_depth_write = not draws_scene_pixels
	depth.depth_compare_operator = RenderingDevice.COMPARE_OP_GREATER_OR_EQUAL
	var target := RDPipelineColorBlendStateAttachment.new()
	target.enable_blend = draws_scene_pixels
	target.src_color_blend_factor = RenderingDevice.BLEND_FACTOR_ONE
	target.dst_color_blend_factor = RenderingDevice.BLEND_FACTOR_ONE
	target.dst_alpha_blend_factor = RenderingDevice.BLEND_FACTOR_ONE
	var blend := RDPipelineColorBlendState.new()
	blend.attachments = [target]
	return _device.render_pipeline_create(
		_put_back,
		format,
		RenderingDevice.INVALID_FORMAT_ID,
		RenderingDevice.RENDER_PRIMITIVE_TRIANGLES,
		RDPipelineRasterizationState.new(),
		multisample,
		depth,
		blend
	)
