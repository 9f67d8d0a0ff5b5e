@tool
class_name SpumeDataLoader
extends ResourceFormatLoader
## Has Godot count an export's shaders and data as resources, so that it packs them into a game.
##
## Godot finds this by its class name. The water reads the files itself.

const FOLDER := "spume_data"


func _get_recognized_extensions() -> PackedStringArray:
	return ["spv", "bin", "snapshot"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


## Claiming an extension has Godot list every such file, a glTF's .bin too. It packs all that it
## lists but text files, so that is what other files are called.
func _get_resource_type(path: String) -> String:
	if path.get_extension() not in _get_recognized_extensions():
		return ""
	return "Resource" if path.get_base_dir().get_file() == FOLDER else "TextFile"


## With this Godot writes no .uid file beside each.
func _get_resource_uid(_path: String) -> int:
	return ResourceUID.INVALID_ID


func _load(
	_path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int
) -> Variant:
	return Resource.new()
