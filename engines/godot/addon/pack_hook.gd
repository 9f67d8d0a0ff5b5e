@tool
class_name SpumePackHook
extends ResourceFormatLoader
## Gives Godot's editor the export plugin of pack_plugin.gd, with no plugin to enable.
##
## It loads nothing. A resource loader with a class name is the one kind of script that the editor
## starts by itself, also when it packs a game from the command line.

const PLUGIN_FILE := "pack_plugin.gd"

## It is not given its type, since a packed game has no editor classes.
var _plugin: RefCounted


func _init() -> void:
	# When Godot starts, it makes its loaders before its editor.
	if Engine.is_editor_hint() and Engine.get_process_frames() == 0:
		_add_plugin.call_deferred()
	elif Engine.is_editor_hint():
		_add_plugin()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _plugin:
		_plugin.call("leave_editor")


func _get_recognized_extensions() -> PackedStringArray:
	return []


func _load(_path: String, _original: String, _uses_threads: bool, _cache_mode: int) -> Variant:
	return ERR_FILE_UNRECOGNIZED


func _add_plugin() -> void:
	_plugin = load(get_script().resource_path.get_base_dir().path_join(PLUGIN_FILE)).new()
	_plugin.call("join_editor")
