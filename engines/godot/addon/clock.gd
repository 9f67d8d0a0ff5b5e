@tool
extends RefCounted
## Decides which ticks, of 1/60 s each, the simulations run in a frame.

const TICKS_PER_SECOND := 60.0
## Keeps a time such as 0.1 s from falling just short of its tick or frame.
const ROUNDING_MARGIN := 1e-6
## Whole seconds must fit 32 bits.
const MAX_SECONDS := 2e9
## If more are due, the earlier ones are skipped, so that one slow frame does not cause another.
const MAX_TICKS_A_FRAME := 8
## For ticks that may not be skipped. It is more than a frame can add, so they always get done.
const CATCH_UP_TICKS_A_FRAME := 16
## A clock that stands still skips nothing when it is set this many ticks ahead, or fewer.
const LONGEST_STEP_TICKS := 600

## The tick whose state the simulations hold.
var tick := 0
## How many of the ticks that are due may not be skipped.
var owed := 0


static func tick_at(seconds: float) -> int:
	return floori(seconds * TICKS_PER_SECOND + ROUNDING_MARGIN)


static func seconds_at(whole_tick: int) -> float:
	return whole_tick / TICKS_PER_SECOND


## The four words of `Clock` in shaders/spume/prelude.wgsl, which keep 32-bit time exact for days.
static func words(seconds: float, loop_seconds: float) -> PackedInt32Array:
	var whole := floorf(seconds)
	var turn := fposmod(seconds / loop_seconds, 1.0) if loop_seconds > 0.0 else 0.0
	var row := PackedFloat32Array([seconds, 0.0, seconds - whole, 0.0]).to_byte_array()
	row.encode_s32(4, int(whole))
	row.encode_u32(12, roundi(turn * (1 << 32)))
	return row.to_int32_array()


## Begins a warm-up that ends at [param seconds].
func restart(seconds: float, warm_up: float) -> void:
	tick = tick_at(seconds - warm_up)
	owe_until(seconds)


func owe_until(seconds: float) -> void:
	owed = maxi(tick_at(seconds) - tick, 0)


## Moves towards a time, and returns how many ticks to run. The last of them is the new
## [member tick].
func advance(seconds: float, is_playing: bool) -> int:
	var due := tick_at(seconds) - tick
	if not is_playing and due <= LONGEST_STEP_TICKS:
		owed = maxi(due, 0)
	var kept := clampi(due, 0, owed + MAX_TICKS_A_FRAME)
	var count := mini(kept, CATCH_UP_TICKS_A_FRAME)
	owed = kept - count
	tick += due - owed
	return count
