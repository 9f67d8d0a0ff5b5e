@tool
extends RefCounted
## A plan's parameters: their present values, and what each accepts.

const WIDTHS: Dictionary[String, int] = {
	"float": 1, "int": 1, "bool": 1, "vec2": 2, "vec3": 3, "color": 4
}
const INT_RANGE := 1 << 31

## As the plan describes them.
var all: Array

var _by_name: Dictionary[String, int] = {}
## Four components each, or none for a parameter that still follows another.
var _values: Array[PackedFloat64Array] = []


func _init(described: Array) -> void:
	all = described
	for index in all.size():
		var parameter: Dictionary = all[index]
		# A name wins over an alias.
		_by_name[parameter.name] = index
		if parameter.has("alias") and not _by_name.has(parameter.alias):
			_by_name[parameter.alias] = index
		var own := PackedFloat64Array()
		_values.append(own if parameter.has("follows") else _exported(parameter))


## Its place in [member all], or -1.
func find(name: String) -> int:
	return _by_name.get(name, -1)


## Four components, as a shader sees them.
func components(index: int) -> PackedFloat64Array:
	return _values[int(all[index].follows)] if _values[index].is_empty() else _values[index]


## The parameters that change with this one, itself included.
func followers(index: int) -> Array[int]:
	var found: Array[int] = [index]
	for other in all.size():
		if _values[other].is_empty() and int(all[other].follows) == index:
			found.append(other)
	return found


## Its present value, as the type that Godot uses for its kind.
func value(index: int) -> Variant:
	return _as_variant(all[index], components(index))


func exported_value(index: int) -> Variant:
	return _as_variant(all[index], _exported(all[index]))


## A scene setting in seconds, by way of its decimal, so that 0.1 s is six ticks and not a hair
## more.
func scene_seconds(name: String) -> float:
	var seconds := components(find(name))[0]
	for decimals in 10:
		var short := String.num(seconds, decimals).to_float()
		if _single(short) == seconds:
			return short
	return seconds


## Sets one, or else returns why it cannot have that value.
func assign(index: int, given: Variant) -> String:
	var parameter: Dictionary = all[index]
	var numbers := _numbers_of(given)
	var width := WIDTHS[parameter.kind]
	var count := numbers.size()
	if count != 1 and count != width and not (count == 3 and width == 4):
		var expected := "a number" if width == 1 else "%d numbers" % width
		return "expected %s, found %s" % [expected, var_to_str(given)]
	for number in numbers:
		var cause := _refusal(parameter, number)
		if cause:
			return cause
	var accepted := _spread(parameter, numbers)
	for switch: Array in parameter.get("switches_at", []):
		var at := PackedFloat32Array(switch.slice(0, width))
		if _is_at(accepted, at) != _is_at(components(index), at):
			return (
				"its node runs other shaders at its default, %s, than at any other value: " % at
				+ "set it in the graph, and export again"
			)
	_values[index] = accepted
	return ""


static func _single(number: float) -> float:
	return PackedFloat32Array([number])[0]


static func _is_at(four: PackedFloat64Array, at: PackedFloat32Array) -> bool:
	return PackedFloat32Array(Array(four.slice(0, at.size()))) == at


## Empty for what is not made of numbers. A [Color] is sRGB, as everywhere in Godot.
static func _numbers_of(given: Variant) -> PackedFloat64Array:
	var numbers := []
	match typeof(given):
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT:
			numbers = [float(given)]
		TYPE_VECTOR2, TYPE_VECTOR2I:
			numbers = [given.x, given.y]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			numbers = [given.x, given.y, given.z]
		TYPE_VECTOR4, TYPE_VECTOR4I:
			numbers = [given.x, given.y, given.z, given.w]
		TYPE_COLOR:
			var linear: Color = given.srgb_to_linear()
			numbers = [linear.r, linear.g, linear.b, linear.a]
		TYPE_ARRAY, TYPE_PACKED_FLOAT32_ARRAY, TYPE_PACKED_FLOAT64_ARRAY:
			if Array(given).all(func(part: Variant) -> bool: return part is float or part is int):
				numbers = Array(given)
	return PackedFloat64Array(numbers)


static func _exported(parameter: Dictionary) -> PackedFloat64Array:
	return _spread(parameter, parameter.value)


## One number fills every component, and three make an opaque colour.
static func _spread(parameter: Dictionary, numbers: PackedFloat64Array) -> PackedFloat64Array:
	var four := PackedFloat64Array()
	for part in 4:
		var number := 1.0 if part == 3 and numbers.size() == 3 else numbers[part % numbers.size()]
		four.append(_rounded(parameter, number))
	return four


static func _rounded(parameter: Dictionary, number: float) -> float:
	return number if parameter.kind == "int" else _single(number)


static func _refusal(parameter: Dictionary, number: float) -> String:
	if not is_finite(_single(number)):
		return "%s is not finite as a 32-bit float" % number
	if parameter.kind == "int" and number != clampf(floorf(number), -INT_RANGE, INT_RANGE - 1):
		return "expected a whole number that fits 32 bits, found %s" % number
	if parameter.kind == "bool" and number != 0.0 and number != 1.0:
		return "expected true or false, found %s" % number
	if parameter.has("limits"):
		var low: float = parameter.limits[0]
		var high: float = parameter.limits[1]
		var rounded := _rounded(parameter, number)
		if rounded < _rounded(parameter, low) or rounded > _rounded(parameter, high):
			var figures := [number, low, high, parameter.get("unit", "")]
			return ("%s is outside the limits, %s to %s %s" % figures).strip_edges()
	if parameter.has("choices") and number not in parameter.choices:
		return "%s is not one of %s" % [number, parameter.choices]
	return ""


static func _as_variant(parameter: Dictionary, four: PackedFloat64Array) -> Variant:
	var by_kind := {
		"float": four[0],
		"int": int(four[0]),
		"bool": four[0] != 0.0,
		"vec2": Vector2(four[0], four[1]),
		"vec3": Vector3(four[0], four[1], four[2]),
		"color": Color(four[0], four[1], four[2], four[3]).linear_to_srgb(),
	}
	return by_kind[parameter.kind]
