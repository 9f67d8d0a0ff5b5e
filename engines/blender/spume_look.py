"""The node trees that spume_import.py uses: water, whitewater and sky."""

from pathlib import Path
from typing import Any

import bpy


class Tree:
    """Makes nodes. Each argument is a value or a socket for the input in that place, or None to leave it."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree
        tree.nodes.clear()

    def node(self, kind: str, *inputs: Any, **properties: Any) -> Any:
        made = self.tree.nodes.new(kind if "Node" in kind else "ShaderNode" + kind)
        column, row = divmod(len(self.tree.nodes), 4)
        made.location = (260 * column, -260 * row)
        for name, value in properties.items():
            setattr(made, name, value)
        for socket, value in zip([socket for socket in made.inputs if socket.enabled], inputs):
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            elif value is not None:
                socket.default_value = value
        return made

    def out(self, kind: str, *inputs: Any, **properties: Any) -> Any:
        return next(socket for socket in self.node(kind, *inputs, **properties).outputs if socket.enabled)

    def math(self, operation: str, *inputs: Any, clamp: bool = False) -> Any:
        return self.out("Math", *inputs, operation=operation, use_clamp=clamp)

    def vector(self, operation: str, *inputs: Any) -> Any:
        return self.out("VectorMath", *inputs, operation=operation)

    def attribute(self, name: str) -> Any:
        return self.node("Attribute", attribute_name=name).outputs["Vector"]

    def pattern(self, path: Path, place: Any, metres: float) -> Any:
        return self.node("TexImage", self.vector("SCALE", place, 1 / metres), image=load_data(path)).outputs


def load_data(path: Path) -> Any:
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.name, image.alpha_mode = "Non-Color", "CHANNEL_PACKED"
    return image


def new_material(name: str) -> tuple[Any, Tree]:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    return material, Tree(material.node_tree)


def lace(tree: Tree, folder: Path, look: dict[str, Any], coverage: Any, normal: Any) -> Any:
    values = look["values"]
    layers, bubbles = tree.pattern(folder / look["textures"]["foam"], tree.attribute("rest"), values["foam_repeat"][0])
    apart = tree.vector("ABSOLUTE", tree.vector("MULTIPLY_ADD", coverage, (3, 3, 3), (-3, -2, -1)))
    weights = tree.vector("MAXIMUM", tree.vector("SUBTRACT", (1, 1, 1), apart), (0, 0, 0))
    opacity = tree.math("MULTIPLY", tree.vector("DOT_PRODUCT", weights, layers), values["foam_opacity"][0], clamp=True)
    bubbles = tree.math("MULTIPLY", bubbles, tree.math("MULTIPLY", coverage, 1.5, clamp=True))
    glow = [0.45 * values["glow"][0] * part for part in values["glow_color"][:3]]
    scattering = [values["foam_scattering"][0] * part for part in values["foam_scattering_color"][:3]]
    body = tree.vector("MULTIPLY_ADD", tree.math("POWER", tree.attribute("crest"), 2), glow, values["water_color"][:3])
    body = tree.out("BsdfDiffuse", tree.vector("MULTIPLY_ADD", bubbles, scattering, body), None, normal)
    mirror = tree.node("BsdfGlossy", (1, 1, 1, 1), 0.11)
    tree.tree.links.new(normal, mirror.inputs["Normal"])
    # The ripples that the mesh lacks keep a grazing view from being a full mirror.
    reflected = tree.math("MINIMUM", tree.out("Fresnel", 1.333, normal), 0.6)
    water = tree.out("MixShader", reflected, body, mirror.outputs[0])
    return tree.out("MixShader", opacity, water, tree.out("BsdfDiffuse", values["foam_color"]))


def toon(tree: Tree, folder: Path, look: dict[str, Any], foam: Any, normal: Any) -> Any:
    values, textures = look["values"], look["textures"]
    place = tree.node("NewGeometry").outputs["Position"]
    clock = tree.out("Value")
    render = bpy.context.scene.render
    clock.driver_add("default_value").driver.expression = f"frame * {render.fps_base / render.fps}"
    fade = tree.out(
        "MapRange", tree.node("CameraData").outputs["View Distance"], *values["fade_start"], *values["fade_end"], 1, 0
    )
    color = values["water_color"]
    for name, shift, share in [("dark", 0.5, 0.6), ("light", 0.0, 1.0)]:
        own = "dark_" if name == "dark" and values["separate_distortion"][0] else ""
        (strength,), (scale,), (east, south) = (values[f"{own}distortion_{part}"] for part in ["strength", "scale", "speed"])
        scrolled = tree.vector("MULTIPLY_ADD", clock, (-east, south, 0), place)
        noise = tree.pattern(folder / textures["distortion"], scrolled, scale)[0]
        offset = shift * values["foam_repeat"][0] - strength
        push = tree.vector("MULTIPLY_ADD", noise, (2 * strength, -2 * strength, 0), (offset, -offset, 0))
        lines = tree.pattern(folder / textures["foam"], tree.vector("ADD", place, push), values["foam_repeat"][0])[0]
        is_foam = tree.math("GREATER_THAN", foam, share * values["foam_threshold"][0])
        cover = tree.math("MULTIPLY", tree.math("MAXIMUM", tree.math("GREATER_THAN", lines, 0.5), is_foam), fade)
        color = tree.out("MixRGB", cover, color, values[f"{name}_foam_color"])
    sun = (values["sun_x"][0], -values["sun_z"][0], values["sun_y"][0])
    leaning = tree.math("SUBTRACT", tree.vector("DOT_PRODUCT", normal, sun), sun[2])
    return tree.out("Emission", color, tree.math("MULTIPLY_ADD", leaning, values["shading"][0], 1))


def water_material(folder: Path, look: dict[str, Any]) -> Any:
    material, tree = new_material("Spume Water")
    surface = tree.attribute("surface")
    normal = tree.vector("NORMALIZE", tree.vector("MULTIPLY_ADD", surface, (-1, -1, 0), (0, 0, 1)))
    foam = tree.math("MULTIPLY", tree.vector("DOT_PRODUCT", surface, (0, 0, 1)), 1, clamp=True)
    tree.node("OutputMaterial", (toon if look["style"] == "toon" else lace)(tree, folder, look, foam, normal))
    return material


def whitewater_material() -> Any:
    """Tier 0 is milky spray, 1 is rough foam and 2 is a bubble."""
    material, tree = new_material("Spume Whitewater")
    tier = tree.attribute("tier")
    spray = tree.out("MixShader", 0.5, tree.out("BsdfDiffuse", (1, 1, 1, 1)), tree.out("BsdfTranslucent", (1, 1, 1, 1)))
    white = tree.out("MixShader", tree.math("GREATER_THAN", tier, 0.5), spray, tree.out("BsdfDiffuse", (0.9, 0.9, 0.9, 1), 1))
    bubble = tree.out("BsdfGlass", (1, 1, 1, 1), 0, 1.333)
    tree.node("OutputMaterial", tree.out("MixShader", tree.math("GREATER_THAN", tier, 1.5), white, bubble))
    return material


def points_group() -> Any:
    """Turns loose vertices into a point cloud, which keeps their attributes."""
    group = bpy.data.node_groups.new("Spume Points", "GeometryNodeTree")
    if bpy.app.version >= (4, 0):
        for side in ["INPUT", "OUTPUT"]:
            group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    else:
        for sockets in [group.inputs, group.outputs]:
            sockets.new("NodeSocketGeometry", "Geometry")
    tree = Tree(group)
    size = tree.out("GeometryNodeInputNamedAttribute", "size", data_type="FLOAT")
    points = tree.out("GeometryNodeMeshToPoints", tree.out("NodeGroupInput"), None, None, size)
    tree.node("NodeGroupOutput", tree.out("GeometryNodeSetMaterial", points, None, whitewater_material()))
    return group


def world(image: Any) -> Any:
    made = bpy.data.worlds.new("Spume Sky")
    made.use_nodes = True
    tree = Tree(made.node_tree)
    sky = tree.out("TexEnvironment", image=image)
    tree.node("OutputWorld", tree.out("Background", sky))
    return made


def add_film_curve(view: Any) -> None:
    """The S-curve of Spume's own pictures (Naka and Rushton 1966)."""
    white = 8.0
    view.use_curve_mapping = True
    view.curve_mapping.white_level = (white,) * 3
    points = view.curve_mapping.curves[3].points
    for step in range(1, 20 if len(points) == 2 else 0):
        light = white * 0.72**step
        points.new(light / white, 1.02 * light**1.35 / (light**1.35 + 0.42)).handle_type = "VECTOR"
    view.curve_mapping.update()
