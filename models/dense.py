"""Writes the trawler with its triangles cut into about 500,000, for `scripts/bench`. Its argument is the file."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from gltf import glb
from make import trawler
from model import Part
from shapes import Array, Mesh


def subdivided(part: Part, cuts: int) -> Part:
    """Each triangle becomes `cuts` squared."""
    places = [(i, j) for i in range(cuts + 1) for j in range(cuts + 1 - i)]
    weights = np.array([(cuts - i - j, i, j) for i, j in places]) / cuts
    upright = [((i, j), (i + 1, j), (i, j + 1)) for i, j in places if i + j < cuts]
    inverted = [((i + 1, j), (i + 1, j + 1), (i, j + 1)) for i, j in places if i + j < cuts - 1]
    within = np.array([[places.index(corner) for corner in triangle] for triangle in upright + inverted])
    mesh = part.mesh

    def blended(values: Array) -> Array:
        return np.asarray(weights @ values[mesh.triangles]).reshape(-1, values.shape[1])

    triangles = (within + len(places) * np.arange(len(mesh.triangles))[:, None, None]).reshape(-1, 3)
    finer = Mesh(positions=blended(mesh.positions), normals=blended(mesh.normals), uvs=blended(mesh.uvs), triangles=triangles)
    return replace(part, mesh=finer, colors=blended(part.colors))


def main() -> None:
    model = trawler()
    model.parts = [subdivided(part, 4 + index % 2) for index, part in enumerate(model.parts)]
    Path(sys.argv[1]).write_bytes(glb(model))
    print(f"{sum(len(part.mesh.triangles) for part in model.parts):,} triangles")


if __name__ == "__main__":
    main()
