"""The HLSL of the material's Custom nodes. None of it needs Unreal."""

import re
from dataclasses import dataclass
from typing import Any

# The uniforms that the material works out by itself.
CLOCK, EYE = "spume_time", "spume_eye"
# In metres. Unreal's far plane is at infinity.
FAR = 1e6
# A struct's definition, as `spume bake` writes it.
STRUCT = re.compile(r"^struct \w+ \{$.*?^\};$", re.MULTILINE | re.DOTALL)


@dataclass
class CustomNode:
    # Its own pins, before those of the uniforms and the maps.
    pins: list[str]
    body: str


def custom_nodes(picture: dict[str, Any]) -> dict[str, CustomNode]:
    """Unreal's X, Y and Z are Spume's X, Z and Y, in centimetres. The mesh's vertices are in Spume's order as they are."""
    color = "spume.spume_color(rest.xy, position, ddx(rest.xy), ddy(rest.xy), scene_depth / 100.0).rgb"
    return {
        "rest": CustomNode(["vertex"], f"return spume.spume_rest(vertex, {float(picture['mesh']['half'])}, {FAR});"),
        "position": CustomNode(["rest"], "return spume.spume_position(rest);"),
        "color": CustomNode(["rest", "position", "scene_depth"], f"return {color};"),
    }


def parameters(picture: dict[str, Any]) -> dict[str, list[float]]:
    """The value of each pin that is a material parameter. A pin has at most three numbers, so a colour's alpha has its own."""
    values = {}
    for uniform in picture["uniforms"]:
        if uniform["name"] != EYE:
            values[uniform["name"]] = uniform["value"][:3]
        if len(uniform["value"]) == 4:
            values["alpha_of_" + uniform["name"]] = uniform["value"][3:]
    return values


def textures(picture: dict[str, Any]) -> dict[str, str]:
    """The file behind each pin that is a texture."""
    return {entry["uniform"]: entry["file"] for entry in picture["maps"] if entry["uniform"]}


def custom_code(picture: dict[str, Any], functions: str, node: CustomNode) -> str:
    """A Custom node is the body of a function, where only a struct can hold other functions."""
    lines = [f"spume.{CLOCK} = {CLOCK};"]
    for uniform in picture["uniforms"]:
        name, width = uniform["name"], len(uniform["value"])
        value = {2: f"{name}.xy", 4: f"float4({name}, alpha_of_{name})"}.get(width, name)
        lines.append(f"spume.{name} = {f'{name}.xzy / 100.0' if name == EYE else value};")
    lines += [f"spume.{name} = {name};" for name in textures(picture)]
    lines.append(f"spume.sampler_trilinear_repeat = {next(iter(textures(picture)))}Sampler;")
    # FXC allows no struct to be defined inside that one.
    holder = ["struct Spume", "{", STRUCT.sub("", functions), "};", "Spume spume;"]
    return "\n".join([*STRUCT.findall(functions), *holder, *lines, node.body])
