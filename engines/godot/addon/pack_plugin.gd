@tool
extends EditorExportPlugin
## Packs an export's shaders and data into a game along with its spume.json. Godot would leave them
## out, since they are not resources.

const ExportFiles := preload("export_files.gd")


func join_editor() -> void:
	var editor := EditorPlugin.new()
	editor.add_export_plugin(self)
	editor.free()


func leave_editor() -> void:
	var editor := EditorPlugin.new()
	editor.remove_export_plugin(self)
	editor.free()


func _get_name() -> String:
	return "Spume"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.get_file() != ExportFiles.INDEX_FILE:
		return
	var files := ExportFiles.new(path)
	if files.error:
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_WARNING, _get_name(), files.error
		)
		return
	for file in files.paths:
		add_file(file, FileAccess.get_file_as_bytes(file), false)
