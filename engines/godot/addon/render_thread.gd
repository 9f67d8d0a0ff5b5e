@tool
extends RefCounted
## Frees GPU objects from the main thread.


## Calls `release` on the render thread, though all else may have let go of [param holder] by then.
static func release(holder: RefCounted) -> void:
	# A Callable keeps its arguments alive, but not its own object.
	RenderingServer.call_on_render_thread(_release_now.bind(holder))


static func _release_now(holder: RefCounted) -> void:
	holder.call("release")
