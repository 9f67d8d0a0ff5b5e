"""A model: meshes, each with a material and vertex colours."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from shapes import Array, Mesh, vector


@dataclass(frozen=True, eq=False)
class Material:
    """A glTF material. The colour is linear, and the texture is rows of sRGB bytes, which are cut out where they have alpha."""

    name: str
    color: tuple[float, float, float] = (1.0, 1.0, 1.0)
    roughness: float = 0.5
    metallic: float = 0.0
    texture: Array | None = None
    repeats: bool = True

    @property
    def is_cut_out(self) -> bool:
        return self.texture is not None and self.texture.shape[2] == 4


@dataclass
class Part:
    material: Material
    mesh: Mesh
    colors: Array


@dataclass
class Model:
    name: str
    parts: list[Part] = field(default_factory=list)

    def add(self, material: Material, *meshes: Mesh, tint: ArrayLike = 1.0) -> None:
        """`tint` multiplies the material's colour. It is a number, a colour, or a colour for each vertex."""
        self.parts += [Part(material, mesh, np.ones_like(mesh.positions) * vector(tint)) for mesh in meshes]
