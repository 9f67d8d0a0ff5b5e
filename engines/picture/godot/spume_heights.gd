extends RefCounted
## The surface of a baked picture, read as its vertex shader reads it. All is in the water's own
## space.

# As in the shader.
const DRIFT := 0.06
const DRIFT_ALONG_X := Vector4(1.3, -0.53, 0.61, 1.57)
const DRIFT_ALONG_Z := Vector4(0.71, 1.87, -1.39, 0.83)
const BLEND_SHARE := 0.15
# The search for the water that has come to a point ends after so many steps, or this near in
# metres.
const MOST_STEPS := 24
const NEAR_ENOUGH := 0.002

var _tiles: Array[Sheet] = []
var _patch: Sheet


class Sheet:
	var image: Image
	var cell: Vector2
	var gutter: float
	var grid: Vector2i
	var seconds: float
	var center: Vector2
	var size: Vector2
	var low: Vector3
	var high: Vector3

	func _init(map: Dictionary, texture: Texture2D) -> void:
		image = texture.get_image()
		cell = Vector2(map["cell"][0], map["cell"][1])
		gutter = map["gutter"]
		grid = Vector2i(map["grid"][0], map["grid"][1])
		seconds = map["seconds"]
		center = Vector2(map["center"][0], map["center"][1])
		size = Vector2(map["size"][0], map["size"][1])
		low = Vector3(map["low"][0], map["low"][1], map["low"][2])
		high = Vector3(map["high"][0], map["high"][1], map["high"][2])

	## [param uv] runs from 0 to 1 over its area.
	func read(uv: Vector2, time: float) -> Vector3:
		var texel := (cell - Vector2.ONE * 2.0 * gutter) * uv + Vector2.ONE * (gutter - 0.5)
		var frames := grid.x * grid.y
		var position := fposmod(time / seconds, 1.0) * frames
		var now := _bilinear(int(position) % frames, texel)
		var stored := now.lerp(_bilinear((int(position) + 1) % frames, texel), fmod(position, 1.0))
		return low + (high - low) * Vector3(stored.r, stored.g, stored.b)

	func _bilinear(frame: int, texel: Vector2) -> Color:
		var corner := Vector2(frame % grid.x, floorf(float(frame) / grid.x)) * cell
		var at := Vector2i(corner + texel.floor())
		var share := texel - texel.floor()
		var upper := image.get_pixel(at.x, at.y).lerp(image.get_pixel(at.x + 1, at.y), share.x)
		var lower := image.get_pixel(at.x, at.y + 1)
		return upper.lerp(lower.lerp(image.get_pixel(at.x + 1, at.y + 1), share.x), share.y)


func _init(maps: Array, folder: String) -> void:
	for map: Dictionary in maps:
		if map["name"] in ["swell_motion", "chop_motion", "patch_motion"]:
			var sheet := Sheet.new(map, load(folder.path_join(map["file"])))
			if map["repeats"]:
				_tiles.append(sheet)
			else:
				_patch = sheet


## How far the water that rests at a place has moved. The patch has been moved by [param shift].
func displacement_at(place: Vector2, time: float, shift: Vector2) -> Vector3:
	var sum := Vector3.ZERO
	for tile in _tiles:
		var at := (place - tile.center) / tile.size
		var angles := DRIFT_ALONG_X * at.x + DRIFT_ALONG_Z * at.y
		var cosines := Vector2(cos(angles.x) + cos(angles.y), cos(angles.z) + cos(angles.w))
		sum += tile.read(
			(at + DRIFT * (Vector2(2, 2) - cosines) + Vector2(0.5, 0.5)).posmod(1.0), time
		)
	if _patch == null:
		return sum
	var offset := place - shift - _patch.center
	var inside := (
		(_patch.size / 2.0 - offset.abs()) / (BLEND_SHARE * minf(_patch.size.x, _patch.size.y))
	)
	var weight := smoothstep(0.0, 1.0, inside.x) * smoothstep(0.0, 1.0, inside.y)
	if weight == 0.0:
		return sum
	return sum.lerp(_patch.read(offset / _patch.size + Vector2(0.5, 0.5), time), weight)


## Above the sea level. Waves move water sideways, so this looks for the water that has come to a
## place.
func height_at(place: Vector2, time: float, shift: Vector2) -> float:
	var rest := place
	var moved := Vector3.ZERO
	for _step in MOST_STEPS:
		moved = displacement_at(rest, time, shift)
		var miss := rest + Vector2(moved.x, moved.z) - place
		if miss.length() < NEAR_ENOUGH:
			break
		rest -= miss
	return moved.y
