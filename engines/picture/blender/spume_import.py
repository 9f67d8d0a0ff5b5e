"""Builds the baked picture beside this file. Open it in Blender's Text Editor and run it, or: blender --python spume_import.py

The water follows the timeline through a handler, so run it again after opening a saved file. Its mesh is finest round the camera.
"""

import json
import runpy
from pathlib import Path
from typing import Any

import bpy
import numpy as np

TEXT = getattr(bpy.context.space_data, "text", None)
FOLDER = Path(bpy.path.abspath(TEXT.filepath) if TEXT else __file__).resolve().parent
BAKE = json.loads((FOLDER / "bake.json").read_text(encoding="utf-8"))
LOOK, SCENE, SHEETS, WATER = (runpy.run_path(str(FOLDER / f"spume_{name}.py")) for name in ["look", "scene", "sheets", "water"])
IS_TOON = BAKE["material"]["style"] == "toon"
# In metres: how far the first ring reaches, and the rim of the last.
INNER_RADIUS, HORIZON = 16.0, 9000.0
# A ring becomes the next over this share of its half-width. A cascade stops moving it between these shares of its tile.
MORPH, MESH_FADE = (0.55, 0.8), (0.035, 0.09)
# As in Spume: what makes a crest glow, at the mean level and for each deviation of height, and how brightly.
CREST, GLOW = (0.24, 0.22), 0.35


def rings(eye: Any) -> tuple[Any, Any, Any]:
    """Where each vertex rests, the spacing there, and the quads. At a ring's rim its odd vertices slide onto the even ones."""
    half, count = BAKE["picture"]["mesh"]["half"], BAKE["picture"]["mesh"]["rings"]
    side = 2 * half + 1
    grid = np.indices((side, side))[::-1].reshape(2, -1).T - half
    away = abs(grid).max(axis=1, keepdims=True) / half
    morph = np.clip((away - MORPH[0]) / (MORPH[1] - MORPH[0]), 0, 1)
    spacings = [INNER_RADIUS / half * 2**ring for ring in range(count)]
    places = [(grid - grid % 2 * morph) * spacing for spacing in spacings]
    places[-1] = np.where(away == 1, grid / half * HORIZON, places[-1])
    quads = []
    for ring in range(count):
        first = np.flatnonzero((grid.max(axis=1) < half) & ((ring == 0) | (abs(grid + 0.5).max(axis=1) > half / 2)))
        quads.append(ring * side * side + first[:, None] + [0, side, side + 1, 1])
    used, corners = np.unique(np.concatenate(quads), return_inverse=True)
    return (
        eye + np.concatenate(places)[used],
        np.concatenate([it * (1 + morph[:, 0]) for it in spacings])[used],
        corners.reshape(-1, 4),
    )


def in_blender(places: Any, heights: Any) -> Any:
    return np.stack([places[:, 0], -places[:, 1], BAKE["sea_level"] + heights], axis=1)


def add_surface(name: str, sheets: dict[str, Any], places: Any, heights: Any, quads: Any) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(in_blender(places, heights).tolist(), [], quads.tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(quads))
    SCENE["set_attribute"](mesh, "rest", in_blender(places, heights))
    SCENE["set_attribute"](mesh, "patch", sheets["patch_motion"].weight(places) if "patch_motion" in sheets else 0 * heights)
    for own, sheet in sheets.items():
        if own.startswith(("swell_", "chop_", "ripple_", "patch_")):
            SCENE["set_attribute"](mesh, "uv " + own, np.pad(sheet.uv(places), [(0, 0), (0, 1)]))
    material, tree = LOOK["new_material"](name)
    mesh.materials.append(material)
    SCENE["add_object"](name, mesh)
    return mesh, WATER["Surface"](tree, sheets, BAKE)


def sky_image(sheet: Any) -> Any:
    """The map holds light / (1 + light). Its elevation grows with the square of the distance from its middle row."""
    width, height = sheet.entry["cell"]
    rows = height / 2 * (1 + np.sqrt(abs(np.linspace(-1, 1, width // 2))))
    stored = np.minimum(sheet.values[np.minimum(rows.astype(int), height - 1)], 0.998)
    light = stored / (1 - stored)
    light[..., 3] = 1
    image = bpy.data.images.new("Spume Sky", width, width // 2, float_buffer=True)
    image.pixels.foreach_set(light.ravel())
    return image


def main() -> None:
    scene = SCENE["begin"]()
    entries = [entry for entry in BAKE["picture"]["maps"] if not entry["name"].endswith(("emission", "spray"))]
    sheets = {entry["name"]: SHEETS["Sheet"](FOLDER, entry) for entry in entries}
    places, spacings, quads = rings(np.array(BAKE["camera"]["position"][:2]) * [1, -1])
    mesh, water = add_surface("Spume Water", sheets, places, 0 * spacings, quads)
    clock = water.tree.out("Value")
    water.tree.node("OutputMaterial", water.toon(clock) if IS_TOON else water.lace())
    if "ground" in sheets:
        _, land = add_surface("Spume Land", sheets, places, -sheets["ground"].read(places)[:, :2].sum(axis=1), quads)
        normal = land.tree.node("NewGeometry").outputs["Normal"]
        land.tree.node("OutputMaterial", land.flat(land.input("land_color"), normal) if IS_TOON else land.sand())
    deviation = max(float(sheets["swell_motion"].values[..., 1].std()), 0.1)

    def update(seconds: float) -> None:
        clock.default_value = seconds
        moved = np.zeros((len(places), 3))
        for sheet in sheets.values():
            if len(sheet.frames) > 1:
                sheet.seek(seconds)
        for name in ["swell_motion", "chop_motion"]:
            if name in sheets:
                kept = 1 - SHEETS["ease"](*MESH_FADE, spacings / sheets[name].size[0])
                moved += kept[:, None] * sheets[name].read(places)[:, :3]
        if "patch_motion" in sheets:
            moved += sheets["patch_motion"].weight(places)[:, None] * (sheets["patch_motion"].read(places)[:, :3] - moved)
        mesh.vertices.foreach_set("co", in_blender(places + moved[:, [0, 2]], moved[:, 1]).astype(np.float32).ravel())
        SCENE["set_attribute"](mesh, "glow", GLOW * np.clip(CREST[0] + CREST[1] * moved[:, 1] / deviation, 0, 1) ** 2)
        mesh.update()

    SCENE["add_surroundings"](scene, BAKE, LOOK, sky_image(sheets["sky"]))
    SCENE["play"](scene, max(entry["seconds"] for entry in entries), [update])


main()
