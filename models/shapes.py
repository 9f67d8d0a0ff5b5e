"""Triangle meshes, and the simple solids that the models are put together from. Lengths are in metres, and Y is up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

X, Y, Z = np.eye(3)
# The longest edge on a flat face. Shorter edges hold finer ambient occlusion, and cost vertices.
EDGE = 0.8


@dataclass(frozen=True)
class Mesh:
    """Indexed triangles, anticlockwise from outside."""

    positions: Array
    normals: Array
    uvs: Array
    triangles: Array

    def moved(self, offset: ArrayLike) -> "Mesh":
        return replace(self, positions=self.positions + vector(offset))

    def turned(self, axis: Array, degrees: float) -> "Mesh":
        """Turns it about a unit axis through the origin, by Rodrigues' formula."""
        skew, angle = np.cross(axis, np.eye(3)), np.radians(degrees)
        matrix = np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew
        return replace(self, positions=self.positions @ matrix, normals=self.normals @ matrix)

    def scaled(self, factors: ArrayLike) -> "Mesh":
        scale = vector(factors)
        triangles = self.triangles if scale.prod() > 0 else self.triangles[:, ::-1]
        return Mesh(self.positions * scale, unit(self.normals / scale), self.uvs, triangles)

    def paired(self) -> "Mesh":
        """It and its mirror image across z = 0."""
        return join([self, self.scaled((1, 1, -1))])

    def without(self, facing: Array) -> "Mesh":
        """Leaves out the faces that look along a unit vector, for a side that nobody sees."""
        return replace(self, triangles=self.triangles[self.normals[self.triangles[:, 0]] @ facing < 0.99])

    def mapped(self, u: ArrayLike, v: ArrayLike) -> "Mesh":
        """Projects a texture onto it. `u` and `v` are the texture's axes, in repeats a metre."""
        return replace(self, uvs=self.positions @ np.stack([vector(u), vector(v)], axis=1))


def vector(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=np.float64)


def points(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    return np.stack(np.broadcast_arrays(vector(x), vector(y), vector(z)), axis=-1)


def unit(vectors: Array) -> Array:
    return vector(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def mix(a: ArrayLike, b: ArrayLike, share: ArrayLike) -> Array:
    return vector(vector(a) + (vector(b) - vector(a)) * vector(share))


def ramp(start: ArrayLike, end: ArrayLike, x: ArrayLike) -> Array:
    """0 at `start` and before, 1 at `end` and beyond, and linear between."""
    return vector(np.clip((vector(x) - vector(start)) / (vector(end) - vector(start)), 0, 1))


def smoothstep(start: ArrayLike, end: ArrayLike, x: ArrayLike) -> Array:
    share = ramp(start, end, x)
    return vector(share * share * (3 - 2 * share))


def join(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.uvs for mesh in meshes]),
        np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts)]),
    )


def area_vectors(positions: Array, triangles: Array) -> Array:
    """Each triangle's normal times its area."""
    a, b, c = positions[triangles.T]
    return vector(np.cross(b - a, c - a) / 2)


def sheet(grid: Array, facing: ArrayLike | None = None, uvs: Array | None = None) -> Mesh:
    """A smooth surface through a grid of points. It faces along `facing`, or else along (down the rows) x (along a row)."""
    rows, columns = grid.shape[:2]
    positions = grid.reshape(-1, 3)
    a = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].ravel()
    triangles = np.concatenate([np.stack([a, a + columns, a + columns + 1], 1), np.stack([a, a + columns + 1, a + 1], 1)])
    areas = area_vectors(positions, triangles)
    if facing is not None and areas.sum(0) @ vector(facing) < 0:
        triangles, areas = triangles[:, ::-1], -areas
    normals = np.zeros_like(grid, order="C")
    np.add.at(normals.reshape(-1, 3), triangles, areas[:, None])
    # Where the grid closes on itself, both edges of the seam take the same normal.
    if np.allclose(grid[0], grid[-1]):
        normals[0] = normals[-1] = normals[0] + normals[-1]
    if np.allclose(grid[:, 0], grid[:, -1]):
        normals[:, 0] = normals[:, -1] = normals[:, 0] + normals[:, -1]
    uvs = np.zeros((len(positions), 2)) if uvs is None else uvs.reshape(-1, 2)
    return Mesh(positions, unit(normals.reshape(-1, 3)), uvs, triangles[np.linalg.norm(areas, axis=1) > 1e-9])


