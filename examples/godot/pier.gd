@tool
extends Node3D
## A pier of planks on posts, which runs 20 m towards -Z.

const WOOD := Color(0.56, 0.43, 0.3)


func _ready() -> void:
	for plank in 50:
		var shade := 1.0 + 0.12 * sin(2.4 * plank)
		_add_box(Vector3(0.0, 1.3, -0.4 * plank), Vector3(2.6, 0.1, 0.36), shade)
	for side: float in [-1.2, 1.2]:
		_add_box(Vector3(side, 1.15, -9.8), Vector3(0.15, 0.2, 20.0), 0.7)
		for post in 6:
			_add_box(Vector3(side, -1.5, -0.3 - 3.8 * post), Vector3(0.32, 7.0, 0.32), 0.75)


func _add_box(at: Vector3, size: Vector3, shade: float) -> void:
	var box := CSGBox3D.new()
	box.position = at
	box.size = size
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(WOOD * shade, 1.0)
	box.material = material
	add_child(box)
