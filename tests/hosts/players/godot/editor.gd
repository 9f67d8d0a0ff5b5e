@tool
extends Node
## In Godot's editor, as a node of the open scene: looks at the water and its inspector, and saves.

const Water := preload("res://addons/spume/spume_water.gd")

const SETTLING_FRAMES := 3
## Godot waits half a second, which is 30 frames here.
const TOOLTIP_FRAMES := 90


func _ready() -> void:
	if not Engine.is_editor_hint() or OS.get_cmdline_user_args().is_empty():
		return
	var water: Water = get_node("../Water")
	while EditorInterface.get_edited_scene_root() != owner:
		await get_tree().process_frame
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.edit_node(water)
	await _settle()
	var rows := {}
	var inspector := EditorInterface.get_inspector()
	for section in inspector.find_children("*", "EditorInspectorSection", true, false):
		section.call("unfold")
	for row: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		rows[row.get_edited_property()] = row
	var found := {"time": water.time, "rows": rows.keys(), "groups": []}
	# The Add Node dialog lists a class only under its base.
	found.bases = {}
	for registered in ProjectSettings.get_global_class_list():
		found.bases[registered["class"]] = registered.base
	for property in water.get_property_list():
		if property.name == "parameters/swell":
			found.hint = property.hint_string
		elif property.usage & PROPERTY_USAGE_GROUP:
			found.groups.append(property.name)
	found.shown = await _corner()
	water.hide()
	found.hidden = await _corner()
	found.tooltip = await _tooltip(rows["parameters/swell"])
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


## All the text that Godot shows when the mouse rests on a row's name.
func _tooltip(row: EditorProperty) -> String:
	EditorInterface.get_inspector().ensure_control_visible(row)
	await _settle()
	var motion := InputEventMouseMotion.new()
	motion.position = row.global_position + 0.5 * Vector2.ONE * row.size.y
	row.get_viewport().notify_mouse_entered()
	row.get_viewport().push_input(motion, true)
	var text := ""
	for _frame in TOOLTIP_FRAMES:
		await get_tree().process_frame
		for label: RichTextLabel in row.find_children("*", "RichTextLabel", true, false):
			text += label.get_parsed_text()
		if text:
			break
	return text
