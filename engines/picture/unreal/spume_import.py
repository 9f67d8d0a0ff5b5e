"""Imports the baked picture beside this file, and puts its water in the level. Run it with Tools > Execute Python Script."""

import json
import runpy
import shutil
from pathlib import Path
from typing import Any, cast

import unreal

FOLDER = Path(__file__).resolve().parent
CODE = runpy.run_path(str(FOLDER / "spume_code.py"))
NAME = "SPUME_BAKE"
DESTINATION = f"/Game/Spume/{NAME}"
# The mesh follows the camera in its material, so its bounds reach this far, in centimetres. A bed that is code may be this high.
BOUNDS_WIDTH, BOUNDS_HEIGHT = 1e7, 1e5
Editing = unreal.MaterialEditingLibrary


def asset(name: str, kind: Any, factory: Any) -> Any:
    """The one that is there, so that the level keeps it, or else a new one."""
    if unreal.EditorAssetLibrary.does_asset_exist(f"{DESTINATION}/{name}"):
        return unreal.EditorAssetLibrary.load_asset(f"{DESTINATION}/{name}")
    return unreal.AssetToolsHelpers.get_asset_tools().create_asset(name, DESTINATION, kind, factory)


def import_map(entry: dict[str, Any]) -> unreal.Texture2D:
    """TC_VectorDisplacementmap is four bytes a texel, uncompressed. A large image might otherwise become a virtual texture."""
    task = unreal.AssetImportTask()
    task.filename, task.destination_path = str(FOLDER / entry["file"]), DESTINATION
    task.automated = task.replace_existing = True
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    texture = cast(unreal.Texture2D, unreal.EditorAssetLibrary.load_asset(f"{DESTINATION}/{Path(entry['file']).stem}"))
    settings = unreal.TextureCompressionSettings
    is_color = entry["color_space"] == "srgb"
    properties = {
        "virtual_texture_streaming": False,
        "compression_settings": settings.TC_EDITOR_ICON if is_color else settings.TC_VECTOR_DISPLACEMENTMAP,
        "srgb": is_color,
        "never_stream": True,
        "filter": unreal.TextureFilter.TF_TRILINEAR,
        "mip_gen_settings": unreal.TextureMipGenSettings.TMGS_SIMPLE_AVERAGE,
    }
    for name, value in properties.items():
        texture.set_editor_property(name, value)
    return texture


class Nodes:
    """Adds expressions to a material, and wires their pins."""

    def __init__(self, material: unreal.Material) -> None:
        self.material, self.count = material, 0

    def add(
        self, kind: Any, pins: dict[str, unreal.MaterialExpression] | None = None, **properties: Any
    ) -> unreal.MaterialExpression:
        column, row = divmod(self.count, 12)
        self.count += 1
        node = Editing.create_material_expression(self.material, kind, 320 * column - 2000, 240 * row)
        for name, value in properties.items():
            node.set_editor_property(name, value)
        for name, source in (pins or {}).items():
            Editing.connect_material_expressions(source, "", node, name)
        return node

    def parameter(self, name: str, value: list[float]) -> unreal.MaterialExpression:
        if len(value) == 1:
            return self.add(unreal.MaterialExpressionScalarParameter, parameter_name=name, default_value=value[0])
        red, green, blue = (value + [0.0])[:3]
        color = unreal.LinearColor(red, green, blue, 1.0)
        return self.add(unreal.MaterialExpressionVectorParameter, parameter_name=name, default_value=color)

    def custom(self, description: str, code: str, pins: dict[str, unreal.MaterialExpression]) -> unreal.MaterialExpression:
        inputs = [unreal.CustomInput() for _ in pins]
        for pin, name in zip(inputs, pins):
            pin.set_editor_property("input_name", name)
        output = unreal.CustomMaterialOutputType.CMOT_FLOAT3
        return self.add(
            unreal.MaterialExpressionCustom, pins, description=description, code=code, output_type=output, inputs=inputs
        )


