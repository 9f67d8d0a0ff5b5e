"""Writes the models that the shipped graphs use into graphs/models."""

from pathlib import Path

from deck_gear import add_deck_gear
from gltf import glb
from hull import add_hull
from model import Model
from occlusion import bake
from pier import pier
from superstructure import add_superstructure

FOLDER = Path(__file__).resolve().parent.parent / "graphs" / "models"


def trawler() -> Model:
    model = Model("trawler")
    add_hull(model)
    add_superstructure(model)
    add_deck_gear(model)
    return model


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for model in (trawler(), pier()):
        bake(model)
        size = (FOLDER / f"{model.name}.glb").write_bytes(glb(model))
        print(f"{model.name}.glb: {sum(len(part.mesh.triangles) for part in model.parts):,} triangles, {size:,} bytes")


if __name__ == "__main__":
    main()
