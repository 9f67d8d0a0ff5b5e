@tool
extends RefCounted
## Describes a graph's parameters to Godot's inspector.

const Parameters := preload("parameters.gd")

## A parameter's property is its name after this.
const PREFIX := "parameters/"
const DEFAULT_GROUP := "Parameters"
const TYPES: Dictionary[String, Variant.Type] = {
	"float": TYPE_FLOAT,
	"int": TYPE_INT,
	"bool": TYPE_BOOL,
	"vec2": TYPE_VECTOR2,
	"vec3": TYPE_VECTOR3,
	"color": TYPE_COLOR,
}
## A slider has at least this many steps.
const SLIDER_STEPS := 1000.0


## The chosen parameters, under their groups. [param saved] names those that have been set, which
## are kept in the scene even if they are not shown, or if this export lacks them.
static func properties(parameters: Parameters, saved: Array) -> Array[Dictionary]:
	var groups: Dictionary[String, Array] = {}
	var hidden := saved.duplicate()
	for parameter: Dictionary in parameters.all if parameters else []:
		if parameter.get("is_chosen", false):
			var property := _describe(parameter)
			if parameter.name in saved:
				property.usage |= PROPERTY_USAGE_STORAGE
				hidden.erase(parameter.name)
			groups.get_or_add(parameter.get("group", DEFAULT_GROUP), []).append(property)
	var list: Array[Dictionary] = []
	for name: String in hidden:
		var usage := PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_NIL_IS_VARIANT
		list.append({"name": PREFIX + name, "type": TYPE_NIL, "usage": usage})
	for group in groups:
		list.append(
			{"name": group, "type": TYPE_NIL, "hint_string": PREFIX, "usage": PROPERTY_USAGE_GROUP}
		)
		list.append_array(groups[group])
	return list


## Gives a parameter's row in the inspector its tooltip. The inspector takes tooltips only from a
## script's documentation, but the one that it shows for a local variable carries its own text.
static func add_tooltip(row: Control, parameters: Parameters) -> void:
	var property: String = row.call("get_edited_property")
	var index := parameters.find(property.trim_prefix(PREFIX))
	if not property.begins_with(PREFIX) or index < 0:
		return
	var parameter: Dictionary = parameters.all[index]
	var text: String = parameter.get("doc", "")
	if parameter.has("restarts"):
		text += "\nChanging it restarts: %s." % ", ".join(parameter.restarts)
	# An opening bracket would begin a BBCode tag.
	var data := {
		"description": text.replace("[", "[lb]"), "doc_type": type_string(TYPES[parameter.kind])
	}
	row.tooltip_text = "local_variable||%s|%s" % [property.replace("|", " "), JSON.stringify(data)]


static func _describe(parameter: Dictionary) -> Dictionary:
	var hints := PackedStringArray()
	var hint := PROPERTY_HINT_NONE
	var is_number: bool = parameter.kind not in ["bool", "color"]
	if parameter.kind == "int" and parameter.has("choices"):
		hint = PROPERTY_HINT_ENUM
		for choice: int in parameter.choices:
			hints.append("%d:%d" % [choice, choice])
	elif is_number and parameter.has("range"):
		hint = PROPERTY_HINT_RANGE
		hints = _range_hints(parameter)
	if is_number and hint != PROPERTY_HINT_ENUM and parameter.has("unit"):
		# A comma would begin another hint.
		hints.append("suffix:" + parameter.unit.replace(",", " "))
	return {
		"name": PREFIX + parameter.name,
		"type": TYPES[parameter.kind],
		"hint": hint,
		"hint_string": ",".join(hints),
		"usage": PROPERTY_USAGE_EDITOR,
	}


static func _range_hints(parameter: Dictionary) -> PackedStringArray:
	var low: float = parameter.range[0]
	var high: float = parameter.range[1]
	var limits: Array = parameter.get("limits", [-INF, INF])
	var step := pow(10.0, floorf(log(maxf(high - low, 1e-6) / SLIDER_STEPS) / log(10.0)))
	var hints := PackedStringArray(
		[str(low), str(high), "1" if parameter.kind == "int" else str(step)]
	)
	if limits[0] < low:
		hints.append("or_less")
	if limits[1] > high:
		hints.append("or_greater")
	return hints
