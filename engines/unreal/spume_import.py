"""Imports the bake beside this file into /Game/Spume. Run it with Tools > Execute Python Script."""

import json
import re
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent
DESTINATION = "/Game/Spume/" + re.sub(r"\W", "_", FOLDER.name)


def hlsl_numbers(numbers: list[float]) -> str:
    listed = ", ".join(repr(float(number)) for number in numbers)
    return f"float{len(numbers)}({listed})" if len(numbers) > 1 else f"({listed})"


def custom_code(bake: dict[str, Any], waves: dict[str, Any], result: str) -> str:
    """A Custom node is the body of a function, where only a struct can hold other functions."""
    values = dict(bake["material"]["values"])
    is_toon = bake["material"]["style"] == "toon"
    if is_toon:
        for name, layer in [("wiggle", ""), ("dark_wiggle", "dark_" if values["separate_distortion"][0] else "")]:
            values[name] = [x for part in ["strength", "scale", "speed"] for x in values[f"{layer}distortion_{part}"]]
    values["area"] = waves["center"] + waves["size"]
    values["book"] = [waves["frames"], waves["seconds"], *waves["grid"]]
    values["resolution"] = [waves["resolution"]]
    values["crest"] = [max(waves["maps"][0]["ranges"][2][1], 1.0)]
    for name, entry in zip(["displacement", "surface"], waves["maps"]):
        ranges = entry["ranges"] if entry["format"] == "png" else [[0.0, 1.0]] * 4
        values[f"{name}_low"] = [low for low, _ in ranges]
        values[f"{name}_span"] = [high - low for low, high in ranges]
    functions = "".join((FOLDER / name).read_text(encoding="utf-8") for name in ["spume.hlsl", "spume_water.hlsl"])
    functions = "#define SPUME_SAMPLE Texture2DSample\n" + functions
    code = f"struct Spume\n{{\n{functions}}};\nSpume spume;\nreturn {result};".replace("#if TOON", f"#if {int(is_toon)}")
    numbers = {name.upper(): hlsl_numbers(value) for name, value in values.items()}
    return re.sub(r"\b[A-Z_]{4,}\b", lambda word: numbers.get(word[0], word[0]), code)


# Each Custom node's result, its width and its inputs.
NODES = {
    "moved": (
        "(DISPLACEMENT_LOW + DISPLACEMENT_SPAN * spume.Play(displacement, displacementSampler, rest, time)).xyz",
        3,
        ["displacement", "rest", "time"],
    ),
    "state": ("SURFACE_LOW + SURFACE_SPAN * spume.Play(surface, surfaceSampler, rest, time)", 4, ["surface", "rest", "time"]),
    "normal": ("normalize(float3(-state.xy, 1.0))", 3, ["state"]),
    "shade": (
        "spume.Shade(foam, distortion, foamSampler, rest, moved, camera, state.z, time)",
        4,
        ["foam", "distortion", "rest", "moved", "camera", "state", "time"],
    ),
    "color": ("shade.rgb", 3, ["shade"]),
    "roughness": ("shade.a", 1, ["shade"]),
}


def import_file(unreal: Any, name: str) -> Any:
    task = unreal.AssetImportTask()
    task.set_editor_properties(
        {"filename": str(FOLDER / name), "destination_path": DESTINATION, "automated": True, "replace_existing": True}
    )
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    return unreal.load_asset(task.get_editor_property("imported_object_paths")[0])


def import_texture(unreal: Any, name: str, is_grid: bool) -> Any:
    """TC_HDR is four half floats. Mips of a grid would mix its frames, and a large one might become a virtual texture."""
    texture = import_file(unreal, name)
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


def build_material(unreal: Any, bake: dict[str, Any], waves: dict[str, Any], textures: dict[str, Any]) -> Any:
    editing = unreal.MaterialEditingLibrary
    material = unreal.load_asset(f"{DESTINATION}/M_Spume") or unreal.AssetToolsHelpers.get_asset_tools().create_asset(
        "M_Spume", DESTINATION, unreal.Material, unreal.MaterialFactoryNew()
    )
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
    for name, (result, width, inputs) in NODES.items():
        pins = [unreal.CustomInput() for _ in inputs]
        for pin, source in zip(pins, inputs):
            pin.set_editor_property("input_name", source)
        output = getattr(unreal.CustomMaterialOutputType, f"CMOT_FLOAT{width}")
        add(name, unreal.MaterialExpressionCustom, code=custom_code(bake, waves, result), output_type=output, inputs=pins)
        for source in inputs:
            editing.connect_material_expressions(nodes[source], "", nodes[name], source)
    outputs = {"moved": "WORLD_POSITION_OFFSET", "color": "BASE_COLOR"}
    for name in ["moved", "color", "normal", "roughness", "specular"]:
        pin = getattr(unreal.MaterialProperty, "MP_" + outputs.get(name, name.upper()), None)
        if pin is None:
            nodes[name].set_editor_property("description", "World Position Offset")
            unreal.log_warning("This Unreal hides World Position Offset from Python. In M_Spume, wire the node of that name to that pin.")
        else:
            editing.connect_material_property(nodes[name], "", pin)
    editing.recompile_material(material)
    return material


def main() -> None:
    import unreal

    bake = json.loads((FOLDER / "bake.json").read_text(encoding="utf-8"))
    images = [item for item in bake["items"] if item["kind"] != "particles"]
    maps = {
        name: import_texture(unreal, name, item["grid"] != [1, 1])
        for item in images
        for entry in item["maps"]
        for name in entry["files"]
    }
    waves = next((item for item in images if item["kind"] == "waves"), None)
    if waves:
        if len(waves["maps"][0]["files"]) > 1:
            raise ValueError("the material needs a bake whose layout is grid")
        textures = {name: import_texture(unreal, file, False) for name, file in bake["material"]["textures"].items()}
        textures["displacement"], textures["surface"] = (maps[entry["files"][0]] for entry in waves["maps"])
        mesh = import_file(unreal, "spume_grid.obj")
        mesh.set_material(0, build_material(unreal, bake, waves, textures))
        # Or the flat mesh is culled while its waves are still in view.
        reach = unreal.Vector(*(max(-low, high) for low, high in waves["maps"][0]["ranges"][:3]))
        mesh.set_editor_properties({"positive_bounds_extension": reach, "negative_bounds_extension": reach})
    unreal.EditorAssetLibrary.save_directory(DESTINATION)


if __name__ == "__main__":
    main()
