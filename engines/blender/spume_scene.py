"""What every bake adds to a scene: its collection, its sun, sky and camera, and its place on the timeline."""

import math
from collections.abc import Callable
from typing import Any

import bpy
import numpy as np
from mathutils import Vector


def begin() -> Any:
    """Empties the collection of an earlier run. Returns the scene."""
    scene = bpy.context.scene
    if "Spume" not in bpy.data.collections:
        scene.collection.children.link(bpy.data.collections.new("Spume"))
    bpy.data.batch_remove(list(bpy.data.collections["Spume"].objects))
    return scene


def add_object(name: str, data: Any) -> Any:
    made = bpy.data.objects.new(name, data)
    bpy.data.collections["Spume"].objects.link(made)
    return made


def set_attribute(mesh: Any, name: str, values: Any) -> None:
    is_vector = values.ndim == 2
    attribute = mesh.attributes.get(name) or mesh.attributes.new(name, "FLOAT_VECTOR" if is_vector else "FLOAT", "POINT")
    attribute.data.foreach_set("vector" if is_vector else "value", values.astype(np.float32).ravel())


def add_surroundings(scene: Any, bake: dict[str, Any], look: dict[str, Any], sky: Any) -> None:
    values, view = bake["material"]["values"], bake["camera"]
    scene.world = look["world"](sky)
    sun = add_object("Spume Sun", bpy.data.lights.new("Spume Sun", "SUN"))
    light = [values["sun_" + name][0] for name in ["red", "green", "blue"]]
    sun.data.energy, sun.data.color = max(light), [part / max(*light, 1e-6) for part in light]
    # Values are in Spume's axes.
    towards = Vector((values["sun_x"][0], -values["sun_z"][0], values["sun_y"][0]))
    sun.rotation_euler = towards.to_track_quat("Z", "Y").to_euler()
    scene.camera = camera = add_object("Spume Camera", bpy.data.cameras.new("Spume Camera"))
    camera.location = view["position"]
    camera.rotation_euler = (camera.location - Vector(view["target"])).to_track_quat("Z", "Y").to_euler()
    camera.data.sensor_fit, camera.data.clip_end = "VERTICAL", 10_000
    camera.data.angle_y = math.radians(view["fov"])
    scene.view_settings.view_transform, scene.view_settings.exposure = "Standard", math.log2(max(view["exposure"], 1e-3))
    if bake["material"]["style"] != "toon":
        look["add_film_curve"](scene.view_settings)
    # Those of the start-up file would stand in the sea and light it.
    for name in ["Cube", "Light"]:
        if name in scene.objects and not bpy.data.is_saved:
            scene.objects[name].hide_render = scene.objects[name].hide_viewport = True


def play(scene: Any, seconds: float, updates: list[Callable[[float], None]]) -> None:
    rate = scene.render.fps / scene.render.fps_base
    scene.frame_start, scene.frame_end = 0, max(round(rate * seconds) - 1, 0)
    # Point clouds need Cycles, and a handler may change meshes during a render only if the interface is locked.
    scene.render.engine, scene.render.use_lock_interface = "CYCLES", True

    def spume_update(scene: Any, *_: Any) -> None:
        for update in updates:
            update(scene.frame_current * scene.render.fps_base / scene.render.fps)

    handlers = bpy.app.handlers.frame_change_pre
    handlers[:] = [handler for handler in handlers if handler.__name__ != "spume_update"] + [spume_update]
    scene.frame_set(0)
