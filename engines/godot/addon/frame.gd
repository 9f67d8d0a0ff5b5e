@tool
extends RefCounted
## All that the scene tells the render thread in one frame. Positions are in the water's own space.

const Batch := preload("batch.gd")
const MapTarget := preload("map_target.gd")

var seconds := 0.0
var loop_seconds := 0.0
## The simulations run [member tick_count] ticks, of which this is the last.
var last_tick := 0
var tick_count := 0
## The four components of each parameter that has changed, by its place in the plan.
var parameters: Dictionary[int, PackedFloat64Array] = {}
var restarts := false

## Where the water's own space begins in the world.
var origin := Vector3.ZERO
## X and Z of where windows centre.
var focus := Vector2.ZERO
## X, Z and the radius of where the water is stirred.
var pointer := Vector3.ZERO
## The transform of the main camera, or null. Solvers that fade by distance measure from it.
var eye: Variant = null
## Whether the camera and the focus are measured from the body that the graph's camera follows.
var is_relative := false
## Both are zero where the graph's own sun is used.
var sun_direction := Vector3.ZERO
var sun_irradiance := Vector3.ZERO
## The rows of `host_bodies` in shaders/spume/host.wgsl.
var bodies := PackedInt32Array()

var draws_sky := true
var is_tone_mapped := false
## Godot's light for one of the graph's, before exposure.
var light_unit := 1.0
## What each [CameraAttributes] of the scene multiplies light by.
var exposures: Dictionary[RID, float] = {}

var batches: Array[Batch] = []
## The output that fills each map, and its region.
var maps: Dictionary[MapTarget, Array] = {}


## Godot's light for one of the graph's, as a camera with these attributes records it.
func exposure_of(attributes: RID) -> float:
	return maxf(light_unit * exposures.get(attributes, 1.0), 1e-20)
