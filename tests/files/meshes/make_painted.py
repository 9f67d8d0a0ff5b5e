"""Has Blender export a painted sheet and an animated hull, and writes where it shows that hull to `sailing.json`.

blender -b --python make_painted.py
"""

import json
import math
import os
from pathlib import Path

import bpy
import numpy

# Blender 3.4's exporter uses a name that NumPy has since dropped.
numpy.bool = bool  # type: ignore[misc]
FPS = 24


def clear() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)


def painted() -> None:
    """A square of 2 m. Seen from above with Blender's +Y up, it is red and green over blue and a hole."""
    clear()
    bpy.ops.mesh.primitive_plane_add(size=2)
    image = bpy.data.images.new("painted", 8, 8, alpha=True)
    # Blender's rows run from the bottom, and these are display values.
    quarters = [[(0, 0, 0.5, 1), (1, 1, 1, 0)], [(1, 0, 0, 1), (0, 1, 0, 1)]]
    image.pixels = [share for y in range(8) for x in range(8) for share in quarters[y // 4][x // 4]]
    image.filepath_raw = "painted.png"
    image.file_format = "PNG"
    image.save()
    material = bpy.data.materials.new("sail cloth")
    material.use_nodes = True
    material.blend_method = "CLIP"
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    shader = tree.nodes["Principled BSDF"]
    shader.inputs["Roughness"].default_value = 0.3
    tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    tree.links.new(texture.outputs["Alpha"], shader.inputs["Alpha"])
    bpy.context.object.data.materials.append(material)
    bpy.ops.export_scene.gltf(filepath="painted.glb")
    bpy.ops.wm.obj_export(filepath="painted.obj", path_mode="STRIP")


def sailing() -> None:
    """A hull that rolls under a parent, which starts away from the origin, and turns as it goes."""
    clear()
    bpy.context.scene.render.fps = FPS
    bpy.ops.object.empty_add()
    course = bpy.context.object
    bpy.ops.mesh.primitive_cube_add(scale=(3, 1, 0.5))
    hull = bpy.context.object
    hull.parent = course
    for frame, place, heading, roll in [(0, (5, 2, 0), 30, 0), (24, (12, 8, 0.5), 70, 15), (48, (13, 20, 0), 110, -10)]:
        course.location = place
        course.rotation_euler.z = math.radians(heading)
        hull.rotation_euler.x = math.radians(roll)
        course.keyframe_insert("location", frame=frame)
        course.keyframe_insert("rotation_euler", frame=frame)
        hull.keyframe_insert("rotation_euler", frame=frame)
    shown = []
    for frame in (0, 6, 18, 30, 42):
        bpy.context.scene.frame_set(frame)
        x, y, z = hull.matrix_world.translation
        roll, _, heading = (math.degrees(angle) for angle in hull.matrix_world.to_euler())
        # With Y up, where a heading turns from +X towards +Z.
        shown.append({"seconds": frame / FPS, "x": x, "y": z, "z": -y, "heading": -heading, "roll": roll})
    bpy.context.scene.frame_start = 0
    bpy.context.scene.frame_set(0)
    bpy.ops.export_scene.gltf(filepath="sailing.glb")
    Path("sailing.json").write_text(json.dumps(shown, indent=1) + "\n")


os.chdir(Path(__file__).parent)
painted()
sailing()
