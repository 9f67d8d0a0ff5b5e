extends "scenario.gd"
## Compiles every script of the project. godot.js has made their warnings errors.


func play() -> void:
	found.compiled = 0
	for folder: String in settings.folders:
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				var script: GDScript = load(folder.path_join(file))
				found.compiled += int(script != null and script.can_instantiate())
