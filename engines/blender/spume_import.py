"""Builds the bake beside this file. Open it in Blender's Text Editor and run it, or: blender --python spume_import.py

The meshes follow the timeline through a handler, so run it again after opening a saved file.
"""

import json
import runpy
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy
import numpy as np

TEXT = getattr(bpy.context.space_data, "text", None)
FOLDER = Path(bpy.path.abspath(TEXT.filepath) if TEXT else __file__).resolve().parent
BAKE = json.loads((FOLDER / "bake.json").read_text(encoding="utf-8"))
LOOK, SCENE = (runpy.run_path(str(FOLDER / f"spume_{name}.py")) for name in ["look", "scene"])
add_object, set_attribute = SCENE["add_object"], SCENE["set_attribute"]
# Copies of a tiling sea along each side.
TILES = 25

Update = Callable[[float], None]


@lru_cache(maxsize=4)
def read_image(name: str) -> Any:
    """Rows run from the top."""
    image = LOOK["load_data"](FOLDER / name)
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    width, height = image.size
    bpy.data.images.remove(image)
    return pixels.reshape(height, width, 4)[::-1]


def read_frame(item: dict[str, Any], entry: dict[str, Any], frame: int) -> Any:
    side, (columns, rows) = item["resolution"], item["grid"]
    file, cell = divmod(frame % item["frames"], columns * rows)
    top, left = (side * count for count in divmod(cell, columns))
    pixels = read_image(entry["files"][file])[top : top + side, left : left + side]
    low, high = np.array(entry["ranges"]).T
    return low + pixels * (high - low) if entry["format"] == "png" else pixels


def add_waves(item: dict[str, Any]) -> Update:
    """A vertex for each texel. A sea that tiles has one more row and column, which join it to its copies."""
    side, (width, depth) = item["resolution"], item["size"]
    is_tiling = BAKE["tile_size"] > 0 and width == depth == BAKE["tile_size"]
    count = side + is_tiling
    rows, columns = (index.ravel() for index in np.indices((count, count)))
    east = item["center"][0] + ((columns + 0.5) / side - 0.5) * width
    north = item["center"][1] - ((rows + 0.5) / side - 0.5) * depth
    rest = np.stack([east, north, np.full(east.shape, BAKE["sea_level"])], axis=1)
    first = np.flatnonzero((rows < count - 1) & (columns < count - 1))
    mesh = bpy.data.meshes.new(item["name"])
    mesh.from_pydata(rest.tolist(), [], np.stack([first, first + count, first + count + 1, first + 1], axis=1).tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(first))
    mesh.materials.append(LOOK["water_material"](FOLDER, BAKE["material"]))
    set_attribute(mesh, "rest", rest)
    water = add_object(item["name"], mesh)
    for index in range(TILES * TILES if is_tiling else 0):
        steps = [step - TILES // 2 for step in divmod(index, TILES)]
        if any(steps):
            copy = add_object(item["name"] + " copy", mesh)
            copy.parent, copy.location = water, (steps[0] * width, steps[1] * depth, 0)

    def update(seconds: float) -> None:
        frame, share = divmod(seconds * item["frame_rate"], 1)
        now, later = (
            np.stack([read_frame(item, entry, int(frame) + step)[rows % side, columns % side, :3] for entry in item["maps"]])
            for step in (0, 1)
        )
        moved, surface = now + share * (later - now)
        mesh.vertices.foreach_set("co", (rest + moved).astype(np.float32).ravel())
        set_attribute(mesh, "velocity", (later[0] - now[0]) * item["frame_rate"])
        set_attribute(mesh, "surface", surface)
        set_attribute(mesh, "crest", np.clip(0.25 + moved[:, 2] / max(item["maps"][0]["ranges"][2][1], 0.01), 0, 1))
        mesh.update()

    return update


def read_ply(path: Path) -> Any:
    header, body = path.read_bytes().split(b"end_header\n", 1)
    fields = [line.split() for line in header.decode().splitlines() if line.startswith("property")]
    return np.frombuffer(body, [(name, "<f4") for _, _, name in fields])


def add_particles(item: dict[str, Any]) -> Update:
    mesh = bpy.data.meshes.new(item["name"])
    modifier = add_object(item["name"], mesh).modifiers.new("Points", "NODES")
    modifier.node_group = LOOK["points_group"]()

    def update(seconds: float) -> None:
        frame = min(max(round(seconds * item["frame_rate"]), 0), item["frames"] - 1)
        points = read_ply(FOLDER / item["maps"][0]["files"][frame])
        mesh.clear_geometry()
        mesh.vertices.add(len(points))
        mesh.vertices.foreach_set("co", np.stack([points[name] for name in "xyz"], axis=1).ravel())
        set_attribute(mesh, "velocity", np.stack([points["v" + name] for name in "xyz"], axis=1))
        for name in ["tier", "size", "age"]:
            set_attribute(mesh, name, points[name])
        mesh.update()

    return update


def main() -> None:
    scene = SCENE["begin"]()
    builders = {"waves": add_waves, "particles": add_particles}
    updates = [builders[item["kind"]](item) for item in BAKE["items"] if item["kind"] in builders]
    SCENE["add_surroundings"](scene, BAKE, LOOK, LOOK["load_data"](FOLDER / BAKE["material"]["textures"]["sky"]))
    SCENE["play"](scene, max(item["seconds"] for item in BAKE["items"]), updates)


main()
