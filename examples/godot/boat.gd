extends RigidBody3D
## Drives ahead while its propeller is in the water. The left and right arrow keys steer.

## In m/s² and rad/s².
const THRUST := 2.0
const STEERING := 2.0

@onready var _float: SpumeFloat = $SpumeFloat


func _physics_process(_delta: float) -> void:
	if _float.submerged > 0.0:
		var helm := Input.get_axis("ui_right", "ui_left")
		apply_central_force(-global_basis.z * THRUST * mass)
		apply_torque(Vector3.UP * helm * STEERING * mass)
