extends "scenario.gd"
## Times the water's scripts in each frame, with the camera moving and one tick to run.
##
## The times include the RenderingDevice's own work of noting each command. The GPU is left to
## finish before each frame, since a software one would take the script's core.

const WARM_FRAMES := 10
const ORBIT_RADIANS_A_FRAME := 0.01


## Notes the time at a stage of a viewport's rendering.
class Stamp:
	extends CompositorEffect

	var microseconds := 0

	func _render_callback(_stage: int, _render: RenderData) -> void:
		microseconds = Time.get_ticks_usec()


## Notes the time at its place among the nodes that process.
class ProcessStamp:
	extends Node

	var microseconds := 0

	func _process(_delta: float) -> void:
		microseconds = Time.get_ticks_usec()


var _before_send := 0
var _after_send := 0


func play() -> void:
	var stamps: Array[Stamp] = [Stamp.new(), Stamp.new()]
	stamps[0].effect_callback_type = CompositorEffect.EFFECT_CALLBACK_TYPE_POST_OPAQUE
	stamps[1].effect_callback_type = CompositorEffect.EFFECT_CALLBACK_TYPE_PRE_TRANSPARENT
	var process: Array[ProcessStamp] = [ProcessStamp.new(), ProcessStamp.new()]
	root.add_child(process[0])
	RenderingServer.frame_pre_draw.connect(func() -> void: _before_send = Time.get_ticks_usec())
	var water := add_water("bench")
	RenderingServer.frame_pre_draw.connect(func() -> void: _after_send = Time.get_ticks_usec())
	root.add_child(process[1])
	root.add_child(DirectionalLight3D.new())
	var target: Vector3 = water.get_parameter("camera_target")
	var camera := add_camera(water.get_parameter("camera_position"), target)
	camera.compositor = Compositor.new()
	camera.compositor.compositor_effects = [stamps[0], stamps[1]]
	# Between two ticks, the picture cannot use the waves that the tick worked out.
	water.time = 0.5 / 60.0
	water.is_playing = true

	var device := RenderingServer.get_rendering_device()
	var fence := device.storage_buffer_create(4)
	found = {"simulation": [], "picture": [], "processor": OS.get_processor_name()}
	for frame in WARM_FRAMES + int(settings.frames):
		var offset := (camera.position - target).rotated(Vector3.UP, ORBIT_RADIANS_A_FRAME)
		camera.look_at_from_position(target + offset, target)
		device.buffer_get_data(fence)
		await process_frame
		if frame >= WARM_FRAMES:
			var processing := process[1].microseconds - process[0].microseconds
			found.simulation.append(processing + _after_send - _before_send)
			found.picture.append(stamps[1].microseconds - stamps[0].microseconds)
	device.free_rid(fence)
