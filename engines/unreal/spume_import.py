"""Imports the bake beside this file into /Game/Spume. Run it with Tools > Execute Python Script."""

import json
import re
import runpy
from pathlib import Path
from typing import Any, cast

import unreal

FOLDER = Path(__file__).resolve().parent
CODE = runpy.run_path(str(FOLDER / "spume_code.py"))
DESTINATION = "/Game/Spume/" + re.sub(r"\W", "_", FOLDER.name)


def import_file(name: str) -> Any:
    task = unreal.AssetImportTask()
    task.set_editor_properties(
        {"filename": str(FOLDER / name), "destination_path": DESTINATION, "automated": True, "replace_existing": True}
    )
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    return unreal.load_asset(task.imported_object_paths[0])


def import_texture(name: str, is_grid: bool) -> unreal.Texture2D:
    """TC_HDR is four half floats. Mips of a grid would mix its frames, and a large one might become a virtual texture."""
    texture: unreal.Texture2D = import_file(name)
    mips = unreal.TextureMipGenSettings
    texture.set_editor_properties(
        {
            "compression_settings": unreal.TextureCompressionSettings.TC_HDR,
            "virtual_texture_streaming": False,
            "srgb": False,
            "never_stream": True,
            "mip_gen_settings": mips.TMGS_NO_MIPMAPS if is_grid else mips.TMGS_SIMPLE_AVERAGE,
        }
    )
    return texture


def build_material(bake: dict[str, Any], waves: dict[str, Any], textures: dict[str, Any]) -> unreal.Material:
    editing = unreal.MaterialEditingLibrary
    tools, kind = unreal.AssetToolsHelpers.get_asset_tools(), cast(Any, unreal.Material)
    found = unreal.load_asset(f"{DESTINATION}/M_Spume")
    material = cast(unreal.Material, found or tools.create_asset("M_Spume", DESTINATION, kind, unreal.MaterialFactoryNew()))
    editing.delete_all_material_expressions(material)
    material.set_editor_property("tangent_space_normal", False)
    nodes: dict[str, Any] = {}

    def add(name: str, kind: Any, **properties: Any) -> None:
        nodes[name] = editing.create_material_expression(material, kind, -1200 + 80 * len(nodes), 160 * len(nodes))
        nodes[name].set_editor_properties(properties)

    at_rest = unreal.WorldPositionIncludedOffsets.WPT_EXCLUDE_ALL_SHADER_OFFSETS
    add("rest", unreal.MaterialExpressionWorldPosition, world_position_shader_offset=at_rest)
    add("camera", unreal.MaterialExpressionCameraPositionWS)
    add("time", unreal.MaterialExpressionTime)
    add("specular", unreal.MaterialExpressionConstant, r=0.25)
    linear = unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR
    for name in ["displacement", "surface", "foam", "distortion"]:
        add(name, unreal.MaterialExpressionTextureObject, texture=textures.get(name, textures["foam"]), sampler_type=linear)
    for name, (result, width, inputs) in CODE["NODES"].items():
        pins = [unreal.CustomInput() for _ in inputs]
        for pin, source in zip(pins, inputs):
            pin.set_editor_property("input_name", source)
        output = getattr(unreal.CustomMaterialOutputType, f"CMOT_FLOAT{width}")
        add(name, unreal.MaterialExpressionCustom, code=CODE["custom_code"](bake, waves, result), output_type=output, inputs=pins)
        for source in inputs:
            editing.connect_material_expressions(nodes[source], "", nodes[name], source)
    outputs = {"moved": "WORLD_POSITION_OFFSET", "color": "BASE_COLOR"}
    for name in ["moved", "color", "normal", "roughness", "specular"]:
        target = getattr(unreal.MaterialProperty, "MP_" + outputs.get(name, name.upper()), None)
        if target is None:
            nodes[name].set_editor_property("description", "World Position Offset")
            unreal.log_warning(
                "This Unreal hides World Position Offset from Python. In M_Spume, wire the node of that name to that pin."
            )
        else:
            editing.connect_material_property(nodes[name], "", target)
    editing.recompile_material(material)
    return material


def main() -> None:
    bake = json.loads((FOLDER / "bake.json").read_text(encoding="utf-8"))
    images = [item for item in bake["items"] if item["kind"] != "particles"]
    maps = {
        name: import_texture(name, item["grid"] != [1, 1]) for item in images for entry in item["maps"] for name in entry["files"]
    }
    waves = next((item for item in images if item["kind"] == "waves"), None)
    if waves:
        if len(waves["maps"][0]["files"]) > 1:
            raise ValueError("the material needs a bake whose layout is grid")
        textures = {name: import_texture(file, False) for name, file in bake["material"]["textures"].items()}
        textures["displacement"], textures["surface"] = (maps[entry["files"][0]] for entry in waves["maps"])
        mesh: unreal.StaticMesh = import_file("spume_grid.obj")
        mesh.set_material(0, build_material(bake, waves, textures))
        # Or the flat mesh is culled while its waves are still in view.
        reach = unreal.Vector(*(max(-low, high) for low, high in waves["maps"][0]["ranges"][:3]))
        mesh.set_editor_properties({"positive_bounds_extension": reach, "negative_bounds_extension": reach})
    unreal.EditorAssetLibrary.save_directory(DESTINATION)


if __name__ == "__main__":
    main()
