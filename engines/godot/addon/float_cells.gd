@tool
extends RefCounted
## The volume of a rigid body's collision shapes, as a few cells in the body's own space.
##
## It asks the physics engine which points of a lattice lie inside, so every solid shape will do.

## A cell is measured at this many points along each side.
const POINTS_A_SIDE := 4
## As many colliders as may overlap at one point.
const MAX_COLLIDERS := 32

## The centroid of what each cell holds of the body.
var centres := PackedVector3Array()
## In m³.
var volumes := PackedFloat64Array()
## The size of a box that is spread as widely along each axis as that is.
var sizes := PackedVector3Array()
var volume := 0.0
## The diagonal of its bounds, in metres.
var extent := 0.0


## Call it in a physics step.
func _init(body: RigidBody3D, cells_a_side: int) -> void:
	var bounds := _bounds(body)
	if not bounds.has_volume():
		return
	extent = bounds.size.length()
	var spacing := bounds.size / (cells_a_side * POINTS_A_SIDE)
	var space := body.get_world_3d().direct_space_state
	var probe := PhysicsPointQueryParameters3D.new()
	probe.collision_mask = body.collision_layer
	var pose: Transform3D = PhysicsServer3D.body_get_state(
		body.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM
	)
	for cell in cells_a_side ** 3:
		var corner := _lattice(cell, cells_a_side) * POINTS_A_SIDE
		var inside := PackedVector3Array()
		for index in POINTS_A_SIDE ** 3:
			var point := (
				bounds.position
				+ (corner + _lattice(index, POINTS_A_SIDE) + 0.5 * Vector3.ONE) * spacing
			)
			probe.position = pose * point
			for hit in space.intersect_point(probe, MAX_COLLIDERS):
				if hit.rid == body.get_rid():
					inside.append(point)
					break
		if inside:
			_add_cell(inside, spacing)


## The same for bodies whose shapes are the same, so that those can share their cells.
static func key_of(body: RigidBody3D, cells_a_side: int) -> Array:
	var key := [cells_a_side, _bounds(body)]
	for owner in body.get_shape_owners():
		if not body.is_shape_owner_disabled(owner):
			key.append(body.shape_owner_get_transform(owner))
			for index in body.shape_owner_get_shape_count(owner):
				key.append(body.shape_owner_get_shape(owner, index).get_instance_id())
	return key


static func _lattice(index: int, side: int) -> Vector3:
	return Vector3(index % side, index / side % side, index / (side * side))


static func _bounds(body: RigidBody3D) -> AABB:
	var bounds := AABB()
	for owner in body.get_shape_owners():
		for index in (
			0 if body.is_shape_owner_disabled(owner) else body.shape_owner_get_shape_count(owner)
		):
			var outline := body.shape_owner_get_shape(owner, index).get_debug_mesh()
			var own := body.shape_owner_get_transform(owner) * outline.get_aabb()
			bounds = bounds.merge(own) if bounds.has_volume() else own
	return bounds


func _add_cell(points: PackedVector3Array, spacing: Vector3) -> void:
	var centre := Vector3.ZERO
	for point in points:
		centre += point / points.size()
	# A side of length L has the variance L² / 12, and each point stands for a side of one spacing.
	var squared := spacing * spacing
	for point in points:
		squared += 12.0 * (point - centre) * (point - centre) / points.size()
	centres.append(centre)
	sizes.append(Vector3(sqrt(squared.x), sqrt(squared.y), sqrt(squared.z)))
	volumes.append(points.size() * spacing.x * spacing.y * spacing.z)
	volume += volumes[-1]
