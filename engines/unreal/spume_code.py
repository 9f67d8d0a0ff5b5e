"""The HLSL of the material's Custom nodes. None of it needs Unreal."""

import re
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent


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
