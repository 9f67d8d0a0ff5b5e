"""Bakes ambient occlusion into vertex colours, by marching short rays through a voxel copy of the model."""

import numpy as np
from model import Model
from shapes import Array, Mesh, join, points, unit, vector

# A voxel's side, in metres. Smaller voxels find narrower corners.
VOXEL = 0.06
# How far a ray looks, in metres. A longer reach spreads the shade further from a corner.
REACH = 1.5
# Rays over the whole sphere, of which each vertex uses half. More give smoother shade.
RAYS = 96
# The share of its colour that a wholly enclosed vertex keeps.
DARKEST = 0.3


def surface_points(mesh: Mesh) -> Array:
    """Points on every triangle, less than a voxel apart."""
    corners = mesh.positions[mesh.triangles]
    lengths = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2)
    # Rows run from the shortest edge to the corner opposite, so that a sliver takes few points.
    order = (lengths.argmin(1)[:, None] + np.arange(-1, 2)) % 3
    corners = np.take_along_axis(corners, order[:, :, None], axis=1)
    counts = np.ceil(np.stack([lengths.min(1), lengths.max(1)], 1) / (0.8 * VOXEL)).astype(int) + 1
    found = []
    for count in np.unique(counts, axis=0):
        a, b, c = corners[(counts == count).all(1)].transpose(1, 0, 2)
        base = np.linspace(a, b, count[0])
        found.append(np.linspace(base, np.broadcast_to(c, base.shape), count[1]).reshape(-1, 3))
    return np.concatenate(found)


def directions() -> Array:
    """Unit vectors spread evenly along a Fibonacci spiral."""
    y = 1 - (2 * np.arange(RAYS) + 1) / RAYS
    angle = np.arange(RAYS) * np.pi * (3 - np.sqrt(5))
    return points(np.sqrt(1 - y * y) * np.cos(angle), y, np.sqrt(1 - y * y) * np.sin(angle))


def ray_origins(mesh: Mesh) -> Array:
    """Each vertex, lifted clear of its own voxels and drawn into its faces, in case it is buried in a neighbour."""
    inwards = np.zeros_like(mesh.positions)
    corners = mesh.positions[mesh.triangles]
    np.add.at(inwards, mesh.triangles, corners.mean(1, keepdims=True) - corners)
    return vector(mesh.positions + VOXEL * (1.8 * mesh.normals + unit(inwards)))


def bake(model: Model) -> None:
    solid = surface_points(join([part.mesh for part in model.parts if not part.material.is_cut_out]))
    mesh = join([part.mesh for part in model.parts])
    margin = REACH + 4 * VOXEL
    low, high = mesh.positions.min(0) - margin, mesh.positions.max(0) + margin
    filled = np.zeros(np.ceil((high - low) / VOXEL).astype(int), dtype=bool)
    filled[tuple(((solid - low) / VOXEL).astype(int).T)] = True

    origins = (ray_origins(mesh) - low) / VOXEL
    steps = np.arange(1, REACH / VOXEL)
    nearness = 1 - (steps / steps[-1]) ** 2
    blocked, total = np.zeros(len(origins)), np.zeros(len(origins))
    for direction in directions():
        cosine = mesh.normals @ direction
        facing = cosine > 0
        cells = (origins[facing, None] + steps[:, None] * direction).astype(int)
        blocked[facing] += cosine[facing] * (filled[cells[..., 0], cells[..., 1], cells[..., 2]] * nearness).max(1)
        total[facing] += cosine[facing]
    light = 1 - (1 - DARKEST) * blocked / np.maximum(total, 1e-9)

    starts = np.cumsum([len(part.colors) for part in model.parts])
    for part, share in zip(model.parts, np.split(light, starts)):
        part.colors = part.colors * share[:, None]
