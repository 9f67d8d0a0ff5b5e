"""The node trees of a baked picture's water and land."""

from typing import Any

# These follow Spume's own materials.
NO_BED = 1000.0
SLOPES_IN_PATCH = 0.6
SUN_AND_EYE_PATH = 2.6
SPENT_OPACITY = 0.45
BED_DARKENING = 0.72
SHORE_FOAM_DEPTH = 0.16
# The share of a grazing reflection that does not meet the next wave.
UNMASKED = 0.8
# Foam gathers more light than a matt surface does.
FOAM_GAIN = 1.25


class Surface:
    """Reads the maps at the point that is shaded, through the attributes that spume_import.py gives its meshes."""

    def __init__(self, tree: Any, sheets: dict[str, Any], bake: dict[str, Any]) -> None:
        self.tree, self.sheets, self.values = tree, sheets, bake["material"]["values"]
        self.sea_level = bake["sea_level"]
        self.slope_deviation = (bake["picture"]["slope_variance"] / 2) ** 0.5
        self.position = tree.node("NewGeometry").outputs["Position"]

    def texture(self, name: str, uv: Any) -> tuple[Any, Any]:
        extension = "REPEAT" if self.sheets[name].entry["repeats"] else "EXTEND"
        color, alpha = self.tree.node("TexImage", uv, image=self.sheets[name].image(), extension=extension).outputs
        return color, alpha

    def laid(self, name: str, position: Any) -> tuple[Any, Any]:
        """For a map that does not drift. Blender's Y is Spume's Z reversed."""
        (x, z), (width, depth) = self.sheets[name].entry["center"], self.sheets[name].entry["size"]
        return self.texture(
            name, self.tree.vector("MULTIPLY_ADD", position, (1 / width, -1 / depth, 0), (0.5 - x / width, 0.5 - z / depth, 0))
        )

    def riding(self, name: str) -> tuple[Any, Any]:
        return self.texture(name, self.tree.attribute("uv " + name))

    def mix(self, a: Any, b: Any, share: Any) -> Any:
        return self.tree.vector("MULTIPLY_ADD", self.tree.vector("SUBTRACT", b, a), share, a)

    def part(self, vector: Any, axis: int) -> Any:
        return self.tree.node("SeparateXYZ", vector).outputs[axis]

    def blended(self, name: str) -> tuple[Any, Any]:
        open_sea = self.riding("swell_" + name)
        if "patch_" + name not in self.sheets:
            return open_sea
        color, alpha = (self.mix(a, b, self.tree.attribute("patch")) for a, b in zip(open_sea, self.riding("patch_" + name)))
        return color, alpha

    def input(self, name: str) -> Any:
        """One of the material's: its maps, or else its value."""
        if "swell_" + name in self.sheets:
            return self.blended(name)[0]
        if "ground_" + name in self.sheets:
            return self.laid("ground_" + name, self.position)[0]
        return self.tree.out("CombineXYZ", *(self.values[name] * 3)[:3])

    def depth(self) -> Any:
        tree = self.tree
        if "ground" not in self.sheets:
            return tree.math("ADD", NO_BED, 0)
        below = tree.vector("DOT_PRODUCT", self.laid("ground", self.position)[0], (1, 1, 0))
        return tree.math(
            "MAXIMUM", tree.math("ADD", below, tree.math("SUBTRACT", self.part(self.position, 2), self.sea_level)), 0
        )

    def normal(self, surface: Any) -> Any:
        tree = self.tree
        share = tree.math("MULTIPLY_ADD", tree.attribute("patch"), SLOPES_IN_PATCH - 1, 1)
        for name in ["chop_surface", "ripple_surface"]:
            if name in self.sheets:
                surface = tree.vector("MULTIPLY_ADD", self.riding(name)[0], share, surface)
        return tree.vector("NORMALIZE", tree.vector("MULTIPLY_ADD", surface, (-1, 1, 0), (0, 0, 1)))

    def foam(self, coverage: Any, thickness: Any) -> Any:
        """How much of the water it hides, from the pattern's three layers."""
        tree, rest = self.tree, self.tree.attribute("rest")
        layers = self.mix(self.laid("thin_foam", rest)[0], self.laid("thick_foam", rest)[0], thickness)
        apart = tree.vector("ABSOLUTE", tree.vector("MULTIPLY_ADD", coverage, (3, 3, 3), (-3, -2, -1)))
        weights = tree.vector("MAXIMUM", tree.vector("SUBTRACT", (1, 1, 1), apart), (0, 0, 0))
        return tree.math("MULTIPLY", tree.vector("DOT_PRODUCT", weights, layers), self.input("foam_opacity"), clamp=True)

    def lace(self) -> Any:
        tree, (surface, aged) = self.tree, self.blended("surface")
        coverage, normal = tree.math("MULTIPLY", self.part(surface, 2), 1, clamp=True), self.normal(surface)
        thickness, oldness = (tree.math("DIVIDE", it, coverage, clamp=True) for it in (self.blended("motion")[1], aged))
        drained = tree.math("MULTIPLY", tree.math("SQRT", oldness), tree.math("SUBTRACT", 1, thickness))
        opacity = tree.math("MULTIPLY", self.foam(coverage, thickness), tree.math("MULTIPLY_ADD", drained, SPENT_OPACITY - 1, 1))

        deep = self.mix(self.input("water_color"), self.input("shallow_color"), self.input("optical_mask"))
        glow = tree.vector(
            "MULTIPLY", self.input("glow_color"), tree.vector("MULTIPLY", self.input("glow"), tree.attribute("glow"))
        )
        through = tree.node(
            "SeparateXYZ",
            tree.vector("MULTIPLY", self.input("absorption"), tree.math("MULTIPLY", self.depth(), -SUN_AND_EYE_PATH)),
        )
        clear = tree.out("CombineXYZ", *(tree.math("EXPONENT", part) for part in through.outputs))
        body = self.mix(tree.vector("ADD", deep, glow), tree.vector("SCALE", self.input("land_color"), BED_DARKENING), clear)
        bubbles = tree.vector("MULTIPLY", self.input("foam_scattering"), tree.math("MULTIPLY", coverage, 1.5, clamp=True))
        body = tree.out(
            "BsdfDiffuse", tree.vector("MULTIPLY_ADD", bubbles, self.input("foam_scattering_color"), body), None, normal
        )
        mirror = tree.node("BsdfGlossy", (1, 1, 1, 1), 0.16)
        tree.tree.links.new(normal, mirror.inputs["Normal"])
        # The ripples that the maps lack keep a grazing view from being a full mirror (Bruneton, Neyret and Holzschuch 2010).
        most = UNMASKED / (1 + 22.7 * self.slope_deviation**1.5)
        water = tree.out("MixShader", tree.math("MINIMUM", tree.out("Fresnel", 1.333, normal), most), body, mirror.outputs[0])
        white = tree.out("BsdfDiffuse", tree.vector("SCALE", self.input("foam_color"), FOAM_GAIN))
        return tree.out(
            "MixShader", opacity, water, tree.out("AddShader", white, tree.out("Emission", self.input("foam_emissive"), 1))
        )

    def sand(self) -> Any:
        tree, color = self.tree, self.input("land_color")
        if "patch_flow" in self.sheets:
            flow, stranded = self.laid("patch_flow", self.position)
            wet = tree.math("MULTIPLY", tree.math("MULTIPLY", self.part(flow, 2), tree.attribute("patch")), 2, clamp=True)
            color = self.mix(
                color, tree.vector("MULTIPLY", color, tree.vector("MULTIPLY_ADD", color, (0.5,) * 3, (0.3,) * 3)), wet
            )
            color = self.mix(
                color, self.input("foam_color"), self.foam(tree.math("MULTIPLY", stranded, tree.attribute("patch")), (0, 0, 0))
            )
        return tree.out("BsdfDiffuse", color)

    def flat(self, color: Any, normal: Any) -> Any:
        """A cartoon's colour, lit just enough to show its shape."""
        tree, (x, y, z) = self.tree, (self.values["sun_" + axis][0] for axis in "xyz")
        leaning = tree.math("SUBTRACT", tree.vector("DOT_PRODUCT", normal, (x, -z, y)), y)
        return tree.out("Emission", color, tree.math("MULTIPLY_ADD", leaning, self.input("shading"), 1))

    def toon(self, clock: Any) -> Any:
        tree, values, surface, depth = self.tree, self.values, self.blended("surface")[0], self.depth()
        threshold, shallow_depth = self.input("foam_threshold"), values["shallow_depth"][0]
        shore = tree.math("MULTIPLY", threshold, tree.out("MapRange", depth, 0, SHORE_FOAM_DEPTH * shallow_depth, 2, 0))
        foam = tree.math("MAXIMUM", self.part(surface, 2), shore)
        distance = tree.node("CameraData").outputs["View Distance"]
        fade = tree.out("MapRange", distance, *values["fade_start"], *values["fade_end"], 1, 0, interpolation_type="SMOOTHSTEP")
        inshore = tree.math("MAXIMUM", fade, tree.out("MapRange", depth, 4, 8, 1, 0))
        lines = {}
        for name, shift in [("dark", 0.5), ("light", 0.0)]:
            own = "dark_" if name == "dark" and values["separate_distortion"][0] else ""
            (strength,), (east, south) = (values[f"{own}distortion_{part}"] for part in ["strength", "speed"])
            noise = self.laid("distortion_pattern", tree.vector("MULTIPLY_ADD", clock, (-east, south, 0), self.position))[0]
            offset = shift * values["foam_repeat"][0] - strength
            push = tree.vector("MULTIPLY_ADD", noise, (2 * strength, -2 * strength, 0), (offset, -offset, 0))
            lines[name] = self.part(self.laid("foam_pattern", tree.vector("ADD", self.position, push))[0], 0)
        grown = tree.math("MULTIPLY", foam, tree.math("MULTIPLY_ADD", lines["light"], 1.7, 0.45))

        def cover(name: str, share: float) -> Any:
            wired = tree.math("MULTIPLY", tree.math("GREATER_THAN", grown, tree.math("MULTIPLY", threshold, share)), inshore)
            return tree.math("MAXIMUM", tree.math("MULTIPLY", tree.math("GREATER_THAN", lines[name], 0.5), fade), wired)

        color = self.mix(self.input("water_color"), self.input("dark_foam_color"), cover("dark", 0.6))
        shallow = tree.out("MapRange", depth, 0, shallow_depth, 1, 0, interpolation_type="SMOOTHSTEP")
        color = self.mix(
            self.mix(color, self.input("shallow_color"), shallow), self.input("light_foam_color"), cover("light", 1.0)
        )
        return self.flat(color, self.normal(surface))