def polygon(corners: ArrayLike, facing: ArrayLike) -> Mesh:
    """A flat face, as a fan from its first corner."""
    positions = vector(corners)
    triangles = np.array([(0, i, i + 1) for i in range(1, len(positions) - 1)])
    normal = unit(area_vectors(positions, triangles).sum(0))
    if normal @ vector(facing) < 0:
        triangles, normal = triangles[:, ::-1], -normal
    return Mesh(positions, np.tile(normal, (len(positions), 1)), np.zeros((len(positions), 2)), triangles)


def panel(corners: ArrayLike, facing: ArrayLike, edge: float = EDGE) -> Mesh:
    """A face with four corners, given in order round it, cut into cells no longer than `edge`."""
    a, b, c, d = vector(corners)
    along, up = (np.linspace(0, 1, int(np.linalg.norm(side) / edge) + 2)[:, None] for side in (b - a, d - a))
    return sheet(mix(mix(a, b, along), mix(d, c, along), up[:, None]), facing)


def walls(lower: Array, upper: Array, edge: float = EDGE) -> Mesh:
    """Flat faces between two convex outlines."""
    middle = (lower.mean(0) + upper.mean(0)) / 2
    faces = [vector([lower[i - 1], lower[i], upper[i], upper[i - 1]]) for i in range(len(lower))]
    return join([panel(face, face.mean(0) - middle, edge) for face in faces])


def solid(lower: Array, upper: Array, edge: float = EDGE) -> Mesh:
    """Walls between two convex outlines, closed at both ends."""
    axis = upper.mean(0) - lower.mean(0)
    ends = [panel(end, out, edge) if len(end) == 4 else polygon(end, out) for end, out in ((lower, -axis), (upper, axis))]
    return join([walls(lower, upper, edge), *ends])


def slab(outline: ArrayLike, thickness: float) -> Mesh:
    """A convex outline in X and Y, made thick about z = 0."""
    flat = points(vector(outline)[:, 0], vector(outline)[:, 1], 0)
    return solid(flat - Z * thickness / 2, flat + Z * thickness / 2, edge=np.inf)


def across(direction: Array) -> tuple[Array, Array]:
    """Two unit vectors square to a direction and to each other. The first is level."""
    side = Z if abs(unit(direction)[1]) > 0.999 else unit(np.cross(direction, Y))
    return side, unit(np.cross(direction, side))


