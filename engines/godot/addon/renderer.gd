@tool
extends RefCounted
## The render thread's half of a [SpumeWater]: it hands each frame to the player, and draws the
## picture into each viewport.

## Emitted on the render thread, in each frame that a viewport cannot be drawn.
signal refused(subject: String, cause: String)

const Batch := preload("batch.gd")
const Composite := preload("composite.gd")
const ExportFiles := preload("export_files.gd")
const Frame := preload("frame.gd")
const Parameters := preload("parameters.gd")
const Player := preload("player.gd")
const Queries := preload("queries.gd")
const Snapshot := preload("snapshot.gd")
const Values := preload("values.gd")

## The plan aims its camera at a point, which is put this many metres ahead. A nearer one would be
## rounded enough to shake the picture far from the origin.
const TARGET_DISTANCE := 1000.0
## The plan follows a camera that is off centre by no more than this, as that of TAA or FSR 2 is.
const MAX_JITTER_PIXELS := 2.0

var player: Player

var _composite: Composite
var _frame: Frame
var _display: Dictionary
var _linear: Dictionary
var _depth: Dictionary
## The names by which values.gd knows the camera's parameters.
var _position_source: String
var _target_source: String
var _fov_source: String


func _init(files: ExportFiles, parameters: Parameters) -> void:
	player = Player.new(files)
	player.values.set_vector("depth_mapping", Vector3(0.0, Composite.NEAR, 0.0))
	_composite = Composite.new(player.gpu)
	_display = Queries.find_output(files.plan, "display")
	_linear = Queries.find_output(files.plan, "linear")
	_depth = Queries.find_output(files.plan, "depth")
	_position_source = Values.floats_source(parameters.find("camera_position"))
	_target_source = Values.floats_source(parameters.find("camera_target"))
	_fov_source = Values.floats_source(parameters.find("camera_fov"))


func release() -> void:
	player.release()


## Takes each parameter's exported value, and the state to start from if there is one.
func begin(exported: Array, start: Snapshot) -> void:
	for index in exported.size():
		player.set_parameter(index, exported[index])
	if start:
		player.restore(start)


## Runs the simulations, and then the queries and the maps.
func advance(frame: Frame) -> void:
	_frame = frame
	player.resources.begin_frame()
	for index in frame.parameters:
		player.set_parameter(index, frame.parameters[index])
	if frame.restarts:
		player.restart()
	var values := player.values
	values.set_vector("focus", Vector3(frame.focus.x, frame.focus.y, 0.0))
	values.set_vector("pointer", frame.pointer)
	values.set_integer("is_focus_absolute", int(not frame.is_relative))
	values.set_integer("is_camera_absolute", int(not frame.is_relative))
	values.set_vector("sun_direction", frame.sun_direction)
	values.set_vector(
		"sun_irradiance", frame.sun_irradiance, float(frame.sun_direction != Vector3.ZERO)
	)
	values.set_words("bodies", frame.bodies)
	if frame.eye != null:
		_look(frame.eye)

	player.seconds = frame.seconds
	player.loop_seconds = frame.loop_seconds
	player.simulate(frame.last_tick, frame.tick_count)
	for batch in frame.batches:
		batch.seconds = frame.seconds
		if batch.page_count > 0:
			_run_pages(batch)
		else:
			_run_points(batch)
	for target in frame.maps:
		player.fill_map(frame.maps[target][0], target, target.uniform_sets, frame.maps[target][1])


## Draws the graph's picture round the opaque scene of the viewport that is being rendered.
func draw(render: RenderData) -> void:
	if _frame == null or _depth.is_empty():
		return
	var buffers: RenderSceneBuffersRD = render.get_render_scene_buffers()
	var scene := render.get_render_scene_data()
	var projection := scene.get_cam_projection()
	var jitter := (
		0.5 * Vector2(projection.z.x, projection.z.y) * Vector2(buffers.get_internal_size())
	)
	if (
		projection.is_orthogonal()
		or scene.get_view_count() > 1
		or jitter.length() > MAX_JITTER_PIXELS
	):
		var cause := "the water is drawn only through a perspective camera with one centred view"
		refused.emit("an orthogonal, off-centre or XR camera", cause)
		return
	var screen := player.resources.screen_for(buffers.get_internal_size())
	if screen.error:
		refused.emit(
			"the viewport", "at %d × %d, %s" % [screen.size.x, screen.size.y, screen.error]
		)
		return
	player.set_screen(screen)
	_look(scene.get_cam_transform())
	player.values.set_vector("jitter", Vector3(jitter.x, jitter.y, 0.0))
	var fov := rad_to_deg(2.0 * atan(1.0 / absf(projection.y.y)))
	player.values.set_vector(_fov_source, Vector3.ONE * fov, fov)

	_composite.take_scene(render, screen, _frame)
	var picture := player.derive(_display if _frame.is_tone_mapped else _linear)
	_composite.put_back(buffers, screen, picture, player.derive(_depth))


func _look(camera: Transform3D) -> void:
	var eye := camera.origin - _frame.origin
	var axis := -camera.basis.z.normalized()
	player.values.set_vector(_position_source, eye, 1.0)
	player.values.set_vector(_target_source, eye + TARGET_DISTANCE * axis, 1.0)
	player.values.set_vector("camera_up", camera.basis.y.normalized())


func _run_points(batch: Batch) -> void:
	var row_bytes: int = batch.output.columns.size() * Batch.FLOAT_BYTES
	var capacity := maxi(
		player.resources.stored[batch.output.resource].shape.bytes() / row_bytes, 1
	)
	var stride := batch.arguments.size() / batch.point_count
	batch.expect(ceili(batch.point_count / float(capacity)))
	for first in range(0, batch.point_count, capacity):
		var count := mini(batch.point_count - first, capacity)
		var points := (
			batch.arguments.slice(first * stride, (first + count) * stride).to_byte_array()
		)
		batch.read(
			player.derive_with(batch.output, points, Vector3i(count, 1, 1)), count * row_bytes
		)


func _run_pages(batch: Batch) -> void:
	var page_bytes := player.resources.stored[batch.output.resource].shape.bytes()
	var page_rows: int = (page_bytes / Batch.FLOAT_BYTES - 1) / batch.output.columns.size()
	batch.expect(batch.page_count)
	for page in batch.page_count:
		var first_row := PackedInt32Array([page * page_rows]).to_byte_array()
		batch.read(player.derive_with(batch.output, first_row, Vector3i.ZERO), page_bytes)
