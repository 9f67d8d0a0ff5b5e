@tool
extends RefCounted
## A plan's sizes and conditions, which may follow the viewport.
##
## A count is a number, the name of a variable, or an operator with its arguments, such as
## [code]["divide", ["viewport_width", 2]][/code]. Truth is 1 or 0.

const MAX_WHOLE := 0xFFFFFFFF


## Whether it is the same on every viewport.
static func is_fixed(count: Variant) -> bool:
	return count is not String and count is not Array


static func evaluate(count: Variant, viewport: Vector2i) -> float:
	if count is Array:
		var arguments: Array[float] = [NAN, NAN, NAN]
		for index: int in count[1].size():
			arguments[index] = evaluate(count[1][index], viewport)
		return _apply(count[0], arguments[0], arguments[1], arguments[2])
	if count is String:
		return {"viewport_width": viewport.x, "viewport_height": viewport.y, "has_scene": 1}[count]
	return count


## Its value rounded up, and kept within 32 bits.
static func whole(count: Variant, viewport: Vector2i) -> int:
	var value := evaluate(count, viewport)
	return ceili(minf(value, MAX_WHOLE)) if value > 0.0 else 0


static func _apply(operator: String, a: float, b: float, c: float) -> float:
	var results := {
		"or": a != 0.0 or b != 0.0,
		"and": a != 0.0 and b != 0.0,
		"not": a == 0.0,
		"equal": a == b,
		"not_equal": a != b,
		"at_most": a <= b,
		"at_least": a >= b,
		"less": a < b,
		"greater": a > b,
		"add": a + b,
		"subtract": a - b,
		"multiply": a * b,
		"divide": a / b,
		"remainder": fmod(a, b),
		"negate": -a,
		"min": minf(a, b),
		"max": maxf(a, b),
		"clamp": minf(maxf(a, b), c),
		"floor": floorf(a),
		"ceil": ceilf(a),
		"round": roundf(a),
		"log2": _log2(a),
		"pow": pow(a, b),
		"select": b if c != 0.0 else a,
	}
	return float(results[operator])


## A quotient of logarithms can miss a whole number by a hair, which rounding up would then double.
static func _log2(value: float) -> float:
	var power := log(value) / log(2.0)
	return roundf(power) if pow(2.0, roundf(power)) == value else power
