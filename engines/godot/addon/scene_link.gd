@tool
extends RefCounted
## Finds a water's cameras, sun and compositors, and puts its effects into those.
##
## The effects are added on the RenderingServer's side alone. The user's Compositor resources never
## change, so nothing of the water is saved with them.

const Effect := preload("effect.gd")
const Frame := preload("frame.gd")
const Renderer := preload("renderer.gd")

## Godot's default sun, which is π of irradiance in its plain units, in its physical ones.
const LUX_A_UNIT := 100000.0 / PI
const PHYSICAL_UNITS := "rendering/lights_and_shadows/use_physical_light_units"
## What CameraAttributesPractical divides its sensitivity by, and CameraAttributesPhysical its
## exposure.
const PRACTICAL_SENSITIVITY := 3072007.0
const LENS_LOSS := 1.2

## The effects of every water in its world, in one array that they all share.
var shared_effects: Array[RID] = []

var _effects: Array[Effect] = [
	Effect.new(CompositorEffect.EFFECT_CALLBACK_TYPE_POST_SKY),
	Effect.new(CompositorEffect.EFFECT_CALLBACK_TYPE_PRE_TRANSPARENT),
]
var _has_physical_units: bool = ProjectSettings.get_setting(PHYSICAL_UNITS)
## For a world that has no compositor.
var _own_compositor := Compositor.new()
## Those that hold its effects now.
var _joined: Array[Compositor] = []
var _tree: SceneTree
var _world: World3D
var _cameras: Array[Camera3D] = []
var _lights: Array[DirectionalLight3D] = []
var _environments: Array[WorldEnvironment] = []


## [param shared] is the [member shared_effects] of another water in that world, or else empty.
func enter(water: Node3D, shared: Array[RID]) -> void:
	_tree = water.get_tree()
	_world = water.get_world_3d()
	_tree.node_added.connect(_add)
	_tree.node_removed.connect(_remove)
	for type: String in ["Camera3D", "DirectionalLight3D", "WorldEnvironment"]:
		for node in _tree.root.find_children("*", type, true, false):
			_add(node)
	shared_effects = shared
	for effect in _effects:
		shared_effects.append(effect.get_rid())


func leave() -> void:
	_tree.node_added.disconnect(_add)
	_tree.node_removed.disconnect(_remove)
	for effect in _effects:
		shared_effects.erase(effect.get_rid())
	if _world_compositor() == null:
		RenderingServer.scenario_set_compositor(_world.scenario, RID())
	_join([])
	_cameras.clear()
	_lights.clear()
	_environments.clear()
	_world = null


func set_renderer(renderer: Renderer) -> void:
	for effect in _effects:
		RenderingServer.call_on_render_thread(effect.set_renderer.bind(renderer))


## Call it in each frame, since a change to a compositor writes over what was added to it.
func attach(is_drawn: bool) -> void:
	for effect in _effects:
		effect.enabled = is_drawn
	var compositors: Array[Compositor] = [_world_compositor()]
	if compositors[0] == null:
		compositors[0] = _own_compositor
		RenderingServer.scenario_set_compositor(_world.scenario, _own_compositor.get_rid())
	for camera in _cameras:
		if camera.compositor and camera.get_world_3d() == _world:
			compositors.append(camera.compositor)
	_join(compositors)


## Fills in the frame's exposures and its sun, which is [param chosen] or else the first that
## shines.
func light(frame: Frame, chosen: DirectionalLight3D) -> void:
	frame.light_unit = LUX_A_UNIT if _has_physical_units else 1.0
	_add_exposure(frame, _world.camera_attributes)
	for camera in _cameras:
		_add_exposure(frame, camera.attributes)
	var sun := chosen if is_instance_valid(chosen) and chosen.is_inside_tree() else _first_sun()
	if sun == null:
		return
	var color := sun.light_color.srgb_to_linear()
	var strength := PI * sun.light_energy if sun.is_visible_in_tree() else 0.0
	if _has_physical_units:
		color *= sun.get_correlated_color().srgb_to_linear()
		strength *= sun.light_intensity_lux / (PI * LUX_A_UNIT)
	frame.sun_direction = sun.global_basis.z.normalized()
	frame.sun_irradiance = (Vector3(color.r, color.g, color.b) * strength).maxf(0.0)


func _add(node: Node) -> void:
	if node is Camera3D and node not in _cameras:
		_cameras.append(node)
	elif node is DirectionalLight3D and node not in _lights:
		_lights.append(node)
	elif node is WorldEnvironment and node not in _environments:
		_environments.append(node)


func _remove(node: Node) -> void:
	if node is Camera3D:
		_cameras.erase(node)
	elif node is DirectionalLight3D:
		_lights.erase(node)
	elif node is WorldEnvironment:
		_environments.erase(node)


func _first_sun() -> DirectionalLight3D:
	for sun in _lights:
		var shines := (
			sun.is_visible_in_tree() and sun.sky_mode != DirectionalLight3D.SKY_MODE_SKY_ONLY
		)
		if shines and sun.get_world_3d() == _world:
			return sun
	return null


## Godot uses that of the first WorldEnvironment in the tree that has one.
func _world_compositor() -> Compositor:
	var first: WorldEnvironment
	for node in _environments:
		if (
			node.compositor
			and node.is_inside_tree()
			and node.get_viewport().find_world_3d() == _world
		):
			if first == null or first.is_greater_than(node):
				first = node
	return first.compositor if first else null


## The water goes first, so that the user's own effects see it.
func _join(compositors: Array[Compositor]) -> void:
	for compositor in _joined:
		if compositor not in compositors:
			_set_effects(compositor, [])
	for compositor in compositors:
		_set_effects(compositor, shared_effects)
	_joined = compositors


func _set_effects(compositor: Compositor, first: Array) -> void:
	var all: Array[RID] = []
	all.assign(first)
	for effect in compositor.compositor_effects:
		if effect:
			all.append(effect.get_rid())
	RenderingServer.compositor_set_compositor_effects(compositor.get_rid(), all)


## Godot multiplies its lights by this as it shades, and so must the water.
func _add_exposure(frame: Frame, attributes: CameraAttributes) -> void:
	if attributes == null:
		return
	var exposure := attributes.exposure_multiplier
	var lens := attributes as CameraAttributesPhysical
	if _has_physical_units and lens:
		var stops := lens.exposure_aperture ** 2.0 * lens.exposure_shutter_speed
		exposure *= lens.exposure_sensitivity / (100.0 * stops * LENS_LOSS)
	elif _has_physical_units:
		exposure *= attributes.exposure_sensitivity / PRACTICAL_SENSITIVITY
	frame.exposures[attributes.get_rid()] = exposure
