@tool
extends Node
## In Godot's editor, as a node of the open scene: looks at the water and its inspector, and saves.

const Water := preload("res://addons/spume/spume_water.gd")

const SETTLING_FRAMES := 8


func _ready() -> void:
	if not Engine.is_editor_hint() or OS.get_cmdline_user_args().is_empty():
		return
	var water: Water = get_node("../Water")
	while EditorInterface.get_edited_scene_root() != owner:
		await get_tree().process_frame
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.edit_node(water)
	await _settle()
	var found := {"time": water.time, "rows": {}, "groups": []}
	for row: EditorProperty in EditorInterface.get_inspector().find_children(
		"*", "EditorProperty", true, false
	):
		found.rows[row.get_edited_property()] = row.tooltip_text
	for property in water.get_property_list():
		if property.name == "parameters/swell":
			found.hint = property.hint_string
		elif property.usage & PROPERTY_USAGE_GROUP:
			found.groups.append(property.name)
	found.shown = await _corner()
	water.hide()
	found.hidden = await _corner()
	water.show()
	water.set("parameters/swell", 0.25)
	found.revert = water.property_get_revert("parameters/swell")
	EditorInterface.save_scene()
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(
		JSON.stringify(found)
	)
	get_tree().root.propagate_notification(NOTIFICATION_WM_CLOSE_REQUEST)


func _settle() -> void:
	for _frame in SETTLING_FRAMES:
		await get_tree().process_frame


## The colour near the lower left corner of the editor's 3D view.
func _corner() -> Array[float]:
	await _settle()
	var image := EditorInterface.get_editor_viewport_3d().get_texture().get_image()
	var color := image.get_pixel(image.get_width() / 7, image.get_height() * 6 / 7)
	return [color.r, color.g, color.b]