def beam(start: ArrayLike, end: ArrayLike, width: float, depth: float, edge: float = EDGE) -> Mesh:
    """A bar of rectangular section, whose width is level."""
    side, up = across(vector(end) - vector(start))
    section = vector([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ vector([side * width, up * depth]) / 2
    return solid(section + vector(start), section + vector(end), edge)


def box(foot: ArrayLike, size: tuple[float, float, float], edge: float = EDGE) -> Mesh:
    """A box that stands on the point `foot`."""
    return beam(foot, vector(foot) + Y * size[1], size[2], size[0], edge)


def circle(sides: int) -> Array:
    """Points round the unit circle, with the first repeated at the end."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def tube(path: ArrayLike, radius: ArrayLike, sides: int = 6) -> Mesh:
    """An open pipe along a path, with one radius or one for each point."""
    centres = vector(path)
    steps = unit(np.diff(centres, axis=0))
    ends = (steps[-1:], steps[:1]) if np.allclose(centres[0], centres[-1]) else (steps[:1], steps[-1:])
    tangents = unit(np.concatenate([ends[0], steps]) + np.concatenate([steps, ends[1]]))
    side, rings = across(tangents[0])[0], []
    for tangent in tangents:
        side = unit(side - tangent * (side @ tangent))
        rings.append(circle(sides) @ vector([side, np.cross(side, tangent)]))
    mesh = sheet(centres[:, None] + vector(rings) * vector(radius).reshape(-1, 1, 1))
    return replace(mesh, normals=vector(rings).reshape(-1, 3))


def rod(start: ArrayLike, end: ArrayLike, radius: float, sides: int = 6, taper: float = 1) -> Mesh:
    """A straight pipe. A long one has rings part way, so that a buried end does not darken all of it."""
    is_long = np.linalg.norm(vector(end) - vector(start)) > 2 * EDGE
    shares = vector([0, 0.15, 0.85, 1] if is_long else [0, 1])
    return tube(mix(start, end, shares[:, None]), radius * mix(1, taper, shares), sides)


def rope(start: ArrayLike, end: ArrayLike, radius: float, sag: float) -> Mesh:
    """A line that hangs in a parabola, `sag` below its chord."""
    shares = np.linspace(0, 1, 7)[:, None]
    return tube(mix(start, end, shares) - Y * sag * 4 * shares * (1 - shares), radius, 4)


def lathe(origin: ArrayLike, axis: ArrayLike, profile: ArrayLike, sides: int = 12, smooth: bool = False) -> Mesh:
    """Spins a profile of (radius, distance along the axis). A profile that advances along the axis faces outwards."""
    direction, outline = unit(vector(axis)), vector(profile)
    ring = circle(sides) @ vector(across(direction)[::-1])
    grid = vector(origin) + outline[:, 0, None, None] * ring + outline[:, 1, None, None] * direction
    slopes = np.gradient(outline, axis=0) if smooth else np.diff(outline, axis=0)
    normals = unit(slopes[:, 1, None, None] * ring - slopes[:, 0, None, None] * direction)
    if smooth:
        return replace(sheet(grid), normals=normals.reshape(-1, 3))
    return join([replace(sheet(grid[i : i + 2]), normals=np.tile(normal, (2, 1))) for i, normal in enumerate(normals)])


def cylinder(start: ArrayLike, end: ArrayLike, radius: float, sides: int = 10) -> Mesh:
    axis = vector(end) - vector(start)
    ring = circle(sides)[:-1] @ vector(across(axis)) * radius
    return join([rod(start, end, radius, sides), polygon(ring + vector(start), -axis), polygon(ring + vector(end), axis)])


def ball(centre: ArrayLike, radius: float, sides: int = 10) -> Mesh:
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    return lathe(centre, Y, np.stack([np.sin(angles), -np.cos(angles)], 1) * radius, sides, smooth=True)


def torus(centre: ArrayLike, axis: ArrayLike, radius: float, thickness: float, sides: int = 12) -> Mesh:
    return tube(vector(centre) + circle(sides) @ vector(across(vector(axis))) * radius, thickness / 2, 5)


def rounded_rectangle(width: float, height: float, radius: float) -> Array:
    """Twelve points in a plane, about the origin."""
    corners = vector([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (width / 2 - radius, height / 2 - radius)
    return np.concatenate([corner + circle(8)[2 * i : 2 * i + 3] * radius for i, corner in enumerate(corners)])


def mitres(line: Array, closed: bool) -> Array:
    """How each point of a line in a plane moves when every segment moves one unit to its right."""
    steps = unit(np.diff(np.concatenate([line, line[:1]]) if closed else line, axis=0))
    right = steps[:, ::-1] * (1, -1)
    before = np.roll(right, 1, axis=0) if closed else np.concatenate([right[:1], right])
    after = right if closed else np.concatenate([right, right[-1:]])
    return vector((before + after) / (1 + (before * after).sum(1, keepdims=True)))


def railing(path: ArrayLike, height: float, spacing: float = 1.1) -> Mesh:
    """Two rails on stanchions, standing on a path."""
    feet = vector(path)
    parts = [tube(feet + Y * height, 0.028, 5), tube(feet + Y * height / 2, 0.018, 4)]
    posts = [feet[-1]]
    for a, b in pairwise(feet):
        posts += list(np.linspace(a, b, max(1, round(float(np.linalg.norm(b - a)) / spacing)), endpoint=False))
    return join(parts + [rod(post, post + Y * height, 0.023, 4) for post in posts])


def ladder(foot: ArrayLike, head: ArrayLike, half_width: Array, radius: float = 0.025) -> Mesh:
    a, b = vector(foot), vector(head)
    rungs = np.linspace(a, b, round(float(np.linalg.norm(b - a)) / 0.3) + 1)[1:-1]
    sides = [rod(a + side, b + side, radius, 5) for side in (half_width, -half_width)]
    return join(sides + [rod(rung - half_width, rung + half_width, radius * 0.7, 4) for rung in rungs])
