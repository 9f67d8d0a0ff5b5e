"""Has Blender export a few models, and writes what it shows of each to `shown.json`.

    pip install bpy && python make.py

The measures are taken in Blender's own scene, with modifiers applied, and turned to Y up as the exporters turn them.
"""

import json
import math
import os
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy

SHOWN = {}


def add_mesh(name: str, points: list, faces: list) -> bpy.types.Object:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    made = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(made)
    return made


def add_prism(name: str, outline: list[tuple[float, float]], height: float) -> bpy.types.Object:
    count = len(outline)
    points = [(x, y, z) for z in (0, height) for x, y in outline]
    sides = [(i, (i + 1) % count, (i + 1) % count + count, i + count) for i in range(count)]
    return add_mesh(name, points, [range(count - 1, -1, -1), range(count, 2 * count), *sides])


def add_wedge(name: str) -> bpy.types.Object:
    return add_prism(name, [(0, 0), (3, 0), (0, 1)], 2)


def dock() -> None:
    """Concave faces: a U and a dart, turned so that they lie in no plane of the axes."""
    outline = [(3, -2), (-2, -2), (-2, 2), (3, 2), (3, 3), (-3, 3), (-3, -3), (3, -3)]
    add_prism("dock", outline, 2).rotation_euler = (0.3, 0.2, 0.5)
    add_prism("dart", [(0, 0), (2, -1), (0.5, 0), (2, 1)], 1).location = (6, 0, 1)
    add_prism("dart from its wing", [(2, -1), (0.5, 0), (2, 1), (0, 0)], 1).location = (6, 4, 1)


def mirrored() -> None:
    """A mirrored child of a scaled parent, with a light, a camera and a material that needs extensions."""
    parent = add_wedge("parent")
    parent.scale = (2, 1, 0.5)
    parent.rotation_euler = (0, 0, 0.7)
    child = add_wedge("child")
    child.parent = parent
    child.location = (-1, 2, 3)
    child.scale = (-1, 1, 1)
    material = bpy.data.materials.new("glass")
    material.node_tree.nodes["Principled BSDF"].inputs["Transmission Weight"].default_value = 1
    parent.data.materials.append(material)
    bpy.ops.object.light_add()
    bpy.ops.object.camera_add()


def rigged() -> None:
    """Modelled in centimetres under a scaled armature, as rigs from FBX are, then posed. A shape key is half on."""
    bpy.ops.object.armature_add(enter_editmode=True, location=(1, 2, 0))
    rig = bpy.context.object
    rig.data.edit_bones[0].tail = (0, 0, 100)
    tip = rig.data.edit_bones.new("tip")
    tip.head = (0, 0, 100)
    tip.tail = (0, 0, 200)
    tip.parent = rig.data.edit_bones[0]
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.scale = (0.01, 0.01, 0.01)
    rig.rotation_euler = (0.4, 0, 0.2)
    rig.pose.bones["tip"].rotation_quaternion = (math.cos(0.3), math.sin(0.3), 0, 0)

    corners = [(0, 0, 0), (150, 0, 0), (0, 100, 0), (20, 20, 200), (30, 30, -80)]
    hull = add_mesh("hull", corners, [(0, 1, 3), (1, 2, 3), (2, 0, 3), (1, 0, 4), (2, 1, 4), (0, 2, 4)])
    hull.parent = rig
    hull.modifiers.new("rig", "ARMATURE").object = rig
    for bone, weights in (("Bone", (1, 0.75, 0.5, 0, 1)), ("tip", (0, 0.25, 0.5, 1, 0))):
        group = hull.vertex_groups.new(name=bone)
        for index, weight in enumerate(weights):
            group.add([index], weight, "REPLACE")
    hull.shape_key_add()
    key = hull.shape_key_add()
    key.data[3].co.z += 100
    key.value = 0.5


def fleet() -> None:
    """Three objects with one mesh under an empty, which the exporter turns into instances."""
    bpy.ops.object.empty_add(location=(0, 5, 1), rotation=(0, 0.3, 0))
    parent = bpy.context.object
    first = add_wedge("boat")
    for index in range(3):
        boat = first if index == 0 else first.copy()
        if index > 0:
            bpy.context.collection.objects.link(boat)
        boat.parent = parent
        boat.location = (5 * index, 0, 0)
        boat.rotation_euler = (0, 0, index)
        boat.scale = (1, 1 + index, 1)


def measure() -> dict:
    triangles = []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.object.type == "MESH":
            mesh = instance.object.to_mesh()
            # Blender draws a mirrored object with its outside out.
            order = -1 if instance.matrix_world.is_negative else 1
            for triangle in mesh.loop_triangles:
                corners = [instance.matrix_world @ mesh.vertices[index].co for index in triangle.vertices]
                triangles.append([(x, z, -y) for x, y, z in corners[::order]])
    a, b, c = numpy.array(triangles).transpose(1, 0, 2)
    areas = numpy.linalg.norm(numpy.cross(b - a, c - a), axis=1) / 2
    measures = {
        "low": numpy.min([a, b, c], axis=(0, 1)),
        "high": numpy.max([a, b, c], axis=(0, 1)),
        "area": areas.sum(),
        "volume": (a * numpy.cross(b, c)).sum() / 6,
        "centroid": numpy.average((a + b + c) / 3, axis=0, weights=areas),
    }
    return {name: value.round(5).tolist() for name, value in measures.items()}


def export(build: Callable[[], None], name: str, **options: object) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    build()
    SHOWN[name] = measure()
    path = str(Path(name).absolute())
    suffix = Path(name).suffix
    if suffix in (".glb", ".gltf"):
        layout = "GLB" if suffix == ".glb" else "GLTF_SEPARATE"
        bpy.ops.export_scene.gltf(filepath=path, export_format=layout, export_normals=False, **options)
    else:
        getattr(bpy.ops.wm, f"{suffix[1:]}_export")(filepath=path, forward_axis="NEGATIVE_Z", up_axis="Y", **options)


if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    export(dock, "dock.obj", export_materials=False)
    export(dock, "dock_text.ply", ascii_format=True)
    export(dock, "dock_binary.ply", export_normals=True)
    export(fleet, "fleet_text.stl", ascii_format=True)
    export(dock, "dock_binary.stl")
    export(mirrored, "mirrored.glb", export_lights=True, export_cameras=True)
    export(rigged, "rigged.glb", export_rest_position_armature=False, export_try_omit_sparse_sk=False)
    export(rigged, "rigged boat.gltf", export_rest_position_armature=False, export_try_sparse_sk=False)
    export(fleet, "fleet.glb", export_gpu_instances=True)
    rows = [f"  {json.dumps(name)}: {json.dumps(shown)}" for name, shown in SHOWN.items()]
    Path("shown.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