def build_material(bake: dict[str, Any], maps: dict[str, unreal.Texture2D]) -> unreal.Material:
    picture = bake["picture"]
    material: unreal.Material = asset("M_Spume", unreal.Material, unreal.MaterialFactoryNew())
    Editing.delete_all_material_expressions(material)
    material.set_editor_property("shading_model", unreal.MaterialShadingModel.MSM_UNLIT)
    material.set_editor_property("two_sided", True)
    nodes = Nodes(material)

    shared = {name: nodes.parameter(name, value) for name, value in CODE["parameters"](picture).items()}
    shared[CODE["CLOCK"]] = nodes.add(unreal.MaterialExpressionTime)
    places = {"A": nodes.add(unreal.MaterialExpressionCameraPositionWS), "B": nodes.add(unreal.MaterialExpressionActorPositionWS)}
    shared[CODE["EYE"]] = nodes.add(unreal.MaterialExpressionSubtract, places)
    linear = unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR
    for name, file in CODE["textures"](picture).items():
        shared[name] = nodes.add(unreal.MaterialExpressionTextureObject, texture=maps[file], sampler_type=linear)
    functions = (FOLDER / "spume_water.hlsl").read_text(encoding="utf-8")

    def call(name: str, *sources: unreal.MaterialExpression) -> unreal.MaterialExpression:
        node = CODE["custom_nodes"](picture)[name]
        return nodes.custom(name, CODE["custom_code"](picture, functions, node), dict(zip(node.pins, sources)) | shared)

    vertex = nodes.add(unreal.MaterialExpressionPreSkinnedPosition)
    rest = call("rest", vertex)
    position = call("position", rest)
    moved = nodes.custom(
        "World Position Offset", "return 100.0 * position.xzy - vertex;", {"position": position, "vertex": vertex}
    )
    # An opaque material cannot read the scene's depth, so a cartoon sea finds its shores in the distance field.
    if bake["material"]["style"] == "toon":
        scene_depth = nodes.add(unreal.MaterialExpressionDistanceToNearestSurface)
    else:
        scene_depth = nodes.add(unreal.MaterialExpressionConstant, r=1e9)
    carried = [nodes.add(unreal.MaterialExpressionVertexInterpolator, {"": source}) for source in (rest, position)]
    exposed = {"A": call("color", *carried, scene_depth), "B": nodes.parameter("brightness", [bake["camera"]["exposure"]])}
    Editing.connect_material_property(
        nodes.add(unreal.MaterialExpressionMultiply, exposed), "", unreal.MaterialProperty.MP_EMISSIVE_COLOR
    )
    if hasattr(unreal.MaterialProperty, "MP_WORLD_POSITION_OFFSET"):
        Editing.connect_material_property(moved, "", unreal.MaterialProperty.MP_WORLD_POSITION_OFFSET)
    else:
        unreal.log_warning(
            "This Unreal hides World Position Offset from Python. In M_Spume, wire the node of that name to that pin."
        )
    Editing.recompile_material(material)
    return material


def build_rings(rings: dict[str, Any], material: unreal.Material) -> unreal.StaticMesh:
    mesh: unreal.StaticMesh = asset("SM_Spume", unreal.StaticMesh, None)
    description = unreal.StaticMesh.create_static_mesh_description(mesh)
    group = description.create_polygon_group()
    description.set_polygon_group_material_slot_name(group, unreal.Name("Water"))
    half, corners = rings["half"], {}

    def corner(column: int, ring: int, row: int) -> unreal.VertexInstanceID:
        if (column, ring, row) not in corners:
            vertex = description.create_vertex()
            description.set_vertex_position(vertex, unreal.Vector(column, ring, row))
            corners[column, ring, row] = description.create_vertex_instance(vertex)
        return corners[column, ring, row]

    for ring in range(rings["rings"]):
        for row in range(-half, half):
            for column in range(-half, half):
                if ring == 0 or max(abs(column + 0.5), abs(row + 0.5)) > rings["hole"]:
                    a, b, c, d = (corner(column + x, ring, row + z) for x, z in [(0, 0), (1, 0), (1, 1), (0, 1)])
                    description.create_triangle(group, [a, b, c])
                    description.create_triangle(group, [a, c, d])
    mesh.set_editor_property("static_materials", [unreal.StaticMaterial(material, unreal.Name("Water"))])
    reach = unreal.Vector(BOUNDS_WIDTH, BOUNDS_WIDTH, max(BOUNDS_HEIGHT, 100 * rings["reach"]))
    mesh.set_editor_property("positive_bounds_extension", reach)
    mesh.set_editor_property("negative_bounds_extension", reach)
    mesh.build_from_static_mesh_descriptions([description], build_simple_collision=False, fast_build=False)
    return mesh


def place(mesh: unreal.StaticMesh) -> None:
    actors = cast(unreal.EditorActorSubsystem, unreal.get_editor_subsystem(cast(Any, unreal.EditorActorSubsystem)))
    if any(actor.get_actor_label() == NAME for actor in actors.get_all_level_actors()):
        return
    water = cast(unreal.StaticMeshActor, actors.spawn_actor_from_object(mesh, unreal.Vector(0, 0, 0)))
    water.set_actor_label(NAME)
    water.set_actor_enable_collision(False)
    for name in ["cast_shadow", "affect_distance_field_lighting", "visible_in_ray_tracing"]:
        water.static_mesh_component.set_editor_property(name, False)


def main() -> None:
    bake = json.loads((FOLDER / "bake.json").read_text(encoding="utf-8"))
    maps = {entry["file"]: import_map(entry) for entry in bake["picture"]["maps"]}
    place(build_rings(bake["picture"]["mesh"], build_material(bake, maps)))
    unreal.EditorAssetLibrary.save_directory(DESTINATION)
    heights = Path(unreal.Paths.project_content_dir()) / "Spume" / NAME / "Heights"
    heights.mkdir(parents=True, exist_ok=True)
    for name in ["swell", "chop", "patch"]:
        file = f"spume_{name}_motion.bin"
        if file in bake["files"]:
            shutil.copyfile(FOLDER / file, heights / file)
        else:
            (heights / file).unlink(missing_ok=True)


if __name__ == "__main__":
    main()
